"""Events as lines, for one listener: one by one, and summed up."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Final

from citadels.common.lines import Line, Part, Tone, joined, line
from citadels.common.table import Names
from citadels.common.text import plural, safe
from citadels.presenting.updates import CardView, EventView, GameInfo, Update

YOUR_TURN: Final = "Your turn."
_FIELD: Final = re.compile(r"\{(\w+)\}")

# What everyone is told of an event. A line break separates lines.
_PUBLIC: Final = {
    "round": "SELECTION PHASE",
    "removed_face_down": "A mystery character was removed.",
    "removed_face_up": "{rank} was removed.",
    "removal_redone": "The {rank} cannot be visibly removed, trying again..",
    "pick": "{seat} chose a character.",
    "set_aside": "{seat} put a character face down.",
    "turns": "Character choosing is over, action round will now begin.\nTURN PHASE",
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
    "round_limit": "The game is over: it has run for {number} rounds, and is scored as it is.",
    "deadlock": "The game is over: the deck is empty, and no one can build.",
}
_TONES: Final[dict[str, Tone]] = {
    _PUBLIC["round"]: "banner",
    "TURN PHASE": "banner",
    _PUBLIC["call"]: "heading",
    YOUR_TURN: "heading",
}
_ROUTINE: Final = ("nobody", "removed_face_down", "removal_redone", "end_round")
_AN: Final = re.compile(r"[aeio]|u(?!ni|s[eu]|t[io])|hour|honou?r|heir", re.IGNORECASE)
# What another's deed is called in a recap.
_BLOWS: Final = {
    "steal": "{seat} stole {number} gold",
    "transfer": "{seat} got {number} of your gold",
    "swap_hands": "{seat} swapped hands with you",
    "swap_characters": "{seat} swapped characters with you",
    "take": "{seat} took your {cards}",
    "destroy": "{seat} destroyed your {cards}",
    "move_district": "{seat} took over your {cards}",
}


def nearly_complete(names: Names, update: Update) -> list[Line]:
    """Warn of each city that the update's events have left one district short."""
    position = update.position
    grown = {event.seat for event in update.events if event.kind in ("build", "move_district")}
    return [
        line(names.span(seat), " is one district from a complete city.", tone="alert")
        for seat, player in enumerate(position.players)
        if seat in grown and player.size + 1 == position.goal and not position.outcome
    ]


def pick_lines(info: GameInfo, event: EventView) -> list[Line]:
    """Name the character of a pick, for someone who may know it."""
    known = event.kind in ("pick", "set_aside") and event.rank
    return [line(f"  It was the {info.role(event.rank)}.")] if known else []


def card_list(cards: Iterable[CardView]) -> Line:
    """Write districts as `Docks [green3], Temple [blue1]`."""
    return joined(card.span for card in cards)


def fill(template: str, fields: Mapping[str, Part], tone: Tone = "") -> Line:
    """Fill a template's fields in one pass, so that no name is ever read as a template."""
    parts = enumerate(_FIELD.split(template))
    return line(*[fields.get(s, f"{{{s}}}") if at % 2 else s for at, s in parts], tone=tone)


