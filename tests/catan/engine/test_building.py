"""The set-up, and building for a price."""

import pytest

from citadels.catan import (
    BuildCity,
    BuildRoad,
    BuildSettlement,
    Game,
    IllegalActionError,
    IllegalBuildPositionError,
    InsufficientResourcesError,
    bundle,
)
from citadels.catan.engine.board import CORNER_TILES
from tests.helpers.catan_positions import PLENTY, Seat, arrange, hand, moves_of


@pytest.mark.parametrize("order", [[0, 1, 2, 2, 1, 0], [0, 1, 2, 3, 3, 2, 1, 0]])
def test_set_up_goes_round_and_back(order):
    """Each places a settlement and a road, twice, and only the second settlement pays."""
    game = Game.new(len(order) // 2, seed=2)
    asked, second = [], {}
    for decision, move in moves_of(game):
        if decision.ask == "roll":
            break
        asked.append((decision.seat, type(move)))
        if isinstance(move, BuildSettlement):
            second[decision.seat] = move.corner
    assert asked == [(seat, kind) for seat in order for kind in (BuildSettlement, BuildRoad)]
    assert decision.seat == 0
    for seat, corner in second.items():
        touched = [game.state.board.resources[tile] for tile in CORNER_TILES[corner]]
        assert hand(game, seat) == tuple(map(touched.count, range(5)))


def test_set_up_places():
    """The distance rule holds, and the second road must leave the second settlement."""
    game = Game.new(3, seed=1)
    for move in BuildSettlement(0), BuildRoad(0):
        game.apply(move)
    with pytest.raises(IllegalBuildPositionError, match="two edges away"):
        game.apply(BuildSettlement(1))
    for _ in range(9):
        game.apply(game.decision().options[-1])
    with pytest.raises(IllegalBuildPositionError, match="your new settlement"):
        game.apply(BuildRoad(1))


@pytest.mark.parametrize(
    ("move", "cost", "points"),
    [
        (BuildRoad(2), bundle(wood=1, brick=1), 1),
        (BuildSettlement(2), bundle(wood=1, brick=1, sheep=1, wheat=1), 2),
        (BuildCity(0), bundle(wheat=2, stone=3), 2),
    ],
)
def test_prices(move, cost, points):
    """The price goes back to the bank, and a second purchase finds the hand empty."""
    game = arrange(Seat(cost, settlements=[0], roads=[[0, 1, 2]]))
    game.apply(move)
    assert (hand(game), game.state.bank, game.scores()[0]) == (bundle(), [19] * 5, points)
    with pytest.raises(InsufficientResourcesError, match="You lack"):
        game.apply(move)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (BuildRoad(0), "a road there already"),
        (BuildRoad(30), "must start at one of your"),
        (BuildRoad(3), "through another player's building"),
        (BuildRoad(-1), "no such place"),
        (BuildSettlement(1), "two edges away"),
        (BuildSettlement(3), "a building there already"),
        (BuildSettlement(30), "on one of your roads"),
        (BuildSettlement(54), "no such place"),
        (BuildCity(3), "one of your settlements"),
        (BuildCity(20), "one of your settlements"),
    ],
)
def test_illegal_positions(move, rule):
    """A refusal names its rule."""
    game = arrange(Seat(PLENTY, [], [0], [20], [[0, 1, 2, 3]]), Seat(settlements=[3]))
    with pytest.raises(IllegalBuildPositionError, match=rule):
        game.apply(move)


def test_pieces_run_out():
    """There are 15 roads, 5 settlements and 4 cities."""
    fifteen_roads = [*range(7), *range(14, 6, -1), 17]
    game = arrange(Seat(PLENTY, [], [0, 2, 4, 6, 13], [30, 32, 34, 36], []))
    for move in BuildSettlement(50), BuildCity(0):
        with pytest.raises(IllegalActionError, match="are on the board"):
            game.apply(move)
    with pytest.raises(IllegalActionError, match="All of your roads"):
        arrange(Seat(PLENTY, roads=[fifteen_roads])).apply(BuildRoad(25))


def test_a_city_gives_its_settlement_back():
    """With all five settlements built, a city frees one."""
    game = arrange(Seat(PLENTY, settlements=[0, 2, 4, 6, 30], roads=[[30, 31, 32]]))
    game.apply(BuildCity(0))
    game.apply(BuildSettlement(32))
    assert game.scores()[0] == 7
