"""Where lines go: the plain screen, and the choice between it and a terminal's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple

from citadels.common.text import safe
from citadels.engine.cards import Card

Tone = Literal["", "heading", "question", "hint", "city"]

_LIST_ITEM: Final = re.compile(r"(-|[0-9]+\.) ")


class Line(NamedTuple):
    """The arguments of `Screen.say`."""

    text: str
    tone: Tone = ""
    hang: int | None = None


class Screen:
    """Prints each line whole, with no escape codes."""

    @property
    def width(self) -> int:
        """How many columns a line may fill before it is wrapped; 0 if lines never wrap."""
        return 0

    def rows_of(self, lines: Sequence[Line]) -> int:
        """Count the rows that lines would fill."""
        return len(lines)

    def fits(self, lines: Sequence[Line], spare_rows: int) -> bool:
        """Tell whether lines can be seen all at once, with some rows to spare."""
        return True

    def use_cards(self, cards: Iterable[Card]) -> None:
        """Learn the names of the districts that lines may mention."""

    def point_out(self, name: str) -> None:
        """Make the name of the person at the keyboard easy to spot, from now on."""

    def say(self, line: str = "", tone: Tone = "", hang: int | None = None) -> None:
        """Show one line. Where it has to wrap, the rest is indented by `hang`."""
        print(safe(line))

    def say_all(self, lines: Iterable[str]) -> None:
        """Show several lines."""
        for line in lines:
            self.say(line)

    def say_paragraphs(self, paragraphs: Iterable[str], tone: Tone = "") -> None:
        """Show prose, with an empty line between paragraphs but not between a list's items."""
        for index, paragraph in enumerate(paragraphs):
            item = _LIST_ITEM.match(paragraph)
            if index and not item:
                self.say()
            self.say(paragraph, tone, hang=item.end() if item else 0)

    def say_list(self, items: Sequence[str]) -> None:
        """Show short lines that may stand in columns if they are many."""
        self.say_all(items)


def open_screen(terminal: bool) -> Screen:
    """Make a terminal's screen, or the plain one."""
    if not terminal:
        return Screen()
    from citadels.console.dress import DressedScreen

    return DressedScreen()


def padded(cells: Sequence[str]) -> list[str]:
    """Bring cells to one width on the screen, where some characters take two columns."""
    from rich.cells import cell_len

    width = max(map(cell_len, cells), default=0)
    return [cell + " " * (width - cell_len(cell)) for cell in cells]
