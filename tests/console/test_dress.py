"""What a terminal adds to the plain game, tested in this process."""

import pytest

from citadels.common.terminal.prompt import Prompt
from citadels.presenting.narration import Narrator
from tests.helpers.console_harness import GATHER, ConsoleHarness, scenario_file, seat

CONFIRM = "End your turn anyway? [yes/no]"


@pytest.fixture(autouse=True)
def window(monkeypatch):
    """Fix the size of the window, and give the way to change it."""

    def resize(columns, rows=50):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("LINES", str(rows))

    resize(100)
    return resize


@pytest.mark.parametrize(
    ("players", "edition", "free"),
    [
        ([seat("Architect")], "2016", "action draw"),
        ([seat("Warlord"), seat("King", city="Temple")], "classic", "action destroy 2 Temple"),
        ([seat("Magician"), seat("King", hand="Palace")], "classic", "action swap 2"),
    ],
)
def test_end_asks_before_something_free_is_lost(position, players, edition, free):
    """`no` keeps the turn, and `yes` ends it. Plain mode does not ask."""
    session = position(*players, edition=edition, terminal=True)
    assert session.type("gold", "end") == [f"You still have this for free: {free}", CONFIRM]
    assert session.type("hand")[-1] == session.type("help end")[-1] == CONFIRM
    assert CONFIRM not in session.type("n")
    assert session.console.asked == 0
    assert session.type("end", "yes")[-1] == "You ended your turn."
    assert position(*players, edition=edition).type("gold", "end")[-1] == "You ended your turn."


def test_end_does_not_ask_about_what_comes_anyway(position):
    """Income in gold is paid at `end`, and an affordable build is not free."""
    session = position(seat("Merchant", city="Docks", hand="Temple"), edition="2016", terminal=True)
    assert session.type("gold", "end")[-1] == "You ended your turn."


def test_an_empty_line_is_t_only_in_a_terminal():
    """In a pipe it changes nothing."""
    args = ("--players", 4, "--seed", 1)
    assert (
        ConsoleHarness(*args, terminal=True).type("")
        == ConsoleHarness(*args).type("t")
        != ConsoleHarness(*args).type("")
    )


def test_a_clear_slip_is_spared_the_whole_help(position):
    """A word that is like no command still gets it."""
    session = position(seat("King"), terminal=True)
    assert session.type("hnad") == ["There is no command 'hnad'. Did you mean 'hand'?", GATHER]
    assert session.type("zzz")[0] == "Available commands:"


def test_the_hand_is_marked_at_any_time(position):
    """Before gathering and out of turn too, each card says what keeps it from being built."""
    own = seat("Magician", hand="Temple, Palace, Manor, Keep", city="Manor, Factory")
    session = position(own, terminal=True)

    def marks():
        return [line.split("  ")[-1].strip() for line in session.type("hand")[1:5]]

    assert marks()[:2] == ["- Affordable; gather first.", "- Needs 3 more gold."]
    assert marks()[2].startswith("- Your city already has that district")
    session.type("gold")
    assert marks()[3] == "+ can build for 2 gold"
    session.type("build temple")
    assert marks()[0] == "- You have reached this turn's building limit of 1."
    session.type("end")
    assert marks()[2] == "- Affordable; not your turn."


def test_the_hand_shows_other_ways_to_pay(position):
    """A card that gold cannot pay for names the command that can."""
    own = seat("King", gold=0, hand="Palace", city="Framework")
    reply = position(own, edition="2016", terminal=True).type("gold")
    assert reply[2].endswith("+ can build by 'use framework'")


def test_the_status_line_follows_the_question(position):
    """It has the character, the gold and what is being asked."""
    session = position(seat("Assassin", gold=3, hand="Bell Tower"))
    assert session.console.status() == " Assassin | 3 gold | Who do you want to kill? "
    session.type("none", "gold")
    assert session.console.status() == " Assassin | 5 gold | Your turn: build, end "
    session.type("build 1")
    assert session.console.status() == " Assassin | 0 gold | Answer yes or no "
    assert (
        ConsoleHarness("--players", 4, "--humans", 0)
        .console.status()
        .startswith(" Round 1 | Enter")
    )


