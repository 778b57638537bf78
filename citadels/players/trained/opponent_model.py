"""Reading the others: from what each has done in this game, what it will pick and name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from citadels.engine.events import Event
from citadels.engine.knowledge.deduction import Likings
from citadels.engine.knowledge.view import View, all_cities, all_gold
from citadels.engine.moves import MAX_RANK, Move
from citadels.players.heuristics.aiming import target_values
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
from citadels.players.trained.opponent_stats import HABITS, REASONS, OpponentStats
from citadels.players.trained.past_rounds import PastRound, past_rounds, pick_chances
from citadels.players.trained.pick_prior import IN_SIGHT, PickPrior, in_sight

# A seat is judged by its own record and by the others', since a table often plays alike.
_RECORDS: Final = (*HABITS, *[f"the others: {habit}" for habit in HABITS], "alike")
PICK_CLUES: Final = (*IN_SIGHT, *_RECORDS, *OFFERED, *HELD)
_PICK: Final = (*REASONS, "leaning", "the others' leaning", "held last")
FORESEEN_PICKS: Final = (*_PICK, *CHARACTERS)
AIM_CLUES: Final = (*PUBLIC, "rank called", *_RECORDS, *HELD)
_WAYS_TO_AIM: Final = ("by thumb", "by income", "at the leader")
_AIM: Final = (
    *AIM,
    *[f"{how} {way}" for way in _WAYS_TO_AIM for how in ("share", "best")],
    *("shown", "named before", "named by the others", "named last"),
)
FORESEEN_AIMS: Final = (*_AIM, *[f"rank {rank}" for rank in range(MAX_RANK + 1)])
ROUNDS_RECALLED: Final = 12
# How a simple player expects the others to pick: by rank, by income, and by what they have shown.
# These are set by hand. They only make clues, which the network learns to weigh.
_FAME: Final = (0.0, 1.7, 1.0, 1.0, 1.7, 1.0, 1.7, 2.4, 1.0, 1.0)
_BY_INCOME: Final = (1.0, 1.7, 3.0, 5.0, 8.0, 12.0)
_BY_HABIT: Final = 0.25


class OpponentModel:
    """Foresees the picks and the targets of each seat but one, from its position and conduct.

    `levels` name the bots that are known, by seat.
    """

    def __init__(
        self, networks: dict[str, Network], seats: int, reader: int, levels: Sequence[str] = ()
    ) -> None:
        self._picks, self._aims = networks["foresee pick"], networks["foresee aim"]
        self._impression = PickPrior(networks)
        self._reader = reader
        self._flags = [(levels[seat],) if levels else () for seat in range(seats)]
        self._conduct = [OpponentStats() for _ in range(seats)]
        self._called = 0
        self._records: dict[int, tuple[list[int], list[int], list[int]]] = {}

    def study(self, view: View, most: int = ROUNDS_RECALLED) -> None:
        """Read a game so far, and the picks of its last `most` whole rounds."""
        events = view.events
        self.note(events)
        for past in past_rounds(view, events, most + 1)[:0:-1] if most else ():
            self.recall(past)

    def note(self, events: Iterable[Event]) -> None:
        """Take in more of what has happened. It uses only what everyone is told."""
        for event in events:
            if event.kind == "call":
                self._called = event.rank
            elif event.seat >= 0:
                self._conduct[event.seat].note(event, self._called)
        self._records.clear()

    def recall(self, past: PastRound) -> None:
        """Compare one more round's picks with what a stranger's would have been."""
        then, holders = past
        seats = then.rules.opponents[self._reader]
        weighed = {s: self._impression.weigh_up(then, s, in_sight(then, s)) for s in seats}
        chances = pick_chances(past, {seat: weighed[seat][0] for seat in seats})
        for seat in seats:
            conduct = self._conduct[seat]
            conduct.last_held = [rank for rank, holder in holders.items() if holder == seat]
            for rank in conduct.last_held:
                if chances[seat][rank]:
                    conduct.note_pick(rank, chances[seat], weighed[seat][1])
        self._records.clear()

    def _record(self, seat: int) -> tuple[list[int], list[int], list[int]]:
        """Give a seat's `_RECORDS`, its leanings, and those of the others."""
        if seat not in self._records:
            own, others = self._conduct[seat], OpponentStats()
            for other in self._others(seat):
                others.add(other)
            leanings, theirs = own.leanings(), others.leanings()
            alike = sum([a * b for a, b in zip(leanings, theirs, strict=True)]) // 12
            records = [*own.habits(), *others.habits(), clamp(alike, -30, 30)]
            self._records[seat] = records, leanings, theirs
        return self._records[seat]

    def _others(self, seat: int) -> list[OpponentStats]:
        return [each for at, each in enumerate(self._conduct) if at not in (seat, self._reader)]

    def picking(
        self, view: View, seat: int, ranks: Sequence[int], from_afar: bool
    ) -> tuple[list[int], list[Choice]]:
        """Give a pick's `PICK_CLUES` and choices. An onlooker lacks what is offered and held."""
        clues, by_rank = in_sight(view, seat), character_choices(view.rules)
        _, reasons = self._impression.weigh_up(view, seat, clues)
        records, leanings, theirs = self._record(seat)
        clues += records
        if not from_afar:
            clues += [*rank_flags(tuple(ranks)), *rank_flags(view.ranks)]
        last_held, choices = self._conduct[seat].last_held, []
        for rank in ranks:
            more = [leanings[rank], theirs[rank], int(rank in last_held)]
            choices.append((len(_PICK) + by_rank[rank][0], reasons[rank] + more))
        return clues, choices

    def likings(self, view: View, trust: Sequence[float] = ()) -> list[list[float]]:
        """Weigh each rank as each seat's pick, as `View.odds` takes them.

        By seat, a `trust` below 1 evens the weights out, and one above 1 sharpens them.
        """
        ranks, likings = range(1, view.rules.top_rank + 1), []
        for seat in range(view.players):
            if seat == self._reader:
                likings.append(self._impression.liking(view, seat))
                continue
            scores = self._scores(self._picks, seat, *self.picking(view, seat, ranks, True))
            if trust:
                scores = [int(trust[seat] * score) for score in scores]
            likings.append([0.0, *odds_of(scores)])
        return likings

    def pick_odds(self, view: View, options: Sequence[Move]) -> list[float]:
        """Weigh the options of the seat that is picking."""
        ranks = [option.rank for option in options]
        clues, choices = self.picking(view, view.seat, ranks, False)
        return odds_of(self._scores(self._picks, view.seat, clues, choices))

    def aiming(
        self, view: View, options: Sequence[Move], usual: Likings
    ) -> tuple[list[int], list[Choice]]:
        """Give a naming's `AIM_CLUES` and choices. `usual` are the first impressions."""
        seat, called = view.seat, view.called
        clues = [*public_features(view, seat), called, *self._record(seat)[0]]
        measures, ways = aim_measures(view, usual), self._ways_to_aim(view, options[0].verb)
        for values in ways:
            best = max([0.001, *[values[option.rank] for option in options]])
            for option in options:
                share = values[option.rank] / best
                measures[option.rank] += [int(10.0 * max(share, 0.0) + 0.5), int(share > 0.97)]
        own, others, choices = self._conduct[seat], self._others(seat), []
        for option in options:
            rank = option.rank
            more = [
                int(rank > 0 and view.holder(rank) is not None),
                min(own.named[called][rank], 5),
                min(sum([other.named[called][rank] for other in others]), 8),
                int(own.last_named[called] == rank),
            ]
            choices.append((len(_AIM) + rank, measures[rank] + more))
        return [*clues, *rank_flags(view.ranks)], choices

    def _ways_to_aim(self, view: View, verb: str) -> list[list[float]]:
        """Value each rank as a target, in each of the `_WAYS_TO_AIM`."""
        menace, purses, cast = menaces(view), all_gold(view), view.rules.cast
        liked = []
        for conduct, city in zip(self._conduct, all_cities(view), strict=True):
            liking = []
            for rank, character in enumerate(cast):
                color, shown = character.income_color, min(conduct.held[rank], 8)
                income = 0 if color is None else min(city.colors[color], 5)
                liking.append(_FAME[rank] * _BY_INCOME[income] * (1.0 + _BY_HABIT * shown))
            liked.append(liking)
        by_income, at_the_leader = [0.0] * len(cast), [0.0] * len(cast)
        takes_a_turn = view.called == 1
        for seat, rank, chance in guesses_by(view, liked):
            harm = 0.25 + menace[seat]
            loot = (min(purses[seat], 20) + 0.1) * (1.0 + 0.4 * menace[seat])
            by_income[rank] += chance * (harm if takes_a_turn else loot)
            if menace[seat] > 0.99:
                at_the_leader[rank] += chance
        return [target_values(view, verb), by_income, at_the_leader]

    def aim_odds(self, view: View, options: Sequence[Move], usual: Likings) -> list[float]:
        """Weigh the options of the seat that is naming a character."""
        return odds_of(self._scores(self._aims, view.seat, *self.aiming(view, options, usual)))

    def _scores(
        self, network: Network, seat: int, clues: list[int], choices: list[Choice]
    ) -> list[int]:
        return scores_of(network.outputs(clues, self._flags[seat]), choices)
