"""Tournament workers on a Dask cluster, which plays a lost worker's batches again."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from citadels.common.errors import InputError
from citadels.common.tournament import Batch, Result, WorkerError, Workers

PATIENCE_SECONDS = 10.0


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    """Join the scheduler at `address`. Leaving the block drops the batches that are left."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler needs Dask. Install it with: pip install 'citadels[cluster]'"
        ) from None
    dask: Any = distributed
    # Dask logs a traceback for each fault that is explained below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    try:
        client = dask.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from None
        yield _Cluster(client)
    finally:
        client.close()


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self.size = max(1, sum(client.nthreads().values()))

    def submit(self, batch: Batch) -> Callable[[], Result]:
        with _faults_explained():
            future = self._client.submit(Batch.play, batch, pure=False)
        wait: Callable[[], Result] = future.result
        return _faults_explained()(wait)


@contextmanager
def _faults_explained() -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except InputError as error:
        raise WorkerError(f"On a worker of the cluster: {error}") from None
    except KilledWorker:
        raise WorkerError("The same games ended every worker that tried to play them.") from None
    except (CancelledError, OSError):
        raise WorkerError("The connection to the Dask scheduler was lost.") from None
    except Exception as error:
        raise WorkerError(
            f"The cluster could not play the games ({type(error).__name__}: {error}). "
            "The scheduler and each worker need this version of citadels."
        ) from None
