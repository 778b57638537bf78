"""A game of one die roll, as a command: `python -m tests.helpers.toy_tournament`."""

import argparse
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from citadels.common.chance import Chance
from citadels.common.errors import InputError
from citadels.common.exits import run_guarded
from citadels.common.tournament.cli import add_tournament_options, run_tournament_command
from citadels.common.tournament.runner import FailedGameError, GameOutcome, Output, Play


@dataclass(frozen=True)
class Toy(Play):
    """The highest roll wins, and `strong` adds 2. From game `fault_at` on, `fault` is called."""

    fault: str = ""
    fault_at: int = 0
    folder: str = ""

    def __call__(self, number, seed, seating):
        if self.fault and number >= self.fault_at:
            getattr(self, self.fault)(number)
        chance = Chance(seed)
        scores = tuple(chance.below(6) + 2 * (bot == "strong") for bot in seating)
        winner = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
        return GameOutcome(winner, scores, len(seating))

    def fail(self, number):
        raise FailedGameError("the bot raised \x1b[2J", f"save of game {number}", ("--bots", "a b"))

    def refuse(self, number):
        raise InputError("no such bot file")

    def crash(self, number):
        raise AssertionError("No game should have been played.")

    def interrupt(self, number):
        raise KeyboardInterrupt

    def die(self, number):
        os._exit(1)

    def hang(self, number):
        Path(self.folder, str(os.getpid())).touch()
        time.sleep(60)


class MoreLines(Output):
    """Follows the standings."""

    def lines(self):
        return ["More lines"]


def command(*arguments, play=Toy()):
    """Run the tournament command in this process."""
    parser = argparse.ArgumentParser()
    add_tournament_options(parser, "strong,weak,weak", "a bot for each seat")
    options = parser.parse_args(map(str, arguments))
    return run_guarded(
        lambda: run_tournament_command(options, play, [MoreLines()]),
        then_exits=__name__ == "__main__",
    )


def wait_until(condition):
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


if __name__ == "__main__":
    from tests.helpers import toy_tournament

    sys.exit(command(*sys.argv[2:], play=toy_tournament.Toy("hang", 200, sys.argv[1])))
