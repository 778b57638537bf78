"""From a typed line to the moves that it stands for: all of them legal, or none."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Final, NoReturn

from citadels.catalog.table import COLOR_OF
from citadels.characters.earner import Earner
from citadels.common.errors import InputError
from citadels.common.text import UnknownNameError, did_you_mean, listed, plural, quoted
from citadels.console.offers import Offers, has_arguments
from citadels.console.verbs import UnknownWordError, read_verb
from citadels.console.words import Words
from citadels.engine import machine
from citadels.engine.cards import Card
from citadels.engine.moves import DONE, Move, move

# `action` lists commands with their prices, and a line copied from there should work.
_PRICE_TAG: Final = re.compile(r" \((free|[0-9]+ gold|costs [^(),]+)(, your own)?\)\s*$")
_EARNINGS: Final = ("income", "bonus")


def read_moves(offers: Offers, line: str) -> list[Move]:
    """Read a line at an open menu, or raise `InputError`. The game itself is not touched."""
    return _Line(offers, _PRICE_TAG.sub("", line)).moves()


class _Line:
    """One line being read. Its moves are tried on a copy, so that it can answer follow-ups."""

    def __init__(self, offers: Offers, line: str) -> None:
        self._offers = offers
        self._words = Words(line)
        self._hand = offers.state.hands[offers.seat]  # Positions count in the hand as it was.
        self._taken: set[int] = set()
        self._slot = -1
        self._all_bare = False

    def moves(self) -> list[Move]:
        first, words = self._offers, self._words
        length = len(words)
        verb = read_verb(first, words)
        self._all_bare = len(words) == length
        moves = [self._move(verb)]
        self._all_bare = False
        while self._try(moves[-1]):
            offers, last = self._offers, moves[-1]
            if offers.is_follow_up and words:
                moves.append(self._move(self._follow_up_verb()))
            elif offers.is_follow_up and DONE in offers.menu.offers:
                # Someone who is answering card by card says when they are done.
                if first.is_follow_up and len(offers.menu.offers) > 1:
                    break
                moves.append(DONE)
            elif words and offers.is_turn and last.card and last.seat < 0 and last.verb == verb:
                moves.append(self._move(verb))
            else:
                break
        if words:
            self._refuse_rest()
        return moves

    def _try(self, chosen: Move) -> bool:
        """Make a move on a copy, and tell whether the same seat is asked next."""
        before = self._offers
        state = before.state.copy()
        machine.apply(state, before.menu, chosen)
        machine.settle(state)
        menu = machine.open_menu(state, explaining=True)
        if menu is None or menu.step.seat != before.seat:
            return False
        self._offers = Offers(state, menu, before.names)
        return True

    def _follow_up_verb(self) -> str:
        try:
            return read_verb(self._offers, self._words)
        except UnknownWordError:
            verbs = [option.verb for option in self._offers.menu.refusals]
            if not verbs:
                self._refuse_rest()
            return verbs[0]

    def _refuse_rest(self) -> NoReturn:
        raise InputError(f"That move does not take {quoted(str(self._words))}. Nothing was done.")

    def _move(self, verb: str) -> Move:
        """Narrow a verb's moves down, argument by argument."""
        self._slot = -1
        options = self._offers.known(verb)
        if verb in _EARNINGS and self._words:
            return self._settle(verb, self._by_coinage(verb, options), missing=False)
        missing = False
        arguments: list[tuple[Callable[[Move], object], Callable[[list[Move]], list[Move]]]] = [
            (lambda option: option.seat >= 0, self._by_seat),
            (lambda option: option.card is not None, self._by_card),
            (lambda option: option.rank, self._by_rank),
            (lambda option: option.amount, self._by_amount),
            (lambda option: option.word and not option.amount, self._by_word),
        ]
        for given, narrow in arguments:
            if not any(map(given, options)):
                continue
            if self._words:
                options = narrow([option for option in options if given(option)])
                continue
            shorter = [o for o in options if not given(o) and o in self._offers.menu.offers]
            missing = missing or not shorter
            options = shorter or options
        return self._settle(verb, options, missing)

    def _settle(self, verb: str, options: list[Move], missing: bool) -> Move:
        offers = self._offers
        legal = [option for option in options if option in offers.menu.offers]
        if not legal:
            raise InputError(self._refusal(verb, options, missing))
        # An argument may be left out only where there is nothing to choose, and nothing to lose.
        if missing and not (
            len(legal) == 1 and (offers.is_follow_up or legal[0] in offers.gifts())
        ):
            listing = "hand" if verb == "build" else "action"
            raise InputError(f"Say which: {offers.usage(verb)}. Type {listing} to see them.")
        return legal[0].at(self._slot) if self._slot >= 0 else legal[0]

    def _refusal(self, verb: str, options: list[Move], missing: bool) -> str:
        offers = self._offers
        reasons = list(dict.fromkeys(offers.menu.refusals[option][0] for option in options))
        if reasons:
            return " ".join(reasons[:3]) if missing else reasons[0]
        usage = f" You can type: {offers.usage(verb)}." if offers.offered(verb) else ""
        return offers.menu.refusal(move(verb)) or f"That is not on offer.{usage}"

    def _by_seat(self, options: list[Move]) -> list[Move]:
        offers = self._offers
        try:
            seat = self._words.seat(offers.names)
        except InputError as error:
            verb = options[0].verb
            self._unknown(
                str(error) + (f" Type: {offers.usage(verb)}" if offers.offered(verb) else "")
            )
        if options[0].place >= 0 and not offers.city_cards(seat):
            raise InputError(f"{offers.names[seat]} has no districts.")
        return [option for option in options if option.seat == seat]

    def _by_card(self, options: list[Move]) -> list[Move]:
        offers, sample = self._offers, options[0]
        if sample.place >= 0:
            cards = offers.city_cards(sample.seat)
            where = "your city" if sample.seat < 0 else f"the city of {offers.names[sample.seat]}"
            places = self._positions(cards, where)
            return [option for option in options if option.place in places]
        cards = offers.loose_cards(sample.verb)
        if cards is offers.state.hands[offers.seat]:
            card = self._from_hand(cards)
        else:
            self._slot = self._positions(cards, "that list")[0]
            card = cards[self._slot]
        return [option for option in options if option.card is card]

    def _from_hand(self, hand_now: Sequence[Card]) -> Card:
        """Take a card of the hand as it was, and find where that very copy lies now."""
        free = [at for at in self._positions(self._hand, "your hand") if at not in self._taken]
        if not free:
            raise InputError("You named the same card twice.")
        card = self._hand[free[0]]
        earlier = sum(self._hand[at] is card for at in range(free[0]) if at not in self._taken)
        copies = [at for at, held in enumerate(hand_now) if held is card]
        self._slot = copies[earlier] if earlier < len(copies) else -1
        self._taken.add(free[0])
        return card

    def _positions(self, cards: Sequence[Card], where: str) -> list[int]:
        """Take a position, or a name, which stands for each place where that card lies."""
        words = self._words
        names = {card.name: card for card in cards}
        if words.first.isdecimal() and len(words) > 1:
            card = words.name({n: c for n, c in names.items() if not n.isdecimal()}, whole=True)
        else:
            card = None
        if card is None and (number := words.number()) is not None:
            if not 1 <= number <= len(cards):
                size = plural(len(cards), "card")
                raise InputError(f"There is no card {number} in {where}, which has {size}.")
            return [number - 1]
        card = card or words.name(names)
        if card is None:
            self._unknown(f"There is no {quoted(str(words))} in {where}.", list(names))
        return [at for at, held in enumerate(cards) if held is card]

    def _by_rank(self, options: list[Move]) -> list[Move]:
        offers, words = self._offers, self._words
        ranks = {character.name: character.rank for character in offers.state.rules.characters}
        if len(words) > 1:
            words.skip("the")
        rank = words.number()
        if rank is None:
            rank = words.name(ranks, [o.rank for o in options if o in offers.menu.offers])
        if rank is None:
            self._unknown(f"There is no character {quoted(str(words))} in this game.", list(ranks))
        return [option for option in options if option.rank == rank]

    def _by_amount(self, options: list[Move]) -> list[Move]:
        amount = self._words.number()
        return [option for option in options if option.amount == amount]

    def _by_coinage(self, verb: str, options: list[Move]) -> list[Move]:
        """Read how earnings are wanted: `gold`, `cards`, `2 cards` or `1 gold and 2 cards`."""
        offers, words = self._offers, self._words
        earner = offers.ability(options[0])
        if not isinstance(earner, Earner) or not offers.offered(verb):
            return options
        total = (earner.income if verb == "income" else earner.bonus)(offers.state, offers.seat)
        in_cards = {
            total * (earner.paid_in_cards and verb == "income") or o.amount: o for o in options
        }
        while words:
            words.skip("and", "as", "in")
            count = words.number()
            gold = words.skip("gold", "coin", "coins")
            if not (gold or words.skip("card", "cards") or count is not None):
                self._refuse_rest()
            count = total if count is None else count
            cards = total - count if gold else count
            in_cards = {cards: in_cards[cards]} if cards in in_cards else {}
        return list(in_cards.values())

    def _by_word(self, options: list[Move]) -> list[Move]:
        choices = list(dict.fromkeys(option.word for option in options))
        typed = self._words.first
        spellings = {f"{word}s": word for word in choices}
        if COLOR_OF.get(typed) in choices:
            spellings[typed] = COLOR_OF[typed]
        word = self._words.name(spellings)
        if word is None:
            raise InputError(f"{quoted(typed)} is not {listed(choices, 'or')}.")
        return [option for option in options if option.word == word]

    def _unknown(self, message: str, names: Sequence[str] = ()) -> NoReturn:
        """Refuse a name. A whole line that is nothing like an answer may be meant as a command."""
        words = self._words
        bare = [option.verb for option in self._offers.menu.offers if not has_arguments(option)]
        guess = did_you_mean(str(words), [*names, *bare]) or did_you_mean(words.first, names)
        if self._all_bare and not guess and not words.first.lstrip("-").isdecimal():
            raise UnknownWordError(message)
        raise UnknownNameError(message + guess)
