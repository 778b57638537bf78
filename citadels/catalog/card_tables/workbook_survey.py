"""A walk through a workbook's XML, for what calamine cannot be left to.

It fills a sheet's whole rectangle and copies every repeat before any limit could be checked, and
it gives an error or a formula without a value as an empty cell.
"""

import re
from collections import Counter
from typing import Final
from xml.parsers import expat

from citadels.catalog.card_tables.sheet import Unreadable
from citadels.common.errors import InputError
from citadels.common.files.reading import MAX_FILE_BYTES
from citadels.common.text import quoted

MAX_AREA: Final = 1_000_000
MAX_ELEMENTS: Final = 250_000
MAX_SHEETS: Final = 100
DAMAGED: Final = "the workbook is damaged. Save it again from your spreadsheet, or as CSV."
TOO_LARGE: Final = "it unpacks to more than the limit of 5 MB."

_CELL_BYTES: Final = 20  # The least that a cell takes when it is written out, not repeated.
_NARROWEST: Final = 10  # A row costs as much memory as this many cells.
_MOST_ATTRIBUTES: Final = 100  # calamine compares each with all the others.
_LONGEST_FORMAT: Final = 500  # It reads a number format again for each style.
_ADDRESS: Final = re.compile("([A-Za-z]{1,3})([1-9][0-9]{0,8})")
_ODS_PARTS: Final = ("content.xml", "META-INF/manifest.xml")
_ODS_CELLS: Final = ("table:table-cell", "table:covered-table-cell")
_UNCOMPUTED: Final = Unreadable.because(
    "the cell's formula has no saved value. Recalculate the workbook in a spreadsheet, and save it."
)

Faults = dict[int, dict[int, Unreadable]]  # By row and column, both from 1.


def survey(parts: dict[str, bytes], is_ods: bool) -> tuple[dict[str, bytes], dict[str, Faults]]:
    """Refuse a workbook past the limits. Give the parts that are safe, and each sheet's faults."""
    xml = {
        name: part
        for name, part in parts.items()
        if (name in _ODS_PARTS if is_ods else re.fullmatch(r"(xl|_rels)/.*\.(xml|rels)", name))
    }
    if sum(part.count(b"<") - part.count(b"</") for part in xml.values()) > MAX_ELEMENTS:
        raise InputError(f"it is past the limit of {MAX_ELEMENTS:,} XML elements.")
    walk = _OdsWalk() if is_ods else _XlsxWalk(parts["xl/workbook.xml"])
    for name, part in xml.items():
        walk.read(name, part)
    return xml | ({"mimetype": parts["mimetype"]} if is_ods else {}), walk.finish()


def _count(digits: str) -> int:
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20):
        raise InputError(DAMAGED)
    return int(digits)


def _error(shown: str) -> Unreadable:
    return Unreadable.because(f"the cell holds the error {quoted(shown)}.")


class _Walk:
    """What both formats share: where the walk is, and how much it has found."""

    def __init__(self) -> None:
        self.part = ""
        self.row = self.column = 0
        self.cell: dict[str, str] | None = None  # The attributes of the open cell.
        self.text: list[str] = []
        self.faults: dict[str, Faults] = {}
        self._area = self._bytes = self._height = self._width = 0

    def read(self, name: str, part: bytes) -> None:
        self.part = name
        self.new_sheet()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text.append
        parser.StartDoctypeDeclHandler = self.refuse  # Its entities could grow without end.
        try:
            parser.Parse(part, True)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError):  # The last two, for its encoding.
            self.refuse()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def refuse(self, *_: object) -> None:
        raise InputError(DAMAGED) from None

    def new_sheet(self) -> None:
        self._area += self._height * self._width
        self.row = self.column = self._height = self._width = 0

    def fill(self, size: int) -> None:
        """Count the cell that the walk has come to, which holds `size` bytes."""
        self.spend(size)
        if self.row > self._height or self.column > self._width:
            self._height = max(self._height, self.row)
            self._width = max(self._width, self.column, _NARROWEST)
            if self._area + self._height * self._width > MAX_AREA:
                raise InputError(
                    f"its sheets span more than the limit of {MAX_AREA:,} cells. Clear what lies "
                    f"far from the table, as at row {self.row:,}, column {self.column:,}."
                )

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_FILE_BYTES:
            raise InputError(TOO_LARGE)

    def check_sheets(self, names: list[str]) -> None:
        if len(names) > MAX_SHEETS:
            raise InputError(f"it has more than the limit of {MAX_SHEETS} sheets.")
        if len(set(names)) < len(names):
            self.refuse()


