"""The table that stays in place, the pages and the menus, in a real pseudo-terminal."""

import re

import pytest

from citadels.common.record.profiles import profiles
from tests.helpers.console_harness import (
    GATHER,
    WARLORD,
    ConsoleHarness,
    at_a_turn,
    game,
    scenario_file,
    seat,
)
from tests.helpers.terminal import DOWN, ENTER, LEFT, TAB

pytestmark = pytest.mark.slow

HEADER = "Gold Hand City  Pts"
SMALL = {"columns": 80, "rows": 24}


def settle(terminal):
    """Wait for the prompt and the table beneath it, turning any pages."""

    def ready():
        if terminal.cursor_line.startswith(" More"):
            page = terminal.raw.count(b" More")
            terminal.send(" ")
            terminal.wait_until(
                lambda: terminal.raw.count(b" More") > page or "More" not in terminal.cursor_line
            )
        return terminal.cursor_line == ">" and " gold | " in terminal.lines[-1]

    terminal.wait_until(ready)


def answer(terminal, line):
    """Type a line, and wait for the next prompt."""
    terminal.send(line)
    terminal.wait_until(lambda: terminal.cursor_line == f"> {line}")
    terminal.send(ENTER)
    terminal.wait_until(lambda: terminal.cursor_line != f"> {line}")
    settle(terminal)


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (120, 40)])
def test_the_table_stays_put_for_a_whole_game(columns, rows):
    """At each prompt it ends on the last row and is current. It never gets into the scrollback."""
    options = ("--players", 4, "--seed", 3, "--bots", "easy", "--edition", "2016")
    plain = ConsoleHarness(*options, terminal=True)
    with game(*options, columns=columns, rows=rows) as terminal:
        settle(terminal)
        while not plain.game.over:
            line = plain.sensible_line() if plain.offers() else "next"
            for typed in [line, "yes"][: 1 + ("anyway?" in plain.type(line)[-1])]:
                answer(terminal, typed)
                if typed == "yes" != line:
                    plain.type(typed)
            gold = re.findall(r"^. Player \d(?: \(you\))? +(\d+) ", terminal.screen, re.MULTILINE)
            assert list(map(int, gold)) == plain.state.gold
            assert terminal.screen.count(HEADER) == 1
        assert re.search(r"1st +\d+ points.*(\n +[234]\w\w +\d+ points.*){3}", terminal.screen)
        assert HEADER not in terminal.scrollback
        assert "Shuffling deck..." in terminal.scrollback
        terminal.send_line("quit")
        terminal.wait_for_exit()
        assert HEADER not in terminal.screen


def test_it_follows_a_resize_and_makes_way_for_completions(tmp_path):
    """A wider window names the districts, and too small a one gets its rows back."""
    rich = seat("King", city="Town Hall, Trading Post, Battlefield, Cathedral, Watchtower")
    with at_a_turn(tmp_path, WARLORD, rich, **SMALL) as terminal:
        terminal.wait_for("b5 g2 g5 r1 r3")
        terminal.send(f"info {TAB}")
        terminal.wait_for("Imperial Treasury")
        terminal.wait_until(lambda: "Gather: gold or cards" in terminal.lines[-1])
        assert terminal.screen.index("Imperial Treasury") < terminal.screen.index(HEADER)
        terminal.resize(140, 40)
        terminal.wait_until(lambda: "Gather: gold or cards" in terminal.lines[39])
        assert (terminal.screen.count(HEADER), "Town Hall g5" in terminal.screen) == (1, True)
        terminal.resize(50, 40)
        terminal.wait_until(lambda: HEADER not in terminal.screen and "Gather: " in terminal.screen)


def test_a_long_answer_comes_page_by_page(tmp_path):
    """Every line of `help` is on the screen at some stop, and q skips the stops."""
    with at_a_turn(tmp_path, WARLORD, **SMALL) as terminal:
        terminal.send_line("help")
        terminal.wait_for("More: ")
        assert "Available commands:" in terminal.screen
        terminal.send(" ")
        terminal.wait_until(lambda: "who : " in terminal.screen)
        terminal.wait_until(lambda: terminal.cursor_line.startswith(" More: "))
        terminal.send("q")
        terminal.wait_for("daily [DATE] : ")
        terminal.wait_for_prompt()
        assert GATHER in terminal.screen
        assert "More" not in terminal.scrollback + terminal.screen


