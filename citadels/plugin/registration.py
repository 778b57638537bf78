"""Checking a plugin's class, and registering it as a card."""

import re
from typing import Any, Final

from citadels.catalog.card_tables.reader import MAX_COST, MAX_NAME, MAX_TEXT
from citadels.catalog.decks import edition_deck, make_card, name_key
from citadels.catalog.editions import EDITIONS, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.common.errors import InputError
from citadels.common.text import did_you_mean, fold, quoted, safe
from citadels.common.wording import Text
from citadels.engine.abilities import ABILITIES, CHARACTERS, MarkNames, all_abilities
from citadels.engine.cards import Color
from citadels.engine.moves import MAX_RANK, YES_OR_NO, move
from citadels.engine.steps import STEP_KINDS, Question
from citadels.plugin.adapters import (
    PLUGIN_CARDS,
    PluginCharacter,
    PluginDistrict,
    PluginHooks,
    PluginQuestion,
)
from citadels.plugin.seats import lowercase_word, whole_number

_MOST_BUILDS: Final = 99
_MOST_ANSWERS: Final = 8
_LONGEST_QUESTION: Final = 200
_NEEDS: Final = (
    *(("choices", "use"), ("price", "use")),
    *(("answers", "question"), ("question", "on_answer"), ("on_answer", "question")),
)
# The engine's own words. A card's name is the verb of its move, so it cannot be one of them.
_ENGINE_WORDS: Final = (
    "action build cards done end gold keep magic no none pick random setaside use yes"
)


def register_district(cls: Any, base: Any) -> None:
    """Register a subclass of `base`, which is `citadels.plugin.District`."""
    hooks, text = _read(cls, base)
    cost = _number(cls, "cost", 0, MAX_COST)
    color = _color(cls, "color")
    attributes = {"__doc__": text, **_shared(cls, hooks)}
    district = type(cls.__name__, (PluginDistrict,), attributes)(hooks.name)
    district.card = make_card(hooks.name, color, cost, text, district, None)
    ABILITIES[hooks.verb] = {"": district}
    PLUGIN_CARDS.append(district)


def register_character(cls: Any, base: type) -> None:
    """Register a subclass of `base`, which is `citadels.plugin.Character`."""
    hooks, text = _read(cls, base)
    attributes = {
        "text": text,
        "mark": MarkNames(
            Text("marked by the {character}", character=hooks.name),
            Text("Marked by the {character}", character=hooks.name),
            Text(hooks.name),
        ),
        "rank": _number(cls, "rank", 1, MAX_RANK),
        "min_players": _number(cls, "min_players", MIN_PLAYERS, MAX_PLAYERS),
        "build_limit": _number(cls, "build_limit", 0, _MOST_BUILDS),
        "income_color": None if cls.income is None else _color(cls, "income"),
        **_shared(cls, hooks),
    }
    character = type(cls.__name__, (PluginCharacter,), attributes)(hooks.name)
    CHARACTERS[hooks.verb] = character
    PLUGIN_CARDS.append(character)


def unregister(card: PluginDistrict | PluginCharacter) -> None:
    """Take a plugin's card out of the game's cards again."""
    PLUGIN_CARDS.remove(card)
    for kind in (*card.reactions, *card.questions):
        del STEP_KINDS[kind.name]
    del (ABILITIES if isinstance(card, PluginDistrict) else CHARACTERS)[card.plugin.verb]


def _read(cls: Any, base: Any) -> tuple[PluginHooks, str]:
    """Check what districts and characters have in common, and give the hooks and the text."""
    _check_members(cls, base)
    own = frozenset(name for name in dir(base) if getattr(cls, name) is not getattr(base, name))
    for member, needed in _NEEDS:
        if member in own and needed not in own:
            raise InputError(f"{cls.__name__} has `{member}` but no `{needed}`.")
    text = cls.text or cls.__doc__ or "Its plugin does not describe it."
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise InputError(f"{cls.__name__}.text must be text of at most {MAX_TEXT:,} characters.")
    name = _name(vars(cls).get("name") or cls.__name__)
    return PluginHooks(name, cls(), own), safe(" ".join(text.split()))


def _shared(cls: Any, hooks: PluginHooks) -> dict[str, object]:
    """Give the engine's attributes for what both kinds of card may have. This must come last."""
    watches = any(hooks.has(f"on_any_{kind}") for kind in ("build", "destroy", "reveal"))
    asking = {"asked": _question(cls, hooks)} if hooks.has("question") else {}
    return {"plugin": hooks, "watches": watches, "undeclared": hooks.has("use"), **asking}


def _question(cls: Any, hooks: PluginHooks) -> Question:
    text, answers, name = cls.question, cls.answers, cls.__name__
    if not isinstance(text, str) or not 0 < len(text.strip()) <= _LONGEST_QUESTION:
        raise InputError(f"{name}.question must be text of 1 to {_LONGEST_QUESTION} characters.")
    if re.search(r"[{}]", re.sub(r"\{(owner|card)}", "", text)):
        raise InputError(f"In {name}.question, only {{owner}} and {{card}} may have braces.")
    if not isinstance(answers, tuple | list) or not 2 <= len(answers) <= _MOST_ANSWERS:
        raise InputError(f"{name}.answers must be a tuple of 2 to {_MOST_ANSWERS} words.")
    words = dict.fromkeys(lowercase_word(answer, f"Each of {name}.answers") for answer in answers)
    moves = tuple([move(hooks.verb, word=word) for word in words])
    wording = safe(" ".join(text.split())).format(owner="{other}", card="{cards}")
    offered = YES_OR_NO if sorted(words) == ["no", "yes"] else moves
    return PluginQuestion(
        f"{hooks.name} asks",
        f"{hooks.name}: {wording}",
        "after_call",
        answers=offered,
        any_order=True,
    )


def _check_members(cls: Any, base: Any) -> None:
    """Refuse a name that is no hook: it is a typo now, and might be a hook in a later release."""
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
    taken = {*ABILITIES, *CHARACTERS, *reserved_words(), *[name_key(card.name) for card in cards]}
    if name_key(name) in taken or fold(name) in [preset.replace("-", "") for preset in PRESETS]:
        raise InputError(f"The name {quoted(name)} is already taken.")
    return " ".join(name.split())


def reserved_words() -> set[str]:
    """Collect the words that the engine and the cards already use as verbs."""
    cards = (*CHARACTERS.values(), *all_abilities())
    return {*_ENGINE_WORDS.split(), *[fold(verb.name) for card in cards for verb in card.all_verbs]}


def _number(cls: Any, attribute: str, least: int, most: int) -> int:
    if not hasattr(cls, attribute):
        raise InputError(f"{cls.__name__} needs a {attribute}, as in `{attribute} = 3`.")
    return whole_number(getattr(cls, attribute), f"{cls.__name__}.{attribute}", least, most)


def _color(cls: Any, attribute: str) -> Color:
    color = getattr(cls, attribute)
    if not isinstance(color, Color):
        raise InputError(f"{cls.__name__}.{attribute} must be a Color, such as Color.GREEN.")
    return color
