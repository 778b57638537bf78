"""Running `citadels catan` in this process."""

import io
from typing import NamedTuple

import pytest

from citadels.catan.cli import main


class Run(NamedTuple):
    """How a command ended, and what it printed."""

    status: int
    out: str
    err: str


@pytest.fixture
def catan(monkeypatch, capsys, tmp_path):
    """Give a function that runs the command in an empty folder, with lines piped in."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return Run(main(arguments.split()), *capsys.readouterr())

    return run
