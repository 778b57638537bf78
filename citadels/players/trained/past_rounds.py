"""The table as each earlier round began, worked back from a seat's view and its events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.chance import add_up
from citadels.engine.cards import BuiltDistrict, Card, City
from citadels.engine.events import Event
from citadels.engine.knowledge.view import View, all_cities, all_gold, all_hand_sizes
from citadels.engine.moves import NOBODY, NOWHERE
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
    """A round's start, as an onlooker saw it, and who turned out to have picked each rank."""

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
        elif kind == "swap_characters":  # What these two showed, they had not picked.
            holders = {rank: at for rank, at in holders.items() if at not in (seat, other)}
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


def pick_chances(past: PastRound, preferred: dict[int, list[float]]) -> dict[int, list[float]]:
    """Give some seats' chances of picking each rank in that round, if they pick by `preferred`.

    Any rank that no one showed may have lain face down, the more likely the better that explains
    the picks. So may the last picker's, if it was offered that card. With two characters each, who
    had which to choose from is not worked out.
    """
    then, holders = past
    rules, first = then.rules, then.first_picker
    ranks = [rank for rank in range(1, rules.top_rank + 1) if rank not in then.face_up]
    in_order = rules.characters_each == 1
    places = {rank: (holder - first) % rules.seats for rank, holder in holders.items()}
    gets_it = rules.seats - 1 if rules.last_picker_gets_face_down else NOWHERE
    candidates = [rank for rank in ranks if in_order and places.get(rank, gets_it) == gets_it]
    chances = {seat: [0.0] * len(rules.cast) for seat in preferred}
    total = 0.0
    for face_down in candidates or [0]:
        likelihood, pools = 1.0, []
        for seat, preference in preferred.items():
            place = (seat - first) % rules.seats
            hidden = 0 if place == gets_it else face_down
            pool = [
                r for r in ranks if r != hidden and (not in_order or places.get(r, place) >= place)
            ]
            weight = add_up([preference[rank] for rank in pool], 1e-9)
            pools.append((seat, pool, weight))
            likelihood /= weight if seat in holders.values() else 1.0
        total += likelihood
        for seat, pool, weight in pools:
            for rank in pool:
                chances[seat][rank] += likelihood * preferred[seat][rank] / weight
    return {seat: [chance / total for chance in row] for seat, row in chances.items()}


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
    state.cities = [City(tuple([BuiltDistrict(card) for card in cards])) for cards in cities]
    state.crown = state.first_picker = crown
    state.face_up = face_up
    return View(state, now.seat)
