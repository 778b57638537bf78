"""The table in the few rows that stay at the bottom of the window."""

from collections.abc import Iterable, Sequence
from typing import Final

from citadels.common.lines import Line, Span, joined, line
from citadels.common.terminal.screen import cells, padded, ruled
from citadels.common.wording import SeatName, Text, sentences
from citadels.console.reports.scene import Scene
from citadels.presenting.reports import round_facts
from citadels.presenting.updates import COLORS, CardView, PlayerView, card_count

_LEAST_WINDOW: Final = (60, 20)
_SHARE_OF_WINDOW: Final = 0.45  # What the table may take in order to name more districts.
_USUAL_HEADING_ROWS: Final = 3
_MOST_HAND_ROWS: Final = 2
_LONGEST_NAME: Final = 14


def pinned_lines(scene: Scene) -> list[Line]:
    """Give the table, or nothing if the window would have too little room left for the log."""
    columns, rows = scene.screen.size()
    if columns < _LEAST_WINDOW[0] or rows < _LEAST_WINDOW[1]:
        return []
    for names_your_city in (True, False):
        lines = compact_table(scene, _room(scene), names_your_city=names_your_city)
        if scene.screen.rows_of(lines) <= rows * 2 // 3:
            return lines
    return []


def compact_table(scene: Scene, room: int, *, names_your_city: bool = True) -> list[Line]:
    """Show the round, your hand and every seat, naming as much as fits into so many rows.

    Where your own row has only codes, your city is named on a line of its own.
    """
    header, rows = _seats(scene, room)
    unnamed = _cities_in_codes(scene, rows)
    city = [unnamed[scene.you]] if names_your_city and scene.you in unnamed else []
    return [*_heading(scene), *_hand(scene), *city, header, *rows]


def cities_in_codes(scene: Scene) -> list[Line]:
    """Name the districts of each city that the pinned table has only in codes."""
    pinned = pinned_lines(scene)
    cities = _cities_in_codes(scene, _seats(scene, _room(scene))[1]) if pinned else {}
    return [city for city in cities.values() if city not in pinned]


def names_your_hand(scene: Scene) -> bool:
    """Tell whether the pinned table has each card of your hand by name."""
    return _hands(scene)[0] in _hand(scene)


def in_short(cards: Iterable[CardView]) -> Line:
    """Write districts by colour and cost. The purple ones keep their names, which matter."""
    spans = [
        Span(f"{_code(card)}:{card.name}" if card.color == "purple" else _code(card), card.color)
        for card in _by_color(cards)
    ]
    return joined(spans, " ")


def _by_name(cards: Iterable[CardView]) -> Line:
    return joined(Span(f"{card.name} {_code(card)}", card.color) for card in cards)


def _by_code(cards: Iterable[CardView]) -> Line:
    return joined([Span(_code(card), card.color) for card in _by_color(cards)], " ")


_WRITERS: Final = (_by_name, in_short, _by_code)


def _code(card: CardView) -> str:
    return f"{card.color[0]}{'' if card.cost is None else card.cost}"


def _by_color(cards: Iterable[CardView]) -> list[CardView]:
    return sorted(cards, key=lambda card: (COLORS.index(card.color), card.cost or 0))


def _room(scene: Scene) -> int:
    return int(scene.screen.size()[1] * _SHARE_OF_WINDOW) - 1


def _heading(scene: Scene) -> list[Line]:
    position, screen = scene.position, scene.screen
    number = position.round
    stage, ink = Text("Round {number}", number=number), "heading"
    if position.outcome is not None:
        stage = Text("Game over in round {number}", number=number)
    elif any(player.complete for player in scene.players):
        stage, ink = Text("Round {number}: THE LAST ROUND", number=number), "alert"
    counts = [Text("Deck {cards}", cards=position.deck_size)]
    if position.pot:
        counts.append(Text("Pot {gold}", gold=position.pot))
    title = joined([Span(scene.string(stage), ink), *map(scene.line, counts)], "  ")
    facts = [] if position.outcome else round_facts(scene.info, position)
    while facts and cells(f"{title}  {scene.string(facts[0])}") + 6 <= screen.width:
        title = line(title, "  ", scene.line(facts.pop(0)))
    lines = [ruled(title, screen.width)]
    if facts:
        lines.append(scene.line(sentences(*facts), hang=0))
    return lines


