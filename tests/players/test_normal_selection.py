"""How `normal` picks characters, and guesses those of the others."""

import pytest

from citadels.players.heuristics.characters import aim
from citadels.players.playbook import HEURISTICS
from tests.helpers.bot_questions import choice, selection, shares
from tests.helpers.positions import GREENS, SEVEN, Seat, arrange, arrange_2016

HAND = ["Manor", "Temple", "Prison", "Castle"]


def test_it_picks_the_character_that_its_city_pays():
    """With four green districts and no Assassin about, it takes the Merchant."""
    table = selection(3, 4, 5, 6, 8, me=Seat(hand=HAND, city=GREENS[:4]))
    assert shares(table)["pick 6"] > 0.95


def test_it_picks_cards_when_it_has_none():
    """With an empty hand beside a full one, it takes the Magician."""
    table = selection(3, 4, 5, 6, 8, me=Seat(), rival=Seat(hand=HAND))
    assert shares(table)["pick 3"] > 0.95


@pytest.mark.parametrize("first_pick", ["Assassin", "Magician"])
def test_no_one_can_count_on_its_pick(first_pick):
    """Where the Assassin is taken or still to be had, the obvious pick comes two times in three."""
    table = selection(1, 3, 4, 5, 6, hunter=Seat(), me=Seat(hand=HAND, city=GREENS[:5]))
    picks = shares(table.draft(first_pick), times=300)
    assert 0.55 < picks["pick 6"] < 0.75


def test_the_last_picker_has_no_need_to_hide_from_an_assassin_in_its_hand():
    """No one can take the Assassin after it, so it takes the obvious Merchant."""
    seats = {"a": Seat(), "b": Seat(), "c": Seat(), "me": Seat(hand=HAND, city=GREENS[:5])}
    table = selection(1, 3, 4, 5, 6, **seats).draft("Magician", "King", "Bishop")
    assert shares(table)["pick 6"] > 0.95


def test_it_guards_its_gold():
    """The richer it is, the more often it takes a character that the Thief cannot rob."""

    def share_of_safe_picks(gold):
        picks = shares(selection(1, 2, 4, 5, 6, me=Seat(gold, HAND)))
        return picks["pick 1"] + picks["pick 2"]

    assert share_of_safe_picks(0) < 0.5
    assert share_of_safe_picks(12) > 0.9


def test_it_races_for_the_last_districts():
    """With the gold and the cards to finish in one turn, it takes the Architect over its income."""
    city = ["Tavern", "Market", "Church", "Watchtower", "Keep", "Palace"]
    for size, favourite in ((6, "pick 7"), (4, "pick 6")):
        picks = shares(selection(3, 4, 5, 6, 7, me=Seat(6, HAND, city[:size])))
        assert picks.most_common(1)[0][0] == favourite


def test_it_infers_a_character_from_what_it_passed_on():
    """The Merchant was face down, so for all the green districts it names one that it passed."""
    seats = {"me": Seat(), "rival": Seat(city=GREENS)}
    table = selection(1, 3, 4, 5, 7, **seats)
    table.game.state.drafted, table.game.state.face_up = (6,), 1 << 2 | 1 << 8
    table.draft("Assassin", "Magician", "King", "Bishop").play("Assassin")
    assert set(shares(table)) <= {"kill 3", "kill 4", "kill 5", "kill 7"}


def test_it_infers_a_character_from_what_was_missing():
    """The rich first picker holds one of the two characters that never reached the Thief."""
    table = selection(2, 3, 5, 6, 7, rich=Seat(9), me=Seat())
    table.draft("Bishop", "Thief", "Magician", "Merchant").play("Thief")
    assert set(shares(table)) <= {"rob 4", "rob 5"}


def test_it_kills_the_leader():
    """Of two obvious picks, it names that of the player who is about to finish."""
    yellow = ["Manor", "Castle", "Palace"]
    table = arrange(assassin=Seat(), merchant=Seat(3, HAND[1:3], SEVEN), king=Seat(city=yellow))
    assert shares(table.play("Assassin"))["kill 6"] > 0.9


def test_it_sets_aside_what_its_opponent_wants():
    """At a table of two, its rule puts away the Merchant from a player with green districts."""
    seats = {"rival": Seat(hand=HAND, city=GREENS), "me": Seat()}
    table = arrange(drafting=True, players=2, crown="rival", seed=1, **seats)
    for _ in range(2):
        table.game.apply(next(o for o in table.game.advance().options if o.rank != 6))
    assert shares(table, HEURISTICS)["set aside 6"] > 0.9


def test_it_bluffs_with_its_warrants():
    """The real warrant is mostly on the likeliest victim, but not every time."""
    table = arrange_2016(magistrate=Seat(), merchant=Seat(4, HAND, GREENS[:1]), king=Seat(2, HAND))
    real = shares(table.play("Magistrate", "warrant Merchant", "warrant King", "warrant Thief"))
    assert real.most_common(1)[0][0] == "real 6"
    assert len(real) > 1


def test_the_theater_trades_only_a_poor_character():
    """A Bishop without blue districts goes to the leader; a Merchant with green ones is kept."""
    seats = {"me": Seat(hand=HAND, city=["Theater", *GREENS[:3]]), "a": Seat(), "b": Seat(9)}

    def answer_with(own, other):
        table = selection(3, 4, 5, 6, 8, edition="2016", **seats)
        return choice(table.draft(own, other, "King", "Warlord"))

    assert answer_with("Bishop", "Merchant") == "theater 3"
    assert answer_with("Merchant", "Bishop") == "no"


@pytest.mark.parametrize(("first", "answer"), [("Assassin", "none"), ("Witch", "bewitch 8")])
def test_it_names_no_one_where_no_one_can_be_hit(first, answer):
    """With no rival left to hit, the Assassin declines, and the Witch names her own character."""
    table = arrange_2016(**{first.lower(): Seat(also="Warlord")}, players=2).play(first)
    if first == "Witch":
        table.do("gold")
    own_or_none = [o for o in table.game.decision.options if o.rank in (0, 8)]
    assert str(aim(table.view(), own_or_none)) == answer
