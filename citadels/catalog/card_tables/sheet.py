"""The rows of a card table in any format: which is a header, which a comment and which a card."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product
from math import inf
from typing import Final, NamedTuple

from citadels.common.errors import InputError
from citadels.common.text import closest, fold, quoted, short_series
from citadels.common.wording import NOTHING, Field, Text, sentences, series

MAX_LINES: Final = 20_000
TITLE_LINES: Final = 100
TOO_MANY_ROWS: Final = Text("it is past the limits of 5,000 cards and 20,000 rows.")
_MOST_WARNED_OF: Final = 5
_OTHER_COMMENT_MARKS: Final = (";", "--", "%", "/*")
COMMENT_MARKS: Final = ("#", "//")

_LONGEST_HEADING: Final = 40
_MOST_HEADINGS: Final = 1_000
_HEADINGS_SHOWN: Final = 8
REQUIRED: Final = ("name", "quantity", "color", "cost")
_HEADINGS: Final = {
    "name": ("name", "card", "cardname", "district", "districtname"),
    "quantity": ("quantity", "qty", "count", "copies", "amount"),
    "color": ("color", "colour", "type"),
    "cost": ("cost", "price", "gold"),
    "points": ("points", "pts", "victorypoints", "vp", "value", "worth"),
    "text": ("text", "description", "effect"),
    "ability": ("ability",),
}
# These yield to a plainer heading: beside `Color`, a `Type` column is someone's own notes.
_LOOSE_HEADINGS: Final = frozenset(
    (
        *("card", "district", "count", "amount", "type", "price", "gold"),
        *("value", "worth", "description", "effect"),
    )
)
_COLUMN_OF: Final = {word: column for column, words in _HEADINGS.items() for word in words}
_LOOKS_LIKE: Final = {
    "points": ("points", "value", "score"),
    "text": _HEADINGS["text"],
    "ability": ("ability", "abilities"),
}
_ERROR_VALUE: Final = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
# `#12`, `#A-3` or `#ffcc00`, in a column of someone's own.
_ID: Final = re.compile(r"#([A-Za-z_-]{0,8}\d|[A-Fa-f]{6}$)")
_NUMBERED: Final = re.compile(r"#\d")


class TableError(InputError):
    """A fault at one place of a table."""

    def __init__(self, row: int, column: str | None, cause: Text | str, /, **fields: Field) -> None:
        cause = Text(cause, **fields) if isinstance(cause, str) else cause
        if column:
            super().__init__("row {row}, column {name}: {cause}", row=row, name=column, cause=cause)
        else:
            super().__init__("row {row}: {cause}", row=row, cause=cause)


class Unreadable(str):
    """A workbook's cell that shows as empty, and is refused with `cause` if a card needs it."""

    cause: Text

    def __new__(cls, cause: Text) -> Unreadable:
        cell = super().__new__(cls)
        cell.cause = cause
        return cell


class SheetRow(NamedTuple):
    """A row as its file has it."""

    number: int
    cells: list[str]
    is_header: bool = False


class Grid(NamedTuple):
    """A file's rows from its first header on. Reading them adds to `warnings`."""

    lines: Iterable[SheetRow]
    warnings: list[Text]
    separator: str = " "  # Rejoins a last text that a separator has split.
    advice: Text = Text("Put quotes around a cell that holds a separator.")
    sheet: str | None = None  # Its name, in a workbook.


def numbered_lines(text: str, pattern: re.Pattern[str]) -> tuple[list[int], list[str]]:
    """Give the numbers and the texts of the lines that match, up to the limit."""
    numbers: list[int] = []
    lines: list[str] = []
    number, position = 1, 0
    for match in islice(pattern.finditer(text), MAX_LINES + 1):
        number += text.count("\n", position, match.start())
        position = match.start()
        numbers.append(number)
        lines.append(match[0] + "\n")
    if len(lines) > MAX_LINES:
        raise InputError(TOO_MANY_ROWS)
    return numbers, lines


