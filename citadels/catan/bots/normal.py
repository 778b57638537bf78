"""The `normal` bot: it saves for one thing at a time, and trades towards it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from citadels.catan.bots.survey import Survey
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.development import (
    BuyCard,
    PlayKnight,
    PlayMonopoly,
    PlayRoadBuilding,
    PlayYearOfPlenty,
)
from citadels.catan.engine.move import Move
from citadels.catan.engine.trade import Accept, BankTrade, Decline, Offer
from citadels.catan.engine.turns import Discard, EndTurn, MoveRobber, Roll, Steal
from citadels.catan.engine.view import View
from citadels.catan.island import TILE_CORNERS
from citadels.catan.pieces import (
    CARD_COST,
    CARDS_PER_RESOURCE,
    HAND_LIMIT,
    RESOURCES,
    ROAD_COST,
    WINNING_POINTS,
    Bundle,
)

M = TypeVar("M", bound=Move)


class NormalBot:
    """A steady player, with no chance in its choices."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick the move that serves the bot's goal best."""
        return _Choice(Survey(view), options).make() or options[0]


class _Choice:
    def __init__(self, survey: Survey, options: Sequence[Move]) -> None:
        self.survey = survey
        self.options = options
        self.crowded = sum(survey.hand) > HAND_LIMIT

    def make(self) -> Move | None:
        survey = self.survey
        match survey.table.ask:
            case "first settlement":
                return self._settlement()
            case "first road" | "free road":
                return self._road()
            case "roll":
                return (self._is_blocked() and self._any(PlayKnight)) or Roll()
            case "discard":
                return self._best(Discard, lambda move: -survey.need(move.resource))
            case "robber":
                return self._best(MoveRobber, lambda move: survey.robber_value(move.tile))
            case "steal":
                return self._best(Steal, lambda move: survey.players[move.victim].points)
            case "answer":
                return (self._likes_offer() and self._any(Accept)) or Decline()
            case _:
                return self._build() or self._play_card() or self._trade() or self._spend()

    def _best(self, kind: type[M], value: Callable[[M], int]) -> M | None:
        return max(
            (move for move in self.options if isinstance(move, kind)), key=value, default=None
        )

    def _any(self, kind: type[M]) -> M | None:
        return self._best(kind, lambda _: 0)

    def _settlement(self) -> Move | None:
        return self._best(BuildSettlement, lambda move: self.survey.corner_value(move.corner))

    def _road(self) -> Move | None:
        return self._best(BuildRoad, lambda move: self.survey.road_value(move.edge))

    def _build(self) -> Move | None:
        survey = self.survey
        return (
            self._best(BuildCity, lambda move: survey.corner_value(move.corner))
            or self._settlement()
            or (self._road() if self._can_spare(ROAD_COST) and survey.wants_road else None)
        )

    def _play_card(self) -> Move | None:
        survey = self.survey
        missing = survey.missing(survey.hand)
        plenty = self._best(PlayYearOfPlenty, lambda move: -self._missing_after(get=move.cards))
        if plenty and 0 < missing <= 2:
            return plenty
        monopoly = self._best(PlayMonopoly, lambda move: self._held_by_others(move.resource))
        if monopoly and self._held_by_others(monopoly.resource) >= 5:
            return monopoly
        return self._any(PlayRoadBuilding) or self._any(PlayKnight)

    def _trade(self) -> Move | None:
        """Ask the table once for a last card; use the bank to finish a goal, or to dodge a 7."""
        survey = self.survey
        missing = survey.missing(survey.hand)
        if not missing:
            return None
        spare = [held - needed for held, needed in zip(survey.hand, survey.goal, strict=True)]
        affordable = sum(max(0, spare[kind]) // survey.me.rates[kind] for kind in RESOURCES)
        if missing == 1 and not survey.table.offers_made:
            give, get = min(RESOURCES, key=survey.need), spare.index(-1)
            offer = self._best(Offer, lambda move: move.give[give] + move.get[get])
            if offer and spare[give] > 1 and self._held_by_others(get):
                return offer
        if affordable < missing and not self.crowded:
            return None
        useful = [
            move
            for move in self.options
            if isinstance(move, BankTrade)
            and spare[move.get] < 0
            and spare[move.give] >= survey.me.rates[move.give]
        ]
        return max(
            useful, key=lambda move: survey.need(move.get) - survey.need(move.give), default=None
        )

    def _spend(self) -> Move:
        card = self._any(BuyCard) if self._can_spare(CARD_COST) or self.crowded else None
        return card or (self._road() if self.crowded else None) or EndTurn()

    def _can_spare(self, cost: Bundle) -> bool:
        survey = self.survey
        return cost == survey.goal or self._missing_after(give=cost) == survey.missing(survey.hand)

    def _missing_after(self, give: Bundle = (0,) * 5, get: Bundle = (0,) * 5) -> int:
        hand = self.survey.hand
        return self.survey.missing([hand[kind] - give[kind] + get[kind] for kind in RESOURCES])

    def _held_by_others(self, resource: int) -> int:
        return CARDS_PER_RESOURCE - self.survey.table.bank[resource] - self.survey.hand[resource]

    def _is_blocked(self) -> bool:
        survey = self.survey
        return any(corner in survey.buildings for corner in TILE_CORNERS[survey.table.robber])

    def _likes_offer(self) -> bool:
        """Take a fair trade that helps, or a generous one that does no harm; never a leader's."""
        survey = self.survey
        assert survey.table.offer is not None
        get, give = survey.table.offer
        if survey.players[survey.table.current].points >= WINNING_POINTS - 2:
            return False
        progress = survey.missing(survey.hand) - self._missing_after(give, get)
        profit = sum(get) - sum(give)
        return progress >= 0 and profit >= 0 and progress + profit > 0
