"""Why one move beats another: what differed between the rollouts after each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance
from citadels.common.wording import NOTHING, SeatName, Text, sentences, series
from citadels.engine.building import price_of
from citadels.engine.cards import PURPLE
from citadels.engine.events import Event
from citadels.engine.knowledge.view import View
from citadels.engine.moves import NOBODY
from citadels.engine.scoring import result, total_points
from citadels.engine.state import State
from citadels.players.coach.advice import Appraisal, Coach
from citadels.players.heuristics.cards import buildable_in
from citadels.players.heuristics.opponents import menaces

Facts = dict[tuple[str, int], float]  # By a measure's name and its seat: its mean over the games.

_WORLDS: Final = 40
_WORK_FOR_EACH_PLAN: Final = 2500
_WORTH_SAYING: Final = 0.2  # In gold.
_OFTEN: Final = 0.3


class _Event(NamedTuple):
    """What may happen to a seat in the round. A pair words it as certain, and as frequent."""

    worth: float  # To that seat, in gold.
    own: tuple[str, str]
    theirs: tuple[str, str] | None = None


class _Amount(NamedTuple):
    """Something that a seat has as the round ends."""

    worth: float
    unit: str
    own: str = "You end the round with {amount}."
    theirs: str = "{seat} ends the round with {amount}."


_MEASURES: Final[dict[str, _Event | _Amount]] = {
    "wins": _Event(
        25.0,
        ("You win this round.", "You win this round in {games}."),
        ("{seat} wins this round.", "{seat} wins this round in {games}."),
    ),
    "completes": _Event(
        3.0,
        ("You complete your city.", "You complete your city in {games}."),
        ("{seat} completes their city.", "{seat} completes their city in {games}."),
    ),
    "killed": _Event(
        -4.0,
        ("You lose your turn.", "You lose your turn in {games}."),
        ("{seat} loses their turn.", "{seat} loses their turn in {games}."),
    ),
    "robbed": _Event(
        -2.5,
        ("You are robbed.", "You are robbed in {games}."),
        ("{seat} is robbed.", "{seat} is robbed in {games}."),
    ),
    "attacked": _Event(
        -2.5,
        ("You lose a district.", "You lose a district in {games}."),
        ("{seat} loses a district.", "{seat} loses a district in {games}."),
    ),
    "swapped": _Event(-1.5, ("Your hand is taken.", "Your hand is taken in {games}.")),
    "crowned": _Event(0.7, ("You pick first next round.", "You pick first next round in {games}.")),
    "can build": _Event(
        1.2,
        (
            "You can afford one of your cards next turn.",
            "You can afford one of your cards next turn in {games}.",
        ),
    ),
    "points": _Amount(1.3, "points"),
    "gold": _Amount(0.9, "gold"),
    "cards": _Amount(0.6, "cards"),
    "colours": _Amount(0.5, "colours", "You have {amount}.", "{seat} has {amount}."),
    "income": _Amount(
        0.6, "gold", "Your main colour earns {amount}.", "{seat} earns {amount} from one colour."
    ),
}
# By the unit and whether it is more: the singular and the plural.
_AMOUNTS: Final = {
    ("points", True): ("{count} more point", "{count} more points"),
    ("points", False): ("{count} fewer point", "{count} fewer points"),
    ("gold", True): ("{count} more gold", "{count} more gold"),
    ("gold", False): ("{count} less gold", "{count} less gold"),
    ("cards", True): ("{count} more card", "{count} more cards"),
    ("cards", False): ("{count} fewer card", "{count} fewer cards"),
    ("colours", True): ("{count} more colour", "{count} more colours"),
    ("colours", False): ("{count} fewer colour", "{count} fewer colours"),
}
_DANGERS: Final = {
    "killed": "But you lose your turn in {count} games of 10.",
    "robbed": "But you are robbed in {count} games of 10.",
}
_FOR_LATER: Final = ("can build", "gold", "cards", "crowned", "colours", "income")
_ATTACKS: Final = {"destroy": "attacked", "move_district": "attacked", "swap_hands": "swapped"}


class Simulated(NamedTuple):
    """A move, and the means of the rollouts after it."""

    rated: Appraisal
    facts: Facts


def simulate(coach: Coach, moves: Sequence[Appraisal]) -> list[Simulated]:
    """Play each move's plan out in the same sampled worlds, and average the outcomes."""
    rollouts, dice = coach.rollouts, coach.dice("estimate")
    plans = [rated.plan for rated in moves]
    rollouts.allow(_WORK_FOR_EACH_PLAN * len(plans))
    totals: list[defaultdict[tuple[str, int], float]] = [defaultdict(float) for _ in plans]
    worlds = 0
    while not worlds or (worlds < _WORLDS and not rollouts.spent):
        world = rollouts.world(Chance(dice.below(1 << 62)), worlds)
        worlds += 1
        for plan, total in zip(plans, totals, strict=True):
            log: list[Event] = []
            state = rollouts.after(world, plan, log)
            # The selection fills this list, and the next round has another.
            holders = state.holders
            rollouts.outcome(state)
            for key, value in _facts(state, holders, log).items():
                total[key] += value
    means = [{key: value / worlds for key, value in total.items()} for total in totals]
    return list(map(Simulated, moves, means))


