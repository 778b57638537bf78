"""The large words of dramatic moments, and of the end."""

import json

import pytest

from citadels.common.table import Choice
from tests.helpers.console_harness import seat
from tests.helpers.games import games

SEVEN = "Temple, Manor, Tavern, Market, Docks, Prison, Church"


def played(players, moves, **more):
    """Play a scenario's moves, whoever is asked for each."""
    table = games()["citadels"].load(json.dumps({"scenario": 1, "players": players, **more}))
    table.host(table.seats(), 0)
    left = list(moves)
    while not table.is_over() and (left or table.awaited() is None):
        if table.awaited() is None:
            table.advance()
        else:
            table.submit(table.awaited(), table.version, [Choice(left.pop(0))])
    return table


def words_for(table, listener):
    """Word all that a listener has been told."""
    *_, words = table.words(table.update(listener, 0))
    return words


def texts(lines):
    """Give lines without their inks."""
    return ["".join(span.text for span in line.spans) for line in lines]


def headlines(table, listener):
    """List the lines of each moment."""
    return [texts(lines) for lines in words_for(table, listener).headlines if lines]


def people(*characters):
    """Seat people who hold characters."""
    return [seat(name, human=True, city="Tavern") for name in characters]


def test_each_moment_is_worded_for_its_listener():
    """The victim, the attacker and an onlooker each read their own side."""
    moves = ["kill 5", "gold", "end", "rob 4", *["gold", "end"] * 2, "destroy 4 Tavern"]
    table = played(people("Assassin", "Thief", "Bishop", "King", "Warlord"), moves)
    assert headlines(table, None) == [
        ["Player 2 robs Player 4!", "2 gold is stolen."],
        ["Player 4 gets the crown"],
        ["Player 3 is killed!", "No turn for the Bishop."],
        ["Player 5 destroys Player 4's Tavern!"],
    ]
    assert [lines[0] for lines in headlines(table, 3)] == [
        "Player 2 robs you!",
        "The crown is yours",
        "Player 3 is killed!",
        "Player 5 destroys your Tavern!",
    ]
    assert headlines(table, 2)[2] == ["You are killed!", "You lose your turn as the Bishop."]
    assert headlines(table, 4)[3] == ["You destroy Player 4's Tavern!"]


@pytest.mark.parametrize("listener", [None, 0, 2, 3])
def test_a_silent_killing_names_no_one(listener):
    """It reads the same whoever held the character, and if no one did."""
    moves, told = ["kill 5", "gold", "end"], []
    for victim in ("Bishop", "Warlord"):
        players = people("Assassin", victim, "Merchant", "Architect")
        told += headlines(played(players, moves, edition="2016"), listener)
    assert told == [["The Bishop is killed!", "No one answers the call."]] * 2


def test_the_verdict():
    """A winner reads their lead, and a loser their place."""
    players = people("King", "Bishop", "Merchant", "Architect")
    players[0] = seat("King", human=True, gold=9, hand="Palace", city=SEVEN)
    table = played(players, ["gold", "build Palace", "end", *["gold", "end"] * 3])
    assert headlines(table, 0) == [["Your city is complete!", "This is the last round."]]
    assert [texts(words_for(table, listener).verdict) for listener in (0, 1, None)] == [
        ["You win with 23 points!", "A victory by 22 points."],
        ["Player 1 wins with 23 points", "You came 2nd, 22 points behind."],
        ["Player 1 wins with 23 points", "A victory by 22 points."],
    ]
