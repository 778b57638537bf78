"""The pool of worker processes that play a tournament's batches, here or on a Dask worker.

Pebble and `concurrent.futures` run a calling script again in each worker. Pebble misses a worker
that exits with status 0, and in the others one crash fails every task. A loky executor for each
worker avoids that, but takes more code than this, starts later and needs two more processes.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import Final

from citadels.common.exits import STOP_SIGNALS, stop_exception, stops_deferred
from citadels.common.tournament import runner, worker_process
from citadels.common.tournament.runner import Batch, BatchResult, Tournament

_GRACE_SECONDS: Final = 5.0  # For a bot's own clean-up, when it is stopped in mid-game.
_KILL: Final = getattr(signal, "SIGKILL", signal.SIGTERM)
_this_thread: Final = threading.local()


class Worker:
    """A child process that plays one batch at a time, and never outlives this process."""

    def __init__(self) -> None:
        self._log, self._log_path = tempfile.mkstemp(prefix="citadels-")
        # So that a bot's `breakpoint()` can read the keyboard.
        terminal = [os.dup(0)] if os.name == "posix" and os.isatty(0) else []
        start = f"import sys; from {worker_process.__name__} import main; main(*sys.argv[1:])"
        self._started = self._busy = False
        self._kill_timer = threading.Timer(_GRACE_SECONDS, self._signal, [_KILL])
        self._kill_timer.daemon = True
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", start, self._log_path, *map(str, terminal)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            pass_fds=terminal,
            # Ctrl-C must reach only the parent, which decides how a run ends.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        for descriptor in terminal:
            os.close(descriptor)

    def play(self, batch: bytes) -> BatchResult:
        """Play a pickled batch. If the process ends, the result so far has a `CrashError`."""
        assert self._child.stdin
        assert self._child.stdout
        result = BatchResult()
        self._busy = True
        try:
            if not self._started:
                pickle.load(self._child.stdout)
                self._started = True
            worker_process.send(batch, self._child.stdin)
            while (part := pickle.load(self._child.stdout)) is not None:
                result.rows += part.rows
                result.seconds += part.seconds
                result.failure = part.failure
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_GRACE_SECONDS)
            self._child.kill()
            with open(self._log, encoding="utf-8", errors="replace", closefd=False) as log:
                result.failure = worker_process.CrashLog.read(log.read(), self._child.wait())
        finally:
            self._busy = False
        return result

    def stop(self) -> None:
        """Tell the process to end. In mid-game, it and a bot's own processes get SIGINT."""
        if not self._started:  # SIGINT would print a traceback, and no bot has run yet.
            self._child.kill()
        elif not self._busy:
            assert self._child.stdin
            with suppress(OSError):
                self._child.stdin.close()
        else:
            self._kill_timer.start()
            self._signal(signal.SIGINT)

    def close(self) -> None:
        """Wait for the process to end, once no thread is in `play`: a bot may be saving a model."""
        self.stop()
        try:
            self._child.wait()
        finally:
            self._kill_timer.cancel()
            with suppress(OSError), self._child:
                self._child.kill()
            os.close(self._log)
            with suppress(OSError):
                os.unlink(self._log_path)

    def _signal(self, number: int) -> None:
        with suppress(OSError):
            if sys.platform == "win32":  # pragma: no cover
                self._child.kill()
            else:
                os.killpg(self._child.pid, number)


def play_in_subprocess(tournament_key: str, batch: bytes) -> bytes:
    """Play a pickled batch in this Dask thread's own process, and give the pickled result.

    In the Dask worker itself, threads would share `random` and the interpreter lock, and an
    earlier tournament's code would stay imported.
    """
    key, worker = getattr(_this_thread, "playing", (None, None))
    if worker is None or key != tournament_key:
        if worker:
            worker.close()
        worker = Worker()
    result = worker.play(batch)
    _this_thread.playing = (None if result.failure else tournament_key, worker)
    return pickle.dumps(result)


@contextmanager
def local_processes(jobs: int, tournament: Tournament) -> Iterator[runner.BatchRunner]:
    """Start `jobs` processes, ready to play. Leaving the block stops them, even in mid-game."""
    workers: list[Worker] = []
    threads = ThreadPoolExecutor(jobs)
    try:
        with stops_deferred():
            workers.extend(Worker() for _ in range(jobs))
        no_games = pickle.dumps(Batch(tournament, range(0)))
        for loading in [threads.submit(worker.play, no_games) for worker in workers]:
            if failure := _result_of(loading).failure:
                raise failure
        yield _ProcessPool(workers, threads)
    finally:
        with stops_deferred():
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.stop()
            threads.shutdown()
        with ExitStack() as closing:
            for worker in workers:
                closing.callback(worker.close)


class _ProcessPool(runner.BatchRunner):
    def __init__(self, workers: list[Worker], threads: ThreadPoolExecutor) -> None:
        self.size = len(workers)
        self._threads = threads
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            self._idle.put(worker)

    def submit(self, batch: Batch) -> Callable[[], BatchResult]:
        with stops_deferred():
            future = self._threads.submit(self._play, pickle.dumps(batch))
        return lambda: _result_of(future)

    def _play(self, batch: bytes) -> BatchResult:
        worker = self._idle.get()
        try:
            return worker.play(batch)
        finally:
            self._idle.put(worker)


def _result_of(future: Future[BatchResult]) -> BatchResult:
    while not wait([future], timeout=0.1).done:  # On Windows, Ctrl-C cannot end an untimed wait.
        pass
    result = future.result()
    # A service manager signals all of a run's processes, and a worker may get the signal first.
    if isinstance(result.failure, runner.CrashError) and -result.failure.status in STOP_SIGNALS:
        raise stop_exception(-result.failure.status)
    return result
