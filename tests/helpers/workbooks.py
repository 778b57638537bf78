"""Writing workbooks, sound and unsound. A row or a cell that starts with `<` is XML, as it is."""

import io
import zipfile
from xml.sax.saxutils import escape

HEADER = ["name", "qty", "color", "cost", "text"]
MILL = ["Mill", 20, "green", 2]
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    """Pack texts by name."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _rows(rows, tag, cell):
    def written(value):
        return value if str(value).startswith("<") else cell(value)

    return "".join(
        row if isinstance(row, str) else f"<{tag}>{''.join(map(written, row))}</{tag}>"
        for row in rows
    )


def xlsx(sheets, hidden=(), strings=(), settings="", parts=None):
    """Write sheets of rows by name. `strings` are shared strings ahead of the cells' own."""
    strings = list(strings)

    def cell(value):
        if not isinstance(value, str):
            return "<c/>" if value is None else f"<c><v>{value}</v></c>"
        strings.append(value)
        return f'<c t="s"><v>{len(strings) - 1}</v></c>'

    files, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
        links += (
            f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        )
        files[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet><sheetData>{_rows(rows, 'row', cell)}</sheetData></worksheet>"
        )
    shared = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
    files |= {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets>{settings}'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst>{shared}</sst>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        "</styleSheet>",
    }
    return zipped(files | (parts or {}))


def ods_cell(value, attributes=""):
    """Write a cell. A text is XML."""
    if isinstance(value, str):
        kind, held = 'office:value-type="string"', f"<text:p>{value}</text:p>"
    else:
        kind = "" if value is None else f'office:value-type="float" office:value="{value}"'
        held = ""
    return f"<table:table-cell {kind} {attributes}>{held}</table:table-cell>"


def ods_row(cells, times):
    """Write a row that is repeated."""
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(sheets, hidden=(), parts=None):
    """Write sheets of rows by name, each with the million empty rows that LibreOffice adds."""
    rest = ods_row(ods_cell(None, 'table:number-columns-repeated="16384"'), 1_040_000)
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"off" if name in hidden else "on"}">'
        f"{_rows(rows, 'table:table-row', ods_cell)}{rest}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="off" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>",
    }
    return zipped(files | (parts or {}))


def deck(write, *rows, **options):
    """Write one sheet with a header, a card and some more rows."""
    return write({"Deck": [HEADER, MILL, *rows]}, **options)


def _understated():
    data = bytearray(deck(xlsx, parts={"xl/z.xml": " " * 20_000_000}))
    size = data.rindex(b"PK\x01\x02") + 24
    data[size : size + 4] = (100).to_bytes(4, "little")
    return bytes(data)


def _one_part_as_many_sheets():
    links = "".join(f'<Relationship Id="r{n}" Target="worksheets/0.xml"/>' for n in range(50))
    parts = {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"}
    return xlsx({f"S{n}": [HEADER, MILL] for n in range(50)}, parts=parts)


ACROSS = 'table:number-columns-repeated="{}"'.format
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
CLAIMED_STRINGS = '<sst uniqueCount="99999999999">{}</sst>'.format(
    "".join(f"<si><t>{text}</t></si>" for text in [*HEADER, "Mill", "green"])
)
# Small files that would take much memory or time, each with a part of its refusal.
BOMBS = {
    "zip bomb": (lambda: deck(xlsx, parts={"xl/z.xml": " " * 20_000_000}), "5 MB"),
    "bomb in many parts": (
        lambda: deck(ods, parts={f"{n}.png": " " * 100_000 for n in range(60)}),
        "5 MB",
    ),
    "false size": (_understated, "damaged"),
    "bzip2": (lambda: zipped({"xl/workbook.xml": " " * 99}, zipfile.ZIP_BZIP2), "packed in a way"),
    "many parts": (lambda: zipped(dict.fromkeys(map(str, range(2001)), "")), "2,000 parts"),
    "last cell": (
        lambda: deck(xlsx, ['<c r="XFD1048576"><v>1</v></c>']),
        "row 1,048,576, column 16,384",
    ),
    "last row": (lambda: deck(xlsx, '<row r="1048576"><c><v>1</v></c></row>'), "1,000,000 cells"),
    "empty value": (lambda: deck(xlsx, ['<c r="XFD99999" t="s"><v/></c>']), "1,000,000 cells"),
    "long format": (lambda: deck(xlsx, f'<numFmt formatCode="{"0" * 1_000_000}"/>'), "damaged"),
    "many wide sheets": (
        lambda: xlsx({f"S{n}": [['<c r="ZZ999"><v>1</v></c>']] for n in range(50)}),
        "1,000,000 cells",
    ),
    "many sheets": (lambda: ods({f"S{n}": [] for n in range(101)}), "100 sheets"),
    "one part as many sheets": (_one_part_as_many_sheets, "damaged"),
    "shared string": (
        lambda: deck(xlsx, *[['<c t="s"><v>0</v></c>']] * 5000, strings=["x" * 1_000_000]),
        "5 MB",
    ),
    "nested cells": (lambda: deck(xlsx, ["<c>" * 100_000 + "</c>" * 100_000]), "damaged"),
    "entities": (
        lambda: deck(ods, parts={"content.xml": f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a/>'}),
        "damaged",
    ),
    "too many elements": (lambda: deck(xlsx, [None] * 300_000), "250,000 XML elements"),
    "most elements": (
        lambda: deck(xlsx, [None] * 249_000, '<row r="999999"><c><v>1</v></c></row>'),
        "1,000,000 cells",
    ),
    "repeated rows": (lambda: deck(ods, ods_row(ods_cell(1), 10**9)), "5 MB"),
    "repeated cards": (
        lambda: deck(ods, ods_row("".join(map(ods_cell, ["A", 0, "red", 1])), 25_000)),
        "20,000 rows",
    ),
    "repeated columns": (lambda: deck(ods, [ods_cell(1, ACROSS(10**9))]), "5 MB"),
    "repeated text": (lambda: deck(ods, [ods_cell("x" * 100_000, ACROSS(1000))]), "5 MB"),
    "repeated spaces": (lambda: deck(ods, ['a<text:s text:c="4000000000"/>']), "5 MB"),
    "far row": (lambda: deck(ods, ods_row(ods_cell(None), 10**9), [1]), "1,000,000 cells"),
    "far column": (lambda: deck(ods, [ods_cell(None, ACROSS(10**9)), 1]), "1,000,000 cells"),
}

# Oddities that must cost no more than their size.
HARMLESS = {
    "many attributes": lambda: deck(
        ods, [ods_cell(None, " ".join(f'a{n}=""' for n in range(50_000)))]
    ),
    "claimed strings": lambda: deck(xlsx, parts={"xl/sharedStrings.xml": CLAIMED_STRINGS}),
}
