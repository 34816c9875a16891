"""One module per `task=`: each reads the config, calls the packages below it, and prints."""
