"""Each option in words, for a front end that draws the table. The cards give the templates."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Final, Literal

from citadels.common.wording import NOTHING, Field, SeatName, Text
from citadels.presenting.options import Offers
from citadels.presenting.updates import Option, card_count

# The thing on the table that an option is about. An "offer" is a card that the question shows.
Target = Literal["", "rank", "player", "district", "hand", "offer"]
Aim = Literal["rank", "player", "district", "hand", "offer", "word"]

# For a step that its card does not word.
_PROMPTS: Final[dict[Aim, str]] = {
    "player": "Choose a player",
    "district": "Choose a district",
    "hand": "Choose a card from your hand",
    "offer": "Choose a card",
    "rank": "Choose a character",
    "word": "Choose one",
}


@dataclass(frozen=True)
class AimStep:
    """One step of aiming a move: what to point at, or a "word" to choose, and what to ask."""

    target: Aim
    prompt: str


@dataclass(frozen=True)
class Caption:
    """An option in words. A `final` one cannot be undone."""

    label: str
    action: str  # The move before it is aimed.
    price: str  # Empty if the label says it.
    target: Target
    final: bool
    steps: tuple[AimStep, ...]
    answer: str  # A short label for the last step's answer.
    note: str  # A few words in small letters on its button.
    caution: str  # A risk, to be read before it is confirmed.


def captions_of(offers: Offers, final: Container[str]) -> dict[str, Caption]:
    """Word each option and refusal, by its id. `final` has those that cannot be undone."""
    return {option.id: _caption(offers, option, option.id in final) for option in offers.known()}


def label_of(offers: Offers, option: Option, *, own: bool = True) -> Text:
    """Say what a move does. Unless it is the reader's `own`, the mover's districts go by name."""
    return Text(_move(option), **_fields(offers, option, own=own))


def _caption(offers: Offers, option: Option, final: bool) -> Caption:
    label, reader, fields = option.label, offers.names.reader, _fields(offers, option)

    def filled(template: str) -> str:
        return Text(template, **fields).string(reader)

    target = _target(offers, option)
    aims = _aims(option, target)
    # A card that words too few steps has worded the last ones.
    prompts = [*[_PROMPTS[aim] for aim in aims][: -len(label.prompts) or None], *label.prompts]
    return Caption(
        filled(_move(option)),
        filled(_action(option)),
        "" if label.says_price else offers.price(option).string(reader),
        target,
        final,
        tuple(AimStep(aim, filled(prompt)) for aim, prompt in zip(aims, prompts, strict=False)),
        filled(label.answer or _answer(option)),
        filled(label.note),
        filled(label.caution),
    )


def _move(option: Option) -> str:
    """Choose the template of the whole move. A bare refusal stands for all of its verb's."""
    if option.is_bare and (option.refusal or not option.label.move):
        return _action(option)
    if option.label.move:
        return option.label.move
    if not option.source:
        return "Answer {choice}"
    return (
        "Use the {source}, and choose {choice}" if option.word else "Use the {source} on {choice}"
    )


def _action(option: Option) -> str:
    default = "Use the {source}" if option.source else "Answer {verb}"
    return option.label.action or option.label.move or default


def _answer(option: Option) -> str:
    if option.word:
        return "{capitalised_word}"
    if option.rank:
        return "{character}"
    if option.card:
        return "{card}"
    return "" if option.seat is None else "{player}"


def _fields(offers: Offers, option: Option, *, own: bool = True) -> dict[str, Field]:
    """Give all that a label's templates may name."""
    label, question = option.label, offers.question
    fields: dict[str, Field] = {
        "source": option.source,
        "verb": option.verb,
        "builds": option.builds.name if option.builds else "",
        "other": NOTHING if question.other is None else SeatName(question.other),
        "cards": question.cards[0].name if question.cards else "",
        "gold": label.gold,
        "card_count": card_count(label.card_count),
        "number": label.number,
        "color": label.color,
    }
    if option.seat is not None:
        fields["choice"] = fields["player"] = SeatName(option.seat)
    if option.card:
        fields["card"] = card = option.card.name
        owner = offers.seat if option.seat is None else option.seat
        if option.place is None:
            fields["choice"] = Text("the {card}", card=card)
        elif own and owner == offers.seat:
            fields["choice"] = fields["district"] = Text("your {card}", card=card)
        else:
            theirs = Text("{owner}'s {card}", owner=SeatName(owner), card=card)
            fields["choice"] = fields["district"] = theirs
    if option.rank:
        fields["character"] = character = offers.info.role(option.rank)
        fields["choice"] = Text("the {character}", character=character)
    if option.word:
        fields["choice"] = fields["word"] = option.word
        fields["capitalised_word"] = option.word.capitalize()
    return fields


def _aims(option: Option, target: Target) -> list[Aim]:
    aims: list[Aim] = [] if option.seat is None else ["player"]
    if target in ("district", "hand", "offer"):
        aims.append(target)
    if option.rank:
        aims.append("rank")
    if option.word or option.label.answer:
        aims.append("word")
    return aims


def _target(offers: Offers, option: Option) -> Target:
    if option.place is not None:
        return "district"
    if option.card is not None:
        return "hand" if offers.loose_cards(option.verb) is offers.hand else "offer"
    if option.seat is not None:
        return "player"
    return "rank" if option.rank else ""
