"""Districts that change what can be built, or how it is paid for."""

from __future__ import annotations

from typing import Final

from citadels.engine.abilities import Ability
from citadels.engine.building import Order, build_unpaid, offer_in_gold, offer_payments, price_of
from citadels.engine.cards import PURPLE, Card, City
from citadels.engine.cities import destroy_district
from citadels.engine.hands import discard, play_from_hand
from citadels.engine.menu import Menu
from citadels.engine.moves import DONE, Move, card_of, move
from citadels.engine.registry import ability
from citadels.engine.state import State
from citadels.engine.steps import Question, Step


@ability("Factory")
class Factory(Ability):
    """Takes 1 off the price of each purple district built after it."""

    def build_cost(self, card: Card, cost: int) -> int:
        discount = int(card.color is PURPLE)
        return cost - discount


@ability("Quarry", "classic")
class Quarry(Ability):
    """Lets its city hold one duplicate."""

    def allows_duplicate(self, city: City) -> bool:
        return len(set(city.cards)) == len(city.cards)


@ability("Quarry", "2016")
class Quarry2016(Ability):
    """Lets its city hold any number of duplicates."""

    def allows_duplicate(self, city: City) -> bool:
        return True


@ability("Stables")
class Stables(Ability):
    """Is built outside the limit."""

    outside_limit = True


@ability("Monument")
class Monument(Ability):
    """Fills two places, but must be built early."""

    places = 2

    def forbids_building(self, city: City) -> str:
        return "The Monument cannot join a city of 5 or more districts." if len(city) >= 5 else ""


@ability("Framework")
class Framework(Ability):
    """Is destroyed to pay for another district."""

    pays_for = "others"

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        reason = "The Framework pays only for a district that you could build now but for gold."
        menu.withhold(move("framework"), reason)

    def offer_payment(self, state: State, seat: int, order: Order) -> list[Move]:
        return [order.card.move("framework")]

    def pay(self, state: State, seat: int, order: Order, chosen: Move) -> None:
        destroy_district(state, seat, seat, state.cities[seat].place_of(self), self.name)
        build_unpaid(state, seat, order, self.name, chosen.slot)


@ability("Necropolis")
class Necropolis(Ability):
    """May be paid for with a district."""

    pays_for = "itself"

    def offer_payment(self, state: State, seat: int, order: Order) -> list[Move]:
        cards = state.cities[seat].cards
        return [card.move("necropolis", -1, place) for place, card in enumerate(cards)]

    def pay(self, state: State, seat: int, order: Order, chosen: Move) -> None:
        destroy_district(state, seat, seat, chosen.place, self.name)
        build_unpaid(state, seat, order, self.name)


@ability("Thieves' Den")
class ThievesDen(Ability):
    """May be paid for with cards, in part or in full."""

    pays_for = "itself"

    def offer_payment(self, state: State, seat: int, order: Order) -> list[Move]:
        if not 0 < order.price <= state.gold[seat] + order.spare_cards:
            return []
        spare = list(state.hands[seat])
        if len(spare) > order.spare_cards:
            spare.remove(order.card)
        return [card.move("den") for card in spare]

    def pay(self, state: State, seat: int, order: Order, chosen: Move) -> None:
        cards = (order.card,)
        text = "{seat} is paying for the {cards} with cards."
        state.tell("note", seat, cards=cards, cause=self.name, text=text)
        discard(state, seat, card_of(chosen), chosen.slot, self.name)
        play_from_hand(state, seat, order.card)
        state.steps.append(Step(_PAY_IN_CARDS, seat, -1, 1, cards, order.limited))


class _PayInCards(Question):
    """`number` cards have been paid towards `cards`; `flag` is whether the build is limited."""

    def text(self, state: State, step: Step) -> str:
        left = self._rest(state, step).price
        return f"{left} gold is left to pay for the {step.cards[0]}. Another card, or are you done?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        seat, order = step.seat, self._rest(state, step)
        if order.price:
            for card in state.hands[seat]:
                menu.add(card.move("den"))
        else:
            menu.withhold(move("den"), "It is already paid for in full.")
        if order.price <= state.gold[seat]:
            offer_in_gold(menu, order, DONE)
        else:
            menu.withhold(
                DONE, f"That leaves {order.price} to pay, and you have {state.gold[seat]}."
            )
        character = state.rules.cast[state.turn_rank]
        if character.pays_for == "others":
            offer_payments(state, seat, menu, order, character)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat, den = step.seat, step.cards[0]
        state.hands[seat] = state.hands[seat][:-1]  # The lent card is not going anywhere yet.
        discard(state, seat, card_of(chosen), chosen.slot, den.name)
        state.steps.append(Step(self, seat, -1, step.number + 1, step.cards, step.flag))

    def fits(self, state: State, step: Step) -> bool:
        return (
            len(step.cards) == 1
            and isinstance(step.cards[0].ability, ThievesDen)
            and step.seat == state.turn_seat
            and 0 < step.number <= price_of(state.cities[step.seat], step.cards[0])
        )

    def _rest(self, state: State, step: Step) -> Order:
        card = step.cards[0]
        price = max(price_of(state.cities[step.seat], card) - step.number, 0)
        return Order(card, price, step.flag, len(state.hands[step.seat]))


_PAY_IN_CARDS: Final = _PayInCards("pay in cards", follow_up=True, lends_cards=True)
