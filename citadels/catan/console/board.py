"""The board as a picture that fits the window, with a label on each place on offer."""

from collections import defaultdict
from collections.abc import Container, Sequence
from textwrap import wrap
from typing import Final

from citadels.catan.engine import board
from citadels.catan.engine.board import CORNER_POINTS, EDGE_CORNERS, TILE_POINTS, TILES
from citadels.catan.engine.graph import UNCOLOURED
from citadels.catan.engine.hexgrid import Position as Point
from citadels.catan.engine.pieces import Resource
from citadels.catan.presenting.notation import label
from citadels.catan.presenting.updates import Position
from citadels.common import wording
from citadels.common.lines import Line, Part, Span, line
from citadels.common.wording import SeatName, Text

# Middle tones of the 256-colour palette, which stand out from both white and black.
LABEL_STYLE: Final = "bold color(164)"
PLAYER_STYLES: Final = tuple(f"bold color({ink})" for ink in (160, 172, 34, 33))
_TILE_WIDTH: Final = 7
_MARGIN: Final = 20
_NARROW_WIDTH: Final = 60
_FULL_WIDTH: Final = 76
_FULL_HEIGHT: Final = 33
"""Under these, a window gets a narrower or a lower picture, which leaves room for the question."""

_SEA: Final = "color(31)"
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


def draw_board(position: Position, labels: Container[str], size: tuple[int, int]) -> list[Line]:
    """Draw what everyone sees for a window of columns and rows, with the labels of some places."""
    picture = _Picture(position, labels, size)
    for tile in TILES:
        picture.draw_tile(tile)
    for edge in board.EDGES:
        picture.draw_edge(edge)
    for corner in board.CORNERS:
        picture.draw_corner(corner)
    for place in range(len(position.board.harbours)):
        picture.draw_harbour(place)
    return [_as_line(picture.rows[row]) for row in sorted(picture.rows)]


def draw_board_with_margin(
    position: Position,
    labels: Container[str],
    size: tuple[int, int],
    standings: Sequence[str],
    briefs: Sequence[str],
) -> list[Line]:
    """Draw the board with as many of the latest moves beside it as fit, and the standings too."""
    columns, rows = size
    width = _FULL_WIDTH if columns >= _FULL_WIDTH + _MARGIN else _NARROW_WIDTH
    if columns < width + _MARGIN:
        return draw_board(position, labels, size)
    picture = draw_board(position, labels, (width, rows))
    room = columns - width - 1
    margin = [*standings, ""] if max(map(len, standings)) <= room else []
    latest = [row for brief in briefs[-rows:] for row in wrap(brief, room, subsequent_indent=" ")]
    margin += latest[-(len(picture) - len(margin)) :]
    for at, text in enumerate(margin[: len(picture)]):
        gap = " " * (width + 1 - len(str(picture[at])))
        picture[at] = line(picture[at], gap, text, tone="picture")
    return picture


