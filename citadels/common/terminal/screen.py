"""Where lines go: as they are in plain mode, and coloured and wrapped in a terminal."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Final

from citadels.common.lines import Line, Part, Tone, line
from citadels.common.text import safe

if TYPE_CHECKING:
    from rich.text import Text

_RULE: Final = line("=" * 32, tone="heading")
_LIST_ITEM: Final = re.compile(r"(-|[0-9]+\.) ")
_TONES: Final = {"heading": "bold", "question": "bold", "hint": "color(30)"}
_GLUE: Final = "\ue000"  # Stands for the spaces within a name while its line is wrapped.
_MOST_IN_ONE_COLUMN: Final = 12
_WIDEST_PROSE: Final = 160


class Screen:
    """Prints each line whole, with no escape codes."""

    reader = ""  # The ink of the person at the keyboard, whose name should be easy to spot.

    @property
    def width(self) -> int:
        """How many columns a line may fill before it is wrapped; 0 if lines never wrap."""
        return 0

    def size(self) -> tuple[int, int]:
        """Give the columns and the rows that a picture may count on."""
        return 80, 50

    def rows_of(self, lines: Sequence[Line]) -> int:
        """Count the rows that lines would fill."""
        return len(lines)

    def say(self, *lines: Part) -> None:
        """Show lines."""
        for each in framed(lines):
            self._show(each)

    def say_paragraphs(self, paragraphs: Iterable[str], tone: Tone = "") -> None:
        """Show prose, with an empty line between paragraphs but not between a list's items."""
        for index, paragraph in enumerate(paragraphs):
            item = _LIST_ITEM.match(paragraph)
            if index and not item:
                self.say("")
            self.say(line(paragraph, tone=tone, hang=item.end() if item else 0))

    def say_list(self, items: Sequence[Line]) -> None:
        """Show short lines, in columns if they are many and the window has a width."""
        if not self.width or len(items) <= _MOST_IN_ONE_COLUMN:
            self.say(*items)
            return
        spaces = padding([f"{item}" for item in items])
        cell = len(spaces[0]) + _cells(str(items[0])) + 2
        rows = -(-len(items) // max((self.width + 2) // cell, 1))
        for row in range(rows):
            cells = zip(items[row::rows], spaces[row::rows], strict=True)
            self.say(line(*[part for item, gap in cells for part in (item, f"{gap}  ")][:-1]))

    def _show(self, shown: Line) -> None:
        print(safe(str(shown)))


class ColourScreen(Screen):
    """Colours and wraps lines. Nothing in a line is ever read as markup.

    `inks` gives rich's style for each ink. `keywords` does so for words, by their patterns.
    A picture's inks are styles themselves.
    """

    def __init__(self, inks: Mapping[str, str], keywords: Mapping[str, str]) -> None:
        from rich.console import Console

        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._inks, self._keywords = inks, keywords

    @property
    def width(self) -> int:
        return min(self.size()[0], _WIDEST_PROSE)

    def size(self) -> tuple[int, int]:
        columns, rows = shutil.get_terminal_size()
        return max(columns, 20), rows

    def rows_of(self, lines: Sequence[Line]) -> int:
        return sum(len(self._rows(each)) for each in lines)

    def _show(self, shown: Line) -> None:
        for row in self._rows(shown):
            self._console.print(row)

    def _rows(self, shown: Line) -> list[Text]:
        from rich.text import Text

        text = Text(style=_TONES.get(shown.tone, ""))
        for words, ink in shown.spans:
            style = ink if shown.tone == "picture" else self._inks.get(ink)
            text.append(safe(words), "bold" if ink == self.reader != "" else style)
        if shown.tone == "picture":
            text.truncate(self.size()[0])
            return [text]
        for pattern, style in self._keywords.items():
            text.highlight_regex(pattern, style)
        if text.cell_len <= self.width:
            return [text]
        glued = plain = text.plain
        for start, end, _style in text.spans:
            glued = glued[:start] + plain[start:end].replace(" ", _GLUE) + glued[end:]
        text.plain = glued
        hang = len(plain) - len(plain.lstrip()) + 2 if shown.hang is None else shown.hang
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


def framed(parts: Iterable[Part]) -> list[Line]:
    """Make lines of parts, and draw a rule above and below each banner."""
    lines = []
    for part in parts:
        each = part if isinstance(part, Line) else line(part)
        lines += [_RULE, each._replace(tone="heading"), _RULE] if each.tone == "banner" else [each]
    return lines


def padding(cells: Sequence[str]) -> list[str]:
    """Give the spaces that bring each cell to one width on the screen."""
    width = max(map(_cells, cells), default=0)
    return [" " * (width - _cells(cell)) for cell in cells]


def padded(cells: Sequence[str]) -> list[str]:
    """Bring cells to one width on the screen."""
    return [cell + spaces for cell, spaces in zip(cells, padding(cells), strict=True)]


def _cells(text: str) -> int:
    from rich.cells import cell_len  # Some characters take two columns.

    return cell_len(text)
