"""A card table as text with tabs, commas or semicolons: finding its separator and its cells."""

import csv
import re
from collections.abc import Iterator
from typing import Final

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import Grid, SheetRow
from citadels.common.errors import InputError
from citadels.common.wording import Text, sentences

_LONGEST_ROW: Final = 100_000
_HEADER_WIDTH: Final = 2_000
_SEPARATORS: Final = "\t,;|"
_FILLED_LINE: Final = re.compile(r"^[ \t,;|`]*+.+", re.MULTILINE)
_JSON: Final = re.compile(r"""\s*(```\w*\s*)?((\[\s*)*\{\s*["'}]|(\[\s*)+["\]])""")
_OTHER_FORMATS: Final = {
    "HTML": r"(?is)\s*<(?=.*?(!doctype html|\bhtml[\s>]|(?<=<)table[\s>]))",
    "XML": r"\s*<[?!]?\w",
    "RTF": r"\{\\rtf",
    "PDF": "%PDF",
}
_WANTED: Final = Text(
    "A card table is CSV, TSV, Markdown, .xlsx or .ods, with a header row that names the columns "
    "name, qty, color and cost, and then a row for each district."
)


def delimited_grid(text: str) -> Grid:
    """Find the header below any title, and split the rows by its separator."""
    if _JSON.match(text[:_HEADER_WIDTH]):
        hint = Text("A save or a scenario opens with --load.")
        raise InputError(sentences(Text("it is {format}.", format="JSON"), _WANTED, hint))
    numbers, lines = sheet.numbered_lines(text, _FILLED_LINE)
    tries = [
        SheetRow(number, _split(line[:_HEADER_WIDTH], separator), True)
        for number, line in zip(numbers, lines[: sheet.TITLE_LINES], strict=False)
        for separator in _SEPARATORS
    ]
    if header := sheet.find_header(tries):
        index, which = divmod(tries.index(header), len(_SEPARATORS))
        separator = _SEPARATORS[which]
        rows = _rows(header, numbers[index + 1 :], lines[index + 1 :], separator)
        return Grid(rows, [], " " if separator == "\t" else f"{separator} ")
    for name, start in _OTHER_FORMATS.items():
        if re.match(start, text[:_HEADER_WIDTH]):
            raise InputError(sentences(Text("it is {format}.", format=name), _WANTED))
    fault = sheet.near_header(tries) or sheet.unknown_header(tries)
    raise fault or InputError(
        "it has no header row. One must name the columns name, qty, color and cost, "
        "with tabs, commas or semicolons between them."
    )


def _rows(
    header: SheetRow, numbers: list[int], lines: list[str], separator: str
) -> Iterator[SheetRow]:
    yield header
    numeric = [sheet.columns(header.cells)[column][0] for column in ("quantity", "cost")]
    first = 0

    def limited() -> Iterator[str]:
        """Stop a row that is too long before csv has split it."""
        length = 0
        for index, line in enumerate(lines):
            length = len(line) + (length if index > first else 0)
            if length > _LONGEST_ROW:
                raise csv.Error
            yield line

    reader = csv.reader(limited(), delimiter=separator, skipinitialspace=True)
    while (first := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            cause = Text("it is far too long, or a cell's opening quote is never closed.")
            raise sheet.TableError(numbers[first], None, cause) from None
        spanned = lines[first : reader.line_num]
        if len(spanned) > 1:
            _refuse_swallowed_rows(numbers[first], spanned, numeric, separator)
        elif separator == "\t" and _has_loose_quotes(lines[first]):
            cells = lines[first].split("\t")
        yield SheetRow(numbers[first], cells)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))


def _has_loose_quotes(line: str) -> bool:
    """Tell quotes that belong to the text, as in `"Old" Mill`, from those around a cell."""
    return re.search(r'(?:^|\t)"(?:[^"\t]|"")*+"(?!\s*?[\t\n])', line) is not None


def _refuse_swallowed_rows(
    line: int, spanned: list[str], positions: list[int], separator: str
) -> None:
    """A cell may hold line breaks, but a stray quote must not hide the cards below it."""
    for later in spanned[1:]:
        cells = later.split(separator, max(positions) + 1)
        if all(at < len(cells) and cells[at].strip()[:1].isdigit() for at in positions):
            raise sheet.TableError(line, None, 'a cell opens a quote (") that it never closes.')
