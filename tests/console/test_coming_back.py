"""Starting without flags, rematches, retries, replays, the daily game and the puzzles."""

import re
from datetime import date, timedelta

import pytest

from citadels import load_game
from citadels.common.record.profiles import profiles
from citadels.common.table import digest
from citadels.puzzles.collection import all_puzzles
from citadels.storage.records import write_position
from citadels.table.daily import daily_game
from tests.helpers.console_harness import ConsoleHarness, scenario_file, seat

EASY = ("--players", 4, "--bots", "easy", "--auto")

pytestmark = pytest.mark.usefixtures("little_effort")


def bots(session):
    """List who plays each seat."""
    return [each.name or each.bot for each in session.console.table.seats()]


@pytest.mark.parametrize(
    "line",
    [
        "--players 3 --bots easy --names 'Ann Lee'",
        'citadels --players=3 --bots easy --names "Ann Lee"',
        ".venv/bin/citadels 3 --bots easy --names 'Ann Lee'",
        "python3 -m citadels --players 3 --bots easy --names 'Ann Lee' --plain",
    ],
)
def test_the_opening_question_takes_options(line):
    """With or without the program's name, on top of those that it was started with."""
    session = ConsoleHarness("--edition", "2016")
    session.type(line)
    assert (bots(session), session.console.info.edition) == (["Ann Lee", "easy", "easy"], "2016")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--players x", "invalid int value"),
        ("--plaers 4", "Did you mean '--players'?"),
        ("--players 4 --bots 'easy", "never closes"),
        ("--players 4 --cast queen --bots hard", "at least 5 players"),
        ("--load nowhere.json", "no such file"),
        ("--help", "usage: citadels"),
    ],
)
def test_a_bad_line_of_options_changes_nothing(line, cause):
    """The cause is told, and the question is put again."""
    session = ConsoleHarness()
    assert cause in "\n".join(session.type(line))
    session.type("4")
    assert bots(session) == [None, "normal", "normal", "normal"]


def test_options_without_a_size_are_kept_for_the_answer():
    """And the tutorial's own line starts a game."""
    session = ConsoleHarness()
    session.type("--bots easy", "5")
    assert bots(session) == [None, *["easy"] * 4]
    [advised] = [
        line for line in ConsoleHarness().feed("tutorial", *["skip"] * 5) if "run: " in line
    ]
    assert "Choose your character. Available characters:" in ConsoleHarness().type(
        advised.split("run: ")[1]
    )


def test_new_through_a_pipe():
    """Answers may be shortened, a wrong one is asked again, and `back` goes back."""
    session = ConsoleHarness("--seed", 1)
    answers = ("", "9", "3", "h", "back", "easy", "2016", "vic", "Ann,Bo,Cy,Di", "Bo", "")
    reply = session.feed("new", *answers)
    assert "That is 4 people, and the table has 3 seats." in reply
    twin = ConsoleHarness("--seed", 1, "--players", 3, "--cast", "vicious-nobles")
    assert bots(session) == ["Bo", "easy", "easy"]
    assert write_position(session.game.history.start) == write_position(twin.game.history.start)
    assert "Nothing was set up." in session.feed("new", "back")
    assert bots(session) == ["Bo", "easy", "easy"]


def test_again_keeps_the_set_up_and_again_same_the_deal():
    """A random cast is drawn afresh, and a script gets the same rematch every time."""

    def deals():
        session = ConsoleHarness(*EASY, "--seed", 1, "--cast", "random", "--names", "Ann")
        starts = [session.game.history.start]
        for line in ("again same", "again"):
            assert "Starting Citadels with 4 players..." in session.type(line)
            assert (bots(session), session.console.now.auto) == (["Ann", *["easy"] * 3], True)
            starts.append(session.game.history.start)
        return [(start.rules.characters, write_position(start)) for start in starts]

    first, same, other = deals()
    assert (same == first, other[0] == first[0], other[1] == first[1]) == (True, False, False)
    assert deals()[2] == other


