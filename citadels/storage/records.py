"""Converting rules and positions to the Structs of a save, and back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, cast

from msgspec import UNSET, json, to_builtins
from msgspec.structs import astuple

from citadels.catalog.card_tables.reader import MAX_CARDS
from citadels.catalog.decks import find_ability, make_card, name_key
from citadels.catalog.editions import find_edition
from citadels.catalog.new_game import check_cast, check_players
from citadels.common.files.field_errors import FieldError, each, require, within
from citadels.common.text import fold, quoted, safe, suggestion
from citadels.common.wording import Text, sentences
from citadels.engine.abilities import CHARACTERS, Ability, CharacterAbility, all_abilities
from citadels.engine.cards import BuiltDistrict, Card, City, Color
from citadels.engine.cities import completion_goal
from citadels.engine.moves import NOBODY
from citadels.engine.setup import RANKS_IN, Edition, Rules, mask_of
from citadels.engine.state import Mark, Memory, Sighting, State, Swap
from citadels.engine.steps import Step
from citadels.game import Game
from citadels.plugin.loader import plugin_of
from citadels.storage import save_format as saved
from citadels.storage.fields import FieldReader, known_character, read_seed, word


@dataclass
class SeatedGame:
    """A game, and who plays it. The lists go by seat."""

    game: Game
    bots: list[str | None]  # Each seat's bot, by name; None is a person.
    names: Sequence[str] = ()  # Empty, or "" for a seat, means "Player N".
    debug: bool = False
    heard: Sequence[int] = ()  # How many events each seat has been told.
    auto: bool = False  # The console runs on to each decision by itself.


Record = dict[str, Any]

card_or_step_name: Final = attrgetter("name")
_ENCODER: Final = json.Encoder(enc_hook=card_or_step_name)
_EXACT_IN_ANY_TOOL: Final = 2**53  # A seed from here on is written as text.


def write_cast(rules: Rules) -> list[str | Record]:
    """Write the cast by rank: a name, or for a plugin's character a record."""
    return [
        {"name": character.name, "plugin": plugin_of(character)}
        if plugin_of(character)
        else character.name
        for character in rules.characters
    ]


def write_cards(rules: Rules, longest_text: int | None = None) -> list[Record]:
    """Write the card table: a record for each district."""
    rows = [
        saved.SavedCard(
            card.name,
            quantity,
            cast("Any", str(card.color)),
            card.cost if card.buildable else None,
            UNSET if card.points == card.cost else card.points,
            card.ability.name if card.ability else "",
            plugin_of(card.ability),
            card.text[:longest_text],
        )
        for card, quantity in Counter(rules.deck).items()
    ]
    return cast("list[Record]", to_builtins(rows))


def read_rules(save: saved.SaveOutline) -> Rules:
    """Read the rules of a save."""
    edition, seats = find_edition(save.edition), len(save.players)
    with within("players"):
        check_players(seats)
    characters = each(_character, save.cast, "cast")
    with within("cast"):
        check_cast(characters, edition, seats)
    return Rules(edition, seats, characters, _deck(save.cards, edition))


def _character(entry: str | saved.SavedPluginCharacter) -> CharacterAbility:
    name, plugin = (entry, "") if isinstance(entry, str) else astuple(entry)
    name = word(name)
    if plugin and fold(name) not in CHARACTERS:
        raise _missing_plugin(name, plugin)
    return known_character(name)


def _missing_plugin(name: str, plugin: str, *path: str) -> FieldError:
    return FieldError(
        "{name} needs the plugin {plugin}, which is not loaded. Name its file with --plugin."
        if plugin.endswith(".py")
        else "{name} needs the plugin {plugin}, which is not loaded. Install it first.",
        *path,
        name=quoted(name),
        plugin=quoted(plugin),
    )


