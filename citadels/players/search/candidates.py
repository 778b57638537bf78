"""Which of a decision's options are worth the work of imagining."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.moves import Move, card_of
from citadels.engine.view import View
from citadels.players.judgement.attacking import loss
from citadels.players.judgement.cards import hand_worth
from citadels.players.judgement.standing import menaces

_MOST_OF_A_VERB: Final = 5
_MOST: Final = 14
_PURE_GAIN: Final = ("bonus", "collect", "draw", "foresee", "study", "tithe")
_BETTER_AFTER_GATHERING: Final = ("armory", "beautify", "destroy", "exchange", "museum", "seize")
_ACQUIRING: Final = ("borrow", "build", "framework", "keep", "take")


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
    first = moves[0]
    if first.rank:
        return [move for move in moves if view.holder(move.rank) != -1 or view.called == 0]
    if first.card is None:
        sizes = view.hand_sizes
        moves = sorted(moves, key=lambda move: -sizes[move.seat])
    elif first.place >= 0:
        menace = menaces(view)
        owners = {move: move.seat if move.seat >= 0 else view.seat for move in moves}
        harm = {m: menace[owner] * loss(view, owner, m.place) for m, owner in owners.items()}
        moves = sorted(moves, key=lambda move: -harm[move] / (1.0 + 0.4 * card_of(move).cost))
    elif first.verb in _ACQUIRING:
        held = first.verb not in ("keep", "take")
        moves = sorted(moves, key=lambda move: -hand_worth(view, card_of(move), held))
    else:
        return sorted(moves, key=lambda move: hand_worth(view, card_of(move), True))[:2]
    return moves[:_MOST_OF_A_VERB]
