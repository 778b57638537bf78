"""The 2016 edition's Thief, Spy, Blackmailer, Wizard and Seer."""

import pytest

from citadels import Game, InputError
from tests.helpers.positions import Seat, arrange_2016

TOP = ["Manor", "Castle", "Palace"]


def threatened(seat, real=True, **others):
    """Play on to the call of a threatened King. The Blackmailer has taken 2 gold."""
    table = arrange_2016(blackmailer=Seat(), king=seat, **others)
    table.play("blackmailer", "threaten King", "threaten Warlord")
    return table.do("real King" if real else "real Warlord").play("king")


def test_a_theft_comes_before_the_gathering():
    """E21: the victim is robbed at the reveal, and keeps what it gathers."""
    table = arrange_2016(thief=Seat(), king=Seat(gold=5)).play("thief", "rob King")
    table.play("king", "gold")
    assert (table.gold("thief"), table.gold("king")) == (2 + 5, 2)


def test_the_thief_and_the_blackmailer_never_meet():
    """E21: they share a rank, so no cast has both."""
    with pytest.raises(InputError, match="both rank 2"):
        Game.new(4, 1, cast="thief,blackmailer")


def test_a_threatened_player_gathers_with_library_and_observatory():
    """E4: both work before the threat is settled."""
    table = threatened(Seat(city=["Library", "Observatory"]), deck=TOP).do("cards")
    assert (table.hand("king"), table.options()) == (TOP, ["yes", "no"])


def test_gold_owed_to_yourself_stays_put():
    """E3: the Thief may rob his own second character, which moves nothing."""
    table = arrange_2016(players=2, thief=Seat(gold=3, also="King")).play("thief", "rob King")
    assert table.play("king").gold("thief") == 5


def test_a_threat_on_your_own_character_costs_nothing():
    """E3: the Blackmailer may threaten his own second character, and not himself."""
    table = arrange_2016(players=2, blackmailer=Seat(gold=3, also="King")).play("blackmailer")
    assert table.refusal("threaten Blackmailer")
    table.do("threaten King", "threaten Bishop", "real King").play("king", "gold", "end")
    assert table.gold("blackmailer") == 3 + 2 + 2


def test_the_blackmailers_targets():
    """Two threats go on two characters: not rank 1, himself or the killed one."""
    table = arrange_2016(assassin=Seat(), blackmailer=Seat()).play("assassin", "kill King")
    assert table.play("blackmailer").options("threaten") == ["3", "5", "6", "7", "8"]
    assert table.do("threaten 5").options("threaten") == ["3", "6", "7", "8"]
    assert table.do("threaten 3").options() == ["real 3", "real 5"]


def test_a_bribe_follows_the_gathering_and_precedes_all_else():
    """E1, E4, E21: first only the gathering, with the Gold Mine; then half, rounded down."""
    table = threatened(Seat(gold=4, hand=["Temple"], city=["Manor", "Gold Mine", "Smithy"]))
    assert table.options() == ["gold", "cards"]
    assert table.do("gold").options() == ["yes", "no"]
    assert table.crown != "king"
    table.do("yes")
    assert (table.gold("king"), table.gold("blackmailer")) == (4, 2 + 3)
    assert table.options() == ["build Temple", "end", "income", "crown", "smithy"]


@pytest.mark.parametrize(
    ("real", "shown", "left"), [(True, "yes", 0), (True, "no", 6), (False, "yes", 6)]
)
def test_refusing_the_bribe(real, shown, left):
    """Only the real threat, and only if shown, takes all the gold. The turn then goes on."""
    table = threatened(Seat(gold=4), real).do("gold", "no")
    assert table.asked == "blackmailer"
    table.do(shown)
    assert (table.gold("king"), table.gold("blackmailer")) == (left, 2 + 6 - left)
    assert table.asked == "king"


def test_a_bribe_with_one_gold_is_free():
    """E22: it costs 0, and the real threat is gone."""
    table = threatened(Seat(gold=1), deck=TOP).do("cards", "keep Manor", "yes")
    assert (table.asked, table.gold("king"), table.gold("blackmailer")) == ("king", 1, 2)


def test_a_warrant_and_a_threat_on_one_character():
    """E22: both take effect."""
    table = arrange_2016(magistrate=Seat(), blackmailer=Seat(), king=Seat(hand=["Temple"]))
    table.play("magistrate", "warrant King", "warrant 5", "warrant 6", "real King")
    table.play("blackmailer", "threaten King", "threaten 5", "real King")
    table.play("king", "gold", "yes", "build Temple", "yes")
    assert (table.gold("blackmailer"), table.city("magistrate")) == (3, ["Temple"])


