"""Plugins' cards that react, mark, ask, aim at districts and remember."""

import ast
import json
from pathlib import Path
from textwrap import dedent

import pytest

from citadels import Game, InputError, load_game, save_game
from citadels.__main__ import main
from citadels.common.errors import PluginError
from citadels.engine.cards import BuiltDistrict
from citadels.engine.cities import add_district
from citadels.engine.steps import STEP_KINDS
from citadels.lab.conformance.checks import Inspector
from citadels.plugin.loader import unload_plugins
from tests.helpers import plugins
from tests.helpers.bot_questions import choice
from tests.helpers.console_harness import ConsoleHarness, scenario_file, seat
from tests.helpers.plugins import CRYPT, FAN_CARDS
from tests.helpers.positions import SEVEN, Seat, arrange, arrange_2016

plug = plugins.plug


@pytest.fixture
def fans(plug):
    """Load the cards."""
    return plug(FAN_CARDS)


def test_each_card_is_short_and_the_manuals_is_among_them():
    """None takes more than 25 lines."""
    classes = [each for each in ast.parse(FAN_CARDS).body if isinstance(each, ast.ClassDef)]
    assert max(each.end_lineno - each.lineno + 2 for each in classes) <= 25
    assert CRYPT[CRYPT.index("@register") :] in FAN_CARDS


def test_the_toll_is_taken_remembered_and_scored(fans, tmp_path):
    """Only others' green builds pay. The count is in the save, and two tolls are a point."""
    architect = Seat(9, ["Tavern", "Market", "Temple"])
    table = arrange(king=Seat(0, ["Docks"], ["Tollgate"]), architect=architect)
    table.play("Architect", "gold", "build Tavern", "build Temple", "build Market")
    assert (table.gold("king"), table.bonuses("king")) == (4, {"Tollgate": 1})
    save_game(table.game, tmp_path / "game.json")
    assert load_game(tmp_path / "game.json").result() == table.game.result()


def test_a_reaction_waits_for_the_build_to_be_settled(fans, tmp_path):
    """The Lighthouse's search comes first, and a save made during it still has the reaction."""
    table = arrange(bishop=Seat(3, ["Lighthouse"]), king=Seat(city=["Tollgate"]))
    save_game(table.play("Bishop", "gold", "build Lighthouse").game, tmp_path / "game.json")
    waiting = load_game(tmp_path / "game.json").state.steps[2:]
    assert [step.kind.name for step in waiting] == ["Tollgate sees build", "search"]


def test_a_marked_rank_is_asked_before_it_gathers(fans):
    """The Bailiff's victim chooses between gold and a card, and then plays its turn."""
    table = arrange(bailiff=Seat(), bishop=Seat(5, ["Manor"]))
    table.play("Bailiff", "gold", "bailiff Bishop").play("Bishop")
    assert (table.asked, table.options()) == ("bishop", ["bailiff gold", "bailiff card"])
    table.game.apply("bailiff card")
    assert (table.hand("bailiff"), table.options()) == (["Manor"], ["gold", "cards"])


def test_the_cutpurse_robs_as_the_thief_does(fans):
    """It cannot name the killed rank, and takes the purse before the income comes."""
    table = arrange(assassin=Seat(), cutpurse=Seat(), merchant=Seat(5, city=["Tavern"]))
    table.play("Assassin", "kill King").play("Cutpurse", "gold")
    assert table.options("cutpurse") == ["3", "5", "6", "7", "8"]
    table.game.apply("cutpurse 6")
    assert (table.play("Merchant").gold("cutpurse"), table.gold("merchant")) == (7, 2)


