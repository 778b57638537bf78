"""Running `citadels catan` in this process."""

import io
from typing import NamedTuple

import pytest

from citadels.__main__ import main
from citadels.catan import Card, save_game
from tests.helpers.catan_positions import RICH, Seat, seated, settled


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
        return Run(main(["catan", *arguments.split()]), *capsys.readouterr())

    return run


@pytest.fixture
def play(catan):
    """Give a function that types lines at a position, and lists the answer to each."""

    def run(*lines, game=None, people=1):
        cards = [Card.KNIGHT, Card.MONOPOLY, Card.ROAD_BUILDING, Card.YEAR_OF_PLENTY]
        save_game("start.json", seated(game or settled(Seat(RICH, cards)), people))
        status, out, err = catan("--load start.json", *lines)
        assert (status, err) == (0, "")
        return out.split("> \n")[1 : len(lines) + 1]

    return run