def columns(cells: list[str]) -> dict[str, list[int]]:
    """Find where each known heading stands in a row."""
    plain: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for position, cell in enumerate(cells[:_MOST_HEADINGS]):
        if (heading := _heading(cell.lstrip()[:_LONGEST_HEADING])) in _COLUMN_OF:
            found = loose if heading in _LOOSE_HEADINGS else plain
            found.setdefault(_COLUMN_OF[heading], []).append(position)
    return loose | plain


def missing_columns(cells: list[str]) -> list[str]:
    """List what a row lacks to be a header."""
    found = columns(cells)
    return [column for column in REQUIRED if column not in found]


def find_header(lines: list[SheetRow]) -> SheetRow | None:
    """Find the first header. One that is commented out will do if there is no other."""
    commented = None
    for line in lines:
        if not missing_columns(line.cells):
            if not _is_commented_header(line.cells):
                return line
            commented = commented or line
        elif commented and any(cell.strip().isdigit() for cell in line.cells):
            break  # Its cards have begun.
    return commented


def near_header(lines: Iterable[SheetRow]) -> TableError | None:
    """Say what is wrong with the row that is most like a header, if any is."""
    line = min(lines, key=lambda line: len(missing_columns(line.cells)), default=SheetRow(0, []))
    return header_error(line) if len(missing_columns(line.cells)) <= 2 else None


def unknown_header(lines: list[SheetRow]) -> TableError | None:
    """Name the headings of the widest row above the cards, the first of which has two numbers."""
    cards = (line.number for line in lines if _count_numbers(line) > 1)
    first_card = next(cards, inf)
    above = [line for line in reversed(lines) if line.number < first_card]
    line = max(above, key=_count_words, default=SheetRow(0, []))
    return header_error(line) if _count_words(line) >= len(REQUIRED) - 1 else None


def _count_numbers(line: SheetRow) -> int:
    return sum(cell[0].isdigit() for cell in _filled_cells(line))


def _count_words(line: SheetRow) -> int:
    return sum(any(map(str.isalpha, cell[:_LONGEST_HEADING])) for cell in _filled_cells(line))


def _filled_cells(line: SheetRow) -> list[str]:
    return list(filter(None, map(str.strip, line.cells[:_MOST_HEADINGS])))


def header_error(header: SheetRow) -> TableError:
    """Name the columns that a header lacks, and the headings that it has."""
    missing, cells = missing_columns(header.cells), _filled_cells(header)
    cause = Text("the header has no {columns} column.", columns=series(missing, "or"))
    typo = closest(missing[0], _unknown_headings(header))
    hint = typo and Text("Did you mean '{name}' for {typo}?", name=missing[0], typo=quoted(typo))
    found = short_series([quoted(cell, _LONGEST_HEADING) for cell in cells], _HEADINGS_SHOWN)
    needs = Text("It has {found}, and needs name, quantity, color and cost.", found=found)
    return TableError(header.number, None, sentences(cause, hint or "", needs))


def read_records(grid: Grid) -> Iterator[tuple[int, dict[str, str]]]:
    """Give each card's row number, and its cells by the columns of the nearest header above."""
    at: dict[str, int] = {}
    width = 0
    ignored: dict[tuple[str, str], int] = {}  # Rows, by unknown heading and absent column.
    left_out: list[Text] = []
    marked = NOTHING  # The warning for the first card that looks like a comment.
    all_have_ids = True
    for line in grid.lines:
        number, cells, is_header = line
        row = {column: cells[index] for column, index in at.items() if index < len(cells)}
        counted = row.get("quantity", "").lstrip()[:1].isdigit()
        if is_header or not (counted or _is_commented_header(cells) or missing_columns(cells)):
            at, width = _positions(line), len(cells)
            if len(ignored) < _MOST_HEADINGS:
                lacking = [column for column in _LOOKS_LIKE if column not in at]
                ignored = dict.fromkeys(product(_unknown_headings(line), lacking), number) | ignored
            continue
        index, mark = _mark(cells, at["name"])
        own_column = index not in at.values()
        is_id = _ID.match(mark) if own_column else index == at["name"] and _NUMBERED.match(mark)
        complete = counted and row.get("color", "").strip()
        if mark.startswith(COMMENT_MARKS) and not (complete and is_id):
            if complete and own_column and mark[1:2].isalpha():
                left_out.append(
                    Text(
                        "Row {n} is left out, as it starts with {mark}.",
                        n=number,
                        mark=quoted(mark),
                    )
                )
        elif _is_card(number, cells, row):
            all_have_ids &= own_column
            if is_id or mark.startswith(_OTHER_COMMENT_MARKS):
                marked = marked or Text(
                    "Row {row}: {mark} is read as a card. "
                    "To leave a row out, start it with # and a space.",
                    row=number,
                    mark=quoted(mark),
                )
            yield number, _cells(line, row, width, at.get("text"), grid)
    grid.warnings.extend([*_typos(ignored), *left_out[:_MOST_WARNED_OF]])
    if marked and not all_have_ids:
        grid.warnings.append(marked)