def test_the_sapper_has_the_warlords_targets_and_prices(fans):
    """The Bishop, the Keep and the Great Wall all count, and the Graveyard is asked."""
    seats = {
        "king": Seat(1, city=["Keep", "Great Wall", "Temple", "Palace"]),
        "bishop": Seat(city=["Tavern"]),
        "thief": Seat(1, city=["Graveyard"]),
    }
    tables = {name: arrange(**{name.lower(): Seat(2)}, **seats) for name in ("Sapper", "Warlord")}
    sapper, warlord = [table.play(name, "gold") for name, table in tables.items()]
    assert sapper.options("sapper") == warlord.options("destroy") == ["2 Temple", "4 Graveyard"]
    sapper.game.apply("sapper 2 Temple")
    assert (sapper.gold("sapper"), sapper.game.decision.question) == (3, "recover")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_the_crypt_holds_the_card_until_it_is_answered(fans, answer, tmp_path):
    """Saved at the question, the card then goes to the hand or under the deck."""
    table = arrange(warlord=Seat(), king=Seat(1, city=["Crypt", "Temple"]))
    save_game(table.play("Warlord", "gold", "destroy king Temple").game, tmp_path / "game.json")
    table.game = load_game(tmp_path / "game.json")
    table.do(answer)
    assert (table.hand("king") == ["Temple"]) == (answer == "yes") != (table.deck[-1] == "Temple")


def test_a_card_that_one_declines_goes_to_the_next_claimant(fans):
    """The Crypt's owner says no, and the Graveyard's is then asked."""
    seats = {"king": Seat(1, city=["Crypt", "Temple"]), "thief": Seat(1, city=["Graveyard"])}
    table = arrange(warlord=Seat(), **seats).play("Warlord", "gold", "destroy king Temple", "no")
    assert table.do("yes").hand("thief") == ["Temple"]


def test_a_threat_does_not_cancel_a_mark(fans):
    """The threatened King deals with the Blackmailer, and then with the Bailiff."""
    table = arrange(blackmailer=Seat(), bailiff=Seat(), king=Seat(2))
    table.play("Blackmailer", "threaten King", "threaten Bishop", "real King")
    table.play("Bailiff", "gold", "bailiff King").play("King", "gold", "yes")
    assert table.game.decision.question == "Bailiff asks"


ROUGH = """
@register
class Bomber(Character):
    rank = 8

    def use(self, owner, choice):
        for other in owner.opponents:
            for site in other.sites[1:]:
                owner.destroy(site)
            owner.take_gold(other, other.gold - 1 if other.gold else 0)


@register
class Grudge(District):
    cost = 1

    def on_any_destroy(self, owner, attacker, victim, card):
        owner.take_card(attacker)


@register
class Pawnshop(District):
    cost = 1
    question = "Buy the {card}?"

    def choices(self, owner):
        return owner.hand

    def use(self, owner, card):
        owner.opponents[0].ask(card)

    def on_answer(self, owner, player, answer, card):
        owner.discard(card)
"""


def test_a_reveal_is_seen_by_a_district_and_by_a_character_that_has_played(plug):
    """Each takes a coin from the ranks that it sees, so the Doorman gets none from the Thief."""
    hook = " def on_any_reveal(self, owner, player, rank): owner.take_gold(player, 1)\n"
    plug(f"@register\nclass Doorman(Character):\n rank = 4\n{hook}")
    plug(f"@register\nclass Turnstile(District):\n cost = 1\n{hook}", "other.py")
    table = arrange(thief=Seat(5), doorman=Seat(), bishop=Seat(5), warlord=Seat(city=["Turnstile"]))
    table.play("Bishop")
    assert [table.gold(role) for role in table.roles] == [6, 3, 3, 2]


def test_a_hook_may_destroy_several_districts_beside_a_graveyard(plug, tmp_path):
    """Its owner is asked about each only after the hook, and a save made then opens."""
    plug(ROUGH)
    table = arrange(bomber=Seat(), king=Seat(1, city=["Graveyard", "Temple", "Manor"]))
    save_game(table.play("Bomber", "gold", "bomber").game, tmp_path / "game.json")
    table.game = load_game(tmp_path / "game.json")
    assert table.do("no", "yes").hand("king") == ["Manor"]


