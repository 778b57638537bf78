"""Measure how far the coach can be trusted, for docs/opponents.md.

    python -m tools.bots.measure_coach steadiness|chances|guesses|review [--count N] [--seed 1]

- steadiness: a hint's chance for a move, against the next hint's just after that move.
- chances: how often `hard`, which plays as the coach advises, wins after each forecast.
- guesses: how often a seat holds a character, after each forecast of that.
- review: how its chart and its decisions agree with hints, and how long it takes.
"""

from __future__ import annotations

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from citadels import Game
from citadels.common.chance import Chance, derive_seed
from citadels.common.table import Seat
from citadels.engine.history import rewound, shows_something
from citadels.players.coach.advice import Coach
from citadels.players.coach.review import choices_of
from citadels.table.coaching import hint, review
from tools.bots.trials import Match, decisions, each, rate

TABLES = [Match("hard", (others,)) for others in ("easy", "normal", "rivals")]
QUICK = 0.15  # Of a hint's effort. The noise that this adds to a forecast evens out.

Forecast = tuple[float, bool]


def new_game(match: Match, seed: int, number: int) -> tuple[Game, int, list[str], Iterator[int]]:
    """Deal a game. Give the advised seat, the bots, and what plays it, stopping at each choice."""
    dealt, own, names = match.seating(seed, number)
    game = Game.new(match.players, dealt, cast=match.cast)
    return game, own, names, (seat for seat, _ in decisions(game, names, dealt, match.cast))


def varied(number: int) -> Match:
    """Seat `normal`, who stands for a person, at tables of all kinds."""
    others = ("easy", "normal", "rivals")[number % 3]
    return Match(
        "normal", (others,), (4, 5, 4, 2, 4, 6, 3)[number % 7], "random" * (number % 4 == 0)
    )


def seats_of(names: Sequence[str], own: int) -> list[Seat]:
    """Put a person in the advised seat."""
    return [Seat(None if seat == own else name) for seat, name in enumerate(names)]


def steadiness(seed: int, number: int) -> float:
    """Find in a game a hinted move that shows nothing and is followed by another hint."""
    played, own, names, choices = new_game(varied(number), seed, number)
    games = [played.copy() for seat in choices if seat == own and played.state.called]
    dice, seats = Chance(derive_seed(seed, "steadiness", number)), seats_of(names, own)
    dice.shuffle(games)
    for game in games:
        advice, draws = dice.choice(hint(game, own, seats).advice), game.state.chance.counter
        events = game.apply(advice.options[0])
        quiet = not shows_something(events, own, game.state.chance.counter != draws)
        if quiet and game.decision and game.decision.seat == own:
            return abs(hint(game, own, seats).advice[0].chance - advice.chance)
    return steadiness(seed + 1, number)


def chances(match: Match, seed: int, number: int) -> list[Forecast]:
    """Forecast a game at the advised seat's first decision of each round."""
    game, own, names, choices = new_game(match, seed, number)
    bots, moments = [seat.bot for seat in seats_of(names, own)], {}
    for seat in choices:
        if seat == own and game.state.round not in moments:
            moments[game.state.round] = game.copy()
    forecasts = []
    for then in moments.values():
        chosen = game.history.moves[len(then.history.moves)].move
        forecasts.append(Coach(then.view(own), bots, QUICK).estimate([(chosen,)])[0].chance)
    return [(forecast, game.result().winner == own) for forecast in forecasts]


def guesses(match: Match, seed: int, number: int) -> list[Forecast]:
    """Forecast who holds what, whenever the advised seat must name a character."""
    game, own, names, choices = new_game(match, seed, number)
    bots, forecasts = [seat.bot for seat in seats_of(names, own)], []
    for seat in choices:
        if seat == own and game.view(own).question == "target":
            for other, row in enumerate(Coach(game.view(own), bots).imagination.odds()):
                held = game.state.ranks_of(other)
                forecasts += [(p, rank in held) for rank, p in enumerate(row) if 1e-9 < p < 0.9999]
    return forecasts


def reviewed(seed: int, number: int) -> tuple[float, list[float], list[float]]:
    """Time a review, and compare its chart and its decisions with hints at the same moments."""
    game, own, names, choices = new_game(varied(number), seed, number)
    for _ in choices:
        pass
    seats, start = seats_of(names, own), time.process_time()
    found, moments = review(game.history, own, seats, lambda _: None)
    seconds = time.process_time() - start

    def hinted(moves: int) -> float:
        return hint(Game(*rewound(game.history, moves)), own, seats).advice[0].chance

    firsts = {each.state.round: each.moves_before for each in choices_of(game.history, own)[::-1]}
    chart = [abs(chance - hinted(firsts[at])) for at, chance in found.chances]
    pairs = zip(found.verdicts, moments, strict=True)
    return seconds, chart, [abs(each.better.chance - hinted(moves)) for each, moves in pairs]


def gaps(found: Sequence[float]) -> str:
    """Word how far pairs of chances differ."""
    over = sum(gap > 0.1001 for gap in found)
    return f"{100 * fmean(found):.1f} points on average, and over 10 in {over} of {len(found)}"


def calibration(forecasts: Sequence[Forecast]) -> str:
    """Word how often the forecasts in each fifth of the range came true."""
    fifths = [[each for each in forecasts if min(int(5 * each[0]), 4) == at] for at in range(5)]
    return "; ".join(
        f"{fmean(p for p, _ in part):.1%}: {fmean(true for _, true in part):.1%} of {len(part)}"
        for part in fifths
        if part
    )


def main() -> None:
    """Make one of the measurements."""
    parser = argparse.ArgumentParser(description="Measure the coach.")
    parser.add_argument("what", choices=("steadiness", "chances", "guesses", "review"))
    parser.add_argument("--count", type=int, help="positions, or games at each table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seed, count, jobs = options.seed, options.count, options.jobs
    if options.what == "steadiness":
        print(gaps(each(partial(steadiness, seed), count or 200, jobs)))
    elif options.what == "review":
        times, charts, verdicts = zip(
            *each(partial(reviewed, seed), count or 21, jobs), strict=True
        )
        print(f"{fmean(times):.1f} s a review, at most {max(times):.1f}")
        print("Chart:", gaps([gap for game in charts for gap in game]))
        print("Decisions:", gaps([gap for game in verdicts for gap in game]))
    elif options.what == "chances":
        duel = Match("hard", ("normal",), 2)
        for match, usual in zip((*TABLES, duel), (200, 400, 400, 100), strict=True):
            games = each(partial(chances, match, seed), count or usual, jobs)
            print(f"{match}: wins {rate(sum(game[0][1] for game in games), len(games))}")
            print(" ", calibration([forecast for game in games for forecast in game]), flush=True)
    else:
        for match in [Match("normal", one.others, size) for size in (2, 3, 4, 6) for one in TABLES]:
            games = each(partial(guesses, match, seed), count or 1000, jobs)
            print(f"{match}: {calibration([one for game in games for one in game])}", flush=True)


if __name__ == "__main__":
    main()
