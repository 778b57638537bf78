"""The opponent model: predicts each opponent's picks and targets from its play in this game."""

from collections.abc import Iterable, Sequence
from typing import Final

from citadels.engine.events import Event
from citadels.engine.knowledge.deduction import Preferences
from citadels.engine.knowledge.view import View, all_cities, all_gold
from citadels.engine.moves import MAX_RANK, Move
from citadels.players.heuristics.characters import target_values
from citadels.players.heuristics.opponents import guesses_by, menaces
from citadels.players.trained.choices import AIM, CHARACTERS, aim_measures, character_choices
from citadels.players.trained.features import (
    HELD,
    OFFERED,
    PUBLIC,
    clamp,
    public_features,
    rank_flags,
)
from citadels.players.trained.network import Choice, Network, odds_of, scores_of
from citadels.players.trained.opponent_stats import REASONS, STATISTICS, OpponentStats
from citadels.players.trained.past_rounds import PastRound, past_rounds, pick_chances
from citadels.players.trained.pick_prior import PRIOR_FEATURES, PickPrior, prior_features

# A seat is predicted from its own statistics and the others', since a table often plays alike.
_STATS_FEATURES: Final = (*STATISTICS, *[f"the others: {name}" for name in STATISTICS], "alike")
PICK_FEATURES: Final = (*PRIOR_FEATURES, *_STATS_FEATURES, *OFFERED, *HELD)
_PICK: Final = (*REASONS, "bias", "the others' bias", "held last")
PICK_OUTPUTS: Final = (*_PICK, *CHARACTERS)
AIM_FEATURES: Final = (*PUBLIC, "rank called", *_STATS_FEATURES, *HELD)
_WAYS_TO_AIM: Final = ("by heuristic", "by income", "at the leader")
_AIM: Final = (
    *AIM,
    *[f"{how} {way}" for way in _WAYS_TO_AIM for how in ("share", "best")],
    *("shown", "named before", "named by the others", "named last"),
)
AIM_OUTPUTS: Final = (*_AIM, *[f"rank {rank}" for rank in range(MAX_RANK + 1)])
ROUNDS_STUDIED: Final = 12
# How a simple player expects the others to pick: by rank, by income, and by what they have shown.
# These are set by hand. They only make features, which the network learns to weigh.
_BY_RANK: Final = (0.0, 1.7, 1.0, 1.0, 1.7, 1.0, 1.7, 2.4, 1.0, 1.0)
_BY_INCOME: Final = (1.0, 1.7, 3.0, 5.0, 8.0, 12.0)
_BY_PAST_PICKS: Final = 0.25


