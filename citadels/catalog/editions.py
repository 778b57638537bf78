"""The two editions, the published characters, and the 2016 edition's ready-made games."""

from typing import Final, NamedTuple

from citadels.common.text import match_name
from citadels.engine.setup import Edition

CLASSIC: Final = Edition(
    "classic",
    goal=8,
    reveals_killed=True,
    automatic_income=True,
    redoes_removal=True,
    ends_on_deadlock=False,
)
EDITION_2016: Final = Edition(
    "2016",
    goal=7,
    reveals_killed=False,
    automatic_income=False,
    redoes_removal=False,
    ends_on_deadlock=True,
)
EDITIONS: Final = {edition.name: edition for edition in (CLASSIC, EDITION_2016)}


def find_edition(name: str) -> Edition:
    """Find an edition by its name."""
    return EDITIONS[match_name(name, EDITIONS, "edition")]


# Frozen: a random cast is drawn from these, and trained agents depend on their order.
PUBLISHED_CHARACTERS: Final = (
    *("Assassin", "Witch", "Magistrate", "Thief", "Spy", "Blackmailer"),
    *("Magician", "Wizard", "Seer", "King", "Emperor", "Patrician"),
    *("Bishop", "Abbot", "Cardinal", "Merchant", "Alchemist", "Trader"),
    *("Architect", "Navigator", "Scholar", "Warlord", "Diplomat", "Marshal"),
    *("Queen", "Artist", "Tax Collector"),
)


class Preset(NamedTuple):
    """Nine characters by rank, and fourteen unique districts."""

    characters: tuple[str, ...]
    uniques: tuple[str, ...]


def _preset(characters: str, uniques: str) -> Preset:
    return Preset(tuple(characters.split(", ")), tuple(uniques.split(", ")))


DEFAULT_PRESET: Final = "first-game"
PRESETS: Final = {
    DEFAULT_PRESET: _preset(
        "Assassin, Thief, Magician, King, Bishop, Merchant, Architect, Warlord, Artist",
        "Dragon Gate, Factory, Haunted Quarter, Imperial Treasury, Keep, Laboratory, Library, "
        "Map Room, Quarry, School of Magic, Smithy, Statue, Thieves' Den, Wishing Well",
    ),
    "ambitious-aristocrats": _preset(
        "Magistrate, Thief, Wizard, Patrician, Bishop, Trader, Architect, Marshal, Queen",
        "Capitol, Factory, Framework, Great Wall, Haunted Quarter, Keep, Necropolis, Park, "
        "Poor House, Quarry, School of Magic, Stables, Statue, Thieves' Den",
    ),
    "cunning-agents": _preset(
        "Witch, Blackmailer, Magician, Emperor, Abbot, Alchemist, Architect, Warlord, "
        "Tax Collector",
        "Armory, Basilica, Dragon Gate, Gold Mine, Keep, Monument, Museum, Necropolis, Park, "
        "Poor House, Quarry, Secret Vault, Smithy, Theater",
    ),
    "illustrious-emissaries": _preset(
        "Witch, Spy, Seer, Emperor, Bishop, Merchant, Scholar, Diplomat, Artist",
        "Factory, Framework, Great Wall, Haunted Quarter, Ivory Tower, Keep, Library, Museum, "
        "Observatory, Park, Poor House, Quarry, School of Magic, Smithy",
    ),
    "devious-dignitaries": _preset(
        "Magistrate, Blackmailer, Wizard, King, Abbot, Alchemist, Navigator, Marshal, Queen",
        "Dragon Gate, Factory, Framework, Haunted Quarter, Laboratory, Necropolis, Park, "
        "Poor House, Secret Vault, Smithy, Stables, Theater, Thieves' Den, Wishing Well",
    ),
    "tenacious-delegates": _preset(
        "Assassin, Spy, Seer, King, Cardinal, Trader, Scholar, Diplomat, Artist",
        "Basilica, Capitol, Haunted Quarter, Imperial Treasury, Laboratory, Library, Map Room, "
        "Observatory, School of Magic, Secret Vault, Smithy, Stables, Statue, Wishing Well",
    ),
    "vicious-nobles": _preset(
        "Assassin, Thief, Magician, Patrician, Cardinal, Merchant, Navigator, Warlord, "
        "Tax Collector",
        "Armory, Basilica, Dragon Gate, Gold Mine, Imperial Treasury, Ivory Tower, Laboratory, "
        "Map Room, Monument, Museum, School of Magic, Statue, Thieves' Den, Wishing Well",
    ),
}
