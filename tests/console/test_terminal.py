"""The game in a real pseudo-terminal, judged by its screen."""

import re
import signal

import pytest

from citadels import Game, make_bot, save_game
from tests.helpers.console_harness import (
    GATHER,
    WARLORD,
    ConsoleHarness,
    at_a_turn,
    game,
    scenario_file,
    seat,
)
from tests.helpers.terminal import CTRL_C, CTRL_D, TAB, UP

pytestmark = pytest.mark.slow


def test_a_whole_game():
    """From the opening question to the winner, by Enter and moves; it is the plain game too."""
    plain = ConsoleHarness("--players", 4, "--seed", 9, "--bots", "easy")
    typed = []
    while not plain.game.over:
        offers = plain.offers()
        line = "n" if offers is None and typed else plain.sensible_line()
        plain.type(line)
        confirmed = line == "end" and any(option.free for option in offers.options)
        typed += ["" if line == "t" else line, *["yes"] * bool(confirmed)]
    with game("--seed", 9, "--bots", "easy", rows=50) as terminal:
        terminal.wait_for("Enter how many players [4-7]:")
        terminal.send("\r".join(["4", *typed, ""]))
        terminal.wait_for("Type review to go over it", timeout=90)
        terminal.wait_for("Game over: review, again or quit")
        terminal.send_line("quit")
        assert terminal.wait_for_exit() == 0
        text = (terminal.scrollback + "\n" + terminal.screen).replace(" an ", " a ")
        shown = (line.strip("─ ") for line in text.splitlines())
    told = [line.replace(" an ", " a ").strip() for line in plain.lines if "=====" not in line]
    assert all(line in shown for line in told if len(line) <= 98)


def test_a_turn_shows_the_table_the_hand_and_the_status(tmp_path):
    """What a decision needs is on the screen unasked, in colour, and Tab offers what is legal."""
    with at_a_turn(tmp_path, WARLORD, seat("King", gold=0, city="Temple"), rows=40) as terminal:
        terminal.wait_for("Warlord | 1 gold | Gather: gold or cards")
        assert re.search(r"Player 1 \(you\) +1 +3 +1/8 +3 +Warlord", terminal.screen)
        assert [terminal.cell(f"Player {number} is").bold for number in (1, 2)] == [True, False]
        colours = {terminal.cell(card).fg for card in ("Docks g", "Palace y", "Temple b")}
        assert len(colours - {"default"}) == 3
        terminal.send(f"go{TAB}\r")
        terminal.wait_for("Warlord | 3 gold | Your turn")
        assert "You can type: build Docks (3 gold)" in terminal.screen
        assert "Cards in hand" not in terminal.screen
        terminal.send_line("hand")
        terminal.wait_for("Cards in hand")
        terminal.wait_for_prompt()
        assert re.search(r"1\. Docks \(green\), cost: 3 +\+ can build", terminal.screen)
        assert re.search(r"2\. Palace \(yellow\), cost: 5 +- Needs 2 more gold", terminal.screen)
        assert re.search(r"3\. Manor .* - Your city already has that district", terminal.screen)
        terminal.send(f"bu{TAB}")
        terminal.wait_until(lambda: terminal.cursor_line == "> build Docks")
        terminal.send(f"\raction destroy 2 t{TAB}")
        terminal.wait_until(lambda: terminal.cursor_line == "> action destroy 2 Temple")
        terminal.send(f"\x15{UP}")
        terminal.wait_until(lambda: terminal.cursor_line == "> build Docks")


def test_a_hand_over_leaves_no_secret_behind(tmp_path):
    """The screen, the scrollback and the history are wiped before the next person's secrets."""
    ann = seat("Magician", human=True, hand="Dragon Gate")
    bo = seat("King", human=True, hand="University")
    path = scenario_file(tmp_path, ann, bo)
    with game("--load", path, "--names", "Ann,Bo", rows=12) as terminal:
        terminal.wait_for("Pass the keyboard to Ann.")
        terminal.wait_for("Press Enter when no one else is looking.")
        assert b"Magician |" not in terminal.raw
        terminal.send("\rn\rgold\rinfo dragon gate\rend\r")
        terminal.wait_for("You ended your turn.")
        assert "Dragon Gate" in terminal.scrollback
        terminal.send_line("")
        terminal.wait_for("Pass the keyboard to Bo.")
        terminal.wait_for("Press Enter when no one else is looking.")
        assert "Dragon" not in terminal.scrollback + terminal.screen
        assert b"University" not in terminal.raw
        terminal.send_line("")
        terminal.wait_for("Bo | King | 2 gold")
        terminal.send(UP + UP + "x")
        terminal.wait_until(lambda: terminal.cursor_line == "> x")
        everything = terminal.scrollback + terminal.screen
        assert "Ann collected 2 gold" in everything
        assert "University" in everything
        assert "dragon" not in everything.lower()
        terminal.send(CTRL_C)
        terminal.wait_for_exit()
        assert "University" not in terminal.scrollback + terminal.screen
        assert terminal.screen.endswith("citadels --continue")


