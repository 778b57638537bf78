"""The `random` bot, and what any bot answers where it has no rule."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomBot:
    """Makes any legal move."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick one of the options, each as likely as the next."""
        return options[view.dice.below(len(options))]


def usual_answer(view: View, options: Sequence[Move]) -> Move:
    """Give the answer that the open question declares to be usual, or else any."""
    question = view.step.kind.question
    if question is not None and question.usual is not None and question.usual in options:
        return question.usual
    return view.dice.choice(options)
