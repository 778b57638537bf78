"""Trade between players, as `normal` does it: what to offer, what to take and when to counter.

A trade must raise one measure of the hand, so trades cannot form a cycle.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from citadels.catan.engine import pieces
from citadels.catan.engine.moves import Accept, CounterOffer, Decline, Move, Offer
from citadels.catan.engine.pieces import RESOURCES, Bundle, covers, shortfall, some
from citadels.catan.engine.view import View
from citadels.catan.players.evaluation import Evaluation

# Values are in the units of `Evaluation.goal_value`, by which a city in hand is worth 3,000.
_CARD_VALUES: Final = (300, 260, 220, 180)  # The first of a kind, the second, and so on.
_SCARCITY_VALUE: Final = 15  # For each card by which 36 rolls fall short of a good income.
_GOOD_INCOME: Final = 6
_LEAST_GAIN: Final = 50
_GAIN_FOR_A_POINT_AHEAD: Final = 60
_GAIN_WORTH_A_COUNTER: Final = 200

_NEARLY_WON: Final = pieces.WINNING_POINTS - 2
_CLEAR_LEAD: Final = 3
_PLENTIFUL: Final = 3  # With so many cards of a kind in other hands, an even offer may do.
_MOST_OFFERS: Final = 3  # After so many offers in a turn, it neither counters nor pays extra.


class Terms(NamedTuple):
    """A trade, from the bot's own side."""

    give: Bundle
    get: Bundle


class Trader:
    """One seat's offers and answers in one position."""

    def __init__(self, values: Evaluation) -> None:
        self._values = values
        self._few_offers = values.table.offers_made <= _MOST_OFFERS

    def offer(self) -> Offer | None:
        """Ask for the last cards of the goal: evenly if that may do, then with a card more."""
        values = self._values
        made, wanted = values.table.offers_made, shortfall(values.hand, values.goal)
        count = sum(wanted)
        if not values.table.offers_allowed or not 1 <= count <= 2:
            return None
        rivals = [seat for seat in range(len(values.players)) if seat != values.seat]
        partners = [seat for seat in rivals if not self._is_leader(seat)]
        able = [seat for seat in partners if self._may_hold(seat, wanted)]
        plentiful = all(values.held_by_others(kind) >= _PLENTIFUL for kind in _kinds(wanted))
        even, generous = self._spare_cards(count), self._spare_cards(count + 1)
        if count > 1:
            bids = [generous] if plentiful else []
        else:
            bids = [even, generous] if plentiful or not generous else [generous]
        give = bids[made] if made < len(bids) else None
        if not able or not give or self._gain(Terms(give, wanted)) < _LEAST_GAIN:
            return None
        # An offer to all could be taken by a leader.
        richest = max(able, key=lambda seat: values.players[seat].resources)
        return Offer(give, wanted, None if partners == rivals else richest)

    def answer(self) -> Move:
        """Take the open offer or counter-offer, or name the nearest terms that would do."""
        table = self._values.table
        assert table.offer is not None
        assert table.offered_by is not None
        asked, partner = Terms(*reversed(table.offer)), table.offered_by
        if self._is_leader(partner):
            return Decline()
        if self._would_take(asked, partner, _LEAST_GAIN):
            return Accept()
        if partner == table.current and self._few_offers:
            for terms in self._alternatives(asked):
                if self._may_hold(partner, terms.get) and self._would_take(
                    terms, partner, _GAIN_WORTH_A_COUNTER
                ):
                    return CounterOffer(*terms)
        return Decline()

    def _alternatives(self, asked: Terms) -> Iterator[Terms]:
        """List terms that still give the other side what it is after, the mildest first."""
        values = self._values
        give = tuple(map(min, asked.give, values.hand))
        if not any(give):
            return
        get = asked.get
        while give != asked.give and sum(get) > sum(give) + 1:
            get = _added(get, min(_kinds(get), key=values.need), -1)
        yield Terms(give, get)
        while sum(give) > sum(get):
            give = _added(give, max(_kinds(give), key=values.need), -1)
            yield Terms(give, get)
        by_need = [k for k in sorted(RESOURCES, key=values.need, reverse=True) if not give[k]]
        if sum(give) == 1:
            yield from (Terms(give, some(kind)) for kind in by_need)
        if sum(get) == sum(give):
            yield from (Terms(give, _added(get, kind)) for kind in by_need if get[kind])

    def _would_take(self, terms: Terms, partner: int, least_gain: int) -> bool:
        """Pay at most one card extra, and that only to finish a goal. Ask more of those ahead."""
        values = self._values
        if not covers(values.hand, terms.give):
            return False
        before, after = values.missing(values.hand), values.missing(values.hand_after(*terms))
        finishes = before > 0 and after == 0
        # Each step back from the goal must be paid for with a card more.
        most_extra = 1 if finishes and self._few_offers else min(0, before - after)
        if sum(terms.give) - sum(terms.get) > most_extra:
            return False
        ahead = max(0, values.players[partner].points - values.me.points)
        return self._gain(terms) >= least_gain + _GAIN_FOR_A_POINT_AHEAD * ahead

    def _is_leader(self, seat: int) -> bool:
        """Tell whether a seat is about to win, or well ahead of everyone."""
        points = [player.points for player in self._values.players]
        own = points.pop(seat)
        return own >= _NEARLY_WON or own >= max(points) + _CLEAR_LEAD

    def _may_hold(self, seat: int, cards: Bundle) -> bool:
        values = self._values
        in_other_hands = [values.held_by_others(kind) for kind in RESOURCES]
        return values.players[seat].resources >= sum(cards) and covers(in_other_hands, cards)

    def _spare_cards(self, count: int) -> Bundle | None:
        """Pick the cards that would be missed least, if the goal leaves so many."""
        values = self._values
        kept = values.hand
        for _ in range(count):
            spare = _kinds(shortfall(values.goal, kept))
            if not spare:
                return None
            kept = _added(kept, min((self._card_value(k, kept[k]), k) for k in spare)[1], -1)
        return shortfall(kept, values.hand)

    def _gain(self, terms: Terms) -> int:
        values = self._values
        return self._hand_value(values.hand_after(*terms)) - self._hand_value(values.hand)

    def _hand_value(self, hand: Bundle) -> int:
        values = self._values
        cards = sum(self._card_value(kind, n + 1) for kind in RESOURCES for n in range(hand[kind]))
        return cards + max(values.goal_value(hand, *goal) for goal in values.goals)

    def _card_value(self, resource: int, copy: int) -> int:
        """Value a hand's first, second or later card of a resource."""
        scarcity = max(0, _GOOD_INCOME - self._values.income[resource])
        return _CARD_VALUES[min(copy, len(_CARD_VALUES)) - 1] + _SCARCITY_VALUE * scarcity


def could_counter(view: View) -> bool:
    """Tell whether an offer that a seat cannot pay is still worth putting to it.

    It is if the seat holds a part of the price, or if the cards on offer would finish something
    that it could use, and it has two others to bid with.
    """
    table, hand = view.table(), view.hand
    assert table.offer is not None
    offered, price = table.offer
    if view.seat == table.current:
        return False
    return any(map(min, price, hand)) or any(
        not covers(hand, cost)
        and covers(offered, shortfall(hand, cost))
        and sum(shortfall(cost, hand)) >= 2
        for cost, _ in Evaluation(view).goals
    )


def _kinds(cards: Sequence[int]) -> list[int]:
    return [kind for kind in RESOURCES if cards[kind]]


def _added(cards: Bundle, resource: int, count: int = 1) -> Bundle:
    return tuple(held + count * (kind == resource) for kind, held in enumerate(cards))
