"""What is said of a puzzle, and of an attempt at it."""

from typing import Final, Literal

Judgement = Literal["solved", "lucky", "failed"]

TASK: Final = "Win the game this round, whatever the hidden cards and the replies."
_VERDICTS: Final = {
    "solved": "Solved! The idea: {theme}.",
    "lucky": "Not solved: you won, but other hidden cards or replies could have stopped you.",
    "failed": "Not solved: that does not win this round.",
}
_SHOWN: Final = "That is the answer. Solve it unaided another time, and it will count."


def verdict_text(judgement: Judgement, theme: str, *, spoilt: bool) -> str:
    """Tell how an attempt went. It is `spoilt` if the answer had been seen."""
    return _SHOWN if judgement == "solved" and spoilt else _VERDICTS[judgement].format(theme=theme)
