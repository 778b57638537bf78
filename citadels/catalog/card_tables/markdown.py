"""The card tables of a Markdown page.

markdown-it-py parses each cell. Its table rule is not used: it ends a table at a blank line or a
comment and drops a row's extra cells, which would lose cards without a warning.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, Final

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import Grid, SheetRow, missing_columns
from citadels.common.errors import InputError
from citadels.common.wording import Text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST_CELL: Final = 10_000
_MOST_MARKS: Final = 300_000  # Pipes and markup in a page, each of which costs time.
_MOST_BRACKETS: Final = 20_000  # Each may start a link, which costs far more.
_MOST_TABLES_WARNED_OF: Final = 5
_RULE: Final = re.compile(r"^(?=[^|\n]*+\|)[ \t>|:]*+[-\u2013\u2014][-\u2013\u2014 \t|:+]*+$", re.M)
_FILLED_LINE: Final = re.compile(r"^[ \t>]*+.+", re.M)
_COMMENT: Final = re.compile(r"(?<!`)<!--.*?(-->|\Z)", re.S)
_FENCED: Final = re.compile(r"^```.*?(?:^```|\Z)", re.S | re.M)
_PIPE: Final = re.compile(r"(?<!\\)\|")
_MARKS: Final = "*_`<&\\[~"
_STYLE_TAG: Final = re.compile(r"</?(b|i|u|em|strong|code)>|<br ?/?>")
_STRUCK: Final = re.compile(r"~~[^~]++~~|<(s|del|strike)>[^<]*+</\1>")


def markdown_grid(text: str) -> Grid | None:
    """Give the rows of every table with a card header, or None if the page has none."""
    if "|" not in text or not _RULE.search(text):
        return None
    if sum(map(text.count, f"|{_MARKS}")) > _MOST_MARKS:
        raise InputError("it has more than 300,000 pipes and marks of Markdown.")
    if text.count("[") > _MOST_BRACKETS:
        raise InputError("it has more than 20,000 links or opening brackets.")
    page = _COMMENT.sub(_blank_lines, text)
    tables = _tables(_FENCED.sub(lambda code: "\n" * code[0].count("\n"), page))
    if all(missing_columns(table[0].cells) for table in tables):
        tables = _tables(page)  # Pasted with its fence, as the only table.
    headers = [table[0] for table in tables]
    if all(missing_columns(header.cells) for header in headers):
        if fault := sheet.near_header(h for h in headers if len(missing_columns(h.cells)) == 1):
            raise fault
        if "<!--" in text and any(not missing_columns(each[0].cells) for each in _tables(text)):
            raise InputError("its table of cards is commented out.")
        return None
    warnings = [
        Text("A table is left out. In {fault}", fault=sheet.header_error(header).text)
        for header in islice(filter(_is_of_cards, headers), _MOST_TABLES_WARNED_OF)
    ]
    rows = (row for table in tables if not missing_columns(table[0].cells) for row in _rows(table))
    return Grid(rows, warnings, " | ", Text(r"Write \| for a pipe inside a cell."))


def _is_of_cards(header: SheetRow) -> bool:
    """Tell a header that lacks a column or two from that of some other table."""
    lacks = missing_columns(header.cells)
    return len(lacks) == 1 or (len(lacks) == 2 and "name" not in lacks)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to import.

    rules = ["html_inline", "escape", "backticks", "emphasis", "link", "image", "entity"]
    return MarkdownIt("zero", {"html": True}).enable(rules)


def _blank_lines(comment: re.Match[str]) -> str:
    if not comment[1]:
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise sheet.TableError(line, None, "a comment opens with <!-- and never closes.")
    return "\n" * comment[0].count("\n")


def _tables(text: str) -> list[list[SheetRow]]:
    """Split a page into its tables, each with its header first."""
    numbers, lines = sheet.numbered_lines(text, _FILLED_LINE)
    tables: list[list[SheetRow]] = []
    for number, line, below in zip_longest(numbers, lines, lines[1:]):
        row = line.lstrip(" \t>").strip()
        if "|" not in row or _RULE.match(row):
            continue
        cells = [cell.strip().replace("\\|", "|") for cell in _PIPE.split(row.removeprefix("|"))]
        if not cells[-1]:
            cells.pop()
        numbered = any(cell.strip("*`_").isdigit() for cell in cells)
        # Under a row with a number, a rule only divides the table's own rows.
        is_card = numbered and tables and len(missing_columns(cells)) > 2
        if below and _RULE.match(below) and not is_card:
            tables.append([SheetRow(number, list(map(_plain, cells)), True)])
        elif tables and not _is_left_out(row):
            # After a gap, a line is a row only if it does not look like prose.
            adjoins = number - tables[-1][-1].number <= (2 if len(tables[-1]) == 1 else 1)
            if adjoins or row.startswith("|") or (numbered and len(cells) > 3):
                tables[-1].append(SheetRow(number, cells))
    return tables


def _is_left_out(row: str) -> bool:
    """Tell a row that is struck out as a whole, or has a comment's mark outside its pipes."""
    outside = row.partition("|")[0].strip()
    return outside in sheet.COMMENT_MARKS or bool(_STRUCK.fullmatch(row.strip("| \t")))


def _rows(table: list[SheetRow]) -> Iterator[SheetRow]:
    yield table[0]
    name = sheet.columns(table[0].cells)["name"][0]
    for number, cells, _ in table[1:]:
        plain = list(map(_plain, cells))
        if name >= len(cells) or plain[name] or not _STRUCK.search(cells[name]):
            yield SheetRow(number, plain)


def _plain(cell: str) -> str:
    """Give the text that a cell shows, less what is struck out."""
    if len(cell) > _LONGEST_CELL or not any(mark in cell for mark in _MARKS):
        return cell
    pieces = []
    for token in _parser().parseInline(_STRUCK.sub("", cell))[0].children or ():
        if token.type == "html_inline" and _STYLE_TAG.fullmatch(token.content):
            pieces.append(" " if token.content.startswith("<br") else "")
        elif token.type != "image":
            pieces.append(token.content)
    return "".join(pieces).strip()
