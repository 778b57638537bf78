"""What the page offers, from the same sources as the terminal's prompt."""

from citadels.catalog import rulebook
from citadels.catalog.editions import EDITIONS
from citadels.common import wire
from citadels.common.setup import USUAL_BOT, Setup, shown_bot
from citadels.common.text import safe
from citadels.common.wording import Text, series
from citadels.plugin.adapters import PLUGIN_CARDS, PluginDistrict
from citadels.presenting.lessons import LESSONS
from citadels.table.puzzles import puzzle_infos, puzzle_line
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
            (each.number, Text(each.difficulty), puzzle_line(each, False), puzzle_line(each, True))
            for each in puzzle_infos()
        ],
    }
    return wire.encode(choices)


def puzzle_numbers() -> set[int]:
    """Give the numbers that a record may hold."""
    return {each.number for each in puzzle_infos()}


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
