"""The rivals: each does, in a position made for it, what its style says and the policy does not."""

from random import Random

import pytest

from citadels import Game, make_bot
from citadels.engine.rounds import ending_of
from citadels.lab.conformance import secrets
from citadels.players.rivals import STYLES
from citadels.players.trained.policy import trained_policy
from citadels.presenting.rivals import RIVALS
from tests.helpers.bot_questions import choice, selection, shares, turn
from tests.helpers.console_harness import ConsoleHarness
from tests.helpers.positions import GREENS, Seat, arrange

POLICY = trained_policy("large-tables")
FINE = ["Palace", "Cathedral", "Fortress"]


def test_every_style_is_introduced():
    """The console says who sits where, and the names are those that the bots have."""
    assert [*STYLES] == [*RIVALS]
    console = ConsoleHarness("--players", 7, "--bots", "rivals", "--seed", 1)
    told = [line.split()[4] for line in console.lines if ", who " in line]
    assert sorted(told) == sorted(f"{name}," for name in RIVALS)
    assert console.type("info Raider")[:-1] == [
        line for line in console.opening if "the raider" in line
    ]
    assert console.type("table")[-1].startswith("Rivals: 2 ")


def test_the_rusher_builds_two_small_districts_for_one_fine_one():
    """As the Architect with 5 gold, it leaves the Palace in its hand."""
    table = arrange(architect=Seat(3, ["Palace", "Market", "Church"]), fill=False)
    assert turn(table, "Architect", make_bot("rusher"))[1:3] == ["build Market", "build Church"]


def test_the_hoarder_saves_for_its_finest_card():
    """It could build a Church, and keeps its gold for the Palace instead."""
    position = {"bishop": Seat(1, ["Palace", "Church"])}
    assert turn(arrange(**position), "Bishop", make_bot("hoarder")) == ["gold", "end"]
    assert "build Church" in turn(arrange(**position), "Bishop", make_bot("rusher"))


def test_the_raider_strikes_the_leader():
    """It pays to hit the leader's Market, though another's Temple would be free."""
    seats = {"king": Seat(0, [], [*FINE, "Market"]), "thief": Seat(0, [], ["Temple"])}
    table = arrange(warlord=Seat(0, ["Harbor"]), **seats)
    assert "destroy 2 Market" in turn(table, "Warlord", make_bot("raider"))


def test_the_avenger_strikes_whoever_struck_it():
    """Robbed by the player who is last, it hits that player and not the leader."""
    seats = {"thief": Seat(0, [], ["Tavern"]), "king": Seat(0, [], [*FINE, "Temple"])}

    def turn_after(theft):
        table = arrange(warlord=Seat(1, ["Harbor"]), **seats).play("Thief", theft)
        return turn(table, "Warlord", make_bot("avenger"))

    assert "destroy 2 Tavern" in turn_after("rob Warlord")
    assert "destroy 2 Tavern" not in turn_after("none")


def test_the_bluffer_avoids_the_obvious_pick():
    """With four green districts and the Assassin gone, it seldom takes the Merchant."""
    seats = {"a": Seat(), "me": Seat(0, FINE, GREENS[:4])}
    table = selection(1, 3, 4, 5, 6, **seats).draft("Assassin")
    assert shares(table, make_bot("bluffer"))["pick 6"] < shares(table, POLICY)["pick 6"] / 2


def test_the_collector_digs_for_its_last_colour():
    """With gold in hand for a Castle, it still draws, and keeps the purple card."""
    city = ["Manor", "Church", "Market", "Prison"]
    table = arrange(thief=Seat(2, ["Castle"], city), deck=["Docks", "Keep"]).play("Thief", "none")
    assert choice(table, POLICY) == "gold"
    assert choice(table, make_bot("collector")) == "cards"
    assert choice(table.do("cards"), make_bot("collector")) == "keep Keep"


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.slow
def test_they_finish_their_games_from_their_views_alone(players, monkeypatch):
    """Changing what a seat cannot see never changes a rival's move, and a city is completed."""
    bots = [make_bot(name) for name in RIVALS]
    monkeypatch.setattr(secrets, "BOTS", bots)
    game, rng = Game.new(players, players, cast="random", uniques="random"), Random(players)
    while decision := game.advance():
        if rng.random() < 0.06:
            secrets.check_secrets(game, rng)
        game.apply(bots[-1 - decision.seat].choose(game.view(decision.seat), decision.options))
    assert ending_of(game.state) == "complete"
