"""Words for the room: who sits where, what has changed, and who is awaited."""

from collections.abc import Iterator
from typing import Final

from citadels.common.lines import Line, Span, line
from citadels.common.table import Names, Seat
from citadels.common.text import listed, plural
from citadels.online.protocol import Chair, Room, Said

KNOWN_DEAL: Final = "The deal was not left to chance, so the host may know it."
_QR_BORDER: Final = 2


def names_in(room: Room) -> Names:
    """Give what the seats are called."""
    return Names([Seat(chair.bot, chair.name) for chair in room.seats])


def seat_lines(room: Room) -> list[Line]:
    """List the seats, and how many look on. A lobby's free seats are summed up."""
    names, lines = names_in(room), []
    for seat, chair in enumerate(room.seats):
        if not (chair.free and room.stage == "lobby"):
            marks = {
                f"bot: {chair.bot}": chair.bot is not None,
                "you": seat == room.you,
                "host": seat == room.host,
                "free": chair.free,
                "away": chair.away,
                "a bot stands in": chair.stand_in,
                "wants a rematch": chair.again,
            }
            notes = ", ".join(mark for mark, holds in marks.items() if holds)
            lines.append(line(f"{seat + 1}. ", names.span(seat), notes and f" ({notes})"))
    free = _free(room) if room.stage == "lobby" else 0
    lines += [line(f"{plural(free, 'seat is', 'seats are')} free.")] * bool(free)
    return lines + [line(f"{plural(room.onlookers, 'onlooker')}.")] * bool(room.onlookers)


def terms(room: Room) -> list[str]:
    """Say what everyone at a table should know of it."""
    return [
        *[KNOWN_DEAL] * room.known_deal,
        *["Hints are allowed at this table."] * (room.hints and _people(room) > 1),
        *[f"After {room.clock} seconds, a bot makes an overdue move."] * bool(room.clock),
    ]


def lobby_advice(room: Room) -> Iterator[str]:
    """Say what a lobby waits for, if anything."""
    if not room.starts_when_full and _is_host(room):
        yield "Type start when everyone is here. Bots fill the other seats."
    elif not room.starts_when_full:
        yield "The host starts the game when everyone is here."
    elif free := _free(room):
        yield f"The game starts when {plural(free, 'more has', 'more have')} sat down."


def lobby_status(room: Room) -> str:
    """Sum a lobby up for the status line."""
    names = names_in(room)
    seated = [names[seat] for seat, chair in enumerate(room.seats) if _is_person(chair)]
    commands = "start, say, help" if room.you == room.host else "say, help"
    return f" Lobby | {commands} | {', '.join(seated)} "


def changes(before: Room, now: Room) -> Iterator[str]:
    """Tell what has changed in a room."""
    if now.trouble != before.trouble:
        yield f"The game waits. {now.trouble}" if now.trouble else "The game goes on."
    if now.locked != before.locked:
        yield f"The table is {'locked' if now.locked else 'open again'}."
    if before.stage == "lobby" != now.stage:
        return  # The seats have closed up, and the game introduces them.
    for seat, (was, chair) in enumerate(zip(before.seats, now.seats, strict=False)):
        old, name = names_in(before)[seat], names_in(now)[seat]
        if was.free != chair.free:
            yield f"{old} was removed." if chair.free else f"{name} has taken seat {seat + 1}."
        elif chair.free:
            continue
        elif old != name:
            yield f"{old} is now called {name}."
        elif was.stand_in != chair.stand_in:
            yield _stand_in(name, chair, own=seat == now.you)
        elif was.away != chair.away and seat != now.you:
            yield f"{name} is {'away' if chair.away else 'back'}."
        elif chair.again and not was.again:
            yield f"{name} would like a rematch."
    if now.host != before.host and now.host is not None:
        who = "You are" if now.host == now.you else f"{names_in(now)[now.host]} is"
        yield f"{who} the host now."


def waiting_for(room: Room, awaited: int) -> str:
    """Say who holds the game up."""
    chair = room.seats[awaited]
    state = " (a bot stands in)" if chair.stand_in else " (away)" * chair.away
    return f"Waiting for {names_in(room)[awaited]}{state}"


def advice_on_absence(room: Room, awaited: int) -> list[str]:
    """Tell the host how to go on without someone who is awaited and away."""
    chair = room.seats[awaited]
    stuck = chair.away and not chair.stand_in and _is_host(room)
    return [f"To have a bot play for {names_in(room)[awaited]}, type: bot {awaited + 1}"] * stuck


def time_ran_out(room: Room, seat: int) -> str:
    """Say that the clock has had a bot move for someone."""
    who = "you" if seat == room.you else names_in(room)[seat]
    return f"Time ran out, so a bot moved for {who}."


def absentees(room: Room, but: int | None) -> str:
    """Name those who are away."""
    names = names_in(room)
    away = [names[seat] for seat, chair in enumerate(room.seats) if chair.away and seat != but]
    return f"Away: {listed(away)}" if away else ""


def talk_line(said: Said) -> Line:
    """Write a line of table talk."""
    name = Names([Seat(None)] * said.seat + [Seat(None, said.name)]).span(said.seat)
    return line(name, Span(" says: ", "quiet"), said.text, hang=4)


def qr_lines(link: str) -> list[Line]:
    """Draw a link's QR code, dark on light whatever the terminal's own colours are."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_QR_BORDER)]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    drawn = ("".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    return [line(Span(text, "color(16) on color(231)"), tone="picture") for text in drawn]


def _stand_in(name: str, chair: Chair, *, own: bool) -> str:
    if own:
        return "A bot plays your seat. Type back to take it." if chair.stand_in else "You are back."
    return f"A bot plays for {name}." if chair.stand_in else f"{name} is back."


def _is_host(room: Room) -> bool:
    return room.you is not None and room.you == room.host


def _is_person(chair: Chair) -> bool:
    return chair.bot is None and not chair.free


def _people(room: Room) -> int:
    return sum(chair.bot is None for chair in room.seats)


def _free(room: Room) -> int:
    return sum(chair.free for chair in room.seats)
