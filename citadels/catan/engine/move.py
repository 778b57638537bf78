"""What all moves have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar

from citadels.catan.engine.events import Log
from citadels.catan.engine.state import Ask, State
from citadels.catan.errors import IllegalActionError, InsufficientResourcesError
from citadels.catan.pieces import RESOURCES, Bundle, covers, in_words, shortfall


class Move(ABC):
    """An answer to an open question, with the rule that allows it and its effect."""

    __slots__ = ()

    answers: ClassVar[tuple[Ask, ...]] = ("turn",)
    """The questions to which this move is an answer."""

    def check(self, state: State, seat: int) -> None:  # noqa: B027 - some moves have no condition
        """Raise a `CatanError` if a rule forbids the move. Changes nothing."""

    @abstractmethod
    def play(self, state: State, seat: int, log: Log) -> None:
        """Carry out a move that has passed its check."""


def check_holds(state: State, seat: int, cards: Bundle, what: str) -> None:
    """Refuse unless a seat holds `cards`, which `what` takes."""
    hand = state.players[seat].hand
    if not covers(hand, cards):
        lacking = in_words(shortfall(hand, cards))
        raise InsufficientResourcesError(f"{what} takes {in_words(cards)}. You lack {lacking}.")


def check_resource(resource: int) -> None:
    """Refuse a number that stands for no resource."""
    if resource not in RESOURCES:
        raise IllegalActionError(f"There is no resource {resource!r}.")
