"""`info`: what a character or a district does."""

from __future__ import annotations

from citadels.catalog.casts import all_characters
from citadels.catalog.decks import edition_deck, name_key
from citadels.catalog.descriptions import card_line, character_line
from citadels.catalog.editions import EDITIONS
from citadels.common.errors import InputError
from citadels.common.text import match_name, matching_names, plural
from citadels.console.match import Match
from citadels.console.words import whole_number
from citadels.engine.cards import Card
from citadels.engine.rules import Rules


def info_lines(match: Match, argument: str) -> list[str]:
    """Describe what is named or numbered, or with no argument what matters to you now."""
    if not argument:
        return _what_matters(match)
    if (number := whole_number(argument)) is not None:
        return _numbered(match, number)
    return [_named(match.rules, argument)]


def _listed_cards(match: Match) -> tuple[Card, ...]:
    """Give the cards that a position counts in: those of the open question, else your hand."""
    offers = match.offers()
    if offers is not None and not offers.is_turn:
        first = next(iter(offers.menu.offers))
        if first.card is not None and first.place < 0:
            return offers.loose_cards(first.verb)
    return () if match.you is None else match.state.hands[match.you]


def _offered_ranks(match: Match) -> list[int]:
    offers = match.offers()
    if offers is None or offers.is_turn:
        return []
    return [option.rank for option in offers.menu.offers if option.rank]


def _what_matters(match: Match) -> list[str]:
    rules, you = match.rules, match.you
    cards = _listed_cards(match) + (() if you is None else match.state.cities[you].cards)
    ranks = _offered_ranks(match) or range(1, rules.top_rank + 1)
    return [
        *(character_line(rules.cast[rank]) for rank in ranks),
        *(card_line(card) for card in dict.fromkeys(cards) if card.text),
        "Type 'info NAME' for any character or district.",
    ]


def _numbered(match: Match, number: int) -> list[str]:
    """A number may be a card's position or a rank, so both are given, the likelier first."""
    cards, characters = _listed_cards(match), match.rules.characters
    lines = []
    if 1 <= number <= len(cards):
        lines.append(f"Card {number}: {card_line(cards[number - 1])}")
    if 1 <= number <= len(characters):
        lines.insert(0 if _offered_ranks(match) else 1, character_line(characters[number - 1]))
    if not lines:
        raise InputError(
            f"There is no card or rank {number}: you see {plural(len(cards), 'card')}, and ranks "
            f"run from 1 to {len(characters)}. You can also type 'info NAME'."
        )
    return lines


def _named(rules: Rules, typed: str) -> str:
    here = {card.name: card_line(card) for card in dict.fromkeys(rules.deck)}
    here |= {character.name: character_line(character) for character in rules.characters}
    editions = (*EDITIONS.values(), rules.edition)
    elsewhere = {card.name: card_line(card) for e in editions for card in edition_deck(e).cards}
    elsewhere |= {character.name: character_line(character) for character in all_characters()}
    known = {name: f"{line} (It is not in this game.)" for name, line in elsewhere.items()} | here
    exact = {name_key(name): name for name in (*elsewhere, *here)}
    if name_key(typed) not in exact and typed.lower().startswith("the "):
        typed = typed[len("the ") :]
    names = here if matching_names(typed, here) else known
    return known[exact.get(name_key(typed)) or match_name(typed, names, "character or district")]