def test_completion_offers_just_what_is_legal(position, tmp_path):
    """Commands, cards, targets and files, as the moment allows."""
    session = position(seat("Thief", hand="Docks, Palace"), deck=["Market", "Temple"])

    def offered(typed):
        lines = session.shell.prompt.complete(typed)
        return [line for line in lines if line.lower().startswith(typed.lower())]

    assert offered("m") == ["Magician", "Merchant"]
    session.type("none")
    assert offered("b") == offered("e") == offered("n") == []
    assert offered("g") == ["gold"]
    session.type("cards")
    assert offered("") == ["collect card Market", "collect card Temple"]
    session.type("1")
    assert offered("b") == offered("build ") == ["build Market"]
    assert offered("info dr") == ["info Dragon Gate"]
    assert offered("help w") == ["help who"]
    assert offered("rules sc") == ["rules score"]
    assert offered("city ") == ["city 1", "city 2", "city 3", "city 4"]
    assert offered(f"load {tmp_path}/sc") == [f"load {tmp_path}/scenario.json"]
    session.type("end")
    assert (offered("n"), offered("b"), offered("hi")) == (["next"], [], [])


@pytest.mark.slow
@pytest.mark.parametrize("columns", [60, 80, 120, 200])
def test_no_line_is_wider_than_the_window(window, columns):
    """Long lines wrap at words, and a district stays in one piece."""
    window(columns)
    session = ConsoleHarness(
        "--players", 8, "--cast", "tenacious-delegates", "--auto", "--seed", 1, terminal=True
    )
    while session.state.round < 3:
        session.type("action", "info", session.sensible_line())
        if session.lines[-1] == CONFIRM:
            session.type("yes")
    session.type("help", "rules turn", "table", "who", "all")
    assert max(map(len, session.lines)) <= columns
    assert not [line for line in session.lines if line.lstrip().startswith(("[yellow", "[green"))]


def test_a_long_list_stands_in_columns(position):
    """The Lighthouse's deck takes far fewer rows than it has cards."""
    session = position(seat("Magician", gold=3, hand="Lighthouse"), terminal=True)
    reply = session.type("gold", "build 1")
    assert len([line for line in reply if ", cost: " in line]) < 25
    assert "2. Battlefield [red], cost: 3 x3" in "\n".join(reply)


@pytest.mark.parametrize(("key_at", "pauses"), [(None, 3), (2, 2)])
def test_auto_pauses_until_a_key_is_pressed(tmp_path, monkeypatch, key_at, pauses):
    """Each step that tells something gets time to be read, and a key skips to the decision."""
    waits = []

    def pause(_prompt, seconds):
        waits.append(seconds)
        return len(waits) == key_at

    monkeypatch.setattr(Prompt, "pause", pause)
    session = ConsoleHarness(
        "--load", scenario_file(tmp_path, seat("Warlord")), "--auto", terminal=True
    )
    assert (len(waits), session.console.asked) == (pauses, 0)
    assert 0.5 <= min(waits) <= max(waits) <= 2


@pytest.mark.parametrize("edition", ["classic", "2016"])
def test_the_blows_are_summed_up(position, edition):
    """After a lost turn, the next question comes with what happened meanwhile, once."""
    own = seat("Merchant", human=True, city="Tavern, Palace")
    session = position(own, seat("Assassin", human=True), seat("Warlord"), edition=edition)
    console, table = session.console, session.console.table
    since = [table.update(seat).told for seat in (0, 1)]
    session.type("merchant", "gold", "end", "next")

    def recap(seat, since):
        narrator = Narrator(console.info, console.names.reader, seat)
        return list(map(str, narrator.recap(table.update(seat, since).events)))

    assert recap(0, since[0]) == [
        "Since your last move: You were killed as the Merchant. Player 3 destroyed your "
        "Tavern [green1]."
    ]
    assert recap(1, since[1]) == recap(0, table.update(0).told) == []


def test_the_recap_stands_above_the_question(position):
    """It is shown at the first decision after the blow."""
    session = position(seat("Warlord", hand="Docks"), seat("Magician"), terminal=True)
    assert session.lines[-3:-1] == [
        "Since your last move: Player 2 swapped hands with you.",
        GATHER,
    ]


def test_a_cards_name_alone_suggests_building_it(position):
    """That is what someone who types it in their turn wants."""
    session = position(seat("King", hand="Castle"), terminal=True)
    assert session.type("gold", "castle")[0].endswith("Did you mean 'build Castle'?")


@pytest.mark.parametrize("moves", [["action seize 2 1"], ["action exchange 2 1 1"]])
def test_the_recap_leaves_out_your_own_moves(position, moves):
    """Paying for a district that you take is no blow from its owner."""
    name = "Marshal" if "seize" in moves[0] else "Diplomat"
    players = [seat(name, gold=5, city="Temple"), seat("King", gold=0, city="Manor")]
    session = position(*players, terminal=True, cast=[name], fill=False)
    reply = session.type(*moves)
    assert any("took over" in line for line in reply)
    assert not [line for line in reply if "Since your last move" in line]
