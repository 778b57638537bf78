"""Who sits where. Each function gives a room's next record, and changes nothing."""

import re
from collections.abc import Container, Iterable
from itertools import cycle, islice
from typing import Any

from msgspec.structs import asdict, replace

from citadels.common.definition import AnyGame
from citadels.common.errors import InputError
from citadels.common.names import MAX_NAME, read_names
from citadels.common.seeds import seed_for
from citadels.common.setup import USUAL_BOT, USUAL_PLAYERS, Setup
from citadels.common.table import AnyTable, Names, Occupant
from citadels.common.text import quoted, visible_key
from citadels.online.links import fresh_token
from citadels.online.protocol import Opening
from citadels.online.rooms.room_record import RoomRecord, SeatRecord


def seat_of(record: RoomRecord, secret_hash: str) -> int | None:
    """Find the seat that a secret opens."""
    hashes = [seat.secret_hash for seat in record.seats]
    return hashes.index(secret_hash) if secret_hash and secret_hash in hashes else None


def players_of(record: RoomRecord) -> list[Occupant]:
    """Give the seats as a table and its save know them, without the folder of a user's bot."""
    return [Occupant(s.bot and re.split(r"[/\\]", s.bot)[-1], s.name) for s in record.seats]


def name_at(record: RoomRecord, number: int) -> str:
    """Give what a seat is called."""
    return Names([Occupant(None, seat.name) for seat in record.seats])[number]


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


def seat_by_name(record: RoomRecord, name: str) -> int | None:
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


def empty_room(code: str, opening: Opening, game: AnyGame, loaded: AnyTable | None) -> RoomRecord:
    """Lay out the seats that an opening asks for, or refuse what no deal would suit."""
    bots = tuple(map(game.bot_name, opening.setup.bots))
    setup = replace(opening.setup, bots=bots)
    if loaded is None:
        _check_rule_options(setup, game)
        seats = _seats_asked_for(setup, game)
    elif setup != Setup(bots=bots, hints=setup.hints, clock=setup.clock):
        raise InputError("A save settles the players, the deal and the rules.")
    elif loaded.is_over():
        raise InputError("That game is over, so there is nothing to host.")
    else:
        seats = _seats_of_save(loaded, setup, game)
    return RoomRecord(
        code=code,
        game=game.name,
        setup=setup,
        seats=tuple(seats),
        host="",
        ticket=fresh_token(),
        from_file=loaded is not None,
        known_deal=loaded is not None or setup.seed is not None,
    )


def _seats_asked_for(setup: Setup, game: AnyGame) -> list[SeatRecord]:
    people, players = setup.humans, setup.players
    if players is None:
        players = game.table_sizes[-1] if people is None else max(people, USUAL_PLAYERS)
    game.deal(setup, players, seed_for(setup.seed))
    if people is None:
        return [SeatRecord()] * players
    bots = game.new_players(setup.bots, people, players, seed_for(setup.seed).value)
    return [SeatRecord(bot=bot) for bot in bots]


def _check_rule_options(setup: Setup, game: AnyGame) -> None:
    shared = ("players", "humans", "bots", "seed", "hints", "clock")
    given = [name for name, usual in asdict(Setup()).items() if getattr(setup, name) != usual]
    for name in given:
        if name not in (*shared, *game.rule_options):
            raise InputError(
                "{option} is no option of {game}.", option=quoted(name), game=game.title
            )


def _seats_of_save(table: AnyTable, setup: Setup, game: AnyGame) -> list[SeatRecord]:
    seats = table.seats()
    saved = [s.bot and (s.bot if setup.bots else game.bot_name(s.bot)) for s in seats]
    bots = game.with_bots(saved, setup.bots, seed_for(None).value)
    return [
        SeatRecord(bot=bot) if bot else SeatRecord(name=seat.name[:MAX_NAME])
        for bot, seat in zip(bots, seats, strict=True)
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
    name, *more = read_names(typed)
    if more:
        raise InputError("A name has no comma.")
    return name


def renamed(record: RoomRecord, number: int, typed: str) -> RoomRecord:
    """Give a seat a name that no one else at the table has."""
    name = read_name(typed)
    for at, seat in enumerate(record.seats):
        if at != number and visible_key(seat.name) == visible_key(name):
            if not seat.free:
                raise InputError(
                    "Someone at this table is called {name} already.", name=quoted(name)
                )
            record = changed(record, at, name="")
    return changed(record, number, name=name)


def without(record: RoomRecord, number: int) -> RoomRecord:
    """Free a seat. In a game, a bot plays it until someone takes it."""
    return changed(record, number, **asdict(SeatRecord(stand_in=record.stage == "playing")))


def filled_with_bots(record: RoomRecord, game: AnyGame, present: Container[int]) -> RoomRecord:
    """Settle the seats for a game: the people in order, and then bots. Those `present` play."""
    seats, setup = record.seats, record.setup
    if record.from_file or record.match:
        kept = (_for_the_next_game(record, at, at in present) for at in range(len(seats)))
        return replace(record, seats=tuple(kept))
    people = [seat for seat in seats if seat.secret_hash]
    players = len(seats)
    if setup.players is None and setup.humans is None:
        players = _smallest_table(setup, game, max(len(people), USUAL_PLAYERS))
    bots = [*islice(cycle(setup.bots or [USUAL_BOT]), players - len(people))]
    others = [SeatRecord(bot=bot) for bot in game.line_up(bots, seed_for(setup.seed).value)]
    return replace(record, seats=(*people, *others))


def _for_the_next_game(record: RoomRecord, number: int, present: bool) -> SeatRecord:
    seat = record.seats[number]
    if seat.free:  # A save's seat is kept for its person, who may still come.
        return SeatRecord(bot=USUAL_BOT) if record.match else replace(seat, stand_in=True)
    stand_in = seat.stand_in and not present
    return SeatRecord(bot=seat.bot, name=seat.name, secret_hash=seat.secret_hash, stand_in=stand_in)


def _smallest_table(setup: Setup, game: AnyGame, least: int) -> int:
    """Find a size that the cast suits. The largest was tried when the table was opened."""
    for players in range(least, game.table_sizes[-1]):
        try:
            game.deal(setup, players, seed_for(setup.seed))
        except InputError:
            continue
        return players
    return game.table_sizes[-1]


def person_at(record: RoomRecord, number: int) -> SeatRecord:
    """Give a seat that a request names, which must be a person's."""
    if number >= len(record.seats):
        raise InputError("This table has {seats} seats.", seats=len(record.seats))
    if not record.seats[number].secret_hash:
        raise InputError("No person sits in seat {seat}.", seat=number + 1)
    return record.seats[number]
