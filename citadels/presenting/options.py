"""The open question and its options, as a person reads them."""

from citadels.common.lines import Line, Part, joined, line
from citadels.common.table import Names
from citadels.presenting.narration import card_list, fill
from citadels.presenting.updates import CardView, GameInfo, HeldCard, Option, Position, QuestionView


class Offers:
    """A seat's question, read with the position that it is put in."""

    def __init__(
        self, info: GameInfo, names: Names, seat: int, position: Position, question: QuestionView
    ) -> None:
        self.info, self.names, self.seat = info, names, seat
        self.position, self.question = position, question
        self.options = question.options
        self.is_turn = question.is_turn
        self.hand = tuple(held.card for held in position.players[seat].hand or ())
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
            self._loose[verb] = self._pool_of(verb)
        return self._loose[verb]

    def _pool_of(self, verb: str) -> tuple[CardView, ...]:
        named = dict.fromkeys(option.card for option in self.known(verb) if option.card)
        if self.is_turn or not named:
            return self.hand
        pools = [self.question.cards if self.question.private else (), self.hand]
        return next((pool for pool in pools if set(pool) == set(named)), tuple(named))

    def wording(self) -> Line:
        """Word the question. A turn has none once the gathering is over."""
        other = "" if self.question.other is None else self.names.span(self.question.other)
        return fill(self.question.text, {"other": other, "cards": card_list(self.question.cards)})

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

    def label(self, option: Option) -> str:
        """Name an answer among the others of a question."""
        if option.seat is None and option.rank:
            removed = " (removed)" * (option.rank in self.position.face_up)
            return f"{option.rank} {self.arguments(option)}{removed}"
        if option.seat is not None and self.arguments(option) == str(option.seat + 1):
            return f"{option.seat + 1} ({self.names[option.seat]})"
        return self.arguments(option) or option.verb

    def price_tag(self, option: Option) -> str:
        """Say what a move costs, where that is worth saying."""
        if not option.price and (option.seat is None or option.place is None):
            return ""
        cost = f"{option.price} gold" if option.price else "free"
        if option.sacrifice:
            cost = f"costs {option.sacrifice}" + f" and {cost}" * bool(option.price)
        return cost + ", your own" * (option.seat == self.seat)

    def out_of_reach(self) -> list[Line]:
        """Word each rule's refusal of an ability once, with all that it applies to."""
        targets: dict[tuple[str, str], list[Part]] = {}
        for option in filter(self._is_worth_telling, self.question.refusals):
            in_a_city = option.seat is not None and option.place is not None
            owner = f"{self.names[option.seat or 0]}'s " * in_a_city
            target = option.card.span if option.card else self.arguments(option)
            targets.setdefault((owner, option.refusal), []).append(
                target or option.verb.capitalize()
            )
        return [line(owner, joined(names), f": {why}") for (owner, why), names in targets.items()]

    def _is_worth_telling(self, option: Option) -> bool:
        if not self.by_id[option.id].refusal or (self.is_turn and not option.source):
            return False
        if not option.is_bare:
            return option.seat != self.seat
        return not option.automatic and all(other.is_bare for other in self.offered(option.verb))

    def _card_word(self, option: Option, card: CardView) -> str:
        """Give a card's name, or its position where the name would not do."""
        if option.place is None:
            awkward = not card.name[:1].isalpha()
            return str(self.loose_cards(option.verb).index(card) + 1) if awkward else card.name
        awkward = self.city_cards(option.seat).count(card) > 1 or not card.name[:1].isalpha()
        return str(option.place + 1) if awkward else card.name


def why_not_built(held: HeldCard, position: Position, seat: int, offers: Offers | None) -> str:
    """Say what keeps a card of a seat's hand from being built now."""
    lacking = held.price - position.players[seat].gold
    too_dear = f"needs {lacking} more gold" if lacking > 0 else ""
    if offers is not None and offers.is_turn and position.gathered:
        refused = offers.refused("build", held.card)
        return refused.refusal if refused and not refused.price else too_dear
    when = "answer first" if position.gathered else "gather first"
    when = when if position.turn_seat == seat else "not your turn"
    return held.refusal or too_dear or f"affordable; {when}"
