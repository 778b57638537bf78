"""A finished game's decisions, judged by what the seat knew then."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from citadels.engine.history import History, Replay
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.engine.state import State
from citadels.players.coach.advice import Appraisal, Coach, takes_more_cards

# Each is a share of a hint's effort.
_EFFORT_FOR_A_MOVE: Final = 0.08
_EFFORT_FOR_A_ROUND: Final = 0.3  # At its first decision, which the chart shows.
_SPARE_CANDIDATES: Final = 1
_SMALLEST_COST: Final = 0.005
# How long each takes, for the progress.
_TIME_FOR_A_ROUND: Final = 5
_TIME_FOR_A_CANDIDATE: Final = 25


class PastDecision(NamedTuple):
    """A decision: the position at it, the options, and the move that was made."""

    state: State
    options: tuple[Move, ...]
    played: Move
    further: list[Move]  # Of a move that takes any number of cards: those after the first.
    moves_before: int


class CostlyDecision(NamedTuple):
    """A decision, with the move that was played and the one that looked best."""

    choice: PastDecision
    coach: Coach
    played: Appraisal
    better: Appraisal

    @property
    def cost(self) -> float:
        """How much of the chance to win was given up."""
        return self.better.chance - self.played.chance


def decisions_of(history: History, seat: int) -> list[PastDecision]:
    """Play a game again. That raises `ReplayError` if the rules have changed since."""
    choices: list[PastDecision] = []
    replay = Replay(history)
    for number, (menu, played) in enumerate(replay):
        if played.seat != seat or len(menu.offers) == 1:
            continue
        move = played.move.listed
        if not (choices and takes_more_cards(menu, choices[-1].played)):
            choices.append(PastDecision(replay.state.copy(), tuple(menu.offers), move, [], number))
            choices[-1].state.log = replay.events[:]
        elif move.card is not None:
            choices[-1].further.append(move)
    return choices


def find_costliest(
    choices: Sequence[PastDecision],
    seat: int,
    bots: Sequence[str | None],
    count: int,
    progress: Callable[[float], None],
) -> tuple[dict[int, float], list[CostlyDecision]]:
    """Give a seat's chance at each round's first decision, and its `count` costliest decisions.

    The worst of many rough estimates is partly bad luck, so each candidate is judged afresh: just
    as a hint would have, so that the two agree. `progress` is told the share done.
    """
    firsts = {choice.state.round: choice for choice in reversed(choices)}
    judged = count + _SPARE_CANDIDATES
    whole = len(choices) + _TIME_FOR_A_ROUND * len(firsts) + _TIME_FOR_A_CANDIDATE * judged
    chances, costs, done = {}, [], 0
    for choice in choices:
        charted = firsts[choice.state.round] is choice
        coach = Coach(
            View(choice.state, seat), bots, _EFFORT_FOR_A_ROUND if charted else _EFFORT_FOR_A_MOVE
        )
        plan, cost = coach.rough_cost(choice.options, choice.played)
        if charted:
            finely = 1 / _EFFORT_FOR_A_ROUND  # As a hint would.
            chances[choice.state.round] = coach.best_chance(plan, finely)
        costs.append(cost)
        done += 1 + (_TIME_FOR_A_ROUND if charted else 0)
        progress(done / whole)
    candidates = sorted(range(len(choices)), key=costs.__getitem__, reverse=True)[:judged]
    verdicts = []
    for choice in [choices[index] for index in candidates if costs[index] > _SMALLEST_COST]:
        coach = Coach(View(choice.state, seat), bots)
        rated = coach.advise(choice.options, choice.played)
        played = next(each for each in rated if each.move is choice.played)
        verdicts.append(CostlyDecision(choice, coach, played, rated[0]))
        if firsts[choice.state.round] is choice:
            chances[choice.state.round] = rated[0].chance
        done += _TIME_FOR_A_CANDIDATE
        progress(done / whole)
    progress(1.0)
    costly = sorted([each for each in verdicts if each.cost > 0], key=lambda each: -each.cost)
    return chances, costly[:count]
