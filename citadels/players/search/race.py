"""Racing a shortlist of moves through imagined games: worlds that agree with one seat's view."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Final, NamedTuple

from citadels.common.chance import Chance
from citadels.engine.abilities import GIFTS
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.moves import NOBODY, NOWHERE, Move, card_of
from citadels.engine.scoring import highest_revealed
from citadels.engine.state import State
from citadels.players.judgement.aiming import target_values
from citadels.players.judgement.attacking import harms
from citadels.players.judgement.cards import hand_worths, worth
from citadels.players.judgement.rivals import likings, pick_weights
from citadels.players.normal import KNOWN_VERBS, answer
from citadels.players.search.evaluation import chance_to_win

_STRANGERS: Final = 3  # One imagined opponent in so many picks and aims more loosely than `normal`.
# Work is counted in moves. These many of each thing take about as long as one.
_DRAWS_PER_MOVE: Final = 24
_OPTIONS_PER_MOVE: Final = 12
_CARDS_PER_MOVE: Final = 40
_CARDS_JUDGED_PER_MOVE: Final = 8
_DECK_PER_MOVE: Final = 1000
# Past its budget by this much work, an imagination leaves games unfinished.
_OVERTIME: Final = 4000


class Imagination:
    """Tries moves for one seat, from its view alone, and counts the work that it does."""

    def __init__(self, view: View, dice: Chance, budget: int) -> None:
        # The others' picks are evidence, but taken less literally than `normal` takes them.
        evidence = [[sqrt(weight * sqrt(weight)) for weight in row] for row in likings(view)]
        self._sampler = view.sampler(evidence)
        self._seat = view.seat
        self._dice = dice
        self._round = view.round
        self._budget = budget
        self._work = 0

    @property
    def spent(self) -> bool:
        """Whether the budget is used up, so that no new world should be begun."""
        return self._work >= self._budget

    @property
    def cut_short(self) -> bool:
        """Whether games are being left unfinished, which takes huge hands or endless turns."""
        return self._work >= self._budget + _OVERTIME

    def world(self) -> State:
        """Draw a world in which the seat has this same view."""
        world = self._sampler.sample(self._dice)
        # The seat's own later choices, too, should vary from world to world.
        world.dice_seeds = tuple([self._dice.below(1 << 62) for _ in world.gold])
        self._work += 2 + len(world.rules.deck) // _DRAWS_PER_MOVE
        return world

    def after(self, world: State, move: Move) -> State:
        """Make the seat's move in a copy of a world."""
        state = world.copy()
        menu = advance(state)
        assert menu is not None
        # A plugin may offer a move only while some hidden card is where it really is.
        if move in menu.offers:
            apply(state, menu, move)
        self._work += 1 + len(menu.offers) // _OPTIONS_PER_MOVE + len(state.deck) // _DECK_PER_MOVE
        return state

    def outcome(self, state: State) -> float:
        """Play a state on to the end of the round, and give the seat's chance to win from there."""
        cards = sum([len(hand) for hand in state.hands])
        each_move = 1 + cards // _CARDS_PER_MOVE
        views = [View(state, seat) for seat in range(state.rules.seats)]
        draws = state.chance.counter
        while (menu := advance(state)) is not None and state.round == self._round:
            if self.cut_short:
                break
            seat, options = menu.step.seat, tuple(menu.offers)
            if options[0].rank and seat != self._seat and state.dice_seeds[seat] % _STRANGERS == 0:
                apply(state, menu, _as_a_stranger(views[seat], options))
            else:
                apply(state, menu, answer(views[seat], options))
            self._work += each_move + len(options) // _OPTIONS_PER_MOVE
            if state.chance.counter - draws >= _DRAWS_PER_MOVE:
                self._work += (state.chance.counter - draws) // _DRAWS_PER_MOVE
                draws = state.chance.counter
        self._work += state.rules.seats + cards // _CARDS_JUDGED_PER_MOVE
        return chance_to_win(state, self._seat)


