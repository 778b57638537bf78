"""The game at a keyboard: commands, narration and the terminal."""

OPENING_QUESTION = "Enter how many players [4-7]:"

# Each one's module, which has `main(argv) -> int`, and its line in `citadels --help`.
SUBCOMMANDS = {
    "tutorial": ("citadels.console.tutorial", "learn the game by playing, in ten minutes"),
    "cards": ("citadels.console.reports.info", "list the characters, districts and presets"),
    "replay": ("citadels.console.replay", "step through a saved game from its start"),
    "tournament": ("citadels.lab.cli", "play many games between bots"),
    "catan": ("citadels.catan.cli", "play Catan"),
}
