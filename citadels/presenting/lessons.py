"""The tutorial's lessons: their positions and their words."""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple

from citadels.common.wording import Field, SeatName, Text
from citadels.presenting.updates import CardView, EventView, Update

LESSON_FIELDS: Final[Mapping[str, Field]] = {
    "castle": CardView("Castle", "yellow", 4),
    "second": SeatName(1),
    "fourth": SeatName(3),
}


class Lesson(NamedTuple):
    """One round to play. `tips` go by question, and in a turn by "gather", "build" or "end"."""

    title: str
    scenario: Mapping[str, Any]
    introduction: tuple[str, ...]  # These and the tips may use `LESSON_FIELDS`.
    tips: Mapping[str, str]
    verdict: Callable[[Update], Text]  # What came of the learner's moves.
    moral: str
    opponents_like: tuple[str, ...] = ()


def _seat(character: str, gold: int, city: str = "", hand: str = "") -> dict[str, Any]:
    cards = {"city": city, "hand": hand}
    seat = {key: names.split(", ") for key, names in cards.items() if names}
    return {"gold": gold, **seat, **({"character": character} if character else {})}


def _happened(game: Update, kind: str) -> list[EventView]:
    return [
        event for event in game.events_in_force() if (event.kind, event.seat) == (kind, game.seat)
    ]


def _after_building(game: Update) -> Text:
    built = _happened(game, "build")
    if not built:
        return Text("You built nothing. Your gold keeps, but only districts score.")
    return Text(
        "Your {card} is worth {count} point at the end of the game.",
        "Your {card} is worth {count} points at the end of the game.",
        card=built[0].cards[0].name,
        count=built[0].cards[0].cost or 0,
    )


def _after_picking(game: Update) -> Text:
    if _happened(game, "turn_lost"):
        return Text(
            "The Assassin saw your green districts, guessed the Merchant, and cost you the turn."
        )
    return Text(
        "The Assassin saw your green districts and killed the Merchant, but you were elsewhere."
    )


def _after_robbing(game: Update) -> Text:
    gold = sum(event.number for event in _happened(game, "steal"))
    return Text(
        "Well guessed: you stole {gold} gold."
        if gold > 2
        else "You stole {gold} gold. {third} was the King, as their yellow districts suggested.",
        third=SeatName(2),
        gold=gold,
    )


def _after_destroying(game: Update) -> Text:
    if any(event.other == 1 for event in _happened(game, "destroy")):
        return Text("{second} is now a district further from ending the game.", second=SeatName(1))
    return Text(
        "{second} is still one district from ending the game. Their Tavern was free to hit.",
        second=SeatName(1),
    )


def _after_the_last_round(game: Update) -> Text:
    if game.position.outcome is None:
        return Text("No city was completed, so this game would go on.")
    if game.position.outcome.winner == game.seat:
        return Text("You won.")
    return Text(
        "You lost this one. To win, kill the Bishop, which stops {second}, and build the Church, "
        "which brings the fifth colour.",
        second=SeatName(1),
    )


