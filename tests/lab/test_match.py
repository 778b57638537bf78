"""A tournament's games in other places: on a real cluster, and where the user's files are not."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from citadels import InputError
from citadels.lab.tournament import Attachment, PlayCitadels
from tests.helpers.local_dask import local_cluster
from tests.helpers.toy_tournament import wait_until
from tests.helpers.workbooks import deck, ods, xlsx

pytestmark = pytest.mark.slow

# While the folder `stall` is there and empty, it names its worker there and stalls in mid-game.
BOT = """\
import os, random, time

class Bot:
    def choose(self, view, options):
        stall = os.path.join(os.path.dirname(__file__), "stall")
        if view.round == 5 and view.dice.below(10) == 0 and os.path.isdir(stall):
            if not os.listdir(stall):
                open(os.path.join(stall, str(os.getppid())), "w").close()
                time.sleep(60)
        return random.choice(options)
"""


def test_killed_worker_loses_no_game(tournament, tmp_path):
    """With a Dask worker killed in mid-game, every table and row is as from one process."""
    Path("bot.py").write_text(BOT)
    options = "--bots bot.py:Bot,easy,easy --games 24 --stats --csv games.csv"
    options += " --plugin banker.py --cast banker"
    alone, rows = tournament(options), Path("games.csv").read_text()
    Path("games.csv").unlink()
    stall = tmp_path / "stall"
    stall.mkdir()

    def kill_the_stalled_worker():
        os.kill(int(wait_until(lambda: os.listdir(stall))[0]), signal.SIGKILL)

    with local_cluster(2) as dask, ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_the_stalled_worker)
        run = tournament(f"{options} --scheduler {dask.scheduler_address}")
        killing.result()
    assert (run.status, run.out, run.err) == (0, alone.out, "")
    assert Path("games.csv").read_text() == rows
    assert run.out.startswith("24 games")


def test_files_travel_with_the_games(own_cards):
    """A worker that lacks the table, the plugin and the bot plays the same game."""
    Path("bot.py").write_text(BOT)
    match = PlayCitadels(
        cast="banker",
        cards=Attachment.of("own.tsv"),
        plugins=(Attachment.of("banker.py"),),
        user_bots=(("bot.py:Bot", Attachment.of("bot.py")),),
    )
    at_home = match(0, 1, ("bot.py:Bot", "easy"))
    own_cards.table.unlink()
    own_cards.plugin.unlink()
    Path("bot.py").write_text("another file of the same name")
    assert replace(match, folder=Path("/nowhere"))(0, 1, ("bot.py:Bot", "easy")) == at_home


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_travels_too(tournament, write):
    """Two jobs play what one does, and so does a worker that lacks the file."""
    Path("deck").write_bytes(deck(write, ["Keep", 20, "purple", 3]))
    one, two = (
        tournament(f"--bots easy,easy --games 4 --seed 1 --cards deck --jobs {n}") for n in "12"
    )
    assert (two.status, two.out) == (0, one.out)
    match = PlayCitadels(cards=Attachment.of("deck"))
    Path("deck").unlink()
    assert [card.name for card in match.check(("easy", "easy"))[1]] == ["Mill", "Keep"]


def test_worker_of_another_version_refuses():
    """Its bots might play other games."""
    with pytest.raises(InputError, match=r"and needs 0\.1"):
        PlayCitadels(version="0.1")(0, 1, ("easy", "easy"))


def test_cluster_plays_a_module_as_it_is_now(tournament):
    """A worker that outlives a tournament does not keep its bot's old code."""
    with local_cluster(1, processes=False) as dask:
        options = f"--bots edited:Bot,easy --games 1 --scheduler {dask.scheduler_address}"
        Path("edited.py").write_text(BOT)
        assert tournament(options).status == 0
        Path("edited.py").write_text(BOT.replace("random.choice(options)", "1 / 0"))
        assert "raised ZeroDivisionError" in tournament(options).err
