"""The Magistrate."""

import pytest

from tests.helpers.positions import SIX, Seat, arrange_2016


def warranted(target, seat, magistrate=None, real=True, **others):
    """Play on to the call of `target`, who bears a warrant. The Magistrate has taken 2 gold."""
    table = arrange_2016(magistrate=magistrate or Seat(), **{target: seat}, **others)
    rank = table.view(target).ranks[0]
    table.play("magistrate", "gold", "warrant 2", "warrant 8", f"warrant {rank}")
    return table.do(f"real {rank if real else 2}").play(target)


def test_three_warrants_on_three_other_characters():
    """E3: he cannot mark himself or one character twice, and one of the three is real."""
    table = arrange_2016(magistrate=Seat()).play("magistrate")
    assert table.options("warrant") == ["2", "3", "4", "5", "6", "7", "8"]
    assert "different" in table.do("warrant King").refusal("warrant King")
    assert table.do("warrant 8", "warrant 2").options() == ["real 2", "real 4", "real 8"]
    assert table.do("real 4").options() == ["gold", "cards"]


def test_confiscation():
    """E19: the district is the Magistrate's, free; the gold returns, but the build is spent."""
    table = warranted("king", Seat(gold=3, hand=["Palace", "Temple"])).do("gold", "build Palace")
    assert (table.asked, table.options()) == ("magistrate", ["yes", "no"])
    table.do("yes")
    assert (table.city("magistrate"), table.gold("magistrate")) == (["Palace"], 2)
    assert (table.city("king"), table.gold("king"), table.hand("king")) == ([], 5, ["Temple"])
    assert "limit" in table.refusal("build Temple")


def test_a_false_warrant_takes_nothing():
    """The Magistrate can only let the build stand."""
    table = warranted("king", Seat(hand=["Temple"]), real=False).do("gold", "build Temple")
    assert table.options() == ["no"]
    assert table.do("no").city("king") == ["Temple"]


def test_warrants_expire_with_the_round():
    """No mark is left in the next round."""
    table = warranted("king", Seat())
    assert len(table.view().marks) == 3
    assert table.end_round().view().marks == ()


def test_no_self_confiscation():
    """E3: the Magistrate may mark his own second character, and is not asked about its build."""
    table = arrange_2016(players=2, magistrate=Seat(hand=["Temple"], also="King"))
    table.play("magistrate", "warrant King", "warrant 5", "warrant 6", "real King")
    table.play("king", "gold", "build Temple")
    assert (table.city("magistrate"), table.gold("magistrate")) == (["Temple"], 3)


@pytest.mark.parametrize(
    ("card", "payment"), [("Palace", "framework Palace"), ("Necropolis", "necropolis Framework")]
)
def test_an_unpaid_build_is_safe(card, payment):
    """E11: the Framework's build and a Necropolis by sacrifice are safe; the next paid is not."""
    table = warranted("architect", Seat(hand=[card, "Temple"], city=["Framework"]))
    table.do("gold", payment)
    assert (table.asked, table.city("architect")) == ("architect", [card])
    assert table.do("build Temple", "yes").city("magistrate") == ["Temple"]


def test_the_den_is_refunded_in_gold_only():
    """E12: the 4 gold come back, and the 2 cards do not."""
    table = warranted("king", Seat(gold=2, hand=["Thieves' Den", "Temple", "Manor"]))
    table.do("gold", "den Temple", "den Manor", "done", "yes")
    assert (table.gold("king"), table.hand("king")) == (4, [])
    assert table.city("magistrate") == ["Thieves' Den"]


def test_a_den_paid_in_cards_alone_is_exposed():
    """E13: it is still a paid build."""
    table = warranted("king", Seat(hand=["Thieves' Den", *SIX]))
    table.do("gold", *[f"den {card}" for card in SIX], "done", "yes")
    assert (table.city("magistrate"), table.gold("king")) == (["Thieves' Den"], 2)


def test_the_cardinals_trade_stands():
    """E14: the lender keeps the cards, and the Cardinal gets the whole price."""
    cardinal = Seat(gold=1, hand=["Palace", "Temple", "Manor"])
    table = warranted("cardinal", cardinal, warlord=Seat(gold=3))
    table.do("gold", "borrow warlord Palace", "give Temple", "give Manor", "yes")
    assert (table.gold("cardinal"), table.city("magistrate")) == (5, ["Palace"])
    assert (table.gold("warlord"), table.hand("warlord")) == (1, ["Temple", "Manor"])


def test_the_wizards_instant_build_is_exposed():
    """E15: it can be confiscated, and the Wizard still has his build."""
    table = warranted("wizard", Seat(gold=3, hand=["Temple"]), king=Seat(hand=["Manor"]))
    table.do("look king", "take Manor", "build Manor", "yes", "gold", "build Temple")
    assert (table.city("magistrate"), table.city("wizard")) == (["Manor"], ["Temple"])


def test_the_magistrate_pays_the_tax():
    """E16: he is taxed for a confiscated district, and its builder is not."""
    table = warranted("king", Seat(hand=["Temple"]), cast=["Tax Collector"])
    table.do("gold", "build Temple", "yes")
    assert (table.gold("magistrate"), table.gold("king"), table.view().pot) == (1, 2, 1)


@pytest.mark.parametrize(("answer", "at_once"), [("yes", 3), ("no", 0)])
def test_the_alchemist_is_refunded_once(answer, at_once):
    """E17: at once if the district is taken, and otherwise at the end of his turn."""
    table = warranted("alchemist", Seat(gold=1, hand=["Manor"])).do("gold", "build Manor", answer)
    assert table.gold("alchemist") == at_once
    assert table.do("end").gold("alchemist") == 3


@pytest.mark.parametrize("city", [[], ["Temple"], ["Temple", "Quarry"]])
def test_the_chance_comes_once(city):
    """E18: a duplicate cannot be taken, Quarry or not; refused or declined, the rest is safe."""
    table = warranted("architect", Seat(hand=["Temple", "Tavern"]), Seat(city=city))
    assert table.do("gold", "build Temple").offers("yes") == (city == [])
    table.do("no", "build Tavern")
    assert (table.asked, table.city("architect")) == ("architect", ["Temple", "Tavern"])


def test_confiscated_stables_spend_no_build():
    """E19: the usual build is still there, and is safe."""
    table = warranted("king", Seat(hand=["Stables", "Temple"])).do("gold", "build Stables", "yes")
    assert table.do("build Temple").city("king") == ["Temple"]


def test_a_confiscated_district_completes_the_magistrates_city_alone():
    """E19, E20: it never joins the builder's city, and is a build in the Magistrate's."""
    table = warranted("king", Seat(hand=["Temple"], city=SIX), Seat(city=SIX))
    assert table.do("gold", "build Temple").completed == []
    assert table.do("yes").completed == ["magistrate"]


@pytest.mark.parametrize(("size", "allowed"), [(4, True), (5, False)])
def test_confiscating_the_monument(size, allowed):
    """E20: not into a city of 5 districts or more."""
    table = warranted("king", Seat(gold=2, hand=["Monument"]), Seat(city=SIX[:size]))
    assert table.do("gold", "build Monument").offers("yes") == allowed
