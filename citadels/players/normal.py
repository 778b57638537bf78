"""The `normal` bot."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.engine.setup import Rules
from citadels.players.playbook import HEURISTICS, Playbook
from citadels.players.trained.network import table_kind
from citadels.players.trained.policy import trained_policy


@mypyc_attr(allow_interpreted_subclasses=True)
class NormalBot:
    """Plays without search. It infers the hidden characters, and randomizes its own picks."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move."""
        return playbook_for(view.rules).choose(view, options)


def playbook_for(rules: Rules) -> Playbook:
    """Give the heuristics, or the trained policy at a small table, where those fail."""
    return trained_policy(table_kind(rules)).playbook if rules.characters_each > 1 else HEURISTICS
