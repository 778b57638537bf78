"""What is said of a puzzle, and of an attempt at it."""

from typing import Final, Literal

from citadels.common.wording import Text

Judgement = Literal["solved", "lucky", "failed"]

TASK: Final = Text("Win the game this round, whatever the hidden cards and the replies.")
_VERDICTS: Final = {
    "solved": "Solved! The idea: {theme}.",
    "lucky": "Not solved: you won, but other hidden cards or replies could have stopped you.",
    "failed": "Not solved: that does not win this round.",
}


def verdict_text(judgement: Judgement, theme: Text, *, spoilt: bool) -> Text:
    """Tell how an attempt went. It is `spoilt` if the answer had been seen."""
    if judgement == "solved" and spoilt:
        return Text("That is the answer. Solve it unaided another time, and it will count.")
    return Text(_VERDICTS[judgement], theme=theme)
