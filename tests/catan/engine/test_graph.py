"""The coloured graph and its placement rules."""

import pytest

from citadels.catan import ColouredGraph


def line(vertices, edges):
    """Make a graph whose vertices lie in a row, from strings of colours."""
    links = [(n, n + 1, int(colour)) for n, colour in enumerate(edges)]
    return ColouredGraph.from_edges(links, [int(colour) for colour in vertices])


def test_made_from_a_matrix_that_it_does_not_share():
    """The matrix comes back as it went in, and building leaves the caller's lists alone."""
    matrix, colours = [[0, 1, 7], [1, 0, 0], [7, 0, 0]], [1, 7, 7]
    graph = ColouredGraph(matrix, colours)
    assert graph.adjacency_matrix() == matrix
    assert graph.build_road(1, 2, 0) is True
    assert graph.adjacency_matrix() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]
    assert matrix[0][2] == 7


@pytest.mark.parametrize(
    ("matrix", "colours", "cause"),
    [
        ([[0, 7]], [7, 7], "2 rows"),
        ([[0, 7], [1, 0]], [7, 7], "two colours"),
        ([[7]], [7], "must join two vertices"),
        ([[0, 6], [6, 0]], [7, 7], "colour 6"),
        ([[0]], [0], "colour 0"),
    ],
)
def test_wrong_matrix(matrix, colours, cause):
    """A matrix that is no undirected coloured graph is refused."""
    with pytest.raises(ValueError, match=cause):
        ColouredGraph(matrix, colours)


@pytest.mark.parametrize(
    ("vertices", "edges", "road", "built"),
    [
        ("177", "77", (1, 0, 1), True),
        ("127", "77", (1, 1, 0), True),
        ("777", "17", (1, 1, 2), True),
        ("727", "17", (1, 1, 2), False),
        ("177", "77", (1, 1, 2), False),
        ("177", "27", (1, 0, 1), False),
        ("177", "77", (1, 0, 2), False),
        ("771", "77", (1, -1, 1), False),
        ("177", "77", (1, 0, 9), False),
        ("777", "77", (7, 0, 1), False),
        ("177", "77", (0, 0, 1), False),
    ],
)
def test_roads(vertices, edges, road, built):
    """A road needs a free edge, at one's settlement or at one's road by an uncoloured vertex."""
    graph = line(vertices, edges)
    assert graph.build_road(*road) is built
    assert (graph.edge_colours != [int(colour) for colour in edges]) is built


@pytest.mark.parametrize(
    ("vertices", "edges", "settlement", "built"),
    [
        ("177", "11", (1, 2), True),
        ("177", "11", (1, 1), False),
        ("727", "11", (1, 2), False),
        ("772", "11", (1, 2), False),
        ("777", "12", (1, 2), False),
        ("777", "11", (1, -1), False),
        ("777", "77", (7, 1), False),
    ],
)
def test_settlements(vertices, edges, settlement, built):
    """A settlement needs one's own road, and two edges' distance from anyone's settlement."""
    graph = line(vertices, edges)
    assert graph.build_settlement(*settlement) is built
    assert (graph.vertex_colours != [int(colour) for colour in vertices]) is built
