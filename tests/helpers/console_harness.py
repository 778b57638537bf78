"""The console in this process, a line at a time."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

from citadels.common.chance import Chance
from citadels.common.terminal.prompt import Prompt
from citadels.console.options import read_options
from citadels.console.shell import CitadelsShell
from citadels.players.normal import NormalBot
from tests.helpers.games import PROGRAM
from tests.helpers.terminal import ROOT, Terminal

GATHER = "Collect 2 gold or draw two cards and pick one [gold/cards]:"
NOT_YOUR_TURN = "It is not your turn. Press t to continue with other player turns."


class ConsoleHarness:
    """Runs `citadels ARGS...`. `lines` holds all that it has printed."""

    def __init__(self, *args, terminal=False):
        self.lines = []
        with self._printed() as self.opening:
            options = read_options([str(arg) for arg in args])
            self.shell = CitadelsShell(PROGRAM, options, Prompt(terminal=terminal))
            self.shell.open_as_asked()
            self.shell.ask()

    @property
    def console(self):
        return self.shell.console

    @property
    def game(self):
        """The game itself, which only a test may reach behind the table."""
        return self.console.table.game

    @property
    def state(self):
        return self.game.state

    def offers(self):
        """Give the open question, if a person is asked."""
        return self.console.scene().offers

    def type(self, *lines):
        """Type lines, and give what the last one printed."""
        for line in lines:
            with self._printed() as reply:
                self.shell.obey(line)
                self.shell.ask()
        return reply

    def feed(self, line, *answers):
        """Type a line that reads more lines itself, and give what was printed."""
        with patch("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers))):
            return self.type(line)

    def sensible_line(self):
        """Give `t`, or the command for the move that `normal` would make."""
        offers = self.offers()
        if offers is None:
            return "t"
        move = NormalBot().choose(self.game.view(offers.seat), self.game.decision.options)
        return offers.command(offers.by_id[str(move)])

    def random_line(self, chance: Chance):
        """Give `t`, or the command for any legal move."""
        offers = self.offers()
        return "t" if offers is None else offers.command(chance.choice(offers.options))

    def finish(self):
        """Play sensibly to the end, and give the lines typed."""
        typed = []
        while not self.game.over:
            typed.append(self.sensible_line())
            self.type(typed[-1])
        return typed

    def _printed(self):
        return _Printed(self.lines)


class _Printed(redirect_stdout):
    def __init__(self, everything):
        self._text = io.StringIO()
        self._everything = everything
        self._lines = []
        super().__init__(self._text)

    def __enter__(self):
        super().__enter__()
        return self._lines

    def __exit__(self, *error):
        super().__exit__(*error)
        self._lines += self._text.getvalue().splitlines()
        self._everything += self._lines


def seat(character="", **more):
    """Describe a scenario's player. A hand or a city is a text of names with commas."""
    piles = {key: more[key].split(", ") for key in ("hand", "city") if key in more}
    return {**({"character": character} if character else {}), **more, **piles}


def scenario_file(folder, *players, **more):
    """Write a scenario. Seats not given, up to four, get characters that attack no one."""
    held = [player.get("character") for player in players]
    spare = [name for name in ("Bishop", "Merchant", "Architect", "King") if name not in held]
    others = [seat(name if held[0] else "", gold=0) for name in spare][: max(4 - len(players), 0)]
    path = folder / "scenario.json"
    path.write_text(json.dumps({"scenario": 1, "players": [*players, *others], **more}))
    return path


def run(*args, typed="", env=None, cwd=None):
    """Run the program as a process of its own, with piped input."""
    return subprocess.run(
        [sys.executable, "-m", "citadels", *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        cwd=cwd,
        timeout=120,
    )


WARLORD = seat("Warlord", gold=1, hand="Docks, Palace, Manor", city="Manor")


def game(*args, **window):
    """Start `citadels ARGS...` in a terminal."""
    return Terminal("-m", "citadels", *args, **window)


def at_a_turn(folder, *players, **window):
    """Open a scenario, and run on to the first gather question."""
    terminal = game("--load", scenario_file(folder, *players), "--bots", "easy", **window)
    terminal.wait_for("TURN PHASE")
    terminal.send("n\rx\x7f")  # Typing ahead spares the stops at full pages.
    terminal.wait_for(GATHER)
    terminal.wait_for_prompt()
    return terminal
