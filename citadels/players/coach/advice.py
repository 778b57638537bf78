"""The best moves at a decision, and a game's decisions judged by what the seat knew then."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance, derive_seed
from citadels.engine import machine
from citadels.engine.history import History, Replay
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Menu, Move
from citadels.engine.state import State
from citadels.engine.steps import Question
from citadels.players.normal import NormalBot
from citadels.players.search.race import Appraisal, appraise, chances

_EFFORT: Final = 3.0
_STANDARD_ERRORS: Final = 2.0
_SMALLEST_DIFFERENCE: Final = 0.005  # The estimates are no finer, however many worlds agree.


def coach_dice(view: View, purpose: str) -> Chance:
    """Make chance for the coach: the same at the same decision, and apart from the game's."""
    return Chance(derive_seed(view.dice.seed, purpose, view.dice.counter))


def advise(view: View, options: Sequence[Move], including: Move | None = None) -> list[Appraisal]:
    """Rate the promising moves, and `including` among them, the best first."""
    return appraise(view, options, coach_dice(view, "hint"), _EFFORT, including)


def within_noise(difference: float, error: float) -> bool:
    """Tell whether a difference between two chances may well be the luck of the imagined games."""
    return difference <= max(_STANDARD_ERRORS * error, _SMALLEST_DIFFERENCE)


def takes_more_cards(menu: Menu, first: Move) -> bool:
    """Tell whether a question only goes on with `first`, a move that takes any number of cards."""
    kind = menu.step.kind
    follow_up = isinstance(kind, Question) and kind.follow_up
    verbs = [option.verb for option in menu.offers]
    return follow_up and first.card is not None and first.verb in verbs


def further_cards(view: View, move: Move) -> list[Move]:
    """List how a move that takes any number of cards goes on, as it did in the imagined games."""
    world = view.sampler().sample(coach_dice(view, "hint"))
    moves: list[Move] = []
    menu = machine.open_menu(world)
    while menu is not None:
        machine.apply(world, menu, moves[-1] if moves else move)
        machine.settle(world)
        menu = machine.open_menu(world)
        if menu is None or not takes_more_cards(menu, move):
            break
        following = NormalBot().choose(View(world, view.seat), tuple(menu.offers))
        if following.verb != move.verb:
            break
        moves.append(following)
    return moves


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
    moves_before: int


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
        for number, (menu, played) in enumerate(replay):
            if replay.state.round not in self._round_starts:
                self._round_starts[replay.state.round] = replay.state.copy()
            if played.seat != seat or len(menu.offers) == 1:
                continue
            move = played.move.listed
            if not (self.choices and takes_more_cards(menu, self.choices[-1].played)):
                options = tuple(menu.offers)
                self.choices.append(Choice(replay.state.copy(), options, move, [], number))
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
