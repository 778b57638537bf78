"""The first lines: of the program, of a new game, and of a loaded one."""

from __future__ import annotations

from citadels.catalog.decks import edition_deck, name_key
from citadels.catalog.editions import CLASSIC
from citadels.catalog.presets import DEFAULT_PRESET, PRESETS
from citadels.common.autosave import Entry
from citadels.common.text import listed
from citadels.console.match import Match
from citadels.console.narration import PRESS_T, YOUR_TURN
from citadels.console.scores import final_score
from citadels.console.screen import Screen
from citadels.engine.cards import PURPLE, Card
from citadels.engine.rules import Rules

_MOST_UNIQUES_SHOWN = 40


def welcome(screen: Screen, unfinished: Entry | None) -> None:
    """Greet a person at a terminal."""
    screen.say("CITADELS", "heading")
    screen.say("New to the game? Type tutorial. Tables of 2, 3 and 8 work too.", "hint", hang=0)
    if unfinished is not None:
        screen.say(f"You have an unfinished game: {unfinished.summary}.", hang=0)
        screen.say("Type continue to resume it, as the option --continue does.", "hint", hang=0)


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
        screen.say_all([PRESS_T] * (not match.sitting.auto))
    elif len(match.people) > 1:
        screen.say(f"Over to {match.names[match.your_seat()]}.")
    elif state.turn_seat == match.asked:
        screen.say(YOUR_TURN)


def cast_lines(rules: Rules) -> list[str]:
    """Describe a game's cast and unique districts; nothing for the default game."""
    names = tuple(character.name for character in rules.characters)
    uniques = _uniques(rules.deck)
    usual = {name_key(name) for name in _uniques(edition_deck(CLASSIC).cards)}
    usual_deck = rules.edition == CLASSIC and set(map(name_key, uniques)) == usual
    if usual_deck and names == PRESETS[DEFAULT_PRESET].characters[:8] and rules.seats >= 4:
        return []
    each = " Each player holds two characters." if rules.characters_each > 1 else ""
    lines = [
        f"Edition: {rules.edition.name}. {rules.goal} districts complete a city.{each}",
        f"Cast: {', '.join(names)}",
    ]
    if not usual_deck and 0 < len(uniques) <= _MOST_UNIQUES_SHOWN:
        lines.append(f"Unique districts: {', '.join(uniques)}")
    return lines


def _uniques(deck: tuple[Card, ...]) -> list[str]:
    return sorted({card.name for card in deck if card.color is PURPLE})


def _who_plays(match: Match) -> str:
    people = match.people
    if len(people) < 2:
        return f"You are player {people[0] + 1}" if people else "You are watching"
    return f"People at this keyboard: {listed(match.names.numbered(seat) for seat in people)}"
