"""The selection: removing characters, passing the rest round, and exchanging them."""

from functools import cache
from typing import Final

from citadels.engine.labels import Label
from citadels.engine.moves import NOBODY, Menu, Move, move, moves_by_rank
from citadels.engine.setup import CROWN_RANK, RANK_BIT, RANKS_IN
from citadels.engine.state import State, Swap
from citadels.engine.steps import Question, Step, StepKind, steps_by_seat

_PICKS: Final = moves_by_rank("pick")
_SET_ASIDES: Final = moves_by_rank("set aside")


def pass_cards(state: State) -> bool:
    """Ask the next picker, after any removals that are due. Tell whether that pick is the last."""
    rules = state.rules
    if not state.drafted:
        _remove_characters(state)
    plan = rules.draft
    slot = len(state.drafted)
    if plan[slot].kind == "face_down":
        _put_face_down(state)
        slot += 1
    seat = (state.first_picker + plan[slot].offset) % rules.seats
    last = slot + 1 == len(plan)
    if last:
        if rules.last_picker_gets_face_down:
            state.pool |= RANK_BIT[state.drafted[0]]
    elif plan[slot + 1].kind == "set_aside":
        state.steps.append(Step(SET_ASIDE, seat))
    state.steps.append(_PICK_BY[seat])
    return last


def seat_of_slot(state: State, slot: int) -> int:
    """Tell who decides a slot of this round's selection, or `NOBODY` if chance does."""
    offset = state.rules.offsets[slot]
    return (state.first_picker + offset) % state.rules.seats if offset != NOBODY else NOBODY


def swap_characters(state: State, seat: int, given: int, other: int, cause: str) -> None:
    """Give `other` the character `given`, and take one of theirs blind."""
    taken = state.chance.choice(state.ranks_of(other))
    state.holders[given], state.holders[taken] = other, seat
    state.swaps += (Swap(seat, other, given, taken),)
    state.tell("swap_characters", seat, other, cause=cause)
    state.tell("new_character", seat, other, rank=taken, insiders=(seat, other))
    state.tell("new_character", other, seat, rank=given, insiders=(seat, other))


def _remove_characters(state: State) -> None:
    state.first_picker = state.crown
    state.pool = state.rules.all_ranks
    if state.rules.edition.redoes_removal:
        while not _try_removal(state):
            state.tell("removal_redone", rank=CROWN_RANK)
            state.pool, state.face_up, state.drafted = state.rules.all_ranks, 0, ()
    else:
        for _ in range(state.rules.face_up_count):
            _turn_up(state, state.chance.choice(RANKS_IN[state.pool & ~RANK_BIT[CROWN_RANK]]))


def _try_removal(state: State) -> bool:
    _put_face_down(state)
    for _ in range(state.rules.face_up_count):
        rank = state.chance.choice(RANKS_IN[state.pool])
        _turn_up(state, rank)
        if rank == CROWN_RANK:
            return False
    return True


def _put_face_down(state: State) -> None:
    _fill_slot(state, state.chance.choice(RANKS_IN[state.pool]))
    state.tell("removed_face_down")


def _turn_up(state: State, rank: int) -> None:
    state.pool &= ~RANK_BIT[rank]
    state.face_up |= RANK_BIT[rank]
    state.tell("removed_face_up", rank=rank)


def _fill_slot(state: State, rank: int) -> None:
    state.pool &= ~RANK_BIT[rank]
    state.drafted += (rank,)


@cache
def _picks_from(pool: int) -> dict[Move, None]:
    return dict.fromkeys([_PICKS[rank] for rank in RANKS_IN[pool]])


class _Pick(Question):
    def offer(self, state: State, step: Step, menu: Menu) -> None:
        menu.offers.update(_picks_from(state.pool))
        if menu.explaining:
            menu.withhold(move("pick"), "That character is not among the cards passed to you.")

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        _fill_slot(state, chosen.rank)
        state.holders[chosen.rank] = step.seat
        if state.log is not None:
            state.tell("pick", step.seat, rank=chosen.rank, insiders=(step.seat,))

    def fits(self, state: State, step: Step) -> bool:
        return state.steps[-1] is step and _is_due(state, step, len(state.drafted), "pick")


class _SetAside(Question):
    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for rank in RANKS_IN[state.pool]:
            menu.add(_SET_ASIDES[rank])
        menu.withhold(move("set aside"), "That character is not among the cards you hold.")

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        _fill_slot(state, chosen.rank)
        state.tell("set_aside", step.seat, rank=chosen.rank, insiders=(step.seat,))

    def fits(self, state: State, step: Step) -> bool:
        pick_pending = state.steps[-1].kind is PICK
        return _is_due(state, step, len(state.drafted) + pick_pending, "set_aside")

    def may_wait_for(self, above: StepKind) -> bool:
        return above is PICK


def _is_due(state: State, step: Step, slot: int, kind: str) -> bool:
    plan = state.rules.draft
    return (
        not step.cards
        and slot < len(plan)
        and plan[slot].kind == kind
        and seat_of_slot(state, slot) == step.seat
    )


PICK: Final = _Pick(
    "pick",
    "Choose your character.",
    "draft",
    labels={"pick": Label("Choose the {character}", "Choose a character")},
)
_PICK_BY: Final = steps_by_seat(PICK)
SET_ASIDE: Final = _SetAside(
    "set aside",
    "Choose a character to put face down.",
    "draft",
    labels={"set aside": Label("Put the {character} face down", "Put a character face down")},
)
