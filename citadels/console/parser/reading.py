"""From a typed line to the moves that it stands for: all of them legal, or none."""

from collections.abc import Callable, Sequence
from typing import Final, NoReturn

from citadels.catalog.card_tables.reader import COLOR_OF
from citadels.common.errors import InputError
from citadels.common.table import Choice
from citadels.common.text import UnknownNameError, matching_names, quoted, suggestion
from citadels.common.wording import SeatName, Text, sentences, series
from citadels.console.parser.words import Arguments
from citadels.presenting.options import Offers
from citadels.presenting.updates import CardView, Option, card_count

# Gives the question that some moves lead to, if it is the same seat's and nothing new was seen.
Preview = Callable[[Sequence[Choice]], Offers | None]
_Narrowing = Callable[[list[Option]], list[Option]]


def read_moves(offers: Offers, line: str, preview: Preview) -> list[Choice]:
    """Read a line at an open question, or raise `InputError`. The game itself is not touched."""
    command, _, tag = line.rstrip().rpartition(" (")
    # `action` lists commands with their prices, and a line copied from there should work.
    reader = offers.names.reader
    copied = command and any(
        f"{offers.price_tag(o).string(reader)})" == tag for o in offers.known()
    )
    return _LineReader(offers, command if copied else line).moves(preview)


