"""The commands that only look."""

import pytest

from citadels.console.commands import COMMANDS
from tests.helpers.console_harness import GATHER, ConsoleHarness, seat

LOOKS = ["hand", "gold 1", "city", "all", "info", "action", "help", "table", "score", "log", "who"]
OTHERS = [seat(name, hand="Manor") for name in ("King", "Bishop", "Merchant")]


@pytest.mark.parametrize("command", [*LOOKS, "rules", "saves", "debug"])
def test_the_question_is_put_again(position, command):
    """A look at a question changes nothing, and ends with the question."""
    session = position(seat("King", hand="Docks"), deck=["Market", "Temple"])
    question = session.type("cards")[1:]
    before = session.state.copy()
    reply = session.type(command)
    assert reply[-3:] == question
    assert len(reply) > 3
    assert session.state == before


@pytest.mark.parametrize(
    ("asked", "start"),
    [
        ("warlord", "Warlord (rank 8): Once in your turn, destroy"),
        ("the king", "King (rank 4)"),
        ("great  WALL", "Great Wall [purple6]: "),
        ("lib", "Library [purple6]: "),
        ("harbour", "Harbor [green4]: It has no ability of its own."),
        ("1", "Card 1: Smithy [purple5]: "),
        ("7", "Architect (rank 7)"),
        ("smithie", "There is no character or district 'smithie'. Did you mean 'Smithy'?"),
        ("12", "There is no card or rank 12"),
    ],
)
def test_info(position, asked, start):
    """`info` knows every card of the game, by name, position or rank."""
    assert position(seat("King", hand="Smithy")).type(f"info {asked}")[0].startswith(start)


def test_info_on_what_is_not_in_the_game(position):
    """A card of the other edition is explained, and marked as absent."""
    assert position(seat("King")).type("info queen")[0].endswith("(It is not in this game.)")


def test_info_follows_the_open_question(position):
    """A number means a rank at a target question, and a drawn card when one is to be kept."""
    session = position(seat("Assassin", hand="Docks, Temple"), deck=["Market", "Park"])
    assert session.type("info 2")[0].startswith("Thief (rank 2)")
    assert session.type("none", "cards", "info 2")[0].startswith("Card 2: Park [purple6]")


def test_action_lists_prices_and_what_is_out_of_reach(position):
    """R20, R21: each target has its price, or the rule that shields it."""
    session = position(
        seat("Warlord", gold=2, city="Church, Smithy"),
        seat("King", gold=0, city="Temple, Docks, Cathedral, Keep"),
        seat("Bishop", gold=0, city="Tavern, Market"),
    )
    assert session.type("action")[1:] == [
        "On offer now:",
        "  action destroy 2 Temple (free)",
        "  action destroy 2 Docks (2 gold)",
        "  use smithy (2 gold)",
        "  action destroy 1 Church (1 gold, your own)",
        "Out of reach:",
        "  Player 2's Cathedral [blue5]: That costs 4 gold, and you have 2.",
        "  Player 2's Keep [purple3]: The Keep cannot be destroyed, taken or exchanged by a "
        "character.",
        "  Player 3's Tavern [green1], Market [green2]: The Bishop protects that city this round.",
        GATHER,
    ]


def test_action_before_a_pick():
    """With no character, `action` says so."""
    assert ConsoleHarness("--players", 4).type("action")[0].startswith("You have no character yet.")


def test_table(position):
    """Every seat's figures, the crown, the revealed characters and the round's victims."""
    session = position(
        seat("Assassin", human=True, hand="Docks", city="Dragon Gate"),
        seat("Thief", human=True, gold=5),
        crown=3,
    )
    assert session.type("king", "gold", "end", "t", "merchant", "table")[:-1] == [
        "Round 1. Deck: 77 cards.",
        "Player          Gold Hand City Points  Character",
        "Player 1           4    1  1/8      8  Assassin",
        "  Dragon Gate [purple6]",
        "Player 2 (you)     5    0  0/8      0  Thief",
        "Player 3           0    0  0/8      0  ? (crown)",
        "Player 4           0    0  0/8      0  ?",
        "Killed: King. Robbed: Merchant.",
    ]


def test_who_follows_the_selection():
    """Players yet to pick are left out, and an earlier picker may hold what was not passed on."""
    session = ConsoleHarness("--players", 4, "--seed", 1, "--bots", "easy")
    assert session.type("who") == ["No one else has picked a character yet."]
    passed = set(session.type("next")[-1].split(", "))
    missing = ["Assassin", "Thief", "Magician", "King", "Bishop", "Warlord"]
    missing = ", ".join(name for name in missing if name not in passed)
    assert session.type("who")[:3] == [f"Player {number}: {missing}" for number in (2, 3, 4)]


def test_log_repeats_what_was_told_after_a_load(position, tmp_path):
    """The log holds the lines as they were told, secrets of one's own included."""
    session = position(seat("Architect"), *OTHERS, deck=["Docks", "Temple"])
    told = session.type("gold")
    session.type(f"save {tmp_path / 'game.json'}")
    loaded = ConsoleHarness("--load", tmp_path / "game.json")
    assert loaded.type("log") == session.type("log")
    assert loaded.type("log 3") == told
    assert told[-1] == "You drew Docks [green3], Temple [blue1]"
    assert "log 20" in loaded.type("log many")[0]


def test_another_hand_is_for_debug_alone(position):
    """`hand 2` gives the count, and in debug mode the cards."""
    session = position(seat("Magician"), seat("King", hand="Palace"))
    assert session.type("hand 2")[0] == "Player 2 holds 1 card, and you may see only your own."
    assert session.type("debug", "hand 2")[1] == "1. Palace (yellow), cost: 5"


def test_a_watcher_has_no_seat():
    """With no people, what needs a seat is refused, and the rest works."""
    session = ConsoleHarness("--players", 4, "--humans", 0)
    for command in ("hand", "who", "action", "undo", "hint"):
        assert session.type(command) == ["You are only watching this game, and have no seat."]
    assert session.type("gold") == [f"Player {number} has 2 gold." for number in range(1, 5)]
    assert session.type("all")[0] == "Player 1: cards=4 gold=2 city="
    assert session.type("city") == ["Player 1 has built:"]


def test_help_on_each_command():
    """`help COMMAND` explains any command, by any of its names."""
    session = ConsoleHarness("--players", 4)
    for name, (_, details) in COMMANDS.items():
        assert session.type(f"help {name}")[1] == details
    assert session.type("help LIST") == session.type("help city")
    assert session.type("help biuld") == ["There is no command 'biuld'. Did you mean 'build'?"]


def test_rules_answer_for_the_games_edition():
    """`rules` gives a ruling by its number, or by a card of the edition being played."""
    assert ConsoleHarness("--players", 4).type("rules r24")[0].startswith("R24. ")
    card, _, ruling, *_ = ConsoleHarness("--players", 4, "--edition", 2016).type("rules great wall")
    assert card.startswith("Great Wall")
    assert ruling.startswith("E")


def test_cards_lists_an_edition(citadels):
    """`citadels cards` lists the characters, districts and presets."""
    _, classic, _ = citadels("cards")
    _, newer, _ = citadels("cards", "--edition", "2016")
    assert [sum("(rank " in line for line in lines) for lines in (classic, newer)] == [8, 27]
    assert [sum("[purple" in line for line in lines) for lines in (classic, newer)] == [24, 30]
    assert "  Manor [yellow3] x5" in classic
    assert "  vicious-nobles" in newer
    assert citadels("cards", "--edition", "1999")[0] == 2
