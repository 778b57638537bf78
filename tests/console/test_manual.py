"""The README and the player's manual tell the truth."""

import re

import pytest

from citadels.common.text import fold
from citadels.console.commands import COMMANDS
from citadels.engine.abilities import CHARACTERS
from tests.helpers.console_harness import ConsoleHarness, seat
from tests.helpers.terminal import ROOT
from tools import picture

README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = (ROOT / "docs" / "manual.md").read_text(encoding="utf-8")
ABILITY_ROWS = re.findall(r"^\| ([^|`]+) \| (`(?:action|use) .*) \|$", MANUAL, re.MULTILINE)
DISTRICTS = ("Smithy", "Laboratory", "Museum", "Armory", "Framework")
OTHERS = ("King", "Merchant", "Architect", "Bishop")


def test_the_readmes_excerpt_is_real_play():
    """Its command and typed lines give its other lines, in order."""
    args, excerpt = re.search(
        r"`citadels (--players.*?)`:\s+```text\n(.*?)```", README, re.S
    ).groups()
    session = ConsoleHarness(*args.split())
    for line in excerpt.splitlines():
        if line.startswith("> "):
            session.lines.append(line)
            session.type(line[2:])
    played = "\n".join(session.lines)
    assert re.search(".*".join(map(re.escape, excerpt.split("...\n"))), played + "\n", re.S)


def test_the_readmes_picture_is_current():
    """If this fails, run tools/picture.py."""
    assert picture.draw() == picture.PICTURE.read_text(encoding="utf-8")


def test_the_manual_has_every_command_and_option(citadels):
    """None is left out."""
    options = set(re.findall(r"--[a-z]+", "\n".join(citadels("--help")[1])))
    assert len(options) > 10
    assert [word for word in (*COMMANDS, *options) if f"`{word}" not in MANUAL] == []


@pytest.mark.parametrize(
    ("card", "command"),
    [
        (row.split(",")[0], command)
        for row, text in ABILITY_ROWS
        for command in re.findall(r"`((?:action|use) [^`]+)`", text)
        if row != "Theater"
    ],
)
@pytest.mark.slow
def test_the_manuals_moves_work(position, card, command):
    """Each example of an ability makes a move, in a position that suits it."""
    character = CHARACTERS.get(fold(card), CHARACTERS["abbot"])
    district = [word for word in DISTRICTS if word.lower() in command]
    city = ["Castle"] if character.rank == 8 else ["Temple", "Church", "Docks", *district]
    hand = "Temple, Palace, Market, Thieves' Den, Necropolis"
    own = seat(character.name, gold=2, hand=hand, city=", ".join(city))
    names = [name for name in OTHERS if CHARACTERS[fold(name)].rank != character.rank]
    rich = seat(names[1], gold=9, hand="Tavern", city="Palace, Docks")
    players = [own, seat(names[0]), rich, seat(names[2], hand="Manor")]
    session = position(*players, edition="2016", cast=[character.name], crown=2)
    session.type("gold")
    moves = len(session.game.history.moves)
    reply = session.type(command)
    assert len(session.game.history.moves) > moves, reply


def test_links_lead_somewhere():
    """Every link between the pages names a file that exists, and a heading that it has."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    broken = []
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def anchors(page):
    """List a page's headings as links name them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
