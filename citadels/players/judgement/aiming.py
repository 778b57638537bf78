"""Choosing a character to pick, and characters to strike at."""

from __future__ import annotations

from collections.abc import Sequence

from citadels.engine.moves import NO, NONE, Move
from citadels.engine.view import View
from citadels.players.judgement.characters import Needs, appeal, liking
from citadels.players.judgement.guessing import guesses
from citadels.players.judgement.standing import is_about_to_finish, menaces, strengths


def pick(view: View, options: Sequence[Move]) -> Move:
    """Pick a character, by weighted chance so that no one can count on it."""
    needs = Needs(view, view.seat)
    return options[view.dice.weighted([liking(appeal(view, needs, o.rank)) for o in options])]


def set_aside(view: View, options: Sequence[Move]) -> Move:
    """Put away what the opponent would most like to have."""
    needs = Needs(view, (view.seat + 1) % view.players)
    return options[view.dice.weighted([liking(appeal(view, needs, o.rank)) for o in options])]


def target_values(view: View, verb: str) -> list[float]:
    """Value, by rank, striking at each character in the way of `verb`."""
    menace = menaces(view)
    values = [0.0] * (view.rules.top_rank + 1)
    held = [0.0] * len(values)
    for seat, rank, chance in guesses(view):
        held[rank] += chance
        gold = view.purses[seat]
        if verb in ("rob", "threaten"):
            stake = (gold + (0.1 if verb == "rob" else 2.0)) * (1.0 + 0.5 * menace[seat])
        elif verb == "warrant":
            stake = min(gold + 2, 6) * min(view.hand_sizes[seat], 1) * (1.0 + 0.5 * menace[seat])
        else:
            stake = menace[seat] * (6.0 if is_about_to_finish(view, seat) else 3.0)
        values[rank] += chance * stake
    if verb == "bewitch":
        needs = Needs(view, view.seat)
        for rank in range(2, len(values)):
            values[rank] += min(held[rank], 1.0) * (2.0 + appeal(view, needs, rank))
    return values


def aim(view: View, options: Sequence[Move]) -> Move:
    """Name or mark a character: most often the one that promises most."""
    targets = [option for option in options if option.rank]
    if not targets:
        return options[0]
    values = target_values(view, targets[0].verb)
    weights = [values[option.rank] * values[option.rank] for option in targets]
    weights = [weight * weight for weight in weights]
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
    weakest = min(view.ranks, key=lambda rank: appeal(view, needs, rank))
    if appeal(view, needs, weakest) >= 1.8:
        return NO
    strength = strengths(view)
    swaps = [option for option in options if option is not NO and option.rank in (0, weakest)]
    return max(swaps, key=lambda option: strength[option.seat])
