"""Buying and playing development cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Final

from citadels.catan.engine.building import check_piece_left
from citadels.catan.engine.events import Bought, Log, Played, Seized
from citadels.catan.engine.move import Move, check_holds, check_resource
from citadels.catan.engine.scoring import award_largest_army, end_if_won
from citadels.catan.engine.state import State, Step, hand_over
from citadels.catan.errors import IllegalActionError, InsufficientResourcesError, NoMoreCardsError
from citadels.catan.pieces import (
    CARD_COST,
    CARDS,
    RESOURCES,
    Bundle,
    Card,
    Resource,
    covers,
    in_words,
    some,
)

_ACTIVE_CARDS: Final = tuple(card for card in CARDS if card is not Card.VICTORY_POINT)


def playable_cards(state: State, seat: int) -> list[Card]:
    """List the cards that a seat may play on its turn: one a turn, and none just bought."""
    held = state.players[seat].cards
    if state.card_played:
        return []
    return [card for card in _ACTIVE_CARDS if held[card] and held[card] > state.bought.count(card)]


def _check_has_cards(state: State) -> None:
    if state.simple:
        raise IllegalActionError("The simple game has no development cards.")


@dataclass(frozen=True, slots=True)
class BuyCard(Move):
    """Buy the top development card."""

    def check(self, state: State, seat: int) -> None:
        _check_has_cards(state)
        check_holds(state, seat, CARD_COST, "A development card")
        if not state.deck:
            raise NoMoreCardsError("There are no development cards left.")

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pay(seat, CARD_COST)
        card = state.deck.pop()
        state.players[seat].cards[card] += 1
        state.bought.append(card)
        if log is not None:
            log.append(Bought(seat, card))
        end_if_won(state, log)


class PlayCard(Move):
    """Play a development card, before or after the roll. A subclass adds the card's effect."""

    __slots__ = ()

    card: ClassVar[Card]
    answers = ("roll", "turn")

    def check(self, state: State, seat: int) -> None:
        _check_has_cards(state)
        if not state.players[seat].cards[self.card]:
            raise InsufficientResourcesError(f"You have no {self.card} card.")
        if self.card not in playable_cards(state, seat):
            raise IllegalActionError(
                "You may play only one development card a turn."
                if state.card_played
                else "You cannot play a card on the turn that you bought it."
            )

    def play(self, state: State, seat: int, log: Log) -> None:
        state.players[seat].cards[self.card] -= 1
        state.players[seat].played[self.card] += 1
        state.card_played = True
        if log is not None:
            log.append(Played(seat, self.card))


@dataclass(frozen=True)
class PlayKnight(PlayCard):
    """Add a knight to the army. A `MoveRobber` is asked next."""

    card = Card.KNIGHT

    def play(self, state: State, seat: int, log: Log) -> None:
        super().play(state, seat, log)
        state.pending.append(Step("robber", seat))
        award_largest_army(state, log)
        end_if_won(state, log)


@dataclass(frozen=True)
class PlayRoadBuilding(PlayCard):
    """Earn two free `BuildRoad` moves, or one if pieces or places run out."""

    card = Card.ROAD_BUILDING

    def check(self, state: State, seat: int) -> None:
        super().check(state, seat)
        check_piece_left(state.players[seat].roads_left, "roads")
        if not state.graph.road_sites(seat + 1):
            raise IllegalActionError("You have no place for a road.")

    def play(self, state: State, seat: int, log: Log) -> None:
        super().play(state, seat, log)
        state.pending += [Step("free road", seat)] * min(2, state.players[seat].roads_left)


@dataclass(frozen=True)
class PlayYearOfPlenty(PlayCard):
    """Take any two resources from the bank."""

    first: Resource
    second: Resource
    card = Card.YEAR_OF_PLENTY

    @property
    def cards(self) -> Bundle:
        """The two resources, counted."""
        return tuple(map((self.first, self.second).count, RESOURCES))

    def check(self, state: State, seat: int) -> None:
        super().check(state, seat)
        check_resource(self.first)
        check_resource(self.second)
        if not covers(state.bank, self.cards):
            raise NoMoreCardsError(f"The bank does not have {in_words(self.cards)}.")

    def play(self, state: State, seat: int, log: Log) -> None:
        super().play(state, seat, log)
        state.grant(seat, self.cards, log)


@dataclass(frozen=True)
class PlayMonopoly(PlayCard):
    """Take all of one resource from the other players."""

    resource: Resource
    card = Card.MONOPOLY

    def check(self, state: State, seat: int) -> None:
        super().check(state, seat)
        check_resource(self.resource)

    def play(self, state: State, seat: int, log: Log) -> None:
        super().play(state, seat, log)
        for victim in state.others(seat):
            hand = state.players[victim].hand
            count = hand[self.resource]
            hand_over(hand, state.players[seat].hand, some(self.resource, count))
            if log is not None:
                log.append(Seized(seat, victim, self.resource, count))
