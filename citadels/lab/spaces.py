"""The learning environment's spaces: a number for every move, and a view as a row of numbers."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, Final, NamedTuple

from citadels.catalog.editions import PUBLISHED_CHARACTERS
from citadels.common.errors import InputError
from citadels.engine.abilities import Ability, Aim
from citadels.engine.cards import COLORS, Card, City
from citadels.engine.knowledge.view import View, unweighted_odds, visible_points
from citadels.engine.moves import MAX_RANK, NOBODY, Move
from citadels.engine.setup import Rules

# Frozen, as trained agents depend on their order. A later card's verbs follow the spare actions.
_BARE: Final = (
    *("gold", "cards", "end", "yes", "no", "none", "done"),
    *("income", "bonus", "crown", "collect", "draw", "study", "foresee", "smithy"),
)
_ON_A_RANK: Final = ("pick", "set aside", "kill", "bewitch", "warrant", "rob", "threaten", "real")
_ON_A_SEAT: Final = ("swap", "look", "tithe", "crown", "theater")
_ON_A_CARD: Final = (
    *("keep", "build", "redraw", "take", "give", "for", "beautify"),
    *("laboratory", "museum", "framework", "necropolis", "den"),
)
_ON_A_SEAT_AND_CARD: Final = ("destroy", "seize", "exchange", "armory", "borrow")
_MOST_INCOME: Final = 10
_SPARE: Final = "spare"


class _Action(NamedTuple):
    verb: str
    offset: int | None = None  # Of the seat that it is aimed at, clockwise from the mover.
    district: str = ""
    number: int = 0  # A rank or an amount.
    word: str = ""

    def __str__(self) -> str:
        seat = "" if self.offset is None else f"+{self.offset}"
        parts = (self.verb, seat, self.district, self.number, self.word)
        return " ".join(str(part) for part in parts if part)


class Actions:
    """Numbers the moves of a table. Those that have no number of their own take the spare ones."""

    def __init__(
        self, seats: int, districts: Sequence[str], spares: int, cards: Iterable[Ability] = ()
    ) -> None:
        self._seats = seats
        own = list(_built_in(seats, districts))
        self._spares = range(len(own), len(own) + spares)
        frozen = {action.verb for action in own}
        later = {verb.name: verb.aim for card in cards for verb in card.all_verbs}
        own += [_Action(_SPARE, number=number + 1) for number in range(spares)]
        for verb, aim in later.items():
            own += () if verb in frozen else _aimed(aim, [verb], seats, districts)
        self._numbers = {action: number for number, action in enumerate(own)}
        self.names = tuple(map(str, own))
        self._known: list[dict[Move, int | None]] = [{} for _ in range(seats)]  # By mover.

    def legal(self, seat: int, options: Sequence[Move]) -> dict[int, Move]:
        """Give each of `seat`'s options by its number."""
        numbered: dict[int, Move] = {}
        spares, known = iter(self._spares), self._known[seat]
        for option in options:
            if option not in known:
                known[option] = self._numbers.get(self._action(seat, option))
            number = known[option]
            if number is None or number in numbered:
                number = next(spares, None)
            if number is None:
                raise InputError(
                    f"This decision has more unusual moves than the {len(self._spares)} spare "
                    "actions can hold. Make the environment with a larger spare_actions."
                )
            numbered[number] = option
        return numbered

    def mask(self, legal: dict[int, Move]) -> bytearray:
        """Give a 1 for each of some actions."""
        flags = bytearray(len(self.names))
        for number in legal:
            flags[number] = 1
        return flags

    def _action(self, seat: int, option: Move) -> _Action:
        return _Action(
            option.verb,
            (option.seat - seat) % self._seats if option.seat != NOBODY else None,
            option.card.name if option.card else "",
            option.rank or option.amount,
            "" if option.amount else option.word,  # After an amount, it is only the unit.
        )


