"""Calls, gathering, building and the deck."""

import pytest

from tests.helpers.positions import SEVEN, Seat, arrange, arrange_2016

TOP = ["Manor", "Castle", "Palace", "Temple", "Church", "Prison"]


def test_ranks_are_called_in_order():
    """R6: every rank is called from 1 to 8, held or not, and each holder is revealed."""
    table = arrange(warlord=Seat(), thief=Seat(), king=Seat(), bishop=Seat()).end_round()
    assert [event.rank for event in table.events("call")] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [(e.rank, e.seat) for e in table.events("reveal")] == [(2, 1), (4, 2), (5, 3), (8, 0)]


def test_the_order_of_a_kings_turn():
    """R6: revealed, robbed, crowned, paid income, and only then gathering and building."""
    table = arrange(thief=Seat(), king=Seat(gold=3, hand=["Temple"], city=["Manor"]))
    table.play("thief", "rob King").play("king", "gold", "build Temple", "end")
    order = ["reveal", "steal", "crown", "income", "gather_gold", "build", "end_turn"]
    assert [event.kind for event in table.events(*order)][-7:] == order


def test_the_merchants_gold_comes_before_gathering():
    """R6: income and the extra gold are there at the gather question."""
    table = arrange(merchant=Seat(city=["Tavern"])).play("merchant")
    assert (table.gold("merchant"), table.options()) == (2, ["gold", "cards"])


@pytest.mark.parametrize("edition", ["classic", "2016"])
@pytest.mark.parametrize("namer", ["assassin", "thief"])
def test_a_target_is_named_before_gathering(edition, namer):
    """R6: the Assassin and the Thief are asked for a target first."""
    table = arrange(edition, **{namer: Seat()}).play(namer)
    assert not table.offers("gold")
    assert table.do("none").offers("gold")


def test_the_architects_cards_come_after_gathering():
    """R6: the 2 extra cards are drawn once the kept card is chosen, and can be built."""
    table = arrange(architect=Seat(gold=1), deck=TOP).play("architect", "cards")
    assert table.hand("architect") == []
    table.do("keep Castle")
    assert table.hand("architect") == ["Castle", "Palace", "Temple"]
    assert table.offers("build Temple")


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_gathering_is_compulsory_and_once(edition):
    """R7: the turn cannot end before gathering, and gold gives 2, once."""
    table = arrange(edition, bishop=Seat()).play("bishop")
    assert "gather first" in table.refusal("end")
    assert table.do("gold").gold("bishop") == 2
    assert "already gathered" in table.refusal("gold")
    assert "already gathered" in table.refusal("cards")


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_gathering_cards(edition):
    """R7: the top 2 cards are drawn, and one must be kept."""
    table = arrange(edition, bishop=Seat(), deck=TOP).play("bishop", "cards")
    assert table.options() == ["keep Manor", "keep Castle"]
    table.do("keep Castle")
    assert (table.hand("bishop"), table.gold("bishop")) == (["Castle"], 0)


@pytest.mark.parametrize(
    ("role", "gold"), [("king", 1), ("bishop", 2), ("merchant", 3 + 1), ("warlord", 0)]
)
def test_colour_income(role, gold):
    """R8: each earner gets 1 gold for each district of its own colour, unasked."""
    city = ["Manor", "Temple", "Church", "Tavern", "Market", "Docks", "Keep"]
    assert arrange(**{role: Seat(city=city)}).play(role).gold(role) == gold


def test_a_new_district_pays_nothing():
    """R8: the Warlord is paid for the red districts he had, not for the one he builds."""
    table = arrange(warlord=Seat(hand=["Watchtower"], city=["Prison", "Fortress"]))
    table.play("warlord", "gold", "build Watchtower")
    assert not table.offers("income")
    assert table.do("end").gold("warlord") == 2 + 2 - 1


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_one_build_after_gathering_at_its_cost(edition):
    """R9: a build waits for the gathering, must be paid for, and is the turn's only one."""
    table = arrange(edition, magician=Seat(gold=2, hand=["Manor", "Temple", "Palace"]))
    assert "gather first" in table.play("magician").refusal("build Temple")
    assert "cannot afford" in table.do("gold").refusal("build Palace")
    table.do("build Manor")
    assert (table.gold("magician"), table.city("magician")) == (1, ["Manor"])
    assert table.hand("magician") == ["Temple", "Palace"]
    assert "limit" in table.refusal("build Temple")


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_architect_builds_three(edition):
    """R9: the Architect's fourth build is refused."""
    hand = ["Temple", "Tavern", "Watchtower", "Church"]
    table = arrange(edition, architect=Seat(gold=9, hand=hand))
    table.play("architect", "gold", "build Temple", "build Tavern", "build Watchtower")
    assert "limit" in table.refusal("build Church")


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_no_duplicates(edition):
    """R9: a city cannot hold a name twice."""
    table = arrange(edition, bishop=Seat(hand=["Temple"], city=["Temple"]))
    assert "duplicate" in table.play("bishop", "gold").refusal("build Temple")


def test_a_city_may_grow_past_eight():
    """R9: the Architect builds on in a complete city."""
    table = arrange(architect=Seat(gold=5, hand=["Temple", "Watchtower", "Manor"], city=SEVEN))
    table.play("architect", "gold", "build Temple", "build Watchtower", "build Manor")
    assert len(table.city("architect")) == 10


