"""Rank 8: the Warlord, the Diplomat and the Marshal."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from citadels.characters.earner import Earner
from citadels.engine.cards import City, Color
from citadels.engine.cities import (
    attack_surcharge,
    check_completion,
    city_defence,
    city_protection,
    destroy_by_attack,
    district_defence,
    move_district,
)
from citadels.engine.menu import Menu
from citadels.engine.moves import Move
from citadels.engine.purse import transfer_gold
from citadels.engine.registry import character
from citadels.engine.state import State
from citadels.engine.steps import Question, Step, involves_another

_OWN_CITY: Final = "That works only on another player's city."
_ALREADY_YOURS: Final = "Your city already has that district."


@mypyc_attr(native_class=False)
class _Attacker(Earner):
    """A character that, once a turn and at a price, strikes at a district."""

    rank = 8
    income_color = Color.RED
    verb: ClassVar[str] = ""
    choosy: ClassVar[bool] = True  # It has a `refusal` of its own.

    def refusal(self, state: State, seat: int, owner: int, place: int) -> str:
        """Give this character's own reason, if any, why a district is out of reach."""
        return ""

    def price(self, state: State, seat: int, owner: int, place: int) -> int:
        """Work out what striking at a district costs."""
        raise NotImplementedError

    def strike(self, state: State, seat: int, owner: int, place: int) -> None:
        """Carry the attack out."""
        raise NotImplementedError

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        if not self.unused(state, menu, self.verb):
            return
        for owner in range(state.rules.seats):
            self._offer_city(state, seat, owner, menu)

    def _offer_city(self, state: State, seat: int, owner: int, menu: Menu) -> None:
        defence = city_defence(state, owner)
        if defence and not menu.explaining:
            return
        verb, gold, city = self.verb, state.gold[seat], state.cities[owner]
        may_refuse = bool(defence) or self.choosy or "resists_attack" in city.hooks
        for place, card in enumerate(city.cards):
            if may_refuse:
                refusal = (
                    defence or district_defence(card) or self.refusal(state, seat, owner, place)
                )
                if refusal:
                    menu.withhold(card.move(verb, owner, place), refusal)
                    continue
            price = self.price(state, seat, owner, place)
            if menu.explaining:
                menu.add_if_affordable(card.move(verb, owner, place), price, gold)
            elif price <= gold:
                menu.offers[card.move(verb, owner, place)] = self

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb == self.verb:
            state.use(self.verb)
            self.strike(state, seat, chosen.seat, chosen.place)
        else:
            super().act(state, seat, chosen)


@character("Warlord")
class Warlord(_Attacker):
    """Destroys a district."""

    text = (
        "Once in your turn, destroy a district in a city that is not complete, for 1 gold less "
        "than its cost. Your red (military) districts pay 1 gold each."
    )
    verb = "destroy"
    choosy = False

    def price(self, state: State, seat: int, owner: int, place: int) -> int:
        city = state.cities[owner]
        cost = city.costs[place]
        return (cost - 1 if cost else 0) + attack_surcharge(city, place)

    def strike(self, state: State, seat: int, owner: int, place: int) -> None:
        price = self.price(state, seat, owner, place)
        destroy_by_attack(state, seat, owner, place, self.name, price)


@character("Marshal")
class Marshal(_Attacker):
    """Buys a cheap district, whether or not its owner wants to sell."""

    text = (
        "Once in your turn, seize a district that costs 3 or less from a city that is not "
        "complete, and pay its owner the cost. Your red (military) districts pay 1 gold each."
    )
    verb = "seize"

    def refusal(self, state: State, seat: int, owner: int, place: int) -> str:
        city = state.cities[owner]
        if owner == seat:
            return _OWN_CITY
        if city.costs[place] > 3:
            return "The Marshal seizes only districts that cost 3 or less."
        return _ALREADY_YOURS if city.cards[place] in state.cities[seat].cards else ""

    def price(self, state: State, seat: int, owner: int, place: int) -> int:
        city = state.cities[owner]
        return city.costs[place] + attack_surcharge(city, place)

    def strike(self, state: State, seat: int, owner: int, place: int) -> None:
        transfer_gold(state, seat, owner, self.price(state, seat, owner, place), self.name)
        move_district(state, owner, place, seat, self.name)
        check_completion(state, seat)


@character("Diplomat")
class Diplomat(_Attacker):
    """Forces an exchange of districts."""

    text = (
        "Once in your turn, exchange a district of yours for one in a city that is not complete. "
        "If theirs costs more, pay them the difference. Your red (military) districts pay 1 gold "
        "each."
    )
    verb = "exchange"
    sacrifice = "a district"

    def refusal(self, state: State, seat: int, owner: int, place: int) -> str:
        own, theirs = state.cities[seat], state.cities[owner]
        if owner == seat:
            return _OWN_CITY
        if city_protection(state, seat):
            return "Your own city is protected this round, so no district can leave it."
        if theirs.cards[place] in own.cards:
            return _ALREADY_YOURS
        return "" if _tradable(own, theirs) else "You have no district that they can receive."

    def price(self, state: State, seat: int, owner: int, place: int) -> int:
        """Give the lowest price, which is that of handing over the dearest district."""
        own, theirs = state.cities[seat], state.cities[owner]
        return min([_exchange_price(own, mine, theirs, place) for mine in _tradable(own, theirs)])

    def strike(self, state: State, seat: int, owner: int, place: int) -> None:
        state.steps.append(Step(_EXCHANGE, seat, owner, place))


def _trade_refusal(own: City, place: int, theirs: City) -> str:
    card = own.cards[place]
    return (
        "Their city already has that district." if card in theirs.cards else district_defence(card)
    )


def _tradable(own: City, theirs: City) -> list[int]:
    return [place for place in range(len(own)) if not _trade_refusal(own, place, theirs)]


def _exchange_price(own: City, mine: int, theirs: City, place: int) -> int:
    return max(theirs.costs[place] - own.costs[mine], 0) + attack_surcharge(theirs, place)


class _Exchange(Question):
    """`seat` wants the district at place `number` in `other`'s city."""

    def text(self, state: State, step: Step) -> str:
        wanted = state.cities[step.other].cards[step.number]
        return f"Which of your districts does {{other}} get for the {wanted}?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        own, theirs = state.cities[step.seat], state.cities[step.other]
        for place, card in enumerate(own.cards):
            option = card.move("for", -1, place)
            refusal = _trade_refusal(own, place, theirs)
            if refusal:
                menu.withhold(option, refusal)
            else:
                price = _exchange_price(own, place, theirs, step.number)
                menu.add_if_affordable(option, price, state.gold[step.seat])

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat, owner = step.seat, step.other
        name = state.rules.cast[state.turn_rank].name
        price = _exchange_price(state.cities[seat], chosen.place, state.cities[owner], step.number)
        transfer_gold(state, seat, owner, price, name)
        move_district(state, owner, step.number, seat, name)
        move_district(state, seat, chosen.place, owner, name)
        check_completion(state, seat)

    def fits(self, state: State, step: Step) -> bool:
        return (
            not step.cards
            and involves_another(step)
            and step.seat == state.turn_seat
            and 0 <= step.number < len(state.cities[step.other])
        )


_EXCHANGE: Final = _Exchange("exchange", follow_up=True)
