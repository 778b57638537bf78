"""The characters' figures and the opponents' faces."""

import pytest

from citadels.catalog.editions import PUBLISHED_CHARACTERS
from citadels.catalog.new_game import all_characters
from citadels.presenting.rivals import RIVALS

pytestmark = pytest.mark.slow

_DRAW = """async ([path, name, calls]) => {
    const art = await import(new URL(path, document.querySelector("script[type=module]").src));
    const drawn = calls.map((call) => art[name](...call));
    document.body.append(...drawn);
    return drawn.map((picture) => picture.innerHTML);
}"""


@pytest.fixture
def draw(sit, serve):
    """Give a function that puts pictures on the page, and gives the markup within each."""
    page = sit().open(serve()).page
    return lambda path, name, calls: page.evaluate(_DRAW, [path, name, calls])


def test_every_character_has_a_figure_of_its_own(draw):
    """A home-made one gets that of its rank, which no built-in character has."""
    built_in = [
        [each.name, each.rank] for each in all_characters() if each.name in PUBLISHED_CHARACTERS
    ]
    jesters, others = (
        [[name, rank] for rank in range(1, 10)] for name in ("Jester", "constructor")
    )
    figures = draw("art/characters.js", "figure", built_in + jesters)
    assert len(set(figures)) == 27 + 9
    assert draw("art/characters.js", "figure", others) == figures[27:]


def test_every_opponent_has_a_face(draw):
    """Rivals, townsfolk and unknown names all differ."""
    calls = [[key] for key in (*RIVALS, "Ada", "Pavel", "Zoë", "constructor", "")]
    faces = draw("art/faces.js", "face", calls)
    assert len(set(faces)) == len(calls)
    assert not any("undefined" in face for face in faces)
