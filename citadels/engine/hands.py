"""The only ways in which cards enter and leave hands, and what others remember of them."""

from __future__ import annotations

from citadels.engine.cards import Card
from citadels.engine.state import Sighting, State


def lift_from_deck(state: State, count: int) -> tuple[Card, ...]:
    """Take up to `count` cards off the top of the deck. The caller must find them a place."""
    cards = tuple(state.deck[:count])
    del state.deck[:count]
    return cards


def draw_cards(state: State, seat: int, count: int, cause: str) -> None:
    """Give `seat` cards from the deck, as far as it goes."""
    if count > 0:
        cards = lift_from_deck(state, count)
        state.hands[seat] += cards
        state.tell("draw", seat, number=len(cards), cards=cards, cause=cause, insiders=(seat,))


def without(cards: tuple[Card, ...], card: Card, slot: int = -1) -> tuple[Card, ...]:
    """Leave out one copy of `card`: the one at `slot` if it is there, else the first."""
    if not (0 <= slot < len(cards) and cards[slot] is card):
        slot = cards.index(card)
    return cards[:slot] + cards[slot + 1 :]


def play_from_hand(state: State, seat: int, card: Card, slot: int = -1) -> None:
    """Take a card out of a hand, for all to see."""
    state.hands[seat] = without(state.hands[seat], card, slot)
    if state.sightings:
        _forget(state, seat, card, witnesses=state.rules.clockwise[0])


def slip_from_hand(state: State, seat: int, card: Card, slot: int = -1, witness: int = -1) -> None:
    """Take a card out of a hand face down, so that others no longer know what the hand holds."""
    state.hands[seat] = without(state.hands[seat], card, slot)
    if state.sightings:
        _forget(state, seat, card, witnesses=(witness,))


def discard(state: State, seat: int, card: Card, slot: int, cause: str) -> None:
    """Put a card from a hand under the deck."""
    slip_from_hand(state, seat, card, slot)
    state.deck.append(card)
    state.tell("discard", seat, number=1, cards=(card,), cause=cause, insiders=(seat,))


def give_card(state: State, giver: int, receiver: int, card: Card, slot: int, cause: str) -> None:
    """Hand a card to another player, face down."""
    _pass_card(state, giver, receiver, card, slot)
    state.tell("give", giver, receiver, 1, cards=(card,), cause=cause, insiders=(giver, receiver))


def take_card(state: State, taker: int, victim: int, card: Card, cause: str) -> None:
    """Take a card from another player's hand, face down."""
    _pass_card(state, victim, taker, card, -1)
    state.tell("take", taker, victim, 1, cards=(card,), cause=cause, insiders=(taker, victim))


def take_random_card(state: State, taker: int, victim: int, cause: str) -> None:
    """Take a card blind, if the victim has one."""
    if state.hands[victim]:
        take_card(state, taker, victim, state.chance.choice(state.hands[victim]), cause)


def add_shown_card(state: State, seat: int, card: Card) -> None:
    """Put a card that everyone has seen into a hand."""
    state.hands[seat] += (card,)
    state.sightings += tuple([Sighting(other, seat, card) for other in state.opponents(seat)])


def swap_hands(state: State, seat: int, other: int, cause: str) -> None:
    """Exchange two whole hands. Each side remembers what it gave, and others follow the cards."""
    hands = state.hands
    hands[seat], hands[other] = hands[other], hands[seat]
    new_owner = {seat: other, other: seat}
    state.sightings = tuple(
        [
            Sighting(seen.observer, new_owner.get(seen.owner, seen.owner), seen.card)
            for seen in state.sightings
            if not (seen.owner in new_owner and seen.observer in new_owner)
        ]
    )
    state.tell("swap_hands", seat, other, cause=cause)
    for receiver, giver in new_owner.items():
        cards = hands[receiver]
        state.sightings += tuple([Sighting(giver, receiver, card) for card in cards])
        state.tell("receive", receiver, giver, len(cards), cards=cards, insiders=(seat, other))


def look_at_hand(state: State, seat: int, other: int, cause: str) -> None:
    """Show `other`'s hand to `seat` alone."""
    cards = state.hands[other]
    kept = [seen for seen in state.sightings if (seen.observer, seen.owner) != (seat, other)]
    state.sightings = (*kept, *[Sighting(seat, other, card) for card in cards])
    state.tell("look", seat, other, len(cards), cards=cards, cause=cause, insiders=(seat, other))


def _pass_card(state: State, giver: int, receiver: int, card: Card, slot: int) -> None:
    slip_from_hand(state, giver, card, slot, witness=receiver)
    state.hands[receiver] += (card,)
    state.sightings += (Sighting(giver, receiver, card),)


def _forget(state: State, owner: int, card: Card, witnesses: tuple[int, ...]) -> None:
    """Witnesses strike `card` off what they know of a hand; the others can be sure of nothing."""
    struck = []
    kept = []
    for seen in state.sightings:
        if seen.owner != owner:
            kept.append(seen)
        elif seen.observer in witnesses:
            if seen.card is card and seen.observer not in struck:
                struck.append(seen.observer)
            else:
                kept.append(seen)
    state.sightings = tuple(kept)
