"""Measure how `hard` plays a game's last turns, for docs/measurements.md.

    python -m tools.bots.measure_endings [--games 600] [--seed 1]

The turns come from games between `normal` bots, at 2 to 6 seats and in both editions.
"""

from __future__ import annotations

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from functools import partial

from citadels import Game, Player, make_bot
from citadels.common.chance import derive_seed
from citadels.engine.state import Sighting
from citadels.players.proof.solver import wins_by_force
from tools.bots.matches import each, rate

NEAR = 3  # A turn is looked at if a city is this near to complete.
WAYS_TRIED = 10
QUICK_PROOF = 600  # Moves, for an opponent's win.


def late_turns(seed: int, number: int) -> Iterator[Game]:
    """Give the start of each turn in which the game may end."""
    dealt, normal = derive_seed(seed, "endings", number), make_bot("normal")
    game = Game.new(2 + number % 5, dealt, cast="" if number % 3 else "random")
    last_turn = 0, 0
    while decision := game.advance():
        state, view = game.state, game.view(decision.seat)
        near = state.goal - max(city.size for city in state.cities) <= NEAR
        if near and state.turn_seat == decision.seat and last_turn != (state.round, state.called):
            last_turn = state.round, state.called
            yield game.copy()
        game.apply(normal.choose(view, decision.options))


def turn_by(bot: Player, start: Game) -> Game:
    """Have a bot play the turn that is open, and run on to the next."""
    game, seat, turn = start.copy(), start.state.turn_seat, (start.state.round, start.state.called)
    while (decision := game.advance()) and (game.state.round, game.state.called) == turn:
        mover = bot if decision.seat == seat else make_bot("normal")
        game.apply(mover.choose(game.view(decision.seat), decision.options))
    return game


def leaves_a_win(game: Game, seat: int, number: int) -> bool:
    """Tell whether an opponent of `seat` wins round `number` by force, or has won it."""
    state = game.state
    near = [at for at in state.rules.opponents[seat] if state.cities[at].size + 1 >= state.goal]
    return state.round == number and any(wins_by_force(state, at, QUICK_PROOF) for at in near)


def ways(start: Game) -> Iterator[Game]:
    """Play the open turn at random, several times."""
    for way in range(WAYS_TRIED):
        game = start.copy()
        game.state.dice_seeds = tuple([dice + way for dice in game.state.dice_seeds])
        yield turn_by(make_bot("random"), game)


def can_be_stopped(start: Game) -> bool:
    """Tell whether, of some ways to play the turn, one leaves an opponent a win and one none."""
    seat, number = start.state.turn_seat, start.state.round
    return len({leaves_a_win(game, seat, number) for game in ways(start)}) == 2


def can_be_saved(start: Game) -> bool:
    """Tell whether some way saves the game for the seat, with the deck either way up.

    Most stops only spoil a proof, or change which opponent wins. And under a secret mark, a way
    that hands over the game may have been the best gamble.
    """
    state, redealt = start.state, start.copy()
    if any(mark.rank == state.called and not mark.shown for mark in state.marks):
        return False
    redealt.state.deck = state.deck[::-1]
    return any(
        all(saves(game, state.turn_seat, state.round) for game in pair)
        for pair in zip(ways(start), ways(redealt), strict=True)
    )


def saves(game: Game, seat: int, number: int) -> bool:
    """Tell whether no opponent has a win, and the seat outlasts `normal`'s play of the round."""
    if leaves_a_win(game, seat, number):
        return False
    while game.advance() and game.state.round == number:
        game = turn_by(make_bot("normal"), game)
    return bool(game.decision) or game.result().winner == seat


def shown_everything(start: Game) -> Game | None:
    """Show every hand to the seat in its turn, if it already knows where the characters are."""
    state = start.state
    seat = state.turn_seat
    if any(1e-9 < chance < 1 - 1e-9 for row in start.view(seat).odds() for chance in row):
        return None
    others = state.rules.opponents[seat]
    state.sightings = tuple(
        Sighting(seat, other, c) for other in others for c in state.hands[other]
    )
    return start


def count(seed: int, number: int) -> Counter[str]:
    """Count one game's chances to win by force or to stop a win, and those that each bot took."""
    counts: Counter[str] = Counter()
    for start in late_turns(seed, number):
        seat, now = start.state.turn_seat, start.state.round
        near = start.state.completed or start.state.cities[seat].size + NEAR >= start.state.goal
        if near and wins_by_force(start.state, seat):
            kept = {
                name: after.state.round == now and wins_by_force(after.state, seat)
                for name in ("hard", "normal", "random")
                for after in [turn_by(make_bot(name), start)]
            }
            found = {"wins": kept} if not kept["random"] else {}
            if not kept["normal"]:
                found["wins that normal misses"] = kept
        elif shown_everything(start) and can_be_stopped(start):
            ends = {name: turn_by(make_bot(name), start) for name in ("hard", "normal")}
            found = {"stops": {name: not leaves_a_win(ends[name], seat, now) for name in ends}}
            if can_be_saved(start):
                found["saves"] = {name: saves(ends[name], seat, now) for name in ends}
        else:
            continue
        counts.update(list(found))
        counts.update(f"{kind}: {bot}" for kind, by in found.items() for bot in by if by[bot])
    return counts


def main() -> None:
    """Print the share of each kind of chance that `hard` and `normal` take."""
    parser = argparse.ArgumentParser(description="Measure how hard plays last turns.")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    counts = sum(each(partial(count, options.seed), options.games, options.jobs), Counter())
    for kind in sorted(kind for kind in counts if ":" not in kind):
        shares = [
            f"{bot} {rate(counts[f'{kind}: {bot}'], counts[kind])}" for bot in ("hard", "normal")
        ]
        print(f"{counts[kind]} {kind}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
