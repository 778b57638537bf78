"""A quick guess at who holds which character. `View.odds` is exact, but far slower."""

from __future__ import annotations

from citadels.engine.view import View
from citadels.players.judgement.characters import pick_weights


def guesses(view: View) -> list[tuple[int, int, float]]:
    """List (seat, rank, chance) for the characters that the others may hold unrevealed."""
    unknown = [rank for rank in range(1, view.rules.top_rank + 1) if view.holder(rank) is None]
    found = []
    for seat, possible in _possible_picks(view, unknown):
        weights = pick_weights(view, seat, possible)
        total = 0.0
        for weight in weights:
            total += weight
        found += [(seat, rank, w / total) for rank, w in zip(possible, weights, strict=True)]
    return found


def _possible_picks(view: View, unknown: list[int]) -> list[tuple[int, list[int]]]:
    """For each pick by another seat, list what it may have been.

    A pick came from what this seat last passed on, and is missing from what it got next.
    """
    rules, first = view.rules, view.first_picker
    if first < 0:
        picks = [(seat, unknown) for seat in range(rules.seats) if seat != view.seat]
        return picks * rules.characters_each
    picks = []
    waiting: list[int] = []
    pools = list(view.offered)
    for slot in rules.draft:
        seat = (first + slot.offset) % rules.seats
        if slot.offset >= 0 and seat == view.seat and pools:
            pool = pools.pop(0)
            missing = [rank for rank in unknown if rank not in pool]
            picks += [(picker, missing) for picker in waiting]
            waiting = []
            unknown = [rank for rank in unknown if rank in pool]
        elif slot.kind == "pick" and seat != view.seat:
            waiting.append(seat)
    picks += [(picker, unknown) for picker in waiting]
    if rules.characters_each == 1:
        shown = [view.holder(rank) for rank in range(1, view.called + 1)]
        return [pick for pick in picks if pick[0] not in shown]
    return picks
