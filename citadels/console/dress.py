"""A terminal's screen: the same lines, coloured and wrapped to the window."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from citadels.catalog.table import MAX_NAME
from citadels.common.text import safe
from citadels.console.screen import Line, Screen, Tone
from citadels.engine.cards import Card

# Middle tones of the 256-colour palette, which stand out from both white and black.
_INKS: Final = {
    "yellow": "color(136)",
    "blue": "color(32)",
    "green": "color(28)",
    "red": "color(160)",
    "purple": "color(134)",
}
_TONES: Final = {"": "", "heading": "bold", "question": "bold", "hint": "color(30)", "city": ""}
_COLOR_TAG: Final = re.compile(rf" [\[(]({'|'.join(_INKS)})\d*[\])]")
_SHORT_TAG: Final = re.compile(r"\b[ybgr]\d+\b|\bp\d+:.+?(?= p\d+:|$)")
_LANDMARK: Final = re.compile(r"=+$|[A-Z]+ [A-Z]+$|\d: |Your turn\.$|Congratulations, ")
_GLUE: Final = "\ue000"  # Stands for the spaces of a district while its line is wrapped.
_MOST_IN_ONE_COLUMN: Final = 12
_WIDEST_PROSE: Final = 160


class DressedScreen(Screen):
    """Colours districts and wraps at words. Nothing in a line is ever read as markup."""

    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._names: set[str] = set()
        self._reader = ""

    @property
    def width(self) -> int:
        return min(max(shutil.get_terminal_size().columns, 20), _WIDEST_PROSE)

    def use_cards(self, cards: Iterable[Card]) -> None:
        self._names = {card.name for card in cards}

    def point_out(self, name: str) -> None:
        self._reader = name

    def rows_of(self, lines: Sequence[Line]) -> int:
        return sum(len(self._rows(*line)) for line in lines)

    def fits(self, lines: Sequence[Line], spare_rows: int) -> bool:
        return self.rows_of(lines) + spare_rows <= shutil.get_terminal_size().lines

    def say(self, line: str = "", tone: Tone = "", hang: int | None = None) -> None:
        for row in self._rows(line, tone, hang):
            self._console.print(row)

    def say_list(self, items: Sequence[str]) -> None:
        if len(items) <= _MOST_IN_ONE_COLUMN:
            self.say_all(items)
            return
        cell = max(map(cell_len, items)) + 2
        rows = -(-len(items) // max((self.width + 2) // cell, 1))
        for row in range(rows):
            self.say("".join(set_cell_size(item, cell) for item in items[row::rows]).rstrip())

    def _rows(self, line: str, tone: Tone, hang: int | None) -> list[Text]:
        line = safe(line)
        text = Text(line, style=_TONES[tone or ("heading" if _LANDMARK.match(line) else "")])
        if self._reader:
            text.highlight_regex(rf"(?<!\w){re.escape(self._reader)}(?!\w)", "bold")
        glued = line
        for start, end, color in list(self._districts(line)) or _short_districts(line, tone):
            text.stylize(_INKS[color], start, end)
            glued = glued[:start] + glued[start:end].replace(" ", _GLUE) + glued[end:]
        if text.cell_len <= self.width:
            return [text]
        text.plain = glued
        if hang is None:
            hang = len(line) - len(line.lstrip()) + 2
        rows = list(self._wrapped(text, min(hang, self.width - 20)))
        for row in rows:
            row.plain = row.plain.replace(_GLUE, " ")
            row.rstrip()
        return rows

    def _wrapped(self, text: Text, hang: int) -> Iterator[Text]:
        first = text.wrap(self._console, self.width, overflow="fold")[0]
        rest = text[len(first) :]
        yield first
        rest = rest[len(rest) - len(rest.plain.lstrip()) :]
        for row in rest.wrap(self._console, self.width - hang, overflow="fold") if rest else ():
            row.pad_left(hang)
            yield row

    def _districts(self, line: str) -> Iterator[tuple[int, int, str]]:
        """Find each `Docks [green3]` or `Docks (green)`: its start, its end and its colour."""
        for tag in _COLOR_TAG.finditer(line):
            end = tag.start()
            starts = range(max(end - MAX_NAME, 0), end)
            start = next((at for at in starts if line[at:end] in self._names), end)
            yield start, tag.end(), tag[1]


def _short_districts(line: str, tone: Tone) -> Iterator[tuple[int, int, str]]:
    """Find each `g3` or `p6:Great Wall`, in a line that lists a city."""
    for tag in _SHORT_TAG.finditer(line) if tone == "city" else ():
        yield *tag.span(), next(color for color in _INKS if color[0] == tag[0][0])
