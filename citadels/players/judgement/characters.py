"""How much each character appeals to a player: to pick one's own, and to guess the others'."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from citadels.engine.cards import PURPLE
from citadels.engine.cities import income_of
from citadels.engine.view import View
from citadels.players.judgement.cards import useful_cards


class Needs:
    """What a seat has and lacks. Of another seat's hand, it takes just the size."""

    __slots__ = (
        "card_value",
        "cards",
        "city",
        "crown",
        "finishing",
        "fullest_hand",
        "gold",
        "hand",
        "pot",
        "rival_finishing",
        "rivals_gold",
        "spendable",
        "to_go",
    )

    def __init__(self, view: View, seat: int) -> None:
        purses, hands = view.purses, view.hand_sizes
        self.city = view.cities[seat]
        self.gold = purses[seat]
        self.hand = hands[seat]
        self.pot = view.pot
        if seat == view.seat:
            costs = sorted([card.cost for card in useful_cards(view)])
        else:
            costs = [2, 3, 4, 4][: self.hand]
        self.cards = len(costs)
        # What the dearest district that gathering gold would pay for costs.
        self.spendable = max([0, *[cost for cost in costs if cost <= self.gold + 2]])
        self.to_go = view.goal - self.city.size
        self.finishing = self.to_go <= 1 and self.spendable > 0
        self.card_value: float = _CARD_VALUE[min(self.cards, 4)]
        self.crown: float = 0.3 if view.crown == seat else 0.5
        self.rivals_gold: float = (sum(purses) - self.gold) / (len(purses) - 1)
        self.fullest_hand: int = 0
        self.rival_finishing: bool = False
        for other, city in enumerate(view.cities):
            if other != seat:
                self.fullest_hand = max(self.fullest_hand, hands[other])
                self.rival_finishing |= city.size + 1 >= view.goal


# By how many useful cards a hand has: what one more is worth.
_CARD_VALUE: Final = (1.5, 1.15, 0.7, 0.45, 0.3)


def _assassin(needs: Needs) -> float:
    return 0.7 + 2.5 * needs.finishing + 1.2 * needs.rival_finishing


def _thief(needs: Needs) -> float:
    return 0.6 + 0.9 * needs.rivals_gold + 0.5 * needs.finishing


def _magician(needs: Needs) -> float:
    gained = max(needs.fullest_hand - needs.cards, needs.hand - needs.cards)
    return 0.1 + 0.8 * min(gained, 5) * needs.card_value


def _bishop(needs: Needs) -> float:
    return 0.3 + (1.0 if needs.to_go <= 2 else 0.1 * needs.city.colors[PURPLE])


def _builder(needs: Needs, cards: float, extra_builds: int) -> float:
    affordable = min(extra_builds, needs.gold // 3, needs.cards + int(cards) - 1)
    finishes = 1 < needs.to_go <= 1 + affordable
    return 0.3 + cards * needs.card_value + 0.7 * max(affordable, 0) + 2.0 * finishes


def _attacker(needs: Needs) -> float:
    return 0.4 + (1.0 if needs.rival_finishing and needs.gold >= 1 else 0.0)


# What a character brings besides income.
_APPEAL: Final[dict[str, Callable[[Needs], float]]] = {
    "Assassin": _assassin,
    "Witch": lambda needs: 0.9 + 1.0 * needs.rival_finishing - 2.0 * needs.finishing,
    "Magistrate": lambda needs: 1.3 + 0.2 * needs.rivals_gold + 1.5 * needs.finishing,
    "Thief": _thief,
    "Spy": lambda needs: 0.3 + 0.3 * min(needs.fullest_hand, 6) * (0.7 + needs.card_value),
    "Blackmailer": lambda needs: 1.0 + 0.6 * needs.rivals_gold,
    "Magician": _magician,
    "Wizard": lambda needs: 0.8 + 1.3 * needs.card_value + 0.15 * needs.gold,
    "Seer": lambda needs: _builder(needs, 0.0, 1) + 0.4 * min(needs.hand, 3),
    "King": lambda needs: needs.crown,
    "Emperor": lambda needs: 1.2,
    "Patrician": lambda needs: needs.crown,
    "Bishop": _bishop,
    "Abbot": lambda needs: 0.4 + 0.8 * (needs.rivals_gold >= needs.gold),
    "Cardinal": lambda needs: 0.3 + 0.6 * min(max(needs.hand - 2, 0), 4),
    "Merchant": lambda needs: 1.3,
    "Alchemist": lambda needs: 0.9 * needs.spendable * (not needs.finishing),
    "Trader": lambda needs: 0.3 + 0.1 * min(needs.gold, 2 * needs.cards),
    "Architect": lambda needs: _builder(needs, 2.0, 2),
    "Navigator": lambda needs: (
        max(3.0, 3.0 * needs.card_value) - 0.4 * needs.spendable - 2.0 * needs.rival_finishing
    ),
    "Scholar": lambda needs: _builder(needs, 1.7, 1),
    "Warlord": _attacker,
    "Diplomat": _attacker,
    "Marshal": lambda needs: _attacker(needs) + 0.25 * min(needs.gold, 4),
    "Queen": lambda needs: 1.1,
    "Artist": lambda needs: 0.2 + 0.4 * min(max(needs.gold + 2 - needs.spendable, 0), 2),
    "Tax Collector": lambda needs: 1.2 + needs.pot,
}
_UNKNOWN_APPEAL: Final = 1.0
_THEFT_RISK: Final = 0.15  # The share of its gold that a character called after the Thief loses.


def appeal(view: View, needs: Needs, rank: int) -> float:
    """Value a character for a seat with these needs."""
    character = view.rules.cast[rank]
    rule = _APPEAL.get(character.name)
    value = rule(needs) if rule is not None else _UNKNOWN_APPEAL
    if character.income_color is not None:
        each = needs.card_value if "income" in character.gifts else 1.0
        value += each * income_of(needs.city, character.income_color)
    return value if rank > 2 else value + _THEFT_RISK * needs.gold


def liking(value: float) -> float:
    """Turn a character's value into a weight: the best is picked most often, but not always."""
    base = max(value, 0.0) + 1.0
    base *= base
    base *= base
    return base * base


def likings(view: View) -> list[list[float]]:
    """Weigh, by seat and rank, how likely each player is to pick each character."""
    ranks = range(1, view.rules.top_rank + 1)
    table = []
    for seat in range(view.players):
        needs = Needs(view, seat)
        table.append([0.0, *[liking(appeal(view, needs, rank)) for rank in ranks]])
    return table
