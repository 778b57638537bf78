"""What the console shows of a position: the question, a hand, the table and the result."""

from __future__ import annotations

from collections.abc import Sequence

from citadels.catan.console.wording import as_typed, label, player
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.development import BuyCard, PlayCard, PlayMonopoly, PlayYearOfPlenty
from citadels.catan.engine.move import Move
from citadels.catan.engine.trade import BankTrade
from citadels.catan.engine.turns import Steal
from citadels.catan.engine.view import View
from citadels.catan.game import Decision, Game
from citadels.catan.pieces import (
    AWARD_POINTS,
    CARDS,
    CITIES,
    RESOURCES,
    SETTLEMENTS,
    TURN_LIMIT,
    Card,
    in_words,
)
from citadels.common.standings import table_lines
from citadels.common.text import listed, plural


def question(view: View, decision: Decision) -> list[str]:
    """Put the open question, with its options, after the hand if that matters to it."""
    table, options = view.table(), decision.options
    who, labels = player(view.seat), _labels(options)
    match decision.ask:
        case "first settlement":
            return [
                f"{who}, place a settlement: type a label, such as {label(options[0])}, or 'hint'."
            ]
        case "first road":
            return [f"{who}, place a road beside it [{labels}]"]
        case "free road":
            return [f"{who}, place {plural(table.repeats, 'free road')} [{labels}]"]
        case "robber":
            return [f"{who}, move the robber: type a label, such as {label(options[0])}."]
        case "steal":
            seats = [move.victim for move in options if isinstance(move, Steal)]
            victims = [
                f"{player(n)} ({plural(view.players()[n].resources, 'card')})" for n in seats
            ]
            numbers = "/".join(str(seat + 1) for seat in seats)
            return [f"{who}, steal from {listed(victims, 'or')}? [{numbers}]"]
        case "discard":
            ask = f"Discard {plural(table.repeats, 'card')}, as in '{_discard_example(view)}'."
        case "answer":
            assert table.offer is not None
            get, give = map(in_words, table.offer)
            ask = f"Give {player(table.current)} your {give} for {get}? [yes/no]"
        case "roll":
            ask = f"You can: {' | '.join(['roll (Enter)', *_card_plays(options)])}"
        case "turn":
            ask = f"You can: {' | '.join(_turn_options(view, options))}"
    return [hand_line(view), ask]


def _labels(options: Sequence[Move], kind: type = Move) -> str:
    return " ".join(label(move) for move in options if isinstance(move, kind))


def _discard_example(view: View) -> str:
    hand, lost = list(view.hand), [0] * len(RESOURCES)
    for _ in range(view.table().repeats):
        most = hand.index(max(hand))
        hand[most] -= 1
        lost[most] += 1
    return f"discard {in_words(lost)}"


def _card_plays(options: Sequence[Move]) -> list[str]:
    blanks: dict[type[Move], str] = {PlayMonopoly: " RESOURCE", PlayYearOfPlenty: " TWO RESOURCES"}
    cards = [move for move in options if isinstance(move, PlayCard)]
    return list(dict.fromkeys(f"play {move.card}{blanks.get(type(move), '')}" for move in cards))


def _turn_options(view: View, options: Sequence[Move]) -> list[str]:
    builds = {"city": BuildCity, "settlement": BuildSettlement, "road": BuildRoad}
    parts = [
        f"{name} {found}" for name, kind in builds.items() if (found := _labels(options, kind))
    ]
    parts += [as_typed(move) for move in options if isinstance(move, BuyCard)]
    parts += _card_plays(options)
    rates = view.players()[view.seat].rates
    sold = dict.fromkeys(move.give for move in options if isinstance(move, BankTrade))
    if sold:
        parts.append(f"trade {listed((f'{rates[kind]} {kind}' for kind in sold), 'or')} for ...")
    if view.table().offers_allowed and any(view.hand):
        parts.append("offer ...")
    return [*parts, "end"]


def hand_line(view: View) -> str:
    """Show a seat its points and cards."""
    cards = [
        f"{count} {card}" + (f" ({new} new)" if new and card is not Card.VICTORY_POINT else "")
        for card, count, new in zip(
            CARDS, view.cards, map(view.new_cards.count, CARDS), strict=True
        )
        if count
    ]
    held = in_words(view.hand) if any(view.hand) else "no resources"
    extra = f"; cards: {', '.join(cards)}" if cards else ""
    return f"{player(view.seat)} (you), {plural(view.points, 'point')}: {held}{extra}"


def hand_lines(view: View) -> list[str]:
    """Show a seat its cards, its pieces and its rates with the bank."""
    me = view.players()[view.seat]
    rates = ", ".join(f"{kind} {me.rates[kind]}:1" for kind in RESOURCES)
    pieces = (
        plural(me.roads_left, "road"),
        plural(me.settlements_left, "settlement"),
        plural(me.cities_left, "city", "cities"),
    )
    return [hand_line(view), f"Bank rates: {rates}", f"Pieces left: {', '.join(pieces)}"]


def status_line(view: View) -> str:
    """Give the points that everyone sees, for the line beneath the prompt."""
    points = "  ".join(f"P{n}: {each.points}" for n, each in enumerate(view.players(), 1))
    stage = f"Turn {view.table().turn}" if view.table().turn else "Set-up"
    return f" {stage} | Points shown  {points} | Tab completes | help "


def table_report(view: View, played_by: Sequence[str]) -> list[str]:
    """Show what everyone knows of each player, and the bank."""
    table = view.table()
    rows = [
        [
            f"{player(seat)} ({played_by[seat]})",
            *map(str, (each.points, each.resources, each.cards, each.knights, each.road_length)),
        ]
        for seat, each in enumerate(view.players())
    ]
    lines = table_lines(["", "Points", "Resources", "Cards", "Knights", "Road"], rows)
    for award, holder in ("Longest road", table.longest_road), ("Largest army", table.largest_army):
        if holder is not None:
            lines.append(f"{award}: {player(holder)}")
    deck = "" if table.simple else f"; {plural(table.deck_size, 'development card')}"
    return [*lines, f"Bank: {in_words(table.bank)}{deck}"]


def final_report(game: Game) -> list[str]:
    """Show where each player's points came from, hidden ones too, and who has won."""
    state, scores = game.state, game.scores()
    lines = []
    for seat, each in enumerate(state.players):
        cities, cards = CITIES - each.cities_left, each.cards[Card.VICTORY_POINT]
        settlements = SETTLEMENTS - each.settlements_left
        sources = {
            plural(settlements, "settlement"): settlements,
            plural(cities, "city", "cities"): 2 * cities,
            "longest road": AWARD_POINTS * (state.longest_road == seat),
            "largest army": AWARD_POINTS * (state.largest_army == seat),
            plural(cards, "victory point card"): cards,
        }
        lines.append(f"{player(seat)}: {scores[seat]} points")
        lines += [f"  {source}: {points}" for source, points in sources.items() if points]
    if game.winner is None:
        return [*lines, f"The game stops after {TURN_LIMIT:,} turns, with no winner."]
    return [
        *lines,
        f"Congratulations, {player(game.winner)} wins with {scores[game.winner]} points!",
    ]
