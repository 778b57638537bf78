"""The record knows a game by digests of its position, so these must never change."""

import pytest

from citadels import catan, load_game
from citadels.catan.table.adapter import CatanTable
from citadels.common.table import digest
from citadels.common.wording import Text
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
    ("name", "deal", "position"),
    [
        ("format-1.json", "0443f5cb381eacd610f1b009", "b80f9327540b88022c252727"),
        ("format-2.json", "5a987b1a2385f3bd51b0a2a8", "88ba78bf69e72cf72528777d"),
        ("format-2-keyed.json", "4996c4e4996ceff055984827", "cdfc5c77c028f72c6d1c9f40"),
    ],
)
def test_a_catan_game_keeps_its_digests(monkeypatch, name, deal, position):
    """They are what the release of format 2 gave the record, in any format or language."""
    monkeypatch.setattr(Text, "part", lambda *_: "translated")
    account = CatanTable(*catan.load_game(CATAN / name)).game_summary()
    assert (account.deal, account.position) == (deal, position)


def test_a_simple_catan_set_up_keeps_its_digest():
    """Its summary had other words."""
    table = CatanTable(catan.Game.new(3, 1, simple=True), ("human", "normal", "random"))
    assert table.game_summary().position == "4759fa02b0967912161fc9c3"
