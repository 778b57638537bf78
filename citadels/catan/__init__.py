"""Catan: a coloured graph, a hex board, and the whole game on top of them."""

from citadels.catan.board import Board
from citadels.catan.bots import make_bot
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.development import (
    BuyCard,
    PlayKnight,
    PlayMonopoly,
    PlayRoadBuilding,
    PlayYearOfPlenty,
)
from citadels.catan.engine.events import Event
from citadels.catan.engine.move import Move
from citadels.catan.engine.trade import Accept, BankTrade, Decline, Offer
from citadels.catan.engine.turns import Discard, EndTurn, MoveRobber, Roll, Steal
from citadels.catan.engine.view import View
from citadels.catan.errors import (
    CatanError,
    IllegalActionError,
    IllegalBuildPositionError,
    InsufficientResourcesError,
    NoMoreCardsError,
)
from citadels.catan.game import Decision, Game
from citadels.catan.graph import ColouredGraph
from citadels.catan.graph_file import read_graph
from citadels.catan.hexgrid import Direction, HexNode
from citadels.catan.pieces import Card, Resource, bundle
from citadels.catan.saves import SeatedGame, load_game, save_game

__all__ = [
    "Accept",
    "BankTrade",
    "Board",
    "BuildCity",
    "BuildRoad",
    "BuildSettlement",
    "BuyCard",
    "Card",
    "CatanError",
    "ColouredGraph",
    "Decision",
    "Decline",
    "Direction",
    "Discard",
    "EndTurn",
    "Event",
    "Game",
    "HexNode",
    "IllegalActionError",
    "IllegalBuildPositionError",
    "InsufficientResourcesError",
    "Move",
    "MoveRobber",
    "NoMoreCardsError",
    "Offer",
    "PlayKnight",
    "PlayMonopoly",
    "PlayRoadBuilding",
    "PlayYearOfPlenty",
    "Resource",
    "Roll",
    "SeatedGame",
    "Steal",
    "View",
    "bundle",
    "load_game",
    "make_bot",
    "read_graph",
    "save_game",
]
