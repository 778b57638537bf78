"""Tournament workers that are processes on this machine, and that never outlive their parent."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait

from citadels.common.tournament import (
    WORKER_DIED,
    Batch,
    Result,
    WorkerError,
    Workers,
    interrupts_deferred,
)

# A worker holds this between batches, when to leave would hang those that share its pipes.
_between_batches = threading.Lock()


@contextmanager
def local_processes(jobs: int) -> Iterator[Workers]:
    """Start `jobs` processes. Leaving the block stops them at once, in mid-game too."""
    stop_heard, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stop_heard,))
    try:
        # A new process inherits the harmless handler, so an early Ctrl-C prints no traceback.
        with _breakdowns_explained(), interrupts_deferred():
            for started in [pool.submit(os.getpid) for _ in range(jobs)]:
                started.result()
        yield _Processes(pool, jobs)
    finally:
        with interrupts_deferred(), stop, stop_heard:
            stop.send_bytes(b"stop")
            pool.shutdown()


class _Processes:
    def __init__(self, pool: ProcessPoolExecutor, size: int) -> None:
        self._pool = pool
        self.size = size

    def submit(self, batch: Batch) -> Callable[[], Result]:
        with _breakdowns_explained(), interrupts_deferred():
            future = self._pool.submit(_play, batch)
        return _breakdowns_explained()(future.result)


@contextmanager
def _breakdowns_explained() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise WorkerError(WORKER_DIED) from None


def _start_worker(stop: Connection) -> None:  # pragma: no cover - runs in a worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _between_batches.acquire()
    threading.Thread(target=_exit_when_unwanted, args=(stop,), daemon=True).start()


def _exit_when_unwanted(stop: Connection) -> None:  # pragma: no cover - runs in a worker
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop, parent.sentinel])
    while parent.is_alive() and not _between_batches.acquire(timeout=0.05):
        pass
    os._exit(0)


def _play(batch: Batch) -> Result:  # pragma: no cover - runs in a worker
    _between_batches.release()
    try:
        return batch.play()
    finally:
        _between_batches.acquire()
