"""Files of format 3 must open whole for ever. Never change `format-3-points.json`."""

import json
from pathlib import Path

import pytest

from citadels.storage.saves import load_seated, save_text
from tests.helpers.mutations import replaced
from tests.helpers.saved_games import refusal

POINTS = Path(__file__).with_name("format-3-points.json")


def test_nothing_of_a_game_with_points_is_lost():
    """Saving it again gives all that the file holds."""
    again = json.loads(save_text(load_seated(POINTS)))
    assert again | {"summary": ""} == json.loads(POINTS.read_text("utf-8")) | {"summary": ""}


def test_its_cities_score_their_points():
    """A Ruin scores 0, a Grove 4, the Dragon Gate 8, and the Map Room 1 and its owner's cards."""
    game = load_seated(POINTS).game
    assert [game.view(seat).score(seat).total for seat in range(4)] == [8, 8, 8, 12]


@pytest.mark.parametrize(
    ("points", "cause"), [(-1, "at least 0"), (100, "at most 99"), ("4", "a whole number")]
)
def test_wrong_points_are_refused(points, cause):
    """The message names the field."""
    document = replaced(json.loads(POINTS.read_text("utf-8")), ("cards", 1, "points"), points)
    assert refusal(document).startswith(f"cards[1].points: must be {cause}")
