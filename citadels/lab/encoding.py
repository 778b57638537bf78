"""Between a seat's view and a policy's numbers. `citadels.lab.learning` makes this public."""

import operator
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citadels.catalog.new_game import RulesBuilder
from citadels.common.errors import InputError
from citadels.common.text import quoted
from citadels.engine.knowledge.view import View
from citadels.engine.moves import IllegalMoveError, Move
from citadels.engine.setup import Rules
from citadels.lab.spaces import Actions, Observer
from citadels.plugin.loader import load_plugins

Numbers = NDArray[np.float32]


class Encoder:
    """Turns views into observations, and actions into moves. The options are the environment's."""

    def __init__(
        self,
        players: int = 4,
        *,
        edition: str | None = None,
        cast: str | Sequence[str] = (),
        uniques: str | Sequence[str] = (),
        cards: str | Path | None = None,
        spare_actions: int = 128,
    ) -> None:
        load_plugins()
        self._setup = setup = RulesBuilder(edition, cast, uniques, cards)
        rules = setup.rules(players, 0)
        for warning in setup.warnings:
            warnings.warn(str(warning), stacklevel=3)
        # The whole table, so that the spaces are the same whichever unique districts are in play.
        deck = dict.fromkeys(setup.table + rules.deck)
        self._districts = tuple(dict.fromkeys(card.name for card in deck))
        abilities = [*rules.characters, *[card.ability for card in deck if card.ability]]
        self._actions = Actions(players, self._districts, spare_actions, abilities)
        self._observer = Observer(players, self._districts, abilities)
        self.action_names = self._actions.names
        self._players, self._suits = players, rules

    def encode(self, view: View, options: Sequence[Move]) -> dict[str, Any]:
        """Give the "observation" and the "action_mask" that the environment would."""
        self._check(view.rules)
        return self._encode(view, self._actions.legal(view.seat, options))

    def decode(self, view: View, options: Sequence[Move], action: Any) -> Move:
        """Give the option that an action stands for, or raise `IllegalMoveError`."""
        self._check(view.rules)
        return move_among(self._actions.legal(view.seat, options), action)

    def __deepcopy__(self, memo: object) -> "Encoder":
        return self

    def _encode(self, view: View, legal: dict[int, Move]) -> dict[str, Any]:
        return {
            "observation": np.frombuffer(self._observer.observe(view), np.float32),
            "action_mask": np.frombuffer(self._actions.mask(legal), np.int8),
        }

    def _check(self, rules: Rules) -> None:
        if rules is self._suits:
            return
        if rules.seats != self._players:
            raise InputError(
                f"This encoder is for {self._players} players, and the game has {rules.seats}."
            )
        if unknown := {card.name for card in rules.deck}.difference(self._districts):
            raise InputError(
                f"This encoder does not know the district {quoted(min(unknown))}. Give it the "
                "game's edition, uniques and cards."
            )
        self._suits = rules


def move_among(legal: dict[int, Move], action: Any) -> Move:
    """Look an action up among those on offer, or raise `IllegalMoveError`."""
    try:
        return legal[operator.index(action)]
    except (KeyError, TypeError):
        raise IllegalMoveError(
            f"The action {action!r} is not on offer: see the action mask."
        ) from None
