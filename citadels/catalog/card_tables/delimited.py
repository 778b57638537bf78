"""A card table as text with tabs, commas or semicolons: finding its separator and its cells."""

import csv
import re
from collections.abc import Iterator
from typing import Final

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import Grid, SheetRow
from citadels.common.errors import InputError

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
_WANTED: Final = (
    "A card table is CSV, TSV, Markdown, .xlsx or .ods, with a header row that names the columns "
    "name, qty, color and cost, and then a row for each district."
)


class _LimitedLines:
    """Gives lines to the csv reader, and stops a row that is past the length limit."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._room = 0
        self.position = 0

    def start_row(self) -> int:
        self._room = _LONGEST_ROW
        return self.position

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.position += 1
            self._room -= len(line)
            if self._room < 0:
                raise csv.Error
            yield line


def delimited_grid(text: str) -> Grid:
    """Find the header below any title, and split the rows by its separator."""
    if _JSON.match(text[:_HEADER_WIDTH]):
        raise InputError(f"it is JSON. {_WANTED} A save or a scenario opens with --load.")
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
            raise InputError(f"it is {name}. {_WANTED}")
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
    feed = _LimitedLines(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=True)
    while (first := feed.start_row()) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            cause = "it is far too long, or a cell's opening quote is never closed."
            raise sheet.TableError(numbers[first], None, cause) from None
        spanned = lines[first : feed.position]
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
