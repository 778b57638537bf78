"""Scripted people who play one short game again and again, and go away at the worst moments."""

import threading
import time
from random import Random

from citadels.common import wire
from citadels.common.errors import InputError
from citadels.common.table import Choice
from citadels.online import protocol
from citadels.online.client.connection import Connection
from tests.helpers.games import WIRE_TYPES
from tests.helpers.random_moves import option_for


class RematchPlayer(threading.Thread):
    """Plays a seat until told the number of the `last_match`. The host asks for each rematch.

    `results` has each match's result. One that comes again after its receipt is a fault.
    """

    def __init__(self, link, seed, before_a_request):
        super().__init__(daemon=True)
        self.link, self.results, self.absences = link, {}, 0
        self.match, self.last_match, self.fault, self.leaving = 0, None, None, False
        self._rng, self._before_a_request = Random(seed), before_a_request
        self._acknowledged = set()
        said = {"protocol": protocol.VERSION, "code": link.code, "receipts": True}
        self._greeting = protocol.Join(**said, secret=link.secret)

    def run(self):
        try:
            while not self.leaving and self.last_match not in self._acknowledged:
                self._visit()
                time.sleep(self._rng.uniform(0, 0.2))
        except Exception as error:
            self.fault = error

    def _visit(self):
        try:
            connection = Connection(self.link, self._greeting, WIRE_TYPES)
        except InputError as error:
            if error.reason not in protocol.PASSING_REASONS:
                raise
            return
        connection.patience = 120
        try:
            self._stay(connection, had=set(self._acknowledged))
        finally:
            connection.close()

    def _stay(self, connection, had):
        room = update = shown = None
        unanswered = []
        while not self.leaving and self.last_match not in self._acknowledged:
            if connection.inbox:
                match message := connection.inbox.popleft():
                    case protocol.RoomMessage():
                        room = message
                    case protocol.MatchMessage():
                        self.match = shown = message.number
                    case protocol.UpdateMessage():
                        update = message.update
                    case protocol.ResultMessage():
                        # That of the game being shown comes with it, whenever that is sent.
                        assert message.match not in had - {shown}, "A result came twice."
                        assert self.results.setdefault(message.match, message) == message
                        unanswered.append(message.match)
            elif connection.ending:
                raise connection.ending
            elif update and unanswered:
                self._ask(connection, "receipt", protocol.ReceiptRequest(match=unanswered[0]))
                self._acknowledged.add(unanswered.pop(0))
            elif update and update.question:
                option = option_for(
                    {"question": wire.decode(wire.encode(update.question))}, self._rng
                )
                move = protocol.MoveRequest(version=update.version, choices=(Choice(option),))
                update = self._ask(connection, option, move)
                if option == "end" and self._rng.random() < 0.6:
                    self.absences += 1
                    return
            elif update and update.over and room.you == room.host and self.match != self.last_match:
                again = protocol.AgainRequest(same=True, match=self.match)
                update = self._ask(connection, "again", again)
            else:
                connection.wait_for_news(0.1)

    def _ask(self, connection, what, request):
        self._before_a_request(what)
        try:
            connection.ask(request)
        except protocol.RefusalError as refusal:
            # A last move whose answer was lost is stale once a rematch has begun. It was made,
            # or its game would not have ended.
            news = [
                each for each in list(connection.inbox) if isinstance(each, protocol.MatchMessage)
            ]
            rematched = any(each.number > self.match for each in news)
            if (refusal.reason, what, rematched) != ("stale", "end", True):
                raise
