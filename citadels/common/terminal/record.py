"""`citadels record`."""

import json
from dataclasses import asdict

from citadels.common.command_line import Parser
from citadels.common.record.profiles import profiles, record_lines
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.terminal.screen import ColourScreen, Screen


def main(argv: list[str], game: str | None = None) -> int:
    """Show the record of one game or of both, and give the exit status."""
    parser = Parser("citadels record", description="Show everyone's games, ratings and puzzles.")
    parser.add_argument("--json", action="store_true", help="print it as JSON, with every game")
    parser.add_argument("--plain", action="store_true", help="no colour")
    options = parser.parse_args(argv)
    shown = profiles(game)
    if options.json:
        print(json.dumps({"players": list(map(asdict, shown))}))
    else:
        coloured = on_terminal() and not options.plain
        (ColourScreen(Prompt(), {}, {}) if coloured else Screen()).say(*record_lines(shown))
    return 0
