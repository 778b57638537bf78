"""Going over one seat's game, judging each decision by what the seat knew then."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from citadels.engine.history import History, Replay
from citadels.engine.moves import Move
from citadels.engine.state import State
from citadels.engine.view import View
from citadels.players.coach.advice import advise, coach_dice, takes_more_cards
from citadels.players.search.appraisal import Appraisal, appraise, chances

_FIRST_LOOK: Final = 0.25
_SUSPECTS: Final = 6
_CHART_SAMPLES: Final = 4

_Rating = Callable[[View, Sequence[Move], Move], list[Appraisal]]


class Choice(NamedTuple):
    """A decision: the position at it, the options, and the move that was made."""

    state: State
    options: tuple[Move, ...]
    played: Move
    further: list[Move]  # Of a move that takes any number of cards: those after the first.


class Verdict(NamedTuple):
    """A decision, a move that looked better, and the chance to win after each."""

    choice: Choice
    better: Move
    chance_played: float
    chance_better: float
    error: float  # The standard error of the difference.

    @property
    def cost(self) -> float:
        """How much of the chance to win was given up."""
        return self.chance_better - self.chance_played


class Review:
    """One seat's game, played again. That raises `ReplayError` if the rules have changed since."""

    def __init__(self, history: History, seat: int) -> None:
        self._seat = seat
        self._round_starts: dict[int, State] = {}
        self.choices: list[Choice] = []
        replay = Replay(history)
        for menu, played in replay:
            if replay.state.round not in self._round_starts:
                self._round_starts[replay.state.round] = replay.state.copy()
            if played.seat != seat or len(menu.offers) == 1:
                continue
            move = played.move.listed
            if not (self.choices and takes_more_cards(menu, self.choices[-1].played)):
                self.choices.append(Choice(replay.state.copy(), tuple(menu.offers), move, []))
            elif move.card is not None:
                self.choices[-1].further.append(move)

    def chances_by_round(self) -> dict[int, float]:
        """Estimate the seat's chance to win as each round began."""
        by_round = {}
        for number, state in self._round_starts.items():
            view = View(state, self._seat)
            dice = coach_dice(view, "chart")
            total = 0.0
            for _ in range(_CHART_SAMPLES):
                total += chances(view, dice)
            by_round[number] = total / _CHART_SAMPLES
        return by_round

    def costliest(self, count: int) -> list[Verdict]:
        """Find the decisions that cost most, the worst first.

        The worst of many rough estimates is partly bad luck, so each suspect is judged afresh: just
        as a hint would have, so that the two agree.
        """
        suspects = _worst([self._judge(choice, _first_look) for choice in self.choices])
        verdicts = [self._judge(suspect.choice, advise) for suspect in suspects[:_SUSPECTS]]
        return _worst(verdicts)[:count]

    def _judge(self, choice: Choice, rate: _Rating) -> Verdict:
        rated = rate(View(choice.state, self._seat), choice.options, choice.played)
        played = next(each for each in rated if each.move is choice.played)
        return Verdict(choice, rated[0].move, played.chance, rated[0].chance, played.error)


def _first_look(view: View, options: Sequence[Move], played: Move) -> list[Appraisal]:
    return appraise(view, options, coach_dice(view, "review"), _FIRST_LOOK, played)


def _worst(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted([each for each in verdicts if each.cost > 0], key=lambda each: -each.cost)