def test_a_reaction_cannot_take_a_card_that_is_being_built(plug):
    """The Framework has become the Palace before anyone hears that it is gone."""
    plug(ROUGH)
    table = arrange_2016(bishop=Seat(0, ["Palace"], ["Framework"]), king=Seat(city=["Grudge"]))
    assert table.play("Bishop", "gold", "framework Palace").city("bishop") == ["Palace"]


def test_a_question_about_a_card_in_hand_shows_it(plug):
    """So a bot imagines it where it is, and can answer."""
    plug(ROUGH)
    table = arrange(bishop=Seat(0, ["Palace"], ["Pawnshop"])).play("Bishop", "pawnshop Palace")
    assert [card.name for card in table.view("magician").known_cards(0)] == ["Palace"]
    assert choice(table) in ("yes", "no")


def test_the_crane_moves_a_district_and_may_complete_a_city(fans):
    """The move is withheld with its price from someone who cannot pay."""
    table = arrange(king=Seat(0, city=[*SEVEN[1:], "Crane"]), warlord=Seat(city=["Temple"]))
    assert (
        table.play("King", "gold").refusal("crane 2 Temple") == "That costs 3 gold, and you have 2."
    )
    table.game.state.gold[0] = 3
    assert (table.do("crane 2 Temple").completed, table.city("warlord")) == (["king"], [])


def test_they_are_played_at_the_prompt(fans, tmp_path):
    """A mark shows on the table, and a question is answered by its word, even `gold`."""
    players = [seat("Bailiff", human=True), seat("King", human=True, gold=3)]
    session = ConsoleHarness(
        "--load", scenario_file(tmp_path, *players, cast=["Bailiff"]), "--auto"
    )
    session.type("gold", "action bailiff king")
    assert any("Marked by the Bailiff: King." in line for line in session.type("table"))
    session.type("end")
    assert "Bailiff: What do you owe Player 1: 2 gold, or a card?" in session.lines
    assert "Player 1 got 2 gold from Player 2 (Bailiff)." in session.type("gold")


@pytest.mark.slow
def test_they_pass_the_test_that_every_card_must(fans):
    """All are in each game, and every question that they bring is saved and loaded."""
    inspector = Inspector(secrets=0.01, saves=0.002, firsts=3)
    for players, cast in ((3, []), (6, ["random"])):
        cast += ["Bailiff", "Cutpurse", "Sapper"]
        state = Game.new(players, 1, cast=cast, uniques="Tollgate,Crypt,Crane").state.copy()
        for card in [card for card in state.deck if card.ability]:
            state.deck.remove(card)
            add_district(state, card.cost % 3, BuiltDistrict(card))
        inspector.play(Game(state), players)
    assert {"bailiff", "cutpurse", "sapper", "crane"} <= inspector.verbs
    assert {"Bailiff asks", "Crypt asks"} <= set(inspector.questions)


def test_a_frozen_save_with_a_memory_and_a_question_opens(fans):
    """It was written in format 2, while the Crypt asked about a destroyed Tavern."""
    game = load_game(Path(__file__).parents[1] / "storage" / "format-2-plugin.json")
    assert game.state.memory == (("Tollgate", 0, "tolls", 1),)
    game.apply("yes")
    assert [card.name for card in game.view(0).hand] == ["Tavern"]


def test_unloading_takes_their_steps_away(fans):
    """A save can then name none of them."""
    unload_plugins()
    assert [name for name in STEP_KINDS if "Crypt" in name] == []


