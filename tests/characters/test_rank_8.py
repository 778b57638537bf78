"""The 2016 edition's Warlord, Diplomat and Marshal."""

import pytest

from tests.helpers.positions import SIX, Seat, arrange_2016

ATTACKS = {"warlord": "destroy", "diplomat": "exchange", "marshal": "seize"}
every_attacker = pytest.mark.parametrize(("role", "verb"), ATTACKS.items())
both_movers = pytest.mark.parametrize(("role", "verb"), list(ATTACKS.items())[1:])


def attack(table, role, target):
    """Strike at a district of the King's. The Diplomat gives a Temple for it."""
    table.play(role, f"{ATTACKS[role]} king {target}")
    return table.do("for Temple") if role == "diplomat" else table


def test_the_marshal():
    """He takes an opponent's district of cost 3 or less, and pays its owner the cost, once."""
    king = Seat(city=["Docks", "Harbor", "Tavern"])
    table = arrange_2016(marshal=Seat(gold=9, city=["Temple"]), king=king).play("marshal")
    assert table.options("seize") == ["2 Docks", "2 Tavern"]
    table.do("seize king Docks")
    assert (table.city("marshal"), table.city("king")) == (["Temple", "Docks"], king.city[1:])
    assert (table.gold("marshal"), table.gold("king"), table.options("seize")) == (6, 2 + 3, [])


@pytest.mark.parametrize(("wanted", "paid"), [("Town Hall", 2), ("Docks", 0), ("Tavern", 0)])
def test_the_diplomat(wanted, paid):
    """He swaps once, paying what theirs costs more, and gets nothing if it costs less."""
    table = arrange_2016(diplomat=Seat(gold=2, city=["Monastery"]), king=Seat(city=[wanted]))
    table.play("diplomat", f"exchange king {wanted}", "for Monastery")
    assert (table.city("diplomat"), table.city("king")) == ([wanted], ["Monastery"])
    assert (table.gold("diplomat"), table.gold("king")) == (2 - paid, 2 + paid)
    assert table.options("exchange") == []


def test_the_diplomat_must_afford_the_difference():
    """Only districts dear enough may be given."""
    diplomat = Seat(gold=1, city=["Temple", "Monastery"])
    table = arrange_2016(diplomat=diplomat, king=Seat(city=["Harbor", "Town Hall"]))
    assert table.play("diplomat").options("exchange") == ["2 Harbor"]
    assert table.do("exchange king Harbor").options() == ["for Monastery"]


@every_attacker
def test_what_is_safe_from_rank_8(role, verb):
    """E39: the Keep, the Bishop's city and a complete city are safe from all three."""
    table = arrange_2016(
        **{role: Seat(gold=9, city=["Cathedral"])},
        king=Seat(city=["Keep", "Tavern"]),
        bishop=Seat(city=["Market"]),
        merchant=Seat(hand=["Temple"], city=SIX),
    )
    table.play("merchant", "gold", "build Temple").play(role)
    assert [target for target in table.options(verb) if target[0] != "1"] == ["2 Tavern"]


def test_the_armory_ignores_the_keep_and_the_bishop():
    """E39: neither is safe from it."""
    table = arrange_2016(bishop=Seat(city=["Keep", "Temple"]), warlord=Seat(city=["Armory"]))
    assert table.play("warlord").options("armory") == ["1 Keep", "1 Temple"]


def test_the_diplomat_cannot_give_his_keep():
    """E39: with nothing else to give, he has no exchange."""
    for city, offered in ((["Keep", "Temple"], ["2 Tavern"]), (["Keep"], [])):
        table = arrange_2016(diplomat=Seat(city=city), king=Seat(city=["Tavern"]))
        assert table.play("diplomat").options("exchange") == offered
        assert not offered or table.do("exchange king Tavern").options() == ["for Temple"]


def test_the_diplomat_cannot_give_from_the_bishops_city():
    """E39: a player who is the Bishop too has a city that rank 8 cannot touch."""
    diplomat = Seat(city=["Temple"], also="Bishop")
    table = arrange_2016(players=2, diplomat=diplomat, king=Seat(city=["Tavern"]))
    assert table.play("diplomat").options("exchange") == []


@pytest.mark.parametrize(("role", "price"), [("warlord", 2), ("diplomat", 2), ("marshal", 3)])
def test_the_factory_changes_no_price_of_rank_8(role, price):
    """E67: a unique beside it costs all three what it would anywhere."""
    table = arrange_2016(
        **{role: Seat(gold=3, city=["Temple"])}, king=Seat(city=["Factory", "Statue"])
    )
    assert attack(table, role, "Statue").gold(role) == 3 - price


