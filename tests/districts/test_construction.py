"""Districts that change what can be built, or how it is paid for."""

import pytest

from tests.helpers.positions import SEVEN, SIX, Seat, arrange, arrange_2016


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_factory(edition):
    """R31, E67: other purples cost 1 less to build, but score and are destroyed as printed."""
    architect = Seat(gold=6, hand=["Library", "Manor"], city=["Factory"])
    table = arrange(edition, architect=architect, warlord=Seat(gold=5))
    before = table.points("architect")
    assert table.play("architect", "gold", "build Library").gold("architect") == 3
    assert table.do("build Manor").gold("architect") == 0
    assert table.points("architect") == before + 9
    assert table.play("warlord", "destroy architect Library").gold("warlord") == 0


def test_the_classic_quarry_allows_one_duplicate():
    """R30: a second is refused while the first stands, and allowed once it has gone."""
    seat = Seat(hand=["Temple", "Tavern"], city=["Quarry", "Temple", "Tavern"], also="Warlord")
    table = arrange(players=2, architect=seat).play("architect", "gold", "build Temple")
    assert "duplicate" in table.refusal("build Tavern")
    table.play("warlord", "gold", "destroy architect Temple", "build Tavern")
    assert table.city("architect") == ["Quarry", "Tavern", "Temple", "Tavern"]


def test_a_duplicate_counts_in_full():
    """R30: for income, completion and points."""
    table = arrange(bishop=Seat(hand=["Prison"], city=["Quarry", *SIX[1:], "Prison"]))
    assert table.play("bishop", "gold", "build Prison").completed == ["bishop"]
    table = arrange(bishop=Seat(city=["Quarry", "Church", "Church"])).play("bishop")
    assert (table.gold("bishop"), table.points("bishop")) == (2, 9)


def test_a_duplicate_outlasts_the_quarry():
    """R30: it stays when the Quarry is destroyed."""
    table = arrange(king=Seat(city=["Quarry", "Church", "Church"]), warlord=Seat(gold=4))
    assert table.play("warlord", "destroy king Quarry").city("king") == ["Church", "Church"]


def test_the_2016_quarry_allows_any_number():
    """Its owner builds duplicate after duplicate."""
    architect = Seat(
        gold=1, hand=["Temple", "Temple", "Tavern"], city=["Quarry", "Temple", "Tavern"]
    )
    table = arrange_2016(architect=architect)
    table.play("architect", "gold", "build Temple", "build Temple", "build Tavern")
    assert len(table.city("architect")) == 6


@pytest.mark.parametrize("order", [("Stables", "Temple"), ("Temple", "Stables")])
def test_the_stables(order):
    """Their build is outside the limit, before or after the usual one."""
    table = arrange_2016(king=Seat(gold=2, hand=[*order, "Tavern"]))
    table.play("king", "gold", *[f"build {card}" for card in order])
    assert "limit" in table.refusal("build Tavern")


@pytest.mark.parametrize(("size", "allowed"), [(4, True), (5, False)])
def test_the_monument_must_come_early(size, allowed):
    """E55: not with 5 districts, and a Framework that would pay for it still counts among them."""
    king = Seat(gold=2, hand=["Monument"], city=["Framework", *SIX[: size - 1]])
    table = arrange_2016(king=king).play("king", "gold")
    assert table.offers("build Monument") == table.offers("framework Monument") == allowed


def test_the_monument_fills_two_places():
    """E55: six districts complete the city, but it is one district for the Wishing Well."""
    table = arrange_2016(king=Seat(hand=["Temple"], city=["Monument", "Wishing Well", *SIX[:3]]))
    assert table.play("king", "gold", "build Temple").completed == ["king"]
    assert table.bonuses("king") == {"First complete city": 4, "Wishing Well": 2}


def test_the_framework():
    """E64: it is destroyed as full payment, and that build uses the limit."""
    table = arrange_2016(king=Seat(hand=["Palace", "Temple"], city=["Framework"]))
    assert not table.play("king").offers("framework Palace")
    table.do("gold", "framework Palace")
    assert (table.city("king"), table.gold("king"), table.deck[-1]) == (["Palace"], 2, "Framework")
    assert "limit" in table.refusal("build Temple")


def test_the_necropolis():
    """E64: any own district pays for it, even the Keep, as does gold; that uses the limit."""
    king = Seat(gold=3, hand=["Necropolis", "Temple"], city=["Keep", "Tavern"])
    table = arrange_2016(king=king).play("king", "gold")
    assert table.options("necropolis") == ["Keep", "Tavern"]
    assert table.offers("build Necropolis")
    table.do("necropolis Keep")
    assert (table.city("king"), table.gold("king")) == (["Tavern", "Necropolis"], 5)
    assert "limit" in table.refusal("build Temple")


@pytest.mark.parametrize("payment", ["framework Necropolis", "necropolis Tavern"])
def test_sacrifices_in_a_complete_city(payment):
    """E64: both are legal there."""
    architect = Seat(hand=["Temple", "Necropolis"], city=["Framework", *SEVEN[:5]])
    table = arrange_2016(architect=architect).play("architect", "gold", "build Temple", payment)
    assert (table.completed, table.city("architect")[-1]) == (["architect"], "Necropolis")


def test_the_thieves_den():
    """Cards pay a gold each and go under the deck; gold must cover the rest."""
    table = arrange_2016(king=Seat(gold=2, hand=["Thieves' Den", "Temple", "Manor", "Docks"]))
    assert table.play("king", "gold").options("den") == ["Temple", "Manor", "Docks"]
    assert "leaves 5 to pay" in table.do("den Temple").refusal("done")
    table.do("den Docks", "done")
    assert (table.gold("king"), table.hand("king")) == (0, ["Manor"])
    assert (table.city("king"), table.deck[-2:]) == (["Thieves' Den"], ["Temple", "Docks"])


def test_the_den_takes_neither_too_little_nor_too_much():
    """A payment that cannot be finished is not begun, and a seventh card is refused."""
    table = arrange_2016(king=Seat(hand=["Thieves' Den", *SIX[:3]])).play("king", "gold")
    assert table.options("den") == []
    table = arrange_2016(king=Seat(hand=["Thieves' Den", *SEVEN])).play("king", "gold")
    assert table.do(*[f"den {card}" for card in SIX]).options() == ["done"]
