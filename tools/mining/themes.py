"""Naming the idea of a puzzle, from how its solution differs from the obvious line."""

from collections.abc import Iterator
from typing import Final

from citadels.engine.scoring import result, score
from citadels.engine.state import State
from tools.mining.trials import Trial

_POWERS: Final = {
    "armory": "Give up the Armory",
    "framework": "Pay with the Framework",
    "necropolis": "Pay with a district",
    "den": "Pay in cards",
    "borrow": "Borrow the gold",
    "laboratory": "Sell a card",
    "museum": "Fill the Museum",
    "smithy": "Buy cards",
    "swap": "Swap hands",
}
_AIMED: Final = {
    "exchange": "The right exchange",
    "seize": "The right district to seize",
    "destroy": "The right district to destroy",
    "beautify": "Beauty pays",
    "crown": "Where the crown goes",
}
_FIVE_COLOURS: Final = "All five colours"


def theme_of(start: State, seat: int, solution: Trial, obvious: Trial) -> str:
    """Give the most telling of a puzzle's ideas."""
    return next(_ideas(start, seat, solution, obvious))


def _ideas(start: State, seat: int, solution: Trial, obvious: Trial) -> Iterator[str]:
    verbs, usual_verbs = _verbs(solution), _verbs(obvious)
    new_verbs = [text.split()[0] for text in solution.line if text not in obvious.line]
    points, usual_points = (dict(score(t.end, seat).sources) for t in (solution, obvious))
    gained = [source for source in points if points[source] > usual_points.get(source, 0)]
    built = [text.removeprefix("build ") for text in solution.line if text.startswith("build ")]

    if "build Bell Tower" in solution.line and {"yes", "no"} & set(new_verbs):
        yield "Ring the Bell Tower" if "yes" in new_verbs else "Keep the Bell Tower silent"
    yield from (theme for verb, theme in _POWERS.items() if verb in new_verbs)
    if not start.turn_rank and {"yes", "no"} & set(new_verbs):
        yield "Answer the threat"
    if "build" in usual_verbs and not built:
        yield "Do not build"
    if any(f"for {name}" in solution.line for name in built):
        builds_first = verbs.index("build") < verbs.index("for")
        yield "Build it to trade it" if builds_first else "Trade it to build it again"
    if "income" in verbs and {"build", "seize", "exchange"} & set(verbs[: verbs.index("income")]):
        yield "Take income late"
    if _FIVE_COLOURS in gained:
        yield _FIVE_COLOURS
    for other in start.rules.opponents[seat]:
        has, had = (_FIVE_COLOURS in dict(score(t.end, other).sources) for t in (solution, obvious))
        if had and not has and set(_AIMED) & set(new_verbs):
            yield "Break their five colours"
    if result(solution.end).tied:
        yield "Win on the tie-break"
    yield from (theme for verb, theme in _AIMED.items() if verb in new_verbs)
    for card in solution.end.cities[seat].cards:
        if card.name in gained:
            yield f"Points from the {card.name}"
    if seat in solution.end.completed and seat not in obvious.end.completed:
        yield "Complete the city"
    yield "Count every point"


def _verbs(trial: Trial) -> list[str]:
    return [text.split()[0] for text in trial.line]
