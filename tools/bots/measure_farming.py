"""Measure how well a bot can be farmed.

    python -m tools.bots.measure_farming normal hard [--games 300] [--study 100] [--seed 1]

The farmer, its victim and two `normal` bots play the classic game. The farmer studies the
victim's picks in the first games, which do not count, and again every 50 games.
"""

from __future__ import annotations

import argparse
from collections import Counter

from citadels import Game, make_bot
from citadels.common.chance import derive_seed
from citadels.players import Player
from tools.bots.farmer import Dossier, Farmer
from tools.bots.trials import rate

FARMER = 0
STUDY_EVERY = 50


def play(seed: int, bot: Player, victim: int, dossier: Dossier) -> Counter[str]:
    """Play one game, and count the farmer's strikes and what came of them."""
    game = Game.new(4, seed)
    players = [make_bot("normal")] * 4
    players[FARMER], players[victim] = Farmer(victim, dossier), bot
    counts: Counter[str] = Counter()
    while decision := game.advance():
        seat, options = decision.seat, decision.options
        chosen = players[seat].choose(game.view(seat), options)
        if seat == victim and decision.question == "pick":
            dossier.note(game.view(FARMER), victim, options, chosen)
        if seat == FARMER and decision.question == "target":
            hit = game.state.holders[chosen.rank] == victim
            counts["strikes"] += 1
            counts["hits"] += hit
            counts["kills"] += hit and chosen.verb == "kill"
            counts["loot"] += game.state.gold[victim] if hit and chosen.verb == "rob" else 0
        game.apply(chosen)
    counts["rounds"] = game.state.round
    counts["farmer wins"] = game.result().winner == FARMER
    counts["victim wins"] = game.result().winner == victim
    return counts


def measure(name: str, games: int, study: int, seed: int) -> str:
    """Farm one bot, from each of the other seats in turn, and word the result."""
    dossier, bot = Dossier(), make_bot(name)
    totals: Counter[str] = Counter()
    for number in range(study + games):
        if number and number % STUDY_EVERY == 0:
            dossier.study()
        counts = play(derive_seed(seed, "farm", number), bot, 1 + number % 3, dossier)
        if number >= study:
            totals.update(counts)
    return (
        f"{name}: {games} games\n"
        f"  strikes that hit it  {rate(totals['hits'], totals['strikes'])}\n"
        f"  rounds killed        {rate(totals['kills'], totals['rounds'])}\n"
        f"  gold robbed a game   {totals['loot'] / games:.1f}\n"
        f"  the farmer wins      {rate(totals['farmer wins'], games)}\n"
        f"  the victim wins      {rate(totals['victim wins'], games)}"
    )


def main() -> None:
    """Measure each bot named on the command line."""
    parser = argparse.ArgumentParser(description="Measure how well a bot can be farmed.")
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--study", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in options.bots:
        print(measure(name, options.games, options.study, options.seed), flush=True)


if __name__ == "__main__":
    main()
