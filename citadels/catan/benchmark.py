"""The speed of Catan's engine, for the project's benchmark."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

from citadels.catan.tournament import PlayCatan


class Speed(NamedTuple):
    """Work done and time taken. A decision is a choice among two or more options."""

    decisions: int
    seconds: float


def random_games(
    seconds: float, first_seed: int = 0, clock: Callable[[], float] = time.process_time
) -> Speed:
    """Play whole four-player games between `random` bots, with offers off, for about so long."""
    play = PlayCatan(offers=False)
    started = clock()
    games = decisions = 0
    while not games or clock() - started < seconds:
        decisions += play(games, first_seed + games, ("random",) * 4).decisions
        games += 1
    return Speed(decisions, clock() - started)
