"""The 2016 edition's ready-made games."""

from __future__ import annotations

from typing import Final, NamedTuple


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
