"""The tournament command, in one process and in several."""

import csv
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.common.toy_game import Toy, command, wait_until


def test_result_depends_on_the_seed_alone(tmp_path, capsys):
    """The table and the CSV file are the same for any number of jobs, and differ by seed."""
    outputs = []
    for jobs, seed in [(1, 5), (2, 5), (3, 5), (1, 6)]:
        assert command("--games", 700, "--seed", seed, "--jobs", jobs, "--csv", tmp_path / "a") == 0
        outputs.append((capsys.readouterr(), (tmp_path / "a").read_text()))
    assert outputs[0] == outputs[1] == outputs[2]
    assert outputs[0][1] != outputs[3][1]
    assert not multiprocessing.active_children()
    printed = outputs[0][0]
    assert printed.err == ""
    for part in ["700 games, seed 5", "95% interval", "no winner", "33.3% a seat", "More lines"]:
        assert part in printed.out


def test_json_has_its_fixed_shape(capsys):
    """Nothing but the JSON is printed, with one entry for each distinct bot."""
    command("--games", 30, "--json")
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["games", "decisions", "seconds", "bots"]
    assert (report["games"], report["decisions"]) == (30, 90)
    assert [(bot["name"], bot["seats"]) for bot in report["bots"]] == [("strong", 1), ("weak", 2)]
    for bot in report["bots"]:
        assert list(bot) == ["name", "seats", "wins", "win_rate", "ci95", "mean_score"]
        assert bot["ci95"][0] <= bot["win_rate"] == bot["wins"] / 30 <= bot["ci95"][1]


def test_csv_is_safe_in_a_spreadsheet(tmp_path):
    """There is a row a game, in order, and a bot's name is never a formula."""
    command("--bots", '=1+"1",strong', "--games", 40, "--seed", 1, "--csv", tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(1, 41))
    assert {row["winner"] for row in rows} == {"", "strong", '\'=1+"1"'}
    assert all(row["winner"] == row.get(f"bot_{row['winner_seat']}", "") for row in rows)


@pytest.mark.parametrize(("name", "cause"), [("no/a", "folder does not exist"), (".", "a folder")])
def test_bad_csv_place_is_refused_before_any_game(tmp_path, capsys, name, cause):
    """No evening of games is lost to a mistyped file name."""
    assert command("--csv", tmp_path / name, play=Toy("crash")) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 0", "from 1 to"),
        ("--games many", "not a whole number"),
        ("--jobs 9999", "from 1 to 256"),
        ("--bots a,,b", "empty name"),
        ("--jobs 2 --scheduler x", "not allowed with"),
    ],
)
def test_bad_options(capsys, arguments, message):
    """A bad option is refused with its cause and status 2."""
    with pytest.raises(SystemExit, match="2"):
        command(*arguments.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("jobs", [1, 2])
def test_first_failed_game_is_saved(tmp_path, monkeypatch, capsys, jobs):
    """The first failure is reported with its save, whatever the jobs, after the result so far."""
    monkeypatch.chdir(tmp_path)
    assert command("--jobs", jobs, "--csv", "games.csv", play=Toy("fail", 321)) == 1
    out, err = capsys.readouterr()
    (save,) = Path().glob("failed-game-322-*.json")
    assert out.startswith("321 games, seed ")
    assert err.splitlines() == [
        "Stopped after 321 of 1,000 games.",
        "Game 322 failed: the bot raised \ufffd[2J",
        f"This save reproduces it: {save}",
        f"  citadels --load {save} --bots 'a b'",
    ]
    assert save.read_text() == "save of game 321"
    assert len(Path("games.csv").read_text().splitlines()) == 1 + 321


def test_failure_of_the_first_game_keeps_the_old_csv(tmp_path, monkeypatch, capsys):
    """With no game finished there is no result, and no file."""
    monkeypatch.chdir(tmp_path)
    Path("old.csv").write_text("old")
    assert command("--csv", "old.csv", "--json", play=Toy("fail")) == 1
    assert capsys.readouterr().out == ""
    assert Path("old.csv").read_text() == "old"


def test_failed_game_goes_to_the_data_folder_if_need_be(tmp_path, monkeypatch, data_home):
    """A working folder that cannot be written does not lose the save."""
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert command(play=Toy("fail")) == 1
    assert [path.read_text() for path in data_home.iterdir()] == ["save of game 0"]


def test_save_that_fits_nowhere(tmp_path, monkeypatch, capsys, data_home):
    """The failure is still told, with the reason why there is no save."""
    data_home.write_text("a file, not a folder")
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert command(play=Toy("fail")) == 1
    failure, reason = capsys.readouterr().err.splitlines()
    assert failure.startswith("Game 1 failed")
    assert reason.startswith("Cannot write")


def test_dead_worker(capfd):
    """A worker that dies gives the result so far, and a plain message."""
    assert command("--jobs", 2, "--json", play=Toy("die", 900)) == 1
    out, err = capfd.readouterr()
    assert 0 < json.loads(out)["games"] <= 900
    assert err.splitlines()[-1].startswith("A worker process died")
    assert "Traceback" not in err


def test_ctrl_c_before_any_result_keeps_the_old_csv(tmp_path, capsys):
    """With no game finished there is no table, and no file."""
    (tmp_path / "a").write_text("old")
    assert command("--seed", 1, "--csv", tmp_path / "a", play=Toy("interrupt")) == 130
    assert capsys.readouterr() == ("0 games, seed 1\n", "Stopped after 0 of 1,000 games.\n")
    assert (tmp_path / "a").read_text() == "old"


def test_progress_bar_in_a_terminal(monkeypatch, capsys):
    """The bar goes to standard error, and leaves the JSON clean."""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    command("--games", 20, "--json")
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 20
    assert "20/20" in err


@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_workers_in_mid_game_end_with_their_parent(tmp_path, stop):
    """Ctrl-C prints the result so far, and no worker outlives even a SIGKILL."""
    program = subprocess.Popen(
        [sys.executable, "-m", "tests.common.toy_game", tmp_path, "--jobs", "2", "--json"],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: len(os.listdir(tmp_path)) == 2)
    if stop == "kill":
        program.kill()
    else:
        os.killpg(program.pid, signal.SIGINT)
    # The pipes close only when the workers, which share them, are gone too.
    out, err = program.communicate(timeout=20)
    if stop == "kill":
        assert (out, err) == ("", "")
    else:
        games = json.loads(out)["games"]
        assert 0 < games <= 200
        assert (program.returncode, err) == (130, f"Stopped after {games} of 1,000 games.\n")
