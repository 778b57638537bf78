"""Putting a question, with its options."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from citadels.common.text import listed
from citadels.console.offers import Offers, has_arguments
from citadels.console.screen import Screen
from citadels.engine.cards import Card
from citadels.engine.moves import NO, YES, Move
from citadels.engine.steps import Question

_FEW = 4
_LONG_LIST = 12


def printed_cost(card: Card) -> str:
    """Write a card's cost, which one that cannot be built does not have."""
    return str(card.cost) if card.buildable else "none"


def question_text(offers: Offers) -> str:
    """Word the open question. A turn has none once the gathering is over."""
    step = offers.step
    assert isinstance(step.kind, Question)
    return step.kind.text(offers.state, step).replace("{other}", offers.names[step.other])


def put_question(offers: Offers, screen: Screen) -> None:
    """Show the open question, if there is one, and what it can be answered with."""
    text = question_text(offers)
    options = list(offers.menu.offers)
    detailed = [option for option in options if has_arguments(option)]
    bare = [option.verb for option in options if not has_arguments(option)]
    if offers.is_turn or text.endswith("]:"):
        if text:
            screen.say(text, "question")
    elif not detailed:
        screen.say(f"{text} [{'/'.join(bare)}]", "question")
        would_build = offers.step.cards[0].build if offers.step.cards else YES
        if reason := offers.menu.refusal(YES) or offers.menu.refusal(would_build):
            screen.say(reason)
    elif NO in options and detailed[0].card is not None:
        _put_with_commands(offers, screen, text)
    elif detailed[0].card is not None:
        screen.say(text, "question")
        _list_cards(offers, screen, detailed[0])
        others = [offers.command(o) for o in options if o.verb != detailed[0].verb]
        if others:
            screen.say(f"Or type: [{'/'.join(others)}]")
    elif offers.step.kind.placement == "draft":
        screen.say(text, "question")
        screen.say(", ".join(map(offers.arguments, options)))
    else:
        screen.say(text, "question")
        screen.say(f"[{' / '.join([*(_label(offers, option) for option in detailed), *bare])}]")


def put_forfeit(offers: Offers, screen: Screen) -> None:
    """Ask whether to end a turn in which something is still free."""
    free = offers.free_moves()
    verbs = dict.fromkeys(option.verb for option in free)
    usages = map(offers.command, free) if len(free) <= _FEW else map(offers.usage, verbs)
    screen.say(f"You still have this for free: {listed(usages, 'or')}")
    screen.say("End your turn anyway? [yes/no]", "question")


def _put_with_commands(offers: Offers, screen: Screen, text: str) -> None:
    """Ask whether to build a card, which there may be several ways to pay for."""
    in_gold = offers.offered("build")
    screen.say(f"{text} [{'yes/no' if in_gold else 'no'}]", "question")
    verbs = dict.fromkeys(o.verb for o in offers.menu.offers if o is not NO and o not in in_gold)
    if verbs:
        screen.say(f"Or type: {', '.join(map(offers.usage, verbs))}")


def _list_cards(offers: Offers, screen: Screen, sample: Move) -> None:
    if sample.place < 0:
        screen.say_list(_numbered(offers.loose_cards(sample.verb), in_short=screen.width > 0))
        return
    for option in offers.offered(sample.verb):
        price = offers.menu.prices.get(option)
        screen.say(f"{option.place + 1}. {option.card}{f', for {price} gold' if price else ''}")


def _numbered(cards: Sequence[Card], in_short: bool) -> list[str]:
    """List cards by position. In short, a long list has each card once, with its copies."""
    copies = Counter(cards if in_short and len(cards) > _LONG_LIST else ())
    lines: dict[object, str] = {}
    for number, card in enumerate(cards, 1):
        line = f"{number}. {card.name} [{card.color!s}], cost: {printed_cost(card)}"
        lines.setdefault(
            card if copies else number, line + f" x{copies[card]}" * (copies[card] > 1)
        )
    return list(lines.values())


def _label(offers: Offers, option: Move) -> str:
    if option.seat < 0 and option.rank:
        removed = " (removed)" * (offers.state.face_up >> option.rank & 1)
        return f"{option.rank} {offers.arguments(option)}{removed}"
    if option.seat >= 0 and offers.arguments(option) == str(option.seat + 1):
        return f"{option.seat + 1} ({offers.names[option.seat]})"
    return offers.arguments(option)
