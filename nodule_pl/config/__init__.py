"""The settings of a command, composed by Hydra and checked."""
