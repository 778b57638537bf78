"""A player as a plugin's card sees it. `citadels.plugin` makes these classes public."""

from __future__ import annotations

from typing import Final

from citadels.common.errors import InputError
from citadels.engine import transfers
from citadels.engine.cards import Card, Color
from citadels.engine.moves import NOWHERE
from citadels.engine.scoring import Tally
from citadels.engine.state import State

MAX_AMOUNT: Final = 1_000_000


def whole_number(value: object, what: str, least: int = 0, most: int = MAX_AMOUNT) -> int:
    """Check a number that a plugin gave. `what` names it in the refusal."""
    if not isinstance(value, int) or not least <= value <= most:
        raise InputError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {value!r:.40}."
        )
    return int(value)


class Holdings:
    """What everyone can see of a player, and so all that a district's points may depend on."""

    __slots__ = ("_tally",)

    def __init__(self, tally: Tally) -> None:
        self._tally = tally

    def _now(self) -> Tally:
        return self._tally

    @property
    def gold(self) -> int:
        """The player's gold."""
        return self._now().gold

    @property
    def hand_size(self) -> int:
        """How many cards the player holds."""
        return self._now().hand_size

    @property
    def city(self) -> tuple[Card, ...]:
        """The player's districts, in the order in which they came."""
        return self._now().city.cards

    @property
    def has_crown(self) -> bool:
        """Whether the player has the crown."""
        return self._now().has_crown

    def count(self, color: Color) -> int:
        """Count the districts of a colour. In the score, a haunted one has the colour it takes."""
        return self._now().colors[color]


class Seat(Holdings):
    """A player, and what a card can do for it. Each change is told to the table."""

    __slots__ = ("_cause", "_looking", "_seat", "_state")

    def __init__(self, state: State, seat: int, cause: str, looking: bool = False) -> None:
        self._state = state
        self._seat = seat
        self._cause = cause
        self._looking = looking

    def _now(self) -> Tally:
        state, seat = self._state, self._seat
        city = state.cities[seat]
        return Tally(city, city.colors, state.gold[seat], len(self.hand), state.crown == seat)

    def _changing(self) -> State:
        if self._looking:
            raise InputError("`choices` only looks: change the game in `use`.")
        return self._state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and self._seat == other._seat

    def __hash__(self) -> int:
        return self._seat

    def __repr__(self) -> str:
        return f"<Player {self._seat + 1}>"

    @property
    def hand(self) -> tuple[Card, ...]:
        """The player's cards."""
        return self._state.hands[self._seat]

    @property
    def revealed(self) -> tuple[int, ...]:
        """The ranks that the player has revealed this round."""
        state = self._state
        return tuple([rank for rank in state.ranks_of(self._seat) if state.is_revealed(rank)])

    @property
    def opponents(self) -> tuple[Seat, ...]:
        """The other players, clockwise: the first and the last are the neighbours."""
        others = self._state.rules.clockwise[self._seat][1:]
        return tuple([Seat(self._state, other, self._cause, self._looking) for other in others])

    def gain_gold(self, amount: int) -> None:
        """Take gold from the bank."""
        transfers.gain_gold(self._changing(), self._seat, whole_number(amount, "Gold"), self._cause)

    def pay_gold(self, amount: int) -> None:
        """Pay the bank, as far as the player's gold goes."""
        transfers.pay_gold(self._changing(), self._seat, whole_number(amount, "Gold"), self._cause)

    def take_gold(self, other: Seat, amount: int) -> None:
        """Take gold from another player, as far as theirs goes."""
        state, amount = self._changing(), whole_number(amount, "Gold")
        transfers.transfer_gold(state, seat_number(other), self._seat, amount, self._cause)

    def draw(self, count: int) -> None:
        """Draw cards, as far as the deck goes."""
        count = whole_number(count, "Cards")
        transfers.draw_cards(self._changing(), self._seat, count, self._cause)

    def discard(self, card: Card) -> None:
        """Put a card from the hand under the deck."""
        if card not in self.hand:
            raise InputError("Only a card of that player's `hand` can be discarded.")
        transfers.discard(self._changing(), self._seat, card, NOWHERE, self._cause)

    def take_card(self, other: Seat) -> None:
        """Take a random card from another player, if they have one."""
        if other != self:
            victim = seat_number(other)
            transfers.take_random_card(self._changing(), self._seat, victim, self._cause)

    def take_crown(self) -> None:
        """Take the crown."""
        transfers.move_crown(self._changing(), self._seat)


def seat_number(seat: object) -> int:
    """Give the engine's number for a `Seat` that a plugin handed back."""
    if not isinstance(seat, Seat):
        raise InputError(f"A player must be a Seat, such as one of `opponents`, not {seat!r:.40}.")
    return seat._seat
