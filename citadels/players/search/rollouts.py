"""Rollouts: determinizations of one seat's view ("worlds"), played to the end of the round."""

from collections.abc import Sequence
from math import sqrt
from typing import Final, NamedTuple

from citadels.common.chance import Chance, index_at
from citadels.engine.events import Event
from citadels.engine.knowledge.view import View, all_cities, sampler_of
from citadels.engine.machine import advance, apply
from citadels.engine.moves import Move
from citadels.engine.setup import ATTACKER_RANK
from citadels.engine.state import State
from citadels.players.heuristics.lookahead import RolloutPolicy
from citadels.players.playbook import HEURISTICS, KNOWN_VERBS
from citadels.players.trained.evaluation import chance_to_win
from citadels.players.trained.network import networks, table_kind
from citadels.players.trained.opponent_model import ROUNDS_STUDIED, OpponentModel
from citadels.players.trained.policy import trained_policy

Plan = tuple[Move, ...]  # The seat's next moves. The policy goes on from the last.

# Work is counted in moves by the heuristics. These many of each thing take about as long as one.
_DRAWS_PER_MOVE: Final = 24
_OPTIONS_PER_MOVE: Final = 12
_CARDS_PER_MOVE: Final = 40
_CARDS_EVALUATED_PER_MOVE: Final = 8
_DECK_PER_MOVE: Final = 1000
# And each of these takes about as long as so many.
_MOVES_FOR_THE_POLICY: Final = 3
_MOVES_FOR_A_KNOWN_BOT: Final = 2
_MOVES_TO_STUDY_A_ROUND: Final = 60
_MOVES_TO_TRY_A_CARD: Final = 2
_MOVES_FOR_A_SEAT: Final = 2  # To rate it, or to predict its pick.
# Past its budget by this much work, rollouts are left unfinished.
_MOST_OVER_BUDGET: Final = 4000
_NEAR_THE_END: Final = 2  # In districts. From here, opponents play by the trained policy.
# Picks and targets are drawn from a low-discrepancy (Weyl) sequence with these steps. That covers
# the possibilities far more evenly than random draws would, so fewer worlds are needed.
_STRIDES: Final = [
    sqrt(n) for n in (2, 3, 5, 6, 7, 10, 11, 13, 14, 15, 17, 19, 21, 22, 23, 26, 29, 30)
]


class PlayerProfile(NamedTuple):
    """What is known of a seat's player beforehand."""

    level: str = ""  # Empty if it is not a built-in bot.
    edge: float = 0.0  # What its skill adds to its rating: see `chance_to_win`.
    trust: float = 1.0  # How predictable its picks are: see `OpponentModel.preferences`.
    finish: float = 0.0  # What its skill adds besides, to the very end.
    rollout_policy: RolloutPolicy | None = None  # Not for picks and targets, which are predicted.


