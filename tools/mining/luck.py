"""Spotting positions in which a gamble would succeed, and so pass for a solution."""

from collections.abc import Hashable

from citadels.engine.machine import apply, open_menu, settle
from citadels.engine.state import State
from citadels.players.proof.solver import Prover


def rewards_a_gamble(start: State, prover: Prover) -> bool:
    """Tell whether a move that is not sure to keep the win does keep it, as the cards lie."""
    waiting = [start]
    visited: set[Hashable] = set()
    while waiting:
        state = waiting.pop()
        menu = open_menu(state)
        if menu is None or state.turn_seat != prover.seat:
            continue
        [position] = prover.start(state)
        key = (position.key, *state.deck)
        if key in visited:
            continue
        visited.add(key)
        sure = dict.fromkeys(menu.offers, True)
        if menu.step.seat == prover.seat:
            sure = {move: all(map(prover.wins, after)) for move, after in prover.options(position)}
        for move in menu.offers:
            after = state.copy()
            apply(after, menu, move)
            settle(after)
            if sure.get(move):
                waiting.append(after)
            elif all(map(prover.wins, prover.start(after))):
                return True
    return False
