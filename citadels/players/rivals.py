"""The rivals: opponents with a way of thinking each, and instinct for whatever that leaves open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from citadels.engine.building import price_of
from citadels.engine.cards import Card
from citadels.engine.knowledge.view import View
from citadels.engine.moves import CARDS, GOLD, NOBODY, Move, card_of
from citadels.players.heuristics.aiming import may_be_struck
from citadels.players.heuristics.attacking import harms
from citadels.players.heuristics.building import PATIENCE
from citadels.players.heuristics.cards import builds_to_come, useful_cards, worth
from citadels.players.heuristics.opponents import guesses_by, strengths
from citadels.players.trained.features import income_due
from citadels.players.trained.network import table_kind
from citadels.players.trained.policy import Policy, instinct

_KEEN: Final = 6.0  # How many times likelier a rival is to pick a character that suits its plan.


class Style:
    """A way of thinking. Each of these methods is instinct's, until a style has its own."""

    def __init__(self, gut: Policy) -> None:
        self.gut = gut
        self.playbook = gut.playbook.but(
            {"pick": self.pick, "target": self.aim, "gather": self.gather, "keep": self.keep},
            {"build": self.build, "destroy": self.destroy, "swap": self.swap},
        )

    def wants(self, view: View, rank: int) -> bool:
        """Tell whether a character suits the plan."""
        return False

    def pick(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.gut.pick_odds(view, options)
        for index, option in enumerate(options):
            if self.wants(view, option.rank):
                odds[index] *= _KEEN
        return options[view.dice.weighted(odds)]

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        return self.gut.aim(view, options)

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        return self.gut.gather(view, options)

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        return self.gut.keep(view, options)

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        return self.gut.build(view, options)

    def destroy(self, view: View, options: Sequence[Move]) -> Move | None:
        return self.gut.destroy(view, options)

    def swap(self, view: View, options: Sequence[Move]) -> Move | None:
        return self.gut.swap(view, options)

    def _keep_among(self, view: View, options: Sequence[Move], liked: list[Card]) -> Move:
        """Keep one of the cards that the plan likes and that can be built, if there is one."""
        had = (*view.hand, *view.city.cards)
        suited = [each for each in options if each.card in liked and each.card not in had]
        return suited[0] if len(suited) == 1 else self.gut.keep(view, options)


def _purse(view: View) -> int:
    """Count the gold that this turn has to build with, before any is gathered."""
    return view.gold + income_due(view)


def _is_pressed(view: View) -> bool:
    """Tell whether each has two characters. There, a turn spent on a plan can cost the game."""
    return view.rules.characters_each > 1


class Rusher(Style):
    """Counts turns, not points: it builds in every one, to end the game before you are ready."""

    def wants(self, view: View, rank: int) -> bool:
        costs = sorted([card.cost for card in useful_cards(view)])
        builds_twice = len(costs) < 2 or costs[0] + costs[1] <= view.gold + 2
        return view.rules.cast[rank].build_limit > 1 and builds_twice

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        prices = [price_of(view.city, card) for card in useful_cards(view)]
        if prices and _purse(view) < min(prices) <= _purse(view) + 2:
            return GOLD
        return self.gut.gather(view, options)

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        cards = [card_of(option) for option in options]
        return self._keep_among(view, options, [card for card in cards if 0 < card.cost <= 3])

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        if view.city.size + 1 >= view.goal:
            return self.gut.build(view, options)
        cheapest, *others = sorted(options, key=lambda option: card_of(option).cost)
        both = others and card_of(cheapest).cost + card_of(others[0]).cost <= view.gold
        if view.builds_left > 1 and both:
            return cheapest
        return self.gut.build(view, options) or cheapest


_TRIFLE: Final = 2
_A_HOARD: Final = 3


class Hoarder(Style):
    """Saves up for the finest card in its hand, guards the savings, and scorns a cheap district."""

    def wants(self, view: View, rank: int) -> bool:
        return rank <= 2 and view.gold >= _A_HOARD  # These cannot be robbed.

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        project = self._project(view)
        if project is not None and project.cost > _purse(view) and builds_to_come(view) > 1:
            return GOLD
        return self.gut.gather(view, options)

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        cards = [card_of(option) for option in options]
        dear = [card for card in cards if card.cost > _TRIFLE + 1 and builds_to_come(view) > 1]
        return self._keep_among(view, options, dear)

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        project = self._project(view)
        if project is None or builds_to_come(view) <= 1 or view.round > PATIENCE:
            return self.gut.build(view, options)
        if project.build in options:
            return project.build
        worthy = [each for each in options if card_of(each).cost > _TRIFLE or _is_pressed(view)]
        return self.gut.build(view, worthy) if worthy else None

    def _project(self, view: View) -> Card | None:
        """Find the card to save for: the finest that two more turns could pay for."""
        city, to_come = view.city, builds_to_come(view)
        cards = [card for card in useful_cards(view) if _TRIFLE < card.cost <= view.gold + 5]
        return max(cards, key=lambda card: worth(card, city, to_come)) if cards else None


_CHEAP_SHOT: Final = 2  # The cost of a district that an attacker never passes by.


class _Hunter(Style):
    """Chooses a victim first, and then the character and the target that would hurt that one."""

    def victim(self, view: View) -> int:
        """Name the seat to hurt, or `NOBODY`."""
        raise NotImplementedError

    def wants(self, view: View, rank: int) -> bool:
        victim = self.victim(view)
        if victim == NOBODY:
            return False
        if rank == 8:
            return min((9, *view.city_of(victim).costs)) <= min(view.gold + 1, _CHEAP_SHOT)
        if rank == 3:
            return view.hand_size(victim) > len(view.hand) + 1
        return rank == 1 or (rank == 2 and view.gold_of(victim) > 1)

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        victim, chances = self.victim(view), [0.0] * len(view.rules.cast)
        has_a_choice = victim != NOBODY and view.players > 2
        if has_a_choice and (view.called == 1 or view.gold_of(victim) > 1):
            for seat, rank, chance in guesses_by(view, self.gut.impression.likings(view)):
                if seat == victim:
                    chances[rank] += chance
        odds = [chances[option.rank] * chances[option.rank] for option in options]
        odds = [each * each for each in odds]
        return options[view.dice.weighted(odds)] if any(odds) else self.gut.aim(view, options)

    def destroy(self, view: View, options: Sequence[Move]) -> Move | None:
        victim = self.victim(view)
        theirs = [option for option in options if option.seat == victim]
        if not theirs:
            return self.gut.destroy(view, options)
        cheap = [option for option in theirs if card_of(option).cost <= _CHEAP_SHOT]
        chosen = self.gut.destroy(view, theirs)
        if chosen is None and cheap and view.round <= PATIENCE:
            harm = harms(view, cheap)
            return cheap[harm.index(max(harm))]
        return chosen

    def swap(self, view: View, options: Sequence[Move]) -> Move | None:
        victim = self.victim(view)
        for option in options:
            if option.seat == victim and view.hand_size(victim) > len(view.hand) + 1:
                return option
        return self.gut.swap(view, options)


class Raider(_Hunter):
    """Goes for whichever opponent is ahead, with any weapon that it can get."""

    def victim(self, view: View) -> int:
        strength = strengths(view)
        return max(view.rules.opponents[view.seat], key=strength.__getitem__)


class Avenger(_Hunter):
    """Bears a grudge: it goes for whoever struck it last, until it has struck back."""

    def victim(self, view: View) -> int:
        me, killer = view.seat, NOBODY
        grudges: list[int] = []
        held: list[int] = []
        for event in view.events:
            kind, culprit, hurt = event.kind, NOBODY, NOBODY
            if kind == "round":
                held = []
            elif kind in ("pick", "new_character") and event.seat == me:
                held.append(event.rank)
            elif kind == "target" and view.rules.cast[1].name == event.cause:
                killer = event.seat
            elif kind == "turn_lost" or (kind == "silence" and event.rank in held):
                culprit, hurt = killer, event.seat if kind == "turn_lost" else me
            elif kind in ("steal", "destroy", "move_district", "swap_hands"):
                culprit, hurt = event.seat, event.other
            if hurt == me != culprit:
                grudges = [*[seat for seat in grudges if seat != culprit], culprit]
            elif culprit == me and hurt in grudges:
                grudges.remove(hurt)
        return grudges[-1] if grudges else NOBODY


_SHY: Final = 0.005  # What is left of the bluffer's liking for what it is expected to take.


class Bluffer(Style):
    """Works out what the table expects of it, and takes something else. It suspects you of that."""

    def pick(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.gut.pick_odds(view, options)
        if may_be_struck(view, options):
            expected = self.gut.impression.liking(view, view.seat)
            exposed = [index for index, option in enumerate(options) if option.rank > 2]
            if exposed:
                odds[max(exposed, key=lambda index: expected[options[index].rank])] *= _SHY
        return options[view.dice.weighted(odds)]

    def aim(self, view: View, options: Sequence[Move]) -> Move:
        odds = self.gut.aim_odds(view, options, self.gut.impression.likings(view))
        odds[odds.index(max(odds))] /= _KEEN
        return options[view.dice.weighted(odds)]


class Collector(Style):
    """Wants one district of each colour, and digs through the deck for those that it lacks."""

    def wants(self, view: View, rank: int) -> bool:
        return rank in (3, 7) and self._is_searching(view)  # These bring cards.

    def gather(self, view: View, options: Sequence[Move]) -> Move:
        if CARDS in options and self._is_searching(view) and _purse(view) > 1:
            return CARDS
        return self.gut.gather(view, options)

    def keep(self, view: View, options: Sequence[Move]) -> Move:
        had = [card.color for card in (*view.hand, *view.city.cards)]
        cards = [card_of(option) for option in options]
        return self._keep_among(view, options, [card for card in cards if card.color not in had])

    def build(self, view: View, options: Sequence[Move]) -> Move | None:
        new = [option for option in options if not view.city.colors[card_of(option).color]]
        return (self.gut.build(view, new) if new else None) or self.gut.build(view, options)

    def _is_searching(self, view: View) -> bool:
        colors = view.city.colors
        in_hand = any(not colors[card.color] for card in useful_cards(view))
        most_missing = 1 if _is_pressed(view) else builds_to_come(view) + 1
        return not in_hand and 0 < colors.count(0) <= most_missing


STYLES: Final[dict[str, Callable[[Policy], Style]]] = {
    "rusher": Rusher,
    "hoarder": Hoarder,
    "raider": Raider,
    "bluffer": Bluffer,
    "collector": Collector,
    "avenger": Avenger,
}


class Rival:
    """Plays in one of the `STYLES`."""

    def __init__(self, style: str) -> None:
        self._style = STYLES[style]
        self._by_table: dict[str, Style] = {}

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move."""
        kind = table_kind(view.rules)
        if kind not in self._by_table:
            self._by_table[kind] = self._style(instinct(kind))
        return self._by_table[kind].playbook.choose(view, options)
