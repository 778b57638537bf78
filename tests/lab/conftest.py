"""A folder to work in, with the files of someone who makes cards."""

import shlex
from types import SimpleNamespace

import pytest

from citadels.__main__ import main
from citadels.plugin.loader import unload_plugins

PLUGIN = """\
from citadels.plugin import Character, register


@register
class Banker(Character):
    'Gain 3 gold.'

    rank = 6

    def use(self, owner, choice):
        owner.gain_gold(3)
"""
# Cheap districts, for short games.
COLORS = ["yellow", "blue", "green", "red"] * 4
ROWS = [f"Hut {n}\t4\t{color}\t1\t\n" for n, color in enumerate(COLORS)]
TABLE = "".join(["Name\tQty\tcolor\tcost\ttext\n", "Vault\t2\tpurple\t2\t\n", *ROWS])


@pytest.fixture(autouse=True)
def own_cards(tmp_path, monkeypatch):
    """Work in a folder that holds a card table and a plugin, and leave no plugin loaded."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "library")  # So that sys.path is put back.
    files = SimpleNamespace(table=tmp_path / "own.tsv", plugin=tmp_path / "banker.py")
    files.table.write_text(TABLE)
    files.plugin.write_text(PLUGIN)
    yield files
    unload_plugins()


@pytest.fixture
def tournament(capfd):
    """Run `citadels tournament` with seed 1, and give its status, output and errors."""

    def run(options):
        status = main(["tournament", "--seed", "1", *shlex.split(options)])
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
