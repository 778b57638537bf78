"""`citadels replay`."""

import json

import pytest

from tests.helpers.console_harness import ConsoleHarness
from tests.helpers.terminal import ROOT


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """One game, saved in the middle of a turn and at its end."""
    folder = tmp_path_factory.mktemp("replay")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CITADELS_HOME", str(folder))
        session = ConsoleHarness("--players", 4, "--seed", 2, "--bots", "easy", "--auto")
        while session.state.round < 3 or not session.state.gathered:
            session.type(session.sensible_line())
        session.type(f"save {folder / 'middle.json'}")
        session.finish()
        session.type(f"save {folder / 'end.json'}")
    return folder


def test_a_finished_game_is_told_with_its_picks(citadels, saves, data_home):
    """The replay tells the whole log, and adds each secret pick."""
    status, lines, _ = citadels("replay", saves / "end.json", "--auto", typed=["t", "quit"])
    assert not data_home.exists()
    log = ConsoleHarness("--load", saves / "end.json").type("log")
    picks = [line for line in lines if line.startswith("  It was the ")]
    assert status == 0
    assert [line for line in lines[2:-1] if line not in picks] == log
    assert len(picks) == sum(line.endswith("chose a character.") for line in log)
    assert lines[-1] == "The record ends here. Type back or quit."


def test_an_unfinished_game_keeps_its_secrets(citadels, saves):
    """It is told as the person was told it, up to the save."""
    _, lines, _ = citadels("replay", saves / "middle.json", typed=["auto", "hand 2"])
    assert lines[2:-2] == ConsoleHarness("--load", saves / "middle.json").type("log")
    assert lines[-2] == "The game was saved here."
    assert "you may see only your own" in lines[-1]


def test_stepping_and_looking(citadels, saves):
    """The looks show the position at that step, and `back` returns to the one before."""

    def reply(*typed):
        return citadels("replay", saves / "end.json", typed=typed)[1]

    assert reply("all")[-1] == "Player 4: cards=4 gold=2 city="
    assert sum(line.endswith("chose a character.") for line in reply("t", "")) == 2
    assert reply("t", "t", "back", "log")[-3:] == reply("t", "log")[-3:]
    assert reply("next", "t").count("Everyone is done, new round!") == 1
    assert "Round 3. " in "".join(reply("next", "next", "next", "table"))
    assert reply("bakc")[-3] == "A replay has no command 'bakc'. Did you mean 'back'?"


def test_moves_that_no_longer_fit_are_still_told(citadels, saves, tmp_path):
    """After an edit or a change of rule, the rest of the record comes in one step."""
    save = json.loads((saves / "end.json").read_text())
    del save["history"]["moves"][30]
    (tmp_path / "old.json").write_text(json.dumps(save))
    lines = citadels("replay", tmp_path / "old.json", "--auto")[1]
    [notice] = [line for line in lines if "in one step" in line]
    assert "save was edited, or the rules have changed" in notice
    assert lines[-1].startswith("Congratulations")


def test_a_bad_file(citadels, tmp_path):
    """The cause goes to standard error, with status 2."""
    status, _, errors = citadels("replay", tmp_path / "nothing.json")
    assert (status, "there is no such file" in errors) == (2, True)


def test_going_to_a_round(citadels, saves):
    """`round N` jumps to that round's first step."""
    lines = citadels("replay", saves / "end.json", typed=["round 5", "table", "round 99"])[1]
    assert any(line.startswith("Round 5. ") for line in lines)
    assert lines[-1].startswith("Type round and a number from 1 to ")


def test_an_autosave_needs_no_file_name(citadels):
    """With no file it is the latest game, and a number is one from `saves`."""
    assert citadels("replay")[0] == 2
    for players in (4, 6):
        citadels("--players", players)
    assert citadels("replay", typed=["gold 6"])[1][-1] == "Player 6 has 2 gold."
    assert "no player '6'" in citadels("replay", 2, typed=["gold 6"])[1][-1]


@pytest.mark.parametrize("path", sorted((ROOT / "saves").glob("*.json")), ids=lambda p: p.name)
def test_every_sample_replays(citadels, path):
    """Step by step, even where a note has been reworded since it was saved."""
    status, lines, _ = citadels("replay", path, "--auto")
    assert (status, lines[-1]) == (0, "The game was saved here.")
    assert not [line for line in lines if "in one step" in line]
