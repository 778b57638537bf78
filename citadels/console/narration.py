"""Events as lines of text, for one listener."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final

from citadels.common.text import plural, safe
from citadels.console.names import Names
from citadels.engine.cards import Card
from citadels.engine.events import Event
from citadels.engine.rules import LAST_ROUND, Rules

YOUR_TURN: Final = "Your turn."
PRESS_T: Final = "Press t to process turns"
_RULE: Final = "=" * 32
_FIELD: Final = re.compile(r"\{(\w+)\}")

# What everyone is told of an event. A line break separates lines.
_PUBLIC: Final = {
    "round": f"{_RULE}\nSELECTION PHASE\n{_RULE}",
    "removed_face_down": "A mystery character was removed.",
    "removed_face_up": "{rank} was removed.",
    "removal_redone": "The {rank} cannot be visibly removed, trying again..",
    "pick": "{seat} chose a character.",
    "set_aside": "{seat} put a character face down.",
    "turns": "Character choosing is over, action round will now begin.\n"
    f"{_RULE}\nTURN PHASE\n{_RULE}",
    "call": "{rank_number}: {rank}",
    "nobody": "No one is the {rank}",
    "silence": "The {rank} was killed, and no one answers.",
    "reveal": "{seat} is the {rank}",
    "turn_lost": "{seat} loses their turn because they were assassinated.",
    "end_round": "Everyone is done, new round!",
    "gather_gold": "{seat} collected {number} gold",
    "gather_cards": "{seat} chose cards.",
    "keep": "{seat} kept {count}.",
    "income": "{seat} collected {number} gold from {text} districts",
    "gain": "{seat} collected {number} gold from {cause}",
    "pay": "{seat} paid {number} gold for {cause}.",
    "transfer": "{seat} got {number} gold from {other} ({source}).",
    "steal": "The {source} steals {number} gold from the {rank} ({other})",
    "draw": "{seat} drew {count} for {cause}",
    "discard": "{seat} put {count} under the deck ({source}).",
    "give": "{seat} gave {count} to {other} ({source}).",
    "take": "{seat} took {count} from {other} ({source}).",
    "swap_hands": "{seat} swapped hands with {other}.",
    "receive": "{seat} now holds {count}.",
    "look": "{seat} looked at the hand of {other}.",
    "build": "{seat} built a {cards} in their city.",
    "destroy": "{seat} destroyed {other}'s {cards} ({source}).",
    "move_district": "{seat} took over {other}'s {cards} ({source}).",
    "complete": "{seat} has completed their city.",
    "goal": "{number} districts now complete a city.",
    "crown": "The crown passes from {other} to {seat}.",
    "target": "{seat} chose to {text} the {rank}",
    "swap_characters": "{seat} swapped characters with {other} ({source}).",
}
# What the event's own seat is told in place of that.
_OWN: Final = {
    "turn": YOUR_TURN,
    "end_turn": "You ended your turn.",
    "gather_gold": "{seat} received {number} gold.",
    "build": "Built {cards}",
    "target": "You chose to {text} the {rank}",
    "new_character": "You are now the {rank}.",
}
# What is added for those who saw its cards: its own seat, then the other one.
_SEEN: Final = {
    "draw": ("You drew {cards}", ""),
    "discard": ("You discarded {cards}", ""),
    "give": ("You gave {cards}", "You received {cards}"),
    "take": ("You took {cards}", "You lost {cards}"),
    "receive": ("You now hold {cards}", ""),
    "look": ("{other} holds {cards}", ""),
}
_ENDINGS: Final = {
    "complete": "The game is over: a city is complete.",
    "round_limit": f"The game is over: it has run for {LAST_ROUND} rounds, and is scored as it is.",
    "deadlock": "The game is over: the deck is empty, and no one can build.",
}


def banner(title: str) -> list[str]:
    """Frame the title of a phase."""
    return [_RULE, title, _RULE]


def card_list(cards: Iterable[Card]) -> str:
    """Write districts as `Docks [green3], Temple [blue1]`."""
    return ", ".join(map(str, cards))


class Narrator:
    """Words events for `listener`, who is told only what that seat may know; None is an onlooker.

    It keeps nothing between calls, so it can tell any steps of any history.
    """

    def __init__(self, rules: Rules, names: Names, listener: int | None) -> None:
        self._rules = rules
        self._names = names
        self._listener = listener

    def lines(self, events: Iterable[Event]) -> list[str]:
        """Tell events, in order."""
        return [line for _, lines in self.each(events) for line in lines]

    def each(self, events: Iterable[Event]) -> Iterator[tuple[Event, list[str]]]:
        """Give each event with its lines."""
        face_up: list[int] = []
        for event in events:
            lines = self._tell(event)
            if event.kind == "removal_redone":
                back = [self._rules.cast[rank].name for rank in face_up if rank != event.rank]
                lines += [f"The {name} is back in play." for name in back]
            face_up = [*face_up, event.rank] if event.kind == "removed_face_up" else []
            yield event, lines

    def _tell(self, secret: Event) -> list[str]:
        event = secret.seen_by(self._listener)
        if event is None:
            return []
        own = event.seat == self._listener
        if event.kind == "keep" and own:
            return [f"You chose card {card}" for card in event.cards]
        template = (own and _OWN.get(event.kind)) or _PUBLIC.get(event.kind, "")
        if event.kind in _VARIANTS:
            template = _VARIANTS[event.kind](event, template)
        if event.kind in _SEEN and event.cards:
            template += "\n" + _SEEN[event.kind][not own]
        return [self._fill(line, event) for line in template.split("\n") if line]

    def _fill(self, template: str, event: Event) -> str:
        """Fill the fields in one pass, so that no name is ever read as a template."""
        cast = self._rules.cast
        by_character = any(character.name == event.cause for character in self._rules.characters)
        fields = {
            "seat": self._names[event.seat],
            "other": self._names[event.other],
            "number": str(event.number),
            "count": plural(event.number, "card"),
            "rank": cast[event.rank].name if 0 <= event.rank < len(cast) else "",
            "rank_number": str(event.rank),
            "cards": card_list(event.cards),
            "text": event.text,
            "source": event.cause,
            "cause": f"{event.cause.lower()} action" if by_character else f"the {event.cause}",
        }
        return safe(_FIELD.sub(lambda field: fields.get(field[1], field[0]), template))


def _round(event: Event, usual: str) -> str:
    if event.number > 1:
        return usual
    return f"{{seat}} is the crowned player and goes first.\n{PRESS_T}\n{usual}"


def _target(event: Event, usual: str) -> str:
    return usual if event.rank else usual.replace("the {rank}", "no one")


def _look(event: Event, usual: str) -> str:
    return usual if event.other >= 0 else "{seat} looked through {count} of the deck ({source})."


def _build(event: Event, usual: str) -> str:
    if all(card.cost == event.number for card in event.cards):
        return usual
    return usual + "\n{seat} paid {number} gold for it."


def _destroy(event: Event, usual: str) -> str:
    if event.seat == event.other:
        usual = usual.replace("{other}'s", "their own")
    return usual.replace(" ({", " for {number} gold ({") if event.number else usual


def _complete(event: Event, usual: str) -> str:
    return usual + (" This is the last round." if event.number == 1 else "")


def _note(event: Event, _usual: str) -> str:
    return safe(event.text)


# Kinds whose wording depends on their details.
_VARIANTS: Final[dict[str, Callable[[Event, str], str]]] = {
    "round": _round,
    "target": _target,
    "look": _look,
    "build": _build,
    "destroy": _destroy,
    "complete": _complete,
    "note": _note,
    "secret_note": _note,
    "game_over": lambda event, _usual: _ENDINGS.get(event.text, "The game is over."),
}
