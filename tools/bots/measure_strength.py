"""Measure the bots' strength, for docs/opponents.md.

    python -m tools.bots.measure_strength [normal] [hard] [tables] [--seed 1] [--share 1.0]

Nothing was tuned on the deals of seed 1. `--share` plays that share of the usual games.
"""

from __future__ import annotations

import argparse
from typing import NamedTuple

from citadels import make_bot
from citadels.catalog.editions import PRESETS
from tools.bots.trials import trial


class Match(NamedTuple):
    """One `bot` at a table that is otherwise all `rival`."""

    bot: str
    rival: str
    players: int
    games: int
    cast: str = ""


SUITES = {
    "normal": [
        Match("normal", "random", 4, 2000),
        Match("normal", "easy", 4, 2000),
        *[Match("normal", "random", 4, 1000, preset) for preset in PRESETS],
        *[Match("normal", "normal", players, 500) for players in range(2, 9)],
    ],
    "hard": [
        Match("hard", "normal", 4, 400),
        Match("hard", "normal", 6, 400),
        Match("hard", "easy", 4, 200),
    ],
    "tables": [
        *[Match("hard@0.25", "normal", 4, 100, preset) for preset in PRESETS],
        *[Match("hard@0.25", "normal", players, 100) for players in (2, 3, 5, 7, 8)],
    ],
}


def main() -> None:
    """Play the suites that are named, or all of them."""
    parser = argparse.ArgumentParser(description="Measure the bots' strength.")
    parser.add_argument("suites", nargs="*", metavar="|".join(SUITES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1.0)
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)}")
    for suite in options.suites or SUITES:
        for bot, rival, players, usual_games, cast in SUITES[suite]:
            games = max(round(usual_games * options.share), 1)
            outcome = trial(make_bot(bot), make_bot(rival), players, games, options.seed, cast)
            print(f"{bot} v {players - 1} {rival}, {cast or 'classic'}: {outcome}", flush=True)


if __name__ == "__main__":
    main()
