"""The story of a game that runs on by itself, in which empty calls share a line."""

from collections.abc import Iterable

from citadels.common.lines import Line
from citadels.common.wording import Text, series
from citadels.presenting.updates import EventView, GameInfo


class CallFolder:
    """Holds back the calls that no one answers, until something else happens."""

    def __init__(self, info: GameInfo) -> None:
        self._info = info
        self._ranks: list[int] = []

    def lines(self, told: Iterable[tuple[EventView, list[Line]]]) -> list[Line]:
        """Give the lines that are due, out of events and their usual lines."""
        due: list[Line] = []
        call: list[Line] = []
        for event, lines in told:
            if event.kind == "call":
                call = lines
            elif event.kind == "nobody":
                call = []
                self._ranks.append(event.rank)
            elif lines:
                due += [*self._release(), *call, *lines]
                call = []
        return [*due, *self._release(), *call] if call else due

    def _release(self) -> list[Line]:
        ranks, self._ranks = self._ranks, []
        text = Text(
            "{ranks}: No one is the {characters}",
            ranks=series(ranks, ","),
            characters=series(map(self._info.role, ranks), "or"),
        )
        return [text.line(tone="quiet")] if ranks else []
