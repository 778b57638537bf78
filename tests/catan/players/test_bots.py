"""The `normal` bot."""

import pytest

from citadels.catan import Card, Game, PlayKnight
from citadels.catan.engine.board import TILE_CORNERS
from citadels.catan.lab.tournament import PlayCatan
from citadels.common.tournament.runner import Tournament, run_tournament
from tests.helpers.catan_positions import Seat, arrange, bots_for, choice


@pytest.mark.slow
def test_normal_beats_random():
    """One normal bot wins at least 85% against three random ones."""
    tournament = Tournament(PlayCatan(), ("normal", "random", "random", "random"), 20, seed=1)
    assert run_tournament(tournament).totals.wins["normal"] >= 17


@pytest.mark.parametrize("simple", [False, True])
def test_normal_bots_finish_a_game(simple):
    """Four of them reach ten points in an ordinary number of turns."""
    game = Game.new(4, 1, simple=simple)
    assert game.play(bots_for(game, "normal")) is not None
    assert game.state.turn < 150


def test_it_drives_the_robber_off_its_own_tile():
    """A knight is played before the roll, and the robber goes to a rival."""
    game = arrange(Seat(cards=[Card.KNIGHT], settlements=[0]), Seat(cities=[50]), rolled=False)
    game.state.robber = 0
    assert choice(game) == PlayKnight()
    game.apply(PlayKnight())
    assert 50 in TILE_CORNERS[choice(game).tile]
