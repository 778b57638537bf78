"""Attacks on cities, and other moves that involve an opponent."""

from collections.abc import Sequence

from citadels.engine.cities import attack_surcharge
from citadels.engine.knowledge.view import View, all_cities
from citadels.engine.moves import NO, NOBODY, YES, Move, card_of
from citadels.players.heuristics.cards import builds_to_come, power_worth, useful_cards, worth
from citadels.players.heuristics.opponents import is_about_to_finish, lead, menaces, strengths


def losses(view: View, seat: int) -> list[float]:
    """Value what a seat would lose with each of its districts."""
    city, to_come = view.city_of(seat), builds_to_come(view)
    must_be_stopped = is_about_to_finish(view, seat) and not view.completed and lead(view) < 2.0
    for_a_place = 3.5 if must_be_stopped else 1.0
    colors = city.colors
    all_colors = 0 not in colors
    values = []
    for place, card in enumerate(city.cards):
        value = for_a_place + city.costs[place] + power_worth(card, to_come)
        values.append(value + 3.0 if all_colors and colors[card.color] == 1 else value)
    return values


def harms(view: View, options: Sequence[Move]) -> list[float]:
    """Value, for this seat, the loss of the district that each move aims at."""
    menace = menaces(view)
    by_seat = {seat: losses(view, seat) for seat in {option.seat for option in options}}
    return [menace[option.seat] * by_seat[option.seat][option.place] for option in options]


def _gold_value(view: View) -> float:
    """Value a gold that is left after building: nothing, once the game is ending."""
    return 0.05 if view.completed else 1.0


def _best(options: Sequence[Move], gains: list[float]) -> Move | None:
    most = max(gains)
    return options[gains.index(most)] if most > 0 else None


def price_to_destroy(view: View, seat: int, place: int) -> int:
    """Work out what the Warlord would pay for a district."""
    city = view.city_of(seat)
    return max(city.costs[place] - 1, 0) + attack_surcharge(city, place)


def destroy(view: View, options: Sequence[Move]) -> Move | None:
    """Destroy where the leader loses more than this seat pays."""
    gold_value, cities = _gold_value(view), all_cities(view)
    # With many opponents, those who are not hit gain as much as this seat does, and for nothing.
    share = 0.9 if len(cities) == 2 else 0.5
    gains = []
    for option, harm in zip(options, harms(view, options), strict=True):
        price = price_to_destroy(view, option.seat, option.place)
        gains.append(share * harm - gold_value * price)
    return _best(options, gains)


def use_armory(view: View, options: Sequence[Move]) -> Move | None:
    """Give up a district of cost 3 to cost the leader far more."""
    own_loss = 8.0 if builds_to_come(view) <= 1 else 9.5
    return _best(options, [harm - own_loss for harm in harms(view, options)])


def seize(view: View, options: Sequence[Move]) -> Move | None:
    """Buy the district that helps this city most, and hurts the leader's."""
    menace, to_come, gold_value = menaces(view), builds_to_come(view), _gold_value(view)
    gains = []
    for option, harm in zip(options, harms(view, options), strict=True):
        card = card_of(option)
        gain = worth(card, view.city, to_come) + 1.0 - card.cost * gold_value
        gains.append(gain + 0.5 * (harm - menace[option.seat] * card.cost))
    return _best(options, gains)


def exchange(view: View, options: Sequence[Move]) -> Move | None:
    """Trade the least useful district up."""
    menace, to_come, own = menaces(view), builds_to_come(view), losses(view, view.seat)
    given = own.index(min(own))
    gains = []
    for option in options:
        price = max(card_of(option).cost - view.city.costs[given], 0)
        gained = worth(card_of(option), view.city, to_come) - (own[given] - 1.0)
        gain = gained * (1.0 + 0.5 * menace[option.seat]) - price * _gold_value(view) - 0.5
        gains.append(gain if price <= view.gold else 0.0)
    return _best(options, gains)


def give_in_exchange(view: View, options: Sequence[Move]) -> Move:
    """Hand over the district that is missed least, allowing for the gold that it saves."""
    costs, own = view.city.costs, losses(view, view.seat)
    return min(options, key=lambda option: own[option.place] - 0.5 * costs[option.place])


def crown_another(view: View, options: Sequence[Move]) -> Move:
    """Crown someone who can pay, and after whom this seat picks early."""
    strength = strengths(view)
    wanted = "card" if len(useful_cards(view)) <= 1 else "gold"

    def gain(option: Move) -> float:
        seat = option.seat
        if seat == NOBODY:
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
