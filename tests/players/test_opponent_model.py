"""The opponent model, which predicts the other players from what they have done in a game."""

from math import log
from statistics import fmean

import pytest

from citadels import Game, make_bot
from citadels.engine.events import Event
from citadels.engine.knowledge.view import all_cities, all_gold, all_hand_sizes
from citadels.engine.setup import mask_of
from citadels.players.heuristics.opponents import guesses_by
from citadels.players.trained.network import LARGEST, networks
from citadels.players.trained.opponent_model import AIM_FEATURES, PICK_FEATURES, OpponentModel
from citadels.players.trained.past_rounds import PastRound, past_rounds, pick_chances
from citadels.players.trained.pick_prior import PickPrior
from tests.helpers.bot_questions import NORMAL, selection
from tests.helpers.positions import Seat
from tools.bots.matches import Always

NETWORKS = networks("large-tables")


def positions(seed, bots):
    """Play a game, and stop before each move with that move."""
    game = Game.new(len(bots), seed)
    while decision := game.advance():
        chosen = bots[decision.seat].choose(game.view(decision.seat), decision.options)
        yield game, chosen
        game.apply(chosen)


def studied(view, levels=()):
    """Study a game so far."""
    model = OpponentModel(NETWORKS, view.players, view.seat, levels)
    model.study(view)
    return model


def bishop_expected(bots):
    """Give how much more seat 1 is expected to take the Bishop in round 7 than by the prior."""
    ratios = []
    for seed in range(6):
        view = next(game for game, _ in positions(seed, bots) if game.state.round == 7).view(0)
        known, by_prior = (
            studied(view).preferences(view)[1],
            PickPrior(NETWORKS).preference(view, 1),
        )
        ratios.append(known[5] / sum(known) / (by_prior[5] / sum(by_prior)))
    return fmean(ratios)


def test_a_favourite_pick_is_predicted():
    """A player who has taken the Bishop whenever it could is expected to take it again."""
    assert bishop_expected([NORMAL, Always(5), NORMAL, NORMAL]) > 3 * bishop_expected([NORMAL] * 4)


def test_a_player_is_expected_to_pick_like_the_others():
    """One and the same bot is expected to take the Bishop more where the other two always do."""
    among, apart = (bishop_expected([NORMAL, NORMAL, *[Always(rank)] * 2]) for rank in (5, 3))
    assert among > 1.5 * apart


@pytest.mark.parametrize("name", ["easy", "random"])
@pytest.mark.slow
def test_the_model_predicts_better_than_the_prior(name):
    """From round 5 on, the picks of a bot that it was not told of surprise it less."""
    gains = []
    for seed in range(3):
        for game, chosen in positions(seed, [NORMAL, *[make_bot(name)] * 3]):
            seat, question, options = game.decision
            if seat and question == "pick" and game.state.round >= 5:
                odds = studied(game.view(0)).pick_odds(game.view(seat), options)
                prior = PickPrior(NETWORKS).preference(game.view(0), seat)
                at_first = prior[chosen.rank] / sum(prior[option.rank] for option in options)
                gains.append(log(odds[options.index(chosen)] / sum(odds) / at_first))
    assert fmean(gains) > 0.05


def test_a_character_that_no_one_took_is_thought_to_have_lain_face_down():
    """Of two that were not shown, it is more likely the one that everyone would have liked."""
    table = selection(1, 3, 4, 5, 8, me=Seat(), other=Seat())
    table.game.state.face_up = mask_of((2, 7))
    then = table.view()
    first, preference = then.first_picker, [0, 1, 0, 1, 1, 1, 9, 0, 1]
    holders = {rank: (first + place) % 4 for place, rank in enumerate((1, 3, 4, 5))}
    last = holders[5]
    chances = pick_chances(PastRound(then, holders), {last: preference})[last]
    face_down = (1 / 2) / (1 / 2 + 1 / 10)  # The Merchant, by the chance of a Bishop either way.
    expected = {5: face_down / 2 + (1 - face_down) / 10, 6: (1 - face_down) * 0.9, 8: face_down / 2}
    assert {r: chance for r, chance in enumerate(chances) if chance} == pytest.approx(expected)


def test_at_a_full_table_the_last_pick_may_have_lain_face_down():
    """The last picker showed the Architect, so the one before may have been offered the Warlord."""
    then = next(positions(1, [NORMAL] * 7))[0].view(0)
    holders = {rank: (then.first_picker + rank - 1) % 7 for rank in range(1, 8)}
    chances = pick_chances(PastRound(then, holders), {holders[6]: [1.0] * 9})[holders[6]]
    assert chances[6:] == pytest.approx([0.5, 0.25, 0.25])


