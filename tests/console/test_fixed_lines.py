"""The lines that scripts depend on, and the steps in which they come."""

import re

from tests.helpers.console_harness import GATHER, NOT_YOUR_TURN, ConsoleHarness, seat

RULE = "=" * 32


def test_opening(citadels):
    """The opening question, the deal and the first banner come before the first t."""
    status, lines, _ = citadels(typed=["6", "sdhf"])
    assert status == 0
    assert re.fullmatch(r"Player \d is the crowned player and goes first\.", lines.pop(6))
    assert lines == [
        "Enter how many players [4-7]:",
        "Shuffling deck...",
        "Adding characters...",
        "Dealing cards...",
        "Starting Citadels with 6 players...",
        "You are player 1",
        "Press t to process turns",
        *(RULE, "SELECTION PHASE", RULE),
        NOT_YOUR_TURN,
    ]


def test_removals_come_with_the_first_pick():
    """R3: the first t tells the removals, again if the King comes up, and one pick."""
    assert ConsoleHarness("--players", 4, "--seed", 1).type("t") == [
        "A mystery character was removed.",
        "Architect was removed.",
        "King was removed.",
        "The King cannot be visibly removed, trying again..",
        "The Architect is back in play.",
        "A mystery character was removed.",
        "Architect was removed.",
        "Merchant was removed.",
        "Player 2 chose a character.",
    ]


def test_rank_one_comes_with_a_persons_last_pick():
    """The characters are listed by rank, and the last pick opens the turn phase."""
    session = ConsoleHarness("--players", 5, "--seed", 4, "--bots", "easy")
    question, names = session.type("t", "t", "t", "t", "t")
    assert question == "Choose your character. Available characters:"
    ranks = [
        c.rank for name in names.split(", ") for c in session.state.rules.cast if c.name == name
    ]
    assert len(ranks) == 2
    assert ranks == sorted(ranks)
    assert session.type(names.split(", ")[1].lower())[:6] == [
        "Player 1 chose a character.",
        "Character choosing is over, action round will now begin.",
        *(RULE, "TURN PHASE", RULE),
        "1: Assassin",
    ]


def test_a_thiefs_round(position):
    """A person's turn, the looks at it, and the computer's turns, a t for each rank."""
    session = position(
        seat("Thief", hand="Watchtower, Docks, Cathedral, Market"),
        seat("Merchant", hand="Tavern, Palace"),
        seat("Architect", gold=1, hand="Monastery, Castle"),
        seat("Bishop", hand="Castle"),
        deck=["Harbor", "Town Hall"],
    )
    question = "Who do you want to steal from? Choose a character from 3-8:"
    assert session.lines[-7:-1] == [
        *("1: Assassin", "No one is the Assassin", "2: Thief", "Player 1 is the Thief"),
        *("Your turn.", question),
    ]
    assert session.type("6") == ["You chose to steal from the Merchant", GATHER]
    assert session.type("gold") == ["Player 1 received 2 gold."]
    assert session.type("hand") == [
        "You have 4 gold. Cards in hand:",
        "1. Watchtower (red), cost: 1",
        "2. Docks (green), cost: 3",
        "3. Cathedral (blue), cost: 5",
        "4. Market (green), cost: 2",
    ]
    assert session.type("citadel") == ["Player 1 has built:"]
    assert session.type("build 3") == ["You cannot afford to build this building."]
    assert session.type("build 2") == ["Built Docks [green3]"]
    assert session.type("t") == ["Your turn."]
    assert session.type("gold") == ["You have 1 gold."]
    assert session.type("gold 2") == ["Player 2 has 2 gold."]
    for command in ("citadel", "list", "city", "city 1"):
        assert session.type(command) == ["Player 1 has built:", "Docks (green), points: 3"]
    assert session.type("all")[:2] == [
        "Player 1 (you): cards=3 gold=1 city=Docks [green3]",
        "Player 2: cards=2 gold=2 city=",
    ]
    assert session.type("end") == ["You ended your turn."]
    assert session.type("t") == ["3: Magician", "No one is the Magician"]
    assert session.type("t", "t") == [
        *("5: Bishop", "Player 4 is the Bishop", "Player 4 collected 2 gold"),
        "Player 4 built a Castle [yellow4] in their city.",
    ]
    assert session.type("t") == [
        *("6: Merchant", "Player 2 is the Merchant"),
        "The Thief steals 2 gold from the Merchant (Player 2)",
        "Player 2 collected 1 gold from merchant action",
        "Player 2 collected 2 gold",
        "Player 2 built a Tavern [green1] in their city.",
    ]
    assert session.type("debug") == ["Enabled debug mode. You can now see all player's hands."]
    assert session.type("t") == [
        *("7: Architect", "Player 3 is the Architect", "Player 3 collected 2 gold"),
        "Player 3 drew 2 cards for architect action",
        "Debug: Monastery [blue3], Castle [yellow4], Harbor [green4], Town Hall [green5]",
        "Player 3 built a Monastery [blue3] in their city.",
    ]
    assert session.type("debug") == [
        "Disabled debug mode. You will no longer see all player's hands."
    ]
    assert session.type("t", "t")[:5] == [
        "Everyone is done, new round!",
        *(RULE, "SELECTION PHASE", RULE),
        "A mystery character was removed.",
    ]