def _as_a_stranger(view: View, options: Sequence[Move]) -> Move:
    """Pick or aim with the leanings of `normal`, but far less surely, as a person may."""
    if view.question == "pick":
        weights = pick_weights(view, view.seat, [option.rank for option in options])
    elif view.question == "target":
        values = target_values(view, options[0].verb)
        weights = [values[option.rank] for option in options]
    else:
        return answer(view, options)
    return options[view.dice.weighted([sqrt(sqrt(weight)) for weight in weights])]


_MOST_OF_A_VERB: Final = 5
_MOST: Final = 14
_PURE_GAIN: Final = ("bonus", "collect", "draw", "foresee", "study", "tithe")
_STRIKING: Final = ("armory", "destroy", "exchange", "seize")
_BETTER_AFTER_GATHERING: Final = (*_STRIKING, "beautify", "museum")
_ACQUIRING: Final = ("borrow", "build", "framework")
_DRAWING: Final = ("keep", "take")


def candidates(view: View, options: Sequence[Move], habit: Move) -> list[Move]:
    """Shortlist the options. `habit`, the rule of thumb's choice, comes first."""
    new_gift = habit.verb in GIFTS and habit.verb not in KNOWN_VERBS
    if new_gift or habit.verb in _PURE_GAIN or (habit.verb == "crown" and habit.seat == NOBODY):
        return [habit]
    waiting = view.question == "turn" and not view.gathered
    by_verb: dict[str, list[Move]] = {}
    for option in options:
        if option is not habit and not (waiting and option.verb in _BETTER_AFTER_GATHERING):
            by_verb.setdefault(option.verb, []).append(option)
    ranked = [_most_promising(view, moves) for moves in by_verb.values()]
    deepest = max([0, *map(len, ranked)])
    # Each verb's best comes before any verb's second best.
    mixed = [moves[depth] for depth in range(deepest) for moves in ranked if depth < len(moves)]
    return [habit, *mixed][:_MOST]


def _most_promising(view: View, moves: list[Move]) -> list[Move]:
    if all(move.rank for move in moves):
        return [move for move in moves if not view.called or view.holder(move.rank) != NOBODY]
    if not all(move.card for move in moves):
        sizes = view.hand_sizes
        return _top(moves, [float(sizes[move.seat]) for move in moves], _MOST_OF_A_VERB)
    cards, verb = [card_of(move) for move in moves], moves[0].verb
    if verb in _STRIKING:
        values = [h / (1.0 + 0.4 * c.cost) for h, c in zip(harms(view, moves), cards, strict=True)]
        return _top(moves, values, _MOST_OF_A_VERB)
    if moves[0].place != NOWHERE:
        return _top(moves, [-float(card.cost) for card in cards], _MOST_OF_A_VERB)
    if verb in _ACQUIRING:
        return _top(moves, [worth(card, view.city, 1) for card in cards], _MOST_OF_A_VERB)
    if verb in _DRAWING:
        return _top(moves, hand_worths(view, cards, held=False), _MOST_OF_A_VERB)
    return _top(moves, [-value for value in hand_worths(view, cards, held=True)], 2)


def _top(moves: list[Move], values: list[float], count: int) -> list[Move]:
    order = sorted(range(len(moves)), key=values.__getitem__, reverse=True)
    return [moves[index] for index in order[:count]]


_FIRST_CUT: Final = 6  # Worlds that every move gets, if the budget allows.
_CLEARLY: Final = 2.3  # In standard errors.
# The spread of a difference between two moves, assumed until a few worlds have shown it.
_USUAL_SPREAD: Final = 0.05