LESSONS: Final = (
    Lesson(
        "Gathering and building",
        {
            "deck": ["Harbor", "Temple"],
            "players": [
                _seat("Merchant", 1, "Docks", "Tavern, Church, Castle, Cathedral"),
                _seat("King", 2, "Manor", "Prison, Market"),
                _seat("Architect", 2, "", "Watchtower, Battlefield"),
                _seat("Warlord", 0, "", "Fortress"),
            ],
        },
        (
            "You are building a city out of district cards. '{castle}' is a yellow "
            "district that costs 4 gold, and scores 4 points. The game ends once a city has 8.",
            "Each round, everyone plays one character. They are called by rank, from 1 to 8. "
            "This round you are rank 6, the Merchant, who earns 1 gold, and 1 more for each green "
            "district.",
        ),
        {
            "gather": "Every turn starts with gathering. Take 2 gold, or draw two cards "
            "and keep one. You have cards enough, so gold is the better choice.",
            "keep": "Keep one of these cards.",
            "build": "Now you may build one district, such as the Church.",
            "end": "Changed your mind? You can undo. If not, end your turn.",
        },
        _after_building,
        "Every turn is like this: gather, build if you can, and use your character's ability.",
    ),
    Lesson(
        "Picking and bluffing",
        {
            "seed": 0,
            "crown": 4,
            "players": [
                _seat("", 2, "Tavern, Market, Docks", "Manor, Monastery, Palace"),
                _seat("", 2, "Castle, Temple", "Prison, Harbor"),
                _seat("", 3, "Church, Prison", "Manor, Tavern"),
                _seat("", 1, "Watchtower, Manor", "Docks, Church"),
            ],
        },
        (
            "A round opens with the selection. A few characters are removed. Whoever has the "
            "crown keeps one of the rest in secret, and passes them on. This time, {fourth} picks "
            "first, and you second.",
        ),
        {
            "pick": "The Merchant would pay you 4 gold, and everyone can see that. But the "
            "Assassin is missing, so {fourth} may have it.",
            "gather": "Play your turn: gather, build if you like, and end.",
        },
        _after_picking,
        "The best character is often the one that is easiest to guess. Sometimes take the second "
        "best, and let the others guess wrong.",
        opponents_like=("pick 1", "kill 6"),
    ),
    Lesson(
        "Attacking a purse",
        {
            "players": [
                _seat("Thief", 1, "Temple", "Market, Fortress, Palace"),
                _seat("Merchant", 0, "Tavern, Docks", "Church"),
                _seat("King", 7, "Manor, Castle, Palace", "Cathedral"),
                _seat("Bishop", 1, "Monastery", "Prison"),
            ]
        },
        (
            "The Assassin (rank 1) takes away a turn, and the Thief (rank 2) all of a player's "
            "gold. Both name a character, not a player, so they have to guess who holds what. "
            "You are the Thief.",
        ),
        {
            "target": "Find who is rich at the table. Which character does their city pay? "
            "Yellow pays the King (4), blue the Bishop (5), green the Merchant (6) and red the "
            "Warlord (8).",
            "gather": "The loot comes when that character is called. For now, gather, build if "
            "you like, and end.",
        },
        _after_robbing,
        "A pile of gold draws the Thief. If you are the one with the pile, be hard to guess.",
    ),
    Lesson(
        "Attacking a city",
        {
            "players": [
                _seat("Warlord", 2, "Prison, Battlefield, Manor, Market", "Docks, Palace"),
                _seat("King", 0, "Tavern, Castle, Church, Harbor, Keep, Fortress, Monastery"),
                _seat("Bishop", 0, "Temple, Watchtower", "Town Hall"),
                _seat("Merchant", 0, "Manor, Trading Post", "Cathedral"),
            ]
        },
        (
            "The Warlord (rank 8) may destroy one district a turn, for 1 gold less than its cost. "
            "You are the Warlord, and {second} is one district short of a complete city.",
        ),
        {
            "gather": "See what you can destroy, at what price, and what is out of reach. You "
            "may strike before or after you gather.",
            "build": "You may build and destroy in one turn.",
        },
        _after_destroying,
        "Cheap districts are quick to build, and as quick to lose. The Bishop's city is safe, and "
        "so is a complete one.",
    ),
    Lesson(
        "The last round",
        {
            "players": [
                _seat(
                    "Assassin",
                    2,
                    "Manor, Palace, Tavern, Market, Watchtower, Prison, Library",
                    "Harbor, Church",
                ),
                _seat(
                    "Bishop",
                    1,
                    "Church, Monastery, Cathedral, Palace, Docks, Fortress, Town Hall",
                    "Harbor",
                ),
                _seat("King", 1, "Castle, Manor, Market, Battlefield, Temple", "Trading Post"),
                _seat("Merchant", 0, "Tavern, Docks, Prison, Palace", "Fortress"),
            ]
        },
        (
            "When a city reaches 8 districts, the round is played out and the most points win. "
            "Each district scores its cost. All five colours add 3. The first complete city adds "
            "4, and a later one 2.",
            "You are the Assassin. You and {second} both have 7 districts, and {second} is ahead.",
        ),
        {
            "target": "{second} has three blue districts. Which character pays for those? Kill it.",
            "gather": "Take gold, so that you can afford either card.",
            "build": "The dearest card is not always worth most. Which colour does your city lack?",
        },
        _after_the_last_round,
        "Near the end, count everyone's districts and points before you choose.",
    ),
)
