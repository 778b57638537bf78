"""The moves on an open menu, and how each is typed."""

from __future__ import annotations

from typing import Final

from citadels.console.names import Names
from citadels.engine.abilities import Ability, Character
from citadels.engine.building import Payment
from citadels.engine.cards import Card
from citadels.engine.menu import Menu
from citadels.engine.moves import Move
from citadels.engine.state import State

# Verbs that are not typed as they are: a character's name is enough to pick it.
_TYPED_VERBS: Final = {"keep": "collect card", "build": "build", "pick": "", "set aside": ""}


def has_arguments(option: Move) -> bool:
    """Tell whether a move is more than its verb."""
    return str(option) != option.verb


class Offers:
    """An explaining menu, read with the state that it was opened on."""

    def __init__(self, state: State, menu: Menu, names: Names) -> None:
        self.state = state
        self.menu = menu
        self.names = names
        self.step = menu.step
        self.seat = menu.step.seat
        self.is_turn = getattr(menu.step.kind, "lasting", False)
        self.is_follow_up = getattr(menu.step.kind, "follow_up", False)

    def offered(self, verb: str) -> list[Move]:
        """List a verb's legal moves."""
        return [option for option in self.menu.offers if option.verb == verb]

    def known(self, verb: str | None = None) -> list[Move]:
        """List the moves, or a verb's, that are legal or have a reason not to be; legal first."""
        known = dict.fromkeys((*self.menu.offers, *self.menu.refusals))
        return [option for option in known if verb in (None, option.verb)]

    def ability(self, option: Move) -> Ability | None:
        """Find the character or district behind a move."""
        menu = self.menu
        source = menu.offers[option] if option in menu.offers else menu.refusals[option][1]
        if isinstance(source, Payment):
            return source.payer
        if isinstance(source, Ability):
            return source
        if self.is_turn:
            return None
        # A district's own question has no source, but its verb is a word of the district's name.
        cards = (*self.state.cities[self.seat].cards, *self.step.cards)
        powers = [card.ability for card in cards if card.ability is not None]
        named = (power for power in powers if option.verb in power.name.lower().split())
        return None if option.verb in _TYPED_VERBS else next(named, None)

    def gifts(self) -> list[Move]:
        """List the moves that are pure gain, and would be lost by ending the turn."""
        return [
            option
            for option in self.menu.offers
            if (ability := self.ability(option)) and option.verb in ability.gifts
        ]

    def free_moves(self) -> list[Move]:
        """List the gifts, and the other moves that cost nothing and can only do good."""
        unpriced = (option for option in self.menu.offers if option not in self.menu.prices)
        return [*self.gifts(), *filter(self._does_good, unpriced)]

    def _does_good(self, option: Move) -> bool:
        if option.verb == "swap":
            return len(self.state.hands[option.seat]) > len(self.state.hands[self.seat])
        if option.verb == "destroy":
            return option.seat != self.seat
        return option.verb == "build" or option.rank > 0

    def city_cards(self, seat: int) -> tuple[Card, ...]:
        """Give the districts of `seat`'s city, or for -1 the mover's."""
        return self.state.cities[self.seat if seat < 0 else seat].cards

    def loose_cards(self, verb: str) -> tuple[Card, ...]:
        """Give the cards, outside any city, that positions count in for a verb."""
        step, hands = self.step, self.state.hands
        named = dict.fromkeys(option.card for option in self.known(verb) if option.card)
        if self.is_turn or not named:
            return hands[self.seat]
        pools = [step.cards if step.kind.secret else (), hands[self.seat]]
        return next((pool for pool in pools if set(pool) == set(named)), tuple(named))

    def verb_command(self, option: Move) -> str:
        """Write the start of a move's command: `action destroy`, `use smithy`, `build`."""
        ability = self.ability(option)
        if ability is not None:
            return f"{'action' if isinstance(ability, Character) else 'use'} {option.verb}"
        if option.verb in _TYPED_VERBS:
            return _TYPED_VERBS[option.verb]
        return f"action {option.verb}" if has_arguments(option) else option.verb

    def arguments(self, option: Move) -> str:
        """Write what follows a move's verb."""
        parts = (
            option.seat + 1,
            self._card_word(option, option.card) if option.card else "",
            self.state.rules.cast[option.rank].name,
            option.amount,
            option.word,
        )
        return " ".join(str(part) for part in parts if part)

    def command(self, option: Move) -> str:
        """Write the line that makes a move."""
        return f"{self.verb_command(option)} {self.arguments(option)}".strip()

    def short_command(self, option: Move) -> str:
        """Write the line that makes a move, without the `action` that a question does not need."""
        command = self.command(option)
        return command if self.is_turn else command.removeprefix("action ")

    def usage(self, verb: str) -> str:
        """Write a verb's only legal command, or else the pattern of them all."""
        options = self.offered(verb)
        if len(options) == 1:
            return self.command(options[0])
        last = options[-1]
        words = "|".join(dict.fromkeys(option.word for option in options if option.word))
        parts = (
            "<player>" if last.seat >= 0 else "",
            "" if last.card is None else "<district>" if last.place >= 0 else "<card>",
            "<character>" if last.rank else "",
            "<number>" if last.amount else "",
            last.word if last.amount else words,
        )
        pattern = " ".join(part for part in parts if part)
        if not has_arguments(options[0]):
            pattern = f"[{pattern}]"
        return f"{self.verb_command(last)} {pattern}".strip()

    def usages(self) -> list[str]:
        """Write the usage of each verb on offer."""
        return [self.usage(verb) for verb in dict.fromkeys(o.verb for o in self.menu.offers)]

    def _card_word(self, option: Move, card: Card) -> str:
        """Give a card's name, or its position where the name would not do."""
        cards = self.city_cards(option.seat) if option.place >= 0 else self.loose_cards(option.verb)
        twice = option.place >= 0 and cards.count(card) > 1
        if twice or not card.name[:1].isalpha():
            return str((option.place if option.place >= 0 else cards.index(card)) + 1)
        return card.name
