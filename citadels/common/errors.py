"""The errors that a person is told of: bad input, and faults in a user's own code."""

TYPE_CHECKING = False  # Importing `typing` or `wording` would slow every start.
if TYPE_CHECKING:
    from citadels.common.wording import Field, Text


class WordedError(Exception):
    """Its `text` names the cause, for a person to read. It takes a `Text`, or one's arguments."""

    def __init__(self, text: "Text | str" = "", plural: str = "", /, **fields: "Field") -> None:
        from citadels.common.wording import Text

        self.text = Text(text, plural, **fields) if isinstance(text, str) else text
        super().__init__(str(self.text))


class InputError(WordedError, ValueError):
    """A file, option or move was refused."""


class PluginError(InputError):
    """A plugin's code failed during a game."""


class FaultError(InputError):
    """This machine's own files have failed. The message may name paths, so no guest is told it."""


class BotError(WordedError):
    """A user's bot raised, or picked an illegal move. The message names the line of its code."""
