"""`hint` and `review`, laid out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from citadels.common.lines import line
from citadels.common.terminal.screen import padded
from citadels.common.wording import Field, Text, sentences
from citadels.console.reports.pinned import compact_table
from citadels.console.reports.scene import Scene
from citadels.presenting.captions import label_of
from citadels.presenting.coaching import costly_move_words, hint_words, review_words
from citadels.presenting.options import Offers
from citadels.presenting.reports import occasion_text
from citadels.presenting.updates import CostlyMove, Hint, Pick, Review

_BAR: Final = 40


def show_hint(scene: Scene, offers: Offers, hint: Hint) -> None:
    """Show the best few moves, each with its chance to win and a reason."""
    say = scene.screen.say
    before, after = hint_words(hint.close)
    say(before)
    for place, advice in enumerate(hint.advice, 1):
        say(f"{place}. {offers.whole_command(advice.options)}: {advice.chance:.0%}")
        say(line("   ", scene.line(advice.reason), hang=3))
    if after:
        say(after.line(hang=0))


def show_picks(scene: Scene, picks: tuple[Pick, ...]) -> None:
    """Show a column for each player, in as many tables as the window's width needs."""
    say, rounds = scene.screen.say, dict.fromkeys(pick.round for pick in picks)
    held = defaultdict(list)
    names = [scene.names[seat] for seat in range(scene.names.seats)]
    if scene.rivals:
        names = [scene.short_name(seat) for seat in range(scene.names.seats)]
    for pick in picks:
        name = scene.info.role(pick.rank)
        held[pick.round, pick.seat].append(f"{name} x" if pick.killed else name)
    scene.screen.heading(Text("The picks, round by round (x marks a killed character)"))
    rows = labels = padded([str(Text("Round")), *map(str, rounds)])
    for seat in range(scene.names.seats):
        column = padded([names[seat], *(", ".join(held[number, seat]) for number in rounds)])
        if rows is not labels and 0 < scene.screen.width < len(rows[1]) + 2 + len(column[1]):
            say(*map(str.rstrip, rows))
            rows = labels
        rows = [f"{row}  {cell}" for row, cell in zip(rows, column, strict=True)]
    say(*map(str.rstrip, rows))


def show_review(scene: Scene, seat: int, review: Review) -> None:
    """Show a seat's chances, and its costliest decisions."""
    say, outcome = scene.screen.say, scene.position.outcome
    chances, decisions, no_more = review_words(review, seat, own=seat == scene.you)
    points = {str(Text("Round {number}", number=n)): chance for n, chance in review.chances}
    points[str(Text("The end"))] = float(outcome is not None and outcome.winner == seat)
    bars = [
        f"{label} {chance:>4.0%} |{'#' * round(chance * _BAR):<{_BAR}}|"
        for label, chance in zip(padded(list(points)), points.values(), strict=True)
    ]
    reader = scene.names_with_styles().reader
    say("", chances.line(reader, "heading"), *bars)
    say("", decisions.line(reader, "heading"))
    for place, verdict in enumerate(review.verdicts, 1):
        _show_costly_move(scene, seat, place, verdict)
    if no_more:
        say(no_more)
    if review.verdicts and scene.screen.width:
        scene.screen.hint("Type retry and a decision's number to play on from there.", hang=0)


def _name_of(scene: Scene, offers: Offers, ids: Sequence[str]) -> Field:
    """Name a past move by its command, or in a terminal by what it does."""
    if scene.screen.width and len(ids) == 1:
        return label_of(offers, offers.by_id[ids[0]])
    return offers.whole_command(ids)


def _show_costly_move(scene: Scene, seat: int, place: int, move: CostlyMove) -> None:
    lines = [line(f"{place}. {occasion_text(scene.info, move.position, seat)}", tone="heading")]
    if scene.screen.width:
        update = replace(scene.update, seat=seat, position=move.position, question=None)
        then = Scene(scene.info, scene.names, update, scene.screen, scene.rivals)
        lines += compact_table(then, room=2 * scene.names.seats + 3)
    offers = Offers(scene.info, scene.names, seat, move.position, move.question)
    labels = [_name_of(scene, offers, advice.options) for advice in (move.played, move.better)]
    played, better, reason, caveat = costly_move_words(move, *labels)
    told = played, sentences(better, reason), caveat
    scene.screen.say(*lines)
    scene.screen.say(*[line("   ", scene.line(text), hang=3) for text in told if text])
