"""How a card words its moves. Only a table reads these, so a simulation pays nothing for them."""

from typing import Final, NamedTuple


class Label(NamedTuple):
    """The templates that say what a move does. An empty one gets a default.

    What the move is aimed at is {player}, {district}, {card}, {character} or {word}, and the last
    of those is {choice} too. {builds} is what it pays for, and {other} and {cards} are whom and
    what the question is about. The figures are {gold}, {card_count}, {number} and {color}.
    """

    move: str = ""  # "Discard the {card} for {gold} gold"
    action: str = ""  # Before it is aimed, if that differs: "Discard a card for {gold} gold".
    prompts: tuple[str, ...] = ()  # For each step of aiming it, in the order of the fields above.
    answer: str = ""  # Its short form, if the last step is a choice of words.
    says_price: bool = False  # Otherwise its price is shown beside it.
    gold: int = 0
    card_count: int = 0
    number: int = 0
    color: str = ""
    note: str = ""  # A few words in small letters on its button.
    caution: str = ""  # A risk, to be read before it is confirmed.


NO_LABEL: Final = Label()