def test_again_after_a_load_keeps_the_games_own_cards(tmp_path):
    """Whatever the command line's were."""
    ConsoleHarness("--players", 5, "--cast", "cunning-agents").type(f"save {tmp_path / 'a'}")
    session = ConsoleHarness("--load", tmp_path / "a")
    assert "Cast: Witch, Blackmailer" in "\n".join(session.type("again"))
    assert "no game to play again" in ConsoleHarness().type("again")[0]


def test_a_card_may_start_like_an_errand(tmp_path):
    """`new town` answers the question, and does not open the set-up."""
    (tmp_path / "deck.csv").write_text("name,qty,color,cost\nNew Town,40,red,1\n")
    session = ConsoleHarness(*EASY, "--seed", 1, "--cards", tmp_path / "deck.csv")
    while not session.offers().offered("cards"):
        session.type(session.sensible_line())
    assert "You chose card New Town [red1]" in session.type("cards", "new town")


def test_a_purple_card_shows_its_text_where_it_is_chosen(position):
    """In a terminal: when drawn, in the hand, and as a target."""
    players = seat("Warlord", gold=9), seat("King", city="Library")
    session = position(*players, terminal=True)
    session.state.deck.sort(key=lambda card: card.name != "Great Wall")
    for line, card in (("cards", "Great Wall"), ("great", "Great Wall"), ("action", "Library")):
        assert any(re.match(rf"  {card} \[purple\d\]: ", each) for each in session.type(line))


@pytest.mark.slow
def test_retry_goes_back_to_a_costly_decision(data_home):
    """The review shows that position, and the finished game stays as it was."""
    session = ConsoleHarness(*EASY, "--seed", 2, terminal=True)
    assert "finished game" in session.type("retry 1")[0]
    session.finish()
    review, table = session.type("review"), session.console.table
    verdicts = table.review(0).verdicts
    assert sum("Gold Hand City" in line for line in review) == len(verdicts) > 1
    [finished] = data_home.glob("autosaves/citadels/finished-*")
    before = finished.read_bytes()
    assert "to go back to" in session.type("retry 9")[0]
    for number in (2, 1):
        session.type(f"retry {number}")
        now = session.console.look(0)
        assert (now.position, now.question) == (
            verdicts[number - 1].position,
            verdicts[number - 1].question,
        )
    session.finish()
    assert (finished.read_bytes(), table.is_over()) == (before, True)
    assert [played.unrated for played in profiles()[0].history] == ["a chosen deal", "a retry"]


def test_a_replay_gives_hints_and_can_be_taken_over(citadels, tmp_path):
    """The hint names what was played, and `play` goes on from the position shown."""
    session = ConsoleHarness(*EASY, "--seed", 2)
    first_pick = session.finish()[0]
    session.type(f"save {tmp_path / 'a'}")
    typed = ["hint", "round 3", "all", "play", "all", f"save {tmp_path / 'b'}"]
    _, lines, errors = citadels("replay", tmp_path / "a", typed=typed)
    assert f"Round 1, in the selection, Player 1 was asked, and played: {first_pick}" in lines
    assert "The coach suggests, with your chance to win if you play on as it would:" in lines
    assert (load_game(tmp_path / "b").view(0).round, errors) == (3, "")
    assert len({line for line in lines if line.startswith("Player 2: cards=")}) == 1
    assert "over here" in citadels("replay", tmp_path / "a", "--auto", typed=["play"])[1][-1]


def test_an_unfinished_replay_keeps_the_other_seats_closed(citadels, tmp_path):
    """A hint for one, or its seat, would show its hand."""
    ConsoleHarness(*EASY, "--seed", 2).type(f"save {tmp_path / 'a'}")
    lines = citadels("replay", tmp_path / "a", typed=["hint 2", "play 2"])[1]
    assert [line.startswith("Until a game is over") for line in lines[-2:]] == [True, True]


