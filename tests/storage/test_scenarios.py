"""Scenarios: positions written by hand."""

from collections import Counter

import pytest

from citadels import Game, InputError, load_game
from citadels.storage.scenarios import read_scenario
from tests.helpers.saved_games import loaded, play, prompt_of, refusal, saved

SEVEN = ["Manor", "Castle", "Palace", "Tavern", "Market", "Docks", "Temple"]


def scenario(*players, **keys):
    """Make a scenario of at least four players."""
    return {"scenario": 1, "players": [*players, *[{}] * (4 - len(players))], **keys}


def dealt(*characters, **keys):
    """Make a scenario in which each seat has a character."""
    return {"scenario": 1, "players": [{"character": name} for name in characters], **keys}


def names(cards):
    """List cards by name."""
    return [card.name for card in cards]


def test_the_defaults():
    """Two gold each, empty hands, the whole classic deck, and a selection that waits for `t`."""
    seated = read_scenario(scenario())
    state = seated.game.state
    assert seated.bots == [None, "normal", "normal", "normal"]
    assert (state.gold, state.crown, state.chance.seed, any(state.hands)) == ([2] * 4, 0, 0, False)
    assert Counter(state.deck) == Counter(Game.new().state.rules.deck)
    assert prompt_of(seated.game) == "next pick"


def test_named_cards_lie_where_they_are_put():
    """The rest are shuffled beneath by the seed, and names match in any case and spelling."""
    document = scenario({"hand": [" great  WALL"], "city": ["Armoury"]}, deck=["docks", "Harbour"])
    state = loaded(document).state
    assert names(state.hands[0] + state.cities[0].cards) == ["Great Wall", "Armory"]
    assert (names(state.deck[:2]), len(state.deck)) == (["Docks", "Harbor"], 77)
    assert loaded(document).state.deck == state.deck != loaded(document | {"seed": 1}).state.deck


def test_without_fill_only_the_named_cards_are_in_the_game():
    """Even with none at all, the game is saved, loaded and played to its end."""
    assert names(loaded(scenario(deck=["Keep"], fill=False)).state.rules.deck) == ["Keep"]
    game = loaded(saved(loaded(scenario(fill=False, edition=2016))))
    assert play(game).events[-1].text == "deadlock"


def test_any_district_of_the_edition_may_be_named():
    """One that the 2016 deck does not usually have joins it."""
    usual = loaded(scenario(edition="2016")).state.rules.deck
    deck = loaded(scenario({"city": ["Theater"]}, edition="2016")).state.rules.deck
    assert names(Counter(deck) - Counter(usual)) == ["Theater"]


@pytest.mark.parametrize(
    ("flags", "people"), [({1: True, 3: True}, [1, 3]), ({2: False}, []), ({}, [0])]
)
def test_who_the_people_are(flags, people):
    """If any seat has the key `human`, the people are just those marked true."""
    players = [{"human": flags[seat]} if seat in flags else {} for seat in range(4)]
    bots = read_scenario(scenario(*players)).bots
    assert [seat for seat, bot in enumerate(bots) if bot is None] == people


def test_given_characters_start_before_rank_1_and_are_secret():
    """No one knows more than their own, and the first step calls rank 1."""
    game = loaded(dealt("warlord", "KING", "Thief", "Bishop", crown=2))
    assert (game.state.holders[8], game.state.crown) == (0, 1)
    assert game.view(0).who() == dict.fromkeys((1, 2, 3), (1, 2, 3, 4, 5, 6, 7))
    assert [(event.kind, event.rank) for event in game.step()] == [("call", 1), ("nobody", 1)]
    assert saved(loaded(saved(game))) == saved(game)


def test_a_cast_is_as_the_option():
    """A preset brings the 2016 edition, and a name puts its character in."""
    rules = loaded(scenario(cast=["vicious nobles", "spy"])).state.rules
    assert (rules.edition.name, names(rules.cast[2:5])) == (
        "2016",
        ["Spy", "Magician", "Patrician"],
    )


def test_a_city_was_built_in_earlier_rounds():
    """Its Haunted City may change colour at once, and its Bell Tower has not been rung."""
    city = ["Haunted City", "Bell Tower", "Manor", "Tavern", "Temple"]
    game = loaded(scenario({"city": city}))
    assert ("All five colours", 3) in game.result().scores[0].sources
    assert game.state.goal == 8


@pytest.mark.parametrize(
    "document",
    [
        scenario({"city": ["Manor", "Manor", "Quarry"]}),
        scenario({"city": ["Manor", "Manor", "Manor"]}, cast="Wizard"),
        scenario({"city": ["Manor", "Manor", "Manor", "Quarry"]}, edition="2016"),
    ],
)
def test_a_duplicate_is_legal_where_a_card_allows_it(document):
    """The order in which the city is listed does not matter."""
    assert (
        names(loaded(saved(loaded(document))).view(0).city.cards) == document["players"][0]["city"]
    )


