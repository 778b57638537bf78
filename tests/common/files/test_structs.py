"""The messages for a document that does not fit its Struct."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from citadels.common.errors import InputError
from citadels.common.files.field_errors import FieldError, in_file
from citadels.common.files.structs import read_struct


class Seat(Struct, forbid_unknown_fields=True):
    """A field of each kind."""

    gold: Annotated[int, Meta(ge=0, le=1000)]
    bot: Literal["easy", "normal"] | None = None
    hand: Annotated[list[int], Meta(min_length=1, max_length=2)] | None = None
    rank: Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] = 0
    code: Annotated[str, Meta(pattern="^a")] = "a"


class Table(Struct, forbid_unknown_fields=True):
    """A list of seats."""

    players: Annotated[list[Seat], Meta(max_length=2)]


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ({}, ": the key 'gold' is missing."),
        ({"glod": 1}, ": the key 'glod' is unknown. Did you mean 'gold'?"),
        (
            {"\x1b": 1},
            ": the key '\ufffd' is unknown. The keys are gold, bot, hand, rank and code.",
        ),
        ({"gold": -1}, ".gold: must be at least 0, not -1."),
        ({"gold": 1001}, ".gold: must be at most 1,000, not 1001."),
        ({"gold": "5"}, ".gold: must be a whole number, not '5'. It takes no quotes."),
        ({"gold": True}, ".gold: must be a whole number, not true."),
        ({"gold": float("nan")}, ".gold: must be a whole number, not NaN."),
        ({"gold": 1, "bot": []}, ".bot: must be text or null, not a list."),
        (
            {"gold": 1, "bot": "esy"},
            ".bot: must be 'easy' or 'normal', not 'esy'. Did you mean 'easy'?",
        ),
        ({"gold": 1, "hand": [1, 2, 3]}, ".hand: must have at most 2 items, not 3."),
        ({"gold": 1, "hand": []}, ".hand: must not be empty."),
        ({"gold": 1, "rank": 12}, ".rank: 12 is not allowed here."),
        ({"gold": 1, "code": "b"}, ".code: 'b' is not allowed here."),
    ],
)
def test_a_misfit_names_its_field_and_cause(seat, message):
    """One message gives the path of the field and what is wrong with it."""
    with pytest.raises(InputError) as refusal, in_file("f"):
        read_struct({"players": [{"gold": 0}, seat]}, Table)
    assert str(refusal.value) == f"Cannot load 'f': players[1]{message}"


@pytest.mark.parametrize(
    "key",
    ["\ud800", "x` - at `$.players[7].gold", "x` - at `$[0]", "a\n`", "` - at `$" * 100_000],
    ids=range(5),
)
def test_any_unknown_key_gets_a_short_message(key):
    """Even one that is not Unicode, or that looks like the end of msgspec's own message."""
    with pytest.raises(FieldError, match=r"^[ -~\ufffd]{10,150}$"):
        read_struct({"players": [], key: 1}, Table)
