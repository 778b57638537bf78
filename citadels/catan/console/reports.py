"""What the console shows of a position: a hand, the table, the score and the open question."""

from collections.abc import Sequence

from citadels.catan.engine import pieces
from citadels.catan.engine.board import TILE_CORNERS, TILES
from citadels.catan.engine.pieces import CARDS, CITIES, RESOURCES, SETTLEMENTS, Card, in_words
from citadels.catan.presenting.notation import player
from citadels.catan.presenting.updates import Holdings, Option, Position, QuestionView
from citadels.common.text import listed, plural, table_lines


def hand_line(position: Position, own: Holdings) -> str:
    """Show a seat its points and cards."""
    cards = [
        plural(count, str(card), None if card in (Card.KNIGHT, Card.VICTORY_POINT) else str(card))
        + (f" ({new} new)" if new and card is not Card.VICTORY_POINT else "")
        for card, count, new in zip(CARDS, own.cards, map(own.new_cards.count, CARDS), strict=True)
        if count
    ]
    held = in_words(own.hand) if any(own.hand) else "no resources"
    extra = f"; cards: {', '.join(cards)}" if cards else ""
    return f"{player(own.seat)} (you), {plural(points(position, own.seat), 'point')}: {held}{extra}"


def hand_lines(position: Position, own: Holdings) -> list[str]:
    """Show a seat its rates with the bank, and what keeps it from each purchase."""
    me, table = position.players[own.seat], position.table
    wares = [
        ("road", pieces.ROAD_COST, me.roads_left, bool(own.road_sites)),
        ("settlement", pieces.SETTLEMENT_COST, me.settlements_left, bool(own.settlement_sites)),
        ("city", pieces.CITY_COST, me.cities_left, me.settlements_left < SETTLEMENTS),
        *[("card", pieces.CARD_COST, table.deck_size, True)] * (not table.simple),
    ]
    lines = [hand_line(position, own)]
    for name, cost, left, has_place in wares:
        lacking = pieces.shortfall(own.hand, cost)
        state = f"you lack {in_words(lacking)}" if any(lacking) else "you can pay"
        state += "" if has_place else "; no place for it"
        lines.append(f"  {f'{name} ({left} left)':<21}{state if left else ''}".rstrip())
    rates = ", ".join(f"{kind} {me.rates[kind]}:1" for kind in RESOURCES)
    return [*lines, f"Bank: {rates}"]


def status_line(position: Position, waiting_for: str, *, hints: bool = True) -> str:
    """Give the points that are known, for the line beneath the prompt."""
    scores = "  ".join(f"P{n + 1}: {points(position, n)}" for n in range(len(position.players)))
    if position.table.ask is None:
        return f" Game over | {scores} | again, new, record, quit "
    stage = f"Turn {position.table.turn}" if position.table.turn else "Set-up"
    return f" {stage} | {scores} | {waiting_for or 'hint, ' * hints + 'rules, help'} "


def table_report(position: Position, played_by: Sequence[str]) -> list[str]:
    """Show what everyone knows of each player, and the bank."""
    table = position.table
    rows = [
        [
            f"{player(seat)} ({played_by[seat]})",
            *map(str, (each.points, each.resources, each.cards, each.knights, each.road_length)),
        ]
        for seat, each in enumerate(position.players)
    ]
    lines = table_lines(["", "Points", "Resources", "Cards", "Knights", "Road"], rows)
    for award, holder in ("Longest road", table.longest_road), ("Largest army", table.largest_army):
        if holder is not None:
            lines.append(f"{award}: {player(holder)}")
    deck = [] if table.simple else [f"Deck: {plural(table.deck_size, 'development card')}"]
    return [*lines, f"Bank: {in_words(table.bank)}", *deck]


def score_lines(position: Position) -> list[str]:
    """Show where each player's points come from, with the victory point cards that are known."""
    table, lines = position.table, []
    for seat, each in enumerate(position.players):
        settlements, cities = (SETTLEMENTS - each.settlements_left, CITIES - each.cities_left)
        cards = position.victory_cards[seat]
        sources = {
            plural(settlements, "settlement"): settlements,
            plural(cities, "city", "cities"): 2 * cities,
            "longest road": pieces.AWARD_POINTS * (table.longest_road == seat),
            "largest army": pieces.AWARD_POINTS * (table.largest_army == seat),
            plural(cards, "victory point card"): cards,
        }
        lines.append(f"{player(seat)}: {plural(points(position, seat), 'point')}")
        lines += [f"  {source}: {worth}" for source, worth in sources.items() if worth]
    return lines


def result_line(position: Position) -> str:
    """Say who has won a finished game."""
    if (winner := position.winner) is None:
        return f"The game stops after {pieces.TURN_LIMIT:,} turns, with no winner."
    return f"Congratulations, {player(winner)} wins with {points(position, winner)} points!"


