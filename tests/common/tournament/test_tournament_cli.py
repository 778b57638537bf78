"""The tournament command, in one process and in several."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from citadels.common.errors import InputError
from citadels.common.tournament.workers import Worker
from tests.helpers.toy_tournament import Toy, command, wait_until

OLD = "game,seed,winner_seat,winner,decisions,bot_1,score_1,bot_2,score_2\n1,7,1,a,9,a,2,b,1\n"


def test_result_depends_on_the_seed_alone(tmp_path, capsys):
    """The table and the CSV file are the same for any number of jobs, and differ by seed."""
    outputs = []
    for jobs, seed in [(1, 5), (2, 5), (3, 5), (1, 6)]:
        assert command("--games", 700, "--seed", seed, "--jobs", jobs, "--csv", tmp_path / "a") == 0
        outputs.append((capsys.readouterr(), (tmp_path / "a").read_text()))
    assert outputs[0] == outputs[1] == outputs[2]
    assert outputs[0][1] != outputs[3][1]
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
    Path("old.csv").write_text(OLD)
    assert command("--csv", "old.csv", "--json", play=Toy("fail")) == 1
    assert capsys.readouterr().out == ""
    assert Path("old.csv").read_text() == OLD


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
    (tmp_path / "a").write_text(OLD)
    assert command("--seed", 1, "--csv", tmp_path / "a", play=Toy("interrupt")) == 130
    assert capsys.readouterr() == ("0 games, seed 1\n", "Stopped after 0 of 1,000 games.\n")
    assert (tmp_path / "a").read_text() == OLD


def test_progress_bar_in_a_terminal(monkeypatch, capsys):
    """The bar goes to standard error, and leaves the JSON clean."""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    command("--games", 20, "--json")
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 20
    assert "20/20" in err


def start_toy(folder, *options, **settings):
    """Start a tournament that hangs at game 201, as a process that leads its own group."""
    return subprocess.Popen(
        [sys.executable, "-m", "tests.helpers.toy_tournament", folder, "--json", *options],
        cwd=Path(__file__).parents[3],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **{"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **settings},
    )


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_gives_the_result_so_far(tmp_path, stop, jobs):
    """Sent twice, as a closing window does, it leaves the standings, the rows and no worker."""
    (hanging := tmp_path / "hanging").mkdir()
    program = start_toy(hanging, "--jobs", str(jobs), "--csv", tmp_path / "a.csv")
    wait_until(lambda: len(os.listdir(hanging)) == jobs)
    os.killpg(program.pid, stop)
    os.killpg(program.pid, stop)
    # The pipes close only when the workers, which share them, are gone too.
    out, err = program.communicate(timeout=20)
    games = json.loads(out)["games"]
    assert 0 < games == len((tmp_path / "a.csv").read_text().splitlines()) - 1 <= 200
    assert (program.returncode, err) == (128 + stop, f"Stopped after {games} of 1,000 games.\n")


def test_no_worker_outlives_a_killed_parent(tmp_path):
    """Even in mid-game they end, and say nothing."""
    program = start_toy(tmp_path, "--jobs", "2")
    wait_until(lambda: len(os.listdir(tmp_path)) == 2)
    program.kill()
    assert program.communicate(timeout=20) == ("", "")


def test_ctrl_c_while_the_workers_start(monkeypatch, capfd):
    """It is an ordinary stop, and no worker is said to have died."""
    start = Worker.__init__
    monkeypatch.setattr(
        Worker, "__init__", lambda self: start(self) or signal.raise_signal(signal.SIGINT)
    )
    assert command("--jobs", 2, "--seed", 1) == 130
    assert capfd.readouterr() == ("0 games, seed 1\n", "Stopped after 0 of 1,000 games.\n")


def test_ctrl_c_while_a_worker_imports(tmp_path, monkeypatch, capfd):
    """The worker has no signal handler yet, and still prints no traceback."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time; time.sleep(0.2); os.kill(os.getppid(), 2); time.sleep(60)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(Toy, "runs_users_code", True)
    assert command("--seed", 1) == 130
    assert capfd.readouterr() == ("0 games, seed 1\n", "Stopped after 0 of 1,000 games.\n")


def test_rows_that_outgrow_the_disk(tmp_path):
    """The run stops with the cause, and the standings count just the whole rows that fitted."""
    program = start_toy(
        tmp_path,
        *("--csv", tmp_path / "a.csv"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    out, err = program.communicate(timeout=20)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert (program.returncode, "file too large" in err) == (1, True)
    assert 50 < json.loads(out)["games"] == len(rows)
    assert all(row["score_3"] for row in rows)


def test_rows_that_fit_the_disk_only_once(tmp_path, monkeypatch):
    """The waiting rows make room for the file."""

    def write_unless_copying(path, text):
        if not isinstance(text, str):
            raise InputError("no space left on device")
        path.write_text(text)

    monkeypatch.setattr("citadels.common.tournament.csv_file.write_text", write_unless_copying)
    assert command("--games", 9, "--csv", tmp_path / "a.csv") == 0
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 10


@pytest.mark.parametrize(
    ("old", "replaced"),
    [
        (OLD, True),
        ("", True),
        ('{"scenario": 1, "players": [{}, {}]}', False),
        ("name,qty,color,cost\nMill,40,green,2\n", False),
        (OLD.replace("score_2", "score_2,my notes"), False),
    ],
)
def test_only_earlier_results_are_replaced_without_force(tmp_path, capsys, old, replaced):
    """Any other file is someone's work."""
    (path := tmp_path / "a.csv").write_text(old)
    assert command("--games", 3, "--csv", path) == (0 if replaced else 2)
    assert (path.read_text() == old) == ("--force" in capsys.readouterr().err) == (not replaced)
    assert command("--games", 3, "--csv", path, "--force") == 0
    assert len(path.read_text().splitlines()) == 4