@pytest.mark.parametrize(
    ("hook", "status", "message"),
    [
        ("owner.gain_gold(1)", 0, "Mine: passes 2 games of"),
        ("owner.gain_gold(random.randrange(9))", 1, "may not use `random`"),
        ("owner.gain_gold(1 // 0)", 1, "line 7: ZeroDivisionError"),
    ],
)
@pytest.mark.slow
def test_one_command_checks_a_makers_card(hook, status, message, tmp_path, capsys, monkeypatch):
    """A sound card passes, and a fault is named with a save that opens."""
    monkeypatch.chdir(tmp_path)
    source = f"""\
        import random
        from citadels.plugin import *
        @register
        class Mine(Character):
            rank = 4
            def on_any_build(self, owner, builder, card):
                {hook}
        """
    (tmp_path / "mine.py").write_text(dedent(source))
    try:
        assert main(["check", "mine.py", "--games", "2"]) == status
        assert message in capsys.readouterr().out
        assert len([load_game(path) for path in tmp_path.glob("failed-mine-*.json")]) == status
    finally:
        unload_plugins()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("question = 'Well?'", "has `question` but no `on_answer`"),
        ("answers = ('a', 'b')", "has `answers` but no `question`"),
        ("def price(self, owner, choice): return 1", "has `price` but no `use`"),
        ("question = '{gold}?'\n ANSWER", "only {owner} and {card} may have braces"),
        ("label = 'Dig'", "has `label` but no `use`"),
        ("label = 'Dig {gold}'\n def use(self, owner, choice): pass", "only {choice} may have"),
        ("action = 7\n def use(self, owner, choice): pass", "action must be text of at most 80"),
        ("question = 'Well?'\n answer_labels = {'ja': 'Dig'}\n ANSWER", "among its answers"),
        ("question = 7\n ANSWER", "must be text of 1 to 200"),
        ("question = 'Well?'\n answers = 'yes'\n ANSWER", "a tuple of 2 to 8 words"),
        ("question = 'Well?'\n answers = ('Yes', 'no')\n ANSWER", "one word of at most 20 small"),
    ],
)
def test_a_slip_in_a_class_is_named(plug, body, message):
    """Nothing of the card stays behind."""
    body = body.replace("ANSWER", "def on_answer(self, owner, player, answer, card): pass")
    with pytest.raises(InputError, match=message):
        plug(f"@register\nclass Mine(District):\n cost = 1\n {body}")
    assert [name for name in STEP_KINDS if "Mine" in name] == []


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        ("owner.mark(1)", "must be one of `ranks_to_come`"),
        ("owner.mark(7); owner.mark(8)", "marks one rank in a round"),
        ("owner.opponents[0].mark(8)", "Only the owner of a Character"),
        ("owner.ask()", "needs a `question`"),
        ("owner.destroy(owner.city)", "must be one of `sites`"),
        ("owner.remember('Two words', 1)", "A key must be one word"),
        ("owner.remember('debt', -1)", "whole number from 0"),
    ],
)
def test_a_slip_in_a_hook_is_named_and_changes_nothing(plug, deed, message):
    """The move is not made."""
    plug(f"@register\nclass Mine(Character):\n rank = 6\n def use(self, owner, choice): {deed}")
    table = arrange(mine=Seat()).play("Mine", "gold")
    before = table.game.state.copy()
    with pytest.raises(PluginError, match=message):
        table.game.apply("mine")
    assert table.game.state == before


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("memory", 0, "card"), "Nothing", "this game has no card 'Nothing'"),
        (("memory", 0, "number"), -1, "memory"),
        (("pending", 0, "number"), 999, "does not fit the position"),
    ],
)
def test_an_edited_save_is_refused_with_the_cause(fans, tmp_path, path, value, message):
    """What is remembered and what is asked must belong to the game."""
    seats = {"king": Seat(1, city=["Crypt", "Tollgate"]), "warlord": Seat(0, ["Tavern"])}
    table = arrange(**seats).play("Warlord", "gold", "build Tavern", "destroy warlord Tavern")
    save_game(table.game, file := tmp_path / "game.json")
    save = json.loads(file.read_text())
    save["state"][path[0]][path[1]][path[2]] = value
    file.write_text(json.dumps(save))
    with pytest.raises(InputError, match=message):
        load_game(file)
