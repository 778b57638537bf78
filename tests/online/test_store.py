"""The server's file, and what happens when it cannot be read or written."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from citadels.common.errors import InputError
from citadels.online.server import store as stores
from citadels.online.server.store import Store
from tests.online.hall import refusal
from tests.online.test_games import KINGS_TURN, LAST_TURN, finished_table

FROZEN = Path(__file__).with_name("store-format-1.sqlite3")


def refuse_writes(hall, refused=True):
    """Have SQLite fail at every write, as on a full disk."""
    hall.store._database.execute(f"PRAGMA query_only = {refused:d}")


def test_a_move_is_synced_to_a_file_of_the_owners_alone(tmp_path):
    """WAL with full syncs, and no other account can read the hands."""
    with closing(Store(path := tmp_path / "new" / "store.sqlite3")) as store:
        [modes] = store._database.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous")
    assert modes == ("wal", 2)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_move_that_cannot_be_written_was_never_made(hall):
    """No one hears of it, everyone is told why the game waits, and it goes on by itself."""
    ann, bo = hall.table(2, save=KINGS_TURN)
    before = bo.update
    refuse_writes(hall)
    for _ in range(2):
        assert refusal(ann.move("cards"))[0] == "storage"
    assert (bo.update, "cannot write to its disk" in bo.room["trouble"]) == (before, True)
    assert len(hall.reports) == 1
    refuse_writes(hall, refused=False)
    hall.wait(3)
    assert (bo.room["trouble"], ann.move("gold")["type"]) == ("", "answer")


def test_an_end_that_cannot_be_written_is_not_told(hall):
    """The room never says that the game is over."""
    players = [each | {"human": True} for each in LAST_TURN["players"]]
    people = hall.table(4, save=LAST_TURN | {"players": players})
    people[0].move("gold", "build Palace", "end")
    for person in people[1:3]:
        person.move("gold", "end")
    people[3].move("gold")
    refuse_writes(hall)
    assert refusal(people[3].move("end"))[0] == "storage"
    assert "over" not in {room["stage"] for room in people[0].all("room")}
    refuse_writes(hall, refused=False)
    people[3].move("end")
    assert people[0].room["stage"] == "over"


def test_the_wait_for_the_disk_is_not_held_against_a_clock(hall):
    """The whole time is left again."""
    ann, _ = hall.table(2, save=KINGS_TURN, clock=30)
    hall.wait(20)
    refuse_writes(hall)
    ann.move("gold")
    hall.wait(5)
    refuse_writes(hall, refused=False)
    hall.wait(25)
    assert ann.update["awaited"] == 0


def test_bots_wait_for_the_disk_too(hall):
    """And a person can come back and look meanwhile."""
    ann, bo = hall.table(2, save=KINGS_TURN)
    ann.move("gold", "end")
    bo.move("gold", "end")
    refuse_writes(hall)
    hall.wait(5)
    assert (bo.come_back().update["awaited"], bool(ann.room["trouble"])) == (2, True)
    refuse_writes(hall, refused=False)
    hall.wait(3)
    assert ann.update["position"]["round"] == 2


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET entry = '{' WHERE code = ?",
        """UPDATE moves SET entry = '{"seat": 0, "choices": [{"option": "fly"}]}' WHERE code = ?""",
        "UPDATE starts SET save = '' WHERE code = ?",
        "UPDATE rooms SET record = '[]' WHERE code = ?",
    ],
)
def test_a_damaged_table_stops_alone(hall, damage):
    """Its people are told, and the next table plays on."""
    (ann, _), (other, _) = hall.table(2, save=KINGS_TURN), hall.table(2, save=KINGS_TURN)
    ann.move("gold")
    with hall.store._database as database:
        database.execute(damage, [ann.code])
    hall.restart()
    assert ann.come_back().last_word[0] == "stopped"
    assert other.come_back().move("gold")["type"] == "answer"


def test_idle_tables_are_dropped(hall, monkeypatch):
    """A finished one after 7 days, and any other after 90; but none that someone is at."""
    done, idle, busy = finished_table(hall), hall.table(2), hall.table(2)
    for client in (*done, *idle):
        client.hang_up()
    hall.wait(61)
    today, kept = stores.time.time(), []
    for days in (6, 8, 89, 91):
        monkeypatch.setattr(stores.time, "time", lambda days=days: today + days * 86_400)
        hall.clock.now += 3600
        hall.wait(1)
        kept.append([bool(hall.store.room(each[0].code)) for each in (done, idle, busy)])
    assert kept == [[True] * 3, [False, True, True], [False, True, True], [False, False, True]]


def test_a_file_that_cannot_be_a_store_is_left_alone(tmp_path):
    """Another program's, a newer release's, junk, and one that a server has open."""
    for name, script in (("other", "CREATE TABLE a (b)"), ("newer", "PRAGMA user_version = 2")):
        if name == "newer":
            shutil.copy(FROZEN, tmp_path / name)
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.executescript(script)
    (tmp_path / "junk").write_text("junk" * 100)
    causes = {"other": "not a server's store", "newer": "newer version", "junk": "not a database"}
    for name, cause in causes.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=cause):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    with closing(Store(tmp_path / "busy")), pytest.raises(InputError, match="another server"):
        Store(tmp_path / "busy")


@pytest.mark.parametrize(
    ("code", "version", "awaited", "events"),
    [("F3FQGC", 72, 0, 142), ("GQDPFC", 65, 0, 123), ("PDXC7S", 62, 0, 130)],
)
def test_format_1_opens(open_hall, tmp_path, code, version, awaited, events):
    """Each frozen table stands as it stood, with its names and talk, and can be played out."""
    shutil.copy(FROZEN, tmp_path / "server.sqlite3")
    hall = open_hall()
    people = [hall.greet("resume", code, secret=letter * 32) for letter in "ab"]
    update = people[0].update
    assert (update["version"], update["awaited"], len(update["events"])) == (
        version,
        awaited,
        events,
    )
    assert [chair["name"] for chair in people[1].room["seats"][:2]] == ["Ann", "Zoë"]
    assert people[1].latest("said")["text"] == "Good luck"
    hall.play(people)
    assert (people[0].update["over"], hall.reports) == (True, [])
