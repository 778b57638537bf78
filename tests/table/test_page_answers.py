"""What the page is told away from a live table: its menus, verdicts, reviews and retries."""

import json
import re

import pytest

from citadels.catalog.new_game import RulesBuilder
from citadels.common.errors import InputError
from citadels.common.page import Attempt
from citadels.common.record.ratings import Rating, bot_ratings, updated_ratings
from citadels.engine.history import rewound
from citadels.game import Game
from citadels.players.roster import make_bot
from citadels.storage.records import SeatedGame, write_position
from citadels.storage.saves import read_seated, save_text
from citadels.table.levels import suited_level
from citadels.table.page import PAGE
from citadels.table.wizard import steps


def test_a_winner_climbs_from_easy_to_hard():
    """A newcomer who loses stays with the easy bots."""
    rating, met, bots = Rating(), [], bot_ratings("citadels")
    for _ in range(4):
        met.append(level := suited_level(rating))
        others = [bots.get(level, bots["raider"])] * 3
        rating = updated_ratings([rating, *others], [1, 2, 3, 4])[0]
    assert met == ["easy", "normal", "rivals", "hard"]
    assert suited_level(updated_ratings([Rating(), bots["easy"]], [2, 1])[0]) == "easy"


@pytest.mark.parametrize("players", range(2, 9))
def test_the_set_up_offers_only_what_is_true(players):
    """Each goal is the game's, and each cast can be dealt and has the characters that it names."""
    choices = json.loads(PAGE.menu(True))["sizes"][str(players)]
    for edition, _, note in choices["editions"]:
        assert note.startswith(f"{RulesBuilder(edition).rules(players, 0).goal} districts")
        for cast, _, note in choices["casts"][edition]:
            rules = RulesBuilder(edition, "" if cast == "usual" else cast).rules(players, 0)
            named = note.removesuffix("...").split(", ") if note.endswith("...") else []
            assert set(named) <= {character.name for character in rules.characters}
    assert ("cast" in [step.name for step in steps({"players": str(players)})]) == (players >= 5)


def test_the_pages_rules_cite_no_terminal():
    """No option, command or prompt."""
    assert re.findall(r"--\w+|Type '|'action|'citadels|prompt", PAGE.rules().decode()) == []


@pytest.mark.parametrize("content", [b"Buy milk", b"\0\1\2" * 9, b"[]"])
def test_a_refused_file_is_named(content):
    """Whatever is wrong with it."""
    with pytest.raises(InputError, match=r"'notes\.txt'"):
        PAGE.upload(content, "notes.txt")


def test_a_failed_puzzle_says_who_won():
    """And by how much."""
    moves = ()
    while not (tried := json.loads(PAGE.attempt(Attempt(kind="puzzle", number=1, moves=moves))))[
        "verdict"
    ]:
        ids = [option["id"] for option in tried["scene"]["update"]["question"]["options"]]
        moves += (next((each for each in ("gold", "end") if each in ids), ids[0]),)
    assert tried["failed"]
    assert re.fullmatch(r"\w+ won by \d+ points?, with \d+ to your \d+\.", tried["verdict"][1])


@pytest.fixture
def finished():
    """Give a game that two people have played badly."""
    game = Game.new(2, seed=3)
    while decision := game.advance():
        game.apply(make_bot("easy").choose(game.view(decision.seat), decision.options))
    return SeatedGame(game, [None, None], ["Ann", "Bo"])


@pytest.mark.slow
def test_another_seats_review_and_its_retry(finished, little_effort):
    """Nothing says "you". A retry has that very state, the deck included, and one person."""
    save = save_text(finished)
    report = json.loads(PAGE.review(save, 1, False, True, lambda _: None))
    told = [[move[key] for key in ("asked", "moves", "reason")] for move in report["costly"]]
    assert re.findall(r"(?i)\byours?\b|\byou\b", json.dumps([report["words"], told])) == []
    moment = report["costly"][0]["moment"]
    again = read_seated(json.loads(json.loads(PAGE.retry(save, 1, moment))), "")
    then, _ = rewound(finished.game.history, moment)
    assert write_position(again.game.state) == write_position(then)
    assert (again.bots, again.game.decision.seat) == (["normal", None], 1)
    with pytest.raises(InputError, match="no such decision"):
        PAGE.retry(save, 1, len(finished.game.history.moves))


@pytest.mark.slow
def test_a_bots_seat_has_no_retry(finished, little_effort):
    """Or its game would go into a person's record."""
    save = save_text(SeatedGame(finished.game, [None, "easy"]))
    report = json.loads(PAGE.review(save, 1, False, True, lambda _: None))
    assert {move["moment"] for move in report["costly"]} == {None}
    with pytest.raises(InputError, match="A bot played that seat"):
        PAGE.retry(save, 1, 0)
