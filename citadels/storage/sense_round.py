"""The sense of a round so far: who got which character, and what the calls have brought."""

from __future__ import annotations

from citadels.characters.naming import Bluffer
from citadels.common.text import listed, plural
from citadels.engine.draft import PICK, seat_of_slot
from citadels.engine.marks import marks_of
from citadels.engine.rules import CROWN_RANK, RANKS_IN
from citadels.engine.state import Mark, State
from citadels.storage.faults import FaultError, require, within
from citadels.storage.sense_steps import is_selecting, may_play, round_is_over


def check_selection(state: State) -> None:
    """Refuse characters that the record of the selection does not account for."""
    if state.first_picker < 0:
        cause = "is missing, though characters have been dealt."
        dealt = state.face_up or state.pool or state.drafted or state.swaps
        require(not dealt, cause, "selection", "first_picker")
        due = 0 if is_selecting(state) else state.rules.characters_each
        for seat in range(state.rules.seats):
            cause = f"must list {plural(due, 'character')} at this point of the round."
            require(len(state.ranks_of(seat)) == due, cause, "players", seat, "characters")
        return
    with within("selection"):
        _check_piles(state)
        holders = _holders_by_record(state)
    for seat in range(state.rules.seats):
        picked = tuple([rank for rank, holder in enumerate(holders) if holder == seat])
        cause = f"the record of the selection gives this player {_named(state, picked)}."
        require(state.ranks_of(seat) == picked, cause, "players", seat, "characters")


def _named(state: State, ranks: tuple[int, ...]) -> str:
    return listed([f"the {state.rules.cast[rank].name}" for rank in ranks]) or "no character"


def _check_piles(state: State) -> None:
    rules, drafted = state.rules, state.drafted
    count, slots = rules.face_up_count, len(rules.draft)
    cause = f"must list {plural(count, 'character')} at this table."
    require(state.face_up.bit_count() == count, cause, "face_up")
    cause = f"the {rules.cast[CROWN_RANK].name} is never removed face up."
    require(not state.face_up >> CROWN_RANK & 1, cause, "face_up")
    require(1 <= len(drafted) <= slots, f"must list 1 to {slots} characters.", "drafted")
    picking = bool(state.steps) and state.steps[-1].kind is PICK
    pool = rules.all_ranks & ~state.face_up
    for slot in range(len(drafted) + picking):
        if rules.last_picker_gets_face_down and slot == slots - 1:
            pool |= 1 << drafted[0]
        if slot < len(drafted):
            cause = f"the {rules.cast[drafted[slot]].name} had already gone."
            require(pool >> drafted[slot] & 1, cause, "drafted", slot)
            pool &= ~(1 << drafted[slot])
    require(state.pool == pool, f"must list what is left: {_named(state, RANKS_IN[pool])}.", "pool")


def _holders_by_record(state: State) -> list[int]:
    holders = [-1] * len(state.holders)
    for slot, rank in enumerate(state.drafted):
        if state.rules.draft[slot].kind == "pick":
            holders[rank] = seat_of_slot(state, slot)
    swappers = set()
    for index, (seat, other, given, taken) in enumerate(state.swaps):
        with within("swaps", index):
            require(not is_selecting(state), "characters are swapped only after the last pick.")
            require(seat not in swappers, "a player swaps only once a round.")
            held = seat != other and (holders[given], holders[taken]) == (seat, other)
            require(held, "those are not two players who held those characters.")
        swappers.add(seat)
        holders[given], holders[taken] = other, seat
    return holders


def check_calls(state: State) -> None:
    """Refuse what cannot have come of calling the ranks so far."""
    require(not (state.called and is_selecting(state)), "the selection is not over.", "called")
    killers = [seat for seat in state.actors[: state.killed] if seat >= 0]
    require(killers or not state.killed, "no one has played who could have killed it.", "killed")
    _check_revealed(state)
    for rank, seat in enumerate(state.actors):
        if seat >= 0:
            played = state.revealed >> rank & 1 and rank != state.killed
            cause = f"player {seat + 1} cannot have played {_named(state, (rank,))}."
            require(played and may_play(state, seat, rank), cause, "actors")
    with within("marks"):
        for source in dict.fromkeys([mark.source for mark in state.marks]):
            _check_marks(state, source, marks_of(state, source))


def _check_revealed(state: State) -> None:
    due = sum([1 << rank for rank in range(1, state.called + 1) if state.holders[rank] >= 0])
    if not state.rules.edition.reveals_killed:
        # The killed character stays hidden, unless the end of the round has shown it.
        due &= ~(1 << state.killed) | (state.revealed if round_is_over(state) else 0)
    cause = f"the calls so far have revealed {_named(state, RANKS_IN[due])}."
    require(state.revealed == due, cause, "revealed")


def _check_marks(state: State, source: int, marks: list[Mark]) -> None:
    character = state.rules.cast[source]
    who = f"the {character.name}"
    require(len({mark.rank for mark in marks}) == len(marks), f"{who} marks a character twice.")
    require(character.mark, f"{who} lays no marks.")
    player = state.actors[source] if state.actors[source] >= 0 else state.holders[source]
    for mark in marks:
        laid = state.revealed >> source & 1 and mark.seat == player and mark.rank > source
        cause = f"player {mark.seat + 1} cannot have marked {_named(state, (mark.rank,))} as {who}."
        require(laid, cause)
        cause = f"{_named(state, (mark.rank,))} has not been called, so its mark is still unused."
        require(mark.rank <= state.called or not (mark.spent or mark.shown), cause)
    count = 1
    if isinstance(character, Bluffer):
        count = character.count
        if state.turn_rank == source:
            require(character.verb in state.used, f"{who} has not used {character.verb!r} yet.")
            if state.steps and state.steps[-1].kind.name in ("next mark", "real mark"):
                return
    if len(marks) != count or sum([mark.real for mark in marks]) != 1:
        raise FaultError(f"{who} lays {plural(count, 'mark')}, and exactly one is real.")
