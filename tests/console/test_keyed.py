"""A game at the prompt with no `--seed` is keyed, so that it can be hosted later."""

import json

import pytest

from citadels import Game
from citadels.__main__ import main
from citadels.catan import Game as Catan
from citadels.catan.storage.saves import from_document
from citadels.storage.records import write_position
from tests.helpers.console_harness import ConsoleHarness

USUAL_ANSWERS = [""] * 12
NEXT = 47945481667609  # The seed that follows 1 in a pipe.


@pytest.fixture
def saves(monkeypatch, tmp_path):
    """Give a function that pipes lines in, and gives the game's save before and after them."""

    def run(options, *lines):
        paths = [tmp_path / name for name in ("first", "last")]
        (tmp_path / "script").write_text(
            "\n".join([f"save {paths[0]}", *lines, f"save {paths[1]}"])
        )
        with (tmp_path / "script").open() as script:
            monkeypatch.setattr("sys.stdin", script)
            assert main([*options.split(), "--players", "4"]) == 0
        return [json.loads(path.read_text()) for path in paths]

    return run


def secret_of(save):
    """Give the key of either game's save, which must have one, too long to be searched for."""
    if save["game"] == "catan":
        secret = int(save["secret"], 16)
    else:
        assert save["state"]["keyed"]
        secret = int(save["state"]["seed"])
    assert secret > 2**128
    return secret


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("options", ["", "--cast random --bots rivals", "catan"])
@pytest.mark.parametrize("lines", [["again"], ["again same"], ["new", *USUAL_ANSWERS]])
def test_a_game_and_the_next_are_keyed(saves, monkeypatch, terminal, options, lines):
    """Through a pipe and at a terminal. Only `again same` keeps the key."""
    monkeypatch.setattr("citadels.common.terminal.shell.on_terminal", lambda: terminal)
    first, last = saves(f"{options} --plain", *lines)
    assert (secret_of(first) == secret_of(last)) == (lines == ["again same"])


def test_catans_same_deal_has_the_same_board(saves):
    """Its key alone would lay another with the seeded stream."""
    first, last = saves("catan", "again same")
    assert first == last


def test_a_bots_dice_are_keyed_too():
    """Or its choices would give a short seed away."""
    game = ConsoleHarness("--players", 4).game
    assert game.view(1).dice.keyed
    assert min(game.state.dice_seeds) > 2**128


def test_a_fresh_deal_after_a_chosen_one_is_keyed():
    """It is rated like any other."""
    session = ConsoleHarness("--players", 4, "--seed", 1, terminal=True)
    session.type("again")
    assert session.state.chance.keyed


def test_a_seed_deals_as_the_api_does_and_a_script_repeats_itself(saves):
    """In both games, with the rematch that a pipe has always had."""
    first, last = saves("--seed 1", "again")
    assert first["history"]["start"] == write_position(Game.new(4, 1).state)
    assert last["history"]["start"] == write_position(Game.new(4, NEXT).state)
    for save, seed in zip(saves("catan --seed 1", "again"), (1, NEXT), strict=True):
        game = from_document(save, "f").game
        assert (game.seed, game.state.chance) == (seed, Catan.new(4, seed).state.chance)
