"""The `normal` bot: which rule of thumb answers which question."""

from collections.abc import Callable, Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from citadels.engine.abilities import GIFTS
from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View
from citadels.engine.moves import END, Move
from citadels.players.judgement import aiming, attacking, building, cards, handling
from citadels.players.random_bot import usual_answer

Answer = Callable[[View, Sequence[Move]], Move]
Tactic = Callable[[View, Sequence[Move]], Move | None]  # None: better not, or not yet.


def _first(view: View, options: Sequence[Move]) -> Move:
    return options[0]


def _income(view: View, options: Sequence[Move]) -> Move | None:
    """Take income at once, unless a build could raise it first. Cards are wanted early."""
    character = view.character
    assert character.income_color is not None
    if "income" in character.gifts:
        return options[0]
    if len(options) > 1 and not cards.useful_cards(view):
        return options[min(2, len(options) - 1)]
    income = income_of(view.city, character.income_color)
    return None if building.income_can_wait(view, income) else options[0]


# In a turn, the tactics are tried in this order, each with its verb's options.
_AT_ANY_TIME: Final[dict[str, Tactic]] = {
    "tithe": attacking.from_the_leader,
    "bonus": _first,
    "collect": _first,
    "crown": attacking.crown_another,
    "warrant": aiming.aim,
    "threaten": aiming.aim,
    "draw": _first,
    "study": _first,
    "foresee": _first,
    "spy": handling.spy,
    "swap": handling.swap_hands,
    "redraw": handling.junk,
    "income": _income,
    "gain": handling.gold_or_cards,
}
_AFTER_GATHERING: Final[dict[str, Tactic]] = {
    "look": handling.look,
    "laboratory": handling.spare_card,
    "smithy": handling.buy_cards,
    "framework": building.build_beyond_means,
    "borrow": building.build_beyond_means,
    "den": building.start_paying_in_cards,
    "necropolis": building.sacrifice,
    "build": building.build,
    "seize": attacking.seize,
    "exchange": attacking.exchange,
    "destroy": attacking.destroy,
    "armory": attacking.blow_up,
    "museum": handling.spare_card,
    "beautify": building.beautify,
}
_TACTICS: Final = {**_AT_ANY_TIME, **_AFTER_GATHERING}
_ORDER: Final = {verb: position for position, verb in enumerate(_TACTICS)}
KNOWN_VERBS: Final = frozenset((*_TACTICS, "gold", "cards", "end"))


def _play_turn(view: View, options: Sequence[Move]) -> Move:
    gathered = view.gathered
    tactics = _TACTICS if gathered else _AT_ANY_TIME
    by_verb: dict[str, list[Move]] = {}
    unknown = []
    for option in options:
        verb = option.verb
        if verb in by_verb:
            by_verb[verb].append(option)
        elif verb in tactics:
            by_verb[verb] = [option]
        elif verb not in KNOWN_VERBS:
            if verb in GIFTS:
                return view.dice.choice([other for other in options if other.verb == verb])
            unknown.append(option)
    for verb in sorted(by_verb, key=_ORDER.__getitem__) if len(by_verb) > 1 else list(by_verb):
        chosen = tactics[verb](view, by_verb[verb])
        if chosen is not None:
            return chosen
    if not gathered:
        return handling.gather(view, options)
    # What someone's own card offers is probably good for its owner.
    if unknown and view.dice.below(4):
        return view.dice.choice(unknown)
    return END if END in options else view.dice.choice(options)


_ANSWERS: Final[dict[str, Answer]] = {
    "turn": _play_turn,
    "pick": aiming.pick,
    "set aside": aiming.set_aside,
    "swap characters": aiming.swap_characters,
    "target": aiming.aim,
    "next mark": aiming.aim,
    "real mark": aiming.choose_real_mark,
    "gather": handling.gather,
    "keep": handling.best_card,
    "search": handling.best_card,
    "take": handling.best_card,
    "give back": handling.worst_card,
    "repay": handling.worst_card,
    "redraw": handling.redraw_more,
    "recover": handling.recover,
    "build now": building.build_now,
    "pay in cards": building.pay_in_cards,
    "ring": building.ring,
    "confiscate": _first,
    "bribe": attacking.bribe,
    "expose": attacking.expose,
    "bequeath": attacking.crown_another,
    "exchange": attacking.give_in_exchange,
}


def answer(view: View, options: Sequence[Move]) -> Move:
    """Pick a move by the rule of thumb for the open question."""
    if len(options) == 1:
        return options[0]
    rule = _ANSWERS.get(view.question)
    return rule(view, options) if rule is not None else usual_answer(view, options)


@mypyc_attr(allow_interpreted_subclasses=True)
class NormalBot:
    """Reads the table, guesses the hidden characters, and mixes its own picks."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move by rules of thumb."""
        return answer(view, options)