@pytest.mark.parametrize(("gold", "taken"), [(5, 2), (1, 1), (0, 0)])
def test_the_spy(gold, taken):
    """E23: each match earns a coin, as far as the victim's go, and always a card. Once a turn."""
    king = Seat(gold=gold, hand=["Tavern", "Docks", "Temple"])
    table = arrange_2016(spy=Seat(), king=king, deck=TOP).play("spy", "spy king green")
    assert (table.gold("spy"), table.gold("king")) == (taken, gold - taken)
    assert (table.hand("spy"), table.hand("king")) == (TOP[:2], king.hand)
    assert table.options() == ["gold", "cards"]


@pytest.mark.parametrize(("color", "matches"), [("purple", 3), ("yellow", 0), ("red", 0)])
def test_the_spy_sees_uniques_as_unique(color, matches):
    """E24: a Haunted Quarter, School of Magic or Secret Vault in a hand is purple only."""
    king = Seat(gold=5, hand=["Haunted Quarter", "School of Magic", "Secret Vault"])
    table = arrange_2016(spy=Seat(), king=king).play("spy", f"spy king {color}")
    assert table.gold("spy") == matches


def test_the_wizard_may_hold_the_card():
    """He picks any card of the hand, once, and need not build it."""
    table = arrange_2016(wizard=Seat(gold=5), king=Seat(hand=["Manor", "Docks"]))
    assert table.play("wizard", "look king").options() == ["take Manor", "take Docks"]
    table.do("take Docks", "no")
    assert (table.hand("wizard"), table.hand("king")) == (["Docks"], ["Manor"])
    assert table.options() == ["gold", "cards"]


def test_the_wizards_instant_build():
    """E25: it may precede the gathering, is paid for and taxed, and is outside the limit."""
    wizard = Seat(gold=4, hand=["Temple"])
    table = arrange_2016(wizard=wizard, king=Seat(hand=["Manor"]), cast=["Tax Collector"])
    table.play("wizard", "look king", "take Manor", "build Manor")
    assert (table.gold("wizard"), table.view().pot) == (0, 1)
    assert table.do("gold", "build Temple").city("wizard") == ["Manor", "Temple"]


@pytest.mark.parametrize(
    ("card", "payment"),
    [
        ("Palace", ["framework Palace"]),
        ("Necropolis", ["necropolis Framework"]),
        ("Thieves' Den", ["den Docks", "den Castle", "done"]),
    ],
)
def test_the_wizard_pays_in_any_way(card, payment):
    """E25: by Framework, by sacrifice or in cards, and still outside the limit."""
    wizard = Seat(gold=4, hand=["Docks", "Castle", "Temple"], city=["Framework"])
    table = arrange_2016(wizard=wizard, king=Seat(hand=[card]))
    table.play("wizard", "look king", f"take {card}", *payment, "gold", "build Temple")
    assert table.city("wizard")[-2:] == [card, "Temple"]


def test_the_wizard_gets_nothing_from_an_empty_hand():
    """E25: the ability is spent."""
    table = arrange_2016(wizard=Seat(), king=Seat()).play("wizard", "look king")
    assert (table.hand("wizard"), table.options()) == ([], ["gold", "cards"])


def test_the_wizard_builds_duplicates():
    """Both the card that he takes and his usual build may repeat a name."""
    wizard = Seat(hand=["Temple"], city=["Temple"])
    table = arrange_2016(wizard=wizard, king=Seat(hand=["Temple"]))
    table.play("wizard", "gold", "build Temple", "look king", "take Temple", "build Temple")
    assert table.city("wizard") == ["Temple"] * 3


def test_the_seer():
    """E26: she takes from all who have cards, then gives each any card, even the one taken."""
    table = arrange_2016(
        seer=Seat(hand=["Temple"]), king=Seat(hand=["Manor"]), bishop=Seat(hand=["Docks"])
    )
    table.play("seer", "foresee")
    assert table.options("give") == ["Temple", "Manor", "Docks"]
    table.do("give Temple", "give Docks")
    assert [table.hand(role) for role in table.roles] == [["Manor"], ["Temple"], ["Docks"], []]
    assert table.options() == ["gold", "cards"]


def test_the_seer_takes_at_random():
    """Any card of a hand may be the one."""
    taken = set()
    for seed in range(12):
        table = arrange_2016(seer=Seat(), king=Seat(hand=TOP), seed=seed).play("seer", "foresee")
        taken.update(table.hand("seer"))
    assert taken == set(TOP)


@pytest.mark.parametrize("role", ["seer", "scholar"])
def test_a_limit_of_two(role):
    """The Seer and the Scholar build twice, and no more."""
    table = arrange_2016(**{role: Seat(gold=3, hand=["Temple", "Tavern", "Watchtower"])})
    table.play(role, "gold", "build Temple", "build Tavern")
    assert "limit" in table.refusal("build Watchtower")
