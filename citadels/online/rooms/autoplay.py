"""A room's automatic moves: those of bots and stand-ins, and those after a turn's time-out."""

import asyncio
import math
import time
from functools import partial
from typing import TYPE_CHECKING, Final

from citadels.common.errors import BotError, InputError
from citadels.common.setup import USUAL_BOT
from citadels.common.wording import Text, sentences
from citadels.online.rooms.match import SeatMove
from citadels.online.rooms.workers import bot_moves

if TYPE_CHECKING:
    from citadels.online.rooms.room import Room

_RETRY_SECONDS: Final = 2.0
_LAST_RESORT: Final = "random"  # A bot whose move keeps failing would only choose it again.


class Autoplay:
    """Keeps the clock, and the one task that will make the next move that is not a person's."""

    def __init__(self, room: "Room") -> None:
        self.retry_at = math.inf  # After a fault in a bot's move.
        self._room = room
        self._closed = False
        self._faults = 0  # In a row.
        self._asked_at: float | None = None
        self._undone = False  # Since the last move that is final.
        self._moving: tuple[object, asyncio.Task[None]] | None = None

    def note_move(self, entry: SeatMove) -> None:
        """Restart the clock. After an undo it runs on, or a move and its undo could stall."""
        table, self._faults = self._room.match.table, 0
        may_be_undone = bool(table.checkpoints) and table.awaited() == entry.seat
        self._undone = not entry.choices or (self._undone and may_be_undone)
        if not self._undone:
            self._asked_at = None

    def seconds_left(self) -> float | None:
        """Read the clock, if it runs."""
        clock, table = self._room.record.setup.clock, self._room.match.table
        if clock is None or (seat := table.awaited()) is None or self._bot_at(seat):
            return None
        if self._asked_at is None:
            self._asked_at = time.monotonic()
        return max(self._asked_at + clock - time.monotonic(), 0.0)

    def move_on(self) -> None:
        """Have the awaited seat's bot think, or start its clock, unless that is under way."""
        room = self._room
        playing = room.record.stage == "playing" and not (room.trouble or self._closed)
        seat = room.match.table.awaited() if playing else None
        bot = None if seat is None else self._bot_at(seat)
        # With no one there, a clock stands still.
        if seat is None or not (bot or (room.record.setup.clock and room.present())):
            self.stop()
        elif self._moving is None or self._moving[0] != (room.match.table.version, bot):
            self._cancel()
            task = asyncio.create_task(self._move_for(seat, bot))
            self._moving = (room.match.table.version, bot), task

    def stop(self) -> None:
        """Make no move, and hold the wait against no one's clock."""
        self._asked_at = None
        self._cancel()

    def close(self) -> None:
        """Stop for good, whoever still hangs up."""
        self._closed = True
        self.stop()

    def _cancel(self) -> None:
        if self._moving is not None:
            self._moving[1].cancel()
        self._moving = None

    def _bot_at(self, seat: int) -> str | None:
        at = self._room.record.seats[seat]
        return at.bot or (USUAL_BOT if at.stand_in else None)

    async def _move_for(self, seat: int, bot: str | None) -> None:
        room = self._room
        think = partial(bot_moves, room.context.workers, room.game)
        mover = _LAST_RESORT if self._faults > 1 else bot or USUAL_BOT
        try:
            await asyncio.sleep(self.seconds_left() or 0)
            try:
                choices = await think(room.match.table, mover)
            except (BotError, InputError) as error:
                code, name = room.record.code, room.record.name_at(seat)
                told = Text(
                    "Table {code}: {bot} moves for {name}.", code=code, bot=USUAL_BOT, name=name
                )
                room.context.report(sentences(told, error.text))
                choices = await think(room.match.table, USUAL_BOT)
            self._moving = None
            room.play(SeatMove(seat=seat, choices=tuple(choices), by_bot=True), overdue=bot is None)
        except Exception as error:
            self._moving = None
            if not room.waits_for_the_disk:
                self._faults += 1
                self.retry_at = time.monotonic() + _RETRY_SECONDS ** min(self._faults, 10)
                room.halt(error)
