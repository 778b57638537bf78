"""The examples in the pages on saves and card tables."""

import re

from citadels import Game, load_game
from citadels.catalog.card_tables.reader import parse_table
from citadels.engine.steps import STEP_KINDS
from tests.helpers.mutations import replaced
from tests.helpers.saved_games import refusal, saved
from tests.helpers.terminal import ROOT

SAVES = (ROOT / "docs" / "saves.md").read_text("utf-8")
TABLES = (ROOT / "docs" / "card-tables.md").read_text("utf-8")


def example(page, language):
    """Give a page's first block of code in a language."""
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_python_example_runs(tmp_path, monkeypatch):
    """It leaves a save of four players."""
    monkeypatch.chdir(tmp_path)
    exec(example(SAVES, "python"), {})
    assert load_game("evening.json").view(0).players == 4


def test_the_scenario_opens(tmp_path):
    """Player 1 is the Architect."""
    (tmp_path / "f").write_text(example(SAVES, "json"))
    assert load_game(tmp_path / "f").view(0).ranks == (7,)


def test_the_refusal_is_the_real_one():
    """Negative gold gets the line that the page shows."""
    document = replaced(saved(Game.new(4, 7)), ("state", "players", 1, "gold"), -1)
    assert example(SAVES, "text") == f"Cannot load 'evening.json': {refusal(document)}\n"


def test_every_step_is_described():
    """A new kind of step is a part of the format."""
    assert [name for name in STEP_KINDS if f"`{name}`" not in SAVES] == []


def test_the_markdown_table_reads():
    """Its struck row is left out."""
    rows = parse_table(example(TABLES, "markdown"), "deck.md").rows
    assert [(row.name, row.text) for row in rows] == [("Mill", "Flour | bread")]


def test_the_card_table_reads():
    """Its third district borrows the Keep's ability."""
    rows = parse_table(example(TABLES, "csv"), "deck.csv").rows
    assert [(row.name, row.ability) for row in rows][1:] == [("Chapel", ""), ("Bastion", "keep")]
