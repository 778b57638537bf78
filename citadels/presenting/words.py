"""An update put into words, for a front end that draws the table and cannot run this code."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Final, Literal

from citadels.common.lines import Line
from citadels.common.table import Names, places
from citadels.common.wording import NOTHING, Field, SeatName, Text, series
from citadels.presenting.narration import Narrator, nearly_complete
from citadels.presenting.options import Offers, why_not_built
from citadels.presenting.reports import tie_break_lines
from citadels.presenting.updates import GameInfo, Option, Update

_EVENTS_A_STEP: Final = 200

# The thing on the table that an option is about. An "offer" is a card that the question shows.
Target = Literal["", "rank", "player", "district", "hand", "offer"]

# By verb: the label of the bare verb, and that of a move that is aimed at something.
_LABELS: Final = {
    "gold": ("Take gold", ""),
    "cards": ("Draw cards", ""),
    "end": ("End turn", ""),
    "yes": ("Yes", ""),
    "no": ("No", ""),
    "none": ("None", ""),
    "done": ("Done", ""),
    "pick": ("Choose", "Choose the {character}"),
    "set aside": ("Put face down", "Put face down the {character}"),
    "keep": ("Keep", "Keep {card}"),
    "build": ("Build", "Build {card}"),
    "kill": ("Kill", "Kill the {character}"),
    "bewitch": ("Bewitch", "Bewitch the {character}"),
    "warrant": ("Put a warrant on", "Put a warrant on the {character}"),
    "real": ("Put the real one on", "Put the real one on the {character}"),
    "rob": ("Rob", "Rob the {character}"),
    "spy": ("Spy on", "Spy on {player}, {word}"),
    "threaten": ("Threaten", "Threaten the {character}"),
    "swap": ("Swap with", "Swap with {player}"),
    "redraw": ("Redraw", "Redraw {card}"),
    "look": ("Take a card from", "Take a card from {player}"),
    "take": ("Take", "Take {card}"),
    "foresee": ("Foresee", ""),
    "give": ("Give", "Give {card}"),
    "crown": ("Crown", "Crown {player}"),
    "income": ("Take income", ""),
    "bonus": ("Take the bonus", ""),
    "tithe": ("Take 1 gold from", "Take 1 gold from {player}"),
    "borrow": ("Borrow from", "Borrow from {player}, to build the {card}"),
    "draw": ("Draw extra cards", ""),
    "gain": ("Gain", ""),
    "study": ("Study", ""),
    "destroy": ("Destroy", "Destroy {district}"),
    "seize": ("Seize", "Seize {district}"),
    "exchange": ("Exchange", "Exchange {district}"),
    "for": ("Give", "Give {district}"),
    "beautify": ("Beautify", "Beautify {district}"),
    "collect": ("Take the pot", ""),
}
# By verb and word, where the word changes the sentence.
_LABELS_BY_WORD: Final = {
    ("crown", "gold"): "Crown {player}, and take gold",
    ("crown", "card"): "Crown {player}, and take a card",
    ("income", "card"): "Take income {amount} card",
    ("income", "cards"): "Take income {amount} cards",
    ("gain", "gold"): "Gain gold",
    ("gain", "cards"): "Gain cards",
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


def words_in_steps(
    info: GameInfo,
    names: Names,
    update: Update,
    since_moving: Update,
    final: Container[str],
    undoable: bool,
    share: str,
) -> Iterator[Words | None]:
    """Word an update. `since_moving` has the events after its seat's last move.

    A whole game's events take long, so steps that give None let other tables have their turns.
    """
    seat, position, question = update.seat, update.position, update.question
    reader = names.reader._replace(draws_cards=True)
    narrator = Narrator(info, reader, seat)
    events = []
    for event, told in narrator.each(update.events):
        lines = [each for each in told if each.tone != "banner"]
        if event.kind == "round":
            lines.insert(0, Text("Round {number}", number=event.number).line(reader, "banner"))
        elif event.kind == "call" and lines[0].tone == "quiet":
            lines = []  # The next event's line names the character.
        events.append((*lines, *narrator.revealed_pick(event)))
        if len(events) % _EVENTS_A_STEP == 0:
            yield None
    offers = None
    if seat is not None and question is not None:
        offers = Offers(info, names, seat, position, question)
    hand = () if seat is None else position.players[seat].hand or ()
    reasons = [why_not_built(held, position, seat or 0, offers) for held in hand]
    yield Words(
        names=tuple(names[at] for at in range(names.seats)),
        events=tuple(events),
        remarks=(*nearly_complete(names, update), *tie_break_lines(info, names, position)),
        heard=since_moving.since,
        recap=tuple(narrator.recap(since_moving.events_in_force())) if offers else (),
        question=offers.wording().line(reader) if offers else None,
        captions=_captions(offers, final) if offers else {},
        undoable=undoable,
        unbuilt=tuple(reason.string(reader) for reason in reasons),
        places=tuple(places(position.points, position.outcome.winner)) if position.outcome else (),
        share=share,
    )


def _captions(offers: Offers, final: Container[str]) -> dict[str, Caption]:
    reader = offers.names.reader
    return {
        option.id: Caption(
            label_of(offers, option).string(reader),
            _action(option).string(reader),
            _price_or_gain(offers, option).string(reader),
            _target(offers, option),
            option.id in final,
        )
        for option in offers.known()
    }


def label_of(offers: Offers, option: Option) -> Text:
    """Say what a move does."""
    if option.is_bare:
        return _action(option)
    fields = _fields(offers, option)
    of_a_district = option.source and not option.by_character
    if option.verb in _LABELS and not of_a_district:
        template = _LABELS_BY_WORD.get((option.verb, option.word), _LABELS[option.verb][1])
        return Text(template, **fields)
    if option.rank:
        fields["character"] = Text("the {character}", character=fields["character"])
    template = "{action}: {targets}" if of_a_district else "{action} {targets}"
    building = option.builds.name if option.builds and option.builds != option.card else ""
    if of_a_district and building:
        template = "{action}: {targets}, to build the {building}"
    targets = series(fields.values(), ",")
    return Text(template, action=_action(option), targets=targets, building=building)


def _action(option: Option) -> Text:
    if option.source and not option.by_character:
        return Text("Use the {source}", source=option.source)
    if option.id == "crown":
        return Text("Take the crown")
    # A plugin's verb is its card's name.
    return Text(_LABELS[option.verb][0] if option.verb in _LABELS else option.verb.title())


def _fields(offers: Offers, option: Option) -> dict[str, Field]:
    """Name each thing that a move is aimed at."""
    fields: dict[str, Field] = {}
    card = option.card.name if option.card else ""
    if option.place is None:
        if option.seat is not None:
            fields["player"] = SeatName(option.seat)
        if card:
            fields["card"] = card
    elif option.seat is None or option.seat == offers.seat:
        fields["district"] = Text("your {card}", card=card)
    else:
        fields["district"] = Text("{owner}'s {card}", owner=SeatName(option.seat), card=card)
    if option.rank:
        fields["character"] = offers.info.role(option.rank)
    if option.amount:
        fields["amount"] = option.amount
    if option.word:
        fields["word"] = option.word
    return fields


def _price_or_gain(offers: Offers, option: Option) -> Text:
    if option.earns is None:
        return offers.price(option)
    gold, cards = option.earns
    gains = (
        Text("+{gold} gold", gold=gold) if gold else NOTHING,
        Text("+{count} card", "+{count} cards", count=cards) if cards else NOTHING,
    )
    return series(filter(None, gains), ",")


def _target(offers: Offers, option: Option) -> Target:
    if option.place is not None:
        return "district"
    if option.card is not None:
        return "hand" if offers.loose_cards(option.verb) is offers.hand else "offer"
    if option.seat is not None:
        return "player"
    return "rank" if option.rank else ""
