"""The processes that play a tournament's batches, for this machine's jobs and for a cluster's.

Whatever a user's code prints, and however it ends the process, the games before it are kept.
They are not `multiprocessing` processes, which a Dask worker may not start, and which a Ctrl-C can
hit while they start.
"""

import faulthandler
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
from dataclasses import replace
from queue import SimpleQueue
from typing import IO, Final

from citadels.common.errors import InputError
from citadels.common.exits import STOP_SIGNALS, heed_ctrl_c, stop_exception, stops_deferred
from citadels.common.tournament import runner
from citadels.common.tournament.runner import Batch, Tournament, TournamentResult

_SECONDS_TO_LEAVE: Final = 5.0  # For a bot's own clearing up, when it is stopped in mid-game.
_KILL: Final = getattr(signal, "SIGKILL", signal.SIGTERM)
_this_thread: Final = threading.local()


class Trail:
    """A game's notes, in a file that outlives the process. Outside a worker they go nowhere."""

    def __init__(self) -> None:
        self._file: int | None = None

    def open(self, path: str) -> None:
        """Write to a file from now on, where a crash leaves its traceback too."""
        self._file = os.open(path, os.O_WRONLY | os.O_APPEND)
        faulthandler.enable(self._file)
        with suppress(OSError):  # Windows cannot yet, and leaves it to the parent.
            os.unlink(path)

    def clear(self) -> None:
        """Drop the last game's notes."""
        if self._file is not None:
            os.ftruncate(self._file, 0)

    def note(self, line: str) -> None:
        """Add a line."""
        if self._file is not None:
            with suppress(OSError):
                os.write(self._file, f"{line}\n".encode())

    @contextmanager
    def deadline(self, seconds: float | None) -> Iterator[None]:
        """End the process, with a traceback that starts `Timeout`, if the block takes longer."""
        if seconds is None or self._file is None:
            yield
            return
        # Unlike a timer of Python's, this also ends a bot that is stuck in native code.
        faulthandler.dump_traceback_later(seconds, file=self._file, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


TRAIL: Final = Trail()


class Worker:
    """Starts a process, and has it play one batch at a time. It never outlives this one."""

    def __init__(self) -> None:
        self._trail, self._trail_path = tempfile.mkstemp(prefix="citadels-")
        # So that a bot's `breakpoint()` still finds the keyboard.
        keyboard = [os.dup(0)] if os.name == "posix" and os.isatty(0) else []
        start = f"import sys; from {__name__} import serve; serve(*sys.argv[1:])"
        self._busy = False
        self._impatience: threading.Timer | None = None
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", start, self._trail_path, *map(str, keyboard)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            pass_fds=keyboard,
            # Out of Ctrl-C's reach: the parent alone decides how a run ends.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        for descriptor in keyboard:
            os.close(descriptor)

    def play(self, batch: bytes) -> TournamentResult:
        """Play a pickled batch. If the process ends, the result so far has a `CrashError`."""
        assert self._child.stdin
        assert self._child.stdout
        result = TournamentResult()
        self._busy = True
        try:
            _send(batch, self._child.stdin)
            while (part := pickle.load(self._child.stdout)) is not None:
                result.extend(part)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_SECONDS_TO_LEAVE)
            self._child.kill()
            with open(self._trail, encoding="utf-8", errors="replace", closefd=False) as trail:
                result.failure = runner.CrashError(self._child.wait(), trail.read())
        self._busy = False
        return result

    def dismiss(self) -> None:
        """Tell the process to end. In mid-game, it and a bot's own processes get a Ctrl-C."""
        if not self._busy:
            assert self._child.stdin
            with suppress(OSError):
                self._child.stdin.close()
        elif self._impatience is None:
            self._impatience = threading.Timer(_SECONDS_TO_LEAVE, self._signal, [_KILL])
            self._impatience.daemon = True
            self._impatience.start()
            self._signal(signal.SIGINT)

    def close(self) -> None:
        """Wait for the process to end, once no thread is in `play`: a bot may be saving a model."""
        self.dismiss()
        try:
            self._child.wait()
        finally:
            if self._impatience:
                self._impatience.cancel()
            with suppress(OSError), self._child:
                self._child.kill()
            os.close(self._trail)
            with suppress(OSError):
                os.unlink(self._trail_path)

    def _signal(self, number: int) -> None:
        with suppress(OSError):
            if sys.platform == "win32":  # pragma: no cover
                self._child.kill()
            else:
                os.killpg(self._child.pid, number)


