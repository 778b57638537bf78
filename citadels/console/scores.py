"""The score, as it stands and at the end."""

from __future__ import annotations

from citadels.common.text import listed
from citadels.console.names import Names
from citadels.console.narration import banner
from citadels.engine.scoring import highest_revealed, result, visible_score
from citadels.engine.state import State


def score_lines(state: State, names: Names, you: int | None) -> list[str]:
    """Write one block for each player: the total, then each source of points."""
    lines = []
    for seat in range(state.rules.seats):
        total, sources = visible_score(state, seat, you)
        lines.append(f"{names.marked(seat, you)}: {total} points")
        lines += [f"  {source}: {points}" for source, points in sources]
    return lines


def final_score(state: State, names: Names, you: int | None) -> list[str]:
    """Write the blocks, any tie-break, and the winner."""
    outcome = result(state)
    winner = outcome.winner
    lines = [*banner("FINAL SCORE"), *score_lines(state, names, you)]
    if outcome.tied:
        rank = highest_revealed(state, winner)
        reason = (
            f"revealed the highest rank in the last round ({rank}: {state.rules.cast[rank].name})"
            if rank
            else "sits first from the crown, as none of them revealed a character"
        )
        tied = listed(names[seat] for seat in outcome.tied)
        lines.append(f"{tied} are tied. The tie-break goes to {names[winner]}, who {reason}.")
    total = outcome.scores[winner].total
    return [*lines, f"Congratulations, {names[winner]} wins with {total} points!"]
