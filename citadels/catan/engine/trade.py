"""Trade with the bank, through harbours, and between players."""

from __future__ import annotations

from dataclasses import dataclass

from citadels.catan.engine.events import Declined, Log, Offered, Traded
from citadels.catan.engine.move import Move, check_holds, check_resource
from citadels.catan.engine.state import State, Step, hand_over
from citadels.catan.errors import IllegalActionError, InsufficientResourcesError, NoMoreCardsError
from citadels.catan.pieces import CARDS_PER_RESOURCE, RESOURCES, Bundle, Resource, some


@dataclass(frozen=True, slots=True)
class BankTrade(Move):
    """Give the bank 4 of a resource for 1 of another; 3 or 2 with the right harbour."""

    give: Resource
    get: Resource

    def check(self, state: State, seat: int) -> None:
        check_resource(self.give)
        check_resource(self.get)
        if self.give == self.get:
            raise IllegalActionError("A trade cannot have the same resource on both sides.")
        player = state.players[seat]
        if player.hand[self.give] < player.rates[self.give]:
            raise InsufficientResourcesError(
                f"The bank takes {player.rates[self.give]} {self.give} for each card, "
                "and you do not have enough."
            )
        if not state.bank[self.get]:
            raise NoMoreCardsError(f"The bank has run out of {self.get}.")

    def play(self, state: State, seat: int, log: Log) -> None:
        player = state.players[seat]
        rate = player.rates[self.give]
        player.hand[self.give] -= rate
        state.bank[self.give] += rate
        state.bank[self.get] -= 1
        player.hand[self.get] += 1
        if log is not None:
            log.append(Traded(seat, None, some(self.give, rate), some(self.get)))


def _is_count(number: int) -> bool:
    return isinstance(number, int) and 0 <= number <= CARDS_PER_RESOURCE


def _check_terms(give: Bundle, get: Bundle) -> None:
    """Refuse terms that are no trade, whatever anyone holds."""
    for side in give, get:
        if len(side) != len(RESOURCES) or not all(map(_is_count, side)):
            raise IllegalActionError(f"A trade counts 0 to {CARDS_PER_RESOURCE} of each resource.")
    if not any(give) or not any(get):
        raise IllegalActionError("Each side of a trade must give at least one card.")
    if any(map(min, give, get)):
        raise IllegalActionError("A trade cannot have the same resource on both sides.")


@dataclass(frozen=True, slots=True)
class Offer(Move):
    """Offer a trade to one seat, or to all in turn order until one accepts."""

    give: Bundle
    get: Bundle
    to: int | None = None

    def check(self, state: State, seat: int) -> None:
        if not state.offers_allowed:
            raise IllegalActionError("This game is played without trade between players.")
        if self.to is not None and self.to not in state.others(seat):
            raise IllegalActionError("An offer must go to another player at this table.")
        _check_terms(self.give, self.get)
        check_holds(state, seat, self.give, "This offer")

    def play(self, state: State, seat: int, log: Log) -> None:
        state.offer = tuple(self.give), tuple(self.get)
        state.offers_made += 1
        # Even a player who cannot pay is asked: to skip them would show their hand.
        asked = state.others(seat) if self.to is None else [self.to]
        state.pending += [Step("answer", other) for other in reversed(asked)]
        if log is not None:
            log.append(Offered(seat, self.to, *state.offer))


@dataclass(frozen=True, slots=True)
class Accept(Move):
    """Accept the open offer."""

    answers = ("answer",)

    def check(self, state: State, seat: int) -> None:
        assert state.offer is not None
        check_holds(state, seat, state.offer[1], "This trade")

    def play(self, state: State, seat: int, log: Log) -> None:
        assert state.offer is not None
        give, get = state.offer
        maker, taker = state.players[state.current].hand, state.players[seat].hand
        hand_over(maker, taker, give)
        hand_over(taker, maker, get)
        state.offer = None
        del state.pending[1:]
        if log is not None:
            log.append(Traded(state.current, seat, give, get))


@dataclass(frozen=True, slots=True)
class Decline(Move):
    """Turn the open offer down."""

    answers = ("answer",)

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pending.pop()
        if state.pending[-1].ask != "answer":
            state.offer = None
        if log is not None:
            log.append(Declined(seat))
