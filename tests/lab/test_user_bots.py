"""Users' bots in a tournament: loading them, and reproducing their faults."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from citadels import InputError, load_game, make_bot
from citadels.common.errors import BotError
from citadels.common.setup import is_user_bot
from citadels.players.user_bots import load_user_bot
from citadels.storage.saves import load_seated
from tests.helpers.console_harness import run as run_citadels

BOT = """\
import random, sys

class Bot:
    calls = 0

    def choose(self, view, options):
        self.calls += 1
        {}
        return random.choice(options)
"""


def write_bot(line="pass", name="bot.py"):
    """Write a bot that runs `line`, and then plays at random."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(BOT.format(line))


def saved_failure():
    """Find the save that a tournament left."""
    (save,) = Path().glob("failed-game-*.json")
    return save


def play_on(save):
    """Play a save on, with new bots of the names that it holds."""
    seated = load_seated(save)
    bots = [load_user_bot(n) if is_user_bot(n) else make_bot(n) for n in seated.bots]
    while decision := seated.game.advance():
        view, options = seated.game.view(decision.seat), decision.options
        seated.game.apply(bots[decision.seat].choose(view, options) if options[1:] else options[0])


def test_file_and_module_play_alike(tournament):
    """The same code gives the same games, however it is named, and however many jobs play it."""
    write_bot(name="my bots/lucky.py")
    write_bot(name="shelf/lucky.py")
    results = [
        json.loads(tournament(f"--bots '{name}',easy --games 4 --json --jobs {jobs}").out)["bots"]
        for name, jobs in [("my bots/lucky.py:Bot", 1), ("shelf.lucky:Bot", 2)]
    ]
    assert [bots[0].pop("name") for bots in results] == ["my bots/lucky.py:Bot", "shelf.lucky:Bot"]
    assert results[0] == results[1]


def test_nothing_carries_over_between_games(tournament):
    """Globals, class attributes, `random` and NumPy's generator all start afresh in each game."""
    Path("bot.py").write_text(
        "import random, numpy\n"
        "seen = []\n"
        "class Bot:\n"
        "    def __init__(self):\n"
        "        self.luck = random.randrange(99)\n"
        "    def choose(self, view, options):\n"
        "        seen.append(numpy.random.randint(99))\n"
        "        return options[(sum(seen) + self.luck) % len(options)]\n"
    )
    options = "--bots bot.py:Bot,easy --games 6"
    assert tournament(options) == tournament(f"{options} --jobs 2")


def test_what_a_bot_prints_leaves_the_json_clean(tournament):
    """It goes to standard error. The bot may also answer with an option's text."""
    write_bot("print('thinking'); return str(options[0]).upper()")
    run = tournament("--bots bot.py:Bot,easy --games 1 --json")
    assert json.loads(run.out)["games"] == 1
    assert "thinking" in run.err


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero"),
        ("sys.exit()", "raised SystemExit"),
        ("return None", "picked an illegal move: None is not among 'pick "),
        ("return 'gold'", "picked an illegal move: 'gold' is not among"),
        ("return view.rules.deck[0].move('build')", "picked an illegal move: 'build "),
    ],
)
@pytest.mark.slow
def test_fault_is_saved_where_it_happens(tournament, fault, report):
    """The report names the bot's line, and the save's next decision fails in the same way."""
    write_bot(f"if view.round == 3 and random.random() < 0.5 and view.question == 'pick': {fault}")
    run = tournament("--bots easy,bot.py:Bot,normal --games 9")
    assert run.status == 1
    assert f"failed: The bot 'bot.py:Bot' {report}" in run.err
    assert "bot.py, line " in run.err
    game = load_game(saved_failure())
    decision = game.decision
    with pytest.raises(BotError) as again:
        load_user_bot("bot.py:Bot").choose(game.view(decision.seat), decision.options)
    assert str(again.value) in run.err
    assert shlex.split(run.err.splitlines()[-1]) == [
        *("citadels", "--load", str(saved_failure())),
        *("--bots", ",".join(load_seated(saved_failure()).bots)),
    ]


def test_fault_of_memory_is_saved_from_the_deal(tournament):
    """A new bot would not fail at that position, so the save holds the whole way there."""
    write_bot("assert self.calls < 20, view.round")
    run = tournament("--bots normal,bot.py:Bot")
    assert "the save starts at the deal" in run.err
    with pytest.raises(BotError) as again:
        play_on(saved_failure())
    assert str(again.value) in run.err