def _facts(state: State, holders: list[int], log: list[Event]) -> Facts:
    facts: Facts = {}
    for seat, city in enumerate(state.cities):
        facts["points", seat] = total_points(state, seat)
        facts["completes", seat] = seat in state.completed
        if state.steps:
            useful = buildable_in(city, state.hands[seat])
            facts["can build", seat] = any(
                price_of(city, c) <= state.gold[seat] + 2 for c in useful
            )
            facts["gold", seat], facts["cards", seat] = state.gold[seat], len(state.hands[seat])
            facts["colours", seat] = len(city.colors) - city.colors.count(0)
            facts["income", seat] = max(city.colors[:PURPLE])
            facts["crowned", seat] = state.crown == seat
    if not state.steps:
        facts["wins", result(state).winner] = 1
    for event in log:
        if event.kind in ("turn_lost", "silence") and holders[event.rank] != NOBODY:
            facts["killed", holders[event.rank]] = 1
        elif event.kind == "steal" and event.number:
            facts["robbed", event.other] = 1
        elif event.kind in _ATTACKS:
            facts[_ATTACKS[event.kind], event.other] = 1
    return facts


def advantages(
    view: View, ours: Facts, theirs: Facts, *, by_name: bool = False
) -> tuple[Text, bool]:
    """Word the two main ways in which the first facts are better for the seat than the second.

    Also tell whether these hold only if the game goes on. `by_name` is for another reader.
    """
    going_on = _share_going_on(ours), _share_going_on(theirs)
    if going_on == (1.0, 1.0):
        return _two_best(view, ours, theirs, by_name), False
    # What is for later counts only in games that go on, so it is compared apart.
    now = [{key: at[key] for key in at if key[0] not in _FOR_LATER} for at in (ours, theirs)]
    said = _two_best(view, now[0], now[1], by_name)
    if said or min(going_on) < _OFTEN:
        return said, False
    later = [
        {key: at[key] / share for key in at if key[0] in _FOR_LATER}
        for at, share in zip((ours, theirs), going_on, strict=True)
    ]
    return _two_best(view, later[0], later[1], by_name), True


def _share_going_on(facts: Facts) -> float:
    return 1.0 - sum([share for (measure, _), share in facts.items() if measure == "wins"])


class _Gain(NamedTuple):
    worth: float
    template: str
    seat: int
    value: Text  # The amount, or in how many games it happens.


def _two_best(view: View, ours: Facts, theirs: Facts, by_name: bool) -> Text:
    menace, gains = menaces(view), []
    for key in sorted({*ours, *theirs}):
        measure, seat = _MEASURES[key[0]], key[1]
        one, other, own = ours.get(key, 0.0), theirs.get(key, 0.0), seat == view.seat
        worth = measure.worth * (one - other) * (1.0 if own else -0.6 * menace[seat])
        as_you = own and not by_name
        wording = measure.own if as_you else measure.theirs
        if wording is None or worth <= _WORTH_SAYING:
            continue
        if isinstance(measure, _Amount):
            if amount := _amount(measure.unit, one - other):
                gains.append(_Gain(worth, measure.own if as_you else measure.theirs, seat, amount))
        elif (one, other) == (1.0, 0.0):
            gains.append(_Gain(worth, wording[0], seat, NOTHING))
        elif games := _games(one, other):
            gains.append(_Gain(worth, wording[1], seat, games))
    # Two amounts that have the same sentence share it.
    values: defaultdict[tuple[str, int], list[Text]] = defaultdict(list)
    for gain in sorted(gains, key=lambda gain: -gain.worth)[:2]:
        values[gain.template, gain.seat].append(gain.value)
    return sentences(
        *[
            Text(template, seat=SeatName(seat), amount=series(each), games=each[0])
            for (template, seat), each in values.items()
        ]
    )


def _amount(unit: str, difference: float) -> Text:
    count = round(abs(difference))
    amount = Text(*_AMOUNTS[unit, difference > 0], count=count)
    if abs(abs(difference) - count) > 0.01:
        amount = Text("about {amount}", amount=amount)
    return amount if count else NOTHING


def _games(one: float, other: float) -> Text:
    count, before = round(10 * one), round(10 * other)
    if abs(count - before) < 2:  # So few games would show that much by luck.
        return NOTHING
    return Text(
        "{count} game of 10 instead of {before}",
        "{count} games of 10 instead of {before}",
        count=count,
        before=before,
    )


def danger(view: View, facts: Facts) -> Text:
    """Word the likelier of being killed and being robbed, if that happens often."""
    share, kind = max((facts.get((kind, view.seat), 0.0), kind) for kind in _DANGERS)
    return Text(_DANGERS[kind], count=round(10 * share)) if share >= _OFTEN else NOTHING
