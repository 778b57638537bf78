"""The sense of what is pending, and of the turn in progress."""

from __future__ import annotations

from itertools import pairwise
from typing import Final

from citadels.common.text import quoted
from citadels.engine.rules import LAST_ROUND
from citadels.engine.state import State
from citadels.engine.steps import Step
from citadels.engine.turns import RESUME, TURN
from citadels.storage.faults import require, within

_MOST_STEPS: Final = 100
_UNFINISHED_BUILDS: Final = ("repay", "pay in cards")
_CALL: Final = ("before_turn", "after_call")
# By the step at the bottom of the stack: the placements that may lie on it, outside a turn.
_PLACEMENTS: Final = {
    "next pick": ("draft",),
    "close draft": ("draft",),
    "open turns": ("after_draft",),
    "next call": _CALL,
    "end round": _CALL,
    "next round": ("after_round",),
}
# The steps that can wait under others. Any other step might no longer fit when its time came.
_WAITS_UNDER: Final = {
    "set aside": ("pick",),
    "swap characters": ("swap characters",),
    "give back": ("give back",),
    "target": ("gather", "keep"),
    "bribe": ("gather", "keep"),
    "resume": ("gather", "keep", "bribe", "expose"),
}


def _placements(state: State) -> tuple[str, ...]:
    return _PLACEMENTS.get(state.steps[0].kind.name, ()) if state.steps else ("after_round",)


def is_selecting(state: State) -> bool:
    """Tell whether the last pick of the round is still to come."""
    return "draft" in _placements(state)


def round_is_over(state: State) -> bool:
    """Tell whether the round has been ended, or the whole game."""
    return "after_round" in _placements(state)


def _turn_is_open(state: State) -> bool:
    return any(step.kind is TURN for step in state.steps)


def check_turn(state: State) -> None:
    """Refuse a turn that is no one's, or is not where the round stands."""
    if _turn_is_open(state):
        require(state.turn_seat >= 0, "is missing, though a turn is pending.", "seat")
        limit = state.rules.cast[state.turn_rank].build_limit
        require(state.builds <= limit, f"is over this character's limit of {limit}.", "builds")
        return
    played = state.turn_rank or state.builds or state.spent or state.used
    require(not played, "a character is being played, but no 'turn' step is pending.")
    if state.turn_seat < 0:
        require(not state.gathered, "is true, but it is no one's turn.", "gathered")
    else:
        called = state.turn_seat == state.holders[state.called] and not round_is_over(state)
        require(called, "that player does not hold the character that was called.", "seat")


def check_steps(state: State) -> None:
    """Refuse a stack of steps that the game could not run through."""
    steps = state.steps
    if not steps:
        # Not the engine's own test of the end, which a later ruling may narrow.
        stuck = state.rules.edition.ends_on_deadlock and not state.deck
        ended = state.completed or stuck or state.round >= LAST_ROUND
        over = state.called == state.rules.top_rank and ended
        require(over, "is empty, but the game has not reached its end.")
        return
    require(len(steps) <= _MOST_STEPS, f"must have at most {_MOST_STEPS} steps.")
    cause = f"the last step must move the round on, and {quoted(steps[0].kind.name)} does not."
    require(steps[0] == Step(steps[0].kind) and _placements(state), cause, len(steps) - 1)
    placements = _placements(state)
    for depth, step in enumerate(steps):
        with within(len(steps) - 1 - depth):
            name = quoted(step.kind.name)
            if depth == 1 and step.kind is TURN and placements == _CALL:
                placements = ("in_turn", "after_call")
            elif depth:
                placed = step.kind.placement in placements and (state.called or placements != _CALL)
                require(placed, f"the step {name} does not fit this point of the round.")
            require(step.seat >= 0 or not step.kind.asks, f"the step {name} needs a seat to ask.")
            fits = step.kind.fits(state, step) and _leads_to_sense(state, step)
            require(fits, f"the step {name} does not fit the position.")
    top = steps[-1].kind
    require(top.asks or top.pauses, f"the game never stops at the step {quoted(top.name)}.", 0)
    _check_waiting(steps)


def _leads_to_sense(state: State, step: Step) -> bool:
    """Rule out a step that would run, but leave a position whose own save is refused."""
    if step.kind is RESUME:
        return may_play(state, step.seat, state.called)
    if step.kind.name in _UNFINISHED_BUILDS and step.flag:
        return state.builds < state.rules.cast[state.turn_rank].build_limit
    return True


def may_play(state: State, seat: int, rank: int) -> bool:
    """Tell whether `seat` holds a character, or has laid a mark that may take its turn over."""
    marked = any((mark.seat, mark.rank) == (seat, rank) for mark in state.marks)
    return marked or 0 <= seat == state.holders[rank]


def _check_waiting(steps: list[Step]) -> None:
    own = [step for step in steps[1:] if step.kind is not TURN]
    for index, (below, above) in enumerate(pairwise(own)):
        name = below.kind.name
        waits = above.kind.name in _WAITS_UNDER.get(name, ()) and below not in own[index + 1 :]
        require(waits, f"the step {quoted(name)} does not fit after {quoted(above.kind.name)}.")
