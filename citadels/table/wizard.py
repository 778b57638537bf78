"""What `new` asks, to set up a game of Citadels."""

from collections.abc import Mapping
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS, RANDOM
from citadels.common.errors import InputError
from citadels.common.table import Names, Seat
from citadels.common.text import clean_name, plural, quoted, visible_key
from citadels.common.wizard import WizardAnswer, WizardStep
from citadels.presenting.rivals import rivals_strength

MAX_NAME: Final = 20

_QUEEN_FROM: Final = 5
_SIZES: Final = {2: "two characters each", 3: "two characters each", 8: "with a ninth character"}
_LEVELS: Final = {
    "easy": "builds what it can, and never bluffs",
    "normal": "reads the table, and guesses your character",
    "hard": "thinks ahead, learns your habits, and bluffs",
    "rivals": f"each with its own style, {rivals_strength()}",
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


def topics(chosen: Mapping[str, str]) -> list[WizardStep]:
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


def read_names(given: str, where: str = "--names") -> list[str]:
    """Read people's names. `where` starts a refusal."""
    names = [clean_name(name) for name in given.split(",")]
    keys = [visible_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key or len(name) > MAX_NAME:
            raise InputError(f"{where}: a name has 1 to {plural(MAX_NAME, 'character')}.")
        if key.isdecimal() or Names([Seat(None)] * MAX_PLAYERS).find(key) is not None:
            raise InputError(f"{where}: {quoted(name)} would be taken for a seat's number.")
        if keys.count(key) > 1:
            raise InputError(f"{where}: two people are called {quoted(name)}.")
    return names


def _check_people(typed: str, players: int) -> None:
    if typed and (count := len(read_names(typed, "Try again"))) > players:
        raise InputError(f"That is {count} people, and the table has {players} seats.")


def _cast(edition: str, players: int) -> WizardStep:
    if edition == "classic":
        queen = WizardAnswer("queen", "those, and the Queen", ("--cast=queen",))
        usual = WizardAnswer("usual", "from the Assassin to the Warlord")
        return WizardStep(
            "cast", "Which cast?", (usual, *[queen] * (players >= _QUEEN_FROM)), "usual"
        )
    first = PRESETS[DEFAULT_PRESET].characters
    notes = {
        name: ", ".join([each for each in preset.characters[:8] if each not in first][:4]) + "..."
        for name, preset in PRESETS.items()
    }
    notes |= {DEFAULT_PRESET: "the classic characters", RANDOM: "another cast in every game"}
    answers = tuple(WizardAnswer(name, note, (f"--cast={name}",)) for name, note in notes.items())
    return WizardStep("cast", "Which cast?", answers, DEFAULT_PRESET)
