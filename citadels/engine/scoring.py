"""The score, its breakdown and the tie-break."""

from itertools import combinations_with_replacement
from typing import Final, NamedTuple

from citadels.engine.abilities import Ability
from citadels.engine.cards import COLORS, City
from citadels.engine.moves import MAX_SEATS
from citadels.engine.setup import RANKS_IN
from citadels.engine.state import Memory, State

ALL_COLORS_BONUS: Final = 3
FIRST_COMPLETE_BONUS: Final = 4
COMPLETE_BONUS: Final = 2
# More districts of any colour than this cannot help, and would make the search for the best slow.
_MOST_RECOLORED: Final = 5


class ScoreInputs(NamedTuple):
    """What a district's points may depend on. All of it is public."""

    city: City
    colors: tuple[int, ...]  # Districts by `Color`, as they count for the score.
    gold: int
    hand_size: int
    has_crown: bool
    memory: tuple[Memory, ...]  # Its owner's.


class Score(NamedTuple):
    """A seat's points, and each source of them."""

    total: int
    sources: tuple[tuple[str, int], ...]


class Result(NamedTuple):
    """How a game stands or ended."""

    scores: tuple[Score, ...]
    winner: int
    tied: tuple[int, ...]  # The seats that share the top score, if several do.


def score(state: State, seat: int, with_hand: bool = True) -> Score:
    """Score a seat as things stand. Without its hand, that takes only what is public."""
    city = state.cities[seat]
    sources = [("Districts", city.value)]
    options = [_bonuses(state, seat, colors) for colors in _colorings(state, city)]
    sources += options[0] if len(options) == 1 else max(options, key=_total)
    if with_hand:
        for card in state.hands[seat]:
            if card.ability is not None and card.ability.points_in_hand():
                sources.append((f"{card.name} (in hand)", card.ability.points_in_hand()))
    return Score(_total(sources), tuple(sources))


# By seat: the inputs of its last total, and that total. Searches ask for the same one often.
_LAST_TOTALS: Final[list[tuple[object, int]]] = [((), 0)] * MAX_SEATS


def total_points(state: State, seat: int, with_hand: bool = True) -> int:
    """Give `score`'s total, more quickly."""
    city, hand, in_hand = state.cities[seat], state.hands[seat], 0
    if with_hand:
        for card in hand:
            if card.ability is not None:
                in_hand += card.ability.points_in_hand()
    if not city.powers and not state.completed:
        return city.value + (0 if 0 in city.colors else ALL_COLORS_BONUS) + in_hand
    gold, crown, memory = state.gold[seat], state.crown, state.memory
    inputs: object = city, gold, len(hand), crown, state.completed, state.round, memory
    last, total = _LAST_TOTALS[seat]
    if inputs != last:
        scores = Ability.points in city.hooks or Ability.takes_any_color in city.hooks
        total = city.value + (0 if 0 in city.colors else ALL_COLORS_BONUS)
        total = score(state, seat, False).total if scores or state.completed else total
        _LAST_TOTALS[seat] = inputs, total
    return total + in_hand


def visible_score(state: State, seat: int, observer: int | None) -> Score:
    """Score a seat, leaving out what another's hidden cards would add before the end."""
    return score(state, seat, with_hand=seat == observer or not state.steps)


def result(state: State) -> Result:
    """Score every seat. A tie goes to the highest rank revealed in the last round."""
    scores = tuple([score(state, seat) for seat in range(state.rules.seats)])
    best = max([points.total for points in scores])
    top = [seat for seat in state.rules.clockwise[state.crown] if scores[seat].total == best]
    winner = max(top, key=lambda seat: highest_revealed(state, seat))
    return Result(scores, winner, tuple(sorted(top)) if len(top) > 1 else ())


def highest_revealed(state: State, seat: int) -> int:
    """Give the highest rank that `seat` has revealed this round, or 0."""
    return max([0, *[rank for rank in RANKS_IN[state.revealed] if state.holders[rank] == seat]])


def score_inputs(state: State, seat: int, colors: tuple[int, ...]) -> ScoreInputs:
    """Gather what everyone can see of a seat."""
    memory = tuple([each for each in state.memory if each.seat == seat])
    crowned = state.crown == seat
    return ScoreInputs(
        state.cities[seat], colors, state.gold[seat], len(state.hands[seat]), crowned, memory
    )


def _total(sources: list[tuple[str, int]]) -> int:
    return sum([points for _, points in sources])


def _colorings(state: State, city: City) -> list[tuple[int, ...]]:
    """List the colour counts that a city may be scored with."""
    if not city.powers:
        return [city.colors]
    wild = [
        district.card.color
        for district in city.districts
        if district.card.ability and district.card.ability.takes_any_color(state, district)
    ][:_MOST_RECOLORED]
    colorings = []
    for chosen in combinations_with_replacement(reversed(COLORS), len(wild)):
        counts = list(city.colors)
        for printed, taken in zip(wild, chosen, strict=True):
            counts[printed] -= 1
            counts[taken] += 1
        colorings.append(tuple(counts))
    return colorings


def _bonuses(state: State, seat: int, colors: tuple[int, ...]) -> list[tuple[str, int]]:
    city = state.cities[seat]
    sources = []
    if 0 not in colors:
        sources.append(("All five colours", ALL_COLORS_BONUS))
    if state.completed[:1] == (seat,):
        sources.append(("First complete city", FIRST_COMPLETE_BONUS))
    elif seat in state.completed:
        sources.append(("Complete city", COMPLETE_BONUS))
    if city.powers:
        inputs = score_inputs(state, seat, colors)
        for district in city.districts:
            ability = district.card.ability
            points = ability.points(inputs, district) if ability is not None else 0
            if points:
                sources.append((district.card.name, points))
    return sources
