"""The Witch."""

import pytest

from tests.helpers.positions import Seat, arrange, arrange_2016

TOP = ["Manor", "Castle", "Palace", "Docks"]


def bewitch(victim, witch=None, seat=None, **others):
    """Play on until the Witch, who took gold, resumes as `victim`, who took gold too."""
    table = arrange_2016(witch=witch or Seat(), **{victim: seat or Seat()}, **others)
    table.play("witch", "gold", f"bewitch {table.view(victim).ranks[0]}").play(victim, "gold")
    assert table.asked == "witch"
    return table


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_witch_gathers_names_and_stops(edition):
    """E1: she must gather first, must then name a character, and builds nothing yet."""
    table = arrange(edition, witch=Seat(gold=5, hand=["Temple"], city=["Smithy"])).play("witch")
    assert table.options() == ["gold", "cards"]
    assert table.do("gold").options() == [f"bewitch {rank}" for rank in range(2, 9)]
    assert table.do("bewitch King").asked is None


def test_the_victim_only_gathers():
    """E1, E4, E62: no ability, district, income, Park or Poor House works for the bewitched."""
    city = ["Tavern", "Laboratory", "Armory", "Park", "Poor House"]
    table = arrange_2016(witch=Seat(), merchant=Seat(city=city), deck=TOP)
    table.play("witch", "gold", "bewitch Merchant").play("merchant")
    assert table.options() == ["gold", "cards"]
    table.do("cards", "keep Manor").end_round()
    assert (table.gold("merchant"), table.hand("merchant")) == (0, ["Manor"])


def test_a_bewitched_park_draws_nothing():
    """E62: a victim who ends with no cards gets none."""
    assert bewitch("bishop", seat=Seat(city=["Park"])).end_round().hand("bishop") == []


@pytest.mark.parametrize("role", ["witch", "bishop"])
def test_the_gathering_districts_work(role):
    """E4: the Gold Mine, the Library and the Observatory serve the Witch and her victim."""
    for gathering, gold, hand in (("gold", 3, []), ("cards", 0, TOP[:3])):
        seats = {"witch": Seat(), "bishop": Seat()}
        seats[role] = Seat(city=["Gold Mine", "Library", "Observatory"])
        table = arrange_2016(**seats, deck=TOP)
        if role == "bishop":
            table.play("witch", "gold", "bewitch Bishop")
        table.play(role, gathering)
        assert (table.gold(role), table.hand(role)) == (gold, hand)


@pytest.mark.parametrize(("gathering", "left"), [(["gold"], (2, 0)), (["cards"], (0, 2))])
def test_a_witch_whose_target_no_one_holds(gathering, left):
    """E5: she never resumes, so has no build, no Park and no Poor House."""
    table = arrange_2016(witch=Seat(city=["Park", "Poor House", "Library"]))
    table.play("witch", *gathering, "bewitch King").end_round()
    assert (table.gold("witch"), len(table.hand("witch"))) == left
    assert [event.seat for event in table.events("turn")].count(table.seat("witch")) == 1


def test_the_witch_as_the_thief():
    """E6: she names the target and gets the loot."""
    table = bewitch("thief", king=Seat(gold=5)).do("rob King").play("king")
    assert (table.gold("witch"), table.gold("thief")) == (2 + 5, 2)


def test_the_witch_as_the_blackmailer():
    """E6: she lays the threats and gets the bribe."""
    table = bewitch("blackmailer", king=Seat(gold=4))
    table.do("threaten King", "threaten Bishop", "real Bishop").play("king", "gold", "yes")
    assert (table.gold("witch"), table.gold("blackmailer")) == (2 + 3, 2)


def test_the_witch_as_the_magician():
    """E6: it is her hand that she swaps."""
    table = bewitch("magician", Seat(hand=["Temple"]), Seat(hand=["Palace"])).do("swap magician")
    assert (table.hand("witch"), table.hand("magician")) == (["Palace"], ["Temple"])


def test_the_witch_as_the_merchant():
    """E6: the extra gold is hers, and income counts her city, not the victim's."""
    table = bewitch("merchant", Seat(city=["Tavern"]), Seat(city=["Docks", "Market", "Smithy"]))
    assert not table.offers("smithy")
    assert (table.do("end").gold("witch"), table.gold("merchant")) == (2 + 1 + 1, 2)


def test_the_witch_as_the_architect():
    """E6: she draws the cards, and has the limit of 3."""
    table = bewitch("architect", Seat(gold=1, hand=["Temple", "Tavern", "Watchtower"]), deck=TOP)
    table.do("draw", "build Temple", "build Tavern", "build Watchtower")
    assert (table.hand("witch"), table.hand("architect")) == (TOP[:2], [])


