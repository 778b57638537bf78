"""What a terminal shows unasked: the table when a turn begins, and the status line."""

from __future__ import annotations

from citadels.common.text import listed
from citadels.console.hands import show_hand
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.console.offers import Offers, has_arguments
from citadels.console.overview import characters_of, show_table
from citadels.console.questions import question_text
from citadels.console.recap import recap
from citadels.console.screen import Screen
from citadels.engine.moves import GOLD

_LINES_AFTER_THE_TABLE = 7
_PICKING_TIP = "Not sure? Type info for the characters, who for the others, or hint."


class Briefing:
    """Shows a person what they need for the decision at hand, once and not at every prompt."""

    def __init__(self, match: Match, screen: Screen) -> None:
        self._match = match
        self._screen = screen
        self._occasion: tuple[int, ...] = ()
        self._holdings: object = None
        self._briefed = dict.fromkeys(match.people, len(match.game.events))

    def pass_over(self, seat: int) -> None:
        """Leave all that has happened so far out of a person's next recap: it was their doing."""
        self._briefed[seat] = len(self._match.game.events)

    def show(self, offers: Offers) -> None:
        """Brief the person who is asked, on a position that has just changed."""
        match, screen = self._match, self._screen
        state, seat = match.state, offers.seat
        building = offers.is_turn and state.gathered
        picking = offers.step.kind.name == "pick"
        occasion = (state.round, state.called, seat)
        if (picking or state.turn_seat == seat) and occasion != self._occasion:
            self._occasion, self._holdings = occasion, None
            screen.say()
            show_table(match, screen, _LINES_AFTER_THE_TABLE)
            if not building:
                screen.say(f"Your hand: {card_list(state.hands[seat]) or 'no cards'}")
            screen.say(_PICKING_TIP if picking and state.round == 1 else "", "hint", hang=0)
        if blows := recap(match, seat, self._briefed[seat]):
            screen.say(blows, "heading")
        self.pass_over(seat)
        if not building:
            return
        holdings = (state.gold[seat], state.hands[seat])
        may_build = offers.offered("build") or match.game.view(seat).builds_left > 0
        if may_build and state.hands[seat] and holdings != self._holdings:
            show_hand(match, seat, screen)
        self._holdings = holdings


def turn_choices(offers: Offers) -> str:
    """Say what can be typed in a turn."""
    usages = sorted(offers.usages(), key=lambda usage: usage == "end")
    return f"You can type: {listed(usages, 'or')}"


def status_line(match: Match) -> str:
    """Sum up your character, your gold and what is being asked."""
    state, you = match.state, match.you
    if you is None:
        return f" Round {state.round} | {_asked(match)} "
    playing = state.turn_seat == you and state.turn_rank
    held = [state.rules.cast[state.turn_rank].name] if playing else characters_of(state, you, you)
    parts = [match.names[you]] * (len(match.people) > 1)
    parts += [", ".join(held) or "No character", f"{state.gold[you]} gold"]
    return f" {' | '.join([*parts, _asked(match)])} "


def _asked(match: Match) -> str:
    offers = match.offers()
    if offers is None:
        return "Game over: review or quit" if match.game.over else "Enter: a step, n: run on"
    if GOLD in offers.menu.offers:
        return "Gather: gold or cards"
    if offers.is_turn:
        words = dict.fromkeys(offers.command(option).split()[0] for option in offers.menu.offers)
        return f"Your turn: {', '.join(sorted(words))}"
    question = question_text(offers).replace("? ", "?\n").replace(". ", "\n").split("\n")[0]
    if not any(map(has_arguments, offers.menu.offers)):
        return f"Answer {listed([option.verb for option in offers.menu.offers], 'or')}"
    return question.partition(":")[0]
