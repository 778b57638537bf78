"""The error that all bad input raises."""


class InputError(ValueError):
    """A file, option or move was refused. The message names the cause, for a person to read."""