def test_fault_that_does_not_come_again_says_so(tournament):
    """A bot that depends on the world outside is not promised to fail."""
    Path("once").touch()
    write_bot("import os; os.path.exists('once') and view.round == 2 and os.remove('once') + 1")
    assert "did not happen in a second try" in tournament("--bots bot.py:Bot,easy").err
    assert load_game(saved_failure()).view(0).round == 2


def test_fault_of_a_plugin_is_saved_too(tournament, own_cards):
    """The report names the plugin's line, and the option that the save needs."""
    own_cards.plugin.write_text(own_cards.plugin.read_text().replace("(3)", "(3 // 0)"))
    run = tournament("--bots random --plugin banker.py --cast banker")
    assert "ZeroDivisionError" in run.err
    assert "line 11" in run.err
    assert run.err.endswith(" --plugin banker.py\n")
    with pytest.raises(InputError, match="ZeroDivisionError"):
        play_on(saved_failure())


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("bot.py", "", "FILE.py:Class or module:Class"),
        ("gone.py:Bot", "", "gone.py"),
        ("no_such_module:Bot", "", "No module named 'no_such_module'"),
        ("bot.py:Bott", "class Bot: pass", "has no class 'Bott'. Did you mean 'Bot'?"),
        ("bot.py:Bot", "class Bot: pass", "needs a method choose(view, options)"),
        ("bot.py:Bot", "\nclass Bot(:", "bot.py, line 2: class Bot(:"),
        ("bot.py:Bot", "raise SystemExit('\\x1b[2J')", "SystemExit: \ufffd[2J"),
        ("bot.py:Bot", "class Bot:\n def __init__(self, x): ...\n choose = max", "argument: 'x'"),
    ],
)
def test_bot_that_cannot_load(tournament, name, code, cause):
    """It is refused before any game, with the cause and status 2."""
    Path("bot.py").write_text(code)
    run = tournament(f"--bots {name},easy")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_signal_is_no_fault_of_the_bot(tournament):
    """A SIGTERM that arrives while the bot thinks ends the program, and leaves no save."""
    write_bot("import signal; signal.raise_signal(signal.SIGTERM)")
    assert tournament("--bots bot.py:Bot,easy").status == 143
    assert not list(Path().glob("failed-*"))


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("ending", "report"),
    [
        ("sys.exit(255)", "raised SystemExit: 255"),
        ("raise __import__('asyncio').CancelledError", "raised CancelledError"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("view.city.value = 99", "raised AttributeError: City.value"),
        ("__import__('os')._exit(0)", "ended its process (exit status 0)"),
        ("__import__('os').abort()", "ended its process (SIGABRT)"),
        ("__import__('ctypes').string_at(0)", "ended its process (SIGSEGV)"),
        ("__import__('os')._exit(1)", "ended its process (exit status 1)"),
        ("input()", "raised EOFError"),
        ("sum(iter(int, 1))", "took more than 2 s for a move"),
    ],
)
def test_however_a_bot_ends_the_result_so_far_is_kept(tournament, ending, report, jobs):
    """The games before it have their standings and rows, and a save stands at its decision."""
    write_bot(f"if view.gold > 9: {ending}")
    run = tournament(f"--bots bot.py:Bot,easy --json --csv a.csv --jobs {jobs} --move-time 2")
    games = json.loads(run.out)["games"]
    assert (run.status, games) == (1, len(Path("a.csv").read_text().splitlines()) - 1)
    assert f"Game {games + 1} failed: The bot 'bot.py:Bot' {report}" in run.err
    line = "bot.py, line 8: if view.gold" if "raised" in report else 'bot.py", line 8 in choose'
    assert (line in run.err) == ("_exit" not in ending)
    game = load_game(saved_failure())
    assert game.view(game.decision.seat).gold > 9


def test_a_bot_that_ends_its_process_as_it_loads(tournament):
    """That is no quiet success."""
    Path("bot.py").write_text("import os; os._exit(0)")
    run = tournament("--bots bot.py:Bot,easy")
    assert (run.status, "A worker process died (exit status 0)" in run.err) == (1, True)


