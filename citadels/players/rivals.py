"""The rivals: bots that override parts of the trained policy with a style of play."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final

from citadels.engine.building import price_of
from citadels.engine.cards import Card
from citadels.engine.knowledge.view import View
from citadels.engine.moves import CARDS, GOLD, NOBODY, Move, card_of
from citadels.players.heuristics.attacking import harms
from citadels.players.heuristics.building import LAST_ROUND_TO_STALL
from citadels.players.heuristics.cards import builds_to_come, useful_cards, worth
from citadels.players.heuristics.characters import may_be_killed
from citadels.players.heuristics.opponents import guesses_by, strengths
from citadels.players.trained.features import income_due
from citadels.players.trained.network import Network, networks, table_kind
from citadels.players.trained.policy import Policy

_STYLE_FACTOR: Final = 6.0  # How many times likelier a rival is to pick what suits its plan.


class Style(Policy):
    """The trained policy, with a preference for the characters and cards that suit a plan."""

    def wants(self, view: View, rank: int) -> bool:
        """Tell whether a character suits the plan."""
        return False

    def likes(self, view: View, card: Card) -> bool:
        """Tell whether a drawn card suits the plan."""
        return False

    def pick(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.pick_odds(view, options)
        for index, option in enumerate(options):
            if self.wants(view, option.rank):
                odds[index] *= _STYLE_FACTOR
        return options[view.dice.weighted(odds)]

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        had = (*view.hand, *view.city.cards)
        new = [option for option in options if option.card not in had]
        liked = [option for option in new if self.likes(view, card_of(option))]
        return liked[0] if len(liked) == 1 else super().keep(view, options)


def _funds(view: View) -> int:
    """Count the gold that this turn has to build with, before any is gathered."""
    return view.gold + income_due(view)


def _is_small_table(view: View) -> bool:
    """Tell whether each has two characters. There, a turn spent on a plan can cost the game."""
    return view.rules.characters_each > 1


class Rusher(Style):
    """Builds in every turn that it can, to end the game early."""

    def wants(self, view: View, rank: int) -> bool:
        costs = sorted([card.cost for card in useful_cards(view)])
        builds_twice = len(costs) < 2 or costs[0] + costs[1] <= view.gold + 2
        return view.rules.cast[rank].build_limit > 1 and builds_twice

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        prices = [price_of(view.city, card) for card in useful_cards(view)]
        if prices and _funds(view) < min(prices) <= _funds(view) + 2:
            return GOLD
        return super().gather(view, options)

    def likes(self, view: View, card: Card) -> bool:
        return 0 < card.cost <= 3

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        if view.city.size + 1 >= view.goal:
            return super().build(view, options)
        cheapest, *others = sorted(options, key=lambda option: card_of(option).cost)
        both = others and card_of(cheapest).cost + card_of(others[0]).cost <= view.gold
        if view.builds_left > 1 and both:
            return cheapest
        return super().build(view, options) or cheapest


_CHEAP: Final = 2
_WORTH_ROBBING: Final = 3


class Hoarder(Style):
    """Saves up for the best card in its hand, avoids the Thief, and skips cheap districts."""

    def wants(self, view: View, rank: int) -> bool:
        return rank <= 2 and view.gold >= _WORTH_ROBBING  # These cannot be robbed.

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        wanted = self._saving_for(view)
        if wanted is not None and wanted.cost > _funds(view) and builds_to_come(view) > 1:
            return GOLD
        return super().gather(view, options)

    def likes(self, view: View, card: Card) -> bool:
        return card.cost > _CHEAP + 1 and builds_to_come(view) > 1

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        wanted = self._saving_for(view)
        if wanted is None or builds_to_come(view) <= 1 or view.round > LAST_ROUND_TO_STALL:
            return super().build(view, options)
        if wanted.build in options:
            return wanted.build
        worthy = [each for each in options if card_of(each).cost > _CHEAP or _is_small_table(view)]
        return super().build(view, worthy) if worthy else None

    def _saving_for(self, view: View) -> Card | None:
        """Find the card to save for: the best that two more turns could pay for."""
        city, to_come = view.city, builds_to_come(view)
        cards = [card for card in useful_cards(view) if _CHEAP < card.cost <= view.gold + 5]
        return max(cards, key=lambda card: worth(card, city, to_come)) if cards else None


_CHEAP_TARGET: Final = 2  # The cost of a district that an attacker never passes by.


class _Attacker(Style):
    """Chooses a victim first, and then the character and the target that would hurt that one."""

    def victim(self, view: View) -> int:
        """Name the seat to hurt, or `NOBODY`."""
        raise NotImplementedError

    def wants(self, view: View, rank: int) -> bool:
        victim = self.victim(view)
        if victim == NOBODY:
            return False
        if rank == 8:
            return min((9, *view.city_of(victim).costs)) <= min(view.gold + 1, _CHEAP_TARGET)
        if rank == 3:
            return view.hand_size(victim) > len(view.hand) + 1
        return rank == 1 or (rank == 2 and view.gold_of(victim) > 1)

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        victim, chances = self.victim(view), [0.0] * len(view.rules.cast)
        has_a_choice = victim != NOBODY and view.players > 2
        if has_a_choice and (view.called == 1 or view.gold_of(victim) > 1):
            for seat, rank, chance in guesses_by(view, self.prior.preferences(view)):
                if seat == victim:
                    chances[rank] += chance
        odds = [chances[option.rank] * chances[option.rank] for option in options]
        odds = [each * each for each in odds]
        return options[view.dice.weighted(odds)] if any(odds) else super().aim(view, options)

    def destroy(self, view: View, options: Sequence[Move]) -> Move | None:
        victim = self.victim(view)
        theirs = [option for option in options if option.seat == victim]
        if not theirs:
            return super().destroy(view, options)
        cheap = [option for option in theirs if card_of(option).cost <= _CHEAP_TARGET]
        chosen = super().destroy(view, theirs)
        if chosen is None and cheap and view.round <= LAST_ROUND_TO_STALL:
            harm = harms(view, cheap)
            return cheap[harm.index(max(harm))]
        return chosen

    def swap(self, view: View, options: Sequence[Move]) -> Move | None:
        victim = self.victim(view)
        for option in options:
            if option.seat == victim and view.hand_size(victim) > len(view.hand) + 1:
                return option
        return super().swap(view, options)


class Raider(_Attacker):
    """Attacks whichever opponent is ahead, with any character that can."""

    def victim(self, view: View) -> int:
        strength = strengths(view)
        return max(view.rules.opponents[view.seat], key=strength.__getitem__)


class Avenger(_Attacker):
    """Attacks whoever attacked it last, until it has hit back."""

    def victim(self, view: View) -> int:
        me, killer = view.seat, NOBODY
        attackers: list[int] = []
        held: list[int] = []
        for event in view.events:
            kind, attacker, hurt = event.kind, NOBODY, NOBODY
            if kind == "round":
                held = []
            elif kind in ("pick", "new_character") and event.seat == me:
                held.append(event.rank)
            elif kind == "target" and view.rules.cast[1].name == event.cause:
                killer = event.seat
            elif kind == "turn_lost" or (kind == "silence" and event.rank in held):
                attacker, hurt = killer, event.seat if kind == "turn_lost" else me
            elif kind in ("steal", "destroy", "move_district", "swap_hands"):
                attacker, hurt = event.seat, event.other
            if hurt == me != attacker:
                attackers = [*[seat for seat in attackers if seat != attacker], attacker]
            elif attacker == me and hurt in attackers:
                attackers.remove(hurt)
        return attackers[-1] if attackers else NOBODY


_EXPECTED_PICK_FACTOR: Final = 0.005  # Scales the weight of the pick that is expected.


class Bluffer(Style):
    """Avoids the pick that the prior expects of it, and assumes that the others do too."""

    def pick(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.pick_odds(view, options)
        if may_be_killed(view, options):
            expected = self.prior.preference(view, view.seat)
            exposed = [index for index, option in enumerate(options) if option.rank > 2]
            if exposed:
                likeliest = max(exposed, key=lambda index: expected[options[index].rank])
                odds[likeliest] *= _EXPECTED_PICK_FACTOR
        return options[view.dice.weighted(odds)]

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.aim_odds(view, options, self.prior.preferences(view))
        odds[odds.index(max(odds))] /= _STYLE_FACTOR
        return options[view.dice.weighted(odds)]


class Collector(Style):
    """Wants one district of each colour, and draws cards for those that it lacks."""

    def wants(self, view: View, rank: int) -> bool:
        return rank in (3, 7) and self._is_searching(view)  # These bring cards.

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        if CARDS in options and self._is_searching(view) and _funds(view) > 1:
            return CARDS
        return super().gather(view, options)

    def likes(self, view: View, card: Card) -> bool:
        return card.color not in [had.color for had in (*view.hand, *view.city.cards)]

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        new = [option for option in options if not view.city.colors[card_of(option).color]]
        return (super().build(view, new) if new else None) or super().build(view, options)

    def _is_searching(self, view: View) -> bool:
        colors = view.city.colors
        in_hand = any(not colors[card.color] for card in useful_cards(view))
        most_missing = 1 if _is_small_table(view) else builds_to_come(view) + 1
        return not in_hand and 0 < colors.count(0) <= most_missing


STYLES: Final[dict[str, Callable[[dict[str, Network]], Style]]] = {
    "rusher": Rusher,
    "hoarder": Hoarder,
    "raider": Raider,
    "bluffer": Bluffer,
    "collector": Collector,
    "avenger": Avenger,
}


@cache
def rival_policy(style: str, kind: str) -> Policy:
    """Give a style's policy for a kind of table."""
    return STYLES[style](networks(kind))


class Rival:
    """Plays in one of the `STYLES`."""

    def __init__(self, style: str) -> None:
        self._style = style

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move."""
        return rival_policy(self._style, table_kind(view.rules)).choose(view, options)
