"""Tournament workers on a Dask cluster, which plays a lost worker's batches again."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

from citadels.common.command_line import how_to_install
from citadels.common.errors import InputError
from citadels.common.tournament.runner import Batch, BatchResult, BatchRunner, WorkerError

CONNECT_SECONDS = 10.0
WORKER_WAIT_SECONDS = 10.0  # For the first worker.
_LOST_WORKER_WAITS = 6  # Lost workers get this many times as long to come back.


@contextmanager
def dask_cluster(address: str) -> Iterator[BatchRunner]:
    """Join the scheduler at `address`. Leaving the block drops the batches that are left."""
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        import distributed
    except ImportError:
        raise InputError(f"--scheduler needs Dask. {how_to_install('cluster')}") from None
    dask: Any = distributed
    # Dask logs a traceback for each fault that is explained below.
    for logger in ("distributed.client", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        cause = str(error) or "it did not answer in time."
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {cause}") from None
    try:
        if not _has_workers(client, WORKER_WAIT_SECONDS):
            raise InputError(f"The Dask scheduler at {address} has no workers.")
        yield _Cluster(client)
    finally:
        client.close()


class _Cluster(BatchRunner):
    def __init__(self, client: Any) -> None:
        self._client = client
        self._key = uuid4().hex
        self.size = max(1, sum(client.nthreads().values()))

    def submit(self, batch: Batch) -> Callable[[], BatchResult]:
        # Nested, so that it is pickled by value. A Dask worker that cannot unpickle a task, as
        # when it lacks citadels, shuts down without reporting why.
        def play(key: str, pickled: bytes) -> bytes:
            from citadels.common.tournament.workers import play_in_subprocess

            return play_in_subprocess(key, pickled)

        with _faults_explained():
            future = self._client.submit(
                play, self._key, pickle.dumps(batch), pure=False, retries=2
            )
        return lambda: self._result_of(future)

    def _result_of(self, future: Any) -> BatchResult:
        with _faults_explained():
            result: BatchResult = pickle.loads(self._wait_for(future))
        if isinstance(result.failure, InputError):
            result.failure = WorkerError(f"A worker of the cluster cannot play: {result.failure}")
        return result

    def _wait_for(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=WORKER_WAIT_SECONDS)
            if not _has_workers(self._client, _LOST_WORKER_WAITS * WORKER_WAIT_SECONDS):
                raise WorkerError("The cluster has lost all its workers.")


def _has_workers(client: Any, seconds: float) -> bool:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        return False
    return True


@contextmanager
def _faults_explained() -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except WorkerError:
        raise
    except KilledWorker:
        raise WorkerError("The same games ended every worker that tried to play them.") from None
    except (CancelledError, OSError):
        raise WorkerError("The connection to the Dask scheduler was lost.") from None
    except Exception as error:
        raise WorkerError.from_exception(error) from None
