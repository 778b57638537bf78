"""Adapts a plugin's cards to the engine's hooks, so that those can change freely."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Final, TypeVar

from citadels.characters.income import Earner
from citadels.common.errors import InputError, PluginError
from citadels.common.exits import stop_if_asked
from citadels.common.text import fold, quoted, safe
from citadels.common.wording import Text
from citadels.engine.abilities import Ability, WatchedEvent
from citadels.engine.cards import BuiltDistrict, Card
from citadels.engine.labels import NO_LABEL, Label
from citadels.engine.moves import MAX_SEATS, NOBODY, NOWHERE, YES_OR_NO, Menu, Move, move
from citadels.engine.scoring import ScoreInputs
from citadels.engine.state import Mark, State, defer
from citadels.engine.steps import Question, Step, StepKind
from citadels.engine.transfers import pay_gold
from citadels.plugin.seats import (
    LONGEST_WORD,
    MAX_AMOUNT,
    Holdings,
    HookCall,
    PluginUsageError,
    Seat,
    Site,
    lowercase_word,
    numbered_cards,
    seat_number,
    site_address,
    whole_number,
)

T = TypeVar("T")


class PluginCard(Ability):
    """Calls a plugin's object, checks its answers, and words its failures.

    Its object is read-only, so each card has a subclass of its own, which holds these values.
    """

    origin: ClassVar[str]  # The plugin's file or package.
    from_file: ClassVar[bool] = False  # It came by `--plugin`, and not from an installed package.
    overridden: ClassVar[frozenset[str]]  # The hooks and attributes that the plugin's class sets.
    use_label: ClassVar[Label]

    def __init__(self, name: str, code: Any) -> None:
        super().__init__(name)
        self.use_verb = fold(name)
        self.reactions = _Reaction(self, "build"), _Reaction(self, "destroy")
        self._code = code

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        if "use" not in self.overridden or not self.unused(state, menu, self.use_verb):
            return
        call = HookCall(state, self, seat, read_only=True)
        options = self._call("choices", lambda given: self._moves(call, given), Seat(call, seat))
        for option in options:
            menu.add_if_affordable(option, self._price(call, option), state.gold[seat])
        if menu.explaining and (not options or options[0] is not move(self.use_verb)):
            reason = Text("The {card} cannot be used that way now.", card=self.name)
            menu.withhold(move(self.use_verb), reason)

    def label(self, state: State, seat: int, option: Move) -> Label:
        if option.verb != self.use_verb:
            return super().label(state, seat, option)
        label = self.use_label
        return label._replace(move="") if option is move(self.use_verb) else label

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb != self.use_verb:
            super().act(state, seat, chosen)
            return
        price = self._price(HookCall(state, self, seat, read_only=True), chosen)
        pay_gold(state, seat, price, self.name)
        state.use(self.use_verb)
        call = HookCall(state, self, seat)
        self._run("use", call, _choice(call, chosen))

    def on_turn_end(self, state: State, seat: int) -> None:
        super().on_turn_end(state, seat)
        self._run("on_turn_end", HookCall(state, self, seat))

    def on_watched_event(self, state: State, seat: int, event: WatchedEvent) -> None:
        if f"on_any_{event.kind}" not in self.overridden:
            return
        if event.kind == "reveal":
            call = HookCall(state, self, seat)
            self._run("on_any_reveal", call, Seat(call, event.seat), event.rank)
        else:
            number = numbered_cards(state).index(event.card) * MAX_SEATS + max(event.other, 0)
            reaction = self.reactions[event.kind == "destroy"]
            defer(state, Step(reaction, seat, event.seat, number=number))

    def on_answer(self, state: State, step: Step, chosen: Move) -> None:
        answer, about = chosen.word or chosen.verb, numbered_cards(state)[step.number]
        state.note(f"{{seat}} answered the {self.name}: {answer}.", step.seat, cause=self.name)
        call = HookCall(state, self, step.other, about=about, depth=len(state.steps))
        self._run("on_answer", call, Seat(call, step.seat), answer, about)

    def may_ask(self, state: State, step: Step) -> bool:
        return _is_valid(state, step, self, step.number)

    def _run(self, hook: str, call: HookCall, *more: object) -> None:
        """Run a hook that may change the game."""
        self._call(hook, lambda _: None, Seat(call, call.owner), *more)

    def _number(self, hook: str, least: int, *arguments: object) -> int:
        """Run a hook that gives a number."""
        return self._call(hook, lambda given: whole_number(given, "Its result", least), *arguments)

    def _price(self, call: HookCall, option: Move) -> int:
        if "price" not in self.overridden:
            return 0
        return self._number("price", 0, Seat(call, call.owner), _choice(call, option))

    def _moves(self, call: HookCall, given: Any) -> list[Move]:
        if given is None or isinstance(given, (int, str, Card, Seat, Site)):
            raise PluginUsageError(f"It must return a list, not {given!r:.40}.")
        choices = list(given)
        if len(set(map(type, choices))) > 1:
            raise PluginUsageError(
                "Its choices must be all cards, all players or all words, and so on."
            )
        return [_move(call, self.use_verb, choice) for choice in choices]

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


def _move(call: HookCall, verb: str, choice: object) -> Move:
    """Give a plugin's choice as a move."""
    state = call.state
    if choice is None:
        return move(verb)
    if isinstance(choice, Seat):
        return move(verb, seat_number(choice))
    if isinstance(choice, Site):
        seat, place = site_address(choice)
        return state.cities[seat].move(verb, place, seat)
    if isinstance(choice, Card) and choice in state.hands[call.owner]:
        return choice.move(verb)
    if type(choice) is int and 1 <= choice <= state.rules.top_rank:
        return move(verb, rank=choice)
    with suppress(InputError):
        return move(verb, word=lowercase_word(choice, ""))
    raise PluginUsageError(
        f"A choice must be a card of the owner's hand, a player, a site, a rank, or one word of "
        f"at most {LONGEST_WORD} small letters, not {choice!r:.40}."
    )


