"""`action` alone: your character, the abilities on offer, and what is out of reach."""

from __future__ import annotations

from typing import Final

from citadels.catalog.descriptions import character_line
from citadels.console.match import Match
from citadels.console.offers import Offers, has_arguments
from citadels.console.screen import Screen
from citadels.engine.moves import Move

# Moves that lead to more questions, which the same line may answer.
_TIPS: Final = {
    "redraw": "Name all the cards to redraw in one line, with commas between them.",
    "warrant": "You may name all three characters in one line, and then the real one again.",
    "threaten": "You may name both characters in one line, and then the real one again.",
    "exchange": "Prices are the lowest possible. You are then asked which district you give.",
    "borrow": "You are then asked which cards you give for the gold.",
    "den": "Name all the cards to pay with in one line. Gold pays the rest.",
}
_UNASKED_IN_CLASSIC: Final = ("income", "crown", "draw")


def show_actions(match: Match, screen: Screen) -> None:
    """Explain your character, and list each ability on offer as a command to type."""
    state, you = match.state, match.your_seat()
    acting = state.turn_seat == you and state.turn_rank
    ranks = (state.turn_rank,) if acting else state.ranks_of(you)
    for rank in ranks:
        screen.say(f"You play the {character_line(state.rules.cast[rank])}")
    if not ranks:
        screen.say("You have no character yet. Type info to read about them all.")
    offers = match.offers()
    if offers is None:
        screen.say("Nothing is on offer until your turn.")
        return
    options = [o for o in offers.menu.offers if not offers.is_turn or offers.ability(o)]
    options.sort(key=lambda option: option.seat == you)
    screen.say("On offer now:" if options else "No ability is on offer now.")
    screen.say_list([f"  {offers.command(option)}{_price(offers, option)}" for option in options])
    if offers.is_turn:
        verbs = dict.fromkeys(option.verb for option in options)
        screen.say_all(_TIPS[verb] for verb in verbs if verb in _TIPS)
    if withheld := _withheld(offers):
        screen.say("Out of reach:")
        screen.say_all(f"  {line}" for line in withheld)


def _price(offers: Offers, option: Move) -> str:
    price = offers.menu.prices.get(option)
    strikes = option.seat >= 0 and option.place >= 0
    if price is None and not strikes:
        return ""
    own = ", your own" * (option.seat == offers.seat)
    if strikes and (ability := offers.ability(option)) and ability.sacrifice:
        return f" (costs {ability.sacrifice}{f' and {price} gold' * bool(price)}{own})"
    return f" ({price} gold{own})" if price else f" (free{own})"


def _withheld(offers: Offers) -> list[str]:
    """Word each rule's refusal once, with all that it applies to."""
    targets: dict[tuple[str, str], list[str]] = {}
    for option, (reason, _source) in offers.menu.refusals.items():
        if _is_worth_telling(offers, option):
            owner = f"{offers.names[option.seat]}'s " if option.place >= 0 <= option.seat else ""
            targets.setdefault((owner, reason), []).append(_target(offers, option))
    return [f"{owner}{', '.join(names)}: {reason}" for (owner, reason), names in targets.items()]


def _is_worth_telling(offers: Offers, option: Move) -> bool:
    if option in offers.menu.offers or (offers.is_turn and offers.ability(option) is None):
        return False
    if has_arguments(option):
        return option.seat != offers.seat
    if offers.state.rules.edition.automatic_income and option.verb in _UNASKED_IN_CLASSIC:
        return False
    return not any(map(has_arguments, offers.offered(option.verb)))


def _target(offers: Offers, option: Move) -> str:
    if option.card is not None:
        return str(option.card)
    return offers.arguments(option) or option.verb.capitalize()
