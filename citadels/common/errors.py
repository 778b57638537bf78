"""The errors that a person is told of: bad input, and faults in a user's own code."""


class InputError(ValueError):
    """A file, option or move was refused. The message names the cause, for a person to read."""


class PluginError(InputError):
    """A plugin's code failed during a game."""


class BotError(Exception):
    """A user's bot raised, or picked an illegal move. The message names the line of its code."""
