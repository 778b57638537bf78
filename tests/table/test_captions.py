"""Every option says what it does and what it costs, and every question has true figures."""

from random import Random

import pytest

from citadels.catalog.decks import all_districts
from citadels.catalog.editions import EDITIONS
from citadels.catalog.new_game import all_characters
from citadels.common.table import Names
from citadels.common.wording import ANYONE
from citadels.engine.abilities import LONGEST_SUMMARY, all_abilities
from citadels.engine.steps import STEP_KINDS
from citadels.presenting.captions import captions_of
from citadels.presenting.narration import Narrator
from citadels.presenting.options import Offers
from citadels.storage.records import SeatedGame
from citadels.storage.scenarios import read_scenario
from citadels.table.adapter import CitadelsTable
from citadels.table.updates import event_view, info_of, position_of, question_view
from tests.helpers import plugins
from tests.helpers.plugins import FAN_CARDS, JESTER
from tests.helpers.positions import Seat, arrange, arrange_2016

plug = plugins.plug

# A label starts with one of these. "Use" and "Answer" are only for a card that words nothing.
VERBS = (
    "Bewitch Build Buy Choose Collect Confiscate Crown Destroy Discard Draw End Exchange Gain "
    "Give Keep Kill Leave Let Make Name Pay Put Refuse Ring Rob See Seize Show Spy Swap Take "
    "Threaten Trade"
)


