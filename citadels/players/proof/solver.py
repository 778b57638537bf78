"""Proving that a seat wins this round, whatever is hidden and whatever the others do.

It is an AND-OR search over information sets, which plays the real engine on masked states.
Nothing hidden is settled until it is shown, and then every possibility is tried: an opponent's
unknown card is built as each card that it may be, and a call is answered by each seat that may hold
the character. So no choice of the seat can depend on what it has not seen.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from citadels.catalog.editions import PUBLISHED_CHARACTERS
from citadels.common.chance import Chance
from citadels.engine.building import offer_builds
from citadels.engine.cards import Card
from citadels.engine.knowledge.view import View, sampler_of
from citadels.engine.machine import advance, apply, open_menu, settle
from citadels.engine.moves import NOBODY, Menu, Move
from citadels.engine.rounds import NEXT_CALL
from citadels.engine.scoring import result
from citadels.engine.setup import CROWN_RANK, Rules
from citadels.engine.state import State
from citadels.engine.transfers import without
from citadels.engine.turns import TURN
from citadels.players.proof.masking import (
    UNKNOWN,
    Holders,
    fingerprint,
    mask_cards,
    mask_characters,
    possible_holders,
    unseen_cards,
)
from citadels.plugin.loader import plugin_of

MOST_MOVES_TRIED: Final = 16_000  # A count and not a clock, so that every machine answers alike.

_CARDS_FOR_A_MOVE: Final = 150  # So many more in the game make each move as slow again.
_MANY_BUILDS: Final = 3

# The order in which moves are tried. It changes only how soon the answer is found.
_EARLY_VERBS: Final = ("gold", "income", "bonus", "collect", "tithe")
_LATE_VERBS: Final = ("end", "cards", "smithy", "redraw")


class SearchLimitError(Exception):
    """The proof would take more work than is allowed."""


class InformationSet(NamedTuple):
    """What the seat knows, at a question or after the round."""

    state: State  # Masked.
    deals: tuple[Holders, ...]  # The ways in which the characters may still lie.
    key: Hashable

    @property
    def asked(self) -> int:
        """The seat that must move, or `NOBODY` once the round is over."""
        state = self.state
        return state.steps[-1].seat if state.steps and state.called else NOBODY


def wins_by_force(state: State, seat: int, moves: int = MOST_MOVES_TRIED) -> bool:
    """Tell whether `seat` can make sure that the game ends this round, and that it wins.

    It goes only by what the seat knows. True is a proof, and False means that none was found.
    """
    if not state.steps:
        return result(state).winner == seat
    prover = Prover(seat, moves)
    try:
        return all(map(prover.wins, prover.start(state)))
    except SearchLimitError:
        return False


def forced_wins(view: View, first: Move, moves: int) -> Iterator[Move]:
    """Find the asked seat's moves that win this round by force, trying at most so many moves."""
    if not _may_end_the_game(view):
        return
    prover = Prover(view.seat, moves // (1 + len(view.rules.deck) // _CARDS_FOR_A_MOVE))
    with suppress(SearchLimitError):
        (position,) = prover.start(sampler_of(view).sample(Chance(0)))
        for option, after in prover.options(position, first):
            if all(map(prover.wins, after)):
                yield option


def _may_end_the_game(view: View) -> bool:
    """Err towards True, since some cards add a district or take one off the goal."""
    character = view.character
    many = character.unlimited_color is not None or max((0, *view.ranks)) > view.called
    reach = 1 + (_MANY_BUILDS if many else max(view.builds_left, 0))
    return view.called > 0 and (bool(view.completed) or view.city.size + reach >= view.goal)


class Prover:
    """One search on behalf of a seat, which caches its verdict on each position.

    A state does not record which cards the seat saw go under the deck. `hidden_at_most` stands
    in for that memory: no unknown card is then taken to be anything outside it.
    """

    def __init__(
        self, seat: int, moves: int = MOST_MOVES_TRIED, hidden_at_most: Counter[Card] | None = None
    ) -> None:
        self.seat = seat
        self.moves_left = moves
        self.incomplete = False  # A False may have come from caution, and not from a refutation.
        self._hidden_at_most = hidden_at_most
        self._hands_may_score = False
        self._verdicts: dict[Hashable, bool] = {}

    def start(self, state: State) -> list[InformationSet]:
        """List the positions that a real state may lead to before anyone moves."""
        selecting = not state.called and state.steps[0] != NEXT_CALL
        deals = () if selecting else possible_holders(state, self.seat)
        if not deals or _has_foreign_cards(state.rules):
            raise SearchLimitError
        self._hands_may_score = any(map(_points_in_hand, state.rules.deck))
        masked = state.copy()
        masked.chance = Chance(0)
        mask_cards(masked, self.seat)
        mask_characters(masked, self.seat)
        return self._run_on(masked, deals)

    def wins(self, position: InformationSet) -> bool:
        """Tell whether the seat is proved to win from a position."""
        verdict = self._verdicts.get(position.key)
        if verdict is None:
            verdict = self._verdicts[position.key] = self._search(position)
        return verdict

    def options(
        self, position: InformationSet, first: Move | None = None
    ) -> Iterator[tuple[Move, list[InformationSet]]]:
        """Go through the seat's moves, each with all the positions that it may lead to."""
        state = position.state
        menu = _menu_of(state)
        for option in sorted(
            menu.offers, key=lambda each: (each is not first, self._urgency(each))
        ):
            if option.verb == "spy" and UNKNOWN in state.hands[option.seat]:
                self.incomplete = True  # What it pays depends on the colours of unknown cards.
                continue
            after = self._play(state, menu, option)
            took_blind = after.chance != state.chance and menu.step.kind.name != "search"
            if took_blind and state.sightings:
                # Count on none of the known cards: neither to be taken, nor to be left.
                unsighted = state.copy()
                unsighted.sightings = ()
                mask_cards(unsighted, self.seat)
                after = self._play(unsighted, menu, option)
            yield option, self._run_on(after, position.deals)

    def replies(self, position: InformationSet) -> Iterator[InformationSet]:
        """Go through all that an opponent's move may lead to, whatever its unknown cards are."""
        state, opponent = position.state, position.asked
        menu = _menu_of(state)
        moves = [(state, menu, option) for option in menu.offers]
        if menu.step.kind is TURN and state.gathered and UNKNOWN in state.hands[opponent]:
            moves += self._builds_of_unknown_cards(state, menu)
        for before, offered, option in sorted(moves, key=lambda each: self._urgency(each[2])):
            if state.sightings and option.verb in ("laboratory", "museum", "den", "give"):
                self.incomplete = True  # The seat forgets all that it knew of that hand.
            yield from self._run_on(self._play(before, offered, option), position.deals)

    def _search(self, position: InformationSet) -> bool:
        state, asked = position.state, position.asked
        if asked == NOBODY:
            return self._has_won(state)
        if asked == self.seat:
            return any(all(map(self.wins, after)) for _, after in self.options(position))
        if state.turn_seat == asked and 0 < state.called <= CROWN_RANK:
            self.incomplete = True  # These ranks lay secret marks, and reach into hands.
            return False
        return all(map(self.wins, self.replies(position)))

    def _has_won(self, state: State) -> bool:
        # Unknown cards cannot be built, so a deadlock proves nothing.
        if state.steps or not state.completed:
            return False
        if self._hands_may_score:
            # The seat must beat each opponent, so each may as well hold the Secret Vault.
            best = sorted(self._unseen(state).elements(), key=_points_in_hand, reverse=True)
            state = state.copy()
            for other in state.rules.opponents[self.seat]:
                hand = state.hands[other]
                known = [card for card in hand if card is not UNKNOWN]
                supposed = (*known, *best[: len(hand) - len(known)])
                state.hands[other] = supposed + (UNKNOWN,) * (len(hand) - len(supposed))
        return result(state).winner == self.seat

    def _builds_of_unknown_cards(self, state: State, turn: Menu) -> list[tuple[State, Menu, Move]]:
        builder = turn.step.seat
        rest = without(state.hands[builder], UNKNOWN)
        builds = []
        supposed = state.copy()
        for card in self._unseen(state):
            supposed.hands[builder] = (*rest, card)
            menu = Menu(turn.step)
            offer_builds(supposed, builder, menu, (card,))
            if menu.offers:
                builds += [(supposed, menu, option) for option in menu.offers]
                supposed = state.copy()
        return builds

    def _unseen(self, state: State) -> Counter[Card]:
        unseen = unseen_cards(state)
        return unseen if self._hidden_at_most is None else unseen & self._hidden_at_most

    def _play(self, state: State, menu: Menu, option: Move) -> State:
        self.moves_left -= 1
        if self.moves_left < 0:
            raise SearchLimitError
        after = state.copy()
        apply(after, menu, option)
        return after

    def _run_on(self, state: State, deals: tuple[Holders, ...]) -> list[InformationSet]:
        """Run to the next question. Deals that look alike to the seat stay in one position."""
        settle(state)
        mask_cards(state, self.seat)
        if not state.steps or state.steps[-1].kind.asks:
            return [InformationSet(state, deals, (fingerprint(state), deals))]
        alike: dict[Hashable, tuple[State, list[Holders]]] = {}
        self.moves_left -= len(deals) - 1
        for deal in deals:
            after = state.copy()
            after.holders = list(deal)
            advance(after)
            mask_characters(after, self.seat)
            alike.setdefault(fingerprint(after), (after, []))[1].append(deal)
        return [
            InformationSet(after, tuple(left), (seen, tuple(left)))
            for seen, (after, left) in alike.items()
        ]

    def _urgency(self, option: Move) -> tuple[int, int]:
        if option.verb in _EARLY_VERBS:
            return 0, 0
        if option.verb in _LATE_VERBS:
            return 4, _LATE_VERBS.index(option.verb)
        stage = 1 if option.seat == self.seat else 2 if option.verb == "build" else 3
        return stage, -option.card.cost if option.card else 0


def _menu_of(state: State) -> Menu:
    menu = open_menu(state)
    assert menu is not None
    return menu


def _points_in_hand(card: Card) -> int:
    return card.ability.points_in_hand() if card.ability else 0


def _has_foreign_cards(rules: Rules) -> bool:
    """Tell whether a card may use hidden things in ways that the masking does not allow for."""
    return any(character.name not in PUBLISHED_CHARACTERS for character in rules.characters) or any(
        card.ability is not None and plugin_of(card.ability) for card in rules.deck
    )
