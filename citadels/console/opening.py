"""The first lines: of the program, of a new game, and of a loaded one."""

from __future__ import annotations

from citadels.common.autosave import Entry
from citadels.common.text import listed
from citadels.console.match import Match
from citadels.console.narration import PRESS_T, YOUR_TURN
from citadels.console.overview import cast_lines
from citadels.console.scores import final_score
from citadels.console.screen import Screen


def welcome(screen: Screen, unfinished: Entry | None) -> None:
    """Greet a person at a terminal."""
    screen.say("CITADELS", "heading")
    screen.say("New to the game? Type tutorial. Tables of 2, 3 and 8 work too.", "hint", hang=0)
    if unfinished is not None:
        screen.say(f"You have an unfinished game: {unfinished.summary}.", hang=0)
        screen.say("Type continue to resume it, as citadels --continue does.", "hint", hang=0)


def introduce(match: Match, screen: Screen) -> None:
    """Announce a new game."""
    screen.say_all(["Shuffling deck...", "Adding characters...", "Dealing cards..."])
    screen.say(f"Starting Citadels with {match.rules.seats} players...")
    screen.say(_who_plays(match))
    screen.say_all(cast_lines(match.rules))


def reintroduce(match: Match, screen: Screen) -> None:
    """Announce a loaded game, and where it stands."""
    state = match.state
    screen.say(f"Game loaded: {state.rules.seats} players, round {state.round}.")
    screen.say(_who_plays(match))
    screen.say_all(cast_lines(match.rules))
    if match.game.over:
        screen.say_all(final_score(state, match.names, match.you))
    elif match.waiting:
        screen.say(PRESS_T)
    elif state.turn_seat == match.asked and len(match.people) == 1:
        screen.say(YOUR_TURN)


def _who_plays(match: Match) -> str:
    people = match.people
    if len(people) < 2:
        return f"You are player {people[0] + 1}" if people else "You are watching"
    return f"People at this keyboard: {listed(match.names.numbered(seat) for seat in people)}"
