"""The opponents, their cities and the story, and what a table's link tells."""

import pytest

from tests.helpers.browser_harness import ASKED, DESK, TABLET
from tests.helpers.console_harness import seat
from tests.helpers.sockets import opened_on

pytestmark = pytest.mark.slow

CITY = "Imperial Treasury, Haunted Quarter, Manor, Tavern, Temple, Prison"
TABLE = {
    "scenario": 1,
    "edition": "2016",
    "players": [
        seat("Warlord", city=CITY),
        seat("King"),
        seat("Bishop"),
        seat("Merchant"),
    ],
}
CLIPPED_NAMES = """(names) => names.filter((name) =>
    name.getBoundingClientRect().bottom > name.closest(".plot").getBoundingClientRect().bottom
).length"""
STORY = """async (log) => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const { top, height } = log.getBoundingClientRect();
    const lines = [...log.children].map((line) => line.getBoundingClientRect());
    return [height, lines.filter((line) => line.top < top - 1 && line.bottom > top + 1).length];
}"""


def test_the_cities_and_the_story_share_the_screen(sit, serve):
    """Every city fits, no name or line is cut, and a rival's style is a tap away."""
    ann = sit((360, 640)).open(opened_on(serve(), save=TABLE, bots=["hoarder"]), ASKED)
    assert ann.page.locator('.city[data-seat="1"] :is(.face-art, .figure-art)').count() == 2
    for size, least in [((360, 640), 44), (TABLET, 100), ((1280, 720), 400)]:
        ann.resize(size)
        height, cut = ann.page.locator(".log").evaluate(STORY)
        assert (height >= least, cut, ann.hidden_cities()) == (True, 0, 0)
        assert ann.page.locator(".plot .card-name").evaluate_all(CLIPPED_NAMES) == 0
    ann.tap("player 1")
    ann.sees("Silas is the hoarder, who saves up", ".detail")


def test_a_link_tells_what_can_be_done(sit, serve):
    """A damaged seat's link leads to the ways in, and a locked table invites no one."""
    link = opened_on(serve(), save=TABLE)
    ann, other = sit().open(link, ASKED), sit(DESK)
    for secret in (link.secret[:9], "0" * 32):
        other.page.goto("about:blank")
        other.open(link._replace(secret=secret)).sees("That link opens no seat here.", ".problem")
    other.press("Just watch")
    other.sees("Scan to join", ".aside")
    ann.press("Menu")
    ann.press("Lock the table")
    other.sees("is locked", ".aside")
    assert other.page.locator(".qr").count() == 0
