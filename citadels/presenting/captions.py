"""Each option in words, for a front end that draws the table."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Final, Literal

from citadels.common.wording import NOTHING, Field, SeatName, Text, series
from citadels.presenting.options import Offers
from citadels.presenting.updates import Option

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
class AimStep:
    """One step of aiming a move: what to point at, or a "word" to choose, and what to ask."""

    target: Literal["rank", "player", "district", "hand", "offer", "word"]
    prompt: str


@dataclass(frozen=True)
class Caption:
    """An option in words. A `final` one cannot be undone."""

    label: str
    action: str  # The start of the label, which is the same for all of a verb's options.
    price: str
    target: Target
    final: bool
    steps: tuple[AimStep, ...]
    answer: str  # A short label for the last step's answer.


def captions_of(offers: Offers, final: Container[str]) -> dict[str, Caption]:
    """Word each option and refusal, by its id. `final` has those that cannot be undone."""
    reader = offers.names.reader
    return {
        option.id: Caption(
            label_of(offers, option).string(reader),
            _action(option).string(reader),
            _price_or_gain(offers, option).string(reader),
            _target(offers, option),
            option.id in final,
            _steps(offers, option),
            _answer(offers, option).string(reader),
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


def _steps(offers: Offers, option: Option) -> tuple[AimStep, ...]:
    steps = [] if option.seat is None else [AimStep("player", "Choose a player")]
    target = _target(offers, option)
    if target in ("district", "hand", "offer"):
        steps.append(AimStep(target, "Choose a district"))
    if option.rank:
        steps.append(AimStep("rank", "Choose a character"))
    if option.word:
        steps.append(AimStep("word", "Choose one"))
    return tuple(steps)


def _answer(offers: Offers, option: Option) -> Text:
    if name := option.word.title() or offers.info.role(option.rank):
        return Text(name)
    if option.card:
        return Text(option.card.name)
    return NOTHING if option.seat is None else Text("{player}", player=SeatName(option.seat))


def _target(offers: Offers, option: Option) -> Target:
    if option.place is not None:
        return "district"
    if option.card is not None:
        return "hand" if offers.loose_cards(option.verb) is offers.hand else "offer"
    if option.seat is not None:
        return "player"
    return "rank" if option.rank else ""
