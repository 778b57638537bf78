"""The page says why a request was forbidden."""

import pytest

pytestmark = pytest.mark.slow


def test_the_servers_own_cause(sit, serve):
    """Behind a proxy that the server was not told of, the page has an origin that it refuses."""
    ann = sit()

    def forward(route):
        headers = {**route.request.headers, "origin": "https://play.example"}
        route.fulfill(response=route.fetch(headers=headers))

    ann.page.route("**/page/*", forward)
    ann.open(f"{serve()}/BK7XQ2").sees("its owner must give this address with --url")


def test_a_proxys_page(sit, serve):
    """Its markup is not shown."""
    ann = sit()
    page = {"status": 403, "content_type": "text/html", "body": "<h1>Blocked</h1>"}
    ann.page.route("**/page/*", lambda route: route.fulfill(**page))
    ann.open(f"{serve()}/BK7XQ2").sees("refuses this (status 403)")
