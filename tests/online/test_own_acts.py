"""A connection is not a person: seats change only by someone's act, which the table is told of."""

import pytest

from tests.helpers.hosted_games import KINGS_TURN, finished_table, marked
from tests.helpers.server_harness import refusal


def admit(host, **fields):
    """Answer the one open claim."""
    [claim] = host.room["claims"]
    return host.ask("admit", claim=claim["number"], **fields)


def test_leaving_a_lobby_frees_the_seat(harness):
    """The next friend takes it, and whoever left is not dealt in."""
    ann, bo = harness.table(2, players=2)
    bo.ask("leave")
    assert (marked(ann, "free"), ann.notices[-1]) == ([1], "Player 2 has left, and seat 2 is free.")
    assert harness.greet("join", ann.code).room["you"] == 1
    assert bo.come_back().dismissal[0] == "secret"


def test_a_wish_for_a_rematch_lapses_with_leaving(harness):
    """A bot has the seat in the next game."""
    ann, bo = finished_table(harness)
    bo.ask("again")
    bo.ask("leave")
    bo.hang_up()
    harness.wait(20)
    assert (ann.room["stage"], marked(ann, "again"), marked(ann, "free")) == ("over", [], [1])
    ann.ask("again")
    assert marked(ann, "bot") == [1, 2, 3]


def test_in_a_game_leaving_keeps_the_seat_unless_it_is_for_good(harness):
    """Then a bot plays on, and the person is shown no more of that hand."""
    ann, bo = harness.table(2, save=KINGS_TURN)
    bo.ask("leave")
    bo.hang_up()
    assert (marked(ann, "away"), ann.notices[-1]) == ([1], "Player 2 has left for now.")
    bo = bo.come_back()
    bo.ask("leave", for_good=True)
    assert marked(ann, "free") == marked(ann, "stand_in") == [1]
    assert (bo.room["you"], bo.update["seat"], bo.update["since"]) == (None, None, 0)


def test_the_last_to_leave_leaves_a_table_that_can_still_be_hosted(harness):
    """The role goes to someone who is away, or else to the next who comes."""
    ann, bo = harness.table(2)
    bo.hang_up()
    ann.ask("leave")
    bo = bo.come_back()
    assert bo.room["host"] == 1
    bo.ask("leave")
    assert harness.greet("join", ann.code).ask("start")["type"] == "answer"


def test_between_games_a_newcomer_takes_a_bots_seat(harness):
    """Unless the table is locked."""
    ann, _ = finished_table(harness)
    ann.ask("lock")
    assert harness.greet("join", ann.code).dismissal[0] == "locked"
    ann.ask("lock", locked=False)
    cy = harness.greet("join", ann.code, name="Cy")
    ann.ask("again")
    assert (cy.update["seat"], marked(ann, "bot")) == (2, [3])


def test_in_a_game_the_host_can_give_a_bots_seat(harness):
    """The latecomer looks on until then, and is told the game afresh from that seat."""
    ann, bo = harness.table(humans=2, players=4, name="Ann")
    cy = harness.claim(ann.code, "Cy")
    asking = "Cy asks to take over the bot's seat 3. The game would then be rated for no one."
    assert (cy.update["seat"], bo.notices[-1]) == (None, asking)
    assert "Only the host" in refusal(admit(bo))[1]
    admit(ann)
    assert (cy.update["seat"], cy.update["since"], len(cy.all("match"))) == (2, 0, 2)
    assert "Ann has given seat 3 to Cy." in bo.notices
    assert (marked(bo, "bot"), bo.room["claims"]) == ([3], [])
    harness.play([ann, bo, cy], until=lambda: cy.update["question"])
    assert cy.come_back().update["question"]


def test_a_person_asks_for_their_absent_seat(harness):
    """By their name. The host agrees, all are told, and the lost secret is void."""
    [ann] = harness.table(1, save=KINGS_TURN, name="Ann")
    bo = harness.greet("join", ann.code, name="Bo")
    assert harness.claim(ann.code, "Bo").dismissal == ("full", "Bo is at the table.")
    bo.hang_up()
    assert "is another's" in harness.claim(ann.code, "Kim", seat=1).dismissal[1]
    assert "ask for it back" in harness.greet("join", ann.code, name="bo").dismissal[1]
    phone = harness.claim(ann.code, "bo")
    admit(ann)
    assert (phone.update["seat"], ann.notices[-1]) == (1, "Ann has given Bo their seat back.")
    assert bo.come_back().dismissal[0] == "secret"


def test_a_claim_ends_when_it_is_declined_or_its_seat_is_retaken(harness):
    """A locked table takes none for a bot's seat."""
    ann, bo = harness.table(2, save=KINGS_TURN)
    bo.hang_up()
    stranger = harness.claim(ann.code, seat=1)
    admit(ann, agreed=False)
    assert (stranger.dismissal[0], "has declined" in ann.notices[-1]) == ("denied", True)
    stranger.hang_up()
    stranger = harness.claim(ann.code, seat=1)
    number = ann.room["claims"][0]["number"]
    bo.come_back()
    assert stranger.dismissal[0] == "full"
    assert "No one waits" in refusal(ann.ask("admit", claim=number))[1]
    ann.ask("lock")
    assert harness.claim(ann.code).dismissal[0] == "locked"
    assert not any(each["update"]["seat"] for each in stranger.all("update"))


def test_a_seat_is_asked_back_past_a_lock(harness):
    """Until the host agrees, the person sees nothing of the game or the talk."""
    ann, bo = harness.table(2, save=KINGS_TURN)
    ann.ask("lock")
    bo.hang_up()
    phone = harness.claim(ann.code, seat=1)
    ann.ask("say", text="Who is that?")
    ann.move("gold")
    assert {each["type"] for each in phone.messages} == {"welcome", "room", "notice"}
    admit(ann)
    assert phone.update["seat"] == 1


