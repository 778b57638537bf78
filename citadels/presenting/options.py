"""The open question and its options, as a person reads and types them."""

from collections.abc import Sequence
from typing import Final

from citadels.common.table import Names
from citadels.common.wording import NOTHING, Field, SeatName, Text, sentences, series
from citadels.presenting.updates import CardView, GameInfo, HeldCard, Option, Position, QuestionView

# Verbs that are not typed as they are: a character's name is enough to pick it.
_TYPED_VERBS: Final = {"keep": "collect card", "build": "build", "pick": "", "set aside": ""}


class Offers:
    """A seat's question, read with the position that it is put in."""

    def __init__(
        self, info: GameInfo, names: Names, seat: int, position: Position, question: QuestionView
    ) -> None:
        self.info, self.names, self.seat = info, names, seat
        self.position, self.question = position, question
        self.options = question.options
        self.is_turn = question.is_turn
        self.hand = position.players[seat].cards
        # The moves that are legal or have a reason not to be, the legal ones first.
        self.by_id = {option.id: option for option in question.options}
        for refused in question.refusals:
            self.by_id.setdefault(refused.id, refused)
        # A question may offer a whole deck, so nothing is worked out again for each option.
        self._loose: dict[str, tuple[CardView, ...]] = {}
        self._refused = {(o.verb, o.card): o for o in question.refusals if o.card or o.is_bare}

    def offered(self, verb: str) -> list[Option]:
        """List a verb's legal moves."""
        return [option for option in self.options if option.verb == verb]

    def known(self, verb: str | None = None) -> list[Option]:
        """List the moves, or a verb's, that are legal or have a reason not to be."""
        return [option for option in self.by_id.values() if verb in (None, option.verb)]

    def refused(self, verb: str, card: CardView | None = None) -> Option | None:
        """Find why a verb is withheld: for `card` if a rule says so, or else altogether."""
        return self._refused.get((verb, card)) or self._refused.get((verb, None))

    def city_cards(self, seat: int | None = None) -> tuple[CardView, ...]:
        """Give the districts of a city, by default the mover's."""
        return self.position.players[self.seat if seat is None else seat].districts

    def loose_cards(self, verb: str) -> tuple[CardView, ...]:
        """Give the cards, outside any city, that positions count in for a verb."""
        if verb not in self._loose:
            named = dict.fromkeys(option.card for option in self.known(verb) if option.card)
            pools = [self.question.cards if self.question.private else (), self.hand]
            pool = next((pool for pool in pools if set(pool) == set(named)), tuple(named))
            self._loose[verb] = pool if named and not self.is_turn else self.hand
        return self._loose[verb]

    def wording(self) -> Text:
        """Word the question. A turn has none once the gathering is over."""
        return self._filled(self.question.text)

    def prompt(self) -> Text:
        """Word the question for a page, whose buttons show the answers."""
        return self._filled(self.question.prompt or self.question.text)

    def _filled(self, text: Text) -> Text:
        other = self.question.other
        fields: dict[str, Field] = {
            "other": NOTHING if other is None else SeatName(other),
            "cards": series(self.question.cards, ","),
        }
        return Text(text.template, text.plural, **fields | text.fields)

    def arguments(self, option: Option) -> str:
        """Name what a move is aimed at."""
        parts = (
            "" if option.seat is None else option.seat + 1,
            self._card_word(option, option.card) if option.card else "",
            self.info.role(option.rank),
            option.amount,
            option.word,
        )
        return " ".join(str(part) for part in parts if part)

    def verb_command(self, option: Option) -> str:
        """Write the start of a move's command: `action destroy`, `use smithy`, `build`."""
        if option.source:
            return f"{'action' if option.by_character else 'use'} {option.verb}"
        if option.verb in _TYPED_VERBS:
            return _TYPED_VERBS[option.verb]
        return option.verb if option.is_bare else f"action {option.verb}"

    def command(self, option: Option) -> str:
        """Write the line that makes a move."""
        return f"{self.verb_command(option)} {self.arguments(option)}".strip()

    def short_command(self, option: Option) -> str:
        """Write the line that makes a move, without the `action` that a question does not need."""
        command = self.command(option)
        return command if self.is_turn else command.removeprefix("action ")

    def whole_command(self, ids: Sequence[str]) -> str:
        """Write the line for a move and the further cards that it takes."""
        first, *further = [self.by_id[each] for each in ids]
        return ", ".join([self.short_command(first), *map(self.arguments, further)])

    def usage(self, verb: str) -> str:
        """Write a verb's only legal command, or else the pattern of them all."""
        options = self.offered(verb)
        if len(options) == 1:
            return self.command(options[0])
        last = options[-1]
        words = "|".join(dict.fromkeys(option.word for option in options if option.word))
        parts = (
            "" if last.seat is None else "<player>",
            "" if last.card is None else "<card>" if last.place is None else "<district>",
            "<character>" if last.rank else "",
            "<number>" if last.amount else "",
            last.word if last.amount else words,
        )
        pattern = " ".join(part for part in parts if part)
        if options[0].is_bare:
            pattern = f"[{pattern}]"
        return f"{self.verb_command(last)} {pattern}".strip()

    def usages(self) -> list[str]:
        """Write the usage of each verb on offer."""
        return [self.usage(verb) for verb in dict.fromkeys(o.verb for o in self.options)]

    def refusal(self, refused: Option) -> Text:
        """Word why a move is withheld, with what to type first if that is why."""
        first = [self.usage(verb) for verb in refused.first if self.offered(verb)]
        advice = Text("Type {commands}.", commands=series(first, "or"))
        return sentences(refused.refusal, advice) if first else refused.refusal

    def label(self, option: Option) -> Text:
        """Name an answer among the others of a question."""
        typed = self.arguments(option)
        if option.seat is None and option.rank in self.position.face_up:
            return Text("{rank} {character} (removed)", rank=option.rank, character=typed)
        if option.seat is None and option.rank:
            return Text("{rank} {character}", rank=option.rank, character=typed)
        if option.seat is not None and typed == str(option.seat + 1):
            return Text("{number} ({seat})", number=typed, seat=SeatName(option.seat))
        return Text(typed or option.verb)

    def price(self, option: Option) -> Text:
        """Say what a move costs, where that is worth saying."""
        price, sacrifice = option.price, Text(option.sacrifice)
        if not price and (option.seat is None or option.place is None):
            return NOTHING
        if sacrifice and price:
            return Text("costs {sacrifice} and {price} gold", sacrifice=sacrifice, price=price)
        if sacrifice:
            return Text("costs {sacrifice}", sacrifice=sacrifice)
        return Text("{price} gold", price=price) if price else Text("free")

    def price_tag(self, option: Option) -> Text:
        """Give the price, with a warning if the move is aimed at your own city."""
        price = self.price(option)
        own = price and option.seat == self.seat
        return Text("{price}, your own", price=price) if own else price

    def out_of_reach(self) -> list[Text]:
        """Word each rule's refusal of an ability once, with all that it applies to."""
        groups: dict[tuple[int | None, Text], list[Field]] = {}
        for option in filter(self._is_listed_as_refused, self.question.refusals):
            owner = None if option.place is None else option.seat
            target = option.card or self.arguments(option) or option.verb.title()
            groups.setdefault((owner, option.refusal), []).append(target)
        return [
            Text(
                "{targets}: {reason}" if owner is None else "{owner}'s {targets}: {reason}",
                owner=NOTHING if owner is None else SeatName(owner),
                targets=series(targets, ","),
                reason=reason,
            )
            for (owner, reason), targets in groups.items()
        ]

    def _is_listed_as_refused(self, option: Option) -> bool:
        if not self.by_id[option.id].refusal or (self.is_turn and not option.source):
            return False
        if not option.is_bare:
            return option.seat != self.seat
        return not option.automatic and all(other.is_bare for other in self.offered(option.verb))

    def _card_word(self, option: Option, card: CardView) -> str:
        """Give a card's name, or its position if it is ambiguous or starts with no letter."""
        typable = card.name[:1].isalpha()
        if option.place is None:
            return card.name if typable else str(self.loose_cards(option.verb).index(card) + 1)
        unique = self.city_cards(option.seat).count(card) <= 1
        return card.name if typable and unique else str(option.place + 1)


def why_not_built(held: HeldCard, position: Position, seat: int, offers: Offers | None) -> Text:
    """Say what keeps a card of a seat's hand from being built now."""
    refusal, lacking = held.refusal, held.price - position.players[seat].gold
    may_build_now = offers is not None and offers.is_turn and position.gathered
    if offers is not None and may_build_now:
        refused = offers.refused("build", held.card)
        refusal = refused.refusal if refused and not refused.price else NOTHING
    if refusal:
        return refusal
    if lacking > 0:
        return Text("Needs {gold} more gold.", gold=lacking)
    if may_build_now:
        return NOTHING
    if position.turn_seat != seat:
        return Text("Affordable; not your turn.")
    return Text("Affordable; answer first." if position.gathered else "Affordable; gather first.")
