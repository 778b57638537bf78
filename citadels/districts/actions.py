"""Districts that their owner may use once a turn."""

from typing import ClassVar, Final

from citadels.engine.abilities import Ability, Verb, ability
from citadels.engine.cards import District
from citadels.engine.cities import tuck_card
from citadels.engine.moves import Menu, Move, card_of, move
from citadels.engine.scoring import Tally
from citadels.engine.state import State
from citadels.engine.transfers import discard, draw_cards, gain_gold, pay_gold, slip_from_hand

_SMITHY: Final = move("smithy")


@ability("Smithy")
class Smithy(Ability):
    """Sells 3 cards for 2 gold."""

    verbs = (Verb("smithy"),)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if not self.unused(state, menu, "smithy"):
            return
        if state.deck:
            menu.add_if_affordable(_SMITHY, 2, state.gold[seat])
        else:
            menu.withhold(_SMITHY, "The deck is empty.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("smithy")
        pay_gold(state, seat, 2, self.name)
        draw_cards(state, seat, 3, self.name)


class _TakesACard(Ability):
    """A district that is used on one card from hand."""

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, self.verb):
            for card in state.hands[seat]:
                menu.add(card.move(self.verb))
            if menu.explaining:
                menu.withhold(move(self.verb), f"The {self.name} needs a card from your hand.")


@ability("Laboratory", "classic")
class Laboratory(_TakesACard):
    """Buys a card for 1 gold."""

    verbs = (Verb("laboratory", "card"),)
    gold: ClassVar[int] = 1

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use(self.verb)
        discard(state, seat, card_of(chosen), chosen.slot, self.name)
        gain_gold(state, seat, self.gold, self.name)


@ability("Laboratory", "2016")
class Laboratory2016(Laboratory):
    """Buys a card for 2 gold."""

    gold = 2


@ability("Museum")
class Museum(_TakesACard):
    """Turns cards into points."""

    verbs = (Verb("museum", "card"),)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use(self.verb)
        card = card_of(chosen)
        slip_from_hand(state, seat, card, chosen.slot)
        place = state.cities[seat].place_of(self)
        tuck_card(state, seat, place, card)
        museum = state.cities[seat].districts[place]
        text = "{seat} tucked a card under the {cards}, which now holds {number}."
        state.note(text, seat, number=museum.tucked, cards=(museum.card,), cause=self.name)

    def points(self, tally: Tally, district: District) -> int:
        return district.tucked
