"""Finding which of a menu's verbs a line starts with."""

from __future__ import annotations

from typing import Final, NoReturn

from citadels.common.errors import InputError
from citadels.common.text import did_you_mean, listed, matching_names, quoted
from citadels.console.offers import Offers, has_arguments
from citadels.console.words import Words
from citadels.engine.abilities import Character
from citadels.engine.cards import Card
from citadels.engine.moves import NO

_SYNONYMS: Final = {"y": "yes", "no": "none", "none": "no", "nobody": "none"}
_TURN_WORDS: Final = ("action", "use", "build", "end", "cards", "gold")


class UnknownWordError(InputError):
    """A line that is no command, and does not look like an answer either."""


def read_verb(offers: Offers, words: Words) -> str:
    """Take the verb off a line. At a question it may be left out."""
    verbs = {option.verb: option.verb for option in offers.known()}
    prefix = words.first if len(words) > 1 and words.first in ("action", "use") else ""
    words.skip(prefix)
    if "keep" in verbs and words.skip("collect"):
        words.skip("card")
        if words.first != "none" or "none" not in verbs:
            return "keep"
    synonym = _SYNONYMS.get(words.first, "")
    if words.first not in verbs and synonym in verbs and words.skip(words.first):
        return synonym
    if "yes" not in verbs and NO in offers.menu.offers and words.skip("yes", "y"):
        return _implied_verb(offers)
    if not prefix and not offers.is_turn and _names_a_card(offers, words):
        return _implied_verb(offers)
    spellings = {**_district_names(offers), **verbs} if prefix else verbs
    verb = words.name(spellings, whole=not prefix or not offers.is_turn)
    if verb is not None:
        return verb
    if offers.is_turn:
        _refuse_in_turn(offers, words, prefix)
    if prefix or words.first in _TURN_WORDS or not _implied_verb(offers):
        known = prefix or words.first in _TURN_WORDS or words.number() is not None
        raise (InputError if known else UnknownWordError)("Answer the question first.")
    return _implied_verb(offers)


def _implied_verb(offers: Offers) -> str:
    """Give the verb that a question's bare answers have, if they take any."""
    builds = [option for option in offers.known("build") if has_arguments(option)]
    options = builds or [option for option in offers.known() if has_arguments(option)]
    return options[0].verb if options else ""


def _names_a_card(offers: Offers, words: Words) -> bool:
    """A card may be called like a verb, as `keep` is."""
    cards = {option.card.name: True for option in offers.menu.offers if option.card}
    if len(words) > 1 and matching_names(str(words), cards):
        return True
    rest = Words(str(words))
    return rest.name(cards, whole=True) is not None and not rest


def _own_cards(offers: Offers) -> tuple[Card, ...]:
    return (*offers.city_cards(-1), *offers.state.hands[offers.seat])


def _district_names(offers: Offers) -> dict[str, str]:
    """Map the names of the districts on the menu, as the table spells them too, to their verbs."""
    verbs = {offers.ability(option): option.verb for option in reversed(offers.known())}
    names = {}
    for card in (*_own_cards(offers), *offers.step.cards):
        if card.ability is not None and card.ability in verbs:
            names[card.name] = names[card.ability.name] = verbs[card.ability]
    return names


def _refuse_in_turn(offers: Offers, words: Words, prefix: str) -> NoReturn:
    typed = words.first
    if prefix == "use":
        raise InputError(_why_unusable(offers, words))
    if prefix:
        character = offers.state.rules.cast[offers.state.turn_rank]
        verbs = [o.verb for o in offers.known() if isinstance(offers.ability(o), Character)]
        raise InputError(
            f"The {character.name} has no action {quoted(typed)} on offer now."
            f"{did_you_mean(typed, verbs)} Type action to see what you can do."
        )
    if typed == "build":
        raise InputError("You have no cards in your hand to build.")
    if typed in ("collect", "yes", "no", "none") or words.number() is not None:
        raise InputError(f"That is not being asked. You can type: {listed(offers.usages(), 'or')}.")
    raise UnknownWordError


def _why_unusable(offers: Offers, words: Words) -> str:
    own = _own_cards(offers)
    cards = {card.name: card for card in (*offers.state.rules.deck, *own)}
    last_words = {name.split()[-1]: card for name, card in cards.items() if card.ability and name}
    typed = words.first
    card = words.name({**last_words, **cards}, own)
    if card is None:
        return f"There is no district {quoted(typed)}.{did_you_mean(typed, cards)}"
    if card in offers.city_cards(-1):
        return f"The {card.name} has nothing to be used on now. {card.text}".strip()
    if card in own and card.ability is not None and card.ability.pays_for == "itself":
        return (
            offers.menu.refusal(card.build) or f"You have nothing but gold to pay for the {card}."
        )
    return f"You have no {card.name} in your city."
