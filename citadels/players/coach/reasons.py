"""What speaks for a move, in plain words, from what the seat can see."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from citadels.common.text import listed, plural
from citadels.engine.building import price_of
from citadels.engine.cards import Card
from citadels.engine.cities import income_of
from citadels.engine.moves import Move, card_of
from citadels.engine.view import View
from citadels.players.coach.phrases import ANSWERS, CHARACTERS, VERBS
from citadels.players.judgement.cards import can_join, useful_cards
from citadels.players.judgement.characters import likings

Namer = Callable[[int], str]


def reason(view: View, move: Move, name: Namer) -> str:
    """Give a sentence on what a move does for the seat. `name` names a seat."""
    if move.verb in _EXPLAINERS:
        return _EXPLAINERS[move.verb](view, move, name)
    phrase = ANSWERS.get((view.question, move.verb)) or VERBS.get(move.verb)
    if phrase is None:
        return "It did well in the games that the coach imagined."
    return phrase.format(
        player=_standing(view, move.seat, name) if move.seat >= 0 else "",
        card=move.card.name if move.card else "",
        character=view.rules.cast[move.rank].name,
        word=move.word,
        gold=view.gold,
    )


def _others(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat]


def _standing(view: View, seat: int, name: Namer) -> str:
    points = view.score(seat).total
    leads = all(view.score(other).total < points for other in range(view.players) if other != seat)
    city = plural(len(view.city_of(seat)), "district")
    return f"{name(seat)} ({'the leader, with ' * leads}{city} and {view.gold_of(seat)} gold)"


def _pick(view: View, move: Move, _name: Namer) -> str:
    character = view.rules.cast[move.rank]
    if character.name not in CHARACTERS:
        return character.text
    facts = CHARACTERS[character.name].format(
        gold=view.gold,
        hand=plural(len(view.hand), "card"),
        fullest=max(map(view.hand_size, _others(view))),
        richest=max(map(view.gold_of, _others(view))),
        pot=view.pot,
    )
    color = character.income_color
    if color is not None and (income := income_of(view.city, color)):
        return f"It {facts}, and pays for {plural(income, f'{color!s} district')} of yours."
    return f"It {facts}."


def _target(view: View, move: Move, name: Namer) -> str:
    odds = view.odds(likings(view))
    likeliest = max(_others(view), key=lambda seat: odds[seat][move.rank])
    chance = odds[likeliest][move.rank]
    if not chance:
        return "No opponent can hold that character, so it harms no one."
    alike = [seat for seat in _others(view) if odds[seat][move.rank] > chance - 0.005]
    if len(alike) > 1:
        return f"{listed(map(name, alike), 'or')} may hold it, each at about {chance:.0%}."
    guess = (
        "surely holds it" if chance > 0.995 else f"is likeliest to hold it, at about {chance:.0%}"
    )
    return f"{_standing(view, likeliest, name)} {guess}."


def _gold(view: View, _move: Move, _name: Namer) -> str:
    gathered = 2
    for power in view.city.powers:
        gathered = power.gather_gold(gathered)
    purse = view.gold + gathered
    cards = sorted(useful_cards(view), key=lambda card: price_of(view.city, card))
    affordable = [card for card in cards if price_of(view.city, card) <= purse]
    if affordable:
        return f"That makes {purse} gold, enough for the {affordable[-1].name}."
    return f"That makes {purse} gold" + (f", towards the {cards[0].name}." if cards else ".")


def _cards(view: View, _move: Move, _name: Namer) -> str:
    count = len(useful_cards(view))
    held = f"only {plural(count, 'card')}" if 0 < count < 3 else plural(count, "card")
    return f"Your hand has {held} that your city could take, and you may draw a better one."


def _merits(view: View, card: Card) -> list[str]:
    merits = [f"scores {card.cost}"]
    colors = view.city.colors
    if not colors[card.color]:
        last = colors.count(0) == 1
        merits.append("is your fifth colour, worth 3 more" if last else "adds a new colour")
    elif any(character.income_color is card.color for character in view.rules.characters):
        merits.append(f"makes {colors[card.color] + 1} {card.color!s} districts for income")
    if card.ability is not None:
        merits.append("has an ability of its own")
    return merits


def _build(view: View, move: Move, _name: Namer) -> str:
    card = card_of(move)
    size = view.city.size + (card.ability.places if card.ability else 1)
    completes = size >= view.goal and view.seat not in view.completed
    progress = "completes your city" if completes else f"brings you to {size} of {view.goal}"
    return f"It {listed([*_merits(view, card), progress])}."


def _acquire(view: View, move: Move, _name: Namer) -> str:
    card = card_of(move)
    if card.ability is not None and card.ability.points_in_hand():
        return f"It scores {card.ability.points_in_hand()} just by staying in your hand."
    if not can_join(card, view.city):
        return "You cannot build it, but it is a card to spend or trade."
    lacking = price_of(view.city, card) - view.gold
    price = f"needs {lacking} more gold" if lacking > 0 else "is within your means"
    return f"It {listed([*_merits(view, card), price])}."


def _swap(view: View, move: Move, name: Namer) -> str:
    theirs = view.hand_size(move.seat)
    return f"You give {plural(len(view.hand), 'card')} for the {theirs} of {name(move.seat)}."


_EXPLAINERS: Final[dict[str, Callable[[View, Move, Namer], str]]] = {
    "pick": _pick,
    **dict.fromkeys(("kill", "rob", "bewitch", "warrant", "threaten", "real"), _target),
    "gold": _gold,
    "cards": _cards,
    **dict.fromkeys(("build", "borrow", "framework"), _build),
    **dict.fromkeys(("keep", "take"), _acquire),
    "swap": _swap,
}
