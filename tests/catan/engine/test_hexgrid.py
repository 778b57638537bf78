"""The hex grid."""

import pytest

from citadels.catan import Direction, HexNode

NORTHEAST, EAST, SOUTHEAST, SOUTHWEST, WEST, NORTHWEST = Direction


def numbered(radius):
    """Make a grid whose nodes hold their place by rows."""
    centre = HexNode()
    centre.generate(radius)
    for number, node in enumerate(centre):
        node.content = number
    return centre


@pytest.mark.parametrize("radius", range(6))
def test_any_radius(radius):
    """A generated grid is a valid hexagon, and its spiral winds inwards, ring by ring."""
    centre = numbered(radius)
    assert centre.is_valid()
    widths = [2 * radius + 1 - abs(row) for row in range(-radius, radius + 1)]
    assert [len(row) for row in centre.rows()] == widths
    places = list(map(centre.positions().get, centre.clockwise()))
    rings = [max(abs(row), (abs(row) + abs(column)) // 2) for row, column in places]
    assert rings == [ring for ring in range(radius, -1, -1) for _ in range(6 * ring or 1)]


def test_orders_are_the_same_from_any_node():
    """Rows run from the top left, and so does the spiral."""
    for node in numbered(2):
        assert node.describe() == " ".join(map(str, range(19)))
        assert node.describe(clockwise=True) == "0 1 2 6 11 15 18 17 16 12 7 3 4 5 10 14 13 8 9"
    assert numbered(1).describe(lambda number: "abcdefg"[number], clockwise=True) == "a b e g f c d"


def test_connecting_closes_triangles():
    """Two neighbours of one node that touch each other are linked too, both ways."""
    first, second, third = HexNode(1), HexNode(2), HexNode(3)
    first.connect(EAST, second)
    first.connect(NORTHEAST, third)
    assert second.neighbour(WEST) is first
    assert third.is_connected(SOUTHEAST, second)
    assert not first.has_neighbour(WEST)
    assert first.is_valid()


def test_filling_keeps_what_is_there():
    """Only the free sides get new nodes."""
    centre, east = HexNode(), HexNode("east")
    centre.connect(EAST, east)
    centre.fill_neighbourhood()
    assert [node.content for node in centre] == [None] * 4 + ["east"] + [None] * 2
    assert centre.is_valid()


def test_what_does_not_fit_is_refused():
    """A node is not its own neighbour, a side holds one node, and a refusal changes nothing."""
    centre = numbered(1)
    for direction, other in [(EAST, centre), (EAST, HexNode()), (WEST, centre.neighbour(EAST))]:
        with pytest.raises(ValueError, match="does not fit"):
            centre.connect(direction, other)
        with pytest.raises(ValueError, match=r"own neighbour|another node"):
            centre.add(direction, other)
    with pytest.raises(ValueError, match="negative"):
        centre.generate(-1)
    assert centre.is_valid()
    assert len(list(centre)) == 7


def test_validity_check_finds_missing_links():
    """A one-way link is invalid, and so is an open triangle."""
    first, second, third = HexNode(), HexNode(), HexNode()
    first.add(EAST, second)
    assert not first.is_valid()
    assert not first.is_connected(EAST, second)
    second.add(WEST, first)
    assert first.is_valid()
    first.add(NORTHEAST, third)
    third.add(SOUTHWEST, first)
    assert not first.is_valid()


def test_spiral_of_a_ragged_grid():
    """A grid with dead ends still gives each node once."""
    hub = HexNode(0)
    for number, direction in enumerate([NORTHWEST, EAST, SOUTHWEST], 1):
        hub.connect(direction, HexNode(number))
    assert sorted(node.content for node in hub.clockwise()) == [0, 1, 2, 3]
