"""The grid of a card table: finding its header and separator, and splitting its rows into cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from citadels.common.errors import InputError
from citadels.common.text import closest, fold, listed, quoted

MAX_LINES: Final = 20_000

_LONGEST_ROW: Final = 100_000
_TITLE_LINES: Final = 100
_HEADER_WIDTH: Final = 2_000
_LONGEST_HEADING: Final = 20
_SEPARATORS: Final = "\t,;|"
_REQUIRED: Final = ("name", "quantity", "color", "cost")
_HEADINGS: Final = {
    "name": ("name", "card", "cardname", "district", "districtname"),
    "quantity": ("quantity", "qty", "count", "copies", "amount"),
    "color": ("color", "colour", "type"),
    "cost": ("cost", "price", "gold"),
    "text": ("text", "description", "effect"),
    "ability": ("ability",),
}
# These yield to a plainer heading: beside `Color`, a `Type` column is someone's own notes.
_LOOSE_HEADINGS: Final = frozenset(
    ("card", "district", "count", "amount", "type", "price", "gold", "description", "effect")
)
_COLUMN_OF: Final = {word: column for column, words in _HEADINGS.items() for word in words}
_FILLED_LINE: Final = re.compile(r"^[ \t,;|`]*+.+", re.MULTILINE)


class TableError(InputError):
    """A fault at one place of a table."""

    def __init__(self, line: int, column: str | None, cause: str) -> None:
        super().__init__(f"row {line}{f', column {column}' if column else ''}: {cause}")


class Header(NamedTuple):
    """Where each known column stands, among `width` cells."""

    separator: str
    positions: dict[str, int]
    width: int


class Record(NamedTuple):
    """A row's cells by column, with runs of white space made single."""

    line: int
    cells: dict[str, str]


class _Feed:
    """Hands lines to the csv reader, and stops a row whose cells would fill the memory."""

    def __init__(self, lines: list[str], position: int) -> None:
        self._lines = lines
        self._room = 0
        self.position = position

    def start_row(self) -> int:
        self._room = _LONGEST_ROW
        return self.position

    def __iter__(self) -> Iterator[str]:
        for line in self._lines[self.position :]:
            self.position += 1
            self._room -= len(line)
            if self._room < 0:
                raise csv.Error
            yield line


def read_records(text: str) -> Iterator[Record]:
    """Give each row below the header that holds something."""
    numbers, lines = _filled_lines(text)
    start, header = _find_header(numbers, lines)
    feed = _Feed(lines, start)
    reader = csv.reader(feed, delimiter=header.separator, skipinitialspace=True)
    while (first := feed.start_row()) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            cause = "it is far too long, or a cell's opening quote is never closed."
            raise TableError(numbers[first], None, cause) from None
        spanned = lines[first : feed.position]
        if len(spanned) > 1:
            _refuse_swallowed_rows(numbers[first], spanned, header)
        elif header.separator == "\t" and _has_loose_quotes(lines[first]):
            cells = lines[first].split("\t")
        if _is_card(cells, header):
            yield _record(numbers[first], cells, header)


def _filled_lines(text: str) -> tuple[list[int], list[str]]:
    numbers: list[int] = []
    lines: list[str] = []
    number, position = 1, 0
    for match in islice(_FILLED_LINE.finditer(text), MAX_LINES + 1):
        number += text.count("\n", position, match.start())
        position = match.start()
        numbers.append(number)
        lines.append(match[0] + "\n")
    if len(lines) > MAX_LINES:
        raise InputError(f"it is past the limits of 5,000 cards and {MAX_LINES:,} rows.")
    return numbers, lines


