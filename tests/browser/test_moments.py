"""The call, the dramatic moments and the end. The page's clock stands still until it is moved."""

import pytest

from tests.helpers.console_harness import seat
from tests.helpers.hosted_games import LAST_TURN
from tests.helpers.sockets import greeted, opened_on

pytestmark = pytest.mark.slow

# Notes all that is put on the stage, and every note that is sounded.
WATCH = """window.staged = [];
    window.notes = [];
    localStorage["citadels.pace"] = '"normal"';
    const append = Element.prototype.append;
    Element.prototype.append = function (...children) {
        append.apply(this, children);
        const [shown] = children;
        if (!shown?.matches?.(".moment, .called-card")) return;
        const copy = shown.cloneNode(true);
        copy.querySelector("[data-secret]")?.remove();
        const {x, y, width, height} = shown.getBoundingClientRect();
        const under = document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".city");
        staged.push({
            ...shown.dataset,
            text: shown.innerText,
            open: copy.outerHTML,
            at: under?.dataset.seat,
            moving: shown.getAnimations({subtree: true}).length > 0,
        });
    };
    Object.defineProperty(BaseAudioContext.prototype, "state", {get: () => "running"});
    OscillatorNode.prototype.start = function () { notes.push(this.type); };
    OscillatorNode.prototype.stop = () => {};"""
PLAYERS = [seat(name, human=True) for name in ("Bishop", "Assassin", "Thief", "Warlord")]


def watching(screen, link):
    """Open a table with the page's clock stopped, and touch it so that it may sound."""
    screen.page.add_init_script(WATCH)
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(1_000_000)
    screen.open(link, ".table").page.locator("h1").tap()
    return screen


def run_until(screen, selector):
    """Move the page's clock on until something shows."""
    for _ in range(2000):
        if screen.page.locator(selector).count():
            return
        screen.page.clock.run_for(300)
    raise AssertionError(f"{selector} never shows.")


def test_a_call_and_a_theft(sit, serve):
    """With reduced motion they stand still. The victim's is marked, and a tap skips it."""
    link = opened_on(serve(), save={"scenario": 1, "players": PLAYERS})
    with greeted(link, "join") as bo, greeted(link, "join") as cy, greeted(link, "join"):
        bo.move("none", "gold", "end")
        ann = watching(sit(), link)
        cy.move("rob 5", "gold", "end")
        run_until(ann, ".moment")
    card, theft = ann.page.evaluate("staged")
    assert ("Bishop" in card["text"], card["at"], card["moving"]) == (True, "0", False)
    assert ("robs you!" in theft["text"], "harmed" in theft, theft["moving"]) == (True, True, False)
    assert ann.page.evaluate("notes")
    ann.sees("3 Magician, held by no one", '[data-target="rank 3"]')
    ann.page.locator(".moment").tap()
    assert ann.page.locator(".moment").count() == 0


def test_a_silent_killing_looks_and_sounds_the_same_to_its_victim(sit, serve):
    """Only one line differs, and the track does not say that no one holds the rank."""
    link = opened_on(serve(), save={"scenario": 1, "edition": "2016", "players": PLAYERS})
    with greeted(link, "join") as bo, greeted(link, "join") as cy:
        with greeted(link, "join", secret="d" * 32):
            bo.move("kill 5", "gold", "end")
        screens = [watching(sit(), each) for each in (link, link._replace(secret="d" * 32))]
        cy.move("none", "gold", "end")
        for screen in screens:
            run_until(screen, ".moment")
    (victim, heard), (other, also) = [s.page.evaluate("[staged[0], notes]") for s in screens]
    assert (victim["open"], heard) == (other["open"], also)
    assert ["That is you" in each["text"] for each in (victim, other)] == [True, False]
    assert "no one" not in screens[1].text('[data-target="rank 5"]')


def test_the_score_counts_up(sit, serve):
    """A loser sees no celebration, and a muted page makes no sound."""
    link = opened_on(serve(), save=LAST_TURN, name="Ann")
    with greeted(link, "resume") as ann, greeted(link, "join", secret="b" * 32):
        ann.move("gold", "build Palace", "end")
    bo = watching(sit(reduced_motion="no-preference"), link._replace(secret="b" * 32))
    bo.page.evaluate("localStorage['citadels.muted'] = 'true'")
    bo.tap("option gold", "option end")
    if bo.page.locator(".confirm").count():
        bo.confirm()
    run_until(bo, ".ranking")
    winner = ".ranking [data-winner]"
    assert "complete city" not in bo.text(winner)
    bo.page.clock.run_for(3000)
    assert ("23 pts" in bo.text(winner), "complete city 4" in bo.text(winner)) == (True, True)
    bo.sees("You came", ".finale:not([data-won])")
    assert bo.page.evaluate("notes") == []
