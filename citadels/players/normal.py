"""The `normal` bot."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.players.playbook import RULES_OF_THUMB
from citadels.players.trained.instinct import instinct
from citadels.players.trained.network import table_kind


@mypyc_attr(allow_interpreted_subclasses=True)
class NormalBot:
    """Reads the table, guesses the hidden characters, and mixes its own picks."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move by rules of thumb, or by instinct at a small table, where those fail."""
        rules = view.rules
        if rules.characters_each > 1:
            return instinct(table_kind(rules)).choose(view, options)
        return RULES_OF_THUMB.choose(view, options)
