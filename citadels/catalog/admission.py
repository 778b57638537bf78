"""Checking a plugin's class, and entering it among the game's cards."""

from __future__ import annotations

from typing import Any, Final

from citadels.catalog.adapters import PLUGIN_CARDS, Hooks, PluginCharacter, PluginDistrict
from citadels.catalog.casts import MAX_PLAYERS, MIN_PLAYERS
from citadels.catalog.decks import edition_deck, make_card, name_key
from citadels.catalog.editions import EDITIONS
from citadels.catalog.presets import PRESETS
from citadels.catalog.seat import whole_number
from citadels.catalog.table import MAX_COST, MAX_NAME, MAX_TEXT
from citadels.common.errors import InputError
from citadels.common.text import did_you_mean, fold, quoted, safe
from citadels.engine.cards import Color
from citadels.engine.moves import MAX_RANK
from citadels.engine.registry import ABILITIES, CHARACTERS

_MOST_BUILDS: Final = 99
# A card's name is the verb of its move, so it cannot be a word that the game has a use for.
RESERVED_WORDS: Final = frozenset(
    """
    action beautify bewitch bonus borrow build cards collect crown den destroy done draw end
    exchange for foresee gain give gold income kill look magic no none pick random real redraw rob
    seize setaside study swap take threaten tithe use warrant yes
    """.split()  # noqa: SIM905 (a list would take a line a word)
)


def admit_district(cls: Any, base: type) -> None:
    """Register a subclass of `base`, which is `citadels.plugin.District`."""
    hooks, text = _read(cls, base)
    cost = _number(cls, "cost", 0, MAX_COST)
    color = _color(cls, "color")
    district = type(cls.__name__, (PluginDistrict,), {"__doc__": text, "plugin": hooks})(hooks.name)
    district.card = make_card(hooks.name, color, cost, text, district)
    ABILITIES[hooks.verb] = {"": district}
    PLUGIN_CARDS.append(district)


def admit_character(cls: Any, base: type) -> None:
    """Register a subclass of `base`, which is `citadels.plugin.Character`."""
    hooks, text = _read(cls, base)
    attributes = {
        "plugin": hooks,
        "text": text,
        "rank": _number(cls, "rank", 1, MAX_RANK),
        "min_players": _number(cls, "min_players", MIN_PLAYERS, MAX_PLAYERS),
        "build_limit": _number(cls, "build_limit", 0, _MOST_BUILDS),
        "income_color": None if cls.income is None else _color(cls, "income"),
    }
    character = type(cls.__name__, (PluginCharacter,), attributes)(hooks.name)
    CHARACTERS[hooks.verb] = character
    PLUGIN_CARDS.append(character)


def withdraw(card: PluginDistrict | PluginCharacter) -> None:
    """Take a plugin's card out of the game's cards again."""
    PLUGIN_CARDS.remove(card)
    del (ABILITIES if isinstance(card, PluginDistrict) else CHARACTERS)[card.plugin.verb]


def _read(cls: Any, base: Any) -> tuple[Hooks, str]:
    """Check what districts and characters have in common, and give the hooks and the text."""
    _check_members(cls, base)
    usable = cls.use is not base.use
    if cls.choices is not base.choices and not usable:
        raise InputError(f"{cls.__name__} has `choices` but no `use`.")
    text = cls.text or cls.__doc__ or "Its plugin does not describe it."
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise InputError(f"{cls.__name__}.text must be text of at most {MAX_TEXT:,} characters.")
    name = _name(vars(cls).get("name") or cls.__name__)
    return Hooks(name, cls(), usable), safe(" ".join(text.split()))


def _check_members(cls: Any, base: Any) -> None:
    """Refuse a name that is no hook: it is a slip now, and might be a hook in a later release."""
    known = [*dir(base), *base.__annotations__]
    for member in dir(cls):
        if member not in known and member[0].islower():
            hint = did_you_mean(member, [name for name in known if name[0] != "_"])
            raise InputError(
                f"A {base.__name__} has no {quoted(member)}."
                f"{hint or ' Start the names of your own helpers with _.'}"
            )
        if callable(getattr(base, member, None)) and member[0] != "_":
            _check_hook(cls, base, member)


def _check_hook(cls: Any, base: Any, hook: str) -> None:
    from inspect import signature

    wanted = list(signature(getattr(base, hook)).parameters)
    try:
        signature(getattr(cls(), hook)).bind(*wanted[1:])
    except (TypeError, ValueError):
        raise InputError(f"{cls.__name__} needs `def {hook}({', '.join(wanted)})`.") from None


def _name(name: object) -> str:
    if not (
        isinstance(name, str)
        and name[:1].isalpha()
        and len(name) <= MAX_NAME
        and all(letter.isalnum() or letter in " '" for letter in name)
    ):
        raise InputError(
            f"{quoted(str(name))} cannot be a card's name. Use at most {MAX_NAME} letters, digits, "
            "spaces and apostrophes, and start with a letter."
        )
    cards = [card for edition in EDITIONS.values() for card in edition_deck(edition).cards]
    taken = {*ABILITIES, *CHARACTERS, *RESERVED_WORDS, *[name_key(card.name) for card in cards]}
    if name_key(name) in taken or fold(name) in [preset.replace("-", "") for preset in PRESETS]:
        raise InputError(f"The name {quoted(name)} is already taken.")
    return " ".join(name.split())


def _number(cls: Any, attribute: str, least: int, most: int) -> int:
    if not hasattr(cls, attribute):
        raise InputError(f"{cls.__name__} needs a {attribute}, as in `{attribute} = 3`.")
    return whole_number(getattr(cls, attribute), f"{cls.__name__}.{attribute}", least, most)


def _color(cls: Any, attribute: str) -> Color:
    color = getattr(cls, attribute)
    if not isinstance(color, Color):
        raise InputError(f"{cls.__name__}.{attribute} must be a Color, such as Color.GREEN.")
    return color
