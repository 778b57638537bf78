"""The Queen, the Artist and the Tax Collector."""

import pytest

from tests.helpers.positions import SIX, Seat, arrange, arrange_2016


def seated(edition, *roles, **position):
    """Seat these characters in order, at a table of five."""
    return arrange(edition, players=5, **{role: Seat() for role in roles}, **position)


@pytest.mark.parametrize("edition", ["classic", "2016"])
@pytest.mark.parametrize(
    ("order", "bonus"),
    [
        (["king", "queen"], 3),
        (["queen", "king"], 3),
        (["queen", "thief", "bishop", "warlord", "king"], 3),
        (["king", "thief", "queen"], 0),
        (["thief", "bishop", "warlord", "magician", "queen"], 0),
    ],
)
def test_the_queen_gains_3_beside_rank_4(edition, order, bonus):
    """Either neighbour counts, round the table's end too."""
    assert seated(edition, *order).play("queen", "gold", "end").gold("queen") == 2 + bonus


@pytest.mark.parametrize(("edition", "in_her_turn"), [("classic", 5), ("2016", 2)])
def test_the_queen_beside_a_killed_rank_4(edition, in_her_turn):
    """E48: she gains her 3 once he is revealed, which in 2016 is at the round's end."""
    table = seated(edition, "king", "queen", "assassin").play("assassin", "kill King")
    assert table.play("queen", "gold", "end").gold("queen") == in_her_turn
    assert table.end_round().gold("queen") == 5


@pytest.mark.parametrize(
    ("order", "gold"),
    [(["king", "queen", "thief", "witch"], 5), (["witch", "queen", "thief", "king"], 2)],
)
def test_the_queen_and_a_bewitched_rank_4(order, gold):
    """E49: it counts at its holder's seat, not at the Witch's."""
    table = seated("2016", *order).play("witch", "gold", "bewitch King")
    assert table.end_round().gold("queen") == gold


def test_the_queen_joins_the_classic_game():
    """Beside the King, she starts her turn with 3 gold."""
    table = arrange(players=5, king=Seat(), queen=Seat(gold=0))
    assert table.play("queen").gold("queen") == 3


def test_the_queen_does_not_care_for_the_crown():
    """E49: a crowned neighbour is not rank 4."""
    table = seated("2016", "queen", "thief", "emperor").play("emperor", "crown thief gold")
    assert table.end_round().gold("queen") == 2


def test_a_killed_queen_gains_nothing():
    """E49: not in her turn, nor at the round's end."""
    table = seated("2016", "king", "queen", "assassin").play("assassin", "kill Queen")
    assert table.end_round().gold("queen") == 0


def test_the_artist():
    """E42: two districts a turn get a coin of his each, which scores and changes odd to even."""
    table = arrange_2016(artist=Seat(gold=3, city=["Basilica", "Temple", "Market", "Church"]))
    assert table.points("artist") == 9 + 1
    table.play("artist", "beautify Market")
    assert "already" in table.refusal("beautify Market")
    table.do("beautify Church")
    assert (table.gold("artist"), table.options("beautify")) == (1, [])
    assert table.points("artist") == 11 + 3


def test_the_artist_needs_a_coin():
    """With no gold there is nothing to put on a district."""
    table = arrange_2016(artist=Seat(city=["Temple"])).play("artist")
    assert "costs 1 gold" in table.refusal("beautify Temple")


def beautified(attacker):
    """Play on to rank 8's turn in round 2, when the owner's Docks and Market bear coins."""
    for seed in range(100):
        table = arrange_2016(
            artist=Seat(gold=2, city=["Docks", "Market"]),
            **{attacker: Seat(gold=7, city=["Temple"])},
            crown=attacker,
            seed=seed,
        )
        table.play("artist", "beautify Docks", "beautify Market").end_round()
        if table.offers("pick 8"):
            table.do("pick 8").play(attacker)
            if table.view().holder(5) != table.seat("artist"):
                return table
    raise AssertionError("No seed deals rank 8 again.")


