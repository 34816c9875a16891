"""The error that a user can put right."""


class InputError(Exception):
    """Bad data or settings. The message names the cause and the remedy, and is shown as it is."""


class DamagedError(InputError):
    """A file of ours is not whole. Where it can be made again, it is."""
