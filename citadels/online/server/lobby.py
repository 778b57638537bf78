"""All of a server's rooms: opening one, letting clients in, and handling what they send.

It knows nothing of sockets, so it can be driven and fuzzed without any.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from citadels.common.errors import InputError, PluginError
from citadels.common.files.json_text import render_json
from citadels.online import protocol
from citadels.online.limits import Allowance
from citadels.online.links import Link, fresh_code, fresh_token, is_loopback
from citadels.online.protocol import AnyGreeting, AnyRequest, Opened, Opening, RefusalError
from citadels.online.server import seating
from citadels.online.server.games import ONLY_A_PLAIN_DAILY, dealer_of
from citadels.online.server.requests import carry_out
from citadels.online.server.room import House, Room
from citadels.online.server.visitor import Visitor

_SWEEP_SECONDS: Final = 3600
_MOST_SEED: Final = 10**100


class _PerAddress:
    """How often each address may do one thing."""

    def __init__(self, a_minute: float) -> None:
        self._a_minute = a_minute
        self._allowances: dict[str, Allowance] = {}

    def __getitem__(self, address: str) -> Allowance:
        if address not in self._allowances:
            self._allowances[address] = Allowance(self._a_minute / 60, self._a_minute)
        return self._allowances[address]

    def forget_the_quiet(self) -> None:
        self._allowances = {k: v for k, v in self._allowances.items() if not v.is_whole()}


class Lobby:
    """A room is in memory while someone is in it, and otherwise only in the store."""

    def __init__(self, house: House, address: str) -> None:
        """`address` is how others reach the server, for the links that it gives out."""
        self.house, self.address = house, address
        self.rooms: dict[str, Room] = {}
        self.callers: set[Caller] = set()
        limits = house.limits
        self._wrong_codes = _PerAddress(limits.wrong_codes_a_minute)
        self._arrivals = _PerAddress(limits.arrivals_a_minute)
        self._openings = _PerAddress(limits.openings_a_minute)
        self._errands = _PerAddress(limits.errands_a_minute)
        self._sweep_at = 0.0

    def open(self, opening: Opening, address: str = "", source: str = "that save") -> Opened:
        """Open a table, with its opener in the first person's seat."""
        house, dealer = self.house, dealer_of(opening.game, self.house.kit)
        if not self._openings[address].spend():
            raise RefusalError("flood", "That is too many new tables. Wait a minute.")
        if len(house.store.unfinished()) >= house.limits.tables:
            raise RefusalError("busy", f"This server has its {house.limits.tables:,} tables.")
        if abs(opening.setup.seed or 0) >= _MOST_SEED:
            raise InputError("A seed has at most 100 digits.")
        if opening.daily is None:
            loaded = None if opening.save is None else dealer.load(opening.save, source)
        elif opening.save is None:
            loaded = dealer.daily(opening.daily)
        else:
            raise InputError(ONLY_A_PLAIN_DAILY)
        while house.store.room(code := fresh_code()):
            pass
        record = seating.empty_room(code, opening, dealer, loaded)
        secret = fresh_token() if any(seat.free for seat in record.seats) else None
        if secret:
            record = seating.with_newcomer(record, opening.name, seating.hashed(secret))
        house.store.keep(record, None if loaded is None else render_json(loaded.document()))
        return Opened(code, secret)

    def count_errand(self, address: str) -> None:
        """Count one of a page's requests, or refuse it."""
        if not self._errands[address].spend():
            raise RefusalError("flood", "That is too many requests. Wait a minute.")

    def call(self, address: str) -> "Caller":
        """Take a new connection, which is dismissed at once if there is no room for it."""
        limits, caller = self.house.limits, Caller(self, address)
        alike = 0 if is_loopback(address) else sum(each.address == address for each in self.callers)
        if len(self.callers) >= limits.connections or alike >= limits.connections_an_address:
            caller.dismiss("busy", "The server has too many connections. Try again later.")
        elif not is_loopback(address) and not self._arrivals[address].spend():
            caller.dismiss("flood", "That is too many connections. Wait a minute.")
        self.callers.add(caller)
        return caller

    def find(self, greeting: AnyGreeting, address: str) -> Room:
        """Find a greeting's room. Whoever guesses too often gets in only with a seat's secret."""
        code, guesses = greeting.code.strip().upper(), self._wrong_codes[address]
        room = self.rooms.get(code)
        record = room.record if room else self.house.store.room(code)
        secret = None if isinstance(greeting, protocol.Watch) else greeting.secret
        seated = record and secret and seating.seat_of(record, seating.hashed(secret)) is not None
        if not seated and guesses.left() < 1:
            raise RefusalError("flood", "That is too many wrong codes. Wait a minute.")
        if record is None:
            guesses.spend()
            raise RefusalError("code", "This server has no table with that code.")
        if not seated and isinstance(greeting, protocol.Resume):
            guesses.spend()
            raise RefusalError("secret", "No seat at this table has that secret.")
        if room is None:
            room = self.rooms[code] = Room(self.house, record)
            with suppress(RefusalError):  # A full disk must not keep anyone from looking.
                self.house.store.touch([code])
        return room

    def tick(self) -> None:
        """Do what only time brings about. It is called every second."""
        now, limits = time.monotonic(), self.house.limits
        for code, room in list(self.rooms.items()):
            if not room.visitors and now - room.last_left >= limits.empty_room_seconds:
                self.rooms.pop(code).close()
            else:
                guarded(room, room.tick)
        for counter in (self._wrong_codes, self._arrivals, self._openings, self._errands):
            counter.forget_the_quiet()
        if now >= self._sweep_at and self.house.standing:
            self._sweep_at = now + _SWEEP_SECONDS
            with suppress(RefusalError):
                self.house.store.touch(list(self.rooms))
                self.house.store.sweep(limits.idle_days, limits.finished_days)

    def close(self) -> None:
        """Stop every game where it is, and say so to everyone."""
        farewell = "The server has stopped." if self.house.standing else "The host has left."
        kept = " The game is kept, and goes on here when it is hosted again."
        for room in self.rooms.values():
            room.close()
        for caller in self.callers:
            unfinished = caller.room is not None and not caller.room.is_known_to_be_over
            caller.dismiss("closed", farewell + kept * unfinished)


