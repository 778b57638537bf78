"""The `hard` bot. Its win rates are measured by `tools/bots/measure_strength.py`."""

from pathlib import Path
from random import Random

import pytest

from citadels import Game, load_game, make_bot, save_game
from citadels.engine.setup import Rules
from citadels.lab.conformance import secrets
from citadels.players.playout import play_out
from citadels.players.proof.solver import wins_by_force
from citadels.players.search import rollouts
from citadels.players.trained.policy import trained_policy
from tests.helpers.bot_questions import NORMAL, choice, selection, shares, turn
from tests.helpers.plugins import JESTER, MINT, plug  # noqa: F401
from tests.helpers.positions import GREENS, SEVEN, Seat, arrange

pytestmark = pytest.mark.slow

HARD = make_bot("hard@0.1")
HASTY = make_bot("hard@0.01")
RICH_CITY = ["Palace", "Castle", "Fortress", "Cathedral", "Docks", "Church", "Manor"]
PEEPHOLE = """
@register
class Peephole(District):
    "Take a card from a player who holds a purple one."
    cost = 1

    def choices(self, owner):
        return [o for o in owner.opponents if Color.PURPLE in [card.color for card in o.hand]]

    def use(self, owner, choice):
        owner.take_card(choice)
"""


def test_it_finds_a_win_that_the_heuristics_miss():
    """The Bell Tower completes its seven districts at once, where `normal` builds a dearer card."""
    position = {"warlord": Seat(4, ["Bell Tower", "University"], RICH_CITY[:6])}
    position["king"] = Seat(9, ["Manor", "Palace"], SEVEN[:6])
    assert "build University" in turn(arrange(**position), "Warlord")
    table = arrange(**position)
    assert {"build Bell Tower", "yes"} <= set(turn(table, "Warlord", HARD))
    assert table.end_round().winner == "warlord"


def test_it_plans_a_turn_of_several_builds():
    """In the sample puzzle, only two of its five cards together with the bell win."""
    game = load_game(Path(__file__).parents[2] / "saves" / "puzzle-win-this-turn.json")
    play_out(game.state, [HARD, NORMAL, NORMAL, NORMAL])
    assert (game.state.round, game.result().winner) == (1, 0)


def test_it_plans_where_no_proof_can(plug):  # noqa: F811
    """A plugin's card rules proofs out. Two cheap districts still end the game, and win it."""
    plug(MINT)
    seats = {"architect": Seat(1, ["Tavern", "Prison", "Keep"], RICH_CITY[:6])}
    table = arrange(**seats, warlord=Seat(0, [], ["Mint", *GREENS]), fill=False)
    assert {"build Tavern", "build Prison"} <= set(turn(table, "Architect", HARD))
    assert table.end_round().winner == "architect"


def test_it_stops_a_forced_win():
    """The King would finish with the one card in its hand, so the Magician takes that hand."""
    king = Seat(9, ["Temple"], RICH_CITY)
    table = arrange(magician=Seat(0, [], GREENS), king=king, thief=Seat(0, GREENS), fill=False)
    assert "swap 2" in turn(table, "Magician", HARD)
    assert not wins_by_force(table.game.state, table.seat("king"))


def test_it_kills_the_player_who_would_win():
    """A rival who needs one more district has three yellow ones, so it names the King."""
    city = ["Manor", "Castle", "Palace", "Fortress", "Keep", "Docks", "Prison"]
    seats = {"me": Seat(5, GREENS, RICH_CITY[:6]), "rival": Seat(0, ["Temple", "Church"], city)}
    table = selection(1, 3, 4, 5, 8, **seats).draft("Assassin", "King", "Magician", "Bishop")
    assert shares(table.play("Assassin"), make_bot("hard"), times=5)["kill 4"] >= 0.8


def test_it_bluffs():
    """With the Assassin taken, it often passes over even a pick that is clearly its best."""
    seats = {
        "a": Seat(2),
        "me": Seat(2, ["Manor", "Prison", "Docks"], ["Tavern", "Temple", "Castle"]),
    }
    picks = shares(selection(1, 3, 4, 5, 6, **seats).draft("Assassin"), HARD, times=60)
    assert max(picks.values()) < 0.85


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_it_decides_from_its_view_alone(players, monkeypatch):
    """At points all through a game, changing what its seat cannot see never changes its move."""
    monkeypatch.setattr(secrets, "BOTS", [HASTY])
    game, rng = Game.new(players, players, cast="random", uniques="random"), Random(players)
    while decision := game.advance():
        if rng.random() < 0.6 / players:
            secrets.check_secrets(game, rng)
        game.apply(NORMAL.choose(game.view(decision.seat), decision.options))


def test_a_seed_replays():
    """A game is the same when it is played again."""
    games = [Game.new(4, 3), Game.new(4, 3)]
    for game in games:
        play_out(game.state, [make_bot("hard@0.01"), NORMAL, NORMAL, NORMAL])
    assert games[0].events == games[1].events


def test_a_loaded_game_goes_on_as_the_unbroken_one(tmp_path):
    """What it and the avenger remember of the others is all in the save."""
    game, bots = Game.new(4, 5), [HASTY, make_bot("avenger"), make_bot("raider"), HASTY]
    while (decision := game.advance()) and game.state.round < 5:
        game.apply(bots[decision.seat].choose(game.view(decision.seat), decision.options))
    save_game(game, tmp_path / "game.json")
    loaded = load_game(tmp_path / "game.json")
    play_out(game.state, bots)
    play_out(
        loaded.state, [make_bot(name) for name in ("hard@0.01", "avenger", "raider")] + [HASTY]
    )
    assert loaded.events == game.events


def test_it_plays_a_plugins_cards(plug):  # noqa: F811
    """It sees that an unknown district's action pays, and aims an unknown character well."""
    plug(MINT)
    plug(JESTER, "jester.py")
    table = arrange(jester=Seat(city=["Mint"]), king=Seat(9, ["Manor", "Castle"]), thief=Seat(9))
    assert {"mint", "jester 2"} <= set(turn(table, "Jester", HARD))


def test_it_copes_with_a_move_that_only_some_worlds_offer(plug):  # noqa: F811
    """A plugin's choices depend on a hidden hand, which the determinizations deal otherwise."""
    plug(PEEPHOLE)
    table = arrange(bishop=Seat(city=["Peephole"]), king=Seat(hand=["Library"]))
    assert turn(table, "Bishop", HARD)[-1] == "end"


def test_its_work_is_bounded_whatever_the_hands_hold(monkeypatch):
    """Where one rollout is too long to finish, it stops and follows the policy."""
    moves = []
    apply = rollouts.apply
    monkeypatch.setattr(rollouts, "apply", lambda *move: moves.append(apply(*move)))
    table = arrange(thief=Seat(2, ["Manor"]), magician=Seat(city=["Tavern"])).play("Thief", "none")
    state = table.game.state
    tavern = state.cities[1].cards[0]
    state.hands[1] = (tavern,) * 3000
    rules = state.rules
    state.rules = Rules(rules.edition, rules.seats, rules.characters, rules.deck + state.hands[1])
    state.deck, state.sightings = state.deck[:2], ()
    assert choice(table, HASTY) == choice(table, trained_policy("large-tables"))
    assert 0 < len(moves) < 200
