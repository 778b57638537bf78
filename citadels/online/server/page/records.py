"""A browser's record. On the server's own machine that is the terminal's, and elsewhere its own."""

from dataclasses import replace
from pathlib import Path
from typing import Final

from msgspec import Struct

from citadels.common.errors import InputError
from citadels.common.record.accounts import Account
from citadels.common.record.journal import Journal
from citadels.common.record.profiles import Profile, entered_lines, profiles
from citadels.common.record.ratings import bot_ratings
from citadels.common.record.store import Store
from citadels.common.text import fold, one_line
from citadels.engine.moves import MAX_SEATS
from citadels.online.protocol import Count, RefusalError, Secret, Word
from citadels.online.server.seating import hashed

_GAME: Final = "citadels"
_MOST_NUMBER: Final = 10**6
_MOST_LETTERS: Final = 10_000


class Person(Struct, frozen=True, kw_only=True):
    """Whose record: a random secret that a browser has made, and the name that it goes by."""

    device: Secret
    name: Word = ""


class Played(Struct, frozen=True, kw_only=True):
    """A finished game, as the table told it to one seat."""

    person: Person
    account: Account
    seat: Count


class Standing(Struct, frozen=True):
    """A person's record, and the bots' ratings to set beside it."""

    profile: Profile | None
    bots: dict[str, int]


class Record:
    """Its methods wait for the disk, so they are for a thread."""

    def __init__(self, person: Person, folder: Path | None, most_records: int) -> None:
        """`folder` holds the records of other machines. Without it, this is the machine's own."""
        self._store = Store(folder and folder / f"{hashed(person.device)[:32]}.sqlite3")
        self._journal = Journal(_GAME, self._store)
        self._name = one_line(person.name[:100])
        self._folder, self._most_records = folder, most_records

    def standing(self) -> Standing:
        """Sum the record up."""
        name = fold(self._name or self._journal.usual_name())
        found = [each for each in profiles(_GAME, self._store) if fold(each.name) == name]
        bots = {level: rating.points for level, rating in bot_ratings(_GAME).items()}
        return Standing(next(iter(found), None), bots)

    def enter(self, played: Played) -> list[str]:
        """Count a game, once however often it is sent, and say what came of that."""
        account, seat = played.account, played.seat
        _check(account, seat)
        self._check_room()
        finishes = list(account.finishes)
        finishes[seat] = replace(finishes[seat], name=self._name)
        entered = self._journal.enter_hosted(replace(account, finishes=tuple(finishes)), seat)
        if entered is None:
            raise RefusalError("storage", "The server cannot write to your record.")
        provisional = any(change.after.provisional for change in entered.changes)
        note = ["A rating with a ? is still settling."] * provisional
        return [f"{str(each).removesuffix('.')}." for each in entered_lines(entered)] + note

    def note_solved(self, number: int) -> None:
        """Remember a puzzle."""
        self._check_room()
        self._journal.note_solved(self._name, number)

    def _check_room(self) -> None:
        if self._folder is None or self._store.exists():
            return
        if len(list(self._folder.glob("*.sqlite3"))) >= self._most_records:
            raise RefusalError("busy", f"This server keeps {self._most_records:,} records at most.")


def _check(account: Account, seat: int) -> None:
    """A person can only cheat their own record, but nothing that they send may damage it."""
    finishes = account.finishes
    services = [service for each in finishes for service in each.services]
    counts = [number for each in finishes for number in (each.place, each.points)]
    counts += [number for each in services for number in (each.picks, each.killed, each.built)]
    sound = (
        seat < len(finishes) <= MAX_SEATS
        and len(finishes) > 1
        and finishes[seat].bot is None
        and all(abs(number) < _MOST_NUMBER for number in counts)
        and all(service.picks > 0 for service in services)
        and all(len({s.character for s in f.services}) == len(f.services) for f in finishes)
        and len(repr(account)) < _MOST_LETTERS
    )
    if not sound:
        raise InputError("That is not the account of a finished game.")
