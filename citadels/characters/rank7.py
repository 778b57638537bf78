"""Rank 7: the Architect, the Navigator and the Scholar."""

from typing import Final

from citadels.engine.abilities import CharacterAbility, Verb, character
from citadels.engine.labels import Label
from citadels.engine.moves import EMPTY_DECK, Menu, Move, move
from citadels.engine.state import State
from citadels.engine.transfers import draw_cards, gain_gold
from citadels.engine.turns import search_deck

_DRAW: Final = move("draw")


@character("Architect")
class Architect(CharacterAbility):
    """Draws more and builds more."""

    rank = 7
    summary = "Draw 2 extra cards; build up to 3 districts"
    text = "Draw 2 extra cards. You may build 3 districts."
    build_limit = 3
    verbs = (
        Verb(
            "draw",
            kind="gift",
            automatic=True,
            label=Label("Draw {card_count} for free", card_count=2),
        ),
    )

    def on_gathered(self, state: State, seat: int) -> None:
        if state.rules.edition.automatic_income:
            self.act(state, seat, _DRAW)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if state.rules.edition.automatic_income:
            menu.withhold(_DRAW, "The Architect's cards come by themselves, on gathering.")
        elif self.unused(state, menu, "draw"):
            menu.add_if(state.deck, _DRAW, EMPTY_DECK)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("draw")
        draw_cards(state, seat, 2, self.name)


@character("Navigator")
class Navigator(CharacterAbility):
    """Gains 4 gold or 4 cards, and cannot build."""

    rank = 7
    summary = "Gain 4 gold or 4 cards, but build nothing"
    text = "Gain 4 extra gold or 4 extra cards. You cannot build."
    build_limit = 0
    verbs = (
        Verb(
            "gain",
            kind="gift",
            label=Label(
                "Gain {card_count}",
                "Gain 4 gold or {card_count}",
                ("Which do you gain?",),
                "{card_count}",
                card_count=4,
            ),
        ),
    )

    def label(self, state: State, seat: int, option: Move) -> Label:
        label = super().label(state, seat, option)
        return (
            label._replace(move="Gain 4 gold", answer="4 gold") if option.word == "gold" else label
        )

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, "gain"):
            menu.add(move("gain", word="gold"))
            menu.add_if(state.deck, move("gain", word="cards"), EMPTY_DECK)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("gain")
        if chosen.word == "gold":
            gain_gold(state, seat, 4, self.name)
        else:
            draw_cards(state, seat, 4, self.name)


@character("Scholar")
class Scholar(CharacterAbility):
    """Picks the best of seven cards."""

    rank = 7
    summary = "Keep 1 of 7 cards; build up to 2 districts"
    text = (
        "See the top 7 cards of the deck and keep one; then the deck is shuffled. You may build "
        "2 districts."
    )
    build_limit = 2
    verbs = (Verb("study", kind="gift", label=Label("See {card_count}, and keep 1", card_count=7)),)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, "study"):
            menu.add_if(state.deck, move("study"), EMPTY_DECK)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("study")
        search_deck(state, seat, 7, self.name)
