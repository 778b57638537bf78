"""`hint` and `review`, laid out."""

from typing import Final

from citadels.common.lines import Line, line
from citadels.common.terminal.screen import padded
from citadels.common.wording import Text, sentences
from citadels.console.parser.writing import TypedOptions
from citadels.console.reports.pinned import compact_table
from citadels.console.reports.scene import Scene
from citadels.presenting.coaching import costly_move_words, hint_words, review_words
from citadels.presenting.reports import occasion_text, picks_by_round
from citadels.presenting.updates import CostlyMove, Hint, Pick, Review, Snapshot

_BAR: Final = 40


def show_hint(scene: Scene, offers: TypedOptions, hint: Hint) -> None:
    """Show the best few moves, each with its chance to win and a reason."""
    say = scene.screen.say
    before, after = hint_words(hint.close)
    say(before)
    for place, advice in enumerate(hint.advice, 1):
        say(f"{place}. {offers.whole_command(advice.options)}: {advice.chance:.0%}")
        say(line("   ", advice.reason.line(scene.screen.reader), hang=3))
    if after:
        say(after.line(hang=0))


def show_picks(scene: Scene, picks: tuple[Pick, ...]) -> None:
    """Show a column for each player, in as many tables as the window's width needs."""
    say, rounds = scene.screen.say, picks_by_round(scene.info, picks)
    scene.screen.heading(Text("The picks, round by round (x marks a killed character)"))
    rows = labels = padded([str(Text("Round")), *map(str, rounds)])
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
    chances, decisions, no_more = review_words(review, seat, own=seat == scene.you)
    reader = scene.screen.reader
    points = {str(Text("Round {number}", number=n)): chance for n, chance in review.chances}
    points[str(Text("The end"))] = float(outcome is not None and outcome.winner == seat)
    bars = [
        f"{label} {chance:>4.0%} |{'#' * round(chance * _BAR):<{_BAR}}|"
        for label, chance in zip(padded(list(points)), points.values(), strict=True)
    ]
    say("", chances.line(reader, "heading"), *bars)
    say("", decisions.line(reader, "heading"))
    for place, verdict in enumerate(review.verdicts, 1):
        then = scene.at(verdict.position, seat)
        table = compact_table(then, room=2 * scene.names.seats + 3) if scene.screen.width else []
        told = _costly_move_lines(scene, seat, verdict)
        say(f"{place}. {occasion_text(scene.info, verdict.position, seat)}", *table, *told)
    if no_more:
        say(no_more)
    if review.verdicts and scene.screen.width:
        scene.screen.hint("Type retry and a decision's number to play on from there.", hang=0)


def typed_as(scene: Scene, seat: int, turn: Snapshot) -> str:
    """Write the line that makes a move of another moment."""
    offers = TypedOptions(scene.info, scene.names, seat, turn.position, turn.question)
    return offers.whole_command([turn.move])


def _costly_move_lines(scene: Scene, seat: int, move: CostlyMove) -> list[Line]:
    typed = TypedOptions(scene.info, scene.names, seat, move.position, move.question).whole_command
    labels = typed(move.played.options), typed(move.better.options)
    played, better, reason, caveat = costly_move_words(move, *labels)
    told = played, sentences(better, reason), caveat
    return [line("   ", text.line(scene.screen.reader), hang=3) for text in told if text]