def _built_in(seats: int, districts: Sequence[str]) -> Iterator[_Action]:
    yield from _aimed("nothing", _BARE, seats, districts)
    yield from (_Action("gain", word=word) for word in ("gold", "cards"))
    yield from (_Action("income", number=cards + 1) for cards in range(_MOST_INCOME))
    yield from _aimed("character", _ON_A_RANK, seats, districts)
    yield from _aimed("player", _ON_A_SEAT, seats, districts)
    for offset in range(1, seats):
        yield from (_Action("crown", offset, word=fee) for fee in ("gold", "card"))
        yield from (_Action("spy", offset, word=str(color)) for color in COLORS)
        yield from (_Action("theater", offset, number=rank) for rank in range(1, MAX_RANK + 1))
    yield from _aimed("card", _ON_A_CARD, seats, districts)
    yield from _aimed("player and card", _ON_A_SEAT_AND_CARD, seats, districts)


def _aimed(aim: Aim, verbs: Sequence[str], seats: int, districts: Sequence[str]) -> list[_Action]:
    """List every action of some verbs that have one aim."""
    offsets = {"player": range(1, seats), "player and card": range(seats)}.get(aim, [None])
    cards = districts if aim in ("card", "player and card") else [""]
    ranks = range(1, MAX_RANK + 1) if aim == "character" else [0]
    return [_Action(*parts) for parts in product(verbs, offsets, cards, ranks)]


LIMIT: Final = 10_000
# Frozen too. Any other question counts as one more, the last.
QUESTIONS: Final = (
    *("pick", "set aside", "turn", "gather", "keep", "search", "target", "next mark", "real mark"),
    *("confiscate", "bribe", "expose", "redraw", "take", "build now", "give back", "bequeath"),
    *("repay", "exchange", "pay in cards", "ring", "swap characters", "recover"),
)


_SEAT_FACTS: Final = 10
_RANK_FACTS: Final = 9
_CHARACTERS: Final = {name: index for index, name in enumerate(PUBLISHED_CHARACTERS)}
_QUESTIONS: Final = {name: index for index, name in enumerate(QUESTIONS)}


