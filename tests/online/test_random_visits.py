"""A table under random comings and goings, against a model of who played what."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from citadels.online.links import hashed
from tests.helpers.hosted_games import LAST_TURN
from tests.helpers.random_moves import option_for
from tests.helpers.server_harness import ServerHarness

NAMES = ("Ann", "Bo", "Cy", "Di")
ACTS = (
    *("join", "join", "claim", "admit", "admit", "decline", "leave", "give_up", "drop", "drop"),
    *("forget", "remove", "lock", "bot", "back", "start", "again", "again", "move", "move"),
    *("finish", "finish", "wait", "restart", "second_device", "try_anothers_seat"),
)


class FirstOption:
    """Stands for chance."""

    def choice(self, options):
        """Take the first."""
        return options[0]


class TableModel:
    """Four people with a device each. Every deal is of one round, and is rated."""

    def __init__(self, harness):
        self.harness = harness
        self.deal_short_games()
        opened = harness.open(players=4, name="Ann")
        self.code, self.secrets, self.clients = opened.code, {"Ann": opened.secret}, {}
        self.owner_of = {hashed(opened.secret): "Ann"}
        self.holders = {}  # By match: the secrets that each seat has had while it was played.
        self.last_holders, self.replaced = {}, []
        self.received = set()
        self.join("Ann", 0)

    def deal_short_games(self):
        definition = self.harness.lobby.context.games["citadels"]
        definition.deal = lambda *_: definition.load(json.dumps(LAST_TURN | {"seed": 1}))

    @property
    def record(self):
        return self.harness.store.room(self.code)

    def online(self):
        """Give the connections that are open, by name."""
        return {name: c for name, c in self.clients.items() if not c.peer.dismissed}

    def present(self):
        """Give those that have a seat."""
        return [c for c in self.online().values() if c.room and c.room["you"] is not None]

    def join(self, name, seat, kind="join"):
        if name in self.online():
            self.drop(name, seat)
        if name in self.secrets:
            self.clients[name] = self.greet("resume", name)
            if (self.clients[name].dismissal or [""])[0] != "secret":
                return
        self.secrets[name] = f"{len(self.owner_of):032x}"
        self.owner_of[hashed(self.secrets[name])] = name
        which = {"seat": seat} if kind == "claim" and seat else {}
        self.clients[name] = self.greet(kind, name, name=name, **which)

    def greet(self, kind, who, **fields):
        return self.harness.greet(
            kind, self.code, secret=self.secrets[who], receipts=True, **fields
        )

    def claim(self, name, seat):
        self.join(name, seat, "claim")

    def second_device(self, name, _seat):
        if self.clients.get(name) in self.present():
            self.replaced.append(self.clients[name])
            self.clients[name] = self.greet("resume", name)

    def try_anothers_seat(self, name, seat):
        """Ask for an absent person's seat, at a table that agrees to anything."""
        away = [
            at for each in self.present() for at, c in enumerate(each.room["seats"]) if c["away"]
        ]
        self.forget(name, seat)
        self.claim(name, away[-1] if away else seat)
        for other in NAMES:
            self.request("admit", other, seat)

    def drop(self, name, _seat):
        if name in self.clients:
            self.clients[name].hang_up()

    def forget(self, name, seat):
        self.drop(name, seat)
        self.secrets.pop(name, None)

    def restart(self, _name, _seat):
        self.harness.restart()
        self.deal_short_games()

    def wait(self, _name, seat):
        self.harness.wait(70 if seat else 1)

    def finish(self, _name, _seat):
        """Those who are present must be able to come to a game's end by themselves."""
        if not self.present():
            return
        if self.record.stage == "lobby":
            self.harness.wait(61)
            [host] = [each for each in self.present() if each.room["you"] == each.room["host"]]
            assert host.ask("start")["type"] == "answer"
        match = self.record.match
        for _ in range(2000):
            self.observe()
            if self.record.over or self.record.match > match:
                return
            self.unblock()
        raise AssertionError("The game does not end.")

    def unblock(self):
        room, awaited = self.present()[0].room, self.present()[0].update["awaited"]
        view = room["seats"][awaited]
        if view["away"] and not view["stand_in"]:
            assert any(c.ask("bot", seat=awaited)["type"] == "answer" for c in self.present())
        elif asked := [each for each in self.present() if each.update["question"]]:
            assert self.move_for(asked[0])["type"] == "answer"
        else:
            self.harness.wait(0.05)

    def move_for(self, client):
        return client.move(option_for(client.update, FirstOption()))

    def request(self, act, name, seat):
        client = self.online().get(name)
        if client is None or not client.room:
            return
        claim = next((each["number"] for each in client.room["claims"]), 0)
        requests = {
            "admit": ("admit", {"claim": claim}),
            "decline": ("admit", {"claim": claim, "agreed": False}),
            "give_up": ("leave", {"for_good": True}),
            "remove": ("remove", {"seat": seat}),
            "bot": ("bot", {"seat": seat}),
            "lock": ("lock", {"locked": seat == 0}),
        }
        if act != "move":
            kind, fields = requests.get(act, (act, {}))
            client.ask(kind, **fields)
        elif client.latest("update") and client.update["question"]:
            self.move_for(client)

    def do(self, act, name, seat):
        """Have someone act, and check what must always hold."""
        if hasattr(self, act):
            getattr(self, act)(name, seat)
        else:
            self.request(act, name, seat)
        self.observe()
        self.check_the_seats()
        assert self.harness.reports == []

    def observe(self):
        """Note who sits where in a game, and have everyone take in their results."""
        record = self.record
        if record.match and record.match not in self.last_holders:
            names = [self.owner_of.get(seat.secret_hash) for seat in record.seats]
            self.holders.setdefault(record.match, []).append([s.secret_hash for s in record.seats])
            if record.over:
                self.last_holders[record.match] = names
        for name, client in self.online().items():
            fresh = client.all("result")[getattr(client, "results_read", 0) :]
            client.results_read = len(client.all("result"))
            for result in (each for each in fresh if each["seat"] is not None):
                self.check_the_result(name, result)
                # Only the latest game's comes again, as a part of that game.
                again = (name, result["match"]) in self.received
                assert not again or result["match"] == record.match
                self.received.add((name, result["match"]))
                client.send({"type": "receipt", "match": result["match"]})

    def check_the_result(self, name, result):
        assert self.last_holders[result["match"]][result["seat"]] == name
        assert result["account"]["finishes"][result["seat"]]["name"] == name
        changed, unrated = self.changed_hands(result["match"]), result["account"]["unrated"]
        assert (
            unrated == "a seat that changed hands"
            if changed
            else unrated in ("", "a bot that stood in")
        )

    def changed_hands(self, match):
        """Tell whether any seat has had a secret in a game that it did not have at its start."""
        seen = self.holders[match]
        pairs = (pair for each in seen for pair in zip(seen[0], each, strict=True))
        return any(now not in (first, "") for first, now in pairs)

    def check_the_seats(self):
        hashes = [seat.secret_hash for seat in self.record.seats if seat.secret_hash]
        still_there = [each for each in self.replaced if not each.peer.dismissed and each.room]
        seats = [c.room["you"] for c in self.present() + still_there if c.room["you"] is not None]
        assert (len(set(hashes)), len(set(seats))) == (len(hashes), len(seats))
        assert self.record.host in (hashes or [""])
        for name, client in self.online().items():
            if client.room and (you := client.room["you"]) is not None:
                seat = self.record.seats[you]
                assert self.owner_of[seat.secret_hash] == seat.name == name
            if client.latest("update") and self.record.stage == "playing":
                assert client.update["seat"] == client.room["you"]


@settings(max_examples=60, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(st.sampled_from(ACTS), st.sampled_from(NAMES), st.integers(0, 3)),
        min_size=25,
        max_size=60,
    )
)
@pytest.mark.slow
def test_random_visits(tmp_path_factory, acts):
    """No seat has two owners, no one gets another's game, and those present can always go on."""
    with ServerHarness(tmp_path_factory.mktemp("server")) as harness:
        model = TableModel(harness)
        for act in [("join", "Bo", 0), *acts, ("finish", "", 0)]:
            model.do(*act)
        players = harness.store.players(model.code)
        for name in model.secrets:
            model.do("join", name, 0)
            own = [p.match for p in players if p.secret_hash == hashed(model.secrets[name])]
            assert all((name, match) in model.received for match in own)
