"""A character with its own verb and question is one class. Nothing else here knows of it."""

from collections import Counter
from itertools import pairwise

import pytest

from citadels import Game, load_game, make_bot, save_game
from citadels.engine import abilities
from citadels.engine.abilities import CharacterAbility, Verb, character
from citadels.engine.labels import Label
from citadels.engine.moves import YES, YES_OR_NO, Menu, Move, move
from citadels.engine.state import State
from citadels.engine.steps import STEP_KINDS, Question, Step
from citadels.engine.transfers import take_random_card, transfer_gold
from citadels.lab.conformance.checks import Inspector
from citadels.lab.learning import CitadelsEnv
from tests.helpers.console_harness import ConsoleHarness, scenario_file, seat
from tests.helpers.positions import Seat, arrange

pytestmark = pytest.mark.slow

PENNILESS = [seat("Bishop", gold=0), seat("Architect", gold=0)]


def register():
    """Define the card, as a file of `citadels/characters/` would."""

    @character("Beggar")
    class Beggar(CharacterAbility):
        """Asks each opponent for a coin."""

        rank = 6
        text = "Ask each player who has gold for 1. Take a random card from each who refuses."
        tip = "Each of them gives you a coin or a card."
        verbs = (Verb("beg", kind="gift", tip=tip, label=Label("Beg from each player")),)
        alms = Question(
            "alms",
            "Give {other} a coin?",
            answers=YES_OR_NO,
            labels={"yes": Label("Give 1 gold"), "no": Label("Refuse, and lose a card")},
            usual=YES,
            queues=True,
        )

        def offer(self, state: State, seat: int, menu: Menu) -> None:
            if self.unused(state, menu, self.verb):
                menu.add(move(self.verb))

        def act(self, state: State, seat: int, chosen: Move) -> None:
            state.use(self.verb)
            givers = [other for other in state.rules.opponents[seat] if state.gold[other]]
            state.steps += [Step(self.alms, giver, seat) for giver in reversed(givers)]

        def on_answer(self, state: State, step: Step, chosen: Move) -> None:
            if chosen is YES:
                transfer_gold(state, step.seat, step.other, 1, self.name)
            else:
                take_random_card(state, step.other, step.seat, self.name)


def casts():
    """List what some seeds deal under `--cast random`."""
    games = [Game.new(2 + seed % 7, seed, cast="random", uniques="random") for seed in range(200)]
    return [(game.state.rules.characters, game.state.deck) for game in games]


@pytest.fixture
def without_the_card():
    """Take the card out of the game again after the test, which registers it."""
    yield
    del abilities.CHARACTERS["beggar"], STEP_KINDS["alms"]
    abilities.GIFTS.remove("beg")


@pytest.fixture
def beggar(without_the_card):
    """Have the card in the game."""
    register()


def test_it_changes_no_seeds_deal(without_the_card):
    """Nor the spaces of an environment that does not cast it."""
    env = CitadelsEnv(cast="random")
    before = casts(), env.action_names, env.observation_space("player_0")
    register()
    env = CitadelsEnv(cast="random")
    assert (casts(), env.action_names, env.observation_space("player_0")) == before


def test_each_opponent_with_gold_is_asked(beggar):
    """One gives a coin, and the other loses a card."""
    table = arrange(beggar=Seat(), warlord=Seat(gold=1), architect=Seat(gold=1, hand=["Keep"]))
    table.play("beggar", "beg", "yes", "no")
    assert (table.gold("beggar"), table.view("beggar").hand[0].name) == (1, "Keep")


def test_it_is_typed_listed_and_completed(beggar, tmp_path):
    """For the Beggar and for whoever is asked, and `end` warns of losing it."""
    players = [seat("Beggar", human=True), seat("Warlord", gold=2, human=True), *PENNILESS]
    session = ConsoleHarness("--load", scenario_file(tmp_path, *players, cast=["Beggar"]), "--auto")
    assert session.shell.prompt.complete("action b") == ["gold", "cards", "action beg"]
    assert {"  action beg", "Each of them gives you a coin or a card."} <= set(
        session.type("action")
    )
    assert session.offers().by_id["beg"].free
    assert session.type("action beg")[-1] == "Give Player 1 a coin? [yes/no]"
    assert session.shell.prompt.complete("") == ["yes", "no"]
    assert "Player 1 got 1 gold from Player 2 (Beggar)." in session.type("y")


def test_it_is_saved_in_mid_question(beggar, tmp_path):
    """With the other opponents still waiting to be asked."""
    rich = {name: Seat(gold=2) for name in ("warlord", "architect", "king")}
    game = arrange(beggar=Seat(), **rich).play("beggar", "beg", "yes").game
    save_game(game, tmp_path / "a.json")
    loaded = load_game(tmp_path / "a.json")
    assert (loaded.decision, loaded.decision.question) == (game.decision, "alms")
    assert [loaded.apply("yes") for _ in range(2)] == [game.apply("yes") for _ in range(2)]


@pytest.mark.parametrize("level", ["easy", "normal", "hard@0.02"])
def test_every_bot_plays_it_sensibly(beggar, level):
    """It begs in each of the Beggar's turns, and mostly gives the usual answer."""
    bot, quick, made = make_bot(level), make_bot("easy"), Counter()
    for seed in range(3):
        game = Game.new(5, seed, cast="Beggar")
        while decision := game.advance():
            view = game.view(decision.seat)
            concerned = view.character.name == "Beggar" or decision.question == "alms"
            chosen = (bot if concerned or view.seat == 0 else quick).choose(view, decision.options)
            made[view.character.name, decision.question, chosen.verb] += 1
            game.apply(chosen)
    assert made["Beggar", "turn", "beg"] == made["Beggar", "turn", "end"] > 5
    assert made["Beggar", "alms", "yes"] > made["Beggar", "alms", "no"]


def test_the_coach_gives_its_tip(beggar, tmp_path):
    """A verb that the coach has no phrase for is explained in the card's own words."""
    players = [seat("Beggar"), seat("Warlord", gold=2), *PENNILESS]
    path = scenario_file(tmp_path, *players, cast=["Beggar"])
    hint = ConsoleHarness("--load", path, "--auto").type("hint")
    (reason,) = [after for line, after in pairwise(hint) if line[1:13] == ". action beg"]
    assert reason.strip().startswith("Each of them gives you a coin or a card.")


def test_the_learning_environment_sees_it(beggar):
    """Its verb and its question have places of their own, after all the others."""
    env, usual, bot = CitadelsEnv(cast="Beggar"), CitadelsEnv(), make_bot("easy")
    assert env.action_names == (*usual.action_names, "beg")
    env.reset(seed=1)
    while (decision := env.game.decision).question != "alms":
        action = env.action_of(bot.choose(env.game.view(decision.seat), decision.options))
        env.step(action)
    seen = env.observe(env.agent_selection)
    assert env.action_names[action] == "beg"
    assert list(env.observation_parts(seen["observation"])["later_questions"]) == [1]
    assert [env.action_names[at] for at in seen["action_mask"].nonzero()[0]] == ["yes", "no"]


def test_it_passes_the_test_of_every_card(beggar):
    """Its secrets, its saves and its declarations hold through a game of random moves."""
    inspector = Inspector(secrets=0.02, saves=0.002, firsts=3)
    inspector.play(Game.new(6, 1, cast="Beggar"), 1)
    assert (inspector.questions["alms"] > 3, "beg" in inspector.verbs) == (True, True)
