"""The 2016 edition's Alchemist, Trader, Navigator and Scholar."""

from itertools import permutations

import pytest

from tests.helpers.positions import Seat, arrange_2016

EIGHT = ["Manor", "Castle", "Palace", "Temple", "Church", "Prison", "Docks", "Harbor"]


def test_the_alchemist_needs_the_gold_up_front():
    """E34: what he paid returns only when the turn ends, too late for another build."""
    table = arrange_2016(alchemist=Seat(gold=1, hand=["Palace", "Manor", "Stables"]))
    assert "afford" in table.play("alchemist", "gold").refusal("build Palace")
    assert "afford" in table.do("build Manor").refusal("build Stables")
    assert table.do("end").gold("alchemist") == 3


def test_the_alchemist_gets_back_neither_tax_nor_the_smithys_gold():
    """E33: of 3 for a build, 1 in tax and 2 for the Smithy, just the 3 return."""
    alchemist = Seat(gold=4, hand=["Manor"], city=["Smithy"])
    table = arrange_2016(alchemist=alchemist, cast=["Tax Collector"])
    assert table.play("alchemist", "gold", "build Manor", "smithy", "end").gold("alchemist") == 3


def test_the_poor_house_comes_before_the_refund():
    """E33: an Alchemist who has spent all gets its coin too."""
    table = arrange_2016(alchemist=Seat(hand=["Church"], city=["Poor House"]))
    assert table.play("alchemist", "gold", "build Church", "end").gold("alchemist") == 3


@pytest.mark.parametrize(
    "payment", [["build Library"], ["framework Library"], ["den Library", "den Temple", "done"]]
)
def test_only_the_coins_really_paid_return(payment):
    """E34: with the Factory, the Framework or the Den, he ends with just what he had."""
    hand = ["Library", "Thieves' Den", "Temple"]
    table = arrange_2016(alchemist=Seat(gold=4, hand=hand, city=["Factory", "Framework"]))
    assert table.play("alchemist", "gold", *payment, "end").gold("alchemist") == 6


@pytest.mark.parametrize("order", list(permutations(["Tavern", "Market", "Temple"])))
def test_the_trader_builds_trade_districts_without_limit(order):
    """E35: any number of them and one other, in any order; and they pay him income."""
    table = arrange_2016(trader=Seat(gold=9, hand=[*order, "Docks", "Church"]))
    table.play("trader", "gold", *[f"build {card}" for card in order])
    assert table.options("build") == ["Docks"]
    assert table.do("income").gold("trader") == 9 + 2 - 4 + 2


def test_the_school_of_magic_is_not_trade_for_the_limit():
    """E35: it is the Trader's one other build."""
    table = arrange_2016(trader=Seat(gold=9, hand=["School of Magic", "Temple"]))
    assert "limit" in table.play("trader", "gold", "build Temple").refusal("build School of Magic")


@pytest.mark.parametrize(("choice", "gold", "cards"), [("gold", 6, 0), ("cards", 2, 4)])
def test_the_navigator(choice, gold, cards):
    """He gains 4 gold or 4 cards, once, beside the gathering."""
    table = arrange_2016(navigator=Seat()).play("navigator", "gold", f"gain {choice}")
    assert (table.gold("navigator"), len(table.hand("navigator"))) == (gold, cards)
    assert table.options() == ["end"]


def test_the_navigator_builds_nothing_at_all():
    """E36: not the Stables, nor by any other way of paying."""
    hand = ["Stables", "Necropolis", "Thieves' Den", "Temple"]
    table = arrange_2016(navigator=Seat(gold=9, hand=hand, city=["Framework"]))
    assert table.play("navigator", "gold", "gain gold").options() == ["end"]
    assert "cannot build" in table.refusal("build Stables")


def test_the_scholar():
    """He keeps one of the top 7, once; the rest go back, and the whole deck is shuffled."""
    tops = set()
    for seed in range(6):
        table = arrange_2016(scholar=Seat(), deck=EIGHT, fill=False, seed=seed)
        assert sorted(table.play("scholar", "study").options("keep")) == sorted(EIGHT[:7])
        assert not table.offers("none")
        assert table.do("keep Docks").hand("scholar") == ["Docks"]
        assert sorted(table.deck) == sorted(set(EIGHT) - {"Docks"})
        assert table.options() == ["gold", "cards"]
        tops.add(table.deck[0])
    assert len(tops) > 2


def test_income_in_cards_needs_a_deck():
    """E37: it is not offered from an empty one, so the Abbot cannot waste his gold on it."""
    table = arrange_2016(cardinal=Seat(city=["Temple"]), fill=False).play("cardinal")
    assert table.refusal("income") == "The deck is empty."
    table = arrange_2016(abbot=Seat(city=["Temple"]), fill=False).play("abbot")
    assert [move.amount for move in table.game.decision.options if move.verb == "income"] == [0]


def test_the_scholar_with_a_short_deck():
    """E37: he chooses from what is there, and from nothing gets nothing."""
    table = arrange_2016(scholar=Seat(), deck=EIGHT[:2], fill=False).play("scholar", "study")
    assert sorted(table.options("keep")) == ["Castle", "Manor"]
    assert arrange_2016(scholar=Seat(), fill=False).play("scholar").options() == ["gold"]