def test_an_assassins_round(position):
    """Killing, drawing cards, and the turn that is lost."""
    session = position(seat("Assassin"), seat("Thief"), deck=["Market", "Temple"])
    assert "Who do you want to kill? Choose a character from 2-8:" in session.lines
    assert session.type("2") == ["You chose to kill the Thief", GATHER]
    assert session.type("cards") == [
        "Player 1 chose cards.",
        "Pick one of the following cards: 'collect card <option>'.",
        "1. Market [green], cost: 2",
        "2. Temple [blue], cost: 1",
    ]
    assert session.type("collect card 1") == ["You chose card Market [green2]"]
    assert session.type("end", "t") == [
        *("2: Thief", "Player 2 is the Thief"),
        "Player 2 loses their turn because they were assassinated.",
    ]


def test_computers_name_their_targets(position):
    """A computer's Assassin and Thief say whom they chose."""
    session = position(seat("Warlord"), seat("Assassin"), seat("Thief"), seed=2)
    text = "\n".join(session.lines)
    assert re.search(r"^Player 2 chose to kill the [A-Z]\w+$", text, re.MULTILINE)
    assert re.search(r"^Player 3 chose to steal from the [A-Z]\w+$", text, re.MULTILINE)


def test_the_final_score(position):
    """R39, R41: a block a player, the tie-break, and then the winner."""
    city = "Temple, Tavern, Watchtower, Manor, Keep, Market, Prison"
    rival = "Palace, Cathedral, Fortress, Town Hall, Church"
    session = position(seat("Magician", city=city, hand="Church"), seat("Warlord", city=rival))
    lines = session.type("gold", "build church", "end", "next")
    start = lines.index("Player 1 (you): 22 points")
    assert lines[start + 1 : start + 6] == [
        *("  Districts: 15", "  All five colours: 3", "  First complete city: 4"),
        *("Player 2: 22 points", "  Districts: 22"),
    ]
    assert "tie-break" in lines[-2]
    assert lines[-1] == "Congratulations, Player 2 wins with 22 points!"
    assert session.type("t") == [
        "The game is over. You can type review, score, save, load or quit."
    ]
    assert session.type("score")[-1] == lines[-1] == session.type("log 1")[0]


def test_help():
    """The help message has its fixed lines."""
    assert {
        "Available commands:",
        "info : show information about a character or building",
        "t : processes turns",
        "all : shows all current game info",
        "citadel/list/city : shows districts built by a player",
        "hand : shows cards in hand",
        "gold [p] : shows gold of a player",
        "build : Builds a building into your city",
        "action : Gives info about your special action and how to perform it",
        "end : Ends your turn",
    } <= set(ConsoleHarness().type("help"))
