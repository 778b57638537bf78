"""What the decks hold, and the choice of unique districts."""

from collections import Counter

import pytest

from citadels import Color, Game, InputError
from citadels.catalog.card_tables.reader import read_table
from citadels.catalog.decks import bind, edition_deck
from citadels.catalog.editions import CLASSIC, EDITION_2016

BASIC = {
    "red": "Watchtower 1x3, Prison 2x3, Battlefield 3x3, Fortress 5x2",
    "yellow": "Manor 3x5, Castle 4x4, Palace 5x3",
    "green": "Tavern 1x5, Market 2x4, Trading Post 2x3, Docks 3x3, Harbor 4x3, Town Hall 5x2",
    "blue": "Temple 1x3, Church 2x3, Monastery 3x3, Cathedral 5x2",
}
CLASSIC_PURPLES = {
    2: "Haunted City",
    3: "Keep, Keep, Lighthouse, Armory",
    4: "Museum, Imperial Treasury",
    5: "Laboratory, Smithy, Observatory, Graveyard, Map Room, Wishing Well, Quarry, Poor House, "
    "Bell Tower",
    6: "Dragon Gate, University, Library, Great Wall, School of Magic, Factory, Park, Hospital, "
    "Throne Room",
}
UNIQUES_2016 = {
    None: "Secret Vault",
    2: "Haunted Quarter, Stables",
    3: "Armory, Framework, Keep, Statue",
    4: "Basilica, Monument, Museum, Observatory, Poor House",
    5: "Capitol, Factory, Imperial Treasury, Ivory Tower, Laboratory, Map Room, Necropolis, "
    "Quarry, Smithy, Wishing Well",
    6: "Dragon Gate, Gold Mine, Great Wall, Library, Park, School of Magic, Theater, Thieves' Den",
}


def deck(seed=1, players=4, **options):
    """List the cards of a new game."""
    return Game.new(players, seed, **options).view(0).rules.deck


def purples(**options):
    """List the names of a new game's purple cards."""
    return sorted(card.name for card in deck(**options) if card.color is Color.PURPLE)


@pytest.mark.parametrize(
    ("edition", "red_3", "uniques", "total"),
    [(CLASSIC, "Battlefield", CLASSIC_PURPLES, 79), (EDITION_2016, "Barracks", UNIQUES_2016, 84)],
)
def test_an_editions_cards(edition, red_3, uniques, total):
    """Each district has its printed colour, cost and copies; each purple, an ability and a text."""
    expected = Counter(
        (n, "purple", cost) for cost, row in uniques.items() for n in row.split(", ")
    )
    for color, row in BASIC.items():
        for entry in row.replace("Battlefield", red_3).split(", "):
            expected[entry[:-4], color, int(entry[-3])] = int(entry[-1])
    cards, warnings = edition_deck(edition)
    found = Counter((c.name, str(c.color), c.cost if c.buildable else None) for c in cards)
    assert (found, len(cards), warnings) == (expected, total, ())
    assert all(bool(c.ability) == bool(c.text) == (c.color is Color.PURPLE) for c in cards)


def test_a_games_deck():
    """A classic game has all 79 cards, and one of 2016 has 54 basic and 14 unique."""
    assert (len(deck()), len(purples())) == (79, 25)
    assert (len(deck(edition="2016")), len(purples(edition="2016"))) == (68, 14)


def test_random_uniques():
    """The seed draws 14 different ones, and any of the 30 may come."""
    draws = [purples(seed=seed, edition="2016", uniques="random") for seed in range(20)]
    assert {len(set(draw)) for draw in draws} == {14}
    assert len(set().union(*draws)) == 30
    assert draws[3] == purples(seed=3, edition="2016", uniques="Random")


def test_named_uniques():
    """The deck has just those, by any spelling or start, whatever the preset has."""
    named = "armoury, THEATRE,thieves den,gold m,Armory"
    assert purples(cast="first-game", uniques=named) == [
        "Armory",
        "Gold Mine",
        "Theater",
        "Thieves' Den",
    ]
    assert purples(uniques=["Keep"]) == ["Keep", "Keep"]


