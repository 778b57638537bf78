"""Games between the instinct that is being trained and the league, recorded for each network."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence

from citadels.catalog.new_game import Setup
from citadels.common.chance import Chance
from citadels.engine.abilities import ABILITIES
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.moves import Move
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players import Player
from citadels.players.easy import EasyBot
from citadels.players.playbook import RULES_OF_THUMB
from citadels.players.random_bot import RandomBot
from citadels.players.rivals import STYLES
from citadels.players.trained.choices import character_choices
from citadels.players.trained.evaluation import features_of
from citadels.players.trained.instinct import Instinct, Lesson
from citadels.players.trained.network import TABLE_KINDS, Choice, Network
from citadels.players.trained.reading import PICK_CLUES, Reading

TABLE_SIZES = dict(zip(TABLE_KINDS, ((4, 5, 4, 6, 4, 7, 4, 5, 4, 6, 8), (2, 3, 2)), strict=True))
POWERS = sorted({ability.name for versions in ABILITIES.values() for ability in versions.values()})
LEARNER = "hard"  # Whose instinct it is.
LEVELS = (LEARNER, "random", "easy", "normal", *STYLES, "thumb", "creature")
# How often each sits at a table that is not all the learner's.
LEAGUE = (*[LEARNER] * 8, *STYLES, *["easy", "normal", "thumb", "creature"] * 2, "creature")
_SETUPS = (Setup(), Setup(cast="random", uniques="random"))
_MOST_ROUNDS = 40


class Creature:
    """A creature of habit, as people are: it has pet characters to take, and one to name."""

    def __init__(self, otherwise: Player, dice: Chance) -> None:
        self._otherwise = otherwise
        ranks = [1, 1, 2, *range(1, 9)]
        self._pets = {
            "pick": [dice.choice(ranks) for _ in range(1 + dice.below(2))],
            "target": [3 + dice.below(6) for _ in range(dice.below(2))],
        }
        self._faith = 0.5 + 0.7 * dice.fraction()

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Take a pet, mostly."""
        for rank in self._pets.get(view.question, ()):
            for option in options:
                if option.rank == rank and view.dice.fraction() < self._faith:
                    return option
        return self._otherwise.choose(view, options)


class Decisions:
    """One network's lessons, in flat arrays. A choice's measures are padded to `width`."""

    def __init__(self) -> None:
        self.features, self.measures, self.owns = array("b"), array("b"), array("b")
        self.counts, self.taken, self.whose = array("i"), array("i"), array("i")
        self.levels: list[str] = []

    def add(self, features: list[int], offered: list[Choice], taken: int, whose: int = 0) -> None:
        """Note a decision. `whose` is the row of its seat and round among the positions."""
        width = len(offered[0][1])
        self.features.fromlist(features)
        for own, measures in offered:
            self.owns.append(own)
            self.measures.fromlist(measures or [0] * width)
        self.counts.append(len(offered))
        self.taken.append(taken)
        self.whose.append(whose)


class Batch:
    """Some games. Each seat of each round's start is a row, and a round's rows are together."""

    def __init__(self) -> None:
        self.features = array("b")
        self.flags: list[list[str]] = []  # By row: its abilities and its level.
        self.seats, self.rounds_after, self.winners = array("i"), array("i"), array("i")
        self.decisions: defaultdict[str, Decisions] = defaultdict(Decisions)
        self.wins: defaultdict[str, list[float]] = defaultdict(list)  # As a share of an equal's.


class League:
    """Plays with one generation of the networks."""

    def __init__(self, kind: str, networks: dict[str, Network]) -> None:
        self._kind, self._networks = kind, networks
        self._lessons: list[Lesson] = []
        self._gut = Instinct(networks)
        self._players: dict[str, Player] = {
            LEARNER: Instinct(networks, self._lessons),
            "random": RandomBot(),
            "easy": EasyBot(),
            "normal": self._gut if kind == "small-tables" else RULES_OF_THUMB,
            "thumb": RULES_OF_THUMB,
            **{name: style(self._gut).playbook for name, style in STYLES.items()},
        }

    def play(self, seeds: range) -> Batch:
        """Play a game for each seed, half of them classic and a third among learners alone."""
        batch = Batch()
        for seed in seeds:
            dice = Chance(-seed)
            seats, alone = dice.choice(TABLE_SIZES[self._kind]), dice.below(3) == 0
            levels = [LEARNER if alone else dice.choice(LEAGUE) for _ in range(seats)]
            if dice.below(25) == 0:
                levels[dice.below(seats)] = "random"
            state = deal(dice.choice(_SETUPS).rules(seats, seed), seed)
            self._play(state, levels, dice, batch)
        return batch

    def _player(self, level: str, dice: Chance) -> Player:
        if level == "creature":
            return Creature(dice.choice([self._gut, RULES_OF_THUMB]), dice)
        return self._players[level]

    def _play(self, state: State, levels: list[str], dice: Chance, batch: Batch) -> None:
        seats, first_row, rounds = len(levels), len(batch.flags), 0
        players = [self._player(level, dice) for level in levels]
        views = [View(state, seat) for seat in range(seats)]
        reading, stranger = Reading(self._networks, seats), Reading(self._networks, seats)
        log = state.log = []
        read = 0
        while (menu := advance(state)) is not None and state.round <= _MOST_ROUNDS:
            if rounds < state.round:
                rounds += 1
                reading.note(log[read:])
                read = len(log)
                for row, city, level in zip(features_of(state), state.cities, levels, strict=True):
                    batch.features.fromlist(row)
                    batch.flags.append([level, *[power.name for power in city.powers]])
            seat, options = menu.step.seat, tuple(menu.offers)
            chosen = players[seat].choose(views[seat], options)
            if chosen.rank and len(options) > 1:
                reader = reading if dice.below(4) else stranger
                level = "" if dice.below(3) else levels[seat]
                self._watch(reader, views[seat], options, chosen, level, dice, batch)
            apply(state, menu, chosen)
        winner = result(state).winner
        batch.seats.extend([seats] * rounds)
        batch.winners.extend([winner] * rounds)
        batch.rounds_after.extend(reversed(range(rounds)))
        for name, seat, number, features, offered, taken in self._lessons:
            whose = first_row + (number - 1) * seats + seat
            batch.decisions[name].add(features, offered, taken, whose)
        self._lessons.clear()
        if len(set(levels)) > 1:
            for seat, level in enumerate(levels):
                batch.wins[level].append(seats * (seat == winner))

    def _watch(
        self,
        reading: Reading,
        view: View,
        options: Sequence[Move],
        chosen: Move,
        level: str,
        dice: Chance,
        batch: Batch,
    ) -> None:
        """Note a pick or a target, for the networks that foresee them."""
        if view.question == "pick" and dice.below(2):
            name, by_rank = "foresee pick", character_choices(view.rules)
            from_afar = dice.below(2)
            clues = (
                reading.pick_clues(view, view.seat)
                if from_afar
                else reading.own_pick_clues(view, options)
            )
            clues += [0] * (len(PICK_CLUES) - len(clues))
            offered = [by_rank[option.rank] for option in options]
        elif view.question == "target" and dice.below(2):
            name, clues = "foresee aim", reading.aim_clues(view)
            offered = reading.aim_choices(
                view, options, self._gut.first_impression(view).likings(view)
            )
        else:
            return
        batch.decisions[name].add(clues, offered, options.index(chosen))
        batch.decisions[name].levels.append(level)
