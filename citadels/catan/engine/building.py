"""Roads, settlements and cities: in the set-up, for a price, and from a Road Building card."""

from __future__ import annotations

from dataclasses import dataclass

from citadels.catan.engine.events import Built, Log
from citadels.catan.engine.move import Move, check_holds
from citadels.catan.engine.scoring import (
    award_longest_road,
    end_if_won,
    longest_road,
    longest_road_through,
)
from citadels.catan.engine.state import State
from citadels.catan.engine.turns import begin_turn
from citadels.catan.errors import IllegalActionError, IllegalBuildPositionError
from citadels.catan.pieces import CITY_COST, RESOURCES, ROAD_COST, SETTLEMENT_COST, SETTLEMENTS


@dataclass(frozen=True, slots=True)
class BuildRoad(Move):
    """Build a road on an edge."""

    edge: int
    answers = ("turn", "first road", "free road")

    def check(self, state: State, seat: int) -> None:
        ask = state.pending[-1].ask
        if ask == "turn":
            check_holds(state, seat, ROAD_COST, "A road")
            check_piece_left(state.players[seat].roads_left, "roads")
        if ask == "first road" and self.edge not in first_road_sites(state, seat):
            raise IllegalBuildPositionError("This road must start at your new settlement.")
        _check_position(state.graph.road_fault(seat + 1, self.edge))

    def play(self, state: State, seat: int, log: Log) -> None:
        ask = state.pending[-1].ask
        if ask == "turn":
            state.pay(seat, ROAD_COST)
        else:
            state.pending.pop()
        put_road(state, seat, self.edge)
        if log is not None:
            log.append(Built(seat, "road", self.edge))
        if not state.pending:
            begin_turn(state, log)
        elif state.pending[-1].ask == "free road" and not state.graph.road_sites(seat + 1):
            state.pending.pop()
        award_longest_road(state, log)
        end_if_won(state, log)


@dataclass(frozen=True, slots=True)
class BuildSettlement(Move):
    """Build a settlement on a corner."""

    corner: int
    answers = ("turn", "first settlement")

    def check(self, state: State, seat: int) -> None:
        if state.turn == 0:
            _check_position(state.graph.site_fault(self.corner))
        else:
            check_holds(state, seat, SETTLEMENT_COST, "A settlement")
            check_piece_left(state.players[seat].settlements_left, "settlements")
            _check_position(state.graph.settlement_fault(seat + 1, self.corner))

    def play(self, state: State, seat: int, log: Log) -> None:
        put_settlement(state, seat, self.corner)
        if log is not None:
            log.append(Built(seat, "settlement", self.corner))
        if state.turn > 0:
            state.pay(seat, SETTLEMENT_COST)
            award_longest_road(state, log)
            end_if_won(state, log)
            return
        state.pending.pop()
        if state.players[seat].settlements_left == SETTLEMENTS - 2:
            touched = [resource for _, resource, _ in state.board.yields(self.corner)]
            state.grant(seat, tuple(map(touched.count, RESOURCES)), log)


@dataclass(frozen=True, slots=True)
class BuildCity(Move):
    """Make a city of the settlement on a corner. The settlement can be built again."""

    corner: int

    def check(self, state: State, seat: int) -> None:
        check_holds(state, seat, CITY_COST, "A city")
        check_piece_left(state.players[seat].cities_left, "cities")
        if self.corner not in state.settlements(seat):
            raise IllegalBuildPositionError("A city must replace one of your settlements.")

    def play(self, state: State, seat: int, log: Log) -> None:
        state.pay(seat, CITY_COST)
        put_city(state, seat, self.corner)
        if log is not None:
            log.append(Built(seat, "city", self.corner))
        end_if_won(state, log)


def first_road_sites(state: State, seat: int) -> list[int]:
    """List the edges at a seat's newest settlement of the set-up: the one that has no road."""
    graph = state.graph
    return [
        edge
        for corner in state.settlements(seat)
        if all(graph.edge_colours[way] != seat + 1 for way in graph.links[corner].values())
        for edge in graph.links[corner].values()
    ]


def put_road(state: State, seat: int, edge: int) -> None:
    """Put a road on the board, and measure the road that it is part of."""
    player = state.players[seat]
    state.graph.place_road(seat + 1, edge)
    player.roads_left -= 1
    player.road_length = max(player.road_length, longest_road_through(state.graph, seat + 1, edge))


def put_settlement(state: State, seat: int, corner: int) -> None:
    """Put a settlement on the board. It produces, opens its harbour and cuts others' roads."""
    graph, player = state.graph, state.players[seat]
    graph.place_settlement(seat + 1, corner)
    player.settlements_left -= 1
    _claim_tiles(state, seat, corner)
    if corner in state.board.harbour_corners:
        harbour = state.board.harbour_corners[corner]
        player.rates = [
            min(rate, 3 if harbour is None else 2 if harbour == resource else rate)
            for resource, rate in enumerate(player.rates)
        ]
    roads = [graph.edge_colours[edge] for edge in graph.links[corner].values()]
    for other in state.others(seat):
        if roads.count(other + 1) > 1:
            state.players[other].road_length = longest_road(graph, other + 1)


def put_city(state: State, seat: int, corner: int) -> None:
    """Swap a settlement for a city, which claims each of its tiles a second time."""
    player = state.players[seat]
    state.cities |= {corner}
    player.cities_left -= 1
    player.settlements_left += 1
    _claim_tiles(state, seat, corner)


def check_piece_left(left: int, pieces: str) -> None:
    """Refuse when all of a player's pieces of one kind are on the board."""
    if not left:
        raise IllegalActionError(f"All of your {pieces} are on the board.")


def _claim_tiles(state: State, seat: int, corner: int) -> None:
    for tile, resource, counter in state.board.yields(corner):
        state.claims[counter] += ((tile, seat, resource),)


def _check_position(fault: str | None) -> None:
    if fault:
        raise IllegalBuildPositionError(fault)
