"""Nothing printed gives away a hidden role or card."""

import pytest

from citadels.common.chance import Chance
from citadels.engine.knowledge.view import sampler_of
from tests.helpers.console_harness import GATHER, ConsoleHarness, seat

LOOKS = ("hand", "all", "table", "score", "who", "info", "action", "city 2", "hand 2", "info 1")


def shown(session):
    """Gather all that the person can make the console show."""
    session.console._updates.clear()
    replies = [session.type(command) for command in LOOKS]
    return replies, session.console.status(), session.shell.prompt.complete("action ")


@pytest.mark.parametrize(
    "cast", ["", "cunning-agents", "devious-dignitaries", "tenacious-delegates"]
)
@pytest.mark.slow
def test_looks_do_not_depend_on_what_is_hidden(cast):
    """In another world that agrees with the person's view, every look prints the same."""
    session, chance = (
        ConsoleHarness("--players", 4, "--seed", 2, "--cast", cast, "--bots", "easy"),
        Chance(1),
    )
    while session.state.round < 4:
        game = session.game
        if chance.below(3) == 0:
            real, seen = game.state, shown(session)
            game.state = sampler_of(game.view(0)).sample(chance)
            assert shown(session) == seen
            game.state = real
        session.type(session.random_line(chance))


def test_the_computers_cards_are_never_named(position):
    """Draws, discards and swaps between others are told by their counts."""
    session = position(
        seat("Warlord"),
        seat("Magician", gold=0, hand="Dragon Gate"),
        seat("Architect", gold=0, hand="Library, Park"),
        deck=["University", "Hospital", "Factory", "Great Wall"],
    )
    text = "\n".join(session.lines + session.type("log"))
    assert "Player 2 swapped hands with Player 3." in text
    assert "Player 3 drew 2 cards" in text
    assert "[purple" not in text


@pytest.mark.parametrize("victim", ["King", "Thief"])
def test_a_killed_rank_sounds_the_same_held_or_not(position, victim):
    """In 2016, the call of a killed character does not show whether anyone holds it."""
    session = position(seat("Assassin"), seat("King"), edition="2016")
    lines = (
        session.type(victim, "gold", "end")
        + session.type("t")
        + session.type("t")
        + session.type("t")
    )
    assert f"The {victim} was killed, and no one answers." in lines
    assert f"Player 2 is the {victim}" not in lines


def test_people_who_share_a_plain_output_are_told_in_turn(position):
    """ "You" is whoever is deciding, and each hears of their own cards when they are asked."""
    session = position(
        seat("Magician", human=True, hand="Temple"), seat("King", human=True, hand="Palace")
    )
    assert "You now hold Palace [yellow5]" in session.type("action swap 2")
    assert session.type("gold", "end", "hand")[1] == "1. Palace (yellow), cost: 5"
    assert session.type("t")[-4:] == [
        *("Over to Player 2.", "You now hold Temple [blue1]", "Your turn."),
        GATHER,
    ]
    assert session.type("all")[1].startswith("Player 2 (you)")


def test_debug_does_not_show_another_persons_hand(position):
    """It shows only the computer's."""
    session = position(seat("Magician", human=True), seat("King", human=True, hand="Palace"))
    assert "you may see only your own" in session.type("debug", "hand 2")[0]
