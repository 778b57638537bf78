"""Striking at cities, and the dealings between players."""

from __future__ import annotations

from collections.abc import Sequence

from citadels.engine.cities import attack_surcharge
from citadels.engine.moves import NO, YES, Move, card_of
from citadels.engine.view import View
from citadels.players.judgement.cards import builds_to_come, power_worth, useful_cards, worth
from citadels.players.judgement.standing import is_about_to_finish, lead, menaces, strengths


def loss(view: View, seat: int, place: int) -> float:
    """Value what a seat would lose with one of its districts."""
    city = view.city_of(seat)
    card = city.cards[place]
    value = city.costs[place] + 1.0 + power_worth(card, builds_to_come(view))
    if city.colors[card.color] == 1 and 0 not in city.colors:
        value += 3.0
    if is_about_to_finish(view, seat) and not view.completed and lead(view) < 2.0:
        value += 2.5
    return value


def _gold_value(view: View) -> float:
    """Value a gold that is left after building: nothing, once the game is ending."""
    return 0.05 if view.completed else 1.0


def _best(options: Sequence[Move], gains: list[float]) -> Move | None:
    most = max(gains)
    return options[gains.index(most)] if most > 0 else None


def destroy(view: View, options: Sequence[Move]) -> Move | None:
    """Destroy where the leader loses more than this seat pays."""
    menace, gold_value = menaces(view), _gold_value(view)
    gains = []
    for option in options:
        city = view.city_of(option.seat)
        price = city.costs[option.place] - 1 + attack_surcharge(city, option.place)
        harm = 0.6 * menace[option.seat] * loss(view, option.seat, option.place)
        gains.append(harm - gold_value * max(price, 0))
    return _best(options, gains)


def blow_up(view: View, options: Sequence[Move]) -> Move | None:
    """Give up a district of cost 3 to cost the leader far more."""
    menace = menaces(view)
    own_loss = 5.5 if builds_to_come(view) <= 1 else 7.0
    return _best(
        options, [menace[o.seat] * loss(view, o.seat, o.place) - own_loss for o in options]
    )


def seize(view: View, options: Sequence[Move]) -> Move | None:
    """Buy the district that helps this city most, and hurts the leader's."""
    menace, to_come = menaces(view), builds_to_come(view)
    gains = [
        worth(card_of(option), view.city, to_come)
        + 1.0
        - card_of(option).cost * _gold_value(view)
        + 0.5 * menace[option.seat] * (loss(view, option.seat, option.place) - card_of(option).cost)
        for option in options
    ]
    return _best(options, gains)


def exchange(view: View, options: Sequence[Move]) -> Move | None:
    """Trade the least useful district up."""
    menace, to_come = menaces(view), builds_to_come(view)
    given = min(range(len(view.city)), key=lambda place: loss(view, view.seat, place))
    given_worth = loss(view, view.seat, given) - 1.0
    gains = []
    for option in options:
        price = max(card_of(option).cost - view.city.costs[given], 0)
        gained = worth(card_of(option), view.city, to_come) - given_worth
        gain = gained * (1.0 + 0.5 * menace[option.seat]) - price * _gold_value(view) - 0.5
        gains.append(gain if price <= view.gold else 0.0)
    return _best(options, gains)


def give_in_exchange(view: View, options: Sequence[Move]) -> Move:
    """Hand over the district that is missed least, allowing for the gold that it saves."""
    costs = view.city.costs
    return min(options, key=lambda o: loss(view, view.seat, o.place) - 0.5 * costs[o.place])


def crown_another(view: View, options: Sequence[Move]) -> Move:
    """Crown someone who can pay, and after whom this seat picks early."""
    strength = strengths(view)
    wanted = "card" if len(useful_cards(view)) <= 1 else "gold"

    def gain(option: Move) -> float:
        seat = option.seat
        if seat < 0:
            return 0.0
        has = view.hand_size(seat) if option.word == "card" else view.gold_of(seat)
        fee = (1.2 if option.word == wanted else 0.8) if has else 0.0
        return fee - 0.3 * ((view.seat - seat) % view.players) - 0.01 * strength[seat]

    return max(options, key=gain)


def from_the_leader(view: View, options: Sequence[Move]) -> Move:
    """Choose the strongest of the seats on offer."""
    strength = strengths(view)
    return max(options, key=lambda option: strength[option.seat])


def bribe(view: View, options: Sequence[Move]) -> Move:
    """Pay half rather than risk all, if that is cheap or still leaves a build; else gamble."""
    left = view.gold - view.gold // 2
    builds = any(1 < card.cost <= left for card in useful_cards(view))
    return YES if view.gold % 2 or builds or view.dice.below(3) == 0 else NO


def expose(view: View, options: Sequence[Move]) -> Move:
    """Show a threat only if it is the real one."""
    real = any(mark.real and mark.rank == view.called and mark.source == 2 for mark in view.marks)
    return YES if real else NO
