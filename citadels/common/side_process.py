"""A process beside a Dask worker's thread, which plays one tournament's batches.

The worker itself will not do. Its other threads draw from `random`, as a user's bot may, it keeps
the code that an earlier tournament imported, and its threads cannot play at the same time.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Final

from citadels.common.errors import InputError
from citadels.common.tournament import WORKER_DIED, WorkerError

_this_thread: Final = threading.local()


def play_aside(tournament_key: str, batch: bytes) -> bytes:
    """Play a pickled batch. Give its result, or else a `WorkerError`, pickled too."""
    process: _SideProcess | None = getattr(_this_thread, "process", None)
    if process is None or process.key != tournament_key:
        if process:
            process.close()
        process = _this_thread.process = _SideProcess(tournament_key)
    try:
        return process.play(batch)
    except (OSError, EOFError, pickle.UnpicklingError):
        process.close()
        _this_thread.process = None
        raise WorkerError(WORKER_DIED) from None


class _SideProcess:
    # Not `multiprocessing`, which a Dask worker may not use, being a daemon.

    def __init__(self, key: str) -> None:
        self.key = key
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def play(self, batch: bytes) -> bytes:
        assert self._child.stdin
        assert self._child.stdout
        _send(batch, self._child.stdin)
        answer: bytes = pickle.load(self._child.stdout)
        return answer

    def close(self) -> None:
        with suppress(OSError), self._child:
            self._child.kill()


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:  # pragma: no cover - runs in the side process
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    batches: SimpleQueue[bytes] = SimpleQueue()
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        # Whatever a bot reads or writes must not touch the pipes.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        threading.Thread(target=_listen, args=(requests, batches), daemon=True).start()
        while True:
            _send(pickle.dumps(_answer(batches.get())), answers)


def _listen(requests: IO[bytes], batches: SimpleQueue[bytes]) -> None:  # pragma: no cover
    """Take in batches, and end the process as soon as the worker is gone, in mid-game too."""
    try:
        while True:
            batches.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(batch: bytes) -> object:  # pragma: no cover
    try:
        return pickle.loads(batch).play()
    except InputError as error:
        return WorkerError(f"A worker of the cluster cannot play: {error}")
    except Exception as error:
        return WorkerError.unfit(error)


if __name__ == "__main__":  # pragma: no cover
    _serve()
