"""Measure how far the coach can be trusted, for docs/measurements.md.

    python -m tools.bots.measure_coach chances|guesses|review [--count N] [--seed 1]

- chances: how often a seat wins after each forecast, once `hard` has taken it over.
- guesses: how often a seat holds a character, after each forecast of that.
- review: how long one takes.
"""

from __future__ import annotations

import argparse
import os
import time
from collections.abc import Sequence
from functools import partial
from math import hypot
from statistics import fmean

from citadels.players.coach.advice import Coach
from citadels.table.coaching import review
from tools.bots.advised_games import OPPONENTS, SIZES, first_moves, new_game, taken_over
from tools.bots.matches import Match, each

QUICK = 0.15  # Of a hint's effort. The noise that this adds to a forecast evens out.

Forecast = tuple[float, bool]


def varied(number: int) -> Match:
    """Seat `normal`, who stands for a person, at tables of all kinds."""
    others = OPPONENTS[number % len(OPPONENTS)]
    return Match(
        "normal", others, (4, 5, 4, 2, 4, 6, 3)[number % 7], "" if number % 4 else "random"
    )


def chances(sizes: Sequence[int], seed: int, number: int) -> tuple[Match, list[Forecast]]:
    """Forecast a game at the advised seat's first decision of each round."""
    match, advised = taken_over(sizes, seed, number)
    said = [coach.estimate([(move,)])[0].chance for coach, move in first_moves(advised, QUICK)]
    return match, [(chance, advised.game.result().winner == advised.own) for chance in said]


def guesses(match: Match, seed: int, number: int) -> list[Forecast]:
    """Forecast who holds what, whenever the advised seat must name a character."""
    game, own, _, choices = advised = new_game(match, seed, number)
    bots, forecasts = advised.bots, []
    for seat in choices:
        if seat == own and game.view(own).question == "target":
            for other, row in enumerate(Coach(game.view(own), bots).rollouts.odds()):
                held = game.state.ranks_of(other)
                forecasts += [(p, rank in held) for rank, p in enumerate(row) if 1e-9 < p < 0.9999]
    return forecasts


def review_seconds(seed: int, number: int) -> float:
    """Time the review of a game."""
    game, own, _, choices = advised = new_game(varied(number), seed, number)
    for _ in choices:
        pass
    start = time.process_time()
    review(game.history, own, advised.bots, lambda _: None)
    return time.process_time() - start


def calibration(games: Sequence[Sequence[Forecast]]) -> str:
    """Word how often the forecasts in each fifth of the range came true, and the gap's error.

    The forecasts of one game are correlated, so the standard error is taken over games.
    """
    cells = []
    for fifth in range(5):
        parts = [[each for each in game if min(int(5 * each[0]), 4) == fifth] for game in games]
        if forecasts := [each for part in parts for each in part]:
            said, true = map(fmean, zip(*forecasts, strict=True))
            misses = [sum(won - chance - (true - said) for chance, won in part) for part in parts]
            error = 100 * hypot(*misses) / len(forecasts)
            cells.append(f"{said:.1%}: {true:.1%} (±{error:.1f}) of {len(forecasts)}")
    return "; ".join(cells)


def print_chances(games: Sequence[tuple[Match, list[Forecast]]]) -> None:
    """Give the calibration over all games, and by the size of the table."""
    print("All:", calibration([said for _, said in games]))
    for sizes in SIZES:
        print(f"{sizes}:", calibration([said for each, said in games if each.players in sizes]))


def main() -> None:
    """Make one of the measurements."""
    parser = argparse.ArgumentParser(description="Measure the coach.")
    parser.add_argument("what", choices=("chances", "guesses", "review"))
    parser.add_argument("--count", type=int, help="games at each table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seed, count, jobs = options.seed, options.count, options.jobs
    if options.what == "review":
        times = each(partial(review_seconds, seed), count or 14, jobs)
        print(f"{fmean(times):.1f} s a review, at most {max(times):.1f}")
    elif options.what == "chances":
        played = [each(partial(chances, at, seed), count or SIZES[at], jobs) for at in SIZES]
        print_chances([game for games in played for game in games])
    else:
        for match in [Match("normal", one, size) for size in (2, 3, 4, 6) for one in OPPONENTS]:
            games = each(partial(guesses, match, seed), count or 1000, jobs)
            print(f"{match}: {calibration(games)}", flush=True)


if __name__ == "__main__":
    main()
