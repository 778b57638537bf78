"""The computer players. Each decides from its seat's view, and remembers nothing.

`normal` saves for one thing at a time, and trades towards it. Its values are whole numbers, so
that every machine makes the same choices.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Final, TypeVar

from citadels.catan import pieces
from citadels.catan.board import CORNERS, TILE_CORNERS, ways_to_roll
from citadels.catan.engine import moves
from citadels.catan.engine.moves import Move
from citadels.catan.engine.scoring import longest_road_through
from citadels.catan.engine.view import View
from citadels.catan.game import Bot
from citadels.catan.graph import UNCOLOURED
from citadels.catan.pieces import RESOURCES, Bundle
from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError

_WORTH: Final = pieces.bundle(wood=10, brick=10, sheep=9, wheat=12, stone=11)
_FARTHEST_SITE: Final = 4


class Survey:
    """One seat's reading of one position. Each part is worked out when it is first needed."""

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
        return self._prospect(edge) + self._race_value(edge)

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
        if self.me.settlements_left and not self._has_site and any(map(self._prospect, roads)):
            return True
        return any(map(self._race_value, roads))

    @cached_property
    def goal(self) -> Bundle:
        """The cost of what to save for: the thing whose worth is best for the wait."""
        goals = []
        if self.me.cities_left and not self.table.cities.issuperset(self.buildings):
            goals.append((pieces.CITY_COST, 12))
        if self.me.settlements_left and self._has_site:
            goals.append((pieces.SETTLEMENT_COST, 13))
        if self.wants_road:
            goals.append((pieces.ROAD_COST, 5))
        if self.table.deck_size:
            goals.append((pieces.CARD_COST, 4))
        goals = goals or [(pieces.ROAD_COST, 1)]
        return max(goals, key=lambda goal: 10_000 * goal[1] // (40 + self._wait(goal[0])))[0]

    def missing(self, hand: Sequence[int]) -> int:
        """Count the cards that a hand lacks for the goal."""
        return sum(pieces.shortfall(hand, self.goal))

    def need(self, resource: int) -> int:
        """Rank a resource by how much we want one more card of it."""
        return 20 * (self.goal[resource] - self.hand[resource]) - self.income[resource]

    def _wait(self, cost: Bundle) -> int:
        """Guess how long the missing cards will take, by the dice or from the bank."""
        by_trade = sum(self.income) // 6 + 1
        lacking = pieces.shortfall(self.hand, cost)
        return sum(360 * lacking[kind] // (self.income[kind] + by_trade) for kind in RESOURCES)

    def _size(self, corner: int) -> int:
        return 2 if corner in self.table.cities else 1

    @cached_property
    def _has_site(self) -> bool:
        return bool(self.graph.settlement_sites(self.colour))

    def _prospect(self, edge: int) -> int:
        """Value the best site beyond an edge, halved for each further road that it takes."""
        graph = self.graph
        seen = set(graph.edges[edge])
        front = [end for end in graph.edges[edge] if not self._reaches(end)]
        best = 0
        for distance in range(_FARTHEST_SITE):
            beyond = []
            for corner in front:
                if not graph.site_fault(corner):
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

    def _race_value(self, edge: int) -> int:
        """Value a longer road when the award is within two roads, or ours and under threat."""
        rivals = [rival.road_length for rival in self.players if rival is not self.me]
        lead = self.me.road_length - max(pieces.LONGEST_ROAD_FROM - 1, *rivals)
        if not -1 <= lead <= 0 or len(self.buildings) < 3:
            return 0
        gain = longest_road_through(self.graph, self.colour, edge) - self.me.road_length
        return 12 * self.me.points * max(0, gain)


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
        self.crowded = sum(survey.hand) > pieces.HAND_LIMIT

    def make(self) -> Move | None:
        survey = self.survey
        match survey.table.ask:
            case "first settlement":
                return self._settlement()
            case "first road" | "free road":
                return self._road()
            case "roll":
                return (self._is_blocked() and self._any(moves.PlayKnight)) or moves.Roll()
            case "discard":
                return self._best(moves.Discard, lambda move: -survey.need(move.resource))
            case "robber":
                return self._best(moves.MoveRobber, lambda move: survey.robber_value(move.tile))
            case "steal":
                return self._best(moves.Steal, lambda move: survey.players[move.victim].points)
            case "answer":
                return (self._likes_offer() and self._any(moves.Accept)) or moves.Decline()
            case _:
                return self._build() or self._play_card() or self._trade() or self._spend()

    def _best(self, kind: type[M], value: Callable[[M], int]) -> M | None:
        return max(
            (move for move in self.options if isinstance(move, kind)), key=value, default=None
        )

    def _any(self, kind: type[M]) -> M | None:
        return self._best(kind, lambda _: 0)

    def _settlement(self) -> Move | None:
        return self._best(moves.BuildSettlement, lambda move: self.survey.corner_value(move.corner))

    def _road(self) -> Move | None:
        return self._best(moves.BuildRoad, lambda move: self.survey.road_value(move.edge))

    def _build(self) -> Move | None:
        survey = self.survey
        return (
            self._best(moves.BuildCity, lambda move: survey.corner_value(move.corner))
            or self._settlement()
            or (self._road() if self._can_spare(pieces.ROAD_COST) and survey.wants_road else None)
        )

    def _play_card(self) -> Move | None:
        survey = self.survey
        missing = survey.missing(survey.hand)
        plenty = self._best(
            moves.PlayYearOfPlenty, lambda move: -self._missing_after(get=move.cards)
        )
        if plenty and 0 < missing <= 2:
            return plenty
        monopoly = self._best(moves.PlayMonopoly, lambda move: self._held_by_others(move.resource))
        if monopoly and self._held_by_others(monopoly.resource) >= 5:
            return monopoly
        return self._any(moves.PlayRoadBuilding) or self._any(moves.PlayKnight)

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
            offer = self._best(moves.Offer, lambda move: move.give[give] + move.get[get])
            if offer and spare[give] > 1 and self._held_by_others(get):
                return offer
        if affordable < missing and not self.crowded:
            return None
        useful = [
            move
            for move in self.options
            if isinstance(move, moves.BankTrade)
            and spare[move.get] < 0
            and spare[move.give] >= survey.me.rates[move.give]
        ]
        return max(
            useful, key=lambda move: survey.need(move.get) - survey.need(move.give), default=None
        )

    def _spend(self) -> Move:
        card = (
            self._any(moves.BuyCard) if self._can_spare(pieces.CARD_COST) or self.crowded else None
        )
        return card or (self._road() if self.crowded else None) or moves.EndTurn()

    def _can_spare(self, cost: Bundle) -> bool:
        survey = self.survey
        return cost == survey.goal or self._missing_after(give=cost) == survey.missing(survey.hand)

    def _missing_after(self, give: Bundle = (0,) * 5, get: Bundle = (0,) * 5) -> int:
        hand = self.survey.hand
        return self.survey.missing([hand[kind] - give[kind] + get[kind] for kind in RESOURCES])

    def _held_by_others(self, resource: int) -> int:
        return (
            pieces.CARDS_PER_RESOURCE
            - self.survey.table.bank[resource]
            - self.survey.hand[resource]
        )

    def _is_blocked(self) -> bool:
        survey = self.survey
        return any(corner in survey.buildings for corner in TILE_CORNERS[survey.table.robber])

    def _likes_offer(self) -> bool:
        """Take a fair trade that helps, or a generous one that does no harm; never a leader's."""
        survey = self.survey
        assert survey.table.offer is not None
        get, give = survey.table.offer
        if survey.players[survey.table.current].points >= pieces.WINNING_POINTS - 2:
            return False
        progress = survey.missing(survey.hand) - self._missing_after(give, get)
        profit = sum(get) - sum(give)
        return progress >= 0 and profit >= 0 and progress + profit > 0


LEVELS: Final = ("random", "normal")


class RandomBot:
    """Picks any option, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Draw by the number of the move, so that a loaded game goes on as it would have."""
        self._chance.counter = view.moves_made
        return options[self._chance.below(len(options))]


def make_bot(level: str, seed: int, seat: int) -> Bot:
    """Make the bot for a seat of the game with this seed. Its dice tell nothing of the game's."""
    if level not in LEVELS:
        raise InputError(f"Catan has no bot {level!r}. Choose {' or '.join(LEVELS)}.")
    return NormalBot() if level == "normal" else RandomBot(derive_seed(seed, "bot", seat))
