"""Rate the bots of a game against each other, and write `resources/ratings.json`.

python -m tools.bots.measure_ratings citadels|catan [--games 600]

In Citadels `normal` takes a person's place, at each kind of table that `--bots` fills. Mixed tables
would mislead: `easy` does much worse among its own kind. `hard` is slow, so its table plays
`--games` times, and each of the others twenty times as often.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from citadels import catan, make_bot
from citadels.catalog.new_game import RulesBuilder
from citadels.catan.players.bots import LEVELS as CATAN_LEVELS
from citadels.common.chance import Chance, derive_seed
from citadels.common.files.reading import resource_path
from citadels.common.record.ratings import Rating, updated_ratings
from citadels.common.table import places
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.players.playout import play_out
from citadels.players.roster import LEVELS, seat_rivals
from citadels.presenting.rivals import RIVALS

Played = tuple[Sequence[str], Sequence[int]]
BOTS = (*LEVELS, *RIVALS)
PASSES = 20


def citadels_game(opponents: str, seed: int) -> Played:
    """Play `normal` against a level or "rivals", in any of 4 to 6 seats, in either edition."""
    dice = Chance(seed)
    seating = ["normal", *seat_rivals([opponents] * (3 + dice.below(3)), seed)]
    dice.shuffle(seating)
    state = deal(RulesBuilder(dice.choice(("classic", "2016"))).rules(len(seating), seed), seed)
    play_out(state, [make_bot(level) for level in seating])
    scores, winner, _ = result(state)
    return seating, places([score.total for score in scores], winner)


def catan_game(seed: int) -> Played:
    """Play a table of 3 or 4 levels drawn at random."""
    dice = Chance(seed)
    seating = [dice.choice(CATAN_LEVELS) for _ in range(3 + dice.below(2))]
    game = catan.Game.new(len(seating), seed)
    winner = game.play([catan.make_bot(level, seed, seat) for seat, level in enumerate(seating)])
    return seating, places(game.scores(), winner)


def fit(games: Sequence[Played], levels: Sequence[str]) -> dict[str, float]:
    """Find the ratings that these games no longer move, with `normal` where a newcomer starts."""
    skill = dict.fromkeys(levels, 0.0)
    for number in range(PASSES):
        doubt, seen = 3.0 if number < PASSES // 2 else 1.0, []
        for seating, ranks in games:
            before = [Rating(skill[level], doubt) for level in seating]
            for level, old, new in zip(
                seating, before, updated_ratings(before, ranks), strict=True
            ):
                skill[level] += new.mu - old.mu
            seen.append({level: skill[level] - skill["normal"] for level in levels})
    return {level: round(Rating().mu + fmean(s[level] for s in seen), 1) for level in levels}


def played(play: Callable[[int], Played], numbers: range) -> list[Played]:
    """Play games on seeds that nothing else uses."""
    return [play(derive_seed(0, "ratings", number)) for number in numbers]


def citadels_games(count: int) -> list[Played]:
    """Play so many games against `hard`, and many more against each of the others."""
    games = played(partial(citadels_game, "hard"), range(count))
    for opponents in ("random", "easy", "rivals"):
        games += played(
            partial(citadels_game, opponents), range(len(games), len(games) + 20 * count)
        )
    Chance(0).shuffle(games)
    return games


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("citadels", "catan"))
    parser.add_argument("--games", type=int, default=600)
    options, path = parser.parse_args(), resource_path("ratings.json")
    ratings = json.loads(path.read_bytes())
    if options.game == "citadels":
        ratings["citadels"] = fit(citadels_games(options.games), BOTS)
    else:
        ratings["catan"] = fit(played(catan_game, range(options.games)), CATAN_LEVELS)
    path.write_text(json.dumps(ratings, indent=2) + "\n", encoding="utf-8")
    print(ratings)
