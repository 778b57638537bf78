"""Reading graph files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citadels.catan import read_graph
from citadels.common.errors import InputError

CLEAN = "3\n0 1\n1 7\n2 5\n0 1 1\n1 2 7\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        ("\n \n" + CLEAN.replace("\n", " \n\n\t")).replace(" ", " \t\xa0").encode(),
        b'"3",,\n2;5\n0,1.0,\n1,7,\n,,\n1 0 1\n0 1 1\n2 1 7',
    ],
)
def test_reads_however_it_was_saved(tmp_path, data):
    """Line ends, marks, blank lines, spacing and order make no difference."""
    (tmp_path / "graph").write_bytes(data)
    graph = read_graph(tmp_path / "graph")
    assert graph.vertex_colours == [1, 7, 5]
    assert graph.adjacency_matrix() == [[0, 1, 0], [1, 0, 7], [0, 7, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("many", "line 1: expected the number of vertices, not 'many'"),
        ("\n2001\n", "line 2: a graph has 1 to 2,000 vertices, not 2,001"),
        ("-1", "line 1: a graph has 1 to 2,000 vertices, not -1"),
        ("2\n0 7\n", "line 2: the file ends after 1 of its 2 vertices"),
        ("2\n0 7\n0 1 7", "line 3: expected 'vertex colour'"),
        ("2\n0 7\n\n0 7", "line 4: vertex 0 is listed twice"),
        ("1\n1 7", "line 2: there is no vertex 1"),
        ("1\n0 6", "line 2: colour 6 is not one of 1 red, 2 yellow, .* and 7 uncoloured"),
        ("1\n0 0", "line 2: colour 0 is not one of"),
        (CLEAN + "0 2 6", "line 7: colour 6 is not one of"),
        (CLEAN + "0 2", "line 7: expected an edge"),
        (CLEAN + "0 -1 7", "line 7: there is no vertex -1"),
        (CLEAN + "2 2 7", "line 7: edge 2,2 joins a vertex to itself"),
        (CLEAN + "1 0 2", "line 7: edge 1,0 already has colour 1"),
    ],
)
def test_wrong_file(tmp_path, text, message):
    """A refusal gives the line and the cause."""
    (tmp_path / "graph").write_text(text)
    with pytest.raises(InputError, match=message):
        read_graph(tmp_path / "graph")


def test_largest_graph(tmp_path):
    """The limit itself is allowed."""
    (tmp_path / "graph").write_text("2000\n" + "".join(f"{n} 7\n" for n in range(2000)))
    assert len(read_graph(tmp_path / "graph").vertex_colours) == 2000


@given(place=st.integers(0, len(CLEAN)), noise=st.text("0127 \n-x.\x1b", max_size=4))
def test_damaged_file_loads_or_is_refused(tmp_path_factory, place, noise):
    """No damage gives any error but a harmless refusal."""
    path = tmp_path_factory.getbasetemp() / "damaged-graph"
    path.write_text(CLEAN[:place] + noise + CLEAN[place + 1 :])
    try:
        told = str(read_graph(path).vertex_colours)
    except InputError as error:
        told = str(error)
    assert told.isprintable()
