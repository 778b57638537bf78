"""What `new` asks, to set up a game of Citadels."""

from collections.abc import Mapping
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS, RANDOM
from citadels.common.errors import InputError
from citadels.common.names import read_names
from citadels.common.wizard import WizardAnswer, WizardStep
from citadels.common.wording import Text
from citadels.presenting.rivals import rival_ratings

_QUEEN_FROM: Final = 5
_SIZES: Final = {2: "two characters each", 3: "two characters each", 8: "with a ninth character"}
_RIVALS: Final = "each with its own style, rated {lowest} to {highest}, where normal is {normal}"
_LEVELS: Final = {
    "easy": "builds what it can, and never bluffs",
    "normal": "reads the table, and guesses your character",
    "hard": "thinks ahead, learns your habits, and bluffs",
    "rivals": str(Text(_RIVALS, **rival_ratings())),
}
_PLAYERS: Final = WizardStep(
    "players",
    "How many players, people and computer together?",
    tuple(
        WizardAnswer(str(count), _SIZES.get(count, ""), (f"--players={count}",))
        for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ),
    "4",
)
_EDITION: Final = WizardStep(
    "edition",
    "Which edition?",
    (
        WizardAnswer("classic", "8 districts complete a city", ("--edition=classic",)),
        WizardAnswer("2016", "7 districts, and a choice of 27 characters", ("--edition=2016",)),
    ),
    "classic",
)
_PACE: Final = WizardStep(
    "pace",
    "At what pace?",
    (
        WizardAnswer("auto", "the game runs on to your decisions", ("--auto",)),
        WizardAnswer("steps", "you press Enter for each pick and each turn"),
    ),
    "auto",
)


def steps(chosen: Mapping[str, str]) -> list[WizardStep]:
    """List the questions, as far as the earlier answers settle them."""
    players = int(_PLAYERS.offered(chosen))
    levels = [WizardAnswer(level, note, (f"--bots={level}",)) for level, note in _LEVELS.items()]
    return [
        _PLAYERS,
        WizardStep("opponents", "How strong is the computer?", tuple(levels), "normal"),
        _EDITION,
        _cast(_EDITION.offered(chosen), players),
        WizardStep(
            "names",
            "Who plays? Type your name, or several with commas between, or nothing.",
            option="--names=",
            check=lambda typed: _check_people(typed, players),
        ),
        _PACE,
    ]


def _check_people(typed: str, players: int) -> None:
    if typed and (count := len(read_names(typed))) > players:
        raise InputError(
            "That is {people} people, and the table has {seats} seats.", people=count, seats=players
        )


def _cast(edition: str, players: int) -> WizardStep:
    if edition == "classic":
        queen = WizardAnswer("queen", "those, and the Queen", ("--cast=queen",))
        usual = WizardAnswer("usual", "from the Assassin to the Warlord")
        casts = (usual, queen) if players >= _QUEEN_FROM else (usual,)
        return WizardStep("cast", "Which cast?", casts, "usual")
    first = PRESETS[DEFAULT_PRESET].characters
    notes = {
        name: ", ".join([each for each in preset.characters[:8] if each not in first][:4]) + "..."
        for name, preset in PRESETS.items()
    }
    notes |= {DEFAULT_PRESET: "the classic characters", RANDOM: "another cast in every game"}
    answers = tuple(WizardAnswer(name, note, (f"--cast={name}",)) for name, note in notes.items())
    return WizardStep("cast", "Which cast?", answers, DEFAULT_PRESET)
