"""Events are played out in order. The page's clock stands still here, until a test moves it."""

import pytest

from tests.helpers.browser_harness import ASKED
from tests.helpers.console_harness import seat
from tests.helpers.hosted_games import LAST_TURN
from tests.helpers.sockets import greeted, opened_on

pytestmark = pytest.mark.slow

NOTE_WHAT_MOVES = """window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        moved.push(this.classList[0]);
        return animate.apply(this, how);
    };"""
PLAYERS = [
    seat("King", human=True, hand="Manor", city="Tavern"),
    seat("Warlord", human=True, hand="Temple"),
    seat("Assassin", human=True),
    seat("Thief", human=True),
]


def stopped(screen, link):
    """Open a table with the page's clock stopped."""
    screen.page.add_init_script(NOTE_WHAT_MOVES)
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(1_000_000)
    return screen.open(link, ".table")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_things_move_unless_that_is_to_be_reduced(sit, serve, motion):
    """Coins travel, a tile swells and a district falls, even at a chosen pace; or none does."""
    link = opened_on(serve(), save={"scenario": 1, "players": PLAYERS})
    with greeted(link, "join") as bo, greeted(link, "join") as cy, greeted(link, "join") as dee:
        cy.move("none", "gold", "end")
        dee.move("none", "gold", "end")
        ann = stopped(sit(reduced_motion=motion), link)
        ann.page.evaluate("localStorage.setItem('citadels.pace', '\"fast\"')")
        ann.tap("option gold")
        ann.end_turn()
        ann.sees("Bishop", '.rank[data-state="called"]')
        bo.move("destroy 1 Tavern")
        for _ in range(100):
            if "destroyed" in ann.text(".log"):
                break
            ann.page.clock.run_for(50)
        ann.sees("destroyed", ".log p[data-new]:last-child")
    moved = set(ann.page.evaluate("moved"))
    assert moved == (set() if motion == "reduce" else {"coin", "rank", "building"})


def test_the_question_waits_until_a_tap_skips_ahead(sit, serve):
    """Meanwhile a card's text stays open, and the title does not call you."""
    players = [seat("King", hand="Keep"), seat("Bishop"), seat("Merchant"), seat("Warlord")]
    link = opened_on(serve(), save={"scenario": 1, "players": players})
    ann = stopped(sit(reduced_motion="no-preference"), link)
    ann.tap("option gold")
    ann.end_turn()
    ann.sees("Bishop", '.rank[data-state="called"]')
    assert "Farid is the Bishop" not in ann.text(".log")
    ann.tap("hand Keep")
    ann.page.clock.run_for(400)
    ann.sees("Farid is playing", ".prompt")
    assert ("Keep" in ann.text(".detail"), "Your turn" in ann.page.title()) == (True, False)
    ann.page.keyboard.press("Escape")
    for _ in range(500):  # Each skips what has come so far.
        if not ann.page.locator(ASKED).count():
            ann.page.locator("h1").tap()
    ann.sees("Choose your character", ".prompt")


def test_a_rematch_cuts_the_last_game_short(sit, serve):
    """Someone who is still watching its end has it in their record, and sees no more of it."""
    link = opened_on(serve(), save=LAST_TURN, name="Ann")
    with greeted(link, "resume") as ann, greeted(link, "join", secret="b" * 32):
        ann.move("gold", "build Palace", "end")
        bo = stopped(sit(reduced_motion="no-preference"), link._replace(secret="b" * 32))
        with bo.page.expect_response("**/page/played"):
            bo.tap("option gold")
            bo.end_turn()
        ann.ask("again")
        bo.sees("the first pick", ".log")
        bo.page.clock.run_for(2500)
        assert ("The game is over" in bo.text(".log"), bo.page.locator("dialog").count()) == (
            False,
            0,
        )


def test_the_clock_warns(sit, serve):
    """In its last ten seconds."""
    alone = {
        "scenario": 1,
        "players": [seat("King"), seat("Bishop"), seat("Merchant"), seat("Warlord")],
    }
    ann = stopped(sit(), opened_on(serve(), save=alone, clock=3000))
    assert ann.page.locator(".clock[data-urgent]").count() == 0
    ann.page.clock.fast_forward(2_995_000)
    ann.page.wait_for_selector(".clock[data-urgent]")
