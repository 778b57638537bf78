"""A player as a plugin's card sees it. `citadels.plugin` makes these classes public."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from citadels.characters.rank2 import killed_or_bewitched_refusal
from citadels.common.errors import InputError
from citadels.common.text import fold
from citadels.engine import cities, transfers
from citadels.engine.abilities import Ability, CharacterAbility
from citadels.engine.cards import BuiltDistrict, Card, Color
from citadels.engine.moves import NOWHERE
from citadels.engine.scoring import ScoreInputs, score_inputs
from citadels.engine.state import Mark, Memory, State, defer, lay_mark, marks_of
from citadels.engine.steps import Step
from citadels.engine.turns import TURN

LONGEST_WORD: Final = 20
_MOST_PENDING: Final = 50
MAX_AMOUNT: Final = 1_000_000


class PluginUsageError(InputError):
    """A plugin has misused this interface. The message is for its maker, and is not translated."""


def whole_number(value: object, what: str, least: int = 0, most: int = MAX_AMOUNT) -> int:
    """Check a number that a plugin gave. `what` names it in the refusal."""
    if not isinstance(value, int) or not least <= value <= most:
        raise PluginUsageError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {value!r:.40}."
        )
    return int(value)


def lowercase_word(value: object, what: str) -> str:
    """Check a word that a plugin gave. `what` names it in the refusal."""
    if not (isinstance(value, str) and value.isalpha() and value == fold(value)[:LONGEST_WORD]):
        raise PluginUsageError(
            f"{what} must be one word of at most {LONGEST_WORD} small letters, not {value!r:.40}."
        )
    return value


@dataclass(slots=True)
class HookCall:
    """One call of one of a card's hooks."""

    state: State
    card: Ability
    owner: int
    read_only: bool = False  # It may change nothing.
    about: Card | None = None  # The card that the hook is told of, which everyone has seen.
    depth: int = 0  # If no move is in progress, where in the stack its questions go.


class Holdings:
    """What everyone can see of a player, and so all that a district's points may depend on."""

    __slots__ = ("_cause", "_inputs")

    def __init__(self, inputs: ScoreInputs, cause: str) -> None:
        self._inputs = inputs
        self._cause = cause

    def _public(self) -> ScoreInputs:
        return self._inputs

    @property
    def gold(self) -> int:
        """The player's gold."""
        return self._public().gold

    @property
    def hand_size(self) -> int:
        """How many cards the player holds."""
        return self._public().hand_size

    @property
    def city(self) -> tuple[Card, ...]:
        """The player's districts, in the order in which they came."""
        return self._public().city.cards

    @property
    def has_crown(self) -> bool:
        """Whether the player has the crown."""
        return self._public().has_crown

    def count(self, color: Color) -> int:
        """Count the districts of a colour. In the score, a haunted one has the colour it takes."""
        return self._public().colors[color]

    def recall(self, key: str) -> int:
        """Give the number that this card remembers for the player under a key, or else 0."""
        kept = {each.key: each.number for each in self._public().memory if each.card == self._cause}
        return kept.get(lowercase_word(key, "A key"), 0)