def test_characters_that_were_swapped_are_not_read_as_picks():
    """After a Theater's swap, only the other seats are credited with what they showed."""
    view = Game.new(4, 1).view(0)
    events = [Event("round", 0), Event("swap_characters", 1, 2)]
    events += [Event("reveal", seat, rank=seat + 3) for seat in range(4)]
    assert past_rounds(view, events, 1)[0].holders == {3: 0, 6: 3}


class KingKiller:
    """Takes the Assassin whenever it can, and kills the King."""

    def choose(self, view, options):
        kills = [move for move in options if (move.verb, move.rank) == ("kill", 4)]
        return kills[0] if kills else Always(1).choose(view, options)


@pytest.mark.slow
def test_a_favourite_target_is_predicted():
    """One who has killed the King again and again is expected to, far more than a new player is."""
    shares = []
    for seed in range(4):
        for game, chosen in positions(seed, [NORMAL, KingKiller(), NORMAL, NORMAL]):
            seat, _, options = game.decision
            if (seat, chosen.verb, chosen.rank) == (1, "kill", 4) and game.state.round > 5:
                view, prior = game.view(1), PickPrior(NETWORKS).preferences(game.view(0))
                models = studied(game.view(0)), OpponentModel(NETWORKS, 4, 0)
                odds = [model.aim_odds(view, options, prior) for model in models]
                shares.append([each[options.index(chosen)] / sum(each) for each in odds])
    known, by_prior = map(fmean, zip(*shares, strict=True))
    assert known > by_prior + 0.15


def test_with_no_trust_every_pick_is_as_likely():
    """A seat's trust evens out its own pick weights, and leaves the others' alone."""
    view = next(game for game, _ in positions(1, [NORMAL] * 4) if game.state.round == 3).view(0)
    prior, doubted = studied(view).preferences(view), studied(view).preferences(view, [1, 0, 1, 1])
    assert doubted[1] == [0] + [1] * 8 != prior[1]
    assert doubted[2:] == prior[2:]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "cast"), [(2, ""), (4, ""), (8, "")])
def test_the_model_gives_each_network_what_it_was_trained_on(players, cast):
    """With vast gold in every seat, the features are as many as their names, and in range."""
    game, found = Game.new(players, 1, cast=cast), []
    game.state.gold = [1_000_000] * players
    while decision := game.advance():
        seat, question, options = decision
        view = game.view(seat)
        if seat and question == "pick" and seat == view.round % players:
            ranks = [option.rank for option in options]
            found.append(
                (PICK_FEATURES, *studied(game.view(0)).pick_inputs(view, seat, ranks, False))
            )
        elif seat and question == "target":
            prior = PickPrior(NETWORKS).preferences(view)
            found.append((AIM_FEATURES, *studied(game.view(0)).aim_inputs(view, options, prior)))
        game.apply(NORMAL.choose(view, options))
    assert {names for names, _, _ in found} == {PICK_FEATURES, AIM_FEATURES}
    for names, features, choices in found:
        assert len(features) == len(names)
        assert max(map(abs, features + [m for _, measures in choices for m in measures])) <= LARGEST


def test_the_quick_guesses_are_near_the_exact_odds():
    """Whenever a character is to be named, they differ by a few points on average."""
    gaps = []
    for game, _ in positions(1, [NORMAL] * 5):
        if game.decision.question == "target":
            view = game.view(game.decision.seat)
            preferred = PickPrior(NETWORKS).preferences(view)
            exact = view.odds(preferred)
            gaps += [
                abs(exact[seat][rank] - said) for seat, rank, said in guesses_by(view, preferred)
            ]
    assert fmean(gaps) < 0.05


def test_earlier_rounds_are_worked_out_from_the_events():
    """Going back from the present gives the gold, hands and cities that each round began with."""

    def holdings(view):
        cities = [city.value for city in all_cities(view)]
        return all_gold(view), all_hand_sizes(view), cities, view.face_up, view.crown

    game, seen = Game.new(5, 1), {}
    while (decision := game.advance()) and game.state.round < 7:
        seen.setdefault(game.state.round, holdings(game.view(0)))
        game.apply(NORMAL.choose(game.view(decision.seat), decision.options))
    rounds = past_rounds(game.view(0), game.view(0).events, 10)
    assert [holdings(each.view) for each in rounds[:0:-1]] == list(seen.values())