class OpponentModel:
    """Predicts the picks and targets of each seat but the observer, from position and statistics.

    `levels` name the bots that are known, by seat.
    """

    def __init__(
        self, networks: dict[str, Network], seats: int, observer: int, levels: Sequence[str] = ()
    ) -> None:
        self._picks, self._aims = networks["predict pick"], networks["predict aim"]
        self._prior = PickPrior(networks)
        self._observer = observer
        self._flags = [(levels[seat],) if levels else () for seat in range(seats)]
        self._stats = [OpponentStats() for _ in range(seats)]
        self._called = 0
        self._cached: dict[int, tuple[list[int], list[int], list[int]]] = {}

    def study(self, view: View, most: int = ROUNDS_STUDIED) -> None:
        """Take in a game's events so far, and the picks of its last `most` whole rounds."""
        events = view.events
        self.note(events)
        for past in past_rounds(view, events, most + 1)[:0:-1] if most else ():
            self.study_round(past)

    def note(self, events: Iterable[Event]) -> None:
        """Take in more of what has happened. It uses only what everyone is told."""
        for event in events:
            if event.kind == "call":
                self._called = event.rank
            elif event.seat >= 0:
                self._stats[event.seat].note(event, self._called)
        self._cached.clear()

    def study_round(self, past: PastRound) -> None:
        """Compare one more round's picks with the prior's predictions."""
        then, holders = past
        seats = then.rules.opponents[self._observer]
        weighed = {
            s: self._prior.preference_and_reasons(then, s, prior_features(then, s)) for s in seats
        }
        chances = pick_chances(past, {seat: weighed[seat][0] for seat in seats})
        for seat in seats:
            stats = self._stats[seat]
            stats.last_held = [rank for rank, holder in holders.items() if holder == seat]
            for rank in stats.last_held:
                if chances[seat][rank]:
                    stats.note_pick(rank, chances[seat], weighed[seat][1])
        self._cached.clear()

    def _stats_features(self, seat: int) -> tuple[list[int], list[int], list[int]]:
        """Give a seat's `_STATS_FEATURES`, its biases by rank, and those of the others."""
        if seat not in self._cached:
            own, others = self._stats[seat], OpponentStats()
            for other in self._others(seat):
                others.add(other)
            biases, theirs = own.biases(), others.biases()
            alike = sum([a * b for a, b in zip(biases, theirs, strict=True)]) // 12
            statistics = [*own.statistics(), *others.statistics(), clamp(alike, -30, 30)]
            self._cached[seat] = statistics, biases, theirs
        return self._cached[seat]

    def _others(self, seat: int) -> list[OpponentStats]:
        return [each for at, each in enumerate(self._stats) if at not in (seat, self._observer)]

    def pick_inputs(
        self, view: View, seat: int, ranks: Sequence[int], public_only: bool
    ) -> tuple[list[int], list[Choice]]:
        """Give a pick's `PICK_FEATURES` and choices. An onlooker lacks what is offered and held."""
        features, by_rank = prior_features(view, seat), character_choices(view.rules)
        _, reasons = self._prior.preference_and_reasons(view, seat, features)
        statistics, biases, theirs = self._stats_features(seat)
        features += statistics
        if not public_only:
            features += [*rank_flags(tuple(ranks)), *rank_flags(view.ranks)]
        last_held, choices = self._stats[seat].last_held, []
        for rank in ranks:
            more = [biases[rank], theirs[rank], int(rank in last_held)]
            choices.append((len(_PICK) + by_rank[rank][0], reasons[rank] + more))
        return features, choices

    def preferences(self, view: View, trust: Sequence[float] = ()) -> list[list[float]]:
        """Weigh each rank as each seat's pick, as `View.odds` takes them.

        By seat, a `trust` below 1 evens the weights out, and one above 1 sharpens them.
        """
        ranks, preferences = range(1, view.rules.top_rank + 1), []
        for seat in range(view.players):
            if seat == self._observer:
                preferences.append(self._prior.preference(view, seat))
                continue
            scores = self._scores(self._picks, seat, *self.pick_inputs(view, seat, ranks, True))
            if trust:
                scores = [int(trust[seat] * score) for score in scores]
            preferences.append([0.0, *odds_of(scores)])
        return preferences

    def pick_odds(self, view: View, options: Sequence[Move]) -> list[float]:
        """Weigh the options of the seat that is picking."""
        ranks = [option.rank for option in options]
        features, choices = self.pick_inputs(view, view.seat, ranks, False)
        return odds_of(self._scores(self._picks, view.seat, features, choices))

    def aim_inputs(
        self, view: View, options: Sequence[Move], prior: Preferences
    ) -> tuple[list[int], list[Choice]]:
        """Give a target's `AIM_FEATURES` and choices. `prior` are the prior's weights."""
        seat, called = view.seat, view.called
        features = [*public_features(view, seat), called, *self._stats_features(seat)[0]]
        measures, ways = aim_measures(view, prior), self._ways_to_aim(view, options[0].verb)
        for values in ways:
            best = max([0.001, *[values[option.rank] for option in options]])
            for option in options:
                share = values[option.rank] / best
                measures[option.rank] += [int(10.0 * max(share, 0.0) + 0.5), int(share > 0.97)]
        own, others, choices = self._stats[seat], self._others(seat), []
        for option in options:
            rank = option.rank
            more = [
                int(rank > 0 and view.holder(rank) is not None),
                min(own.named[called][rank], 5),
                min(sum([other.named[called][rank] for other in others]), 8),
                int(own.last_named[called] == rank),
            ]
            choices.append((len(_AIM) + rank, measures[rank] + more))
        return [*features, *rank_flags(view.ranks)], choices

    def _ways_to_aim(self, view: View, verb: str) -> list[list[float]]:
        """Value each rank as a target, in each of the `_WAYS_TO_AIM`."""
        menace, gold_by_seat, cast = menaces(view), all_gold(view), view.rules.cast
        preferred = []
        for stats, city in zip(self._stats, all_cities(view), strict=True):
            preference = []
            for rank, character in enumerate(cast):
                color, shown = character.income_color, min(stats.held[rank], 8)
                income = 0 if color is None else min(city.colors[color], 5)
                preference.append(
                    _BY_RANK[rank] * _BY_INCOME[income] * (1.0 + _BY_PAST_PICKS * shown)
                )
            preferred.append(preference)
        by_income, at_the_leader = [0.0] * len(cast), [0.0] * len(cast)
        takes_a_turn = view.called == 1
        for seat, rank, chance in guesses_by(view, preferred):
            harm = 0.25 + menace[seat]
            loot = (min(gold_by_seat[seat], 20) + 0.1) * (1.0 + 0.4 * menace[seat])
            by_income[rank] += chance * (harm if takes_a_turn else loot)
            if menace[seat] > 0.99:
                at_the_leader[rank] += chance
        return [target_values(view, verb), by_income, at_the_leader]

    def aim_odds(self, view: View, options: Sequence[Move], prior: Preferences) -> list[float]:
        """Weigh the options of the seat that is naming a character."""
        return odds_of(self._scores(self._aims, view.seat, *self.aim_inputs(view, options, prior)))

    def _scores(
        self, network: Network, seat: int, features: list[int], choices: list[Choice]
    ) -> list[int]:
        return scores_of(network.outputs(features, self._flags[seat]), choices)
