"""Districts that destroy others, or guard against that."""

import pytest

from tests.helpers.positions import SEVEN, SIX, Seat, arrange, arrange_2016


def test_the_keep():
    """The Warlord cannot destroy it, though he can its neighbours."""
    table = arrange(warlord=Seat(gold=9), king=Seat(city=["Keep", "Temple"]))
    assert table.play("warlord").options("destroy") == ["2 Temple"]


@pytest.mark.parametrize("district", ["Dragon Gate", "University"])
def test_prestige_is_destroyed_by_its_cost(district):
    """R23: the Dragon Gate and the University score 8, and cost the Warlord 5."""
    table = arrange(warlord=Seat(gold=5), king=Seat(city=[district]))
    assert table.points("king") == 8
    assert table.play("warlord", f"destroy king {district}").gold("warlord") == 0


@pytest.mark.parametrize(("target", "price"), [("Temple", 1), ("Docks", 3), ("Great Wall", 5)])
def test_the_great_wall(target, price):
    """R24: its neighbours cost 1 more, so none is free; its own price is unchanged."""
    table = arrange(warlord=Seat(gold=5), king=Seat(city=["Great Wall", "Temple", "Docks"]))
    assert table.play("warlord", f"destroy king {target}").gold("warlord") == 5 - price


@pytest.mark.parametrize("victim", ["thief", "king", "warlord"])
def test_the_graveyard_recovers_anyones_district(victim):
    """R25: its owner is asked out of turn and pays 1; then the Warlord's turn goes on."""
    seats = {"thief": Seat(city=["Graveyard"]), "king": Seat(), "warlord": Seat()}
    seats[victim].city.append("Temple")
    table = arrange(**seats).play("warlord", f"destroy {victim} Temple")
    assert table.asked == "thief"
    table.do("yes")
    assert (table.gold("thief"), table.hand("thief"), table.asked) == (1, ["Temple"], "warlord")


def test_the_graveyard_may_decline():
    """R25: the district then goes under the deck."""
    table = arrange(thief=Seat(city=["Graveyard", "Temple"]), warlord=Seat())
    table.play("warlord", "destroy thief Temple", "no")
    assert (table.gold("thief"), table.hand("thief"), table.deck[-1]) == (2, [], "Temple")


@pytest.mark.parametrize(("gold", "asked"), [(1, "king"), (0, "warlord")])
def test_a_killed_graveyard_owner(gold, asked):
    """R25: being killed does not matter, but having no gold does."""
    king = Seat(gold=gold, city=["Graveyard", "Temple"])
    table = arrange(king=king, assassin=Seat(), warlord=Seat()).play("assassin", "kill King")
    assert table.play("warlord", "destroy king Temple").asked == asked


@pytest.mark.parametrize(("owner", "target"), [("warlord", "Temple"), ("king", "Graveyard")])
def test_when_the_graveyard_is_not_asked(owner, target):
    """R25: not when its owner is the Warlord, and not for itself."""
    seats = {"warlord": Seat(gold=9), "king": Seat(gold=9, city=["Temple"])}
    seats[owner].city.append("Graveyard")
    table = arrange(**seats).play("warlord", f"destroy king {target}")
    assert (table.asked, table.offers("yes"), table.deck[-1]) == ("warlord", False, target)


@pytest.mark.parametrize(("answer", "hand"), [("yes", ["Museum"]), ("no", [])])
def test_a_destroyed_museum(answer, hand):
    """R29: its cards go under the deck, also when the Graveyard recovers it."""
    king = Seat(hand=["Palace"], city=["Museum", "Graveyard"])
    table = arrange(king=king, warlord=Seat(gold=3)).play("king", "museum Palace")
    table.play("warlord", "destroy king Museum", answer)
    assert table.hand("king") == hand
    assert "Palace" in table.deck[-2:]


@pytest.mark.parametrize("target", ["Keep", "Cathedral"])
def test_the_armory(target):
    """R26: it is free, ignores the Keep, Bishop, Great Wall and Graveyard, and both cards go."""
    bishop = Seat(city=["Keep", "Cathedral", "Great Wall", "Graveyard"])
    table = arrange(bishop=bishop, warlord=Seat(city=["Armory", "Temple"])).play("warlord")
    assert not table.offers("armory warlord Temple")
    table.do(f"armory bishop {target}")
    assert (table.asked, table.gold("warlord"), table.city("warlord")) == ("warlord", 0, ["Temple"])
    assert sorted(table.deck[-2:]) == ["Armory", target]
    assert target not in table.city("bishop")


@pytest.mark.parametrize(("edition", "city"), [("classic", SEVEN), ("2016", SIX)])
def test_the_armory_and_complete_cities(edition, city):
    """R27, E63: it works neither on one nor from one."""
    table = arrange(
        edition,
        king=Seat(hand=["Temple"], city=city),
        bishop=Seat(hand=["Temple"], city=["Armory", *city[1:]]),
        warlord=Seat(city=["Manor"]),
    )
    table.play("king", "gold", "build Temple").play("bishop", "gold")
    assert "complete" in table.refusal("armory king Tavern")
    assert table.offers("armory warlord Manor")
    assert "complete" in table.do("build Temple").refusal("armory warlord Manor")


def test_the_2016_armory_may_hit_its_own_city():
    """E63: any other district there, and the Great Wall adds no price."""
    table = arrange_2016(king=Seat(city=["Temple", "Armory", "Great Wall"])).play("king")
    assert table.options("armory") == ["1 Temple", "1 Great Wall"]
    assert (table.do("armory king Temple").city("king"), table.gold("king")) == (["Great Wall"], 0)


def test_a_bewitched_warlord_has_no_graveyard():
    """R25: he holds the Warlord, though the Witch plays it."""
    table = arrange(witch=Seat(), warlord=Seat(city=["Graveyard", "Temple"]))
    table.play("witch", "gold", "bewitch Warlord").play("warlord", "gold", "destroy warlord Temple")
    assert (table.asked, table.deck[-1]) == ("witch", "Temple")
