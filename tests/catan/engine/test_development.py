"""The five development cards."""

from collections import Counter

import pytest

from citadels.catan import (
    BuildRoad,
    BuyCard,
    Card,
    Game,
    IllegalActionError,
    IllegalBuildPositionError,
    InsufficientResourcesError,
    MoveRobber,
    NoMoreCardsError,
    PlayKnight,
    PlayMonopoly,
    PlayRoadBuilding,
    PlayYearOfPlenty,
    bundle,
)
from tests.helpers.catan_positions import PLENTY, STONE, WOOD, Seat, arrange, hand

PLAYS = [PlayKnight(), PlayRoadBuilding(), PlayYearOfPlenty(WOOD, STONE), PlayMonopoly(WOOD)]


def test_the_deck():
    """There are 14 knights, 5 points and 2 of each other card, shuffled by the seed."""
    deck = Game.new(seed=1).state.deck
    assert [Counter(deck)[card] for card in Card] == [14, 5, 2, 2, 2]
    assert deck != Game.new(seed=2).state.deck


def test_buying():
    """A card costs sheep, wheat and stone, is seen by its buyer alone, and can run out."""
    game = arrange(Seat(bundle(sheep=2, wheat=2, stone=2)))
    game.state.deck[:] = [Card.VICTORY_POINT]
    (bought,) = game.apply(BuyCard())
    assert (bought.seen_by(0).card, bought.seen_by(1).card) == (Card.VICTORY_POINT, None)
    assert hand(game) == bundle(sheep=1, wheat=1, stone=1)
    assert (game.view(0).points, game.view(1).players()[0].points) == (1, 0)
    with pytest.raises(NoMoreCardsError):
        game.apply(BuyCard())
    with pytest.raises(InsufficientResourcesError):
        arrange().apply(BuyCard())


@pytest.mark.parametrize("move", PLAYS)
def test_when_a_card_may_be_played(move):
    """One needs the card, from an earlier turn, and plays one a turn, before or after the roll."""
    game = arrange(Seat(PLENTY, settlements=[0]))
    with pytest.raises(InsufficientResourcesError, match="You have no"):
        game.apply(move)
    game.state.deck.append(move.card)
    game.apply(BuyCard())
    with pytest.raises(IllegalActionError, match="turn that you bought it"):
        game.apply(move)
    for rolled in False, True:
        game = arrange(Seat(cards=[move.card] * 2, settlements=[0]), rolled=rolled)
        game.apply(move)
        while game.decision().ask in ("robber", "free road"):
            game.apply(game.decision().options[0])
        assert game.decision().ask == ("turn" if rolled else "roll")
        with pytest.raises(IllegalActionError, match="only one"):
            game.apply(move)


def test_an_old_card_is_playable_beside_a_new_one():
    """Buying a second knight does not lock the first, and a knight costs no discards."""
    game = arrange(Seat(PLENTY, [Card.KNIGHT]))
    game.state.deck.append(Card.KNIGHT)
    for move in BuyCard(), PlayKnight(), MoveRobber(0):
        game.apply(move)
    assert game.view(0).cards[Card.KNIGHT] == game.view(1).players()[0].knights == 1


def test_road_building():
    """Two roads are free, and the second may go on from the first but not lie on it."""
    game = arrange(Seat(cards=[Card.ROAD_BUILDING], settlements=[0]))
    game.apply(PlayRoadBuilding())
    game.apply(BuildRoad(0))
    with pytest.raises(IllegalBuildPositionError):
        game.apply(BuildRoad(0))
    game.apply(BuildRoad(1))
    assert (game.decision().ask, game.state.players[0].road_length) == ("turn", 2)


@pytest.mark.parametrize("short_of", ["pieces", "places"])
def test_road_building_with_room_for_one_road_or_none(short_of):
    """With one piece or one place left the card builds one road; with none it is refused."""
    blockers = Seat(roads=[[0, 8], [1, 2]] if short_of == "places" else [])
    game = arrange(Seat(cards=[Card.ROAD_BUILDING] * 2, settlements=[0]), blockers)
    if short_of == "pieces":
        game.state.players[0].roads_left = 1
    game.apply(PlayRoadBuilding())
    game.apply(BuildRoad(0))
    assert game.decision().ask == "turn"
    game.state.card_played = False
    assert PlayRoadBuilding() not in game.decision().options
    with pytest.raises(IllegalActionError, match=r"All of your roads|no place"):
        game.apply(PlayRoadBuilding())


def test_year_of_plenty():
    """Two cards come from the bank, if it has both."""
    game = arrange(Seat(cards=[Card.YEAR_OF_PLENTY]), Seat(bundle(wood=18)))
    with pytest.raises(NoMoreCardsError):
        game.apply(PlayYearOfPlenty(WOOD, WOOD))
    with pytest.raises(IllegalActionError, match="no resource"):
        game.apply(PlayYearOfPlenty(WOOD, -1))
    game.apply(PlayYearOfPlenty(STONE, WOOD))
    assert hand(game) == bundle(wood=1, stone=1)


def test_monopoly():
    """All of one resource comes from the other hands."""
    game = arrange(Seat(bundle(wood=1), [Card.MONOPOLY]), Seat(PLENTY), Seat(bundle(wood=2)))
    game.apply(PlayMonopoly(WOOD))
    assert [hand(game, seat)[WOOD] for seat in range(4)] == [6, 0, 0, 0]
    assert sum(hand(game, 1)) == 12


def test_the_simple_game_has_no_cards_and_no_harbours():
    """The smaller game says why it refuses."""
    state = Game.new(seed=1, simple=True).state
    assert (state.deck, state.board.harbours) == ([], ())
    for move in BuyCard(), PlayKnight():
        with pytest.raises(IllegalActionError, match="simple game"):
            arrange(Seat(PLENTY), simple=True).apply(move)
