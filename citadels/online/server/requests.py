"""What each request does in a room, and who may make it."""

from collections.abc import Awaitable
from typing import Final, assert_never

from msgspec.structs import replace

from citadels.common.errors import BotError, InputError
from citadels.common.table import MOVED_ON, NO_HINTS, Choice
from citadels.common.text import one_line
from citadels.online import protocol
from citadels.online.protocol import AnyRequest, RefusalError, Said
from citadels.online.server import seating
from citadels.online.server.room import Room
from citadels.online.server.store import Entry
from citadels.online.server.visitor import Visitor
from citadels.table.adapter import CitadelsTable

_TALK_KEPT: Final = 30
_LONGEST_OPTION: Final = 4096  # As a typed line.


def carry_out(room: Room, visitor: Visitor, request: AnyRequest) -> object:
    """Give a request's answer, or a coroutine if that takes thought; or raise `InputError`."""
    match request:
        case protocol.Ping():
            return None
        case protocol.Picks():
            return _citadels(room).picks()
        case protocol.Review(seat=reviewed):
            return _review(room, reviewed)
        case protocol.Leave():
            if visitor.secret_hash == room.record.host:
                room.pass_host_on()
            return None
    seat = room.seat_of(visitor)
    if seat is None:
        raise InputError("You are only watching, and have no seat.")
    match request:
        case protocol.Move(choices=choices) | protocol.Preview(choices=choices) if any(
            len(choice.option) > _LONGEST_OPTION for choice in choices
        ):
            raise InputError(f"A choice has at most {_LONGEST_OPTION:,} characters.")
        case protocol.Move(version=version, choices=choices):
            if not choices:
                raise InputError("That is no move.")
            return _play(room, version, Entry(seat=seat, choices=choices))
        case protocol.Undo(version=version):
            return _play(room, version, Entry(seat=seat))
        case protocol.Preview(version=version, choices=choices):
            _check_version(room, version)
            return room.match.table.preview(seat, version, choices)
        case protocol.Who():
            return _citadels(room).who(seat)
        case protocol.Hint():
            return _hint(room, seat)
        case protocol.Say(text=text):
            _say(room, seat, text)
        case protocol.Rename(name=name):
            if room.record.match and not room.is_over:
                raise InputError("Names stay as they are during a game.")
            room.keep(seating.renamed(room.record, seat, name))
        case protocol.Start():
            _check_host(room, seat, "start the game")
            if room.record.match:
                raise InputError("The game has begun already.")
            room.start()
        case protocol.Again(same=same):
            _again(room, seat, same=same)
        case protocol.Back():
            room.keep(seating.changed(room.record, seat, stand_in=False))
        case protocol.Bot(seat=handed):
            _hand_to_a_bot(room, seat, handed)
        case protocol.Remove(seat=removed):
            _remove(room, seat, removed)
        case protocol.Lock(locked=locked):
            _check_host(room, seat, "lock the table")
            room.keep(replace(room.record, locked=locked))
        case _:
            assert_never(request)
    return None


def _is_host(room: Room, seat: int) -> bool:
    return room.record.seats[seat].secret_hash == room.record.host


def _check_host(room: Room, seat: int, deed: str) -> None:
    if not _is_host(room, seat):
        raise InputError(f"Only the host can {deed}.")


def _check_version(room: Room, version: int) -> None:
    if version != room.match.table.version:
        raise RefusalError("stale", MOVED_ON)


def _citadels(room: Room) -> CitadelsTable:
    if not isinstance(table := room.match.table, CitadelsTable):
        raise InputError("Only Citadels has that.")
    return table


def _play(room: Room, version: int, entry: Entry) -> Choice | None:
    if room.match.repeats(version, entry):
        return room.match.latest_answer(entry.seat)
    _check_version(room, version)
    if room.record.seats[entry.seat].stand_in:
        raise InputError("A bot is playing your seat. Take it back first.")
    if not entry.choices and room.match.undos >= (most := room.house.limits.undos):
        raise InputError(f"A game has at most {most} undos.")
    return room.play(entry)


async def _hint(room: Room, seat: int) -> object:
    if not room.allows_hints:
        raise InputError(NO_HINTS)
    if room.match.table.awaited() != seat:
        raise InputError("You have nothing to decide now.")
    room.keep(seating.changed(room.record, seat, hinted=True))
    return await _from_the_coach(room.house.thinker.hint(room.record.game, room.match.table, seat))


async def _review(room: Room, seat: int) -> object:
    table, reviews = _citadels(room), room.match.reviews
    table.check_reviewable(seat)  # Before a worker is lent for it.
    if seat not in reviews:
        reviews[seat] = await _from_the_coach(room.house.thinker.review("citadels", table, seat))
    return reviews[seat]


async def _from_the_coach(thought: Awaitable[object]) -> object:
    try:
        return await thought
    except BotError as error:
        raise RefusalError("busy", f"The coach has no answer. {error}") from None


def _say(room: Room, seat: int, typed: str) -> None:
    record, text = room.record, one_line(typed)
    if not text:
        raise InputError("There is nothing to say in that.")
    number = record.talk[-1].number + 1 if record.talk else 1
    said = Said(number=number, seat=seat, name=record.seats[seat].name, text=text)
    room.keep(replace(record, talk=(*record.talk, said)[-_TALK_KEPT:]))
    for visitor in room.visitors:
        visitor.send(said)


def _again(room: Room, seat: int, *, same: bool) -> None:
    if not room.is_over:
        raise InputError("A rematch waits for the end of this game.")
    if same:
        _check_host(room, seat, "choose the same deal")
    if _is_host(room, seat) or {seat, *room.wish_again} >= set(room.present()):
        room.start(same=same)
    else:
        room.note_wish(seat)


def _hand_to_a_bot(room: Room, seat: int, handed: int) -> None:
    if handed != seat:
        _check_host(room, seat, "hand another's seat to a bot")
    seating.person_at(room.record, handed)
    if room.match.table.is_over():
        raise InputError("The game is over.")
    room.keep(seating.changed(room.record, handed, stand_in=True))


def _remove(room: Room, seat: int, removed: int) -> None:
    _check_host(room, seat, "remove someone")
    secret_hash = seating.person_at(room.record, removed).secret_hash
    if removed == seat:
        raise InputError("You cannot remove yourself.")
    room.wish_again.discard(removed)
    room.keep(seating.without(room.record, removed))
    for visitor in room.visitors:
        if visitor.secret_hash == secret_hash:
            visitor.dismiss("removed", "The host has removed you from the table.")
