"""The board: 19 tiles with their 54 corners and 72 edges, and what lies on them for a whole game.

Tiles, corners and edges each count from 0, by rows from the top left.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Final, Self

from citadels.catan.engine.graph import UNCOLOURED, ColouredGraph
from citadels.catan.engine.hexgrid import HexNode, Position
from citadels.catan.engine.pieces import RESOURCES, Resource, bundle
from citadels.common.chance import Chance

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

HARBOUR_EDGES: Final = (0, 3, 17, 38, 61, 69, 66, 49, 18)
"""Clockwise from the top left, with two or three edges of the coast between them."""

_EMPTY: Final = ColouredGraph.from_edges(
    [(a, b, UNCOLOURED) for a, b in EDGE_CORNERS], [UNCOLOURED] * len(CORNERS)
)


def empty_graph() -> ColouredGraph:
    """Give the corners and edges as a coloured graph with nothing built."""
    return _EMPTY.copy()


_TILE_COUNTS: Final = bundle(wood=4, brick=3, sheep=4, wheat=4, stone=3)
LAND: Final = (*(kind for kind in RESOURCES for _ in range(_TILE_COUNTS[kind])), None)
"""The resource of each tile in the box. None is the desert."""

COUNTERS: Final = (8, 4, 6, 10, 9, 6, 5, 4, 10, 3, 5, 11, 2, 12, 11, 3, 8, 9)
HARBOURS: Final = (None, None, None, None, *RESOURCES)
"""The resource that each harbour takes 2:1. None takes any 3:1."""


@dataclass(frozen=True)
class Board:
    """Each tile's resource and counter, by rows, and the harbours, clockwise from the top left."""

    resources: tuple[Resource | None, ...]
    counters: tuple[int | None, ...]
    harbours: tuple[Resource | None, ...] = ()

    @classmethod
    def lay(
        cls,
        resources: Sequence[Resource | None],
        counters: Sequence[int] = COUNTERS,
        harbours: Sequence[Resource | None] = (),
    ) -> Self:
        """Lay resources by rows, and counters in a clockwise spiral that skips the desert."""
        if len(resources) != len(TILES) or None not in resources:
            raise ValueError(f"a board has {len(TILES)} tiles, with a desert among them")
        fertile = [tile for tile in SPIRAL if resources[tile] is not None]
        if len(counters) != len(fertile) or not all(2 <= n <= 12 and n != 7 for n in counters):
            raise ValueError(f"this board takes {len(fertile)} counters, from 2 to 12 but not 7")
        if len(harbours) not in (0, len(HARBOUR_EDGES)):
            raise ValueError(f"a board has {len(HARBOUR_EDGES)} harbours, or none")
        laid = dict(zip(fertile, counters, strict=True))
        return cls(tuple(resources), tuple(map(laid.get, TILES)), tuple(harbours))

    @classmethod
    def shuffled(cls, chance: Chance, *, with_harbours: bool = True) -> Self:
        """Lay the tiles and the harbours in random order, and the counters in their usual one."""
        land, harbours = list(LAND), list(HARBOURS)
        chance.shuffle(land)
        chance.shuffle(harbours)
        return cls.lay(land, COUNTERS, harbours if with_harbours else ())

    @property
    def harbour_corners(self) -> Mapping[int, Resource | None]:
        """The harbour at each corner that has one."""
        return MappingProxyType(self._harbour_corners)

    @cached_property
    def _harbour_corners(self) -> dict[int, Resource | None]:
        return {
            corner: harbour
            for edge, harbour in zip(HARBOUR_EDGES, self.harbours, strict=False)
            for corner in EDGE_CORNERS[edge]
        }

    def yields(self, corner: int) -> list[tuple[int, Resource, int]]:
        """List the tile, resource and counter of each producing tile at a corner."""
        return [
            (tile, resource, counter)
            for tile in CORNER_TILES[corner]
            if (resource := self.resources[tile]) is not None and (counter := self.counters[tile])
        ]


def ways_to_roll(number: int) -> int:
    """Count the throws of two dice, out of 36, that give a number."""
    return 6 - abs(7 - number)
