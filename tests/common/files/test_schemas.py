"""The messages for a document that does not fit its schema."""

import json

import pytest

from citadels.common.errors import InputError
from citadels.common.files.schemas import check_schema, in_file

SEAT = {
    "type": "object",
    "required": ["gold"],
    "additionalProperties": False,
    "patternProperties": {"^_": {}},
    "properties": {
        "gold": {"type": "integer", "minimum": 0},
        "bot": {"anyOf": [{"type": "null"}, {"type": "string", "enum": ["easy", "normal"]}]},
        "hand": {"type": ["array", "null"], "maxItems": 2, "uniqueItems": True},
        "rank": {"enum": list(range(11))},
        "code": {"pattern": "^a"},
    },
}


@pytest.fixture
def schema(tmp_path):
    """The path of a small schema."""
    (tmp_path / "s.json").write_text(json.dumps({"properties": {"players": {"items": SEAT}}}))
    return str(tmp_path / "s.json")


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ({}, ": the key 'gold' is missing."),
        ({"_note": 1, "glod": 1}, ": the key 'glod' is unknown. Did you mean 'gold'?"),
        (
            {"\x1b": 1},
            ": the key '\ufffd' is unknown. The keys are gold, bot, hand, rank and code.",
        ),
        ({"gold": -1}, ".gold: must be at least 0, not -1."),
        ({"gold": "5"}, ".gold: must be a whole number, not '5'. It takes no quotes."),
        ({"gold": True}, ".gold: must be a whole number, not true."),
        ({"gold": 1, "bot": []}, ".bot: must be null or text, not a list."),
        (
            {"gold": 1, "bot": "esy"},
            ".bot: must be 'easy' or 'normal', not 'esy'. Did you mean 'easy'?",
        ),
        ({"gold": 1, "hand": [1, 2, 3]}, ".hand: must have at most 2 items, not 3."),
        ({"gold": 1, "hand": [1, 1]}, ".hand: must not hold the same item twice."),
        ({"gold": 1, "rank": 12}, ".rank: 12 is not allowed here."),
        ({"gold": 1, "code": "b"}, ".code: 'b' is not allowed here."),
    ],
)
def test_a_misfit_names_its_field_and_cause(schema, seat, message):
    """One message gives the path of the field and what is wrong with it."""
    check_schema({"players": [{"gold": 0}]}, schema)
    with pytest.raises(InputError) as refusal, in_file("f"):
        check_schema({"players": [{"gold": 0}, seat]}, schema)
    assert str(refusal.value) == f"Cannot load 'f': players[1]{message}"
