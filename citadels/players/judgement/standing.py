"""Who is ahead, and who is therefore worth hurting."""

from __future__ import annotations

from citadels.engine.view import View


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
