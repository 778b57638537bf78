"""A card table in an .xlsx or .ods workbook: unpacking it, and choosing its sheet."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Final

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import TITLE_LINES, Grid, SheetRow, Unreadable, find_header
from citadels.catalog.card_tables.workbook_survey import DAMAGED, TOO_LARGE, Faults, survey
from citadels.common.errors import InputError
from citadels.common.files.reading import MAX_FILE_BYTES, ZIP
from citadels.common.text import listed, quoted

_MOST_PARTS: Final = 2_000
_SHEETS_NAMED: Final = 5
_SAVE_AS: Final = "Save the table as .xlsx, .ods or CSV."
_LOCKED: Final = "it is locked with a password. Save it without one."
_OTHER_KINDS: Final = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages file",
    "content.xml": "an OpenDocument file, but not a spreadsheet",
}
_DATE: Final = Unreadable.because(
    "the cell holds a date or a time. Format it as a number or as text, and type it again."
)


def workbook_grid(data: bytes) -> Grid:
    """Give the rows of the first visible sheet that has a card header."""
    if not data.startswith(ZIP):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(_LOCKED)
        raise InputError(f"it is in an old Office format, such as .xls. {_SAVE_AS}")
    parts = _unpack(data)
    is_ods = b"opendocument.spreadsheet" in parts.get("mimetype", b"")
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError(_LOCKED)
    if not is_ods and "xl/workbook.xml" not in parts:
        kinds = (kind for part, kind in _OTHER_KINDS.items() if part in parts)
        raise InputError(f"it is {next(kinds, 'a zip archive, but not a workbook')}. {_SAVE_AS}")
    parts, faults = survey(parts, is_ods)
    sheets = {name: _lines(rows, faults.get(name, {})) for name, rows in _visible_sheets(parts)}
    tops = {name: list(islice(lines, TITLE_LINES)) for name, lines in sheets.items()}
    headers = {name: header for name, top in tops.items() if (header := find_header(top))}
    if not headers:
        for find_fault, (name, top) in product(
            (sheet.near_header, sheet.unknown_header), tops.items()
        ):
            if fault := find_fault(top):
                raise InputError(f"sheet {quoted(name)}, {fault}")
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
    return Grid([header, *below], warnings, place=f", sheet {quoted(name)}")


def _passed_over(name: str, others: list[str]) -> str:
    more = [f"{len(others) - _SHEETS_NAMED} more"] if others[_SHEETS_NAMED:] else []
    return (
        f"Only the sheet {quoted(name)} is read, not "
        f"{listed([*map(quoted, others[:_SHEETS_NAMED]), *more], 'or')}. "
        "To play another, move it to the front."
    )


def _unpack(data: bytes) -> dict[str, bytes]:
    """Unpack a zip, counting the bytes as they come, since the sizes it declares may be false."""
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise InputError(f"it is a zip archive of more than {_MOST_PARTS:,} parts.")
    parts = {}
    room = MAX_FILE_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.compress_size for entry in archive.infolist()) > len(data):
                raise InputError(DAMAGED)  # Its parts overlap.
            for entry in archive.infolist():
                if entry.flag_bits & 1:
                    raise InputError(_LOCKED)
                # No workbook has another method, and zipfile would unpack one without a bound.
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise InputError(f"it is packed in a way that no workbook is. {_SAVE_AS}")
                with archive.open(entry) as file:
                    parts[entry.filename.replace("\\", "/")] = part = file.read(room + 1)
                if (room := room - len(part)) < 0:
                    raise InputError(TOO_LARGE)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise InputError(DAMAGED) from None
    return parts


def _visible_sheets(parts: dict[str, bytes]) -> list[tuple[str, Sequence[Sequence[object]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Packed anew, so that calamine can find nothing that the survey has not seen.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(packed)
        return [
            (each.name, book.get_sheet_by_name(each.name).to_python(skip_empty_area=False))
            for each in book.sheets_metadata
            if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise InputError(DAMAGED) from None
        raise


def _lines(rows: Sequence[Sequence[object]], faults: Faults) -> Iterator[SheetRow]:
    width = max([len(rows[0]) if rows else 0, *map(max, faults.values())])
    for number in range(1, max([len(rows), *faults]) + 1):
        row = rows[number - 1] if number <= len(rows) else ()
        if row.count("") < len(row) or number in faults:
            cells = [*map(_text, row), *[""] * (width - len(row))]
            for column, cell in faults.get(number, {}).items():
                cells[column - 1] = cell
            yield SheetRow(number, cells)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet shows 15 digits, so a formula's 3.0000000000000004 is 3 to its author.
    return f"{value:.15g}" if isinstance(value, int | float) else _DATE
