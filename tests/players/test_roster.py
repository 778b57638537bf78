"""The built-in bots' names."""

import pytest

from citadels import Game, make_bot
from citadels.common.errors import InputError
from citadels.players.roster import LEVELS, bot_name, seat_rivals
from citadels.presenting.rivals import RIVALS


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Norm", "normal"),
        (" HARD @ .25 ", "hard@0.25"),
        ("h@0.50", "hard@0.5"),
        ("hard@1", "hard"),
        ("r", "random"),
        ("ra", "random"),
        ("h", "hard"),
        ("Raid", "raider"),
        ("riv", "rivals"),
        ("hard@0.01", "hard@0.01"),
    ],
)
def test_a_name_has_one_spelling(typed, name):
    """Case, spaces, short forms and the way a number is written make no difference."""
    assert bot_name(typed) == bot_name(name) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("hrad", "Did you mean 'hard'"),
        ("horder", "Did you mean 'hoarder'"),
        ("rivals", "Name one of the rivals: rusher, "),
        ("@0.5", "There is no bot"),
        ("easy@0.5", "Only hard takes an effort"),
        *[(f"hard@{effort}", "from 0.01 to 1") for effort in ("", "0", "2", "nan", "-1", "1@1")],
    ],
)
def test_a_wrong_name_is_refused_with_the_reason(typed, message):
    """An unknown level, and an effort that is misplaced or out of range, are named as such."""
    with pytest.raises(InputError, match=message):
        make_bot(typed)


@pytest.mark.parametrize("level", [*LEVELS, *RIVALS])
def test_each_level_makes_a_bot(level):
    """It answers with one of the options."""
    game = Game.new(4, 1)
    decision = game.advance()
    options = decision.options[:2]
    assert make_bot(level).choose(game.view(decision.seat), options) in options


def test_rivals_are_seated_without_repeats():
    """They go by the seed, leave out one that is named, and repeat only once all are seated."""
    tables = {tuple(seat_rivals(["raider", "hard", *["rivals"] * 5], seed)) for seed in range(5)}
    assert len(tables) > 1
    assert all(sorted(table) == sorted(["hard", *RIVALS]) for table in tables)
    assert seat_rivals(["rivals"] * 7, None) == [*RIVALS, "rusher"]


@pytest.mark.parametrize("name", ["normal", "hard@0.02", "rusher"])
def test_a_bot_takes_its_options_in_any_order(name):
    """A user's bot may sort or thin them before it asks a built-in one."""
    game = Game.new(2, 1)
    decision = game.advance()
    options = decision.options[::-2]
    assert make_bot(name).choose(game.view(decision.seat), options) in options
