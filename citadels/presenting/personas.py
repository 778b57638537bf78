"""The names and faces that the page gives to bots. They follow from the seating alone."""

from collections.abc import Sequence
from typing import Final

from citadels.common.setup import shown_bot
from citadels.common.table import Names, Occupant, Persona
from citadels.common.text import safe, visible_key
from citadels.common.wording import Text
from citadels.presenting.rivals import RIVALS

# Each has a face in `art/faces.js`, where a rival's goes by its style.
TOWNSFOLK: Final = (
    *("Ada", "Bruno", "Cleo", "Dario", "Edda", "Farid", "Greta", "Hugo"),
    *("Ines", "Jonas", "Kira", "Lucan", "Mira", "Nils", "Odile", "Pavel"),
)
RIVAL_NAMES: Final = {
    "rusher": "Rocco",
    "hoarder": "Silas",
    "raider": "Ragnar",
    "bluffer": "Quentin",
    "collector": "Tamsin",
    "avenger": "Vera",
}
# By level: who has the second seat, so that each level is other company, and how it plays.
_LEVELS: Final = {
    "easy": ("Ada", "{seat} is an easy bot, who follows a few simple rules."),
    "normal": ("Farid", "{seat} is a normal bot, who plays soundly and watches the leader."),
    "hard": ("Kira", "{seat} is a hard bot, who learns your habits and thinks each move through."),
    "random": ("Nils", "{seat} is a random bot, who leaves every move to chance."),
}
_HOME_MADE: Final = ("Dario", "{seat} is a home-made bot, called {level}.")


def personas_of(seats: Sequence[Occupant]) -> tuple[Persona | None, ...]:
    """Give each bot a name that no one else at the table has. A person gets None."""
    taken = {visible_key(seat.name) for seat in seats}
    personas: list[Persona | None] = []
    for number, seat in enumerate(seats):
        if seat.bot is None:
            personas.append(None)
            continue
        level = safe(shown_bot(seat.bot))
        first, style = _LEVELS.get(seat.bot.partition("@")[0], _HOME_MADE)
        start = (TOWNSFOLK.index(first) + number - 1) % len(TOWNSFOLK)
        own = RIVAL_NAMES.get(seat.bot, "")
        wanted = filter(None, (own, *TOWNSFOLK[start:], *TOWNSFOLK[:start]))
        name = safe(seat.name) or next(each for each in wanted if visible_key(each) not in taken)
        taken.add(visible_key(name))
        told = Text(RIVALS.get(seat.bot, style), seat=name, level=level)
        personas.append(Persona(name, seat.bot if name == own else name, level, told))
    return tuple(personas)


def page_names(seats: Sequence[Occupant]) -> Names:
    """Give what the page calls the seats."""
    return Names(seats, personas_of(seats))
