"""Reading a save, cutting it into steps, and reviewing it, in a worker."""

import os

from msgspec import Struct, field

from citadels.common.errors import InputError
from citadels.common.files.documents import parse_document
from citadels.common.files.reading import decode
from citadels.common.table import Names
from citadels.common.wording import sentences
from citadels.page.practice import Frame, label_of
from citadels.presenting.reports import occasion_text
from citadels.presenting.updates import Advice, GameInfo, Pick, Position, Snapshot
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.recording import Recording


class Upload(Struct, frozen=True):
    """A file that has been read as a save."""

    save: str
    over: bool
    round: int
    players: int
    people: int
    warning: str  # Names the encoding, unless the file is Unicode.


def uploaded(file: bytes) -> Upload:
    """Read a file, however it was saved."""
    try:
        text, warning = decode(file)
    except InputError as error:
        raise InputError("Cannot read that file: {cause}.", cause=error.text) from None
    try:
        table = CitadelsTable(_seated(text), {})
    except InputError as error:
        raise InputError(sentences(error.text, warning)) from None
    number, seats = table.update(None).position.round, len(table.seats())
    return Upload(text, table.is_over(), number, seats, len(table.people()), str(warning))


def _seated(save: str) -> SeatedGame:
    return read_seated(parse_document(save, "that file"), "that file")


class Ending(Struct, frozen=True, kw_only=True):
    """How a game ended."""

    info: GameInfo = field(name="box")
    scene: Frame


def ending(save: str, seat: int) -> Ending:
    """Show a finished game to one of its seats."""
    table = CitadelsTable(_seated(save), {})
    update = table.update(seat if seat in table.people() else None)
    return Ending(info=table.info(), scene=Frame(update, table.words(update)))


class Round(Struct, frozen=True, kw_only=True):
    """The steps of one round, among those from the `first` round to the `last`."""

    info: GameInfo = field(name="box")
    steps: list[Frame]
    first: int
    last: int
    doubt: str


def round_of(save: str, wanted: int) -> Round:
    """Cut a round into the steps that `citadels replay` takes."""
    recording = Recording(_seated(save))
    rounds, seat = recording.rounds(), next(iter(recording.people()), None)
    number = next((each for each in rounds if each >= wanted), rounds[-1])
    steps = []
    for step in (step for step, each in enumerate(rounds) if each == number):
        recording.go_to(step)
        update = recording.update(seat)
        steps.append(Frame(update, recording.words(update)))
    doubt = recording.doubt if number == rounds[-1] else ""
    return Round(info=recording.info(), steps=steps, first=rounds[0], last=rounds[-1], doubt=doubt)


class Judged(Struct, frozen=True):
    """A move, and its chance to win."""

    label: str
    chance: float
    reason: str


class CostlyMoveReport(Struct, frozen=True):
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
    slips: list[CostlyMoveReport]
    picks: tuple[Pick, ...]


def report(save: str, seat: int, gauge: str) -> Report:
    """Go over a seat's game. The size of the file `gauge` tells the server the percentage done."""
    table = CitadelsTable(_seated(save), {})
    review, info = (
        table.review(seat, lambda done: os.truncate(gauge, round(100 * done))),
        table.info(),
    )

    def judged(turn: Snapshot, advice: Advice) -> Judged:
        label = label_of(table, seat, turn, list(advice.options))
        return Judged(label, advice.chance, advice.reason.string(Names(table.seats()).reader))

    slips = [
        CostlyMoveReport(
            str(occasion_text(info, each.position, seat)),
            each.position,
            judged(turn, each.played),
            judged(turn, each.better),
            each.close,
        )
        for each in review.verdicts
        for turn in [Snapshot(each.position, each.question, "")]
    ]
    return Report(review.chances, review.decisions, slips, table.picks())
