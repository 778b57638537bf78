"""A room: its people, its game, and keeping the two on disk and in step.

Nothing here awaits between changing a game, writing it and telling of it. So no one can see a
move that is not on disk, and no lock is needed.
"""

import asyncio
import dataclasses
import math
import time
from collections.abc import Callable
from typing import Final, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from citadels.common.errors import BotError, InputError, PluginError
from citadels.common.files.json_text import render_json
from citadels.common.table import Choice, Names
from citadels.online import protocol
from citadels.online.limits import Limits
from citadels.online.protocol import Chair, RefusalError
from citadels.online.server import seating
from citadels.online.server.games import USUAL_BOT, Kit, dealer_of, shown_bot
from citadels.online.server.match import Match
from citadels.online.server.store import Entry, RoomRecord, Store
from citadels.online.server.thinking import Thinker
from citadels.online.server.visitor import Visitor

_RETRY_SECONDS: Final = 2.0
_LAST_RESORT: Final = "random"  # A bot whose move keeps failing would only choose it again.
_GONE_SECONDS: Final = 15.0  # Someone whose connection only broke is back by then.


class House(NamedTuple):
    """What the rooms of one server share. `report` speaks to whoever runs it."""

    store: Store
    kit: Kit
    limits: Limits
    thinker: Thinker
    report: Callable[[str], None]
    standing: bool  # It is no one's own table, and outlives any host.


