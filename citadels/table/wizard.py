"""What `new` asks, to set up a game of Citadels."""

from collections.abc import Mapping
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS, RANDOM
from citadels.common.errors import InputError
from citadels.common.names import read_names
from citadels.common.wizard import AT_WHAT_PACE, HOW_MANY_PLAYERS, HOW_STRONG, WizardStep
from citadels.common.wording import NOTHING, Text, series
from citadels.presenting.rivals import rival_ratings

_QUEEN_FROM: Final = 5
_SIZES: Final = {
    **dict.fromkeys(map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)), NOTHING),
    **dict.fromkeys(("2", "3"), Text("two characters each")),
    "8": Text("with a ninth character"),
}
_LEVELS: Final = {
    "easy": Text("builds what it can, and never bluffs"),
    "normal": Text("reads the table, and guesses your character"),
    "hard": Text("thinks ahead, learns your habits, and bluffs"),
    "rivals": Text(
        "each with its own style, rated {lowest} to {highest}, where normal is {normal}",
        **rival_ratings(),
    ),
}
_EDITIONS: Final = {
    "classic": Text("8 districts complete a city"),
    "2016": Text("7 districts, and a choice of 27 characters"),
}
_PACES: Final = {
    "auto": Text("the game runs on to your decisions"),
    "steps": Text("you press Enter for each pick and each turn"),
}
_WHICH_CAST: Final = Text("Which cast?")


def steps(chosen: Mapping[str, str]) -> list[WizardStep]:
    """List the questions, as far as the earlier answers settle them."""
    size = WizardStep("players", HOW_MANY_PLAYERS, _SIZES, "4", "--players=")
    edition = WizardStep("edition", Text("Which edition?"), _EDITIONS, "classic", "--edition=")
    players = int(size.offered(chosen))
    return [
        size,
        WizardStep("opponents", HOW_STRONG, _LEVELS, "normal", "--bots="),
        edition,
        _cast(edition.offered(chosen), players),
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


def _cast(edition: str, players: int) -> WizardStep:
    if edition == "classic":
        casts = {"usual": Text("from the Assassin to the Warlord")}
        if players >= _QUEEN_FROM:
            casts["queen"] = Text("those, and the Queen")
        return WizardStep("cast", _WHICH_CAST, casts, "usual", {"queen": "--cast=queen"})
    first, casts = PRESETS[DEFAULT_PRESET].characters, {}
    for name, preset in PRESETS.items():
        new = [each for each in preset.characters[:8] if each not in first]
        casts[name] = Text("{characters}...", characters=series(new[:4], ","))
    casts[DEFAULT_PRESET] = Text("the classic characters")
    casts[RANDOM] = Text("another cast in every game")
    return WizardStep("cast", _WHICH_CAST, casts, DEFAULT_PRESET, "--cast=")
