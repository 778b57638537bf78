"""Ratings: the same from every seat, true in the long run, and told as they were measured."""

import json
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from citadels.common.record.ratings import Rating, bot_ratings, updated_ratings
from citadels.presenting.rivals import RIVALS
from citadels.table.page_menus import menu
from tests.helpers.console_harness import ConsoleHarness
from tests.helpers.terminal import ROOT


def test_a_first_win_among_equals_is_worth_the_same_from_every_seat():
    """Against `normal` bots, however the others are placed."""
    for places in permutations([1, 2, 3, 4]):
        table = [Rating() if place == 1 else bot_ratings("citadels")["normal"] for place in places]
        assert updated_ratings(table, places)[places.index(1)].points == 1675


@pytest.mark.parametrize("places", [(1, 2, 3, 4), (1, 2, 2, 4), (1, 2, 2, 2), (2, 2, 2, 2)])
def test_no_seating_changes_a_rating(places):
    """Shared places included, between equal players and unequal ones."""
    table = [Rating(30, 1), Rating(), Rating(20, 3), Rating()]
    expected = updated_ratings(table, places)
    for seats in permutations(range(4)):
        rated = updated_ratings([table[at] for at in seats], [places[at] for at in seats])
        assert rated == [expected[at] for at in seats]


def test_a_shared_place_is_worth_the_mean_of_the_two():
    """To both who share it."""
    _, tied, also_tied, _ = [each.mu for each in updated_ratings([Rating()] * 4, [1, 2, 2, 4])]
    apart = [each.mu for each in updated_ratings([Rating()] * 4, [1, 2, 3, 4])]
    assert tied == also_tied == pytest.approx(fmean(apart[1:3]))


@pytest.mark.parametrize("seat", range(4))
def test_a_player_as_strong_as_normal_settles_at_1500(seat):
    """Each 24 games have every order of finishing once, so that luck cannot make it stronger."""
    dice, rating, orders = Random(seat), Rating(), list(permutations([1, 2, 3, 4]))
    for places in [order for _ in range(15) for order in dice.sample(orders, len(orders))]:
        table = [rating if at == seat else bot_ratings("citadels")["normal"] for at in range(4)]
        rating = updated_ratings(table, places)[seat]
    assert (abs(rating.points - 1500) < 50, rating.provisional) == (True, False)


def test_the_rivals_are_described_by_their_ratings():
    """In `new`, the page's menu, `info rivals` and the manual."""
    points = {level: rating.points for level, rating in bot_ratings("citadels").items()}
    low, *_, high = sorted(points[rival] for rival in RIVALS)
    words = f"rated {low} to {high}, where normal is {points['normal']}"
    manual = (ROOT / "docs" / "opponents.md").read_text("utf-8")
    figures = (ROOT / "docs" / "measurements.md").read_text("utf-8")
    assert words in "\n".join(ConsoleHarness().feed("new", *[""] * 8))
    notes = {value: note for value, _, note in json.loads(menu(True))["levels"]}
    assert words in notes["rivals"]
    assert words in ConsoleHarness("--players", 4, "--bots", "rivals").type("info rivals")[-1]
    assert words in manual.replace("`", "")
    assert f"| Rating | {' | '.join(map(str, points.values()))} |" in figures
