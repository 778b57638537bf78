"""The terminal's prompt: its keys in process, and its screen in a real pseudo-terminal."""

import signal
from pathlib import Path

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import DummyOutput

from citadels.common.terminal.interactive import TerminalPrompt
from citadels.common.terminal.prompt import LineTooLongError
from tests.helpers.terminal import CTRL_C, CTRL_D, LEFT, TAB, UP, Terminal

CONSOLE = Path(__file__).parents[2] / "helpers" / "echo_console.py"


@pytest.fixture
def keys():
    """A keyboard to type on."""
    with create_pipe_input() as pipe:
        yield pipe
        clear_typeahead(pipe)


@pytest.fixture
def prompt(keys):
    """A prompt on that keyboard."""
    made = TerminalPrompt(keys, DummyOutput())
    made.complete = lambda _typed: ["build Tavern", "build Temple", "hand"]
    yield made
    made.close()


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (f"hnd{LEFT}{LEFT}a\r\r", ["hand", ""]),
        (f"H{TAB}\rx{TAB}\r", ["hand", "x"]),
        (f"b{TAB}e{TAB}\r", ["build Temple"]),
        (f"b{TAB * 3}\rb{TAB * 4}\r", ["build Temple", "build Tavern"]),
        (f"a\rb\r{UP}{UP}{UP}\r", ["a", "b", "a"]),
        ("\x1b[200~one\r\nt\x07wo\x1b[201~\r", ["one", "t\ufffdwo"]),
        ("a\x1bOPb\x1b[5~\x00\x07\x7fc\r", ["ac"]),
        ("é\u202e城\r", ["é城"]),
    ],
)
def test_keys_typed_ahead_all_count(prompt, keys, typed, lines):
    """Editing, completion, history and pasting work even when sent in one burst."""
    keys.send_text(typed)
    assert [prompt.read() for _ in lines] == lines


def test_a_long_line_is_refused(prompt, keys):
    """The next line is read as usual."""
    keys.send_text("x" * 5000 + "\rt\r")
    with pytest.raises(LineTooLongError):
        prompt.read()
    assert prompt.read() == "t"


@pytest.mark.parametrize(("key", "error"), [(CTRL_C, KeyboardInterrupt), (CTRL_D, EOFError)])
def test_the_ending_keys_work_everywhere(prompt, keys, monkeypatch, key, error):
    """Ctrl-C and Ctrl-D end a read, a pause with the read after it, and a hand-over."""
    keys.send_text(key)
    with pytest.raises(error):
        prompt.read()
    keys.send_text(key)
    with pytest.raises(error):
        prompt.pause(60) and prompt.read()
    monkeypatch.setattr("builtins.print", lambda *_, **__: keys.send_text(key))
    with pytest.raises(error):
        prompt.wait_for_enter("Ann?")


def test_a_key_skips_a_pause_and_a_command_survives_it(prompt, keys):
    """A lone key is used up, but no letter of a command is."""
    assert not prompt.pause(0.03)
    for typed in (" ", "x", "hand\r"):
        keys.send_text(typed)
        assert prompt.pause(60)
    assert (prompt.pause(60), prompt.read()) == (True, "hand")


def test_a_hand_over_forgets_history_and_stray_keys(prompt, keys, monkeypatch):
    """An Enter pressed too early does not end the wait, and Up recalls nothing afterwards."""
    keys.send_text("assassin\r\r")
    prompt.read()
    keys.send_text("\r")
    prompt.clear()
    presses = iter([f"x\r{UP}t\r", ""])
    monkeypatch.setattr("builtins.print", lambda *_, **__: keys.send_text(next(presses)))
    prompt.wait_for_enter("Ann?")
    assert prompt.read() == "t"


def test_a_signal_ends_the_editor_in_good_order(prompt, keys):
    """SIGTERM during editing becomes SystemExit, and the old handler comes back."""
    before = signal.getsignal(signal.SIGTERM)
    prompt.complete = lambda _typed: signal.raise_signal(signal.SIGTERM) or ()
    keys.send_text(TAB)
    with pytest.raises(SystemExit, match="143"):
        prompt.read()
    assert signal.getsignal(signal.SIGTERM) == before


def test_the_screen_shows_status_choices_and_no_secrets():
    """Status and choices show beneath the line, and a hand-over wipes screen and scrollback."""
    with Terminal(CONSOLE, columns=60, rows=8, env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for(">\nKing, 2 gold")
        assert (terminal.cell("King").reverse, terminal.cell("King").fg) == (True, "default")
        terminal.send(f"b{TAB}")
        terminal.wait_for("> build T\n Tavern  Temple\nKing, 2 gold")
        terminal.send(TAB)
        terminal.wait_for("> build Tavern")
        terminal.send(f"{LEFT}\x7f")
        terminal.wait_for("> build Taven\nKing")
        terminal.send(f"\x05\x15b{TAB}")
        terminal.wait_for("> build T\n")
        terminal.resize(70, 8)
        terminal.send("\r" + "secret\r" * 6 + "pause\r")
        terminal.wait_for("pausing")
        assert terminal.scrollback.startswith("> build T\ngot [build T]\n> secret\ngot [secret]")
        terminal.send("over\r")
        terminal.wait_for("Next person?")
        assert (terminal.screen, terminal.scrollback) == ("Next person?", "")
        terminal.send_line()
        terminal.wait_for_prompt()
        terminal.send(CTRL_D)
        assert terminal.wait_for_exit() == 0
        assert b"\x1b[6n" not in terminal.raw


@pytest.mark.parametrize(("first", "shown"), [("", "King"), ("pause\r", "pausing")])
@pytest.mark.parametrize(("ending", "status"), [("key", 130), ("signal", 143)])
def test_an_interruption_restores_the_terminal(first, shown, ending, status):
    """Ctrl-C and SIGTERM, at the prompt or in a pause, leave a working terminal and no trace."""
    with Terminal(CONSOLE) as terminal:
        terminal.wait_for_prompt()
        terminal.send(first)
        terminal.wait_for(shown)
        if ending == "key":
            terminal.send(CTRL_C)
        else:
            terminal.child.kill(signal.SIGTERM)
        assert terminal.wait_for_exit() == status
        assert terminal.modes_are_normal
        assert terminal.screen in (">", "> pause\npausing")


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_closed_terminal_is_quiet(tmp_path, term):
    """When the window closes, the program ends with nothing on standard error."""
    code = (
        "import os, runpy; os.dup2(os.open('err', os.O_WRONLY | os.O_CREAT), 2)\n"
        f"runpy.run_path({str(CONSOLE)!r}, run_name='__main__')"
    )
    with Terminal("-c", code, env={"TERM": term}, cwd=tmp_path) as terminal:
        terminal.wait_for_prompt()
        assert (b"\x1b" in terminal.raw) == (term != "dumb")
        terminal.child.ptyproc.fileobj.close()
        assert terminal.child.wait() in (0, 129)
    assert (tmp_path / "err").read_text() == ""
