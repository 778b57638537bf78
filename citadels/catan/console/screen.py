"""Writing lines: as they are in plain mode, and coloured and wrapped in a terminal."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Iterable
from itertools import groupby
from typing import Final

from citadels.catan.pieces import RESOURCES
from citadels.common.text import safe

Cell = tuple[str, str]
"""A character, and the rich style that it has in colour."""

# Middle tones of the 256-colour palette, which stand out from both white and black.
LABEL_STYLE: Final = "bold color(164)"
PLAYER_STYLES: Final = tuple(f"bold color({ink})" for ink in (160, 172, 34, 33))
_RESOURCE_STYLES: Final = tuple(f"color({ink})" for ink in (28, 166, 70, 136, 103))

_WORD_STYLES: Final = {
    **{rf"\b{kind}\b": _RESOURCE_STYLES[kind] for kind in RESOURCES},
    **{rf"Player {number}\b": style for number, style in enumerate(PLAYER_STYLES, 1)},
    r"\b[rsct]\d\d?\b": LABEL_STYLE,
    r"^(Turn \d+:|You can:|Congratulations.*)": "bold",
}
_FIRST_COLUMN: Final = re.compile(r" *\S.{0,28}?  +")


class Screen:
    """Plain output: no escape codes, and no wrapping."""

    def size(self) -> tuple[int, int]:
        """Give the columns and the rows that a picture may count on."""
        return 80, 50

    def say(self, *lines: str) -> None:
        """Write lines of text."""
        for line in lines:
            print(safe(line))

    def draw(self, rows: Iterable[list[Cell]]) -> None:
        """Write a picture."""
        self.say(*("".join(letter for letter, _ in row).rstrip() for row in rows))


class ColourScreen(Screen):
    """The same lines, with players, resources and labels in colour. Text is never markup."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    def size(self) -> tuple[int, int]:
        columns, rows = shutil.get_terminal_size()
        return max(columns, 40), rows

    def say(self, *lines: str) -> None:
        from rich.text import Text

        for row in (row for line in lines for row in _wrapped(safe(line), self.size()[0])):
            text = Text(row)
            for pattern, style in _WORD_STYLES.items():
                text.highlight_regex(pattern, style)
            self._console.print(text)

    def draw(self, rows: Iterable[list[Cell]]) -> None:
        from rich.text import Text

        for row in rows:
            text = Text()
            for style, cells in groupby(row[: self.size()[0]], key=lambda cell: cell[1]):
                text.append("".join(letter for letter, _ in cells), style)
            text.rstrip()
            self._console.print(text)


def _wrapped(line: str, width: int) -> list[str]:
    """Wrap at words, under a table's second column or else indented. A number keeps its noun."""
    if len(line) <= width:
        return [line]
    column = _FIRST_COLUMN.match(line)
    hang = min(column.end(), width - 20) if column else len(line) - len(line.lstrip()) + 2
    glued = re.sub(r"(?<=Player) |(?<=\b\d) (?=[a-z])", "\xa0", line)
    rows = textwrap.wrap(
        glued, width, subsequent_indent=" " * min(hang, 30), break_on_hyphens=False
    )
    return [row.replace("\xa0", " ") for row in rows]