REFUSALS = [
    (scenario({"gold": -1}), "players[0].gold: must be at least 0, not -1."),
    (scenario({"gold": 10**7}), "players[0].gold: must be at most 1,000,000"),
    (scenario({"glod": 1}), "players[0]: the key 'glod' is unknown. Did you mean 'gold'?"),
    (scenario(Deck=[]), "the key 'Deck' is unknown. Did you mean 'deck'?"),
    (scenario({"hand": "Keep"}), "players[0].hand: must be a list, not 'Keep'."),
    (
        scenario({}, {"hand": ["Keep", "Tempel"]}),
        "players[1].hand[1]: the classic edition has no district 'Tempel'. Did you mean 'Temple'?",
    ),
    (
        scenario(deck=["Theater"]),
        """deck[0]: 'Theater' is a district of "edition": "2016" alone.""",
    ),
    (
        scenario({"hand": ["Keep"], "city": ["Keep"]}, deck=["Keep"]),
        "players[0].city[0]: a card 'Keep' too many: the deck has only 2.",
    ),
    (scenario(crown=5), "crown: there is no seat 5: they are 1 to 4."),
    (scenario(crown=0), "crown: must be at least 1, not 0."),
    (scenario(fill="true"), "fill: must be true or false, not 'true'. It takes no quotes."),
    (scenario(deck=[0] * 500_000), "deck: must have at most 1,000 items, not 500,000."),
    ({"scenario": 1, "palyers": []}, "the key 'palyers' is unknown. Did you mean 'players'?"),
    ({"players": []}, 'it is not a save, and a scenario has the key "scenario": 1.'),
    (
        {"players": [], "senario": 1},
        """it is not a save, and a scenario has the key "scenario": 1. Did you mean 'scenario'""",
    ),
    ({"scenario": 1}, "the key 'players' is missing."),
    (dealt("", "Thief", "Warlord", "Bishop"), "players[0].character: must not be empty."),
    (scenario(seed="abc"), "seed: must be a whole number, not 'abc'."),
    (scenario(edition="clasic"), "edition: There is no edition 'clasic'. Did you mean 'classic'?"),
    (scenario(cast=["Queen"]), "cast: The Queen needs at least 5 players"),
    (
        scenario(cast=["Wich"]),
        "cast: There is no character or preset 'Wich'. Did you mean 'Witch'?",
    ),
    (scenario(cast="Spy," * 99), "cast: must have at most 50 names."),
    (scenario(*[{}] * 9), "players: Citadels is for 2 to 8 players, not 9."),
    (scenario({"city": [*SEVEN, "Keep"]}), "players[0].city: must not be complete, and 8"),
    (scenario({"city": SEVEN}, edition=2016), "players[0].city: must not be complete, and 7"),
    (scenario({"city": ["Manor", "Manor"]}), "players[0].city[1]: 'Manor' is a duplicate"),
    (scenario({"city": ["Quarry", *["Manor"] * 3]}), "players[0].city[3]: 'Manor' is a duplicate"),
    (
        scenario({"city": ["Secret Vault"]}, edition=2016),
        "players[0].city[0]: 'Secret Vault' can never be built.",
    ),
    (scenario({"character": "King"}), "players[1].character: is missing. Give a character for"),
    (dealt("King", "Thief", "king", "Bishop"), "players[2].character: the King is held twice"),
    (
        dealt("Kign", "Thief", "Warlord", "Bishop"),
        "players[0].character: there is no character 'Kign'. Did you mean 'King'?",
    ),
    (
        dealt("Witch", "Thief", "Warlord", "Bishop"),
        'players[0].character: the Witch is not in this game\'s cast. Name it under "cast".',
    ),
    (dealt("King", "Thief"), "players[0].character: each of 2 players holds 2 characters, not 1."),
    (scenario(scenario=2), "it comes from a newer version (scenario 2; this one reads 1)."),
    (scenario(scenario="1"), "scenario: must be a version number, such as 1. It takes no quotes."),
]


@pytest.mark.parametrize(("document", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_a_wrong_scenario_is_refused(document, message):
    """The message has the field and the cause."""
    assert refusal(document).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '```json\n{"scenario": 1,\n "players": [{} {}]}\n```',
            "syntax error at line 3, column 17",
        ),
        ('{"senario": 1, "players": [{}, {}]}', "Did you mean 'scenario' for 'senario'"),
    ],
)
def test_a_slip_in_the_file_is_pointed_out(tmp_path, text, message):
    """A syntax error has its place, and even the first key gets a suggestion."""
    (tmp_path / "f").write_text(text)
    with pytest.raises(InputError, match=message):
        load_game(tmp_path / "f")