class Seat(Holdings):
    """A player, and what a card can do for it. Each change is told to the table."""

    __slots__ = ("_call", "_seat", "_state")

    def __init__(self, call: HookCall, seat: int) -> None:
        self._call = call
        self._state = call.state
        self._seat = seat
        self._cause = call.card.name

    def _public(self) -> ScoreInputs:
        return score_inputs(self._state, self._seat, self._state.cities[self._seat].colors)

    def _writable(self) -> State:
        if self._call.read_only:
            raise PluginUsageError(
                "`choices` only looks, as does `price`: change the game in `use`."
            )
        return self._state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and self._seat == other._seat

    def __hash__(self) -> int:
        return self._seat

    def __repr__(self) -> str:
        return f"<Player {self._seat + 1}>"

    @property
    def hand(self) -> tuple[Card, ...]:
        """The player's cards."""
        return self._state.hands[self._seat]

    @property
    def revealed(self) -> tuple[int, ...]:
        """The ranks that the player has revealed this round."""
        state = self._state
        return tuple([rank for rank in state.ranks_of(self._seat) if state.is_revealed(rank)])

    @property
    def opponents(self) -> tuple[Seat, ...]:
        """The other players, clockwise: the first and the last are the neighbours."""
        others = self._state.rules.clockwise[self._seat][1:]
        return tuple([Seat(self._call, other) for other in others])

    @property
    def sites(self) -> tuple[Site, ...]:
        """The player's districts, as things to aim at."""
        districts = self._state.cities[self._seat].districts
        return tuple([Site(self, place, district) for place, district in enumerate(districts)])

    @property
    def ranks_to_come(self) -> tuple[int, ...]:
        """The ranks that are still to be called, but for one that is killed or bewitched."""
        state = self._state
        later = range(state.called + 1, state.rules.top_rank + 1)
        return tuple([rank for rank in later if not killed_or_bewitched_refusal(state, rank)])

    def gain_gold(self, amount: int) -> None:
        """Take gold from the bank."""
        transfers.gain_gold(self._writable(), self._seat, whole_number(amount, "Gold"), self._cause)

    def pay_gold(self, amount: int) -> None:
        """Pay the bank, as far as the player's gold goes."""
        transfers.pay_gold(self._writable(), self._seat, whole_number(amount, "Gold"), self._cause)

    def take_gold(self, other: Seat, amount: int) -> None:
        """Take gold from another player, as far as theirs goes."""
        state, amount = self._writable(), whole_number(amount, "Gold")
        transfers.transfer_gold(state, seat_number(other), self._seat, amount, self._cause)

    def draw(self, count: int) -> None:
        """Draw cards, as far as the deck goes."""
        count = whole_number(count, "Cards")
        transfers.draw_cards(self._writable(), self._seat, count, self._cause)

    def discard(self, card: Card) -> None:
        """Put a card from the hand under the deck."""
        if card not in self.hand:
            raise PluginUsageError("Only a card of that player's `hand` can be discarded.")
        transfers.discard(self._writable(), self._seat, card, NOWHERE, self._cause)

    def take_card(self, other: Seat) -> None:
        """Take a random card from another player, if they have one."""
        if other != self:
            victim = seat_number(other)
            transfers.take_random_card(self._writable(), self._seat, victim, self._cause)

    def take_crown(self) -> None:
        """Take the crown."""
        transfers.move_crown(self._writable(), self._seat)

    def destroy(self, site: Site) -> None:
        """Destroy a district, unless it has gone or its city is complete."""
        state, call, (owner, place) = self._writable(), self._call, _removable_address(site)
        if place != NOWHERE:
            in_its_turn = call.card is state.character and state.turn_seat == self._seat
            attack = in_its_turn and any(step.kind is TURN for step in state.steps)
            cities.destroy_district(
                state, self._seat, owner, place, self._cause, attack=attack, later=attack
            )

    def take_district(self, site: Site) -> None:
        """Move a district into this player's city, likewise, and unless that has one like it."""
        state, (owner, place) = self._writable(), _removable_address(site)
        if place != NOWHERE and site.card not in self.city:
            cities.move_district(state, owner, place, self._seat, self._cause)
            cities.check_completion(state, self._seat)

    def recover(self, card: Card) -> bool:
        """Take a card that has just been destroyed into the hand. False: someone else has it."""
        state = self._writable()
        pending = [s for s in state.steps if s.kind is cities.DESTROYED_CARD and card in s.cards]
        if pending:
            state.steps.remove(pending[0])
            transfers.add_shown_card(state, self._seat, card)
            text = "{seat} recovered the {cards}."
            state.note(text, self._seat, cards=(card,), cause=self._cause)
            self._call.depth = max(self._call.depth - 1, 0)
        return bool(pending)

    def mark(self, rank: int) -> None:
        """Name one of `ranks_to_come`. `on_marked` is called if it is revealed."""
        state, card = self._writable(), self._call.card
        if not isinstance(card, CharacterAbility) or self._seat != self._call.owner:
            raise PluginUsageError("Only the owner of a Character can mark a rank.")
        if marks_of(state, card.rank):
            raise PluginUsageError("A character marks one rank in a round.")
        if rank not in self.ranks_to_come:
            raise PluginUsageError(
                f"A marked rank must be one of `ranks_to_come`, not {rank!r:.40}."
            )
        lay_mark(state, Mark(int(rank), card.rank, self._seat))
        state.tell("target", self._seat, rank=int(rank), cause=card.name, text="mark")

    def ask(self, card: Card | None = None) -> None:
        """Put the card's `question` to this player, once the move in progress is over."""
        state, call = self._writable(), self._call
        if not call.card.questions:
            raise PluginUsageError('To ask, a card needs a `question`, such as "Pay 1 gold?".')
        if len(state.steps) >= _MOST_PENDING:
            raise PluginUsageError(f"At most {_MOST_PENDING} questions can wait at once.")
        cards = numbered_cards(state)
        if card not in cards:
            raise PluginUsageError(
                f"A question can be about a Card of this game, not {card!r:.40}."
            )
        step = Step(call.card.questions[0], self._seat, call.owner, number=cards.index(card))
        if card is not None and card is not call.about:
            for seat in [at for at in (call.owner, self._seat) if card in state.hands[at]][:1]:
                transfers.show_card(state, seat, card, self._cause)
        if call.depth:
            state.steps.insert(call.depth, step)
        else:
            defer(state, step)

    def remember(self, key: str, number: int) -> None:
        """Keep a number for this player, in the game and its saves. It is no secret."""
        state, key = self._writable(), lowercase_word(key, "A key")
        new = Memory(self._cause, self._seat, key, whole_number(number, "What is remembered"))
        if new.number != self.recall(key):
            kept = [each for each in state.memory if each[:3] != new[:3]]
            state.memory = tuple(sorted([*kept, new] if new.number else kept))
            # A note with no text makes no line. A saved game's replay expects the event.
            state.note("", self._seat, number=new.number, cause=self._cause)


