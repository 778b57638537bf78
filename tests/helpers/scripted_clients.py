"""Scripted people, who see nothing but their updates."""

import json
import threading
from random import Random

from citadels.common import wire
from citadels.common.table import Choice
from citadels.online import protocol
from citadels.online.client.connection import Connection
from tests.helpers.games import WIRE_TYPES
from tests.helpers.random_moves import option_for


class Person(threading.Thread):
    """Plays a seat over the project's own connection, to the end of one game.

    `made` lists the moves that the server has acknowledged, and `events` all that it has told.
    """

    def __init__(self, link, seed=0, before_a_move=lambda: None, name=""):
        super().__init__(daemon=True)
        said = {"protocol": protocol.VERSION, "code": link.code}
        if link.secret:
            self.connection = Connection(
                link, protocol.Resume(**said, secret=link.secret), WIRE_TYPES
            )
        else:
            self.connection = Connection(link, protocol.Join(**said, name=name), WIRE_TYPES)
        self.connection.patience = 120
        self.made, self.events, self.talk = [], [], []
        self.update = self.save = self.room = self.fault = None
        self._rng, self._before_a_move, self._leaving = Random(seed), before_a_move, False

    def run(self):
        try:
            while self.save is None and not self._leaving:
                self._take_the_news()
                if self.update and self.update.question and not self.connection.inbox:
                    self._move()
                elif self.save is None:
                    self.connection.wait_for_news(0.1)
        except Exception as error:
            self.fault = error

    def finish(self, seconds=120):
        """Wait for the game's end, and give its save."""
        self.join(seconds)
        self.leave()
        if self.fault:
            raise self.fault
        assert self.save is not None, "The game has not ended."
        return self.save

    def leave(self):
        """Stop playing, and hang up."""
        self._leaving = True
        self.connection.close()

    def _take_the_news(self):
        connection = self.connection
        while connection.inbox:
            match message := connection.inbox.popleft():
                case protocol.RoomMessage():
                    self.room = message
                case protocol.Said():
                    self.talk.append(message.text)
                case protocol.UpdateMessage(update=update):
                    assert update.since == len(self.events), "An event was lost or told twice."
                    self.update = update
                    self.events += update.events
                case protocol.ResultMessage():
                    self.save = json.loads(message.save)
        if connection.ending and self.save is None and not self._leaving:
            raise connection.ending

    def _move(self):
        self._before_a_move()
        update, self.update = self.update, None
        option = option_for({"question": wire.decode(wire.encode(update.question))}, self._rng)
        move = protocol.MoveRequest(version=update.version, choices=(Choice(option),))
        while not self._leaving:
            try:
                self.connection.ask(move)
            except protocol.RefusalError as refusal:
                if refusal.reason != "storage":
                    raise
                self.connection.wait_for_news(0.1)
                self._take_the_news()
            else:
                self.made.append(option)
                return