class Trial:
    """One move, and the chance to win that it led to in each world so far."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.chances: list[float] = []
        self.dropped = False

    def mean(self) -> float:
        """Average the chances."""
        total = 0.0
        for chance in self.chances:
            total += chance
        return total / len(self.chances)

    def lead_over(self, rival: Trial) -> tuple[float, float]:
        """Give the mean lead over another move in the worlds of both, and its standard error."""
        count = min(len(self.chances), len(rival.chances))
        total = squares = 0.0
        for index in range(count):
            lead = self.chances[index] - rival.chances[index]
            total += lead
            squares += lead * lead
        mean = total / count
        deviations = max(squares - total * mean, 0.0) + _USUAL_SPREAD * _USUAL_SPREAD
        return mean, sqrt(deviations) / count


def race(imagination: Imagination, moves: Sequence[Move], to_the_end: bool = False) -> list[Trial]:
    """Try the moves until the work is spent or, unless `to_the_end`, until one is left.

    Those still in the race come first, and among them the best.
    """
    trials = running = [Trial(move) for move in moves]
    worlds = 0
    while not worlds or (not imagination.spent and (to_the_end or len(running) > 1)):
        world = imagination.world()
        chances = [imagination.outcome(imagination.after(world, trial.move)) for trial in running]
        if imagination.cut_short and worlds:
            break
        for trial, chance in zip(running, chances, strict=True):
            trial.chances.append(chance)
        worlds += 1
        if worlds >= _FIRST_CUT and worlds % 2 == 0:
            running = _contenders(running)
    return sorted(trials, key=lambda trial: (trial.dropped, -trial.mean()))


def _contenders(running: list[Trial]) -> list[Trial]:
    best = max(running, key=Trial.mean)
    for trial in running:
        if trial is not best:
            lead, error = best.lead_over(trial)
            # Equal results throughout are the mark of the same moves made in another order.
            trial.dropped = lead >= _CLEARLY * error or trial.chances == best.chances
    return [trial for trial in running if not trial.dropped]


_WORK_FOR_AN_APPRAISAL: Final = 6000
_WORK_FOR_CHANCES: Final = 500


class Appraisal(NamedTuple):
    """A move, and what it promises."""

    move: Move
    chance: float  # To win the game, from 0 to 1.
    error: float  # The standard error of its difference from the best move, which has 0.


def appraise(
    view: View,
    options: Sequence[Move],
    dice: Chance,
    effort: float = 1.0,
    including: Move | None = None,
) -> list[Appraisal]:
    """Rate the promising options, and `including` among them, the best first."""
    if including is not None and including.listed not in options:
        raise ValueError(f"'{including}' is not among the options.")
    imagination = Imagination(view, dice, int(_WORK_FOR_AN_APPRAISAL * effort))
    # The rule of thumb is asked in an imagined world, so as to leave the seat's own dice alone.
    habit = answer(View(imagination.world(), view.seat), options)
    moves = candidates(view, options, habit)
    if including is not None and including.listed not in moves:
        moves.append(including.listed)
    if len(moves) == 1:
        imagination = Imagination(view, dice, _WORK_FOR_CHANCES)
    trials = race(imagination, moves, to_the_end=True)
    best = trials[0]
    appraisals = [Appraisal(best.move, _probability(best.mean()), 0.0)]
    for trial in trials[1:]:
        lead, error = best.lead_over(trial)
        appraisals.append(Appraisal(trial.move, _probability(best.mean() - max(lead, 0.0)), error))
    return sorted(appraisals, key=lambda appraisal: -appraisal.chance)


def chances(view: View, dice: Chance) -> float:
    """Estimate the seat's chance to win, at any point of a game. It is 0 or 1 at the end."""
    imagination = Imagination(view, dice, _WORK_FOR_CHANCES)
    total, worlds = 0.0, 0
    while not imagination.spent or not worlds:
        world = imagination.world()
        if not world.steps:
            return _final_chance(view, world)
        total += imagination.outcome(world)
        worlds += 1
    return _probability(total / worlds)


def _final_chance(view: View, world: State) -> float:
    """Go by the view's scores, as the hands that a world imagines may score otherwise."""
    totals = [view.score(seat).total for seat in range(view.players)]
    top = [seat for seat in world.rules.clockwise[world.crown] if totals[seat] == max(totals)]
    return float(max(top, key=lambda seat: highest_revealed(world, seat)) == view.seat)


def _probability(value: float) -> float:
    return min(max(value, 0.0), 1.0)
