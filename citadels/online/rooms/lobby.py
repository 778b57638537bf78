"""All of a server's rooms: opening one, finding one, and telling how a seat's game stands.

It knows nothing of sockets, so it can be driven and fuzzed without any.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Final, get_args

from citadels.common.errors import InputError
from citadels.common.files.json_text import render_json
from citadels.common.record.journal import Journal
from citadels.common.record.summaries import RETRY, GameSummary
from citadels.online import protocol
from citadels.online.limits import Limits, TokenBucket
from citadels.online.links import fresh_code, fresh_token, hashed, is_loopback
from citadels.online.protocol import AnyGreeting, Opened, Opening, RefusalError, SeatKey, SeatStatus
from citadels.online.rooms import announcements, format_1, seating
from citadels.online.rooms.faults import FaultError, reported
from citadels.online.rooms.games import ONLY_A_PLAIN_DAILY, ServerFiles, dealer_of
from citadels.online.rooms.peer import Peer, guarded
from citadels.online.rooms.room import Room, ServerContext
from citadels.online.rooms.store import ServerStore
from citadels.online.rooms.workers import WorkerPool

_SWEEP_SECONDS: Final = 3600
_MOST_SEED: Final = 10**100
_RECORD_WRITER: Final = ThreadPoolExecutor(1)  # Python waits for it before it exits.


class _PerAddress:
    """How often each address may do one thing."""

    def __init__(self, a_minute: float) -> None:
        self._a_minute = a_minute
        self._buckets: dict[str, TokenBucket] = {}

    def __getitem__(self, address: str) -> TokenBucket:
        if address not in self._buckets:
            self._buckets[address] = TokenBucket(self._a_minute / 60, self._a_minute)
        return self._buckets[address]

    def forget_the_quiet(self) -> None:
        self._buckets = {k: v for k, v in self._buckets.items() if not v.is_whole()}


class Lobby:
    """A room is in memory while someone is in it, and otherwise only in the store."""

    def __init__(self, context: ServerContext, address: str) -> None:
        """`address` is how others reach the server, for the links that it gives out."""
        self.context, self.address = context, address
        self.rooms: dict[str, Room] = {}
        self.peers: set[Peer] = set()
        limits = context.limits
        self._wrong_codes = _PerAddress(limits.wrong_codes_a_minute)
        self._arrivals = _PerAddress(limits.arrivals_a_minute)
        self._openings = _PerAddress(limits.openings_a_minute)
        self._errands = _PerAddress(limits.errands_a_minute)
        self._sweep_at = 0.0

    def open(self, opening: Opening, address: str = "", source: str = "that save") -> Opened:
        """Open a table, with its opener in the first person's seat."""
        if not self._openings[address].spend():
            raise RefusalError("flood", "That is too many new tables. Wait a minute.")
        with self.faults_reported():
            return self._open(opening, source)

    def _open(self, opening: Opening, source: str) -> Opened:
        context, dealer = self.context, self.context.dealers[opening.game]
        if len(context.store.unfinished()) >= context.limits.tables:
            raise RefusalError("busy", f"This server has its {context.limits.tables:,} tables.")
        if abs(opening.setup.seed or 0) >= _MOST_SEED:
            raise InputError("A seed has at most 100 digits.")
        if opening.daily is None:
            loaded = None if opening.save is None else dealer.load(opening.save, source)
        elif opening.save is None:
            loaded = dealer.daily(opening.daily)
        else:
            raise InputError(ONLY_A_PLAIN_DAILY)
        while context.store.room(code := fresh_code()):
            pass
        record = seating.empty_room(code, opening, dealer, loaded)
        free = [at for at, seat in enumerate(record.seats) if seat.free]
        secret = fresh_token() if free else None
        if secret:
            record = seating.with_person(record, free[0], opening.name, hashed(secret))
        with context.store.transaction() as store:
            store.keep(record)
            if loaded is not None:
                # A scenario may leave its deal to chance. A long save is not worth writing again.
                start = opening.save if loaded.moves() else None
                store.keep_start(code, start or render_json(loaded.document()))
        if loaded is not None and opening.save is not None:
            loaded.unrate(RETRY)
            context.unrate(loaded.account())
        return Opened(code, secret)

    def count_errand(self, address: str) -> None:
        """Count one of a page's requests, or refuse it."""
        if not self._errands[address].spend():
            raise RefusalError("flood", "That is too many requests. Wait a minute.")

    def call(self, address: str) -> Peer:
        """Take a new connection, which is dismissed at once if there is no room for it."""
        limits, peer = self.context.limits, Peer(self, address)
        alike = 0 if is_loopback(address) else sum(each.address == address for each in self.peers)
        if len(self.peers) >= limits.connections or alike >= limits.connections_an_address:
            peer.dismiss("busy", "The server has too many connections. Try again later.")
        elif not is_loopback(address) and not self._arrivals[address].spend():
            peer.dismiss("flood", "That is too many connections. Wait a minute.")
        self.peers.add(peer)
        return peer

    def find(self, greeting: AnyGreeting, address: str) -> Room:
        """Find a greeting's room. Whoever guesses too often gets in only with a seat's secret."""
        code, guesses = greeting.code.strip().upper(), self._wrong_codes[address]
        secret = None if isinstance(greeting, protocol.Watch) else greeting.secret
        known = secret is not None and self.status(SeatKey(code, hashed(secret)))
        if not known and guesses.left() < 1:
            raise RefusalError("flood", "That is too many wrong codes. Wait a minute.")
        if (room := self.room(code)) is None:
            guesses.spend()
            raise RefusalError("code", "This server has no table with that code.")
        if not known and isinstance(greeting, protocol.Resume):
            guesses.spend()
            raise RefusalError("secret", "That is not a seat at this table, or no longer yours.")
        return room

    def room(self, code: str) -> Room | None:
        """Bring a room into memory, if there is one."""
        with self.faults_reported(code):
            if code not in self.rooms and (record := self.context.store.room(code)):
                self.rooms[code] = Room(self.context, record)
                # A full disk must not keep anyone from looking.
                with suppress(RefusalError), self.context.store.transaction() as store:
                    store.touch([code])
        return self.rooms.get(code)

    def status(self, key: SeatKey) -> SeatStatus | None:
        """Tell how a seat's game stands. A wrong code and a wrong secret look alike."""
        with self.faults_reported(key.code):
            return seat_status(self.context.store, key)

    @contextmanager
    def faults_reported(self, code: str = "") -> Iterator[None]:
        """Turn a fault of the store into a refusal, and tell the server's owner of it."""
        try:
            yield
        except FaultError as error:
            raise reported(error, self.context.report, code) from None

    def tick(self) -> None:
        """Do what only time brings about. It is called every second."""
        now, limits = time.monotonic(), self.context.limits
        for code, room in list(self.rooms.items()):
            if not room.visitors and now - room.last_left >= limits.empty_room_seconds:
                self.rooms.pop(code).close()
            else:
                guarded(room, room.tick)
        for counter in (self._wrong_codes, self._arrivals, self._openings, self._errands):
            counter.forget_the_quiet()
        if now >= self._sweep_at and self.context.standing:
            self._sweep_at = now + _SWEEP_SECONDS
            with suppress(RefusalError), self.context.store.transaction() as store:
                store.touch(list(self.rooms))
                store.sweep(limits.idle_days, limits.finished_days)

    def close(self) -> None:
        """Stop every game where it is, and say so to everyone."""
        farewell = "The server has stopped." if self.context.standing else "The host has left."
        kept = " The game is kept, and goes on here when it is hosted again."
        for room in self.rooms.values():
            room.close()
        for peer in self.peers:
            unfinished = peer.room is not None and not peer.room.record.over
            peer.dismiss("closed", farewell + kept if unfinished else farewell)


