"""Saves: a game as a JSON document, and back. In a save, seats and places count from 1."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from citadels.catan.engine.board import SPIRAL, Board
from citadels.catan.engine.graph import UNCOLOURED
from citadels.catan.engine.moves import put_city, put_road, put_settlement
from citadels.catan.engine.pieces import CARDS, RESOURCES, Bundle, Card
from citadels.catan.engine.state import PlayerState, Proposal, State, Step
from citadels.catan.game import Game, game_chance
from citadels.catan.players.bots import LEVELS
from citadels.catan.storage.validation import check_box, check_sense
from citadels.common.errors import InputError
from citadels.common.files.documents import check_envelope, envelope, read_document, write_save
from citadels.common.files.schemas import FieldError, check_schema, in_file, require
from citadels.common.text import listed

HUMAN: Final = "human"
FORMAT: Final = 3

_RESOURCE_NAMED: Final = {str(resource): resource for resource in RESOURCES}
_CARD_NAMED: Final = {str(card): card for card in CARDS}


class SeatedGame(NamedTuple):
    """A game, and who plays each seat: "human", or a bot's level."""

    game: Game
    played_by: tuple[str, ...]


def save_game(name: str | Path, seated: SeatedGame, *, force: bool = False) -> Path:
    """Write a save. Only an earlier save is replaced, unless `force` is given."""
    seats = len(seated.game.state.players)
    if len(seated.played_by) != seats or not {*seated.played_by} <= {HUMAN, *LEVELS}:
        known = listed([HUMAN, *LEVELS], "or")
        raise InputError(f"played_by must name {known} for each of the {seats} seats.")
    return write_save(name, to_document(seated), force)


def load_game(name: str | Path) -> SeatedGame:
    """Read a save, or raise `InputError` with the field and the cause."""
    return from_document(read_document(name), str(name))


def to_document(seated: SeatedGame) -> dict[str, Any]:
    """Put all of a game into JSON's types."""
    state = seated.game.state
    board, offer, seed = state.board, state.offer, seated.game.seed
    return {
        **envelope("catan", summary(state), FORMAT),
        **({"secret": f"{seed:064x}"} if state.chance.keyed else {"seed": seed}),
        "draws": state.chance.counter,
        "moves": state.moves_made,
        "simple": state.simple,
        "offers": state.offers_allowed,
        "tiles": ["desert" if tile is None else str(tile) for tile in board.resources],
        "counters": [board.counters[tile] for tile in SPIRAL if board.counters[tile]],
        "harbours": ["any" if harbour is None else str(harbour) for harbour in board.harbours],
        "robber": state.robber + 1,
        "bank": _named(state.bank),
        "deck": [str(card) for card in reversed(state.deck)],
        "players": [_player(state, seat, who) for seat, who in enumerate(seated.played_by)],
        "longest_road": _shifted(state.longest_road, +1),
        "largest_army": _shifted(state.largest_army, +1),
        "winner": _shifted(state.winner, +1),
        "turn": state.turn,
        "bought": [str(card) for card in state.bought],
        "card_played": state.card_played,
        "offers_made": state.offers_made,
        "offer": offer and {"give": _named(offer[0]), "get": _named(offer[1])},
        "counter_offer": state.counter_offer and _written_proposal(state.counter_offer),
        "pending": [{"ask": ask, "player": seat + 1} for ask, seat in reversed(state.pending)],
    }


def from_document(document: Mapping[str, Any], source: str) -> SeatedGame:
    """Make the game of a document from the file `source`, checked for shape and for sense."""
    check_envelope(document, "catan", source, FORMAT)
    with in_file(source):
        document = _migrated(document)
        check_schema(document, "catan-save.schema.json")
        game = restore(document)
    return SeatedGame(game, tuple(player["played_by"] for player in document["players"]))


def _migrated(document: Mapping[str, Any]) -> Mapping[str, Any]:
    """Bring a document up to the newest format."""
    if document["format"] > 1:
        return {**document, "format": FORMAT}
    require("counter_offer" not in document, "format 1 has no such field.", "counter_offer")
    return {**document, "format": FORMAT, "counter_offer": None}


