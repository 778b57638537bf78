"""Writing lines: as they are in plain mode, and in colour in a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Final

from citadels.catan.pieces import RESOURCES

Cell = tuple[str, str]
"""A character, and the rich style that it has in colour."""

LABEL_STYLE: Final = "bold bright_magenta"
PLAYER_STYLES: Final = ("bold bright_red", "bold yellow", "bold green", "bold bright_blue")

_RESOURCE_STYLES: Final = ("green4", "dark_orange3", "chartreuse3", "gold3", "light_slate_grey")
_WORD_STYLES: Final = {
    **{rf"\b{kind}\b": _RESOURCE_STYLES[kind] for kind in RESOURCES},
    **{rf"Player {number}\b": style for number, style in enumerate(PLAYER_STYLES, 1)},
    r"\b[rsct]\d\d?\b": LABEL_STYLE,
}
_ROOMY_HEIGHT: Final = 32


class Screen:
    """Plain output: no escape codes, and no wrapping."""

    def is_low(self) -> bool:
        """Say whether the full-sized board would leave no room for the question."""
        return False

    def say(self, *lines: str) -> None:
        """Write lines of text."""
        for line in lines:
            print(line)

    def draw(self, rows: Iterable[list[Cell]]) -> None:
        """Write a picture."""
        self.say(*("".join(letter for letter, _ in row).rstrip() for row in rows))


class ColourScreen(Screen):
    """The same lines, with players, resources and labels in colour. Text is never markup."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(highlight=False, markup=False, emoji=False)

    def is_low(self) -> bool:
        return self._console.height < _ROOMY_HEIGHT

    def say(self, *lines: str) -> None:
        from rich.text import Text

        for line in lines:
            text = Text(line)
            for pattern, style in _WORD_STYLES.items():
                for word in re.finditer(pattern, line):
                    text.stylize(style, *word.span())
            self._console.print(text)

    def draw(self, rows: Iterable[list[Cell]]) -> None:
        from rich.text import Text

        for row in rows:
            text = Text()
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(letter for letter, _ in cells), style)
            text.rstrip()
            self._console.print(text, no_wrap=True, overflow="crop")
