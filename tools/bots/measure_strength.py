"""Measure the bots' strength, for docs/measurements.md.

    python -m tools.bots.measure_strength [SUITE ...] [--seed 1] [--share 1.0] [--jobs N]

Nothing was tuned on the deals of seed 1. `--share` plays that share of the usual games.
"""

from __future__ import annotations

import argparse
import os

from citadels.presenting.rivals import RIVALS
from tools.bots.matches import Match, trial

SUITES: dict[str, list[tuple[Match, int]]] = {
    "normal": [
        *[(Match("normal", others), 2000) for others in ("random", "easy", "rivals", "held-out")],
        *[(Match(f"always:{rank}", "normal", 2), 1000) for rank in range(1, 9)],
    ],
    "rivals": [(Match(rival, "normal", size), 1000) for size in (4, 2) for rival in RIVALS],
    "hard": [
        (Match("hard", "easy"), 200),
        *[(Match("hard", others), 400) for others in ("normal", "rivals", "held-out")],
        (Match("hard", "normal", 2), 100),
    ],
}


def main() -> None:
    """Play the suites that are named, or all of them."""
    parser = argparse.ArgumentParser(description="Measure the bots' strength.")
    parser.add_argument("suites", nargs="*", metavar="|".join(SUITES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)}")
    for suite in options.suites or SUITES:
        for match, usual_games in SUITES[suite]:
            games = max(round(usual_games * options.share), 1)
            print(f"{match}: {trial(match, games, options.seed, options.jobs)}", flush=True)


if __name__ == "__main__":
    main()
