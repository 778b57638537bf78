"""A tournament's jobs on this machine: a worker process for each."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

from citadels.common.exits import STOP_SIGNALS, stop_exception, stops_deferred
from citadels.common.tournament import Batch, CrashError, Result, Tournament, Workers
from citadels.common.worker import Worker


@contextmanager
def local_processes(jobs: int, tournament: Tournament) -> Iterator[Workers]:
    """Start `jobs` processes, ready to play. Leaving the block stops them, in mid-game too."""
    workers: list[Worker] = []
    threads = ThreadPoolExecutor(jobs)
    try:
        with stops_deferred():
            workers.extend(Worker() for _ in range(jobs))
        no_games = pickle.dumps(Batch(tournament, range(0), keep_records=False))
        for warming_up in [threads.submit(worker.play, no_games) for worker in workers]:
            if failure := _result_of(warming_up).failure:
                raise failure
        yield _Processes(workers, threads)
    finally:
        with stops_deferred():
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.dismiss()
            threads.shutdown()
        with ExitStack() as closing:
            for worker in workers:
                closing.callback(worker.close)


class _Processes:
    def __init__(self, workers: list[Worker], threads: ThreadPoolExecutor) -> None:
        self.size = len(workers)
        self._threads = threads
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            self._idle.put(worker)

    def submit(self, batch: Batch) -> Callable[[], Result]:
        with stops_deferred():
            future = self._threads.submit(self._play, pickle.dumps(batch))
        return lambda: _result_of(future)

    def _play(self, batch: bytes) -> Result:
        worker = self._idle.get()
        try:
            return worker.play(batch)
        finally:
            self._idle.put(worker)


def _result_of(future: Future[Result]) -> Result:
    while not wait([future], timeout=0.1).done:  # On Windows, no signal ends an endless wait.
        pass
    result = future.result()
    # A service manager stops a run by signalling all its processes, and any may hear it first.
    if isinstance(result.failure, CrashError) and -result.failure.status in STOP_SIGNALS:
        raise stop_exception(-result.failure.status)
    return result
