"""The course of a turn: the dice, production, a 7 with its discards and robber, and the end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from citadels.catan.engine.events import (
    Discarded,
    Log,
    Received,
    RobberMoved,
    Rolled,
    Stole,
    TurnBegan,
    Withheld,
)
from citadels.catan.engine.move import Move, check_resource
from citadels.catan.engine.scoring import end_game, end_if_won
from citadels.catan.engine.state import State, Step
from citadels.catan.errors import IllegalActionError, InsufficientResourcesError
from citadels.catan.island import TILES
from citadels.catan.pieces import HAND_LIMIT, RESOURCES, TABLE_SIZES, TURN_LIMIT, Resource, some

_NEW_TURN: Final = [(Step("turn", seat), Step("roll", seat)) for seat in range(max(TABLE_SIZES))]
_THROWS: Final = [(first, second) for first in range(1, 7) for second in range(1, 7)]
_ONE_CARD: Final = [some(resource) for resource in RESOURCES]


def set_up_steps(players: int) -> list[Step]:
    """List the set-up's questions, the first one last: once round the table, and once back."""
    order = [*range(players), *reversed(range(players))]
    return [
        step
        for seat in order
        for step in (Step("first road", seat), Step("first settlement", seat))
    ]


def begin_turn(state: State, log: Log) -> None:
    """Hand the dice to the next player."""
    state.current = state.turn % len(state.players)
    state.turn += 1
    state.pending[:] = _NEW_TURN[state.current]
    state.bought.clear()
    state.card_played = False
    state.offers_made = 0
    if log is not None:
        log.append(TurnBegan(state.current, state.turn))
    end_if_won(state, log)


@dataclass(frozen=True, slots=True)
class EndTurn(Move):
    """End the turn."""

    def play(self, state: State, seat: int, log: Log) -> None:
        if state.turn < TURN_LIMIT:
            begin_turn(state, log)
        else:
            end_game(state, None, log)


@dataclass(frozen=True, slots=True)
class Roll(Move):
    """Throw the dice."""

    answers = ("roll",)

    def play(self, state: State, seat: int, log: Log) -> None:
        dice = _THROWS[state.chance.below(36)]
        state.pending.pop()
        if log is not None:
            log.append(Rolled(seat, dice))
        total = dice[0] + dice[1]
        if total != 7:
            produce(state, total, log)
            return
        state.pending += [Step("robber", seat), *discard_steps(state, [seat, *state.others(seat)])]


def discard_steps(state: State, seats: list[int]) -> list[Step]:
    """List a question for each card that a 7 costs these seats, the first one last."""
    steps = []
    for seat in reversed(seats):
        held = sum(state.players[seat].hand)
        if held > HAND_LIMIT:
            steps += [Step("discard", seat)] * (held // 2)
    return steps


def produce(state: State, roll: int, log: Log) -> None:
    """Pay the buildings on a roll's tiles. A resource that the bank lacks goes to no one."""
    bank, robber, claims = state.bank, state.robber, state.claims[roll]
    owed = [0, 0, 0, 0, 0]
    for tile, _, resource in claims:
        if tile != robber:
            owed[resource] += 1
    stock = bank[:]
    paid = None if log is None else [[0] * len(RESOURCES) for _ in state.players]
    for tile, seat, resource in claims:
        if tile != robber and owed[resource] <= stock[resource]:
            bank[resource] -= 1
            state.players[seat].hand[resource] += 1
            if paid:
                paid[seat][resource] += 1
    if log is not None and paid:
        log += [Received(seat, tuple(cards)) for seat, cards in enumerate(paid) if any(cards)]
        log += [Withheld(kind) for kind in RESOURCES if owed[kind] > stock[kind]]


@dataclass(frozen=True, slots=True)
class Discard(Move):
    """Give one card back after a 7. The question comes again for each card."""

    resource: Resource
    answers = ("discard",)

    def check(self, state: State, seat: int) -> None:
        check_resource(self.resource)
        if not state.players[seat].hand[self.resource]:
            raise InsufficientResourcesError(f"You do not have that much {self.resource}.")

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pending.pop()
        state.players[seat].hand[self.resource] -= 1
        state.bank[self.resource] += 1
        if log is not None:
            log.append(Discarded(seat, _ONE_CARD[self.resource]))


@dataclass(frozen=True, slots=True)
class MoveRobber(Move):
    """Move the robber. With one player to rob the theft follows; with more, a `Steal` is asked."""

    tile: int
    answers = ("robber",)

    def check(self, state: State, seat: int) -> None:
        if self.tile not in TILES:
            raise IllegalActionError("The robber must stay on land.")
        if self.tile == state.robber:
            raise IllegalActionError("The robber must move to another tile.")

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pending.pop()
        state.robber = self.tile
        if log is not None:
            log.append(RobberMoved(seat, self.tile))
        victims = state.victims(seat)
        if len(victims) > 1:
            state.pending.append(Step("steal", seat))
        elif victims:
            _steal(state, seat, victims[0], log)


@dataclass(frozen=True, slots=True)
class Steal(Move):
    """Take a random card from a player with a building beside the robber."""

    victim: int
    answers = ("steal",)

    def check(self, state: State, seat: int) -> None:
        if self.victim not in state.victims(seat):
            raise IllegalActionError(
                "You can rob only another player who has a card, and a building beside the robber."
            )

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pending.pop()
        _steal(state, seat, self.victim, log)


def _steal(state: State, thief: int, victim: int, log: Log) -> None:
    hand = state.players[victim].hand
    place = state.chance.below(sum(hand))
    for resource in RESOURCES:
        place -= hand[resource]
        if place < 0:
            break
    hand[resource] -= 1
    state.players[thief].hand[resource] += 1
    if log is not None:
        log.append(Stole(thief, victim, resource))
