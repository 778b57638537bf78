"""The table in the few rows that stay at the bottom of the window."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from citadels.common.lines import Line, Span, joined, line
from citadels.common.terminal.screen import cells, padded, ruled
from citadels.console.reports.scene import Scene
from citadels.presenting.reports import round_facts
from citadels.presenting.updates import COLORS, CardView, PlayerView

_LEAST_WINDOW: Final = (60, 20)
_SHARE_OF_WINDOW: Final = 0.45  # What the table may take in order to name more districts.
_USUAL_HEADING_ROWS: Final = 3
_MOST_HAND_ROWS: Final = 2
_LONGEST_NAME: Final = 14

_Writer = Callable[[Sequence[CardView]], Line]


def pinned_lines(scene: Scene) -> list[Line]:
    """Give the table, or nothing if the window would have too little room left for the story."""
    columns, rows = scene.screen.size()
    lines = compact_table(scene, int(rows * _SHARE_OF_WINDOW) - 1)
    fits = columns >= _LEAST_WINDOW[0] and rows >= _LEAST_WINDOW[1]
    return lines if fits and scene.screen.rows_of(lines) <= rows * 2 // 3 else []


def compact_table(scene: Scene, room: int) -> list[Line]:
    """Show the round, your hand and every seat, naming as much as fits into so many rows."""
    top = _heading(scene)
    rows_each = (room - _USUAL_HEADING_ROWS) // scene.names.seats
    return [*top, *_seats(scene, max(rows_each, 1))]


def in_short(cards: Iterable[CardView]) -> Line:
    """Write districts by colour and cost. The purple ones keep their names, which matter."""
    spans = [
        Span(_code(card) + f":{card.name}" * (card.color == "purple"), card.color)
        for card in _by_color(cards)
    ]
    return joined(spans, " ")


def _by_name(cards: Sequence[CardView]) -> Line:
    return joined(Span(f"{card.name} {_code(card)}", card.color) for card in cards)


def _by_code(cards: Sequence[CardView]) -> Line:
    return joined([Span(_code(card), card.color) for card in _by_color(cards)], " ")


_WRITERS: Final[tuple[_Writer, ...]] = (_by_name, in_short, _by_code)


def _code(card: CardView) -> str:
    return f"{card.color[0]}{'' if card.cost is None else card.cost}"


def _by_color(cards: Iterable[CardView]) -> list[CardView]:
    return sorted(cards, key=lambda card: (COLORS.index(card.color), card.cost or 0))


def _heading(scene: Scene) -> list[Line]:
    position, screen = scene.position, scene.screen
    stage = Span(f"Round {position.round}", "heading")
    if position.outcome is not None:
        stage = Span(f"Game over in round {position.round}", "heading")
    elif any(player.complete for player in scene.players):
        stage = Span(f"Round {position.round}: THE LAST ROUND", "alert")
    title = line(
        stage, f"  Deck {position.deck_size}", f"  Pot {position.pot}" * bool(position.pot)
    )
    facts = [] if position.outcome else round_facts(scene.info, position)
    while facts and cells(f"{title}  {facts[0]}") + 6 <= screen.width:
        title = line(title, "  ", facts.pop(0))
    lines = [ruled(title, screen.width), *[line(" ".join(facts), hang=0)] * bool(facts)]
    if scene.you is None or position.outcome is not None:
        return lines
    cards = [held.card for held in scene.players[scene.you].hand or ()]
    hands = [line("Your hand: ", write(cards) if cards else "empty", hang=11) for write in _WRITERS]
    brief = line(f"Your hand: {len(cards)} cards. Type hand to see them.")
    return [*lines, _richest(scene, [*hands, brief], _MOST_HAND_ROWS)]


def _seats(scene: Scene, rows_each: int) -> list[Line]:
    position, seats = scene.position, range(scene.names.seats)
    names = padded(["", *(_name(scene, seat) for seat in seats)])
    roles = padded(["Character", *(", ".join(scene.roles_of(seat)) or "?" for seat in seats)])
    header = f"  {names[0]} Gold Hand City  Pts {roles[0]} "
    lines = [line(f"{header}Districts", tone="quiet")]
    for seat, player in enumerate(scene.players):
        role = Span(roles[seat + 1], "heading" * (seat == position.turn_seat))
        parts = (
            Span("♛ " if seat == position.crown else "  ", "yellow"),
            scene.names.span(seat)._replace(text=names[seat + 1]),
            f" {player.gold:>4} {player.hand_size:>4} ",
            _progress(player, position.goal),
            f"{player.points:>4} ",
        )
        rows = [line(*parts, role, " ", w(player.districts), hang=cells(header)) for w in _WRITERS]
        lines.append(_richest(scene, rows, rows_each))
    return lines


def _richest(scene: Scene, forms: Sequence[Line], rows: int) -> Line:
    """Choose the first form that fits into so many rows, or else the last."""
    return next((form for form in forms if scene.screen.rows_of([form]) <= rows), forms[-1])


def _name(scene: Scene, seat: int) -> str:
    name = scene.names.numbered(seat)
    if cells(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 1]}."
    return name + " (you)" * (seat == scene.you)


def _progress(player: PlayerView, goal: int) -> Span:
    """Mark a city that is complete, or one district short of that."""
    near = player.complete or player.size + 1 >= goal
    return Span(f"{f'{player.size}/{goal}':>4}{'!' if near else ' '}", "alert" * near)