class Room:
    """Tells each visitor what their seat may know, and moves for those who are not people."""

    def __init__(self, house: House, record: RoomRecord) -> None:
        self.house, self.record = house, record
        self.dealer = dealer_of(record.game, house.kit)
        self.visitors: list[Visitor] = []
        self.wish_again: set[int] = set()
        self.last_left = self.host_gone_since = time.monotonic()
        self._match: Match | None = None
        self._trouble = ""
        self._retry_at = math.inf
        self._faults, self._fault_ends_at = 0, math.inf  # Of bots' moves, in a row.
        self._asked_at = (-1, 0.0)  # The version of the open question, and when it was put.
        self._moving: tuple[object, asyncio.Task[None]] | None = None

    # How things stand

    @property
    def match(self) -> Match:
        """The game, which is read from the store if need be."""
        code, store = self.record.code, self.house.store
        if not self.record.match:
            raise InputError("The game has not begun.")
        if self._match is None:
            try:
                self._match = Match(
                    self.dealer, self.record, store.start(code), store.entries(code)
                )
            except InputError as error:
                self.house.report(f"Table {code} cannot be opened. {error}")
                cause = "The server cannot open this game, and has told its owner why."
                raise RefusalError("stopped", cause) from None
        return self._match

    @property
    def is_over(self) -> bool:
        """Whether a game has been played to its end."""
        return self.record.match > 0 and self.match.table.is_over()

    @property
    def is_known_to_be_over(self) -> bool:
        """The same, without reading the store."""
        return self._match is not None and self._match.table.is_over()

    @property
    def allows_hints(self) -> bool:
        """Whether the coach may be asked during the game."""
        hints = self.record.setup.hints
        return sum(not seat.bot for seat in self.record.seats) < 2 if hints is None else hints

    def seat_of(self, visitor: Visitor) -> int | None:
        """Give a visitor's seat, or None for an onlooker."""
        return seating.seat_of(self.record, visitor.secret_hash)

    def present(self) -> dict[int, Visitor]:
        """Give the people who are there, by seat."""
        seats = ((self.seat_of(each), each) for each in self.visitors if not each.dismissed)
        return {seat: visitor for seat, visitor in seats if seat is not None}

    def onlookers(self) -> int:
        """Count those who have no seat."""
        return sum(not each.secret_hash and not each.dismissed for each in self.visitors)

    # Coming and going

    def admit(self, visitor: Visitor, record: RoomRecord, welcome: protocol.Welcome) -> None:
        """Let a visitor in, with the record that seats them, and bring everyone up to date."""
        table = self.match.table if record.match else None
        if record != self.record:
            self._write(lambda store: store.keep(record))
            self.record = record
        if table is not None:
            table.reseat(seating.players_of(record))
        visitor.send(welcome)
        for other in self.visitors:
            if visitor.secret_hash and other.secret_hash == visitor.secret_hash:
                other.dismiss("moved", "Your seat has been opened somewhere else.")
        self.visitors.append(visitor)
        self._tell_room()
        for said in self.record.talk:
            visitor.send(said)
        if self.record.match:
            self._tell_game(visitor)
        self.start_if_full()
        self._move_on()

    def release(self, visitor: Visitor) -> None:
        """Note that a visitor has gone."""
        self.visitors.remove(visitor)
        self.last_left = time.monotonic()
        self._tell_room()
        self._move_on()

    def close(self) -> None:
        """Stop moving for the bots, before the room leaves memory."""
        if self._moving is not None:
            self._moving[1].cancel()
        self._moving = None

    def tick(self) -> None:
        """Do what only time brings about: another try after trouble, a new host, and a rematch."""
        now, record = time.monotonic(), self.record
        if now >= min(self._retry_at, self._fault_ends_at):
            self._fault_ends_at = math.inf
            self.keep(record)
        present = self.present()
        if seating.seat_of(record, record.host) in present:
            self.host_gone_since = now
        elif present and now - self.host_gone_since >= self.house.limits.absent_host_seconds:
            self.pass_host_on()
        if present and self.wish_again >= set(present) and now - self.last_left >= _GONE_SECONDS:
            self.start()

    def pass_host_on(self) -> None:
        """On a standing server, make the next person who is there the host."""
        record = self.record
        host = seating.seat_of(record, record.host) or 0
        others = [seat for seat in self.present() if seat != host]
        if self.house.standing and others:
            heir = min(others, key=lambda seat: (seat - host) % len(record.seats))
            self.keep(replace(record, host=record.seats[heir].secret_hash))

    # Changing things

    def keep(self, record: RoomRecord) -> None:
        """Change the room's record, and tell everyone."""
        before = self.record
        self._write(lambda store: store.keep(record))
        self.record = record
        if record.match and record.seats != before.seats:
            self.match.table.reseat(seating.players_of(record))
        if replace(record, talk=()) != replace(before, talk=()):
            self._tell_room()
        for seat, visitor in self.present().items() if record.match else ():
            if record.seats[seat].stand_in != before.seats[seat].stand_in:
                self._tell_game(visitor)
        self._move_on()

    def start_if_full(self) -> None:
        """Start the game if all who were expected are seated."""
        record = self.record
        expected = seating.starts_when_full(record) and not record.match
        if expected and not any(seat.free for seat in record.seats):
            self.start()

    def start(self, *, same: bool = False) -> None:
        """Begin the first game, or a rematch, which may have the `same` deal."""
        record = seating.filled_with_bots(self.record, self.dealer, self.present())
        past = self.record.match
        if same or (record.from_file and not past):
            start = self.house.store.start(record.code)
        else:
            setup = replace(record.setup, seed=None) if past else record.setup
            like = self.match.table if record.from_file else None
            start = render_json(self.dealer.deal(setup, len(record.seats), like).document())
        if past:
            first_version = self.match.table.version + 1
            record = replace(record, first_version=first_version, known_deal=same)
        record = replace(record, match=past + 1)
        match = Match(self.dealer, record, start)
        self._write(lambda store: store.keep(record, start))
        self.record, self._match, self.wish_again = record, match, set()
        self._tell_room()
        self._tell_all()

    def play(self, entry: Entry, *, overdue: bool = False) -> Choice | None:
        """Make a move, write it, and tell everyone. If any of that fails, it was never made."""
        if self._retry_at < math.inf:
            self.keep(self.record)  # Cheaper to fail at than a move, which must then be undone.
        match = self.match
        version, code = match.table.version, self.record.code
        self._match = None  # Until the move is on disk, the store has the true game.
        try:
            undone = match.apply(entry)
            over = match.table.is_over()
            self._write(lambda store: store.append(code, match.entries, entry, finished=over))
        except Exception:
            self._match = match if match.table.version == version else None
            raise
        self._match, self._faults = match, 0
        if over:
            self._tell_room()
        self._tell_all(entry.seat if overdue else None)
        return undone

    def fault(self, error: Exception) -> RefusalError:
        """Tell the server's owner what went wrong. Guests get no detail, which may hold secrets."""
        of_plugin = isinstance(error, PluginError)
        self.house.report(f"Table {self.record.code}: {error if of_plugin else repr(error)}")
        what = "A card of the server's plugins" if of_plugin else "The server"
        return RefusalError("stopped", f"{what} has failed, and its owner has been told why.")

    def _write(self, write: Callable[[Store], None]) -> None:
        try:
            write(self.house.store)
        except RefusalError as error:
            if self._retry_at == math.inf:
                self.house.report(f"Table {self.record.code} waits. {error}")
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            self._set_trouble(str(error))
            raise
        self._retry_at = math.inf
        self._set_trouble("")

    def _set_trouble(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._asked_at = (-1, 0.0)  # The wait is not held against anyone's clock.
            self.close()
            self._tell_room()

    # Telling

    def _tell_room(self) -> None:
        record, present = self.record, self.present()
        chairs = tuple(
            Chair(
                name=seat.name,
                bot=seat.bot and shown_bot(seat.bot),
                free=seat.free,
                away=bool(seat.secret_hash) and number not in present,
                stand_in=seat.stand_in,
                again=number in self.wish_again,
            )
            for number, seat in enumerate(record.seats)
        )
        room = protocol.Room(
            stage="over" if self.is_known_to_be_over else "playing" if record.match else "lobby",
            you=None,
            host=seating.seat_of(record, record.host),
            seats=chairs,
            onlookers=self.onlookers(),
            starts_when_full=seating.starts_when_full(record),
            locked=record.locked,
            hints=self.allows_hints,
            clock=record.setup.clock,
            known_deal=record.known_deal,
            trouble=self._trouble,
        )
        for visitor in self.visitors:
            visitor.send(replace(room, you=self.seat_of(visitor)))

    def note_wish(self, seat: int) -> None:
        """Show everyone that a person would like a rematch."""
        self.wish_again.add(seat)
        self._tell_room()

    def _tell_all(self, overdue: int | None = None) -> None:
        try:
            for visitor in self.visitors:
                self._tell_game(visitor, overdue)
        except PluginError as error:
            self._set_trouble(str(self.fault(error)))
        self._move_on()

    def _tell_game(self, visitor: Visitor, overdue: int | None = None) -> None:
        record, match, seat = self.record, self.match, self.seat_of(visitor)
        table = match.table
        if visitor.match != record.match:
            visitor.match, visitor.told = record.match, 0
            loaded = record.from_file and record.known_deal
            heard, box = table.update(seat).since, self.dealer.box(table)
            visitor.send(protocol.Match(number=record.match, loaded=loaded, heard=heard, box=box))
        update = table.update(seat, visitor.told)
        visitor.told = update.told
        if seat is not None and record.seats[seat].stand_in:
            update = dataclasses.replace(update, question=None)
        if update.over:
            visitor.send(match.result(record, seat))
        left = (left := self._seconds_left()) and round(left, 1)
        first = record.match == 1
        words = self.dealer.words(table, update, first_game=first) if visitor.wants_words else UNSET
        visitor.send(
            protocol.Update(update=update, seconds_left=left, overdue=overdue, words=words)
        )

    # Moving for bots, for the absent and for the slow

    def _bot_at(self, seat: int) -> str | None:
        at = self.record.seats[seat]
        return at.bot or (USUAL_BOT if at.stand_in else None)

    def _seconds_left(self) -> float | None:
        clock, table = self.record.setup.clock, self.match.table
        if clock is None or (seat := table.awaited()) is None or self._bot_at(seat):
            return None
        if self._asked_at[0] != table.version:
            self._asked_at = table.version, time.monotonic()
        return max(self._asked_at[1] + clock - time.monotonic(), 0.0)

    def _move_on(self) -> None:
        """Have the awaited seat's bot think, or start its clock, unless that is under way."""
        seat = self.match.table.awaited() if self.record.match and not self._trouble else None
        if seat is None:
            self.close()
            return
        bot = self._bot_at(seat)
        if bot is None and not (self.record.setup.clock and self.present()):
            self._asked_at = (-1, 0.0)  # With no one there, a clock stands still.
            self.close()
        elif self._moving is None or self._moving[0] != (self.match.table.version, bot):
            self.close()
            task = asyncio.create_task(self._move_for(seat, bot))
            self._moving = (self.match.table.version, bot), task

    async def _move_for(self, seat: int, bot: str | None) -> None:
        game, thinker = self.record.game, self.house.thinker
        mover = _LAST_RESORT if self._faults > 1 else bot or USUAL_BOT
        try:
            await asyncio.sleep(self._seconds_left() or 0)
            try:
                choices = await thinker.moves(game, self.match.table, mover)
            except (BotError, InputError) as error:
                name = Names(seating.players_of(self.record))[seat]
                self.house.report(
                    f"Table {self.record.code}: {USUAL_BOT} moves for {name}. {error}"
                )
                choices = await thinker.moves(game, self.match.table, USUAL_BOT)
            self._moving = None
            self.play(Entry(seat=seat, choices=tuple(choices), by_bot=True), overdue=bot is None)
        except Exception as error:
            self._moving = None
            if self._retry_at == math.inf:
                self._faults += 1
                self._fault_ends_at = time.monotonic() + _RETRY_SECONDS ** min(self._faults, 10)
                self._set_trouble(str(self.fault(error)))
