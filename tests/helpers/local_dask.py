"""A real Dask cluster for tests, on the loopback interface."""

import logging

import distributed


def local_cluster(workers, processes=True):
    """Start a scheduler and its workers, which are processes or else threads of this one."""
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )
