"""Loading plugins, and bringing their cards into a game."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import citadels
from citadels import Game, InputError, load_game, save_game
from citadels.plugin.loader import load_plugins, unload_plugins, unused_card_hints
from tests.helpers import plugins
from tests.helpers.plugins import JESTER, MANUAL, MINT
from tests.helpers.positions import names

plug = plugins.plug

DISTRICT = "@register\nclass Folly(District):\n    cost = 1\n"
CHARACTER = "@register\nclass Clown(Character):\n"


def deck(**options):
    """List the names in a new game's deck."""
    return names(Game.new(4, 1, **options).view(0).rules.deck)


def cast(seed=1, **options):
    """List the names in a new game's cast."""
    return names(Game.new(4, seed, **options).view(0).rules.characters)


def run(*arguments, typed="", path=()):
    """Run Python in a process of its own, with more folders on its path."""
    folders = [str(Path(citadels.__file__).parents[1]), *map(str, path)]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, input=typed, env=env, capture_output=True, text=True)


def test_loading_alone_changes_no_game(plug):
    """The default deck, random uniques and random casts are what they were."""

    def games():
        return deck(), deck(uniques="random"), [cast(seed, cast="random") for seed in range(20)]

    before = games()
    plug(MINT + JESTER)
    assert games() == before


def test_naming_a_card_brings_it_in(plug):
    """A + adds it to the usual or the random uniques, and a plain name to a list of them."""
    plug(MINT + JESTER)
    assert deck(uniques="+mint") == [*deck(), "Mint"]
    assert deck(edition="2016", uniques="random, +Mint") == [
        *deck(edition="2016", uniques="random"),
        "Mint",
    ]
    assert deck(uniques="Mint,Smithy")[54:] == ["Smithy", "Mint"]
    assert cast(cast="jester")[5] == "Jester"


def test_a_card_table_finds_a_plugins_ability(plug, tmp_path):
    """A row has it by name or by its ability cell, with the plugin's text if it has none."""
    plug(MINT)
    table = tmp_path / "cards.tsv"
    table.write_text(
        "Name\tQty\tcolor\tcost\tability\nMint\t9\tgreen\t2\t\nBank\t9\tred\t1\tmint\n"
    )
    cards = Game.new(4, 1, cards=table, uniques="").view(0).rules.deck
    assert {(card.name, card.cost, card.ability.name) for card in cards} == {
        ("Mint", 2, "Mint"),
        ("Bank", 1, "Mint"),
    }
    assert all(card.text.startswith("Once in your turn, gain 1 gold") for card in cards)


def test_a_card_that_is_left_out_gets_a_hint(plug):
    """Each loaded card that a game lacks is named, with the option that brings it in."""
    plug(MINT + JESTER + DISTRICT + "    name = 'Old Folly'")
    assert list(map(str, unused_card_hints(Game.new(4, 1, uniques="+Mint").view(0).rules))) == [
        "The Jester is not in this game. --cast Jester brings it in.",
        'The Old Folly is not in this game. --uniques "+Old Folly" brings it in.',
    ]


def test_a_file_is_loaded_once_until_it_is_unloaded(plug):
    """Naming it twice does no harm, and after unloading its new text is read."""
    path = plug(MINT)
    path.write_text(MINT.replace("cost = 4", "cost = 5"))
    load_plugins([path, str(path)])
    assert Game.new(4, 1, uniques="Mint").view(0).rules.deck[-1].cost == 4
    unload_plugins()
    load_plugins([path])
    assert Game.new(4, 1, uniques="Mint").view(0).rules.deck[-1].cost == 5


