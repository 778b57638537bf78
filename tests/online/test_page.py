"""What the server gives the page: its files, words, practice, saves and records."""

import json
import re
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from unittest.mock import patch

import pytest
from anyio import to_thread

from citadels.common.record.profiles import profiles
from citadels.online import cli
from citadels.online.server import running, thinking
from citadels.online.server.page import routes, saves
from citadels.presenting.lessons import LESSONS
from citadels.puzzles.collection import all_puzzles
from citadels.table.daily import daily_sitting
from tests.console.desk import seat
from tests.online.hall import thinking_here
from tests.online.sockets import opened_on
from tests.online.test_games import KINGS_TURN, finished_table
from tests.terminal import ROOT

ANN = {"device": "a" * 32, "name": "Ann"}


def fetch(address, body=None):
    """Give a response, whatever its status."""
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, body)
    except urllib.error.HTTPError as error:
        return error


def ask(server, errand, file=None, **fields):
    """Make one of the page's requests, and give its answer or refusal."""
    with fetch(f"{server}/page/{errand}", file or json.dumps(fields).encode()) as response:
        return json.load(response)


@pytest.fixture
def server(serve):
    """Start a server without workers."""
    with thinking_here():
        yield serve()


def attempt(server, kind, number, *moves, **more):
    """Play a lesson or a puzzle."""
    tried = {"kind": kind, "number": number, "moves": moves, **more}
    return ask(server, "attempt", person=ANN, attempt=tried)


def test_the_page_has_a_strict_policy_and_versioned_files(server):
    """The page itself is never cached, and an old address or a path outside it gives nothing."""
    with fetch(f"{server}/ABC234") as page:
        policy, html = page.headers["Content-Security-Policy"], page.read().decode()
        assert page.headers["Cache-Control"] == "no-cache"
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    [script] = re.findall(r'src="(/static/\w+)/main.js"', html)
    with fetch(f"{server}{script}/main.js") as file:
        assert file.headers.get_content_type() == "text/javascript"
        assert "immutable" in file.headers["Cache-Control"]
    for path in (
        "/static/0/main.js",
        f"{script}/../web/main.js",
        f"{script}/index.html",
        "/nonsense",
    ):
        with fetch(server + path) as missing:
            assert missing.status == 404


def test_the_menu_and_the_rules_are_the_terminals(server):
    """The lessons, the puzzles, the casts and every ruling."""
    menu, rules = ask(server, "menu"), dict(ask(server, "rules"))
    assert menu["lessons"] == [lesson.title for lesson in LESSONS]
    assert len(menu["puzzles"]) == len(all_puzzles())
    assert [value for value, _ in menu["casts"]["classic"]] == ["usual", "queen"]
    assert rules["Rulings of the classic edition"][0].startswith("R1.")


def test_a_door_counts_wrong_codes(serve):
    """So it is no way round the limit on guessing."""
    server = serve(wrong_codes_a_minute=2)
    link = opened_on(server, name="Ann", players=4)
    door = ask(server, "door", code=link.code)
    assert (door["people"], door["free"], door["only_here"]) == (["Ann"], 3, True)
    reasons = [ask(server, "door", code=code)["reason"] for code in ("B", "C", link.code)]
    assert reasons == ["code", "code", "flood"]


