"""How `normal` plays a turn, and what it does with each ability."""

import pytest

from tests.helpers.bot_questions import choice, shares, turn
from tests.helpers.positions import GREENS, SEVEN, SIX, Seat, arrange, arrange_2016, idle_move

FOUR_COLOURS = ["Tavern", "Temple", "Prison", "Keep"]
DEAR = ["Palace", "Castle", "Fortress", "Cathedral", "Town Hall", "Dragon Gate"]


def test_it_gathers_what_it_lacks():
    """It takes gold for a card that it cannot pay for, and cards when it has none to build."""
    assert choice(arrange(bishop=Seat(1, ["Palace"])).play("Bishop")) == "gold"
    assert choice(arrange(bishop=Seat(3, ["Tavern"], ["Tavern"])).play("Bishop")) == "cards"


def test_it_goes_for_the_five_colours():
    """The missing colour is built before a dearer district."""
    table = arrange(thief=Seat(3, ["Town Hall", "Manor"], FOUR_COLOURS))
    assert "build Manor" in turn(table, "Thief")


def test_it_keeps_a_card_that_it_can_build_at_once():
    """With nothing else to build, a Docks now beats a Palace later."""
    table = arrange(bishop=Seat(3), deck=["Palace", "Docks"])
    assert turn(table, "Bishop") == ["cards", "keep Docks", "build Docks", "end"]


def test_it_hits_the_leader():
    """Of two free targets, the Warlord takes the leader's."""
    table = arrange(warlord=Seat(), thief=Seat(city=["Temple"]), king=Seat(city=["Tavern", *DEAR]))
    assert "destroy 3 Tavern" in turn(table, "Warlord")


def test_it_pays_to_destroy_only_when_the_leader_is_about_to_finish():
    """A Docks is worth 2 gold to destroy in a city of seven, and not in a city of one."""
    for city, destroys in (([*DEAR, "Docks"], True), (["Docks"], False)):
        table = arrange(warlord=Seat(0, ["Library"]), king=Seat(city=city))
        assert ("destroy 2 Docks" in turn(table, "Warlord")) == destroys


def test_it_races_when_ahead():
    """The Architect builds two cheap districts to finish, rather than one dear one."""
    hand, deck = ["Palace", "Prison", "Manor"], ["Tavern", "Market"]
    table = arrange(architect=Seat(3, hand, SIX), deck=deck)
    turn(table, "Architect")
    assert table.completed == ["architect"]


def test_it_stalls_when_far_behind():
    """It does not end a game that it would lose, until its patience runs out."""
    for round_, builds in ((5, False), (21, True)):
        table = arrange(bishop=Seat(0, ["Temple"], SEVEN), king=Seat(4, city=DEAR))
        table.game.state.round = round_
        assert ("build Temple" in turn(table, "Bishop")) == builds


def test_income_waits_for_a_build_that_adds_to_it():
    """The King builds a Manor first if he can pay for it, and takes his income first if not."""
    for gold, last_moves in ((1, ["build Manor", "income"]), (0, ["gold", "build Manor"])):
        table = arrange_2016(king=Seat(gold, ["Manor"], ["Castle"]))
        assert turn(table, "King")[-3:-1] == last_moves


# A move that uses an ability, and a position in which that clearly pays for the first seat.
PURPOSES = [
    ("swap 2", {"magician": Seat(), "king": Seat(hand=DEAR[:3])}),
    ("redraw Tavern", {"magician": Seat(0, ["Tavern", "Castle"], ["Tavern"])}),
    ("look 2", {"wizard": Seat(), "king": Seat(hand=DEAR[:3])}),
    ("build Castle", {"wizard": Seat(2), "king": Seat(hand=["Tavern", "Castle"])}),
    ("give Tavern", {"seer": Seat(0, ["Tavern"], ["Tavern"]), "king": Seat(hand=["Castle"])}),
    ("spy 2 green", {"spy": Seat(), "king": Seat(3, GREENS[:4])}),
    ("threaten 6", {"blackmailer": Seat(), "merchant": Seat(8, city=GREENS)}),
    ("warrant 6", {"magistrate": Seat(), "merchant": Seat(8, DEAR[:2], GREENS)}),
    ("bewitch 6", {"witch": Seat(city=GREENS[:3]), "merchant": Seat(city=GREENS[1:])}),
    ("crown 2 gold", {"emperor": Seat(0, DEAR[:3]), "thief": Seat(5)}),
    ("income", {"patrician": Seat(city=["Manor"])}),
    ("tithe 2", {"abbot": Seat(), "warlord": Seat(9)}),
    ("income 2 cards", {"abbot": Seat(city=["Temple", "Church"])}),
    ("borrow 2 Palace", {"cardinal": Seat(1, ["Palace", *["Tavern"] * 4]), "warlord": Seat(9)}),
    ("bonus", {"merchant": Seat()}),
    ("build Market", {"trader": Seat(6, ["Market", "Castle"])}),
    ("draw", {"architect": Seat()}),
    ("gain cards", {"navigator": Seat()}),
    ("gain gold", {"navigator": Seat(0, DEAR[:3])}),
    ("keep Dragon Gate", {"scholar": Seat(6), "deck": [*GREENS, "Dragon Gate"]}),
    ("seize 2 Manor", {"marshal": Seat(1, ["Library"]), "king": Seat(city=["Manor"])}),
    ("for Tavern", {"diplomat": Seat(3, ["Library"], GREENS[:2]), "king": Seat(city=DEAR)}),
    ("beautify Tavern", {"artist": Seat(9, ["Manor"], ["Tavern"]), "players": 5}),
    ("laboratory Tavern", {"bishop": Seat(0, ["Tavern"], ["Tavern", "Laboratory"])}),
    ("museum Tavern", {"bishop": Seat(0, ["Tavern"], ["Tavern", "Museum"])}),
    ("smithy", {"bishop": Seat(2, [], ["Smithy", "Tavern"]), "deck": ["Tavern"] * 2}),
    ("framework Dragon Gate", {"bishop": Seat(0, ["Dragon Gate"], ["Framework"])}),
    ("necropolis Tavern", {"bishop": Seat(0, ["Necropolis"], ["Castle", "Tavern"])}),
    ("den Tavern", {"bishop": Seat(2, ["Thieves' Den", "Tavern", "Tavern"], ["Tavern"])}),
    ("armory 2 Dragon Gate", {"bishop": Seat(city=["Armory"]), "king": Seat(city=DEAR)}),
]


