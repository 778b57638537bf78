"""A hosted table, behind the same methods as one in this process."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic

from citadels.common.definition import AnyGame
from citadels.common.errors import InputError
from citadels.common.record.summaries import GameSummary
from citadels.common.table import AnyTable, Choice, E, Occupant, P, Q, Undo, Update
from citadels.online import protocol
from citadels.online.client import notices
from citadels.online.client.connection import Connection


class RemoteTable(Generic[P, E, Q]):
    """It stands as the last update that it was given, so that a client can pace the story."""

    hosted = True

    def __init__(
        self,
        game: AnyGame,
        connection: Connection,
        room: protocol.RoomMessage,
        match: protocol.MatchMessage[Any],
        first: Update[P, E, Q],
    ) -> None:
        self.room, self._match, self.number = room, match, match.number
        self.result: protocol.ResultMessage | None = None
        self._game, self._connection = game, connection
        self.latest, self._heard = first, match.heard
        self._events: list[E] = []
        self._undos: list[Undo] = []
        self.auto = False
        self.receive(first)

    def receive(self, update: Update[P, E, Q]) -> list[Undo]:
        """Move on to an update, and list the undos that are new in it."""
        self._events[update.since :] = update.events
        self.latest = update
        new = [undo for undo in update.undos if undo not in self._undos]
        self._undos += new
        return new

    def waiting_for(self) -> str:
        """Say who holds the game up, unless that is this client."""
        awaited = None if self.latest.question else self.latest.awaited
        return "" if awaited is None else str(notices.waiting_for(self.room, awaited))

    def seats(self) -> tuple[Occupant, ...]:
        if self.result is not None:
            return self.result.players
        return tuple(Occupant(view.bot, view.name) for view in self.room.seats)

    def people(self) -> list[int]:
        return [] if self.latest.seat is None else [self.latest.seat]

    def update(self, seat: int | None, since: int | None = None) -> Update[P, E, Q]:
        """Give this client's own update, as it has no other."""
        since = self._heard if since is None else since
        undos = tuple(undo for undo in self._undos if undo.after >= since)
        events = tuple(self._events[since:])
        return replace(self.latest, since=since, events=events, undos=undos, auto=self.auto)

    def acknowledge(self, seat: int | None, told: int) -> None:
        self._heard = told

    def submit(self, seat: int, version: int, choices: Sequence[Choice]) -> None:
        self._connection.ask(protocol.MoveRequest(version=version, choices=tuple(choices)))
        self._move_past(version)

    def preview(self, seat: int, version: int, choices: Sequence[Choice]) -> Any:
        request = protocol.PreviewRequest(version=version, choices=tuple(choices))
        return self._connection.ask(request, self._game.wire_types.update | None)

    def undo(self, seat: int, version: int) -> Any:
        undone = self._connection.ask(protocol.UndoRequest(version=version), Choice | None)
        self._move_past(version)
        return undone

    def advance(self) -> None:
        raise InputError("{waiting}. A hosted game runs on by itself.", waiting=self.waiting_for())

    def bar_onlookers(self) -> None:
        """Do nothing: others are looking."""

    def is_over(self) -> bool:
        return self.latest.over

    def game_summary(self) -> GameSummary:
        return self._finished().account

    def document(self) -> Any:
        return json.loads(self._finished().save)

    def info(self) -> Any:
        return self._match.info

    def who(self, seat: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
        return tuple(self._connection.ask(protocol.WhoRequest(), list[tuple[int, tuple[int, ...]]]))

    def hint(self, seat: int) -> Any:
        return self._connection.ask(protocol.HintRequest(), self._game.wire_types.hint)

    def picks(self) -> Any:
        kind = self._game.wire_types.picks
        return self._look_back(protocol.PicksRequest(), kind, lambda table: table.picks())

    def review(self, seat: int, progress: Callable[[float], None] = lambda _: None) -> Any:
        request, kind = protocol.ReviewRequest(seat=seat), self._game.wire_types.review
        return self._look_back(request, kind, lambda table: table.review(seat, progress))

    def set_debug(self, seat: int | None, debug: bool) -> None:
        raise InputError("A hosted table has no debug.")

    def _look_back(
        self, request: protocol.Request, kind: Any, here: Callable[[AnyTable], object]
    ) -> Any:
        """Work it out from the save. If that needs the game's plugins, ask the server."""
        if self.result is not None:
            try:
                return here(self._game.load(self.result.save))
            except InputError:
                if self._connection.offline_since is not None:
                    raise
        return self._connection.ask(request, kind)

    def _finished(self) -> protocol.ResultMessage:
        if self.result is None:
            raise InputError(
                "A save holds every secret, so it waits for the end. The server keeps the game."
            )
        return self.result

    def _move_past(self, version: int) -> None:
        """Take the update that a move of ours has brought. It came before the answer."""
        inbox = self._connection.inbox
        for message in list(inbox):
            if self.latest.version > version or isinstance(message, protocol.MatchMessage):
                return
            if isinstance(message, protocol.ResultMessage) and message.match == self.number:
                self.result = message
            elif isinstance(message, protocol.UpdateMessage):
                inbox.remove(message)
                self.receive(message.update)
