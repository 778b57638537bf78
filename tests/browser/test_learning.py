"""Lessons, the daily game and a save to play on from."""

from datetime import date

import pytest

from citadels.presenting.lessons import LESSONS
from citadels.table.daily import daily_game
from tests.helpers.browser_harness import ASKED, play_out
from tests.helpers.terminal import ROOT

pytestmark = pytest.mark.slow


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


def test_the_daily_game_is_the_terminals(sit, serve):
    """It is the deal of the day where the browser is. A second tap goes back to it."""
    ann = sit(timezone_id="Pacific/Auckland")
    ann.page.clock.install(time="2026-03-01T20:00:00Z")
    ann.open(serve()).press("Daily game")
    ann.page.wait_for_selector(ASKED)
    hand = daily_game(date(2026, 3, 2)).game.view(0).hand
    assert len(ann.page.locator(".hand .card").all()) == len(set(hand))
    assert all(ann.target(f"hand {card.name}").count() for card in hand)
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
    ann.sees("'notes.txt'", "dialog .problem")
    ann.press("Close")
    ann.page.set_input_files("[type=file]", tmp_path / "game.json")
    ann.sees("Play on", "dialog")
    ann.press("Play on")
    ann.sees("Graveyard: pay 1 gold", ".prompt")
