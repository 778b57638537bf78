"""Who may hold which character, worked out exactly from what one seat has seen.

Every character that is not face up lies in one place: a slot of the selection, or left over.
What the seat has seen limits the ranks that each place may hold. Where it cannot tell whose
a place ended up being, there is one `_Layout` for each possibility.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance
from citadels.engine.draft import PICK, SET_ASIDE, seat_of_slot
from citadels.engine.moves import NOBODY, NOWHERE
from citadels.engine.setup import RANK_BIT, RANKS_IN, mask_of
from citadels.engine.state import State, Swap

# By seat, then by rank: a weight for how likely that player is to pick that character.
Preferences = Sequence[Sequence[float]]


class Assignment(NamedTuple):
    """One way the characters may have gone, in the terms of `State`."""

    holders: list[int]
    drafted: tuple[int, ...]
    pool: int
    swaps: tuple[Swap, ...]


class _Layout(NamedTuple):
    allowed: tuple[int, ...]  # By place: the ranks that it may hold.
    owners: tuple[int, ...]  # By place: who holds it now, if anyone.
    last_pick: int = NOWHERE  # The place taken by a last picker who was given the face-down card.
    swaps: tuple[tuple[int, int], ...] = ()  # For each swap, the places given and taken.


def pools_seen(state: State, seat: int) -> dict[int, int]:
    """Recall the characters that `seat` had to choose from this round, by slot."""
    rules = state.rules
    pools = {}
    pool = rules.all_ranks & ~state.face_up
    for slot, rank in enumerate(state.drafted):
        if seat_of_slot(state, slot) == seat:
            pools[slot] = pool
            if rules.last_picker_gets_face_down and slot + 1 == len(rules.draft):
                pools[slot] |= RANK_BIT[state.drafted[0]]
        pool &= ~RANK_BIT[rank]
    if state.steps and state.steps[-1].seat == seat and state.steps[-1].kind in (PICK, SET_ASIDE):
        pools[len(state.drafted)] = state.pool
    return pools


def known_holder(state: State, rank: int, seat: int | None) -> int | None:
    """Give a rank's holder (perhaps `NOBODY`) if `seat` has been shown that, else None."""
    holder = state.holders[rank]
    if holder == seat or state.is_revealed(rank):
        return holder
    if state.is_face_up(rank):
        return NOBODY
    silent = rank == state.killed and not state.rules.edition.reveals_killed
    return NOBODY if rank <= state.called and not silent else None


