"""A grid of hexagons, as nodes that know their neighbours and hold any content."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Generic, TypeVar

V = TypeVar("V")

Position = tuple[int, int]
"""A row and a column. Neighbours in a row are two columns apart."""


class Direction(Enum):
    """The six sides of a hexagon that stands on a point, clockwise. A value is a step."""

    NORTHEAST = (-1, 1)
    EAST = (0, 2)
    SOUTHEAST = (1, 1)
    SOUTHWEST = (1, -1)
    WEST = (0, -2)
    NORTHWEST = (-1, -1)

    def turned(self, sixths: int) -> Direction:
        """Turn clockwise by sixths of a circle."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + sixths) % 6]

    @property
    def opposite(self) -> Direction:
        """The way back."""
        return self.turned(3)

    def step(self, position: Position) -> Position:
        """Give the position next to `position` in this direction."""
        return position[0] + self.value[0], position[1] + self.value[1]


_CLOCKWISE = tuple(Direction)


class HexNode(Generic[V]):
    """One hexagon. Any node stands for the whole grid that it is connected to.

    >>> centre = HexNode("desert")
    >>> centre.generate(2)
    >>> [len(row) for row in centre.rows()]
    [3, 4, 5, 4, 3]
    """

    def __init__(self, content: V | None = None) -> None:
        self.content = content
        self._neighbours: dict[Direction, HexNode[V]] = {}

    def neighbour(self, direction: Direction) -> HexNode[V] | None:
        """Give the node on that side, if there is one."""
        return self._neighbours.get(direction)

    def has_neighbour(self, direction: Direction) -> bool:
        """Say whether there is a node on that side."""
        return direction in self._neighbours

    def is_connected(self, direction: Direction, other: HexNode[V]) -> bool:
        """Say whether `other` is on that side, and this node on the opposite side of `other`."""
        return self.neighbour(direction) is other and other.neighbour(direction.opposite) is self

    def add(self, direction: Direction, other: HexNode[V]) -> None:
        """Make a link in one direction only. `connect` is what keeps a grid valid."""
        if other is self:
            raise ValueError("a node cannot be its own neighbour")
        if self._neighbours.setdefault(direction, other) is not other:
            raise ValueError(f"there is another node to the {direction.name.lower()}")

    def connect(self, direction: Direction, other: HexNode[V]) -> None:
        """Put `other` and its grid on that side, and link all nodes that then touch.

        Raises ValueError and changes nothing if a place would hold two nodes, or a node two places.
        """
        grid = self.positions()
        joining = other.positions(direction.value)
        nodes = {position: node for node, position in grid.items()}
        for node, position in joining.items():
            if nodes.setdefault(position, node) is not node or grid.get(node, position) != position:
                raise ValueError(f"the node does not fit to the {direction.name.lower()}")
        _link(nodes)

    def fill_neighbourhood(self) -> None:
        """Put an empty node on each free side."""
        self.generate(1)

    def generate(self, radius: int) -> None:
        """Put an empty node in each free place within `radius` steps of this one."""
        if radius < 0:
            raise ValueError("a radius cannot be negative")
        nodes = {position: node for node, position in self.positions().items()}
        for row in range(-radius, radius + 1):
            reach = 2 * radius - abs(row)
            for column in range(-reach, reach + 1, 2):
                nodes.setdefault((row, column), HexNode())
        _link(nodes)

    def is_valid(self) -> bool:
        """Say whether the grid lies flat: one node a place, linked to just those it touches."""
        positions = self.positions()
        nodes = {position: node for node, position in positions.items()}
        return len(nodes) == len(positions) and all(
            node.neighbour(direction) is nodes.get(direction.step(position))
            for node, position in positions.items()
            for direction in Direction
        )

    def positions(self, origin: Position = (0, 0)) -> dict[HexNode[V], Position]:
        """Give the place of each node of the grid, with this one at `origin`."""
        found = {self: origin}
        queue = [self]
        for node in queue:
            for direction, neighbour in node._neighbours.items():
                if neighbour not in found:
                    found[neighbour] = direction.step(found[node])
                    queue.append(neighbour)
        return found

    def rows(self) -> list[list[HexNode[V]]]:
        """List the rows from the top, each from left to right."""
        rows: dict[int, list[HexNode[V]]] = {}
        for node, (row, _) in sorted(self.positions().items(), key=lambda item: item[1]):
            rows.setdefault(row, []).append(node)
        return list(rows.values())

    def __iter__(self) -> Iterator[HexNode[V]]:
        """Go through the grid by rows, from the top left to the bottom right."""
        return (node for row in self.rows() for node in row)

    def clockwise(self) -> Iterator[HexNode[V]]:
        """Go through the grid in a clockwise spiral, from the top left to the centre."""
        left = dict.fromkeys(self)
        while left:
            # Only a ragged grid has a dead end, from which the spiral starts again.
            node: HexNode[V] | None = next(iter(left))
            heading = Direction.EAST
            while node is not None:
                yield node
                del left[node]
                ways = (heading.turned(turn) for turn in range(-1, 5))
                way = next((way for way in ways if node.neighbour(way) in left), None)
                node, heading = (node.neighbour(way), way) if way else (None, heading)

    def describe(self, show: Callable[[V | None], str] = str, *, clockwise: bool = False) -> str:
        """Put the contents on one line, by rows or in the spiral, each as `show` writes it."""
        return " ".join(show(node.content) for node in (self.clockwise() if clockwise else self))


def _link(nodes: dict[Position, HexNode[V]]) -> None:
    for position, node in nodes.items():
        for direction in Direction:
            if (neighbour := nodes.get(direction.step(position))) is not None:
                node.add(direction, neighbour)
