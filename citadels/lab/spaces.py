"""The learning environment's spaces: a number for every move, and a view as a row of numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citadels.catalog.editions import PUBLISHED_CHARACTERS
from citadels.common.errors import InputError
from citadels.engine.abilities import Ability, Aim
from citadels.engine.cards import COLORS, Card
from citadels.engine.knowledge.view import View
from citadels.engine.moves import MAX_RANK, NOBODY, Move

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

    def legal(self, seat: int, options: Sequence[Move]) -> dict[int, Move]:
        """Give each of `seat`'s options by its number."""
        numbered: dict[int, Move] = {}
        spares = iter(self._spares)
        for option in options:
            number = self._numbers.get(self._action(seat, option))
            if number is None or number in numbered:
                number = next(spares, None)
            if number is None:
                raise InputError(
                    f"This decision has more unusual moves than the {len(self._spares)} spare "
                    "actions can hold. Make the environment with a larger spare_actions."
                )
            numbered[number] = option
        return numbered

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


Numbers = NDArray[np.float32]

LIMIT: Final = 10_000.0
# Frozen too. Any other question counts as one more, the last.
QUESTIONS: Final = (
    *("pick", "set aside", "turn", "gather", "keep", "search", "target", "next mark", "real mark"),
    *("confiscate", "bribe", "expose", "redraw", "take", "build now", "give back", "bequeath"),
    *("repay", "exchange", "pay in cards", "ring", "swap characters", "recover"),
)


class Observer:
    """Turns views into numbers. Seats are listed clockwise from the observer, and ranks from 1."""

    def __init__(self, seats: int, districts: Sequence[str], cards: Iterable[Ability] = ()) -> None:
        self._seats = seats
        self._districts = {name: index for index, name in enumerate(districts)}
        kinds = len(districts)
        self._shapes: dict[str, tuple[int, ...]] = {
            "table": (4,),
            "cast": (len(PUBLISHED_CHARACTERS) + 1,),
            "deck": (kinds,),
            "seats": (seats, 10),
            "hands": (seats, kinds),
            "cities": (seats, kinds),
            "coins": (seats, kinds),
            "holders": (seats, MAX_RANK),
            "ranks": (MAX_RANK, 9),
            "turn": (2,),
            "question": (len(QUESTIONS) + 1,),
            "question_number": (1,),
            "question_cards": (kinds,),
        }
        asked = [question.name for card in cards for question in card.questions]
        self._later = [name for name in dict.fromkeys(asked) if name not in QUESTIONS]
        if self._later:
            self._shapes["later_questions"] = (len(self._later),)
        self.size = sum(map(prod, self._shapes.values()))

    def parts(self, numbers: Numbers) -> dict[str, Numbers]:
        """Split an observation into its named arrays, which share its memory."""
        parts = {}
        start = 0
        for name, shape in self._shapes.items():
            parts[name] = numbers[start : start + prod(shape)].reshape(shape)
            start += prod(shape)
        return parts

    def observe(self, view: View) -> Numbers:
        """Give what the view's seat knows."""
        numbers = np.zeros(self.size, np.float32)
        parts = self.parts(numbers)
        parts["table"][:] = view.round, view.goal, view.deck_size, view.pot
        for character in view.rules.characters:
            parts["cast"][_place(PUBLISHED_CHARACTERS, character.name)] += 1
        self._count(parts["deck"], view.rules.deck)
        parts["turn"][:] = view.gathered, view.builds_left if view.character.rank else 0
        self._fill_seats(parts, view)
        _fill_ranks(parts["ranks"], view)
        if view.question and view.step.seat == view.seat:
            self._fill_question(parts, view)
        return numbers.clip(-LIMIT, LIMIT, out=numbers)

    def _fill_seats(self, parts: dict[str, Numbers], view: View) -> None:
        odds = view.odds()
        for offset in range(self._seats):
            seat = (view.seat + offset) % self._seats
            city = view.city_of(seat)
            parts["seats"][offset, :-1] = (
                *(view.gold_of(seat), view.hand_size(seat), city.size, view.score(seat).total),
                *(seat == view.crown, seat == view.first_picker, seat == view.turn_seat),
                *(seat in view.completed, seat in view.completed[:1]),
            )
            self._count(parts["hands"][offset], view.known_cards(seat))
            self._count(parts["cities"][offset], city.cards)
            for district in city.districts:
                parts["coins"][offset, self._districts[district.card.name]] += district.coins
            parts["holders"][offset, : len(odds[seat]) - 1] = odds[seat][1:]

    def _fill_question(self, parts: dict[str, Numbers], view: View) -> None:
        step = view.step
        parts["question"][_place(QUESTIONS, view.question)] = 1
        if view.question in self._later:
            parts["later_questions"][self._later.index(view.question)] = 1
        parts["question_number"][0] = step.number
        cards = step.cards
        if view.question == "exchange":  # Its number is a place, which no other part shows.
            cards = (view.city_of(step.other).cards[step.place],)
        self._count(parts["question_cards"], cards)
        if step.other != NOBODY:
            parts["seats"][(step.other - view.seat) % self._seats, -1] = 1

    def _count(self, counts: Numbers, cards: Iterable[Card]) -> None:
        for card in cards:
            counts[self._districts[card.name]] += 1


def _fill_ranks(rows: Numbers, view: View) -> None:
    face_up, marks = view.face_up, view.marks
    offered = view.offered[-1] if view.offered else ()
    for rank in range(1, view.rules.top_rank + 1):
        on_it = [mark for mark in marks if mark.rank == rank and not mark.spent]
        rows[rank - 1] = (
            *(True, rank in face_up, rank in offered),
            *(rank <= view.called, rank == view.character.rank, rank == view.killed),
            any(mark.source == 1 for mark in on_it),
            any(mark.source != 1 for mark in on_it),
            any(mark.real for mark in on_it),
        )


def _place(known: tuple[str, ...], name: str) -> int:
    return known.index(name) if name in known else len(known)
