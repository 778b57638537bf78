"""Districts whose points are not their cost, on the page."""

import pytest

from citadels import Game
from tests.helpers.browser_harness import ASKED
from tests.helpers.saved_games import prompts, saved
from tests.helpers.sockets import opened_on

pytestmark = pytest.mark.slow


def test_a_card_shows_points_that_are_not_its_cost(sit, serve, tmp_path):
    """In the hand, and when it is tapped."""
    (tmp_path / "deck.csv").write_text(
        "name,qty,color,cost,points\nOld Trading Post,20,red,3,14\nInn,20,green,1,1"
    )
    game = Game.new(4, 1, cards=tmp_path / "deck.csv")
    next(name for name in prompts(game, "easy") if name == "turn" and game.decision.seat == 0)
    save = saved(game)
    save["players"][0]["bot"] = None
    ann = sit().open(opened_on(serve(), save=save), ASKED)
    assert "14" in ann.target("hand Old Trading Post").inner_text()
    assert "point" not in ann.target("hand Inn").inner_text()
    ann.tap("hand Old Trading Post")
    ann.sees("red, cost 3, 14 points", ".detail")
    assert ann.layout_faults() == []
