"""Trade with the bank and between players."""

import pytest

from citadels.catan import (
    Accept,
    BankTrade,
    BuildSettlement,
    CounterOffer,
    Decline,
    IllegalActionError,
    InsufficientResourcesError,
    NoMoreCardsError,
    Offer,
    bundle,
)
from tests.helpers.catan_positions import BRICK, PLENTY, SHEEP, STONE, WOOD, Seat, arrange, hand

WOOD_FOR_SHEEP = Offer(bundle(wood=2), bundle(sheep=1))


@pytest.mark.parametrize(
    ("corner", "harbour", "rate"), [(20, WOOD, 4), (0, None, 3), (1, WOOD, 2), (0, BRICK, 4)]
)
def test_rates(corner, harbour, rate):
    """The bank takes 4, or 3 at a general harbour, or 2 at that resource's own."""
    game = arrange(Seat(bundle(wood=rate), cities=[corner]), harbours=[harbour] * 9)
    game.apply(BankTrade(WOOD, STONE))
    assert hand(game) == bundle(stone=1)
    with pytest.raises(InsufficientResourcesError, match=f"takes {rate} wood"):
        game.apply(BankTrade(WOOD, STONE))


def test_a_harbour_opens_at_once():
    """A settlement built this turn gives its rate this turn."""
    game = arrange(Seat(PLENTY, roads=[[0, 1]]))
    game.apply(BuildSettlement(0))
    assert BankTrade(STONE, WOOD) in game.decision().options


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (BankTrade(WOOD, SHEEP), NoMoreCardsError),
        (BankTrade(WOOD, WOOD), IllegalActionError),
        (Offer(bundle(wood=5), bundle(sheep=1)), InsufficientResourcesError),
        (Offer(bundle(), bundle(sheep=1)), IllegalActionError),
        (Offer(bundle(wood=2), bundle(wood=1)), IllegalActionError),
        (Offer(bundle(wood=-1), bundle(sheep=1)), IllegalActionError),
        (Offer(bundle(wood=1.0), bundle(sheep=1)), IllegalActionError),
        (Offer((1,), bundle(sheep=1)), IllegalActionError),
        (Offer(bundle(wood=1), bundle(sheep=1), to=0), IllegalActionError),
        (Accept(), IllegalActionError),
    ],
)
def test_refused_trades(move, error):
    """An empty pile, a gift, a like-for-like swap and a trade with oneself are refused."""
    game = arrange(Seat(bundle(wood=4)), Seat(bundle(sheep=19)))
    with pytest.raises(error):
        game.apply(move)


def test_the_first_to_accept_trades():
    """Seats are asked in order, also those who cannot pay, until one accepts."""
    game = arrange(Seat(bundle(wood=2)), Seat(), Seat(bundle(sheep=1)), Seat(bundle(sheep=1)))
    game.apply(WOOD_FOR_SHEEP)
    assert game.decision() == (1, "answer", [Decline()])
    with pytest.raises(InsufficientResourcesError):
        game.apply(Accept())
    game.apply(Decline())
    game.apply(Accept())
    assert (hand(game), hand(game, 2)) == (bundle(sheep=1), bundle(wood=2))
    assert game.decision()[:2] == (0, "turn")


def test_an_offer_to_one_player():
    """Only that player is asked."""
    game = arrange(Seat(bundle(wood=2)))
    game.apply(Offer(bundle(wood=1), bundle(sheep=1), to=3))
    assert game.decision().seat == 3
    game.apply(Decline())
    assert (game.decision().ask, game.state.offer) == ("turn", None)


@pytest.mark.parametrize("options", [{"rolled": False}, {"offers": False}])
def test_no_offers_before_the_roll_or_when_off(options):
    """Offers belong after the roll, in a game that has them."""
    with pytest.raises(IllegalActionError):
        arrange(Seat(PLENTY), **options).apply(WOOD_FOR_SHEEP)


def countered(to=None, wood=3):
    """Make a game in which seat 1, who cannot pay, has asked 3 wood for a brick instead."""
    game = arrange(Seat(bundle(wood=wood)), Seat(bundle(brick=1)), Seat(bundle(sheep=1)))
    game.apply(Offer(bundle(wood=2), bundle(sheep=1), to))
    game.apply(CounterOffer(bundle(brick=1), bundle(wood=3)))
    return game


def test_a_counter_offer_is_put_like_an_offer():
    """A bot that knows only `answer` and `offer` reads it rightly, and its yes ends the round."""
    game = countered()
    table = game.view(0).table()
    assert game.decision() == (0, "answer", [Decline(), Accept()])
    assert (table.offer, table.offered_by) == ((bundle(brick=1), bundle(wood=3)), 1)
    (traded,) = game.apply(Accept())
    assert (traded.seat, traded.partner, traded.gave) == (0, 1, bundle(wood=3))
    assert (hand(game), hand(game, 1)) == (bundle(brick=1), bundle(wood=3))
    assert (game.decision()[:2], game.view(0).table().offer) == ((0, "turn"), None)


def test_the_offer_goes_on_after_a_declined_counter():
    """The next seat is asked on the first terms."""
    game = countered()
    game.apply(Decline())
    game.apply(Accept())
    assert (hand(game), hand(game, 2)) == (bundle(wood=1, sheep=1), bundle(wood=2))


def test_a_declined_counter_ends_an_offer_to_one_player():
    """Whoever countered is not asked again."""
    game = countered(to=1)
    game.apply(Decline())
    assert (game.decision()[:2], game.view(0).table().offer) == ((0, "turn"), None)


def test_a_counter_may_ask_for_what_is_not_there():
    """Refusing it would show the hand of the player on turn, who can only say no."""
    game = countered(wood=2)
    assert game.decision() == (0, "answer", [Decline()])
    with pytest.raises(InsufficientResourcesError):
        game.apply(Accept())


def test_a_counter_cannot_be_countered():
    """So every offer comes to an end."""
    with pytest.raises(IllegalActionError, match="only yes or no"):
        countered().apply(CounterOffer(bundle(wood=1), bundle(brick=1)))


@pytest.mark.parametrize(
    ("give", "get", "error"),
    [
        (bundle(sheep=2), bundle(wood=1), InsufficientResourcesError),
        (bundle(sheep=1), bundle(wood=2), IllegalActionError),
        (bundle(), bundle(wood=1), IllegalActionError),
        (bundle(sheep=1), bundle(sheep=2), IllegalActionError),
        (bundle(sheep=1), (1,), IllegalActionError),
    ],
)
def test_refused_counters(give, get, error):
    """Cards not held, the offer's own terms, a gift and nonsense leave the question open."""
    game = arrange(Seat(bundle(wood=2)), Seat(bundle(sheep=1)))
    game.apply(WOOD_FOR_SHEEP)
    with pytest.raises(error):
        game.apply(CounterOffer(give, get))
    assert game.decision()[:2] == (1, "answer")
