"""The graph game's lines."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def graph_file(catan):
    """Write a graph of five vertices."""
    Path("foo.txt").write_text("5\n0 7\n1 1\n2 2\n3 7\n4 7\n0 1 7\n0 2 7\n3 4 4\n")


def test_a_whole_session(catan):
    """The transcript is word for word, and a refused action asks the same player again."""
    actions = ["road 0 1", "road 0 1", "road 0 2", "pass", "settlement 0", "settlement 4", "end"]
    assert catan("graph", "foo.txt", *actions) == (
        0,
        """\
Enter the name of file to load:
> foo.txt
Reading file "foo.txt"...
Done
Player 1: road 0 1
Building a red road on edge 0,1
Player 2: road 0 1
Cannot build on edge 0,1
Player 2: road 0 2
Building a yellow road on edge 0,2
Player 3: pass
Player 4: settlement 0
Cannot build on vertex 0
Player 4: settlement 4
Building a blue settlement on vertex 4
Player 5: end
Orange player ended the game.

Vertices:
0: uncoloured
1: red
2: yellow
3: uncoloured
4: blue
Edges:
0 1 2 0 0
1 0 0 0 0
2 0 0 0 0
0 0 0 0 4
0 0 0 4 0
""",
        "",
    )


@pytest.mark.parametrize(
    "line", ["print", "", "dance", "road 0", "road a b", "road 1 99", "settlement -1", "9" * 5000]
)
def test_the_same_player_is_asked_again(catan, line):
    """`print`, and anything malformed or illegal, keeps the turn."""
    status, out, _ = catan("graph foo.txt", line, "quit")
    assert (status, out.count("Player 1: "), out.count("Player 2: ")) == (0, 2, 0)


def test_the_turn_comes_round(catan):
    """After five players comes the first, and case and spacing do not matter."""
    assert "Red player ended the game." in catan("graph foo.txt", *["  PASS "] * 5, "End").out


def test_the_fifth_player_builds_an_orange_road(catan):
    """The article fits the colour."""
    Path("foo.txt").write_text("2\n0 5\n1 7\n0 1 7\n")
    assert "Building an orange road" in catan("graph foo.txt", *["pass"] * 4, "road 0 1").out


def test_a_wrong_name_is_asked_again(catan):
    """Another name may follow a refusal; if none does, the status says so."""
    status, out, err = catan("graph", "bar.txt", "", "foo.txt")
    assert (status, "Done" in out, "no such file" in err) == (0, True, True)
    assert catan("graph", "bar.txt").status == 2
    assert catan("graph").status == 0
