"""Appraising moves and positions, for the coach."""

import pytest

from citadels import Game
from citadels.common.chance import Chance
from citadels.engine.moves import END
from citadels.players.playout import play_out
from citadels.players.search.race import appraise, chances
from tests.players.asking import NORMAL
from tests.table import GREENS, SEVEN, SIX, Seat, arrange


def appraised(table, effort=0.1, including=None):
    """Appraise the open question."""
    decision = table.game.advance()
    view = table.game.view(decision.seat)
    return appraise(view, decision.options, Chance(1), effort, including)


def test_the_best_move_comes_first():
    """Completing the city wins for certain, and ending the turn is clearly worse."""
    table = arrange(warlord=Seat(3, ["Palace"], SEVEN), king=Seat(9, ["Manor"], SIX))
    best, *others = appraised(table.play("Warlord", "gold"))
    assert (str(best.move), best.chance, best.error) == ("build Palace", 1.0, 0.0)
    assert others == sorted(others, key=lambda appraisal: -appraisal.chance)
    ending = next(appraisal for appraisal in others if appraisal.move.verb == "end")
    assert 0 < 2 * ending.error < best.chance - ending.chance < 1


def test_a_poor_move_is_appraised_only_when_asked_for():
    """Destroying its own district is not among the Warlord's promising moves."""
    table = arrange(warlord=Seat(9, city=["Castle"]), king=Seat(city=GREENS))
    options = table.play("Warlord", "gold").game.decision.options
    own = next(option for option in options if option.seat == 0)
    assert own not in [appraisal.move for appraisal in appraised(table)]
    assert appraised(table, including=own)[-1].move is own


def test_a_move_that_is_not_on_offer_is_refused():
    """Ending the turn cannot be appraised before the gathering."""
    with pytest.raises(ValueError, match="'end' is not among the options"):
        appraised(arrange(bishop=Seat()).play("Bishop"), including=END)


def test_a_lone_option_gets_a_chance_too():
    """With nothing to do but end the turn, that one move is rated."""
    (only,) = appraised(arrange(bishop=Seat()).play("Bishop", "gold"))
    assert str(only.move) == "end"
    assert 0.05 < only.chance < 0.5


def test_more_effort_leaves_less_doubt():
    """The error of the second best move falls as the work grows."""
    table = arrange(bishop=Seat(2, ["Manor"])).play("Bishop")
    assert appraised(table, 0.3)[1].error < appraised(table, 0.01)[1].error


def test_appraising_changes_nothing():
    """The game and the seat's own dice are as they were, and the same dice give the same result."""
    game = Game.new(4, 1)
    decision = game.advance()
    before, view = game.state.copy(), game.view(decision.seat)
    first = appraise(view, decision.options, Chance(1), 0.05)
    assert appraise(view, decision.options, Chance(1), 0.05) == first
    assert (game.state, view.dice) == (before, game.view(decision.seat).dice)


def test_the_chances_at_the_deal_are_about_even():
    """Each of five seats has about one in five, before any card is passed."""
    game = Game.new(5, 1)
    assert all(0.1 < chances(game.view(seat), Chance(1)) < 0.33 for seat in range(5))


def test_the_chances_at_the_end_are_certain():
    """The winner has 1 and the others 0."""
    game = Game.new(4, 1, cast="cunning-agents")
    play_out(game.state, [NORMAL] * 4)
    found = [chances(game.view(seat), Chance(1)) for seat in range(4)]
    assert found == [float(seat == game.result().winner) for seat in range(4)]
