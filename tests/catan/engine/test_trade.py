"""Trade with the bank and between players."""

import pytest

from citadels.catan import (
    Accept,
    BankTrade,
    BuildSettlement,
    Decline,
    IllegalActionError,
    InsufficientResourcesError,
    NoMoreCardsError,
    Offer,
    bundle,
)
from tests.catan.positions import BRICK, PLENTY, SHEEP, STONE, WOOD, Seat, arrange, hand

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
