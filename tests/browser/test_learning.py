"""Lessons, puzzles, the daily game and a save to play on from."""

from datetime import date

from citadels.common.record.profiles import profiles
from citadels.presenting.lessons import LESSONS
from citadels.puzzles.collection import all_puzzles
from citadels.table.daily import daily_sitting
from tests.browser.questions import tap_for
from tests.browser.screen import ASKED, play_out
from tests.online.test_page import ask
from tests.terminal import ROOT


def test_a_lesson_is_played_to_its_moral(sit, serve):
    """With the terminal's tips, an undo, and a reload in the middle."""
    ann = sit().open(f"{serve()}/?lesson=1", "dialog")
    ann.sees("'Castle' is a yellow district", "dialog")
    ann.press("Begin")
    ann.sees(LESSONS[0].tips["gather"], ".tip")
    ann.tap("option gold", "hand Tavern")
    ann.sees(LESSONS[0].tips["end"], ".tip")
    ann.page.reload()
    ann.sees(LESSONS[0].tips["end"], ".tip")
    ann.press("Undo")
    ann.sees(LESSONS[0].tips["build"], ".tip")
    ann.tap("hand Church")
    play_out(ann)
    ann.sees("Your Church is worth 2 points", "dialog")
    ann.press("Next lesson")
    ann.sees(LESSONS[1].title, "dialog")


def test_a_puzzle_is_solved(sit, serve):
    """It is then ticked in the list, and in the terminal's record."""
    server, ann, made = serve(), sit(), []
    ann.open(f"{server}/?puzzles").press("Play puzzle 1")
    ann.page.wait_for_selector("dialog")
    ann.press("Begin")
    for move in all_puzzles()[0].solution:
        attempt = {"kind": "puzzle", "number": 1, "moves": made}
        scene = ask(server, "attempt", person={"device": "0" * 32}, attempt=attempt)["scene"]
        ann.page.wait_for_selector(ASKED)
        tap_for(ann, scene, move)
        made.append(move)
    ann.sees("Solved!", "dialog")
    ann.press("Show the answer")
    ann.sees("Use the Smithy", "dialog")
    ann.press("Close")
    ann.press("All puzzles")
    ann.sees("You have solved 1 of")
    assert profiles()[0].puzzles == (1,)


def test_the_daily_game_is_the_terminals(sit, serve):
    """It is the deal of the day where the browser is. A second tap goes back to it."""
    ann = sit(timezone_id="Pacific/Auckland")
    ann.page.clock.install(time="2026-03-01T20:00:00Z")
    ann.open(serve()).press("Daily game")
    ann.page.wait_for_selector(ASKED)
    hand = daily_sitting(date(2026, 3, 2)).game.view(0).hand
    assert len(ann.page.locator(".hand .card").all()) == len(set(hand))
    assert all(ann.thing(f"hand {card.name}").count() for card in hand)
    address = ann.page.url
    ann.open(address.rpartition("/")[0]).sees("Daily 2026-03-02", ".unfinished")
    ann.press("Daily game")
    ann.page.wait_for_url(address)


def test_a_save_is_played_on(sit, serve, tmp_path):
    """Even after an editor has made it UTF-16. What is no save is refused with the cause."""
    text = (ROOT / "saves" / "save-graveyard.json").read_text(encoding="utf-8")
    (tmp_path / "game.json").write_text(text, encoding="utf-16")
    (tmp_path / "notes.txt").write_text("Buy milk")
    ann = sit().open(serve())
    ann.page.set_input_files("[type=file]", tmp_path / "notes.txt")
    ann.sees("that file", "dialog .problem")
    ann.press("Close")
    ann.page.set_input_files("[type=file]", tmp_path / "game.json")
    ann.sees("Play on", "dialog")
    ann.press("Play on")
    ann.sees("Graveyard: pay 1 gold", ".prompt")
