"""The only ways in which gold and the crown move."""

from __future__ import annotations

from citadels.engine.state import State


def gain_gold(state: State, seat: int, amount: int, cause: str) -> None:
    """Give `seat` gold from the bank."""
    if amount > 0:
        state.gold[seat] += amount
        state.tell("gain", seat, number=amount, cause=cause)


def pay_gold(state: State, seat: int, amount: int, cause: str) -> None:
    """Have `seat` pay the bank, as far as its gold goes."""
    amount = min(amount, state.gold[seat])
    if amount > 0:
        state.gold[seat] -= amount
        state.tell("pay", seat, number=amount, cause=cause)


def transfer_gold(state: State, payer: int, receiver: int, amount: int, cause: str) -> None:
    """Move gold between players, as far as the payer's goes."""
    amount = min(amount, state.gold[payer])
    if amount > 0 and payer != receiver:
        state.gold[payer] -= amount
        state.gold[receiver] += amount
        state.tell("transfer", receiver, payer, amount, cause=cause)


def steal_gold(state: State, victim: int, rank: int, robber: int, cause: str) -> None:
    """Move all the gold of `victim`, just revealed as `rank`. One's own gold stays put."""
    if victim != robber:
        amount = state.gold[victim]
        state.gold[victim] = 0
        state.gold[robber] += amount
        state.tell("steal", robber, victim, amount, rank, cause=cause)


def move_crown(state: State, seat: int) -> None:
    """Crown `seat`. Nothing happens if it has the crown already."""
    if state.crown == seat:
        return
    state.tell("crown", seat, state.crown)
    state.crown = seat
    for owner, city in enumerate(state.cities):
        if "on_crown_moved" in city.hooks:
            for power in city.powers:
                power.on_crown_moved(state, owner)