def restore(document: Mapping[str, Any]) -> Game:
    """Make the game of a document that fits the schema, which lets `3.0` stand for 3."""
    keyed, turn, offer = "secret" in document, int(document["turn"]), document["offer"]
    require(keyed or "seed" in document, "the key 'seed' is missing.")
    require(not (keyed and "seed" in document), "cannot go with a seed.", "secret")
    seed = int(document["secret"], 16) if keyed else int(document["seed"])
    land = [_RESOURCE_NAMED.get(name) for name in document["tiles"]]
    harbours = [_RESOURCE_NAMED.get(name) for name in document["harbours"]]
    counters = [int(counter) for counter in document["counters"]]
    check_box(land, counters, harbours, simple=document["simple"])
    players = [
        PlayerState(list(_counted(each["hand"])), _tally(each["cards"]), _tally(each["played"]))
        for each in document["players"]
    ]
    state = State(
        Board.lay(land, counters, harbours),
        players,
        game_chance(seed, int(document["draws"]), keyed=keyed),
        robber=int(document["robber"]) - 1,
        deck=_cards(document["deck"][::-1]),
        pending=[Step(step["ask"], int(step["player"]) - 1) for step in document["pending"][::-1]],
        simple=document["simple"],
        offers_allowed=document["offers"],
        bank=list(_counted(document["bank"])),
        longest_road=_shifted(document["longest_road"], -1),
        largest_army=_shifted(document["largest_army"], -1),
        winner=_shifted(document["winner"], -1),
        moves_made=int(document["moves"]),
        turn=turn,
        current=max(0, turn - 1) % len(players),
        bought=_cards(document["bought"]),
        card_played=document["card_played"],
        offers_made=int(document["offers_made"]),
        offer=offer and (_counted(offer["give"]), _counted(offer["get"])),
        counter_offer=document["counter_offer"] and _read_proposal(document["counter_offer"]),
    )
    _put_pieces(state, document["players"])
    check_sense(state)
    return Game(state, seed)


def summary(state: State) -> str:
    """Tell a game apart from others in a list, without a secret."""
    points = "-".join(str(state.public_points(seat)) for seat in range(len(state.players)))
    stage = f"turn {state.turn}" if state.turn else "set-up"
    kind = "Simple Catan" if state.simple else "Catan"
    return f"{kind}, {len(state.players)} players, {stage}, points {points}"


def _player(state: State, seat: int, played_by: str) -> dict[str, Any]:
    player, graph = state.players[seat], state.graph
    return {
        "played_by": played_by,
        "hand": _named(player.hand),
        "cards": [str(card) for card in CARDS for _ in range(player.cards[card])],
        "played": [str(card) for card in CARDS for _ in range(player.played[card])],
        "roads": [edge + 1 for edge, colour in enumerate(graph.edge_colours) if colour == seat + 1],
        "settlements": [corner + 1 for corner in state.settlements(seat)],
        "cities": [n + 1 for n in sorted(state.cities) if graph.vertex_colours[n] == seat + 1],
    }


def _put_pieces(state: State, players: Sequence[Mapping[str, Any]]) -> None:
    """Build as in play, so that production, harbours and road lengths need not be saved."""
    for kind in ("cities", "settlements", "roads"):
        for seat, player in enumerate(players):
            for number in map(int, player[kind]):
                if kind != "roads":
                    if fault := state.graph.site_fault(number - 1):
                        raise FieldError(f"corner {number}: {fault}", "players", seat, kind)
                    put_settlement(state, seat, number - 1)
                    if kind == "cities":
                        put_city(state, seat, number - 1)
                elif state.graph.edge_colours[number - 1] == UNCOLOURED:
                    put_road(state, seat, number - 1)
                else:
                    raise FieldError(f"edge {number} has two roads.", "players", seat, kind)


def _written_proposal(proposal: Proposal) -> dict[str, Any]:
    return {"player": proposal.seat + 1, "give": _named(proposal.give), "get": _named(proposal.get)}


def _read_proposal(written: Mapping[str, Any]) -> Proposal:
    return Proposal(int(written["player"]) - 1, _counted(written["give"]), _counted(written["get"]))


def _named(counts: Sequence[int]) -> dict[str, int]:
    return dict(zip(_RESOURCE_NAMED, counts, strict=True))


def _counted(named: Mapping[str, int]) -> Bundle:
    return tuple(int(named.get(name, 0)) for name in _RESOURCE_NAMED)


def _cards(names: list[str]) -> list[Card]:
    return [_CARD_NAMED[name] for name in names]


def _tally(names: list[str]) -> list[int]:
    return [names.count(name) for name in _CARD_NAMED]


def _shifted(seat: int | None, by: int) -> int | None:
    return None if seat is None else int(seat) + by
