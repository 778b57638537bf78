"""The story that the page tells."""

import re

import pytest

from citadels import Game
from citadels.storage.records import SeatedGame
from citadels.table.adapter import CitadelsTable
from tests.helpers.saved_games import prompts


def story(game, seat):
    """List each line of a game, as a seat's page gets it."""
    table = CitadelsTable(SeatedGame(game, [None] + ["easy"] * 4), {})
    *_, words = table.words(table.update(seat, 0))
    return [line for lines in words.events for line in lines]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("seat", [0, None])
def test_it_is_whole_sentences_without_filler(seed, seat):
    """Each turn opens with one line that has its character, and a bot goes by its name."""
    game = Game.new(5, seed, **({"edition": "2016", "cast": "random"} if seed else {}))
    list(prompts(game, "easy"))
    lines = story(game, seat)
    for line in lines:
        assert re.fullmatch(r"Round \d+|[A-Z][^{}]*\.", str(line))
        assert not re.search(r"No one is|trying|chose (a char|cards)|Player [2-5]|  ", str(line))
        assert not re.search(r"\w You\b|[Yy]ou's|You (is|was|has)\b", str(line))
    opening = [line for line in lines if any(span.ink[:5] == "rank " for span in line.spans)]
    reveals = [event for event in game.events if event.kind == "reveal"]
    assert len([line for line in opening if re.search(" (is|are) ", str(line))]) == len(reveals)
    assert any(str(line).startswith("You") for line in lines) == (seat is not None)
