"""Reading the rivals: who is ahead, and a quick guess at their characters."""

from citadels.engine.knowledge.view import View
from citadels.engine.moves import NOBODY
from citadels.players.judgement.characters import pick_weights


def strengths(view: View) -> list[float]:
    """Rate each seat's prospects from what is public."""
    purses = view.purses
    return [
        city.value + 1.2 * city.size + 0.7 * purses[seat] + (0.0 if 0 in city.colors else 3.0)
        for seat, city in enumerate(view.cities)
    ]


def menaces(view: View) -> list[float]:
    """Rate a point taken from each seat: from 0 to 1 for a rival, and -1 for this seat."""
    strength = strengths(view)
    strength[view.seat] = 0.0
    best = max(strength)
    ratings = [0.15 + 0.85 / (1.0 + (best - value) * (best - value) / 12.0) for value in strength]
    ratings[view.seat] = -1.0
    return ratings


def lead(view: View) -> float:
    """Rate how far this seat is ahead of its strongest rival; behind is below 0."""
    strength = strengths(view)
    own = strength.pop(view.seat)
    return own - max(strength)


def is_about_to_finish(view: View, seat: int) -> bool:
    """Tell whether one more district would complete a seat's city."""
    return view.city_of(seat).size + 1 == view.goal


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
    if first == NOBODY:
        picks = [(seat, unknown) for seat in range(rules.seats) if seat != view.seat]
        return picks * rules.characters_each
    picks = []
    waiting: list[int] = []
    pools = list(view.offered)
    for slot in rules.draft:
        seat = (first + slot.offset) % rules.seats
        if slot.offset != NOBODY and seat == view.seat and pools:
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
