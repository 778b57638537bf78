"""Playing a state on with computer players, as fast as the engine goes."""

from collections.abc import Sequence

from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.state import State
from citadels.players import Player


def play_out(state: State, players: Sequence[Player]) -> int:
    """Play to the end, and count the decisions. No one is asked where there is one option."""
    views = [View(state, seat) for seat in range(state.rules.seats)]
    decisions = 0
    while (menu := advance(state)) is not None:
        options = tuple(menu.offers)
        if len(options) == 1:
            apply(state, menu, options[0])
        else:
            seat = menu.step.seat
            apply(state, menu, players[seat].choose(views[seat], options))
            decisions += 1
    return decisions
