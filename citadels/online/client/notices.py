"""Words for the room: who sits where, what has changed, and who is awaited."""

from collections.abc import Iterator
from typing import Final

from citadels.common.lines import Line, Span, line
from citadels.common.table import Names, Seat
from citadels.common.text import listed, plural
from citadels.online.protocol import Notice, RoomMessage, Said, SeatView

_ANSWERING_A_CLAIM: Final = "Type admit to agree, or decline."
_QR_BORDER: Final = 2


def names_in(room: RoomMessage) -> Names:
    """Give what the seats are called."""
    return Names([Seat(chair.bot, chair.name) for chair in room.seats])


def seat_lines(room: RoomMessage) -> list[Line]:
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
                "a result waits": chair.result_waits,
            }
            notes = ", ".join(mark for mark, holds in marks.items() if holds)
            lines.append(line(f"{seat + 1}. ", names.span(seat), notes and f" ({notes})"))
    free = _free(room) if room.stage == "lobby" else 0
    lines += [line(f"{plural(free, 'seat is', 'seats are')} free.")] * bool(free)
    return lines + [line(f"{plural(room.onlookers, 'onlooker')}.")] * bool(room.onlookers)


def lobby_advice(room: RoomMessage) -> Iterator[str]:
    """Say what a lobby waits for, if anything."""
    if not room.starts_when_full and _is_host(room):
        yield "Type start when everyone is here. Bots fill the other seats."
    elif not room.starts_when_full:
        yield "The host starts the game when everyone is here."
    elif free := _free(room):
        yield f"The game starts when {plural(free, 'more has', 'more have')} sat down."


def lobby_status(room: RoomMessage) -> str:
    """Sum a lobby up for the status line."""
    names = names_in(room)
    seated = [names[seat] for seat, chair in enumerate(room.seats) if _is_person(chair)]
    commands = "start, say, help" if room.you == room.host else "say, help"
    return f" Lobby | {commands} | {', '.join(seated)} "


def trouble_changes(before: RoomMessage, now: RoomMessage) -> Iterator[str]:
    """Tell that a game has stopped, or goes on."""
    if now.trouble != before.trouble:
        yield f"The game waits. {now.trouble}" if now.trouble else "The game goes on."


def notice_lines(notice: Notice, room: RoomMessage) -> Iterator[str]:
    """Give a notice, and what its reader can type about it."""
    yield notice.text
    if notice.kind in ("bot", "bot_for") and notice.seat == room.you:
        yield "Type back to take it."
    if notice.kind == "claim" and _may_decide(room):
        yield _ANSWERING_A_CLAIM


def open_claims(room: RoomMessage) -> list[str]:
    """Tell someone who has just come of the claims that wait."""
    texts = [claim.text for claim in room.claims] if room.you is not None else []
    return [*texts, _ANSWERING_A_CLAIM] if texts and _may_decide(room) else texts


def results_waiting(room: RoomMessage) -> list[str]:
    """Tell the server's owner who has not had a result."""
    names = [names_in(room)[seat] for seat, chair in enumerate(room.seats) if chair.result_waits]
    return [f"The result waits for {listed(names)}, until they join again."] if names else []


def waiting_for(room: RoomMessage, awaited: int) -> str:
    """Say who holds the game up."""
    chair = room.seats[awaited]
    state = " (a bot stands in)" if chair.stand_in else " (away)" * chair.away
    return f"Waiting for {names_in(room)[awaited]}{state}"


def advice_on_absence(room: RoomMessage, awaited: int) -> list[str]:
    """Tell whoever may decide it how to go on without someone who is awaited and away."""
    chair = room.seats[awaited]
    stuck = chair.away and not chair.stand_in and _may_decide(room)
    return [f"To have a bot play for {names_in(room)[awaited]}, type: bot {awaited + 1}"] * stuck


def time_ran_out(room: RoomMessage, seat: int) -> str:
    """Say that the clock has had a bot move for someone."""
    who = "you" if seat == room.you else names_in(room)[seat]
    return f"Time ran out, so a bot moved for {who}."


def absentees(room: RoomMessage, but: int | None) -> str:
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


def _may_decide(room: RoomMessage) -> bool:
    """Tell whether this client's person may unblock the table: as its host, or in their absence."""
    return _is_host(room) or (
        room.you is not None and (room.host is None or room.seats[room.host].away)
    )


def _is_host(room: RoomMessage) -> bool:
    return room.you is not None and room.you == room.host


def _is_person(chair: SeatView) -> bool:
    return chair.bot is None and not chair.free


def _free(room: RoomMessage) -> int:
    return sum(chair.free for chair in room.seats)
