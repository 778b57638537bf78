"""Every screen, at seven sizes: it fits, its targets are large enough, and axe finds nothing."""

import re

import pytest

from citadels.common.files.json_text import render_json
from citadels.common.record.journal import Journal
from citadels.common.table import Choice
from citadels.online.links import Link
from citadels.table.puzzles import PuzzleTable
from tests.helpers.browser_harness import ASKED, DESK, PHONE, SHORT_PHONE, play_out
from tests.helpers.console_harness import seat
from tests.helpers.hosted_games import LAST_TURN
from tests.helpers.sockets import greeted, opened_on
from tests.helpers.terminal import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("axe")]

BOTH = PHONE, DESK  # These screens have all the colours between them.
LONG_NAME = "Wilhelmina Wolfsberg"
CITIES = (
    "Manor, Castle, Palace, Tavern, Market, Trading Post, Imperial Treasury",
    "Manor, Castle, Palace, Tavern, Market, Trading Post, School of Magic",
    "Manor, Castle, Palace, Tavern, Market, Trading Post, Observatory",
    "Manor, Castle, Tavern, Market, Docks, Harbor, Great Wall",
    "Watchtower, Prison, Battlefield, Temple, Church, Monastery, Keep",
    "Watchtower, Prison, Battlefield, Temple, Church, Monastery, Dragon Gate",
    "Watchtower, Prison, Battlefield, Temple, Church, Monastery, University",
    "Fortress, Cathedral, Town Hall, Docks, Harbor, Library, Throne Room",
)
TWENTY = (
    "Fortress, Cathedral, Town Hall, Docks, Harbor, Manor, Tavern, Haunted City, Keep, Lighthouse, "
    "Armory, Museum, Laboratory, Smithy, Graveyard, Map Room, Wishing Well, Quarry, Poor House, "
    "Park"
)


def crowded(first="Warlord"):
    """Write a scenario of 8 full cities, whose first player holds 20 different cards."""
    roles = ["Warlord", "Assassin", "Thief", "Magician", "King", "Bishop", "Merchant", "Architect"]
    players = [
        seat(role * bool(first), city=city, gold=0)
        for role, city in zip(roles, CITIES, strict=True)
    ]
    players[0] |= {"hand": TWENTY.split(", "), "gold": 12}
    return {"scenario": 1, "cast": ["Tax Collector"], "seed": 2, "players": players}


def test_the_first_screens(sit, serve):
    """The first page, its sheets, the puzzles, an empty record and a wrong code."""
    server = serve()
    ann = sit().open(opened_on(server, name="Ann"), ".lobby").open(server)
    faults = ann.inspect("home", BOTH)
    for button, name, text in [
        ("Open a table", "setup", "Edition"),
        ("Tutorial", "lessons", "5. The last round"),
        ("Rules", "rules", "selection"),
    ]:
        ann.press(button)
        ann.sees(text, "dialog")
        faults += ann.inspect(name)
        ann.press("Close")
    for path, name in [("?puzzles", "puzzles"), ("?record", "no-record"), ("BBBBBB", "no-table")]:
        faults += ann.open(f"{server}/{path}").inspect(name)
    assert faults == []


def test_the_lobby_and_its_invitation(sit, serve):
    """With long names and some talk, and the invitation of a table of Catan."""
    server = serve()
    link = opened_on(server, name=LONG_NAME, players=8, clock=60)
    with greeted(link, "join", name="Maximilian Mummelsee") as guest:
        guest.ask("say", text="W" * 300)
        faults = sit().open(Link(server, link.code)).inspect("invitation")
        ann = sit().open(link, ".lobby")
        ann.sees("WWWW")
        faults += ann.inspect("lobby", BOTH)
        for sheet in ("Change name", "Remove"):
            ann.press(sheet)
            faults += ann.inspect(sheet.lower())
            ann.press("Close")
    faults += ann.open(opened_on(server, "catan")).inspect("catan")
    assert faults == []


def test_a_crowded_table(sit, serve):
    """8 players with full cities and a hand of 20: the turn, all that it opens, and an onlooker."""
    server = serve()
    link = opened_on(server, save=crowded(), name=LONG_NAME)
    ann = sit(SHORT_PHONE).open(link, ASKED)
    ann.tap("option gold")
    ann.sees("Tap a card")
    faults = ann.inspect("crowded", BOTH)
    assert ann.hidden_cities() == 0
    for thing, name in [("player 1", "city"), ("verb destroy", "targets"), ("hand Smithy", "card")]:
        ann.tap(thing)
        faults += ann.inspect(name)
        assert ann.hidden_cities() == 0
        ann.page.keyboard.press("Escape")
    ann.press("The whole log")
    faults += ann.inspect("log")
    ann.press("Menu")
    faults += ann.inspect("menu")
    for sheet in ("Score", "Cards", "Move my seat"):
        ann.press(sheet)
        faults += ann.inspect(sheet.lower())
        ann.press("Close")
    faults += sit().open(f"{server}/{link.code}?watch", ".table").inspect("watching", [DESK])
    assert faults == []


