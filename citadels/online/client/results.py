"""Putting finished games into this machine's record, and telling the server that they are safe."""

from citadels.common.exits import stops_deferred
from citadels.common.record.journal import Entered
from citadels.common.record.profiles import entered_lines
from citadels.common.terminal.shell import AnyShell
from citadels.common.wording import Text, sentences
from citadels.online import protocol
from citadels.online.client.connection import Connection


class Results:
    """A result is kept as soon as it has come, however far behind the story on the screen is."""

    def __init__(self, shell: AnyShell, connection: Connection) -> None:
        self._shell, self._connection = shell, connection
        self._entered: dict[int, Entered | None] = {}  # By match. None could not be kept.
        self._answered: list[protocol.ResultMessage] = []
        self._told: set[int] = set()

    @property
    def are_all_safe(self) -> bool:
        """Whether the server has nothing more that this person needs."""
        return None not in self._entered.values()

    def keep_those_in_the_inbox(self) -> None:
        """Keep the results that are still to be shown."""
        for message in list(self._connection.inbox):
            if isinstance(message, protocol.ResultMessage):
                self.keep(message)

    def keep(self, result: protocol.ResultMessage) -> None:
        """Keep a result of this person's own, once. Each time that it comes, it gets a receipt."""
        if result.seat is None or any(result is each for each in self._answered):
            return
        self._answered = [each for each in self._answered if each.match != result.match] + [result]
        with stops_deferred():
            if self._entered.get(result.match) is None:
                self._entered[result.match] = self._shell.keep_hosted(
                    result.account, result.seat, result.save, result.ended
                )
            if self._entered[result.match] is not None:
                self._connection.send(protocol.ReceiptRequest(match=result.match))

    def tell_of_earlier(self, result: protocol.ResultMessage) -> None:
        """Sum up a game whose end has not been shown, and will not be."""
        if result.seat is not None and result.match not in self._told:
            ended = Text(
                "Game {number} at this table ended while you were away.", number=result.match
            )
            self._shell.screen.heading(sentences(ended, result.text), hang=0)
            self.tell_how_it_counts(result)

    def tell_how_it_counts(self, result: protocol.ResultMessage) -> None:
        """Say what a game has done to the record."""
        self.keep(result)
        self._told.add(result.match)
        if (entered := self._entered.get(result.match)) and self._shell.prompt.terminal:
            self._shell.screen.say(*entered_lines(entered))
