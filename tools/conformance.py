"""Run the test that every card must pass over many games: `python -m tools.conformance`."""

import argparse
import sys
import time
import traceback

from citadels.lab.conformance.checks import Inspector, new_game

COUNTED = ("games", "moves", "secrets", "saves")


def main() -> int:
    """Play the games, print each fault with its game's number, and count what was checked."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=20_000, help="how many games (%(default)s)")
    add("--first", type=int, default=0, help="the first game's number, which is its seed")
    add("--secrets", type=float, default=0.005, help="share of moves checked for leaks")
    add("--saves", type=float, default=0.0005, help="share of moves saved and loaded")
    add("--firsts", type=int, default=100, help="both are made so often at each question, too")
    options = parser.parse_args()
    inspector = Inspector(options.secrets, options.saves, options.firsts)
    faults = 0
    for played, number in enumerate(range(options.first, options.first + options.games), 1):
        try:
            inspector.play(new_game(number), number)
        except Exception:
            faults += 1
            print(f"Game {number}:\n{traceback.format_exc(limit=-3)}", flush=True)
        if played % 1000 == 0 or played == options.games:
            counts = ", ".join(f"{inspector.counts[name]:,} {name}" for name in COUNTED)
            print(f"{counts}, {faults} faults, {time.process_time():.0f} s of CPU", flush=True)
    print("Questions:", ", ".join(f"{q} {n:,}" for q, n in inspector.questions.most_common()))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
