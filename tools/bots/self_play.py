"""Games between the instinct that is being trained and the league, recorded for each network."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from citadels.catalog.new_game import RulesBuilder
from citadels.common.chance import Chance
from citadels.engine.abilities import ABILITIES
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.moves import Move
from citadels.engine.rounds import deal, opening_event
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players import Player
from citadels.players.easy import EasyBot
from citadels.players.playbook import RULES_OF_THUMB
from citadels.players.random_bot import RandomBot
from citadels.players.rivals import STYLES
from citadels.players.trained.choices import character_choices
from citadels.players.trained.evaluation import IN_HAND, features_of, flags_of
from citadels.players.trained.network import TABLE_KINDS, Choice, Network
from citadels.players.trained.opponent_model import PICK_CLUES, OpponentModel
from citadels.players.trained.past_rounds import past_rounds
from citadels.players.trained.pick_prior import in_sight
from citadels.players.trained.policy import Lesson, Policy
from tools.bots.made_up import MadeUp

TABLE_SIZES = dict(zip(TABLE_KINDS, ((4, 5, 4, 6, 4, 7, 4, 5, 4, 6, 8), (2, 3, 2)), strict=True))
_ABILITIES = sorted(
    {ability.name for versions in ABILITIES.values() for ability in versions.values()}
)
POWERS = (*_ABILITIES, *[IN_HAND + name for name in _ABILITIES])
LEARNER = "instinct"
LEVELS = (LEARNER, "random", "easy", "normal", *STYLES, "thumb", "made up", "hard")
# How often each sits at a table that is not all the learner's.
LEAGUE = (*STYLES, *["made up"] * 14, *["normal", "hard"] * 3, "easy", "easy", "thumb")
_KNOWN = {*LEVELS} - {LEARNER, "thumb", "made up"}  # Those that the coach is told of.
_SETUPS = (RulesBuilder(), RulesBuilder(), RulesBuilder(cast="random", uniques="random"))
# The share of games among learners alone. At small tables, instinct must leave no habit to exploit.
_AMONG_LEARNERS = dict(zip(TABLE_KINDS, (0.25, 0.55), strict=True))
_MOST_ROUNDS = 40


class Loose:
    """Stands in for a bot that searches, and whose picks and targets are hard to foresee."""

    def __init__(self, gut: Policy) -> None:
        self._gut = gut

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick and name by instinct, by rule of thumb or by chance."""
        lot = view.dice.fraction()
        if view.question == "pick" and lot < 0.3:
            return view.dice.choice(options)
        guessed_at = view.question in ("pick", "target")
        return (RULES_OF_THUMB if guessed_at and lot > 0.65 else self._gut).choose(view, options)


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
        self._gut = Policy(networks)
        self._players: dict[str, Player] = {
            LEARNER: Policy(networks, self._lessons),
            "random": RandomBot(),
            "easy": EasyBot(),
            "normal": self._gut if kind == "small-tables" else RULES_OF_THUMB,
            "thumb": RULES_OF_THUMB,
            "hard": Loose(self._gut),
            **{name: style(self._gut).playbook for name, style in STYLES.items()},
        }

    def play(self, seeds: range) -> Batch:
        """Play a game for each seed, most of them classic."""
        batch = Batch()
        for seed in seeds:
            dice = Chance(-seed)
            seats = dice.choice(TABLE_SIZES[self._kind])
            state = deal(dice.choice(_SETUPS).rules(seats, seed), seed)
            self._play(state, *self._seating(seats, dice), dice, batch)
        return batch

    def _seating(self, seats: int, dice: Chance) -> tuple[int, list[str], list[Player]]:
        """Seat a learner, who reads the rest: more learners, copies of one player, or a mixture."""

        def drawn(level: str) -> tuple[str, Player]:
            if level != "made up":
                return level, self._players[level]
            otherwise = dice.choice([self._gut, self._gut, RULES_OF_THUMB])
            return level, MadeUp(otherwise, Random(dice.below(1 << 62)))

        reader = dice.below(seats)
        if dice.fraction() < _AMONG_LEARNERS[self._kind]:
            seated = [drawn(LEARNER)] * seats
        elif dice.below(2):
            seated = [drawn(dice.choice(LEAGUE))] * seats
        else:
            seated = [
                drawn(dice.choice(LEAGUE) if dice.below(3) else LEARNER) for _ in range(seats)
            ]
        if dice.below(30) == 0:
            seated[dice.below(seats)] = drawn("random")
        seated[reader] = drawn(LEARNER)
        return reader, [level for level, _ in seated], [player for _, player in seated]

    def _play(
        self,
        state: State,
        reader: int,
        levels: list[str],
        players: list[Player],
        dice: Chance,
        batch: Batch,
    ) -> None:
        seats, first_row, rounds = len(levels), len(batch.flags), 0
        views = [View(state, seat) for seat in range(seats)]
        reading = OpponentModel(self._networks, seats, reader)
        watched = len(set(levels)) > 1 and dice.below(2) == 0
        log = state.log = [opening_event(state)]
        read = begun = 0
        while (menu := advance(state)) is not None and state.round <= _MOST_ROUNDS:
            if rounds < state.round:
                rounds += 1
                if watched:
                    reading.note(log[read:])
                    for past in past_rounds(views[reader], log[begun:], 2)[1:]:
                        reading.recall(past)
                    read = len(log)
                    begun = next(at for at in reversed(range(read)) if log[at].kind == "round")
                for seat, row in enumerate(features_of(state)):
                    batch.features.fromlist(row)
                    batch.flags.append([levels[seat], *flags_of(state, seat)])
            seat, options = menu.step.seat, tuple(menu.offers)
            chosen = players[seat].choose(views[seat], options)
            if watched and chosen.rank and len(options) > 1 and seat != reader:
                told = levels[seat] in _KNOWN and dice.below(3)
                self._watch(
                    reading, views[seat], options, chosen, levels[seat] if told else "", batch
                )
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
        reading: OpponentModel,
        view: View,
        options: Sequence[Move],
        chosen: Move,
        level: str,
        batch: Batch,
    ) -> None:
        """Note a pick or a target, for the networks that foresee them."""
        seat, taken = view.seat, options.index(chosen)
        if view.question == "pick":
            name, ranks = "foresee pick", [option.rank for option in options]
            clues, offered = reading.picking(view, seat, ranks, (seat + view.round) % 2 == 0)
            clues += [0] * (len(PICK_CLUES) - len(clues))
            by_rank = character_choices(view.rules)
            batch.decisions["expect pick"].add(
                in_sight(view, seat), [by_rank[rank] for rank in ranks], taken
            )
        elif view.question == "target":
            name = "foresee aim"
            clues, offered = reading.aiming(view, options, self._gut.impression.likings(view))
        else:
            return
        batch.decisions[name].add(clues, offered, taken)
        batch.decisions[name].levels.append(level)