@pytest.mark.parametrize(("move", "position"), PURPOSES, ids=[move for move, _ in PURPOSES])
def test_it_uses_an_ability_where_that_pays(move, position):
    """The first seat's turn holds the move."""
    assert move in turn(arrange_2016(**position), next(iter(position)))


RESTRAINTS = [
    ("swap", {"magician": Seat(0, DEAR[:3]), "king": Seat(hand=["Tavern"])}),
    ("laboratory", {"bishop": Seat(0, ["Palace"], ["Laboratory"])}),
    ("smithy", {"bishop": Seat(2, ["Palace"], ["Smithy"])}),
    ("framework", {"bishop": Seat(0, ["Market"], ["Framework"])}),
    ("necropolis", {"bishop": Seat(0, ["Necropolis"], ["Castle"])}),
    ("armory", {"bishop": Seat(city=["Armory"]), "king": Seat(city=["Docks"])}),
    ("beautify", {"artist": Seat(0, ["Palace"], ["Tavern"]), "players": 5}),
]


@pytest.mark.parametrize(("verb", "position"), RESTRAINTS, ids=[verb for verb, _ in RESTRAINTS])
def test_it_leaves_an_ability_alone_where_that_would_lose(verb, position):
    """The move is on offer, and the first seat's turn does not hold it."""
    character = next(iter(position))
    assert arrange_2016(**position).play(character, "gold").options(verb)
    assert not [move for move in turn(arrange_2016(**position), character) if verb in move]


def test_it_rings_the_bell_tower_only_when_ahead():
    """The end is brought nearer by the largest city, and not by a smaller one."""
    for rivals_city, answer in (([], "yes"), (DEAR, "no")):
        table = arrange(bishop=Seat(5, ["Bell Tower"], GREENS[:3]), king=Seat(city=rivals_city))
        assert choice(table.play("Bishop", "gold", "build Bell Tower")) == answer


def test_the_graveyard_buys_only_what_can_be_built():
    """It pays for a destroyed Castle, unless it has one already."""
    for city, answer in ((["Graveyard"], "yes"), (["Graveyard", "Castle"], "no")):
        table = arrange(warlord=Seat(3), king=Seat(city=["Castle"]), thief=Seat(1, city=city))
        assert choice(table.play("Warlord", "gold", "destroy king Castle")) == answer


def test_it_shows_only_the_real_threat():
    """A false threat stays hidden, so that the other one still frightens."""
    for real, answer in (("King", "yes"), ("Merchant", "no")):
        table = arrange_2016(blackmailer=Seat(), king=Seat(4), merchant=Seat())
        table.play("Blackmailer", "threaten King", "threaten Merchant", f"real {real}")
        assert choice(table.play("King", "gold", "no")) == answer


def test_it_buys_a_threat_off_when_that_leaves_a_build():
    """With a Manor to build, half of 6 gold is paid every time. With nothing, it often gambles."""
    for hand, answers in ((["Manor"], {"yes"}), ([], {"yes", "no"})):
        table = arrange_2016(blackmailer=Seat(), king=Seat(4, hand))
        table.play("Blackmailer", "threaten King", "threaten Merchant", "real King")
        assert set(shares(table.play("King", "gold"))) == answers


def test_it_confiscates():
    """The Magistrate shows the real warrant."""
    table = arrange_2016(magistrate=Seat(), king=Seat(2, ["Castle"]))
    table.play("Magistrate", "warrant King", "warrant Thief", "warrant Bishop", "real King")
    assert choice(table.play("King", "gold", "build Castle")) == "yes"


def test_it_collects_the_tax():
    """The Tax Collector takes what the King's build put in the pot."""
    table = arrange_2016(king=Seat(3, ["Castle"]), taxcollector=Seat(), players=5)
    table.play("King", "gold", "build Castle", "end")
    assert "collect" in turn(table, "Tax Collector")


def test_the_lighthouse_finds_the_missing_colour():
    """From a deck of plain districts, it takes the one that brings the bonus."""
    deck = ["Fortress", "Manor", "Cathedral"]
    table = arrange(bishop=Seat(1, ["Lighthouse"], FOUR_COLOURS), deck=deck, fill=False)
    assert choice(table.play("Bishop", "gold", "build Lighthouse")) == "keep Manor"


def test_a_killed_emperor_crowns_the_player_before_him():
    """That lets him pick second in the next round."""
    table = arrange_2016(assassin=Seat(), emperor=Seat()).play("Assassin", "kill Emperor")
    while table.game.advance().question != "bequeath":
        table.game.apply(idle_move(table.game.decision.options))
    assert choice(table) == "crown 1"
