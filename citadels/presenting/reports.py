"""What there is to say of a game and its cards: the cast, the round, a city, the score."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Final

from citadels.common.lines import Line, Span, line
from citadels.common.table import Names, places, ranked
from citadels.common.text import listed, ordinal, plural
from citadels.presenting.updates import (
    CardView,
    CharacterView,
    DeckEntry,
    GameInfo,
    Pick,
    PlayerView,
    Position,
    PuzzleInfo,
)

_MOST_UNIQUES_SHOWN: Final = 40


def role_line(role: CharacterView) -> Line:
    """Describe a character."""
    return line(f"{role.name} (rank {role.rank}): {role.text}")


def design_line(design: DeckEntry) -> Line:
    """Describe a district."""
    return line(design.card.span, f": {design.text or 'It has no ability of its own.'}")


def ability_lines(info: GameInfo, cards: Iterable[CardView]) -> list[Line]:
    """Give the text of each different card that has one."""
    designs = {design.card: design for design in info.deck if design.text}
    return [design_line(designs[card]) for card in dict.fromkeys(cards) if card in designs]


def printed_cost(card: CardView) -> str:
    """Write a card's cost, if it can be built, and its points if they differ."""
    cost = "none" if card.cost is None else str(card.cost)
    return cost if card.points is None else f"{cost}, points: {card.points}"


def named_with_color(card: CardView) -> Span:
    """Write a district as `Docks (green)`."""
    return Span(f"{card.name} ({card.color})", card.color)


def cast_lines(info: GameInfo) -> list[str]:
    """Describe a game's cast and unique districts; nothing for the default game."""
    if info.usual_deck and info.usual_cast:
        return []
    each = " Each player holds two characters." if info.characters_each > 1 else ""
    lines = [
        f"Edition: {info.edition}. {info.goal} districts complete a city.{each}",
        f"Cast: {', '.join(role.name for role in info.cast)}",
    ]
    uniques = sorted(design.card.name for design in info.deck if design.card.color == "purple")
    if not info.usual_deck and 0 < len(uniques) <= _MOST_UNIQUES_SHOWN:
        lines.append(f"Unique districts: {', '.join(uniques)}")
    return lines


def round_facts(info: GameInfo, position: Position) -> list[str]:
    """Say which characters are removed, killed or marked."""
    groups = {
        "removed": [info.role(rank) for rank in position.face_up],
        "killed": [info.role(position.killed)] if position.killed else [],
    }
    for token in position.tokens:
        groups.setdefault(token.label, []).append(info.role(token.rank) + " (real)" * token.real)
    return [
        f"{what[0].upper()}{what[1:]}: {', '.join(who)}." for what, who in groups.items() if who
    ]


def city_lines(player: PlayerView) -> Iterator[Line]:
    """List a city's districts, with what lies on and under them and what they add."""
    bonuses = dict(player.score[1:])
    for building in player.city:
        yield line(named_with_color(building.card), f", points: {building.points}")
        if building.coins:
            yield line(f"  That includes the {building.coins} gold on it.")
        if building.tucked:
            yield line(f"  It has {plural(building.tucked, 'card')} under it.")
        if bonus := bonuses.get(building.card.name):
            yield line(f"  Its ability adds {plural(bonus, 'point')}.")


def score_lines(info: GameInfo, names: Names, position: Position, you: int | None) -> list[Line]:
    """Write each player's total and its sources. At the end, add any tie-break and the winner."""
    lines = []
    for seat, player in enumerate(position.players):
        lines.append(line(names.marked(seat, you), f": {player.points} points"))
        lines += [line(f"  {source}: {points}") for source, points in player.score]
    if (outcome := position.outcome) is None:
        return lines
    winner, points = names[outcome.winner], position.players[outcome.winner].points
    cheer = line(f"Congratulations, {winner} wins with {points} points!", tone="heading")
    lines += tie_break_lines(info, names, position)
    return [line("FINAL SCORE", tone="banner"), *lines, cheer]


def tie_break_lines(info: GameInfo, names: Names, position: Position) -> list[Line]:
    """Say how a tie for the win was broken, if there was one."""
    if (outcome := position.outcome) is None or not outcome.tied:
        return []
    reason = (
        f"revealed the highest rank in the last round ({outcome.rank}: {info.role(outcome.rank)})"
        if outcome.rank
        else "sits first from the crown, as none of them revealed a character"
    )
    tied, winner = listed(names[seat] for seat in outcome.tied), names[outcome.winner]
    return [line(f"{tied} are tied. The tie-break goes to {winner}, who {reason}.")]


def round_goes_on(info: GameInfo, position: Position) -> bool:
    """Tell whether the next step after a pause stays in this round, or ends the game."""
    return any(player.complete for player in position.players) or position.called < len(info.cast)


def ranking_lines(names: Names, position: Position, you: int | None) -> list[Line]:
    """Rank the players of a finished game."""
    return ranked(names, [player.points for player in position.players], _winner(position), you)


def share_line(day: date, position: Position) -> str:
    """Sum up the first seat's daily game, without giving anything of it away."""
    points = [player.points for player in position.players]
    place = places(points, _winner(position))[0]
    margin = points[0] - max(points[1:])
    return (
        f"Citadels daily {day}: {ordinal(place)} of {len(points)}, "
        f"{plural(points[0], 'point')} ({margin:+}) in {plural(position.round, 'round')}"
    )


def riddle_line(puzzle_info: PuzzleInfo) -> str:
    """Describe a puzzle."""
    kind = f"{puzzle_info.edition} edition{' with 2016 characters' * puzzle_info.guests}"
    return f"{puzzle_info.number}. {puzzle_info.difficulty}, {kind}, {puzzle_info.players} players"


def _winner(position: Position) -> int | None:
    return position.outcome.winner if position.outcome else None


def picks_by_round(info: GameInfo, picks: Iterable[Pick]) -> dict[int, dict[int, str]]:
    """Name, by round and seat, the characters held. An x marks a killed one."""
    rounds: dict[int, dict[int, str]] = {}
    for pick in picks:
        held = rounds.setdefault(pick.round, {})
        name = info.role(pick.rank) + " x" * pick.killed
        held[pick.seat] = f"{held[pick.seat]}, {name}" if pick.seat in held else name
    return rounds


def occasion(info: GameInfo, position: Position, seat: int) -> str:
    """Say when a seat made a decision."""
    character = info.role(position.turn_rank) if position.turn_seat == seat else ""
    when = f", as the {character}" if character else ", in the selection" * (not position.called)
    return f"Round {position.round}{when}"
