"""The eight characters of the classic game."""

import pytest

from tests.helpers.positions import SEVEN, Seat, arrange, arrange_2016

both_editions = pytest.mark.parametrize("edition", ["classic", "2016"])


@both_editions
def test_the_assassins_targets(edition):
    """R15: any rank from 2 to 8, or no one."""
    table = arrange(edition, assassin=Seat()).play("assassin")
    assert table.options() == [*[f"kill {rank}" for rank in range(2, 9)], "none"]
    assert table.do("none").view().killed == 0


@both_editions
@pytest.mark.parametrize("name", ["Assassin", "Witch", "Magistrate", "Thief", "Blackmailer"])
def test_a_face_up_character_may_be_named(edition, name):
    """R15, E3: each who names or marks may aim at a character that everyone saw removed."""
    for seed in range(50):
        table = arrange(edition, drafting=True, cast=[name], seed=seed)
        table.game.advance()
        if table.offers(f"pick {name}") and table.view().face_up[0] > 2:
            break
    table.do(f"pick {name}").play(name, *["gold"] * (name == "Witch"))
    assert set(table.view().face_up) <= {option.rank for option in table.game.decision.options}


@both_editions
def test_targets_run_up_to_the_top_rank(edition):
    """With a rank 9 in the cast, the Assassin and the Thief may name it."""
    table = arrange(edition, assassin=Seat(), thief=Seat(), cast=["Artist"])
    assert table.play("assassin").offers("kill Artist")
    assert table.play("thief").offers("rob Artist")


def test_a_killed_player_is_revealed_and_loses_the_turn():
    """R16: no income, no gathering, no ability, no Park and no Poor House."""
    merchant = Seat(city=["Tavern", "Park", "Poor House"])
    table = arrange(merchant=merchant, assassin=Seat()).play("assassin", "kill Merchant")
    assert table.view("assassin").holder(6) is None
    table.play("merchant")
    assert (table.asked, table.view("assassin").holder(6)) == (None, table.seat("merchant"))
    table.end_round()
    assert (table.gold("merchant"), table.hand("merchant")) == (0, [])


def test_a_killed_player_stays_hidden_in_2016():
    """E62: the turn is lost, with its Park and Poor House, and the holder is not shown."""
    merchant = Seat(city=["Tavern", "Park", "Poor House"])
    table = arrange_2016(merchant=merchant, assassin=Seat()).play("assassin", "kill Merchant")
    table.play("warlord")
    assert table.view("assassin").holder(6) is None
    table.end_round()
    assert (table.gold("merchant"), table.hand("merchant")) == (0, [])


@both_editions
def test_the_thiefs_targets(edition):
    """R17: any rank from 3 to 8 but the killed one, or no one."""
    table = arrange(edition, assassin=Seat(), thief=Seat()).play("assassin", "kill Bishop")
    assert table.play("thief").options() == ["rob 3", "rob 4", "rob 6", "rob 7", "rob 8", "none"]
    assert "killed" in table.refusal("rob Bishop")


def test_the_thief_takes_all_at_the_reveal():
    """R17: the gold moves when the victim is revealed, and the victim keeps its income."""
    table = arrange(thief=Seat(), merchant=Seat(gold=7, city=["Tavern"]))
    table.play("thief", "rob Merchant", "gold", "end").play("bishop")
    assert (table.gold("thief"), table.gold("merchant")) == (2, 7)
    table.play("merchant")
    assert (table.gold("thief"), table.gold("merchant")) == (9, 2)


@both_editions
@pytest.mark.parametrize(
    ("own", "theirs"), [(["Manor"], ["Docks", "Temple"]), ([], ["Docks"]), (["Manor"], [])]
)
def test_the_magician_swaps_hands(edition, own, theirs):
    """R18: whole hands change places, either may be empty, and that is the turn's one use."""
    table = arrange(edition, magician=Seat(hand=own), king=Seat(hand=theirs))
    assert "yourself" in table.play("magician").refusal("swap magician")
    table.do("swap king")
    assert (table.hand("magician"), table.hand("king")) == (theirs, own)
    assert table.options() == ["gold", "cards"]


@both_editions
def test_the_magician_redraws(edition):
    """R18: the chosen cards go under the deck, as many are drawn, and that is the one use."""
    magician = Seat(hand=["Manor", "Docks", "Temple"])
    table = arrange(edition, magician=magician, deck=["Castle", "Palace", "Church"], fill=False)
    table.play("magician", "redraw Manor", "redraw Temple", "done")
    assert table.hand("magician") == ["Docks", "Castle", "Palace"]
    assert table.deck == ["Church", "Manor", "Temple"]
    assert table.options() == ["gold", "cards"]


