"""Taking a move back."""

import pytest

from citadels import Game, InputError
from tests.helpers.positions import Seat, arrange, arrange_2016


def undo(table, role):
    """Take back a player's last move."""
    table.game.undo(table.seat(role))
    return table


def position(game):
    """Capture all that an undo must restore."""
    return game.state.copy(), list(game.events), game.decision


def test_moves_are_taken_back_one_by_one():
    """Each undo restores the position, the events and the question before one move."""
    table = arrange(warlord=Seat(gold=3, hand=["Temple"]), king=Seat(city=["Manor"]))
    table.play("warlord")
    before = []
    for move in ("gold", "build Temple", "destroy king Manor", "end"):
        before.append(position(table.game))
        table.do(move)
    while before:
        assert position(undo(table, "warlord").game) == before.pop()


def test_not_after_another_player_has_moved():
    """The King's turn stands once the Bishop has gathered."""
    table = arrange(king=Seat(), bishop=Seat()).play("bishop", "gold")
    with pytest.raises(InputError, match="another player has moved"):
        undo(table, "king")


def test_nothing_to_take_back():
    """A seat that has not moved is told so."""
    with pytest.raises(InputError, match="no move"):
        Game.new(4, 1).undo(0)


def test_a_pick_can_be_taken_back():
    """The same cards are offered again, until the game moves on."""
    game = Game.new(4, 1)
    first = game.advance()
    game.apply(first.options[0])
    game.undo(first.seat)
    assert game.decision == first


def test_not_after_the_next_call():
    """Once another rank has been called, the last turn stands."""
    table = arrange(king=Seat()).play("king", "gold", "end")
    table.game.step()
    with pytest.raises(InputError, match="moved on"):
        undo(table, "king")


@pytest.mark.parametrize(
    ("edition", "role", "moves"),
    [
        ("classic", "king", ["cards"]),
        ("classic", "king", ["smithy"]),
        ("classic", "king", ["gold", "build Lighthouse"]),
        ("classic", "architect", ["gold"]),
        ("classic", "magician", ["swap warlord"]),
        ("classic", "magician", ["redraw Lighthouse", "done"]),
        ("2016", "spy", ["spy warlord red"]),
        ("2016", "wizard", ["look warlord"]),
        ("2016", "seer", ["foresee"]),
        ("2016", "emperor", ["crown warlord card"]),
        ("2016", "scholar", ["study"]),
        ("2016", "navigator", ["gain cards"]),
    ],
)
def test_not_after_seeing_something_new(edition, role, moves):
    """A move that showed a hidden card stands, and trying to undo it changes nothing."""
    own = Seat(gold=5, hand=["Lighthouse"] if edition == "classic" else [], city=["Smithy"])
    table = arrange(edition, **{role: own}, warlord=Seat(hand=["Manor", "Docks"]))
    before = position(table.play(role, *moves).game)
    with pytest.raises(InputError, match="something new"):
        undo(table, role)
    assert position(table.game) == before


def test_the_choice_among_drawn_cards_can_be_changed():
    """Keeping a card shows nothing that drawing had not."""
    table = arrange(king=Seat(), deck=["Manor", "Docks"]).play("king", "cards", "keep Manor")
    assert undo(table, "king").do("keep Docks").hand("king") == ["Docks"]


def test_a_move_goes_back_with_its_follow_ups():
    """One undo lifts all three warrants, and the choice of the real one."""
    table = arrange_2016(magistrate=Seat()).play("magistrate")
    before = position(table.game)
    table.do("warrant 4", "warrant 5", "warrant 6", "real 5")
    assert position(undo(table, "magistrate").game) == before
