"""Whole games with `normal`. Its win rates are measured by `tools/bots/measure_strength.py`."""

import pytest

from citadels import Game, make_bot
from citadels.catalog.editions import PRESETS
from citadels.engine.rounds import ending_of
from citadels.players.playout import play_out
from tests.helpers.bot_questions import NORMAL, choice, selection, shares, turn
from tests.helpers.plugins import FAN_CARDS, JESTER, MINT, plug  # noqa: F401
from tests.helpers.positions import GREENS, Seat, arrange

SINKHOLE = """
@register
class Sinkhole(District):
    "Pay all your gold for nothing."
    cost = 1

    def use(self, owner, choice):
        owner.pay_gold(owner.gold)
"""


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("options", [{}, {"cast": "random", "uniques": "random"}])
@pytest.mark.slow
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


def test_it_uses_a_plugins_cards_where_they_pay(plug):  # noqa: F811
    """It takes the Mint's gold and the Jester's card, and leaves a Mint that would give nothing."""
    plug(MINT + JESTER)
    table = arrange(jester=Seat(city=["Mint"]), king=Seat(9, ["Manor"]))
    assert {"mint", "jester 2"} <= set(turn(table, "Jester"))
    assert "mint" not in turn(arrange(king=Seat(9, city=["Mint"])), "King")


def test_it_never_pays_all_its_gold_for_nothing(plug):  # noqa: F811
    """Nor do a rival and `hard`, who try the card too."""
    plug(SINKHOLE)
    for name in ("normal", "raider", "hard@0.02"):
        table = arrange(bishop=Seat(3, city=["Sinkhole"])).play("Bishop", "gold")
        assert shares(table, make_bot(name), times=10) == {"end": 1}


def test_it_aims_and_answers_cards_that_it_does_not_know(plug):  # noqa: F811
    """It marks the rich player's rank, razes what is free, and buys a fine card back."""
    plug(FAN_CARDS)
    table = selection(2, 4, 5, 6, 7, cast=["Cutpurse"], me=Seat(), rich=Seat(9, city=GREENS))
    table.draft("Cutpurse", "Merchant", "King", "Bishop").play("Cutpurse", "gold")
    assert shares(table, times=10).most_common(1)[0][0] == "cutpurse 6"
    table = arrange(sapper=Seat(), king=Seat(1, city=["Crypt", "Temple"]))
    assert turn(table, "Sapper")[-1] == "sapper 2 Temple"
    assert choice(table) == "yes"
