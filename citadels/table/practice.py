"""A lesson or a puzzle at a table: the one driver under the terminal and the page."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from citadels.common.errors import InputError
from citadels.common.table import Choice
from citadels.common.wording import Text
from citadels.players import Player
from citadels.presenting.updates import Snapshot
from citadels.storage.records import SeatedGame
from citadels.table.adapter import CitadelsTable


class PracticeTable(CitadelsTable):
    """One person's attempt, which ends with the round that it starts in."""

    title: Text
    introduction: tuple[Text, ...]
    has_next: bool
    spoilt = False  # The answer or the others' hands have been shown.

    def __init__(self, seated: SeatedGame, bots: Mapping[int, Player]) -> None:
        seated.auto = True
        super().__init__(seated, bots)
        [self.learner] = self.people()
        self._round = self.game.state.round

    def attempt_is_over(self) -> bool:
        """Tell whether the round has been played to its end."""
        state = self.game.state
        if self.is_over() or state.round > self._round:
            return True
        # After the last call, a complete city still leads to the game's end.
        all_called = state.called >= len(state.rules.characters)
        return self.awaited() is None and all_called and not state.completed

    def replay(self, moves: Iterable[str]) -> None:
        """Make the person's moves, by their ids, with all that happens before and after each."""
        self._advance_to_learner()
        for move in moves:
            if self.attempt_is_over():
                raise InputError("The round is over.")
            self.submit(self.learner, self.version, [Choice(move)])
            self.acknowledge(self.learner, self.update(self.learner).told)
            self._advance_to_learner()

    def _advance_to_learner(self) -> None:
        while self.awaited() != self.learner and not self.attempt_is_over():
            self.advance()

    @abstractmethod
    def tip(self) -> Text:
        """Give the advice for this moment, if there is any."""

    @abstractmethod
    def verdict(self) -> tuple[Text, ...]:
        """Say, in paragraphs, how an attempt that is over went."""

    def has_failed(self) -> bool:
        """Tell whether an attempt that is over calls for another."""
        return self.is_over() and self.game.result().winner != self.learner

    def is_solved(self) -> bool:
        """Tell whether the attempt belongs in the record."""
        return False

    def answer(self) -> tuple[Snapshot, ...]:
        """Give the solution's moves, each with its question. That spoils the attempt."""
        return ()