def _hand(scene: Scene) -> list[Line]:
    if scene.you is None or scene.position.outcome is not None:
        return []
    return [_first_that_fits(scene, _hands(scene), _MOST_HAND_ROWS)]


def _hands(scene: Scene) -> list[Line]:
    """Write your hand in every form, from the longest to the shortest."""
    cards = () if scene.you is None else scene.players[scene.you].cards
    if not cards:
        return [scene.line(Text("Your hand: empty"))]
    hands = [scene.line(Text("Your hand: {cards}", cards=w(cards)), hang=11) for w in _WRITERS]
    brief = Text("Your hand: {cards}. Type hand to see them.", cards=card_count(len(cards)))
    return [*hands, scene.line(brief)]


def _cities_in_codes(scene: Scene, rows: Sequence[Line]) -> dict[int, Line]:
    """Give a line of names for each seat whose row lacks them."""
    cities = {}
    for seat, (player, row) in enumerate(zip(scene.players, rows, strict=True)):
        cards = _by_name(player.districts)
        if not str(row).endswith(str(cards)):
            city = Text("{seat} has {cards}", seat=SeatName(seat), cards=cards)
            yours = Text("Your city: {cards}", cards=cards)
            cities[seat] = scene.line(yours, hang=11) if seat == scene.you else scene.line(city)
    return cities


def _seats(scene: Scene, room: int) -> tuple[Line, list[Line]]:
    """Give the columns' headings, and a line for each seat."""
    position, seats = scene.position, range(scene.names.seats)
    rows_each = max((room - _USUAL_HEADING_ROWS) // len(seats), 1)
    names = padded(["", *(_name(scene, seat) for seat in seats)])
    roles = padded([scene.string(Text("Character")), *map(scene.known_characters, seats)])
    header = f"  {names[0]} {scene.string(Text('Gold Hand City  Pts'))} {roles[0]} "
    lines = []
    for seat, player in enumerate(scene.players):
        role = Span(roles[seat + 1], "heading" if seat == position.turn_seat else "")
        parts = (
            Span("♛ " if seat == position.crown else "  ", "yellow"),
            scene.names.span(seat)._replace(text=names[seat + 1]),
            f" {player.gold:>4} {player.hand_size:>4} ",
            _progress(player, position.goal),
            f"{player.points:>4} ",
        )
        writers = (_by_name, _by_code) if seat == scene.you else _WRITERS
        rows = [line(*parts, role, " ", w(player.districts), hang=cells(header)) for w in writers]
        lines.append(_first_that_fits(scene, rows, rows_each))
    return line(header, scene.line(Text("Districts")), tone="quiet"), lines


def _first_that_fits(scene: Scene, forms: Sequence[Line], rows: int) -> Line:
    """Choose the first form that fits into so many rows, or else the last."""
    return next((form for form in forms if scene.screen.rows_of([form]) <= rows), forms[-1])


def _name(scene: Scene, seat: int) -> str:
    name = scene.short_name(seat)
    if cells(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 1]}."
    says_you = scene.rivals and seat not in scene.names.reader.names
    return name if says_you else scene.mark_you(name, seat)


def _progress(player: PlayerView, goal: int) -> Span:
    """Mark a city that is complete, or one district short of that."""
    near = player.complete or player.size + 1 >= goal
    return Span(f"{f'{player.size}/{goal}':>4}{'!' if near else ' '}", "alert" if near else "")
