"""The miner finds the shipped puzzles again, and turns unfair positions down."""

import pytest

from citadels.players.proof.solver import Prover
from citadels.puzzles.collection import all_puzzles, game_of, write_puzzle
from tests.helpers.positions import SEVEN, Seat, arrange
from tools.mine_puzzles import record_of
from tools.mining.candidates import mine_game
from tools.mining.luck import rewards_a_gamble


@pytest.mark.parametrize("puzzle", all_puzzles()[:2], ids=lambda puzzle: str(puzzle.number))
def test_a_puzzle_comes_from_the_game_of_its_seed(puzzle):
    """Mining that one game again gives the same position, lines, theme and grade."""
    state = game_of(puzzle).state
    mined = [record_of(puzzle.number, candidate) for candidate in mine_game(state.chance.seed)]
    assert write_puzzle(puzzle, state) in mined


@pytest.mark.parametrize(("top_card", "lucky"), [("Temple", True), ("Palace", False)])
def test_a_draw_that_would_come_off_is_spotted(top_card, lucky):
    """Gold is sure to pay for the Manor. Drawing wins only if it finds a district for 1."""
    others = {"king": Seat(), "bishop": Seat(), "merchant": Seat()}
    table = arrange(warlord=Seat(0, ["Manor"], SEVEN), deck=[top_card, "Castle"], **others)
    state = table.play("warlord").game.state
    assert rewards_a_gamble(state, Prover(table.seat("warlord"))) is lucky
