"""The server's routes and the client's connection, over loopback."""

import http.client
import json
import socket
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from citadels.common.errors import InputError
from citadels.common.table import Choice
from citadels.common.wording import Text
from citadels.online import limits, protocol
from citadels.online.client.connection import Connection
from citadels.online.links import Link, server_at
from citadels.online.protocol import VERSION, RefusalError
from tests.helpers.games import WIRE_TYPES
from tests.helpers.hosted_games import KINGS_TURN
from tests.helpers.proxy import Proxy
from tests.helpers.sockets import greeted, opened_on, socket_to


def fetch(server, path, body=None, **headers):
    """Make a request, and give its status and text."""
    with closing(http.client.HTTPConnection(server.removeprefix("http://"), timeout=30)) as line:
        line.request("GET" if body is None else "POST", path, body, headers)
        response = line.getresponse()
        return response.status, response.read().decode()


def resumed(link):
    """Connect the project's own client to a seat."""
    greeting = protocol.Resume(protocol=VERSION, code=link.code, secret=link.secret)
    return closing(Connection(link, greeting, WIRE_TYPES))


def test_the_pages(serve):
    """A link gives the page, whether or not its table exists; and the schema is served."""
    server = serve()
    assert "citadels join" in fetch(server, "/bk7xq2")[1] == fetch(server, "/")[1]
    assert fetch(server, "/%3Cscript%3E")[0] == 404
    assert "$defs" in json.loads(fetch(server, "/protocol.schema.json")[1])


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin(serve, origin):
    """It is turned away before a socket or a table is opened, and the server's own is not."""
    server = serve()
    with pytest.raises(InvalidStatus) as refused:
        socket_to(server, origin=origin)
    assert b"pages of other sites" in refused.value.response.body
    assert fetch(server, "/tables", '{"protocol": 1}', Origin=origin)[0] == 403
    assert fetch(server, "/tables", '{"protocol": 1}', Origin=server)[0] == 201


@pytest.mark.parametrize(
    ("host", "status"), [("rebound.example", 403), ("[", 403), ("localhost", 200)]
)
def test_a_foreign_host(serve, host, status):
    """A name that has been pointed at this machine gets nothing."""
    assert fetch(serve(), "/", Host=host)[0] == status


def test_a_servers_key(serve):
    """It opens tables, and is not needed to join one."""
    server = serve(key="open sesame")
    for key, cause in (("", "asks for its key"), ("wrong", "not this server's"), ("é", "not a")):
        with pytest.raises(RefusalError, match=cause):
            opened_on(server, key=key)
    with greeted(opened_on(server, key="open sesame"), "join") as guest:
        assert guest.until("room")["you"] == 1


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("{", "malformed"),
        ('{"protocol": 2}', "protocol"),
        ('{"protocol": 1, "setup": {"players": 1}}', "denied"),
        (" " * (limits.MAX_OPENING_BYTES + 1), "malformed"),
    ],
    ids=["cut off", "newer", "too few", "huge"],
)
def test_a_bad_opening(serve, body, reason):
    """It gets a refusal in JSON."""
    status, text = fetch(serve(), "/tables", body)
    assert (status, json.loads(text)["reason"]) == (400, reason)


def test_a_huge_message_and_a_flood(serve):
    """Each ends its own connection with the cause, and another table plays on meanwhile."""
    server = serve()
    quiet, noisy = opened_on(server, save=KINGS_TURN), opened_on(server)
    with greeted(quiet, "resume") as ann, greeted(quiet, "join"):
        with greeted(noisy, "join") as loud:
            loud.socket.send("x" * (limits.MAX_MESSAGE_BYTES + 1))
            with pytest.raises(ConnectionClosed) as closed:
                loud.until("refused")
        assert (closed.value.rcvd.code, "16384" in closed.value.rcvd.reason) == (1009, True)
        with greeted(noisy, "join") as loud:
            with suppress(ConnectionClosed):
                for _ in range(100):
                    loud.socket.send('{"type": "back"}')
            ann.until("update")
            ann.move("gold")
            assert loud.until("refused")["reason"] == "flood"
        assert [json.loads(text)["type"] for text in ann.texts[-2:]] == ["update", "answer"]


