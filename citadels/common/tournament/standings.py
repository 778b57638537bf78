"""A tournament's result as figures: win rates with their intervals, as a table or as JSON."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.text import table_lines
from citadels.common.tournament.runner import Totals, TournamentResult

Z_95: Final = 1.959963984540054


class Standing(NamedTuple):
    """How one bot fared over all its seats. The fields are the keys of the JSON report."""

    name: str
    seats: int
    wins: int
    win_rate: float
    ci95: tuple[float, float]
    mean_score: float


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    """Give Wilson's 95% interval for a rate, which stays accurate near 0 and 1."""
    if games == 0:
        return 0.0, 1.0
    square = Z_95 * Z_95
    centre = (wins + square / 2) / (games + square)
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (centre - margin if wins else 0.0), (centre + margin if wins < games else 1.0)


def standings(bots: Sequence[str], totals: Totals) -> list[Standing]:
    """Sum up each distinct bot, in the order in which they were named."""
    games = max(1, totals.games)
    return [
        Standing(
            name,
            seats,
            totals.wins[name],
            totals.wins[name] / games,
            wilson_interval(totals.wins[name], totals.games),
            totals.points[name] / (games * seats),
        )
        for name, seats in Counter(bots).items()
    ]


def games_counted(count: int) -> str:
    """Word a number of games."""
    return "1 game" if count == 1 else f"{count} games"


def json_report(bots: Sequence[str], result: TournamentResult) -> str:
    """Give the result as one line of JSON."""
    return json.dumps(
        {
            "games": result.totals.games,
            "decisions": result.totals.decisions,
            "seconds": round(result.seconds, 6),
            "bots": [standing._asdict() for standing in standings(bots, result.totals)],
        }
    )


def standings_table(bots: Sequence[str], totals: Totals) -> list[str]:
    """Give the result as lines for a person."""
    lines = table_lines(
        ["Bot", "Seats", "Wins", "Win rate", "95% interval", "Mean score"],
        [
            [
                bot.name,
                str(bot.seats),
                f"{bot.wins:,}",
                f"{bot.win_rate:.1%}",
                f"{bot.ci95[0]:.1%} - {bot.ci95[1]:.1%}",
                f"{bot.mean_score:.2f}",
            ]
            for bot in standings(bots, totals)
        ],
    )
    if 1 < len(set(bots)) < len(bots):
        lines.append(f"A bot's wins are those of all its seats. Par is {1 / len(bots):.1%} a seat.")
    if undecided := totals.games - totals.wins.total():
        lines.append(f"Games with no winner: {undecided:,}")
    return lines
