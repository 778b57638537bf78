"""What a browser does away from any table: lessons, puzzles, and going over a save.

The server keeps nothing of these. Each request has all that went before, and is played from the
start in a worker process.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from citadels.common.errors import InputError
from citadels.common.files.documents import parse_document
from citadels.common.files.reading import decode
from citadels.common.table import Choice, Names
from citadels.online.protocol import Count, Word
from citadels.presenting import puzzles
from citadels.presenting.lessons import LESSONS, moment_of
from citadels.presenting.options import Offers
from citadels.presenting.reports import occasion, riddle_line, round_goes_on
from citadels.presenting.updates import Advice, Box, Pick, Position, Turn, Update
from citadels.presenting.words import Words, by_name, captions_of
from citadels.storage.records import Sitting
from citadels.storage.saves import read_sitting
from citadels.table.adapter import CitadelsTable
from citadels.table.hosting import lesson_table
from citadels.table.puzzles import PuzzleTable, find_puzzle
from citadels.table.recording import Recording

_MOST_MOVES: Final = 100


class Attempt(Struct, frozen=True, kw_only=True):
    """A lesson or a puzzle, with the ids of the moves so far."""

    kind: Literal["lesson", "puzzle"]
    number: Count
    moves: Annotated[tuple[Word, ...], Meta(max_length=_MOST_MOVES)] = ()
    since: Count = 0
    spoilt: bool = False  # The puzzle's answer has been seen.


class Scene(Struct, frozen=True):
    """One moment of a game."""

    update: Update
    words: Words


class Progress(Struct, frozen=True, kw_only=True):
    """Where an attempt stands. It is over once there is a `verdict`."""

    box: Box
    scene: Scene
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
    update, box = _played(table, attempt), table.box()
    return Progress(
        box=box,
        scene=Scene(update, table.words(update)),
        who=table.who(0),
        title=f"Lesson {attempt.number} of {len(LESSONS)}: {lesson.title}",
        introduction=tuple(by_name(box, text) for text in lesson.introduction),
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
        box=table.box(),
        scene=Scene(update, table.words(update)),
        who=table.who(seat),
        title=f"Puzzle {riddle_line(table.riddle())}",
        introduction=(puzzles.TASK,),
        tip=f"The idea: {table.theme()}.",
        verdict=(told,) if told else (),
        solved=verdict == "solved" and not attempt.spoilt,
        answer=tuple(_label(table, seat, turn, [turn.move]) for turn in answer),
    )


def _played(table: CitadelsTable, attempt: Attempt) -> Update:
    """Make an attempt's moves, and the bots' after each, as far as the end of the round."""
    [seat], box = table.people(), table.box()

    def run_on() -> None:
        while table.awaited() != seat and not table.is_over():
            now = table.update(seat)
            if now.paused and not round_goes_on(box, now.position):
                return
            table.advance()

    run_on()
    for option in attempt.moves:
        table.submit(seat, table.version, [Choice(option)])
        table.acknowledge(seat, table.update(seat).told)
        run_on()
    return table.update(seat, attempt.since)


def _label(table: CitadelsTable, seat: int, turn: Turn, ids: list[str]) -> str:
    offers = Offers(table.box(), Names(table.seats()), seat, turn.position, turn.question)
    captions = captions_of(offers)
    return "; ".join(captions[each].label for each in ids)


class Upload(Struct, frozen=True):
    """A file that has been read as a save."""

    save: str
    over: bool
    round: int
    players: int
    people: int


def uploaded(file: bytes) -> Upload:
    """Read a file, however it was saved."""
    try:
        text = decode(file).text
    except InputError as error:
        raise InputError(f"Cannot read that file: {error}.") from None
    table = CitadelsTable(_sitting(text), {})
    number = table.update(None).position.round
    return Upload(text, table.is_over(), number, len(table.seats()), len(table.people()))


def _sitting(save: str) -> Sitting:
    return read_sitting(parse_document(save, "that file"), "that file")


class Excerpt(Struct, frozen=True):
    """Asks for one round of a save, or for its first."""

    save: str
    round: Count = 0


class Round(Struct, frozen=True, kw_only=True):
    """The steps of one round, among those from the `first` round to the `last`."""

    box: Box
    steps: list[Scene]
    first: int
    last: int
    doubt: str


def round_of(excerpt: Excerpt) -> Round:
    """Cut a round into the steps that `citadels replay` takes."""
    recording = Recording(_sitting(excerpt.save))
    rounds, seat = recording.rounds(), next(iter(recording.people()), None)
    number = next((each for each in rounds if each >= excerpt.round), rounds[-1])
    steps = []
    for step in (step for step, each in enumerate(rounds) if each == number):
        recording.go_to(step)
        update = recording.update(seat)
        steps.append(Scene(update, recording.words(update)))
    doubt = recording.doubt if number == rounds[-1] else ""
    return Round(box=recording.box(), steps=steps, first=rounds[0], last=rounds[-1], doubt=doubt)


class Finished(Struct, frozen=True):
    """Asks for the review of one seat in a save."""

    save: str
    seat: Count


class Judged(Struct, frozen=True):
    """A move, and its chance to win."""

    label: str
    chance: float
    reason: str


class Slip(Struct, frozen=True):
    """A costly decision."""

    occasion: str
    position: Position
    played: Judged
    better: Judged
    close: bool


class Report(Struct, frozen=True):
    """A review in words, with everyone's picks."""

    chances: tuple[tuple[int, float], ...]
    decisions: int
    slips: list[Slip]
    picks: tuple[Pick, ...]


def report(finished: Finished) -> Report:
    """Go over a seat's game."""
    table, seat = CitadelsTable(_sitting(finished.save), {}), finished.seat
    review, box = table.review(seat), table.box()

    def judged(turn: Turn, advice: Advice) -> Judged:
        label = _label(table, seat, turn, list(advice.options))
        return Judged(label, advice.chance, by_name(box, advice.reason))

    slips = [
        Slip(
            occasion(box, each.position, seat),
            each.position,
            judged(turn, each.played),
            judged(turn, each.better),
            each.close,
        )
        for each in review.verdicts
        for turn in [Turn(each.position, each.question, "")]
    ]
    return Report(review.chances, review.decisions, slips, table.picks())
