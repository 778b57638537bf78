"""The commands that only look at the game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final

from citadels.common.errors import InputError
from citadels.common.text import plural, quoted
from citadels.console.hands import show_hand
from citadels.console.info import info_lines
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.console.overview import show_table
from citadels.console.scores import final_score, score_lines
from citadels.console.screen import Screen
from citadels.console.words import Words, whole_number
from citadels.engine.scoring import visible_score

Look = Callable[[Match, Screen, str], None]


def seat_named(match: Match, argument: str) -> int:
    """Find the player that a command names."""
    words = Words(argument)
    seat = words.seat(match.names)
    if words:
        raise InputError(f"Name one player, without {quoted(str(words))}.")
    return seat


def _hand(match: Match, screen: Screen, argument: str) -> None:
    seat = seat_named(match, argument) if argument else match.your_seat()
    if seat != match.you and (seat in match.people or not match.sitting.debug):
        size = plural(len(match.state.hands[seat]), "card")
        raise InputError(f"{match.names[seat]} holds {size}, and you may see only your own.")
    show_hand(match, seat, screen)


def _gold(match: Match, screen: Screen, argument: str) -> None:
    if argument or match.you is None:
        seats = [seat_named(match, argument)] if argument else range(match.rules.seats)
        screen.say_all(f"{match.names[seat]} has {match.state.gold[seat]} gold." for seat in seats)
    else:
        screen.say(f"You have {match.state.gold[match.you]} gold.")


def _city(match: Match, screen: Screen, argument: str) -> None:
    seat = seat_named(match, argument) if argument else match.you or 0
    screen.say(f"{match.names[seat]} has built:")
    screen.say_all(_city_lines(match, seat))


def _city_lines(match: Match, seat: int) -> Iterator[str]:
    _, *bonuses = visible_score(match.state, seat, match.you).sources
    for district in match.state.cities[seat].districts:
        card = district.card
        yield f"{card.name} ({card.color!s}), points: {district.cost}"
        if district.coins:
            yield f"  That includes the {district.coins} gold on it."
        if district.tucked:
            yield f"  It has {plural(district.tucked, 'card')} under it."
        if bonus := dict(bonuses).get(card.name):
            yield f"  Its ability adds {plural(bonus, 'point')}."


def _all(match: Match, screen: Screen, _argument: str) -> None:
    state = match.state
    for seat, city in enumerate(state.cities):
        figures = f"cards={len(state.hands[seat])} gold={state.gold[seat]}"
        screen.say(f"{match.names.marked(seat, match.you)}: {figures} city={card_list(city.cards)}")


def _score(match: Match, screen: Screen, _argument: str) -> None:
    write = final_score if match.game.over else score_lines
    screen.say_all(write(match.state, match.names, match.you))


def _log(match: Match, screen: Screen, argument: str) -> None:
    lines = match.narrator(match.you).lines(match.game.events)
    if match.game.over:
        lines += final_score(match.state, match.names, match.you)
    count = whole_number(argument) if argument else len(lines)
    if not count:
        raise InputError(
            "Type 'log' for all that you were told, or 'log 20' for the last 20 lines."
        )
    screen.say_all(lines[-count:])


def _who(match: Match, screen: Screen, _argument: str) -> None:
    possible = match.game.view(match.your_seat()).who()
    for seat, ranks in possible.items():
        screen.say(f"{match.names[seat]}: {', '.join(match.rules.cast[r].name for r in ranks)}")
    if not possible:
        screen.say("No one else has picked a character yet.")


LOOKS: Final[dict[str, Look]] = {
    "hand": _hand,
    "gold": _gold,
    "city": _city,
    "all": _all,
    "info": lambda match, screen, argument: screen.say_all(info_lines(match, argument)),
    "table": lambda match, screen, _argument: show_table(match, screen),
    "score": _score,
    "log": _log,
    "who": _who,
}
