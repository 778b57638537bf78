"""People come, go and talk at a hosted table, and no game of theirs is lost."""

import pytest
from playwright.sync_api import expect

from citadels.common.record.profiles import profiles
from tests.helpers.browser_harness import ASKED, DESK, joined
from tests.helpers.hosted_games import KINGS_TURN, LAST_TURN
from tests.helpers.proxy import Proxy
from tests.helpers.sockets import greeted, opened_on

pytestmark = pytest.mark.slow

TWICE = "(button) => { button.click(); button.click(); }"


def log_of(screen):
    """List the lines of the log."""
    return screen.page.locator(".log > p").all_text_contents()


def place(lines, start):
    """Find the one line that starts so."""
    [at] = [at for at, line in enumerate(lines) if line.startswith(start)]
    return at


def test_a_result_outlasts_a_failed_request_and_a_rematch(sit, serve):
    """The first page enters it, and offers the rematch with whose move it is."""
    server, bo = serve(), sit()
    link = opened_on(server, save=LAST_TURN, name="Ann")
    bo.page.route("**/page/played", lambda route: route.abort())
    with greeted(link, "resume") as ann:
        joined(bo, link._replace(secret=""), "Bo").sees("Waiting for Ann")
        ann.move("gold", "build Palace", "end")
        bo.page.wait_for_selector(ASKED)
        bo.tap("option gold")
        bo.end_turn()
        bo.sees("not in your record yet, and waits for you", "dialog")
        bo.page.goto("about:blank")
        ann.ask("again", same=True)
        bo.page.unroute("**/page/played")
        assert profiles() == []
        bo.open(server).sees("Ann won. You came ")
        bo.sees("A rematch. With Ann. It is Ann's move.", ".unfinished")
        assert bo.inspect("away") == []
    assert [(each.name, each.games) for each in profiles()] == [("Bo", 1)]


def test_the_invitation_follows_the_table_and_a_latecomer_is_given_a_seat(sit, serve):
    """The name that was being typed stays. Everyone is told, and the log has the new name."""
    link = opened_on(serve(), name="Ann", players=4, bots=["easy"])
    ann, cy = sit().open(link, ".lobby"), sit().open(link._replace(secret=""))
    cy.page.get_by_label("Your name").fill("Cy")
    cy.sees("There are 3 free seats.")
    ann.press("Start the game")
    cy.sees("The game has begun, but the host can give you a bot's seat.")
    faults = cy.inspect("late")
    cy.press("Ask for a seat")
    cy.sees("You have asked for a seat.", ".claims")
    ann.sees("Cy asks to take over the bot's seat 2.", ".claims")
    faults += ann.inspect("claim")
    ann.press("Agree")
    ann.sees("Cy", ".cities")
    ann.sees("Ann has given seat 2 to Cy.", ".log")
    cy.sees("rated for no one", ".log")
    expect(cy.page.locator(".hand [data-target]").first).to_be_visible()
    assert faults == []


def test_a_lost_seat_is_asked_back_and_then_given_up(sit, serve):
    """From a browser that knows no secret. The host's log tells of each step."""
    server = serve()
    link = opened_on(server, save=KINGS_TURN, name="Ann")
    with greeted(link._replace(secret=""), "join", name="Bo"):
        ann = sit(DESK).open(link, ASKED)
    ann.sees("Bo is away.", ".log")
    bo = sit().open(link._replace(secret=""))
    assert bo.inspect("lost-seat") == []
    bo.press("I am Bo")
    ann.press("Agree")
    bo.sees("Ann has given you your seat back.", ".log")
    bo.page.reload()
    bo.press("Menu")
    bo.press("Give up my seat")
    bo.press("Give it up")
    ann.sees("Bo has left, and seat 2 is free.", ".log")
    bo.sees("Play the bots")
    assert bo.text(".unfinished") == ""


def test_talk_and_undos_are_in_their_places_after_a_return(sit, serve):
    """What was said meanwhile is marked as unread until it is looked at, and outlasts a rematch."""
    link, bo = opened_on(serve(), save=LAST_TURN, name="Ann"), sit()
    with greeted(link, "resume") as ann:
        joined(bo, link._replace(secret=""), "Bo").sees("Waiting for Ann")
        bo.page.goto("about:blank")
        ann.move("gold")
        ann.ask("undo", version=ann.update["version"])
        ann.move("gold")
        ann.ask("say", text="One moment")
        ann.move("build Palace", "end")
        lines = log_of(bo.open(link._replace(secret=""), ASKED))
        undo, talk = place(lines, "Ann took back"), place(lines, "Ann: One moment")
        assert lines[undo - 1] == lines[undo + 1] == lines[talk - 1] == "Ann took 2 gold."
        assert lines[talk + 1].startswith("Ann built the Palace")
        assert bo.inspect("unread") == []
        bo.press("1 unread")
        expect(bo.page.locator("[data-unread]")).to_be_in_viewport()
        bo.page.reload()
        bo.page.wait_for_selector(ASKED)
        assert bo.page.locator("[data-unread]").count() == 0
        bo.tap("option gold")
        bo.end_turn()
        bo.sees("Ann wins", "dialog")
        ann.ask("again")
        bo.sees("the first pick", ".log")
        assert "Ann: One moment" in log_of(bo)


def test_two_taps_say_a_line_once_and_ask_for_one_rematch(sit, serve):
    """No error follows."""
    players = [LAST_TURN["players"][0], *({**p, "human": False} for p in LAST_TURN["players"][1:])]
    ann = sit(DESK).open(opened_on(serve(), save=LAST_TURN | {"players": players}), ASKED)
    ann.page.get_by_label("Say something").fill("Hello")
    ann.page.get_by_role("button", name="Say").evaluate(TWICE)
    ann.tap("option gold", "hand Palace")
    ann.end_turn()
    ann.page.locator("dialog").get_by_role("button", name="Rematch").evaluate(TWICE)
    ann.sees("Choose your character")
    assert ("".join(log_of(ann)).count("Hello"), ann.text(".toasts")) == (1, "")


def test_a_reconnection_leaves_a_stand_in_and_an_onlooker_where_they_were(sit, serve):
    """The television comes back past a lock, also after a reload."""
    link = opened_on(server := serve(), save=KINGS_TURN, name="Ann")
    with Proxy(server) as proxy, greeted(link, "resume") as ann:
        near = link._replace(server=proxy.address, secret="")
        bo, television = joined(sit(), near, "Bo"), sit(DESK).open(f"{near}?watch", ".table")
        bo.press("Menu")
        bo.press("Let a bot play for me")
        assert bo.inspect("stand-in") == []
        bo.press("Let it play")
        expect(bo.page.locator("dialog[open]")).to_have_count(1)
        bo.press("Close")
        ann.ask("lock")
        proxy.cut()
        ann.move("gold")
        for screen in (bo, television):
            screen.sees("Ann took 2 gold.", ".log")
        bo.sees("A bot is playing for you.")
        television.page.reload()
        television.sees("A bot plays for Bo.", ".log")
