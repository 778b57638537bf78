"""A stray module in the current folder is not imported, by the program or by its workers."""

import json
import os
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from citadels.online.server.worker_pool import safe_path_for_workers
from tests.helpers.terminal import ROOT

BOT = """
from beside import first

class Mine:
    def choose(self, view, options):
        return first(options)
"""


@pytest.fixture(params=["script", "module"])
def command(request, tmp_path, monkeypatch):
    """Enter a folder of stray modules, and give one way to start the program there."""
    for name in ("select", "random", "msgspec", "anyio"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A stray module was imported.')")
    script = tmp_path / "bin" / "start.py"
    script.parent.mkdir()
    script.write_text(
        "from citadels.__main__ import main\nif __name__ == '__main__': raise SystemExit(main())"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    return [sys.executable, *(["-m", "citadels"] if request.param == "module" else [script])]


def test_a_servers_worker(command):
    """It deals a lesson for the page."""
    attempt = {"kind": "lesson", "number": 1, "moves": []}
    body = json.dumps(attempt).encode()
    arguments = [*command, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2].rpartition("/")[0]
            opener = build_opener(ProxyHandler({}))
            with opener.open(f"{address}/page/attempt", body, 60) as answer:
                assert json.load(answer)["tip"]
        finally:
            server.terminate()


def test_a_tournaments_workers(command, tmp_path):
    """They still find a user's bot there, and the module that it imports."""
    (tmp_path / "mine.py").write_text(BOT)
    (tmp_path / "beside.py").write_text("def first(options): return options[0]")
    options = ["--bots", "mine:Mine,easy", "--games", "2", "--jobs", "2", "--seed", "1"]
    output = subprocess.check_output([*command, "tournament", *options], text=True, timeout=60)
    assert output.startswith("2 games")


def test_the_environment_is_left_as_it_was(monkeypatch):
    """A user's own setting stays, and ours goes when the server stops."""
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    with safe_path_for_workers():
        assert os.environ["PYTHONSAFEPATH"]
    assert "PYTHONSAFEPATH" not in os.environ
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    with safe_path_for_workers():
        pass
    assert os.environ["PYTHONSAFEPATH"] == "1"