@pytest.fixture(scope="module")
def late_save(tmp_path_factory):
    """A table of seven near its end, at the first player's turn."""
    late, bot = Game.new(7, seed=3), make_bot("easy")
    while (decision := late.advance())[:2] != (0, "turn") or max(map(len, late.state.cities)) < 6:
        late.apply(bot.choose(late.view(decision.seat), decision.options))
    path = tmp_path_factory.mktemp("late") / "late.json"
    save_game(late, path)
    return path


@pytest.mark.parametrize(("columns", "rows"), [(60, 24), (200, 30)])
def test_the_table_fits_one_screen(late_save, columns, rows):
    """All seven seats are on a small screen at once, and no district is split on a wide one."""
    with game("--load", late_save, columns=columns, rows=rows) as terminal:
        terminal.wait_for("Gather: gold or cards")
        terminal.send("table\rx")
        terminal.wait_until(lambda: terminal.cursor_line == "> x" and "Gather: " in terminal.screen)
        assert "Gold Hand City  Pts" in terminal.screen
        assert all(re.search(f"\n. Player {number} ", terminal.screen) for number in range(1, 8))
        assert "Short for room" not in terminal.scrollback + terminal.screen
        assert not any(line.lstrip().startswith("[") for line in terminal.lines)


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_without_colour(tmp_path, env):
    """The colours' names remain; a dumb terminal gets no escape code at all."""
    with at_a_turn(tmp_path, WARLORD, env=env) as terminal:
        assert terminal.cell("Docks ").fg == "default"
        assert (b"\x1b" in terminal.raw) == ("TERM" not in env)


def test_an_empty_no_color_turns_nothing_off(tmp_path):
    """By its convention, the variable counts only if it holds something."""
    with at_a_turn(tmp_path, WARLORD, env={"NO_COLOR": ""}) as terminal:
        assert terminal.cell("Docks ").fg != "default"


def test_markup_in_a_cards_name_stays_text(tmp_path):
    """Neither rich's markup nor an escape code in a table acts on the screen."""
    (tmp_path / "deck.csv").write_text("name,qty,color,cost\n[bold]A[/x] :smile:\x1b[2J,30,red,1\n")
    with game("--players", 4, "--cards", tmp_path / "deck.csv") as terminal:
        terminal.send_line("hand")
        terminal.wait_for("4. [bold]A[/x] :smile:\ufffd[2J (red), cost: 1")
        assert "Shuffling deck..." in terminal.screen


@pytest.mark.parametrize("ending", [CTRL_C, CTRL_D, signal.SIGHUP])
def test_leaving_loses_nothing(tmp_path, ending):
    """The terminal is left as it was found, and the next start offers the game."""
    with at_a_turn(tmp_path, WARLORD) as terminal:
        terminal.send(ending) if isinstance(ending, str) else terminal.child.kill(ending)
        assert terminal.wait_for_exit() in (0, 129, 130)
        assert b"Traceback" not in terminal.raw
        assert terminal.modes_are_normal
    assert ConsoleHarness("--continue").opening[-1] == GATHER


def test_the_opening_screen_offers_an_unfinished_game():
    """A terminal says that there is one, and `continue` resumes it."""
    ConsoleHarness("--players", 6)
    with game() as terminal:
        terminal.wait_for("You have an unfinished game: 6 players")
        terminal.send_line(f"con{TAB}")
        terminal.wait_for("Game loaded: 6 players, round 1.")
        terminal.send_line("quit")
        terminal.wait_for("citadels --continue")
