"""A relay on loopback that stands for a bad network, and keeps one port while servers change."""

import socket
import threading
from contextlib import suppress

from citadels.online.links import server_at


class Proxy:
    """Use it in a `with`. `meddle` is called before each chunk; it may sleep, or say to cut."""

    def __init__(self, server, meddle=lambda: False):
        self.server, self.meddle = server, meddle
        self.connections = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._dead = set(), set()
        self.address = server_at(*self._listener.getsockname())

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error):
        _cut(self._listener, *self._open)

    def cut(self):
        """End every connection."""
        _cut(*self._open)

    def swallow(self):
        """Have the open connections carry nothing more, without ending them."""
        self._dead |= self._open

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self._port()))
                except OSError:
                    near.close()
                    continue
                self.connections += 1
                for end in (near, far):  # First, as either pump may close both at once.
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._open |= {near, far}
                for source, sink in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=(source, sink), daemon=True).start()

    def _port(self):
        if self.server is None:  # Another program may have the dead server's port by now.
            raise ConnectionRefusedError
        return int(self.server.rpartition(":")[2])

    def _pump(self, source, sink):
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                if self.meddle():
                    sink.sendall(chunk[: len(chunk) // 2])
                    break
                if source not in self._dead:
                    sink.sendall(chunk)
        _cut(source, sink)
        self._open -= {source, sink}


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
