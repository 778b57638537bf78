"""Sending a server anything, and checking what must hold: for the tests and the fuzzer."""

import json
import re

from citadels.online.protocol import VERSION
from tests.helpers.hosted_games import KINGS_TURN, LAST_TURN

STARTS = (
    {"people": 2, "save": KINGS_TURN},
    {"people": 2, "save": LAST_TURN, "clock": 5},
    {"people": 2},
    {"humans": 2, "players": 3, "edition": "2016", "cast": "random", "seed": 1},
    {"humans": 3, "players": 3, "game": "catan", "seed": 1, "hints": True},
)
SENDERS = 4
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def send_anything(harness, start, messages):
    """Send texts, each from one of two people, an onlooker or a stranger. Count the answers.

    In a text, $CODE, $VERSION, $OPTION and $PROTOCOL stand for what would be right just then.
    """
    people = harness.table(**STARTS[start])
    code, answers = people[0].code, 0
    senders = [*people[:2], harness.greet("watch", code), harness.call()]
    for number, text in messages:
        sender, room = senders[number], harness.lobby.rooms[code]
        before, heard = (room.record, harness.store.game(code)), len(sender.messages)
        gone = sender.peer.dismissed
        sender.send(_filled_in(text, code, sender))
        replies = [each for each in sender.messages[heard:] if each["type"] != "update"]
        if replies and replies[-1]["type"] == "refused":
            assert replies[-1]["message"].strip()
            assert not _CONTROLS.search(replies[-1]["message"])
            assert (room.record, harness.store.game(code)) == before, "A refusal changed it."
        harness.wait(0.5)
        assert gone or len(sender.messages) > heard, "A message got no reply."
        answers += any(each["type"] == "answer" for each in sender.messages[heard:])
    assert harness.reports == []
    for client in senders:
        _check_what_was_sent(client)
        client.hang_up()
    _check_the_store(harness, code)
    return answers


def _filled_in(text, code, sender):
    if isinstance(text, bytes):
        return text
    update = sender.update if sender.latest("update") else {"version": 0, "question": None}
    option = update["question"]["options"][-1]["id"] if update["question"] else "gold"
    right = {"CODE": code, "VERSION": update["version"], "OPTION": option, "PROTOCOL": VERSION}
    return re.sub(r'"\$(CODE|VERSION|OPTION|PROTOCOL)"', lambda m: json.dumps(right[m[1]]), text)


def _check_what_was_sent(client):
    for said in client.all("said"):
        assert not _CONTROLS.search(said["text"] + said["name"])
    for room in client.all("room"):
        assert not any(_CONTROLS.search(view["name"]) for view in room["seats"])
    for message in client.all("update"):
        update = message["update"]
        hands = [player.get("hand") is not None for player in update["position"]["players"]]
        assert not any(shown for at, shown in enumerate(hands) if at != update["seat"])
        if "own" in update["position"]:  # Where Catan has its one hand.
            assert (update["position"]["own"] or {}).get("seat") == update["seat"]


def _check_the_store(harness, code):
    """Check that the game on disk is the one in memory."""
    room = harness.lobby.rooms.pop(code)
    harness.run(room.autoplay.close)
    assert harness.store.room(code) == room.record
    if room.record.match:
        played = room.match.table
        read = type(room)(room.context, room.record).match.table
        assert (read.version, read.update(0, 0)) == (played.version, played.update(0, 0))
