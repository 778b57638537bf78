"""The `easy` bot.

It is the baseline that stronger bots are measured against, so its classic play never changes,
and it shares no code with them.
"""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from citadels.engine.abilities import GIFTS
from citadels.engine.cards import Card
from citadels.engine.knowledge.view import View, all_cities
from citadels.engine.moves import CARDS, DONE, END, GOLD, NO, NONE, YES, Move, card_of
from citadels.players.random_bot import usual_answer

_GOOD_COST: Final = 3  # A hand with nothing new of this cost is poor.
_ONLY_GATHERING: Final = (GOLD, CARDS)
_TAKEN_LIKE_GIFTS: Final = ("income", "bonus", "crown")


@mypyc_attr(allow_interpreted_subclasses=True)
class EasyBot:
    """Builds the dearest district it can, and picks what its city or hand asks for."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move by fixed heuristics."""
        question = view.question
        if question == "turn":
            return _play_turn(view, options)
        if question == "pick":
            return _pick(view, options)
        if question in ("keep", "search", "take"):
            return max(options, key=lambda option: _use(view, option.card))
        if question == "gather":
            return _gather(view, options)
        if question == "target":
            likely = [o for o in options if o.rank and view.holder(o.rank) is None]
            return view.dice.choice(likely or options) if likely or NONE not in options else NONE
        if question == "redraw":
            return _poorest(view, options, _GOOD_COST) or DONE
        if question == "recover":
            return YES if _use(view, view.step.cards[0]) > 1 else NO
        if question == "ring":
            return YES if len(view.city) >= len(view.city_of(_leader(view))) else NO
        if question in ("confiscate", "expose", "build now"):
            return options[0]
        return usual_answer(view, options)


def _use(view: View, card: Card | None) -> int:
    """Rate a card by its points, or below that if it cannot join the city."""
    if card is None:
        return -1
    return 0 if card in view.city.cards else card.points


def _holds_a_useful_card(view: View) -> bool:
    built = view.city.cards
    for card in view.hand:  # noqa: SIM110 (a generator would slow whole games by 3%)
        if card.buildable and card not in built:
            return True
    return False


def _needs_cards(view: View) -> bool:
    built = view.city.cards
    useful, good = 0, False
    for card in view.hand:
        if card.buildable and card not in built:
            useful += 1
            good = good or card.cost >= _GOOD_COST
    return useful < 2 or not good


def _leader(view: View) -> int:
    """Find the opponent with the most districts, and among those the dearest."""
    leader, most, dearest = -1, -1, -1
    for seat, city in enumerate(all_cities(view)):
        size = len(city.cards)
        if seat != view.seat and (size > most or (size == most and city.value > dearest)):
            leader, most, dearest = seat, size, city.value
    return leader


def _pick(view: View, options: Sequence[Move]) -> Move:
    cast = view.rules.cast
    if _needs_cards(view):
        for_cards = [o for o in options if cast[o.rank].name in ("Magician", "Architect")]
        if for_cards:
            return view.dice.choice(for_cards)
    colors = view.city.colors
    best_paid: list[Move] = []
    most = -1
    for option in options:
        character = cast[option.rank]
        color = character.income_color
        pay = 0 if color is None else colors[color] + int(character.name == "Merchant")
        if pay > most:
            best_paid, most = [option], pay
        elif pay == most:
            best_paid.append(option)
    return view.dice.choice(best_paid)


def _gather(view: View, options: Sequence[Move]) -> Move:
    return CARDS if CARDS in options and not _holds_a_useful_card(view) else GOLD


def _poorest(view: View, options: Sequence[Move], below: int) -> Move | None:
    """Find the option with the least useful card, if that card's use is under `below`."""
    poor = [o for o in options if o.card is not None and _use(view, o.card) < below]
    return min(poor, key=lambda option: _use(view, option.card)) if poor else None


def _dearest(options: list[Move]) -> Move:
    dearest, most = options[0], -1
    for option in options:
        cost = card_of(option).cost
        if cost > most:
            dearest, most = option, cost
    return dearest


def _play_turn(view: View, options: Sequence[Move]) -> Move:
    if options == _ONLY_GATHERING:
        return _gather(view, options)
    by_verb: dict[str, list[Move]] = {}
    for option in options:
        verb = option.verb
        if verb in GIFTS or verb in _TAKEN_LIKE_GIFTS:
            return view.dice.choice([other for other in options if other.verb == verb])
        if verb in by_verb:
            by_verb[verb].append(option)
        else:
            by_verb[verb] = [option]
    if GOLD in options:
        return _magic(view, by_verb) or _gather(view, options)
    for verb in ("museum", "laboratory"):
        spare = _poorest(view, by_verb[verb], 1) if verb in by_verb else None
        if spare:
            return spare
    if "build" in by_verb:
        return _dearest(by_verb["build"])
    if "smithy" in by_verb and not _holds_a_useful_card(view):
        return by_verb["smithy"][0]
    return _attack(view, by_verb) or (END if END in options else view.dice.choice(options))


def _magic(view: View, by_verb: dict[str, list[Move]]) -> Move | None:
    if "swap" not in by_verb:
        return None
    fullest = max(by_verb["swap"], key=lambda option: view.hand_size(option.seat))
    if view.hand_size(fullest.seat) > len(view.hand):
        return fullest
    return _poorest(view, by_verb.get("redraw", ()), _GOOD_COST if _needs_cards(view) else 1)


def _attack(view: View, by_verb: dict[str, list[Move]]) -> Move | None:
    """Hit the leader: when it is cheap, or when the leader is close to finishing."""
    if "destroy" not in by_verb and "armory" not in by_verb:
        return None
    leader = _leader(view)
    urgent = len(view.city_of(leader)) >= view.goal - 2
    targets = [option for option in by_verb.get("destroy", ()) if option.seat == leader]
    if targets:
        cheapest = min(targets, key=lambda option: card_of(option).cost)
        if urgent or card_of(cheapest).cost <= 1:
            return cheapest
    targets = [option for option in by_verb.get("armory", ()) if option.seat == leader]
    if targets and urgent:
        return _dearest(targets)
    return None
