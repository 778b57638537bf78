"""Reading the others: what each has done in this game, and so what it will pick and name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from citadels.engine.events import Event
from citadels.engine.knowledge.deduction import Likings
from citadels.engine.knowledge.view import View
from citadels.engine.moves import MAX_RANK, Move
from citadels.players.judgement.aiming import target_values
from citadels.players.trained.choices import AIM, aim_measures, character_choices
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


class Reading:
    """Foresees the picks and the targets of each seat, from its position and its conduct.

    `levels` names the bot in each seat, where that is known.
    """

    def __init__(
        self, networks: dict[str, Network], seats: int, levels: Sequence[str] = ()
    ) -> None:
        self._picks, self._aims = networks["foresee pick"], networks["foresee aim"]
        self._conduct = [Conduct() for _ in range(seats)]
        self._habits = [conduct.habits() for conduct in self._conduct]
        self._levels = [(level,) for level in levels or [""] * seats]

    def note(self, events: Iterable[Event]) -> None:
        """Take in more of what has happened. It uses only what everyone is told."""
        for event in events:
            kind = event.kind
            if kind == "reveal":
                self._conduct[event.seat].held[event.rank] += 1
            elif kind == "gather_cards":
                self._conduct[event.seat].draws += 1
            elif kind == "build":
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
        outputs = self._picks.outputs(self.pick_clues(view, seat), self._levels[seat])
        return [0.0, *odds_of(scores_of(outputs, character_choices(view.rules)[1:]))]

    def likings(self, view: View) -> list[list[float]]:
        """Give each other seat's `liking`, as `View.odds` takes them."""
        even = [1.0] * len(view.rules.cast)
        return [
            even if seat == view.seat else self.liking(view, seat) for seat in range(view.players)
        ]

    def pick_odds(self, view: View, options: Sequence[Move]) -> list[float]:
        """Weigh the options of the seat that is picking."""
        outputs = self._picks.outputs(self.own_pick_clues(view, options), self._levels[view.seat])
        by_rank = character_choices(view.rules)
        return odds_of(scores_of(outputs, [by_rank[option.rank] for option in options]))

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
        outputs = self._aims.outputs(self.aim_clues(view), self._levels[view.seat])
        return odds_of(scores_of(outputs, self.aim_choices(view, options, liked)))
