"""Imagined games: worlds that agree with a view, played on by rules of thumb."""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt
from typing import Final

from citadels.common.chance import Chance
from citadels.engine.machine import advance, apply
from citadels.engine.moves import Move
from citadels.engine.state import State
from citadels.engine.view import View
from citadels.players.judgement.characters import likings
from citadels.players.normal import NormalBot
from citadels.players.search.evaluation import chance_to_win

Evaluation = Callable[[State, int], float]

_POLICY: Final = NormalBot()
_CARDS_SHUFFLED_PER_MOVE: Final = 40  # Work is counted in moves; this many take about as long.


class Imagination:
    """Tries moves for one seat, from its view alone, and counts the work that it does."""

    def __init__(
        self, view: View, dice: Chance, evaluation: Evaluation = chance_to_win, rounds: int = 1
    ) -> None:
        # The others' picks are evidence, but taken less literally than they would take them.
        softened = [[sqrt(liking * sqrt(liking)) for liking in row] for row in likings(view)]
        self._sampler = view.sampler(softened)
        self._seat = view.seat
        self._dice = dice
        self._evaluation = evaluation
        self._horizon = view.round + rounds
        self.work = 0

    def world(self) -> State:
        """Draw a world in which the seat has this same view."""
        world = self._sampler.sample(self._dice)
        # The seat's own later choices, too, should vary from world to world.
        world.dice_seeds = tuple([world.chance.seed + seat + 1 for seat in range(len(world.gold))])
        self.work += 1 + len(world.deck) // _CARDS_SHUFFLED_PER_MOVE
        return world

    def try_move(self, world: State, move: Move) -> State:
        """Make a move in a copy of a world, and play that on to the end of the round."""
        state = world.copy()
        menu = advance(state)
        assert menu is not None
        apply(state, menu, move)
        self.play_on(state)
        return state

    def play_on(self, state: State) -> None:
        """Play a state on to the end of the round."""
        while (menu := advance(state)) is not None and state.round < self._horizon:
            options = tuple(menu.offers)
            apply(state, menu, _POLICY.choose(View(state, menu.step.seat), options))
            self.work += 1 + len(options) // 16

    def judge(self, state: State) -> float:
        """Give the seat's chance to win from a state that has been played on."""
        self.work += state.rules.seats
        return self._evaluation(state, self._seat)
