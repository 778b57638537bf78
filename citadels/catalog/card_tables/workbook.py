"""A card table in an .xlsx or .ods workbook: reading it with calamine, and choosing its sheet."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Final

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import TITLE_LINES, Grid, SheetRow, Unreadable, find_header
from citadels.catalog.card_tables.workbook_limits import DAMAGED, TOO_LARGE, Positions, check_limits
from citadels.common.errors import InputError
from citadels.common.files.reading import MAX_FILE_BYTES, ZIP
from citadels.common.text import quoted, short_series
from citadels.common.wording import Text, sentences

_MOST_PARTS: Final = 2_000
_XLSX_PART: Final = re.compile(r"(xl|_rels)/.*\.(xml|rels)")
_SHEETS_NAMED: Final = 5
_SAVE_AS: Final = Text("Save the table as .xlsx, .ods or CSV.")
_LOCKED: Final = Text("it is locked with a password. Save it without one.")
_OTHER_KINDS: Final = {
    "word/document.xml": Text("it is a Word document."),
    "ppt/presentation.xml": Text("it is a PowerPoint file."),
    "xl/workbook.bin": Text("it is a binary workbook (.xlsb)."),
    "Index/Document.iwa": Text("it is a Numbers or Pages file."),
    "content.xml": Text("it is an OpenDocument file, but not a spreadsheet."),
}
_DATE: Final = Text(
    "the cell holds a date or a time. Format it as a number or as text, and type it again."
)
_UNCOMPUTED: Final = Text(
    "the cell's formula has no saved value. Recalculate the workbook in a spreadsheet, and save it."
)


def workbook_grid(data: bytes) -> Grid:
    """Give the rows of the first visible sheet that has a card header."""
    if not data.startswith(ZIP):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(_LOCKED)
        raise InputError(sentences(Text("it is in an old Office format, such as .xls."), _SAVE_AS))
    try:
        sheets = _visible_sheets(_xml_parts(_unpack(data)))
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in calamine is no Exception, and its class cannot be imported.
        raise InputError(DAMAGED) from None
    tops = {name: list(islice(lines, TITLE_LINES)) for name, lines in sheets.items()}
    headers = {name: header for name, top in tops.items() if (header := find_header(top))}
    if not headers:
        for find_fault, (name, top) in product(
            (sheet.near_header, sheet.unknown_header), tops.items()
        ):
            if fault := find_fault(top):
                raise InputError("sheet {name}, {fault}", name=quoted(name), fault=fault.text)
        raise InputError(
            "no visible sheet has a header row. One must name the columns name, qty, color and "
            "cost, each in a cell of its own."
        )
    name, *others = headers
    header = headers[name]._replace(is_header=True)
    below = [line for line in chain(tops[name], sheets[name]) if line.number > header.number]
    if len(below) >= sheet.MAX_LINES:
        raise InputError(sheet.TOO_MANY_ROWS)
    warnings = [_passed_over(name, others)] if others else []
    return Grid([header, *below], warnings, sheet=name)


def _passed_over(name: str, others: list[str]) -> Text:
    return Text(
        "Only the sheet {name} is read, not {others}. To play another, move it to the front.",
        name=quoted(name),
        others=short_series([quoted(other) for other in others], _SHEETS_NAMED, "or"),
    )


def _unpack(data: bytes) -> dict[str, bytes]:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise InputError("it is a zip archive of more than 2,000 parts.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    entries = archive.infolist()
    if sum(max(entry.file_size, entry.compress_size) for entry in entries) > MAX_FILE_BYTES:
        raise InputError(TOO_LARGE)
    if any(entry.flag_bits & 1 for entry in entries):
        raise InputError(_LOCKED)
    # No workbook has another method, and zipfile would unpack one without a bound.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(sentences(Text("it is packed in a way that no workbook is."), _SAVE_AS))
    # No more is read than was declared, so a false size fails the checksum.
    return {
        entry.filename.replace("\\", "/"): archive.open(entry).read(entry.file_size + 1)
        for entry in entries
    }


def _xml_parts(parts: dict[str, bytes]) -> dict[str, bytes]:
    """Keep the XML that calamine needs, and refuse any other kind of archive by name."""
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError(_LOCKED)
    if b"opendocument.spreadsheet" in parts.get("mimetype", b""):
        return {name: parts[name] for name in ("content.xml", "META-INF/manifest.xml")}
    if "xl/workbook.xml" in parts:
        return {name: part for name, part in parts.items() if _XLSX_PART.fullmatch(name)}
    kinds = (kind for part, kind in _OTHER_KINDS.items() if part in parts)
    cause = next(kinds, Text("it is a zip archive, but not a workbook."))
    raise InputError(sentences(cause, _SAVE_AS))


def _visible_sheets(parts: dict[str, bytes]) -> dict[str, Iterator[SheetRow]]:
    uncomputed = check_limits(parts)
    # calamine gets only the parts that were checked, whatever else the file points to.
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        for name, part in parts.items():
            archive.writestr(name, part)
    checked.seek(0)
    book, sheets = CalamineWorkbook.from_filelike(checked), {}
    for each in book.sheets_metadata:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            cells = book.get_sheet_by_name(each.name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False, preserve_errors=True)
            sheets[each.name] = _lines(rows, uncomputed.get(each.name, {}))
    return sheets


def _lines(rows: Sequence[Sequence[object]], uncomputed: Positions) -> Iterator[SheetRow]:
    width = max([len(rows[0]) if rows else 0, *map(max, uncomputed.values())])
    for number in range(1, max([len(rows), *uncomputed]) + 1):
        row = rows[number - 1] if number <= len(rows) else ()
        if row.count("") < len(row) or number in uncomputed:
            cells = [*map(_text, row), *[""] * (width - len(row))]
            for column in uncomputed.get(number, ()):
                cells[column - 1] = Unreadable(_UNCOMPUTED)
            yield SheetRow(number, cells)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, CellError):
        return Unreadable(Text("the cell holds the error {error}.", error=quoted(value.value)))
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet shows 15 digits, so a formula's 3.0000000000000004 is 3 to its author.
    return f"{value:.15g}" if isinstance(value, int | float) else Unreadable(_DATE)
