"""Who sits where. Each function gives a room's next record, and changes nothing."""

import re
from collections.abc import Container, Iterable
from itertools import cycle, islice
from typing import Any

from msgspec.structs import asdict, replace

from citadels.common.command_line import spread_bots
from citadels.common.errors import InputError
from citadels.common.setup import USUAL_BOT, USUAL_PLAYERS, Setup
from citadels.common.table import Names, Seat
from citadels.common.text import plural, quoted, visible_key
from citadels.online.links import fresh_token
from citadels.online.protocol import Opening
from citadels.online.rooms.games import AnyTable, Dealer
from citadels.online.rooms.room_record import RoomRecord, SeatRecord
from citadels.table.wizard import MAX_NAME, read_names


def seat_of(record: RoomRecord, secret_hash: str) -> int | None:
    """Find the seat that a secret opens."""
    hashes = [seat.secret_hash for seat in record.seats]
    return hashes.index(secret_hash) if secret_hash and secret_hash in hashes else None


def players_of(record: RoomRecord) -> list[Seat]:
    """Give the seats as a table and its save know them, without the folder of a user's bot."""
    return [Seat(s.bot and re.split(r"[/\\]", s.bot)[-1], s.name) for s in record.seats]


def name_at(record: RoomRecord, number: int) -> str:
    """Give what a seat is called."""
    return Names([Seat(None, seat.name) for seat in record.seats])[number]


def company(record: RoomRecord, number: int | None) -> tuple[str, ...]:
    """Name the other people at a table."""
    people = (at for at, seat in enumerate(record.seats) if seat.secret_hash and at != number)
    return tuple(name_at(record, at) for at in people)


def next_person(record: RoomRecord, after: int, among: Iterable[int]) -> str:
    """Give the hash of the first of some people who sits after a seat, or nothing."""
    others = [seat for seat in among if seat != after or not record.host]
    if not others:
        return ""
    return record.seats[min(others, key=lambda at: (at - after) % len(record.seats))].secret_hash


def called(record: RoomRecord, name: str) -> int | None:
    """Find the person who has a name."""
    key = visible_key(name)
    seats = enumerate(record.seats)
    return next(
        (at for at, s in seats if key and s.secret_hash and visible_key(s.name) == key), None
    )


