"""Building: who may build what, the ways to pay, and the one path into a city."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from citadels.engine.abilities import Ability, Character
from citadels.engine.cards import Card, City, District
from citadels.engine.cities import add_district, check_completion
from citadels.engine.hands import play_from_hand
from citadels.engine.menu import Actor, Menu
from citadels.engine.moves import Move, card_of
from citadels.engine.state import State

TOO_DEAR: Final = "You cannot afford to build this building."


class Order:
    """A build that is legal but for the payment."""

    __slots__ = ("card", "limited", "price", "spare_cards")

    def __init__(self, card: Card, price: int, limited: bool, spare_cards: int = 0) -> None:
        self.card: Final = card
        self.price: Final = price  # In gold, after discounts.
        self.limited: Final = limited  # It uses up one of the turn's builds.
        self.spare_cards: Final = spare_cards  # How many other cards the builder holds.


@mypyc_attr(native_class=False)
class Payment(Actor):
    """Stands on a menu for one way of paying one order: in gold, or through `payer`."""

    def __init__(self, order: Order, payer: Ability | None = None) -> None:
        self.order = order
        self.payer = payer

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if self.payer is None:
            buy(state, seat, self.order, chosen.slot)
        else:
            self.payer.pay(state, seat, self.order, chosen)


def price_of(city: City, card: Card) -> int:
    """Work out what building `card` in `city` costs."""
    price = card.cost
    for power in city.powers:
        price = power.build_cost(card, price)
    return max(price, 0)


def uses_limit(character: Character, card: Card) -> bool:
    """Tell whether building `card` uses up one of the turn's builds."""
    if card.ability is not None and card.ability.outside_limit:
        return False
    return card.color is not character.unlimited_color


def city_refusal(city: City, card: Card, character: Character) -> str:
    """Give the reason, if there is one, why `card` cannot be built in `city` at any price."""
    if not card.buildable:
        return "That card can never be built."
    if (
        card in city.cards
        and not character.allows_duplicate(city)
        and not any(power.allows_duplicate(city) for power in city.powers)
    ):
        return "Your city already has that district, and cannot hold a duplicate."
    return card.ability.forbids_building(city) if card.ability is not None else ""


def offer_builds(state: State, seat: int, menu: Menu) -> None:
    """Offer every way to build each card in hand."""
    character = state.rules.cast[state.turn_rank]
    city = state.cities[seat]
    gold = state.gold[seat]
    within_limit = state.builds < character.build_limit
    plain = city.ordinary and not (
        menu.explaining or character.bends_building or character.unlimited_color is not None
    )
    for card in state.hands[seat]:
        if not (plain and card.ordinary):
            _offer_within_limit(state, seat, menu, character, card)
        elif within_limit and card.cost <= gold and card not in city.cards:
            # Nearly every card comes this way: no hook has a say, and no reason is wanted.
            menu.offers[card.build] = None


def build_in_gold(state: State, seat: int, chosen: Move) -> None:
    """Carry out a move that `offer_builds` has left to the turn itself."""
    card = card_of(chosen)
    buy(state, seat, Order(card, card.cost, True), chosen.slot)


def _offer_within_limit(
    state: State, seat: int, menu: Menu, character: Character, card: Card
) -> None:
    limit = character.build_limit
    limited = uses_limit(character, card)
    if limit == 0:
        menu.withhold(card.build, f"The {character.name} cannot build.")
    elif state.builds < limit or not limited:
        offer_build(state, seat, menu, card, limited, len(state.hands[seat]) - 1)
    elif menu.explaining:
        menu.withhold(card.build, f"You have reached this turn's building limit of {limit}.")


def offer_build(
    state: State, seat: int, menu: Menu, card: Card, limited: bool, spare_cards: int
) -> None:
    """Offer every way to build one card, whatever the limit says."""
    character = state.rules.cast[state.turn_rank]
    city = state.cities[seat]
    refusal = city_refusal(city, card, character)
    if refusal:
        menu.withhold(card.build, refusal)
        return
    order = Order(card, price_of(city, card), limited, spare_cards)
    if order.price <= state.gold[seat]:
        offer_in_gold(menu, order, card.build)
    else:
        menu.withhold(card.build, TOO_DEAR)
    if card.ability is not None and card.ability.pays_for == "itself":
        offer_payments(state, seat, menu, order, card.ability)
    for payer in (character, *city.powers):
        if payer.pays_for == "others":
            offer_payments(state, seat, menu, order, payer)


def offer_in_gold(menu: Menu, order: Order, option: Move) -> None:
    """Offer `option` as the move that pays an order in gold."""
    menu.source = Payment(order)
    menu.add(option, order.price)
    menu.source = None


def offer_payments(state: State, seat: int, menu: Menu, order: Order, payer: Ability) -> None:
    """Offer the ways in which one ability can pay an order."""
    menu.source = Payment(order, payer)
    for option in payer.offer_payment(state, seat, order):
        menu.add(option)
    menu.source = None


def buy(state: State, seat: int, order: Order, slot: int = -1) -> None:
    """Pay an order's price and build its card from hand, unless a mark on the builder steps in."""
    play_from_hand(state, seat, order.card, slot)
    state.gold[seat] -= order.price
    state.builds += order.limited
    for mark in state.marks:
        if mark.rank == state.turn_rank and state.rules.cast[mark.source].on_marked_build(
            state, mark, seat, order
        ):
            return
    erect(state, seat, order.card, order.price)


def build_unpaid(state: State, seat: int, order: Order, cause: str, slot: int = -1) -> None:
    """Build an order's card from hand, when something other than a payment has covered it."""
    play_from_hand(state, seat, order.card, slot)
    state.builds += order.limited
    erect(state, seat, order.card, 0, cause)


def erect(state: State, seat: int, card: Card, paid: int, cause: str = "") -> None:
    """Put a card that is in no hand into a city, as a build."""
    state.spent += paid
    add_district(state, seat, District(card, state.round))
    if state.log is not None:
        state.tell("build", seat, number=paid, cards=(card,), cause=cause)
    if card.ability is not None or state.cities[seat].size >= state.goal:
        check_completion(state, seat)
    for character in state.rules.watching_builds:
        character.on_any_build(state, seat)
    if card.ability is not None:
        card.ability.on_built(state, seat)
