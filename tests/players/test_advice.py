"""The coach's estimates."""

import pytest

from citadels import Game
from citadels.engine.moves import END
from citadels.players.coach.advice import Coach, _profiles, rounded
from citadels.players.coach.differences import danger
from citadels.players.roster import LEVELS
from citadels.presenting.rivals import RIVALS
from tests.table import GREENS, SEVEN, SIX, Seat, arrange


def appraised(table, effort=0.1, including=None, bots=(None,) * 4):
    """Appraise the open question."""
    decision = table.game.advance()
    return Coach(table.game.view(decision.seat), bots, effort).advise(decision.options, including)


def test_the_best_move_comes_first():
    """Completing the city wins for certain, and ending the turn is clearly worse."""
    table = arrange(warlord=Seat(3, ["Palace"], SEVEN), king=Seat(9, ["Manor"], SIX))
    best, *others = appraised(table.play("Warlord", "gold"), including=END)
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
    (only,) = appraised(arrange(bishop=Seat()).play("Bishop", "gold"), bots=["hard"] * 4)
    assert str(only.move) == "end"
    assert 0.05 < only.chance < 0.5


def test_more_effort_leaves_less_doubt():
    """The error of the second best move falls as the work grows."""
    table = arrange(bishop=Seat(2, ["Manor"])).play("Bishop")
    assert appraised(table, 0.3)[1].error < appraised(table, 0.01)[1].error


def test_appraising_changes_nothing():
    """The game and the seat's own dice are as they were, and a second try gives the same result."""
    game = Game.new(4, 1)
    decision = game.advance()
    before, view = game.state.copy(), game.view(decision.seat)
    first = Coach(view, [None] * 4, 0.05).advise(decision.options)
    assert Coach(view, [None] * 4, 0.05).advise(decision.options) == first
    assert (game.state, view.dice) == (before, game.view(decision.seat).dice)


def test_the_chance_depends_on_who_is_seated():
    """The same position is worth more against `easy` than against `hard`."""
    table = arrange(bishop=Seat(2, ["Manor"])).play("Bishop")
    easy, hard = [appraised(table, bots=[None, *[bot] * 3])[0] for bot in ("easy", "hard@0.5")]
    assert easy.chance > hard.chance + 0.15


def test_a_moves_chance_is_the_chance_just_after_it():
    """Naming no one shows nothing, so the next hint starts from what this one promised."""
    table = arrange(thief=Seat(2, ["Manor", "Docks"]), king=Seat(4, ["Castle"])).play("Thief")
    nobody = table.game.decision.options[-1]
    promised = next(each for each in appraised(table, 0.3, nobody) if each.move is nobody)
    assert appraised(table.do("none"), 0.3)[0].chance == pytest.approx(promised.chance, abs=0.03)


@pytest.mark.parametrize(
    ("chance", "shown"), [(0.0, 0.0), (0.001, 0.01), (0.4449, 0.44), (0.999, 0.99), (1.0, 1.0)]
)
def test_a_chance_is_shown_in_whole_points(chance, shown):
    """One that is merely near to certain is not shown as certain."""
    assert rounded(chance) == shown


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({("robbed", 0): 0.52, ("killed", 0): 0.3}, "you are robbed in 5 games of 10"),
        ({("killed", 0): 0.3}, "you lose your turn in 3 games of 10"),
        ({("killed", 0): 0.2, ("robbed", 1): 0.9}, ""),
    ],
)
def test_a_likely_blow_is_told(facts, said):
    """It is the likelier of the two, to the seat itself, and only if it falls often."""
    assert danger(Game.new(4, 1).view(0), facts) == said


@pytest.mark.parametrize("seats", range(2, 9))
def test_every_bot_has_a_profile_at_every_table(seats):
    """The levels' edges are in their order, and nothing is read into `random`'s picks."""
    known = _profiles(seats)
    assert set(known) == {*LEVELS, *RIVALS}
    assert sorted(LEVELS, key=lambda level: known[level].edge) == list(LEVELS)
    assert known["random"].trust < 0.5 < known["easy"].trust
