"""Getting, keeping and parting with cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.cards import COLORS
from citadels.engine.moves import CARDS, DONE, GOLD, NO, YES, Move, card_of
from citadels.engine.view import View
from citadels.players.judgement.cards import builds_to_come, hand_worth, useful_cards
from citadels.players.judgement.standing import menaces

_JUNK: Final = 2.6  # A card worth less than this is better replaced.


def gather(view: View, options: Sequence[Move]) -> Move:
    """Take cards when there is more gold than there are good uses for it."""
    return CARDS if CARDS in options and wants_cards(view) else GOLD


def wants_cards(view: View) -> bool:
    """Tell whether a card would do more good now than gold."""
    gold = view.gold
    costs = sorted([card.cost for card in useful_cards(view)], reverse=True)
    if not costs:
        return gold >= 1 or builds_to_come(view) > 0
    planned = sum(costs[: max(view.builds_left, 1)])
    if builds_to_come(view) == 0:
        return gold >= planned + 2
    return gold >= planned + (len(costs) > 1) + (len(costs) > 2) + (planned > 2)


def best_card(view: View, options: Sequence[Move]) -> Move:
    """Choose the card most worth having."""
    return max(options, key=lambda o: -1.0 if o.card is None else hand_worth(view, o.card, False))


def worst_card(view: View, options: Sequence[Move]) -> Move:
    """Choose the card in hand that would be missed least."""
    with_cards = [option for option in options if option.card is not None]
    return min(with_cards, key=lambda option: hand_worth(view, card_of(option), True))


def junk(view: View, options: Sequence[Move], below: float = _JUNK) -> Move | None:
    """Choose a card in hand that is worth less than `below`, if there is one."""
    worst = worst_card(view, options)
    return worst if hand_worth(view, card_of(worst), True) < below else None


def redraw_more(view: View, options: Sequence[Move]) -> Move:
    """Go on putting poor cards under the deck."""
    return junk(view, options) or DONE


def swap_hands(view: View, options: Sequence[Move]) -> Move | None:
    """Take the fullest hand, if it promises more than this one."""
    sizes, menace = view.hand_sizes, menaces(view)
    best = max(options, key=lambda option: sizes[option.seat] * (1.0 + 0.3 * menace[option.seat]))
    return best if sizes[best.seat] > len(view.hand) else None


def spare_card(view: View, options: Sequence[Move]) -> Move | None:
    """Choose a card to turn into gold or a point, if one can be spared."""
    plenty = len(useful_cards(view)) > 1 + builds_to_come(view) or len(view.hand) > 3
    return junk(view, options, 5.0 if plenty or view.completed else 0.1)


def buy_cards(view: View, options: Sequence[Move]) -> Move | None:
    """Pay for cards when there is nothing left to build, and time to build it."""
    return options[0] if not useful_cards(view) and not view.completed else None


def gold_or_cards(view: View, options: Sequence[Move]) -> Move:
    """Choose the kind of a large gain."""
    word = "cards" if len(useful_cards(view)) <= 1 and builds_to_come(view) > 1 else "gold"
    return next((option for option in options if option.word == word), options[0])


def look(view: View, options: Sequence[Move]) -> Move:
    """Look into the fullest hand."""
    sizes, menace = view.hand_sizes, menaces(view)
    return max(options, key=lambda option: sizes[option.seat] + 0.9 * menace[option.seat])


def spy(view: View, options: Sequence[Move]) -> Move:
    """Name the colour that a full hand most likely holds."""
    in_deck = [0] * len(COLORS)
    for card in view.rules.deck:
        in_deck[card.color] += 1
    share = {str(color): in_deck[color] / len(view.rules.deck) for color in COLORS}

    def takings(option: Move) -> float:
        known = view.known_cards(option.seat)
        matches = sum([str(card.color) == option.word for card in known])
        unseen = view.hand_size(option.seat) - len(known)
        return (matches + unseen * share[option.word]) * (1 + min(view.gold_of(option.seat), 1))

    return max(options, key=takings)


def recover(view: View, options: Sequence[Move]) -> Move:
    """Buy a destroyed district back if it is worth building."""
    needed = len(useful_cards(view)) < 3 and not view.completed
    return YES if needed and hand_worth(view, view.step.cards[0], False) > _JUNK else NO
