"""The game at a keyboard: commands, narration and the terminal."""

OPENING_QUESTION = "Enter how many players [4-7]:"

# Each one's function, from arguments to an exit status, and its line in `--help`.
SUBCOMMANDS = {
    "tutorial": ("citadels.console.cli:tutorial", "learn the game by playing, in ten minutes"),
    "host": ("citadels.online.cli:host", "open a table that friends join from their screens"),
    "join": ("citadels.online.cli:join", "take a seat at a friend's table"),
    "serve": ("citadels.online.cli:serve", "run a standing server for many tables"),
    "daily": ("citadels.console.cli:daily", "play the game that everyone plays today"),
    "puzzle": ("citadels.console.cli:puzzle", "find the sure win in a game's last round"),
    "record": ("citadels.common.terminal.record:main", "show your games, rating and puzzles"),
    "cards": ("citadels.console.reports.info:main", "list the characters, districts and presets"),
    "replay": ("citadels.console.replay:main", "step through a saved game from its start"),
    "tournament": ("citadels.lab.cli:main", "play many games between bots"),
    "check": ("citadels.lab.conformance.cli:main", "test the cards of a plugin"),
    "catan": ("citadels.catan.console.cli:main", "play Catan"),
}
