"""Catan, as a `Table` plays it."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from citadels.catan.engine import events
from citadels.catan.engine.moves import (
    Accept,
    BankTrade,
    Decline,
    Discard,
    Move,
    Offer,
    PlayCard,
    Steal,
)
from citadels.catan.engine.pieces import RESOURCES, Card, in_words
from citadels.catan.engine.state import State
from citadels.catan.game import Bot, Game, haggles
from citadels.catan.players.bots import NormalBot, make_bot
from citadels.catan.players.trading import could_counter
from citadels.catan.presenting.manual import MOVES
from citadels.catan.presenting.narration import LogLine, narrate
from citadels.catan.presenting.notation import as_typed, label, parse_moves, place_name, split_words
from citadels.catan.presenting.updates import (
    EventView,
    Holdings,
    Option,
    PlayerView,
    Position,
    QuestionView,
    TableView,
)
from citadels.catan.storage.log import to_log
from citadels.catan.storage.saves import HUMAN, SeatedGame, summary, to_document
from citadels.common.command_line import spread_bots
from citadels.common.errors import InputError
from citadels.common.record.summaries import HINT, SeatResult
from citadels.common.table import Choice, Seat, Table, places
from citadels.common.text import quoted

_REVEALING: Final = (
    events.Rolled,
    events.Bought,
    events.Stole,
    events.Seized,
    events.Offered,
    events.Countered,
)
_RETOLD_AFTER_A_LOAD: Final = 3
_WHY_NO_UNDO: Final = {
    "": "There is no move to take back.",
    "shown": "Your last move showed you something new, so it stands.",
    "passed": "Play has gone on since your last move, so it stands.",
}


class CatanTable(Table[Game, Position, EventView, QuestionView]):
    """It pauses before each of the bots' turns. A choice is a command, and may be several moves."""

    def __init__(
        self,
        game: Game,
        played_by: Sequence[str],
        levels: Sequence[str],
        lines: Sequence[LogLine] = (),
    ) -> None:
        """`levels`, if there are any, replace the bots: one for all, or one a seat."""
        bots = [who for who in played_by if who != HUMAN]
        named = iter(spread_bots(levels, len(bots)) if levels else bots)
        seats = [Seat(None if who == HUMAN else next(named)) for who in played_by]
        self._game = game
        made = {n: self._make_bot(seat.bot, n) for n, seat in enumerate(seats) if seat.bot}
        heard = max(0, len(lines) - _RETOLD_AFTER_A_LOAD)
        super().__init__(game, seats, made, [heard] * (len(seats) + 1))
        self._lines = list(lines)
        self._moved: list[int] = []
        self.most_offers: int | None = None  # In a turn. A server sets it, as it stores each.

    def _make_bot(self, name: str, seat: int) -> Bot:
        """Make a bot for a seat. Its random stream is keyed if the game's is."""
        return make_bot(name, self._game.seed, seat, self._game.state.chance.keyed)

    make_bot = _make_bot

    def hint(self, seat: int) -> str:
        """Give the `normal` bot's move as a command, and say where its place is."""
        if seat is None or seat != self._awaited(self._game):
            raise InputError("You have nothing to decide now.")
        self.unrate(HINT)
        trial, lost = self._game.copy(), [0] * len(RESOURCES)
        while (decision := trial.decision()) and decision.seat == seat:
            move = NormalBot().choose(trial.view(seat), decision.options)
            if not isinstance(move, Discard):
                break
            lost[move.resource] += 1
            trial.apply(move)
        if any(lost):
            return f"discard {in_words(lost)}"
        place = place_name(trial.state.board, move)
        return as_typed(move) + (f" ({place})" if place else "")

    def seated(self) -> SeatedGame:
        """Give the game itself and its players, for the table's host alone."""
        return SeatedGame(self._game, tuple(seat.bot or HUMAN for seat in self._seats))

    def document(self) -> dict[str, Any]:
        return to_document(self.seated()) | {"log": to_log(self._lines)}

    def _identity(self) -> tuple[object, object]:
        state, position = self._game.state, to_document(self.seated())
        return [self._game.seed, len(state.players), state.simple], position

    def _finishes(self) -> Sequence[SeatResult]:
        points = self._game.scores()
        placed = places(points, self._game.winner)
        return [
            SeatResult("", seat.bot, placed[at], points[at]) for at, seat in enumerate(self._seats)
        ]

    def log(self) -> list[LogLine]:
        return self._lines

    def moves(self) -> list[int]:
        return self._moved

    def set_state(self, state: State) -> None:
        self._game.state = state

    def _seen(self, entry: int, seat: int | None) -> EventView:
        told = self._lines[entry]
        brief = told.briefs.get(seat) or told.briefs.get(None, "")
        private = seat in told.knowers
        return EventView(told.secret if private else told.text, private, brief)

    def _position(self, game: Game, seat: int | None) -> Position:
        view, state = game.view(seat or 0), game.state
        graph, own = state.graph, None
        if seat is not None:
            sites = tuple(graph.road_sites(seat + 1)), tuple(graph.settlement_sites(seat + 1))
            own = Holdings(seat, view.hand, view.cards, view.new_cards, *sites)
        victory_cards = [
            player.cards[Card.VICTORY_POINT] if owner == seat or self._has_ended(game) else 0
            for owner, player in enumerate(state.players)
        ]
        return Position(
            summary(state),
            view.board,
            tuple(graph.vertex_colours),
            tuple(graph.edge_colours),
            TableView(*view.table()),
            tuple(PlayerView(*player) for player in view.players()),
            tuple(victory_cards),
            own,
            game.winner,
        )

    def _question(self, game: Game) -> QuestionView:
        decision = game.decision()
        assert decision is not None
        return QuestionView(decision.ask, tuple(map(_option, decision.options)))

    def _awaited(self, game: Game) -> int | None:
        decision = game.decision()
        if decision is None or decision.seat in self._bots or self._spared(game):
            return None
        return decision.seat

    def _spared(self, game: Game) -> bool:
        """Tell whether a person is offered a trade that they cannot pay, and that is no secret."""
        decision = game.decision()
        if decision is None or decision.ask != "answer":
            return False
        seat, _, options = decision
        view = game.view(seat)
        return not any(view.hand) or (self._is_formality(seat, options) and not could_counter(view))

    def _has_ended(self, game: Game) -> bool:
        return not game.state.pending

    def _movers(self) -> Iterable[int]:
        return reversed(self._moved)

    def _bots_choice(self, game: Game, bot: Bot) -> tuple[Move, Choice]:
        move = _move_of(bot, game)
        return move, Choice(as_typed(move))

    def _moves_meant(self, game: Game, seat: int, choice: Choice) -> Sequence[Move]:
        command, *words = split_words(choice.option) or [""]
        if command not in MOVES:
            raise InputError(f"{quoted(choice.option)} is not a move.")
        moves, most = parse_moves(command, words, game.view(seat)), self.most_offers
        if most and game.state.offers_made >= most and any(isinstance(m, Offer) for m in moves):
            raise InputError(f"A turn has at most {most} offers at a hosted table.")
        return moves

    def _reveals(self, trial: Game, seat: int, move: Move) -> bool:
        return any(isinstance(event, _REVEALING) for event in trial.apply(move))

    def _play(self, seat: int, moves: Sequence[Move]) -> None:
        game = self._game
        self._add_checkpoint()
        happened = [event for move in moves for event in game.apply(move)]
        self._lines += narrate(game.state.board, happened)
        self._moved.append(seat)
        answered = isinstance(moves[-1], Accept | Decline)
        passed_on = answered or isinstance(happened[-1], events.TurnBegan)
        if any(isinstance(event, _REVEALING) for event in happened):
            self._make_final("shown")
        elif passed_on or self._awaited(game) != seat:
            self._make_final("passed")

    def _advance(self) -> None:
        """Play to the end of a turn, or to a person's question."""
        game = self._game
        happened: list[events.Event] = []
        while (decision := game.decision()) and self._awaited(game) is None:
            happened += game.apply(_move_of(self._bots.get(decision.seat), game))
            if decision.ask == "first road" or isinstance(happened[-1], events.TurnBegan):
                break
        self._lines += narrate(game.state.board, happened)

    def _take_back(self, seat: int) -> tuple[Sequence[int], None]:
        if not self.checkpoints or self._moved[-1] != seat:
            raise InputError(_WHY_NO_UNDO[self.finality])
        return self._go_back(), None


def _move_of(bot: Bot | None, game: Game) -> Move:
    """Give a bot's move, or the only one of a person who is spared the question."""
    decision = game.decision()
    assert decision is not None
    if bot is None or (len(decision.options) == 1 and not (game.state.offer and haggles(bot))):
        return decision.options[0]
    return bot.choose(game.view(decision.seat), decision.options)


def _option(move: Move) -> Option:
    typed = as_typed(move)
    return Option(
        typed,
        typed.partition(" ")[0],
        label(move),
        card=move.card if isinstance(move, PlayCard) else None,
        sold=move.give if isinstance(move, BankTrade) else None,
        victim=move.victim if isinstance(move, Steal) else None,
    )
