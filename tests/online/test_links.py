"""Links are read as people pass them on."""

import pytest

from citadels.common.errors import InputError
from citadels.online.links import Link, fresh_code, is_local, read_link, read_public_url, server_at

HOME = "http://192.168.1.20:7171"


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        (f"{HOME}/BK7XQ2", Link(HOME, "BK7XQ2")),
        (f"Join at {HOME}/BK7XQ2\n", Link(HOME, "BK7XQ2")),
        (f"<{HOME}/bk7xq2/>.", Link(HOME, "BK7XQ2")),
        ("192.168.1.20:7171/BK7XQ2?from=chat#ab12", Link(HOME, "BK7XQ2", "ab12")),
        ("HTTPS://Play.Example/BK7XQ2", Link("https://play.example", "BK7XQ2")),
        (f"{server_at('::1', 81)}/BK7XQ2", Link("http://[::1]:81", "BK7XQ2")),
    ],
)
def test_a_link_is_read(typed, link):
    """Also with its whole line, in brackets, or without its scheme; and it reads back the same."""
    assert read_link(typed) == link == read_link(str(link))


@pytest.mark.parametrize(
    "typed",
    ["", "BK7XQ2", HOME, "http://BK7XQ2", "ftp://a/BK7XQ2", "a:b/BK7XQ2", "http://u@a/BK7XQ2"],
)
def test_what_is_no_link(typed):
    """It is refused."""
    with pytest.raises(InputError, match=r"is not a|must end"):
        read_link(typed)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Play.Example:443/", "https://play.example"),
        ("http://play.example:80", "http://play.example"),
        ("https://play.example:080", "https://play.example:80"),
        ("https://play.example:", "https://play.example"),
        ("https://BÜCHER.example", "https://xn--bcher-kva.example"),
        ("https://straße.example:8443", "https://xn--strae-oqa.example:8443"),
        ("http://[0:0::1]:7171", "http://[::1]:7171"),
    ],
)
def test_a_public_url_is_written_as_its_origin(typed, origin):
    """A browser sends that, whichever way the owner spelled it."""
    assert read_public_url(typed) == origin


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("play.example", "must start with https://"),
        ("play.example:443", "must start with https://"),
        ("https://b%C3%BCcher.example", "not an address"),
        ("https://a..example", "not an address"),
        ("https://ü .example", "not an address"),
        ("https://play.example/citadels", "must end after"),
    ],
)
def test_a_public_url_that_could_not_work(typed, cause):
    """It is refused with the cause."""
    with pytest.raises(InputError, match=cause):
        read_public_url(typed)


def test_a_code_spells_no_word():
    """It has no vowel, and no letter that looks like a digit."""
    assert not set("".join(fresh_code() for _ in range(200))) & set("AEIOUYL01")


def test_which_servers_are_local():
    """Those on this machine or its network are reached without the environment's proxy."""
    assert all(map(is_local, [HOME, "http://localhost", "http://[::1]", "http://session.local"]))
    assert not any(map(is_local, ["https://play.example", "http://8.8.8.8"]))
