"""One table at the keyboard: who is told what, when the keyboard changes hands, and the pace.

One person hears everything as it happens. Several people in a terminal take turns at it: the one
at the keyboard hears, and each catches up on sitting down. In plain mode they share one output,
so the computer's turns are told as to an onlooker, and each hears their secrets on being asked.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Final, Generic

from citadels.common.errors import InputError
from citadels.common.lines import Line, Part
from citadels.common.record.journal import is_still_rated
from citadels.common.record.ratings import bot_ratings
from citadels.common.table import Choice, E, Names, P, Q, TableAccess, Update
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.terminal.screen import Screen
from citadels.common.wording import Text, seat_ink

_SECONDS_A_STEP: Final = 0.15
_SECONDS_A_LINE: Final = 0.25
_LONGEST_PAUSE: Final = 2.0
HINT_UNRATES: Final = "A hint leaves this game unrated. Type hint again to have one, or play on."


def _reading_time(lines: int) -> float:
    return min(_SECONDS_A_STEP + lines * _SECONDS_A_LINE, _LONGEST_PAUSE)


class Console(ABC, Generic[P, E, Q]):
    """A client that holds the seats at one keyboard. A game says how to narrate, ask and parse."""

    def __init__(self, table: TableAccess[P, E, Q], prompt: Prompt, screen: Screen) -> None:
        self.table = table
        table.bar_onlookers()
        self.prompt, self.screen = prompt, screen
        self.names = Names(table.seats())
        screen.reader = self.names.reader
        self.people = table.people()
        self.changed = True  # Something has happened since the last question.
        self.keep: Callable[[], None] = lambda: None  # Saves a move, before its outcome is told.
        self.running = True  # No prompt is open.
        self.played = False  # A person has moved since the table was opened.
        self.stalled = False  # A bot has just failed, and must not be run into again.
        self.waiting_for: Callable[[], str] = lambda: ""  # Who holds a hosted game up.
        self.hints_allowed = True
        self.unrated = False  # It is known that this game will not be rated.
        self._warned_at: int | None = None  # The version at which a hint's cost was last told.
        self._several = len(self.people) > 1
        self._seated: int | None = None  # Whoever opens a game may be any of its people.
        self._updates: dict[int | None, Update[P, E, Q]] = {}
        screen.own_ink = seat_ink(self.people[0]) if len(self.people) == 1 else ""

    # How things stand

    def look(self, seat: int | None) -> Update[P, E, Q]:
        """Give a seat's update, for all but its events."""
        if seat not in self._updates:
            self._updates[seat] = self.table.update(seat)
        return self._updates[seat]

    @property
    def now(self) -> Update[P, E, Q]:
        """Any seat's update, for what is the same in all of them."""
        return self.look(next(iter(self._updates or self.people), None))

    @property
    def asked(self) -> int | None:
        """The person whose question or turn is open, if anyone's is."""
        return self.now.awaited if self.now.awaited in self.people else None

    @property
    def you(self) -> int | None:
        """The person deciding, else the last who did, else the first; None with no people."""
        recent = (self.now.awaited, *self.now.movers) if self._several else ()
        return next((seat for seat in (*recent, *self.people) if seat in self.people), None)

    def your_seat(self) -> int:
        """Give `you`, for a command that needs a person."""
        if (you := self.you) is None:
            raise InputError("You are only watching this game, and have no seat.")
        return you

    @property
    def waiting(self) -> bool:
        """Whether the game waits for `t`, or at a hosted table for someone else."""
        return self.asked is None and not self.now.over

    @property
    def is_kept(self) -> bool:
        """Whether the game belongs among the autosaves and in the record."""
        return bool(self.people)

    @property
    def reader(self) -> int | None:
        """The person who is at the keyboard now, if anyone is known to be."""
        return self._seated if self.keeper else self.you

    def pinned_rows(self) -> list[str]:
        """Give what stays at the bottom of a terminal's window."""
        return self.screen.rendered(self._pinned()) if self.prompt.pins else []

    @property
    def keeper(self) -> str:
        """The person whose secrets the screen may show, if others share it."""
        seat = self.people[0] if self._several and self._seated is None else self._seated
        return "" if seat is None or self.table.is_over() else self.names[seat]

    # Coming to the next question

    def catch_up(self) -> None:
        """Tell what is still untold, and run on to a decision if that is wanted."""
        self._tell()
        if self._runs_by_itself() and not (self.stalled or self.table.hosted):
            self.run_on(readably=True)
        self._address()

    def hear(self) -> float:
        """Tell what has happened at a hosted table, and give the seconds that it takes to read."""
        self._refresh()
        return _reading_time(self._tell())

    def ask(self) -> None:
        """Put the open question, if there is one, to the right person."""
        changed, self.changed, self.stalled = self.changed, False, False
        self._hand_over()
        self._put_question(changed)
        self.running = False

    # Moving the game on

    def step(self) -> int:
        """Take the step that `t` stands for, and count the lines told."""
        self._begin_change()
        self.table.advance()
        return self._tell() + self._let_bots_move()

    def run_on(self, *, readably: bool) -> None:
        """Step up to a person's decision. A key ends the pauses: for a watcher, this chapter's."""
        hurried: int | None = None
        while self.waiting:
            lines = self.step()
            in_a_hurry = hurried is not None and (bool(self.people) or hurried == self._chapter())
            paced = readably and self.prompt.terminal and not in_a_hurry
            self._after_step(paced)
            if not paced and (in_a_hurry or not self.people):
                self.prompt.count_as_read()
            if paced and lines and self.waiting:
                hurried = self._chapter() if self.prompt.pause(_reading_time(lines)) else None

    def play(self, choices: Sequence[Choice]) -> None:
        """Make your moves, all or none, and let the computer answer."""
        seat, version, mark = self.your_seat(), self.now.version, self._onlookers_place()
        self.table.submit(seat, version, choices)
        self._begin_change(mark)
        self.played = True
        self.keep()
        self._tell(seat)
        self._after_move(seat)
        self._let_bots_move()

    def undo(self) -> Choice | None:
        """Take back your last move."""
        undone = self.table.undo(self.your_seat(), self.now.version)
        self._refresh()
        return undone

    def switch_auto(self, setting: str) -> bool:
        """Turn `auto` on, off or over, and give what it now is."""
        auto = setting == "on" if setting else not self.now.auto
        self.table.auto = auto
        self._refresh()
        return auto

    def _warn_before_a_hint(self, game: str) -> None:
        """Refuse a decision's first `hint` if that would cost the game its rating."""
        if self.asked is None or not self.hints_allowed or self.unrated:
            return
        if self._warned_at != self.now.version and self._is_rated(game):
            self._warned_at = self.now.version
            raise InputError(HINT_UNRATES)
        self.unrated = True

    def _is_rated(self, game: str) -> bool:
        if not (self.prompt.terminal or on_terminal()):  # A pipe leaves no record.
            return False
        if any(seat.bot and seat.bot not in bot_ratings(game) for seat in self.table.seats()):
            return False
        # A server gives a game's summary only at its end.
        return self.table.hosted or is_still_rated(self.table.game_summary())

    def _refresh(self) -> None:
        self.changed = self.running = True
        self.prompt.waits_at_a_page = False
        self._updates.clear()

    def _onlookers_place(self) -> int:
        return self.look(None).told if self._several else 0

    def _begin_change(self, mark: int | None = None) -> None:
        """Note where the latest step or move starts, to sum it up at a hand-over."""
        if self._several:
            self.table.acknowledge(None, self._onlookers_place() if mark is None else mark)
        self._refresh()

    def _let_bots_move(self) -> int:
        lines = 0
        while self.now.awaited not in (None, *self.people) and not self.table.hosted:
            self._refresh()
            self.table.advance()
            lines += self._tell()
        return lines

    # Telling

    def _needs_hand_over(self) -> bool:
        return self.prompt.terminal and bool(self.keeper) and self._seated != self.you

    def _news(self, seat: int | None) -> Update[P, E, Q]:
        """Fetch what a seat has not been told, and count it as told."""
        update = self._updates[seat] = self.table.update(seat)
        self.table.acknowledge(seat, update.told)
        return update

    def _tell(self, mover: int | None = None) -> int:
        """Tell what has not been told yet, and count the lines. `mover` has just typed a move."""
        if self._needs_hand_over():
            return 0
        shared_output = self._several and not self.prompt.terminal
        update = self._news(mover if shared_output else self.you)
        if shared_output:
            self.table.acknowledge(None, self._onlookers_place())
        lines = self._narrate(update) if update.events else []
        self._show_news([*lines, *self._remarks(update)])
        return len(lines)

    def _hand_over(self) -> None:
        """If need be, wipe the terminal, wait for the next person, and tell them the news."""
        if not self._needs_hand_over():
            return
        you, screen = self.your_seat(), self.screen
        if self._seated is not None:
            self.prompt.clear()
        screen.say(*self._narrate(self.table.update(None)))
        screen.heading(Text("Pass the keyboard to {name}.", name=self.names[you]))
        self._seated = you
        self.prompt.wait_for_enter(str(Text("Press Enter when no one else is looking.")))
        self.prompt.clear()
        screen.own_ink = seat_ink(you)
        screen.heading(Text("{name} is at the keyboard.", name=self.names[you]))
        screen.hint(Text("Keep it until the game asks for someone else."))
        update = self._news(you)
        self._show_news([*(() if update.since else self._preamble()), *self._narrate(update)])

    def _address(self) -> None:
        """In a shared plain output, name the person who is asked, and tell them their secrets."""
        if self._several and not self.prompt.terminal and self.asked is not None:
            update = self._news(self.asked)
            if update.events:
                greeting = Text("Over to {name}.", name=self.names[self.asked])
                self._show_news([greeting.line(self.screen.reader), *self._narrate_secrets(update)])

    # What a game supplies

    @abstractmethod
    def introduce(self, *, loaded: bool) -> None:
        """Announce a new game, or a loaded one."""

    @abstractmethod
    def obey(self, typed: str) -> None:
        """Carry out a command or a move, or raise `InputError` and change nothing."""

    @abstractmethod
    def completions(self, typed: str) -> list[str]:
        """List whole lines that `typed` may become."""

    @abstractmethod
    def status(self) -> str:
        """Write the line beneath the prompt."""

    @abstractmethod
    def _narrate(self, update: Update[P, E, Q]) -> list[Line]:
        """Word an update's events."""

    @abstractmethod
    def _narrate_secrets(self, update: Update[P, E, Q]) -> list[Line]:
        """Word just what an onlooker is not told of them."""

    def _put_question(self, changed: bool) -> None:
        """Show the open question, after what it takes to answer it if the game has `changed`."""

    def _pinned(self) -> Sequence[Line]:
        """Give the table as `reader` may see it, if the window has room to keep it in sight."""
        return ()

    def _show_news(self, lines: Sequence[Part]) -> None:
        self.screen.say(*lines)

    def _remarks(self, update: Update[P, E, Q]) -> Sequence[Part]:
        """Give what to add to news that is told as it happens."""
        return ()

    def _preamble(self) -> Sequence[Part]:
        """Give what a person should read on first sitting down."""
        return ()

    def _runs_by_itself(self) -> bool:
        return self.now.auto

    def _chapter(self) -> int:
        """Count the stretches of a game that a watcher skips one at a time."""
        return 0

    def _after_move(self, seat: int) -> None:
        """A person's moves have been told, and the computer has yet to answer."""

    def _after_step(self, paced: bool) -> None:
        """`run_on` has taken a step, and will pause if `paced`."""