def _choice(call: HookCall, chosen: Move) -> object:
    """Give a move as the choice that it was made of."""
    if chosen.place != NOWHERE:
        return Seat(call, chosen.seat).sites[chosen.place]
    if chosen.seat != NOBODY:
        return Seat(call, chosen.seat)
    return chosen.card or chosen.rank or chosen.word or None


def _is_valid(state: State, step: Step, card: Ability, number: int) -> bool:
    """Check a plugin's step that was read from a save, and the number of its card."""
    in_game = card in (*state.rules.characters, *[each.ability for each in state.rules.deck])
    known = 0 <= number < len(numbered_cards(state)) and not step.cards
    return in_game and known and NOBODY not in (step.seat, step.other)


class PluginQuestion(Question):
    """`other` owns the card that asks `seat`. `number` is the card that it is about."""

    def text(self, state: State, step: Step) -> Text:
        return Text(self.wording) if step.number else Text(self.wording, cards=Text("card"))

    def label(self, state: State, step: Step, option: Move) -> Label | None:
        return self._labels.get(option.word or option.verb, NO_LABEL)

    def subject(self, state: State, step: Step) -> tuple[Card, ...]:
        card = numbered_cards(state)[step.number]
        return (card,) if card else ()


class _Reaction(StepKind):
    """`seat` owns a card that reacts to a build or a destruction by `other`, once that is over.

    `number` holds both the district's card and the seat whose city it was in.
    """

    def __init__(self, card: PluginCard, event_kind: str) -> None:
        super().__init__(f"{card.name} sees {event_kind}", "after_call", any_order=True)
        self._card, self._kind = card, event_kind

    def run(self, state: State, step: Step) -> None:
        number, victim = divmod(step.number, MAX_SEATS)
        card = numbered_cards(state)[number]
        call = HookCall(state, self._card, step.seat, about=card, depth=len(state.steps))
        seats = [step.other, victim] if self._kind == "destroy" else [step.other]
        self._card._run(f"on_any_{self._kind}", call, *[Seat(call, s) for s in seats], card)

    def fits(self, state: State, step: Step) -> bool:
        number, victim = divmod(step.number, MAX_SEATS)
        return (
            number > 0 and victim < state.rules.seats and _is_valid(state, step, self._card, number)
        )


class PluginDistrict(PluginCard):
    """The ability of a `citadels.plugin.District`."""

    def build_cost(self, card: Card, cost: int) -> int:
        return self._number("build_cost", -MAX_AMOUNT, card, cost)

    def gather_gold(self, amount: int) -> int:
        return self._number("gather_gold", 0, amount)

    def gather_draw(self, count: int) -> int:
        return self._number("gather_draw", 1, count)

    def on_built(self, state: State, seat: int) -> None:
        self._run("on_built", HookCall(state, self, seat))

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return self._number("points", -MAX_AMOUNT, Holdings(inputs, self.name))


class PluginCharacter(PluginCard, Earner):
    """A `citadels.plugin.Character`."""

    def on_turn_start(self, state: State, seat: int) -> None:
        super().on_turn_start(state, seat)
        self._run("on_turn_start", HookCall(state, self, seat))

    def on_marked_reveal(self, state: State, mark: Mark, holder: int) -> bool:
        call = HookCall(state, self, mark.seat)
        self._run("on_marked", call, Seat(call, holder))
        return False


# Every plugin's card that is registered now.
PLUGIN_CARDS: Final[list[PluginCard]] = []


def may_peek(chosen: Move) -> bool:
    """Tell whether a move runs a plugin's own code, which can read any hand."""
    built = chosen.card.ability if chosen.card and chosen.verb == "build" else None
    return any(
        card.use_verb == chosen.verb
        or (card is built and "on_built" in card.overridden)
        or (card.watches and chosen.card is not None and chosen.verb != "keep")
        or (bool(card.questions) and chosen in YES_OR_NO)
        for card in PLUGIN_CARDS
    )


def describe_failure(error: BaseException, file: str) -> str:
    """Word what a plugin raised, with the line of its own file."""
    from traceback import extract_tb

    if isinstance(error, SyntaxError) and error.lineno:
        cause = f"a syntax error at line {error.lineno}, column {error.offset}: {error.msg}."
        return f"it has {safe(cause)}"
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    cause = safe(str(error)[:300])
    if not isinstance(error, InputError):
        cause = f"{type(error).__name__}: {cause}" if cause else type(error).__name__
    cause += "" if cause.endswith((".", "?")) else "."
    return f"line {lines[-1]}: {cause}" if lines else cause
