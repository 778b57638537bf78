"""The record knows a game by digests of its position, so these must never change."""

import pytest

from citadels import catan, load_game
from citadels.catan.storage.saves import to_document
from citadels.common.table import digest
from citadels.storage.records import write_cast, write_position
from tests.helpers.saved_games import FROZEN, frozen_prompts, loaded

CATAN = FROZEN.parents[1] / "catan" / "storage"


@pytest.mark.parametrize(
    ("name", "start", "position"),
    [
        ("format-1/classic.json", "13fe954eb94853077aeb3707", "30b6f46fdef2284da347c059"),
        ("format-1/2016.json", "6e635fa154b315361126945f", "3ff62ec26e3821454d799a84"),
        ("format-2-keyed.json", "311b064d01202055fcebe9d1", "aee039dcde43205b2b046b98"),
        ("format-3-points.json", "1af1a1715e6fb337ae07c89b", "8959006e64767730e3fe09c8"),
    ],
)
def test_a_citadels_game_keeps_its_digests(name, start, position):
    """The keys of a cast and a position keep their order, and the same ones are left out."""
    game = load_game(FROZEN.parent / name)
    assert digest([write_cast(game.state.rules), write_position(game.history.start)]) == start
    assert digest(write_position(game.state)) == position


def test_each_kind_of_prompt_keeps_its_digest():
    """These positions hold the rarer keys."""
    states = [loaded(document).state for document, _, _ in frozen_prompts().values()]
    assert digest([write_position(state) for state in states]) == "f553330ed56bad1bd838ebfb"


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("format-1.json", "a77cfa0e2303a4dd6a8d2006"),
        ("format-2.json", "daa9e582db8a777ebc3c7261"),
        ("format-2-keyed.json", "6c8d84218b72d1c0fc9a2825"),
    ],
)
def test_a_catan_game_keeps_its_digest(name, position):
    """It is taken with the format at 2, and with the summary in English."""
    assert digest(to_document(catan.load_game(CATAN / name)) | {"format": 2}) == position