@pytest.mark.parametrize(
    ("role", "moves", "price", "gained"),
    [
        ("warlord", ["destroy artist Market"], 2, 0),
        ("marshal", ["seize artist Market"], 3, 3),
        ("diplomat", ["exchange artist Market", "for Temple"], 2, 2),
    ],
)
def test_a_beautified_district_under_attack(role, moves, price, gained):
    """E42, E43: the coin counts in the price, and moves with the district or goes to the bank."""
    table = beautified(role)
    gold, owners_gold, points = table.gold(role), table.gold("artist"), table.points(role)
    table.do(*moves)
    assert (gold - table.gold(role), table.points(role) - points) == (price, gained)
    assert table.gold("artist") - owners_gold == (0 if role == "warlord" else price)


def test_a_beautified_3_is_safe_from_the_marshal():
    """E42: it now costs 4."""
    assert "3 or less" in beautified("marshal").refusal("seize artist Docks")


def test_one_coin_a_district_for_ever():
    """A later Artist cannot beautify it again."""
    for seed in range(100):
        table = arrange_2016(artist=Seat(gold=2, city=SIX[:2]), crown="artist", seed=seed)
        if table.play("artist", "beautify Tavern").end_round().offers("pick Artist"):
            break
    assert table.do("pick Artist").play("artist").options("beautify") == ["Market"]


@pytest.mark.parametrize("killed", [False, True])
def test_tax_is_due_without_a_collector(killed):
    """E50: with him unpicked or killed, a build still pays the pot, which carries over."""
    collector = {"tax_collector": Seat()} if killed else {"cast": ["Tax Collector"]}
    table = arrange_2016(assassin=Seat(), king=Seat(hand=["Temple"]), **collector)
    table.play("assassin", "kill Tax Collector" if killed else "none")
    assert table.play("king", "gold", "build Temple").gold("king") == 0
    assert (table.end_round().view().round, table.view().pot) == (2, 1)


def test_tax_is_due_with_the_collector_set_aside():
    """E50: it is paid though everyone saw him removed."""
    for seed in range(50):
        table = arrange_2016(
            drafting=True, cast=["Tax Collector"], a=Seat(hand=["Temple"]), crown="a", seed=seed
        )
        table.game.advance()
        if 9 in table.view().face_up and table.offers("pick King"):
            break
    assert 9 in table.do("pick King").play("king", "gold", "build Temple").view().face_up
    assert (table.gold("a"), table.view().pot) == (0, 1)


def test_tax_is_due_at_once_for_every_district():
    """E51: for a free build too, but only while the builder has gold left."""
    architect = Seat(gold=2, hand=["Palace", "Temple", "Tavern"], city=["Framework"])
    table = arrange_2016(architect=architect, cast=["Tax Collector"]).play("architect", "gold")
    assert table.do("framework Palace").gold("architect") == 3
    assert table.do("build Temple").gold("architect") == 1
    assert (table.do("build Tavern").gold("architect"), table.view().pot) == (0, 2)


def test_only_the_collectors_own_turn_is_tax_free():
    """E51: his holder's other turn is taxed; in his own he pays none, and may take the pot."""
    seat = Seat(hand=["Temple", "Tavern"], also="King")
    table = arrange_2016(players=3, tax_collector=seat).play("king", "gold", "build Temple")
    table.play("tax_collector", "gold", "build Tavern")
    assert (table.gold("tax_collector"), table.view().pot) == (1, 1)
    assert (table.do("collect").gold("tax_collector"), table.view().pot) == (2, 0)


def test_the_pot_is_no_ones_at_the_end():
    """E52: a Collector who left it gets nothing for it from the Imperial Treasury."""
    table = arrange_2016(
        king=Seat(hand=["Temple"], city=SIX), tax_collector=Seat(city=["Imperial Treasury"])
    )
    table.play("king", "gold", "build Temple").end_round()
    assert (table.game.over, table.view().pot) == (True, 1)
    assert table.bonuses("tax_collector") == {"Imperial Treasury": 2}
