"""The server's file: each room, the save that its game started from, and every move since.

A write is on disk when it returns. Appending a move costs the same however long the game is.
"""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Struct

from citadels.common.errors import InputError
from citadels.common.files.autosave import Lock
from citadels.common.files.reading import failure_cause, file_label
from citadels.common.table import Choice
from citadels.online.protocol import GameName, RefusalError, Said, Setup

T = TypeVar("T")

FORMAT: Final = 1
_APPLICATION: Final = int.from_bytes(b"Ctds")
_DAY: Final = 86_400
_TABLES: Final = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        record TEXT NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0,
        touched REAL NOT NULL
    )""",
    "CREATE TABLE starts (code TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, save TEXT)",
    """CREATE TABLE moves (
        code TEXT REFERENCES rooms ON DELETE CASCADE,
        number INTEGER,
        entry TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID""",
)


class SeatRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `bot`'s seat, or else a person's, which is free while it has no `secret_hash`."""

    bot: str | None = None
    name: str = ""
    secret_hash: str = ""
    stand_in: bool = False
    hinted: bool = False

    @property
    def free(self) -> bool:
        """Whether a newcomer may take it."""
        return self.bot is None and not self.secret_hash


class RoomRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that is kept of a room, beside its game."""

    code: str
    game: GameName
    setup: Setup
    seats: tuple[SeatRecord, ...]
    host: str  # The hash of the host's secret.
    from_file: bool = False
    locked: bool = False
    match: int = 0  # Counts the games, and is 0 in the lobby.
    first_version: int = 0  # Versions go on growing through rematches.
    known_deal: bool = False
    talk: tuple[Said, ...] = ()


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A seat's move. Without choices it is an undo."""

    seat: int
    choices: tuple[Choice, ...] = ()
    by_bot: bool = False


class Store:
    """One server's file. No other process may have it open as a store."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot use {file_label(path)}: {failure_cause(error)}.") from None
        lock = Lock.take(path.with_name(f".{path.stem}.lock"))
        if lock is None:
            raise InputError(f"Cannot use {file_label(path)}: another server has it open.")
        self._lock = lock
        try:
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
        except sqlite3.Error as error:
            lock.release()
            raise InputError(f"Cannot use {file_label(path)}: {error}.") from None
        try:
            self._prepare()
        except sqlite3.Error as error:
            self.close()
            raise InputError(f"Cannot use {file_label(path)}: {error}.") from None

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()
        self._lock.release()

    def setting(self, name: str, kind: type[T]) -> T | None:
        """Give something that the server has noted of itself."""
        rows = self._read("SELECT value FROM settings WHERE name = ?", name)
        return _decoded(rows[0], kind) if rows else None

    def note(self, name: str, value: object) -> None:
        """Note something of the server itself."""
        with self._writing() as database:
            database.execute("REPLACE INTO settings VALUES (?, ?)", (name, _encoded(value)))

    def unfinished(self) -> list[str]:
        """List the codes of the rooms whose games have not ended."""
        return self._read("SELECT code FROM rooms WHERE NOT finished")

    def room(self, code: str) -> RoomRecord | None:
        """Find a room."""
        rows = self._read("SELECT record FROM rooms WHERE code = ?", code)
        return _decoded(rows[0], RoomRecord) if rows else None

    def start(self, code: str) -> str:
        """Give the save that a room's game started from, or nothing."""
        return "".join(self._read("SELECT save FROM starts WHERE code = ?", code))

    def entries(self, code: str) -> list[Entry]:
        """List the moves of a room's game."""
        rows = self._read("SELECT entry FROM moves WHERE code = ? ORDER BY number", code)
        return [_decoded(row, Entry) for row in rows]

    def keep(self, record: RoomRecord, start: str | None = None) -> None:
        """Write a room. With a `start`, its game begins afresh."""
        code = record.code
        with self._writing() as database:
            database.execute(
                "INSERT INTO rooms (code, record, touched) VALUES (?, ?, ?) ON CONFLICT (code) "
                "DO UPDATE SET record = excluded.record, touched = excluded.touched",
                (code, _encoded(record), time.time()),
            )
            if start is not None:
                database.execute("REPLACE INTO starts VALUES (?, ?)", (code, start))
                database.execute("DELETE FROM moves WHERE code = ?", (code,))
                database.execute("UPDATE rooms SET finished = 0 WHERE code = ?", (code,))

    def append(self, code: str, number: int, entry: Entry, *, finished: bool) -> None:
        """Write a move."""
        with self._writing() as database:
            database.execute("INSERT INTO moves VALUES (?, ?, ?)", (code, number, _encoded(entry)))
            if finished:
                database.execute("UPDATE rooms SET finished = 1 WHERE code = ?", (code,))

    def touch(self, codes: Sequence[str]) -> None:
        """Note that rooms are in use."""
        with self._writing() as database:
            rows = [(time.time(), code) for code in codes]
            database.executemany("UPDATE rooms SET touched = ? WHERE code = ?", rows)

    def sweep(self, idle_days: float, finished_days: float) -> None:
        """Drop the rooms that no one has entered for so long."""
        ages = time.time() - finished_days * _DAY, time.time() - idle_days * _DAY
        with self._writing() as database:
            database.execute("DELETE FROM rooms WHERE touched < iif(finished, ?, ?)", ages)

    def _prepare(self) -> None:
        database = self._database
        [(owner, version, tables)] = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != _APPLICATION:
            raise sqlite3.DatabaseError("it is not a server's store")
        if tables and version > FORMAT:
            raise sqlite3.DatabaseError(f"it is from a newer version (format {version})")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            database.execute(f"PRAGMA {pragma}")
        if not tables:
            stamps = (f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {FORMAT}")
            database.executescript(";".join(["BEGIN", *_TABLES, *stamps, "COMMIT"]))

    def _read(self, query: str, *values: str) -> list[str]:
        try:
            return [text for (text,) in self._database.execute(query, values)]
        except sqlite3.Error as error:
            raise RefusalError("stopped", f"The server cannot read its file: {error}.") from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database:
                yield self._database
        except sqlite3.Error as error:
            raise RefusalError(
                "storage", f"The server cannot write to its disk: {error}."
            ) from None


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decoded(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise RefusalError("stopped", f"The server's file is damaged: {error}.") from None
