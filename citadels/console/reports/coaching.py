"""`hint` and `review`, laid out."""

from collections.abc import Iterator
from typing import Final

from citadels.common.lines import line
from citadels.common.terminal.screen import padded
from citadels.common.text import plural
from citadels.console.parser.writing import TypedOptions
from citadels.console.reports.pinned import compact_table
from citadels.console.reports.scene import Scene
from citadels.presenting.reports import occasion, picks_by_round
from citadels.presenting.updates import CostlyMove, Hint, Pick, Review, Snapshot

_BAR: Final = 40


def show_hint(scene: Scene, offers: TypedOptions, hint: Hint) -> None:
    """Show the best few moves, each with its chance to win and a reason."""
    say = scene.screen.say
    say("The coach suggests, with your chance to win if you play on as it would:")
    for place, advice in enumerate(hint.advice, 1):
        say(f"{place}. {offers.whole_command(advice.options)}: {advice.chance:.0%}")
        say(line("   ", advice.reason.line(scene.screen.reader), hang=3))
    if hint.close:
        say(line("The gap between the first two is within the noise: either will do.", hang=0))


def show_picks(scene: Scene, picks: tuple[Pick, ...]) -> None:
    """Show a column for each player, in as many tables as the window's width needs."""
    say, rounds = scene.screen.say, picks_by_round(scene.info, picks)
    say(line("The picks, round by round (x marks a killed character)", tone="heading"))
    rows = labels = padded(["Round", *map(str, rounds)])
    for seat in range(scene.names.seats):
        column = padded([scene.names[seat], *(held.get(seat, "") for held in rounds.values())])
        if rows is not labels and 0 < scene.screen.width < len(rows[1]) + 2 + len(column[1]):
            say(*map(str.rstrip, rows))
            rows = labels
        rows = [f"{row}  {cell}" for row, cell in zip(rows, column, strict=True)]
    say(*map(str.rstrip, rows))


def show_review(scene: Scene, seat: int, review: Review) -> None:
    """Show a seat's chances, and its costliest decisions."""
    say, outcome = scene.screen.say, scene.position.outcome
    whose = "Your" if seat == scene.you else f"{scene.names[seat]}'s"
    points = {f"Round {number}": chance for number, chance in review.chances}
    points["The end"] = float(outcome is not None and outcome.winner == seat)
    bars = [
        f"{label} {chance:>4.0%} |{'#' * round(chance * _BAR):<{_BAR}}|"
        for label, chance in zip(padded(list(points)), points.values(), strict=True)
    ]
    say("", line(f"{whose} estimated chance to win, as each round began", tone="heading"), *bars)
    decisions = plural(review.decisions, "decision")
    say("", line(f"{whose} costliest of {decisions}, by what was known then", tone="heading"))
    for place, verdict in enumerate(review.verdicts, 1):
        then = scene.at(verdict.position, seat)
        table = compact_table(then, room=2 * scene.names.seats + 3) if scene.screen.width else []
        told = [line(text, hang=3) for text in _verdict_lines(scene, seat, verdict)]
        say(f"{place}. {occasion(scene.info, verdict.position, seat)}", *table, *told)
    if len(review.verdicts) < review.sought:
        say(f"The coach found no {'other ' * bool(review.verdicts)}move to improve on.")
    if review.verdicts and scene.screen.width:
        say(line("Type retry and a decision's number to play on from there.", tone="hint", hang=0))


def typed_as(scene: Scene, seat: int, turn: Snapshot) -> str:
    """Write the line that makes a move of another moment."""
    offers = TypedOptions(scene.info, scene.names, seat, turn.position, turn.question)
    return offers.whole_command([turn.move])


def _verdict_lines(scene: Scene, seat: int, verdict: CostlyMove) -> Iterator[str]:
    write = TypedOptions(scene.info, scene.names, seat, verdict.position, verdict.question)
    played, better = verdict.played, verdict.better
    yield f"   Played: {write.whole_command(played.options)} ({played.chance:.0%} to win)"
    instead = write.whole_command(better.options)
    yield f"   Better: {instead} ({better.chance:.0%}). {better.reason.string(scene.screen.reader)}"
    if verdict.close:
        yield "   This difference is within the noise, so it may have been no mistake."
