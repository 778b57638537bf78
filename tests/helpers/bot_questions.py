"""Asking a bot what it would do at an arranged table."""

from collections import Counter

from citadels import make_bot
from citadels.engine.knowledge.view import View
from tests.helpers.positions import Seat, arrange

NORMAL = make_bot("normal")


def choice(table, bot=NORMAL):
    """Give the bot's answer to the open question, as text."""
    decision = table.game.advance()
    return str(bot.choose(table.game.view(decision.seat), decision.options))


def shares(table, bot=NORMAL, times=100):
    """Ask the open question with other dice each time, and give the share of each answer."""
    decision = table.game.advance()
    state = table.game.state.copy()
    counts = Counter()
    for seed in range(times):
        state.dice_seeds = (seed * 7919,) * state.rules.seats
        counts[str(bot.choose(View(state, decision.seat), decision.options))] += 1
    return Counter({answer: count / times for answer, count in counts.items()})


def turn(table, character, bot=NORMAL):
    """Let the bot play a character's turn, and list its moves."""
    game, moves = table.play(character).game, []
    seat = game.decision.seat
    while (decision := game.decision) and decision.seat == seat and "end" not in moves:
        moves.append(choice(table, bot))
        game.apply(moves[-1])
    return moves


def selection(*ranks, **position):
    """Arrange a selection of four players in which the first seat picks first, among `ranks`."""
    first = next(role for role, seat in position.items() if isinstance(seat, Seat))
    table = arrange(drafting=True, crown=first, **position)
    table.game.advance()
    state = table.game.state
    face_down, *face_up = sorted({*range(1, 9)} - {*ranks}, key=lambda rank: rank != 4)
    state.drafted, state.pool, state.face_up = (face_down,), _mask(ranks), _mask(face_up)
    return table


def _mask(ranks):
    return sum(1 << rank for rank in ranks)
