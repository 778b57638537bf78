"""A host in a real terminal, with a guest who speaks the protocol by hand."""

import json
import re
from contextlib import contextmanager

import pytest

from citadels.online.links import read_link
from tests.helpers.hosted_games import KINGS_TURN
from tests.helpers.sockets import greeted
from tests.helpers.terminal import TAB, Terminal

pytestmark = pytest.mark.slow


@contextmanager
def hosting(*args):
    """Run `citadels host` at 80 by 24, and give its terminal and link."""
    here = ("--bind", "127.0.0.1", "--port", 0, "--name", "Ann")
    with Terminal("-m", "citadels", "host", *here, *args, columns=80, rows=24) as terminal:
        terminal.wait_for_prompt()
        shown = f"{terminal.scrollback}\n{terminal.screen}"
        yield terminal, read_link(re.search(r"Join at (\S+)", shown)[1])


def test_the_lobby_and_talk_while_typing():
    """The QR code is whole on the screen, and what others do leaves a half-typed line alone."""
    with hosting() as (terminal, link):
        terminal.wait_for("Type start when everyone is here.")
        assert terminal.screen.count("█▀▀▀▀▀█") == 3
        terminal.send("say good l")
        terminal.wait_for("> say good l")
        with greeted(link, "join", name="Bo") as bo:
            bo.ask("say", text="[red]hello\x1b[2J")
            terminal.wait_for("Bo says: [red]hello")
            terminal.wait_until(lambda: terminal.cursor_line == "> say good l")
            terminal.send_line("uck")
            assert bo.until("said")["text"] == "good luck"
        terminal.wait_for("Bo is away.")
        terminal.send_line("quit")
        assert (terminal.wait_for_exit(), terminal.modes_are_normal) == (0, True)


def test_a_turn_is_announced(tmp_path):
    """The status names who is awaited. Then come a bell and a title, and Tab has the moves."""
    king, bishop, *bots = KINGS_TURN["players"]
    (tmp_path / "game.json").write_text(json.dumps(KINGS_TURN | {"players": [bishop, king, *bots]}))
    with (
        hosting("--load", tmp_path / "game.json") as (terminal, link),
        greeted(link, "join", name="Bo") as bo,
    ):
        terminal.wait_for("Waiting for Bo")
        before = len(terminal.raw)
        assert b"Your turn" not in terminal.raw
        bo.move("gold", "end")
        terminal.wait_for("Collect 2 gold")
        terminal.wait_until(lambda: b"Your turn - Citadels" in terminal.raw)
        terminal.wait_until(lambda: b"\a" in re.sub(rb"\x1b\].*?\a", b"", terminal.raw[before:]))
        terminal.send(f"car{TAB}")
        terminal.wait_until(lambda: terminal.cursor_line == "> cards")
