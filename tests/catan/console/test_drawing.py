"""The picture of the board."""

import re
from pathlib import Path

import pytest

from citadels.catan import BuildCity, BuildRoad, BuildSettlement, Game, MoveRobber
from citadels.catan.console.drawing import draw_board
from tests.catan.positions import Seat, arrange


def picture(game, offered=(), low=False):
    """Draw the board as plain lines."""
    rows = draw_board(game.view(0), offered, low=low)
    return ["".join(letter for letter, _ in row).rstrip() for row in rows]


@pytest.mark.parametrize(("low", "height"), [(False, 25), (True, 19)])
@pytest.mark.parametrize("seed", range(4))
def test_nothing_hides_anything_else(seed, low, height):
    """With every label on, each label, tile and harbour can still be read, in 80 columns."""
    kinds = {"r": (BuildRoad, 72), "s": (BuildSettlement, 54), "t": (MoveRobber, 19)}
    offered = [kind(place) for kind, count in kinds.values() for place in range(count)]
    lines = picture(Game.new(seed=seed), offered, low)
    text = "\n".join(lines)
    for letter, (_, count) in kinds.items():
        assert sorted(map(int, re.findall(rf"{letter}(\d+)", text))) == list(range(1, count + 1))
    counts = [text.count(word) for word in ("wood", "brick", "desert", "3:1", "any", "2:1")]
    assert counts == [5, 4, 1, 4, 4, 5]
    assert (len(lines), max(map(len, lines)) < 80, text.isascii()) == (height, True, True)


def test_pieces_show_their_owner_without_colour():
    """Settlements, cities and roads stand in their places, with the player's number."""
    game = arrange(Seat(settlements=[0, 4], roads=[[8, 0, 1, 2]]), Seat(cities=[2]), harbours=())
    assert [line[19:46].rstrip() for line in picture(game, [BuildCity(4)])[:4]] == [
        "       o           o",
        "   /1/   \\1\\   .-'   '-.",
        "(1)   wood  [2]   wood   c5",
        "|1|    8     |     4     |",
    ]


def test_the_manual_shows_the_real_board(catan):
    """The manual's picture is what its commands print."""
    page = (Path(__file__).parents[3] / "docs" / "catan.md").read_text()
    shown = re.search(r"```text\n(.*?)```", page, re.DOTALL)[1]
    assert shown in catan("--players 4 --seed 5", *["auto"] * 4, "roll").out
