"""A tiny console on the real prompt and guard, for tests to drive in a terminal."""

import sys

from citadels.common.exits import run_guarded
from citadels.common.terminal.shell import open_prompt


def main():
    """Repeat each line; `pause` and `over` try a pause and a hand-over."""
    prompt = open_prompt()
    prompt.status = lambda: "King, 2 gold"
    prompt.complete = lambda _typed: ["build Tavern", "build Temple", "hand"]
    while True:
        line = prompt.read()
        if line == "pause":
            print("pausing")
            prompt.pause(60)
        elif line == "over":
            prompt.clear()
            prompt.wait_for_enter("Next person?")
        print(f"got [{line}]")


if __name__ == "__main__":
    sys.exit(run_guarded(main))
