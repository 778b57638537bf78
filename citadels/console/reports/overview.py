"""The table at a glance, and a hand."""

from collections.abc import Callable, Iterable
from typing import Final

from citadels.common.lines import Line, line
from citadels.common.terminal.screen import padded, padding
from citadels.common.wording import NOTHING, SeatName, Text, sentences, series
from citadels.console.reports.pinned import in_short
from citadels.console.reports.scene import Scene
from citadels.presenting.options import why_not_built
from citadels.presenting.reports import named_with_color, numbered_card, round_facts
from citadels.presenting.updates import CardView, HeldCard, card_count

_CITY_BESIDE_FROM: Final = 120  # A window this wide has room for each city on its player's row.
_SHORT_FORM: Final = Text("Short for room: g3 is green, cost 3. 'city N' has the names.")


def show_table(scene: Scene, lines_to_follow: int | None = 4) -> None:
    """Show every seat, and what is known of the round.

    It is shown in short if only that fits the window with `lines_to_follow`, unless that is None.
    """
    screen = scene.screen
    lines = _table(scene, lambda cards: scene.line(series(cards, ",")))
    limited = screen.width and lines_to_follow is not None
    if limited and screen.rows_of(lines) + (lines_to_follow or 0) > screen.size()[1]:
        short = [*_table(scene, in_short), scene.line(_SHORT_FORM, "hint", hang=0)]
        lines = short if screen.rows_of(short) < screen.rows_of(lines) else lines
    screen.say(*lines)


def show_hand(scene: Scene, seat: int) -> None:
    """Show a hand. A terminal marks what you can build now, and why not the rest."""
    player = scene.players[seat]
    hand = player.hand or ()
    heading = Text("{seat} has {gold} gold. Cards in hand:", seat=SeatName(seat), gold=player.gold)
    if seat == scene.you:
        heading = Text("You have {gold} gold. Cards in hand:", gold=player.gold)
    lines = [
        scene.line(numbered_card(number, named_with_color(held.card), held.card))
        for number, held in enumerate(hand, 1)
    ]
    if scene.screen.width and seat == scene.you and not scene.update.over:
        notes = [scene.line(_build_note(scene, seat, held)) for held in hand]
        rows = zip(lines, padding(list(map(str, lines))), notes, strict=True)
        lines = [line(row, f"{gap}  ", note, hang=5) for row, gap, note in rows]
    scene.screen.say(heading, *lines, *scene.texts_of(player.cards))


def show_buildable(scene: Scene) -> None:
    """Add to a hand that is in sight the texts of the cards that can be built now."""
    options = scene.offers.options if scene.offers else ()
    cards = [option.card if option.verb == "build" else option.builds for option in options]
    if any(cards):
        scene.screen.say(*scene.texts_of(cards))
    else:
        scene.screen.say(scene.line(Text("You can build nothing. Type hand to see why."), "quiet"))


def _build_note(scene: Scene, seat: int, held: HeldCard) -> Text:
    offers = scene.offers
    if offers is not None and offers.is_turn:
        if any(option.card == held.card for option in offers.offered("build")):
            if held.price == held.card.cost:
                return Text("+ can build")
            return Text("+ can build for {price} gold", price=held.price)
        for option in offers.options:
            if option.builds == held.card:
                return Text("+ can build by '{command}'", command=offers.verb_command(option))
    return Text("- {reason}", reason=why_not_built(held, scene.position, seat, offers))


def _table(scene: Scene, write: Callable[[Iterable[CardView]], Line]) -> list[Line]:
    position, names = scene.position, scene.names
    seats = range(names.seats)
    labels = [scene.mark_you(names.numbered(seat), seat) for seat in seats]
    players = padded([scene.string(Text("Player")), *labels])
    roles = padded([scene.string(Text("Character")), *(_role(scene, seat) for seat in seats)])
    header = f"{players[0]}  {scene.string(Text('Gold Hand City Points'))}  {roles[0]}"
    beside = scene.screen.width >= _CITY_BESIDE_FROM
    pot = Text("Pot: {gold} gold.", gold=position.pot) if position.pot else NOTHING
    deck = card_count(position.deck_size)
    title = Text("Round {number}. Deck: {cards}.", number=position.round, cards=deck)
    districts = scene.string(Text("Districts"))
    lines = [
        scene.line(sentences(title, pot), "heading"),
        line(f"{header}  {districts}" if beside else header.rstrip(), tone="heading"),
    ]
    for seat, player in enumerate(scene.players):
        progress = f"{player.size}/{position.goal}"
        figures = f"{player.gold:>4} {player.hand_size:>4} {progress:>4} {player.points:>6}"
        start = line(names.span(seat)._replace(text=players[seat + 1]), f"  {figures}  ")
        city = write(player.districts)
        if beside and player.city:
            lines.append(line(start, f"{roles[seat + 1]}  ", city, hang=len(header) + 2))
        else:
            lines.append(line(start, roles[seat + 1].rstrip(), hang=len(header) - len(roles[0])))
            if player.city:
                lines.append(line("  ", city, hang=2))
    facts = sentences(*round_facts(scene.info, position))
    return [*lines, scene.line(facts, hang=0)] if facts else lines


def _role(scene: Scene, seat: int) -> str:
    notes = [Text("crown")] if seat == scene.position.crown else []
    if scene.players[seat].complete:
        notes.append(Text("complete"))
    known = scene.known_characters(seat)
    return f"{known} ({scene.string(series(notes, ','))})" if notes else known