class Deduction:
    """All the ways in which this round's characters may have gone, for all that `seat` knows.

    With `preferences`, each way is weighted by how likely the others were to pick so.
    """

    def __init__(
        self, state: State, seat: int | None, preferences: Preferences | None = None
    ) -> None:
        rules = state.rules
        self._rules = rules
        self._ranks = rules.all_ranks & ~state.face_up
        self._filled = len(state.drafted)
        self._dealt = state.first_picker != NOBODY
        self._swapped = [(swap.seat, swap.other) for swap in state.swaps]
        self._face_down_passed = rules.last_picker_gets_face_down and _last_pick_is_open(state)
        self._preferences = preferences
        self._pickers = [
            seat_of_slot(state, slot) if rules.draft[slot].kind == "pick" else NOBODY
            for slot in range(self._filled)
        ]
        self._layouts = [_narrow(state, seat, layout) for layout in _layouts(state, seat)]
        self._weights: list[dict[int, float]] = [{} for _ in self._layouts]
        self._totals = [self._weight(index, 0) for index in range(len(self._layouts))]

    def odds(self) -> list[list[float]]:
        """Give the chance that each seat holds each rank; exactly 0 means that it cannot."""
        odds = [[0.0] * len(self._rules.cast) for _ in range(self._rules.seats)]
        total = 0.0
        for weight in self._totals:
            total += weight
        for index, layout in enumerate(self._layouts):
            reached = {0: 1.0 / total} if self._totals[index] else {}
            for owner in layout.owners:
                following: dict[int, float] = {}
                for used, chance in reached.items():
                    for rank, weight in self._choices(index, used):
                        after = used | RANK_BIT[rank]
                        rest = self._weight(index, after)
                        if rest:
                            following[after] = following.get(after, 0.0) + chance * weight
                            if owner != NOBODY:
                                odds[owner][rank] += chance * weight * rest
                reached = following
        return odds

    def sample(self, chance: Chance) -> Assignment:
        """Draw one of the ways."""
        index = chance.weighted(self._totals) if len(self._totals) > 1 else 0
        layout = self._layouts[index]
        ranks = []
        used = 0
        for _ in layout.owners:
            choices = self._choices(index, used)
            pick = 0
            if len(choices) > 1:
                pick = chance.weighted(
                    [
                        weight * self._weight(index, used | RANK_BIT[rank])
                        for rank, weight in choices
                    ]
                )
            ranks.append(choices[pick][0])
            used |= RANK_BIT[ranks[-1]]
        return self._assignment(layout, ranks)

    def _assignment(self, layout: _Layout, ranks: list[int]) -> Assignment:
        holders = [NOBODY] * len(self._rules.cast)
        for rank, owner in zip(ranks, layout.owners, strict=True):
            holders[rank] = owner
        drafted = ranks[: self._filled]
        pool = mask_of(ranks[self._filled :]) if self._dealt else 0
        if layout.last_pick != NOWHERE:
            pool = RANK_BIT[ranks[len(ranks) - 1 - layout.last_pick]]
            drafted[-1] = ranks[layout.last_pick]
        elif self._face_down_passed:
            pool |= RANK_BIT[ranks[0]]
        swaps = [
            Swap(seat, other, ranks[given], ranks[taken])
            for (seat, other), (given, taken) in zip(self._swapped, layout.swaps, strict=True)
        ]
        return Assignment(holders, tuple(drafted), pool, tuple(swaps))

    def _choices(self, index: int, used: int) -> list[tuple[int, float]]:
        """List the ranks that the next place may hold, each with the chance of that pick."""
        place = used.bit_count()
        ranks = RANKS_IN[self._layouts[index].allowed[place] & ~used]
        if self._preferences is None or place >= self._filled or self._pickers[place] == NOBODY:
            return [(rank, 1.0) for rank in ranks]
        preference = self._preferences[self._pickers[place]]
        total = 0.0
        for rank in RANKS_IN[self._ranks & ~used]:
            total += preference[rank]
        return [(rank, preference[rank] / total) for rank in ranks]

    def _weight(self, index: int, used: int) -> float:
        """Add up the ways to fill the remaining places, once the ranks in `used` are gone."""
        if used == self._ranks:
            return 1.0
        known = self._weights[index]
        if used not in known:
            total = 0.0
            for rank, weight in self._choices(index, used):
                total += weight * self._weight(index, used | RANK_BIT[rank])
            known[used] = total
        return known[used]


Odds = tuple[tuple[float, ...], ...]
_MAX_CACHED: Final = 20_000
_EVEN_ODDS: Final[dict[tuple[object, ...], Odds]] = {}


def even_odds(state: State, seat: int) -> Odds:
    """Give the odds if all pick at random. They depend on little, so they are cached."""
    rules, ranks = state.rules, range(1, state.rules.top_rank + 1)
    known = [known_holder(state, rank, seat) for rank in ranks]
    if state.swaps or state.first_picker == NOBODY:
        return _counted_odds(state, seat, known)
    pools = pools_seen(state, seat)
    own = [state.drafted[slot] for slot in pools if slot < len(state.drafted)]
    table = (rules.seats, seat, state.first_picker, state.face_up, len(state.drafted), len(pools))
    key = (table, tuple(pools.values()), tuple(own), tuple(known))
    odds = _EVEN_ODDS.get(key)
    if odds is None:
        if len(_EVEN_ODDS) >= _MAX_CACHED:
            _EVEN_ODDS.clear()
        odds = _EVEN_ODDS[key] = _counted_odds(state, seat, known)
    return odds


def _counted_odds(state: State, seat: int, known: list[int | None]) -> Odds:
    """Do what `Deduction.odds` does without preferences, by counting, which is far quicker."""
    ranks = RANKS_IN[state.rules.all_ranks & ~state.face_up]
    width = len(state.rules.cast)
    counts, total = [0] * (state.rules.seats * width), 0
    for layout in _layouts(state, seat):
        # By place: the indices in `ranks` of those that it may hold.
        choices = [
            [
                index
                for index, rank in enumerate(ranks)
                if allowed >> rank & 1 and (known[rank - 1] is None or known[rank - 1] == owner)
            ]
            for allowed, owner in zip(layout.allowed, layout.owners, strict=True)
        ]
        total += _count_ways(choices, layout.owners, ranks, counts, width)
    odds = [count / total if count else 0.0 for count in counts]
    return tuple([tuple(odds[start : start + width]) for start in range(0, len(odds), width)])


