"""Reading a card table: what each cell means, and what is refused."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

from citadels.catalog.card_tables.delimited import delimited_grid
from citadels.catalog.card_tables.markdown import markdown_grid
from citadels.catalog.card_tables.sheet import REQUIRED, Grid, TableError, read_records
from citadels.common.errors import InputError
from citadels.common.files import reading
from citadels.common.text import fold, letters, one_line, quoted, suggestion
from citadels.common.wording import NOTHING, Field, Text, sentences

T = TypeVar("T")

MAX_CARDS: Final = 5_000
MAX_COST: Final = 99
MAX_NAME: Final = 80
MAX_TEXT: Final = 2_000

_COLOR_WORDS: Final = {
    "yellow": ("noble", "nobility", "royal", "gold"),
    "blue": ("religious", "religion"),
    "green": ("trade", "commercial", "merchant"),
    "red": ("military",),
    "purple": ("unique", "special", "violet"),
}
COLOR_OF: Final = {word: color for color, more in _COLOR_WORDS.items() for word in (color, *more)}
SPELLINGS: Final = {
    "armoury": "armory",
    "harbour": "harbor",
    "monastary": "monastery",
    "theatre": "theater",
    "thievesden": "thieves'den",
    "thieve'sden": "thieves'den",
}
_MOST_WARNINGS: Final = 20
_NONE: Final = ("none", "-", "\u2013", "\u2014")
_NUMBER: Final = re.compile(r"'?([-+\u2212]?)(\d+)(?:[.,](\d*))?(?:[eE]\+?0?(\d))?")


class CardRow(NamedTuple):
    """One district. `line` is where the file first has it.

    `cost` is None if it cannot be built, and `points` if the table does not give them.
    """

    name: str
    quantity: int
    color: str
    cost: int | None
    text: str
    ability: str
    line: int
    points: int | None = None


class CardTable(NamedTuple):
    """One row a name, in the file's order, and what may have been misread."""

    rows: list[CardRow]
    warnings: tuple[Text, ...]


def ability_key(name: str) -> str:
    """Make the key under which all ways to write an ability are the same."""
    key = "none" if name in _NONE else letters(name)
    return SPELLINGS.get(key, key)


def read_table(path: str | Path) -> CardTable:
    """Read the card table in a file."""
    path = reading.user_path(path)
    return parse_table(reading.read_bytes(path), str(path))


def parse_table(content: str | bytes, source: str) -> CardTable:
    """Parse the text or the bytes of the file named `source`."""
    file, encoding = reading.file_label(source), NOTHING
    if isinstance(content, str):
        content = content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    elif not content.startswith(reading.PACKED):
        with reading.explained(source):
            content, encoding = reading.decode(content)
    place: Field = file
    try:
        grid = _grid(content)
        if grid.sheet is not None:
            place = Text("{file}, sheet {sheet}", file=file, sheet=quoted(grid.sheet))
        rows = _deck(grid)
    except InputError as error:
        refusal = Text("Cannot use the card table {place}: {cause}", place=place, cause=error.text)
        raise InputError(sentences(refusal, encoding)) from None
    warnings = [Text("{file}: {warning}", file=file, warning=encoding)] if encoding else []
    return CardTable(rows, (*warnings, *grid.warnings[:_MOST_WARNINGS]))


def _grid(content: str | bytes) -> Grid:
    if isinstance(content, str):
        return markdown_grid(content) or delimited_grid(content)
    from citadels.catalog.card_tables.workbook import workbook_grid

    return workbook_grid(content)


def _deck(grid: Grid) -> list[CardRow]:
    rows: dict[str, CardRow] = {}
    cards = 0
    for line, cells in read_records(grid):
        row = _row(line, cells)
        if not (key := fold(row.name)):  # It has only invisible characters.
            raise TableError(line, "name", "the cell is empty.")
        cards += row.quantity
        if cards > MAX_CARDS:
            raise TableError(row.line, "quantity", "the deck is over 5,000 cards.")
        if row.quantity:
            rows[key] = _merged(rows[key], row) if key in rows else row
    if not rows:
        raise InputError("it has a header, but no cards.")
    return list(rows.values())


def _row(line: int, cells: dict[str, str]) -> CardRow:
    def read(column: str, parse: Callable[[str], T], limit: int = MAX_NAME) -> T:
        cell = cells[column]
        try:
            if len(cell) > limit:
                raise InputError(
                    "{cell} is over {n} characters.", cell=quoted(cell, 20), n=f"{limit:,}"
                )
            cell = one_line(cell.replace("\ufeff", "").replace("\u200b", ""))
            if column in REQUIRED and not cell:
                raise InputError("the cell is empty.")
            return parse(cell)
        except InputError as error:
            raise TableError(line, column, error.text) from None

    name, quantity, color = read("name", str), read("quantity", _quantity), read("color", _color)
    text, ability = read("text", str, MAX_TEXT), read("ability", str)
    cost = read("cost", _small_number)
    if cost is None and color != "purple":
        raise TableError(line, "cost", "only a purple district may have no cost.")
    return CardRow(name, quantity, color, cost, text, ability, line, read("points", _small_number))


def _color(cell: str) -> str:
    # Both words may be given, as in `Noble (yellow)`.
    colors = {COLOR_OF.get(fold(word)) for word in re.findall(r"\w+", cell)}
    if len(colors) == 1 and (color := colors.pop()):
        return color
    cause = Text(
        "{cell} is an unknown colour. Use yellow, blue, green, red or purple.", cell=quoted(cell)
    )
    raise InputError(sentences(cause, suggestion(cell, COLOR_OF)))


def _quantity(cell: str) -> int:
    number = _whole_number(cell)
    if number and re.search(r"[.,]\d{3}$", cell):
        raise InputError(
            "{cell} could mean {n} or {n}000. Write the digits alone.", cell=quoted(cell), n=number
        )
    return number


def _small_number(cell: str) -> int | None:
    if cell.lower() in ("", *_NONE):
        return None
    number = _whole_number(cell)
    if number > MAX_COST:
        raise InputError("{number} is over the limit of 99.", number=number)
    return number


def _whole_number(cell: str) -> int:
    match = _NUMBER.fullmatch(cell)
    sign, whole, decimals, exponent = match.groups("") if match else ("", "", "", "")
    number, fraction = divmod(
        int(whole + decimals or 0) * 10 ** int(exponent or 0), 10 ** len(decimals)
    )
    if match is None or fraction:
        raise InputError("{cell} is not a whole number.", cell=quoted(cell))
    if number and sign not in ("", "+"):
        raise InputError("{cell} is negative.", cell=quoted(cell))
    return int(number)


def _merged(first: CardRow, again: CardRow) -> CardRow:
    ability = first.ability or again.ability
    points = again.points if first.points is None else first.points
    for column, before, now in (
        ("color", first.color, again.color),
        ("cost", first.cost, again.cost),
        ("points", points, points if again.points is None else again.points),
        ("ability", ability_key(ability), ability_key(again.ability or ability)),
    ):
        if before != now:
            raise TableError(
                again.line,
                column,
                "{name} has {column} {here} here, but {there} in row {row}.",
                name=quoted(again.name),
                column=column,
                here="none" if now is None else now,
                there="none" if before is None else before,
                row=first.line,
            )
    quantity = first.quantity + again.quantity
    text = first.text or again.text
    return first._replace(quantity=quantity, text=text, ability=ability, points=points)