def test_the_diplomats_own_great_wall():
    """E40: it changes nothing about the district that he gives."""
    diplomat = Seat(gold=5, city=["Great Wall", "Temple"])
    table = arrange_2016(diplomat=diplomat, king=Seat(city=["Docks"]))
    assert attack(table, "diplomat", "Docks").gold("diplomat") == 5 - 2


@pytest.mark.parametrize(
    ("role", "target", "price", "to_owner"),
    [
        ("warlord", "Tavern", 1, 0),
        ("warlord", "Docks", 3, 0),
        ("warlord", "Great Wall", 5, 0),
        ("diplomat", "Tavern", 1, 1),
        ("diplomat", "Docks", 3, 3),
        ("diplomat", "Great Wall", 5, 5),
        ("marshal", "Docks", 4, 4),
    ],
)
def test_the_targets_great_wall(role, target, price, to_owner):
    """E41: 1 more, even from 0, but not for itself; the Marshal's cap of 3 ignores it."""
    king = Seat(city=["Great Wall", "Tavern", "Docks"])
    table = attack(arrange_2016(**{role: Seat(gold=9, city=["Temple"])}, king=king), role, target)
    assert (table.gold(role), table.gold("king")) == (9 - price, 2 + to_owner)


@both_movers
def test_a_museum_moves_with_its_cards(role, verb):
    """E44: swapped, the cards under it score for its new owner; it is too dear to be seized."""
    king = Seat(hand=["Manor"], city=["Museum"])
    table = arrange_2016(**{role: Seat(gold=9, city=["Temple"])}, king=king)
    table.play("king", "museum Manor").play(role)
    assert table.offers(f"{verb} king Museum") == (role == "diplomat")
    if role == "diplomat":
        attack(table, role, "Museum")
        assert (table.bonuses(role), table.bonuses("king")) == ({"Museum": 1}, {})


def test_a_destroyed_museums_cards_are_discarded():
    """E44: they go under the deck."""
    king = Seat(hand=["Manor"], city=["Museum"])
    table = arrange_2016(warlord=Seat(gold=3), king=king).play("king", "museum Manor")
    assert sorted(attack(table, "warlord", "Museum").deck[-2:]) == ["Manor", "Museum"]


@both_movers
def test_rank_8_cannot_take_a_duplicate(role, verb):
    """E45: not even into a city with the Quarry."""
    own = Seat(gold=9, city=["Quarry", "Tavern"])
    table = arrange_2016(**{role: own}, king=Seat(city=["Tavern", "Market"]))
    assert table.play(role).options(verb) == ["2 Market"]


def test_the_diplomat_cannot_give_a_duplicate():
    """E45: not even into a city with the Quarry."""
    diplomat = Seat(gold=9, city=["Tavern", "Temple"])
    table = arrange_2016(diplomat=diplomat, king=Seat(city=["Quarry", "Tavern", "Market"]))
    assert table.play("diplomat", "exchange king Market").options() == ["for Temple"]


def test_the_diplomat_swaps_out_of_his_complete_city():
    """E46: his own completion does not stop him."""
    table = arrange_2016(diplomat=Seat(hand=["Temple"], city=SIX), king=Seat(city=["Watchtower"]))
    table.play("diplomat", "gold", "build Temple")
    assert table.completed == ["diplomat"]
    assert attack(table, "diplomat", "Watchtower").city("diplomat")[-1] == "Watchtower"


@pytest.mark.parametrize(
    ("role", "city", "target", "price"),
    [
        ("marshal", [*SIX[:5], "Temple"], "Church", 2),
        ("diplomat", [*SIX[:5], "Temple"], "Monument", 3),
    ],
)
def test_moving_a_district_is_not_a_build(role, city, target, price):
    """E47: no tax, limit, warrant or Monument ban applies, and it may complete a city."""
    own = Seat(gold=9, hand=["Manor"], city=city)
    table = arrange_2016(
        **{role: own}, king=Seat(city=[target]), magistrate=Seat(), cast=["Tax Collector"]
    )
    table.play("magistrate", "warrant 8", "warrant 2", "warrant 3", "real 8").play(role, "gold")
    attack(table, role, target)
    assert (table.asked, table.gold(role), table.view().pot) == (role, 11 - price, 0)
    assert table.completed == [role]
    assert table.offers("build Manor")