def _find_header(numbers: list[int], lines: list[str]) -> tuple[int, Header]:
    """Find the header below any title; give the index of the line after it."""
    nearest: tuple[int, list[str], list[str]] | None = None
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for separator in _SEPARATORS:
            cells = _split(line[:_HEADER_WIDTH], separator)
            found = _columns(cells)
            missing = [column for column in _REQUIRED if column not in found]
            if not missing:
                return index + 1, _header(numbers[index], separator, cells, found)
            if len(missing) < (len(nearest[1]) if nearest else len(_REQUIRED) - 1):
                nearest = (numbers[index], missing, cells)
    if nearest is None:
        raise InputError(
            "it has no header row. One must name the columns name, qty, color and cost, "
            "with tabs, commas or semicolons between them."
        )
    number, missing, cells = nearest
    cause = f"the header has no {listed(missing, 'or')} column."
    if typo := closest(missing[0], (cell for cell in cells if _heading(cell) not in _COLUMN_OF)):
        cause += f" Did you mean {quoted(missing[0])} for {quoted(typo.strip())}?"
    raise TableError(number, None, cause)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))


def _heading(cell: str) -> str:
    return fold(cell).partition("(")[0].strip("#.:*").replace("_", "")


def _columns(cells: list[str]) -> dict[str, list[int]]:
    plain: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for position, heading in enumerate(map(_heading, cells)):
        if heading in _COLUMN_OF:
            found = loose if heading in _LOOSE_HEADINGS else plain
            found.setdefault(_COLUMN_OF[heading], []).append(position)
    return loose | plain


def _header(line: int, separator: str, cells: list[str], found: dict[str, list[int]]) -> Header:
    for column, positions in found.items():
        if len(positions) > 1:
            twice = listed(quoted(cells[position].strip()) for position in positions[:2])
            raise TableError(line, column, f"the header has it twice, as {twice}.")
    return Header(separator, {column: at[0] for column, at in found.items()}, len(cells))


def _has_loose_quotes(line: str) -> bool:
    """Tell quotes that belong to the text, as in `"Old" Mill`, from those around a cell."""
    return re.search(r'(?:^|\t)"(?:[^"\t]|"")*+"(?!\s*?[\t\n])', line) is not None


def _refuse_swallowed_rows(line: int, spanned: list[str], header: Header) -> None:
    """A cell may hold line breaks, but a stray quote must not silently eat the cards below it."""
    positions = (header.positions["quantity"], header.positions["cost"])
    for later in spanned[1:]:
        cells = later.split(header.separator, header.width)
        if all(at < len(cells) and cells[at].strip()[:1].isdigit() for at in positions):
            raise TableError(line, None, 'a cell opens a quote (") that it never closes.')


def _is_card(cells: list[str], header: Header) -> bool:
    """Rule out an empty row, a `#` comment, a repeated header and a spreadsheet's total."""

    def start_of(column: str) -> str:
        at = header.positions[column]
        return fold(cells[at].lstrip()[:_LONGEST_HEADING]) if at < len(cells) else ""

    first = "".join(cells).lstrip()[:1]
    # The name comes last, as it is by far the dearest cell to fold.
    headings = (_COLUMN_OF.get(_heading(start_of(each))) == each for each in reversed(_REQUIRED))
    if not first or all(headings):
        return False
    if first == "#":
        return start_of("quantity")[:1].isdigit() and bool(start_of("color"))
    return bool(start_of("color")) or start_of("name").rstrip(":") not in ("total", "totals", "sum")


def _record(line: int, cells: list[str], header: Header) -> Record:
    last = header.width - 1
    if "".join(cells[header.width :]).strip():
        if header.positions.get("text") != last:
            cause = f"it has more cells than the header's {header.width}."
            raise TableError(
                line, None, f"{cause} Put quotes around a cell that holds a separator."
            )
        joint = " " if header.separator == "\t" else f"{header.separator} "
        cells = [*cells[:last], joint.join(filter(None, cells[last:]))]
    found = {column: cells[at] for column, at in header.positions.items() if at < len(cells)}
    return Record(line, {column: " ".join(found.get(column, "").split()) for column in _HEADINGS})
