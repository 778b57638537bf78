"""A screen that several people share keeps its secrets, however either game is left or paused."""

import shlex
import signal
import sys

import pytest

from citadels.__main__ import main
from citadels.table.recording import Recording
from tests.helpers.console_harness import ConsoleHarness, scenario_file, seat
from tests.helpers.terminal import CTRL_C, CTRL_D, ENTER, Terminal

pytestmark = pytest.mark.slow

CTRL_Z = "\x1a"
SHELL = "import os; os.execvp('bash', ['bash', '--norc', '--noediting', '-i'])"
GAMES = {
    "citadels": ("--players 4 --names Ann,Bo --seed 1 --auto --bots easy", "Cards in hand"),
    "catan": ("catan --players 3 --humans 2 --seed 1", "you lack"),
}


def show_a_hand(terminal, secret):
    """Sit down at the keyboard, and look at the cards."""
    terminal.wait_for("Enter")
    terminal.send(ENTER)
    terminal.wait_for_prompt()
    terminal.send_line("hand")
    terminal.wait_for(secret)
    terminal.wait_for_prompt()


def shell(**more):
    """Start a shell with job control."""
    terminal = Terminal("-c", SHELL, env={"PS1": "shell$ ", "HISTFILE": "/dev/null"}, **more)
    terminal.wait_for("shell$")
    return terminal


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["quit\r", CTRL_C, CTRL_D, signal.SIGTERM, signal.SIGQUIT])
def test_leaving_wipes_the_screen(game, way):
    """Its scrollback goes too, and the way back is all that is left."""
    options, secret = GAMES[game]
    with Terminal("-m", "citadels", *options.split()) as terminal:
        show_a_hand(terminal, secret)
        (terminal.send if isinstance(way, str) else terminal.child.kill)(way)
        terminal.wait_for_exit()
        assert terminal.screen.startswith("To play on, run: ")
        assert secret not in terminal.scrollback + terminal.screen


@pytest.mark.parametrize("game", GAMES)
def test_ctrl_z_wipes_the_screen(game):
    """Whoever types `fg` is asked to pass the keyboard before the question comes again."""
    options, secret = GAMES[game]
    with shell() as terminal:
        terminal.send_line(f"{shlex.quote(sys.executable)} -m citadels {options}")
        show_a_hand(terminal, secret)
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped")
        assert secret not in terminal.scrollback + terminal.screen
        assert terminal.modes_are_normal
        terminal.send_line("fg")
        terminal.wait_for("then press Enter.")
        terminal.send(ENTER)
        terminal.wait_for("wiped for the pause")
        terminal.wait_for_prompt()
        terminal.send_line("hand")
        terminal.wait_for(secret)


@pytest.mark.parametrize("needs", ["--plugin 'my mint.py' --uniques +Mint", "--bots bot.py:Bot"])
def test_the_way_back_runs_as_printed(tmp_path, needs):
    """It names the plugins and the user's bots that the game needs."""
    (tmp_path / "my mint.py").write_text(
        "from citadels.plugin import *\n@register\nclass Mint(District): cost = 4"
    )
    (tmp_path / "bot.py").write_text("class Bot:\n def choose(self, view, moves): return moves[0]")
    with shell(cwd=tmp_path, columns=300) as terminal:
        terminal.send_line(f"{shlex.quote(sys.executable)} -m citadels --players 4 {needs}")
        terminal.wait_for_prompt()
        terminal.send_line("quit")
        terminal.wait_until(lambda: terminal.cursor_line == "shell$")
        terminal.send_line(terminal.screen.partition("To play on, run: ")[2].splitlines()[0])
        terminal.wait_for("Game loaded")


def test_the_others_are_told_of_debug(tmp_path):
    """Neither turning it off, nor an undo, nor a save hides it, and the game still replays."""
    people = [seat("King", human=True), seat("Bishop", human=True)]
    session = ConsoleHarness(
        "--load", scenario_file(tmp_path, *people), "--names", "Ann,Bo", "--auto"
    )
    assert "You took back" in session.type("gold", "debug", "hand 3", "debug", "undo")[0]
    session.type("gold", "end", f"save {tmp_path / 'a.json'}")
    session = ConsoleHarness("--load", tmp_path / "a.json")
    assert "Ann turned debug on, which shows the computer's hands." in session.type("log")
    assert not Recording.load(tmp_path / "a.json").divergence


@pytest.mark.parametrize(
    "command", ["replay a", "cards", "tutorial 1", "tournament", "catan graph a"]
)
def test_a_usage_error_stays_text(capsys, command):
    """An escape code in an argument is never echoed."""
    assert main([*command.split(), "\x1b[2Jx"]) == 2
    assert "\ufffd[2Jx" in capsys.readouterr().err


def test_a_paused_game_can_be_killed():
    """It ends in the background, where the terminal is not its own."""
    with shell() as terminal:
        terminal.send_line(f"{shlex.quote(sys.executable)} -m citadels {GAMES['citadels'][0]}")
        show_a_hand(terminal, "Cards in hand")
        terminal.send(CTRL_Z)
        terminal.wait_for("Stopped")
        terminal.send_line("kill %1; while kill -0 %1 2>/dev/null; do sleep 0.1; done; echo gone$?")
        terminal.wait_for("gone0")
