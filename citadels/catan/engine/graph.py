"""A coloured graph, with the rules for building on it, and its file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Final, Self

from citadels.common.errors import InputError
from citadels.common.files.field_errors import cannot_load
from citadels.common.files.reading import read_text
from citadels.common.text import quoted
from citadels.common.wording import Text, sentences, series

NO_EDGE: Final = 0
UNCOLOURED: Final = 7
PLAYERS: Final = range(1, 6)
COLOUR_NAMES: Final = {
    1: Text("red"),
    2: Text("yellow"),
    3: Text("green"),
    4: Text("blue"),
    5: Text("orange"),
    UNCOLOURED: Text("uncoloured"),
}

# Made once, since bots try many sites.
_VERTEX_TAKEN: Final = Text("There is a building there already.")
_TOO_CLOSE: Final = Text("A settlement must be at least two edges away from every building.")


def _check_colour(colour: int) -> int:
    """Return `colour` if a vertex or an edge may have it, and raise `InputError` if not."""
    if colour not in COLOUR_NAMES:
        known = series(sentences(code, name) for code, name in COLOUR_NAMES.items())
        raise InputError("colour {n} is not one of {known}.", n=str(colour), known=known)
    return colour


class ColouredGraph:
    """An undirected graph in which player N's roads and settlements have colour N.

    >>> graph = ColouredGraph([[0, 7], [7, 0]], [1, 7])
    >>> graph.build_road(2, 0, 1), graph.build_road(1, 0, 1)
    (False, True)

    Vertices count from 0, and so do edges: `edges[n]` gives the ends of edge n, and `links[v]`
    maps each neighbour of v to the edge that leads there. Read the attributes freely, and change
    colours only through the methods.
    """

    __slots__ = ("_reached", "edge_colours", "edges", "links", "vertex_colours")

    def __init__(self, adjacency: Sequence[Sequence[int]], vertex_colours: Sequence[int]) -> None:
        """Take a symmetric matrix of edge colours, with 0 for no edge, and a colour a vertex."""
        size = len(vertex_colours)
        if len(adjacency) != size or any(len(row) != size for row in adjacency):
            raise ValueError(f"{size} vertices need a matrix of {size} rows and {size} columns")
        edges = []
        for a, row in enumerate(adjacency):
            for b in range(a, size):
                if row[b] != adjacency[b][a]:
                    raise ValueError(f"the matrix gives edge {a},{b} two colours")
                if row[b] != NO_EDGE:
                    edges.append((a, b, row[b]))
        self._fill(edges, vertex_colours)

    @classmethod
    def from_edges(cls, edges: Iterable[tuple[int, int, int]], colours: Sequence[int]) -> Self:
        """Make a graph from `(end, end, colour)` for each edge, and the vertices' colours."""
        graph = cls.__new__(cls)
        graph._fill(list(edges), colours)
        return graph

    def _fill(self, edges: list[tuple[int, int, int]], colours: Sequence[int]) -> None:
        self.vertex_colours = [_check_colour(colour) for colour in colours]
        self.edge_colours = [_check_colour(colour) for _, _, colour in edges]
        self.edges = tuple((a, b) for a, b, _ in edges)
        self.links: tuple[dict[int, int], ...] = tuple({} for _ in colours)
        # The vertices at which each player has a settlement or the end of a road.
        self._reached: dict[int, set[int]] = {colour: set() for colour in COLOUR_NAMES}
        for edge, (a, b, colour) in enumerate(edges):
            if a == b or not (self._has(a) and self._has(b)) or b in self.links[a]:
                raise ValueError(f"edge {a},{b} must join two vertices, and be given once")
            self.links[a][b] = self.links[b][a] = edge
            self._reached[colour].update((a, b))
        for vertex, colour in enumerate(colours):
            self._reached[colour].add(vertex)
        self._reached[UNCOLOURED].clear()

    def copy(self) -> Self:
        """Make a graph of the same shape, whose colours are its own."""
        twin = self.__new__(type(self))
        twin.edges, twin.links = self.edges, self.links
        twin.vertex_colours = self.vertex_colours.copy()
        twin.edge_colours = self.edge_colours.copy()
        twin._reached = {colour: vertices.copy() for colour, vertices in self._reached.items()}
        return twin

    def adjacency_row(self, vertex: int) -> list[int]:
        """Give the colour of the edge from `vertex` to each vertex, or 0 where there is none."""
        row = [NO_EDGE] * len(self.links)
        for neighbour, edge in self.links[vertex].items():
            row[neighbour] = self.edge_colours[edge]
        return row

    def adjacency_matrix(self) -> list[list[int]]:
        """Give the colours of all edges, in the form that the constructor takes."""
        return [self.adjacency_row(vertex) for vertex in range(len(self.links))]

    def edge_between(self, a: int, b: int) -> int | None:
        """Give the number of the edge that joins two vertices, if there is one."""
        return self.links[a].get(b) if self._has(a) else None

    def build_road(self, player: int, a: int, b: int) -> bool:
        """Build a road between two vertices if the rules allow it, and say whether they did."""
        edge = self.edge_between(a, b)
        if edge is None or player not in PLAYERS or self.road_fault(player, edge):
            return False
        self.place_road(player, edge)
        return True

    def build_settlement(self, player: int, vertex: int) -> bool:
        """Build a settlement if the rules allow it, and say whether they did."""
        if player not in PLAYERS or self.settlement_fault(player, vertex):
            return False
        self.place_settlement(player, vertex)
        return True

    def road_fault(self, player: int, edge: int) -> Text | None:
        """Give the rule that forbids this road, or None if it may be built."""
        if not 0 <= edge < len(self.edges):
            return Text("There is no such place for a road.")
        if self.edge_colours[edge] != UNCOLOURED:
            return Text("There is a road there already.")
        ends = [end for end in self.edges[edge] if end in self._reached[player]]
        if not ends:
            return Text("A road must start at one of your roads or buildings.")
        if not any(self.is_open(player, end) for end in ends):
            return Text("A road cannot go on through another player's building.")
        return None

    def site_fault(self, vertex: int) -> Text | None:
        """Give the rule that keeps everyone from settling here, or None if there is room."""
        colours = self.vertex_colours
        if not 0 <= vertex < len(colours):
            return Text("There is no such place for a settlement.")
        if colours[vertex] != UNCOLOURED:
            return _VERTEX_TAKEN
        for neighbour in self.links[vertex]:
            if colours[neighbour] != UNCOLOURED:
                return _TOO_CLOSE
        return None

    def settlement_fault(self, player: int, vertex: int) -> Text | None:
        """Give the rule that forbids this settlement, or None if it may be built."""
        fault = self.site_fault(vertex)
        if fault is None and vertex not in self._reached[player]:
            return Text("A settlement must stand on one of your roads.")
        return fault

    def road_sites(self, player: int) -> list[int]:
        """List the edges on which a player may build, in order."""
        colours = self.edge_colours
        return sorted(
            {
                edge
                for vertex in self._reached[player]
                if self.is_open(player, vertex)
                for edge in self.links[vertex].values()
                if colours[edge] == UNCOLOURED
            }
        )

    def settlement_sites(self, player: int) -> list[int]:
        """List the vertices on which a player may build, in order."""
        return sorted([site for site in self._reached[player] if self.site_fault(site) is None])

    def is_open(self, player: int, vertex: int) -> bool:
        """Say whether a player's roads may pass a vertex: no one else has built on it."""
        colour = self.vertex_colours[vertex]
        return colour in (UNCOLOURED, player)

    def place_road(self, player: int, edge: int) -> None:
        """Put a road on an uncoloured edge, without asking the rules."""
        self.edge_colours[edge] = player
        self._reached[player].update(self.edges[edge])

    def place_settlement(self, player: int, vertex: int) -> None:
        """Put a settlement on an uncoloured vertex, without asking the rules."""
        self.vertex_colours[vertex] = player
        self._reached[player].add(vertex)

    def _has(self, vertex: int) -> bool:
        return 0 <= vertex < len(self.vertex_colours)


