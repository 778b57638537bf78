"""What `new` asks, to set up a game of Citadels."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, EDITIONS, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS, RANDOM, choose_cast, parse_cast
from citadels.common.errors import InputError
from citadels.common.names import read_names
from citadels.common.wizard import AT_WHAT_PACE, HOW_MANY_PLAYERS, HOW_STRONG, WizardStep
from citadels.common.wording import NOTHING, Text, series
from citadels.table.levels import LEVELS

_SIZES: Final = {
    **dict.fromkeys(map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)), NOTHING),
    **dict.fromkeys(("2", "3"), Text("two characters each")),
    "8": Text("with a ninth character"),
}
_PACES: Final = {
    "auto": Text("the game runs on to your decisions"),
    "steps": Text("you press Enter for each pick and each turn"),
}
_WHICH_CAST: Final = Text("Which cast?")


def steps(chosen: Mapping[str, str]) -> list[WizardStep]:
    """List the questions, as far as the earlier answers settle them."""
    size = WizardStep("players", HOW_MANY_PLAYERS, _SIZES, "4", "--players=")
    players = int(size.offered(chosen))
    editions = _editions(players)
    edition = WizardStep("edition", Text("Which edition?"), editions, "classic", "--edition=")
    cast = _cast(edition.offered(chosen), players)
    return [
        size,
        WizardStep("opponents", HOW_STRONG, LEVELS, "normal", "--bots="),
        edition,
        *([cast] if len(cast.answers) > 1 else []),
        WizardStep(
            "names",
            Text("Who plays? Type your name, or several with commas between, or nothing."),
            option="--names=",
            check=lambda typed: _check_people(typed, players),
        ),
        WizardStep("pace", AT_WHAT_PACE, _PACES, "auto", {"auto": "--auto"}),
    ]


def _check_people(typed: str, players: int) -> None:
    if typed and (count := len(read_names(typed))) > players:
        raise InputError(
            "That is {people} people, and the table has {seats} seats.", people=count, seats=players
        )


def _editions(players: int) -> dict[str, Text]:
    notes = {
        "classic": "{goal} districts complete a city",
        "2016": "{goal} districts, and a choice of 27 characters",
    }
    return {name: Text(notes[name], goal=each.goal_for(players)) for name, each in EDITIONS.items()}


def _cast(edition: str, players: int) -> WizardStep:
    def names(*asked: str) -> list[str]:
        cast = choose_cast(parse_cast(asked), EDITIONS[edition], players, 0)
        return [character.name for character in cast]

    usual = names()
    if edition == "classic":
        casts = {"usual": Text("from the Assassin to the {last}", last=usual[-1])}
        with suppress(InputError):
            joins = len(names("queen")) > len(usual)
            note = "those, and the Queen" if joins else "the Queen in place of the {last}"
            casts["queen"] = Text(note, last=usual[-1])
        return WizardStep("cast", _WHICH_CAST, casts, "usual", {"queen": "--cast=queen"})
    casts = {}
    for name in PRESETS:
        new = [each for each in names(name) if each not in usual]
        casts[name] = Text("{characters}...", characters=series(new[:4], ","))
    casts[DEFAULT_PRESET] = Text("the classic characters")
    casts[RANDOM] = Text("another cast in every game")
    return WizardStep("cast", _WHICH_CAST, casts, DEFAULT_PRESET, "--cast=")
