"""The table at a glance, and a hand."""

from collections.abc import Callable, Iterable
from typing import Final

from citadels.common.lines import Line, line
from citadels.common.terminal.screen import padded, padding
from citadels.common.text import plural
from citadels.console.reports.pinned import in_short
from citadels.console.reports.scene import Scene
from citadels.presenting.narration import card_list
from citadels.presenting.options import why_not_built
from citadels.presenting.reports import named_with_color, printed_cost, round_facts
from citadels.presenting.updates import CardView, HeldCard

_CITY_BESIDE_FROM: Final = 120  # A window this wide has room for each city on its player's row.
_SHORT_FORM: Final = "Short for room: g3 is green, cost 3. 'city N' has the names."


def show_table(scene: Scene, lines_to_follow: int = 4) -> None:
    """Show every seat, and what is known of the round: in short, if that alone fits the window."""
    screen = scene.screen
    lines = _table(scene, card_list)
    if screen.width and screen.rows_of(lines) + lines_to_follow > screen.size()[1]:
        short = [*_table(scene, in_short), line(_SHORT_FORM, tone="hint", hang=0)]
        lines = short if screen.rows_of(short) < screen.rows_of(lines) else lines
    screen.say(*lines)


def show_hand(scene: Scene, seat: int) -> None:
    """Show a hand. A terminal marks what you can build now, and why not the rest."""
    player = scene.players[seat]
    hand = player.hand or ()
    owner = "You have" if seat == scene.you else f"{scene.names[seat]} has"
    lines = [
        line(f"{number}. ", named_with_color(held.card), f", cost: {printed_cost(held.card)}")
        for number, held in enumerate(hand, 1)
    ]
    if scene.screen.width and seat == scene.you and not scene.update.over:
        rows = zip(lines, padding(list(map(str, lines))), hand, strict=True)
        lines = [line(row, f"{gap}  {_mark(scene, seat, held)}", hang=5) for row, gap, held in rows]
    texts = scene.texts_of(held.card for held in hand)
    scene.screen.say(f"{owner} {player.gold} gold. Cards in hand:", *lines, *texts)


def _mark(scene: Scene, seat: int, held: HeldCard) -> str:
    offers = scene.offers
    if offers is not None and offers.is_turn:
        if any(option.card == held.card for option in offers.offered("build")):
            return "+ can build" + f" for {held.price} gold" * (held.price != held.card.cost)
        for option in offers.options:
            if option.builds == held.card:
                return f"+ can build by '{offers.verb_command(option)}'"
    return f"- {why_not_built(held, scene.position, seat, offers)}"


def _table(scene: Scene, write: Callable[[Iterable[CardView]], Line]) -> list[Line]:
    position, names = scene.position, scene.names
    seats = range(names.seats)
    labels = [names.numbered(seat) + " (you)" * (seat == scene.you) for seat in seats]
    players = padded(["Player", *labels])
    roles = padded(["Character", *(_role(scene, seat) for seat in seats)])
    header = f"{players[0]}  Gold Hand City Points  {roles[0]}"
    beside = scene.screen.width >= _CITY_BESIDE_FROM
    pot = f" Pot: {position.pot} gold." if position.pot else ""
    deck = plural(position.deck_size, "card")
    lines = [
        line(f"Round {position.round}. Deck: {deck}.{pot}", tone="heading"),
        line(f"{header}  Districts" if beside else header.rstrip(), tone="heading"),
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
            lines += [line("  ", city, hang=2)] * bool(player.city)
    facts = " ".join(round_facts(scene.info, position))
    return [*lines, line(facts, hang=0)] if facts else lines


def _role(scene: Scene, seat: int) -> str:
    notes = ["crown"] * (seat == scene.position.crown) + ["complete"] * scene.players[seat].complete
    known = ", ".join(scene.roles_of(seat)) or "?"
    return f"{known} ({', '.join(notes)})" if notes else known
