"""Speaking the protocol by hand, over a real socket."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from citadels.online import protocol
from citadels.online.client.connection import open_table
from citadels.online.links import Link
from citadels.online.protocol import VERSION, Opening


def opened_on(server, game="citadels", save=None, name="", key="", **setup):
    """Open a table, and give its link with the host's secret."""
    text = save and json.dumps(save)
    members = {"protocol": VERSION, "game": game, "name": name, "setup": setup, "save": text}
    opened = open_table(server, protocol.understood(members, Opening), key)
    return Link(server, opened.code, opened.secret or "")


def socket_to(server, **options):
    """Open a socket."""
    return connect(f"ws{server.removeprefix('http')}/socket", proxy=None, **options)


@contextmanager
def greeted(link, kind, **fields):
    """Open a socket, and greet a table."""
    with socket_to(link.server, max_queue=None) as socket:
        if kind == "resume":
            fields.setdefault("secret", link.secret)
        socket.send(json.dumps({"type": kind, "protocol": VERSION, "code": link.code, **fields}))
        yield Line(socket)


class Line:
    """`texts` holds all that has been read."""

    def __init__(self, socket):
        self.socket, self.texts, self.update = socket, [], None

    def until(self, *kinds):
        """Read up to a message of some type, and give it."""
        while True:
            self.texts.append(self.socket.recv(30))
            message = json.loads(self.texts[-1])
            self.update = message.get("update", self.update)
            if message["type"] in kinds:
                return message

    def ask(self, kind, **fields):
        """Send a request, and give its answer or refusal."""
        self.socket.send(json.dumps({"type": kind, **fields}))
        return self.until("answer", "refused")

    def move(self, *options):
        """Catch up, and answer the open question."""
        self.ask("ping")
        choices = [{"option": each} for each in options]
        reply = self.ask("move", version=self.update["version"], choices=choices)
        assert reply["type"] == "answer", reply