def _count_ways(
    choices: list[list[int]],
    owners: tuple[int, ...],
    ranks: tuple[int, ...],
    counts: list[int],
    width: int,
) -> int:
    """Count the ways to fill the places. To `counts` add those that give each owner each rank."""
    into, onward = [0] * (1 << len(ranks)), [0] * (1 << len(ranks))  # By the set that is used.
    into[0] = onward[-1] = 1
    reached = [[0]]
    for indices in choices:
        following = []
        for used in reached[-1]:
            for index in indices:
                after = used | 1 << index
                if after != used:
                    if not into[after]:
                        following.append(after)
                    into[after] += into[used]
        reached.append(following)
    for place in range(len(choices) - 1, -1, -1):
        owner = owners[place]
        for used in reached[place]:
            for index in choices[place]:
                after = used | 1 << index
                if after != used:
                    onward[used] += onward[after]
                    if owner != NOBODY:
                        counts[owner * width + ranks[index]] += into[used] * onward[after]
    return onward[0]


def _last_pick_is_open(state: State) -> bool:
    last = len(state.drafted) + 1 == len(state.rules.draft)
    return last and bool(state.steps) and state.steps[-1].kind is PICK


def _layouts(state: State, seat: int | None) -> list[_Layout]:
    layouts = _drafted_layouts(state, seat) if state.first_picker != NOBODY else [_undrafted(state)]
    for swap in state.swaps:
        layouts = [after for layout in layouts for after in _swapped(layout, swap, seat)]
    return layouts


def _undrafted(state: State) -> _Layout:
    rules = state.rules
    owners = sorted([holder for holder in state.holders if holder != NOBODY])
    owners += [NOBODY] * (rules.top_rank - len(owners))
    return _Layout((rules.all_ranks,) * rules.top_rank, tuple(owners))


def _drafted_layouts(state: State, seat: int | None) -> list[_Layout]:
    rules = state.rules
    ranks = rules.all_ranks & ~state.face_up
    places = ranks.bit_count()
    last = len(rules.draft) - 1
    gets_face_down = rules.last_picker_gets_face_down
    allowed = [ranks] * places
    owners = [NOBODY] * places
    for slot in range(len(state.drafted)):
        if rules.draft[slot].kind == "pick":
            owners[slot] = seat_of_slot(state, slot)
    pools = pools_seen(state, seat) if seat is not None else {}
    for slot, pool in pools.items():
        mixed = gets_face_down and slot == last
        for place in range(places):
            seen = place >= slot or (mixed and place == 0)
            allowed[place] &= pool if seen else ~pool
        if slot < len(state.drafted) and not mixed:
            allowed[slot] &= RANK_BIT[state.drafted[slot]]
    if not (gets_face_down and len(state.drafted) > last):
        return [_Layout(tuple(allowed), tuple(owners))]
    picker, owners[last] = owners[last], NOBODY
    layouts = []
    for place in (0, last):
        own = RANK_BIT[state.drafted[last]] if picker == seat else ranks
        narrowed = _with(allowed, place, allowed[place] & own)
        layouts.append(_Layout(narrowed, _with(owners, place, picker), place))
    return layouts


def _swapped(layout: _Layout, swap: Swap, seat: int | None) -> list[_Layout]:
    """List what a layout may have become through an exchange of characters."""
    layouts = []
    for given, giver in enumerate(layout.owners):
        for taken, other in enumerate(layout.owners):
            if giver == swap.seat and other == swap.other:
                allowed = layout.allowed
                if seat in (giver, other):
                    allowed = _with(allowed, given, allowed[given] & RANK_BIT[swap.given])
                    allowed = _with(allowed, taken, allowed[taken] & RANK_BIT[swap.taken])
                owners = _with(_with(layout.owners, given, other), taken, giver)
                swaps = (*layout.swaps, (given, taken))
                layouts.append(_Layout(allowed, owners, layout.last_pick, swaps))
    return layouts


def _narrow(state: State, seat: int | None, layout: _Layout) -> _Layout:
    """Rule out what the calls, and the seat's own cards, contradict."""
    allowed = list(layout.allowed)
    for rank in range(1, state.rules.top_rank + 1):
        holder = known_holder(state, rank, seat)
        if holder is not None:
            for place, owner in enumerate(layout.owners):
                if owner != holder:
                    allowed[place] &= ~RANK_BIT[rank]
    return layout._replace(allowed=tuple(allowed))


def _with(values: Sequence[int], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
