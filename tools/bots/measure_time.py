"""Time the `hard` bot where it has most to think about.

    python -m tools.bots.measure_time

Each line is the first round at a table of eight, played by `hard` in every seat.
"""

from __future__ import annotations

import tempfile
from pathlib import Path

from citadels import Game
from citadels.catalog.editions import PRESETS
from tools.bots.matches import decisions, timing

PLAYERS = 8
DECK = 5000
COLORS = ("yellow", "blue", "green", "red")
BUSY_DISTRICTS = ("Lighthouse", "Museum", "Laboratory", "Smithy", "Thieves' Den", "Framework")
MOST_DECISIONS = 60


def vast_table() -> str:
    """Write a card table with many different districts, and many that offer a lot of moves."""
    rows = [f"{name}\t100\tpurple\t3" for name in BUSY_DISTRICTS]
    plain = range((DECK - 100 * len(BUSY_DISTRICTS)) // 10)
    rows += [f"Street {number}\t10\t{COLORS[number % 4]}\t{1 + number % 5}" for number in plain]
    return "\n".join(["Name\tQty\tcolor\tcost", *rows])


def first_round(game: Game, extra_cards: int) -> str:
    """Give each seat more cards and gold, and time a round."""
    state, seconds = game.state, []
    for seat in range(PLAYERS):
        state.hands[seat] += tuple(state.deck.pop() for _ in range(extra_cards))
        state.gold[seat] += extra_cards
    for _, took in decisions(game, ["hard"] * PLAYERS):
        seconds.append(took)
        if state.round > 1 or len(seconds) == MOST_DECISIONS:
            break
    return timing(seconds)


def main() -> None:
    """Time each preset's cast with its own deck, with a vast one, and with vast hands too."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "vast.tsv")
        table.write_text(vast_table(), encoding="utf-8")
        for cast in PRESETS:
            for label, cards, extra_cards in (
                ("its own deck", None, 0),
                (f"{DECK} cards", table, 0),
                (f"{DECK} cards, 500 in each hand", table, 500),
            ):
                timed = first_round(Game.new(PLAYERS, 1, cast=cast, cards=cards), extra_cards)
                print(f"{cast}, {label}: {timed}", flush=True)


if __name__ == "__main__":
    main()
