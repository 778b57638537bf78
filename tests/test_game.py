"""`Game`, as the public API promises it."""

import copy
import pickle

import pytest

from citadels import Card, Color, Game, IllegalMoveError, load_game, make_bot, save_game
from citadels.engine.cards import BuiltDistrict, City
from citadels.engine.cities import change_district
from citadels.lab.conformance.secrets import sight
from citadels.players.playout import play_out
from tests.helpers.positions import Seat, arrange


def play(game, moves):
    """Make the first move on offer, so many times."""
    for _ in range(moves):
        game.apply(game.advance().options[0])
    return game


def test_a_seed_fixes_the_game():
    """The same seed tells the same story, another seed or none tells another."""
    first, same, other, fresh = (play(Game.new(5, seed), 30).events for seed in (7, 7, 8, None))
    assert first == same
    assert other != first != fresh


def test_any_integer_type_is_the_same_seed():
    """NumPy's integers, say, deal what Python's do; what is no integer is refused."""

    class Seven:
        def __index__(self):
            return 7

    assert Game.new(Seven(), Seven()).view(0).dice == Game.new(7, 7).view(0).dice
    for arguments in ((4, "7"), (4, 7.0), ("4", 7)):
        with pytest.raises(TypeError):
            Game.new(*arguments)


def test_steps_and_decisions():
    """A game starts at a pause. `step` runs to the question, and then does nothing."""
    game = Game.new(4, 1)
    assert game.decision is None
    with pytest.raises(IllegalMoveError, match="No one is being asked"):
        game.apply("gold")
    assert game.step() == list(game.events[1:])
    assert (game.decision.seat, game.decision.question) == (game.view(0).crown, "pick")
    assert (game.step(), game.advance()) == ([], game.decision)


def test_a_move_as_text():
    """Case and spaces do not matter; `apply` gives what happened, or the reason why not."""
    table = arrange(king=Seat(hand=["Temple"])).play("king", "gold")
    assert [event.kind for event in table.game.apply(" BUILD  temple")] == ["build"]
    assert table.refusal("dance") == "'dance' is not among the moves on offer."


def test_a_move_from_another_edition():
    """It counts as this game's move of the same name, if that is on offer."""
    classic, modern = (
        arrange(edition, king=Seat(gold=9, hand=hand)).play("king", "gold").game
        for edition, hand in (("classic", ["Factory", "Temple"]), ("2016", ["Factory"]))
    )
    factory, temple, _ = classic.decision.options
    with pytest.raises(IllegalMoveError):
        modern.apply(temple)
    modern.apply(factory)
    assert modern.view(0).gold == 11 - 5


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_a_game_of_its_own(duplicate):
    """Playing it changes nothing in the original, which then goes the same way."""
    game = play(Game.new(4, 1), 10)
    told = list(game.events)
    twin = play(duplicate(game), 30)
    assert game.events == told
    assert play(game, 30).events == twin.events


def test_a_game_is_saved_not_pickled():
    """The refusal says what to use."""
    with pytest.raises(TypeError, match="save_game"):
        pickle.dumps(Game.new(4, 1))


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_is_not_there(seat):
    """It has no view."""
    with pytest.raises(IndexError, match="count from 0"):
        Game.new(4, 1).view(seat)


def twin_temples():
    """Give the Warlord's turn against two Temples, the second of them beautified."""
    table = arrange("2016", warlord=Seat(gold=3), king=Seat(city=["Temple", "Quarry", "Temple"]))
    game = table.play("warlord").game
    change_district(game.state, 1, 2, game.state.cities[1].districts[2]._replace(coins=1))
    return game


def test_each_options_text_names_it_alone():
    """The first copy of a district keeps its plain text, and a later one has its position too."""
    temples = [str(move) for move in twin_temples().decision.options if "Temple" in str(move)]
    assert temples == ["destroy 2 Temple", "destroy 2 Temple #3"]
    for text, left in zip(temples, [(5, 2), (1, 5)], strict=True):
        game = twin_temples()
        game.apply(text.upper())
        assert game.view(1).city.costs == left


