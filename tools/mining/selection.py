"""Choosing a varied set of puzzles from many candidates, and grading it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Final

from citadels.puzzles.collection import Difficulty
from tools.mining.candidates import Candidate

_LEAST_EFFORT: Final[dict[Difficulty, float]] = {"hard": 7.5, "medium": 5.5, "easy": 0.0}
# How much it counts against a candidate that a chosen puzzle shares each of these with it.
_WEIGHTS: Final = {"theme": 8, "edition": 3, "grade": 3, "character": 2, "players": 1, "replies": 1}


def difficulty_of(candidate: Candidate) -> Difficulty:
    """Grade a candidate by its measured effort."""
    return next(grade for grade, least in _LEAST_EFFORT.items() if candidate.effort >= least)


def choose(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    """Keep taking the candidate least like those taken, and then sort from easy to hard."""
    chosen: list[Candidate] = []
    taken: Counter[tuple[str, Hashable]] = Counter()

    def likeness(candidate: Candidate) -> int:
        return sum(_WEIGHTS[trait[0]] * taken[trait] for trait in _traits(candidate))

    while len(chosen) < count:
        best = min(candidates, key=likeness)
        chosen.append(best)
        taken.update(_traits(best))
        candidates = [other for other in candidates if not _are_twins(best, other)]
    return sorted(chosen, key=lambda candidate: candidate.effort)


def _traits(candidate: Candidate) -> list[tuple[str, Hashable]]:
    state = candidate.state
    return [
        ("theme", candidate.theme),
        ("edition", state.rules.edition.name),
        ("grade", difficulty_of(candidate)),
        ("character", state.rules.cast[state.called].name),
        ("players", state.rules.seats),
        ("replies", candidate.survey.faces_a_turn),
    ]


def _are_twins(one: Candidate, other: Candidate) -> bool:
    """Tell whether two come from one game, or show one idea with the same kinds of move."""
    verbs = [sorted(text.split()[0] for text in each.solution) for each in (one, other)]
    same_idea = one.theme == other.theme and verbs[0] == verbs[1]
    return one.seed == other.seed or one.solution == other.solution or same_idea
