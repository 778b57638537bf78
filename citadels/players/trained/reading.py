"""Reading the others: what each has done in this game, and so what it will pick and name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from typing import Final

from citadels.engine.events import Event
from citadels.engine.knowledge.deduction import Likings
from citadels.engine.knowledge.view import View
from citadels.engine.moves import MAX_RANK, Move
from citadels.players.judgement.aiming import target_values
from citadels.players.trained.choices import AIM, aim_measures, character_choices
from citadels.players.trained.hindsight import PastRound, past_rounds
from citadels.players.trained.network import Choice, Network, odds_of, scores_of
from citadels.players.trained.situation import (
    CAST,
    FACE_UP,
    HELD,
    OFFERED,
    PUBLIC,
    cast_features,
    public_features,
    rank_flags,
)

_RANKS: Final = range(1, MAX_RANK + 1)
HABITS: Final = (
    *("turns seen", "takes cards", "builds", "builds dear", "destroys"),
    *[f"has held rank {rank}" for rank in _RANKS],
)
PICK_CLUES: Final = (*PUBLIC, *FACE_UP, *HABITS, *OFFERED, *HELD)
AIM_CLUES: Final = ("seats", "rank called", *CAST, *HABITS)
_FORESEEN: Final = (*AIM, "by thumb", "best by thumb", "shown", "named before")
FORESEEN_AIMS: Final = (*_FORESEEN, *[f"rank {rank}" for rank in range(MAX_RANK + 1)])


class Conduct:
    """What everyone has seen one seat do."""

    def __init__(self) -> None:
        self.held = [0] * (MAX_RANK + 1)
        self.named = [0] * (MAX_RANK + 1)
        self.draws = self.builds = self.points = self.attacks = 0

    def habits(self) -> list[int]:
        """Give `HABITS`: mostly shares of 16, which count for less while they rest on little."""
        turns = sum(self.held)
        counts = (self.draws, self.builds, self.points // 3, self.attacks, *self.held[1:])
        return [min(turns, 16), *[min(16 * count // (turns + 2), 32) for count in counts]]


# The kinds of player that a seat is suspected of being, with how likely each is at first. Each is a
# level that the networks know, a stranger of any level, or one who is loose: hard to foresee.
_STRANGER: Final = ""
_LOOSE: Final = "loose"
_SUSPICIONS: Final = {_LOOSE: 0.4, _STRANGER: 0.3, "normal": 0.2, "easy": 0.1}
_SEARCHERS: Final = ("hard",)  # They are loose, though their instinct is not.
ROUNDS_RECALLED: Final = 10
_SLIPS: Final = 0.04  # The share of anyone's picks that may be out of character.
_NEGLIGIBLE: Final = 0.05


class Reading:
    """Foresees the picks and the targets of each seat, from its position and its conduct."""

    def __init__(self, networks: dict[str, Network], seats: int) -> None:
        self._picks, self._aims = networks["foresee pick"], networks["foresee aim"]
        self._conduct = [Conduct() for _ in range(seats)]
        self._habits = [conduct.habits() for conduct in self._conduct]
        self.kinds = [{_STRANGER: 1.0} for _ in range(seats)]  # By seat: the chance of each.

    def study(self, view: View, levels: Sequence[str] = (), most: int = ROUNDS_RECALLED) -> None:
        """Read a game so far, and `most` rounds closely. `levels` name the bots that are known."""
        events = view.events
        self.note(events)
        others = [level for seat, level in enumerate(levels) if seat != view.seat]
        rounds = past_rounds(view, events, most) if most and not (levels and all(others)) else []
        for seat in view.rules.opponents[view.seat]:
            level = levels[seat] if levels else ""
            known = {_LOOSE if level in _SEARCHERS else level: 1.0}
            self.kinds[seat] = known if level else self._kinds_after(rounds, seat)

    def _kinds_after(self, rounds: Sequence[PastRound], seat: int) -> dict[str, float]:
        """Weigh each kind of player by how well it would have foretold the seat's picks."""
        kinds = dict(_SUSPICIONS)
        for then, holders in rounds:
            picked = [rank for rank, holder in holders.items() if holder == seat]
            if not picked:
                continue
            ranks = _ranks_left(then, holders, seat) or picked
            clues = [*public_features(then, seat), *rank_flags(then.face_up)]
            for kind in kinds:
                odds = self._pick_odds(then, clues, ranks, kind)
                for rank in picked:
                    chance = odds[ranks.index(rank)] if rank in ranks else 0.0
                    kinds[kind] *= (1.0 - _SLIPS) * chance + _SLIPS / len(ranks)
        best = max(kinds.values())
        likely = [kind for kind, weight in kinds.items() if weight >= _NEGLIGIBLE * best]
        return dict(zip(likely, _shares([kinds[kind] for kind in likely]), strict=True))

    def note(self, events: Iterable[Event]) -> None:
        """Take in more of what has happened. It uses only what everyone is told."""
        for event in events:
            kind = event.kind
            if kind == "reveal":
                self._conduct[event.seat].held[event.rank] += 1
            elif kind == "gather_cards":
                self._conduct[event.seat].draws += 1
            elif kind == "build" and event.cards:
                self._conduct[event.seat].builds += 1
                self._conduct[event.seat].points += event.cards[0].cost
            elif kind == "target":
                self._conduct[event.seat].named[event.rank] += 1
            elif kind == "destroy":
                self._conduct[event.seat].attacks += 1
        self._habits = [conduct.habits() for conduct in self._conduct]

    def pick_clues(self, view: View, seat: int) -> list[int]:
        """Give `PICK_CLUES` as far as an onlooker has them: without what is offered and held."""
        return [*public_features(view, seat), *rank_flags(view.face_up), *self._habits[seat]]

    def own_pick_clues(self, view: View, options: Sequence[Move]) -> list[int]:
        """Give all of `PICK_CLUES`, for the seat that is picking."""
        offered = rank_flags(tuple([option.rank for option in options]))
        return [*self.pick_clues(view, view.seat), *offered, *rank_flags(view.ranks)]

    def liking(self, view: View, seat: int) -> list[float]:
        """Weigh each rank as a seat's pick."""
        clues, ranks = self.pick_clues(view, seat), list(range(1, view.rules.top_rank + 1))
        return [0.0, *self._mixed(seat, lambda kind: self._pick_odds(view, clues, ranks, kind))]

    def likings(self, view: View) -> list[list[float]]:
        """Give each other seat's `liking`, as `View.odds` takes them."""
        even, seats = [1.0] * len(view.rules.cast), range(view.players)
        return [even if seat == view.seat else self.liking(view, seat) for seat in seats]

    def pick_odds(self, view: View, options: Sequence[Move]) -> list[float]:
        """Weigh the options of the seat that is picking."""
        clues, ranks = self.own_pick_clues(view, options), [option.rank for option in options]
        return self._mixed(view.seat, lambda kind: self._pick_odds(view, clues, ranks, kind))

    def _pick_odds(self, view: View, clues: list[int], ranks: list[int], kind: str) -> list[float]:
        by_rank = character_choices(view.rules)
        scores = scores_of(self._picks.outputs(clues, (kind,)), [by_rank[rank] for rank in ranks])
        return _shares(odds_of([2 * each // 5 for each in scores] if kind == _LOOSE else scores))

    def _mixed(self, seat: int, odds_by: Callable[[str], list[float]]) -> list[float]:
        mixed: list[float] = []
        for kind, chance in self.kinds[seat].items():
            odds = odds_by(kind)
            mixed = [chance * each + (mixed[at] if mixed else 0.0) for at, each in enumerate(odds)]
        return mixed

    def aim_clues(self, view: View) -> list[int]:
        """Give `AIM_CLUES`, for the seat that is naming a character."""
        return [view.players, view.called, *cast_features(view.rules), *self._habits[view.seat]]

    def aim_choices(self, view: View, options: Sequence[Move], liked: Likings) -> list[Choice]:
        """Measure that seat's options, by `FORESEEN_AIMS`."""
        measures, values = aim_measures(view, liked), target_values(view, options[0].verb)
        best, named = max([0.001, *values]), self._conduct[view.seat].named
        choices = []
        for option in options:
            rank = option.rank
            share, shown = values[rank] / best, rank > 0 and view.holder(rank) is not None
            more = [int(10.0 * share), int(share > 0.9), int(shown), min(named[rank], 5)]
            choices.append((len(_FORESEEN) + rank, measures[rank] + more))
        return choices

    def aim_odds(self, view: View, options: Sequence[Move], liked: Likings) -> list[float]:
        """Weigh that seat's options."""
        clues, choices = self.aim_clues(view), self.aim_choices(view, options, liked)

        def odds_by(kind: str) -> list[float]:
            odds = odds_of(scores_of(self._aims.outputs(clues, (kind,)), choices))
            if kind == _LOOSE:  # It leans to what a rule of thumb would name, and to instinct.
                by_thumb = [0.02 + measures[len(AIM)] for _, measures in choices]
                odds = [sqrt(sqrt(each) * by_thumb[at]) for at, each in enumerate(odds)]
            return _shares(odds)

        return self._mixed(view.seat, odds_by)


def _ranks_left(then: View, holders: dict[int, int], seat: int) -> list[int]:
    """List what a seat may have had to pick from. With two characters each, that is not told."""
    rules, first = then.rules, then.first_picker
    before = rules.clockwise[first][: (seat - first) % rules.seats] * (rules.characters_each == 1)
    gone = [*then.face_up, *[rank for rank, holder in holders.items() if holder in before]]
    return [rank for rank in range(1, rules.top_rank + 1) if rank not in gone]


def _shares(weights: list[float]) -> list[float]:
    total = 0.0
    for weight in weights:
        total += weight
    return [weight / total for weight in weights]