def points(position: Position, seat: int) -> int:
    """Count a seat's points, with the victory point cards that are known."""
    return position.players[seat].points + position.victory_cards[seat]


def robber_lines(position: Position, seat: int) -> list[str]:
    """Give a line for each rival that the robber can reach: their cards, and their tiles.

    A star marks a tile on which `seat` has built too.
    """
    colours_at = {
        tile: {position.corner_colours[corner] for corner in TILE_CORNERS[tile]}
        for tile in TILES
        if tile != position.table.robber
    }
    lines = []
    for rival, each in enumerate(position.players):
        labels = [
            f"t{tile + 1}{'*' * (seat + 1 in colours)}"
            for tile, colours in colours_at.items()
            if rival + 1 in colours
        ]
        if labels and rival != seat:
            lines.append(f"{player(rival)} ({plural(each.resources, 'card')}): {' '.join(labels)}")
    return lines


def question(
    position: Position,
    own: Holdings,
    asking: QuestionView,
    *,
    terminal: bool = False,
    hints: bool = True,
) -> list[str]:
    """Put the open question, with its options, after the hand if that matters to it.

    A terminal is told more. Scripts rely on the plain wording.
    """
    table, options = position.table, asking.options
    who, labels = player(own.seat), " ".join(option.label for option in options)
    how = f"type its label, as in {options[0].label}{', or hint' * hints}."
    match asking.ask:
        case "first settlement":
            return [f"{who}, place a settlement: {how}"]
        case "first road":
            return [f"{who}, place a road beside it [{labels}]"]
        case "free road":
            return [f"{who}, place {plural(table.repeats, 'free road')} [{labels}]"]
        case "robber":
            ask = f"{who}, move the robber: {how}"
            targets = robber_lines(position, own.seat) if terminal else []
            return [*targets, ask + " (* hits you too)" * any("*" in each for each in targets)]
        case "steal":
            seats = [option.victim for option in options if option.victim is not None]
            victims = [
                f"{player(n)} ({plural(position.players[n].resources, 'card')})" for n in seats
            ]
            numbers = "/".join(str(seat + 1) for seat in seats)
            return [f"{who}, steal from {listed(victims, 'or')}? [{numbers}]"]
        case "discard":
            example = _discard_example(own, table.repeats)
            ask = f"Discard {plural(table.repeats, 'card')}, as in '{example}'."
        case "answer":
            ask = _trade_question(position, own, terminal)
        case "roll":
            ask = f"You can: {' | '.join(['roll (Enter)', *_card_plays(options)])}"
        case _:
            ask = f"You can: {' | '.join(_turn_options(position, own, options))}"
    return [hand_line(position, own), ask]


def _trade_question(position: Position, own: Holdings, terminal: bool) -> str:
    table = position.table
    assert table.offer is not None
    assert table.offered_by is not None
    get, give = table.offer
    ask = f"Give {player(table.offered_by)} your {in_words(give)} for {in_words(get)}?"
    if not terminal:
        return f"{ask} [yes/no]"
    counter = "" if own.seat == table.current else ", or counter ... for ..."
    if any(lacking := pieces.shortfall(own.hand, give)):
        return f"{ask} You lack {in_words(lacking)}. [no{counter}]"
    return f"{ask} [yes/no{counter}]"


def _discard_example(own: Holdings, count: int) -> str:
    hand, lost = list(own.hand), [0] * len(RESOURCES)
    for _ in range(count):
        most = hand.index(max(hand))
        hand[most] -= 1
        lost[most] += 1
    return f"discard {in_words(lost)}"


def _card_plays(options: Sequence[Option]) -> list[str]:
    blanks = {Card.MONOPOLY: " ...", Card.YEAR_OF_PLENTY: " ... ..."}
    cards = dict.fromkeys(option.card for option in options if option.card is not None)
    return [f"play {card}{blanks.get(card, '')}" for card in cards]


def _turn_options(position: Position, own: Holdings, options: Sequence[Option]) -> list[str]:
    parts = [
        f"{piece} {labels}"
        for piece in ("city", "settlement", "road")
        if (labels := " ".join(option.label for option in options if option.verb == piece))
    ]
    parts += ["buy card" for option in options if option.verb == "buy"]
    parts += _card_plays(options)
    rates = position.players[own.seat].rates
    if sold := dict.fromkeys(option.sold for option in options if option.sold is not None):
        parts.append(f"trade {listed((f'{rates[kind]} {kind}' for kind in sold), 'or')} for ...")
    why_none = "" if parts else " (see 'hand', 'costs')"
    if position.table.offers_allowed and any(own.hand):
        parts.append("offer ... for ...")
    return [*parts, f"end{why_none}"]