def _on_land(words: list[Span], land: str) -> list[Span]:
    """Centre words in a row of a tile, with the land's style around and between them."""
    spans = [span for word in words for span in (Span(" ", land), word)][1:]
    spare = _TILE_WIDTH - sum(len(span.text) for span in spans)
    return [Span(" " * ((spare + 1) // 2), land), *spans, Span(" " * (spare // 2), land)]


def _as_line(row: dict[int, list[Span]]) -> Line:
    parts: list[Part] = []
    end = 0
    for start, spans in sorted(row.items()):
        parts += [" " * (start - end), *spans]
        end = start + sum(len(span.text) for span in spans)
    return line(*parts, tone="picture")


def key_line(position: Position, size: tuple[int, int]) -> Text:
    """Explain the marks of the picture for this window."""
    key = [Text("Key: (1) settlement, [1] city, |1| road of {seat}", seat=SeatName(0))]
    if position.board.harbours:
        key.append(Text("@ harbour, 2:1 if named") if size[1] < _FULL_HEIGHT else Text("@ harbour"))
    return wording.row(key, "; ")


class _Picture:
    def __init__(self, position: Position, labels: Container[str], size: tuple[int, int]) -> None:
        self.position, self.board, self.table = position, position.board, position.table
        self.labels = labels
        self.narrow, self.low = size[0] < _FULL_WIDTH, size[1] < _FULL_HEIGHT
        self.margin, self.half_tile = (2, 5) if self.narrow else (4, 6)
        # Each row's marks, by their first column. None overlaps another.
        self.rows: dict[int, dict[int, list[Span]]] = defaultdict(dict)

    def draw_tile(self, tile: int) -> None:
        resource, counter = self.board.resources[tile], self.board.counters[tile]
        land = _LAND_STYLES[resource]
        number = [Span(str(counter), f"bold {land}")] if counter else []
        robber = "ROB" if self.narrow or (self.low and counter) else "ROBBER"
        marks = [Span(robber, "bold bright_white on grey0")] if tile == self.table.robber else []
        if name := self._label("robber", tile):
            marks = [Span(name, f"{LABEL_STYLE} on grey100")]
        desert = "sand" if self.narrow else "desert"
        title = [Span(desert if resource is None else str(resource), land)]
        lines = [title, number + marks] if self.low else [title, number, marks]
        y, x = TILE_POINTS[tile]
        peak, column = self._at((y - 2, x))
        for down, words in enumerate(lines, 2):
            self.rows[peak + down][column - _TILE_WIDTH // 2] = _on_land(words, land)

    def draw_edge(self, edge: int) -> None:
        row, column, slope = self._middle(edge)
        colour = self.position.edge_colours[edge]
        # Where corners and edges share a row, a long stroke would run into the labels.
        bare = slope if self.low else _BARE_EDGES[slope]
        if name := self._label("road", edge):
            mark = name, LABEL_STYLE
        elif colour != UNCOLOURED:
            mark = f"{slope}{colour}{slope}", PLAYER_STYLES[colour - 1]
        elif self.board.harbours and edge in board.HARBOUR_EDGES:
            mark = "~" * len(bare), _SEA
        else:
            mark = bare, _FAINT
        self._centre(row, column, *mark)

    def draw_corner(self, corner: int) -> None:
        colour = self.position.corner_colours[corner]
        if name := self._label("settlement", corner) or self._label("city", corner):
            mark = name, LABEL_STYLE if colour == UNCOLOURED else f"{LABEL_STYLE} reverse"
        elif colour != UNCOLOURED:
            piece = f"[{colour}]" if corner in self.table.cities else f"({colour})"
            mark = piece, f"{PLAYER_STYLES[colour - 1]} reverse"
        else:
            mark = ("@", _SEA) if corner in self.board.harbour_corners else ("o", _FAINT)
        self._centre(*self._at(CORNER_POINTS[corner]), *mark)

    def draw_harbour(self, place: int) -> None:
        """Write the rate in the sea, on the side of the edge that faces away from its tile."""
        edge, resource = board.HARBOUR_EDGES[place], self.board.harbours[place]
        words = ["3:1", "any"] if resource is None else ["2:1", str(resource)]
        row, column, slope = self._middle(edge)
        ends = [CORNER_POINTS[corner][0] for corner in EDGE_CORNERS[edge]]
        y, x = next(TILE_POINTS[tile] for tile in TILES if edge in board.TILE_EDGES[tile])
        if self.low:
            words = words[:1] if resource is None else words[1:]
        if slope == "|":
            lines = words
        elif ends[0] < y:
            # Two words would not fit side by side between two peaks of the north coast.
            lines = words if min(ends) == 0 or self.narrow else [" ".join(words)]
            row -= len(lines)
        else:
            row, lines = row + (1 if self.low else 2), [" ".join(words)]
        eastern = column > self._at((y, x))[1]
        gap = 3 if slope == "|" else int(self.narrow and eastern)
        for down, text in enumerate(lines):
            start = column + gap if eastern else column - gap - len(text) + 1
            self.rows[row + down][start] = [Span(text, _SEA)]

    def _at(self, point: Point) -> Point:
        """Give the row and the column of a point of the board's lattice."""
        y, x = point
        return y if self.low else 4 * (y // 3) + 2 * (y % 3), self.margin + self.half_tile * x

    def _middle(self, edge: int) -> tuple[int, int, str]:
        """Give the row and the column of an edge's middle, and the character of its slope."""
        (y1, x1), (y2, x2) = (self._at(CORNER_POINTS[corner]) for corner in EDGE_CORNERS[edge])
        # Between columns, lean away from the corner that shares the row: the lower one.
        column = (x1 + x2 + (y1 > y2)) // 2
        return (y1 + y2 + 1) // 2, column, "|" if x1 == x2 else "/" if y1 > y2 else "\\"

    def _label(self, verb: str, place: int) -> str:
        return name if (name := label(verb, place)) in self.labels else ""

    def _centre(self, row: int, column: int, text: str, style: str) -> None:
        self.rows[row][column - (len(text) - 1) // 2] = [Span(text, style)]
