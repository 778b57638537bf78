"""Marks that one character lays on another."""

from __future__ import annotations

from citadels.engine.state import Mark, State


def lay_mark(state: State, mark: Mark) -> None:
    """Add a mark to the round."""
    state.marks = tuple(sorted((*state.marks, mark)))


def change_mark(state: State, old: Mark, new: Mark) -> None:
    """Replace a mark by a changed one."""
    state.marks = tuple([new if mark == old else mark for mark in state.marks])


def marks_of(state: State, source: int) -> list[Mark]:
    """List the marks laid by the character of rank `source`."""
    return [mark for mark in state.marks if mark.source == source]


def mark_on(state: State, source: int, rank: int) -> Mark | None:
    """Find the mark that `source` has laid on `rank`."""
    for mark in state.marks:
        if mark.source == source and mark.rank == rank:
            return mark
    return None


def is_hidden_from(state: State, mark: Mark, seat: int | None) -> bool:
    """Tell whether `seat` cannot see if a mark is real."""
    return state.rules.cast[mark.source].hides_real_mark and not mark.shown and mark.seat != seat
