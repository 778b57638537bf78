"""Reports on a game and its cards: the cast, the round, a city, the score."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Final

from citadels.common.lines import Line, Span, line
from citadels.common.table import Names, places
from citadels.common.text import ordinal
from citadels.common.wording import Field, SeatName, Text, sentences, series
from citadels.presenting.updates import (
    CardView,
    CharacterView,
    GameInfo,
    PlayerView,
    Position,
    card_count,
    point_count,
)

_MOST_UNIQUES_SHOWN: Final = 40


def character_text(role: CharacterView) -> Text:
    """Describe a character."""
    text = Text(role.text)
    return Text("{name} (rank {rank}): {text}", name=role.name, rank=role.rank, text=text)


def your_character_text(role: CharacterView) -> Text:
    """Say which character you play, and describe it."""
    return Text("You play the {name} (rank {rank}): {text}", **character_text(role).fields)


def district_text(card: Field, text: str) -> Text:
    """Describe a district."""
    return Text("{card}: {text}", card=card, text=Text(text or "It has no ability of its own."))


def ability_lines(info: GameInfo, cards: Iterable[CardView]) -> list[Text]:
    """Give the text of each different card that has one."""
    texts = {entry.card: entry.text for entry in info.deck if entry.text}
    return [district_text(card, texts[card]) for card in dict.fromkeys(cards) if card in texts]


def numbered_card(number: int, name: Span, card: CardView) -> Text:
    """Write a row of a list of cards: the cost, and the points if they differ from it."""
    cost: Field = Text("none") if card.cost is None else card.cost
    row = "{number}. {name}, cost: {cost}"
    if card.points is not None:
        row = "{number}. {name}, cost: {cost}, points: {points}"
    return Text(row, number=number, name=name, cost=cost, points=card.points or 0)


def named_with_color(card: CardView) -> Span:
    """Write a district as `Docks (green)`."""
    return Span(f"{card.name} ({card.color})", card.color)


def cast_lines(info: GameInfo) -> list[Text]:
    """Describe a game's cast and unique districts; nothing for the default game."""
    if info.usual_deck and info.usual_cast:
        return []
    edition = Text(
        "Edition: {edition}. {goal} districts complete a city.",
        edition=info.edition,
        goal=info.goal,
    )
    lines = [
        sentences(edition, "Each player holds two characters." if info.characters_each > 1 else ""),
        Text("Cast: {characters}", characters=series([role.name for role in info.cast], ",")),
    ]
    uniques = sorted(entry.card.name for entry in info.deck if entry.card.color == "purple")
    if not info.usual_deck and 0 < len(uniques) <= _MOST_UNIQUES_SHOWN:
        lines.append(Text("Unique districts: {districts}", districts=series(uniques, ",")))
    return lines


def round_facts(info: GameInfo, position: Position) -> list[Text]:
    """Say which characters are removed, killed or marked."""
    groups: dict[Text, list[Field]] = {
        Text("Removed"): [info.role(rank) for rank in position.face_up],
        Text("Killed"): [info.role(position.killed)] if position.killed else [],
    }
    for mark in position.tokens:
        name = info.role(mark.rank)
        marked = Text("{character} (real)", character=name) if mark.real else name
        groups.setdefault(mark.heading or mark.label, []).append(marked)
    return [
        Text("{heading}: {characters}.", heading=heading, characters=series(characters, ","))
        for heading, characters in groups.items()
        if characters
    ]


def city_lines(player: PlayerView) -> Iterator[Text]:
    """List a city's districts, with what lies on and under them and what they add."""
    bonuses = dict(player.score[1:])
    for district in player.city:
        name = named_with_color(district.card)
        yield Text("{name}, points: {points}", name=name, points=district.points)
        if district.coins:
            yield Text("  That includes the {gold} gold on it.", gold=district.coins)
        if district.tucked:
            yield Text("  It has {cards} under it.", cards=card_count(district.tucked))
        if bonus := bonuses.get(district.card.name):
            yield Text("  Its ability adds {points}.", points=point_count(bonus))


def score_lines(info: GameInfo, names: Names, position: Position, you: int | None) -> list[Line]:
    """Write each player's total and its sources. At the end, add any tie-break and the winner."""
    reader, lines = names.reader, []
    for seat, player in enumerate(position.players):
        lines.append(line(names.marked(seat, you), ": ", point_count(player.points).line(reader)))
        lines += [line("  ", Text(source).line(reader), f": {n}") for source, n in player.score]
    if (outcome := position.outcome) is None:
        return lines
    congratulations = Text(
        "Congratulations, {winner} wins with {points}!",
        winner=SeatName(outcome.winner),
        points=point_count(position.players[outcome.winner].points),
    )
    return [
        Text("FINAL SCORE").line(reader, "banner"),
        *lines,
        *tie_break_lines(info, names, position),
        congratulations.line(reader, "heading"),
    ]


def tie_break_lines(info: GameInfo, names: Names, position: Position) -> list[Line]:
    """Say how a tie for the win was broken, if there was one."""
    if (outcome := position.outcome) is None or not outcome.tied:
        return []
    text = Text(
        "{tied} are tied. The tie-break goes to {winner}, who revealed the highest rank in the "
        "last round ({rank}: {character})."
        if outcome.rank
        else "{tied} are tied. The tie-break goes to {winner}, who sits first from the crown, as "
        "none of them revealed a character.",
        tied=series(map(SeatName, outcome.tied)),
        winner=SeatName(outcome.winner),
        rank=outcome.rank,
        character=info.role(outcome.rank),
    )
    return [text.line(names.reader)]


def share_line(day: date, position: Position) -> str:
    """Sum up the first seat's daily game, without giving anything of it away."""
    points = position.points
    place = places(points, position.outcome.winner if position.outcome else None)[0]
    margin = points[0] - max(points[1:])
    return Text(
        "Citadels daily {day}: {place} of {players}, {points} ({margin}) in {count} round",
        "Citadels daily {day}: {place} of {players}, {points} ({margin}) in {count} rounds",
        day=str(day),
        place=ordinal(place),
        players=len(points),
        points=point_count(points[0]),
        margin=f"{margin:+}",
        count=position.round,
    ).string()


def occasion_text(info: GameInfo, position: Position, seat: int) -> Text:
    """Say when a seat made a decision."""
    number = position.round
    if position.turn_seat == seat and position.turn_rank:
        character = info.role(position.turn_rank)
        return Text("Round {number}, as the {character}", number=number, character=character)
    if not position.called:
        return Text("Round {number}, in the selection", number=number)
    return Text("Round {number}", number=number)
