"""A quick sample of the test that every card must pass. `tools/conformance.py` runs many more."""

import pytest

from citadels import Event, Game
from citadels.common.text import fold
from citadels.engine.steps import STEP_KINDS
from citadels.lab.conformance.checks import Inspector, new_game
from citadels.plugin.registration import reserved_words
from citadels.table import adapter, updates
from tests.helpers import plugins

pytestmark = pytest.mark.slow

plug = plugins.plug

# Both editions at every table size, and then games that bring up the rarer questions.
GAMES = [*range(14), 25, 26, 29]


def test_every_card():
    """Random games keep every invariant, at every question that the game can ask."""
    inspector = Inspector(secrets=0.02, saves=0.002, firsts=2)
    for number in GAMES:
        inspector.play(new_game(number), number)
    questions = {name for name, kind in STEP_KINDS.items() if kind.asks}
    assert set(inspector.questions) == {*questions, "pause", "end"}
    assert {fold(verb) for verb in inspector.verbs} <= reserved_words()


def test_a_plugins_cards(plug):
    """The manual's district and character pass it too."""
    plug(plugins.MINT + plugins.JESTER)
    inspector = Inspector(secrets=0.02, saves=0.002)
    inspector.play(Game.new(7, 1, cast="Jester", uniques="Mint"), 1)
    assert {"mint", "jester"} <= inspector.verbs


def losing_a_card(game, monkeypatch):
    """Break a game."""
    game.state.deck.pop()


def debt(game, monkeypatch):
    """Break a game."""
    game.state.gold[0] = -1


def sharing_a_copy(game, monkeypatch):
    """Break a game."""
    monkeypatch.setattr(Game, "copy", lambda self: self)


def showing_the_top_card(game, monkeypatch):
    """Break a game."""
    real = game.view

    class Peeking:
        def __init__(self, seat):
            self.view, self.pot = real(seat), game.state.deck[0]

        def __getattr__(self, name):
            return getattr(self.view, name)

    monkeypatch.setattr(game, "view", Peeking)


def sending_every_hand(game, monkeypatch):
    """Break a game."""
    real = updates._player
    monkeypatch.setattr(updates, "_player", lambda *args, **_: real(*args[:3], True))


def sending_every_event(game, monkeypatch):
    """Break a game."""
    monkeypatch.setattr(adapter, "event_view", lambda e, _: updates._event_view(e, False))


def showing_every_event(game, monkeypatch):
    """Break a game."""
    monkeypatch.setattr(Event, "seen_by", lambda event, seat: event)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (losing_a_card, "A card is lost"),
        (debt, "Gold is negative"),
        (sharing_a_copy, "A copy is not independent"),
        (showing_the_top_card, "another view"),
        (sending_every_hand, "An update depends"),
        (sending_every_event, "An update depends"),
        (showing_every_event, r"another view: \['events"),
    ],
)
def test_the_checks_can_fail(fault, message, monkeypatch):
    """Each planted fault is caught."""
    game = new_game(2)
    fault(game, monkeypatch)
    with pytest.raises(AssertionError, match=message):
        Inspector(secrets=0, saves=0).play(game, 2)