def test_what_matters_stands_out(tmp_path):
    """A blow and a city near completion have a colour, and an empty call recedes."""
    six = "Tavern, Market, Docks, Harbor, Church, Prison"
    players = seat("Warlord", hand="Manor"), seat("Magician", gold=0)
    builder = seat("Merchant", gold=9, hand="Imperial Treasury", city=six)
    with at_a_turn(tmp_path, *players, builder, rows=60) as terminal:
        assert terminal.cell("Since your last move").fg == terminal.cell("swapped hands with P").fg
        assert terminal.cell("Since your last move").fg != "default"
        assert terminal.cell("is one district from").fg == terminal.cell("7/8!").fg != "default"
        assert "Player 3 built an Imperial Treasury" in terminal.screen
        assert b"\x1b[2m1: Assassin" in terminal.raw
        assert b"\x1b[1m3: Magician" in terminal.raw


def test_the_last_round_is_announced(tmp_path):
    """In the table's own heading."""
    seven = "Tavern, Market, Docks, Harbor, Church, Prison, Castle"
    with at_a_turn(tmp_path, WARLORD, seat("King", hand="Manor", city=seven), **SMALL) as terminal:
        terminal.wait_for("Round 1: THE LAST ROUND")


def test_each_person_has_their_own_hand_pinned(tmp_path):
    """Until the next one has sat down, there is no hand on the screen."""
    ann, bo = seat("Magician", human=True, hand="Keep"), seat("King", human=True, hand="Smithy")
    with game("--load", scenario_file(tmp_path, ann, bo), "--names", "Ann,Bo", **SMALL) as terminal:
        terminal.wait_for("no one else is looking")
        assert b"Keep p3" not in terminal.raw
        terminal.send("\rn\rgold\rend\r")
        terminal.wait_for("You ended your turn.")
        terminal.wait_for("Your hand: Keep p3")
        terminal.send_line("n")
        terminal.wait_until(lambda: re.search(r"keyboard to Bo\.\nPress Enter", terminal.screen))
        assert "Keep p3" not in terminal.scrollback + terminal.screen
        assert (b"Smithy" in terminal.raw, b"Bo | King" in terminal.raw) == (False, False)
        terminal.send(ENTER)
        terminal.wait_for("Your hand: Smithy p5")


def test_new_goes_by_arrow_keys_and_is_remembered():
    """Left goes back, a bad name is asked again, and the next start offers the same answers."""
    with game(**SMALL) as terminal:
        terminal.wait_for("Type new to set up a game")
        steps = [
            ("new\r", "Where do you play?"),
            (ENTER, "How many players"),
            (DOWN + ENTER, "How strong"),
            ("e\r", "Which edition"),
            (ENTER, "Assassin to the Warlord"),
            (LEFT, "> classic"),
            (DOWN + ENTER, "> first-game"),
            (DOWN + ENTER, "Who plays?"),
            ("7\r", "taken for a seat's number"),
            ("Ann\r", "At what pace?"),
            (DOWN + ENTER, "1 Ann (you)"),
        ]
        for keys, shown in steps:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.wait_until(lambda: "Cast: Magistrate" in terminal.scrollback + terminal.screen)
    with game(rows=50) as terminal:
        terminal.send("new" + ENTER * 8)
        terminal.wait_for("Press t to process turns")
        for answer in ("together? 5", "computer? easy", "ambitious-aristocrats", "> Ann"):
            assert answer in terminal.screen
    assert "Starting Citadels with 4 players..." in ConsoleHarness().feed("new", *[""] * 7)
    assert profiles() == []


def test_the_tutorial_leads_into_a_first_game():
    """Enter starts it, against easy opponents."""
    with game("tutorial", 5, **SMALL) as terminal:
        terminal.wait_for("Press Enter to begin.")
        terminal.send("skip\r")
        terminal.wait_for("Press Enter for a gentle first game")
        terminal.send("\rx")
        terminal.wait_for("Choose your character.")
    assert ConsoleHarness("--continue").console.table.seats()[1].bot == "easy"


def test_a_page_follows_a_resize(tmp_path):
    """While it waits for a key."""
    with at_a_turn(tmp_path, WARLORD, **SMALL) as terminal:
        terminal.send_line("help")
        terminal.wait_for("More: ")
        terminal.resize(120, 40)
        terminal.wait_until(lambda: "Gather: gold or cards" in terminal.lines[39])
        assert (terminal.screen.count("More: "), terminal.screen.count(HEADER)) == (1, 1)


def test_the_tutorial_can_be_left_before_a_lesson_begins():
    """As its welcome says."""
    with game("tutorial", rows=50) as terminal:
        terminal.wait_for("Press Enter to begin.")
        terminal.send("skip\rquit\r")
        assert (terminal.wait_for_exit(), "Lesson 2 of" in terminal.screen) == (0, True)