def test_errands_are_limited(serve):
    """Past the limit they are refused."""
    server = serve(errands_a_minute=2)
    assert ["reason" in ask(server, "menu") for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_a_lesson_ends_with_its_round(server, number):
    """Whatever is played, there is a tip at the start and the moral at the end."""
    moves, progress = [], attempt(server, "lesson", number)
    assert progress["tip"]
    while question := progress["scene"]["update"]["question"]:
        ids = [option["id"] for option in question["options"]]
        moves.append(next((each for each in ("gold", "end") if each in ids), ids[0]))
        progress = attempt(server, "lesson", number, *moves)
    assert progress["verdict"][1] == LESSONS[number - 1].moral
    assert progress["scene"]["update"]["position"]["round"] == 1


def test_a_puzzle_counts_only_unaided(server):
    """The answer is given only to an attempt that is then spoilt."""
    puzzle = all_puzzles()[0]
    assert attempt(server, "puzzle", 1)["answer"] == []
    shown = attempt(server, "puzzle", 1, *puzzle.solution, spoilt=True)
    assert (len(shown["answer"]), shown["solved"], profiles()) == (len(puzzle.solution), False, [])
    assert attempt(server, "puzzle", 1, *puzzle.solution)["verdict"][0].startswith("Solved!")
    assert ask(server, "record", **ANN)["profile"]["puzzles"] == [1]


def test_a_puzzle_ends_though_there_is_no_room_for_its_record(serve, monkeypatch):
    """Its verdict then says so."""
    monkeypatch.setattr(routes, "is_loopback", lambda _address: False)
    with thinking_here():
        verdict = attempt(serve(records=0), "puzzle", 1, *all_puzzles()[0].solution)["verdict"]
    assert (verdict[0][:7], verdict[1]) == ("Solved!", "This server keeps 0 records at most.")


@pytest.mark.parametrize(
    ("errand", "fields", "cause"),
    [
        ("attempt", {"kind": "lesson", "number": 0}, "from 1 to 5"),
        ("attempt", {"kind": "puzzle", "number": 999}, "no puzzle"),
        ("attempt", {"kind": "lesson", "number": 1, "moves": ["fly"]}, "fly"),
        ("attempt", {"kind": "lesson", "number": 1, "moves": ["gold"] * 101}, "length"),
        ("upload", {"file": b"\0\1\2" * 9}, "binary file"),
        ("upload", {"file": b" " * 2**20 + b"{}"}, "at most 1 MiB"),
        ("round", {"save": "[]"}, "that file"),
        ("review", {"save": json.dumps(KINGS_TURN), "seat": 0}, "waits for the game's end"),
        ("record", {"device": "../../etc"}, "device"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_refused_with_the_cause(server, errand, fields, cause):
    """Nothing of it reaches a traceback."""
    fields = {"person": ANN, "attempt": fields} if errand == "attempt" else fields
    assert cause in ask(server, errand, **fields)["message"]


def test_a_save_is_cut_into_rounds(server):
    """Together they tell each event once, and an unfinished game shows no other hand."""
    file = (ROOT / "saves" / "save-graveyard.json").read_bytes()
    upload = ask(server, "upload", file)
    rounds = [
        ask(server, "round", save=upload["save"], round=n + 1) for n in range(upload["round"])
    ]
    updates = [step["update"] for each in rounds for step in each["steps"]]
    told = [
        n for each in updates for n in range(each["since"], each["since"] + len(each["events"]))
    ]
    assert told == list(range(len(told))) != []
    hands = {
        at for each in updates for at, p in enumerate(each["position"]["players"]) if p["hand"]
    }
    assert hands == {0}


def test_a_review_tells_how_far_it_has_come(server, hall, little_effort, monkeypatch):
    """The page asks by its ticket while the worker thinks, and no longer finds it afterwards."""
    (ann,) = hall.table(humans=1, players=4, bots=["easy"], seed=1)
    hall.play([ann])
    halfway, asked, report = threading.Event(), threading.Event(), saves.report

    def waiting(gauge, finished):
        found = report(gauge, finished)
        halfway.set()
        asked.wait(30)
        return found

    async def in_a_thread(work, *arguments, **_options):
        return await to_thread.run_sync(work, *arguments)

    monkeypatch.setattr(saves, "report", waiting)
    save = ann.latest("result")["save"]
    with patch.object(thinking.to_process, "run_sync", in_a_thread), ThreadPoolExecutor(1) as pool:
        pool.submit(ask, server, "review", save=save, seat=0, ticket="mine")
        assert halfway.wait(60)
        done = [ask(server, "reviewed", ticket=ticket) for ticket in ("mine", "another's")]
        asked.set()
    assert [*done, ask(server, "reviewed", ticket="mine")] == [100, 0, 0]


def test_a_review_names_its_moves(server, hall, little_effort):
    """It has the chances, the costliest decisions and everyone's picks."""
    ann, bo = hall.table(humans=2, players=2, seed=3)
    hall.play([ann, bo])
    report = ask(server, "review", save=ann.latest("result")["save"], seat=0)
    assert report["chances"][0][0] == report["picks"][0]["round"] == 1
    assert {slip["better"]["label"][0].isupper() for slip in report["slips"]} == {True}


def test_another_machines_record_is_its_own(serve, hall, monkeypatch):
    """It is not the machine's, nor another device's of that name. There are only so many."""
    monkeypatch.setattr(routes, "is_loopback", lambda _address: False)
    server, account = serve(records=1), finished_table(hall)[0].latest("result")["account"]
    other = ANN | {"device": "b" * 32}
    assert "is in the record" in ask(server, "played", person=ANN, account=account, seat=0)[0]
    assert ask(server, "record", **ANN)["profile"]["wins"] == 1
    assert (ask(server, "record", **other)["profile"], profiles()) == (None, [])
    assert ask(server, "played", person=other, account=account, seat=1)["reason"] == "busy"


@pytest.mark.parametrize("change", [{"points": 2**70}, {"bot": "hard"}, {"name": "x" * 10_000}])
def test_a_false_account_cannot_damage_a_record(server, hall, change):
    """It is refused."""
    account = finished_table(hall)[0].latest("result")["account"]
    account["finishes"][0] |= change
    assert (
        "not the account" in ask(server, "played", person=ANN, account=account, seat=0)["message"]
    )


def test_the_daily_game_ends_with_its_line(hall):
    """It has the terminal's deal and opponents. A rematch of it has no line."""
    opened = hall.open(daily="2026-03-02")
    ann = hall.greet("resume", opened.code, secret=opened.secret, words=True)
    assert [chair["bot"] for chair in ann.room["seats"]] == daily_sitting(date(2026, 3, 2)).bots
    for shared in (True, False):
        hall.play([ann])
        share = ann.latest("update")["words"]["share"]
        assert share.startswith("Citadels daily 2026-03-02: ") == shared
        ann.ask("again", same=True)


def test_words_come_only_when_asked_for(hall):
    """They name the moves, and say which cannot be undone."""
    ann, bo = hall.table(2, save=KINGS_TURN, name="Ann")
    words = ann.come_back(words=True).latest("update")["words"]
    assert "words" not in bo.latest("update")
    captions = {key: (each["label"], each["final"]) for key, each in words["captions"].items()}
    assert (captions["gold"], captions["cards"]) == (("Take gold", False), ("Draw cards", True))
    assert (words["names"][:2], words["unbuilt"][0]) == (
        ["Ann", "Player 2"],
        "Affordable; gather first.",
    )


def test_words_tell_when_undo_would_work(hall):
    """After a move that showed nothing, again after one undo of two, and after a restart."""
    ann = hall.table(2, save=KINGS_TURN)[0].come_back(words=True)

    def undoable():
        return ann.latest("update")["words"]["undoable"]

    told = [undoable()]
    for move in ("gold", "build Manor", None, None, "cards"):
        ann.move(move) if move else ann.ask("undo", version=ann.update["version"])
        told.append(undoable())
    hall.restart()
    ann = ann.come_back(words=True)
    assert [*told, undoable()] == [False, True, True, True, False, False, False]


@pytest.mark.parametrize(("options", "pages"), [((), 1), (("--no-browser",), 0)])
def test_serve_opens_its_page(monkeypatch, capsys, options, pages):
    """In a terminal that has a screen, unless it is told not to."""
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(cli, "on_terminal", lambda: True)
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(running.Server, "wait", lambda _server: None)
    cli.serve(["--port", "0", *options])
    assert opened == [capsys.readouterr().out.split()[2]] * pages


def test_a_label_says_what_is_paid_for(hall):
    """The Cardinal borrows from a player, for a district."""
    players = [
        seat("Cardinal", gold=0, hand="Manor, Keep"),
        seat("King"),
        seat("Merchant"),
        seat("Warlord"),
    ]
    save = {"scenario": 1, "edition": "2016", "cast": ["Cardinal"], "players": players}
    ann = hall.table(1, save=save)[0].come_back(words=True)
    hall.wait(1)
    ann.move("gold")
    captions = ann.latest("update")["words"]["captions"]
    assert captions["borrow 3 Manor"]["label"] == "Borrow from Player 3, to build the Manor"