def test_with_the_host_away_those_who_are_there_unblock_the_table(harness):
    """They can have a bot play for the absent, and after a minute give the host's seat back."""
    ann, bo, cy = harness.table(humans=3, players=3, name="Ann")
    assert "Only the host" in refusal(bo.ask("bot", seat=0))[1]
    ann.hang_up()
    assert "Only the host" in refusal(bo.ask("bot", seat=2))[1]
    bo.ask("bot", seat=0)
    assert cy.notices[-1] == "A bot plays for Ann, as Player 2 asked."
    phone = harness.claim(ann.code, "Ann")
    assert "away for a minute" in refusal(admit(bo))[1]
    harness.wait(61)
    admit(bo)
    assert (phone.room["you"], phone.room["host"], marked(bo, "stand_in")) == (0, 0, [])


@pytest.mark.parametrize(("by", "greeting"), [(1, {}), (1, {"match": 1}), (0, {"match": 1})])
def test_a_reconnection_takes_no_seat_back(harness, by, greeting):
    """Only the person does."""
    people = ann, bo = harness.table(2, save=KINGS_TURN)
    people[by].ask("bot", seat=1)
    bo.hang_up()
    harness.wait(11)
    bo = bo.come_back(**greeting)
    assert marked(ann, "stand_in") == [1]
    bo.ask("back")
    assert (marked(ann, "stand_in"), ann.notices[-1]) == ([], "Player 2 has taken their seat back.")


def test_reconnecting_writes_nothing(harness):
    """A wish for a rematch outlasts it and a restart, and coming back alone starts none."""
    ann, bo = finished_table(harness)
    bo.ask("again")
    before = harness.store.room(ann.code)
    bo.hang_up()
    assert ann.notices[-1] == "Player 2 is away."
    bo.come_back()
    assert ann.notices[-1] == "Player 2 is back."
    harness.restart()
    bo = bo.come_back()
    harness.wait(20)
    assert (marked(bo, "again"), harness.store.room(ann.code)) == ([1], before)


def test_an_onlooker_comes_back_past_a_lock(harness):
    """With the ticket of its welcome, also after a restart."""
    [ann] = harness.table(1)
    ticket = harness.greet("watch", ann.code).latest("welcome")["ticket"]
    ann.ask("lock")
    harness.restart()
    assert harness.greet("watch", ann.code, ticket=ticket).room["locked"]
    assert harness.greet("watch", ann.code, ticket="é" * 32).dismissal[0] == "locked"


def test_the_opener_is_host_when_they_return(harness):
    """A friend was host meanwhile, and could not remove them."""
    ann, bo = harness.table(2)
    ann.hang_up()
    harness.wait(70)
    assert (bo.room["host"], bo.notices[-1]) == (1, "You are the host now.")
    assert "cannot remove them" in refusal(bo.ask("remove", seat=0))[1]
    assert ann.come_back().room["host"] == bo.room["host"] == 0


def test_a_new_name_in_a_seat_reaches_the_words(harness):
    """Everyone is sent the game again."""
    ann, _ = harness.table(2, save=KINGS_TURN)
    ann = ann.come_back(words=True)
    ann.ask("remove", seat=1)
    harness.greet("join", ann.code, name="Kim")
    assert ann.latest("update")["words"]["names"][1] == "Kim"


def test_talk_and_undos_say_where_they_belong(harness):
    """Each reader is told the place among its own events, also after a restart."""
    ann, bo = harness.table(2, save=KINGS_TURN)
    ann.move("gold")
    ann.ask("undo", version=ann.update["version"])
    undone = len(bo.events)
    ann.move("cards")
    ann.ask("say", text="Hm")
    places = [len(each.events) for each in (ann, bo)]
    harness.play([ann, bo], until=lambda: ann.update["position"]["round"] == 2)
    harness.restart()
    back = [ann.come_back(), bo.come_back()]
    assert [each.latest("said")["after"] for each in back] == places
    assert back[1].all("update")[0]["update"]["undos"][0]["after"] == undone


def test_a_rematch_that_is_asked_for_twice_begins_once(harness):
    """The second request names a game that is past, and is no error."""
    ann, _ = finished_table(harness)
    assert [ann.ask("again", match=1)["type"] for _ in range(2)] == ["answer"] * 2
    assert ann.latest("match")["number"] == 2


def test_the_same_deal_is_said_to_be_known_to_everyone(harness):
    """Every guest has the save."""
    ann, bo = finished_table(harness)
    ann.ask("again", same=True)
    assert bo.room["terms"] == ["This deal has been played before, so everyone may know it."]


def test_an_undo_gives_no_time_back(harness):
    """Nor does the move that is made again. One that is final winds the clock up."""
    ann, bo = harness.table(2, save=KINGS_TURN, clock=5)
    for _ in range(3):
        ann.move("gold")
        ann.ask("undo", version=ann.update["version"])
        harness.wait(2)
    assert 0 in [each["overdue"] for each in bo.all("update")]
    bo.move("gold")
    bo.ask("undo", version=bo.update["version"])
    harness.wait(2)
    bo.move("cards")
    assert bo.latest("update")["seconds_left"] == 5


@pytest.mark.parametrize("name", ["Ann\ufe0f", "Ann\u034f", "Ann\u3164", "Ann\u2800", "\u3164"])
def test_no_one_looks_like_another_or_has_no_name(harness, name):
    """Invisible characters make no new name."""
    [ann] = harness.table(1, name="Ann")
    assert harness.greet("join", ann.code, name=name).dismissal[0] == "denied"
