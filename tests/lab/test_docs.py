"""The examples and tables of docs/api.md and docs/tournaments.md."""

import re
import shutil
from operator import attrgetter
from pathlib import Path
from typing import get_args

import pytest

import citadels
from citadels import Game
from citadels.engine.abilities import CHARACTERS, all_abilities
from citadels.engine.events import EventKind
from citadels.engine.steps import STEP_KINDS
from citadels.lab.conformance.checks import Inspector, new_game
from citadels.lab.learning import CitadelsEnv, SoloEnv
from tests.helpers.bot_questions import turn
from tests.helpers.positions import SEVEN, Seat, arrange

DOCS = Path(__file__).parents[2] / "docs"
API = (DOCS / "api.md").read_text(encoding="utf-8")
TOURNAMENTS = (DOCS / "tournaments.md").read_text(encoding="utf-8")


def blocks(page, language):
    """List a page's examples."""
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def first_column(heading, table=0):
    """List what is set as code in the first column of a table under one of the API's headings."""
    section = API.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[table].splitlines()
    return [name for row in rows for name in re.findall(r"`([^`(]+)[^`]*`", row.split("|")[1])]


@pytest.mark.parametrize(
    ("example", "output"), [(0, r"Seat \d wins with"), (3, r"player_\d 1.0 \d+")]
)
def test_python_examples(example, output, capsys):
    """Each plays a game to its end."""
    exec(blocks(API, "python")[example], {})
    assert re.search(output, capsys.readouterr().out)


def test_example_bot_gives_the_table_shown(tournament):
    """The bot of one page, in the command of the other."""
    Path("hasty.py").write_text(blocks(API, "python")[1])
    command, table = blocks(TOURNAMENTS, "console")[0].split("\n", 1)
    assert tournament(command.removeprefix("$ citadels tournament")).out == table


def test_the_view_shows_what_the_page_lists_and_no_more():
    """Its public members are the documented ones."""
    view = Game.new(4, 1).view(0)
    listed = {name.partition(".")[0] for name in first_column("`View`")}
    assert {name for name in dir(view) if name[0] != "_"} == listed


def test_the_search_bot_takes_a_win():
    """The page's Monte Carlo bot is about 30 lines, and completes its city."""
    source, module = blocks(API, "python")[2], {}
    exec(source, module)
    table = arrange(warlord=Seat(0, ["Temple", "Palace"], SEVEN))
    assert "build Temple" in turn(table, "Warlord", module["MonteCarlo"]())
    assert len(source.splitlines()) <= 30


def test_the_policy_is_seated_as_the_page_says(tournament):
    """A stand-in for sb3-contrib takes the first action that the mask allows."""
    stand_in = """
class MaskablePPO:
    load = classmethod(lambda cls, name: cls())
    def predict(self, observation, action_masks, deterministic):
        return action_masks.argmax(), None
"""
    Path("sb3_contrib.py").write_text(stand_in)
    Path("policy.py").write_text(blocks(API, "python")[-1])
    assert "policy:Policy" in tournament("--bots policy:Policy,easy,easy,easy --games 2").out


@pytest.mark.parametrize("command", blocks(TOURNAMENTS, "sh"))
def test_commands(tournament, command):
    """Each runs, with fewer games."""
    shutil.copy("own.tsv", "mine.tsv")
    assert tournament(command.removeprefix("citadels tournament") + " --games 2").status == 0


def test_public_members_exist():
    """Every exported name is on the page, and every member on the page exists."""
    game = Game.new(4, 1)
    decision, result = game.advance(), game.result()
    view, env = game.view(decision.seat), CitadelsEnv()
    solo = SoloEnv()
    env.reset()
    solo.reset()
    examples = [game, decision, decision.options[0], view.hand[0], view, result, result.scores[0]]
    examples += [game.events[0]]
    assert {*first_column("Reference"), *[type(each).__name__ for each in examples]} == set(
        citadels.__all__
    )
    for example in [*examples, env, solo, env.encoder]:
        attrgetter(*first_column(f"`{type(example).__name__}`"))(example)


@pytest.mark.slow
def test_tables_are_complete():
    """Questions, verbs, events and the parts of an observation are as the code has them."""
    env = CitadelsEnv()
    env.reset()
    cards = (*CHARACTERS.values(), *all_abilities())
    declared = {verb.name for card in cards for verb in card.all_verbs}
    inspector = Inspector(secrets=0, saves=0, firsts=0)
    for number in range(14):
        inspector.play(new_game(number), number)
    parts = env.observation_parts(env.observe("player_0")["observation"])
    assert set(first_column("Questions")) == {
        name for name, kind in STEP_KINDS.items() if kind.asks
    }
    assert set(first_column("Verbs")) == declared | inspector.verbs
    assert set(first_column("`Event`", table=1)) == set(get_args(EventKind))
    assert first_column("Observations") == list(parts)
    for edition in ("classic", "2016"):
        assert f"{len(CitadelsEnv(edition=edition).action_names):,} " in API