def test_a_plain_text_still_means_the_first_copy_on_offer(tmp_path):
    """It does so where only a later copy is, and a saved game replays the very same move."""
    artist = Seat(gold=2, city=["Temple", "Quarry", "Temple"])
    game = arrange("2016", artist=artist).play("artist", "beautify Temple", "beautify Temple").game
    assert game.view(0).city.costs == (2, 5, 2)
    save_game(game, tmp_path / "a.json")
    loaded = load_game(tmp_path / "a.json")
    loaded.undo(0)
    assert loaded.view(0).city.costs == (2, 5, 1)


def test_a_tag_is_never_another_cards_name():
    """A deck may well have both `Hut` and `Hut #2`."""
    hut, namesake = Card("Hut", Color.RED, 1), Card("Hut #2", Color.RED, 1)
    city = City(tuple(map(BuiltDistrict, (hut, hut, namesake))))
    assert len({str(city.move("destroy", place)) for place in range(3)}) == 3


def played_for(moves, players=5):
    """Give a game of `normal` bots at a question some way in."""
    game, bot = Game.new(players, 3, cast="random"), make_bot("normal")
    for _ in range(moves):
        decision = game.advance()
        game.apply(bot.choose(game.view(decision.seat), decision.options))
    return game, game.advance()


@pytest.mark.parametrize("moves", [2, 31, 64])
def test_a_sampled_game_agrees_with_the_view(moves):
    """It has the same question and sight, and other secrets each time, by the seat's dice."""
    game, decision = played_for(moves)
    view, before = game.view(decision.seat), game.copy()
    samples = [view.sample_game() for _ in range(4)]
    for sample in samples:
        assert sample.decision == decision
        assert sight(sample, decision.seat) | {"dice": 0} == sight(game, decision.seat) | {
            "dice": 0
        }
    assert len({tuple(each.state.deck) for each in (game, *samples)}) == 5
    assert game.view(decision.seat).sample_game().state == samples[0].state
    assert (game.state, game.events) == (before.state, before.events)


def test_a_view_that_is_kept_samples_the_game_as_it_is_now():
    """A tournament hands a bot the same view at every move."""
    game, decision = played_for(0)
    view = game.view(decision.seat)
    view.sample_game()
    game.apply(decision.options[0])
    assert view.sample_game().view(view.seat).ranks == (decision.options[0].rank,)


def test_a_bot_can_sample_a_game_in_a_tournament_and_from_a_copy_of_its_view():
    """`play_out` makes views of its own, and these too give a real `Game`."""
    sampled = []

    class Sampling:
        def choose(self, view, options):
            sampled.append(copy.copy(view).sample_game())
            return make_bot("easy").choose(view, options)

    play_out(Game.new(4, 1).state, [Sampling(), *[make_bot("easy")] * 3])
    assert {(type(game), game.decision.seat) for game in sampled} == {(Game, 0)}


def test_a_sampled_game_can_be_undone_saved_and_finished(tmp_path):
    """It is a game like any other, whose save starts where it was sampled."""
    game, decision = played_for(2)
    sample = game.view(decision.seat).sample_game().copy()
    sample.apply(decision.options[0])
    sample.undo(decision.seat)
    assert sample.view(decision.seat).events == game.view(decision.seat).events
    play_out(sample.state, [make_bot("easy")] * 5)
    save_game(sample, tmp_path / "sample.json")
    assert load_game(tmp_path / "sample.json").result() == sample.result()


def test_a_view_has_the_events_as_its_seat_was_told_them():
    """Its own picks have their ranks, and the others' do not."""
    game, _ = played_for(31)
    assert game.view(1).events == tuple(filter(None, (each.seen_by(1) for each in game.events)))
    assert {each.seat for each in game.view(1).events if each.kind == "pick" and each.rank} == {1}
