"""The games, as the command line hands them down."""

from citadels.cli import CommandLine
from citadels.common.setup import UserFiles

PROGRAM = CommandLine()


def games(files=None):
    """Give each game's definition, by name."""
    return {name: PROGRAM.shell_type(name).game(files or UserFiles()) for name in PROGRAM.games}


WIRE_TYPES = {name: game.wire_types for name, game in games().items()}
