"""A seat's chance to win, now and after each promising move, from its view alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance
from citadels.engine.moves import Move
from citadels.engine.scoring import highest_revealed
from citadels.engine.state import State
from citadels.engine.view import View
from citadels.players.judgement.answers import answer
from citadels.players.search.candidates import candidates
from citadels.players.search.imagining import Imagination
from citadels.players.search.race import race

_WORK_FOR_AN_APPRAISAL: Final = 6000
_WORK_FOR_CHANCES: Final = 500


class Appraisal(NamedTuple):
    """A move, and what it promises."""

    move: Move
    chance: float  # To win the game, from 0 to 1.
    error: float  # The standard error of its difference from the best move, which has 0.


def appraise(
    view: View,
    options: Sequence[Move],
    dice: Chance,
    effort: float = 1.0,
    including: Move | None = None,
) -> list[Appraisal]:
    """Rate the promising options, and `including` among them, the best first."""
    if including is not None and including.listed not in options:
        raise ValueError(f"'{including}' is not among the options.")
    imagination = Imagination(view, dice, int(_WORK_FOR_AN_APPRAISAL * effort))
    # The rule of thumb is asked in an imagined world, so as to leave the seat's own dice alone.
    habit = answer(View(imagination.world(), view.seat), options)
    moves = candidates(view, options, habit)
    if including is not None and including.listed not in moves:
        moves.append(including.listed)
    if len(moves) == 1:
        imagination = Imagination(view, dice, _WORK_FOR_CHANCES)
    trials = race(imagination, moves, to_the_end=True)
    best = trials[0]
    appraisals = [Appraisal(best.move, _probability(best.mean()), 0.0)]
    for trial in trials[1:]:
        lead, error = best.lead_over(trial)
        appraisals.append(Appraisal(trial.move, _probability(best.mean() - max(lead, 0.0)), error))
    return sorted(appraisals, key=lambda appraisal: -appraisal.chance)


def chances(view: View, dice: Chance) -> float:
    """Estimate the seat's chance to win, at any point of a game. It is 0 or 1 at the end."""
    imagination = Imagination(view, dice, _WORK_FOR_CHANCES)
    total, worlds = 0.0, 0
    while not imagination.spent or not worlds:
        world = imagination.world()
        if not world.steps:
            return _final_chance(view, world)
        total += imagination.outcome(world)
        worlds += 1
    return _probability(total / worlds)


def _final_chance(view: View, world: State) -> float:
    """Go by the view's scores, as the hands that a world imagines may score otherwise."""
    totals = [view.score(seat).total for seat in range(view.players)]
    top = [seat for seat in world.seats_from(world.crown) if totals[seat] == max(totals)]
    return float(max(top, key=lambda seat: highest_revealed(world, seat)) == view.seat)


def _probability(value: float) -> float:
    return min(max(value, 0.0), 1.0)
