"""How `normal` evaluates a position: what places are worth, and what to save for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from citadels.catan.engine import pieces
from citadels.catan.engine.board import CORNERS, TILE_CORNERS, ways_to_roll
from citadels.catan.engine.graph import UNCOLOURED
from citadels.catan.engine.pieces import RESOURCES, Bundle
from citadels.catan.engine.scoring import longest_road_through
from citadels.catan.engine.view import View

_WORTH: Final = pieces.bundle(wood=10, brick=10, sheep=9, wheat=12, stone=11)
_FARTHEST_SITE: Final = 4
_NO_CARDS: Final = pieces.bundle()


class Evaluation:
    """One seat's values for one position. Each part is worked out when it is first needed."""

    def __init__(self, view: View) -> None:
        self.seat, self.colour = view.seat, view.seat + 1
        self.board, self.hand, self.table = view.board, view.hand, view.table()
        self.graph, self.players = view.graph(), view.players()
        self.me = self.players[view.seat]
        colours = self.graph.vertex_colours
        self.buildings = [corner for corner in CORNERS if colours[corner] == self.colour]

    @cached_property
    def income(self) -> list[int]:
        """The cards of each resource to expect in 36 rolls."""
        income = [0] * len(RESOURCES)
        for corner in self.buildings:
            for _, resource, counter in self.board.yields(corner):
                income[resource] += ways_to_roll(counter) * self._size(corner)
        return income

    def corner_value(self, corner: int) -> int:
        """Value a corner by its yield, the more for resources that we lack, and by its harbour."""
        income = self.income[:]
        value = 0
        for _, resource, counter in self.board.yields(corner):
            ways = ways_to_roll(counter)
            value += ways * (_WORTH[resource] + max(0, 5 - income[resource]))
            income[resource] += ways
        if corner in self.board.harbour_corners:
            harbour = self.board.harbour_corners[corner]
            if harbour is not None:
                value += 2 * income[harbour]
            elif max(self.me.rates) > 3:
                value += sum(income) // 2
        return value

    def road_value(self, edge: int) -> int:
        """Value a road by the best site that it leads to, and by the race for the longest road."""
        return self._site_value(edge) + self._longest_road_value(edge)

    def robber_value(self, tile: int) -> int:
        """Value a tile for the robber: block the leaders, spare ourselves, and find a card."""
        counter = self.board.counters[tile]
        ways = ways_to_roll(counter) if counter else 0
        value = loot = 0
        for corner in TILE_CORNERS[tile]:
            colour = self.graph.vertex_colours[corner]
            if colour == self.colour:
                value -= 30 * ways * self._size(corner)
            elif colour != UNCOLOURED:
                owner = self.players[colour - 1]
                value += (2 + owner.points) * ways * self._size(corner)
                loot = max(loot, 20 if owner.resources else 0)
        return value + loot

    @cached_property
    def wants_road(self) -> bool:
        """Whether a road would open a site when we have none, or win the longest road."""
        roads = self.graph.road_sites(self.colour) if self.me.roads_left else []
        if self.me.settlements_left and not self._has_site and any(map(self._site_value, roads)):
            return True
        return any(map(self._longest_road_value, roads))

    @cached_property
    def goals(self) -> list[tuple[Bundle, int]]:
        """The cost and the worth of each thing that we could use."""
        goals = []
        if self.me.cities_left and not self.table.cities.issuperset(self.buildings):
            goals.append((pieces.CITY_COST, 12))
        if self.me.settlements_left and self._has_site:
            goals.append((pieces.SETTLEMENT_COST, 13))
        if self.wants_road:
            goals.append((pieces.ROAD_COST, 5))
        if self.table.deck_size:
            goals.append((pieces.CARD_COST, 4))
        return goals or [(pieces.ROAD_COST, 1)]

    @cached_property
    def goal(self) -> Bundle:
        """The cost of what to save for: the thing whose worth is best for the wait."""
        return max(self.goals, key=lambda goal: self.goal_value(self.hand, *goal))[0]

    def goal_value(self, hand: Sequence[int], cost: Bundle, worth: int) -> int:
        """Value a goal by its worth, and by how long a hand must wait for it."""
        return 10_000 * worth // (40 + self._wait(hand, cost))

    def held_by_others(self, resource: int) -> int:
        """Count the cards of a resource in the other hands, from the bank's count."""
        return pieces.CARDS_PER_RESOURCE - self.table.bank[resource] - self.hand[resource]

    def hand_after(self, give: Bundle = _NO_CARDS, get: Bundle = _NO_CARDS) -> Bundle:
        """Give the hand that an exchange would leave."""
        return tuple(self.hand[kind] - give[kind] + get[kind] for kind in RESOURCES)

    def missing(self, hand: Sequence[int]) -> int:
        """Count the cards that a hand lacks for the goal."""
        return sum(pieces.shortfall(hand, self.goal))

    def need(self, resource: int) -> int:
        """Rank a resource by how much we want one more card of it."""
        return 20 * (self.goal[resource] - self.hand[resource]) - self.income[resource]

    def _wait(self, hand: Sequence[int], cost: Bundle) -> int:
        """Guess how long the missing cards will take, by the dice or from the bank."""
        by_trade = sum(self.income) // 6 + 1
        lacking = pieces.shortfall(hand, cost)
        return sum(360 * lacking[kind] // (self.income[kind] + by_trade) for kind in RESOURCES)

    def _size(self, corner: int) -> int:
        return 2 if corner in self.table.cities else 1

    @cached_property
    def _has_site(self) -> bool:
        return bool(self.graph.settlement_sites(self.colour))

    def _site_value(self, edge: int) -> int:
        """Value the best site beyond an edge, halved for each further road that it takes."""
        graph = self.graph
        seen = set(graph.edges[edge])
        front = [end for end in graph.edges[edge] if not self._reaches(end)]
        best = 0
        for distance in range(_FARTHEST_SITE):
            beyond = []
            for corner in front:
                if graph.site_fault(corner) is None:
                    best = max(best, 1 + (self.corner_value(corner) >> distance))
                if graph.vertex_colours[corner] == UNCOLOURED:
                    for neighbour, way in graph.links[corner].items():
                        if graph.edge_colours[way] == UNCOLOURED and neighbour not in seen:
                            seen.add(neighbour)
                            beyond.append(neighbour)
            front = [corner for corner in beyond if not self._reaches(corner)]
        return best

    def _reaches(self, corner: int) -> bool:
        roads = [self.graph.edge_colours[edge] for edge in self.graph.links[corner].values()]
        return self.colour in roads or corner in self.buildings

    def _longest_road_value(self, edge: int) -> int:
        """Value a longer road when the award is within two roads, or ours and under threat."""
        rivals = [rival.road_length for rival in self.players if rival is not self.me]
        lead = self.me.road_length - max(pieces.LONGEST_ROAD_FROM - 1, *rivals)
        if not -1 <= lead <= 0 or len(self.buildings) < 3:
            return 0
        gain = longest_road_through(self.graph, self.colour, edge) - self.me.road_length
        return 12 * self.me.points * max(0, gain)