MAX_VERTICES: Final = 2000

# Commas, semicolons, quotes and `.0` are what a spreadsheet adds.
_WORD: Final = re.compile(r'[^\s,;"]+')
_NUMBER: Final = re.compile(r"([+-]?[0-9]{1,30})(\.0*)?")


def read_graph(name: str | Path) -> ColouredGraph:
    """Read a graph file, or raise `InputError` with the line and the cause."""
    lines = _Lines(read_text(name))
    try:
        colours = _read_vertices(lines)
        edges = _read_edges(lines, len(colours))
    except InputError as error:
        cause = Text("line {number}: {cause}", number=lines.number, cause=error.text)
        raise InputError(cannot_load(str(name), cause)) from None
    return ColouredGraph.from_edges(((*ends, colour) for ends, colour in edges.items()), colours)


class _Lines:
    """The lines that are not blank. `number` is that of the one last read."""

    def __init__(self, text: str) -> None:
        self._rest: Iterator[tuple[int, str]] = enumerate(text.split("\n"), 1)
        self.number = 1

    def numbers(self, count: int, wanted: Text) -> list[int] | None:
        """Read a line of `count` whole numbers, or give None at the end of the file."""
        for number, line in self._rest:
            if line and (words := [word[0] for word in islice(_WORD.finditer(line), count + 1)]):
                self.number = number
                values = [int(match[1]) for word in words if (match := _NUMBER.fullmatch(word))]
                if not len(words) == len(values) == count:
                    found = quoted(line.strip())
                    raise InputError("expected {wanted}, not {found}.", wanted=wanted, found=found)
                return values
        return None


def _read_vertices(lines: _Lines) -> list[int]:
    (size,) = lines.numbers(1, Text("the number of vertices")) or [0]
    if not 1 <= size <= MAX_VERTICES:
        most = f"{MAX_VERTICES:,}"
        raise InputError("a graph has 1 to {most} vertices, not {n}.", most=most, n=f"{size:,}")
    colours: dict[int, int] = {}
    while len(colours) < size:
        line = lines.numbers(2, Text("'vertex colour' for each of the {n} vertices", n=size))
        if line is None:
            raise InputError("the file ends after {m} of its {n} vertices.", m=len(colours), n=size)
        vertex, colour = line
        _check_vertex(vertex, size)
        if vertex in colours:
            raise InputError("vertex {vertex} is listed twice.", vertex=vertex)
        colours[vertex] = _check_colour(colour)
    return [colours[vertex] for vertex in range(size)]


def _read_edges(lines: _Lines, size: int) -> dict[tuple[int, int], int]:
    edges: dict[tuple[int, int], int] = {}
    while line := lines.numbers(3, Text("an edge, as 'start end colour'")):
        a, b, colour = line
        _check_vertex(a, size)
        _check_vertex(b, size)
        if a == b:
            raise InputError("edge {a},{b} joins a vertex to itself.", a=a, b=b)
        earlier = edges.setdefault((min(a, b), max(a, b)), _check_colour(colour))
        if earlier != colour:
            raise InputError("edge {a},{b} already has colour {n}.", a=a, b=b, n=earlier)
    return edges


def _check_vertex(vertex: int, size: int) -> None:
    if not 0 <= vertex < size:
        raise InputError("there is no vertex {n}; they go from 0 to {m}.", n=vertex, m=size - 1)
