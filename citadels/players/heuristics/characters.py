"""Choosing a character to pick, and characters to target."""

from collections.abc import Sequence
from math import sqrt
from typing import Final

from citadels.common.chance import add_up
from citadels.engine.knowledge.view import View, all_gold
from citadels.engine.moves import NO, NONE, Move
from citadels.players.heuristics.opponents import (
    Needs,
    appeal,
    guesses,
    is_about_to_finish,
    menaces,
    pick_weights,
    strengths,
)

_HIGHEST_ODDS: Final = 2.0  # Of the favourite against all the other characters together.


def pick(view: View, options: Sequence[Move]) -> Move:
    """Pick a character at random, by sharper weights than it assumes for the others."""
    weights = pick_weights(view, view.seat, [option.rank for option in options])
    weights = [weight * sqrt(weight) for weight in weights]
    favourite = weights.index(max(weights))
    if options[favourite].rank != 1 and may_be_killed(view, options):  # So be unpredictable.
        rest = add_up(weights[:favourite] + weights[favourite + 1 :])
        weights[favourite] = min(weights[favourite], _HIGHEST_ODDS * rest)
    return options[view.dice.weighted(weights)]


def may_be_killed(view: View, options: Sequence[Move]) -> bool:
    """Tell, at a pick, whether rank 1 may end up with another player."""
    rules = view.rules
    if rules.characters_each > 1:
        return 1 not in view.ranks
    if options[0].rank == 1:
        return (view.seat + 1) % rules.seats != view.first_picker
    lies_face_down = view.seat == view.first_picker and not rules.last_picker_gets_face_down
    return not lies_face_down and 1 not in view.face_up


def set_aside(view: View, options: Sequence[Move]) -> Move:
    """Put away what the opponent would most like to have."""
    opponent = (view.seat + 1) % view.players
    weights = pick_weights(view, opponent, [option.rank for option in options])
    return options[view.dice.weighted(weights)]


def target_values(view: View, verb: str) -> list[float]:
    """Value, by rank, targeting each character with `verb`."""
    menace, gold_by_seat = menaces(view), all_gold(view)
    values = [0.0] * (view.rules.top_rank + 1)
    held = [0.0] * len(values)
    for seat, rank, chance in guesses(view):
        held[rank] += chance
        gold = gold_by_seat[seat]
        if verb in ("rob", "threaten"):
            stake = (gold + (0.1 if verb == "rob" else 2.0)) * (1.0 + 0.5 * menace[seat])
        elif verb == "warrant":
            stake = min(gold + 2, 6) * min(view.hand_size(seat), 1) * (1.0 + 0.5 * menace[seat])
        else:
            stake = menace[seat] * (6.0 if is_about_to_finish(view, seat) else 3.0)
        values[rank] += chance * stake
    if verb == "bewitch":
        needs = Needs(view, view.seat)
        for rank in range(2, len(values)):
            values[rank] += min(held[rank], 1.0) * (2.0 + appeal(view.rules.cast[rank], needs))
    return values


def aim(view: View, options: Sequence[Move]) -> Move:
    """Name or mark a character: most often the one that promises most."""
    targets = [option for option in options if option.rank]
    values = target_values(view, targets[0].verb)
    weights = [values[option.rank] * values[option.rank] for option in targets]
    weights = [weight * weight * weight for weight in weights]
    if any(weights):
        return targets[view.dice.weighted(weights)]
    if NONE in options:
        return NONE
    return max(targets, key=lambda option: option.rank in view.ranks)


def choose_real_mark(view: View, options: Sequence[Move]) -> Move:
    """Make the mark real where it is likely to pay, but not every time."""
    values = target_values(view, "warrant" if view.called == 1 else "threaten")
    weights = [0.01 + values[option.rank] * values[option.rank] for option in options]
    return options[view.dice.weighted(weights)]


def swap_characters(view: View, options: Sequence[Move]) -> Move:
    """Hand a character that does little for this seat to the leader."""
    needs = Needs(view, view.seat)
    weakest = min(view.ranks, key=lambda rank: appeal(view.rules.cast[rank], needs))
    if appeal(view.rules.cast[weakest], needs) >= 1.8:
        return NO
    strength = strengths(view)
    swaps = [option for option in options if option is not NO and option.rank in (0, weakest)]
    return max(swaps, key=lambda option: strength[option.seat])