def test_an_added_unique():
    """A + keeps the preset's, and adds one more."""
    usual = purples(edition="2016")
    assert purples(edition="2016", uniques="+Theater,+Keep") == sorted([*usual, "Theater"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"uniques": "Theater"}, "no unique district 'Theater'"),
        ({"uniques": "Graveyard", "edition": "2016"}, "no unique district 'Graveyard'"),
        ({"uniques": "Temple"}, "no unique district 'Temple'"),
        ({"uniques": "Smithie"}, "Did you mean 'Smithy'"),
        ({"uniques": "L"}, "could be"),
        ({"uniques": "random,Keep"}, "random"),
        ({"edition": "2015"}, "no edition '2015'"),
    ],
)
def test_what_is_refused(options, cause):
    """A name that is not one of the edition's unique districts gets the reason."""
    with pytest.raises(InputError, match=cause):
        deck(**options)


def table(tmp_path, *rows):
    """Write a card table."""
    path = tmp_path / "cards.tsv"
    path.write_text("\n".join(["Name,Qty,color,cost,ability", *rows]).replace(",", "\t"))
    return path


def test_a_row_finds_its_editions_ability(tmp_path):
    """It goes by the `ability` cell or else the name, and borrows that ability's text."""
    cards = table(tmp_path, "Lab,9,purple,2,laboratory", "Armoury,9,purple,2,", "Keep,9,purple,2,-")
    for edition, gold in (("classic", "1 gold"), ("2016", "2 gold")):
        lab, armory, keep = dict.fromkeys(deck(cards=cards, edition=edition))
        assert (lab.ability.name, armory.ability.name, keep.ability) == (
            "Laboratory",
            "Armory",
            None,
        )
        assert gold in lab.text


def test_an_unknown_ability_is_a_warning(tmp_path):
    """The district plays as a plain one, and the likely name is suggested."""
    with pytest.warns(UserWarning, match="Row 2: 'Smithie' .* Did you mean 'Smithy'"):
        assert deck(cards=table(tmp_path, "Smithie,20,purple,5,"))[0].ability is None


def test_two_spellings_of_one_district(tmp_path):
    """They are one district, so they must agree."""
    assert len(set(deck(cards=table(tmp_path, "Harbor,9,green,4,", "Harbour,9,green,4,")))) == 1
    with pytest.raises(InputError, match=r"Row 3, column 'cost'.*another spelling"):
        deck(cards=table(tmp_path, "Harbor,9,green,4,", "Harbour,9,green,5,"))


def test_a_deck_too_small_to_deal(tmp_path):
    """Each player needs 4 cards."""
    cards = table(tmp_path, "Hut,16,red,1,")
    assert len(deck(cards=cards)) == 16
    with pytest.raises(InputError, match="5 players need 20"):
        deck(cards=cards, players=5)


@pytest.mark.parametrize("joint", ["_", "-", ".", "", " - ", "/", "\u2013"])
def test_any_separator_finds_an_ability(tmp_path, joint):
    """In the `ability` cell, in a purple name, and between rows that must agree."""
    rows = [
        f"Hut,4,red,1,wishing{joint}well",
        "Hut,4,red,1,Wishing Well",
        f"School{joint}Of{joint}Magic,4,purple,6,",
        f"Den,4,purple,6,thieves{joint}den",
        "Den,1,purple,6,Thieves' Den",
        "Shed,1,red,1,armoury\nShed,1,red,1,Armory\nPit,1,purple,1,-\nPit,1,purple,1,None",
    ]
    cards, warnings = bind(read_table(table(tmp_path, *rows)), CLASSIC)
    abilities = [card.ability and card.ability.name for card in dict.fromkeys(cards)]
    assert abilities == ["Wishing Well", "School of Magic", "Thieves' Den", "Armory", None]
    assert warnings == ()


def test_a_separator_still_tells_districts_apart(tmp_path):
    """They share an ability, not a name."""
    one, other = set(deck(cards=table(tmp_path, "Map Room,9,purple,5,", "Map-Room,9,purple,4,")))
    assert one.ability is other.ability is not None


def test_two_spellings_agree_on_their_ability(tmp_path):
    """The second's is not dropped in silence."""
    with pytest.raises(InputError, match=r"Row 3, column 'ability'.*another spelling"):
        deck(cards=table(tmp_path, "Harbor,9,green,4,", "Harbour,9,green,4,keep"))
