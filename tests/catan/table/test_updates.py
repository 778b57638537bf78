"""Events and options as data, and the words that are made from them."""

import json

import pytest

from citadels.catan import Card, Game, Resource, bundle
from citadels.catan.engine import events
from citadels.catan.presenting.narration import log_line
from citadels.catan.storage.save_format import EVENT_KEYS, LINES_SAVED, SavedEvent
from citadels.catan.storage.saves import read_log, write_log
from citadels.catan.table.updates import event_view, log_entries
from citadels.common import wire
from citadels.common.files.json_text import render_json
from citadels.common.table import Choice
from citadels.common.wording import Reader
from tests.helpers.catan_positions import RICH, WOOD, Seat, arrange, settled, table_of

BOARD = arrange().state.board
ONE, TWO = bundle(wood=1), bundle(sheep=2)
LINES = [
    ([events.TurnBegan(1, 6)], "Turn 6: Player 2", ""),
    ([events.Rolled(0, (3, 4))], "Player 1 rolls 7 (3 + 4).", "P1 rolls 7"),
    (
        [events.Received(0, ONE), events.Received(2, TWO)],
        "Player 1 gets 1 wood; Player 3 gets 2 sheep.",
        "P1 gets 1 wood",
    ),
    (
        [events.Withheld(WOOD)],
        "The bank has too little wood to pay everyone, so no one gets any.",
        "",
    ),
    (
        [events.Built(0, "road", 0)],
        "Player 1 builds a road between wood 8 and the sea.",
        "P1 builds road",
    ),
    (
        [events.Built(0, "settlement", 8)],
        "Player 1 builds a settlement at wood 8 and ",
        "P1 settles",
    ),
    ([events.Built(0, "city", 8)], "Player 1 builds a city at wood 8 and ", "P1 builds city"),
    ([events.Discarded(1, ONE)] * 2, "Player 2 discards 2 wood.", "P2 discards 2"),
    ([events.RobberMoved(1, 0)], "Player 2 moves the robber to wood 8.", "P2 blocks wood 8"),
    ([events.RobberMoved(1, 9)], "Player 2 moves the robber to the desert.", "P2 blocks desert"),
    ([events.Stole(1, 0, WOOD)], "Player 2 steals 1 wood from Player 1.", "P2 robs P1: wood"),
    ([events.Stole(1, 2, WOOD)], "Player 2 steals a card from Player 3.", "P2 robs P3"),
    ([events.Bought(1, Card.KNIGHT)], "Player 2 buys a development card.", "P2 buys a card"),
    ([events.Played(1, Card.KNIGHT)], "Player 2 plays a knight card.", "P2 plays knight"),
    ([events.Seized(1, 0, WOOD, 3)], "Player 2 takes 3 wood from Player 1.", "P1 loses 3 wood"),
    ([events.Seized(1, 0, WOOD, 0)], "Player 2 takes no wood from Player 1.", ""),
    ([events.Offered(0, None, ONE, TWO)], "Player 1 offers 1 wood for 2 sheep.", ""),
    ([events.Offered(1, 0, ONE, TWO)], "Player 2 offers 1 wood for 2 sheep to Player 1.", ""),
    ([events.Countered(1, ONE, TWO)], "Player 2 counters with 1 wood for 2 sheep.", ""),
    ([events.Declined(1)], "Player 2 declines.", ""),
    ([events.Declined(1), events.Declined(2)], "Player 2 and Player 3 decline.", ""),
    ([events.CounterDeclined(0)], "Player 1 turns the counter-offer down.", ""),
    (
        [events.Traded(1, None, TWO, ONE)],
        "Player 2 trades 2 sheep for 1 wood with the bank.",
        "P2 gives the bank 2 sheep for 1 wood",
    ),
    (
        [events.Awarded("largest army", 0, 3)],
        "Player 1 takes the largest army, with 3 knights.",
        "P1 has largest army",
    ),
    ([events.Awarded("longest road", None, 4)], "No one holds the longest road now.", ""),
]


