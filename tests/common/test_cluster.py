"""Tournaments on a real Dask cluster, started here on the loopback interface."""

import logging
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from citadels.common import cluster
from tests.common.toy_game import Toy, command, wait_until


def local_cluster(workers):
    """Start a scheduler and its worker processes."""
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


def test_killed_worker_loses_no_game(tmp_path, capsys):
    """With a worker killed in mid-batch, the table and each row are as in one process."""
    hung = tmp_path / "hung"
    hung.mkdir()
    arguments = ("--games", 600, "--seed", 3, "--csv", tmp_path / "games.csv")
    command(*arguments)
    expected = capsys.readouterr().out, (tmp_path / "games.csv").read_text()
    (tmp_path / "games.csv").unlink()

    def kill_the_hung_worker():
        os.kill(int(wait_until(lambda: os.listdir(hung))[0]), signal.SIGKILL)

    with local_cluster(2) as dask, ThreadPoolExecutor(1) as pool:
        scheduler = ("--scheduler", dask.scheduler_address)
        killing = pool.submit(kill_the_hung_worker)
        assert command(*arguments, *scheduler, play=Toy("hang_once", 300, str(hung))) == 0
        killing.result()
        assert (capsys.readouterr().out, (tmp_path / "games.csv").read_text()) == expected

        for trouble, message in [("refuse", "no such bot file"), ("crash", "this version of")]:
            assert command("--games", 1, *scheduler, play=Toy(trouble)) == 1
            assert message in capsys.readouterr().err


def test_cluster_without_workers(monkeypatch, capsys):
    """A scheduler with no one to play is refused, rather than waited on for ever."""
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1.0)
    with local_cluster(0) as dask:
        assert command("--scheduler", dask.scheduler_address) == 2
    assert "has no workers" in capsys.readouterr().err


def test_unreachable_scheduler(monkeypatch, capsys):
    """An address at which no one listens is named in the refusal."""
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        assert command("--scheduler", address) == 2
    assert capsys.readouterr().err.startswith(f"Cannot reach a Dask scheduler at {address}")


def test_missing_extra(monkeypatch, capsys):
    """Without Dask, the message says what to install."""
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert command("--scheduler", "unused") == 2
    assert "citadels[cluster]" in capsys.readouterr().err
