"""`info` and `citadels cards`: what the characters and districts do."""

from typing import Final

from citadels.catalog.decks import name_key
from citadels.catalog.editions import CLASSIC, DEFAULT_PRESET, EDITIONS, PRESETS
from citadels.common.command_line import Parser
from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.text import match_name, matching_names
from citadels.common.wording import Text, sentences, series
from citadels.console.parser.words import whole_number
from citadels.console.reports.scene import Scene, open_screen
from citadels.plugin.loader import load_plugins
from citadels.presenting.reports import ability_lines, character_text, district_text
from citadels.presenting.updates import CardView, GameInfo, card_count
from citadels.table.updates import edition_info

_COLOR_HEADINGS: Final = {
    "yellow": "Yellow districts",
    "blue": "Blue districts",
    "green": "Green districts",
    "red": "Red districts",
    "purple": "Purple districts",
}


def main(argv: list[str]) -> int:
    """Run `citadels cards` with the arguments that follow it, and give the exit status."""
    parser = Parser("citadels cards", description="List the characters, districts and presets.")
    add = parser.add_argument
    add("--edition", default=CLASSIC.name, metavar="classic|2016", help="the rules (classic)")
    add("--plugin", action="append", default=[], metavar="FILE.py", help="cards of your own")
    add("--plain", action="store_true", help="no colour")
    options = parser.parse_args(argv)
    load_plugins(options.plugin)
    info = edition_info(options.edition)
    screen = open_screen(Prompt(terminal=on_terminal() and not options.plain))
    say, reader = screen.say, screen.reader
    say(Text("Characters of the {edition} edition", edition=info.edition).line(reader, "heading"))
    say(*[line("  ", character_text(role).line(reader)) for role in info.cast])
    if others := [role.name for role in edition_info("2016").cast if role not in info.cast]:
        names = series(others, ",")
        say(Text("  --cast can bring in those of --edition 2016: {characters}", characters=names))
    for color, heading in _COLOR_HEADINGS.items():
        say("", Text(heading).line(reader, "heading"))
        for each in info.deck:
            if each.card.color == color:
                count = f" x{each.copies}" if each.copies > 1 or color != "purple" else ""
                text = f": {each.text}" if each.text else ""
                say(line("  ", each.card.part(reader), count, text))
    say("", Text("Presets for --cast, all in the 2016 edition").line(reader, "heading"))
    for name, (characters, uniques) in PRESETS.items():
        say(Text("  {name} (the default)", name=name) if name == DEFAULT_PRESET else f"  {name}")
        first, ninth = series(characters[:8], ","), characters[8]
        say(Text("    Characters: {first}; rank 9: {ninth}", first=first, ninth=ninth))
        say(Text("    Uniques: {districts}", districts=series(uniques, ",")))
    return 0


def info_lines(scene: Scene, argument: str) -> list[Text]:
    """Describe what is named or numbered, or with no argument what matters to you now."""
    number = whole_number(argument)
    if argument and number is None:
        return [_named(scene.info, argument)]
    offers, cast = scene.offers, scene.info.cast
    asked = () if offers is None or offers.is_turn else offers.options
    ranks = [option.rank for option in asked if option.rank]
    # Positions count in the cards of the open question, or else in your hand.
    cards: tuple[CardView, ...] = ()
    if offers and asked and asked[0].card is not None and asked[0].place is None:
        cards = offers.loose_cards(asked[0].verb)
    elif scene.you is not None:
        cards = scene.players[scene.you].cards
    if number is None:
        cards += () if scene.you is None else scene.players[scene.you].districts
        return [
            *(character_text(role) for role in cast if role.rank in ranks or not ranks),
            *ability_lines(scene.info, cards),
            Text("Type 'info NAME' for any character or district."),
        ]
    # A number may be a card's position or a rank, so both are given, the likelier first.
    lines: list[Text] = []
    if 1 <= number <= len(cards):
        entry = next(each for each in scene.info.deck if each.card == cards[number - 1])
        district = district_text(entry.card, entry.text)
        lines.append(Text("Card {number}: {district}", number=number, district=district))
    if 1 <= number <= len(cast):
        lines.insert(0 if ranks else 1, character_text(cast[number - 1]))
    if not lines:
        raise InputError(
            "There is no card or rank {number}: you see {cards}, and ranks run from 1 to {last}. "
            "You can also type 'info NAME'.",
            number=number,
            cards=card_count(len(cards)),
            last=len(cast),
        )
    return lines


def _described(*infos: GameInfo) -> dict[str, Text]:
    lines = {d.card.name: district_text(d.card, d.text) for info in infos for d in info.deck}
    return lines | {role.name: character_text(role) for info in infos for role in info.cast}


def _named(info: GameInfo, typed: str) -> Text:
    here, elsewhere = _described(info), _described(*map(edition_info, (*EDITIONS, info.edition)))
    known = {
        name: sentences(told, Text("(It is not in this game.)")) for name, told in elsewhere.items()
    } | here
    exact = {name_key(name): name for name in (*elsewhere, *here)}
    if name_key(typed) not in exact and typed.lower().startswith("the "):
        typed = typed[len("the ") :]
    names = here if matching_names(typed, here) else known
    return known[exact.get(name_key(typed)) or match_name(typed, names, "character or district")]