class _LineReader:
    """One line being read. It may go on to answer the questions that its first move leads to."""

    def __init__(self, offers: Offers, line: str) -> None:
        self._offers = offers
        self._words = Arguments(line)
        self._hand = offers.hand  # Positions count in the hand as it was.
        self._taken: set[int] = set()
        self._slot: int | None = None
        self._all_bare = False

    def moves(self, preview: Preview) -> list[Choice]:
        first, words = self._offers, self._words
        length = len(words)
        verb = read_verb(first, words)
        self._all_bare = len(words) == length
        last = self._move(verb)
        choices = [Choice(last.id, self._slot)]
        self._all_bare = False
        while (words or last.card) and (offers := preview(choices)):
            self._offers, self._slot = offers, None
            if offers.question.follow_up and words:
                last = self._move(self._follow_up_verb())
            elif offers.question.follow_up and (done := offers.offered("done")):
                # Someone who is answering card by card says when they are done.
                if first.question.follow_up and len(offers.options) > 1:
                    break
                last = done[0]
            elif words and offers.is_turn and last.card and last.seat is None and last.verb == verb:
                last = self._move(verb)
            else:
                break
            choices.append(Choice(last.id, self._slot))
        if words:
            self._refuse_rest()
        return choices

    def _follow_up_verb(self) -> str:
        try:
            return read_verb(self._offers, self._words)
        except UnknownWordError:
            if not self._offers.question.refusals:
                self._refuse_rest()
            return self._offers.question.refusals[0].verb

    def _refuse_rest(self) -> NoReturn:
        raise InputError(
            "That move does not take {typed}. Nothing was done.", typed=quoted(str(self._words))
        )

    def _move(self, verb: str) -> Option:
        """Narrow a verb's moves down, argument by argument."""
        options = self._offers.known(verb)
        if self._words and any(option.earns and not option.refusal for option in options):
            return self._choose(verb, self._by_gold_and_cards(options), missing=False)
        missing = False
        arguments: list[tuple[Callable[[Option], object], _Narrowing]] = [
            (lambda option: option.seat is not None, self._by_seat),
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
            shorter = [o for o in options if not given(o) and not o.refusal]
            missing = missing or not shorter
            options = shorter or options
        return self._choose(verb, options, missing)

    def _choose(self, verb: str, options: list[Option], missing: bool) -> Option:
        offers = self._offers
        legal = [option for option in options if not option.refusal]
        if not legal:
            raise InputError(self._refusal(verb, options, missing))
        # An argument may be left out only where there is nothing to choose, and nothing to lose.
        if missing and not (len(legal) == 1 and (offers.question.follow_up or legal[0].gift)):
            listing = "hand" if verb == "build" else "action"
            raise InputError(
                "Say which: {usage}. Type {command} to see them.",
                usage=offers.usage(verb),
                command=listing,
            )
        return legal[0]

    def _refusal(self, verb: str, options: list[Option], missing: bool) -> Text:
        offers = self._offers
        reasons = list(dict.fromkeys(map(offers.refusal, options)))
        if reasons:
            return sentences(*reasons[:3]) if missing else reasons[0]
        if refused := offers.refused(verb):
            return offers.refusal(refused)
        if offers.offered(verb):
            return Text("That is not on offer. You can type: {usage}.", usage=offers.usage(verb))
        return Text("That is not on offer.")

    def _by_seat(self, options: list[Option]) -> list[Option]:
        offers = self._offers
        try:
            seat = self._words.seat(offers.names)
        except InputError as error:
            verb = options[0].verb
            usage = Text("Type: {usage}", usage=offers.usage(verb)) if offers.offered(verb) else ""
            self._unknown(sentences(error.text, usage))
        if options[0].place is not None and not offers.city_cards(seat):
            raise InputError("{seat} has no districts.", seat=SeatName(seat))
        return [option for option in options if option.seat == seat]

    def _by_card(self, options: list[Option]) -> list[Option]:
        offers, sample = self._offers, options[0]
        if sample.place is not None:
            cards, owner = offers.city_cards(sample.seat), sample.seat
            where = Text("your city")
            if owner is not None:
                where = Text("the city of {seat}", seat=SeatName(owner))
            places = self._positions(cards, where)
            return [option for option in options if option.place in places]
        cards = offers.loose_cards(sample.verb)
        if cards is offers.hand:
            card = self._from_hand(cards)
        else:
            self._slot = self._positions(cards, Text("that list"))[0]
            card = cards[self._slot]
        return [option for option in options if option.card == card]

    def _from_hand(self, hand_now: Sequence[CardView]) -> CardView:
        """Take a card of the hand as it was, and find where that very copy lies now."""
        named = self._positions(self._hand, Text("your hand"))
        free = [at for at in named if at not in self._taken]
        if not free:
            raise InputError("You named the same card twice.")
        card = self._hand[free[0]]
        earlier = sum(self._hand[at] == card for at in range(free[0]) if at not in self._taken)
        copies = [at for at, held in enumerate(hand_now) if held == card]
        self._slot = copies[earlier] if earlier < len(copies) else None
        self._taken.add(free[0])
        return card

    def _positions(self, cards: Sequence[CardView], where: Text) -> list[int]:
        """Take a position, or a name, which stands for each place where that card lies."""
        words = self._words
        names = {card.name: card for card in cards}
        if words.first.isdecimal() and len(words) > 1:
            card = words.name({n: c for n, c in names.items() if not n.isdecimal()}, whole=True)
        else:
            card = None
        if card is None and (number := words.number()) is not None:
            if not 1 <= number <= len(cards):
                raise InputError(
                    "There is no card {number} in {place}, which has {cards}.",
                    number=number,
                    place=where,
                    cards=card_count(len(cards)),
                )
            return [number - 1]
        card = card or words.name(names)
        if card is None:
            text = Text("There is no {typed} in {place}.", typed=quoted(str(words)), place=where)
            self._unknown(text, list(names))
        return [at for at, held in enumerate(cards) if held == card]

    def _by_rank(self, options: list[Option]) -> list[Option]:
        offers, words = self._offers, self._words
        ranks = {role.name: role.rank for role in offers.info.cast}
        if len(words) > 1:
            words.skip("the")
        rank = words.number()
        if rank is None:
            rank = words.name(ranks, [o.rank for o in options if not o.refusal])
        if rank is None:
            text = Text("There is no character {typed} in this game.", typed=quoted(str(words)))
            self._unknown(text, list(ranks))
        return [option for option in options if option.rank == rank]

    def _by_amount(self, options: list[Option]) -> list[Option]:
        amount = self._words.number()
        return [option for option in options if option.amount == amount]

    def _by_gold_and_cards(self, options: list[Option]) -> list[Option]:
        """Read how earnings are wanted: `gold`, `cards`, `2 cards` or `1 gold and 2 cards`."""
        words = self._words
        in_cards = {option.earns[1]: option for option in options if option.earns}
        total = max(sum(option.earns or ()) for option in options)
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

    def _by_word(self, options: list[Option]) -> list[Option]:
        choices = list(dict.fromkeys(option.word for option in options))
        typed = self._words.first
        spellings = {f"{word}s": word for word in choices}
        if COLOR_OF.get(typed) in choices:
            spellings[typed] = COLOR_OF[typed]
        word = self._words.name(spellings)
        if word is None:
            raise InputError(
                "{typed} is not {words}.", typed=quoted(typed), words=series(choices, "or")
            )
        return [option for option in options if option.word == word]

    def _unknown(self, message: Text, names: Sequence[str] = ()) -> NoReturn:
        """Refuse a name. A whole line that is nothing like an answer may be meant as a command."""
        words = self._words
        bare = [option.verb for option in self._offers.options if option.is_bare]
        guess = suggestion(str(words), [*names, *bare]) or suggestion(words.first, names)
        if self._all_bare and not guess and not words.first.lstrip("-").isdecimal():
            raise UnknownWordError(message)
        raise UnknownNameError(sentences(message, guess))


_SYNONYMS: Final = {"y": "yes", "no": "none", "none": "no", "nobody": "none"}
_TURN_WORDS: Final = ("action", "use", "build", "end", "cards", "gold")


class UnknownWordError(InputError):
    """A line that is no command, and does not look like an answer either."""


def read_verb(offers: Offers, words: Arguments) -> str:
    """Take the verb off a line. At a question it may be left out."""
    verbs = {option.verb: option.verb for option in offers.known()}
    prefix = words.first if len(words) > 1 and words.first in ("action", "use") else ""
    words.skip(prefix)
    if "keep" in verbs and words.skip("collect"):
        words.skip("card")
        if words.first != "none" or "none" not in verbs:
            return "keep"
    synonym = _SYNONYMS.get(words.first, "")
    if words.first not in verbs and synonym in verbs and words.skip(words.first):
        return synonym
    if "yes" not in verbs and offers.offered("no") and words.skip("yes", "y"):
        return _implied_verb(offers)
    is_a_word = str(words) in [option.word for option in offers.options if option.word]
    if not prefix and not offers.is_turn and (is_a_word or _names_a_card(offers, words)):
        return _implied_verb(offers)
    spellings = {**_district_names(offers), **verbs} if prefix else verbs
    verb = words.name(spellings, whole=not prefix or not offers.is_turn)
    if verb is not None:
        return verb
    if offers.is_turn:
        _refuse_in_turn(offers, words, prefix)
    if prefix or words.first in _TURN_WORDS or not _implied_verb(offers):
        known = prefix or words.first in _TURN_WORDS or words.number() is not None
        raise (InputError if known else UnknownWordError)("Answer the question first.")
    return _implied_verb(offers)


def _implied_verb(offers: Offers) -> str:
    """Give the verb that a question's bare answers have, if they take any."""
    builds = [option for option in offers.known("build") if not option.is_bare]
    options = builds or [option for option in offers.known() if not option.is_bare]
    return options[0].verb if options else ""


def _names_a_card(offers: Offers, words: Arguments) -> bool:
    """A card may be called like a verb, as `keep` is."""
    cards = {option.card.name: True for option in offers.options if option.card}
    if len(words) > 1 and matching_names(str(words), cards):
        return True
    rest = Arguments(str(words))
    return rest.name(cards, whole=True) is not None and not rest


def _district_names(offers: Offers) -> dict[str, str]:
    """Map the names of the districts on offer, as the table spells them too, to their verbs."""
    verbs = {o.source: o.verb for o in reversed(offers.known()) if o.source and not o.by_character}
    own = {*offers.city_cards(), *offers.hand, *offers.question.cards}
    entries = [each for each in offers.info.deck if each.ability in verbs and each.card in own]
    return {
        name: verbs[each.ability] for each in entries for name in (each.card.name, each.ability)
    }


def _refuse_in_turn(offers: Offers, words: Arguments, prefix: str) -> NoReturn:
    typed = words.first
    if prefix == "use":
        raise InputError(_why_unusable(offers, words))
    if prefix:
        character = offers.info.role(offers.position.turn_rank)
        verbs = [o.verb for o in offers.known() if o.by_character]
        refusal = "The {character} has no action {typed} on offer now."
        unknown = Text(refusal, character=character, typed=quoted(typed))
        advice = Text("Type action to see what you can do.")
        raise InputError(sentences(unknown, suggestion(typed, verbs), advice))
    if typed == "build":
        raise InputError("You have no cards in your hand to build.")
    if typed in ("collect", "yes", "no", "none") or words.number() is not None:
        raise InputError(
            "That is not being asked. You can type: {usages}.", usages=series(offers.usages(), "or")
        )
    raise UnknownWordError


def _why_unusable(offers: Offers, words: Arguments) -> Text:
    held = {*offers.city_cards(), *offers.hand}
    entries = {entry.card.name: entry for entry in offers.info.deck}
    last_words = {name.split()[-1]: each for name, each in entries.items() if each.ability}
    typed = words.first
    entry = words.name({**last_words, **entries}, [d for d in offers.info.deck if d.card in held])
    if entry is None:
        unknown = Text("There is no district {typed}.", typed=quoted(typed))
        return sentences(unknown, suggestion(typed, entries))
    card = entry.card
    if card in offers.city_cards():
        idle = Text("The {district} has nothing to be used on now.", district=card.name)
        return sentences(idle, Text(entry.text))
    if card not in held or not entry.pays_for_itself:
        return Text("You have no {district} in your city.", district=card.name)
    refused = offers.refused("build", card)
    only_gold = Text("You have nothing but gold to pay for the {card}.", card=card)
    return offers.refusal(refused) if refused else only_gold
