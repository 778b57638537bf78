"""Why one move beats another: what differed between the games that were imagined after each."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance
from citadels.common.text import plural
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

Namer = Callable[[int], str]
Facts = dict[tuple[str, int], float]  # By a measure's name and its seat: its mean over the games.

_WORLDS: Final = 40
_WORK_FOR_EACH_PLAN: Final = 2500
_WORTH_SAYING: Final = 0.2  # In gold.
_OFTEN: Final = 0.3


class _Measure(NamedTuple):
    """Something about a seat as the round ends. Those with a `unit` are amounts, and not events."""

    worth: float  # To that seat, in gold.
    own: str
    theirs: str = ""
    unit: str = ""


_MEASURES: Final = {
    "wins": _Measure(25.0, "you win this round", "{who} wins this round"),
    "completes": _Measure(3.0, "you complete your city", "{who} completes their city"),
    "killed": _Measure(-4.0, "you lose your turn", "{who} loses their turn"),
    "robbed": _Measure(-2.5, "you are robbed", "{who} is robbed"),
    "attacked": _Measure(-2.5, "you lose a district", "{who} loses a district"),
    "swapped": _Measure(-1.5, "your hand is taken"),
    "crowned": _Measure(0.7, "you pick first next round"),
    "can build": _Measure(1.2, "you can afford one of your cards next turn"),
    "points": _Measure(
        1.3, "you end the round with {amount}", "{who} ends the round with {amount}", "point"
    ),
    "gold": _Measure(
        0.9, "you end the round with {amount}", "{who} ends the round with {amount}", "gold"
    ),
    "cards": _Measure(
        0.6, "you end the round with {amount}", "{who} ends the round with {amount}", "card"
    ),
    "colours": _Measure(0.5, "you have {amount}", "{who} has {amount}", "colour"),
    "income": _Measure(
        0.6, "your main colour earns {amount}", "{who} earns {amount} from one colour", "gold"
    ),
}
_FOR_LATER: Final = ("can build", "gold", "cards", "crowned", "colours", "income")
_BLOWS: Final = {"destroy": "attacked", "move_district": "attacked", "swap_hands": "swapped"}


class Imagined(NamedTuple):
    """A move, and what came of it."""

    rated: Appraisal
    facts: Facts


def imagine(coach: Coach, moves: Sequence[Appraisal]) -> list[Imagined]:
    """Play each move's plan out in the same worlds, and average what came of it."""
    imagination, dice = coach.imagination, coach.dice("estimate")
    plans = [rated.plan for rated in moves]
    imagination.allow(_WORK_FOR_EACH_PLAN * len(plans))
    totals: list[defaultdict[tuple[str, int], float]] = [defaultdict(float) for _ in plans]
    worlds = 0
    while not worlds or (worlds < _WORLDS and not imagination.spent):
        world = imagination.world(Chance(dice.below(1 << 62)), worlds)
        worlds += 1
        for plan, total in zip(plans, totals, strict=True):
            log: list[Event] = []
            state = imagination.after(world, plan, log)
            # The selection fills this list, and the next round has another.
            holders = state.holders
            imagination.outcome(state)
            for key, value in _facts(state, holders, log).items():
                total[key] += value
    means = [{key: value / worlds for key, value in total.items()} for total in totals]
    return list(map(Imagined, moves, means))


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
        elif event.kind in _BLOWS:
            facts[_BLOWS[event.kind], event.other] = 1
    return facts


def advantages(view: View, ours: Facts, theirs: Facts, name: Namer) -> str:
    """Word the two main ways in which the first facts are better for the seat than the second."""
    going_on = _share_going_on(ours), _share_going_on(theirs)
    if going_on == (1.0, 1.0):
        return _two_best(view, ours, theirs, name)
    # What is for later counts only in games that go on, so it is compared apart.
    now = [{key: at[key] for key in at if key[0] not in _FOR_LATER} for at in (ours, theirs)]
    said = _two_best(view, now[0], now[1], name)
    if said or min(going_on) < _OFTEN:
        return said
    later = [
        {key: at[key] / share for key in at if key[0] in _FOR_LATER}
        for at, share in zip((ours, theirs), going_on, strict=True)
    ]
    said = _two_best(view, later[0], later[1], name)
    return said and f"{said}, if the game goes on"


def _share_going_on(facts: Facts) -> float:
    return 1.0 - sum([share for (measure, _), share in facts.items() if measure == "wins"])


def _two_best(view: View, ours: Facts, theirs: Facts, name: Namer) -> str:
    menace, found = menaces(view), []
    for key in sorted({*ours, *theirs}):
        measure, seat = _MEASURES[key[0]], key[1]
        one, other = ours.get(key, 0.0), theirs.get(key, 0.0)
        gain = measure.worth * (one - other) * (1.0 if seat == view.seat else -0.6 * menace[seat])
        wording = measure.own if seat == view.seat else measure.theirs
        if wording and gain > _WORTH_SAYING:
            clause = _clause(wording, name(seat), measure.unit, one, other)
            found += [(gain, clause, seat)] if clause else []
    if len(found) < 2:
        return found[0][1] if found else ""
    (_, first, seat), (_, second, other_seat) = sorted(found, reverse=True)[:2]
    for start in (
        "you end the round with ",
        f"{name(seat)} ends the round with ",
        f"{name(seat)} ",
    ):
        if seat == other_seat and first.startswith(start) and second.startswith(start):
            return f"{first} and {second.removeprefix(start)}"
    return f"{first}, and {second}"


def danger(view: View, facts: Facts) -> str:
    """Word the likeliest blow to the seat's character, if it falls often."""
    share, blow = max((facts.get((blow, view.seat), 0.0), blow) for blow in ("killed", "robbed"))
    return f"{_MEASURES[blow].own} in {round(10 * share)} games of 10" if share >= _OFTEN else ""


def _clause(wording: str, who: str, unit: str, one: float, other: float) -> str:
    if unit:
        amount = round(abs(one - other))
        word = "more" if one > other else "less" if unit == "gold" else "fewer"
        counted = plural(amount, f"{word} {unit}", f"{word} gold" if unit == "gold" else "")
        about = "about " * (abs(abs(one - other) - amount) > 0.01)
        return wording.format(who=who, amount=about + counted) if amount else ""
    if (one, other) == (1.0, 0.0):
        return wording.format(who=who)
    tenths, rival_tenths = round(10 * one), round(10 * other)
    if abs(tenths - rival_tenths) < 2:  # So few games would show that much by luck.
        return ""
    return f"{wording.format(who=who)} in {plural(tenths, 'game')} of 10 instead of {rival_tenths}"
