"""What a table's link shows before anyone sits down."""

import asyncio
from functools import lru_cache

import segno
from msgspec import Struct

from citadels.common.setup import Word
from citadels.common.table import digest
from citadels.online import protocol
from citadels.online.links import Link, is_loopback
from citadels.online.rooms.lobby import Lobby
from citadels.online.rooms.room import Room
from citadels.page import menu

_LOOKS, _SECONDS_A_LOOK = 40, 0.5


class InvitationRequest(Struct, frozen=True):
    """Asks after a table. With the `state` of an earlier answer, it waits a while for a change."""

    code: Word
    state: Word = ""


class Invitation(Struct, frozen=True, kw_only=True):
    """A table from outside. `qr` has a row of 0 and 1 in each text."""

    game: str
    setup: str
    link: str
    only_here: bool
    qr: list[str]
    people: list[str]
    away: list[tuple[int, str]]
    free: int
    bots: int
    playing: bool
    locked: bool
    state: str


async def answer(lobby: Lobby, knock: InvitationRequest, peer: str, server: str) -> Invitation:
    """Show a table to whoever is at the address `caller`, with a link to `server`."""
    room = lobby.find(protocol.Watch(protocol=protocol.VERSION, code=knock.code), peer)
    for _ in range(_LOOKS):
        if (door := _door_of(room, server)).state != knock.state:
            break
        await asyncio.sleep(_SECONDS_A_LOOK)
        room = lobby.room(room.record.code) or room
    return door


def _door_of(room: Room, server: str) -> Invitation:
    record, present = room.record, room.present()
    link = Link(server, record.code)
    # A locked table shows no name.
    seated = [
        (at, "" if record.locked else s.name) for at, s in enumerate(record.seats) if s.secret_hash
    ]
    people = [name for _, name in seated if name]
    away = [(at, name) for at, name in seated if at not in present]
    free, bots = sum(s.free for s in record.seats), sum(bool(s.bot) for s in record.seats)
    return Invitation(
        game=record.game,
        setup="A saved game." if record.from_file else menu.described(record.setup),
        link=str(link),
        only_here=is_loopback(link.host),
        qr=_qr_code(str(link)),
        people=people,
        away=away,
        free=free,
        bots=bots,
        playing=record.stage == "playing",
        locked=record.locked,
        state=digest([people, away, free, bots, record.stage, record.locked]),
    )


@lru_cache(maxsize=256)
def _qr_code(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
