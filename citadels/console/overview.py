"""The table at a glance."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final

from citadels.common.text import plural
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.console.screen import Line, Screen, padded
from citadels.engine.cards import PURPLE, Card
from citadels.engine.deduction import known_holder
from citadels.engine.rules import RANKS_IN
from citadels.engine.sampling import visible_marks
from citadels.engine.scoring import visible_score
from citadels.engine.state import State

_CITY_BESIDE_FROM: Final = 120  # A window this wide has room for each city on its player's row.
_SHORT_FORM: Final = "Short for room: g3 is green, cost 3. 'city N' has the names."


def characters_of(state: State, seat: int, you: int | None) -> list[str]:
    """Name the characters that you know a seat to hold."""
    known = (c for c in state.rules.characters if known_holder(state, c.rank, you) == seat)
    return [character.name for character in known]


def show_table(match: Match, screen: Screen, lines_to_follow: int = 4) -> None:
    """Show every seat, and what is known of the round: in short, if that alone fits the window."""
    lines = _table(match, screen.width, card_list)
    if not screen.fits(lines, lines_to_follow):
        short = [*_table(match, screen.width, _short_list), Line(_SHORT_FORM, "hint", 0)]
        lines = short if screen.rows_of(short) < screen.rows_of(lines) else lines
    for line in lines:
        screen.say(*line)


def _table(match: Match, width: int, write: Callable[[Iterable[Card]], str]) -> list[Line]:
    state, you = match.state, match.you
    seats = range(state.rules.seats)
    labels = [match.names.numbered(seat) + " (you)" * (seat == you) for seat in seats]
    players = padded(["Player", *labels])
    figures = ["Gold Hand City Points", *(_figures(state, seat, you) for seat in seats)]
    roles = padded(["Character", *(_role(state, seat, you) for seat in seats)])
    header, *rows = [f"{a}  {b}  {c}" for a, b, c in zip(players, figures, roles, strict=True)]
    beside = width >= _CITY_BESIDE_FROM
    pot = f" Pot: {state.pot} gold." if state.pot else ""
    lines = [
        Line(f"Round {state.round}. Deck: {plural(len(state.deck), 'card')}.{pot}", "heading"),
        Line(f"{header}  Districts" if beside else header.rstrip(), "heading"),
    ]
    for row, city in zip(rows, state.cities, strict=True):
        if beside:
            lines.append(Line(f"{row}  {write(city.cards)}".rstrip(), "city", len(header) + 2))
        else:
            lines.append(Line(row.rstrip(), "", len(header) - len(roles[0])))
            lines += [Line(f"  {write(city.cards)}", "city", 2)] * bool(city.cards)
    facts = " ".join(_round_facts(state, you))
    return [*lines, Line(facts, "", 0)] if facts else lines


def _short_list(cards: Iterable[Card]) -> str:
    """Write districts by colour and cost. The purple ones keep their names, which matter."""
    in_order = sorted(cards, key=lambda card: (card.color, card.cost))
    return " ".join(
        f"{str(card.color)[0]}{card.cost}" + f":{card.name}" * (card.color is PURPLE)
        for card in in_order
    )


def _figures(state: State, seat: int, you: int | None) -> str:
    progress = f"{state.cities[seat].size}/{state.goal}"
    points = visible_score(state, seat, you).total
    return f"{state.gold[seat]:>4} {len(state.hands[seat]):>4} {progress:>4} {points:>6}"


def _role(state: State, seat: int, you: int | None) -> str:
    notes = ["crown"] * (seat == state.crown) + ["complete"] * (seat in state.completed)
    known = ", ".join(characters_of(state, seat, you)) or "?"
    return f"{known} ({', '.join(notes)})" if notes else known


def _round_facts(state: State, you: int | None) -> list[str]:
    cast = state.rules.cast
    groups = {
        "removed": [cast[rank].name for rank in RANKS_IN[state.face_up]],
        "killed": [cast[state.killed].name] if state.killed else [],
    }
    for mark in visible_marks(state, you):
        source = cast[mark.source]
        note = " (real)" if source.hides_real_mark and mark.real else ""
        groups.setdefault(source.mark or "marked", []).append(cast[mark.rank].name + note)
    return [f"{what.capitalize()}: {', '.join(who)}." for what, who in groups.items() if who]
