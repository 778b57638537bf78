"""The shape of the board: 19 tiles, and the 54 corners and 72 edges that they share.

Tiles, corners and edges each count from 0, by rows from the top left.
"""

from __future__ import annotations

from typing import Final

from citadels.catan.graph import UNCOLOURED, ColouredGraph
from citadels.catan.hexgrid import Direction, HexNode, Position

_centre: HexNode[int] = HexNode()
_centre.generate(2)
_NODES: Final = list(_centre)
_POSITIONS: Final = _centre.positions((2, 5))

# From a tile's centre to its corners, clockwise from the top: side n starts at corner n.
_TO_CORNERS: Final = ((-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1))

TILE_POINTS: Final[tuple[Position, ...]] = tuple(
    (3 * row + 2, column) for row, column in map(_POSITIONS.__getitem__, _NODES)
)
"""Where each tile's centre is, on a lattice in which a tile is 4 high and 2 wide."""

_OUTLINES: Final = [[(y + dy, x + dx) for dy, dx in _TO_CORNERS] for y, x in TILE_POINTS]

CORNER_POINTS: Final = tuple(
    sorted(
        {point for outline in _OUTLINES for point in outline},
        key=lambda point: (point[0] // 3, point[1]),
    )
)
TILE_CORNERS: Final = tuple(tuple(map(CORNER_POINTS.index, outline)) for outline in _OUTLINES)

TILES: Final = range(len(TILE_POINTS))
CORNERS: Final = range(len(CORNER_POINTS))
CORNER_TILES: Final = tuple(
    tuple(tile for tile in TILES if corner in TILE_CORNERS[tile]) for corner in CORNERS
)
SPIRAL: Final = tuple(map(_NODES.index, _centre.clockwise()))


def _side(tile: int, side: int) -> tuple[int, int]:
    a, b = TILE_CORNERS[tile][side], TILE_CORNERS[tile][(side + 1) % 6]
    return min(a, b), max(a, b)


def _middle(ends: tuple[int, int]) -> Position:
    (y1, x1), (y2, x2) = CORNER_POINTS[ends[0]], CORNER_POINTS[ends[1]]
    return y1 + y2, x1 + x2


EDGE_CORNERS: Final = tuple(
    sorted({_side(tile, side) for tile in TILES for side in range(6)}, key=_middle)
)
EDGES: Final = range(len(EDGE_CORNERS))
TILE_EDGES: Final = tuple(
    tuple(EDGE_CORNERS.index(_side(tile, side)) for side in range(6)) for tile in TILES
)
"""Each tile's edges, in the order of `Direction`."""


def _coast() -> tuple[int, ...]:
    """List the edges that face the sea, clockwise from the top left."""
    coast: list[int] = []
    for tile in SPIRAL:
        sea = [not _NODES[tile].has_neighbour(direction) for direction in Direction]
        for first in range(6):
            if sea[first] and not sea[first - 1]:
                coast += [TILE_EDGES[tile][(first + side) % 6] for side in range(sum(sea))]
    return tuple(coast)


COAST: Final = _coast()
HARBOUR_EDGES: Final = tuple(COAST[place] for place in (1, 4, 8, 11, 14, 18, 21, 24, 28))

_EMPTY: Final = ColouredGraph.from_edges(
    [(a, b, UNCOLOURED) for a, b in EDGE_CORNERS], [UNCOLOURED] * len(CORNERS)
)


def empty_graph() -> ColouredGraph:
    """Give the corners and edges as a coloured graph with nothing built."""
    return _EMPTY.copy()
