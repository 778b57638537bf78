"""An update put into words, for a front end that draws the table and cannot run this code."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Final, Literal

from citadels.common.lines import Line, Span, line
from citadels.common.table import Names, places
from citadels.common.text import plural
from citadels.presenting.narration import Narrator, nearly_complete, pick_lines
from citadels.presenting.options import Offers, why_not_built
from citadels.presenting.reports import tie_break_lines
from citadels.presenting.updates import EventView, GameInfo, Option, Update

# The thing on the table that an option is about. An "offer" is a card that the question holds out.
Target = Literal["", "rank", "player", "district", "hand", "offer"]

# Verbs that do not read well as they are. Any other is used as it is.
_ACTIONS: Final = {
    "gold": "Take gold",
    "cards": "Draw cards",
    "end": "End turn",
    "pick": "Choose",
    "set aside": "Put face down",
    "real": "Put the real one on",
    "for": "Give",
    "swap": "Swap with",
    "look": "Take a card from",
    "spy": "Spy on",
    "tithe": "Take 1 gold from",
    "warrant": "Put a warrant on",
    "borrow": "Borrow from",
    "income": "Take income",
    "bonus": "Take the bonus",
    "draw": "Draw extra cards",
    "collect": "Take the pot",
}


@dataclass(frozen=True)
class Caption:
    """An option in words. A `final` one cannot be undone."""

    label: str
    action: str  # The start of the label, which is the same for all of a verb's options.
    price: str
    target: Target
    final: bool


@dataclass(frozen=True)
class Words:
    """What to print beside an update. Districts go by name, with their colour as the ink."""

    names: tuple[str, ...]
    events: tuple[tuple[Line, ...], ...]  # For each of the update's events.
    remarks: tuple[Line, ...]  # These follow the events.
    heard: int  # How many events came before this seat's last move.
    recap: tuple[Line, ...]
    question: Line | None
    captions: dict[str, Caption]  # By id, for the question's options and refusals.
    undoable: bool
    unbuilt: tuple[str, ...]  # Why each card of the hand cannot be built now.
    places: tuple[int, ...]  # At the end.
    share: str = ""  # The line that sums up a daily game.


def words_of(
    info: GameInfo,
    names: Names,
    update: Update,
    since_moving: Update,
    final: Container[str],
    *,
    undoable: bool,
) -> Words:
    """Word an update, but for its `events`. `since_moving` has those after its seat's last move."""
    seat, position, question = update.seat, update.position, update.question
    narrator, bare = Narrator(info, names, seat), _Bare(info)
    offers = None
    if seat is not None and question is not None:
        offers = Offers(info, names, seat, position, question)
    hand = () if seat is None else position.players[seat].hand or ()
    points = [player.points for player in position.players]
    return Words(
        names=tuple(names[at] for at in range(names.seats)),
        events=(),
        remarks=(*nearly_complete(names, update), *tie_break_lines(info, names, position)),
        heard=since_moving.since,
        recap=bare.lines(narrator.recap(since_moving.standing()) if offers else ()),
        question=bare.lines([offers.wording()])[0] if offers else None,
        captions=captions_of(offers, final) if offers else {},
        undoable=undoable,
        unbuilt=tuple(_sentence(why_not_built(held, position, seat or 0, offers)) for held in hand),
        places=tuple(places(points, position.outcome.winner)) if position.outcome else (),
    )


def event_lines(info: GameInfo, names: Names, update: Update) -> Iterator[tuple[Line, ...]]:
    """Word each of an update's events in turn. There may be a whole game's."""
    bare = _Bare(info)
    for each in Narrator(info, names, update.seat).each(update.events):
        yield bare.lines(_told(info, *each))


def captions_of(offers: Offers, final: Container[str] = ()) -> dict[str, Caption]:
    """Word each move that is legal, or has a reason not to be."""
    captions = {}
    for option in offers.known():
        action, aim = _action(option), _aim(offers, option)
        of_a_district = option.source and not option.by_character
        label = f"{action}{':' if of_a_district else ''} {aim}" if aim else action
        price, target = _price(offers, option), _target(offers, option)
        captions[option.id] = Caption(label, action, price, target, option.id in final)
    return captions


def by_name(info: GameInfo, text: str) -> str:
    """Have a text name districts without the colour and cost that a terminal prints."""
    for design in info.deck:
        text = text.replace(str(design.card), design.card.name)
    return text


class _Bare:
    """Does for lines what `by_name` does for a text."""

    def __init__(self, info: GameInfo) -> None:
        cards = [design.card for design in info.deck]
        self._spans = {card.span: Span(card.name, card.color) for card in cards}

    def lines(self, lines: Iterable[Line]) -> tuple[Line, ...]:
        return tuple(
            Line(tuple(self._spans.get(span, span) for span in each.spans if span.text), each.tone)
            for each in lines
        )


def _told(info: GameInfo, event: EventView, lines: list[Line]) -> Iterator[Line]:
    if event.kind == "round":
        yield line(f"Round {event.number}", tone="banner")
    if not (event.kind == "call" and lines[0].tone == "quiet"):  # The next line names it.
        yield from (each for each in lines if each.tone != "banner")
    yield from pick_lines(info, event)


def _sentence(text: str) -> str:
    return text and f"{text[0].upper()}{text[1:].removesuffix('.')}."


def _action(option: Option) -> str:
    if option.source and not option.by_character:
        return f"Use the {option.source}"
    if option.id == "crown":
        return "Take the crown"
    return _ACTIONS.get(option.verb, option.verb.capitalize())


def _aim(offers: Offers, option: Option) -> str:
    player = "" if option.seat is None else offers.names[option.seat]
    card = option.card.name if option.card else ""
    if option.place is not None:
        owner = "your" if option.seat in (None, offers.seat) else f"{player}'s"
        player, card = "", f"{owner} {card}"
    role = f"the {offers.info.role(option.rank)}" if option.rank else ""
    rest = f"{option.amount or ''} {option.word}".strip()
    if option.verb == "crown" and rest:
        rest = f"and take {'a ' * (rest == 'card')}{rest}"
    aim = ", ".join(part for part in (player, card, role, rest) if part)
    if option.builds is None or (option.builds == option.card and not player):
        return aim
    return f"{player or aim}, to build the {option.builds.name}"


def _price(offers: Offers, option: Option) -> str:
    if option.earns is None:
        return offers.price_tag(option).removesuffix(", your own")
    gold, cards = option.earns
    gains = [f"+{gold} gold"] * bool(gold) + [f"+{plural(cards, 'card')}"] * bool(cards)
    return ", ".join(gains)


def _target(offers: Offers, option: Option) -> Target:
    if option.place is not None:
        return "district"
    if option.card is not None:
        return "hand" if offers.loose_cards(option.verb) is offers.hand else "offer"
    if option.seat is not None:
        return "player"
    return "rank" if option.rank else ""
