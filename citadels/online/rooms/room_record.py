"""What is stored of a room, beside its games: its seats, its terms and its talk."""

from typing import Literal

from msgspec import Struct

from citadels.common.setup import Setup
from citadels.online.protocol import NoticeKind, Stage


class SeatRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `bot`'s seat, or else a person's, which is free while it has no `secret_hash`."""

    bot: str | None = None
    name: str = ""
    secret_hash: str = ""
    stand_in: bool = False
    chose_stand_in: bool = False  # Otherwise someone else had a bot stand in.
    hinted: bool = False
    again: bool = False

    @property
    def free(self) -> bool:
        """Whether a newcomer may take it."""
        return self.bot is None and not self.secret_hash


class Post(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of talk, or a notice of what someone did. Its names are those of the time."""

    kind: Literal["said"] | NoticeKind = "said"
    seat: int | None = None
    name: str = ""
    secret_hash: str = ""  # Of whom it is about.
    by: int | None = None  # The seat of whoever did it, if that was another.
    other: str = ""  # Their name, or the earlier one of someone who is renamed.
    text: str = ""  # What was said.
    number: int = 0
    match: int = 0
    after: tuple[int, ...] = ()  # The events before it: for each seat, and last for an onlooker.


class RoomRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A room."""

    code: str
    game: str
    setup: Setup
    seats: tuple[SeatRecord, ...]
    host: str  # The hash of the host's secret.
    ticket: str = ""  # Onlookers are given it, to come back past a lock.
    from_file: bool = False
    locked: bool = False
    match: int = 0  # Counts the games, and is 0 in the lobby.
    over: bool = False
    first_version: int = 0  # Versions go on growing through rematches.
    known_deal: bool = False
    seat_changed: bool = False  # In this game, so someone may have seen two hands.
    talk: tuple[Post, ...] = ()

    @property
    def stage(self) -> Stage:
        """How far the latest game has come."""
        return "over" if self.over else "playing" if self.match else "lobby"

    @property
    def allows_hints(self) -> bool:
        """Whether the coach may be asked during the game."""
        hints = self.setup.hints
        return sum(not seat.bot for seat in self.seats) < 2 if hints is None else hints
