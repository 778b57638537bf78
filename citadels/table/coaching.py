"""The coach's hints and reviews, as data for a front end."""

from collections import Counter
from typing import Final

from citadels.common.record.accounts import Service
from citadels.common.table import Names
from citadels.engine.history import History
from citadels.engine.knowledge.view import View
from citadels.engine.moves import NOBODY, Move
from citadels.game import Game
from citadels.players.coach import advice as coach
from citadels.players.coach.reasons import reason
from citadels.presenting.updates import Advice, Hint, Pick, Review, Verdict
from citadels.table.updates import asking_of, position_of

_SHOWN: Final = 3


def hint(game: Game, seat: int, names: Names) -> Hint:
    """Give the best few moves, each with its chance to win and a reason."""
    view, decision = game.view(seat), game.decision
    assert decision is not None
    best, *others = rated = coach.advise(view, decision.options)[:_SHOWN]
    close = bool(others) and coach.within_noise(best.chance - others[0].chance, others[0].error)
    return Hint(tuple(_advice(view, move, chance, names) for move, chance, _ in rated), close)


def review(history: History, seat: int, names: Names) -> tuple[Review, list[int]]:
    """Go over one seat's game. Also count the moves that were made before each verdict's."""
    gone_over = coach.Review(history, seat)
    verdicts, moments = [], []
    for verdict in gone_over.costliest(_SHOWN):
        state, _, played, further, moves_before = verdict.choice
        moments.append(moves_before)
        verdicts.append(
            Verdict(
                position_of(state, seat, None),
                asking_of(state),
                Advice(tuple(map(str, [played, *further])), verdict.chance_played),
                _advice(View(state, seat), verdict.better, verdict.chance_better, names),
                close=coach.within_noise(verdict.cost, verdict.error),
            )
        )
    chances = tuple(gone_over.chances_by_round().items())
    return Review(chances, len(gone_over.choices), tuple(verdicts), _SHOWN), moments


def services(history: History, seat: int) -> tuple[Service, ...]:
    """Sum up what each character that a seat held did for it."""
    own = [pick for pick in picks(history) if pick.seat == seat]
    built: Counter[int] = Counter()
    rank = 0
    for event in history.events:
        if event.kind == "reveal" and event.seat == seat:
            rank = event.rank
        elif event.kind == "build" and event.seat == seat:
            built[rank] += event.cards[0].cost
    killed, cast = Counter(pick.rank for pick in own if pick.killed), history.start.rules.cast
    return tuple(
        Service(cast[rank].name, count, killed[rank], built[rank])
        for rank, count in sorted(Counter(pick.rank for pick in own).items())
    )


def picks(history: History) -> tuple[Pick, ...]:
    """Read from the record who ended up with which characters."""
    number = history.start.round
    holders = {(number, rank): seat for rank, seat in enumerate(history.start.holders)}
    killed = set()
    for event in history.events:
        if event.kind == "round":
            number = event.number
        elif event.kind in ("pick", "new_character"):
            holders[number, event.rank] = event.seat
        elif event.kind in ("turn_lost", "silence"):
            killed.add((number, event.rank))
    return tuple(
        Pick(number, seat, rank, (number, rank) in killed)
        for (number, rank), seat in sorted(holders.items())
        if seat != NOBODY
    )


def _advice(view: View, move: Move, chance: float, names: Names) -> Advice:
    options = tuple(map(str, [move, *coach.further_cards(view, move)]))
    return Advice(options, chance, reason(view, move, names.__getitem__))
