"""Building: who may build what, the ways to pay, and the one path into a city."""

from typing import Final

from mypy_extensions import mypyc_attr

from citadels.common.wording import Text
from citadels.engine.abilities import Ability, CharacterAbility, WatchedEvent
from citadels.engine.cards import BuiltDistrict, Card, City
from citadels.engine.cities import add_district, check_completion
from citadels.engine.labels import Label
from citadels.engine.moves import NOWHERE, Actor, Menu, Move, card_of, shared_text
from citadels.engine.state import State, notify_watchers
from citadels.engine.transfers import play_from_hand, spend_gold

BUILD_LABEL: Final = Label("Build the {card}", "Build a district", ("Which do you build?",))
_CANNOT_AFFORD: Final = "You cannot afford to build this building."


class BuildOrder:
    """A build that is legal but for the payment."""

    __slots__ = ("card", "limited", "price", "spare_cards")

    def __init__(self, card: Card, price: int, limited: bool, spare_cards: int = 0) -> None:
        self.card: Final = card
        self.price: Final = price  # In gold, after discounts.
        self.limited: Final = limited  # It uses up one of the turn's builds.
        self.spare_cards: Final = spare_cards  # How many other cards the builder holds.


@mypyc_attr(native_class=False)
class Payment(Actor):
    """Stands on a menu for the ways in which `payer` can pay one order."""

    def __init__(self, order: BuildOrder, payer: Ability) -> None:
        self.order = order
        self.payer = payer

    def act(self, state: State, seat: int, chosen: Move) -> None:
        self.payer.pay(state, seat, self.order, chosen)


def price_of(city: City, card: Card) -> int:
    """Work out what building `card` in `city` costs."""
    price = card.cost
    if city.ordinary:
        return price
    for power in city.powers:
        price = power.build_cost(card, price)
    return max(price, 0)


def city_refusal(city: City, card: Card, character: CharacterAbility | None = None) -> Text | None:
    """Give the reason, if there is one, why `card` cannot be built in `city` at any price."""
    if not card.buildable:
        return shared_text("That card can never be built.")
    if card in city.cards:
        allowed = character is not None and character.allows_duplicate(city)
        for power in city.powers:
            allowed = allowed or power.allows_duplicate(city)
        if not allowed:
            return shared_text("Your city already has that district, and cannot hold a duplicate.")
    return None if card.ordinary or card.ability is None else card.ability.forbids_building(city)


def offer_builds(
    state: State, seat: int, menu: Menu, cards: tuple[Card, ...], from_hand: bool = True
) -> None:
    """Offer every way to build each card. One that is not `from_hand` is outside the limit."""
    character = state.rules.cast[state.turn_rank]
    city, gold, limit = state.cities[seat], state.gold[seat], character.build_limit
    at_limit = from_hand and state.builds >= limit
    only_gold_pays = city.ordinary and not character.pays_for
    # With no refusal to word, a simulation skips the cards that it plainly cannot build.
    skips_refused = only_gold_pays and not menu.explaining and character.unlimited_color is None
    for card in cards:
        if skips_refused and card.ordinary and (at_limit or card.cost > gold):
            continue
        if at_limit and (limit == 0 or _uses_limit(character, card)):
            if menu.explaining:
                menu.withhold(card.build, _limit_refusal(character))
        elif (refusal := city_refusal(city, card, character)) is not None:
            menu.withhold(card.build, refusal)
        else:
            price = card.cost if only_gold_pays else price_of(city, card)
            menu.add_if_affordable(card.build, price, gold, _CANNOT_AFFORD)
            if not (only_gold_pays and card.ordinary):
                order = _order(state, seat, card, from_hand)
                if card.ability is not None and card.ability.pays_for == "itself":
                    offer_payments(state, seat, menu, order, card.ability)
                for payer in (character, *city.powers):
                    if payer.pays_for == "others":
                        offer_payments(state, seat, menu, order, payer)


def _limit_refusal(character: CharacterAbility) -> Text:
    if limit := character.build_limit:
        return shared_text("You have reached this turn's building limit of {limit}.", limit=limit)
    return shared_text("The {character} cannot build.", character=character.name)


def build_in_gold(state: State, seat: int, chosen: Move, from_hand: bool = True) -> None:
    """Carry out a move that `offer_builds` has left to the question itself."""
    buy(state, seat, _order(state, seat, card_of(chosen), from_hand), chosen.slot)


def within_limit(state: State, limited: bool) -> bool:
    """Tell whether the turn has room for a build that is under way."""
    return not limited or state.builds < state.character.build_limit


def _order(state: State, seat: int, card: Card, from_hand: bool) -> BuildOrder:
    limited = from_hand and _uses_limit(state.character, card)
    spare_cards = len(state.hands[seat]) - int(from_hand)
    return BuildOrder(card, price_of(state.cities[seat], card), limited, spare_cards)


def _uses_limit(character: CharacterAbility, card: Card) -> bool:
    if card.ability is not None and card.ability.outside_limit:
        return False
    return card.color is not character.unlimited_color


def offer_payments(state: State, seat: int, menu: Menu, order: BuildOrder, payer: Ability) -> None:
    """Offer the ways in which one ability can pay an order."""
    menu.source = Payment(order, payer)
    for option in payer.offer_payment(state, seat, order):
        menu.add(option)
    menu.source = None


def buy(state: State, seat: int, order: BuildOrder, slot: int = NOWHERE) -> None:
    """Pay an order and build its card from hand, unless a mark on the builder intercepts it."""
    play_from_hand(state, seat, order.card, slot)
    spend_gold(state, seat, order.price)
    state.builds += order.limited
    for mark in state.marks:
        if mark.rank == state.turn_rank and state.rules.cast[mark.source].on_marked_build(
            state, mark, seat, order
        ):
            return
    finish_build(state, seat, order.card, order.price)


def build_unpaid(
    state: State, seat: int, order: BuildOrder, cause: str, slot: int = NOWHERE
) -> None:
    """Build an order's card from hand, when something other than a payment has covered it."""
    play_from_hand(state, seat, order.card, slot)
    state.builds += order.limited
    finish_build(state, seat, order.card, 0, cause)


def finish_build(state: State, seat: int, card: Card, paid: int, cause: str = "") -> None:
    """Put a card that is in no hand into a city, as a build."""
    state.spent += paid
    add_district(state, seat, BuiltDistrict(card, state.round))
    if state.log is not None:
        state.tell("build", seat, number=paid, cards=(card,), cause=cause)
    if card.ability is not None or state.cities[seat].size >= state.goal:
        check_completion(state, seat)
    for character in state.rules.watching_builds:
        character.on_any_build(state, seat)
    if state.rules.watched:
        notify_watchers(state, WatchedEvent("build", seat, card))
    if card.ability is not None:
        card.ability.on_built(state, seat)
