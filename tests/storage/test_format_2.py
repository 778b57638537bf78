"""Files of format 2 must open whole for ever. Never change `format-2-keyed.json`."""

import json
from pathlib import Path

from citadels.engine.history import Replay
from citadels.storage.saves import load_seated, save_text
from tests.helpers.saved_games import play

KEYED = Path(__file__).with_name("format-2-keyed.json")


def test_nothing_of_a_hosted_game_is_lost():
    """Saving it again gives all that the file holds."""
    again = json.loads(save_text(load_seated(KEYED)))
    frozen = json.loads(KEYED.read_text("utf-8"))
    assert again | {"summary": ""} == frozen | {"summary": "", "format": 3}


def test_its_secret_deals_the_same_for_ever():
    """Its history, shuffles and all, leads to its position, and the game can be played out."""
    game = load_seated(KEYED).game
    replay = Replay(game.history)
    assert (len(list(replay)), replay.state.deck) == (len(game.history.moves), game.state.deck)
    assert [game.state.chance.below(1000) for _ in range(3)] == [854, 650, 688]
    assert play(game, bot="easy").state.completed


def test_its_bots_dice_are_keyed_too():
    """Or a bot's choices would lead back to the secret."""
    game = load_seated(KEYED).game
    assert all(seed > 2**128 for seed in game.state.dice_seeds)
    assert game.view(2).dice.keyed
