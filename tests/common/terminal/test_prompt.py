"""The plain prompt."""

import io
import subprocess
import sys
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citadels.common.terminal import prompt as prompts
from citadels.common.terminal.prompt import MAX_LINE, LineTooLongError, Prompt
from citadels.common.terminal.shell import open_prompt
from tests.helpers.terminal import ROOT


def piped(data):
    """Put bytes on standard input, as under an ASCII locale."""
    return patch("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "ascii"))


def read_all(data):
    """Read to the end of input; a refused line gives None."""
    prompt, lines = open_prompt(), []
    with piped(data):
        while True:
            try:
                lines.append(prompt.read())
            except LineTooLongError:
                lines.append(None)
            except EOFError:
                return lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_reads_alike_however_saved(capsys, encoding):
    """Marks and line ends are harmless, and each prompt's line is ended."""
    assert read_all("t\r\n\nbuild é\rend".encode(encoding)) == ["t", "", "build é", "end"]
    assert capsys.readouterr().out == "> \n" * 5


@pytest.mark.parametrize("extra", [1, 2, 3, 4, MAX_LINE + 6, 100_000])
def test_a_long_line_is_refused_once(extra):
    """The limit itself is allowed, and the line after a long one is whole."""
    longest = "é" * MAX_LINE
    assert read_all(f"{longest}\n{longest}{'x' * extra}\nt\n".encode()) == [longest, None, "t"]


@given(st.binary())
def test_any_bytes_leave_the_next_line_whole(junk):
    """Undecodable input neither crashes nor eats what follows."""
    assert read_all(b"a" + junk + b"\nend\n")[-1] == "end"


def test_a_second_prompt_reads_on():
    """Two prompts share the input; with no input at all, it has ended."""
    with piped(b"a\nb\n"):
        assert [Prompt().read(), Prompt().read()] == ["a", "b"]
    with patch("sys.stdin", None), pytest.raises(EOFError):
        Prompt().read()


def test_plain_mode_never_waits(capsys):
    """Pauses, hand-overs and clearing do nothing."""
    prompt = Prompt()
    prompt.wait_for_enter("Press Enter.")
    prompt.clear()
    assert (prompt.pause(999), capsys.readouterr().out) == (False, "")


def test_a_dumb_terminal_hands_over_without_escapes(monkeypatch, capsys):
    """It scrolls the screen away and waits for a line."""
    monkeypatch.setattr(prompts, "on_terminal", lambda: True)
    monkeypatch.setattr("citadels.common.terminal.shell.on_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("\nt\n"))
    monkeypatch.setenv("TERM", "dumb")
    prompt = open_prompt()
    prompt.clear()
    prompt.wait_for_enter("Ann?")
    assert (prompt.read(), open_prompt(plain=True).terminal) == ("t", False)
    assert capsys.readouterr().out == "\n" * 200 + "Ann? > "
    with pytest.raises(EOFError):
        prompt.wait_for_enter("Bo?")


def test_heavy_libraries_wait_until_needed():
    """Importing the plumbing loads none of the slow libraries."""
    code = "import sys, citadels.common.terminal.shell; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"prompt_toolkit", "jsonschema", "platformdirs", "difflib", "rich"} & set(loaded)
