"""Production, the robber and the course of a turn."""

from collections import Counter

import pytest

from citadels.catan import (
    BuyCard,
    Discard,
    EndTurn,
    IllegalActionError,
    InsufficientResourcesError,
    MoveRobber,
    Roll,
    Steal,
    bundle,
)
from citadels.catan.engine.events import Stole, Withheld
from tests.helpers.catan_positions import PLENTY, SHEEP, STONE, WOOD, Seat, arrange, hand, load_dice


def rolled(total, *seats, robber=9):
    """Arrange a position and roll; give the game and the events."""
    game = arrange(*seats, rolled=False)
    game.state.robber = robber
    load_dice(game, total)
    return game, game.apply(Roll())


def test_dice_are_fair():
    """The sum has the triangular spread of two dice."""
    game = arrange()
    sums = Counter()
    for _ in range(1800):
        game.state.pending[:] = [("turn", 0), ("roll", 0)]
        sums[sum(game.apply(Roll())[0].dice)] += 1
    assert all(abs(sums[n] - 50 * (6 - abs(7 - n))) < 40 for n in range(2, 13))


def test_a_roll_pays_settlements_and_cities():
    """A settlement gets one card and a city two, unless the robber is on the tile."""
    seats = Seat(settlements=[0]), Seat(cities=[2]), Seat(settlements=[6])
    game, _ = rolled(8, *seats)
    assert [hand(game, seat) for seat in range(3)] == [bundle(wood=1), bundle(wood=2), bundle()]
    assert rolled(8, *seats, robber=0)[0].state.bank == [19] * 5


@pytest.mark.parametrize(("hoard", "wood"), [(16, [1, 2]), (17, [0, 0])])
def test_a_short_bank_pays_no_one_that_resource(hoard, wood):
    """The bank pays a resource in full or not at all, and other resources as usual."""
    game, events = rolled(8, Seat(settlements=[0, 41]), Seat(cities=[2]), Seat(bundle(wood=hoard)))
    assert [hand(game, seat)[WOOD] for seat in (0, 1)] == wood
    assert sum(hand(game)) == wood[0] + 1
    assert (Withheld(WOOD) in events) == (hoard == 17)


def test_seven_takes_half_of_large_hands():
    """Hands of 8, 7 and 9 lose 4, 0 and 4, in turn order, before the robber moves."""
    game, _ = rolled(7, Seat(bundle(wood=8)), Seat(bundle(sheep=7)), Seat(bundle(stone=9)))
    with pytest.raises(InsufficientResourcesError):
        game.apply(Discard(SHEEP))
    with pytest.raises(IllegalActionError, match="Discard half"):
        game.apply(MoveRobber(0))
    for resource in [WOOD] * 4 + [STONE] * 4:
        game.apply(Discard(resource))
    assert [sum(hand(game, seat)) for seat in range(3)] == [4, 7, 5]
    assert game.decision()[:2] == (0, "robber")


@pytest.mark.parametrize("tile", [9, 19, -1])
def test_robber_must_move_on_land(tile):
    """The same tile and the sea are refused, and the question stays."""
    game, _ = rolled(7)
    with pytest.raises(IllegalActionError, match="The robber must"):
        game.apply(MoveRobber(tile))
    assert game.decision().ask == "robber"


def test_robbing():
    """Only a neighbour of the robber is robbed, and only the two see the card."""
    sheep = bundle(sheep=1)
    game, _ = rolled(7, Seat(), Seat(sheep, [], [0]), Seat(sheep, [], [2]), Seat(sheep, [], [6]))
    game.apply(MoveRobber(0))
    assert game.decision().options == [Steal(1), Steal(2)]
    with pytest.raises(IllegalActionError, match="beside the robber"):
        game.apply(Steal(3))
    (theft,) = game.apply(Steal(2))
    assert (hand(game), hand(game, 2)) == (sheep, bundle())
    assert [theft.seen_by(seat).resource for seat in (0, 1, 2, None)] == [SHEEP, None, SHEEP, None]


def test_a_lone_victim_is_robbed_at_once():
    """An empty hand and one's own are no choice."""
    game, _ = rolled(
        7, Seat(bundle(wood=1), [], [9]), Seat(bundle(sheep=1), [], [0]), Seat(cities=[2])
    )
    assert game.apply(MoveRobber(0))[-1] == Stole(0, 1, SHEEP)
    assert game.decision().ask == "turn"


def test_one_roll_comes_before_building_and_ending():
    """A turn is a roll, then anything else, and then the next seat's."""
    game = arrange(Seat(PLENTY), rolled=False)
    for move in BuyCard(), EndTurn():
        with pytest.raises(IllegalActionError, match="Roll the dice first"):
            game.apply(move)
    load_dice(game, 2)
    game.apply(Roll())
    with pytest.raises(IllegalActionError, match="rolled already"):
        game.apply(Roll())
    game.apply(EndTurn())
    assert game.decision()[:2] == (1, "roll")


def test_a_game_that_cannot_end_stops():
    """After turn 1,000 there is no winner, and no further move."""
    game = arrange()
    while decision := game.decision():
        game.apply(decision.options[0])
    assert (game.state.turn, game.winner) == (1000, None)
    with pytest.raises(IllegalActionError, match="over"):
        game.apply(Roll())
