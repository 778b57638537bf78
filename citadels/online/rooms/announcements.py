"""What a room tells its people of each other and of its terms, in words."""

from typing import Final

from citadels.common.text import listed
from citadels.online.protocol import Notice, NoticeKind, Said
from citadels.online.rooms import seating
from citadels.online.rooms.room_record import Post, RoomRecord
from citadels.online.rooms.visitor import PendingClaim

_UNRATED: Final = "A seat has changed hands, so this game is rated for no one."
_NOTICES: Final[dict[NoticeKind, str]] = {
    "seated": "{name} has taken seat {seat}.",
    "given": "{other} has given seat {seat} to {name}.",
    "given_back": "{other} has given {name} their seat back.",
    "unrated": _UNRATED,
    "left": "{name} has left for now.",
    "gave_up": "{name} has left, and seat {seat} is free.",
    "removed": "{name} was removed from the table.",
    "bot": "A bot plays for {name}.",
    "bot_for": "A bot plays for {name}, as {other} asked.",
    "back": "{name} has taken their seat back.",
    "renamed": "{other} is now called {name}.",
    "locked": "The table is locked.",
    "unlocked": "The table is open again.",
    "again": "{name} would like a rematch.",
    "host": "{name} is the host now.",
    "claim": "{text}",
    "declined": "{other} has declined to give seat {seat} away.",
    "withdrawn": "The request for seat {seat} has been withdrawn.",
    "away": "{name} is away.",
    "returned": "{name} is back.",
}
_TO_ONESELF: Final[dict[NoticeKind, str]] = {
    "seated": "You have taken seat {seat}.",
    "given": "{other} has given you seat {seat}.",
    "given_back": "{other} has given you your seat back.",
    "left": "You left for a while.",
    "gave_up": "You have given up your seat.",
    "bot": "A bot plays your seat.",
    "bot_for": "A bot plays your seat, as {other} asked.",
    "back": "You have your seat back.",
    "removed": "You were removed from the table.",
    "host": "You are the host now.",
    "claim": "You have asked for seat {seat}, and wait for the host to agree.",
}


def about(record: RoomRecord, kind: NoticeKind, seat: int, other: str = "") -> Post:
    """Make a notice about whoever has a seat in this record."""
    name, secret_hash = seating.name_at(record, seat), record.seats[seat].secret_hash
    return Post(kind=kind, seat=seat, name=name, secret_hash=secret_hash, other=other)


def message_of(post: Post, secret_hash: str, seat: int | None) -> Said | Notice:
    """Give a post as it is told to the holder of a secret, who follows a seat's events."""
    after = post.after[-1 if seat is None else seat] if post.after else 0
    number, match = post.number, post.match
    if post.kind == "said":
        at = post.seat or 0
        return Said(
            number=number, seat=at, name=post.name, text=post.text, match=match, after=after
        )
    own = secret_hash and secret_hash == post.secret_hash and _TO_ONESELF.get(post.kind)
    fields = {"name": post.name, "other": post.other, "text": post.text}
    text = (own or _NOTICES[post.kind]).format(seat=(post.seat or 0) + 1, **fields)
    return Notice(
        number=number, kind=post.kind, seat=post.seat, text=text, match=match, after=after
    )


def claim_text(record: RoomRecord, claim: PendingClaim, result_waits: bool) -> str:
    """Say what the host is asked to agree to."""
    seat, name = claim.seat, claim.name
    if record.seats[seat].bot:
        text = f"{name or 'Someone'} asks to take over the bot's seat {seat + 1}."
    else:
        text = f"Someone says that they are {name}, and asks for seat {seat + 1} back."
    if result_waits:
        text += " The result that waits for them goes with it."
    costs_the_rating = record.stage == "playing" and not (record.known_deal or record.seat_changed)
    return f"{text} The game would then be rated for no one." if costs_the_rating else text


def terms(record: RoomRecord) -> tuple[str, ...]:
    """Say what everyone at a table should know of it."""
    shared, clock = sum(not seat.bot for seat in record.seats) > 1, record.setup.clock
    known = record.known_deal
    holding = {
        "The deal was not left to chance, so the host may know it.": known and record.match < 2,
        "This deal has been played before, so everyone may know it.": known and record.match > 1,
        "Hints are allowed at this table.": shared and record.allows_hints,
        f"After {clock} seconds, a bot makes an overdue move.": clock,
        _UNRATED: record.seat_changed,
    }
    return tuple(term for term, holds in holding.items() if holds)


def status_text(record: RoomRecord, you: int | None, awaited: int | None, results: int) -> str:
    """Say in a line whom a table waits for."""
    others = seating.company(record, you)
    if you is None:
        return "A result waits for you."
    if record.stage == "lobby":
        state = "The game has not begun."
    elif record.over:
        state = "The game is over."
    elif awaited is None:  # Its store is still of format 1.
        state = "It is from an earlier release."
    elif record.seats[awaited].bot or record.seats[awaited].stand_in:
        state = "It is a bot's move."
    else:
        whose = "your" if awaited == you else f"{seating.name_at(record, awaited)}'s"
        state = f"It is {whose} move."
    company = f"With {listed(others)}. " if others else "Against the bots. " if record.match else ""
    return company + state + (" A result waits for you." if results else "")
