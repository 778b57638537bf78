"""Typing moves: the ways to write them, and the refusals."""

import pytest

from citadels.catalog.editions import PRESETS
from citadels.common.chance import Chance
from citadels.console.parser.reading import read_moves
from citadels.console.parser.words import Arguments
from tests.helpers.console_harness import GATHER, NOT_YOUR_TURN, ConsoleHarness, seat

pytestmark = pytest.mark.slow


def names(cards):
    """List cards by name."""
    return [card.name for card in cards]


@pytest.mark.parametrize("line", ["build 2", "  BUILD   trading  post ", "build tr", "Build 2"])
def test_a_card_by_position_or_name(position, line):
    """Case and spaces do not matter, and the start of a name will do."""
    session = position(seat("King", hand="Temple, Trading Post"))
    assert session.type("gold", line) == ["Built Trading Post [green2]"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("build t", "'t' could be Temple or Tavern."),
        ("build 9", "There is no card 9 in your hand, which has 4 cards."),
        ("build tempel", "There is no 'tempel' in your hand. Did you mean 'Temple'?"),
        ("build", "Say which: build <card>. Type hand"),
        ("build manor", "already has that district"),
        ("build 1 please", "There is no 'please' in your hand."),
        ("cards", "You have already gathered this turn."),
        ("yes", "That is not being asked. You can type: build <card> or end."),
        ("action swap 2", "The King has no action 'swap' on offer now."),
        ("use smithy", "You have no Smithy in your city."),
        ("use smithie", "There is no district 'smithie'. Did you mean 'Smithy'?"),
        ("use keep", "The Keep has nothing to be used on now."),
        ("end now", "That move does not take 'now'. Nothing was done."),
        ("undo 2", "'undo' takes nothing after it."),
        ("auto fast", "Type auto, auto on or auto off."),
        ("gold 9", "There is no player '9'. Give a number from 1 to 4."),
        ("city 2 3", "Name one player"),
        ("", "You can type: build <card> or end"),
    ],
)
def test_a_refused_line_changes_nothing(position, line, message):
    """Each refusal gives its rule, or what to type."""
    session = position(seat("King", hand="Temple, Tavern, Manor, Palace", city="Manor, Keep"))
    session.type("gold")
    before = session.state.copy()
    assert message in session.type(line)[0]
    assert session.state == before


@pytest.mark.parametrize(
    "line", ["build 1", "end", "action swap 2", "use smithy", "cards", "xyzzy"]
)
def test_a_move_out_of_turn(line):
    """While the game waits for t, a move or an unknown word gets the fixed line."""
    assert ConsoleHarness("--players", 4).type(line) == [NOT_YOUR_TURN]


def test_an_unknown_word_gets_help_and_a_guess(position):
    """At a question, the help message comes, then the guess, then the question."""
    lines = position(seat("King")).type("glod")
    assert lines[0] == "Available commands:"
    assert lines[-2:] == ["There is no command 'glod'. Did you mean 'gold'?", GATHER]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("1", "The Assassin names a character from 2 to 8."),
        ("12", "The Assassin names a character from 2 to 8."),
        ("merchent", "There is no character 'merchent' in this game. Did you mean 'Merchant'?"),
        ("m", "'m' could be Magician or Merchant."),
        ("cards", "Answer the question first."),
    ],
)
def test_a_wrong_answer_gets_the_question_again(position, answer, message):
    """The reason comes first, and then the question with its options."""
    reason, question, options = position(seat("Assassin")).type(answer)
    assert reason == message
    assert question.startswith("Who do you want to kill?")
    assert options.endswith("8 Warlord / none]")


@pytest.mark.parametrize("answer", ["6", "merchant", "the Merchant", "mer", "kill 6"])
def test_a_character_by_rank_or_name(position, answer):
    """A target may be written in several ways."""
    assert position(seat("Assassin")).type(answer)[0] == "You chose to kill the Merchant"


@pytest.mark.parametrize(
    "answer", ["collect card 2", "collect card keep", "2", "keep", "collect 2"]
)
def test_keeping_a_drawn_card(position, answer):
    """Even a card that is called like the verb can be named."""
    session = position(seat("King"), deck=["Market", "Keep"])
    assert session.type("cards", answer) == ["You chose card Keep [purple3]"]


