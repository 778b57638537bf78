"""Card tables in .xlsx and .ods workbooks."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citadels.catalog.card_tables import workbook
from citadels.catalog.card_tables.reader import CardRow, parse_table
from citadels.catalog.new_game import RulesBuilder
from citadels.common.errors import InputError
from tests.helpers.workbooks import (
    BOMBS,
    HARMLESS,
    HEADER,
    MILL,
    deck,
    ods,
    ods_cell,
    ods_row,
    xlsx,
    zipped,
)

pytestmark = pytest.mark.filterwarnings("error")
both = pytest.mark.parametrize("write", [xlsx, ods])
OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)
FORMULA = '<table:table-cell table:formula="of:=1+1"/>'
ODS_DATE = '<table:table-cell office:value-type="date" office:date-value="2024-01-02"/>'


def names(data):
    """List a workbook's districts."""
    return [row.name for row in parse_table(data, "f").rows]


@both
def test_a_workbook_reads_as_its_csv_would(write):
    """A title, a margin, comments, a total and numbers as text or as names change nothing."""
    rows = [
        ["My deck"],
        [None],
        [None, *HEADER],
        [None, "Château", 3.0000000000000004, "yellow", "4", "Fine, old", "a note"],
        [None, "# Palace", 1, "yellow", 5],
        ["//", "Fort", 1, "red", 5],
        [None, 42, 1, "purple", 0],
        [None, "Total", 4],
    ]
    assert parse_table(write({"Deck": rows}), "f") == (
        [
            CardRow("Château", 3, "yellow", 4, "Fine, old", "", 4),
            CardRow("42", 1, "purple", 0, "", "", 7),
        ],
        (),
    )


@both
def test_the_first_visible_sheet_of_cards_is_read(write, tmp_path):
    """The file's name does not matter, and a warning names the other sheets of cards."""
    other = [HEADER, ["Fort", 20, "red", 1]]
    sheets = {"Notes": [["hi"]], "Empty": [], "Old": other, "Deck": [HEADER, MILL], "Ideas": other}
    (tmp_path / "deck.csv").write_bytes(write(sheets, hidden=["Old"]))
    setup = RulesBuilder(cards=tmp_path / "deck.csv")
    assert {card.name for card in setup.rules(4, 0).deck} == {"Mill"}
    assert tuple(map(str, setup.warnings)) == (
        "Only the sheet 'Deck' is read, not 'Ideas'. To play another, move it to the front.",
    )


def test_repeats_count_as_rows_and_cells():
    """An .ods file writes equal neighbours once."""
    fort = ods_cell("Fort") + ods_cell(2) + ods_cell("red") + ods_cell(2)
    rows = parse_table(deck(ods, ods_row(ods_cell(None), 7), ods_row(fort, 3)), "f").rows
    assert rows[1] == CardRow("Fort", 6, "red", 2, "", "", 10)


