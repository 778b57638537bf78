"""What a shell is handed of the program around it: the other games, and hosted tables."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from citadels.common.terminal.prompt import Prompt
from citadels.common.wording import Text, sentences

if TYPE_CHECKING:
    from citadels.common.terminal.shell import ShellType


class HostedTable(NamedTuple):
    """A hosted game that someone can go back to, by typing `words`."""

    code: str
    status: Text
    words: tuple[str, ...]
    time: float  # When they were last there.
    open: bool  # Its server answers, or is this machine's own.

    @property
    def summary(self) -> Text:
        """The line that offers it."""
        return sentences(Text("You have a seat at table {code}.", code=self.code), self.status)


class Program(Protocol):
    """See `CommandLine` in `citadels/cli.py`."""

    @property
    def games(self) -> Sequence[str]: ...
    def shell_type(self, game: str) -> "ShellType": ...
    def go_online(
        self, game: str, words: Sequence[str], lasting: Namespace, prompt: Prompt
    ) -> None: ...
    def hosted_tables(self, game: str, seconds: float) -> list[HostedTable]: ...