def test_native_output_and_another_folder_spoil_nothing(tournament, tmp_path):
    """At import or in a move, it goes to standard error, and the files land where asked."""
    Path("away").mkdir()
    write_bot("os.write(1, b'thinking'); assert os.path.exists('../bot.py')")
    start = f"import os; os.write(1, b'loading'); os.chdir({str(tmp_path / 'away')!r})\n"
    Path("bot.py").write_text(start + Path("bot.py").read_text())
    run = tournament("--bots bot.py:Bot,easy --games 2 --json --csv a.csv")
    assert json.loads(run.out)["games"] == 2
    assert ("loading" in run.err, "thinking" in run.err) == (True, True)
    assert (tmp_path / "a.csv").exists()


def test_a_bots_own_files_are_closed_in_good_order(tournament):
    """What a module has written, but not flushed, is on disk after a full run."""
    Path("diarist.py").write_text("diary = open('diary', 'w')\n" + BOT.format("diary.write('x')"))
    assert tournament("--bots diarist:Bot,easy --games 1").status == 0
    assert Path("diary").read_text().startswith("xxx")


@pytest.mark.parametrize("command", ["tournament --bots bot.py:Bot,easy", "--players 2 --humans 0"])
def test_ctrl_c_stops_a_bot_that_catches_everything(command):
    """In a tournament and at the prompt alike."""
    target = "getppid" if "tournament" in command else "getpid"
    Path("bot.py").write_text(
        "import os, time\n"
        "class Bot:\n"
        "    def choose(self, view, options):\n"
        "        try:\n"
        f"            os.kill(os.{target}(), 2), time.sleep(5)\n"
        "        except BaseException:\n"
        "            return options[0]\n"
    )
    options = [] if "tournament" in command else ["--bots", "bot.py:Bot", "--auto"]
    done = run_citadels(*command.split(), *options)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)


def test_a_save_at_the_prompt_lands_where_it_was_asked(tmp_path):
    """The bot's change of folder is its own."""
    Path("away").mkdir()
    write_bot(f"__import__('os').chdir({str(tmp_path / 'away')!r})")
    run_citadels("--players", 4, "--humans", 0, "--bots", "bot.py:Bot", typed="t\nt\nsave a.json\n")
    assert (tmp_path / "a.json").exists()


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "soon"])
def test_a_bad_move_time(tournament, seconds):
    """It is refused with its range."""
    refusal = tournament(f"--move-time={seconds}")
    assert (refusal.status, "seconds from 0.001" in refusal.err) == (2, True)


def test_a_stopped_bot_clears_up_and_leaves_no_process(tmp_path):
    """After Ctrl-C its `atexit` runs, and what it started lets go of the output."""
    Path("learner.py").write_text(
        "import atexit, os, pathlib, subprocess, time\n"
        "atexit.register(pathlib.Path('model').touch)\n"
        "class Bot:\n"
        "    def choose(self, view, options):\n"
        "        subprocess.Popen(['sleep', '600']), os.kill(os.getppid(), 2), time.sleep(600)\n"
    )
    done = run_citadels("tournament", "--bots", "learner:Bot,easy")
    assert (done.returncode, done.stderr) == (130, "Stopped after 0 of 1,000 games.\n")
    assert Path("model").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux signals a parent's death")
def test_a_bot_in_native_code_ends_with_a_killed_parent():
    """The output closes only when the worker, which shares it, is gone too."""
    Path("bot.py").write_text(
        "import ctypes, itertools, os, signal\n"
        "class Bot:\n"
        "    def choose(self, view, options):\n"
        "        signal.alarm(60)\n"
        "        kill = map(ctypes.PyDLL(None).kill, [os.getppid()], [9])\n"
        "        sum(itertools.chain(kill, iter(int, 1)))  # Never frees the interpreter lock.\n"
    )
    command = [sys.executable, "-m", "citadels", "tournament", "--bots", "bot.py:Bot,easy"]
    done = subprocess.run(command, capture_output=True, timeout=30, check=False)
    assert (done.returncode, done.stderr) == (-9, b"")


def test_a_script_needs_no_main_guard():
    """A worker does not run the calling script again."""
    write_bot()
    Path("script.py").write_text(
        "from citadels.__main__ import main\n"
        "print('once')\n"
        "main('tournament --bots bot.py:Bot,easy --games 2 --jobs 2 --seed 1'.split())\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, timeout=60)
    assert (done.stdout.splitlines()[:2], done.stderr) == ([b"once", b"2 games, seed 1"], b"")