def refusal_of(error: Exception, room: Room | None) -> RefusalError:
    """Word whatever went wrong for a client. A fault stays within its room."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, InputError) and not isinstance(error, PluginError):
        return RefusalError("denied", str(error))
    if room is None:
        raise error
    return room.fault(error)


def guarded(room: Room, deed: Callable[[], None]) -> None:
    """Do something in a room that no one is waiting to hear of."""
    try:
        deed()
    except Exception as error:
        refusal_of(error, room)


class Caller(Visitor):
    """A connection, from its greeting to its end."""

    def __init__(self, lobby: Lobby, address: str) -> None:
        super().__init__(lobby.house.limits, address)
        self.room: Room | None = None
        self._lobby = lobby
        rate = lobby.house.limits.messages_a_second
        self._allowance = Allowance(rate, 2 * rate)
        self._thinking: asyncio.Task[object] | None = None

    def receive(self, text: str | bytes) -> None:
        """Handle one message. This never raises, and never waits."""
        if self.dismissed:
            return
        members: dict[str, Any] = {}
        greeted = self.room is not None
        try:
            self._spend(1)
            members = protocol.parse(text)
            if self.room is None:
                self._greet(protocol.understood(members, AnyGreeting))
            else:
                self._obey(self.room, protocol.understood(members, AnyRequest))
        except Exception as error:
            number = members.get("id", 0) if members and greeted else None
            self._refuse(number if type(number) is int and 0 <= number < 2**53 else None, error)

    def hang_up(self) -> None:
        """Note that the connection has ended."""
        self.gone.set()
        self.stirred.set()
        self._lobby.callers.discard(self)
        self.leave_room()

    def leave_room(self) -> None:
        """Be seen to be away, though the last words may still be on their way."""
        if self._thinking is not None:
            self._thinking.cancel()
        if (room := self.room) is not None and self in room.visitors:
            guarded(room, lambda: room.release(self))

    def _spend(self, weight: int) -> None:
        if not self._allowance.spend(weight):
            raise RefusalError("flood", "That is too many messages at once.")

    def _greet(self, greeting: AnyGreeting) -> None:
        room = self.room = self._lobby.find(greeting, self.address)
        record, made = room.record, None
        if isinstance(greeting, protocol.Watch):
            if record.locked:
                raise RefusalError("locked", "The host has locked this table.")
            if room.onlookers() >= (most := room.house.limits.onlookers):
                raise RefusalError("full", f"A table has at most {most} onlookers.")
        else:
            made = None if greeting.secret else fresh_token()
            self.secret_hash = seating.hashed(greeting.secret or made or "")
            if (seat := seating.seat_of(record, self.secret_hash)) is not None:
                record = seating.changed(record, seat, stand_in=False)
            elif isinstance(greeting, protocol.Join):
                record = seating.with_newcomer(record, greeting.name, self.secret_hash)
        self.match, self.told, self.wants_words = greeting.match, greeting.since, greeting.words
        link = str(Link(self._lobby.address, record.code))
        welcome = protocol.Welcome(
            protocol=protocol.VERSION, code=record.code, game=record.game, link=link, secret=made
        )
        room.admit(self, record, welcome)

    def _obey(self, room: Room, request: AnyRequest) -> None:
        self._spend(request.weight - 1)
        if self._thinking is not None and isinstance(request, protocol.Hint | protocol.Review):
            raise RefusalError("busy", "The coach is still at your last question.")
        value = carry_out(room, self, request)
        if asyncio.iscoroutine(value):
            self._thinking = asyncio.create_task(value)
            self._thinking.add_done_callback(partial(self._answer_late, request.id))
        else:
            self.send(protocol.Answer(id=request.id, value=value))

    def _answer_late(self, number: int, thought: asyncio.Task[object]) -> None:
        self._thinking = None
        try:
            if not thought.cancelled():
                self.send(protocol.Answer(id=number, value=thought.result()))
        except Exception as error:
            self._refuse(number, error)

    def _refuse(self, number: int | None, error: Exception) -> None:
        refusal = refusal_of(error, self.room)
        if number is None or refusal.reason == "flood":
            self.dismiss(refusal.reason, str(refusal))
        else:
            self.send(protocol.Refused(id=number, reason=refusal.reason, message=str(refusal)))