def test_the_daily_game_never_changes():
    """These are the deals of one week, for every release."""
    week = [daily_game(date(2026, 1, 5) + timedelta(days)) for days in range(7)]
    dealt = [
        [each.bots, [c.name for c in state.rules.characters], write_position(state)]
        for each in week
        for state in [each.game.state]
    ]
    assert (len({digest(each) for each in dealt}), digest(dealt)) == (7, "07c1804a0d0730e50dd68281")


@pytest.mark.slow
def test_the_daily_game_ends_with_a_line_to_share(citadels):
    """Also after a quit and `--continue`, but not in a second go."""
    citadels("daily", "--date", "2026-01-05", "--auto")
    session = ConsoleHarness("--continue")
    session.finish()
    share = r"Citadels daily 2026-01-05: \d\w\w of 4, \d+ points \([+-]\d+\) in \d+ rounds"
    assert re.fullmatch(share, session.lines[-1])
    session.type("again same")
    session.finish()
    assert session.lines[-1].startswith("Congratulations")
    assert citadels("daily", "--date", "2026-13-01")[0] == 2


def test_the_puzzles_are_listed(citadels):
    """A numbered line for each, and a refusal for any other number."""
    lines = citadels("puzzle", "--list")[1]
    assert [line.split(".")[0] for line in lines] == [str(n + 1) for n in range(len(all_puzzles()))]
    assert citadels("puzzle", len(lines) + 1)[0] == 2


def play_line(session, moves):
    """Type a puzzle's moves, given as options' ids."""
    for move in moves:
        offers = session.offers()
        reply = session.type(offers.command(offers.by_id[move]) if move != "end" else "end")
        if "anyway?" in reply[-1]:
            reply = session.type("yes")
    return "\n".join(reply)


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", all_puzzles(), ids=lambda puzzle: str(puzzle.number))
def test_each_puzzle_at_the_prompt(puzzle):
    """The obvious line is not solved. After a retry, the answer as it is printed is."""
    session = ConsoleHarness()
    session.type(f"puzzle {puzzle.number}")
    assert "Not solved" in play_line(session, puzzle.obvious)
    session.type("retry")
    assert "Solved!" in play_line(session, puzzle.solution)
    answer = [line.strip() for line in session.type("answer")[1:]]
    session.type("retry")
    for line in answer:
        if session.offers() is not None and (line != "done" or session.offers().offered("done")):
            reply = session.type(line)
    assert "That is the answer." in "\n".join(reply)


def test_a_terminal_remembers_the_solved_puzzles(data_home):
    """The next one opens by itself. A pipe leaves no record, and no puzzle is autosaved."""
    for terminal in (False, True):
        session = ConsoleHarness(terminal=terminal)
        session.type("puzzle")
        play_line(session, all_puzzles()[0].solution)
        assert [each.puzzles for each in profiles()] == [(1,)] * terminal
    session = ConsoleHarness()
    assert session.type("puzzle")[0].startswith("Puzzle 2.")
    assert session.type("puzzle list")[0].endswith("(solved)")
    assert not list(data_home.glob("autosaves/*/*.json"))


def test_a_scenario_can_be_played_again(tmp_path):
    """`again same` starts it afresh."""
    session = ConsoleHarness("--load", scenario_file(tmp_path, seat("Assassin", gold=7)), "--auto")
    session.type("none", "gold", "again same")
    assert session.state.gold[0] == 7


def test_options_after_a_game_keep_its_size():
    """They start the next game at once."""
    session = ConsoleHarness("--players", 3, "--humans", 0, "--bots", "easy", "--auto")
    session.type("--bots random")
    assert bots(session) == [None, "random", "random"]


def test_being_bewitched_is_summed_up(tmp_path):
    """Like any other blow."""
    players = seat("Witch", human=True), seat("King", human=True)
    session = ConsoleHarness("--load", scenario_file(tmp_path, *players, cast=["Witch"]), "--auto")
    session.type("gold", "king")
    update = session.console.table.update(1, since=0)
    [recap] = session.console._narrator(update).recap(update.events)
    assert str(recap) == "Since your last move: The Witch caught you as the King."