def test_the_silent_are_sent_away(serve):
    """A socket that never greets, and a request that never ends."""
    with socket_to(serve(greeting_seconds=0.05)) as mute:
        assert "must come at once" in json.loads(mute.recv(30))["message"]
    port = int(serve(request_seconds=0.05).rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port), timeout=30) as slow:
        assert slow.recv(1) == b""


def test_the_client_never_trips_the_limit(serve):
    """It paces itself, however fast a script talks."""
    with resumed(opened_on(serve())) as connection:
        for _ in range(12):
            connection.ask(protocol.SayRequest(text="quick"))
        assert not any(isinstance(message, Text) for message in connection.inbox)


def test_the_client_mends_a_dead_connection(serve, monkeypatch):
    """Its pings notice the silence within 10 s, and the move that was on its way is made once."""
    assert limits.PING_SECONDS + limits.PONG_SECONDS < 10
    link = opened_on(serve(), save=KINGS_TURN)
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PONG_SECONDS", 0.3)
    with Proxy(link.server) as proxy, greeted(link, "join") as bo:
        with resumed(link._replace(server=proxy.address)) as connection:
            version = bo.until("update")["update"]["version"]
            proxy.swallow()
            connection.patience = 60
            connection.ask(protocol.MoveRequest(version=version, choices=(Choice("gold"),)))
            notices = [str(each) for each in connection.inbox if isinstance(each, Text)]
        assert notices[:2] == [f"The connection to {proxy.address} was lost.", "Connected again."]
        bo.ask("ping")
        assert bo.update["version"] == version + 1


def test_a_request_gives_a_lost_server_up(serve):
    """After a while, with the cause."""
    link = opened_on(serve())
    with Proxy(link.server) as proxy, resumed(link._replace(server=proxy.address)) as connection:
        connection.patience, proxy.server = 0.05, None
        proxy.cut()
        with pytest.raises(InputError, match="no connection"):
            connection.ask(protocol.StartRequest())


def test_a_large_update_is_put_together_again(serve, monkeypatch):
    """The client is given one message."""
    monkeypatch.setattr(protocol, "_WHOLE_BYTES", 3000)
    monkeypatch.setattr(protocol, "_PART_LETTERS", 1000)
    with resumed(opened_on(serve(), humans=1, players=2)) as connection:
        connection.ask(protocol.PingRequest())
        [match] = [each for each in connection.inbox if isinstance(each, protocol.MatchMessage)]
    assert len(match.info.deck) > 20


def test_a_local_server_needs_no_proxy(serve, monkeypatch):
    """The environment's is not even tried."""
    server = serve()
    with Proxy(server) as proxy:
        for name in ("http_proxy", "https_proxy", "ws_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, proxy.address)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with resumed(opened_on(server)):
            assert proxy.connections == 0


def test_a_client_of_another_version_is_told(serve):
    """It does not try again."""
    link = opened_on(serve())
    with pytest.raises(RefusalError, match="Upgrade the server"):
        Connection(link, protocol.Watch(protocol=VERSION + 1, code=link.code), WIRE_TYPES)


def test_what_is_no_server_of_ours():
    """Another program's answer, or none, is told with the address."""

    class Other(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def log_message(self, *_arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Other) as other, socket.socket() as deaf:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        deaf.bind(("127.0.0.1", 0))
        for place, cause in ((other.socket, "Is that a server of"), (deaf, "Connection refused")):
            link = Link(server_at(*place.getsockname()), "BK7XQ2")
            with pytest.raises(InputError, match=f"{link.server}.*{cause}"):
                Connection(link, protocol.Watch(protocol=VERSION, code=link.code), WIRE_TYPES)
        with pytest.raises(InputError, match="Connection refused"):
            opened_on(link.server)
        other.shutdown()
