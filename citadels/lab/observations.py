"""The learning environment's observations: a seat's view, as a fixed row of numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

from citadels.engine.cards import Card
from citadels.engine.moves import MAX_RANK
from citadels.engine.view import View

Numbers = NDArray[np.float32]

LIMIT: Final = 10_000.0
# Trained agents depend on the order of these. Whatever a plugin adds counts as one more, the last.
QUESTIONS: Final = (
    *("pick", "set aside", "turn", "gather", "keep", "search", "target", "next mark", "real mark"),
    *("confiscate", "bribe", "expose", "redraw", "take", "build now", "give back", "bequeath"),
    *("repay", "exchange", "pay in cards", "ring", "swap characters", "recover"),
)
CHARACTERS: Final = (
    *("Assassin", "Witch", "Magistrate", "Thief", "Spy", "Blackmailer"),
    *("Magician", "Wizard", "Seer", "King", "Emperor", "Patrician"),
    *("Bishop", "Abbot", "Cardinal", "Merchant", "Alchemist", "Trader"),
    *("Architect", "Navigator", "Scholar", "Warlord", "Diplomat", "Marshal"),
    *("Queen", "Artist", "Tax Collector"),
)


class Observer:
    """Turns views into numbers. Seats are listed clockwise from the observer, and ranks from 1."""

    def __init__(self, seats: int, districts: Sequence[str]) -> None:
        self._seats = seats
        self._districts = {name: index for index, name in enumerate(districts)}
        kinds = len(districts)
        self._shapes: dict[str, tuple[int, ...]] = {
            "table": (4,),
            "cast": (len(CHARACTERS) + 1,),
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
            parts["cast"][_place(CHARACTERS, character.name)] += 1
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
        parts["question_number"][0] = step.number
        cards = step.cards
        if view.question == "exchange":  # Its number is a place, which no other part shows.
            cards = (view.city_of(step.other).cards[step.number],)
        self._count(parts["question_cards"], cards)
        if step.other >= 0:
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
