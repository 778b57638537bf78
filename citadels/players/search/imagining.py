"""Imagined games: worlds that agree with a view, played on by rules of thumb."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Final

from citadels.common.chance import Chance
from citadels.engine.machine import advance, apply
from citadels.engine.moves import Move
from citadels.engine.state import State
from citadels.engine.view import View
from citadels.players.judgement.aiming import target_values
from citadels.players.judgement.answers import answer
from citadels.players.judgement.characters import likings, pick_weights
from citadels.players.search.evaluation import chance_to_win

_STRANGERS: Final = 3  # One imagined opponent in so many picks and aims more loosely than `normal`.
# Work is counted in moves. These many of each thing take about as long as one.
_DRAWS_PER_MOVE: Final = 24
_OPTIONS_PER_MOVE: Final = 12
_CARDS_PER_MOVE: Final = 40
_CARDS_JUDGED_PER_MOVE: Final = 8
_DECK_PER_MOVE: Final = 1000
# Past its budget by this much work, an imagination leaves games unfinished.
_OVERTIME: Final = 4000


class Imagination:
    """Tries moves for one seat, from its view alone, and counts the work that it does."""

    def __init__(self, view: View, dice: Chance, budget: int, rounds: int = 1) -> None:
        """`rounds` is how many ends of a round an imagined game is played to."""
        # The others' picks are evidence, but taken less literally than `normal` takes them.
        evidence = [[sqrt(weight * sqrt(weight)) for weight in row] for row in likings(view)]
        self._sampler = view.sampler(evidence)
        self._seat = view.seat
        self._dice = dice
        self._horizon = view.round + rounds
        self._budget = budget
        self._work = 0

    @property
    def spent(self) -> bool:
        """Whether the budget is used up, so that no new world should be begun."""
        return self._work >= self._budget

    @property
    def cut_short(self) -> bool:
        """Whether games are being left unfinished, which takes huge hands or endless turns."""
        return self._work >= self._budget + _OVERTIME

    def world(self) -> State:
        """Draw a world in which the seat has this same view."""
        world = self._sampler.sample(self._dice)
        # The seat's own later choices, too, should vary from world to world.
        world.dice_seeds = tuple([self._dice.below(1 << 62) for _ in world.gold])
        self._work += 2 + len(world.rules.deck) // _DRAWS_PER_MOVE
        return world

    def after(self, world: State, move: Move) -> State:
        """Make the seat's move in a copy of a world."""
        state = world.copy()
        menu = advance(state)
        assert menu is not None
        # A plugin may offer a move only while some hidden card is where it really is.
        if move in menu.offers:
            apply(state, menu, move)
        self._work += 1 + len(menu.offers) // _OPTIONS_PER_MOVE + len(state.deck) // _DECK_PER_MOVE
        return state

    def outcome(self, state: State) -> float:
        """Play a state on to the end of the round, and give the seat's chance to win from there."""
        cards = sum([len(hand) for hand in state.hands])
        each_move = 1 + cards // _CARDS_PER_MOVE
        views = [View(state, seat) for seat in range(state.rules.seats)]
        draws = state.chance.counter
        while (menu := advance(state)) is not None and state.round < self._horizon:
            if self.cut_short:
                break
            seat, options = menu.step.seat, tuple(menu.offers)
            if options[0].rank and seat != self._seat and state.dice_seeds[seat] % _STRANGERS == 0:
                apply(state, menu, _as_a_stranger(views[seat], options))
            else:
                apply(state, menu, answer(views[seat], options))
            self._work += each_move + len(options) // _OPTIONS_PER_MOVE
            if state.chance.counter - draws >= _DRAWS_PER_MOVE:
                self._work += (state.chance.counter - draws) // _DRAWS_PER_MOVE
                draws = state.chance.counter
        self._work += state.rules.seats + cards // _CARDS_JUDGED_PER_MOVE
        return chance_to_win(state, self._seat)


def _as_a_stranger(view: View, options: Sequence[Move]) -> Move:
    """Pick or aim with the leanings of `normal`, but far less surely, as a person may."""
    if view.question == "pick":
        weights = pick_weights(view, view.seat, [option.rank for option in options])
    elif view.question == "target":
        values = target_values(view, options[0].verb)
        weights = [values[option.rank] for option in options]
    else:
        return answer(view, options)
    return options[view.dice.weighted([sqrt(sqrt(weight)) for weight in weights])]
