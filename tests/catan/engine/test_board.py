"""The island's shape, and what is laid on it."""

from collections import Counter

import pytest

from citadels.catan import Board, Game
from citadels.catan.engine import board as island
from citadels.catan.engine.board import COUNTERS, LAND


def touch(edge, other):
    """Tell whether two edges share a corner."""
    return not {*island.EDGE_CORNERS[edge]}.isdisjoint(island.EDGE_CORNERS[other])


def test_tiles_share_corners_and_edges():
    """There are 19 tiles, 54 corners and 72 edges, and the harbours go round a coast of 30."""
    assert (len(island.TILES), len(island.CORNERS), len(island.EDGES)) == (19, 54, 72)
    assert Counter(map(len, island.CORNER_TILES)) == {1: 18, 2: 12, 3: 24}
    uses = Counter(edge for edges in island.TILE_EDGES for edge in edges)
    coast = {edge for edge in uses if uses[edge] == 1}
    assert (len(coast), coast.issuperset(island.HARBOUR_EDGES)) == (30, True)
    around = [0]
    while ahead := [edge for edge in coast - {*around} if touch(edge, around[-1])]:
        around.append(min(ahead))
    assert len(around) == 30
    assert list(map(around.index, island.HARBOUR_EDGES)) == [0, 3, 7, 10, 13, 17, 20, 23, 27]


@pytest.mark.parametrize(
    ("desert", "by_rows"),
    [
        (9, [8, 4, 6, 11, 2, 12, 10, 5, 9, None, 11, 9, 3, 8, 3, 6, 10, 4, 5]),
        (1, [8, None, 4, 5, 11, 2, 6, 3, 8, 9, 12, 10, 10, 3, 11, 9, 4, 5, 6]),
    ],
)
def test_counters_spiral_in_and_skip_the_desert(desert, by_rows):
    """Resources lie by rows, and counters clockwise from the top left."""
    land = [*LAND[:desert], None, *LAND[desert:18]]
    board = Board.lay(land)
    assert (list(board.resources), list(board.counters)) == (land, by_rows)


def test_a_new_board():
    """The box's tiles and nine separate harbours are laid, and the robber is in the desert."""
    view = Game.new(seed=3).view(0)
    tiles = Counter(map(str, view.board.resources))
    assert tiles == {"wood": 4, "wheat": 4, "sheep": 4, "brick": 3, "stone": 3, "None": 1}
    assert Counter(view.board.harbour_corners.values()) == {None: 8, 0: 2, 1: 2, 2: 2, 3: 2, 4: 2}
    assert view.board.resources[view.table().robber] is None
    assert view.board != Game.new(seed=4).view(0).board


@pytest.mark.parametrize(
    "parts", [(LAND[1:],), (LAND, COUNTERS[1:]), (LAND, [7] * 18), (LAND, COUNTERS, [None])]
)
def test_wrong_parts(parts):
    """A board with parts missing is refused."""
    with pytest.raises(ValueError, match="board"):
        Board.lay(*parts)