def test_a_crowded_selection(sit, serve):
    """8 characters to choose from, with who may hold what, and then with the secrets hidden."""
    ann = sit(SHORT_PHONE).open(opened_on(serve(), save=crowded("") | {"crown": 8}), ASKED)
    ann.press("Show who may hold what")
    ann.page.wait_for_selector(".maybe:visible")
    faults = ann.inspect("selection", BOTH)
    assert ann.hidden_cities() == 0
    ann.resize(PHONE)
    ann.press("Meet this game's characters")
    ann.sees("Tax Collector", "dialog")
    ann.press("Close")
    ann.resize(SHORT_PHONE)
    ann.page.locator(".answers .role").first.tap()
    faults += ann.inspect("role", [DESK])
    ann.press("Hide my role")
    assert faults + ann.inspect("hidden") == []


def test_the_end_and_after(sit, serve, tmp_path):
    """A hint, the final score, the review, the record, and a replay."""
    server = serve()
    alone = LAST_TURN | {
        "players": [each | {"human": not at} for at, each in enumerate(LAST_TURN["players"])]
    }
    ann = sit().open(opened_on(server, save=alone), ASKED)
    ann.press("Hint")
    ann.sees("to win", "dialog")
    faults = ann.inspect("hint")
    ann.press("Close")
    play_out(ann)
    ann.sees("in the record", "dialog")
    faults += ann.inspect("ending", BOTH)
    ann.press("Review")
    ann.sees("Everyone's picks", "dialog")
    faults += ann.inspect("review", BOTH)
    faults += ann.open(f"{server}/?record").inspect("record", BOTH)
    ann.open(server).page.set_input_files("[type=file]", ROOT / "saves" / "save-graveyard.json")
    ann.sees("Step through it")
    faults += ann.inspect("upload")
    ann.press("Step through it")
    ann.sees("Step 1 of")
    assert faults + ann.inspect("replay") == []


def test_a_lesson(sit, serve):
    """Its introduction, a tip, and a choice among drawn cards."""
    ann = sit().open(f"{serve()}/?lesson=1", "dialog")
    faults = ann.inspect("introduction")
    ann.press("Begin")
    faults += ann.inspect("lesson", BOTH)
    ann.tap("option cards", "option cards")
    ann.sees("Pick one of")
    assert faults + ann.inspect("keep") == []


def test_a_puzzle_and_a_costly_move(sit, serve):
    """A puzzle with its answer, and the review of a game in which a sure win was passed up."""
    server = serve()
    ann = sit().open(f"{server}/?puzzle=1", "dialog")
    ann.press("Begin")
    faults = ann.inspect("puzzle")
    ann.press("Hint")
    ann.press("Show the answer")
    ann.sees("Pay 2 gold to draw", "dialog")
    faults += ann.inspect("answer")
    puzzle = PuzzleTable(1, "")
    while not puzzle.is_over():
        if (question := puzzle.update(puzzle.learner).question) is None:
            puzzle.advance()
            continue
        ids = [option.id for option in question.options]
        move = next((each for each in ("gold", "end") if each in ids), ids[0])
        puzzle.submit(puzzle.learner, puzzle.version, [Choice(move)])
    Journal("citadels").enter_hosted(
        puzzle.game_summary(), puzzle.learner, render_json(puzzle.document())
    )
    ann.open(f"{server}/?record", ".games").page.locator(".games button").tap()
    ann.sees("Replay", "dialog")
    ann.press("Review")
    ann.sees("Better: ", ".costly-move")
    assert faults + ann.inspect("costly") == []
    ann.press("Retry from here")
    ann.sees("This is an unrated retry. The better move: ", ".tip")


def test_the_layout_check_finds_what_is_covered_or_flat(sit, serve):
    """Each is done to a sound page on purpose."""
    ann = sit().open(f"{serve()}/?record")
    for style, fault in [
        ("height: 0; overflow: hidden", "has no size"),
        ("position: relative; z-index: -1; top: 5rem", "is covered by"),
    ]:
        ann.page.locator("h1").evaluate("(each, style) => { each.style.cssText = style; }", style)
        assert f'H1 "Your record" {fault}' in " ".join(ann.layout_faults())


def test_the_styles_suit_ios_16():
    """It drops a rule with any of these, which Chromium would never show."""
    later = {
        "a colour function": r"light-dark\(|color-mix\(|\(from ",
        "a range in a media query": r"@media[^{]*[<>]",
        "a nested rule": r"(?m)^ *[^@\s][^{};]*\{[^{}]*\{",
    }
    for path in (ROOT / "resources" / "web" / "styles").glob("*.css"):
        rules = re.sub(
            r"(?s)/\*.*?\*/|@(media|container|keyframes)[^{<>]*\{",
            "",
            path.read_text(encoding="utf-8"),
        )
        assert [what for what, form in later.items() if re.search(form, rules)] == [], path.name
