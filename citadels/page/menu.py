"""What the page offers, from the same sources as the terminal's prompt."""

from msgspec import Struct

from citadels.catalog import rulebook
from citadels.catalog.editions import EDITIONS
from citadels.common.setup import USUAL_BOT, Setup, shown_bot
from citadels.common.text import safe
from citadels.common.wizard import WizardAnswer
from citadels.plugin.adapters import PLUGIN_CARDS, PluginDistrict
from citadels.presenting.lessons import LESSONS
from citadels.presenting.updates import PuzzleInfo
from citadels.table.puzzles import puzzle_infos
from citadels.table.wizard import steps


class Extra(Struct, frozen=True):
    """A card of the server's plugins, which a table may bring in."""

    name: str
    is_district: bool


class PageMenu(Struct, frozen=True, kw_only=True):
    """All that the first screens need. An answer is its value and a note."""

    opens_tables: bool
    players: list[tuple[str, str]]
    levels: list[tuple[str, str]]
    editions: list[tuple[str, str]]
    casts: dict[str, list[tuple[str, str]]]
    extras: list[Extra]
    lessons: list[str]
    puzzles: list[PuzzleInfo]


def menu(*, opens_tables: bool) -> PageMenu:
    """List the choices."""
    return PageMenu(
        opens_tables=opens_tables,
        players=_answers("players"),
        levels=_answers("opponents"),
        editions=_answers("edition"),
        casts={edition: _answers("cast", edition=edition, players="8") for edition in EDITIONS},
        extras=[Extra(card.name, isinstance(card, PluginDistrict)) for card in PLUGIN_CARDS],
        lessons=[lesson.title for lesson in LESSONS],
        puzzles=puzzle_infos(),
    )


def described(setup: Setup) -> str:
    """Say what a table will play. A user's bot goes without its file."""
    edition = [f"the {setup.edition} edition"] * bool(setup.edition)
    cast = [f"cast: {safe(setup.cast)}"] * bool(setup.cast)
    levels = dict.fromkeys(map(shown_bot, setup.bots or [USUAL_BOT]))
    parts = [*(edition + cast or ["the classic edition"]), f"bots: {', '.join(levels)}"]
    return " · ".join(part[0].upper() + part[1:] for part in parts)


def rules() -> list[tuple[str, list[str]]]:
    """Give the rules as headings, each with its paragraphs."""
    rulings = rulebook.rulings()
    return [
        *[(heading.capitalize(), paragraphs) for heading, paragraphs in rulebook.guide().items()],
        *[
            (f"Rulings of the {name} edition", [str(r) for r in rulings if r.edition == name])
            for name in EDITIONS
        ],
    ]


def _answers(name: str, **chosen: str) -> list[tuple[str, str]]:
    answers: tuple[WizardAnswer, ...] = next(t.answers for t in steps(chosen) if t.name == name)
    return [(answer.value, answer.note) for answer in answers]
