"""Playing a state on with computer players, as fast as the engine goes."""

from collections.abc import Sequence
from typing import Final

from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.rounds import opening_event
from citadels.engine.state import State
from citadels.game import sampled_game
from citadels.players import Player
from citadels.players.easy import EasyBot
from citadels.players.normal import NormalBot
from citadels.players.random_bot import RandomBot

_IGNORE_EVENTS: Final = (RandomBot, EasyBot, NormalBot)  # So none need be logged.


def play_out(state: State, players: Sequence[Player]) -> int:
    """Play to the end, and count the decisions. No one is asked where there is one option."""
    if state.log is None and not all(type(player) in _IGNORE_EVENTS for player in players):
        state.log = [opening_event(state)]
    views = [View(state, seat, sampled_game) for seat in range(state.rules.seats)]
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
