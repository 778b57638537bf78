"""What the page asks beside a hosted game: its menu, the rules, lessons, puzzles and saves.

Each request plays its game from the start. The script that asks has the shape of each answer.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final

from citadels.catalog import rulebook
from citadels.catalog.editions import EDITIONS
from citadels.common import wire
from citadels.common.errors import InputError
from citadels.common.files.documents import parse_document
from citadels.common.files.reading import decode
from citadels.common.page import Attempt, GamePage
from citadels.common.setup import USUAL_BOT, Setup, shown_bot
from citadels.common.text import safe
from citadels.common.wording import Text, row, sentences, series
from citadels.plugin.adapters import PLUGIN_CARDS, PluginDistrict
from citadels.presenting.captions import label_of
from citadels.presenting.coaching import costly_move_words, review_words
from citadels.presenting.lessons import LESSONS
from citadels.presenting.options import Offers
from citadels.presenting.personas import page_names
from citadels.presenting.reports import occasion_text
from citadels.presenting.updates import CostlyMove, Snapshot, Update
from citadels.puzzles.collection import all_puzzles
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.lessons import LessonTable
from citadels.table.puzzles import PuzzleTable, find_puzzle, puzzle_numbers, puzzle_text
from citadels.table.recording import Recording
from citadels.table.wizard import steps


def menu(opens_tables: bool) -> bytes:
    """List the choices of the first screens: `Menu` in `types.js`."""
    choices = {
        "opens_tables": opens_tables,
        "players": _answers("players"),
        "levels": _answers("opponents"),
        "editions": _answers("edition"),
        "casts": {name: _answers("cast", edition=name, players="8") for name in EDITIONS},
        "extras": [(card.name, isinstance(card, PluginDistrict)) for card in PLUGIN_CARDS],
        "lessons": [Text(lesson.title) for lesson in LESSONS],
        "puzzles": [
            (each.number, Text(each.difficulty), puzzle_text(each), puzzle_text(each, solved=True))
            for each in all_puzzles()
        ],
    }
    return wire.encode(choices)


def describe(setup: Setup) -> Text:
    """Say what a table will play. A user's bot goes without its file."""
    template = "The {edition} edition · Bots: {bots}"
    if setup.cast and setup.edition:
        template = "The {edition} edition · Cast: {cast} · Bots: {bots}"
    elif setup.cast:  # The cast settles the edition.
        template = "Cast: {cast} · Bots: {bots}"
    bots = series(dict.fromkeys(map(shown_bot, setup.bots or [USUAL_BOT])), ",")
    return Text(template, edition=setup.edition or "classic", cast=safe(setup.cast), bots=bots)


def rules() -> bytes:
    """Give the rules as headings, each with its paragraphs."""
    rulings = [
        (
            Text("Rulings of the {edition} edition", edition=name),
            [ruling.paragraph() for ruling in rulebook.rulings() if ruling.edition == name],
        )
        for name in EDITIONS
    ]
    # The guides are Markdown, whose list items start with a hyphen.
    guides = [
        (Text(heading), [Text(f"•{each[1:]}" if each[:2] == "- " else each) for each in blocks])
        for heading, blocks in rulebook.guide().items()
    ]
    return wire.encode(guides + rulings)


def _answers(name: str, **chosen: str) -> list[tuple[str, str, object]]:
    """Give each answer's value, label and note."""
    answers = next(step.answers for step in steps(chosen) if step.name == name)
    return [(value, value.replace("-", " "), note) for value, note in answers.items()]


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
    rounds, seat = recording.rounds, next(iter(recording.people()), None)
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
    *_, words = table.words(update)
    return {"update": update, "words": words}


def _label(table: CitadelsTable, seat: int, at: Snapshot | CostlyMove, ids: Iterable[str]) -> Text:
    """Word a move of another moment."""
    offers = Offers(table.info(), page_names(table.seats()), seat, at.position, at.question)
    return row([label_of(offers, offers.by_id[each]) for each in ids], "; ")


def _encoded(table: CitadelsTable, **answer: object) -> bytes:
    reader = page_names(table.seats()).reader._replace(draws_cards=True)
    return wire.encode(answer | {"info": table.info()}, reader)


PAGE: Final = GamePage(
    menu, rules, attempt, upload, replay_round, ending, review, describe, puzzle_numbers
)
