"""The coach's hints and reviews, as data for a front end."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Final

from citadels.common.record.summaries import CharacterStats
from citadels.common.wording import sentences
from citadels.engine.history import History
from citadels.engine.moves import NOBODY
from citadels.game import Game
from citadels.players.coach.advice import Appraisal, Coach, rounded, within_noise
from citadels.players.coach.differences import simulate
from citadels.players.coach.reasons import BELOW, PLAYED, reason, reason_by_name, with_threat
from citadels.players.coach.review import decisions_of, find_costliest
from citadels.presenting.coaching import hint_words
from citadels.presenting.updates import Advice, CostlyMove, Hint, Pick, Review
from citadels.table.updates import position_of, question_view

_SHOWN: Final = 3


def hint(game: Game, seat: int, bots: Sequence[str | None]) -> Hint:
    """Give the best few moves, each with its chance to win and a reason."""
    decision = game.decision
    assert decision is not None
    coach = Coach(game.view(seat), bots)
    found = coach.advise(decision.options)
    option_ids = {each.move: _option_ids(coach, each) for each in found}
    distinct: dict[frozenset[str], Appraisal] = {}  # The same cards in another order are one move.
    for each in found:
        distinct.setdefault(frozenset(option_ids[each.move]), each)
    best, *others = rated = [*distinct.values()][:_SHOWN]
    shown = simulate(coach, rated)
    reasons = [reason(coach, ours, worse, BELOW) for ours, worse in zip_longest(shown, shown[1:])]
    reasons[0] = with_threat(coach.view, best, reasons[0])
    advice = [
        Advice(option_ids[each.move], rounded(each.chance), sentences(*why))
        for each, why in zip(rated, reasons, strict=True)
    ]
    close = bool(others) and within_noise(best.chance - others[0].chance, others[0].error)
    close = close and not best.proved
    return Hint(tuple(advice), close, *hint_words(close))


def review(
    history: History,
    seat: int,
    bots: Sequence[str | None],
    progress: Callable[[float], None],
    *,
    own: bool = True,
) -> tuple[Review, list[int]]:
    """Go over one seat's game. Also count the moves that were made before each verdict's.

    Unless it is the reader's `own`, the reasons name the seat.
    """
    choices = decisions_of(history, seat)
    chances, costliest = find_costliest(choices, seat, bots, _SHOWN, progress)
    verdicts = []
    for choice, coach, played, better in costliest:
        ours, theirs = simulate(coach, [better, played])
        why = (
            reason(coach, ours, theirs, PLAYED) if own else reason_by_name(coach.view, ours, theirs)
        )
        why = with_threat(coach.view, better, why)
        verdicts.append(
            CostlyMove(
                position_of(choice.state, seat, None),
                question_view(choice.state),
                Advice(tuple(map(str, [choice.played, *choice.further])), rounded(played.chance)),
                Advice(_option_ids(coach, better), rounded(better.chance), sentences(*why)),
                close=within_noise(better.chance - played.chance, played.error),
            )
        )
    charted = tuple((number, rounded(chance)) for number, chance in chances.items())
    moments = [verdict.choice.moves_before for verdict in costliest]
    return Review(charted, len(choices), tuple(verdicts), _SHOWN), moments


def character_stats(history: History, seat: int) -> tuple[CharacterStats, ...]:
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
        CharacterStats(cast[rank].name, count, killed[rank], built[rank])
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


def _option_ids(coach: Coach, rated: Appraisal) -> tuple[str, ...]:
    return tuple(map(str, [rated.move, *coach.further_cards(rated.move)]))
