"""No one's name is invisible, or differs from another's only by what is invisible."""

import subprocess
import sys

import pytest
import regex

from citadels.common.errors import InputError
from citadels.common.names import read_names
from citadels.common.text import fold, visible_key

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))
INVISIBLE = [*regex.findall(r"\p{Default_Ignorable_Code_Point}", EVERY_CHARACTER), "\u2800"]
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def test_what_is_invisible_makes_no_name_and_no_difference():
    """This holds for each character that Unicode lets a font leave out."""
    assert {"\ufe0f", "\u034f", "\u3164"} < set(INVISIBLE)
    assert {visible_key(f"{each}An{each}n{each}") for each in INVISIBLE} == {"ann"}
    assert {visible_key(each) for each in INVISIBLE} == {""}


@pytest.mark.parametrize("extra", ["\ufe0f", "\u034f", "\u3164", "\u2800", "\U000e0041", "\u200b"])
def test_a_name_is_cleaned(extra):
    """It is then the name that others would type."""
    assert read_names(f"Ann{extra}") == ["Ann"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Ann,Ann\ufe0f", "Two people"),
        ("Ann,A\u200dnn", "Two people"),
        ("Ann\u2764,Ann\u2764\ufe0f", "Two people"),
        ("Zoë,Zoe\u034f\u0308", "Two people"),
        ("\u3164", "A name has 1 to"),
        ("\u200d\u2800", "A name has 1 to"),
        ("\u0301", "A name has 1 to"),
        ("Player 2\ufe0f", "a seat's number"),
        ("2\u200d", "a seat's number"),
    ],
)
def test_a_name_is_refused(given, cause):
    """It would look like another person's, like a seat's, or like nothing."""
    with pytest.raises(InputError, match=cause):
        read_names(given)


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرض\u0627",
        "Ann\u2764\ufe0f",
        "👩\u200d🚀",
        "1\ufe0f\u20e3",
        WALES,
        "葛\U000e0100",
        "किरण",
    ],
)
def test_a_name_stays_whole(name):
    """Its invisible characters shape what is seen."""
    assert read_names(name) == [name]


def test_the_key_of_a_stored_record_stays():
    """It has an emoji's selector, and no joiner."""
    assert fold("Ann \u2764\ufe0f\u200d") == "ann\u2764\ufe0f"


def test_plain_names_need_no_tables_of_unicode():
    """Importing them would slow the start."""
    code = "import sys, citadels.common.names as g; g.read_names('Ann,Bo'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "citadels.common.text" in modules
    assert "regex" not in modules
