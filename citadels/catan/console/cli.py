"""The commands that only Catan has at a keyboard."""

from citadels.catan.console.graph_game import play_graph_game
from citadels.common.command_line import Parser


def graph(argv: list[str]) -> int:
    """Run `citadels catan graph`."""
    parser = Parser(
        "citadels catan graph", description="Five players build on a coloured graph from a file."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="asked for if left out")
    parser.add_argument("--plain", action="store_true", help="no effect: this game is always plain")
    return play_graph_game(parser.parse_args(argv).file)