def test_the_witch_as_the_navigator():
    """E6: she gains the 4 gold, and cannot build."""
    table = bewitch("navigator", Seat(hand=["Temple"])).do("gain gold")
    assert table.gold("witch") == 6
    assert "cannot build" in table.refusal("build Temple")


@pytest.mark.parametrize(("ruler", "gold", "cards"), [("king", 3, 0), ("patrician", 2, 1)])
def test_a_bewitched_ruler_is_still_crowned(ruler, gold, cards):
    """E7: the King or the Patrician gets the crown, and the Witch the income of her own city."""
    table = bewitch(ruler, Seat(city=["Manor"]), Seat(city=["Castle", "Palace"]))
    table.do("income", "end")
    assert (table.crown, table.gold(ruler), table.hand(ruler)) == (ruler, 2, [])
    assert (table.gold("witch"), len(table.hand("witch"))) == (gold, cards)


def test_the_witch_as_the_emperor():
    """E7, E8: she must crown someone but herself and the holder, the victim too, for her fee."""
    table = bewitch("emperor", bishop=Seat(), warlord=Seat(), crown="warlord")
    assert table.options("crown") == ["2 gold", "2 card", "3 gold", "3 card"]
    assert table.refusal("end")
    table.do("crown emperor gold")
    assert (table.crown, table.gold("witch"), table.gold("emperor")) == ("emperor", 3, 1)


def test_the_witch_as_the_bishop():
    """E9: her city is protected, and the bewitched Bishop's is not."""
    table = bewitch("bishop", Seat(city=["Tavern"]), Seat(city=["Temple"]), warlord=Seat())
    assert table.play("warlord").options("destroy") == ["2 Temple"]


def test_the_witch_as_the_abbot():
    """E10: her own city pays, and her own gold is compared with the richest."""
    table = bewitch("abbot", Seat(city=["Temple"]), Seat(gold=5)).do("income", "tithe abbot")
    assert (table.gold("witch"), table.gold("abbot")) == (2 + 1 + 1, 6)


def test_the_witch_as_the_warlord():
    """E10: she pays from her own purse, and does not gather again."""
    table = bewitch("warlord", seat=Seat(gold=9, city=["Manor", "Palace"]))
    assert table.options() == ["end", "destroy 2 Manor"]
    assert (table.do("destroy warlord Manor").gold("witch"), table.gold("warlord")) == (0, 11)


@pytest.mark.parametrize(
    ("order", "gold"),
    [(["king", "witch", "bishop", "queen"], 5), (["king", "queen", "witch", "bishop"], 2)],
)
def test_the_witch_as_the_queen(order, gold):
    """E10: it is her seat that must be next to rank 4."""
    table = arrange_2016(players=5, **{role: Seat() for role in order})
    table.play("witch", "gold", "bewitch Queen").end_round()
    assert (table.gold("witch"), table.gold("queen")) == (gold, 2)


def test_the_witch_as_the_tax_collector():
    """E10: she builds untaxed and takes the pot."""
    table = arrange_2016(
        witch=Seat(hand=["Temple"]), tax_collector=Seat(), king=Seat(hand=["Tavern"])
    )
    table.play("witch", "gold", "bewitch Tax Collector").play("king", "gold", "build Tavern")
    table.play("tax_collector", "gold", "build Temple")
    assert (table.gold("witch"), table.view().pot) == (1, 1)
    assert (table.do("collect").gold("witch"), table.view().pot) == (2, 0)


def test_a_resumed_witch_has_her_park_and_poor_house():
    """E62: both work at the end of the turn that she took over."""
    table = bewitch("magician", Seat(hand=["Church"], city=["Park", "Poor House"]))
    table.do("build Church", "end")
    assert (table.gold("witch"), len(table.hand("witch"))) == (1, 2)


@pytest.mark.parametrize(("role", "verb"), [("thief", "rob"), ("blackmailer", "threaten")])
def test_the_bewitched_are_out_of_rank_2s_reach(role, verb):
    """Neither the Thief nor the Blackmailer may aim at the bewitched character."""
    table = arrange_2016(witch=Seat(), **{role: Seat()}).play("witch", "gold", "bewitch King")
    assert table.play(role).options(verb) == ["3", "5", "6", "7", "8"]


def test_the_witch_may_name_her_own_second_character():
    """E3: its turn gathers once, and she goes on with its powers."""
    table = arrange_2016(players=2, witch=Seat(also="Merchant"))
    table.play("witch", "gold", "bewitch Merchant").play("merchant", "gold", "end")
    assert table.gold("witch") == 2 + 2 + 1
