"""A browser's lessons and puzzles.

The server keeps nothing of these. Each request has all that went before, and is played from the
start in a worker process.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from citadels.common.errors import InputError
from citadels.common.setup import Count, Word
from citadels.common.table import Choice, Names
from citadels.presenting import puzzles
from citadels.presenting.lessons import LESSONS, moment_of
from citadels.presenting.options import Offers
from citadels.presenting.reports import round_goes_on
from citadels.presenting.updates import GameInfo, Snapshot, Update
from citadels.presenting.words import Words, by_name, captions_of
from citadels.table.adapter import CitadelsTable
from citadels.table.lessons import lesson_table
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
    title: str
    introduction: tuple[str, ...]
    tip: str
    verdict: tuple[str, ...]
    solved: bool = False
    answer: tuple[str, ...] = ()


def progress(attempt: Attempt) -> Progress:
    """Play an attempt."""
    return _lesson(attempt) if attempt.kind == "lesson" else _puzzle(attempt)


def _lesson(attempt: Attempt) -> Progress:
    if not 1 <= attempt.number <= len(LESSONS):
        raise InputError(f"The lessons run from 1 to {len(LESSONS)}.")
    lesson = LESSONS[attempt.number - 1]
    table = lesson_table(lesson.scenario, lesson.opponents_like)
    update, info = _played(table, attempt), table.info()
    return Progress(
        info=info,
        scene=Frame(update, table.words(update)),
        who=table.who(0),
        title=f"Lesson {attempt.number} of {len(LESSONS)}: {lesson.title}",
        introduction=tuple(by_name(info, text) for text in lesson.introduction),
        tip=lesson.tips.get(moment_of(update), ""),
        verdict=() if update.question else (lesson.verdict(table.update(0, 0)), lesson.moral),
    )


def _puzzle(attempt: Attempt) -> Progress:
    table = PuzzleTable(find_puzzle(str(attempt.number)), "")
    update, [seat] = _played(table, attempt), table.people()
    verdict = None if update.question else table.verdict()
    told = verdict and puzzles.verdict_text(verdict, table.theme(), spoilt=attempt.spoilt)
    answer = table.answer() if attempt.spoilt else ()
    return Progress(
        info=table.info(),
        scene=Frame(update, table.words(update)),
        who=table.who(seat),
        title=f"Puzzle {attempt.number} ({table.puzzle_info().difficulty})",
        introduction=(puzzles.TASK,),
        tip=f"The idea: {table.theme()}.",
        verdict=(told,) if told else (),
        solved=verdict == "solved" and not attempt.spoilt,
        answer=tuple(label_of(table, seat, turn, [turn.move]) for turn in answer),
    )


def _played(table: CitadelsTable, attempt: Attempt) -> Update:
    """Make an attempt's moves, and the bots' after each, as far as the end of the round."""
    [seat], info = table.people(), table.info()

    def run_on() -> None:
        while table.awaited() != seat and not table.is_over():
            now = table.update(seat)
            if now.paused and not round_goes_on(info, now.position):
                return
            table.advance()

    run_on()
    for option in attempt.moves:
        table.submit(seat, table.version, [Choice(option)])
        table.acknowledge(seat, table.update(seat).told)
        run_on()
    return table.update(seat, attempt.since)


def label_of(table: CitadelsTable, seat: int, turn: Snapshot, ids: list[str]) -> str:
    """Word a move of another moment."""
    offers = Offers(table.info(), Names(table.seats()), seat, turn.position, turn.question)
    captions = captions_of(offers)
    return "; ".join(captions[each].label for each in ids)
