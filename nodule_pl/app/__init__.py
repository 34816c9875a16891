"""The review server, and the page that it serves."""
