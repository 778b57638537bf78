"""What must hold of any game, so that whatever loads can be played to the end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from citadels.catan.board import COUNTERS, HARBOURS, LAND
from citadels.catan.engine.scoring import holder_of
from citadels.catan.engine.state import State, Step
from citadels.catan.engine.trade import Offer
from citadels.catan.engine.turns import discard_steps, set_up_steps
from citadels.catan.errors import CatanError
from citadels.catan.island import CORNERS, EDGES
from citadels.catan.pieces import (
    CARDS,
    CARDS_PER_RESOURCE,
    DECK,
    HAND_LIMIT,
    LARGEST_ARMY_FROM,
    LONGEST_ROAD_FROM,
    RESOURCES,
    ROADS,
    TURN_LIMIT,
    WINNING_POINTS,
    Card,
    Resource,
)

Field = tuple[str | int, ...]


class NonsenseError(Exception):
    """A state that no game reaches. `field` is where a save shows it."""

    def __init__(self, field: Field, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause


def check_box(
    land: Sequence[Resource | None],
    counters: Sequence[int],
    harbours: Sequence[Resource | None],
    *,
    simple: bool,
) -> None:
    """Refuse a board that is not made of the pieces in the box."""
    if Counter(land) != Counter(LAND):
        cause = "must be 4 each of wood, sheep and wheat, 3 each of brick and stone, and a desert."
        raise NonsenseError(("tiles",), cause)
    if Counter(counters) != Counter(COUNTERS):
        raise NonsenseError(("counters",), "must be one 2, one 12, and two of each other number.")
    if Counter(harbours) != Counter(() if simple else HARBOURS):
        wanted = "empty in the simple game" if simple else "4 'any' and one for each resource"
        raise NonsenseError(("harbours",), f"must be {wanted}.")


def check_sense(state: State) -> None:
    """Raise `NonsenseError` for the first invariant that a state breaks."""
    _check_cards(state)
    for seat in range(len(state.players)):
        _check_network(state, seat)
    _check_awards(state)
    _check_ending(state)
    _check_this_turn(state)
    if state.turn == 0:
        _check_set_up(state)
    elif state.pending and not _questions_fit(state):
        ask, seat = state.pending[-1]
        cause = f"the questions, from '{ask}' for player {seat + 1} on, do not fit this position."
        raise NonsenseError(("pending",), cause)


def _check_cards(state: State) -> None:
    for kind in RESOURCES:
        found = state.bank[kind] + sum(player.hand[kind] for player in state.players)
        if found != CARDS_PER_RESOURCE:
            cause = f"the bank and the hands hold {found} {kind}, not {CARDS_PER_RESOURCE}."
            raise NonsenseError(("bank", str(kind)), cause)
    for card in CARDS:
        found = state.deck.count(card) + sum(p.cards[card] + p.played[card] for p in state.players)
        wanted = 0 if state.simple else DECK[card]
        if found != wanted:
            cause = f"the deck and the players have {found} '{card}' cards, not {wanted}."
            raise NonsenseError(("deck",), cause)
    for seat, player in enumerate(state.players):
        if player.played[Card.VICTORY_POINT]:
            raise NonsenseError(("players", seat, "played"), "a victory point is never played.")


def _check_network(state: State, seat: int) -> None:
    """Each road leads back to a building, and each building has a road."""
    graph, colour = state.graph, seat + 1
    roads = {edge for edge in EDGES if graph.edge_colours[edge] == colour}
    buildings = _buildings(state, seat)
    bare = [corner for corner in buildings if roads.isdisjoint(graph.links[corner].values())]
    awaited = state.pending[-1:] == [Step("first road", seat)]
    if len(bare) > awaited:
        raise NonsenseError(("players", seat, "roads"), f"none leads to corner {bare[0] + 1}.")
    if state.turn and len(buildings) < 2:
        cause = "every player has at least two buildings after the set-up."
        raise NonsenseError(("players", seat, "settlements"), cause)
    reached = buildings
    for corner in reached:
        for neighbour, edge in graph.links[corner].items():
            if edge in roads:
                roads.remove(edge)
                reached.append(neighbour)
    if roads:
        cause = f"the road on edge {min(roads) + 1} leads to none of this player's buildings."
        raise NonsenseError(("players", seat, "roads"), cause)


def _buildings(state: State, seat: int) -> list[int]:
    return [corner for corner in CORNERS if state.graph.vertex_colours[corner] == seat + 1]


def _check_awards(state: State) -> None:
    lengths = [player.road_length for player in state.players]
    armies = [player.played[Card.KNIGHT] for player in state.players]
    for field, holder, sizes, least in (
        ("longest_road", state.longest_road, lengths, LONGEST_ROAD_FROM),
        ("largest_army", state.largest_army, armies, LARGEST_ARMY_FROM),
    ):
        if holder is not None and holder >= len(sizes):
            raise NonsenseError((field,), f"there is no player {holder + 1}.")
        if holder_of(sizes, holder, least) != holder:
            cause = f"it goes to the best from {least} up, and the players have {sizes}."
            raise NonsenseError((field,), cause)


def _check_ending(state: State) -> None:
    points = state.points(state.current)
    if state.winner != (state.current if points >= WINNING_POINTS else None):
        cause = (
            f"the player on turn wins with {WINNING_POINTS} points, "
            f"and player {state.current + 1} is on turn with {points}."
        )
        raise NonsenseError(("winner",), cause)
    if state.pending and state.winner is not None:
        raise NonsenseError(("pending",), "must be empty, since the game is won.")
    if not state.pending and state.winner is None and state.turn < TURN_LIMIT:
        raise NonsenseError(("pending",), "is empty, but the game is not over.")


def _check_this_turn(state: State) -> None:
    player = state.players[state.current]
    if any(state.bought.count(card) > player.cards[card] for card in CARDS):
        raise NonsenseError(("bought",), "the player on turn does not hold these cards.")
    if state.bought and Step("roll", state.current) in state.pending:
        raise NonsenseError(("bought",), "nothing is bought before the roll.")
    if state.card_played and not any(player.played):
        raise NonsenseError(("card_played",), "the player on turn has never played a card.")
    if (state.offer is not None) != any(step.ask == "answer" for step in state.pending):
        raise NonsenseError(("offer",), "must be given just while an 'answer' is pending.")
    if state.offer is not None:
        try:
            Offer(*state.offer).check(state, state.current)
        except CatanError as error:
            raise NonsenseError(("offer",), f"it could not have been made: {error}") from None


def _check_set_up(state: State) -> None:
    steps = set_up_steps(len(state.players))
    if state.pending != steps[: len(state.pending)]:
        raise NonsenseError(("pending",), "in turn 0 it must be the rest of the set-up, in order.")
    done = steps[len(state.pending) :]
    for seat, player in enumerate(state.players):
        wanted = done.count(Step("first settlement", seat)), done.count(Step("first road", seat))
        if (len(state.settlements(seat)), ROADS - player.roads_left) != wanted:
            cause = "at this point of the set-up, settlements must be {} and roads {}."
            raise NonsenseError(("players", seat), cause.format(*wanted))
        if sum(player.hand) > (3 if wanted[0] == 2 else 0):
            cause = "in the set-up only the second settlement earns cards, and at most 3."
            raise NonsenseError(("players", seat, "hand"), cause)
    if state.cities or len(state.deck) < (0 if state.simple else sum(DECK)):
        raise NonsenseError(("turn",), "no one has a city or a development card in the set-up.")


def _questions_fit(state: State) -> bool:
    """Say whether the open questions are a turn, and at most one interruption of it."""
    seat = state.current
    turn, *rest = state.pending
    rolled = rest[:1] != [Step("roll", seat)]
    rest = rest if rolled else rest[1:]
    if turn != Step("turn", seat) or any(step.seat >= len(state.players) for step in rest):
        return False
    if rest in ([Step("robber", seat)], [Step("steal", seat)]):
        has_choice = rest[0].ask == "robber" or len(state.victims(seat)) > 1
        return has_choice and (rolled or state.card_played)
    if rest in ([Step("free road", seat)], [Step("free road", seat)] * 2):
        has_roads = state.players[seat].roads_left >= len(rest)
        return state.card_played and has_roads and bool(state.graph.road_sites(seat + 1))
    if rest[:1] == [Step("robber", seat)]:
        return rolled and _discards_fit(state, rest[1:])
    answers = [Step("answer", other) for other in reversed(state.others(seat))]
    to_one = len(rest) == 1 and rest[0] in answers
    return not rest or (rolled and (to_one or rest == answers[: len(rest)]))


def _discards_fit(state: State, steps: list[Step]) -> bool:
    """The next player may be part of the way through; those after have not begun."""
    loser = steps[-1].seat
    order = [state.current, *state.others(state.current)]
    left = steps.count(Step("discard", loser))
    kept = sum(state.players[loser].hand) - left
    later = discard_steps(state, order[order.index(loser) + 1 :])
    return steps == later + [Step("discard", loser)] * left and kept >= max(left, HAND_LIMIT / 2)
