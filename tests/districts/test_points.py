"""Districts that score more than they cost."""

import pytest

from tests.helpers.positions import SEVEN, SIX, Seat, arrange, arrange_2016

FIVE = {"All five colours": 3}
NO_RED = ["Manor", "Temple", "Tavern"]


def bonuses(edition, city, **seat):
    """Score a city beyond its costs."""
    return arrange(edition, king=Seat(city=city, **seat)).bonuses("king")


@pytest.mark.parametrize("edition", ["classic", "2016"])
@pytest.mark.parametrize(
    ("district", "points"), [("Dragon Gate", 2), ("Imperial Treasury", 7), ("Map Room", 3)]
)
def test_districts_of_both_editions(edition, district, points):
    """The Dragon Gate adds 2, the Imperial Treasury 1 a gold, and the Map Room 1 a card."""
    assert bonuses(edition, [district], gold=7, hand=NO_RED) == {district: points}


@pytest.mark.parametrize(("edition", "points"), [("classic", 2), ("2016", 3)])
def test_the_wishing_well(edition, points):
    """It scores the other purples, and in 2016 itself too."""
    assert bonuses(edition, ["Wishing Well", "Keep", "Park", "Manor"]) == {"Wishing Well": points}


@pytest.mark.parametrize(
    ("city", "expected"),
    [
        ([*NO_RED, "Keep"], FIVE),
        ([*NO_RED, "Prison"], FIVE),
        (NO_RED, {}),
        (["Wishing Well"], {"Wishing Well": 1}),
        ([*NO_RED, "Wishing Well"], FIVE),
    ],
)
def test_the_haunted_city(city, expected):
    """R40: it takes the colour that scores best, and is then not purple as well."""
    assert bonuses("classic", ["Haunted City", *city]) == expected


@pytest.mark.parametrize(
    ("edition", "haunted", "expected"),
    [("classic", "Haunted City", {}), ("2016", "Haunted Quarter", FIVE)],
)
def test_haunted_in_the_last_round(edition, haunted, expected):
    """R40: the Haunted City then stays purple, which the Haunted Quarter need not."""
    finisher = Seat(hand=["Temple"], city=SEVEN if edition == "classic" else SIX)
    table = arrange(edition, king=Seat(hand=[haunted], city=[*NO_RED, "Keep"]), bishop=finisher)
    table.play("king", "gold", f"build {haunted}").play("bishop", "gold", "build Temple")
    assert table.end_round().game.over
    assert table.bonuses("king") == expected


def test_the_haunted_city_a_round_later():
    """R40: built in an earlier round of play, it may change colour."""
    table = arrange(king=Seat(hand=["Haunted City"], city=[*NO_RED, "Keep"]))
    assert table.play("king", "gold", "build Haunted City").end_round().bonuses("king") == FIVE


@pytest.mark.parametrize(
    ("city", "expected"),
    [(["Manor"], {"Ivory Tower": 5}), (["Keep"], {}), (["Haunted Quarter"], {"Ivory Tower": 5})],
)
def test_the_ivory_tower(city, expected):
    """E57: it scores 5 with no other unique, and a retyped Haunted Quarter is none."""
    assert bonuses("2016", ["Ivory Tower", *city]) == expected


@pytest.mark.parametrize(
    ("city", "total"),
    [
        (["Capitol", "Tavern", "Market"], 3),  # Green, for the Capitol.
        (["Capitol", "Market", *NO_RED], 3),  # The Capitol or the five colours, not both.
        (["Capitol", "Wishing Well"], 3 + 3),  # Purple, for both.
        (["Wishing Well", *NO_RED], 3 + 1),  # Red, and so lost to the Well.
        (["Ivory Tower", *NO_RED], 3 + 5),
    ],
)
def test_the_haunted_quarter_has_one_type(city, total):
    """E58: one choice serves every bonus, and it is the one with the best total."""
    assert sum(bonuses("2016", ["Haunted Quarter", *city]).values()) == total


@pytest.mark.parametrize(
    ("edition", "haunted"), [("classic", "Haunted City"), ("2016", "Haunted Quarter")]
)
def test_the_haunted_pay_no_income(edition, haunted):
    """E58: the colour is for the score alone."""
    assert arrange(edition, king=Seat(city=[haunted])).end_round().gold("king") == 2


@pytest.mark.parametrize(
    ("city", "expected"),
    [
        (["Keep", "School of Magic"], {"Capitol": 3}),
        (["Tavern", "Market", "School of Magic"], {}),
        (["Tavern", "Market", "Docks", "Keep", "Park"], {"Capitol": 3}),
    ],
)
def test_the_capitol(city, expected):
    """E59: 3, once, for three of a type; unique is one, with itself and the School of Magic."""
    assert bonuses("2016", ["Capitol", *city]) == expected


def test_the_basilica():
    """It scores 1 for each district of odd cost."""
    assert bonuses("2016", ["Basilica", "Temple", "Church", "Manor", "Keep"]) == {"Basilica": 3}


@pytest.mark.parametrize(("owner", "expected"), [("king", {"Statue": 5}), ("bishop", {})])
def test_the_statue(owner, expected):
    """E60: it scores 5 with the crown, as that lies after a killed King has taken it."""
    seats = {"king": Seat(), "bishop": Seat(), owner: Seat(city=["Statue"])}
    table = arrange_2016(**seats, assassin=Seat(hand=["Temple"], city=SIX), crown="bishop")
    table.play("assassin", "kill King", "gold", "build Temple").end_round()
    assert (table.game.over, table.bonuses(owner)) == (True, expected)


def test_the_secret_vault_scores_from_the_hand():
    """E56: 3 points, and 1 for the Map Room, but it is no district of the city."""
    table = arrange_2016(king=Seat(hand=["Secret Vault"], city=[*NO_RED, "Prison"]))
    assert table.points("king") == 7 + 3
    found = bonuses("2016", ["Map Room", "Wishing Well"], hand=["Secret Vault"])
    assert found == {"Map Room": 1, "Wishing Well": 2, "Secret Vault (in hand)": 3}


def test_the_secret_vault_is_never_built():
    """E56: not by any payment; but it may be discarded, taken or given like any card."""
    king = Seat(gold=9, hand=["Secret Vault"], city=["Framework", "Laboratory"])
    table = arrange_2016(seer=Seat(), king=king).play("seer", "foresee")
    assert table.hand("seer") == ["Secret Vault"]
    table.do("give Secret Vault").play("king", "gold")
    assert "never" in table.refusal("build Secret Vault")
    assert not table.offers("framework Secret Vault")
    assert table.do("laboratory Secret Vault").deck[-1] == "Secret Vault"