@pytest.mark.parametrize(
    ("write", "cell", "cause"),
    [
        (xlsx, '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "holds the error '#DIV/0!'"),
        (xlsx, "<c><f>1+1</f><v/></c>", "formula has no saved value"),
        (xlsx, '<c s="1"><v>45293</v></c>', "a date or a time"),
        (ods, ods_cell("#REF!", 'calcext:value-type="error"'), "holds the error '#REF!'"),
        (ods, FORMULA, "formula has no saved value"),
        (ods, ODS_DATE, "a date or a time"),
    ],
    ids=range(6),
)
def test_a_cell_without_a_usable_value(write, cell, cause):
    """It is refused by its sheet, row and column, unless no card needs it."""
    for at, column in enumerate(["name", "quantity", "color", "cost", "text"]):
        row = ["Fort", 1, "red", 1, "Strong"]
        row[at] = cell
        with pytest.raises(InputError, match=f"sheet 'Deck': row 4, column {column}: .*{cause}"):
            names(deck(write, [None], row))
    unneeded = [["Fort", 1, "red", 1, "Strong", cell], ["# Hut", cell], ["Total", cell]]
    assert names(deck(write, *unneeded)) == ["Mill", "Fort"]


def test_a_formula_gives_its_saved_value():
    """An empty text is a value. The 0 of a program that cannot compute is none."""
    row = ["Fort", "<c><f>1+1</f><v>2</v></c>", "red", "<c><f>1-1</f><v>0</v></c>"]
    row.append('<c t="str"><f>""</f><v></v></c>')
    assert parse_table(deck(xlsx, row), "f").rows[1] == CardRow("Fort", 2, "red", 0, "", "", 3)
    with pytest.raises(InputError, match=r"row 3, column cost: .*no saved value"):
        names(deck(xlsx, row, settings='<calcPr fullCalcOnLoad="1"/>'))


def locked():
    """Mark a zip's last part as encrypted."""
    data = bytearray(deck(xlsx))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (deck(xlsx)[:-30], "damaged"),
        (deck(xlsx, "<row>"), "damaged"),
        (deck(xlsx, ['<c t="s"><v>999</v></c>']), "damaged"),
        (deck(xlsx, ['<c r="7"/>']), "damaged"),
        (deck(xlsx, ['<c t="?"><v>1</v></c>']), "damaged"),
        (deck(ods, [ods_cell(1, 'table:number-columns-repeated="-1"')]), "damaged"),
        (deck(xlsx, ["Fort", '<c t="b"><v>1</v></c>', "red", 1]), "'TRUE' is not a whole number"),
        (locked(), "password"),
        (deck(ods, parts={"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (OLD_OFFICE, r"such as \.xls\. Save the table as \.xlsx"),
        (zipped({"word/document.xml": ""}), "a Word document"),
        (zipped({"content.xml": ""}), "not a spreadsheet"),
        (zipped({"deck.csv": ""}), "not a workbook"),
        (xlsx({"Deck": [HEADER, MILL]}, hidden=["Deck"]), "no visible sheet has a header"),
        (ods({"Deck": [["name", "qty", "colr", "cost"]]}), "sheet 'Deck', row 1: .* for 'colr'"),
    ],
    ids=range(16),
)
def test_what_is_refused(data, cause, capfd):
    """Each has its own message, and nothing else is printed."""
    with pytest.raises(InputError, match=f"card table 'f'.*{cause}"):
        names(data)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused(bomb, monkeypatch):
    """calamine never sees it, unless it is small enough to read."""
    make, cause = BOMBS[bomb]
    opened = []
    if bomb != "repeated cards":
        spy = type("Spy", (), {"from_filelike": opened.append})
        monkeypatch.setattr(workbook, "CalamineWorkbook", spy)
    with pytest.raises(InputError, match=cause):
        names(make())
    assert not opened


@pytest.mark.parametrize("oddity", HARMLESS)
def test_what_calamine_withstands_is_read(oddity):
    """These need no limit of ours."""
    assert names(HARMLESS[oddity]()) == ["Mill"]


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(type("PanicException", (BaseException,), {}), InputError), (KeyboardInterrupt,) * 2],
)
def test_a_panic_is_a_refusal(raised, seen, monkeypatch):
    """Ctrl-C, which is no Exception either, passes through."""

    def fail(_):
        raise raised

    monkeypatch.setattr(workbook, "CalamineWorkbook", type("", (), {"from_filelike": fail}))
    with pytest.raises(seen):
        names(deck(xlsx))


@both
@given(st.data())
def test_a_changed_byte_is_harmless(write, data):
    """The workbook reads as before or is refused."""
    changed = bytearray(deck(write))
    changed[data.draw(st.integers(4, len(changed) - 1))] = data.draw(st.integers(0, 255))
    with suppress(InputError):
        assert names(bytes(changed)) == ["Mill"]


def test_a_plain_table_needs_no_workbook_reader():
    """A game with the usual deck imports none of the libraries for other formats."""
    script = "import citadels, sys; citadels.Game.new(4, 1); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "citadels.catalog.card_tables.reader" in modules
    assert not [
        name for name in ("calamine", "workbook", "chardet", "markdown_it") if name in modules
    ]