def test_the_magician_discards_before_drawing():
    """R18: from a deck of one, the second card drawn is the first that was put under it."""
    table = arrange(magician=Seat(hand=["Manor", "Docks"]), deck=["Castle"], fill=False)
    table.play("magician", "redraw Manor", "redraw Docks", "done")
    assert table.hand("magician") == ["Castle", "Manor"]


def test_a_killed_king_is_crowned_when_the_round_ends():
    """R19: the crown waits until after the last rank, and the King then picks first."""
    table = arrange(king=Seat(), assassin=Seat(), crown="assassin").play("assassin", "kill King")
    assert table.play("warlord").crown == "assassin"
    assert (table.end_round().crown, table.asked) == ("king", "king")


def test_a_killed_king_is_crowned_before_the_score():
    """R19: the Throne Room's gold for that last move still reaches the Imperial Treasury."""
    table = arrange(
        king=Seat(city=["Throne Room", "Imperial Treasury"]),
        assassin=Seat(hand=["Temple"], city=SEVEN),
    )
    table.play("assassin", "kill King", "gold", "build Temple").end_round()
    assert (table.game.over, table.bonuses("king")) == (True, {"Imperial Treasury": 1})


@both_editions
def test_with_no_king_the_crown_stays(edition):
    """R19: killing a King whom no one holds moves nothing."""
    table = arrange(edition, assassin=Seat(), thief=Seat(), crown="thief")
    assert table.play("assassin", "kill King").end_round().crown == "thief"


@both_editions
@pytest.mark.parametrize(("target", "exposed"), [("none", False), ("kill Bishop", True)])
def test_the_bishop_protects_his_city(edition, target, exposed):
    """R20, E9: the Warlord can touch the Bishop's city only if the Bishop was killed."""
    table = arrange(edition, assassin=Seat(), bishop=Seat(city=["Temple"]), warlord=Seat())
    table.play("assassin", target).play("warlord")
    assert table.offers("destroy bishop Temple") == exposed


@both_editions
def test_the_warlord_destroys_once_for_the_cost_less_one(edition):
    """R21: he pays the bank 1 less than the cost, if he can, and only once a turn."""
    table = arrange(edition, warlord=Seat(gold=3), thief=Seat(city=["Palace", "Castle", "Temple"]))
    assert "costs 4 gold" in table.play("warlord").refusal("destroy thief Palace")
    table.do("destroy thief Castle")
    assert (table.gold("warlord"), table.gold("thief")) == (0, 2)
    assert table.city("thief") == ["Palace", "Temple"]
    assert "already" in table.refusal("destroy thief Temple")


@both_editions
def test_the_warlord_may_strike_his_own_city(edition):
    """R21: his own district of cost 1 goes for nothing."""
    table = arrange(edition, warlord=Seat(city=["Temple"]))
    assert table.play("warlord", "destroy warlord Temple").city("warlord") == []


def test_the_warlord_cannot_touch_a_complete_city():
    """R21: a city of 7 is open to him and one of 8 is not, his own included."""
    table = arrange(
        king=Seat(hand=["Temple"], city=SEVEN), warlord=Seat(hand=["Temple"], city=SEVEN)
    )
    table.play("king", "gold", "build Temple").play("warlord", "gold")
    assert "complete" in table.refusal("destroy king Tavern")
    assert table.offers("destroy warlord Tavern")
    assert "complete" in table.do("build Temple").refusal("destroy warlord Tavern")


def test_the_2016_king_takes_the_crown_when_he_likes():
    """The King's crown and his noble income are two moves of his turn."""
    table = arrange_2016(king=Seat(city=["Manor", "Castle", "Temple"]))
    assert table.play("king", "crown").crown == "king"
    assert table.do("income").gold("king") == 2
    assert table.options() == ["gold", "cards"]


def test_the_2016_merchant_gains_one_however_he_gathers():
    """The Merchant's extra gold comes once, also with cards, beside his trade income."""
    table = arrange_2016(merchant=Seat(city=["Tavern", "Temple"]), deck=["Manor", "Docks"])
    table.play("merchant", "cards", "keep Manor", "bonus", "income")
    assert table.do("end").gold("merchant") == 2


def test_the_2016_architect_asks_for_his_cards():
    """The Architect draws 2 when he chooses, once."""
    table = arrange_2016(architect=Seat(), deck=["Manor", "Docks"]).play("architect", "gold")
    assert table.hand("architect") == []
    assert table.do("draw").hand("architect") == ["Manor", "Docks"]
    assert "already" in table.refusal("draw")


@pytest.mark.parametrize("role", ["warlord", "diplomat", "marshal"])
def test_rank_8_earns_from_military_districts(role):
    """The Warlord, the Diplomat and the Marshal gain 1 gold for each red district."""
    table = arrange_2016(**{role: Seat(city=["Prison", "Barracks", "Manor"])})
    assert table.play(role, "income").gold(role) == 2
