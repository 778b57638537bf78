"""A browser's lessons and puzzles.

The server keeps nothing of these. Each request has all that went before, and is played from the
start in a worker process.
"""

from dataclasses import replace
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from citadels.common import wire
from citadels.common.setup import Count, Word
from citadels.common.table import Names
from citadels.common.wording import Text
from citadels.presenting.captions import captions_of
from citadels.presenting.options import Offers
from citadels.presenting.updates import GameInfo, Snapshot, Update
from citadels.presenting.words import Words
from citadels.table.adapter import CitadelsTable
from citadels.table.lessons import LessonTable
from citadels.table.practice import PracticeTable
from citadels.table.puzzles import PuzzleTable, find_puzzle

_MOST_MOVES: Final = 100


class Attempt(Struct, frozen=True, kw_only=True):
    """A lesson or a puzzle, with the ids of the moves so far."""

    kind: Literal["lesson", "puzzle"]
    number: Count
    moves: Annotated[tuple[Word, ...], Meta(max_length=_MOST_MOVES)] = ()
    since: Count = 0
    spoilt: bool = False  # The puzzle's answer has been seen.


class Frame(Struct, frozen=True):
    """One moment of a game."""

    update: Update
    words: Words


class Progress(Struct, frozen=True, kw_only=True):
    """Where an attempt stands. It is over once there is a `verdict`."""

    info: GameInfo = field(name="box")
    scene: Frame
    who: object
    title: Text
    introduction: tuple[Text, ...]
    tip: Text
    verdict: tuple[Text, ...]
    solved: bool
    answer: list[str]


def progress(attempt: Attempt) -> bytes:
    """Play an attempt."""
    table: PracticeTable = (
        LessonTable(attempt.number)
        if attempt.kind == "lesson"
        else PuzzleTable(find_puzzle(str(attempt.number)), "")
    )
    answer = table.answer() if attempt.spoilt else ()
    table.replay(attempt.moves)
    update, over = table.update(table.seat, attempt.since), table.attempt_is_over()
    if over:
        update = replace(update, question=None)
    found = Progress(
        info=table.info(),
        scene=Frame(update, table.words(update)),
        who=table.who(table.seat),
        title=table.title,
        introduction=table.introduction,
        tip=table.tip(),
        verdict=table.verdict() if over else (),
        solved=table.is_solved(),
        answer=[label_of(table, table.seat, turn, [turn.move]) for turn in answer],
    )
    return encoded(found, table)


def encoded(value: object, table: CitadelsTable) -> bytes:
    """Write an answer as JSON, with the table's names and the cards' bare ones."""
    return wire.encode(value, Names(table.seats()).reader._replace(draws_cards=True))


def label_of(table: CitadelsTable, seat: int, turn: Snapshot, ids: list[str]) -> str:
    """Word a move of another moment."""
    offers = Offers(table.info(), Names(table.seats()), seat, turn.position, turn.question)
    captions = captions_of(offers)
    return "; ".join(captions[each].label for each in ids)
