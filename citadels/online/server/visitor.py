"""One client at the server: who it is, what it has been told, and what waits to be sent."""

import asyncio
from collections import deque

from citadels.online.limits import Limits
from citadels.online.protocol import Reason, Refused, frames


class Visitor:
    """Sending never waits, so a slow reader cannot hold its table up. It is dropped instead."""

    def __init__(self, limits: Limits, address: str = "") -> None:
        self.address = address
        self.secret_hash = ""  # An onlooker has none.
        self.match = self.told = 0
        self.wants_words = False
        self.gone = asyncio.Event()
        self.outbox: deque[str] = deque()
        self.stirred = asyncio.Event()  # There is something to send, or it has been dismissed.
        self._limits = limits
        self._waiting_letters = 0

    @property
    def dismissed(self) -> bool:
        """Whether it is told nothing more."""
        return self.gone.is_set()

    def send(self, message: object) -> None:
        """Put a message into the outbox."""
        if self.dismissed:
            return
        limits = self._limits
        if (
            len(self.outbox) >= limits.outbox_messages
            or self._waiting_letters > limits.outbox_bytes
        ):
            self.outbox.clear()
            self.dismiss("slow", "You fell too far behind. Connect again to catch up.")
            return
        self._queue(message)

    def dismiss(self, reason: Reason, message: str) -> None:
        """Have the last word, after all that is owed. The socket is then closed."""
        if not self.dismissed:
            self._queue(Refused(id=None, reason=reason, message=message))
            self.gone.set()

    def take(self) -> str:
        """Take the next text out of the outbox."""
        text = self.outbox.popleft()
        self._waiting_letters -= len(text)
        return text

    def _queue(self, message: object) -> None:
        for text in frames(message):
            self.outbox.append(text)
            self._waiting_letters += len(text)
        self.stirred.set()
