"""Play a hosted game with no locks, threads, processes or sockets: `python -m ... GAME`."""

# ruff: noqa: E402
import sys

sys.modules.update(fcntl=None, filelock=None, multiprocessing=None, anyio=None)
import _thread
import asyncio
import json
import os
import random
import socket
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace


def unavailable(*_, **__):
    """End the program, whatever would catch an error."""
    raise SystemExit("That is unavailable.")


# asyncio imports these modules, so they are disabled and not hidden.
socket.socket = socket.socketpair = subprocess.Popen = os.fork = unavailable
threading.Thread.start = _thread.start_new_thread = unavailable

from citadels.catan.table.definition import Catan
from citadels.common.setup import Setup, UserFiles
from citadels.online.limits import Limits
from citadels.online.protocol import VERSION, Opening
from citadels.online.rooms.context import ServerContext
from citadels.online.rooms.lobby import Lobby
from citadels.online.rooms.store import ServerStore
from citadels.online.rooms.workers import Workers
from citadels.players.coach import advice
from citadels.table.definition import Citadels
from tests.helpers.random_moves import option_for


class Loop(asyncio.BaseEventLoop):
    """It has no sockets to wait for, so its time jumps."""

    now = 0.0

    def __init__(self):
        super().__init__()
        self._selector = SimpleNamespace(select=lambda wait: setattr(self, "now", self.now + wait))

    def time(self):
        return self.now

    def _process_events(self, _events):
        pass


async def play(game):
    """Ask for one hint, make random moves, and print what comes of both."""
    games = {each.name: each(UserFiles()) for each in (Citadels, Catan)}
    store, limits = ServerStore(Path(":memory:")), Limits(messages_a_second=1e6)
    context = ServerContext(store, games, limits, Workers(), sys.exit, sys.exit, True)
    lobby, rng = Lobby(context, ""), random.Random(0)
    setup = Setup(players=4, humans=1, seed=1, offers=game != "catan")
    opened = lobby.open(Opening(protocol=VERSION, game=game, setup=setup))
    peer = lobby.connect("")

    def send(kind, **fields):
        peer.receive(json.dumps({"type": kind, **fields}))

    send("resume", protocol=VERSION, code=opened.code, secret=opened.secret, words=True)
    hinted = False
    while True:
        await asyncio.sleep(1)
        while peer.outbox:
            message = json.loads(peer.take() or "{}")
            assert message.get("type") != "refused", message
            if message.get("type") == "answer" and message["id"] == 2:
                print("hint", bool(message["value"]))
            if message.get("type") == "result":
                return print(
                    "places", min(each["place"] for each in message["account"]["finishes"])
                )
            if (update := message.get("update")) and update["question"]:
                if not hinted:
                    hinted = True
                    send("hint", id=2)
                    await asyncio.sleep(1)
                choices = [{"option": option_for(update, rng)}]
                send("move", id=1, version=update["version"], choices=choices)


advice._EFFORT = 0.04
Loop().run_until_complete(play(sys.argv[1]))
