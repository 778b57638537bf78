"""The options of one decision: the only source of what is legal, its price, and why not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from citadels.common.errors import InputError
from citadels.engine.moves import Move, move

if TYPE_CHECKING:
    from citadels.engine.state import State
    from citadels.engine.steps import Step


@mypyc_attr(native_class=False)
class IllegalMoveError(InputError):
    """A move that is not on offer. The message gives the rule behind that."""


@mypyc_attr(native_class=False)
class Actor:
    """Whatever can put moves on a menu, and carry out the one that is chosen."""

    def act(self, state: State, seat: int, chosen: Move) -> None:
        """Carry out a move that this actor offered to `seat`."""
        raise NotImplementedError(f"{type(self).__name__} offers a move but has no `act`.")


class Menu:
    """Collects the moves on offer. Prices and refusals are kept only when `explaining`."""

    __slots__ = ("explaining", "offers", "prices", "refusals", "source", "step")

    def __init__(self, step: Step, explaining: bool = False) -> None:
        self.step = step
        self.explaining = explaining
        self.source: Actor | None = None  # Who is offering now; None is the step's own kind.
        self.offers: dict[Move, Actor | None] = {}
        if explaining:
            self.prices: dict[Move, int] = {}
            self.refusals: dict[Move, tuple[str, Actor | None]] = {}

    def add(self, option: Move, price: int = 0) -> None:
        """Offer a move that costs `price` gold."""
        self.offers[option] = self.source
        if price and self.explaining:
            self.prices[option] = price

    def withhold(self, option: Move, reason: str) -> None:
        """Say why a move is not on offer. A bare verb's reason covers all its moves."""
        if self.explaining:
            self.refusals[option] = (reason, self.source)

    def add_if_affordable(self, option: Move, price: int, gold: int) -> None:
        """Offer a move to someone with `gold`, or say that it is too dear."""
        if price <= gold:
            self.add(option, price)
        elif self.explaining:
            self.withhold(option, f"That costs {price} gold, and you have {gold}.")

    def refusal(self, option: Move) -> str | None:
        """Give the reason that a rule recorded against a move, if one did."""
        found = self.refusals.get(option.listed) or self.refusals.get(move(option.verb))
        return found[0] if found else None
