"""Every legal selection, listed one by one from the rules: a check on `View.who`.

It shares no code with the engine, and works only from what a seat was told and offered.
"""

from itertools import permutations
from typing import NamedTuple


class World(NamedTuple):
    """One way in which the selection may have gone so far."""

    passed: frozenset
    face_down: int
    held: tuple  # Of (seat, rank).

    def holder(self, rank):
        return next((seat for seat, held in self.held if held == rank), None)

    def ranks(self, seat):
        return [rank for holder, rank in self.held if holder == seat]


def who(seat, players, top_rank, told, offers, own=()):
    """List what each other seat may hold.

    `told` is this round's events as the seat saw them, and `offers` the ranks that it had to choose
    from each time. `own` is its characters, in a scenario that had no selection.
    """
    ranks = frozenset(range(1, top_rank + 1))
    if own:
        worlds = _assignments(seat, players, ranks, own)
    else:
        redone = [at for at, event in enumerate(told) if event.kind == "removal_redone"]
        told = told[redone[-1] + 1 :] if redone else told
        ranks -= {event.rank for event in told if event.kind == "removed_face_up"}
        moves = [e for e in told if e.kind in ("removed_face_down", "pick", "set_aside")]
        worlds = _drafts(World(ranks, 0, ()), moves, seat, offers, players + 1 == top_rank)
    for at, event in enumerate(told):
        if event.kind == "swap_characters":
            worlds = _swapped(worlds, event, told[at + 1].rank, told[at + 2].rank)
    shown = {e.rank: e.seat if e.kind == "reveal" else None for e in told if _shows_a_holder(e)}
    possible = set()
    for world in worlds:
        if all(world.holder(rank) == holder for rank, holder in shown.items()):
            possible.update(world.held)
    others = {other for other, _ in possible} - {seat}
    return {other: tuple(sorted(r for s, r in possible if s == other)) for other in others}


def _shows_a_holder(event):
    return event.kind in ("reveal", "nobody")


def _assignments(seat, players, ranks, own):
    seats = [other for other in range(players) if other != seat for _ in own]
    for dealt in permutations(ranks - set(own), len(seats)):
        yield World(frozenset(), 0, (*zip(seats, dealt, strict=True), *[(seat, r) for r in own]))


def _drafts(world, moves, seat, offers, full_table):
    """Try each card at each move. `offers` are the seat's choices from here on."""
    cards = world.passed
    if full_table and len(cards) == 1:
        cards |= {world.face_down}
    if not moves:
        if not offers or offers[0] == cards:
            yield world
        return
    move, choices = moves[0], cards
    if move.seat == seat:
        choices = [move.rank] if offers[0] == cards else []
        offers = offers[1:]
    elif offers and not (full_table and not world.face_down):
        choices = cards - offers[0]  # What reaches the seat later cannot go now.
    for rank in choices:
        held = (*world.held, (move.seat, rank)) if move.kind == "pick" else world.held
        after = World(world.passed - {rank}, world.face_down or rank, held)
        yield from _drafts(after, moves[1:], seat, offers, full_table)


def _swapped(worlds, swap, seen_taken, seen_given):
    for world in worlds:
        for given in world.ranks(swap.seat):
            for taken in world.ranks(swap.other):
                if seen_given in (0, given) and seen_taken in (0, taken):
                    new = {given: swap.other, taken: swap.seat}
                    yield world._replace(held=tuple((new.get(r, s), r) for s, r in world.held))
