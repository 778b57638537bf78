"""Lessons, puzzles and saves for the page. Each request plays its game from the start.

The script that asks has the shape of each answer.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from citadels.common import wire
from citadels.common.errors import InputError
from citadels.common.files.documents import parse_document
from citadels.common.files.reading import decode
from citadels.common.page import Attempt
from citadels.common.table import Names
from citadels.common.wording import Text, sentences
from citadels.presenting.captions import captions_of
from citadels.presenting.coaching import costly_move_words, review_words
from citadels.presenting.options import Offers
from citadels.presenting.reports import occasion_text
from citadels.presenting.updates import CostlyMove, Snapshot, Update
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.lessons import LessonTable
from citadels.table.puzzles import PuzzleTable, find_puzzle
from citadels.table.recording import Recording


def attempt(tried: Attempt) -> bytes:
    """Play an attempt at a lesson or a puzzle. It is over once there is a verdict."""
    is_lesson, number = tried.kind == "lesson", tried.number
    table = LessonTable(number) if is_lesson else PuzzleTable(find_puzzle(str(number)), "")
    answer = table.answer() if tried.spoilt else ()
    table.replay(tried.moves)
    update, over = table.update(table.learner, tried.since), table.attempt_is_over()
    return _encoded(
        table,
        scene=_scene(table, replace(update, question=None) if over else update),
        who=table.who(table.learner),
        title=table.title,
        introduction=table.introduction,
        tip=table.tip(),
        verdict=table.verdict() if over else (),
        solved=table.is_solved(),
        answer=[_label(table, table.learner, turn, [turn.move]) for turn in answer],
        has_next=table.has_next,
    )


def upload(file: bytes) -> bytes:
    """Read a save, in any encoding, and sum it up."""
    try:
        save, warning = decode(file)
    except InputError as error:
        raise InputError("Cannot read that file: {cause}.", cause=error.text) from None
    try:
        table = CitadelsTable(_seated(save), {})
    except InputError as error:
        raise InputError(sentences(error.text, warning)) from None
    summary = Text(
        "{players} players, finished in round {round}."
        if table.is_over()
        else "{players} players, in round {round}.",
        players=len(table.seats()),
        round=table.update(None).position.round,
    )
    over, people = table.is_over(), len(table.people())
    return _encoded(table, save=save, summary=summary, warning=warning, over=over, people=people)


def ending(save: str, seat: int) -> bytes:
    """Show a finished game to one of its seats."""
    table = CitadelsTable(_seated(save), {})
    update = table.update(seat if seat in table.people() else None)
    return _encoded(table, scene=_scene(table, update))


def replay_round(save: str, wanted: int) -> bytes:
    """Cut a round into the steps that `citadels replay` takes."""
    recording = Recording(_seated(save))
    rounds, seat = recording.rounds(), next(iter(recording.people()), None)
    number = next((each for each in rounds if each >= wanted), rounds[-1])
    steps = []
    for step in (step for step, each in enumerate(rounds) if each == number):
        recording.go_to(step)
        steps.append(_scene(recording, replace(recording.update(seat), question=None)))
    note = recording.divergence if number == rounds[-1] else ""
    return _encoded(recording, steps=steps, first=rounds[0], last=rounds[-1], note=note)


def review(save: str, seat: int, own: bool, progress: Callable[[float], None]) -> bytes:
    """Review a seat's game, in words."""
    table = CitadelsTable(_seated(save), {})
    found = table.review(seat, progress)

    def worded(move: CostlyMove) -> object:
        labels = [_label(table, seat, move, each.options) for each in (move.played, move.better)]
        when = occasion_text(table.info(), move.position, seat)
        return move.position, when, *costly_move_words(move, *labels)

    return _encoded(
        table,
        words=review_words(found, seat, own=own),
        chances=found.chances,
        costly=list(map(worded, found.verdicts)),
        picks=table.picks(),
    )


def _seated(save: str) -> SeatedGame:
    return read_seated(parse_document(save, "that file"), "that file")


def _scene(table: CitadelsTable, update: Update) -> object:
    return {"update": update, "words": table.words(update)}


def _label(table: CitadelsTable, seat: int, at: Snapshot | CostlyMove, ids: Iterable[str]) -> str:
    """Word a move of another moment."""
    offers = Offers(table.info(), Names(table.seats()), seat, at.position, at.question)
    captions = captions_of(offers)
    return "; ".join(captions[each].label for each in ids)


def _encoded(table: CitadelsTable, **answer: object) -> bytes:
    reader = Names(table.seats()).reader._replace(draws_cards=True)
    return wire.encode(answer | {"info": table.info()}, reader)