@pytest.mark.parametrize("answer", ["gold mine", "Gold M"])
def test_a_card_that_is_called_like_a_command(position, answer):
    """At a question, the Gold Mine is a card and not a look at someone's gold."""
    session = position(seat("King"), edition="2016", deck=["Gold Mine", "Temple"])
    assert session.type("cards", "collect")[0].startswith("Say which: collect card <card>.")
    assert session.type(answer) == ["You chose card Gold Mine [purple6]"]


@pytest.mark.parametrize("word", ["yellow", "Noble", "y"])
def test_the_spy_names_a_colour_or_a_type(position, word):
    """Both mean the same."""
    session = position(seat("Spy"), seat("King", hand="Manor"), edition="2016", cast=["Spy"])
    assert "Player 1 named yellow, and found 1 in the hand of Player 2." in session.type(
        f"action spy 2 {word}"
    )


@pytest.mark.parametrize("cards", ["1,3", "1 3", "temple, docks", "3, 1"])
def test_redrawing_several_cards(position, cards):
    """R18: positions count in the hand as it was."""
    session = position(seat("Magician", hand="Temple, Manor, Docks"), deck=["Castle", "Prison"])
    session.type(f"action redraw {cards}")
    assert names(session.state.hands[0]) == ["Manor", "Castle", "Prison"]


@pytest.mark.parametrize("cards", ["1,9", "1,1", "1,nonsense"])
def test_a_redraw_is_all_or_nothing(position, cards):
    """One wrong card, and none is redrawn."""
    session = position(seat("Magician", hand="Temple, Manor, Docks"))
    before = session.state.copy()
    session.type(f"action redraw {cards}")
    assert session.state == before


def test_the_very_copy_is_built(position):
    """Of two equal cards, the one at the position given leaves the hand."""
    session = position(seat("King", hand="Temple, Manor, Temple"))
    session.type("gold", "build 3")
    assert names(session.state.hands[0]) == ["Temple", "Manor"]


@pytest.mark.parametrize("target", ["2 docks", "2 2", "player 2 dock", "2 Docks (2 gold)"])
def test_destroying(position, target):
    """The player comes first, then the district by name or position."""
    session = position(seat("Warlord"), seat("Thief", gold=0, city="Temple, Docks"), seed=1)
    session.type("gold", f"action destroy {target}")
    assert names(session.state.cities[1].cards) == ["Temple"]


def test_using_districts(position):
    """The Smithy, the Laboratory, the Museum and the Armory are played by `use`."""
    own = seat("Magician", city="Smithy, Laboratory, Museum, Armory", hand="Temple, Manor")
    session = position(own, seat("King", city="Palace"), deck=["Docks", "Castle", "Prison"])
    assert "You drew Docks [green3], Castle [yellow4], Prison [red2]" in session.type("use smithy")
    session.type("use lab temple", "use museum 1", "use armory 2 palace")
    assert (session.state.gold[0], names(session.state.hands[0])) == (
        1,
        ["Docks", "Castle", "Prison"],
    )
    assert not session.state.cities[1].cards
    assert session.type("city")[-4:-1] == [
        *("Museum (purple), points: 4", "  It has 1 card under it."),
        "  Its ability adds 1 point.",
    ]


@pytest.mark.parametrize(("answer", "cards"), [("yes", 1), ("y", 1), ("no", 0), ("n", 0)])
def test_an_answer_out_of_turn_resumes_the_turn(position, answer, cards):
    """R25: after the Graveyard's question, the Warlord's turn goes on by itself."""
    session = position(seat("Magician", city="Graveyard, Temple"), seat("Warlord", gold=0))
    assert session.type("gold", "end", "next")[-1].endswith("into your hand? [yes/no]")
    session.type(answer)
    assert len(session.state.hands[0]) == cards
    assert session.console.waiting
    assert session.state.turn_seat == -1


def test_the_lighthouse_may_be_declined(position):
    """R28: the deck is listed by name, and `none` takes nothing."""
    session = position(seat("King", hand="Lighthouse"), deck=["Temple", "Docks"], fill=False)
    assert session.type("gold", "build 1")[-3:] == [
        *("1. Docks [green], cost: 3", "2. Temple [blue], cost: 1"),
        "Or type: [none]",
    ]
    session.type("none")
    assert not session.state.hands[0]