class Observer:
    """Turns views into numbers. Seats are listed clockwise from the observer, and ranks from 1."""

    def __init__(self, seats: int, districts: Sequence[str], cards: Iterable[Ability] = ()) -> None:
        self._seats = seats
        self._districts = {name: index for index, name in enumerate(districts)}
        self._kinds = kinds = len(districts)
        self.shapes: dict[str, tuple[int, ...]] = {
            "table": (4,),
            "cast": (len(PUBLISHED_CHARACTERS) + 1,),
            "deck": (kinds,),
            "seats": (seats, _SEAT_FACTS),
            "hands": (seats, kinds),
            "cities": (seats, kinds),
            "coins": (seats, kinds),
            "holders": (seats, MAX_RANK),
            "ranks": (MAX_RANK, _RANK_FACTS),
            "turn": (2,),
            "question": (len(QUESTIONS) + 1,),
            "question_number": (1,),
            "question_cards": (kinds,),
        }
        asked = [question.name for card in cards for question in card.questions]
        self._later = [name for name in dict.fromkeys(asked) if name not in QUESTIONS]
        if self._later:
            self.shapes["later_questions"] = (len(self._later),)
        self.starts: dict[str, int] = {}
        self.size = 0
        for name, shape in self.shapes.items():
            self.starts[name] = self.size
            self.size += prod(shape)
        self._cities: list[tuple[City | None, Any, Any]] = [(None, None, None)] * seats
        self._rules: Rules | None = None
        self._unchanging: Any = None  # The numbers that follow from those rules alone.

    def observe(self, view: View) -> Any:
        """Give what the view's seat knows, as an array of floats. Only what is not 0 is written."""
        if view.rules is not self._rules:
            self._rules, self._unchanging = view.rules, self._from_rules(view.rules)
        numbers = self._unchanging[:]
        _write(numbers, self.starts["table"], [view.round, view.goal, view.deck_size, view.pot])
        builds = view.builds_left if view.character.rank else 0
        _write(numbers, self.starts["turn"], [int(view.gathered), builds])
        self._fill_seats(numbers, view)
        _fill_ranks(numbers, self.starts["ranks"] - _RANK_FACTS, view)
        if view.question and view.step.seat == view.seat:
            self._fill_question(numbers, view)
        return numbers

    def _from_rules(self, rules: Rules) -> Any:
        numbers = array("f", bytes(4 * self.size))
        for character in rules.characters:
            numbers[self.starts["cast"] + _CHARACTERS.get(character.name, len(_CHARACTERS))] += 1
            numbers[self.starts["ranks"] + (character.rank - 1) * _RANK_FACTS] = 1
        self._count(numbers, self.starts["deck"], rules.deck)
        return numbers

    def _fill_seats(self, numbers: Any, view: View) -> None:
        odds, completed, starts = unweighted_odds(view), view.completed, self.starts
        for offset, seat in enumerate(view.rules.clockwise[view.seat]):
            city, row = view.city_of(seat), offset * self._kinds
            facts = [
                view.gold_of(seat),
                view.hand_size(seat),
                city.size,
                visible_points(view, seat),
            ]
            at = starts["seats"] + offset * _SEAT_FACTS
            _write(numbers, at, facts)
            for index, flagged in enumerate([view.crown, view.first_picker, view.turn_seat]):
                if seat == flagged:
                    numbers[at + 4 + index] = 1.0
            if completed and seat in completed:
                _write(numbers, at + 7, [1, int(seat == completed[0])])
            self._count(numbers, starts["hands"] + row, view.known_cards(seat))
            built, coins = self._rows_of(seat, city)
            at = starts["cities"] + row
            numbers[at : at + self._kinds] = built
            if coins is not None:
                at = starts["coins"] + row
                numbers[at : at + self._kinds] = coins
            at = starts["holders"] + offset * MAX_RANK - 1
            for rank, chance in enumerate(odds[seat]):
                if chance:
                    numbers[at + rank] = chance

    def _rows_of(self, seat: int, city: City) -> tuple[Any, Any]:
        """Give a city's districts, and its coins if it has any. A city seldom changes."""
        known, built, coins = self._cities[seat]
        if known is not city:
            built, coins = array("f", bytes(4 * self._kinds)), None
            self._count(built, 0, city.cards)
            for card, cost in zip(city.cards, city.costs, strict=True):
                if cost != card.cost:
                    coins = coins or array("f", bytes(4 * self._kinds))
                    at = self._districts[card.name]
                    coins[at] = min(coins[at] + cost - card.cost, LIMIT)
            self._cities[seat] = city, built, coins
        return built, coins

    def _fill_question(self, numbers: Any, view: View) -> None:
        step, question, starts = view.step, view.question, self.starts
        numbers[starts["question"] + _QUESTIONS.get(question, len(_QUESTIONS))] = 1.0
        if question in self._later:
            numbers[starts["later_questions"] + self._later.index(question)] = 1.0
        _write(numbers, starts["question_number"], [step.number])
        cards = step.cards
        if question == "exchange":  # Its number is a place, which no other part shows.
            cards = (view.city_of(step.other).cards[step.number],)
        self._count(numbers, starts["question_cards"], cards)
        if step.other != NOBODY:
            offset = (step.other - view.seat) % self._seats
            numbers[starts["seats"] + (offset + 1) * _SEAT_FACTS - 1] = 1.0

    def _count(self, numbers: Any, start: int, cards: tuple[Card, ...]) -> None:
        for card in cards:
            numbers[start + self._districts[card.name]] += 1.0


def _write(numbers: Any, start: int, values: list[int]) -> None:
    for index, value in enumerate(values):
        if value:
            numbers[start + index] = (
                value if -LIMIT < value < LIMIT else -LIMIT if value < 0 else LIMIT
            )


def _fill_ranks(numbers: Any, before: int, view: View) -> None:
    """Set each rank's flags but the first. `before` is where a rank 0 would begin."""
    offered = view.offered
    flags = [(rank, 1) for rank in view.face_up]
    flags += [(rank, 2) for rank in (offered[-1] if offered else ())]
    flags += [(rank, 3) for rank in range(1, view.called + 1)]
    flags += [(view.character.rank, 4), (view.killed, 5)]
    for mark in view.marks:
        if not mark.spent:
            flags += [(mark.rank, 6 if mark.source == 1 else 7), (mark.rank if mark.real else 0, 8)]
    for rank, flag in flags:
        if rank:
            numbers[before + rank * _RANK_FACTS + flag] = 1.0
