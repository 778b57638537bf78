"""The table as each earlier round began, worked back from a seat's view and its events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.engine.cards import Card, City, District
from citadels.engine.events import Event
from citadels.engine.knowledge.view import View, all_cities, all_gold, all_hand_sizes
from citadels.engine.moves import NOBODY
from citadels.engine.setup import RANK_BIT
from citadels.engine.state import State

# What an event's `number` did to the gold, or the hand, of its `seat` and of its `other`.
_GOLD: Final = {
    **dict.fromkeys(("gather_gold", "income", "gain"), (1, 0)),
    **dict.fromkeys(("pay", "build", "destroy"), (-1, 0)),
    **dict.fromkeys(("transfer", "steal"), (1, -1)),
}
_CARDS: Final = {
    "keep": (1, 0),
    "draw": (1, 0),
    "discard": (-1, 0),
    "take": (1, -1),
    "give": (-1, 1),
}
_LARGEST_HAND: Final = 10


class PastRound(NamedTuple):
    """A round's start, as an onlooker saw it, and who turned out to hold each rank so far."""

    view: View
    holders: dict[int, int]


def past_rounds(view: View, events: Sequence[Event], most: int) -> list[PastRound]:
    """Undo the events, the latest round first.

    A few cards move gold with no event of their own, so it is near the truth and not always exact.
    """
    gold, hands = list(all_gold(view)), list(all_hand_sizes(view))
    cities = [list(city.cards) for city in all_cities(view)]
    rounds: list[PastRound] = []
    holders: dict[int, int] = {}
    face_up = 0
    for event in reversed(events):
        kind, seat, other = event.kind, event.seat, event.other
        if kind in _GOLD:
            _undo(gold, event, _GOLD[kind])
        if kind in _CARDS:
            _undo(hands, event, _CARDS[kind])
        elif kind in ("build", "destroy", "move_district") and event.cards:
            card = event.cards[0]
            if kind != "destroy" and card in cities[seat]:
                cities[seat].remove(card)
            if kind == "build":
                hands[seat] += 1
            else:
                cities[other].append(card)
        elif kind == "reveal":
            holders[event.rank] = seat
        elif kind == "swap_hands":
            hands[seat], hands[other] = hands[other], hands[seat]
        elif kind == "removed_face_up" and face_up.bit_count() < view.rules.face_up_count:
            face_up |= RANK_BIT[event.rank]
        elif kind == "round":
            rounds.append(PastRound(_table(view, gold, hands, cities, seat, face_up), holders))
            holders, face_up = {}, 0
            if len(rounds) == most:
                break
    return rounds


def _undo(amounts: list[int], event: Event, signs: tuple[int, int]) -> None:
    amounts[event.seat] = max(amounts[event.seat] - signs[0] * event.number, 0)
    if event.other != NOBODY:
        amounts[event.other] = max(amounts[event.other] - signs[1] * event.number, 0)


def _table(
    now: View, gold: list[int], hands: list[int], cities: list[list[Card]], crown: int, face_up: int
) -> View:
    state = State.empty(now.rules, 0)
    state.gold = gold[:]
    state.hands = [now.rules.deck[: min(size, _LARGEST_HAND)] for size in hands]
    state.cities = [City(tuple([District(card) for card in cards])) for cards in cities]
    state.crown = state.first_picker = crown
    state.face_up = face_up
    return View(state, now.seat)
