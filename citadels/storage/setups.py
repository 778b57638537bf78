"""A save's rules: its edition, its cast and its own card table."""

from __future__ import annotations

from collections import Counter
from typing import Any

from citadels.catalog.casts import check_cast
from citadels.catalog.decks import find_ability, make_card, name_key
from citadels.catalog.editions import find_edition
from citadels.catalog.plugins import plugin_of
from citadels.catalog.table import MAX_CARDS, MAX_COST
from citadels.common.text import did_you_mean, fold, listed, quoted, safe
from citadels.engine.abilities import Ability, Character
from citadels.engine.cards import COLORS, Card
from citadels.engine.registry import ABILITIES, CHARACTERS
from citadels.engine.rules import Edition, Rules
from citadels.storage.faults import FaultError, each, field, require, within
from citadels.storage.names import known_character, number, word

Record = dict[str, Any]


def filled(**fields: Any) -> Record:
    """Make a record without the fields that are 0, false or empty."""
    return {key: value for key, value in fields.items() if value}


def write_cast(rules: Rules) -> list[str | Record]:
    """Write the cast by rank: a name, or for a plugin's character a record."""
    return [
        {"name": character.name, "plugin": plugin_of(character)}
        if plugin_of(character)
        else character.name
        for character in rules.characters
    ]


def write_cards(rules: Rules) -> list[Record]:
    """Write the card table: a record for each district."""
    return [
        {
            "name": card.name,
            "quantity": quantity,
            "color": str(card.color),
            "cost": card.cost if card.buildable else None,
            **filled(
                ability=card.ability and card.ability.name,
                plugin=card.ability and plugin_of(card.ability),
                text=card.text,
            ),
        }
        for card, quantity in Counter(rules.deck).items()
    ]


def read_rules(document: Record) -> Rules:
    """Read the rules of a save whose shape has been checked."""
    with within("edition"):
        edition = find_edition(str(document["edition"]))
    seats = len(document["players"])
    cast = each(document, "cast", _character)
    with within("cast"):
        check_cast(cast, edition, seats)
    return Rules(edition, seats, cast, _deck(document, edition))


def _character(entry: str | Record) -> Character:
    record = {"name": entry} if isinstance(entry, str) else entry
    name = word(record["name"])
    if fold(name) not in CHARACTERS and "plugin" in record:
        raise _missing_plugin(f"the character {quoted(name)}", record["plugin"])
    return known_character(name)


def _missing_plugin(what: str, plugin: str) -> FaultError:
    remedy = "Name its file with --plugin." if plugin.endswith(".py") else "Install it first."
    return FaultError(f"{what} needs the plugin {quoted(plugin)}, which is not loaded. {remedy}")


def _deck(document: Record, edition: Edition) -> list[Card]:
    deck: list[Card] = []
    keys = set()

    def add(row: Record) -> None:
        card = _card(row, edition)
        require(name_key(card.name) not in keys, f"{quoted(card.name)} is listed twice.", "name")
        keys.add(name_key(card.name))
        quantity = field(row, "quantity", lambda value: number(value, least=1), 1)
        if len(deck) + quantity > MAX_CARDS:
            raise FaultError(f"the deck is over the limit of {MAX_CARDS:,} cards.", "quantity")
        deck.extend([card] * quantity)

    each(document, "cards", add)
    return deck


def _card(row: Record, edition: Edition) -> Card:
    color = next((color for color in COLORS if str(color) == row["color"]), None)
    if color is None:
        colors = listed(map(str, COLORS), "or")
        raise FaultError(f"must be {colors}, not {quoted(row['color'])}.", "color")
    return make_card(
        field(row, "name", word, ""),
        color,
        field(row, "cost", lambda cost: cost if cost is None else number(cost, MAX_COST), None),
        field(row, "text", safe, ""),
        field(row, "ability", lambda name: _ability(word(name), row.get("plugin"), edition), None),
    )


def _ability(name: str, plugin: str | None, edition: Edition) -> Ability:
    ability = find_ability(name, edition)
    if ability is not None:
        return ability
    if plugin is not None:
        raise _missing_plugin(f"the ability {quoted(name)}", plugin)
    known = [each.name for versions in ABILITIES.values() for each in versions.values()]
    raise FaultError(f"there is no ability {quoted(name)}.{did_you_mean(name, known)}")
