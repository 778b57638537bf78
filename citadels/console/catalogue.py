"""`citadels cards`: an edition's characters, districts and presets."""

from __future__ import annotations

from collections import Counter

from citadels.catalog.casts import all_characters
from citadels.catalog.decks import all_districts
from citadels.catalog.descriptions import character_line
from citadels.catalog.editions import CLASSIC, find_edition
from citadels.catalog.plugins import load_plugins, plugin_of
from citadels.catalog.presets import DEFAULT_PRESET, PRESETS
from citadels.common.options import Parser
from citadels.common.prompt import on_terminal
from citadels.console.screen import Screen, open_screen
from citadels.engine.cards import COLORS, PURPLE
from citadels.engine.rules import Edition


def main(argv: list[str]) -> int:
    """Run `citadels cards` with the arguments that follow it, and give the exit status."""
    parser = Parser("citadels cards", description="List the characters, districts and presets.")
    add = parser.add_argument
    add("--edition", default=CLASSIC.name, metavar="classic|2016", help="the rules (classic)")
    add("--plugin", action="append", default=[], metavar="FILE.py", help="cards of your own")
    add("--plain", action="store_true", help="no colour")
    options = parser.parse_args(argv)
    load_plugins(options.plugin)
    edition = find_edition(options.edition)
    screen = open_screen(on_terminal() and not options.plain)
    _show_characters(edition, screen)
    _show_districts(edition, screen)
    _show_presets(screen)
    return 0


def _show_characters(edition: Edition, screen: Screen) -> None:
    characters = all_characters()
    classic = PRESETS[DEFAULT_PRESET].characters[:8]
    own = [c for c in characters if edition != CLASSIC or c.name in classic or plugin_of(c)]
    screen.say(f"Characters of the {edition.name} edition", "heading")
    screen.say_all(f"  {character_line(character)}" for character in own)
    if guests := [character.name for character in characters if character not in own]:
        screen.say(f"  --cast can bring in those of --edition 2016: {', '.join(guests)}")


def _show_districts(edition: Edition, screen: Screen) -> None:
    cards = Counter(all_districts(edition))
    screen.use_cards(cards)
    for color in COLORS:
        screen.say()
        screen.say(f"{str(color).capitalize()} districts", "heading")
        for card, copies in cards.items():
            if card.color is color:
                count = f" x{copies}" if copies > 1 or color is not PURPLE else ""
                screen.say(f"  {card}{count}{card.text and ': '}{card.text}")


def _show_presets(screen: Screen) -> None:
    screen.say()
    screen.say("Presets for --cast, all in the 2016 edition", "heading")
    for name, (characters, uniques) in PRESETS.items():
        screen.say(f"  {name}{' (the default)' * (name == DEFAULT_PRESET)}")
        screen.say(f"    Characters: {', '.join(characters[:8])}; rank 9: {characters[8]}")
        screen.say(f"    Uniques: {', '.join(uniques)}")
