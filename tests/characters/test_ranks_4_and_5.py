"""The 2016 edition's Emperor, Patrician, Abbot and Cardinal."""

import pytest

from tests.helpers.positions import Seat, arrange, arrange_2016

TOP = ["Manor", "Castle", "Palace"]


def test_the_patrician():
    """He takes the crown, and his noble income in cards."""
    table = arrange_2016(patrician=Seat(city=["Manor", "Castle", "Temple"]), deck=TOP)
    table.play("patrician", "income", "gold", "end")
    assert (table.crown, table.gold("patrician")) == ("patrician", 2)
    assert table.hand("patrician") == TOP[:2]


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_emperor_must_move_the_crown(edition):
    """It goes to neither its holder nor himself, for a fee, before he may end. He has income."""
    table = arrange(edition, emperor=Seat(city=["Manor"]), bishop=Seat(gold=3))
    table.play("emperor", "gold")
    assert table.options("crown") == ["2 gold", "2 card", "3 gold", "3 card"]
    assert "crown" in table.refusal("end")
    assert table.do("crown bishop gold").options("crown") == []
    table.do("end")
    assert (table.crown, table.gold("emperor"), table.gold("bishop")) == ("bishop", 2 + 1 + 1, 2)


def test_the_emperors_fee_may_be_a_random_card():
    """Any card of the new holder's hand may be taken."""
    taken = set()
    for seed in range(12):
        table = arrange_2016(emperor=Seat(), bishop=Seat(gold=3, hand=TOP), seed=seed)
        table.play("emperor", "crown bishop card")
        assert (len(table.hand("bishop")), table.gold("bishop")) == (2, 3)
        taken.update(table.hand("emperor"))
    assert taken == set(TOP)


@pytest.mark.parametrize("fee", ["gold", "card"])
def test_the_emperor_may_crown_a_pauper(fee):
    """E28: it is legal, and there is no fee."""
    table = arrange_2016(emperor=Seat(), bishop=Seat()).play("emperor", f"crown bishop {fee}")
    assert (table.crown, table.gold("emperor"), table.hand("emperor")) == ("bishop", 0, [])


@pytest.mark.parametrize("ruler", ["king", "patrician"])
def test_a_killed_ruler_is_crowned_at_the_rounds_end(ruler):
    """E27: he is revealed and crowned only then, and has no income."""
    table = arrange_2016(**{ruler: Seat(city=["Manor"])}, assassin=Seat())
    table.play("assassin", "kill 4").play("warlord")
    assert (table.view("assassin").holder(4), table.crown == ruler) == (None, False)
    table.end_round()
    assert table.events("reveal")[-1].rank == 4
    assert (table.crown, table.gold(ruler), table.hand(ruler)) == (ruler, 0, [])


def test_a_killed_emperor_still_moves_the_crown():
    """E27: at the round's end he must choose its holder, with no fee and no income."""
    table = arrange_2016(emperor=Seat(city=["Manor"]), assassin=Seat(gold=3))
    table.play("assassin", "kill Emperor").play("warlord").game.advance()
    assert (table.asked, table.options()) == ("emperor", ["crown 2", "crown 3"])
    table.do("crown assassin")
    assert (table.crown, table.gold("emperor"), table.gold("assassin")) == ("assassin", 0, 5)


@pytest.mark.parametrize(
    ("income", "gold", "cards"),
    [("income", 2, 0), ("income 1 card", 1, 1), ("income 2 cards", 0, 2)],
)
def test_the_abbots_income_is_any_mix(income, gold, cards):
    """E30: it is fixed in one move, and the School of Magic gives a coin or a card too."""
    table = arrange_2016(abbot=Seat(city=["Temple", "School of Magic"])).play("abbot")
    assert len(table.options("income")) == 3
    table.do(income)
    assert (table.gold("abbot"), len(table.hand("abbot"))) == (gold, cards)
    assert table.options("income") == []


def test_the_abbot_picks_among_the_richest():
    """E29: any opponent who ties for most may be made to pay, once."""
    table = arrange_2016(
        abbot=Seat(), merchant=Seat(gold=5), architect=Seat(gold=5), warlord=Seat(gold=4)
    )
    assert table.play("abbot").options("tithe") == ["2", "3"]
    table.do("tithe architect")
    assert (table.gold("abbot"), table.gold("architect"), table.options("tithe")) == (1, 4, [])


def test_the_abbot_reads_wealth_when_he_asks():
    """E29: he gets nothing while he shares the top, but may collect after spending."""
    table = arrange_2016(abbot=Seat(gold=3, hand=["Temple"]), merchant=Seat(gold=5))
    assert table.play("abbot").offers("tithe merchant")
    assert "No one has more" in table.do("gold").refusal("tithe merchant")
    assert table.do("build Temple", "tithe merchant").gold("abbot") == 5


def test_the_cardinals_income_is_in_cards():
    """He draws one for each religious district."""
    table = arrange_2016(cardinal=Seat(city=["Temple", "Church", "Tavern"]), deck=TOP)
    assert table.play("cardinal", "income").hand("cardinal") == TOP[:2]


def test_the_cardinals_trade():
    """E31: all his gold goes first, and one opponent who has the shortfall gets a card a coin."""
    table = arrange_2016(
        cardinal=Seat(gold=1, hand=["Palace", "Temple", "Manor", "Docks"]),
        merchant=Seat(gold=3),
        architect=Seat(gold=1),
        warlord=Seat(gold=1),
    )
    assert table.play("cardinal", "gold").options("borrow") == ["2 Palace"]
    table.do("borrow merchant Palace", "give Docks", "give Temple")
    assert (table.gold("cardinal"), table.city("cardinal")) == (0, ["Palace"])
    assert (table.gold("merchant"), table.hand("merchant")) == (1, ["Docks", "Temple"])
    assert table.options() == ["end"]


def test_the_cardinal_needs_cards_besides_the_one_built():
    """E31: one spare card does not buy 2 gold."""
    table = arrange_2016(cardinal=Seat(gold=1, hand=["Palace", "Temple"]), merchant=Seat(gold=9))
    assert "for each coin" in table.play("cardinal", "gold").refusal("borrow merchant Palace")


def test_the_cardinal_trades_once_a_turn():
    """E31: after borrowing for a build, he cannot for the Stables, though the limit allows it."""
    hand = ["Manor", "Stables", "Temple", "Docks", "Church"]
    table = arrange_2016(cardinal=Seat(hand=hand), merchant=Seat(gold=9))
    table.play("cardinal", "gold", "borrow merchant Manor", "give Temple")
    assert "already" in table.refusal("borrow merchant Stables")


def test_the_cardinal_borrows_after_discounts_and_discards():
    """E32: of the Den's 6, the Factory takes 1, a card 1 and his gold 2; he trades for 2."""
    cardinal = Seat(hand=["Thieves' Den", "Temple", "Manor", "Docks"], city=["Factory"])
    table = arrange_2016(cardinal=cardinal, merchant=Seat(gold=2))
    table.play("cardinal", "gold", "den Temple", "borrow merchant Thieves' Den")
    table.do("give Manor", "give Docks")
    assert (table.city("cardinal")[-1], table.hand("cardinal")) == ("Thieves' Den", [])
    assert (table.gold("cardinal"), table.gold("merchant")) == (0, 0)
