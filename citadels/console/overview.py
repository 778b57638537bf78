"""The table at a glance, and the cast."""

from __future__ import annotations

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import CLASSIC
from citadels.catalog.presets import DEFAULT_PRESET, PRESETS
from citadels.common.text import plural
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.console.scores import visible_score
from citadels.console.screen import Screen, padded
from citadels.engine.cards import PURPLE, Card
from citadels.engine.deduction import known_holder
from citadels.engine.rules import RANKS_IN, Rules
from citadels.engine.sampling import visible_marks
from citadels.engine.state import State

_CITY_BESIDE_FROM = 120  # A window this wide has room for each city on its player's row.
_MOST_UNIQUES_SHOWN = 40


def characters_of(state: State, seat: int, you: int | None) -> list[str]:
    """Name the characters that you know a seat to hold."""
    known = (c for c in state.rules.characters if known_holder(state, c.rank, you) == seat)
    return [character.name for character in known]


def cast_lines(rules: Rules) -> list[str]:
    """Describe a game's cast and unique districts; nothing for the default game."""
    names = tuple(character.name for character in rules.characters)
    uniques = _uniques(rules.deck)
    usual_deck = rules.edition == CLASSIC and uniques == _uniques(edition_deck(CLASSIC).cards)
    if usual_deck and names == PRESETS[DEFAULT_PRESET].characters[:8] and rules.seats >= 4:
        return []
    each = " Each player holds two characters." if rules.characters_each > 1 else ""
    lines = [
        f"Edition: {rules.edition.name}. {rules.goal} districts complete a city.{each}",
        f"Cast: {', '.join(f'{rank} {name}' for rank, name in enumerate(names, 1))}",
    ]
    if not usual_deck and 0 < len(uniques) <= _MOST_UNIQUES_SHOWN:
        lines.append(f"Unique districts: {', '.join(uniques)}")
    return lines


def _uniques(deck: tuple[Card, ...]) -> list[str]:
    return sorted({card.name for card in deck if card.color is PURPLE})


def show_table(match: Match, screen: Screen) -> None:
    """Show every seat, and what is known of the round."""
    state, you = match.state, match.you
    pot = f" Pot: {state.pot} gold." if state.pot else ""
    screen.say(f"Round {state.round}. Deck: {plural(len(state.deck), 'card')}.{pot}", "heading")
    seats = range(state.rules.seats)
    players = padded(["Player", *(_seat_label(match, seat) for seat in seats)])
    figures = ["Gold Hand City Points", *(_figures(state, seat, you) for seat in seats)]
    roles = padded(["Character", *(_role(state, seat, you) for seat in seats)])
    rows = [f"{a}  {b}  {c}" for a, b, c in zip(players, figures, roles, strict=True)]
    beside = screen.width >= _CITY_BESIDE_FROM
    screen.say(f"{rows[0]}  Districts" if beside else rows[0].rstrip(), "heading")
    for seat, row in enumerate(rows[1:]):
        city = card_list(state.cities[seat].cards)
        if beside:
            screen.say(f"{row}  {city}".rstrip(), hang=len(rows[0]) + 2)
            continue
        screen.say(row.rstrip(), hang=len(rows[0]) - len(roles[0]))
        if city:
            screen.say(f"  {city}", hang=2)
    if facts := _round_facts(state, you):
        screen.say(" ".join(facts), hang=0)


def _seat_label(match: Match, seat: int) -> str:
    return match.names.numbered(seat) + " (you)" * (seat == match.you)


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
