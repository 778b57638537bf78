"""What others have done to a person, summed up: it may have scrolled away."""

from __future__ import annotations

from typing import Final

from citadels.common.text import listed
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.engine.events import ASIDE

_DEEDS: Final = {
    "steal": "{who} stole {number} gold",
    "transfer": "{who} got {number} of your gold",
    "swap_hands": "{who} swapped hands with you",
    "swap_characters": "{who} swapped characters with you",
    "take": "{who} took your {cards}",
    "destroy": "{who} destroyed your {cards}",
    "move_district": "{who} took over your {cards}",
}


def recap(match: Match, you: int, since: int) -> str:
    """Sum up the blows among the events from number `since` on; nothing if there were none."""
    blows = []
    held: set[int] = set(match.game.history.start.ranks_of(you))
    for number, event in enumerate(match.game.events):
        if event.kind == "round":
            held = set()
        elif event.kind in ("pick", "new_character"):
            held = held | {event.rank} if event.seat == you else held - {event.rank}
        elif number < since:
            continue
        elif event.cause == ASIDE and event.seat != you:
            blows.append(f"{match.names[event.seat]} used debug")
        elif event.kind in ("turn_lost", "silence") and event.rank in held:
            blows.append(f"you were killed as the {match.rules.cast[event.rank].name}")
        elif event.kind in _DEEDS and event.other == you != event.seat:
            fields = {"who": match.names[event.seat], "cards": card_list(event.cards)}
            blows.append(_DEEDS[event.kind].format(number=event.number, **fields))
    return f"Since your last move, {listed(blows)}." if blows else ""
