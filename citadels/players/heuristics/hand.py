"""Drawing, keeping and discarding cards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from citadels.engine.cards import COLORS
from citadels.engine.knowledge.view import View, all_hand_sizes
from citadels.engine.moves import CARDS, DONE, GOLD, NO, YES, Move, card_of
from citadels.engine.setup import Rules
from citadels.players.heuristics.cards import builds_to_come, hand_worths, useful_cards
from citadels.players.heuristics.opponents import menaces

_POOR: Final = 3.0  # A card worth less than this is better replaced.
_BUILD_NOW: Final = 2.5


def gather(view: View, options: Sequence[Move]) -> Move:
    """Take cards when there is more gold than there are good uses for it."""
    return CARDS if CARDS in options and _wants_cards(view) else GOLD


def _wants_cards(view: View) -> bool:
    """Tell whether a card would do more good now than gold."""
    if _cards_are_coming(view):
        return False
    gold = view.gold
    costs = [card.cost for card in useful_cards(view)]
    if not costs:
        return gold >= 1 or builds_to_come(view) > 0
    planned = max(costs)
    if gold <= planned:
        return False
    if view.builds_left > 1:
        planned = sum(sorted(costs)[-view.builds_left :])
    if builds_to_come(view) == 0:
        return gold >= planned + 2
    return gold > planned + (len(costs) > 1) + (len(costs) > 2) + (planned > 2)


def _cards_are_coming(view: View) -> bool:
    """Tell whether the character brings cards of its own, once the gathering is over."""
    gifts = view.character.gifts
    if "look" in gifts:
        return sum(all_hand_sizes(view)) > len(view.hand)
    return "draw" in gifts and view.rules.edition.automatic_income


def best_card(view: View, options: Sequence[Move]) -> Move:
    """Choose the card most worth having: above all, one that saves a turn without a build."""
    with_cards, values = _valued(view, options, held=False)
    gold = view.gold if view.gathered else view.gold + 2
    if view.builds_left > 0 and not any(card.cost <= gold for card in useful_cards(view)):
        for index, option in enumerate(with_cards):
            if values[index] and card_of(option).cost <= gold:
                values[index] += _BUILD_NOW
    return with_cards[values.index(max(values))]


def worst_card(view: View, options: Sequence[Move]) -> Move:
    """Choose the card in hand that would be missed least."""
    with_cards, values = _valued(view, options, held=True)
    return with_cards[values.index(min(values))]


def poor_card(view: View, options: Sequence[Move], below: float = _POOR) -> Move | None:
    """Choose a card in hand that is worth less than `below`, if there is one."""
    with_cards, values = _valued(view, options, held=True)
    least = min(values)
    return with_cards[values.index(least)] if least < below else None


def _valued(view: View, options: Sequence[Move], held: bool) -> tuple[list[Move], list[float]]:
    with_cards = [option for option in options if option.card is not None]
    return with_cards, hand_worths(view, [card_of(option) for option in with_cards], held)


def redraw_more(view: View, options: Sequence[Move]) -> Move:
    """Go on putting poor cards under the deck."""
    return poor_card(view, options) or DONE


def swap_hands(view: View, options: Sequence[Move]) -> Move | None:
    """Take the fullest hand, if it promises more than this one."""
    sizes, menace = all_hand_sizes(view), menaces(view)
    best = max(options, key=lambda option: sizes[option.seat] * (1.0 + 0.3 * menace[option.seat]))
    return best if sizes[best.seat] > len(useful_cards(view)) else None


def spare_card(view: View, options: Sequence[Move]) -> Move | None:
    """Choose a card to turn into gold or a point, if one can be spared."""
    plenty = len(useful_cards(view)) > 1 + builds_to_come(view) or len(view.hand) > 3
    return poor_card(view, options, 4.8 if plenty or view.completed else 0.1)


def buy_cards(view: View, options: Sequence[Move]) -> Move | None:
    """Pay for cards when there is nothing left to build, and time to build it."""
    return options[0] if not useful_cards(view) and not view.completed else None


def gold_or_cards(view: View, options: Sequence[Move]) -> Move:
    """Choose the kind of a large gain."""
    word = "cards" if len(useful_cards(view)) <= 1 and builds_to_come(view) > 1 else "gold"
    return next((option for option in options if option.word == word), options[0])


def look(view: View, options: Sequence[Move]) -> Move:
    """Look into the fullest hand."""
    sizes, menace = all_hand_sizes(view), menaces(view)
    return max(options, key=lambda option: sizes[option.seat] + 0.9 * menace[option.seat])


def spy(view: View, options: Sequence[Move]) -> Move:
    """Name the colour that a full hand most likely holds."""
    share = _color_shares(view.rules)

    def takings(option: Move) -> float:
        known = view.known_cards(option.seat)
        matches = sum([str(card.color) == option.word for card in known])
        unseen = view.hand_size(option.seat) - len(known)
        return (matches + unseen * share[option.word]) * (1 + min(view.gold_of(option.seat), 1))

    return max(options, key=takings)


@lru_cache(maxsize=1)
def _color_shares(rules: Rules) -> dict[str, float]:
    colors = [card.color for card in rules.deck]
    return {str(color): colors.count(color) / len(colors) for color in COLORS}


def recover(view: View, options: Sequence[Move]) -> Move:
    """Buy a destroyed district back if it is worth building."""
    needed = len(useful_cards(view)) < 3 and not view.completed
    return YES if needed and hand_worths(view, view.step.cards, False)[0] > _POOR else NO
