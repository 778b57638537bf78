"""States cut down to what one seat knows, which the engine can still play on."""

from collections import Counter
from collections.abc import Hashable
from itertools import permutations
from math import perm
from operator import attrgetter
from typing import Final

from citadels.engine.cards import PURPLE, Card
from citadels.engine.knowledge.deduction import Deduction, known_holder
from citadels.engine.knowledge.sampling import hides_cards
from citadels.engine.moves import NOBODY
from citadels.engine.state import Mark, State, is_hidden_from

# It cannot be built and scores nothing, so whatever the seat does with it, any card would do.
UNKNOWN: Final = Card("?", PURPLE, None)

Holders = tuple[int, ...]  # By rank, as in `State`.

_MOST_DEALS_TRIED: Final = 400
_NAME: Final = attrgetter("name")
_PUBLIC_VALUES: Final = attrgetter(
    *("goal", "crown", "round", "pot", "completed", "called", "revealed", "killed", "marks"),
    *("turn_seat", "turn_rank", "gathered", "builds", "spent"),
)


def mask_cards(state: State, seat: int) -> None:
    """Turn each card that `seat` cannot see into `UNKNOWN`, and take marks at their worst."""
    state.deck = [UNKNOWN] * len(state.deck)
    state.stashes = [(UNKNOWN,) * len(stash) for stash in state.stashes]
    hands = [(UNKNOWN,) * len(hand) for hand in state.hands]
    hands[seat] = state.hands[seat]
    if state.sightings:
        state.sightings = tuple(
            [seen for seen in state.sightings if seen.observer == seat and seen.card is not UNKNOWN]
        )
        for _, owner, card in sorted(state.sightings, key=lambda seen: seen.card.name):
            hands[owner] = (*hands[owner][1:], card)
    state.hands = hands
    for index, step in enumerate(state.steps):
        if step.cards and hides_cards(step, seat):
            state.steps[index] = step.with_cards((UNKNOWN,) * len(step.cards))
    if state.marks:
        state.marks = tuple([_at_its_worst(state, mark, seat) for mark in state.marks])


def _at_its_worst(state: State, mark: Mark, seat: int) -> Mark:
    """Call a hidden mark real if it may be: its owner can still act as if it were false."""
    if not is_hidden_from(state, mark, seat):
        return mark
    found = any(other.shown and other.real for other in state.marks if other.source == mark.source)
    return mark._replace(real=not found) if mark.real == found else mark


def mask_characters(state: State, seat: int) -> None:
    """Take away each character whose holder `seat` has not been shown."""
    for rank in _hidden_ranks(state, seat):
        state.holders[rank] = NOBODY


def _hidden_ranks(state: State, seat: int) -> list[int]:
    ranks = range(1, state.rules.top_rank + 1)
    return [rank for rank in ranks if known_holder(state, rank, seat) is None]


def possible_holders(state: State, seat: int) -> tuple[Holders, ...]:
    """List every way in which the characters may lie, or none if there are too many to try."""
    hidden = _hidden_ranks(state, seat)
    # Everyone can count how many characters each player has yet to show.
    waiting = sorted([state.holders[rank] for rank in hidden if state.holders[rank] != NOBODY])
    if perm(len(hidden), len(waiting)) > _MOST_DEALS_TRIED:
        return ()
    supposed = state.copy()
    supposed.revealed = state.rules.all_ranks
    deals: dict[Holders, bool] = {}
    for ranks in permutations(hidden, len(waiting)):
        dealt = dict(zip(ranks, waiting, strict=True))
        for rank in hidden:
            supposed.holders[rank] = dealt.get(rank, NOBODY)
        holders = tuple(supposed.holders)
        if holders not in deals:
            deals[holders] = not waiting or any(map(any, Deduction(supposed, seat).odds()))
    return tuple([holders for holders, possible in deals.items() if possible])


def unseen_cards(masked: State) -> Counter[Card]:
    """Count the cards that an `UNKNOWN` may be."""
    seen = [card for city in masked.cities for card in city.cards]
    seen += [card for hand in masked.hands for card in hand]
    seen += [card for step in masked.steps for card in step.cards]
    return Counter(masked.rules.deck) - Counter(seen)


def fingerprint(masked: State) -> Hashable:
    """Give a value that two masked states of one round share only if they play alike."""
    return (
        _PUBLIC_VALUES(masked),
        (*masked.gold, *masked.holders, *masked.actors, len(masked.deck), *sorted(masked.used)),
        tuple([tuple(sorted(hand, key=_NAME)) for hand in masked.hands]),
        tuple([city.districts for city in masked.cities]),
        tuple([(s.kind, s.seat, s.other, s.cards, s.number, s.flag) for s in masked.steps]),
    )