class Rollouts:
    """Rolls out plans for one seat, from its view alone, and counts the work that it does.

    `profiles` are by seat. A `budget` also limits the past rounds studied; without, see `allow`.
    """

    def __init__(self, view: View, budget: int | None, profiles: Sequence[PlayerProfile]) -> None:
        kind, levels = table_kind(view.rules), [each.level for each in profiles]
        self.view = view
        self._budget = budget or 0
        self.work = self._begun = 0
        self._policy = trained_policy(kind)
        self._opponent_model = OpponentModel(networks(kind), view.players, view.seat, levels)
        affordable = ROUNDS_STUDIED if budget is None else budget // _MOVES_TO_STUDY_A_ROUND
        self._opponent_model.study(view, min(affordable, ROUNDS_STUDIED))
        self._profiles = profiles
        self._edges = [each.edge for each in profiles]
        self._finishes = [each.finish for each in profiles]
        self._number = 0
        trust = [each.trust for each in profiles]
        self._preferences = self._opponent_model.preferences(view, trust)
        self._priors: list[list[float]] = []
        self._sampler = sampler_of(view, self._preferences)
        self._predicted: dict[tuple[object, ...], list[float]] = {}
        largest = max([city.size for city in all_cities(view)])
        self._opponents_use_policy = (
            view.rules.characters_each > 1 or view.goal - largest <= _NEAR_THE_END
        )

    @property
    def spent(self) -> bool:
        """Whether the budget is used up, so that no new world should be begun."""
        return self.work >= self._budget

    @property
    def share_spent(self) -> float:
        """How much of the budget is used up, from 0 to 1."""
        return min((self.work - self._begun) / max(self._budget - self._begun, 1), 1.0)

    @property
    def cut_short(self) -> bool:
        """Whether games are being left unfinished, which takes huge hands or endless turns."""
        return self.work >= self._budget + _MOST_OVER_BUDGET

    def allow(self, work: int) -> None:
        """Begin a new budget."""
        self._begun, self._budget = self.work, self.work + work

    def odds(self) -> list[list[float]]:
        """Give the chance that each seat holds each rank, as the worlds are dealt."""
        return self.view.odds(self._preferences)

    def world(self, dice: Chance, number: int = 0) -> State:
        """Sample a determinization of the view. `number` is its index in a series."""
        self._number = number + self.view.dice.seed % 1000 + 50 * self.view.round
        world = self._sampler.sample(dice)
        # The seat's own later choices, too, should vary from world to world.
        world.dice_seeds = tuple([dice.below(1 << 62) for _ in world.gold])
        self.work += 3 + len(world.rules.deck) // _DRAWS_PER_MOVE
        return world

    def after(self, world: State, plan: Plan, log: list[Event] | None = None) -> State:
        """Follow a plan in a copy of a world."""
        state = world.copy()
        state.log = log
        for move in plan:
            menu = advance(state)
            # A plugin may offer a move only while some hidden card is where it really is.
            if menu is None or menu.step.seat != self.view.seat or move not in menu.offers:
                break
            apply(state, menu, move)
            self.work += 1 + len(menu.offers) // _OPTIONS_PER_MOVE
        self.work += len(state.deck) // _DECK_PER_MOVE
        return state

    def outcome(self, state: State) -> float:
        """Play a state on to the end of the round, and give the seat's chance to win from there."""
        each_move = 1 + sum([len(hand) for hand in state.hands]) // _CARDS_PER_MOVE
        views = [View(state, seat) for seat in range(state.rules.seats)]
        draws, number = state.chance.counter, self.view.round
        while (menu := advance(state)) is not None and state.round == number:
            if self.cut_short:
                break
            options = tuple(menu.offers)
            if len(options) == 1:
                apply(state, menu, options[0])
            else:
                apply(state, menu, self._choice(state, views[menu.step.seat], options))
            self.work += each_move + len(options) // _OPTIONS_PER_MOVE
            if state.chance.counter - draws >= _DRAWS_PER_MOVE:
                self.work += (state.chance.counter - draws) // _DRAWS_PER_MOVE
                draws = state.chance.counter
        return self.evaluate(state)

    def evaluate(self, state: State) -> float:
        """Give the evaluation's chance that the seat wins, as if a round began now."""
        cards = sum([len(hand) for hand in state.hands])
        self.work += _MOVES_FOR_A_SEAT * state.rules.seats + cards // _CARDS_EVALUATED_PER_MOVE
        return chance_to_win(state, self.view.seat, self._edges, self._finishes)

    def _choice(self, state: State, view: View, options: Sequence[Move]) -> Move:
        question, is_own = view.question, view.seat == self.view.seat
        if question in ("pick", "set aside", "target"):
            stride = _STRIDES[state.called + len(state.drafted)]
            odds = self._odds(state, view, options, is_own)
            return options[index_at(odds, self._number * stride % 1.0)]
        if state.rules.has_own_moves:
            unknown = sum([each.verb not in KNOWN_VERBS for each in options[:8]])
            self.work += _MOVES_TO_TRY_A_CARD * unknown
        rollout_policy = self._profiles[view.seat].rollout_policy
        if rollout_policy is not None:
            self.work += _MOVES_FOR_A_KNOWN_BOT - 1
            return rollout_policy(state, view, options)
        if is_own or self._uses_policy(state):
            self.work += _MOVES_FOR_THE_POLICY - 1
            return self._policy.playbook.choose_in_rollout(state, view, options)
        return HEURISTICS.choose_in_rollout(state, view, options)

    def _uses_policy(self, state: State) -> bool:
        """Tell whether an unknown player's turn follows the policy, or else the heuristics.

        An attacker plays both ways by turns, or a plan could rest on one rule's exact threshold.
        """
        if state.turn_rank == ATTACKER_RANK and state.rules.characters_each == 1:
            return self._number % 2 == 0
        return self._opponents_use_policy

    def _prior_preferences(self) -> list[list[float]]:
        if not self._priors:
            seats = range(self.view.players)
            self._priors = [self._policy.prior.preference(self.view, seat) for seat in seats]
        return self._priors

    def _odds(self, state: State, view: View, options: Sequence[Move], is_own: bool) -> list[float]:
        """Weigh a pick or a target. Many worlds put the same question to the same seat."""
        question = view.question
        known = (view.offered, state.revealed, *state.gold) if question == "target" else ()
        key = (view.seat, options, view.ranks, known)
        odds = self._predicted.get(key)
        if odds is not None:
            return odds
        self.work += _MOVES_FOR_A_SEAT * (view.players if question == "target" else 1)
        if question == "target" and is_own:
            # It will search before it names one, and so choose more surely than the policy.
            odds = [each * each for each in self._policy.aim_odds(view, options, self._preferences)]
        elif question == "target":
            odds = self._opponent_model.aim_odds(view, options, self._prior_preferences())
        elif is_own or question == "set aside":
            odds = self._policy.pick_odds(view, options)
        else:
            odds = self._opponent_model.pick_odds(view, options)
        self._predicted[key] = odds
        return odds
