"""Whole games with `normal`. Its win rates are measured by `tools/bots/measure_strength.py`."""

import pytest

from citadels import Game, make_bot
from citadels.catalog.editions import PRESETS
from citadels.engine.rounds import ending_of
from citadels.players.playout import play_out
from tests.players.asking import NORMAL, shares
from tests.plugins import JESTER, MINT, plug  # noqa: F401
from tests.table import Seat, arrange


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("options", [{}, {"cast": "random", "uniques": "random"}])
def test_games_end_by_a_complete_city(players, options):
    """A table of `normal` bots never reaches a deadlock or the last round."""
    for seed in range(3):
        state = Game.new(players, seed, **options).state.copy()
        play_out(state, [NORMAL] * players)
        assert ending_of(state) == "complete"


@pytest.mark.parametrize("cast", ["", *PRESETS])
def test_it_beats_random_players(cast):
    """It wins most of a few games against three, in the classic game and in each preset."""
    wins = 0
    for seed in range(6):
        game = Game.new(4, seed, cast=cast)
        play_out(game.state, [NORMAL, *[make_bot("random")] * 3])
        wins += game.result().winner == 0
    assert wins >= 5


def test_it_uses_a_plugins_cards(plug):  # noqa: F811
    """It mostly tries what an unknown district or character offers."""
    plug(MINT)
    plug(JESTER, "jester.py")
    table = arrange(jester=Seat(city=["Mint"]), king=Seat(9, ["Manor"])).play("Jester", "gold")
    assert set(shares(table)) == {"mint", "jester 2", "end"}
    assert shares(table)["end"] < 0.4
