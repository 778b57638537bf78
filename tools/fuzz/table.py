"""Fuzz the card table reader: any bytes give an InputError, or sound rows that a save can hold.

Run with atheris installed: PYTHONPATH=. python tools/fuzz/table.py -max_total_time=600
"""

import sys
from collections import Counter

import atheris

with atheris.instrument_imports(include=["citadels"]):
    from citadels.catalog.card_tables.reader import MAX_CARDS, MAX_COST, MAX_NAME, parse_table
    from citadels.catalog.decks import bind
    from citadels.catalog.new_game import RulesBuilder
    from citadels.common.errors import InputError
    from citadels.common.files.structs import read_struct
    from citadels.common.text import fold, safe
    from citadels.engine.setup import Rules
    from citadels.storage.records import read_rules, write_cards, write_cast
    from citadels.storage.save_format import SaveOutline

from tests.helpers.workbooks import ods, xlsx

USUAL = RulesBuilder().rules(4, 0)
SAVE = {
    "game": "citadels",
    "format": 3,
    "edition": "classic",
    "cast": write_cast(USUAL),
    "players": [{"bot": None}] * 4,
    "state": {},
    "history": {},
}
# The first byte picks a start, so that most inputs get past the header.
STARTS = (
    b"",
    b"Name \tQty\tcolor\tcost\ttext\nKeep\t2\tpurple\t3\t",
    b"name,quantity,colour,cost,ability,text\nKeep,1,unique,none,keep,\nKeep,1,purple,",
    b'Title\n;cost;type;name;qty\n;3,0;noble;"Manor";',
    b"name,qty,color,cost\n",
    b"name\tqty\tcolor\tcos",
    b"| name | qty | color | cost | text |\n|-|-:|-|-|-|\n| **Keep** | 2 | purple | 3 | ",
)
HEADER = ["name", "qty", "color", "cost"]


def file_of(data: bytes) -> bytes:
    """Make a text, or a workbook with the input among its rows: no mutation survives a checksum."""
    kind, rest = data[0] % (len(STARTS) + 2), data[1:]
    if kind < len(STARTS):
        return STARTS[kind] + rest
    write = (xlsx, ods)[kind - len(STARTS)]
    return write({"Deck": [HEADER, ["Keep", 2, "purple", 3], rest.decode("utf-8", "replace")]})


def check(data: bytes) -> None:
    """Read one input, and assert what every table or refusal must satisfy."""
    if not data:
        return
    refusal = None
    try:
        table = parse_table(file_of(data), "fuzz")
        rows, deck = table.rows, bind(table, USUAL.edition)
    except InputError as error:
        refusal = str(error)
    if refusal is not None:
        assert refusal
        assert safe(refusal) == refusal
        return
    assert all(safe(warning) == warning for warning in map(str, deck.warnings))
    cards = write_cards(Rules(USUAL.edition, 4, USUAL.characters, deck.cards))
    outline = read_struct(SAVE | {"cards": cards}, SaveOutline)
    assert Counter(read_rules(outline).deck) == Counter(deck.cards)
    assert 0 < sum(row.quantity for row in rows) <= MAX_CARDS
    assert len({fold(row.name) for row in rows}) == len(rows)
    for row in rows:
        assert row.quantity > 0
        assert 0 < len(row.name) <= MAX_NAME
        assert row.color == "purple" if row.cost is None else 0 <= row.cost <= MAX_COST
        assert all(safe(text).strip() == text for text in (row.name, row.text, row.ability))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