def test_one_line_may_answer_the_questions_that_follow(position):
    """Three warrants and the real one go in one line, or are asked for one by one."""
    sessions = [position(seat("Magistrate"), edition="2016", cast=["Magistrate"]) for _ in range(2)]
    sessions[0].type("action warrant 4 5 merchant 5")
    sessions[1].type("action warrant king", "bishop", "6", "bishop")
    assert sessions[0].state.marks == sessions[1].state.marks
    assert [mark.rank for mark in sessions[0].state.marks if mark.real] == [5]


def test_income_and_the_architects_cards_in_2016(position):
    """`action income` and `action draw` take what the classic game gives unasked."""
    king = position(seat("King", city="Manor, Castle"), edition="2016")
    assert king.type("action income")[0] == "Player 1 collected 2 gold from yellow districts"
    architect = position(seat("Architect"), edition="2016")
    assert architect.type("action draw")[0] == "Player 1 drew 2 cards for architect action"


GAMES = [(preset, 4 + index % 5) for index, preset in enumerate(PRESETS)]


@pytest.mark.parametrize(("cast", "players"), [*GAMES, ("random", 2), ("random", 3), ("queen", 5)])
def test_every_listed_command_makes_its_move(cast, players):
    """In games of people alone, each command that `action` lists reads back as its own move."""
    session = ConsoleHarness(
        "--players", players, "--humans", players, "--cast", cast, "--seed", 1, "--auto"
    )
    session.shell._autosave = lambda _console: None
    chance = Chance(players)
    while not session.game.over and session.state.round < 5:
        offers = session.offers()
        listed = [line.strip() for line in session.type("action") if line.startswith("  ")]
        assert [option.id for option in offers.options] == list(
            map(str, session.game.decision.options)
        )
        for option in offers.options:
            [first, *_] = read_moves(offers, offers.short_command(option), session.console._preview)
            assert first.option == option.id
            if option.source:
                assert any(line.startswith(offers.command(option)) for line in listed)
        moves = len(session.game.history.moves)
        session.type(session.random_line(chance) if chance.below(3) else session.sensible_line())
        assert len(session.game.history.moves) > moves


def test_a_question_with_one_answer_says_why(position):
    """A person among others is asked even so, and told what rules out a yes."""
    wizard, king = seat("Wizard", human=True), seat("King", human=True, hand="Palace")
    session = position(wizard, king, edition="2016", cast=["Wizard"])
    assert session.type("action look 2", "palace")[-2:] == [
        "You cannot build the Palace [yellow5] at once. [no]",
        "You cannot afford to build this building.",
    ]


@pytest.mark.parametrize(("typed", "card"), [("cafe el", 0), ("Résumé", 1), ("resume", 2)])
def test_accents_may_be_left_out(typed, card):
    """A name that differs from another only by its accents can still be typed in full."""
    cards = {"Café Élysée": 0, "Résumé": 1, "Resume": 2}
    assert Arguments(typed).name(cards) == card


@pytest.mark.parametrize(
    ("name", "words", "gold", "cards"),
    [
        ("Abbot", "gold", 3, 0),
        ("Abbot", "cards", 0, 3),
        ("Abbot", "2 gold", 2, 1),
        ("Abbot", "2", 1, 2),
        ("Abbot", "1 gold and 2 cards", 1, 2),
        ("Abbot", "2 gold and 2 cards", 0, 0),
        ("Bishop", "gold", 3, 0),
        ("Bishop", "cards", 0, 0),
        ("Cardinal", "cards", 0, 3),
        ("Cardinal", "gold", 0, 0),
    ],
)
def test_income_is_asked_for_in_plain_words(position, name, words, gold, cards):
    """Any true way to say the mix is taken, and a false one changes nothing."""
    earner = seat(name, gold=0, city="Temple, Church, Monastery")
    session = position(
        earner, seat("King"), seat("Merchant"), seat("Architect"), edition="2016", cast=[name]
    )
    session.type(f"action income {words}")
    assert (session.state.gold[0], len(session.state.hands[0])) == (gold, cards)


def test_action_says_that_the_armory_is_the_price(position):
    """The line still works as it is listed."""
    session = position(seat("King", city="Armory"), seat("Bishop", city="Temple"))
    [line] = [line for line in session.type("action") if line.startswith("  use armory")]
    assert line == "  use armory 2 Temple (costs the Armory)"
    session.type(line)
    assert not session.state.cities[0].cards
