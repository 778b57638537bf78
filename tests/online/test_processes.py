"""A host, a guest and an onlooker, each a process between pipes."""

import json

import pytest

from tests.helpers.hosted_games import BLINDLY, HERE, LAST_TURN, winner
from tests.helpers.plugins import MINT
from tests.helpers.processes import Program

pytestmark = pytest.mark.slow

FRUGAL = """
class Frugal:
    def choose(self, view, options):
        return next((each for each in options if each.verb in ("gold", "end")), options[0])
"""


def test_a_whole_game(tmp_path):
    """All three hear of the same winner, and the onlooker is asked nothing."""
    table = ("--humans", 2, "--name", "Ann", "--seed", 1)
    with Program(tmp_path / "ann", "host", *HERE, *table) as ann:
        link = ann.wait_for("Join at ")
        ann.type(*BLINDLY)
        with Program(tmp_path / "cy", "join", link, "--watch") as cy:
            cy.wait_for("1. Ann")
            with Program(tmp_path / "bo", "join", link, "--name", "Bo") as bo:
                bo.type(*BLINDLY)
                assert winner(cy) == winner(bo) == winner(ann)
    assert "Your turn." in bo.lines
    assert not any(line.startswith(("Your turn", "You chose", ">")) for line in cy.lines)


def test_slow_bots_think_in_workers_that_have_the_hosts_code(tmp_path):
    """`hard` and a bot of the host's play beside a plugin's card, which the guest lacks."""
    (tmp_path / "mint.py").write_text(MINT)
    (tmp_path / "frugal.py").write_text(FRUGAL)
    players = [*LAST_TURN["players"][:3], LAST_TURN["players"][3] | {"city": ["Mint"]}]
    (tmp_path / "last.json").write_text(json.dumps(LAST_TURN | {"players": players}))
    files = ("--load", tmp_path / "last.json", "--plugin", tmp_path / "mint.py")
    bots = f"hard@0.1,{tmp_path / 'frugal.py'}:Frugal"
    with Program(tmp_path / "ann", "host", *HERE, *files, "--bots", bots) as ann:
        ann.type("gold", "build palace", "end")
        with Program(tmp_path / "bo", "join", ann.wait_for("Join at ")) as bo:
            bo.type("info mint", "gold", "end")
            bo.wait_for("Mint")
            bo.wait_for("Player 4 collected 2 gold")
            assert winner(bo) == winner(ann)
    assert not any("normal" in line for line in ann.lines)
    [save] = (tmp_path / "bo").rglob("*.json")
    assert '"frugal.py:Frugal"' in save.read_text()


def test_the_host_takes_their_seat_to_another_screen(tmp_path):
    """The first process goes on serving, as an onlooker, and the game is played out."""
    (tmp_path / "last.json").write_text(json.dumps(LAST_TURN))
    with Program(tmp_path / "ann", "host", *HERE, "--load", tmp_path / "last.json") as host:
        link = host.wait_for("Join at ")
        host.wait_for("The game starts when")
        with Program(tmp_path / "ann", "join", link) as ann:
            host.wait_for("Your seat is open elsewhere.")
            ann.type("gold", "build palace", "end")
            with Program(tmp_path / "bo", "join", link) as bo:
                bo.type("gold", "end")
                assert winner(bo) == winner(ann) == winner(host)