def changed(record: RoomRecord, number: int, **changes: Any) -> RoomRecord:
    """Change one seat."""
    seats = list(record.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(record, seats=tuple(seats))


def empty_room(code: str, opening: Opening, dealer: Dealer, loaded: AnyTable | None) -> RoomRecord:
    """Lay out the seats that an opening asks for, or refuse what no deal would suit."""
    bots = tuple(map(dealer.bot_name, opening.setup.bots))
    setup = replace(opening.setup, bots=bots)
    if loaded is None:
        seats = _seats_asked_for(setup, dealer)
    elif setup != Setup(bots=bots, hints=setup.hints, clock=setup.clock):
        raise InputError("A save settles the players, the deal and the rules.")
    elif loaded.is_over():
        raise InputError("That game is over, so there is nothing to host.")
    else:
        seats = _seats_of_save(loaded, setup, dealer)
    return RoomRecord(
        code=code,
        game=opening.game,
        setup=setup,
        seats=tuple(seats),
        host="",
        ticket=fresh_token(),
        from_file=loaded is not None,
        known_deal=loaded is not None or setup.seed is not None,
    )


def _seats_asked_for(setup: Setup, dealer: Dealer) -> list[SeatRecord]:
    people, players = setup.humans, setup.players
    if players is None:
        players = dealer.sizes[-1] if people is None else max(people, USUAL_PLAYERS)
    dealer.deal(setup, players)
    if people is None:
        return [SeatRecord()] * players
    if people > players:
        raise InputError(f"A table of {players} has room for 0 to {players} people, not {people}.")
    bots = dealer.line_up(spread_bots(setup.bots or [USUAL_BOT], players - people), setup)
    return [SeatRecord()] * people + [SeatRecord(bot=bot) for bot in bots]


def _seats_of_save(table: AnyTable, setup: Setup, dealer: Dealer) -> list[SeatRecord]:
    saved = [seat.bot for seat in table.seats() if seat.bot]
    bots = spread_bots(setup.bots, len(saved)) if setup.bots else [*map(dealer.bot_name, saved)]
    named = iter(dealer.line_up(bots, setup))
    return [
        SeatRecord(bot=next(named)) if seat.bot else SeatRecord(name=seat.name[:MAX_NAME])
        for seat in table.seats()
    ]


def starts_when_full(record: RoomRecord) -> bool:
    """Tell whether it is known how many people are coming."""
    return record.from_file or record.setup.humans is not None


def open_seat(record: RoomRecord) -> int | None:
    """Find the seat that a newcomer would take: a free one, or between games a bot's."""
    free = [at for at, seat in enumerate(record.seats) if seat.free]
    bots = [at for at, seat in enumerate(record.seats) if seat.bot and record.stage != "playing"]
    return next(iter(free + bots), None)


def with_person(record: RoomRecord, number: int, name: str, secret_hash: str) -> RoomRecord:
    """Give a seat to someone. The first of all is the host, as is whoever gets the host's back."""
    before = record.seats[number]
    record = changed(record, number, **asdict(SeatRecord(name=before.name)))
    record = renamed(record, number, name) if name.strip() else record
    record = changed(record, number, secret_hash=secret_hash, hinted=before.hinted)
    return replace(
        record,
        host=secret_hash if record.host in ("", before.secret_hash) else record.host,
        seat_changed=record.seat_changed or record.stage == "playing",
    )


def read_name(typed: str) -> str:
    """Read one person's name."""
    name, *more = read_names(typed, "That name will not do")
    if more:
        raise InputError("That name will not do: a name has no comma.")
    return name


def renamed(record: RoomRecord, number: int, typed: str) -> RoomRecord:
    """Give a seat a name that no one else at the table has."""
    name = read_name(typed)
    for at, seat in enumerate(record.seats):
        if at != number and visible_key(seat.name) == visible_key(name):
            if not seat.free:
                raise InputError(f"Someone at this table is called {quoted(name)} already.")
            record = changed(record, at, name="")
    return changed(record, number, name=name)


def without(record: RoomRecord, number: int) -> RoomRecord:
    """Free a seat. In a game, a bot plays it until someone takes it."""
    return changed(record, number, **asdict(SeatRecord(stand_in=record.stage == "playing")))


def filled_with_bots(record: RoomRecord, dealer: Dealer, present: Container[int]) -> RoomRecord:
    """Settle the seats for a game: the people in order, and then bots. Those `present` play."""
    seats, setup = record.seats, record.setup
    if record.from_file or record.match:
        kept = (_for_the_next_game(record, at, at in present) for at in range(len(seats)))
        return replace(record, seats=tuple(kept))
    people = [seat for seat in seats if seat.secret_hash]
    players = len(seats)
    if setup.players is None and setup.humans is None:
        players = _smallest_table(setup, dealer, max(len(people), USUAL_PLAYERS))
    bots = [*islice(cycle(setup.bots or [USUAL_BOT]), players - len(people))]
    others = [SeatRecord(bot=bot) for bot in dealer.line_up(bots, setup)]
    return replace(record, seats=(*people, *others))


def _for_the_next_game(record: RoomRecord, number: int, present: bool) -> SeatRecord:
    seat = record.seats[number]
    if seat.free:  # A save's seat is kept for its person, who may still come.
        return SeatRecord(bot=USUAL_BOT) if record.match else replace(seat, stand_in=True)
    stand_in = seat.stand_in and not present
    return SeatRecord(bot=seat.bot, name=seat.name, secret_hash=seat.secret_hash, stand_in=stand_in)


def _smallest_table(setup: Setup, dealer: Dealer, least: int) -> int:
    """Find a size that the cast suits. The largest was tried when the table was opened."""
    for players in range(least, dealer.sizes[-1]):
        try:
            dealer.deal(setup, players)
        except InputError:
            continue
        return players
    return dealer.sizes[-1]


def person_at(record: RoomRecord, number: int) -> SeatRecord:
    """Give a seat that a request names, which must be a person's."""
    if number >= len(record.seats):
        raise InputError(f"This table has {plural(len(record.seats), 'seat')}.")
    if not record.seats[number].secret_hash:
        raise InputError(f"No person sits in seat {number + 1}.")
    return record.seats[number]