def rich_games(edition):
    """Deal games that have each character, and each district that offers a move or asks."""
    active = [
        card.name
        for card in all_districts(EDITIONS[edition])
        if card.ability
        and (card.ability.verbs or card.ability.questions or card.name == "Lighthouse")
    ]
    for seed in range(6):
        ranks = [[each.name for each in all_characters() if each.rank == n] for n in range(1, 10)]
        seats = 2 if seed == 5 else 5
        cast = [names[(seed + at * (seed // 3)) % 3] for at, names in enumerate(ranks)]
        place = "city" if seed % 3 == 2 else "hand"
        players = [
            {"gold": 6 if seed < 3 else seat, place: active[seat::seats]} for seat in range(seats)
        ]
        scenario = {"scenario": 1, "edition": edition, "seed": seed, "players": players}
        yield read_scenario(scenario | ({"cast": cast} if seats > 2 else {})).game


def offers_of(game):
    """Read the open question as its seat does."""
    state, seat = game.state, game.advance().seat
    seats = CitadelsTable(SeatedGame(game, [None] * state.rules.seats), {}).seats()
    position, question = position_of(state, seat, None), question_view(state)
    return Offers(info_of(state.rules), Names(seats), seat, position, question)


def walk():
    """Play both editions, choosing the verb that was met least. Stop at each new set of verbs."""
    for edition in EDITIONS:
        met, chosen, lots = set(), {}, Random(1)
        for game in rich_games(edition):
            while (decision := game.advance()) and game.state.round < 6:
                verbs = {(decision.question, option.verb) for option in decision.options}
                if (kind := (game.state.character, frozenset(verbs))) not in met:
                    met.add(kind)
                    yield offers_of(game)
                verb = min(sorted(verbs), key=lambda each: chosen.get(each, 0))
                chosen[verb] = chosen.get(verb, 0) + 1
                game.apply(lots.choice([o for o in decision.options if o.verb == verb[1]]))
        # Random play seldom kills this one.
        table = arrange(edition, assassin=Seat(), emperor=Seat()).play("Assassin", "kill Emperor")
        while table.game.advance().question != "bequeath":
            table.do("gold", "end")
        yield offers_of(table.game)


@pytest.mark.slow
def test_every_verb_and_question_says_what_it_does():
    """No label only names its card, leaves a field open, or reads like another on offer."""
    verbs, questions = set(), set()
    for offers in walk():
        questions.add(offers.question.name)
        asked = str(offers.wording())
        assert "{" not in asked
        assert asked or offers.is_turn
        assert all(mark.meaning for mark in offers.position.tokens)
        captions = captions_of(offers, ())
        for option in offers.known():
            caption = captions[option.id]
            prompts = [step.prompt for step in caption.steps]
            assert "{" not in "".join([caption.label, caption.action, caption.answer, *prompts])
            for said in (caption.label, caption.action):
                assert said.split()[0].strip(",") in VERBS.split(), said
                if option.source and not (option.by_character or option.refusal):
                    assert option.source in said
            assert not option.price or f"{option.price} gold" in caption.label + caption.price
            assert bool(caption.steps) == bool(caption.answer), caption
            if offers.is_turn and not option.refusal:
                assert len(option.label.prompts) == len(prompts), caption
        legal = [option for option in offers.options if "#" not in option.id]
        assert len({captions[option.id].label for option in legal}) == len(legal)
        verbs |= {option.verb for option in legal}
    cards = [*all_characters(), *all_abilities()]
    assert {verb.name for card in cards for verb in card.all_verbs} - verbs == set()
    assert {name for name, kind in STEP_KINDS.items() if kind.asks} - questions == set()


def test_every_character_has_a_short_summary():
    """It fits on a card of the pick."""
    assert [c for c in all_characters() if not 0 < len(c.summary) <= LONGEST_SUMMARY] == []


def read(table):
    """Give the open question, and each legal option's label with its price, by id."""
    offers = offers_of(table.game)
    captions = captions_of(offers, ())
    legal = {option.id: captions[option.id] for option in offers.options}
    return str(offers.wording()), {at: f"{c.label} {c.price}".strip() for at, c in legal.items()}


@pytest.mark.parametrize(
    ("edition", "city", "deck", "question", "labels"),
    [
        ("2016", [], 9, "2 gold or draw two cards and pick one", "2 gold; Draw 2 cards, keep 1"),
        (
            "2016",
            ["Gold Mine", "Observatory", "Library"],
            9,
            "3 gold or draw 3 cards and keep them all",
            "3 gold; Draw 3 cards, keep all",
        ),
        (
            "classic",
            ["Observatory", "Library"],
            9,
            "2 gold or draw 3 cards and pick 2",
            "2 gold; Draw 3 cards, keep 2",
        ),
        ("classic", ["Observatory"], 1, "2 gold or draw one card", "2 gold; Draw 1 card"),
        ("classic", [], 0, "2 gold, as the deck is empty", "2 gold"),
    ],
)
def test_gathering_has_its_true_figures(edition, city, deck, question, labels):
    """They follow from the city and from what is left of the deck."""
    table = arrange(edition, bishop=Seat(city=city)).play("Bishop")
    del table.game.state.deck[deck:]
    asked, said = read(table)
    assert (asked, "; ".join(said.values())) == (f"Collect {question}", f"Take {labels}")


@pytest.mark.parametrize(("edition", "gold"), [("classic", 1), ("2016", 2)])
def test_the_laboratory_says_that_it_discards(edition, gold):
    """It does so before it is aimed, too."""
    table = arrange(edition, bishop=Seat(0, ["Palace"], ["Laboratory"])).play("Bishop", "gold")
    caption = captions_of(offers_of(table.game), ())["laboratory Palace"]
    assert caption.label == f"Discard the Palace for {gold} gold at the Laboratory"
    assert caption.action == f"Discard a card for {gold} gold at the Laboratory"


def test_the_den_asks_only_what_can_be_answered():
    """Paying the rest in gold is mentioned once the gold is enough."""
    bishop = Seat(2, ["Thieves' Den", "Palace", "Tavern", "Fortress"])
    table = arrange_2016(bishop=bishop).play("Bishop", "gold", "den Palace")
    asked, said = read(table)
    assert asked.endswith("and you have 4. Which card do you discard next?")
    assert "done" not in said
    asked, said = read(table.do("den Tavern"))
    assert asked.endswith("Discard another card, or pay the rest in gold?")
    assert said["done"] == "Pay 4 gold, and build it"


def test_a_bribe_names_the_risk_of_refusing():
    """That is all the gold."""
    table = arrange_2016(blackmailer=Seat(), bishop=Seat(3))
    table.play("Blackmailer", "threaten Bishop", "threaten Warlord", "real Bishop")
    asked, said = read(table.play("Bishop", "gold"))
    assert asked.endswith("If you refuse and it is real, you lose all your gold.")
    assert said == {"yes": "Pay 2 gold", "no": "Refuse, and risk 5 gold"}


def cautioned(table):
    """List the options that come with a caution."""
    return {at for at, each in captions_of(offers_of(table.game), ()).items() if each.caution}


def under_warrants(real, **seats):
    """Put warrants on the King, the Bishop and the Warlord."""
    table = arrange_2016(magistrate=Seat(city=["Temple"]), **seats)
    warrants = [f"warrant {name}" for name in ("King", "Bishop", "Warlord")]
    return table.play("Magistrate", *warrants, f"real {real}")


@pytest.mark.parametrize("real", ["King", "Bishop"])
def test_a_build_warns_of_a_warrant_whether_or_not_it_is_real(real):
    """One that is not paid for does not, nor one that the Magistrate's city already has."""
    king = Seat(4, ["Manor", "Temple", "Thieves' Den"], ["Framework"])
    table = under_warrants(real, king=king).play("King", "gold")
    assert cautioned(table) == {"build Manor", "build Thieves' Den", "den Manor", "den Temple"}


def test_a_warrant_that_can_take_nothing_is_no_risk():
    """It has had its build, or the real one has been shown."""
    seats = {"king": Seat(4, ["Manor", "Stables"]), "bishop": Seat(4, ["Tavern"])}
    table = under_warrants("King", **seats).play("King", "gold", "build Manor", "yes")
    assert cautioned(table) == cautioned(table.play("Bishop", "gold")) == set()


def test_what_comes_anyway_says_so():
    """Gold and the crown do, and income in cards does not. Income names its source."""
    table = arrange_2016(
        bishop=Seat(), patrician=Seat(city=["Manor"]), merchant=Seat(city=["Tavern", "Docks"])
    )
    said = {}
    for character in ("Patrician", "Merchant"):
        offers = offers_of(table.play(character, "gold").game)
        captions = captions_of(offers, ())
        said |= {captions[o.id].label: bool(captions[o.id].note) for o in offers.options}
    assert said == {
        "Take the crown": True,
        "Collect 1 card from your yellow districts": False,
        "Collect 2 gold from your green districts": True,
        "Collect the Merchant's 1 extra gold": True,
        "End turn": False,
    }


def test_a_page_has_prompts_of_its_own():
    """They say what is at stake, and do not repeat the buttons."""
    table = arrange(assassin=Seat(), thief=Seat()).play("Assassin")
    assert str(offers_of(table.game).prompt()).endswith("They lose their turn.")
    assert str(offers_of(table.do("kill King").game).prompt()) == "Gather gold or cards."
    assert "all their gold" in str(offers_of(table.play("Thief").game).prompt())


def test_a_turn_names_a_borrowed_character_and_a_duty():
    """The Witch plays the Emperor, who cannot yet end the turn."""
    table = arrange_2016(witch=Seat(), emperor=Seat()).play("Witch", "gold", "bewitch Emperor")
    offers = offers_of(table.play("Emperor", "gold").game)
    duty = "The Emperor must give the crown away before the turn can end."
    assert str(offers.wording()) == "You now play as the Emperor."
    assert str(offers.refused("end").refusal) == duty


def test_a_seen_hand_is_shown_to_the_spy_alone_while_it_is_true():
    """A card that is built leaves it, and a card that leaves face down ends it."""
    bishop = Seat(0, ["Tavern", "Palace", "Manor"], ["Laboratory"])
    table = arrange_2016(spy=Seat(), bishop=bishop).play("Spy", "spy bishop red")

    def seen(seat):
        return [card.name for card in position_of(table.game.state, seat, None).players[1].seen]

    assert [seen(seat) for seat in (0, 1, 2, None)] == [["Manor", "Palace", "Tavern"], [], [], []]
    table.play("Bishop", "gold", "build Tavern")
    assert seen(0) == ["Manor", "Palace"]
    table.do("laboratory Manor")
    assert seen(0) == []


def test_a_plugin_words_its_own_move(plug):
    """The manual's Jester does, and its summary is the start of its text."""
    plug(JESTER)
    offers = offers_of(arrange(jester=Seat(), king=Seat(hand=["Keep"])).play("Jester").game)
    caption = captions_of(offers, ())["jester 2"]
    assert caption.label == "Take a random card from Player 2"
    assert caption.action == "Take a random card"
    assert [step.prompt for step in caption.steps] == ["Whose card do you take?"]
    assert offers.info.cast[5].summary == "Take a random card from a player"


def test_a_plugin_gets_a_verb_and_its_price_by_default(plug):
    """The Sapper words nothing, and the Crypt words its answers."""
    plug(FAN_CARDS)
    table = arrange(sapper=Seat(), king=Seat(1, city=["Manor", "Crypt"])).play("Sapper", "gold")
    assert read(table)[1]["sapper 2 Manor"] == "Use the Sapper on Player 2's Manor 2 gold"
    said = read(table.do("sapper king Manor"))[1]
    assert said == {"yes": "Pay 1 gold, and take it", "no": "Let it go"}


def test_what_a_plugin_remembers_is_not_in_the_story(plug):
    """Its key is the plugin's own business."""
    plug(FAN_CARDS)
    table = arrange(king=Seat(city=["Tollgate"]), architect=Seat(9, ["Tavern"]))
    game = table.play("Architect", "gold", "build Tavern").game
    told = Narrator(info_of(game.state.rules), ANYONE, 0).lines(
        event_view(e, 0) for e in game.events
    )
    assert [str(line) for line in told if "Tollgate" in str(line)] == [
        "Player 1 got 1 gold from Player 2 (Tollgate)."
    ]
