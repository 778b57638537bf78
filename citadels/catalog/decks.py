"""Turning a card table's rows into cards, each bound to its ability."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final, NamedTuple

from citadels.catalog.card_tables import reader
from citadels.catalog.editions import CLASSIC
from citadels.common.errors import InputError
from citadels.common.files.reading import resource_path
from citadels.common.text import fold, match_name, quoted, suggestion
from citadels.common.wording import NOTHING, Text, sentences
from citadels.districts.points import TwoExtraPoints  # Importing it registers every district.
from citadels.engine.abilities import ABILITIES, Ability, all_abilities
from citadels.engine.cards import PURPLE, Card, Color
from citadels.engine.setup import Edition

_SUGGESTIONS: Final = 20  # Warnings that get a "did you mean": it is slow, and a table may be huge.


class Deck(NamedTuple):
    """A table's cards, each as often as the table has it, and what looked wrong in it."""

    cards: tuple[Card, ...]
    warnings: tuple[Text, ...]


def name_key(name: str) -> str:
    """Make the key under which all spellings of a district's name are the same."""
    key = fold(name)
    return reader.SPELLINGS.get(key, key)


def find_ability(name: str, edition: Edition) -> Ability | None:
    """Find an ability, whatever separates its words: the edition's own version, if it has one."""
    loosely = _by_ability_key(tuple(ABILITIES)).get(reader.ability_key(name), "")
    versions = ABILITIES.get(name_key(name)) or ABILITIES.get(loosely)
    if not versions:
        return None
    return versions.get(edition.name) or versions.get("") or next(iter(versions.values()))


@lru_cache(maxsize=1)  # The names change when plugins are loaded.
def _by_ability_key(names: tuple[str, ...]) -> dict[str, str]:
    return {reader.ability_key(name): name for name in reversed(names)}


def find_card(name: str, cards: Iterable[Card], kind: str = "district") -> Card:
    """Find a card by any spelling of its name, or an unambiguous start of it."""
    by_key = {name_key(card.name): card for card in dict.fromkeys(cards)}
    if name_key(name) in by_key:
        return by_key[name_key(name)]
    return by_key[name_key(match_name(name, [card.name for card in by_key.values()], kind))]


@lru_cache(maxsize=2 * reader.MAX_CARDS)
def make_card(
    name: str,
    color: Color,
    cost: int | None,
    text: str,
    ability: Ability | None,
    points: int | None,
) -> Card:
    """Give the one object for a card, so that games with the same table share their moves."""
    return Card(name, color, cost, text, ability, points)


@cache
def edition_deck(edition: Edition) -> Deck:
    """Give all the districts of an edition."""
    name = "cards.tsv" if edition == CLASSIC else f"cards-{edition.name}.tsv"
    return bind(reader.read_table(resource_path(name)), edition)


def plugin_districts() -> list[Card]:
    """List the districts of the plugins that are loaded."""
    return [ability.own_card for ability in all_abilities() if ability.own_card]


def all_districts(edition: Edition) -> tuple[Card, ...]:
    """Give an edition's cards, and then one of each plugin's district."""
    return (*edition_deck(edition).cards, *plugin_districts())


def bind(table: reader.CardTable, edition: Edition) -> Deck:
    """Make the rows' cards. A row finds its ability by its `ability` cell, else by its name."""
    cards: list[Card] = []
    warnings: list[Text] = []
    by_key: dict[str, Card] = {}
    for row in table.rows:
        color = Color[row.color.upper()]
        namesake = find_ability(row.name, edition)
        named = color is PURPLE or (namesake is not None and namesake.own_card is not None)
        wanted = row.ability or (row.name if named else "")
        ability = find_ability(wanted, edition)
        if wanted and ability is None and reader.ability_key(row.ability) != "none":
            warnings.append(_unknown_ability(row, wanted, len(warnings) < _SUGGESTIONS))
        if row.points is not None and isinstance(ability, TwoExtraPoints):
            ability = None  # All that it does is add points, and the table has counted those.
        text = row.text or (_usual_text(ability, edition) if ability else "")
        card = make_card(row.name, color, row.cost, text, ability, _points(row, ability))
        first = by_key.setdefault(name_key(row.name), card)
        for column, agreed in (
            ("color", first.color is color),
            ("cost", first.cost == card.cost),
            ("points", first.points == card.points or row.points is None),
            ("ability", first.ability is ability or not row.ability),
        ):
            if not agreed:
                raise InputError(
                    "Row {row}, column '{column}': {name} is another spelling of {first}, "
                    "and they differ in this column.",
                    row=row.line,
                    column=column,
                    name=quoted(row.name),
                    first=quoted(first.name),
                )
        cards += [first] * row.quantity
    return Deck(tuple(cards), (*table.warnings, *warnings))


def _points(row: reader.CardRow, ability: Ability | None) -> int | None:
    """Give what a row scores in a city, unless that is its cost or it never stands in one."""
    in_hand = ability.points_in_hand() if ability else 0
    if row.cost is not None and not in_hand:
        return None if row.points == row.cost else row.points
    if row.points and row.points != in_hand:
        raise InputError(
            "Row {row}, column 'points': {name} is never built, and scores {in_hand} in hand, "
            "not {points}.",
            row=row.line,
            name=quoted(row.name),
            in_hand=in_hand,
            points=row.points,
        )
    return None


def _unknown_ability(row: reader.CardRow, wanted: str, suggest: bool) -> Text:
    if row.ability:
        warning = Text(
            "Row {row}: {name} has no known ability called {ability}, so it plays as a plain "
            "district.",
            row=row.line,
            name=quoted(row.name),
            ability=quoted(row.ability),
        )
    else:
        warning = Text(
            "Row {row}: {name} has no known ability, so it plays as a plain district.",
            row=row.line,
            name=quoted(row.name),
        )
    names = (ability.name for ability in all_abilities())
    return sentences(warning, suggestion(wanted, names) if suggest else NOTHING)


def _usual_text(ability: Ability, edition: Edition) -> str:
    """Describe an ability for a row that does not."""
    for card in edition_deck(edition).cards:
        if card.ability is ability:
            return card.text
    return " ".join((type(ability).__doc__ or "").split())
