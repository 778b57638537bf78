"""The card tables of a Markdown page."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from citadels.catalog.card_tables import sheet
from citadels.catalog.card_tables.sheet import Grid, SheetRow, missing_columns
from citadels.common.errors import InputError

_LONGEST_CELL: Final = 10_000
_MOST_MARKS: Final = 300_000  # Pipes and markup in a page, each of which costs time.
_MOST_TABLES_WARNED_OF: Final = 5
_RULE: Final = re.compile(r"^(?=[^|\n]*+\|)[ \t>|:]*+[-\u2013\u2014][-\u2013\u2014 \t|:+]*+$", re.M)
_FILLED_LINE: Final = re.compile(r"^[ \t>]*+(.+)", re.M)
_COMMENT: Final = re.compile(r"(?<!`)<!--.*?(-->|\Z)", re.S)
_FENCED: Final = re.compile(r"^```.*?(?:^```|\Z)", re.S | re.M)
_PIPE: Final = re.compile(r"(?<!\\)\|")
_STRUCK: Final = re.compile(r"~~[^~]++~~|<(s|del|strike)>[^<]*+</\1>")
_MARKUP: Final = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<ticks>``?)(?P<code>[^`]++)(?P=ticks)"
    r"|(?P<entity>&#?\w{1,10};)|(?P<line><br ?/?>)|</?(?:b|i|u|em|strong|code)>"
    r"|!\[[^\[\]]*+\]\([^()]*+\)|\[(?P<link>[^\[\]]++)\]\([^()]*+\)"
    r"|(?P<stars>\*{1,3})(?P<starred>[^\s*][^*]*+(?:\*[^*]++\*[^*]*+)??)(?<!\s)(?P=stars)"
    r"|(?<!\w)(?P<bars>_{1,3})(?P<barred>[^\s_](?:[^_]|(?<=\w)_(?=[^\W_]))*+)(?P=bars)(?!\w)"
)


def markdown_grid(text: str) -> Grid | None:
    """Give the rows of every table with a card header, or None if this is no page of them."""
    if "|" not in text or not _RULE.search(text):
        return None
    if sum(map(text.count, "|*_`<&\\[~")) > _MOST_MARKS:
        raise InputError(f"it has more than {_MOST_MARKS:,} pipes and marks of Markdown.")
    page = _COMMENT.sub(_blanked, text)
    tables = _tables(_FENCED.sub(lambda code: "\n" * code[0].count("\n"), page))
    if all(missing_columns(list(map(_plain, table[0].cells))) for table in tables):
        tables = _tables(page)  # Pasted with its fence, as the only table.
    headers = [
        SheetRow(table[0].number, list(map(_plain, table[0].cells)), True) for table in tables
    ]
    lacks = [len(missing_columns(header.cells)) for header in headers]
    near = [header for header, lack in zip(headers, lacks, strict=True) if lack == 1]
    if all(lacks):
        if fault := sheet.near_header(near):
            raise fault
        if "<!--" in text and any(not missing_columns(each[0].cells) for each in _tables(text)):
            raise InputError("its table of cards is commented out.")
        return None
    warnings = [
        f"A table is left out. In {sheet.near_header([header])}"
        for header, lack in zip(headers, lacks, strict=True)
        if lack == 1 or (lack == 2 and "name" not in missing_columns(header.cells))
    ]
    lines = (
        line
        for header, table, lack in zip(headers, tables, lacks, strict=True)
        if not lack
        for line in _rows(header, table[1:])
    )
    del warnings[_MOST_TABLES_WARNED_OF:]
    return Grid(lines, warnings, " | ", r"Write \| for a pipe inside a cell.")


def _blanked(comment: re.Match[str]) -> str:
    if not comment[1]:
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise sheet.TableError(line, None, "a comment opens with <!-- and never closes.")
    return "\n" * comment[0].count("\n")


def _tables(text: str) -> list[list[SheetRow]]:
    """Split a page into its tables, each with its header first."""
    found = list(islice(_FILLED_LINE.finditer(text), sheet.MAX_LINES + 1))
    if len(found) > sheet.MAX_LINES:
        raise InputError(sheet.TOO_MANY_ROWS)
    ruled = [bool(_RULE.match(match[1])) for match in found]
    tables: list[list[SheetRow]] = []
    number, position = 1, 0
    for match, is_rule, above_rule in zip(found, ruled, [*ruled[1:], False], strict=False):
        number += text.count("\n", position, match.start())
        position = match.start()
        row = match[1].strip()
        if is_rule or "|" not in row:
            continue
        cells = _PIPE.split(row.removeprefix("|"))
        if not cells[-1]:
            cells.pop()
        line = SheetRow(number, [cell.strip().replace("\\|", "|") for cell in cells])
        numbered = any(cell.strip("*`_").isdigit() for cell in line.cells)
        # Under a row with a number, a rule only divides the table's own rows.
        if above_rule and not (numbered and tables and len(missing_columns(line.cells)) > 2):
            tables.append([line])
        elif tables and not _is_left_out(row):
            # A gap does not end a table, or the cards below it would be lost. Prose is no row.
            adjoins = number - tables[-1][-1].number <= 1 + (len(tables[-1]) == 1)
            if adjoins or row.startswith("|") or (numbered and len(cells) > 3):
                tables[-1].append(line)
    return tables


def _is_left_out(row: str) -> bool:
    """Tell a row that is struck out as a whole, or has a comment's mark outside its pipes."""
    outside = row.partition("|")[0].strip()
    return outside in sheet.COMMENT_MARKS or bool(_STRUCK.fullmatch(row.strip("| \t")))


def _rows(header: SheetRow, lines: list[SheetRow]) -> Iterator[SheetRow]:
    yield header
    name = sheet.columns(header.cells)["name"][0]
    for number, cells, _ in lines:
        plain = list(map(_plain, cells))
        if name >= len(cells) or plain[name] or not _STRUCK.search(cells[name]):
            yield SheetRow(number, plain)


def _plain(cell: str) -> str:
    """Give what a cell shows, less what is struck out."""
    if len(cell) > _LONGEST_CELL:
        return cell
    return _MARKUP.sub(_shown, _STRUCK.sub("", cell)).strip()


def _shown(markup: re.Match[str]) -> str:
    if markup["entity"]:
        from html import unescape

        return unescape(markup["entity"])
    if inner := markup["link"] or markup["starred"] or markup["barred"]:
        return _MARKUP.sub(_shown, inner)
    return markup["escaped"] or markup["code"] or (" " if markup["line"] else "")
