"""Districts that are used once a turn, or that ask a question."""

import pytest

from tests.helpers.positions import SEVEN, SIX, Seat, arrange, arrange_2016

TOP = ["Manor", "Castle", "Palace", "Church", "Docks"]
both_editions = pytest.mark.parametrize("edition", ["classic", "2016"])


@both_editions
def test_the_smithy(edition):
    """Once a turn, 2 gold buy 3 cards."""
    table = arrange(edition, king=Seat(gold=1, city=["Smithy"]), deck=TOP).play("king")
    assert "costs 2 gold" in table.refusal("smithy")
    assert (table.do("gold", "smithy").gold("king"), table.hand("king")) == (1, TOP[:3])
    assert "already" in table.refusal("smithy")


@pytest.mark.parametrize(("edition", "gold"), [("classic", 1), ("2016", 2)])
def test_the_laboratory(edition, gold):
    """Once a turn, a card is discarded for gold."""
    table = arrange(edition, king=Seat(hand=["Manor", "Docks"], city=["Laboratory"]))
    table.play("king", "laboratory Docks")
    assert (table.gold("king"), table.hand("king"), table.deck[-1]) == (gold, ["Manor"], "Docks")
    assert "already" in table.refusal("laboratory Manor")


@both_editions
def test_the_museum(edition):
    """Once in each of its owner's turns a card goes under it, and each scores 1."""
    king = Seat(hand=["Manor", "Docks"], city=["Museum"], also="Bishop")
    table = arrange(edition, players=2, king=king).play("king", "museum Docks")
    assert "already" in table.refusal("museum Manor")
    assert table.play("bishop", "museum Manor").bonuses("king") == {"Museum": 2}


def test_cards_under_the_museum_are_not_in_hand():
    """R29: the Map Room does not score them, and the Park sees an empty hand."""
    table = arrange(king=Seat(hand=["Docks"], city=["Museum", "Map Room", "Park"]), deck=TOP)
    assert table.play("king", "museum Docks").bonuses("king") == {"Museum": 1}
    assert table.do("gold", "end").hand("king") == TOP[:2]


@pytest.mark.parametrize("answer", ["take", "decline"])
def test_the_lighthouse(answer):
    """R28: its builder sees the deck sorted by name; taken from or not, it is then shuffled."""
    orders = set()
    for seed in range(4):
        table = arrange(king=Seat(gold=1, hand=["Lighthouse"]), deck=TOP, fill=False, seed=seed)
        table.play("king", "gold", "build Lighthouse")
        assert table.options() == [*[f"keep {name}" for name in sorted(TOP)], "none"]
        assert table.view("magician").step.cards == ()
        table.do("keep Palace" if answer == "take" else "none")
        assert table.hand("king") == ["Palace"] * (answer == "take")
        assert sorted(table.deck + table.hand("king")) == sorted(TOP)
        orders.add(tuple(table.deck))
    assert len(orders) > 2


def bell_tower(city, **others):
    """Play on to the question whether the Bishop, in the second seat, rings his Bell Tower."""
    bishop = Seat(gold=5, hand=["Bell Tower"], city=city)
    king = others.pop("king", Seat())
    return arrange(king=king, bishop=bishop, **others).play("bishop", "gold", "build Bell Tower")


def test_a_rung_bell_tower_completes_cities_of_seven():
    """R36: the ringer's comes first, then the others from that seat; they are safe, and it ends."""
    warlord = Seat(city=["Armory"])
    table = bell_tower(SIX, king=Seat(city=SEVEN), warlord=warlord, merchant=Seat(city=SEVEN))
    assert table.completed == []
    assert table.do("yes").completed == ["bishop", "merchant", "king"]
    assert "complete" in table.play("warlord").refusal("destroy king Tavern")
    assert "complete" in table.refusal("armory king Tavern")
    assert table.end_round().game.over
    assert table.bonuses("bishop") == {"First complete city": 4}
    assert table.bonuses("king") == {"Complete city": 2}


def test_a_rung_bell_tower_holds_for_later_builds():
    """R36: another player's seventh district completes that city."""
    table = bell_tower([], merchant=Seat(hand=["Temple"], city=SIX)).do("yes")
    assert table.play("merchant", "gold", "build Temple").completed == ["merchant"]


def test_a_bell_tower_need_not_be_rung():
    """R36: unrung, it changes nothing."""
    table = bell_tower(SIX).do("no")
    assert (table.view().goal, table.end_round().game.over) == (8, False)


@pytest.mark.parametrize(("city", "over"), [(SEVEN, True), (SIX, False)])
def test_a_destroyed_bell_tower(city, over):
    """R37: 8 are needed again, but a city that was complete stays so and ends the game."""
    merchant = Seat(city=["Armory"])
    warlord = Seat(hand=["Temple"], city=[*SIX[:5], "Manor"])
    table = bell_tower(
        [], king=Seat(city=["Castle", *city[1:]]), merchant=merchant, warlord=warlord
    )
    table.do("yes").play("merchant", "armory bishop Bell Tower")
    table.play("warlord", "gold", "build Temple")
    assert (table.view().goal, table.completed) == (8, ["king"] * over)
    assert table.end_round().game.over == over


def theater(players, seed=0):
    """Play a selection up to the question for the Theater's owner, `a`."""
    seats = {name: Seat(city=["Theater"] * (name == "a")) for name in "abcd"[:players]}
    table = arrange_2016(players=players, drafting=True, seed=seed, **seats)
    while (decision := table.game.advance()).question in ("pick", "set aside"):
        table.game.apply(decision.options[0])
    return table


def test_the_theater_swaps_blind():
    """E53, E54: the owner names just a player, who is not asked; each then has the other's card."""
    table = theater(4)
    (own,), (theirs,) = table.view("a").ranks, table.view("c").ranks
    assert (table.asked, table.options()) == ("a", ["theater 2", "theater 3", "theater 4", "no"])
    table.do("theater c")
    assert (table.view("a").ranks, table.view("c").ranks) == ((theirs,), (own,))
    assert table.view().called == 1


def test_the_theater_may_be_declined():
    """The characters stay, and the owner is asked again after the next selection."""
    table = theater(4)
    held = table.view("a").ranks
    assert table.do("no").view("a").ranks == held
    table.end_round()
    while (decision := table.game.advance()).question == "pick":
        table.game.apply(decision.options[0])
    assert table.offers("theater b")


@pytest.mark.parametrize("players", [2, 3])
def test_the_theater_with_two_characters_each(players):
    """E53: the owner picks which to give, and takes either of the other's at random."""
    taken = set()
    for seed in range(10):
        table = theater(players, seed)
        (kept, given), theirs = table.view("a").ranks, table.view("b").ranks
        table.do(f"theater b {given}")
        (new,) = set(table.view("a").ranks) - {kept}
        assert set(table.view("b").ranks) == {given, *theirs} - {new}
        taken.add(theirs.index(new))
    assert taken == {0, 1}


def test_who_learns_of_a_theater_swap():
    """E54: all are told which two players swapped, and only those two the cards."""
    table = theater(4).do("theater c")
    for role in "abcd":
        (swap,) = table.events("swap_characters", seen_by=role)
        assert (swap.seat, swap.other) == (0, 2)
        ranks = [event.rank for event in table.events("new_character", seen_by=role)]
        assert ranks == (
            [*table.view("a").ranks, *table.view("c").ranks] if role in "ac" else [0, 0]
        )
