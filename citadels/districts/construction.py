"""Districts that change what can be built, or how it is paid for."""

from typing import Final

from citadels.common.wording import Text
from citadels.engine import building
from citadels.engine.abilities import Ability, Verb, ability
from citadels.engine.cards import PURPLE, Card, City
from citadels.engine.cities import destroy_district
from citadels.engine.labels import Label
from citadels.engine.moves import DONE, Menu, Move, card_of, move, shared_text
from citadels.engine.state import State
from citadels.engine.steps import Question, Step, in_own_turn
from citadels.engine.transfers import discard, play_from_hand, take_back_lent_card


@ability("Factory")
class Factory(Ability):
    """Takes 1 off the price of each purple district built after it."""

    def build_cost(self, card: Card, cost: int) -> int:
        return cost - 1 if card.color is PURPLE else cost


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

    def forbids_building(self, city: City) -> Text | None:
        if len(city) >= 5:
            return shared_text("The Monument cannot join a city of 5 or more districts.")
        return None


@ability("Framework")
class Framework(Ability):
    """Is destroyed to pay for another district."""

    pays_for = "others"
    verbs = (
        Verb(
            "framework",
            "card",
            label=Label(
                "Destroy the Framework to build the {card}",
                "Destroy the Framework to build",
                ("Which district do you build in its place?",),
            ),
        ),
    )

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        reason = "The Framework pays only for a district that you could build now but for gold."
        menu.withhold(move("framework"), reason)

    def offer_payment(self, state: State, seat: int, order: building.BuildOrder) -> list[Move]:
        return [order.card.move("framework")]

    def pay(self, state: State, seat: int, order: building.BuildOrder, chosen: Move) -> None:
        destroy_district(state, seat, seat, state.cities[seat].place_of(self), self.name)
        building.build_unpaid(state, seat, order, self.name, chosen.slot)


@ability("Necropolis")
class Necropolis(Ability):
    """May be paid for with a district."""

    pays_for = "itself"
    verbs = (
        Verb(
            "necropolis",
            "card",
            label=Label(
                "Destroy {district} to build the {builds}",
                "Destroy a district to build the {builds}",
                ("Which of your districts do you destroy?",),
            ),
        ),
    )

    def offer_payment(self, state: State, seat: int, order: building.BuildOrder) -> list[Move]:
        city = state.cities[seat]
        return [city.move("necropolis", place) for place in range(len(city))]

    def pay(self, state: State, seat: int, order: building.BuildOrder, chosen: Move) -> None:
        destroy_district(state, seat, seat, chosen.place, self.name)
        building.build_unpaid(state, seat, order, self.name)


@ability("Thieves' Den")
class ThievesDen(Ability):
    """May be paid for with cards, in part or in full."""

    pays_for = "itself"
    verbs = (
        Verb(
            "den",
            "card",
            tip="Pay with any cards. Gold pays the rest.",
            goes_on=True,
            buys=True,
            label=Label(
                "Discard the {card} to pay 1 gold of the Thieves' Den",
                "Pay for the Thieves' Den with cards",
                ("Which card do you discard, in place of 1 gold?",),
            ),
        ),
    )

    def offer_payment(self, state: State, seat: int, order: building.BuildOrder) -> list[Move]:
        if not 0 < order.price <= state.gold[seat] + order.spare_cards:
            return []
        spare = list(state.hands[seat])
        if len(spare) > order.spare_cards:
            spare.remove(order.card)
        return [card.move("den") for card in spare]

    def pay(self, state: State, seat: int, order: building.BuildOrder, chosen: Move) -> None:
        cards = (order.card,)
        text = "{seat} is paying for the {cards} with cards."
        state.note(text, seat, cards=cards, cause=self.name)
        discard(state, seat, card_of(chosen), chosen.slot, self.name)
        play_from_hand(state, seat, order.card)
        state.steps.append(Step(_PAY_IN_CARDS, seat, cards=cards, number=1, flag=order.limited))


class _PayInCards(Question):
    """`number` cards have been paid towards `cards`. With `flag`, it uses up one of the builds."""

    def text(self, state: State, step: Step) -> Text:
        price, gold = self._rest(state, step).price, state.gold[step.seat]
        if not price:
            template = "The {cards} is paid for in full."
        elif not state.hands[step.seat]:
            template = "{price} gold is left to pay for the {cards}, and you have no card left."
        elif price > gold:
            template = (
                "{price} gold is left to pay for the {cards}, and you have {gold}. Which card do "
                "you discard next?"
            )
        else:
            template = (
                "{price} gold is left to pay for the {cards}. Discard another card, or pay the "
                "rest in gold?"
            )
        return Text(template, price=price, gold=gold)

    def label(self, state: State, step: Step, option: Move) -> Label | None:
        if option is not DONE:
            return None
        price = self._rest(state, step).price
        whole = "Pay {gold} gold, and build it" if price else "Build the {cards}"
        return Label(whole, says_price=True, gold=price)

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        seat, order = step.seat, self._rest(state, step)
        if order.price:
            for card in state.hands[seat]:
                menu.add(card.move("den"))
        else:
            menu.withhold(move("den"), "It is already paid for in full.")
        price, gold = order.price, state.gold[seat]
        if price <= gold:
            menu.add(DONE, price)
        elif menu.explaining:
            why = Text("That leaves {price} to pay, and you have {gold}.", price=price, gold=gold)
            menu.withhold(DONE, why)
        if state.character.pays_for == "others":
            building.offer_payments(state, seat, menu, order, state.character)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat, den = step.seat, step.cards[0]
        if chosen is DONE:
            building.buy(state, seat, self._rest(state, step))
            return
        take_back_lent_card(state, seat)
        discard(state, seat, card_of(chosen), chosen.slot, den.name)
        state.steps.append(
            Step(self, seat, cards=step.cards, number=step.number + 1, flag=step.flag)
        )

    def fits(self, state: State, step: Step) -> bool:
        return (
            in_own_turn(state, step, cards=1)
            and isinstance(step.cards[0].ability, ThievesDen)
            and 0 < step.number <= building.price_of(state.cities[step.seat], step.cards[0])
            and building.within_limit(state, step.flag)
        )

    def _rest(self, state: State, step: Step) -> building.BuildOrder:
        card = step.cards[0]
        price = max(building.price_of(state.cities[step.seat], card) - step.number, 0)
        return building.BuildOrder(card, price, step.flag, len(state.hands[step.seat]))


_PAY_IN_CARDS: Final = _PayInCards("pay in cards", follow_up=True, lends_cards=True)
