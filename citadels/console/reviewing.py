"""`review`: the hidden picks, a seat's chances, and its costliest decisions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from citadels.common.errors import InputError
from citadels.common.text import plural
from citadels.console.hinting import whole_command
from citadels.console.looking import seat_named
from citadels.console.match import Match
from citadels.console.offers import Offers
from citadels.console.screen import Screen, padded
from citadels.engine import machine
from citadels.engine.history import History
from citadels.engine.view import View
from citadels.players.coach.advice import within_noise
from citadels.players.coach.reasons import reason
from citadels.players.coach.review import Review, Verdict

_COSTLIEST: Final = 3
_BAR: Final = 40


def show_review(match: Match, screen: Screen, argument: str) -> None:
    """Go over a finished game, for you or the player named."""
    if not match.game.over:
        raise InputError("The review shows everyone's secrets, so it waits for the game's end.")
    seat = seat_named(match, argument) if argument else match.you or 0
    whose = "Your" if seat == match.you else f"{match.names[seat]}'s"
    screen.say("The picks, round by round (x marks a killed character)", "heading")
    screen.say_all(_pick_lines(match, screen.width))
    review = Review(match.game.history, seat)
    screen.say()
    screen.say(f"{whose} estimated chance to win, as each round began", "heading")
    points = {f"Round {number}": chance for number, chance in review.chances_by_round().items()}
    points["The end"] = float(match.game.result().winner == seat)
    for label, chance in zip(padded(list(points)), points.values(), strict=True):
        screen.say(f"{label} {chance:>4.0%} |{'#' * round(chance * _BAR):<{_BAR}}|")
    screen.say()
    decisions = plural(len(review.choices), "decision")
    screen.say(f"{whose} costliest of {decisions}, by what was known then", "heading")
    verdicts = review.costliest(_COSTLIEST)
    for place, verdict in enumerate(verdicts, 1):
        for line in _verdict_lines(match, place, verdict):
            screen.say(line, hang=3)
    if len(verdicts) < _COSTLIEST:
        screen.say(f"The coach found no {'other ' * bool(verdicts)}move to improve on.")


def _characters_by_round(history: History) -> dict[int, dict[int, str]]:
    """Read from the record, by round and seat, who ended up with which characters."""
    start = history.start
    holders = {start.round: {r: seat for r, seat in enumerate(start.holders) if seat >= 0}}
    killed = set()
    number = start.round
    for event in history.events:
        if event.kind == "round":
            number = event.number
            holders[number] = {}
        elif event.kind in ("pick", "new_character"):
            holders[number][event.rank] = event.seat
        elif event.kind in ("turn_lost", "silence"):
            killed.add((number, event.rank))
    rounds: dict[int, dict[int, str]] = {}
    for number, by_rank in holders.items():
        names = defaultdict(list)
        for rank, seat in sorted(by_rank.items()):
            names[seat].append(start.rules.cast[rank].name + " x" * ((number, rank) in killed))
        rounds[number] = {seat: ", ".join(held) for seat, held in names.items()}
    return rounds


def _pick_lines(match: Match, width: int) -> Iterator[str]:
    """Write a column for each player, in as many tables as the window's width needs."""
    rounds = _characters_by_round(match.game.history)
    labels = padded(["Round", *map(str, rounds)])
    rows = labels
    for seat in range(match.rules.seats):
        column = padded([match.names[seat], *(held.get(seat, "") for held in rounds.values())])
        if rows is not labels and 0 < width < len(rows[1]) + 2 + len(column[1]):
            yield from map(str.rstrip, rows)
            rows = labels
        rows = [f"{row}  {cell}" for row, cell in zip(rows, column, strict=True)]
    yield from map(str.rstrip, rows)


def _verdict_lines(match: Match, place: int, verdict: Verdict) -> Iterator[str]:
    state = verdict.choice.state
    menu = machine.open_menu(state, explaining=True)
    assert menu is not None
    offers = Offers(state, menu, match.names)
    character = state.rules.cast[state.turn_rank].name if state.turn_seat == offers.seat else ""
    when = f"as the {character}" if character else "in the selection" * (not state.called)
    played = whole_command(offers, verdict.choice.played, verdict.choice.further)
    why = reason(View(state, offers.seat), verdict.better, match.names.__getitem__)
    yield f"{place}. Round {state.round}{when and ', '}{when}"
    yield f"   Played: {played} ({verdict.chance_played:.1%} to win)"
    yield f"   Better: {whole_command(offers, verdict.better)} ({verdict.chance_better:.1%}). {why}"
    if within_noise(verdict.cost, verdict.error):
        yield "   This difference is within the noise, so it may have been no mistake."
