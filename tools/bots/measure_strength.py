"""Measure the bots' strength, for docs/opponents.md.

    python -m tools.bots.measure_strength [SUITE ...] [--seed 1] [--share 1.0] [--jobs N]

Nothing was tuned on the deals of seed 1. `--share` plays that share of the usual games. For the
suites `released` and `tables`, set CITADELS_RELEASED to a Python that has commit aa5d564 installed.
"""

from __future__ import annotations

import argparse
import os

from citadels.catalog.editions import PRESETS
from citadels.presenting.rivals import RIVALS
from tools.bots.trials import Match, trial

OLD, QUICK = "released:hard", "hard@0.25"
SUITES: dict[str, list[tuple[Match, int]]] = {
    "normal": [
        *[
            (Match("normal", (others,)), 2000)
            for others in ("random", "easy", "rivals", "stranger")
        ],
        *[(Match(f"always:{rank}", ("normal",), 2), 1000) for rank in range(1, 9)],
    ],
    "rivals": [(Match(rival, ("normal",), size), 1000) for size in (4, 2) for rival in RIVALS],
    "hard": [
        (Match("hard", ("easy",)), 200),
        *[(Match("hard", (others,)), 400) for others in ("normal", "rivals", "stranger")],
        (Match("hard", ("normal",), 2), 100),
    ],
    "released": [(Match("hard", (OLD,)), 400), (Match("normal", (f"{OLD}@0.25",), 2), 400)],
    "tables": [
        (Match(QUICK, (f"{OLD}@0.25", *["normal"] * (size - 2)), size, cast), 400)
        for size, cast in [
            *[(size, "") for size in (2, 3, 5, 6, 7, 8)],
            *[(4, preset) for preset in PRESETS],
        ]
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