@pytest.mark.parametrize("options", [{"uniques": "+Mint"}, {"cast": "Jester"}])
def test_a_save_names_its_missing_plugin_and_does_not_load_it(plug, tmp_path, monkeypatch, options):
    """The file lies beside the save and on Python's path, and still is not run."""
    path = plug(MINT + JESTER, "minted.py")
    save_game(Game.new(4, 1, **options), tmp_path / "game.json")
    unload_plugins()
    path.write_text("open('ran', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"needs the plugin 'minted\.py'.*--plugin"):
        load_game("game.json")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("ability", ["minted", "minted.py", "minted:Mint"])
def test_a_card_table_loads_no_code(tmp_path, monkeypatch, ability):
    """A row that names a module or a file plays as a plain district, with a warning."""
    (tmp_path / "minted.py").write_text("open('ran', 'w').close()")
    table = tmp_path / "cards.tsv"
    table.write_text(f"Name\tQty\tcolor\tcost\tability\nMint\t20\tpurple\t2\t{ability}\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.warns(UserWarning, match="plays as a plain district"):
        Game.new(4, 1, cards=table)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "a syntax error at line 5"),
        ("import no_such_module", "line 5: ModuleNotFoundError"),
        ("raise SystemExit(3)", "line 5: SystemExit: 3."),
        ("@register\nclass Plain: pass", "subclass of either District or Character"),
        (DISTRICT.replace("    cost = 1", "    pass"), "Folly needs a cost"),
        (DISTRICT + "    cost = '4'", "Folly.cost must be a whole number from 0 to 99, not '4'"),
        (DISTRICT + "    color = 'red'", "Folly.color must be a Color"),
        (DISTRICT + "    text = 7", "Folly.text must be text"),
        (DISTRICT + "    name = 'Armoury'", "'Armoury' is already taken"),
        (DISTRICT + "    name = 'Temple'", "'Temple' is already taken"),
        (DISTRICT + "    name = 'Gold'", "'Gold' is already taken"),
        (DISTRICT + "    name = 'First'", "'First' is already taken"),
        (DISTRICT + "    name = 'A, B'", "cannot be a card's name"),
        (DISTRICT + "    name = 'A\\x1b[2J'", "cannot be a card's name"),
        (DISTRICT + "    def on_turn_ends(self, owner): pass", "Did you mean 'on_turn_end'?"),
        (DISTRICT + "    def xyzzy(self): pass", "your own helpers with _"),
        (DISTRICT + "    def use(self, owner): pass", "needs `def use(self, owner, choice)`"),
        (DISTRICT + "    points = 3", "needs `def points(self, owner)`"),
        (DISTRICT + "    def choices(self, owner): pass", "has `choices` but no `use`"),
        (CHARACTER + "    pass", "Clown needs a rank"),
        (CHARACTER + "    rank = 10", "Clown.rank must be a whole number from 1 to 9"),
        (CHARACTER + "    rank, income = 3, 'blue'", "Clown.income must be a Color"),
        (CHARACTER + "    rank, name = 3, 'First Game'", "'First Game' is already taken"),
    ],
)
def test_a_broken_plugin_adds_nothing(plug, source, cause):
    """The message names the file and the cause, and the sound card before the fault is gone too."""
    with pytest.raises(InputError, match=r"Cannot load the plugin '.*mine\.py'") as refusal:
        plug(f"@register\nclass First(District):\n    cost = 1\n{source}")
    assert cause in str(refusal.value)
    assert str(refusal.value).isprintable()
    with pytest.raises(InputError, match="no unique district 'First'"):
        deck(uniques="+First")


def test_a_file_with_no_card(plug):
    """Forgetting @register is pointed out."""
    with pytest.raises(InputError, match="Put @register above"):
        plug(DISTRICT.removeprefix("@register\n"))


def test_a_missing_file(tmp_path):
    """It is named."""
    with pytest.raises(InputError, match=r"nowhere\.py"):
        load_plugins([tmp_path / "nowhere.py"])


def test_the_manuals_command_line(tmp_path):
    """The console takes the manual's options, explains the card, and hints at one left out."""
    (tmp_path / "mint.py").write_text(MINT + JESTER)
    options = ["--plugin", tmp_path / "mint.py", "--uniques", "+Mint", "--players", 4]
    done = run("-m", "citadels", *options, typed="info mint\n")
    assert "gain 1 gold for each player who has more than you" in done.stdout
    assert "--cast Jester brings it in" in done.stdout + done.stderr


def test_an_installed_plugin(tmp_path):
    """pip installs a wheel with the manual's entry point; it plays, is saved, and may break."""
    wheel, site, save = tmp_path / "minted-1-py3-none-any.whl", tmp_path / "site", tmp_path / "save"
    assert '[project.entry-points."citadels.plugins"]\nmint = "mint"' in MANUAL
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("mint.py", MINT)
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: minted\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[citadels.plugins]\nmint = mint\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"minted-1.dist-info/{name}", text)
    installed = run("-m", "pip", "install", "--no-index", "--no-compile", "--target", site, wheel)
    assert installed.returncode == 0, installed.stderr

    game = ["-m", "citadels", "--uniques", "+Mint", "--players", 4]
    assert run(*game, typed=f"save {save}\n", path=[site]).returncode == 0
    with pytest.raises(InputError, match=r"needs the plugin 'minted'.*Install it"):
        load_game(save)

    (site / "mint.py").write_text("1 / 0")
    broken = run(*game, path=[site])
    assert broken.returncode == 2
    assert "Cannot load the installed plugin 'minted': ZeroDivisionError" in broken.stderr
