"""Every puzzle that ships is proved, can be played, and defeats the obvious."""

from collections import Counter
from typing import get_args

import pytest

from citadels import load_game, make_bot, save_game
from citadels.common.chance import Chance
from citadels.engine.knowledge.view import sampler_of
from citadels.players.playbook import HEURISTICS
from citadels.players.proof.solver import wins_by_force
from citadels.puzzles.collection import Difficulty, all_puzzles, game_of
from tools.mining.trials import Greedy, Scripted, play_round

pytestmark = pytest.mark.slow

every_puzzle = pytest.mark.parametrize("puzzle", all_puzzles(), ids=lambda p: str(p.number))


def worlds(puzzle, count):
    """Draw states that look to the puzzle's seat just like its own."""
    sampler, chance = sampler_of(game_of(puzzle).view(puzzle.seat)), Chance(puzzle.number)
    return [sampler.sample(chance) for _ in range(count)]


def test_the_set_is_large_graded_and_varied():
    """It runs from easy to hard, over both editions, several tables and many ideas."""
    puzzles = all_puzzles()
    assert [puzzle.number for puzzle in puzzles] == list(range(1, len(puzzles) + 1))
    grades = [get_args(Difficulty).index(puzzle.difficulty) for puzzle in puzzles]
    assert grades == sorted(grades)
    assert min(grades.count(grade) for grade in range(len(get_args(Difficulty)))) >= 10
    editions = Counter(puzzle.edition for puzzle in puzzles)
    assert min(editions["classic"], editions["2016"]) >= 20
    assert len({puzzle.players for puzzle in puzzles}) >= 5
    assert len({puzzle.theme for puzzle in puzzles}) >= 12
    assert len({puzzle.solution for puzzle in puzzles}) == len(puzzles)


@every_puzzle
def test_the_proof_holds_after_every_move_of_the_solution(puzzle):
    """So it does after each reply, up to the seat's win."""
    game, script = game_of(puzzle), Scripted(puzzle.solution)
    while (decision := game.advance()) is not None:
        assert wins_by_force(game.state, puzzle.seat)
        player = script if decision.seat == puzzle.seat else HEURISTICS
        game.apply(player.choose(game.view(decision.seat), decision.options))
    assert wins_by_force(game.state, puzzle.seat)
    assert game.result().winner == puzzle.seat


@every_puzzle
def test_the_solution_wins_in_other_worlds(puzzle):
    """The engine alone plays it out, with other hidden cards, against random and usual replies."""
    for world in worlds(puzzle, 12):
        for others in (make_bot("random"), HEURISTICS):
            trial = play_round(world, puzzle.seat, Scripted(puzzle.solution), others)
            assert (trial.won, trial.line) == (True, puzzle.solution)


@every_puzzle
def test_the_obvious_lines_fail(puzzle):
    """Neither the recorded line, nor the heuristics, nor building the dearest district wins."""
    start = game_of(puzzle).state
    players = (Scripted(puzzle.obvious), HEURISTICS, Greedy())
    recorded, *usual = [play_round(start, puzzle.seat, player) for player in players]
    assert recorded.line == puzzle.obvious
    assert puzzle.obvious in [trial.line for trial in usual]
    assert not any(trial.won for trial in (recorded, *usual))


@every_puzzle
def test_the_verdict_depends_only_on_what_the_seat_knows(puzzle):
    """Along a random line, with its draws, a world that looks the same is judged the same."""
    game, chance = game_of(puzzle), Chance(puzzle.number)
    start = game.state.round
    while (decision := game.advance()) is not None and game.state.round == start:
        game.apply(chance.choice(decision.options))
        if not game.over:
            world = sampler_of(game.view(puzzle.seat)).sample(chance)
            assert wins_by_force(world, puzzle.seat) is wins_by_force(game.state, puzzle.seat)


@every_puzzle
def test_its_game_can_be_undone_and_saved(puzzle, tmp_path):
    """The seat is asked at once, and the history opens in the turns, not at a selection."""
    game = game_of(puzzle)
    assert (game.decision.seat, game.view(puzzle.seat).players) == (puzzle.seat, puzzle.players)
    assert [event.kind for event in game.events] == ["turns"]
    game.apply(puzzle.solution[0])
    save_game(game, tmp_path / "puzzle.json")
    loaded = load_game(tmp_path / "puzzle.json")
    if not any(event.kind == "draw" for event in game.events):
        loaded.undo(puzzle.seat)
        assert list(map(str, loaded.decision.options)) == [
            str(option) for option in game_of(puzzle).decision.options
        ]
