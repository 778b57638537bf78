"""What to build, how to pay, and when to hold back."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from citadels.engine.building import price_of
from citadels.engine.cards import Card
from citadels.engine.knowledge.view import View, all_cities
from citadels.engine.moves import DONE, NO, YES, Move, card_of
from citadels.players.heuristics.cards import builds_to_come, hand_worths, useful_cards, worth
from citadels.players.heuristics.hand import poor_card, worst_card
from citadels.players.heuristics.opponents import lead

_TEMPO: Final = 1.0  # What one more district is worth, whatever it costs.
_FINISH: Final = 4.0
_FAR_BEHIND: Final = 4.0
LAST_ROUND_TO_STALL: Final = 20  # After this round no one stalls, so that every game ends.
_CONSIDERED: Final = 6  # Only so many of the best cards are tried in combination.


def plan_builds(view: View, cards: Sequence[Card], gold: int) -> list[Card]:
    """Choose the districts to build this turn with so much gold, the best first."""
    city = view.city
    affordable = [card for card in cards if price_of(city, card) <= gold]
    if len(affordable) <= 1:
        return affordable
    to_come = builds_to_come(view)
    values = {card: worth(card, city, to_come) + _TEMPO for card in affordable}
    ranked = sorted(affordable, key=values.__getitem__, reverse=True)[:_CONSIDERED]
    if view.builds_left <= 1:
        return ranked[:1]
    prices = {card: price_of(city, card) for card in ranked}
    best: tuple[Card, ...] = ()
    best_value = 0.0
    for count in range(1, min(view.builds_left, len(ranked)) + 1):
        bonus = _FINISH if city.size + count >= view.goal else 0.0
        for group in combinations(ranked, count):
            value, price = bonus, 0
            for card in group:
                value += values[card]
                price += prices[card]
            if price <= gold and value > best_value:
                best, best_value = group, value
    return list(best)


def build(view: View, options: Sequence[Move]) -> Move | None:
    """Build the first district of the plan, unless that would end a game that is being lost."""
    if len(options) == 1:
        card = card_of(options[0])
    else:
        card = plan_builds(view, [card_of(option) for option in options], view.gold)[0]
    return None if _would_finish_behind(view, card) else card.build


def _would_finish_behind(view: View, card: Card) -> bool:
    if view.city.size + 1 < view.goal or view.completed or view.round > LAST_ROUND_TO_STALL:
        return False
    return lead(view) + 0.3 * card.cost + _FINISH < -_FAR_BEHIND


def income_can_wait(view: View, income: int) -> bool:
    """Tell whether this turn's build would add to the income, and can be paid without it."""
    if view.builds_left <= 0:
        return False
    gold = view.gold if view.gathered else view.gold + 2
    plan = plan_builds(view, useful_cards(view), gold + income)
    return (
        bool(plan)
        and plan[0].color is view.character.income_color
        and price_of(view.city, plan[0]) <= gold
    )


def build_beyond_means(view: View, options: Sequence[Move]) -> Move | None:
    """Use another way to pay, for a district well above the best that gold would buy."""
    city, to_come = view.city, builds_to_come(view)
    best = max(options, key=lambda o: (worth(card_of(o), city, to_come), view.gold_of(o.seat)))
    in_gold = plan_builds(view, useful_cards(view), view.gold)
    gain = worth(card_of(best), city, to_come) - (
        worth(in_gold[0], city, to_come) if in_gold else 0
    )
    if best.verb == "framework":
        finishing = city.size + 1 >= view.goal and bool(in_gold)
        return best if card_of(best).cost >= 5 and gain > 0 and not finishing else None
    lacking = price_of(city, card_of(best)) - view.gold
    return best if gain > 0 and (len(view.hand) > lacking + 1 or gain >= 3) else None


def sacrifice(view: View, options: Sequence[Move]) -> Move | None:
    """Pay with the cheapest district, if it costs little and gold would not buy much."""
    cheapest = min(options, key=lambda option: view.city.costs[option.place])
    in_gold = plan_builds(view, useful_cards(view), view.gold)
    best_in_gold = in_gold[0].cost if in_gold else 0
    return cheapest if view.city.costs[cheapest.place] + best_in_gold <= 2 else None


def start_paying_in_cards(view: View, options: Sequence[Move]) -> Move | None:
    """Pay with cards if there are poor ones, or if gold alone would buy little."""
    in_gold = plan_builds(view, useful_cards(view), view.gold)
    if not in_gold or in_gold[0].cost <= 2:
        return worst_card(view, options)
    return poor_card(view, options) if in_gold[0].cost < 5 or in_gold[0].ability else None


def pay_in_cards(view: View, options: Sequence[Move]) -> Move:
    """Part with poor cards, and with better ones only while the gold falls short."""
    cards = [option for option in options if option.verb == "den"]
    if not cards:
        return options[0]
    return (poor_card(view, cards) or DONE) if DONE in options else worst_card(view, cards)


def build_now(view: View, options: Sequence[Move]) -> Move:
    """Build a card just taken, if gold pays for it."""
    card = view.step.cards[0]
    return card.build if card.build in options and hand_worths(view, [card], False)[0] else NO


def beautify(view: View, options: Sequence[Move]) -> Move | None:
    """Turn gold into points when the end is near or it is not needed."""
    needed = max([0, *[card.cost for card in useful_cards(view)]]) - 2
    if builds_to_come(view) > 1 and view.gold <= needed:
        return None
    return min(options, key=lambda option: view.city.costs[option.place])


def ring(view: View, options: Sequence[Move]) -> Move:
    """Bring the end nearer when ahead."""
    largest = max([city.size for city in all_cities(view)])
    return YES if view.city.size == largest and lead(view) > -1.0 else NO
