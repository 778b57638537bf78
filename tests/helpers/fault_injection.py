"""Games at a real server that is killed, cut off or out of disk: for the tests and a long run."""

import json
import sqlite3
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing
from random import Random

from citadels.common.setup import Setup
from citadels.common.table import Choice
from citadels.online.client.connection import open_table
from citadels.online.links import Link
from citadels.online.protocol import VERSION, Opening
from citadels.storage.saves import read_seated
from tests.helpers.games import games
from tests.helpers.hosted_games import LAST_TURN
from tests.helpers.processes import standing_server
from tests.helpers.proxy import Proxy
from tests.helpers.rematch_clients import RematchPlayer
from tests.helpers.scripted_clients import Person

TABLES = (
    ("citadels", Setup(players=4, humans=3)),
    ("citadels", Setup(players=5, humans=2, edition="2016", cast="random", uniques="random")),
    ("catan", Setup(players=3, humans=2, offers=False)),
)


class FaultInjection:
    """A server's process behind a proxy, and scripted people. Use it in a `with`."""

    def __init__(self, home, seed):
        self.home, self.rng = home, Random(seed)
        self.games = self.moves = 0
        self.results = self.absences = 0
        self.kills_after = Counter()  # By what the rematch players had just sent.
        self._tables, self._rematch_players, self._last_sent = [], [], ""
        self._stack = ExitStack()
        self._permits = None  # While there is a number, only so many more moves are sent.
        self._changed = threading.Condition()

    def __enter__(self):
        self.proxy = self._stack.enter_context(Proxy(None))
        self._start_the_server()
        return self

    def __exit__(self, *_error):
        self.let_them_play()
        for person in self.people:
            person.leave()
        for player in self._rematch_players:
            player.leaving = True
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
            people = [Person(link, self.rng.random(), self._wait_for_a_permit) for link in links]
            self._tables.append(people)
            for person in people:
                person.start()
        self.proxy.meddle = meddle

    def seat_rematch_players(self):
        """Open a table at which two people end a game every few moves."""
        opening = Opening(protocol=VERSION, save=json.dumps(LAST_TURN))
        opened = open_table(self.proxy.address, opening, "")
        for secret in (opened.secret, "b" * 32):
            link = Link(self.proxy.address, opened.code, secret)
            self._rematch_players.append(
                RematchPlayer(link, self.rng.random(), self._wait_for_a_permit)
            )
            self._rematch_players[-1].start()

    def after_moves(self, count):
        """Let so many moves be sent, and return with the last of them on its way."""
        with self._changed:
            self._permits = count
            self._changed.notify_all()
            while self._permits and any(p.is_alive() for p in self.people + self._rematch_players):
                if fault := next(
                    (each.fault for each in self._rematch_players if each.fault), None
                ):
                    raise fault
                self._changed.wait(0.1)

    def let_them_play(self):
        """Stop counting moves."""
        with self._changed:
            self._permits = None
            self._changed.notify_all()

    def _wait_for_a_permit(self, what="a move elsewhere"):
        with self._changed:
            self._changed.wait_for(lambda: self._permits != 0)
            self._last_sent = what
            self._permits = self._permits and self._permits - 1
            self._changed.notify_all()

    def kill_at_a_random_moment(self):
        """Kill the server amid some move's handling, and start it again."""
        self.after_moves(self.rng.randrange(5, 30))
        time.sleep(self.rng.uniform(0, 0.004))
        self.proxy.server = None
        self.server.kill()
        self.kills_after[self._last_sent] += 1
        self._start_the_server()

    def disturb(self, cuts, stalls, stall_seconds):
        """From now on, cut and stall these shares of all chunks, and delay a tenth of them."""

        def meddle():
            if self.rng.random() < stalls:
                time.sleep(stall_seconds)
            elif self.rng.random() < 0.1:
                time.sleep(self.rng.uniform(0, 0.01))
            return self.rng.random() < cuts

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
        if self._rematch_players:
            self._check_the_rematches()

    def _check_the_rematches(self):
        """Check that each of them has every result, from their own seat, and that none waits."""
        last = self._rematch_players[0].match + 3
        for player in self._rematch_players:
            player.last_match = last
        for seat, player in enumerate(self._rematch_players):
            player.join(120)
            assert player.fault is None, player.fault
            told = {match: (each.seat, each.save) for match, each in player.results.items()}
            firsts = self._rematch_players[0].results
            assert told == {match: (seat, firsts[match].save) for match in range(1, last + 1)}
            self.results += len(told)
            self.absences += player.absences
        waiting = "SELECT * FROM players WHERE code = ? AND NOT received"
        assert self._stored(waiting, self._rematch_players[0].link.code) == []

    def _stored(self, query, code):
        with closing(sqlite3.connect(self.home / "hosted" / "server.sqlite3")) as store:
            return store.execute(query, [code]).fetchall()

    def _check(self, table):
        """Check that each person's moves in the game are exactly those that were acknowledged."""
        self.let_them_play()
        saves = [person.finish(600) for person in table]
        assert all(save == saves[0] for save in saves)
        moves = self._moves_of(saves[0], table)
        for person in table:
            own = [move for seat, move in moves if seat == person.room.you]
            assert own == person.made, "A move was lost, or made twice."
        self._tables.remove(table)
        self.games += 1
        self.moves += sum(len(person.made) for person in table)

    def _moves_of(self, save, people):
        """List a game's moves. Catan's save has none, so the acknowledged ones must lead to it."""
        if save["game"] == "citadels":
            history = read_seated(save, "the save").game.history
            return [(each.seat, str(each.move)) for each in history.moves]
        code, definition = people[0].connection.link.code, games()["catan"]
        table = definition.load(self._stored("SELECT save FROM starts WHERE code = ?", code)[0][0])
        table.host(table.seats(), 0)
        made, moves = {person.room.you: iter(person.made) for person in people}, []
        while not table.is_over():
            if (seat := table.awaited()) is None:
                table.advance()
            elif seat in made:
                moves.append((seat, next(made[seat])))
                table.submit(seat, table.version, [Choice(moves[-1][1])])
            else:
                table.submit_for_bot(
                    seat, table.moves_of(definition.make_bot("normal", table, seat))
                )
        assert table.document() | {"players": save["players"]} == save
        return moves