def _deck(rows: list[saved.SavedCard], edition: Edition) -> list[Card]:
    deck: list[Card] = []
    keys = set()
    too_many = Text("the deck is over the limit of {most} cards.", most=f"{MAX_CARDS:,}")

    def add(row: saved.SavedCard) -> None:
        name, color = word(row.name, "name"), Color[row.color.upper()]
        require(name_key(name) not in keys, "{card} is listed twice.", "name", card=quoted(name))
        keys.add(name_key(name))
        require(len(deck) + row.quantity <= MAX_CARDS, too_many, "quantity")
        ability = _ability(row, edition) if row.ability else None
        points = None if row.points is UNSET else row.points
        card = make_card(name, color, row.cost, safe(row.text), ability, points)
        deck.extend([card] * row.quantity)

    each(add, rows, "cards")
    return deck


def _ability(row: saved.SavedCard, edition: Edition) -> Ability:
    name = word(row.ability, "ability")
    ability = find_ability(name, edition)
    if ability is not None:
        return ability
    if row.plugin:
        raise _missing_plugin(name, row.plugin, "ability")
    cause = Text("there is no ability {name}.", name=quoted(name))
    raise FieldError(
        sentences(cause, suggestion(name, [a.name for a in all_abilities()])), "ability"
    )


def write_position(state: State) -> Record:
    """Write a state in JSON's types."""
    return cast("Record", json.decode(encode_position(state)))


def encode_position(state: State) -> bytes:
    """Write a state as JSON."""
    names, chance = [character.name for character in state.rules.cast], state.chance
    usual_dice = _usual_dice(state.rules, chance.seed, chance.keyed)
    selection = saved.SavedSelection(
        first_picker=state.first_picker + 1,
        face_up=[names[rank] for rank in RANKS_IN[state.face_up]],
        drafted=[names[rank] for rank in state.drafted],
        pool=[names[rank] for rank in RANKS_IN[state.pool]],
        swaps=[
            saved.SavedSwap(seat + 1, other + 1, names[given], names[taken])
            for seat, other, given, taken in state.swaps
        ],
    )
    calls = saved.SavedCalls(
        called=names[state.called],
        revealed=[names[rank] for rank in RANKS_IN[state.revealed]],
        killed=names[state.killed],
        actors=[
            saved.SavedActor(names[rank], seat + 1)
            for rank, seat in enumerate(state.actors)
            if seat != NOBODY
        ],
        marks=[
            saved.SavedMark(names[rank], names[source], seat + 1, real, spent, shown)
            for rank, source, seat, real, spent, shown in state.marks
        ],
    )
    playing = state.turn_seat + 1, names[state.turn_rank]
    turn = saved.SavedTurn(*playing, state.gathered, state.builds, state.spent, state.used)
    position = saved.SavedPosition(
        seed=chance.seed if abs(chance.seed) < _EXACT_IN_ANY_TOOL else str(chance.seed),
        keyed=chance.keyed,
        draws=chance.counter,
        round=state.round,
        crown=state.crown + 1,
        players=[_write_player(state, seat, names, dice) for seat, dice in enumerate(usual_dice)],
        deck=state.deck,
        pot=state.pot,
        completed=[seat + 1 for seat in state.completed],
        sightings=[
            saved.SavedSighting(s.observer + 1, s.owner + 1, s.card) for s in state.sightings
        ],
        memory=[saved.SavedMemory(card, seat + 1, key, n) for card, seat, key, n in state.memory],
        # msgspec leaves a Struct out only if it is the default object itself.
        selection=saved.NO_SELECTION if selection == saved.NO_SELECTION else selection,
        calls=saved.NO_CALLS if calls == saved.NO_CALLS else calls,
        turn=saved.NO_TURN if turn == saved.NO_TURN else turn,
        pending=[
            saved.SavedStep(s.kind, s.seat + 1, s.other + 1, s.number, s.cards, s.flag)
            for s in reversed(state.steps)
        ],
    )
    return _ENCODER.encode(position)


@lru_cache(maxsize=256)
def _usual_dice(rules: Rules, seed: int, keyed: bool) -> tuple[int, ...]:
    return State.empty(rules, seed, keyed).dice_seeds


def _write_player(state: State, seat: int, names: list[str], usual_dice: int) -> saved.SavedPlayer:
    dice = state.dice_seeds[seat]
    return saved.SavedPlayer(
        gold=state.gold[seat],
        characters=[names[rank] for rank in state.ranks_of(seat)],
        hand=state.hands[seat],
        city=[saved.SavedDistrict(*district) for district in state.cities[seat].districts],
        stash=state.stashes[seat],
        moves=state.moves_made[seat],
        dice=UNSET if dice == usual_dice else str(dice),
    )


