"""What runs inside a tournament's worker process. `workers.py` starts it and sends it batches."""

import ctypes
import faulthandler
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Final

from citadels.common.errors import InputError
from citadels.common.exits import heed_ctrl_c
from citadels.common.tournament.runner import Batch, BatchResult, CrashError, WorkerError

_PR_SET_PDEATHSIG: Final = 1


class CrashLog:
    """The moves of users' bots in the current game, in a file that the parent reads after a crash.

    A move is two NUL-terminated fields: an empty one when the bot is asked, and then the index of
    its choice. faulthandler appends its traceback. Outside a worker, nothing is written.
    """

    def __init__(self) -> None:
        self._file: int | None = None

    def open(self, path: str) -> None:
        """Write to this file from now on."""
        self._file = os.open(path, os.O_WRONLY | os.O_APPEND)
        faulthandler.enable(self._file)
        with suppress(OSError):  # Windows cannot delete an open file, so the parent does it later.
            os.unlink(path)

    def clear(self) -> None:
        """Drop the last game's moves."""
        if self._file is not None:
            os.ftruncate(self._file, 0)

    @contextmanager
    def time_limit(self, timeout: float | None) -> Iterator[None]:
        """Log that a bot is asked, and end the process if the block takes over `timeout`."""
        self._write("")
        if timeout is None or self._file is None:
            yield
            return
        # Unlike a Python timer, this also ends a bot that is stuck in native code.
        faulthandler.dump_traceback_later(timeout, file=self._file, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    def chose(self, index: int) -> None:
        """Log which of its options the bot chose."""
        self._write(str(index))

    @staticmethod
    def read(text: str, status: int) -> CrashError:
        """Describe a crash, given the file's text and the process's exit status."""
        *fields, traceback = text.split("\0")
        in_a_move = len(fields) % 2 == 1
        return CrashError(status, tuple(map(int, fields[1::2])) if in_a_move else None, traceback)

    def _write(self, field: str) -> None:
        if self._file is not None:
            with suppress(OSError):
                os.write(self._file, f"{field}\0".encode())


CRASH_LOG: Final = CrashLog()


def send(message: object, pipe: IO[bytes]) -> None:
    """Send a message between a worker and its parent."""
    pickle.dump(message, pipe)
    pipe.flush()


def main(crash_log: str, terminal: str = "") -> None:  # pragma: no cover - runs in the worker
    """Play batches from standard input. Send None whenever ready for one, and its results."""
    heed_ctrl_c()
    sys.excepthook = lambda *_error: None  # Only the parent's SIGINT gets this far.
    CRASH_LOG.open(crash_log)
    batches: SimpleQueue[bytes | None] = SimpleQueue()
    busy = threading.Event()
    requests = open(os.dup(0), "rb")  # noqa: SIM115 - closing it would wait for its reader
    with suppress(OSError), open(os.dup(1), "wb") as results:
        # What a bot reads or prints must not touch the pipes.
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(int(terminal) if terminal else null, 0)
        os.dup2(2 if sys.stderr else null, 1)
        sys.stdout = sys.stderr
        if hasattr(os, "register_at_fork"):  # A forked child's open pipe would hide a crash.
            os.register_at_fork(after_in_child=lambda: os.dup2(null, results.fileno()))
        threading.Thread(target=_receive, args=(requests, batches, busy), daemon=True).start()
        send(None, results)
        for batch in iter(batches.get, None):
            busy.set()
            _kill_with_parent(True)
            for part in _play(batch):
                send(part, results)
            _kill_with_parent(False)
            busy.clear()
            send(None, results)


def _kill_with_parent(enabled: bool) -> None:  # pragma: no cover
    """Have Linux end this process with its parent: a bot in native code can block `_receive`."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL if enabled else 0)


def _receive(
    requests: IO[bytes], batches: SimpleQueue[bytes | None], busy: threading.Event
) -> None:  # pragma: no cover
    """Queue batches, and end the process as soon as its parent is gone, even in mid-game."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            batches.put(pickle.load(requests))
    if busy.is_set() or not batches.empty():
        os._exit(0)
    batches.put(None)


def _play(pickled: bytes) -> Iterator[BatchResult]:  # pragma: no cover
    """Play a batch. Users' code may crash the process, so then each game is sent as it ends."""
    try:
        batch: Batch = pickle.loads(pickled)
        games = [Batch(batch.tournament, range(n, n + 1)) for n in batch.numbers]
        for part in games if games and batch.tournament.play.runs_users_code else [batch]:
            CRASH_LOG.clear()
            result = part.play()
            yield result
            if result.failure:
                return
    except InputError as error:
        yield BatchResult(failure=InputError(str(error)))
    except Exception as error:
        yield BatchResult(failure=WorkerError.from_exception(error))