@lru_cache(maxsize=_MOST_HEADINGS)
def _heading(cell: str) -> str:
    return fold(cell).partition("(")[0].strip("#/.:*").replace("_", "")


def _is_commented_header(cells: list[str]) -> bool:
    first = next(filter(None, map(str.strip, cells)), "")
    return first.startswith(COMMENT_MARKS) and first != "#"  # That heads a column of numbers.


def _positions(header: SheetRow) -> dict[str, int]:
    found = columns(header.cells)
    for column, positions in found.items():
        if len(positions) > 1:
            both = series(quoted(header.cells[position].strip()) for position in positions[:2])
            raise TableError(
                header.number, column, "the header has it twice, as {both}.", both=both
            )
    return {column: positions[0] for column, positions in found.items()}


def _unknown_headings(header: SheetRow) -> list[str]:
    cells = [cell[:_LONGEST_HEADING] for cell in _filled_cells(header)]
    return [cell for cell in cells if _heading(cell) not in _COLUMN_OF]


def _typos(ignored: dict[tuple[str, str], int]) -> Iterator[Text]:
    for (cell, column), number in ignored.items():
        like = _LOOKS_LIKE[column]
        named = set(like) & set(map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+", cell)))
        if named or (len(cell) > 2 and closest(_heading(cell), like)):
            yield Text(
                "Row {row}: the column {heading} is ignored. Did you mean '{column}'?",
                row=number,
                heading=quoted(cell),
                column=column,
            )


def _mark(cells: list[str], name: int) -> tuple[int, str]:
    """Find the name or first filled cell that starts like a comment, if any does."""
    first = next((index for index, cell in enumerate(cells) if cell.strip()), name)
    marks = [
        (index, cell)
        for index in (name, first)
        if index < len(cells)
        and (cell := cells[index].strip())
        and not _ERROR_VALUE.fullmatch(cell)
        and cell.startswith(COMMENT_MARKS + (_OTHER_COMMENT_MARKS if index == name else ()))
    ]
    # A plain comment's mark outranks one that may be a part of a card.
    return min(
        marks,
        key=lambda mark: mark[1][1:2].isdigit() or not mark[1].startswith(COMMENT_MARKS),
        default=(name, ""),
    )


def _is_card(number: int, cells: list[str], row: dict[str, str]) -> bool:
    """Rule out a spreadsheet's total and an empty row, and refuse a cell without a value."""
    name = row.get("name", "").strip()[:_LONGEST_HEADING]
    if not row.get("color", "").strip() and fold(name).rstrip(":") in ("total", "totals", "sum"):
        return False
    for column, cell in row.items():
        if isinstance(cell, Unreadable):
            raise TableError(number, column, cell.cause)
    if _ERROR_VALUE.fullmatch(name):
        raise TableError(number, "name", "the cell holds the error {error}.", error=quoted(name))
    return bool("".join(cells).strip())


def _cells(
    line: SheetRow, row: dict[str, str], width: int, text: int | None, grid: Grid
) -> dict[str, str]:
    if "".join(line.cells[width:]).strip():
        if text != width - 1:
            cause = Text("it has more cells than the header's {count}.", count=width)
            raise TableError(line.number, None, sentences(cause, grid.advice))
        row["text"] = grid.separator.join(filter(None, line.cells[text:]))
    return {column: " ".join(row.get(column, "").split()) for column in _HEADINGS}
