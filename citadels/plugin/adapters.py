"""A plugin's cards, checked and put in the engine's terms, so that the engine can change alone."""

import sys
from collections.abc import Callable
from typing import Any, Final, TypeVar

from citadels.catalog.card_tables.reader import MAX_COST, MAX_NAME, MAX_TEXT
from citadels.catalog.decks import edition_deck, make_card, name_key
from citadels.catalog.editions import EDITIONS, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.characters.income import Earner
from citadels.common.errors import InputError, PluginError
from citadels.common.exits import stop_if_asked
from citadels.common.read_only import make_read_only
from citadels.common.text import did_you_mean, fold, quoted, safe
from citadels.engine.abilities import ABILITIES, CHARACTERS, Ability, all_abilities
from citadels.engine.cards import Card, Color, District
from citadels.engine.moves import MAX_RANK, NOBODY, Menu, Move, move
from citadels.engine.scoring import Tally
from citadels.engine.state import State
from citadels.plugin.seats import MAX_AMOUNT, Holdings, Seat, seat_number, whole_number

T = TypeVar("T")

_LONGEST_WORD: Final = 20


class Hooks:
    """Calls a plugin's object, checks its answers, and words its failures."""

    def __init__(self, name: str, code: Any, usable: bool) -> None:
        self.name = name
        self.verb = fold(name)
        self._origin: str = type(code).__module__
        self._from_file = False
        self._code = code
        self._usable = usable

    @property
    def origin(self) -> str:
        """The plugin's file or package."""
        return self._origin

    @property
    def from_file(self) -> bool:
        """Whether it came by `--plugin`, and not from an installed package."""
        return self._from_file

    def trace_to(self, origin: str, from_file: bool) -> None:
        """Note where the loader found the card."""
        self._origin, self._from_file = origin, from_file

    def tell(self, hook: str, state: State, seat: int, *more: object) -> None:
        """Run a hook that may change the game."""
        self._call(hook, lambda _: None, Seat(state, seat, self.name), *more)

    def number(self, hook: str, least: int, *arguments: object) -> int:
        """Run a hook that gives a number."""
        return self._call(hook, lambda given: whole_number(given, "Its result", least), *arguments)

    def offer(self, ability: Ability, state: State, seat: int, menu: Menu) -> None:
        """Put the card's choices on the menu of a turn."""
        if not self._usable or not ability.unused(state, menu, self.verb):
            return
        owner = Seat(state, seat, self.name, looking=True)
        options = self._call("choices", lambda given: self._moves(owner, given), owner)
        for option in options:
            menu.add(option)
        if not options or options[0] is not move(self.verb):
            menu.withhold(move(self.verb), f"The {self.name} cannot be used that way now.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        """Carry out one of `offer`'s moves."""
        state.use(self.verb)
        other = Seat(state, chosen.seat, self.name) if chosen.seat != NOBODY else None
        self.tell("use", state, seat, other or chosen.card or chosen.word or None)

    def _moves(self, owner: Seat, given: Any) -> list[Move]:
        if given is None or isinstance(given, (bool, str, Card, Seat)):
            raise InputError(f"It must return a list, not {given!r:.40}.")
        choices = list(given)
        if len(set(map(type, choices))) > 1:
            raise InputError("Its choices must be all cards, all players or all words.")
        return [self._move(owner, choice) for choice in choices]

    def _move(self, owner: Seat, choice: object) -> Move:
        if choice is None:
            return move(self.verb)
        if isinstance(choice, Seat):
            return move(self.verb, seat_number(choice))
        if isinstance(choice, Card) and choice in owner.hand:
            return choice.move(self.verb)
        is_word = isinstance(choice, str) and choice.isalpha() and choice == fold(choice)
        if is_word and len(str(choice)) <= _LONGEST_WORD:
            return move(self.verb, word=str(choice))
        raise InputError(
            "A choice must be a card of the owner's hand, a player, or one word of at most "
            f"{_LONGEST_WORD} small letters, not {choice!r:.40}."
        )

    def _call(self, hook: str, check: Callable[[Any], T], *arguments: object) -> T:
        try:
            return check(getattr(self._code, hook)(*arguments))
        except BaseException as error:
            stop_if_asked()
            if isinstance(error, KeyboardInterrupt):
                raise
            cls = type(self._code)
            file = getattr(sys.modules.get(cls.__module__), "__file__", "")
            where = f"The plugin {quoted(self.origin)} failed in {safe(cls.__name__)}.{hook}"
            raise PluginError(f"{where}: {describe_failure(error, file)}") from error


class PluginDistrict(Ability):
    """The ability of a `citadels.plugin.District`."""

    plugin: Hooks
    card: Card
    reacts: bool  # To being built.

    def own_card(self) -> Card:
        return self.card

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        self.plugin.offer(self, state, seat, menu)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        self.plugin.act(state, seat, chosen)

    def build_cost(self, card: Card, cost: int) -> int:
        return self.plugin.number("build_cost", -MAX_AMOUNT, card, cost)

    def gather_gold(self, amount: int) -> int:
        return self.plugin.number("gather_gold", 0, amount)

    def gather_draw(self, count: int) -> int:
        return self.plugin.number("gather_draw", 1, count)

    def on_built(self, state: State, seat: int) -> None:
        self.plugin.tell("on_built", state, seat)

    def on_turn_end(self, state: State, seat: int) -> None:
        self.plugin.tell("on_turn_end", state, seat)

    def points(self, tally: Tally, district: District) -> int:
        return self.plugin.number("points", -MAX_AMOUNT, Holdings(tally))


class PluginCharacter(Earner):
    """A `citadels.plugin.Character`."""

    plugin: Hooks
    reacts = False

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        self.plugin.offer(self, state, seat, menu)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb == self.plugin.verb:
            self.plugin.act(state, seat, chosen)
        else:
            super().act(state, seat, chosen)

    def on_turn_start(self, state: State, seat: int) -> None:
        super().on_turn_start(state, seat)
        self.plugin.tell("on_turn_start", state, seat)

    def on_turn_end(self, state: State, seat: int) -> None:
        super().on_turn_end(state, seat)
        self.plugin.tell("on_turn_end", state, seat)


# Every plugin's card that is registered now.
PLUGIN_CARDS: Final[list[PluginDistrict | PluginCharacter]] = []


def may_peek(chosen: Move) -> bool:
    """Tell whether a move runs a plugin's own code, which can read any hand."""
    built = chosen.card.ability if chosen.card and chosen.verb == "build" else None
    return any(c.plugin.verb == chosen.verb or (c is built and c.reacts) for c in PLUGIN_CARDS)


def describe_failure(error: BaseException, file: str) -> str:
    """Word what a plugin raised, with the line of its own file."""
    from traceback import extract_tb

    if isinstance(error, SyntaxError) and error.lineno:
        cause = f"a syntax error at line {error.lineno}, column {error.offset}: {error.msg}."
        return f"it has {safe(cause)}"
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    cause = safe(str(error)[:300])
    if not isinstance(error, InputError):
        cause = f"{type(error).__name__}: {cause}".removesuffix(": ")
    cause += "" if cause.endswith((".", "?")) else "."
    return f"line {lines[-1]}: {cause}" if lines else cause


make_read_only(Hooks)


_MOST_BUILDS: Final = 99
# The engine's own words. A card's name is the verb of its move, so it cannot be one of them.
_ENGINE_WORDS: Final = (
    "action build cards done end gold keep magic no none pick random setaside use yes"
)


def admit_district(cls: Any, base: Any) -> None:
    """Register a subclass of `base`, which is `citadels.plugin.District`."""
    hooks, text = _read(cls, base)
    cost = _number(cls, "cost", 0, MAX_COST)
    color = _color(cls, "color")
    attributes = {"__doc__": text, "plugin": hooks, "reacts": cls.on_built is not base.on_built}
    district = type(cls.__name__, (PluginDistrict,), attributes)(hooks.name)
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