class Narrator:
    """Words the events that `listener` was told; None is an onlooker.

    `go_on` is the front end's own line on how to move the first round on. For a `script`, every
    district is "a" something, as it matches that line by a pattern.
    """

    def __init__(
        self,
        info: GameInfo,
        names: Names,
        listener: int | None,
        go_on: str = "",
        script: bool = False,
    ) -> None:
        self._script = script
        self._info = info
        self._names = names
        self._listener = listener
        self._go_on = go_on

    def lines(self, events: Iterable[EventView]) -> list[Line]:
        """Tell events, in order."""
        return [told for _, lines in self.each(events) for told in lines]

    def each(self, events: Iterable[EventView]) -> Iterator[tuple[EventView, list[Line]]]:
        """Give each event with its lines."""
        face_up: list[int] = []
        for event, following in pairwise([*events, None]):
            assert event is not None
            lines = self._tell(event, self._listener)
            if tone := self._tone(event, following):
                lines = [told._replace(tone=tone) for told in lines]
            if event.kind == "removal_redone":
                back = [self._info.role(rank) for rank in face_up if rank != event.rank]
                lines += [line(f"The {name} is back in play.") for name in back]
            face_up = [*face_up, event.rank] if event.kind == "removed_face_up" else []
            yield event, lines

    def secrets(self, events: Iterable[EventView]) -> list[Line]:
        """Tell just what is for this listener alone."""
        lines = []
        for event in events:
            if event.private or event.kind == "turn":
                blank = replace(event, cards=(), rank=0)
                public = [] if event.kind == "secret_note" else self._tell(blank, None)
                lines += [told for told in self._tell(event, self._listener) if told not in public]
        return lines

    def recap(self, events: Iterable[EventView]) -> list[Line]:
        """Sum up in a line what others did to the listener, if they did anything."""
        you, blows = self._listener, []
        for event in events:
            if event.kind in ("turn_lost", "silence") and event.seat == you:
                blows.append(self._fill("you were killed as the {rank}", event))
            elif _is_trapped(event, you):
                blows.append(self._fill("the {source} caught you as the {rank}", event))
            elif event.aside and event.seat != you:
                blows.append(self._fill("{seat} used debug", event))
            elif event.kind in _BLOWS and event.other == you != event.seat:
                blows.append(self._fill(_BLOWS[event.kind], event))
        if len(blows) > 1:
            blows = [line(joined(blows[:-1]), " and ", blows[-1])]
        return [line("Since your last move, ", blow, ".", tone="blow") for blow in blows]

    def _tone(self, event: EventView, following: EventView | None) -> Tone:
        """Make what matters to the listener stand out, and what matters to no one recede."""
        you = self._listener
        killed = event.kind in ("turn_lost", "silence") and event.seat == you
        aimed = event.kind in _BLOWS or (event.kind == "note" and not event.rank)
        struck = aimed and event.other == you != event.seat
        if you is not None and (killed or struck or _is_trapped(event, you)):
            return "blow"
        if event.kind in ("complete", "goal", "game_over"):
            return "alert"
        empty_call = event.kind == "call" and following and following.kind == "nobody"
        return "quiet" if empty_call or event.kind in _ROUTINE else ""

    def _tell(self, event: EventView, listener: int | None) -> list[Line]:
        own = event.seat == listener and listener is not None
        if event.kind == "keep" and own:
            return [line("You chose card ", card.span) for card in event.cards]
        template = _variant(event, (own and _OWN.get(event.kind)) or _PUBLIC.get(event.kind, ""))
        if event.kind == "build" and not self._script and _AN.match(event.cards[0].name):
            template = template.replace(" a {cards}", " an {cards}")
        if event.kind in _SEEN and event.cards:
            template += "\n" + _SEEN[event.kind][not own]
        lines = [self._fill(part, event) for part in template.split("\n")]
        return [told for told in lines if str(told)]

    def _fill(self, template: str, event: EventView) -> Line:
        by_character = any(role.name == event.cause for role in self._info.cast)
        fields: dict[str, Part] = {
            "seat": "" if event.seat is None else self._names.span(event.seat),
            "other": "" if event.other is None else self._names.span(event.other),
            "number": str(event.number),
            "count": plural(event.number, "card"),
            "rank": self._info.role(event.rank),
            "rank_number": str(event.rank),
            "cards": card_list(event.cards),
            "text": event.text,
            "source": event.cause,
            "cause": f"{event.cause.lower()} action" if by_character else f"the {event.cause}",
            "go_on": self._go_on,
        }
        return fill(template, fields, _TONES.get(template, ""))


def _is_trapped(event: EventView, seat: int | None) -> bool:
    """Tell whether a seat's character has been revealed under another's mark, as if bewitched."""
    return event.kind == "note" and event.rank > 0 and seat is not None and event.seat == seat


def _variant(event: EventView, usual: str) -> str:
    """Fit a template to the details of its event."""
    match event.kind:
        case "round" if event.number <= 1:
            return f"{{seat}} is the crowned player and goes first.\n{{go_on}}\n{usual}"
        case "target" if not event.rank:
            return usual.replace("the {rank}", "no one")
        case "look" if event.other is None:
            return "{seat} looked through {count} of the deck ({source})."
        case "build" if any(card.cost != event.number for card in event.cards):
            return usual + "\n{seat} paid {number} gold for it."
        case "destroy":
            usual = usual.replace("{other}'s", "their own") if event.seat == event.other else usual
            return usual.replace(" ({", " for {number} gold ({") if event.number else usual
        case "complete" if event.number == 1:
            return f"{usual} This is the last round."
        case "note" | "secret_note":
            return safe(event.text)
        case "game_over":
            return _ENDINGS.get(event.text, "The game is over.")
    return usual