def read_position(record: Record, names: FieldReader) -> State:
    """Read a state from JSON's types. Each field is checked, but not the whole."""
    return state_of(names.read(record, saved.SavedPosition), names)


def state_of(record: saved.SavedPosition, names: FieldReader) -> State:
    """Make the state of a position that `names` has read."""
    state = State.empty(names.rules, read_seed(record.seed, "seed"), record.keyed)
    seats, found = names.rules.seats, len(record.players)
    cause = Text("the game has {seats} players, but this list has {n}.", seats=seats, n=found)
    require(found == seats, cause, "players")
    for seat, player in enumerate(record.players):
        with within("players", seat):
            _read_player(state, seat, player, names.ranks)
    state.chance.counter, state.round, state.pot = record.draws, record.round, record.pot
    state.crown, state.deck = record.crown - 1, record.deck
    state.completed = tuple(seat - 1 for seat in record.completed)
    state.sightings = tuple(Sighting(s.observer - 1, s.owner - 1, s.card) for s in record.sightings)
    memory = [Memory(m.card, m.seat - 1, m.key, m.number) for m in record.memory if m.number]
    state.memory = tuple(sorted(memory))
    state.steps = [
        Step(s.step, s.seat - 1, s.other - 1, s.cards, s.number, s.flag)
        for s in reversed(record.pending)
    ]
    _read_round(state, record, names.ranks)
    state.goal = completion_goal(state)
    return state


def _read_player(state: State, seat: int, player: saved.SavedPlayer, ranks: dict[str, int]) -> None:
    state.gold[seat], state.moves_made[seat] = player.gold, player.moves
    state.hands[seat], state.stashes[seat] = player.hand, player.stash
    state.cities[seat] = City(tuple(BuiltDistrict(*astuple(built)) for built in player.city))
    if player.dice is not UNSET:
        dice = state.dice_seeds
        state.dice_seeds = (*dice[:seat], read_seed(player.dice, "dice"), *dice[seat + 1 :])
    each(lambda name: give_character(state, seat, ranks[name]), player.characters, "characters")


def give_character(state: State, seat: int, rank: int) -> None:
    """Let `seat` hold a character, which no one may hold yet."""
    if state.holders[rank] != NOBODY:
        raise FieldError(
            "the {name} is held twice: player {holder} already has that character.",
            name=state.rules.cast[rank].name,
            holder=state.holders[rank] + 1,
        )
    state.holders[rank] = seat


def _read_round(state: State, record: saved.SavedPosition, ranks: dict[str, int]) -> None:
    def mask(characters: list[str], *path: str) -> int:
        require(len(set(characters)) == len(characters), "names a character twice.", *path)
        return mask_of(ranks[name] for name in characters)

    selection, calls, turn = record.selection, record.calls, record.turn
    state.first_picker = selection.first_picker - 1
    state.face_up = mask(selection.face_up, "selection", "face_up")
    state.pool = mask(selection.pool, "selection", "pool")
    state.drafted = tuple(ranks[name] for name in selection.drafted)
    state.swaps = tuple(
        Swap(s.seat - 1, s.other - 1, ranks[s.given], ranks[s.taken]) for s in selection.swaps
    )

    state.called, state.killed = ranks[calls.called], ranks[calls.killed]
    state.revealed = mask(calls.revealed, "calls", "revealed")
    for index, actor in enumerate(calls.actors):
        rank = ranks[actor.character]
        require(state.actors[rank] == NOBODY, "is listed twice.", "calls", "actors", index)
        state.actors[rank] = actor.seat - 1
    marks = [
        Mark(ranks[m.character], ranks[m.source], m.seat - 1, m.real, m.spent, m.shown)
        for m in calls.marks
    ]
    state.marks = tuple(sorted(marks))

    state.turn_seat, state.turn_rank = turn.seat - 1, ranks[turn.character]
    state.gathered, state.builds, state.spent = turn.gathered, turn.builds, turn.spent
    state.used = turn.used
