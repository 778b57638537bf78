"""A browser's record. For the server's owner that is the terminal's, and for others their own."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct

from citadels.common.record.journal import UNNAMED, Journal
from citadels.common.record.profiles import Profile, entered_lines, profiles, saved_game
from citadels.common.record.ratings import bot_ratings
from citadels.common.record.store import RecordStore
from citadels.common.record.summaries import GameSummary
from citadels.common.setup import Count, Word
from citadels.common.text import clean_name, fold
from citadels.online.links import hashed
from citadels.online.protocol import RefusalError, Secret
from citadels.table.puzzles import puzzle_infos

_GAME: Final = "citadels"


class Person(Struct, frozen=True, kw_only=True):
    """Whose record: a random secret that a browser has made, and the name that it goes by."""

    device: Secret
    name: Word = ""


class Recorded(Struct, frozen=True, kw_only=True):
    """A game in a person's record."""

    person: Person
    id: Word


class RecordName(Struct, frozen=True):
    """A name in a record, which is `earlier` if the browser had it before it was the owner's."""

    name: Word
    earlier: bool = False


class RecordRequest(Person, frozen=True, kw_only=True):
    """Asks for a person's figures, or for those of the name that is to be `shown`.

    Only a game makes a record. Until then, the browser keeps the puzzles that it has `solved`.
    """

    solved: Annotated[frozenset[Count], Meta(max_length=1000)] = frozenset()
    shown: RecordName | None = None


class RecordSummary(Struct, frozen=True, kw_only=True):
    """One name's figures, the bots' ratings to set beside them, and the record's other names."""

    profile: Profile | None
    bots: dict[str, int]
    others: list[RecordName]
    unkept: list[int]  # The puzzles that the browser must go on keeping.


class BrowserRecord:
    """Its methods wait for the disk, so they are for a thread."""

    def __init__(self, person: Person, folder: Path, most_records: int, *, owners: bool) -> None:
        """`folder` holds the browsers' own records."""
        own = RecordStore(folder / f"{hashed(person.device)[:32]}.sqlite3")
        self._stores = [RecordStore(), own] if owners else [own]  # Only the first is written.
        self._journal = Journal(_GAME, self._stores[0])
        self._name = clean_name(person.name[:100])
        self._folder, self._most_records, self._owners = folder, most_records, owners

    def standing(self, enquiry: RecordRequest) -> RecordSummary:
        """Take over the browser's puzzles, if there is a record for them, and sum a name up."""
        self._follow_name()
        solved = enquiry.solved & {each.number for each in puzzle_infos()}
        if solved and self._is_kept():
            for number in solved:
                self._journal.note_solved(self._name, number)
            solved -= self._journal.solved(self._name)
        shown = enquiry.shown or RecordName(self._name or self._journal.usual_name())
        found = {
            (fold(profile.name), at > 0): profile
            for at, store in enumerate(self._stores)
            for profile in profiles(_GAME, store)
        }
        return RecordSummary(
            profile=found.pop((fold(shown.name), shown.earlier), None),
            bots={level: rating.points for level, rating in bot_ratings(_GAME).items()},
            others=[RecordName(profile.name, earlier) for (_, earlier), profile in found.items()],
            unkept=sorted(solved),
        )

    def enter(
        self, account: GameSummary, seat: int, save: str, ended: float | None = None
    ) -> list[str]:
        """Count a seat's game, once however often it is told, and say what came of that."""
        self._check_room()
        self._follow_name()
        finishes = list(account.finishes)
        finishes[seat] = replace(finishes[seat], name=finishes[seat].name or self._name)
        named = replace(account, finishes=tuple(finishes))
        entered = self._journal.enter_hosted(named, seat, save, ended)
        if entered is None:
            raise RefusalError("storage", "The server cannot write to your record.")
        provisional = any(change.after.provisional for change in entered.changes)
        note = ["A rating with a ? is still settling."] if provisional else []
        return [f"{str(each).removesuffix('.')}." for each in entered_lines(entered)] + note

    def save_of(self, game_id: str) -> str:
        """Give the save of one of this record's games."""
        for store in self._stores:
            if save := saved_game(game_id, store):
                return save
        raise RefusalError("code", "Your record has no save of that game.")

    def seat_in(self, game_id: str) -> int:
        """Find the person's seat in one of this record's games, or else the first with a record."""
        query = (
            "SELECT seat FROM seats WHERE id = ? AND person IS NOT NULL ORDER BY person != ?, seat"
        )
        values = game_id, fold(self._name)
        for store in self._stores:
            if row := store.read(lambda database: database.execute(query, values).fetchone(), None):
                return int(row[0])
        return 0

    def _follow_name(self) -> None:
        """Give what was played without a name to the first new name that is typed."""
        if not self._name or self._journal.usual_name() != UNNAMED:
            return
        names = {fold(profile.name) for profile in profiles(None, self._stores[0])}
        if fold(UNNAMED) in names and fold(self._name) not in names:
            self._journal.rename(UNNAMED, self._name)
            # Or the record would look wiped to the same person in a terminal, who gives no name.
            self._journal.note_setup({"names": self._name})

    def _is_kept(self) -> bool:
        return self._owners or self._stores[0].exists()

    def _check_room(self) -> None:
        if not self._is_kept() and len(list(self._folder.glob("*.sqlite3"))) >= self._most_records:
            raise RefusalError("busy", f"This server keeps {self._most_records:,} records at most.")
