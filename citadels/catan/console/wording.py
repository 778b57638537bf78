"""The names of players and places, and each move as a person would type it."""

from __future__ import annotations

from collections.abc import Iterable

from citadels.catan.board import Board
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.development import BuyCard, PlayCard, PlayMonopoly, PlayYearOfPlenty
from citadels.catan.engine.move import Move
from citadels.catan.engine.trade import Accept, BankTrade, Decline, Offer
from citadels.catan.engine.turns import Discard, EndTurn, MoveRobber, Roll, Steal
from citadels.catan.island import CORNER_TILES, TILE_EDGES, TILES
from citadels.catan.pieces import in_words
from citadels.common.text import listed

_BARE_WORDS = {Roll: "roll", EndTurn: "end", BuyCard: "buy", Accept: "yes", Decline: "no"}


def player(seat: int) -> str:
    """Name a seat."""
    return f"Player {seat + 1}"


def label(move: Move) -> str:
    """Give the label of a move's place on the board, which is also a way to type the move."""
    match move:
        case BuildRoad(edge):
            return f"r{edge + 1}"
        case BuildSettlement(corner):
            return f"s{corner + 1}"
        case BuildCity(corner):
            return f"c{corner + 1}"
        case MoveRobber(tile):
            return f"t{tile + 1}"
    return ""


def as_typed(move: Move) -> str:
    """Write a move as a command."""
    match move:
        case BuildRoad():
            return f"road {label(move)}"
        case BuildSettlement():
            return f"settlement {label(move)}"
        case BuildCity():
            return f"city {label(move)}"
        case MoveRobber():
            return f"robber {label(move)}"
        case Steal(victim):
            return f"steal {victim + 1}"
        case Discard(resource):
            return f"discard {resource}"
        case BankTrade(give, get):
            return f"trade {give} for {get}"
        case Offer(give, get):
            return f"offer {in_words(give)} for {in_words(get)}"
        case PlayMonopoly(resource):
            return f"play monopoly {resource}"
        case PlayYearOfPlenty(first, second):
            return f"play year of plenty {first} {second}"
        case PlayCard():
            return f"play {move.card}"
    return _BARE_WORDS[type(move)]


def place_name(board: Board, move: Move) -> str:
    """Say where a move's place is, if it has one."""
    match move:
        case BuildRoad(edge):
            return edge_name(board, edge)
        case BuildSettlement(corner) | BuildCity(corner):
            return corner_name(board, corner)
        case MoveRobber(tile):
            return tile_name(board, tile)
    return ""


def tile_name(board: Board, tile: int) -> str:
    """Name a tile as the picture shows it: `wheat 8`."""
    resource = board.resources[tile]
    return "the desert" if resource is None else f"{resource} {board.counters[tile]}"


def corner_name(board: Board, corner: int) -> str:
    """Name a corner by its tiles and its harbour."""
    names = _tile_names(board, CORNER_TILES[corner])
    if corner in board.harbour_corners:
        harbour = board.harbour_corners[corner]
        names.append("a 3:1 harbour" if harbour is None else f"the {harbour} harbour")
    return f"at {listed(names)}"


def edge_name(board: Board, edge: int) -> str:
    """Name an edge by what lies on its two sides."""
    sides = _tile_names(board, (tile for tile in TILES if edge in TILE_EDGES[tile]))
    return f"between {listed([*sides, 'the sea'][:2])}"


def _tile_names(board: Board, tiles: Iterable[int]) -> list[str]:
    return [tile_name(board, tile) for tile in tiles]