@pytest.mark.parametrize(
    ("role", "ability"),
    [
        ("magician", "swap king"),
        ("magician", "redraw Manor"),
        ("warlord", "destroy king Temple"),
        ("bishop", "smithy"),
        ("bishop", "laboratory Manor"),
        ("bishop", "museum Manor"),
        ("bishop", "armory king Temple"),
    ],
)
def test_when_optional_abilities_may_be_used(role, ability):
    """R10: before gathering and after building, not among drawn cards; and they may go unused."""
    city = ["Smithy", "Laboratory", "Museum", "Armory"]
    actor = Seat(gold=5, hand=["Manor", "Tavern"], city=city)
    table = arrange(**{role: actor}, king=Seat(city=["Temple"]), deck=["Castle"] * 4)
    assert table.play(role).offers(ability)
    assert not table.do("cards").offers(ability)
    assert table.do("keep Castle").offers(ability)
    assert table.do("build Tavern").offers(ability)
    assert table.do("end").asked is None


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_a_district_works_at_once(edition):
    """R11, E2: a Smithy can be used in the turn in which it is built, and not from the hand."""
    table = arrange(edition, bishop=Seat(gold=5, hand=["Smithy"])).play("bishop", "gold")
    assert not table.offers("smithy")
    assert len(table.do("build Smithy", "smithy").hand("bishop")) == 3


def test_a_district_stops_when_it_leaves():
    """R11: a Park destroyed in its owner's turn gives no cards at its end."""
    table = arrange(warlord=Seat(gold=5, city=["Park"]))
    assert table.play("warlord", "gold", "destroy warlord Park", "end").hand("warlord") == []


def test_spent_cards_go_under_the_deck():
    """R12: cards not kept, discarded and destroyed go to the bottom, and come round again."""
    warlord = Seat(hand=["Docks"], city=["Laboratory"])
    table = arrange(warlord=warlord, king=Seat(city=["Tavern"]), deck=TOP, fill=False)
    table.play("warlord")
    assert table.deck == ["Palace", "Temple", "Church", "Prison"]  # An Architect has drawn.
    table.do("cards", "keep Temple", "laboratory Docks", "destroy king Tavern")
    assert table.deck == ["Church", "Prison", "Palace", "Docks", "Tavern"]


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_a_short_deck_gives_what_it_has(edition):
    """R13, E37: the Smithy draws the last 2 cards at its full price."""
    table = arrange(edition, bishop=Seat(gold=2, city=["Smithy"]), deck=TOP[:2], fill=False)
    table.play("bishop", "smithy")
    assert (table.hand("bishop"), table.gold("bishop"), table.deck) == (TOP[:2], 0, [])


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_last_card_is_kept_unasked(edition):
    """R13, E37: gathering from a deck of one keeps that card."""
    table = arrange(edition, bishop=Seat(), deck=["Manor"], fill=False).play("bishop", "cards")
    assert (table.hand("bishop"), table.gold("bishop"), table.options()) == (["Manor"], 0, ["end"])


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_an_empty_deck(edition):
    """R13, E37: with no cards left, neither gathering cards nor the Smithy is on offer."""
    table = arrange(edition, bishop=Seat(gold=2, city=["Smithy"]), fill=False).play("bishop")
    assert table.options() == ["gold"]
    assert table.refusal("cards") == table.refusal("smithy") == "The deck is empty."


def test_what_is_public():
    """R14: another seat sees gold, hand sizes, cities, the deck's size and a Museum's count."""
    bishop = Seat(gold=3, hand=["Manor", "Docks"], city=["Museum"])
    table = arrange(bishop=bishop, warlord=Seat(), deck=["Temple"] * 3, fill=False)
    view = table.play("bishop", "museum Docks").view("warlord")
    assert (view.gold_of(0), view.hand_size(0), view.deck_size) == (3, 1, 3)
    (museum,) = view.city_of(0).districts
    assert (museum.card.name, museum.tucked) == ("Museum", 1)
    assert view.known_cards(0) == ()


def test_abilities_before_gathering():
    """E1: income and a district may be used before gathering, but an ordinary build may not."""
    table = arrange_2016(bishop=Seat(gold=1, hand=["Tavern"], city=["Temple", "Smithy"]))
    table.play("bishop")
    assert "gather first" in table.refusal("build Tavern")
    assert len(table.do("income", "smithy").hand("bishop")) == 4


def test_2016_income_counts_the_city_as_it_stands():
    """Income is asked for once, at any moment, and a district built this turn then counts."""
    table = arrange_2016(bishop=Seat(hand=["Church"], city=["Temple"])).play("bishop")
    assert table.gold("bishop") == 0
    assert table.do("gold", "build Church", "income").gold("bishop") == 2
    assert table.refusal("income")
    assert table.do("end").gold("bishop") == 2


def test_2016_collects_what_is_free_at_the_end():
    """Unclaimed income, the Merchant's gold and the crown come with `end`."""
    table = arrange_2016(king=Seat(city=["Manor"]), merchant=Seat(city=["Tavern", "Docks"]))
    assert table.play("king", "gold").crown != "king"
    assert (table.do("end").crown, table.gold("king")) == ("king", 3)
    assert table.play("merchant", "gold", "end").gold("merchant") == 2 + 2 + 1


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_two_characters_share_a_purse_but_not_a_turn(edition):
    """Each of a player's two turns has its own gathering, limit and uses of a district."""
    hand = ["Temple", "Tavern", "Watchtower", "Church"]
    seat = Seat(gold=9, hand=hand, city=["Smithy"], also="Warlord")
    table = arrange(edition, players=2, architect=seat)
    table.play("architect", "gold", "smithy", "build Temple", "end")
    table.play("warlord", "gold", "smithy", "build Tavern")
    assert "limit" in table.refusal("build Church")
    assert table.gold("architect") == 9 + 2 * (2 - 2 - 1)