def play_aside(tournament_key: str, batch: bytes) -> bytes:
    """Play a pickled batch beside a Dask worker's thread, and give its result, pickled too.

    The Dask worker itself will not do. Its other threads draw from `random`, as a user's bot may,
    it keeps the code that an earlier tournament imported, and its threads cannot play at once.
    """
    key, worker = getattr(_this_thread, "playing", (None, None))
    if worker is None or key != tournament_key:
        if worker:
            worker.close()
        worker = Worker()
    result = worker.play(batch)
    _this_thread.playing = (None if result.failure else tournament_key, worker)
    return pickle.dumps(result)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve(trail: str, keyboard: str = "") -> None:  # pragma: no cover - runs in the worker
    """Be the worker: play the batches that come in, until no more do."""
    heed_ctrl_c()
    sys.excepthook = lambda *_error: None  # Only that Ctrl-C gets so far, and it needs no words.
    TRAIL.open(trail)
    batches: SimpleQueue[bytes | None] = SimpleQueue()
    busy = threading.Event()
    requests = open(os.dup(0), "rb")  # noqa: SIM115 - closing it would wait for its reader
    with open(os.dup(1), "wb") as answers:
        # Whatever a bot reads or writes must not touch the pipes.
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(int(keyboard) if keyboard else nothing, 0)
        os.dup2(2 if sys.stderr else nothing, 1)
        sys.stdout = sys.stderr
        if hasattr(os, "register_at_fork"):  # Or a bot's own children would hide that it died.
            os.register_at_fork(after_in_child=lambda: os.dup2(nothing, answers.fileno()))
        threading.Thread(target=_listen, args=(requests, batches, busy), daemon=True).start()
        with suppress(OSError):
            for batch in iter(batches.get, None):
                busy.set()
                for part in _results(batch):
                    _send(part, answers)
                busy.clear()
                _send(None, answers)


def _listen(
    requests: IO[bytes], batches: SimpleQueue[bytes | None], busy: threading.Event
) -> None:  # pragma: no cover
    """Take in batches, and end the process as soon as its parent is gone, in mid-game too."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            batches.put(pickle.load(requests))
    if busy.is_set() or not batches.empty():
        os._exit(0)
    batches.put(None)


def _results(packed: bytes) -> Iterator[TournamentResult]:  # pragma: no cover
    """Play a batch: game by game, if any of them may be the process's last."""
    try:
        batch: Batch = pickle.loads(packed)
        singly = [replace(batch, numbers=range(n, n + 1)) for n in batch.numbers]
        for part in singly if singly and batch.tournament.play.runs_users_code else [batch]:
            TRAIL.clear()
            result = part.play()
            yield result
            if result.failure:
                return
    except InputError as error:
        yield TournamentResult(failure=InputError(str(error)))
    except Exception as error:
        yield TournamentResult(failure=runner.WorkerError.unfit(error))


@contextmanager
def local_processes(jobs: int, tournament: Tournament) -> Iterator[runner.BatchRunner]:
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

    def submit(self, batch: Batch) -> Callable[[], TournamentResult]:
        with stops_deferred():
            future = self._threads.submit(self._play, pickle.dumps(batch))
        return lambda: _result_of(future)

    def _play(self, batch: bytes) -> TournamentResult:
        worker = self._idle.get()
        try:
            return worker.play(batch)
        finally:
            self._idle.put(worker)


def _result_of(future: Future[TournamentResult]) -> TournamentResult:
    while not wait([future], timeout=0.1).done:  # On Windows, no signal ends an endless wait.
        pass
    result = future.result()
    # A service manager stops a run by signalling all its processes, and any may hear it first.
    if isinstance(result.failure, runner.CrashError) and -result.failure.status in STOP_SIGNALS:
        raise stop_exception(-result.failure.status)
    return result
