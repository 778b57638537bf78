"""The `random` bot."""

from __future__ import annotations

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from citadels.engine.moves import Move
from citadels.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomBot:
    """Makes any legal move."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick one of the options, each as likely as the next."""
        return options[view.dice.below(len(options))]
