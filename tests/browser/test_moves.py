"""How a move is made: in steps, from cards that can be read, and never by a stray tap."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser_harness import ASKED, READY, SHORT_PHONE, joined
from tests.helpers.console_harness import seat
from tests.helpers.sockets import greeted, opened_on

pytestmark = pytest.mark.slow

SEVEN = "Manor, Castle, Palace, Temple, Church, Market, Harbor"
TAP_GOLD_AS_IT_APPEARS = """() => new MutationObserver((_, observer) => {
    const gold = document.querySelector('[data-target="option gold"]');
    if (!gold) return;
    observer.disconnect();
    gold.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1, clientX: 999}));
    window.tapped = true;
}).observe(document.body, {subtree: true, childList: true, attributes: true})"""


def seated(sit, serve, *players, **scenario):
    """Sit at a scenario's first question, on a short phone."""
    save = {"scenario": 1, "players": list(players), **scenario}
    return sit(SHORT_PHONE).open(opened_on(serve(), save=save), ASKED)


def test_a_hand_is_spied_on_in_steps_and_stays_at_hand(sit, serve):
    """A player and then a colour, with a way back. The eye hides what was seen."""
    others = seat("King", hand="Temple, Docks"), seat("Bishop", hand="Manor"), seat("Warlord")
    ann = seated(sit, serve, seat("Spy"), *others, edition="2016", cast=["Spy"])
    ann.tap("verb spy", "player 2")
    ann.press("Back")
    ann.tap("player 1")
    assert ann.page.locator(".answers button").count() == 5
    ann.tap("option spy 2 red")
    ann.confirm()
    expect(ann.page.locator(".detail .card-name")).to_have_text(["Docks", "Temple"])
    ann.press("Close")
    ann.tap("seen", "known Temple")
    ann.sees("blue, cost 1", ".detail")
    ann.press("Hide my role")
    assert ("Temple" in ann.text(".action-bar"), ann.moves) == (False, ["spy 2 red"])


def test_seven_cards_show_and_a_spent_turn_ends_at_a_tap(sit, serve):
    """At six seats, beside your own character."""
    others = map(seat, ("Thief", "King", "Bishop", "Merchant", "Warlord"))
    ann = seated(sit, serve, seat("Assassin", hand=SEVEN, gold=0), *others)
    ann.tap("option none")
    ann.sees("Assassin", ".hand")
    for card in SEVEN.split(", "):
        expect(ann.target(f"hand {card}")).to_be_in_viewport(ratio=1)
    ann.tap("option gold", "hand Temple", "option end")
    ann.page.wait_for_selector(READY)
    assert ann.moves[-1] == "end"


def test_the_witch_holds_the_character_that_she_takes_over(sit, serve):
    """It lies beside her own."""
    players = map(seat, ("Witch", "King", "Bishop", "Warlord"))
    ann = seated(sit, serve, *players, edition="2016", cast=["Witch"])
    ann.tap("option gold", "rank 4")
    ann.confirm()
    expect(ann.page.locator(".hand .character-name")).to_have_text(["Witch", "King"])


def test_a_withheld_end_says_why(sit, serve):
    """The Emperor has yet to give the crown away."""
    players = map(seat, ("Emperor", "Bishop", "Architect", "Warlord"))
    ann = seated(sit, serve, *players, edition="2016", cast=["Emperor"])
    ann.tap("option gold")
    ann.sees("crown", ".answers .why-not")


def test_a_card_of_the_deck_is_read_before_it_is_taken(sit, serve):
    """The Lighthouse offers too many for each to bear its text."""
    others = map(seat, ("Bishop", "Architect", "Warlord"))
    ann = seated(sit, serve, seat("King", hand="Lighthouse", gold=3), *others)
    ann.tap("option gold", "hand Lighthouse", "hand Lighthouse", "offer Keep")
    ann.sees("cannot destroy it", ".detail")
    assert ann.moves == ["gold", "build Lighthouse"]


def test_a_tap_meant_for_skip_ahead_takes_no_gold(sit, serve):
    """It comes at the moment when the question takes that button's place."""
    players = [seat("King", human=True), seat("Bishop", human=True)]
    players += [seat("Merchant"), seat("Warlord")]
    link = opened_on(serve(), save={"scenario": 1, "players": players})
    with greeted(link, "resume") as ann:
        bo = joined(sit(reduced_motion="no-preference"), link._replace(secret=""), "Bo")
        bo.sees("Waiting for")
        bo.page.evaluate(TAP_GOLD_AS_IT_APPEARS)
        ann.move("gold", "end")
        bo.page.wait_for_selector(ASKED)
    assert (bo.page.evaluate("tapped"), bo.moves) == (True, [])
