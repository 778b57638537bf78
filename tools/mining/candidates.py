"""Finding the turns of a bot game that make fair puzzles."""

from collections.abc import Iterator
from math import inf, log2
from typing import Final, NamedTuple

from citadels.catalog.editions import PRESETS
from citadels.catalog.new_game import RulesBuilder
from citadels.common.chance import Chance, derive_seed
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.rounds import deal
from citadels.engine.scoring import result, visible_score
from citadels.engine.state import State
from citadels.players.playbook import HEURISTICS
from citadels.players.proof.masking import unseen_cards
from citadels.players.proof.solver import MOST_MOVES_TRIED, Prover, SearchLimitError
from tools.mining.lines import Line, Survey, Turn
from tools.mining.luck import rewards_a_gamble
from tools.mining.themes import theme_of
from tools.mining.trials import Greedy, Scripted, play_round

_TABLE_SIZES: Final = (2, 3, 4, 4, 5, 5, 6, 7, 8)
_CLASSIC: Final = (
    *[RulesBuilder()] * 6,
    RulesBuilder("classic", "Alchemist, Diplomat"),
    RulesBuilder("classic", "Abbot, Marshal"),
)
_MODERN: Final = (
    *[RulesBuilder(cast=preset) for preset in PRESETS],
    *[RulesBuilder(cast="random", uniques="random")] * 5,
)
# The whole tree must fit well within one of the solver's searches, for drawn cards will widen it.
_MOST_MOVES_SURVEYED: Final = MOST_MOVES_TRIED // 2
_MOST_MOVES_TO_A_WIN: Final = MOST_MOVES_TRIED // 4
_MOST_POINTS_BEHIND: Final = 16
_MOST_POINTS_MISSED: Final = 5  # By the obvious lines.
# These make puzzles so readily, and so slowly, that the first games give enough of them.
_GAMES_ENOUGH_FOR: Final = {"Diplomat": 200, "Marshal": 500}
_ENDINGS_OF_A_GAME: Final = 12
_MOST_LATER_TURNS: Final = 1
_EFFORT_OF_REPLIES: Final = 1


class Candidate(NamedTuple):
    """A position that would do as a puzzle."""

    seed: int  # Of the game that it came from.
    state: State
    seat: int
    theme: str
    solution: Line
    obvious: Line
    survey: Survey

    @property
    def effort(self) -> float:
        """The solution's moves, and 1 for each quartering of the winning share, and for replies."""
        rarity = round(log2(self.survey.lines / self.survey.winning) / 2, 3)
        return len(self.solution) + rarity + _EFFORT_OF_REPLIES * self.survey.faces_a_turn


def mine_game(seed: int) -> Iterator[Candidate]:
    """Let bots play a game, and go through the turns of its last round that make puzzles."""
    for state in _late_turns(seed):
        if seed >= _GAMES_ENOUGH_FOR.get(state.rules.cast[state.called].name, inf):
            continue
        try:
            candidate = _examine(seed, state, state.turn_seat)
        except SearchLimitError:
            continue
        if candidate is not None:
            yield candidate


def _late_turns(seed: int) -> Iterator[State]:
    """Play a game, and then its last round again and again, with characters picked at random."""
    chance = Chance(derive_seed(seed, "puzzle table"))
    setup = chance.choice(_MODERN if seed % 2 else _CLASSIC)
    last_round = _last_round(deal(setup.rules(chance.choice(_TABLE_SIZES), seed), seed))
    for _ in range(_ENDINGS_OF_A_GAME):
        state, called = last_round.copy(), 0
        while (menu := advance(state)) is not None and state.round == last_round.round:
            seat, options = menu.step.seat, tuple(menu.offers)
            if seat == state.turn_seat and called != state.called:
                called = state.called
                if _is_promising(state, seat):
                    start = state.copy()
                    start.sightings = ()  # Whoever takes a puzzle up has seen none of its past.
                    yield start
            usual = HEURISTICS.choose(View(state, seat), options) if state.called else None
            apply(state, menu, usual or chance.choice(options))


def _last_round(state: State) -> State:
    """Play a game out by the heuristics, and give the state at the first pick of its last round."""
    start = None
    while (menu := advance(state)) is not None:
        if start is None or start.round < state.round:
            start = state.copy()
        apply(state, menu, HEURISTICS.choose(View(state, menu.step.seat), tuple(menu.offers)))
    assert start is not None
    return start


def _is_promising(state: State, seat: int) -> bool:
    """Tell, cheaply, whether this is the seat's last say in a round that may end the game."""
    if not state.completed and state.cities[seat].size < state.goal - 3:
        return False
    later = range(state.called + 1, state.rules.top_rank + 1)
    turns = [rank for rank in later if state.holders[rank] >= 0 and rank != state.killed]
    if len(turns) > _MOST_LATER_TURNS or any(state.may_play(seat, rank) for rank in later):
        return False
    if state.holders[state.killed] == seat and state.rules.cast[state.killed].name == "Emperor":
        return False
    points = [visible_score(state, each, seat).total for each in range(state.rules.seats)]
    return max(points) - points[seat] <= _MOST_POINTS_BEHIND


def _came_close(end: State, seat: int) -> bool:
    points = [score.total for score in result(end).scores]
    near_the_end = bool(end.completed) or end.cities[seat].size >= end.goal - 1
    return near_the_end and max(points) - points[seat] <= _MOST_POINTS_MISSED


def _examine(seed: int, state: State, seat: int) -> Candidate | None:
    obvious_trials = [play_round(state, seat, player) for player in (HEURISTICS, Greedy())]
    if any(t.won for t in obvious_trials) or not any(
        _came_close(t.end, seat) for t in obvious_trials
    ):
        return None
    prover = Prover(seat, _MOST_MOVES_TO_A_WIN)
    [start] = prover.start(state)
    if not prover.wins(start):
        return None

    prover = Prover(seat, _MOST_MOVES_SURVEYED)
    turn = Turn(prover, *prover.start(state))
    survey = turn.survey()
    fixed = [trial for trial in obvious_trials if turn.is_fixed_and_unproved(trial.line)]
    obvious = max(
        fixed, key=lambda trial: ("cards" not in trial.line, len(trial.line)), default=None
    )
    if survey.shortest_win is None or obvious is None or prover.incomplete:
        return None
    if survey.faces_a_turn and any(card.name == "Graveyard" for card in state.cities[seat].cards):
        return None  # The seat may be asked again, after its line has run out.

    # A player remembers what goes under the deck. That must not make any other line a sure win.
    remembering = Prover(seat, _MOST_MOVES_SURVEYED, hidden_at_most=unseen_cards(start.state))
    if Turn(remembering, *remembering.start(state)).survey().winning != survey.winning:
        return None
    if rewards_a_gamble(state, Prover(seat)):
        return None
    solution = play_round(state, seat, Scripted(survey.shortest_win))
    theme = theme_of(state, seat, solution, obvious)
    return Candidate(seed, state, seat, theme, solution.line, obvious.line, survey)
