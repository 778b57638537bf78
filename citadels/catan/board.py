"""What lies on the island for a whole game: resources, counters and harbours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Final, Self

from citadels.catan.island import CORNER_TILES, EDGE_CORNERS, HARBOUR_EDGES, SPIRAL, TILES
from citadels.catan.pieces import RESOURCES, Resource, bundle
from citadels.common.chance import Chance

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
