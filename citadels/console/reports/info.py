"""`info` and `citadels cards`: what the characters and districts do."""

from citadels.catalog.decks import name_key
from citadels.catalog.editions import CLASSIC, DEFAULT_PRESET, EDITIONS, PRESETS
from citadels.common.command_line import Parser
from citadels.common.errors import InputError
from citadels.common.lines import Line, Part, line
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.text import match_name, matching_names, plural
from citadels.console.parser.words import whole_number
from citadels.console.reports.scene import Scene, open_screen
from citadels.plugin.loader import load_plugins
from citadels.presenting.reports import design_line, role_line
from citadels.presenting.updates import COLORS, CardView, GameInfo
from citadels.table.updates import edition_info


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
    say = open_screen(Prompt(terminal=on_terminal() and not options.plain)).say
    say(line(f"Characters of the {info.edition} edition", tone="heading"))
    say(*[line("  ", role_line(role)) for role in info.cast])
    if guests := [role.name for role in edition_info("2016").cast if role not in info.cast]:
        say(f"  --cast can bring in those of --edition 2016: {', '.join(guests)}")
    for color in COLORS:
        say("", line(f"{color.capitalize()} districts", tone="heading"))
        for each in info.deck:
            if each.card.color == color:
                count = f" x{each.copies}" if each.copies > 1 or color != "purple" else ""
                say(line("  ", each.card.span, f"{count}{each.text and ': '}{each.text}"))
    say("", line("Presets for --cast, all in the 2016 edition", tone="heading"))
    for name, (characters, uniques) in PRESETS.items():
        say(f"  {name}{' (the default)' * (name == DEFAULT_PRESET)}")
        say(f"    Characters: {', '.join(characters[:8])}; rank 9: {characters[8]}")
        say(f"    Uniques: {', '.join(uniques)}")
    return 0


def info_lines(scene: Scene, argument: str) -> list[Part]:
    """Describe what is named or numbered, or with no argument what matters to you now."""
    if argument and (number := whole_number(argument)) is None:
        return [_named(scene.info, argument)]
    offers, cast = scene.offers, scene.info.cast
    designs = {design.card: design for design in scene.info.deck}
    asked = () if offers is None or offers.is_turn else offers.options
    ranks = [option.rank for option in asked if option.rank]
    # Positions count in the cards of the open question, or else in your hand.
    cards: tuple[CardView, ...] = ()
    if offers and asked and asked[0].card is not None and asked[0].place is None:
        cards = offers.loose_cards(asked[0].verb)
    elif scene.you is not None:
        cards = tuple(held.card for held in scene.players[scene.you].hand or ())
    if not argument:
        cards += () if scene.you is None else scene.players[scene.you].districts
        return [
            *(role_line(role) for role in cast if role.rank in ranks or not ranks),
            *(design_line(designs[card]) for card in dict.fromkeys(cards) if designs[card].text),
            "Type 'info NAME' for any character or district.",
        ]
    assert number is not None
    # A number may be a card's position or a rank, so both are given, the likelier first.
    lines: list[Part] = []
    if 1 <= number <= len(cards):
        lines.append(line(f"Card {number}: ", design_line(designs[cards[number - 1]])))
    if 1 <= number <= len(cast):
        lines.insert(0 if ranks else 1, role_line(cast[number - 1]))
    if not lines:
        raise InputError(
            f"There is no card or rank {number}: you see {plural(len(cards), 'card')}, and ranks "
            f"run from 1 to {len(cast)}. You can also type 'info NAME'."
        )
    return lines


def _described(*boxes: GameInfo) -> dict[str, Line]:
    lines = {design.card.name: design_line(design) for info in boxes for design in info.deck}
    return lines | {role.name: role_line(role) for info in boxes for role in info.cast}


def _named(info: GameInfo, typed: str) -> Line:
    here, elsewhere = _described(info), _described(*map(edition_info, (*EDITIONS, info.edition)))
    known = {
        name: line(told, " (It is not in this game.)") for name, told in elsewhere.items()
    } | here
    exact = {name_key(name): name for name in (*elsewhere, *here)}
    if name_key(typed) not in exact and typed.lower().startswith("the "):
        typed = typed[len("the ") :]
    names = here if matching_names(typed, here) else known
    return known[exact.get(name_key(typed)) or match_name(typed, names, "character or district")]
