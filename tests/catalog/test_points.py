"""A card table's `points` column: reading it, scoring it and showing it."""

import pickle

import pytest

from citadels import Game, InputError
from citadels.catalog.card_tables.reader import parse_table
from citadels.catalog.decks import bind
from citadels.catalog.editions import CLASSIC, EDITION_2016
from citadels.engine.cards import BuiltDistrict, City
from citadels.engine.scoring import score, total_points
from citadels.players.heuristics.cards import worth
from tests.helpers.console_harness import ConsoleHarness
from tests.helpers.workbooks import ods, xlsx

HEADER = "name,qty,color,cost,points\n"


def deck(rows, edition=CLASSIC):
    """Make the different cards of some rows."""
    return list(dict.fromkeys(bind(parse_table(HEADER + rows, "f"), edition).cards))


@pytest.mark.parametrize(
    "text",
    [
        *(f"name,qty,color,cost,{h}\nGrove,1,red,3,4" for h in ("points", "Value", "WORTH", "VP")),
        "name,price,value,color,count\nGrove,3,4.0,RED,1",
        "name,qty,color,cost,value,Victory Points\nGrove,1,red,3,high,4",
        "name|qty|color|cost|points\n-|-|-|-|-\nGrove|1|red|3|**4**",
        HEADER + "Grove,1,red,3,\ngrove,1,red,3,4\nGROVE,1,red,3,-",
        *(
            write({"Deck": [["name", "qty", "color", "cost", "worth"], ["Grove", 1, "red", 3, 4]]})
            for write in (xlsx, ods)
        ),
    ],
    ids=range(10),
)
def test_every_heading_and_format_gives_the_points(text):
    """The cost stays as it is listed."""
    [row], warnings = parse_table(text, "f")
    assert (row.cost, row.points, warnings) == (3, 4, ())


@pytest.mark.parametrize(
    ("row", "coins", "points"),
    [
        ("Grove,1,red,3,4", 0, 4),
        ("Grove,1,red,3,4", 1, 5),
        ("Grove,1,red,3,0", 0, 0),
        ("Grove,1,red,3,", 0, 3),
        ("Dragon Gate,1,purple,6,8", 0, 8),
        ("University,1,purple,6,6", 0, 6),
        ("Dragon Gate,1,purple,6,-", 0, 8),
        ("Map Room,1,purple,5,1", 0, 1 + 4),
        ("Basilica,1,purple,4,5", 0, 5),
    ],
)
def test_a_district_scores_what_is_listed(row, coins, points):
    """A fixed bonus is part of that. A coin, and a bonus that varies, come on top."""
    [card] = deck(row)
    state = Game.new(4, 1).state
    state.cities[0] = City((BuiltDistrict(card, coins=coins),))
    assert (score(state, 0).total, total_points(state, 0)) == (points, points)
    assert state.cities[0].costs == (card.cost + coins,)


def test_points_that_repeat_the_cost_change_nothing():
    """Nor do those that the Secret Vault has in hand."""
    listed = deck("Inn,1,green,1,1\nSecret Vault,1,purple,-,3", EDITION_2016)
    assert listed == deck("Inn,1,green,1\nSecret Vault,1,purple,-", EDITION_2016)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,1,red,1,high", "row 2, column points: 'high' is not a whole number"),
        ("A,1,red,1,-1", "row 2, column points: '-1' is negative"),
        ("A,1,red,1,100", "row 2, column points: 100 is over the limit of 99"),
        ("A,1,red,1,2\na,1,red,1,3", "row 3, column points: 'a' has points 3 here, but 2 in row 2"),
        (
            "Harbor,1,red,1,2\nHarbour,1,red,1,3",
            "Row 3, column 'points': .* 'Harbor', and they",
        ),
        ("Secret Vault,1,purple,-,5", "Row 2, .* is never built, and scores 3 in hand, not 5"),
    ],
)
def test_points_that_cannot_be_scored_are_refused(rows, message):
    """The message has the row, the column and the cause."""
    with pytest.raises(InputError, match=message):
        deck(rows)


def test_a_slip_for_the_heading_gets_a_warning():
    """Or the cards would score their cost in silence."""
    table = parse_table("name,qty,color,cost,Pionts\nGrove,1,red,3,4", "f")
    assert tuple(map(str, table.warnings)) == (
        "Row 1: the column 'Pionts' is ignored. Did you mean 'points'?",
    )


def test_a_worker_gets_the_points():
    """Cards reach other processes by pickle."""
    assert pickle.loads(pickle.dumps(deck("Grove,1,red,3,4")[0])).points == 4


def test_bots_value_a_card_by_its_points():
    """Of three cards that cost the same."""
    cards = deck("A,1,red,3,0\nB,1,red,3\nC,1,red,3,7")
    less, usual, more = (worth(card, City(), 3) for card in cards)
    assert (less - usual, more - usual) == pytest.approx((-3, 4))


def test_a_player_pays_the_cost_and_is_shown_the_points(tmp_path):
    """In the hand, by `info`, in the city and in the score."""
    (tmp_path / "deck.csv").write_text(HEADER + "Grove,40,red,2,5")
    session = ConsoleHarness(
        "--cards", tmp_path / "deck.csv", "--players", 4, "--seed", 1, "--bots", "easy"
    )
    assert "1. Grove (red), cost: 2, points: 5" in session.type("hand")
    assert session.type("info grove")[0].startswith("Grove [red2, 5 points]: ")
    while not (session.offers() and session.offers().offered("build")):
        session.type(session.sensible_line())
    gold = session.state.gold[0]
    assert "Grove (red), points: 5" in session.type("build grove", "city")
    assert (session.state.gold[0], session.type("score")[0]) == (
        gold - 2,
        "Player 1 (you): 5 points",
    )
