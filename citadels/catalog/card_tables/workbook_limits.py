"""Checking a workbook's XML against the limits, before calamine reads it.

calamine allocates a sheet's whole rectangle and copies every repeat and shared string, so a file
of 2 kB could take gigabytes. It also cannot tell a formula that has no saved value.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from citadels.common.errors import InputError
from citadels.common.files.reading import MAX_FILE_BYTES
from citadels.common.wording import Text

MAX_AREA: Final = 1_000_000
MAX_ELEMENTS: Final = 250_000
MAX_SHEETS: Final = 100
DAMAGED: Final = Text("the workbook is damaged. Save it again from your spreadsheet, or as CSV.")
TOO_LARGE: Final = Text("it unpacks to more than the limit of 5 MB.")

_CELL_BYTES: Final = 20  # The least that a cell takes when it is written out, not repeated.
_NARROWEST: Final = 10  # A row costs as much memory as this many cells.
_LONGEST_FORMAT: Final = 500  # calamine parses a number format again for each style.

Positions = dict[int, list[int]]  # The columns in each row, both from 1.


def check_limits(parts: dict[str, bytes]) -> dict[str, Positions]:
    """Refuse XML parts past the limits. Give each sheet's formulas that have no saved value."""
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MAX_ELEMENTS:
        raise InputError("it is past the limit of 250,000 XML elements.")
    roots = {name.lower(): _parse(part) for name, part in parts.items()}
    if len(roots) < len(parts):
        _refuse()
    return _check_ods(roots["content.xml"]) if "content.xml" in roots else _check_xlsx(roots)


class _Size:
    """The bytes and the area of the cells counted so far."""

    def __init__(self) -> None:
        self._bytes = self._area = self._height = self._width = 0

    def next_sheet(self) -> None:
        self._area += self._height * self._width
        self._height = self._width = 0

    def add_bytes(self, count: int) -> None:
        self._bytes += count
        if self._bytes > MAX_FILE_BYTES:
            raise InputError(TOO_LARGE)

    def add_cell(self, row: int, column: int) -> None:
        self._height, self._width = max(self._height, row), max(self._width, column, _NARROWEST)
        if self._area + self._height * self._width > MAX_AREA:
            raise InputError(
                "its sheets span more than the limit of 1,000,000 cells. Clear what lies "
                "far from the table, as at row {row}, column {column}.",
                row=f"{row:,}",
                column=f"{column:,}",
            )


def _check_xlsx(roots: dict[str, Element]) -> dict[str, Positions]:
    book, size = roots["xl/workbook.xml"], _Size()
    # A library that cannot compute asks for this, and saves 0 for each formula.
    stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iter("calcPr"))
    uncomputed: dict[str, Positions] = defaultdict(dict)
    string_uses: Counter[int] = Counter()
    for path, root in roots.items():
        size.next_sheet()
        for row, column, cell in _xlsx_cells(root):
            size.add_cell(row, column)
            value, kind = cell.findtext("v"), cell.get("t")
            is_formula = cell.find("f") is not None and cell.find("is") is None
            if kind == "s":
                string_uses.update(_count(each.text) for each in cell.iter("v") if each.text)
            elif is_formula and ((stale and value == "0") or (not value and kind != "str")):
                uncomputed[path].setdefault(row, []).append(column)
    for root in roots.values():
        for index, string in enumerate(root.iter("si")):
            size.add_bytes(string_uses[index] * sum(map(len, _unnested(string).itertext())))
        if any(len(each.get("formatCode", "")) > _LONGEST_FORMAT for each in root.iter("numFmt")):
            _refuse()
    targets = {
        link.get("Id"): "xl/" + link.attrib["Target"].lower().lstrip("/").removeprefix("xl/")
        for link in roots["xl/_rels/workbook.xml.rels"]
    }
    sheets = [
        (sheet.attrib["name"], targets[value])
        for sheet in book.iter("sheet")
        for key, value in sheet.items()
        if key.rpartition(":")[2] == "id"
    ]
    _check_sheets([name for name, _ in sheets])
    _check_sheets([path for _, path in sheets])
    return {name: uncomputed[path] for name, path in sheets}


def _xlsx_cells(root: Element) -> Iterator[tuple[int, int, Element]]:
    """Give each cell that is not empty, with its row and column."""
    row = column = 0
    for element in root.iter():
        if element.tag == "row":
            row, column = _count(element.get("r", str(row + 1))), 0
        elif element.tag == "c":
            own_row, column = (
                _address(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
            )
            if len(element):
                yield own_row, column, _unnested(element)


def _address(text: str) -> tuple[int, int]:
    match = re.fullmatch("([A-Z]{1,3})([1-9][0-9]{0,8})", text.upper()) or _refuse()
    letters = enumerate(reversed(match[1]))
    return int(match[2]), sum(26**place * (ord(letter) - ord("@")) for place, letter in letters)


def _check_ods(root: Element) -> dict[str, Positions]:
    size, names = _Size(), [""]
    uncomputed: dict[str, Positions] = defaultdict(dict)
    row = column = rows = 0
    for element in root.iter():
        if element.tag == "table":
            names.append(element.get("table:name", ""))
            _check_sheets(names[1:])
            size.next_sheet()
            row = 0
        elif element.tag == "table-row":
            rows = _count(element.get("table:number-rows-repeated", "1")) or 1
            row, column = row + rows, 0
        elif element.tag in ("table-cell", "covered-table-cell"):
            columns = _count(element.get("table:number-columns-repeated", "1")) or 1
            column += columns
            valued = any(key.endswith("value") for key in element.attrib)
            if valued or element.attrib.keys() & {"office:value-type", "table:formula"}:
                size.add_bytes(rows * columns * _ods_cell_bytes(element))
                size.add_cell(row, column)
            if "table:formula" in element.attrib and not valued and element.find("p") is None:
                for each in range(row, row - rows, -1):
                    found = uncomputed[names[-1]].setdefault(each, [])
                    found.extend(range(column, column - columns, -1))
    return uncomputed


def _ods_cell_bytes(cell: Element) -> int:
    # Any element may stand for a tab or a line break, and `text:c` counts spaces.
    spaces = sum(_count(each.get("text:c", "1")) for each in _unnested(cell).iter())
    return _CELL_BYTES + spaces + sum(map(len, [*cell.itertext(), *cell.attrib.values()]))


def _parse(part: bytes) -> Element:
    """Parse as calamine does, with no namespaces. Tags lose their prefix."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, keys: builder.start(tag.rpartition(":")[2], keys)
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = _refuse  # Its entities could expand without end.
    parser.Parse(part, True)
    return builder.close()


def _unnested(element: Element) -> Element:
    """Refuse a cell inside a cell, which would move the cells after it."""
    inside = (each.tag for child in element for each in child.iter())
    if any(tag in ("c", "row", "si") or "table" in tag for tag in inside):
        _refuse()
    return element


def _check_sheets(names: list[str]) -> None:
    if len(names) > MAX_SHEETS:
        raise InputError("it has more than the limit of {count} sheets.", count=MAX_SHEETS)
    if len(set(names)) < len(names):
        _refuse()


def _count(digits: str) -> int:
    return int(digits) if re.fullmatch("[0-9]{1,19}", digits) else _refuse()


def _refuse(*_: object) -> NoReturn:
    raise InputError(DAMAGED)
