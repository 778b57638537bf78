"""Reading a coloured graph: the vertex count, `vertex colour` lines, then `a b colour` lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from citadels.catan.graph import ColouredGraph, check_colour
from citadels.common.errors import InputError
from citadels.common.reading import file_label, read_text
from citadels.common.text import quoted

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
    except ValueError as error:
        raise InputError(f"Cannot load {file_label(name)}: line {lines.number}: {error}.") from None
    return ColouredGraph.from_edges(((*ends, colour) for ends, colour in edges.items()), colours)


class _Lines:
    """The lines that are not blank. `number` is that of the one last read."""

    def __init__(self, text: str) -> None:
        self._rest: Iterator[tuple[int, str]] = enumerate(text.split("\n"), 1)
        self.number = 1

    def numbers(self, count: int, meaning: str) -> list[int] | None:
        """Read a line of `count` whole numbers, or give None at the end of the file."""
        for number, line in self._rest:
            if line and (words := [word[0] for word in islice(_WORD.finditer(line), count + 1)]):
                self.number = number
                values = [int(match[1]) for word in words if (match := _NUMBER.fullmatch(word))]
                if not len(words) == len(values) == count:
                    raise ValueError(f"expected {meaning}, not {quoted(line.strip())}")
                return values
        return None


def _read_vertices(lines: _Lines) -> list[int]:
    (size,) = lines.numbers(1, "the number of vertices") or [0]
    if size > MAX_VERTICES:
        raise ValueError(f"{size:,} vertices are past the limit of {MAX_VERTICES:,}")
    if size < 1:
        raise ValueError("a graph needs at least one vertex")
    colours: dict[int, int] = {}
    while len(colours) < size:
        line = lines.numbers(2, f"'vertex colour' for each of the {size} vertices")
        if line is None:
            raise ValueError(f"the file ends after {len(colours)} of its {size} vertices")
        vertex, colour = line
        _check_vertex(vertex, size)
        if vertex in colours:
            raise ValueError(f"vertex {vertex} is listed twice")
        colours[vertex] = check_colour(colour)
    return [colours[vertex] for vertex in range(size)]


def _read_edges(lines: _Lines, size: int) -> dict[tuple[int, int], int]:
    edges: dict[tuple[int, int], int] = {}
    while line := lines.numbers(3, "an edge, as 'start end colour'"):
        a, b, colour = line
        _check_vertex(a, size)
        _check_vertex(b, size)
        if a == b:
            raise ValueError(f"edge {a},{b} joins a vertex to itself")
        earlier = edges.setdefault((min(a, b), max(a, b)), check_colour(colour))
        if earlier != colour:
            raise ValueError(f"edge {a},{b} has colour {colour} here, but {earlier} above")
    return edges


def _check_vertex(vertex: int, size: int) -> None:
    if not 0 <= vertex < size:
        raise ValueError(f"there is no vertex {vertex}; they go from 0 to {size - 1}")
