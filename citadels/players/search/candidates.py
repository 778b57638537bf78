"""Which of a decision's options are worth the work of imagining."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.moves import Move, card_of
from citadels.engine.view import View
from citadels.players.judgement.attacking import harms
from citadels.players.judgement.cards import hand_worths, worth

_MOST_OF_A_VERB: Final = 5
_MOST: Final = 14
_PURE_GAIN: Final = ("bonus", "collect", "draw", "foresee", "study", "tithe")
_STRIKING: Final = ("armory", "destroy", "exchange", "seize")
_BETTER_AFTER_GATHERING: Final = (*_STRIKING, "beautify", "museum")
_ACQUIRING: Final = ("borrow", "build", "framework")
_DRAWING: Final = ("keep", "take")


def candidates(view: View, options: Sequence[Move], habit: Move) -> list[Move]:
    """Shortlist the options. `habit`, the rule of thumb's choice, comes first."""
    if habit.verb in _PURE_GAIN or (habit.verb == "crown" and habit.seat < 0):
        return [habit]
    waiting = view.question == "turn" and not view.gathered
    by_verb: dict[str, list[Move]] = {}
    for option in options:
        if option is not habit and not (waiting and option.verb in _BETTER_AFTER_GATHERING):
            by_verb.setdefault(option.verb, []).append(option)
    ranked = [_most_promising(view, moves) for moves in by_verb.values()]
    deepest = max([0, *map(len, ranked)])
    # Each verb's best comes before any verb's second best.
    mixed = [moves[depth] for depth in range(deepest) for moves in ranked if depth < len(moves)]
    return [habit, *mixed][:_MOST]


def _most_promising(view: View, moves: list[Move]) -> list[Move]:
    if all(move.rank for move in moves):
        return [move for move in moves if not view.called or view.holder(move.rank) != -1]
    if not all(move.card for move in moves):
        sizes = view.hand_sizes
        return _top(moves, [float(sizes[move.seat]) for move in moves], _MOST_OF_A_VERB)
    cards, verb = [card_of(move) for move in moves], moves[0].verb
    if verb in _STRIKING:
        values = [h / (1.0 + 0.4 * c.cost) for h, c in zip(harms(view, moves), cards, strict=True)]
        return _top(moves, values, _MOST_OF_A_VERB)
    if moves[0].place >= 0:
        return _top(moves, [-float(card.cost) for card in cards], _MOST_OF_A_VERB)
    if verb in _ACQUIRING:
        return _top(moves, [worth(card, view.city, 1) for card in cards], _MOST_OF_A_VERB)
    if verb in _DRAWING:
        return _top(moves, hand_worths(view, cards, held=False), _MOST_OF_A_VERB)
    return _top(moves, [-value for value in hand_worths(view, cards, held=True)], 2)


def _top(moves: list[Move], values: list[float], count: int) -> list[Move]:
    order = sorted(range(len(moves)), key=values.__getitem__, reverse=True)
    return [moves[index] for index in order[:count]]