def make_lobby(
    store: ServerStore,
    files: ServerFiles,
    address: str,
    report: Callable[[str], None],
    *,
    standing: bool,
    bounds: Limits | None = None,
) -> Lobby:
    """Make the lobby of a store."""
    bounds = bounds or Limits()
    dealers = {game: dealer_of(game, files) for game in get_args(protocol.GameName)}
    for dealer in dealers.values():
        with suppress(FaultError):  # A game that has begun needs no file. A deal will report it.
            dealer.read_files()
    format_1.convert(store, dealers, report)
    workers = WorkerPool(files, bounds.thinking_seconds)
    return Lobby(
        ServerContext(store, files, dealers, bounds, workers, report, _unrate, standing), address
    )


def seat_status(store: ServerStore, key: SeatKey) -> SeatStatus | None:
    """Read how a seat's game stands, without opening that."""
    record, secret_hash = store.room(key.code), key.secret_hash
    if record is None:
        return None
    you, awaited = seating.seat_of(record, secret_hash), store.awaited(key.code)
    played = [each for each in store.players(key.code) if each.secret_hash == secret_hash]
    results = sum(not each.received for each in played)
    if you is None and not results:
        return None
    return SeatStatus(
        stage=record.stage,
        you=you,
        awaited=awaited,
        company=() if you is None else seating.company(record, you),
        results=results,
        text=announcements.status_text(record, you, awaited, results),
    )


def _unrate(account: GameSummary) -> None:
    """Another program may have the record locked, so no table waits for this."""
    _RECORD_WRITER.submit(Journal("").unrate, account)
