"""Files of format 1 must open whole for ever. Never change those in `format-1/`."""

import json

import pytest

from citadels.engine.steps import STEP_KINDS
from citadels.storage.records import write_position
from citadels.storage.saves import load_seated, save_text
from tests.helpers.saved_games import (
    FROZEN,
    check_usable,
    frozen,
    frozen_prompts,
    loaded,
    play,
    prompt_of,
)


def names(cards):
    """List cards by name."""
    return [card.name for card in cards]


@pytest.mark.parametrize("name", ["classic.json", "2016.json"])
def test_nothing_of_a_save_is_lost(name):
    """Saving it again gives all that the file holds."""
    again = json.loads(save_text(load_seated(FROZEN / name)))
    assert again | {"summary": ""} == frozen(name) | {"summary": "", "format": 3}


def test_the_classic_save_asks_its_question():
    """Zoë is choosing between two drawn cards, and the game can be played to the end."""
    seated = load_seated(FROZEN / "classic.json")
    game = seated.game
    assert (seated.bots, seated.names[0]) == ([None, "easy", "normal", "random"], "Zoë")
    assert (game.state.round, game.state.gold, game.decision.seat) == (2, [2, 3, 0, 3], 0)
    assert list(map(str, game.decision.options)) == ["keep Prison", "keep Battlefield"]
    assert names(game.view(2).hand) == ["Throne Room", "Haunted City", "Smithy"]
    assert play(game, bot="easy").state.completed


def test_the_finished_save_has_its_score():
    """Player 1 won a 2016 game of three."""
    game = load_seated(FROZEN / "2016.json").game
    assert (game.over, [score.total for score in game.result().scores]) == (True, [36, 15, 34])


def test_the_scenario_gives_its_position():
    """Every key has its effect, and the seed gives the same deck beneath the named cards."""
    seated = load_seated(FROZEN / "scenario.json")
    state = seated.game.state
    assert (seated.bots, state.crown, state.gold) == (["normal", None, "normal"], 2, [0, 2, 9])
    assert [state.ranks_of(seat) for seat in range(3)] == [(1, 4), (2, 9), (5, 8)]
    assert (state.rules.edition.name, state.rules.cast[1].name) == ("2016", "Witch")
    assert names(state.hands[0] + state.cities[1].cards) == ["Church", "Monument", "Castle"]
    assert (names(state.deck[:5]), len(state.deck)) == (
        ["Harbor", "Secret Vault", "Market", "Church", "Town Hall"],
        67,
    )


@pytest.mark.parametrize("prompt", frozen_prompts())
def test_each_kind_of_prompt_is_put_again(prompt):
    """The same seat has the same options, the position is written back as it was, and plays on."""
    document, asked, options = frozen_prompts()[prompt]
    game = loaded(document)
    decision = game.decision
    assert prompt_of(game) == prompt
    assert (decision and decision.seat + 1) == asked
    assert sorted(map(str, decision.options if decision else ())) == options
    assert write_position(game.state) == document["state"]
    check_usable(game, careful_prompts=3, most_prompts=10)


def test_no_kind_of_prompt_is_left_out():
    """A new question or pause needs a position of its own in `prompts.json`."""
    kinds = STEP_KINDS.values()
    assert {kind.name for kind in kinds if kind.asks or kind.pauses} == set(frozen_prompts())
