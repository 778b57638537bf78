"""Games to save, and what every loaded game must be able to do."""

import json
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import EDITION_2016
from citadels.common.chance import Chance
from citadels.common.errors import InputError
from citadels.common.wording import ANYONE
from citadels.engine import machine
from citadels.engine.cards import PURPLE
from citadels.engine.knowledge.view import sampler_of
from citadels.game import Game
from citadels.players.roster import make_bot
from citadels.presenting.narration import Narrator
from citadels.storage.fields import FieldReader as SavedNames
from citadels.storage.records import SeatedGame, read_position, write_position
from citadels.storage.saves import read_seated, save_text
from citadels.storage.validation import check_sense
from citadels.table.adapter import CitadelsTable
from citadels.table.updates import question_view

FROZEN = Path(__file__).parents[1] / "storage" / "format-1"
ALL_UNIQUES = [card.name for card in edition_deck(EDITION_2016).cards if card.color is PURPLE]

_LONGEST_GAME = 200_000


def new_game(edition, players, seed):
    """Deal the classic game, or the 2016 one with a random cast and every unique district."""
    if edition == "classic":
        return Game.new(players, seed)
    return Game.new(players, seed, cast="random", uniques=ALL_UNIQUES)


def prompts(game, bot="random"):
    """Play on, and stop at each pause and question, and at the end. Each stop gives its name."""
    player = make_bot(bot)
    for _ in range(_LONGEST_GAME):
        yield prompt_of(game)
        if game.over:
            return
        if decision := game.decision:
            game.apply(player.choose(game.view(decision.seat), decision.options))
        else:
            game.step()
    raise AssertionError("The game does not end.")


def prompt_of(game):
    """Name the step that a game waits at."""
    return "over" if game.over else game.state.steps[-1].kind.name


def play(game, most_prompts=None, bot="random"):
    """Play a game to its end, or through so many prompts."""
    for _ in islice(prompts(game, bot), most_prompts):
        pass
    return game


def saved(game):
    """Give a game's save as plain JSON."""
    return json.loads(save_text(SeatedGame(game, ["normal"] * game.state.rules.seats)))


def loaded(document):
    """Give the game in a save or a scenario."""
    return read_seated(document, "f").game


def frozen(name):
    """Read a file of format 1 as plain JSON."""
    return json.loads((FROZEN / name).read_text("utf-8"))


@cache
def frozen_prompts():
    """Give a save at each kind of prompt, by its name, with the seat and the options it offers."""
    file = frozen("prompts.json")
    return {
        name: (
            {
                "game": "citadels",
                "format": 1,
                "edition": prompt["edition"],
                "cast": prompt["cast"],
                "players": [{"bot": "normal"} for _ in prompt["state"]["players"]],
                "state": prompt["state"],
                "cards": file["cards"][prompt["edition"]],
                "history": {"start": prompt["state"], "moves": [], "events": []},
            },
            prompt["asked"],
            prompt["options"],
        )
        for name, prompt in file["prompts"].items()
    }


def refusal(document):
    """Give the field and the cause for which a document is refused."""
    try:
        loaded(document)
    except InputError as error:
        return str(error).removeprefix("Cannot load 'f': ")
    raise AssertionError("It loaded.")


def check_position_reloads(state):
    """Assert that a position is written, and read back as the same, without a refusal."""
    again = read_position(write_position(state), SavedNames(state.rules))
    check_sense(again)
    assert again == state


def check_usable(game, careful_prompts, most_prompts=None):
    """Do to a loaded game all that a player can, then play it on: carefully first, then fast."""
    rules = game.state.rules
    table = CitadelsTable(SeatedGame(game, [None] * rules.seats), {})
    for seat in (None, 0):
        Narrator(table.info(), ANYONE, seat).lines(table.update(seat, 0).events)
    if game.history.moves:
        with suppress(InputError):
            game.copy().undo(game.history.moves[-1].seat)
    for seat in range(rules.seats):
        view = game.view(seat)
        assert seat not in view.who()
        machine.advance(sampler_of(view).sample(Chance(seat)))
    for _ in islice(prompts(game, "normal"), careful_prompts):
        check_position_reloads(game.state)
        if game.decision:
            question_view(game.state)
    play(game, most_prompts)
    assert len(game.result().scores) == rules.seats