class _XlsxWalk(_Walk):
    def __init__(self, workbook: bytes) -> None:
        super().__init__()
        # A program that cannot compute asks for this, and saves 0 for each formula.
        self._uncomputed = re.search(rb"""fullCalcOnLoad=["'](1|true)""", workbook) is not None
        self._sheets: list[tuple[str, str]] = []  # Each name, and the id of its part.
        self._targets: dict[str, str] = {}
        self._strings: list[int] = []  # The length of each shared string.
        self._uses: Counter[int] = Counter()
        self._value = ""
        self._row = 0  # Of a cell that has no address.
        self._children: set[str] = set()  # Of the open cell.
        self._in_string = False
        self._strings_part = ""

    def new_sheet(self) -> None:
        super().new_sheet()
        self._row = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if self.cell is not None:
            self._children.add(tag)
        if len(attributes) > _MOST_ATTRIBUTES or (
            tag in ("c", "row", "si") and self.cell is not None
        ):
            self.refuse()
        if tag == "c":
            self.cell, self._value, self._children = attributes, "", set()
            self._move_to(attributes.get("r"))
        elif tag == "v" and not self._in_string:
            self.text.clear()
        elif tag == "row":
            self._row = _count(attributes["r"]) if "r" in attributes else self._row + 1
            self.column = 0
        elif tag == "si":
            if self._strings_part not in ("", self.part):
                self.refuse()
            self.cell, self._in_string, self._strings_part = attributes, True, self.part
            self.text.clear()
        elif (tag == "sst" and _count(attributes.get("uniqueCount", "0")) > MAX_AREA) or (
            tag == "numFmt" and len(attributes.get("formatCode", "")) > _LONGEST_FORMAT
        ):
            self.refuse()
        elif tag == "sheet":
            ids = [value for key, value in attributes.items() if key.rpartition(":")[2] == "id"]
            self._sheets += [(attributes.get("name", ""), each) for each in ids]
        elif tag == "Relationship" and self.part == "xl/_rels/workbook.xml.rels":
            self._targets[attributes.get("Id", "")] = attributes.get("Target", "")

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if self.cell is None:
            return
        if tag == "v":
            self._value = "".join(self.text)
        elif tag == "si":
            self._strings.append(sum(map(len, self.text)))
            self.cell, self._in_string = None, False
        elif tag == "c":
            self._close_cell(self.cell.get("t", "n"))
            self.cell = None

    def finish(self) -> dict[str, Faults]:
        if max(self._uses, default=-1) >= len(self._strings):
            self.refuse()
        self.spend(sum(self._strings[index] * uses for index, uses in self._uses.items()))
        targets = [self._targets.get(part, "").lower() for _, part in self._sheets]
        paths = ["xl/" + target.removeprefix("/").removeprefix("xl/") for target in targets]
        self.check_sheets([name for name, _ in self._sheets])
        self.check_sheets(paths)
        names = (name for name, _ in self._sheets)
        return {name: self.faults.get(path, {}) for name, path in zip(names, paths, strict=True)}

    def _move_to(self, address: str | None) -> None:
        if address is None:
            self.row, self.column = self._row, self.column + 1
        elif match := _ADDRESS.fullmatch(address):
            self.row, self.column = int(match[2]), 0
            for letter in match[1].upper():
                self.column = 26 * self.column + ord(letter) - ord("@")
        else:
            self.refuse()

    def _close_cell(self, kind: str) -> None:
        fault = None
        if kind == "e":
            fault = _error(self._value)
        elif kind == "s" and self._value:
            self._uses[_count(self._value)] += 1
        elif "f" in self._children and "is" not in self._children:
            unset = self._value == "0" and self._uncomputed
            fault = _UNCOMPUTED if unset or (not self._value and kind != "str") else None
        if self._children:
            self.fill(0)
        if fault is not None:
            faults = self.faults.setdefault(self.part.lower(), {})
            faults.setdefault(self.row, {})[self.column] = fault


class _OdsWalk(_Walk):
    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._rows = 1  # How often the open row is repeated.
        self._depth = 0  # How far inside a cell the walk is.
        self._spaces = 0
        self._has_text = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > _MOST_ATTRIBUTES:
            self.refuse()
        if self.cell is not None:
            self._depth += 1
            self._has_text |= tag == "text:p"
            self._spaces += 1  # Any element may stand for a tab or a line break.
            if tag == "text:s":
                self._spaces += _count(attributes.get("text:c", "1"))
            elif tag in _ODS_CELLS:
                self.refuse()
        elif tag in _ODS_CELLS:
            self.cell, self._spaces, self._has_text = attributes, 0, False
            self.text.clear()
        elif tag == "table:table-row":
            self._rows = _count(attributes.get("table:number-rows-repeated", "1")) or 1
            self.row += self._rows
        elif tag == "table:table":
            self._names.append(attributes.get("table:name", ""))
            self.check_sheets(self._names)

    def end(self, tag: str) -> None:
        if self._depth:
            self._depth -= 1
        elif self.cell is not None:
            self._close_cell(self.cell)
            self.cell = None
        elif tag == "table:table-row":
            self.column = 0
        elif tag == "table:table":
            self.new_sheet()

    def finish(self) -> dict[str, Faults]:
        return self.faults

    def _close_cell(self, cell: dict[str, str]) -> None:
        columns = _count(cell.get("table:number-columns-repeated", "1")) or 1
        self.column += columns
        valued = any(key.startswith("office:") and key.endswith("value") for key in cell)
        if not (valued or "office:value-type" in cell or "table:formula" in cell):
            return
        shown = "".join(self.text)
        size = _CELL_BYTES + len(shown) + self._spaces + sum(map(len, cell.values()))
        self.fill(self._rows * columns * size)
        if cell.get("calcext:value-type") == "error":
            fault = _error(shown)
        elif "table:formula" in cell and not (self._has_text or valued):
            fault = _UNCOMPUTED
        else:
            return
        faults = self.faults.setdefault("".join(self._names[-1:]), {})
        places = dict.fromkeys(range(self.column - columns + 1, self.column + 1), fault)
        for row in range(self.row - self._rows + 1, self.row + 1):
            faults.setdefault(row, {}).update(places)
