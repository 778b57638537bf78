"""Events as sentences, and who may read which. A save keeps the latest lines."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from citadels.catan.engine import events
from citadels.catan.engine.board import Board
from citadels.catan.engine.events import Event
from citadels.catan.engine.pieces import TABLE_SIZES, in_words
from citadels.catan.presenting.notation import corner_name, edge_name, player, tile_name
from citadels.common.text import listed, plural

Briefs = Mapping[int | None, str]


class LogLine(NamedTuple):
    """A sentence for everyone. The seats in `knowers` read `secret` in its place.

    `briefs` say it in a few words: to some seats, or under None to all. A save does not keep them.
    """

    text: str
    secret: str = ""
    knowers: tuple[int, ...] = ()
    briefs: Briefs = MappingProxyType({})


def narrate(board: Board, happened: Iterable[Event]) -> Iterator[LogLine]:
    """Tell events. A run of payments, discards or refusals makes one line."""
    for _, group in groupby(happened, key=_run_key):
        run = list(group)
        if gains := [each for each in run if isinstance(each, events.Received)]:
            paid = (f"{player(each.seat)} gets {in_words(each.cards)}" for each in gains)
            briefs: Briefs = {g.seat: f"P{g.seat + 1} gets {in_words(g.cards)}" for g in gains}
            yield LogLine(f"  {'; '.join(paid)}.", briefs=briefs)
        elif losses := [each for each in run if isinstance(each, events.Discarded)]:
            cards = [sum(counts) for counts in zip(*(each.cards for each in losses), strict=True)]
            loser = losses[0].seat
            briefs = {None: f"P{loser + 1} discards {sum(cards)}"}
            yield LogLine(f"  {player(loser)} discards {in_words(cards)}.", briefs=briefs)
        elif seats := [each.seat for each in run if isinstance(each, events.Declined)]:
            yield LogLine(
                f"  {listed(map(player, seats))} decline{'s' if len(seats) == 1 else ''}."
            )
        else:
            for event in run:
                yield from _lines(board, event)


def _run_key(event: Event) -> object:
    return type(event), event.seat if isinstance(event, events.Discarded) else None


def _lines(board: Board, event: Event) -> list[LogLine]:
    match event:
        case events.TurnBegan(seat, turn):
            return [LogLine(""), LogLine(f"Turn {turn}: {player(seat)}")]
        case events.GameEnded():
            return []
    public = event.seen_by(None)
    text = f"  {_sentence(board, public)}."
    if public == event:
        return [LogLine(text, briefs=_briefs(board, event))]
    knowers = tuple(seat for seat in range(max(TABLE_SIZES)) if event.seen_by(seat) == event)
    return [LogLine(text, f"  {_sentence(board, event)}.", knowers, _briefs(board, event))]


def _briefs(board: Board, event: Event) -> Briefs:
    match event:
        case events.Rolled(seat, dice):
            deed = f"rolls {sum(dice)}"
        case events.Built(seat, piece, _):
            deed = f"builds {piece}" if piece != "settlement" else "settles"
        case events.RobberMoved(seat, tile):
            deed = f"blocks {tile_name(board, tile).removeprefix('the ')}"
        case events.Stole(seat, victim, loot):
            told = f"P{seat + 1} robs P{victim + 1}"
            return {None: told, victim: f"{told}: {loot}", seat: f"{told}: {loot}"}
        case events.Bought(seat, _):
            deed = "buys a card"
        case events.Played(seat, card):
            deed = f"plays {card}"
        case events.Seized(seat, victim, resource, count) if count:
            return {victim: f"P{victim + 1} loses {count} {resource}"}
        case events.Traded(seat, partner, gave, got):
            whom = "the bank" if partner is None else f"P{partner + 1}"
            deed = f"gives {whom} {in_words(gave)} for {in_words(got)}"
        case events.Awarded(award, int(seat), _):
            deed = f"has {award}"
        case _:
            return {}
    return {None: f"P{seat + 1} {deed}"}


def _sentence(board: Board, event: Event) -> str:
    match event:
        case events.Rolled(seat, (first, second)):
            return f"{player(seat)} rolls {first + second} ({first} + {second})"
        case events.Withheld(resource):
            return f"The bank has too little {resource} to pay everyone, so no one gets any"
        case events.Built(seat, piece, place):
            where = edge_name(board, place) if piece == "road" else corner_name(board, place)
            return f"{player(seat)} builds a {piece} {where}"
        case events.RobberMoved(seat, tile):
            return f"{player(seat)} moves the robber to {tile_name(board, tile)}"
        case events.Stole(seat, victim, loot):
            what = "a card" if loot is None else f"1 {loot}"
            return f"{player(seat)} steals {what} from {player(victim)}"
        case events.Bought(seat, card):
            return f"{player(seat)} buys a development card{'' if card is None else f': {card}'}"
        case events.Played(seat, card):
            return f"{player(seat)} plays a {card} card"
        case events.Seized(seat, victim, resource, count):
            return f"{player(seat)} takes {count or 'no'} {resource} from {player(victim)}"
        case events.Offered(seat, to, give, get):
            whom = "" if to is None else f" to {player(to)}"
            return f"{player(seat)} offers {in_words(give)} for {in_words(get)}{whom}"
        case events.Countered(seat, give, get):
            return f"{player(seat)} counters with {in_words(give)} for {in_words(get)}"
        case events.CounterDeclined(seat):
            return f"{player(seat)} turns the counter-offer down"
        case events.Traded(seat, partner, gave, got):
            whom = "the bank" if partner is None else player(partner)
            return f"{player(seat)} trades {in_words(gave)} for {in_words(got)} with {whom}"
    assert isinstance(event, events.Awarded)
    if event.seat is None:
        return f"No one holds the {event.award} now"
    size = plural(event.size, "road" if event.award == "longest road" else "knight")
    return f"{player(event.seat)} takes the {event.award}, with {size}"
