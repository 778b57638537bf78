"""What the console shows of a position: a hand, the table, the score and a hint."""

from __future__ import annotations

from collections.abc import Container, Sequence

from citadels.catan.console.wording import as_typed, place_name, player
from citadels.catan.engine.move import Move
from citadels.catan.engine.turns import Discard
from citadels.catan.engine.view import View
from citadels.catan.game import Game
from citadels.catan.pieces import (
    AWARD_POINTS,
    CARD_COST,
    CARDS,
    CITIES,
    CITY_COST,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    SETTLEMENTS,
    TURN_LIMIT,
    WINNING_POINTS,
    Card,
    in_words,
    shortfall,
)
from citadels.catan.saves import SeatedGame, summary
from citadels.common.standings import table_lines
from citadels.common.text import plural


def introduction(seated: SeatedGame) -> list[str]:
    """Say which game this is, and who plays."""
    seats = [f"{player(seat)} {who}" for seat, who in enumerate(seated.played_by)]
    aim = f"The first to {WINNING_POINTS} points wins. Try 'rules', 'help' or 'hint'."
    return [summary(seated.game.state), ", ".join(seats), aim]


def hint_line(view: View, moves: Sequence[Move]) -> str:
    """Word advice as a command to type, and say where its place is."""
    if lost := [move.resource for move in moves if isinstance(move, Discard)]:
        return f"Hint: discard {in_words([lost.count(kind) for kind in RESOURCES])}"
    place = place_name(view.board, moves[0])
    return f"Hint: {as_typed(moves[0])}" + (f" ({place})" if place else "")


def hand_line(view: View) -> str:
    """Show a seat its points and cards."""
    cards = [
        plural(count, str(card), None if card in (Card.KNIGHT, Card.VICTORY_POINT) else str(card))
        + (f" ({new} new)" if new and card is not Card.VICTORY_POINT else "")
        for card, count, new in zip(
            CARDS, view.cards, map(view.new_cards.count, CARDS), strict=True
        )
        if count
    ]
    held = in_words(view.hand) if any(view.hand) else "no resources"
    extra = f"; cards: {', '.join(cards)}" if cards else ""
    return f"{player(view.seat)} (you), {plural(view.points, 'point')}: {held}{extra}"


def hand_lines(view: View) -> list[str]:
    """Show a seat its rates with the bank, and what keeps it from each purchase."""
    me, graph, table = view.players()[view.seat], view.graph(), view.table()
    wares = [
        ("road", ROAD_COST, me.roads_left, bool(graph.road_sites(view.seat + 1))),
        (
            "settlement",
            SETTLEMENT_COST,
            me.settlements_left,
            bool(graph.settlement_sites(view.seat + 1)),
        ),
        ("city", CITY_COST, me.cities_left, me.settlements_left < SETTLEMENTS),
        *[("card", CARD_COST, table.deck_size, True)] * (not table.simple),
    ]
    lines = [hand_line(view)]
    for name, cost, left, has_place in wares:
        lacking = shortfall(view.hand, cost)
        state = f"you lack {in_words(lacking)}" if any(lacking) else "you can pay"
        state += "" if has_place else "; no place for it"
        lines.append(f"  {f'{name} ({left} left)':<21}{state if left else ''}".rstrip())
    rates = ", ".join(f"{kind} {me.rates[kind]}:1" for kind in RESOURCES)
    return [*lines, f"Bank: {rates}"]


def status_line(view: View) -> str:
    """Give the points that everyone sees, for the line beneath the prompt."""
    points = "  ".join(f"P{n}: {each.points}" for n, each in enumerate(view.players(), 1))
    stage = f"Turn {view.table().turn}" if view.table().turn else "Set-up"
    return f" {stage} | {points} | hint, rules, help "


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
    deck = [] if table.simple else [f"Deck: {plural(table.deck_size, 'development card')}"]
    return [*lines, f"Bank: {in_words(table.bank)}", *deck]


def score_lines(game: Game, open_hands: Container[int]) -> list[str]:
    """Show where each player's points come from. Victory point cards count only in open hands."""
    state, lines = game.state, []
    for seat, each in enumerate(state.players):
        settlements, cities = SETTLEMENTS - each.settlements_left, CITIES - each.cities_left
        cards = each.cards[Card.VICTORY_POINT] if seat in open_hands else 0
        sources = {
            plural(settlements, "settlement"): settlements,
            plural(cities, "city", "cities"): 2 * cities,
            "longest road": AWARD_POINTS * (state.longest_road == seat),
            "largest army": AWARD_POINTS * (state.largest_army == seat),
            plural(cards, "victory point card"): cards,
        }
        lines.append(f"{player(seat)}: {plural(state.public_points(seat) + cards, 'point')}")
        lines += [f"  {source}: {points}" for source, points in sources.items() if points]
    return lines


def final_report(game: Game) -> list[str]:
    """Show the score, with the hidden points too, and who has won."""
    scores = game.scores()
    lines = score_lines(game, range(len(scores)))
    if game.winner is None:
        return [*lines, f"The game stops after {TURN_LIMIT:,} turns, with no winner."]
    return [
        *lines,
        f"Congratulations, {player(game.winner)} wins with {scores[game.winner]} points!",
    ]
