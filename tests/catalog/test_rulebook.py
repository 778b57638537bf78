"""Looking the rules up, and holding the tests to them."""

import re
from pathlib import Path

import pytest

from citadels import InputError
from citadels.catalog import rulebook
from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import EDITIONS
from citadels.catalog.new_game import all_characters
from citadels.catalog.rulebook import rulings, topics

TESTS = Path(__file__).parents[1]
RULES_TESTS = "".join(
    path.read_text(encoding="utf-8")
    for folder in ("engine", "characters", "districts")
    for path in (TESTS / folder).glob("test_*.py")
)
CARDS = [card for edition in EDITIONS.values() for card in edition_deck(edition).cards]
NAMES = sorted({each.name for each in (*all_characters(), *[c for c in CARDS if c.ability])})


def look_up(*arguments):
    """Give the paragraphs as strings."""
    return list(map(str, rulebook.look_up(*arguments)))


def numbers(paragraphs):
    """List the numbers of the rulings among some paragraphs."""
    return [found[1] for text in paragraphs if (found := re.match(r"([RE]\d+)\. ", text))]


def test_the_rulings_are_numbered_without_gaps():
    """They run from R1 to R42 and from E1 to E67."""
    expected = [*[f"R{n}" for n in range(1, 43)], *[f"E{n}" for n in range(1, 68)]]
    assert [ruling.number for ruling in rulings()] == expected


def test_every_ruling_has_a_test():
    """Each number opens the docstring of a test, and no test cites a ruling that does not exist."""
    openings = re.findall(r'def test_\w+\([^)]*\):\n +"""([RE\d, ]+):', RULES_TESTS)
    cited = {number for opening in openings for number in opening.split(", ")}
    assert cited == {ruling.number for ruling in rulings()}


def test_every_card_has_a_test():
    """Each character and purple district is the subject of a test of the rules."""
    titles = re.findall(r'def test_(\w+)\([^)]*\):\n +"""(.*)', RULES_TESTS)
    subjects = " ".join(map(" ".join, titles)).lower().replace("_", " ").replace("'", "")
    assert [name for name in NAMES if name.lower().replace("'", "") not in subjects] == []


def test_the_overview():
    """With no topic, it says what the game is and lists the topics."""
    overview, listing, _ = look_up()
    assert "building a city" in overview
    assert all(topic in listing for topic in topics())


@pytest.mark.parametrize("topic", topics())
def test_each_topic_is_plain_text(topic):
    """It has paragraphs, with no Markdown left in them."""
    paragraphs = look_up(topic)
    assert paragraphs
    assert not any(re.search(r"[*`#\n]", paragraph) for paragraph in paragraphs)


@pytest.mark.parametrize(
    ("typed", "meant"), [("SCORING", "score"), ("draft", "selection"), ("sec", "secrets")]
)
def test_a_topic_by_another_name(typed, meant):
    """A synonym or a start of it will do."""
    assert look_up(typed) == look_up(meant)


def test_a_ruling_by_number():
    """Case, spaces and leading zeros do not matter."""
    assert numbers(look_up(" r 024")) == ["R24"]
    assert "Great Wall" in look_up("R24")[0]


def test_the_rulings_of_an_edition():
    """All of them, or the house rulings alone."""
    assert len(look_up("rulings", "classic")) == 42
    house = [2, 3, 8, 13, 14, 17, 18, 25, 32, 37, 38, 39, 41, 43, 52, 54, 55, 63, 64, 65, 66]
    assert numbers(look_up("house", "2016")) == [f"E{n}" for n in house]
    house = [1, 10, 13, 14, 16, 25, 27, 28, 29, 30, 33, 34, 36, 37, 42]
    assert numbers(look_up("house", "classic")) == [f"R{n}" for n in house]


def test_a_cards_rulings():
    """The game's own edition is given in full, and the other's is cited."""
    found = look_up("great wall", "classic")
    assert numbers(found) == ["R24", "R26"]
    assert found[-1] == "For the 2016 edition, see E40, E41 and E63."
    assert numbers(look_up("theatre", "classic")) == ["E53", "E54"]
    assert look_up("lighth") == look_up("Lighthouse")


def test_the_keep_is_not_the_verb():
    """Rulings on keeping cards are not about the Keep."""
    assert numbers(look_up("keep")) == ["R26", "E39", "E64"]


def test_any_word():
    """Rulings that have it are found, with an ending or without."""
    assert numbers(look_up("bribe")) == ["E6", "E21"]


def test_a_card_with_no_ruling():
    """The answer is its card, and says that there is none."""
    card, remark = look_up("Manor")
    assert card.startswith("Manor [yellow3]: ")
    assert remark == "No ruling mentions the Manor."


@pytest.mark.parametrize(
    ("name", "edition", "start"),
    [
        ("navig", None, "Navigator (rank 7): Gain 4"),
        ("factory", "classic", "Factory [purple6]: Building"),
        ("factory", "2016", "Factory [purple5]: Building"),
        ("graveyard", "2016", "Graveyard [purple5]: For 1 gold"),
    ],
)
def test_a_cards_text_comes_first(name, edition, start):
    """It is the version of the game's edition, where that has one."""
    assert look_up(name, edition)[0].startswith(start)


@pytest.mark.parametrize(
    ("topic", "cause"),
    [
        ("R43", "R1 to R42"),
        ("e0", "E1 to E67"),
        ("R" + "9" * 5000, "R1 to R42"),
        ("graveyrd", "Did you mean 'Graveyard'"),
        ("[(*", "Type 'rules' for the topics"),
    ],
)
def test_what_the_rules_do_not_have(topic, cause):
    """The refusal says what there is."""
    with pytest.raises(InputError, match=cause):
        look_up(topic)
