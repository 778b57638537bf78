"""Arrange a position, make moves, and read the outcome.

A player goes by the keyword that arranged it, which is its character in lower case. In a move's
text, that keyword stands for the seat and a capitalised character for its rank:
`"destroy king Temple"`, `"kill King"`.
"""

import re
from dataclasses import dataclass, field

import pytest

from citadels import IllegalMoveError
from citadels.catalog.new_game import all_characters, parse_cast
from citadels.storage.scenarios import read_scenario

# Those who fill the empty seats, the least meddlesome first.
BYSTANDERS = ("Architect", "Magician", "Merchant", "Bishop", "Warlord", "Thief", "Assassin", "King")
IDLE_VERBS = ("gold", "none", "no", "done", "end", "crown")

# Cities of plain districts, to be cut to length. They have no yellow, so never all five colours.
GREENS = ["Tavern", "Market", "Trading Post", "Docks", "Harbor", "Town Hall"]
SIX = ["Tavern", "Market", "Trading Post", "Docks", "Harbor", "Church"]  # Worth 14.
SEVEN = [*SIX, "Prison"]  # Worth 16.


@dataclass
class Seat:
    """What a player has. `also` is its second character, at a table of two or three."""

    gold: int = 0
    hand: list = field(default_factory=list)
    city: list = field(default_factory=list)
    also: str = ""


def arrange(edition="classic", *, players=4, crown=None, cast=(), drafting=False, **rest):
    """Seat the characters in the order given, then bystanders, just before rank 1 is called.

    `deck`, `fill` and `seed` are a scenario's. The last seat has the crown unless `crown` names
    another. With `drafting`, the game starts at the selection, and the keywords are mere names.
    """
    seats = {role: seat for role, seat in rest.items() if isinstance(seat, Seat)}
    scenario = {key: value for key, value in rest.items() if key not in seats}
    held = {} if drafting else {role: _characters(role, seat) for role, seat in seats.items()}
    named = [*cast, *[name for names in held.values() for name in names]]
    taken = {find_character(name).rank for name in named}
    spare = [name for name in BYSTANDERS if find_character(name).rank not in taken]
    while len(seats) < players:
        held[spare[0].lower()] = [spare[0]]
        seats[spare.pop(0).lower()] = Seat()
    records = []
    for role, seat in seats.items():
        records.append({"gold": seat.gold, "hand": seat.hand, "city": seat.city})
        if not drafting:
            second = [spare.pop(0)] if players < 4 and len(held[role]) == 1 else []
            records[-1]["character"] = held[role] + second
    scenario.update(scenario=1, edition=edition, cast=named, players=records)
    scenario["crown"] = list(seats).index(crown) + 1 if crown else len(seats)
    return Table(read_scenario(scenario).game, list(seats))


def arrange_2016(**position):
    """Arrange a position of the 2016 edition."""
    return arrange("2016", **position)


def _characters(role, seat):
    return [find_character(name).name for name in (role, seat.also) if name]


def names(cards):
    """List the cards' names."""
    return [card.name for card in cards]


class Table:
    """A game, with its players' keywords. Whoever is not told what to do idles."""

    def __init__(self, game, roles):
        self.game = game
        self.roles = roles

    # Moving

    def play(self, character, *moves):
        """Let everyone idle until a character is called, then make moves."""
        rank = find_character(character).rank
        self._idle_until(lambda view: view.called >= rank)
        assert self.view().called == rank, f"The {character} has been called already."
        return self.do(*moves)

    def do(self, *moves):
        """Answer the open questions, whoever is asked."""
        for move in moves:
            self.game.apply(self._text(move))
        return self

    def end_round(self):
        """Let everyone idle until the next round's first pick, or the end of the game."""
        current = self.view().round
        self._idle_until(lambda view: view.round > current or self.game.over)
        return self

    def draft(self, *characters):
        """Pick or set aside these characters, in order."""
        for character in characters:
            self.do(f"{self.game.advance().question} {character}")
        return self

    def _idle_until(self, reached):
        while not reached(self.view()):
            assert not self.game.over, "The game ended first."
            if self.game.decision is None:
                self.game.step()
            else:
                self.game.apply(idle_move(self.game.decision.options))

    def _text(self, move):
        verb, *words = move.split()
        rest = " ".join(str(self.seat(word) + 1) if word in self.roles else word for word in words)
        for character in all_characters():
            rest = re.sub(rf"\b{character.name}\b", str(character.rank), rest)
        return f"{verb} {rest}".strip()

    # What is being asked

    @property
    def asked(self):
        """Who is asked, or None at a pause."""
        decision = self.game.decision
        return decision and self.roles[decision.seat]

    def options(self, verb=""):
        """List the moves on offer, or what follows `verb` in those that have it."""
        options = self.game.decision.options
        if not verb:
            return [str(option) for option in options]
        return [str(option)[len(verb) :].strip() for option in options if option.verb == verb]

    def offers(self, move):
        """Tell whether a move is on offer."""
        return self.game.decision is not None and self._text(move) in self.options()

    def refusal(self, move):
        """Give the reason why a move is refused, having seen that trying it changes nothing."""
        before = self.game.copy()
        with pytest.raises(IllegalMoveError) as refused:
            self.do(move)
        assert (self.game.state, self.game.events) == (before.state, before.events)
        return str(refused.value)

    # The outcome

    def seat(self, role):
        return self.roles.index(role)

    def view(self, role=None):
        return self.game.view(self.seat(role) if role else 0)

    def gold(self, role):
        return self.view(role).gold

    def hand(self, role):
        return names(self.view(role).hand)

    def city(self, role):
        return names(self.view(role).city.cards)

    def points(self, role):
        return self.game.result().scores[self.seat(role)].total

    def bonuses(self, role):
        """Give a player's points beyond the districts' costs, by source."""
        return dict(self.game.result().scores[self.seat(role)].sources[1:])

    def events(self, *kinds, seen_by=None):
        """List the events of some kinds, or all: as they happened, or as a player was told them."""
        events = [event for event in self.game.events if event.kind in kinds or not kinds]
        if seen_by is None:
            return events
        return [told for event in events if (told := event.seen_by(self.seat(seen_by)))]

    @property
    def deck(self):
        """The deck, top card first."""
        return names(self.game.state.deck)

    @property
    def crown(self):
        return self.roles[self.view().crown]

    @property
    def completed(self):
        return [self.roles[seat] for seat in self.view().completed]

    @property
    def winner(self):
        assert self.game.over
        return self.roles[self.game.result().winner]


def idle_move(options):
    """Choose to do as little as the rules allow: take gold, decline, end the turn."""
    idle = (option for verb in IDLE_VERBS for option in options if option.verb == verb)
    return next(idle, options[0])


def find_character(name):
    """Find a character as `--cast` would."""
    [character] = parse_cast([name]).named
    return character