def through_a_save(entries):
    """Write entries as a save's log, and read them again."""
    return read_log({"players": [{}] * 4, "log": json.loads(render_json(write_log(entries)))}, "a")


@pytest.mark.parametrize(("happened", "text", "brief"), LINES)
def test_each_event_has_its_words(happened, text, brief):
    """Player 1 reads a sentence, and perhaps a brief."""
    told = event_view([*log_entries(happened)][-1], 0, BOARD)
    assert (told.text.lstrip()[: len(text)], told.brief) == (text, brief)


def test_a_save_keeps_every_kind_as_data():
    """Each comes back as it went in, and none is stored with words."""
    entries = [entry for happened, *_ in LINES for entry in log_entries(happened)]
    assert {entry.kind for entry in entries} == {*EVENT_KEYS} - {"old_line"}
    assert through_a_save(entries) == entries
    assert "Player" not in render_json(write_log(entries))


def test_a_save_keeps_the_latest_lines_with_their_secrets():
    """Old lines come back as they went in."""
    lines = [*map(str, range(LINES_SAVED)), SavedEvent(text="a", secret="b", players=(1, 3))]
    assert through_a_save(lines) == lines[1:]


@pytest.mark.parametrize("seat", [0, 1, 2, None])
@pytest.mark.parametrize(
    "pair",
    [
        [events.Stole(0, 1, loot) for loot in (WOOD, Resource.STONE)],
        [events.Bought(0, card) for card in (Card.KNIGHT, Card.MONOPOLY)],
    ],
)
def test_a_secret_reaches_only_those_whom_the_engine_tells(pair, seat):
    """For everyone else, the bytes are the same whichever card it was."""
    one, other = (event_view(entry, seat, BOARD) for entry in log_entries(pair))
    knows = pair[0].seen_by(seat) == pair[0]
    assert (one.private, wire.encode(one) != wire.encode(other)) == (knows, knows)


def test_a_line_has_its_readers_names_and_its_fields_inks():
    """A name that reads like a resource is still a seat, and an old line is left alone."""
    [entry] = log_entries([events.Stole(0, 1, WOOD)])
    reader = Reader({0: "2 stone"})
    spans = log_line(event_view(entry, 0, BOARD), BOARD, reader).spans
    inked = [("2 stone", "seat 0"), ("1 wood", "wood"), ("Player 2", "seat 1")]
    assert [span for span in spans if span.ink] == inked
    old = event_view("  Player 1 gets 1 wood.", 0, BOARD)
    assert log_line(old, BOARD, reader).spans == (("  Player 1 gets 1 wood.", ""),)


def test_an_update_carries_kinds_seats_and_places():
    """A client need read neither `text` nor `id`."""
    table = table_of(Game.new(3, 1))
    table.submit(0, 0, [Choice("settlement s20")])
    update = wire.decode(wire.encode(table.update(0)))
    [event], option = update["events"], update["question"]["options"][0]
    assert (event["kind"], event["seat"], event["place"]) == ("built_settlement", 0, 19)
    assert (option["id"], option["verb"], option["place"]) == ("road r20", "road", 19)


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("trade wood for stone", {"give": bundle(wood=4), "get": bundle(stone=1)}),
        ("offer 1 wood for 1 stone", {"give": ONE, "get": bundle(stone=1)}),
        ("play monopoly wood", {"card": Card.MONOPOLY, "resource": WOOD}),
        ("play year of plenty sheep sheep", {"verb": "play", "get": TWO}),
    ],
)
def test_an_option_carries_its_resources(typed, facts):
    """A trade with the bank has the seat's own rate."""
    game = settled(Seat(RICH, [Card.MONOPOLY, Card.YEAR_OF_PLENTY]), harbours=())
    [option] = [each for each in table_of(game).update(0).question.options if each.id == typed]
    assert {key: getattr(option, key) for key in facts} == facts
