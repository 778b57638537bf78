"""Districts that bring in gold or cards."""

import pytest

from tests.helpers.positions import Seat, arrange, arrange_2016

TOP = ["Manor", "Castle", "Palace", "Temple", "Church", "Prison", "Docks"]
both_editions = pytest.mark.parametrize("edition", ["classic", "2016"])


@both_editions
def test_the_observatory(edition):
    """Gathering cards draws 3, to keep 1."""
    table = arrange(edition, king=Seat(city=["Observatory"]), deck=TOP).play("king", "cards")
    assert table.options("keep") == TOP[:3]
    assert table.do("keep Palace").hand("king") == ["Palace"]
    assert table.deck[-2:] == TOP[:2]


@both_editions
def test_the_library(edition):
    """Both gathered cards are kept, unasked."""
    table = arrange(edition, king=Seat(city=["Library"]), deck=TOP)
    assert table.play("king", "cards").hand("king") == TOP[:2]


def test_the_classic_library_with_the_observatory():
    """R22: draw 3 and keep 2."""
    table = arrange(king=Seat(city=["Library", "Observatory"]), deck=TOP)
    table.play("king", "cards", "keep Palace", "keep Manor")
    assert (table.hand("king"), table.deck[-1]) == (["Palace", "Manor"], "Castle")


def test_the_2016_library_with_the_observatory():
    """E61: all 3 are kept."""
    table = arrange_2016(king=Seat(city=["Library", "Observatory"]), deck=TOP)
    assert table.play("king", "cards").hand("king") == TOP[:3]


@pytest.mark.parametrize(("edition", "draw"), [("classic", []), ("2016", ["draw"])])
def test_other_draws_are_unchanged(edition, draw):
    """R22, E61: the Architect still draws 2, and the Smithy 3."""
    table = arrange(edition, architect=Seat(city=["Library", "Observatory", "Smithy"]))
    assert len(table.play("architect", "gold", *draw).hand("architect")) == 2
    assert len(table.do("smithy").hand("architect")) == 5


def test_the_gold_mine():
    """E61: gathering gives 3, and other gains are unchanged."""
    table = arrange_2016(merchant=Seat(city=["Gold Mine", "Tavern"]))
    assert table.play("merchant", "gold").gold("merchant") == 3
    assert table.do("income", "bonus").gold("merchant") == 5


@both_editions
@pytest.mark.parametrize(
    ("role", "gain"), [("king", 1), ("bishop", 1), ("merchant", 2), ("warlord", 1), ("thief", 0)]
)
def test_the_school_of_magic_pays_any_earner(edition, role, gain):
    """R32: 1 for the King, Bishop, Merchant or Warlord, and nothing for others."""
    table = arrange(edition, **{role: Seat(city=["School of Magic"])})
    assert table.end_round().gold(role) == 2 + gain


@both_editions
def test_the_school_of_magic_scores_as_purple(edition):
    """R32, E59: it fills in for purple among the five colours, and for no other."""
    purple = Seat(city=["Manor", "Temple", "Tavern", "Prison", "School of Magic"])
    assert arrange(edition, king=purple).bonuses("king") == {"All five colours": 3}
    red = Seat(city=["Manor", "Temple", "Tavern", "Keep", "School of Magic"])
    assert arrange(edition, king=red).bonuses("king") == {}


@both_editions
@pytest.mark.parametrize(("build", "left"), [("Church", 1), ("Temple", 1)])
def test_the_poor_house(edition, build, left):
    """R33: a turn that ends with no gold gains 1, unasked, and one that ends with 1 does not."""
    table = arrange(edition, magician=Seat(hand=[build], city=["Poor House"]))
    assert table.play("magician", "gold", f"build {build}", "end").gold("magician") == left


@both_editions
@pytest.mark.parametrize(("hand", "left"), [([], TOP[:2]), (["Docks"], ["Docks"])])
def test_the_park(edition, hand, left):
    """R33: a turn that ends with no cards draws 2, unasked."""
    table = arrange(edition, king=Seat(hand=hand, city=["Park"]), deck=TOP).play("king", "gold")
    assert table.hand("king") == hand
    assert table.do("end").hand("king") == left


def test_the_hospital_lets_the_killed_gather_and_no_more():
    """R34: no income, build, ability or end-of-turn effect, and the Bishop protects nothing."""
    bishop = Seat(gold=2, city=["Hospital", "Temple", "Smithy", "Park"])
    table = arrange(bishop=bishop, assassin=Seat(), warlord=Seat())
    assert table.play("assassin", "kill Bishop").play("bishop").options() == ["gold", "cards"]
    assert table.do("gold").asked is None
    assert (table.gold("bishop"), table.hand("bishop")) == (4, [])
    assert table.play("warlord").offers("destroy bishop Temple")


def test_the_hospital_with_the_library_and_the_observatory():
    """R34: a killed Architect draws 3 and keeps 2, without his extra cards."""
    architect = Seat(city=["Hospital", "Library", "Observatory"])
    table = arrange(architect=architect, assassin=Seat(), deck=TOP)
    table.play("assassin", "kill Architect").play("architect", "cards", "keep Palace", "keep Manor")
    assert (table.asked, table.hand("architect")) == (None, ["Palace", "Manor"])


@pytest.mark.parametrize(
    ("owner", "crown", "gain"),
    [
        ("warlord", "bishop", 1),
        ("king", "bishop", 1),
        ("bishop", "bishop", 1),
        ("warlord", "king", 0),
    ],
)
def test_the_throne_room(owner, crown, gain):
    """R35: it pays when the crown goes to a different player, its owner too, and not otherwise."""
    seats = {"king": Seat(), "bishop": Seat(), "warlord": Seat(), owner: Seat(city=["Throne Room"])}
    assert arrange(**seats, crown=crown).play("king").gold(owner) == gain
