"""The solver proves sure wins, and says no to any that hangs on what is hidden or on a reply."""

import pytest

from citadels import Game
from citadels.common.chance import Chance
from citadels.engine.knowledge.view import sampler_of
from citadels.engine.transfers import look_at_hand
from citadels.players.proof.masking import possible_holders
from citadels.players.proof.solver import Prover, SearchLimitError, wins_by_force
from tests.helpers.positions import SEVEN, SIX, Seat, arrange, arrange_2016

RICH = ["Palace", "Castle", "Manor", "Fortress", "Cathedral"]  # Worth 22.


def proved(table, role):
    """Ask the solver about a player."""
    return wins_by_force(table.game.state, table.seat(role))


def last_to_act(**warlord):
    """The Warlord's eighth district makes 20 and its cost, against the King's 22."""
    table = arrange(warlord=Seat(city=SEVEN, **warlord), king=Seat(city=RICH))
    return table.play("warlord")


def test_a_win_is_proved_at_every_point_of_its_line():
    """That includes the pause after the turn, and the end of the game."""
    table = last_to_act(hand=["Monastery"])
    for move in ("gold", "build Monastery", "end"):
        assert proved(table, "warlord")
        table.do(move)
    assert proved(table, "warlord")
    assert (proved(table.end_round(), "warlord"), proved(table, "king")) == (True, False)


def test_a_slip_loses_the_proof():
    """Ending the turn without the build lets the game go on, and a selection proves nothing."""
    table = last_to_act(hand=["Monastery"]).do("gold", "end")
    assert not proved(table, "warlord")
    assert not proved(table.end_round(), "warlord")
    assert not wins_by_force(Game.new(seed=1).state, 0)


def test_a_lucky_draw_is_no_proof_until_it_is_seen():
    """The winning card lies on top of the deck, where the seat cannot know it to be."""
    seats = {"warlord": Seat(5, city=SEVEN), "king": Seat(city=RICH), "bishop": Seat()}
    table = arrange(**seats, deck=["Palace", "Tavern"], merchant=Seat())
    assert not proved(table.play("warlord"), "warlord")
    assert proved(table.do("cards"), "warlord")
    assert not proved(table.do("keep Tavern"), "warlord")


@pytest.mark.parametrize(
    ("own", "theirs", "sure"),
    [([], [], True), ([], ["Temple"], False), (["Secret Vault"], ["Temple"], True)],
)
def test_any_hidden_card_may_be_the_secret_vault(own, theirs, sure):
    """A lead of 1 is safe only if the rival has no card, or the Vault is seen elsewhere."""
    table = arrange_2016(
        warlord=Seat(3, ["Monastery", *own], SIX),
        king=Seat(hand=theirs, city=[*RICH[:3], "Fortress", "Docks"]),
        merchant=Seat(hand=[] if own else ["Secret Vault"]),
    )
    table.play("warlord", "gold", "build Monastery", "end")
    assert proved(table, "warlord") is sure
    assert table.end_round().winner == "warlord"


@pytest.mark.parametrize(("gold", "sure"), [(0, True), (1, False)])
def test_an_opponent_may_build_any_card_that_is_unseen(gold, sure):
    """The Merchant holds a Tavern. With 1 more gold, a dearer card in its place would win."""
    table = arrange(
        bishop=Seat(5, ["Town Hall"], SEVEN),
        merchant=Seat(gold, ["Tavern"], [*RICH[:4], "Keep", "Watchtower"]),
        king=Seat(),
        magician=Seat(),
    )
    table.play("bishop", "gold", "build Town Hall", "end")
    table.play("merchant")
    assert proved(table, "bishop") is sure


@pytest.mark.parametrize(
    ("character", "gold", "sure"),
    [("Merchant", 0, False), ("Bishop", 0, True), ("Bishop", 3, False)],
)
def test_the_warlord_may_reply(character, gold, sure):
    """The Bishop's lead of 1 is safe from him, unless he can afford an Armory that he may draw."""
    leader = {character.lower(): Seat(city=RICH)}
    table = arrange(king=Seat(1, ["Temple"], SEVEN), warlord=Seat(gold), magician=Seat(), **leader)
    table.play("king", "gold", "build Temple", "end").play("warlord")
    assert proved(table, character.lower()) is sure


def test_a_hidden_character_may_be_any_that_is_left():
    """The last player is a harmless Architect, but for all that the Merchant knows the Warlord."""
    table = arrange(
        king=Seat(1, ["Temple"], SEVEN), merchant=Seat(city=RICH), architect=Seat(), magician=Seat()
    )
    table.play("king", "gold", "build Temple", "end").play("merchant")
    assert not proved(table, "merchant")
    assert proved(table.play("architect"), "merchant")


@pytest.mark.parametrize("real", ["Warlord", "King"])
def test_a_warrant_counts_as_real_until_it_is_answered(real):
    """The only winning build may be confiscated, whichever warrant is in fact the real one."""
    table = arrange_2016(warlord=Seat(hand=["Temple"], city=SIX), magistrate=Seat())
    table.play("magistrate", "warrant Warlord", "warrant King", "warrant Bishop", f"real {real}")
    assert not proved(table.play("warlord"), "warlord")
    assert not proved(table.do("gold", "build Temple"), "warlord")
    assert proved(table.do("no"), "warlord")


@pytest.mark.parametrize("too_dear", ["Palace", "Town Hall"])
def test_a_random_pick_is_not_counted_on(too_dear):
    """The Emperor knows that a hand holds the Temple which would win, but takes a card blind."""
    table = arrange_2016(
        emperor=Seat(city=SIX), thief=Seat(hand=["Temple", too_dear]), assassin=Seat(), seer=Seat()
    )
    look_at_hand(table.game.state, table.seat("emperor"), table.seat("thief"), "Spy")
    assert not proved(table.play("emperor"), "emperor")
    table.do("crown thief card")
    assert proved(table, "emperor") is (table.hand("emperor") == ["Temple"])


def test_the_possible_characters_are_those_that_can_be_sampled():
    """Late in real rounds, the list is just what the engine's own sampler draws."""
    for seed, players in enumerate((2, 3, 4, 5, 7)):
        game = Game.new(players, seed, edition="2016")
        while (decision := game.advance()) and game.state.called < 5:
            game.apply(decision.options[0])
        sampler, chance = sampler_of(game.view(0)), Chance(seed)
        drawn = {tuple(sampler.sample(chance).holders) for _ in range(200)}
        assert set(possible_holders(game.state, 0)) == drawn


def test_a_search_stops_at_its_limit():
    """It gives up rather than guess."""
    table = last_to_act(hand=["Monastery"])
    prover = Prover(table.seat("warlord"), moves=2)
    with pytest.raises(SearchLimitError):
        prover.wins(*prover.start(table.game.state))
