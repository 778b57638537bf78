"""The board as a picture in 78 columns, with a label on each place on offer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from citadels.catan.console.screen import LABEL_STYLE, PLAYER_STYLES, Cell
from citadels.catan.console.wording import label
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.move import Move
from citadels.catan.engine.turns import MoveRobber
from citadels.catan.engine.view import View
from citadels.catan.graph import UNCOLOURED
from citadels.catan.hexgrid import Position
from citadels.catan.island import (
    CORNER_POINTS,
    CORNERS,
    EDGE_CORNERS,
    EDGES,
    HARBOUR_EDGES,
    TILE_EDGES,
    TILE_POINTS,
    TILES,
)
from citadels.catan.pieces import Resource

KEY: Final = "Key: (1) settlement, [1] city, |1| road of Player 1; @~~~@ harbour"

_WIDTH: Final = 78
_MARGIN: Final = 8
_HALF_TILE: Final = 6
_SEA: Final = "cyan"
_FAINT: Final = "dim"
_BARE_EDGES: Final = {"/": ".-'", "\\": "'-.", "|": "|"}
_LAND_STYLES: Final = {
    Resource.WOOD: "bright_white on dark_green",
    Resource.BRICK: "bright_white on dark_orange3",
    Resource.SHEEP: "grey0 on dark_sea_green3",
    Resource.WHEAT: "grey0 on light_goldenrod3",
    Resource.STONE: "bright_white on grey42",
    None: "grey0 on wheat1",
}


def draw_board(view: View, offered: Iterable[Move] = (), *, low: bool = False) -> list[list[Cell]]:
    """Draw what everyone sees, and label the moves on offer: in 25 rows, or if `low` in 19."""
    picture = _Picture(view, {label(move) for move in offered}, low)
    for tile in TILES:
        picture.draw_tile(tile)
    for edge in EDGES:
        picture.draw_edge(edge)
    for corner in CORNERS:
        picture.draw_corner(corner)
    for place in range(len(view.board.harbours)):
        picture.draw_harbour(place)
    return [picture.rows[row] for row in sorted(picture.rows)]


class _Picture:
    def __init__(self, view: View, labels: set[str], low: bool) -> None:
        self.board, self.graph, self.table = view.board, view.graph(), view.table()
        self.labels, self.low = labels, low
        self.rows: dict[int, list[Cell]] = {}

    def draw_tile(self, tile: int) -> None:
        resource, counter = self.board.resources[tile], self.board.counters[tile]
        land = _LAND_STYLES[resource]
        number = [(str(counter), f"bold {land}")] if counter else []
        marks = [("ROBBER", "bold bright_white on grey0")] if tile == self.table.robber else []
        if name := self._label(MoveRobber(tile)):
            marks = [(name, f"{LABEL_STYLE} on grey0")]
        title = [("desert" if resource is None else str(resource), land)]
        lines = [title, number + marks] if self.low else [title, number, marks]
        y, x = TILE_POINTS[tile]
        peak, column = self._at((y - 2, x))
        for down, words in enumerate(lines, 2):
            self._centre(peak + down, column, (" " * 7, land))
            self._centre(peak + down, column, *words, between=land)

    def draw_edge(self, edge: int) -> None:
        row, column, slope = self._middle(edge)
        colour = self.graph.edge_colours[edge]
        if name := self._label(BuildRoad(edge)):
            mark = name, LABEL_STYLE
        elif colour != UNCOLOURED:
            mark = f"{slope}{colour}{slope}", PLAYER_STYLES[colour - 1]
        elif self.board.harbours and edge in HARBOUR_EDGES:
            mark = "~" * len(_BARE_EDGES[slope]), _SEA
        else:
            mark = _BARE_EDGES[slope], _FAINT
        self._centre(row, column, mark)

    def draw_corner(self, corner: int) -> None:
        colour = self.graph.vertex_colours[corner]
        if name := self._label(BuildSettlement(corner)) or self._label(BuildCity(corner)):
            mark = name, LABEL_STYLE if colour == UNCOLOURED else f"{LABEL_STYLE} reverse"
        elif colour != UNCOLOURED:
            piece = f"[{colour}]" if corner in self.table.cities else f"({colour})"
            mark = piece, f"{PLAYER_STYLES[colour - 1]} reverse"
        else:
            mark = ("@", _SEA) if corner in self.board.harbour_corners else ("o", _FAINT)
        self._centre(*self._at(CORNER_POINTS[corner]), mark)

    def draw_harbour(self, place: int) -> None:
        """Write the rate in the sea, on the side of the edge that faces away from its tile."""
        edge, resource = HARBOUR_EDGES[place], self.board.harbours[place]
        words = ["3:1", "any"] if resource is None else ["2:1", str(resource)]
        row, column, slope = self._middle(edge)
        ends = [CORNER_POINTS[corner][0] for corner in EDGE_CORNERS[edge]]
        y, x = next(TILE_POINTS[tile] for tile in TILES if edge in TILE_EDGES[tile])
        if slope == "|":
            lines = words
        elif min(ends) == 0:
            # One line would not fit between two peaks of the north coast.
            row, lines = -1, words
        elif ends[0] < y:
            row, lines = row - 1, [" ".join(words)]
        else:
            row, lines = self._at((max(ends), x))[0] + 1, [" ".join(words)]
        gap = 3 if slope == "|" else 0
        for down, line in enumerate(lines):
            eastern = column > self._at((y, x))[1]
            start = column + gap if eastern else column - gap - len(line) + 1
            self._write(row + down, start, [(letter, _SEA) for letter in line])

    def _at(self, point: Position) -> Position:
        """Give the row and the column of a point of the island's lattice."""
        y, x = point
        return y if self.low else 4 * (y // 3) + 2 * (y % 3), _MARGIN + _HALF_TILE * x

    def _middle(self, edge: int) -> tuple[int, int, str]:
        """Give the row and the column of an edge's middle, and the character of its slope."""
        (y1, x1), (y2, x2) = (self._at(CORNER_POINTS[corner]) for corner in EDGE_CORNERS[edge])
        return (y1 + y2 + 1) // 2, (x1 + x2) // 2, "|" if x1 == x2 else "/" if y1 > y2 else "\\"

    def _label(self, move: Move) -> str:
        return label(move) if label(move) in self.labels else ""

    def _centre(self, row: int, column: int, *words: tuple[str, str], between: str = "") -> None:
        cells: list[Cell] = []
        for word, style in words:
            cells += [(" ", between), *((letter, style) for letter in word)]
        self._write(row, column - (len(cells) - 2) // 2, cells[1:])

    def _write(self, row: int, start: int, cells: list[Cell]) -> None:
        self.rows.setdefault(row, [(" ", "")] * _WIDTH)[start : start + len(cells)] = cells
