"""A bot as a table of rules: which answers each question, and the order of a turn's verbs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from citadels.engine.abilities import GIFTS
from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View
from citadels.engine.moves import END, Move
from citadels.engine.state import State
from citadels.players.heuristics import attacking, building, cards, characters, hand
from citadels.players.heuristics.lookahead import best_at_once, best_by_lookahead
from citadels.players.random_bot import usual_answer

Answer = Callable[[View, Sequence[Move]], Move]
Tactic = Callable[[View, Sequence[Move]], Move | None]  # None: better not, or not yet.


class Playbook:
    """A way to play: an answer for each question, and for each verb of a turn a tactic."""

    def __init__(self, answers: dict[str, Answer], tactics: dict[str, Tactic]) -> None:
        self._answers = answers
        self._tactics = tactics
        self._early = {verb: tactics[verb] for verb in _AT_ANY_TIME}
        self._order = {verb: position for position, verb in enumerate(tactics)}

    def with_rules(self, answers: dict[str, Answer], tactics: dict[str, Tactic]) -> Playbook:
        """Make a playbook that differs in some rules."""
        return Playbook(self._answers | answers, self._tactics | tactics)

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move by the rule for the open question."""
        if len(options) == 1:
            return options[0]
        question = view.question
        if question == "turn":
            return self._play_turn(view, options)
        rule = self._answers.get(question)
        if rule is not None:
            return rule(view, options)
        if _has_usual_answer(view):
            return usual_answer(view, options)
        return best_by_lookahead(view, options, self.choose_in_rollout) or options[0]

    def choose_in_rollout(self, state: State, view: View, options: Sequence[Move]) -> Move:
        """Choose in a rollout, where an unknown card is judged only by its immediate effect."""
        question = view.question
        if len(options) > 1 and question == "turn" and state.rules.has_own_moves:
            known = [each for each in options if each.verb in KNOWN_VERBS or each.verb in GIFTS]
            unknown = [each for each in options if each not in known]
            chosen = self.choose(view, known or options)
            if chosen is END and unknown:
                return best_at_once(state, view, unknown) or END
            return chosen
        if question in self._answers or question == "turn" or _has_usual_answer(view):
            return self.choose(view, options)
        return best_at_once(state, view, options) or options[0]

    def _play_turn(self, view: View, options: Sequence[Move]) -> Move:
        gathered = view.gathered
        tactics = self._tactics if gathered else self._early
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
        # What an unknown card gives for nothing may pay for a better build.
        if unknown and "build" in by_verb:
            free = best_by_lookahead(view, unknown, self.choose_in_rollout, free_only=True)
            if free:
                return free
        verbs = sorted(by_verb, key=self._order.__getitem__) if len(by_verb) > 1 else list(by_verb)
        for verb in verbs:
            chosen = tactics[verb](view, by_verb[verb])
            if chosen is not None:
                return chosen
        if not gathered:
            return self._answers["gather"](view, options)
        if unknown and (worthwhile := best_by_lookahead(view, unknown, self.choose_in_rollout)):
            return worthwhile
        return END if END in options else view.dice.choice(options)


def _has_usual_answer(view: View) -> bool:
    question = view.step.kind.question
    return question is None or question.usual is not None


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
    "warrant": characters.aim,
    "threaten": characters.aim,
    "draw": _first,
    "study": _first,
    "foresee": _first,
    "spy": hand.spy,
    "swap": hand.swap_hands,
    "redraw": hand.poor_card,
    "income": _income,
    "gain": hand.gold_or_cards,
}
_AFTER_GATHERING: Final[dict[str, Tactic]] = {
    "look": hand.look,
    "laboratory": hand.spare_card,
    "smithy": hand.buy_cards,
    "framework": building.build_beyond_means,
    "borrow": building.build_beyond_means,
    "den": building.start_paying_in_cards,
    "necropolis": building.sacrifice,
    "build": building.build,
    "seize": attacking.seize,
    "exchange": attacking.exchange,
    "destroy": attacking.destroy,
    "armory": attacking.use_armory,
    "museum": hand.spare_card,
    "beautify": building.beautify,
}
_ANSWERS: Final[dict[str, Answer]] = {
    "pick": characters.pick,
    "set aside": characters.set_aside,
    "swap characters": characters.swap_characters,
    "target": characters.aim,
    "next mark": characters.aim,
    "real mark": characters.choose_real_mark,
    "gather": hand.gather,
    "keep": hand.best_card,
    "search": hand.best_card,
    "take": hand.best_card,
    "give back": hand.worst_card,
    "repay": hand.worst_card,
    "redraw": hand.redraw_more,
    "recover": hand.recover,
    "build now": building.build_now,
    "pay in cards": building.pay_in_cards,
    "ring": building.ring,
    "confiscate": _first,
    "bribe": attacking.bribe,
    "expose": attacking.expose,
    "bequeath": attacking.crown_another,
    "exchange": attacking.give_in_exchange,
}
KNOWN_VERBS: Final = frozenset((*_AT_ANY_TIME, *_AFTER_GATHERING, "gold", "cards", "end"))
HEURISTICS: Final = Playbook(_ANSWERS, _AT_ANY_TIME | _AFTER_GATHERING)
