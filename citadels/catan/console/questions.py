"""The open question, as a person is asked it."""

from __future__ import annotations

from collections.abc import Sequence

from citadels.catan.console.reports import hand_line
from citadels.catan.console.wording import label, player
from citadels.catan.engine.building import BuildCity, BuildRoad, BuildSettlement
from citadels.catan.engine.development import BuyCard, PlayCard, PlayMonopoly, PlayYearOfPlenty
from citadels.catan.engine.move import Move
from citadels.catan.engine.trade import BankTrade
from citadels.catan.engine.turns import Steal
from citadels.catan.engine.view import View
from citadels.catan.game import Decision
from citadels.catan.pieces import RESOURCES, in_words
from citadels.common.text import listed, plural


def question(view: View, decision: Decision) -> list[str]:
    """Put the open question, with its options, after the hand if that matters to it."""
    table, options = view.table(), decision.options
    who, labels = player(view.seat), _labels(options)
    match decision.ask:
        case "first settlement":
            return [
                f"{who}, place a settlement: type its label, as in {label(options[0])}, or hint."
            ]
        case "first road":
            return [f"{who}, place a road beside it [{labels}]"]
        case "free road":
            return [f"{who}, place {plural(table.repeats, 'free road')} [{labels}]"]
        case "robber":
            return [f"{who}, move the robber: type its label, as in {label(options[0])}, or hint."]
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
    blanks: dict[type[Move], str] = {PlayMonopoly: " ...", PlayYearOfPlenty: " ... ..."}
    cards = [move for move in options if isinstance(move, PlayCard)]
    return list(dict.fromkeys(f"play {move.card}{blanks.get(type(move), '')}" for move in cards))


def _turn_options(view: View, options: Sequence[Move]) -> list[str]:
    builds = {"city": BuildCity, "settlement": BuildSettlement, "road": BuildRoad}
    parts = [
        f"{name} {found}" for name, kind in builds.items() if (found := _labels(options, kind))
    ]
    parts += ["buy card"] * (BuyCard() in options)
    parts += _card_plays(options)
    rates = view.players()[view.seat].rates
    sold = dict.fromkeys(move.give for move in options if isinstance(move, BankTrade))
    if sold:
        parts.append(f"trade {listed((f'{rates[kind]} {kind}' for kind in sold), 'or')} for ...")
    why_none = "" if parts else " (see 'hand', 'costs')"
    if view.table().offers_allowed and any(view.hand):
        parts.append("offer ... for ...")
    return [*parts, f"end{why_none}"]