@dataclass(frozen=True, eq=False)
class Site:
    """A district where it stands."""

    owner: Seat  # The player in whose city it stands.
    _place: int
    _district: BuiltDistrict

    def __repr__(self) -> str:
        return f"<{self.card.name} of {self.owner!r}>"

    @property
    def card(self) -> Card:
        """The district's card."""
        return self._district.card

    @property
    def cost(self) -> int:
        """Its cost, with any coins on it."""
        return self._district.cost

    @property
    def protected(self) -> bool:
        """Whether rank 8 could not touch it: by the Bishop, as the Keep, or in a complete city."""
        defence = cities.city_defence(self.owner._state, self.owner._seat)
        return bool(defence or cities.district_defence(self.card))

    @property
    def surcharge(self) -> int:
        """What rank 8 would pay for it on top, as beside the Great Wall."""
        city = self.owner._state.cities[self.owner._seat]
        return sum([power.attack_surcharge(self._district) for power in city.powers])


def site_address(site: Site) -> tuple[int, int]:
    """Give a site's seat, and its place now, or `NOWHERE` if it has gone."""
    seat = site.owner._seat
    districts = site.owner._state.cities[seat].districts
    if districts[site._place : site._place + 1] == (site._district,):
        return seat, site._place
    return seat, districts.index(site._district) if site._district in districts else NOWHERE


def _removable_address(site: object) -> tuple[int, int]:
    """Give the address of a site that may be taken out of its city."""
    if not isinstance(site, Site):
        raise PluginUsageError(f"A district to aim at must be one of `sites`, not {site!r:.40}.")
    seat, place = site_address(site)
    return seat, NOWHERE if seat in site.owner._state.completed else place


def numbered_cards(state: State) -> list[Card | None]:
    """List the cards by the number under which a saved step holds them. 0 is no card."""
    return [None, *dict.fromkeys(state.rules.deck)]


def seat_number(seat: object) -> int:
    """Give the engine's number for a `Seat` that a plugin handed back."""
    if not isinstance(seat, Seat):
        raise PluginUsageError(
            f"A player must be a Seat, such as one of `opponents`, not {seat!r:.40}."
        )
    return seat._seat
