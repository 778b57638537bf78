"""The conformance test: a game of random moves, checked as it goes."""

import json
from collections import Counter
from random import Random

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import CLASSIC
from citadels.catalog.new_game import all_characters
from citadels.engine import machine
from citadels.engine.abilities import Ability
from citadels.engine.events import Event
from citadels.engine.moves import NOBODY, Move
from citadels.engine.state import State
from citadels.game import Decision, Game
from citadels.lab.conformance.positions import Snapshot, check_cards_and_gold, expect, snapshot
from citadels.lab.conformance.secrets import check_secrets
from citadels.plugin.loader import plugin_of
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated, save_text

FOLLOWED_MOVES = 20  # How long a loaded game is played beside the original.
ENDED_BY_DONE = ("redraw", "pay in cards")  # At any other question, a lone "done" is a dead end.
_USUAL_CAUSE = "A card may keep nothing in `self` or in globals, and may not use `random`."


def new_game(number: int) -> Game:
    """Set up the game with this number. Each 14 numbers cover both editions and all table sizes."""
    rng = Random(number)
    players, edition = 2 + number % 7, ("classic", "2016")[number % 2]
    ninth = (
        players == 8 or (players, edition) == (3, "2016") or (players > 2 and rng.random() < 0.5)
    )
    suited = [c for c in all_characters() if c.min_players <= players]
    ranks = range(1, 10 if ninth else 9)
    cast = [rng.choice([c.name for c in suited if c.rank == rank]) for rank in ranks]
    purples = sorted({card.name for card in edition_deck(CLASSIC).cards if card.ability})
    uniques = "random" if edition == "2016" else rng.sample(purples, rng.randint(14, 24))
    return Game.new(players, number, edition=edition, cast=cast, uniques=uniques)


class Inspector:
    """Plays games, and counts the checks that it makes. A move here is an answer or a pause.

    The cheap checks follow every move. Those of secrets and saves follow a seeded share of the
    moves, and the first `firsts` times that each question comes up.
    """

    def __init__(self, secrets: float = 1.0, saves: float = 1.0, firsts: int = 1) -> None:
        self.rates = {"secrets": secrets, "saves": saves}
        self.firsts = firsts
        self.counts: Counter[str] = Counter()
        self.questions: Counter[str] = Counter()
        self.verbs: set[str] = set()

    def play(self, game: Game, seed: int) -> None:
        """Play a game to its end, raising `NonconformanceError` at the first fault."""
        # Two streams, so that a game's moves are the same whatever the rates.
        moves, rng = Random(seed), Random(f"checks {seed}")
        cards = sorted(map(id, game.state.rules.deck))
        loaded: list[tuple[int, Game]] = []
        position = snapshot(game.state)
        while True:
            check_cards_and_gold(game.state, cards)
            decision = game.decision
            question = decision.question if decision else "end" if game.over else "pause"
            self.questions[question] += 1
            if decision:
                _check_declared(game.state)
            is_new = self.questions[question] <= self.firsts
            if is_new or rng.random() < self.rates["secrets"]:
                check_secrets(game, rng)
                self.counts["secrets"] += 1
            if is_new or rng.random() < self.rates["saves"]:
                loaded.append((self.counts["moves"] + FOLLOWED_MOVES, _reloaded(game)))
                self.counts["saves"] += 1
            if game.over:
                self.counts["games"] += 1
                return
            move = _choose(decision, moves) if decision else None
            position = self._move(game, position, move, [other for _, other in loaded])
            self.counts["moves"] += 1
            if loaded and loaded[0][0] <= self.counts["moves"]:
                del loaded[0]

    def _move(
        self, game: Game, before: Snapshot, move: Move | None, loaded: list[Game]
    ) -> Snapshot:
        """Make a move in the game, in a copy and in the loaded games. All must agree."""
        copy = game.copy()
        events = _apply(game, move)
        unchanged = snapshot(copy.state) == before
        expect(unchanged, "A copy is not independent, or looking changed the game.")
        after = snapshot(game.state)
        for other in (copy, *loaded):
            tells_alike = _apply(other, move) == events
            expect(tells_alike, f"A copied or loaded game tells something else. {_USUAL_CAUSE}")
            plays_alike = snapshot(other.state) == after
            expect(plays_alike, f"A copied or loaded game goes another way. {_USUAL_CAUSE}")
        if move:
            self.verbs.add(move.verb)
        return after


def _check_declared(state: State) -> None:
    menu = machine.open_menu(state)
    for option, actor in menu.offers.items() if menu else ():
        card = getattr(actor, "payer", actor)
        if isinstance(card, Ability) and not plugin_of(card):
            verb = card.declared(option.verb)
            aims = {"player": option.seat != NOBODY, "character": option.rank, "card": option.card}
            aim = " and ".join(name for name, given in aims.items() if given) or "nothing"
            expect(verb in card.all_verbs, f"The {card.name} does not declare '{option.verb}'.")
            expect(verb.aim == aim, f"The {card.name} aims '{option.verb}' at {aim}.")


def _choose(decision: Decision, rng: Random) -> Move:
    options = decision.options
    stuck = len(options) == 1 and options[0].verb == "done"
    expect(options, "There is no legal option.")
    expect(len(set(map(str, options))) == len(options), "Two options share a text.")
    expect(not stuck or decision.question in ENDED_BY_DONE, "There is no real option.")
    return options[int(rng.random() * len(options))]


def _apply(game: Game, move: Move | None) -> list[Event]:
    return game.apply(move) if move else game.step()


def _reloaded(game: Game) -> Game:
    text = save_text(SeatedGame(game, ["random"] * game.state.rules.seats))
    loaded = read_seated(json.loads(text), "the save").game
    expect(snapshot(loaded.state) == snapshot(game.state), "A save does not hold the position.")
    expect(loaded.events == game.events, "A save does not hold what was told.")
    expect(loaded.decision == game.decision, "A save does not put the same question.")
    return loaded
