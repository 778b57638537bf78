"""Self-play: games between the policy in training and a league, recorded for each network."""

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
from citadels.players.playbook import HEURISTICS
from citadels.players.random_bot import RandomBot
from citadels.players.rivals import STYLES
from citadels.players.trained.choices import character_choices
from citadels.players.trained.evaluation import IN_HAND, features_of, flags_of
from citadels.players.trained.network import TABLE_KINDS, Choice, Network
from citadels.players.trained.opponent_model import PICK_FEATURES, OpponentModel
from citadels.players.trained.past_rounds import past_rounds
from citadels.players.trained.pick_prior import prior_features
from citadels.players.trained.policy import Policy, TrainingExample
from tools.bots.randomized_opponent import RandomizedOpponent

TABLE_SIZES = dict(zip(TABLE_KINDS, ((4, 5, 4, 6, 4, 7, 4, 5, 4, 6, 8), (2, 3, 2)), strict=True))
_ABILITIES = sorted(
    {ability.name for versions in ABILITIES.values() for ability in versions.values()}
)
POWERS = (*_ABILITIES, *[IN_HAND + name for name in _ABILITIES])
LEARNER = "policy"
LEVELS = (LEARNER, "random", "easy", "normal", *STYLES, "heuristic", "randomized", "hard")
# How often each sits at a table that is not all the learner's.
LEAGUE = (*STYLES, *["randomized"] * 14, *["normal", "hard"] * 3, "easy", "easy", "heuristic")
_KNOWN = {*LEVELS} - {LEARNER, "heuristic", "randomized"}  # Those that the coach is told of.
_SETUPS = (RulesBuilder(), RulesBuilder(), RulesBuilder(cast="random", uniques="random"))
# The share of games among learners alone. At small tables, the policy must not be exploitable.
_AMONG_LEARNERS = dict(zip(TABLE_KINDS, (0.25, 0.55), strict=True))
_MOST_ROUNDS = 40


class SearchStandIn:
    """Stands in for a bot that searches, and whose picks and targets are hard to predict."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick and name by the policy, by the heuristics or at random."""
        fraction = view.dice.fraction()
        if view.question == "pick" and fraction < 0.3:
            return view.dice.choice(options)
        mixed = view.question in ("pick", "target")
        return (HEURISTICS if mixed and fraction > 0.65 else self._policy).choose(view, options)


class Decisions:
    """One network's examples, in flat arrays. A choice's measures are padded to `width`."""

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
        self._examples: list[TrainingExample] = []
        self._policy = Policy(networks)
        self._players: dict[str, Player] = {
            LEARNER: Policy(networks, self._examples),
            "random": RandomBot(),
            "easy": EasyBot(),
            "normal": self._policy if kind == "small-tables" else HEURISTICS,
            "heuristic": HEURISTICS,
            "hard": SearchStandIn(self._policy),
            **{name: style(networks) for name, style in STYLES.items()},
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
        """Seat a learner, who models the rest: learners, copies of one player, or a mixture."""

        def drawn(level: str) -> tuple[str, Player]:
            if level != "randomized":
                return level, self._players[level]
            otherwise = dice.choice([self._policy, self._policy, HEURISTICS])
            return level, RandomizedOpponent(otherwise, Random(dice.below(1 << 62)))

        observer = dice.below(seats)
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
        seated[observer] = drawn(LEARNER)
        return observer, [level for level, _ in seated], [player for _, player in seated]

    def _play(
        self,
        state: State,
        observer: int,
        levels: list[str],
        players: list[Player],
        dice: Chance,
        batch: Batch,
    ) -> None:
        seats, first_row, rounds = len(levels), len(batch.flags), 0
        views = [View(state, seat) for seat in range(seats)]
        model = OpponentModel(self._networks, seats, observer)
        watched = len(set(levels)) > 1 and dice.below(2) == 0
        log = state.log = [opening_event(state)]
        read = begun = 0
        while (menu := advance(state)) is not None and state.round <= _MOST_ROUNDS:
            if rounds < state.round:
                rounds += 1
                if watched:
                    model.note(log[read:])
                    for past in past_rounds(views[observer], log[begun:], 2)[1:]:
                        model.study_round(past)
                    read = len(log)
                    begun = next(at for at in reversed(range(read)) if log[at].kind == "round")
                for seat, row in enumerate(features_of(state)):
                    batch.features.fromlist(row)
                    batch.flags.append([levels[seat], *flags_of(state, seat)])
            seat, options = menu.step.seat, tuple(menu.offers)
            chosen = players[seat].choose(views[seat], options)
            if watched and chosen.rank and len(options) > 1 and seat != observer:
                told = levels[seat] in _KNOWN and dice.below(3)
                self._watch(
                    model, views[seat], options, chosen, levels[seat] if told else "", batch
                )
            apply(state, menu, chosen)
        winner = result(state).winner
        batch.seats.extend([seats] * rounds)
        batch.winners.extend([winner] * rounds)
        batch.rounds_after.extend(reversed(range(rounds)))
        for name, seat, number, features, offered, taken in self._examples:
            whose = first_row + (number - 1) * seats + seat
            batch.decisions[name].add(features, offered, taken, whose)
        self._examples.clear()
        if len(set(levels)) > 1:
            for seat, level in enumerate(levels):
                batch.wins[level].append(seats * (seat == winner))

    def _watch(
        self,
        model: OpponentModel,
        view: View,
        options: Sequence[Move],
        chosen: Move,
        level: str,
        batch: Batch,
    ) -> None:
        """Note a pick or a target, for the networks that predict them."""
        seat, taken = view.seat, options.index(chosen)
        if view.question == "pick":
            name, ranks = "predict pick", [option.rank for option in options]
            features, offered = model.pick_inputs(view, seat, ranks, (seat + view.round) % 2 == 0)
            features += [0] * (len(PICK_FEATURES) - len(features))
            by_rank = character_choices(view.rules)
            batch.decisions["pick prior"].add(
                prior_features(view, seat), [by_rank[rank] for rank in ranks], taken
            )
        elif view.question == "target":
            name = "predict aim"
            features, offered = model.aim_inputs(
                view, options, self._policy.prior.preferences(view)
            )
        else:
            return
        batch.decisions[name].add(features, offered, taken)
        batch.decisions[name].levels.append(level)
