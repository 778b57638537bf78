"""Games at a real server that is killed, cut off or out of disk: for the tests and a long run."""

import json
import sqlite3
import threading
import time
from contextlib import ExitStack, closing
from random import Random

from citadels.online.client.connection import open_table
from citadels.online.links import Link
from citadels.online.protocol import VERSION, Opening, Setup
from citadels.storage.saves import read_sitting
from tests.online.people import Person
from tests.online.processes import standing_server
from tests.online.proxy import Proxy

TABLES = (
    ("citadels", Setup(players=4, humans=3)),
    ("citadels", Setup(players=5, humans=2, edition="2016", cast="random", uniques="random")),
    ("catan", Setup(players=3, humans=2, offers=False)),
)


class Ordeal:
    """A server's process behind a proxy, and scripted people. Use it in a `with`."""

    def __init__(self, home, seed):
        self.home, self.lots = home, Random(seed)
        self.games = self.moves = 0
        self._tables = []
        self._stack = ExitStack()
        self._tickets = None  # While there is a number, only so many more moves are sent.
        self._changed = threading.Condition()

    def __enter__(self):
        self.proxy = self._stack.enter_context(Proxy(None))
        self._start_the_server()
        return self

    def __exit__(self, *_error):
        self.let_them_play()
        for person in self.people:
            person.leave()
        self._stack.close()

    @property
    def people(self):
        return [person for table in self._tables for person in table]

    def _start_the_server(self):
        self.server, self.proxy.server = standing_server(self.home)
        self._stack.enter_context(self.server)

    def keep_playing(self, tables):
        """Check the games that have ended, and open others until there are so many."""
        for table in [each for each in self._tables if not all(p.is_alive() for p in each)]:
            self._check(table)
        meddle, self.proxy.meddle = self.proxy.meddle, lambda: False
        while len(self._tables) < tables:
            game, setup = TABLES[(self.games + len(self._tables)) % len(TABLES)]
            opened = open_table(
                self.proxy.address, Opening(protocol=VERSION, game=game, setup=setup), ""
            )
            secrets = [opened.secret, *[""] * (setup.humans - 1)]
            links = [Link(self.proxy.address, opened.code, secret) for secret in secrets]
            people = [Person(link, self.lots.random(), self._take_a_ticket) for link in links]
            self._tables.append(people)
            for person in people:
                person.start()
        self.proxy.meddle = meddle

    def after_moves(self, count):
        """Let so many moves be sent, and return with the last of them on its way."""
        with self._changed:
            self._tickets = count
            self._changed.notify_all()
            while self._tickets and any(person.is_alive() for person in self.people):
                self._changed.wait(0.1)

    def let_them_play(self):
        """Stop counting moves."""
        with self._changed:
            self._tickets = None
            self._changed.notify_all()

    def _take_a_ticket(self):
        with self._changed:
            self._changed.wait_for(lambda: self._tickets != 0)
            self._tickets = self._tickets and self._tickets - 1
            self._changed.notify_all()

    def kill_at_a_random_moment(self):
        """Kill the server amid some move's handling, and start it again."""
        self.after_moves(self.lots.randrange(5, 30))
        time.sleep(self.lots.uniform(0, 0.004))
        self.proxy.server = None
        self.server.kill()
        self._start_the_server()

    def disturb(self, cuts, stalls, stall_seconds):
        """From now on, cut and stall these shares of all chunks, and delay a tenth of them."""

        def meddle():
            if self.lots.random() < stalls:
                time.sleep(stall_seconds)
            elif self.lots.random() < 0.1:
                time.sleep(self.lots.uniform(0, 0.01))
            return self.lots.random() < cuts

        self.proxy.meddle = meddle

    def wait_for_trouble(self):
        """Wait until everyone has been told that their game waits, and give the causes."""
        self.let_them_play()
        deadline = time.monotonic() + 60
        while not all(person.room and person.room.trouble for person in self.people):
            assert time.monotonic() < deadline, "Someone was never told."
            time.sleep(0.02)
        return {person.room.trouble for person in self.people}

    def finish(self):
        """Play every game to its end, and check it."""
        self.let_them_play()
        for table in list(self._tables):
            self._check(table)

    def _check(self, table):
        """Check that each person's moves in the game are exactly those that were acknowledged."""
        self.let_them_play()
        saves = [person.finish(600) for person in table]
        assert all(save == saves[0] for save in saves)
        moves = self._moves_of(saves[0], table[0].connection.link.code)
        for person in table:
            own = [move for seat, move in moves if seat == person.room.you]
            assert own == person.made, "A move was lost, or made twice."
        self._tables.remove(table)
        self.games += 1
        self.moves += sum(len(person.made) for person in table)

    def _moves_of(self, save, code):
        """List a game's moves from its save, or from the store, as Catan's save has none."""
        if save["game"] == "citadels":
            history = read_sitting(save, "the save").game.history
            return [(each.seat, str(each.move)) for each in history.moves]
        with closing(sqlite3.connect(self.home / "hosted" / "server.sqlite3")) as store:
            rows = store.execute("SELECT entry FROM moves WHERE code = ? ORDER BY number", [code])
            entries = [json.loads(text) for (text,) in rows]
        return [(each["seat"], choice["option"]) for each in entries for choice in each["choices"]]
