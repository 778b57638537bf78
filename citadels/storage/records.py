"""Converting rules, positions, moves and events to the Structs of a save, and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Final, cast, get_args

from msgspec import UNSET, convert, to_builtins

from citadels.catalog.card_tables.reader import MAX_CARDS
from citadels.catalog.decks import find_ability, make_card, name_key
from citadels.catalog.editions import find_edition
from citadels.catalog.new_game import check_cast, check_players
from citadels.common.files.schemas import FieldError, require, within
from citadels.common.files.structs import read_struct
from citadels.common.text import fold, quoted, safe, suggestion
from citadels.common.wording import Text, sentences
from citadels.engine.abilities import CHARACTERS, Ability, CharacterAbility, all_abilities
from citadels.engine.cards import COLORS, BuiltDistrict, Card, City
from citadels.engine.cities import completion_goal
from citadels.engine.events import Event, EventKind
from citadels.engine.history import PlayedMove
from citadels.engine.moves import NOBODY, uncached_move
from citadels.engine.setup import RANKS_IN, Edition, Rules, mask_of
from citadels.engine.state import Mark, Memory, Sighting, State, Swap
from citadels.engine.steps import STEP_KINDS, Step
from citadels.game import Game
from citadels.plugin.loader import plugin_of
from citadels.storage.fields import FieldReader, each, known_character, read_seed, word, write_seed
from citadels.storage.save_format import (
    NO_CALLS,
    NO_SELECTION,
    NO_TURN,
    SavedActor,
    SavedCalls,
    SavedCard,
    SavedDistrict,
    SavedEvent,
    SavedMark,
    SavedMemory,
    SavedMove,
    SavedPlayer,
    SavedPosition,
    SavedSelection,
    SavedSighting,
    SavedStep,
    SavedSwap,
    SavedTurn,
)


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

_COLOR_NAMED: Final = {str(color): color for color in COLORS}


def card_names(cards: Iterable[Card]) -> list[str]:
    """Write cards by name."""
    return [card.name for card in cards]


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
        SavedCard(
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


def read_rules(document: Record) -> Rules:
    """Read the rules of a document that fits `Save`."""
    edition, seats = find_edition(document["edition"]), len(document["players"])
    with within("players"):
        check_players(seats)
    characters = each(_character, document["cast"], "cast")
    with within("cast"):
        check_cast(characters, edition, seats)
    deck = _deck(convert(document["cards"], list[SavedCard]), edition)
    return Rules(edition, seats, characters, deck)


def _character(entry: str | Record) -> CharacterAbility:
    record = {"name": entry} if isinstance(entry, str) else entry
    name = word(record["name"])
    if fold(name) not in CHARACTERS and "plugin" in record:
        raise _missing_plugin(name, record["plugin"])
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


def _deck(rows: list[SavedCard], edition: Edition) -> list[Card]:
    deck: list[Card] = []
    keys = set()
    too_many = Text("the deck is over the limit of {most} cards.", most=f"{MAX_CARDS:,}")

    def add(row: SavedCard) -> None:
        name, color = word(row.name, "name"), _COLOR_NAMED[row.color]
        require(name_key(name) not in keys, "{card} is listed twice.", "name", card=quoted(name))
        keys.add(name_key(name))
        require(len(deck) + row.quantity <= MAX_CARDS, too_many, "quantity")
        ability = _ability(row, edition) if row.ability else None
        points = None if row.points is UNSET else row.points
        card = make_card(name, color, row.cost, safe(row.text), ability, points)
        deck.extend([card] * row.quantity)

    each(add, rows, "cards")
    return deck


def _ability(row: SavedCard, edition: Edition) -> Ability:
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


def write_move(rules: Rules, played: PlayedMove) -> SavedMove:
    """Write one move."""
    move = played.move
    return SavedMove(
        played.seat + 1,
        move.verb,
        move.seat + 1,
        move.card.name if move.card else "",
        move.place + 1,
        rules.cast[move.rank].name,
        move.amount,
        move.word,
        move.slot + 1,
    )


def _read_move(names: FieldReader, record: SavedMove) -> PlayedMove:
    """Read one move. Only a replay checks that it was legal."""
    verb, other = word(record.move, "move"), names.seat(record.other, "other")
    for key in ("character", "amount", "word") if record.card else ("place",):
        if getattr(record, key):
            raise FieldError("does not go with the rest of this move.", key)
    if record.card:
        move = names.card(record.card, "card").uncached_move(verb, other, record.place - 1)
    else:
        rank = names.rank(record.character, "character")
        said = record.word and word(record.word, "word")
        move = uncached_move(verb, other, rank, record.amount, said)
    if record.slot:
        move = move.at(record.slot - 1)
    return PlayedMove(names.seat(record.seat, "seat"), move)


# The kinds of event that cannot be told without each field.
_NEEDED_BY: Final = {
    "seat": "round pick set_aside reveal turn_lost turn end_turn gather_gold gather_cards keep "
    "put_back income gain pay transfer steal draw discard give take swap_hands receive look build "
    "destroy move_district complete crown target swap_characters new_character",
    "other": "transfer steal give take swap_hands receive destroy move_district crown "
    "swap_characters new_character",
    "character": "removed_face_up removal_redone pick set_aside call nobody silence reveal "
    "turn_lost turn steal new_character",
    "cards": "give take build destroy move_district",
}
_NEEDS: Final = {
    kind: [key for key, kinds in _NEEDED_BY.items() if kind in kinds.split()]
    for kind in get_args(EventKind)
}


def write_event(rules: Rules, event: Event) -> SavedEvent:
    """Write one event."""
    return SavedEvent(
        event.kind,
        event.seat + 1,
        event.other + 1,
        event.number,
        rules.cast[event.rank].name,
        tuple(card_names(event.cards)),
        event.cause,
        event.text,
        tuple([seat + 1 for seat in event.insiders]),
    )


def _read_event(names: FieldReader, record: SavedEvent) -> Event:
    """Read one event, which must have every field that its narration uses."""
    for key in _NEEDS[record.event]:
        if not getattr(record, key):
            raise FieldError("a '{kind}' event needs the key '{key}'.", kind=record.event, key=key)
    return Event(
        record.event,
        names.seat(record.seat, "seat"),
        names.seat(record.other, "other"),
        record.number,
        names.rank(record.character, "character"),
        each(names.card, record.cards, "cards"),
        safe(record.cause),
        safe(record.text),
        each(names.seat, record.insiders, "insiders"),
    )


class HistoryReader:
    """Reads one game's moves and events. Most of them recur, and are converted only once."""

    def __init__(self, names: FieldReader) -> None:
        self.move = cache(partial(_read_move, names))
        self._event = cache(partial(_read_event, names))

    def event(self, record: SavedEvent) -> Event:
        """Read one event. It is a new object, since an undo tells equal events apart by `id`."""
        return Event._make(self._event(record))


def write_position(state: State) -> Record:
    """Write a state in JSON's types."""
    return cast("Record", to_builtins(position_of(state)))


def position_of(state: State) -> SavedPosition:
    """Write a state as a Struct."""
    names, chance = [character.name for character in state.rules.cast], state.chance
    usual_dice = _usual_dice(state.rules, chance.seed, chance.keyed)
    selection, calls = _write_selection(state, names), _write_calls(state, names)
    turn = SavedTurn(
        state.turn_seat + 1,
        names[state.turn_rank],
        state.gathered,
        state.builds,
        state.spent,
        list(state.used),
    )
    return SavedPosition(
        seed=write_seed(chance.seed),
        keyed=chance.keyed,
        draws=chance.counter,
        round=state.round,
        crown=state.crown + 1,
        players=[_write_player(state, seat, names, dice) for seat, dice in enumerate(usual_dice)],
        deck=card_names(state.deck),
        pot=state.pot,
        completed=[seat + 1 for seat in state.completed],
        sightings=[
            SavedSighting(observer + 1, owner + 1, card.name)
            for observer, owner, card in state.sightings
        ],
        memory=[SavedMemory(card, seat + 1, key, n) for card, seat, key, n in state.memory],
        # msgspec leaves a Struct out only if it is the default object itself.
        selection=NO_SELECTION if selection == NO_SELECTION else selection,
        calls=NO_CALLS if calls == NO_CALLS else calls,
        turn=NO_TURN if turn == NO_TURN else turn,
        pending=[
            SavedStep(s.kind.name, s.seat + 1, s.other + 1, s.number, card_names(s.cards), s.flag)
            for s in reversed(state.steps)
        ],
    )


@lru_cache(maxsize=256)
def _usual_dice(rules: Rules, seed: int, keyed: bool) -> tuple[int, ...]:
    return State.empty(rules, seed, keyed).dice_seeds


def _write_player(state: State, seat: int, names: list[str], usual_dice: int) -> SavedPlayer:
    dice = state.dice_seeds[seat]
    return SavedPlayer(
        gold=state.gold[seat],
        characters=[names[rank] for rank in state.ranks_of(seat)],
        hand=card_names(state.hands[seat]),
        city=[
            SavedDistrict(card.name, built, coins, tucked, active)
            for card, built, coins, tucked, active in state.cities[seat].districts
        ],
        stash=card_names(state.stashes[seat]),
        moves=state.moves_made[seat],
        dice=UNSET if dice == usual_dice else str(dice),
    )


def _write_selection(state: State, names: list[str]) -> SavedSelection:
    return SavedSelection(
        first_picker=state.first_picker + 1,
        face_up=[names[rank] for rank in RANKS_IN[state.face_up]],
        drafted=[names[rank] for rank in state.drafted],
        pool=[names[rank] for rank in RANKS_IN[state.pool]],
        swaps=[
            SavedSwap(seat + 1, other + 1, names[given], names[taken])
            for seat, other, given, taken in state.swaps
        ],
    )


def _write_calls(state: State, names: list[str]) -> SavedCalls:
    return SavedCalls(
        called=names[state.called],
        revealed=[names[rank] for rank in RANKS_IN[state.revealed]],
        killed=names[state.killed],
        actors=[
            SavedActor(names[rank], seat + 1)
            for rank, seat in enumerate(state.actors)
            if seat != NOBODY
        ],
        marks=[
            SavedMark(names[rank], names[source], seat + 1, real, spent, shown)
            for rank, source, seat, real, spent, shown in state.marks
        ],
    )


def read_position(record: Record, names: FieldReader) -> State:
    """Read a state from JSON's types. Each field is checked, but not the whole."""
    return state_of(read_struct(record, SavedPosition), names)


def state_of(record: SavedPosition, names: FieldReader) -> State:
    """Read a state from a Struct. Each field is checked, but not the whole."""
    state = State.empty(names.rules, read_seed(record.seed, "seed"), record.keyed)
    state.chance.counter, state.round, state.pot = record.draws, record.round, record.pot
    state.crown = names.seat(record.crown, "crown")
    seats, found = names.rules.seats, len(record.players)
    cause = Text("the game has {seats} players, but this list has {n}.", seats=seats, n=found)
    require(found == seats, cause, "players")
    for seat, player in enumerate(record.players):
        with within("players", seat):
            _read_player(state, seat, player, names)
    state.deck = list(each(names.card, record.deck, "deck"))
    state.completed = each(names.seat, record.completed, "completed")
    state.sightings = each(partial(_read_sighting, names), record.sightings, "sightings")
    memory = each(partial(_read_memory, names), record.memory, "memory")
    state.memory = tuple(sorted([entry for entry in memory if entry.number]))
    state.steps = list(reversed(each(partial(_read_step, names), record.pending, "pending")))
    with within("selection"):
        _read_selection(state, record.selection, names)
    with within("calls"):
        _read_calls(state, record.calls, names)
    with within("turn"):
        _read_turn(state, record.turn, names)
    state.goal = completion_goal(state)
    return state


def _read_player(state: State, seat: int, record: SavedPlayer, names: FieldReader) -> None:
    def read_district(built: SavedDistrict) -> BuiltDistrict:
        card = names.card(built.name, "name")
        return BuiltDistrict(card, built.round, built.coins, built.tucked, built.active)

    state.gold[seat], state.moves_made[seat] = record.gold, record.moves
    state.hands[seat] = each(names.card, record.hand, "hand")
    state.cities[seat] = City(each(read_district, record.city, "city"))
    state.stashes[seat] = each(names.card, record.stash, "stash")
    if record.dice is not UNSET:
        dice = state.dice_seeds
        state.dice_seeds = (*dice[:seat], read_seed(record.dice, "dice"), *dice[seat + 1 :])
    each(
        lambda name: give_character(state, seat, names.rank(name)), record.characters, "characters"
    )


def give_character(state: State, seat: int, rank: int) -> None:
    """Let `seat` hold a character, which no one may hold yet."""
    if state.holders[rank] != NOBODY:
        raise FieldError(
            "the {name} is held twice: player {holder} already has that character.",
            name=state.rules.cast[rank].name,
            holder=state.holders[rank] + 1,
        )
    state.holders[rank] = seat


def _read_sighting(names: FieldReader, record: SavedSighting) -> Sighting:
    observer, owner = names.seat(record.observer, "observer"), names.seat(record.owner, "owner")
    return Sighting(observer, owner, names.card(record.card, "card"))


def _read_memory(names: FieldReader, record: SavedMemory) -> Memory:
    card, key = word(record.card, "card"), word(record.key, "key")
    return Memory(card, names.seat(record.seat, "seat"), key, record.number)


def _read_step(names: FieldReader, record: SavedStep) -> Step:
    if record.step not in STEP_KINDS:
        cause = Text("there is no step {step}.", step=quoted(record.step))
        raise FieldError(sentences(cause, suggestion(record.step, STEP_KINDS)), "step")
    seat, other = names.seat(record.seat, "seat"), names.seat(record.other, "other")
    cards = each(names.card, record.cards, "cards")
    return Step(STEP_KINDS[record.step], seat, other, cards, record.number, record.flag)


def _read_ranks(names: FieldReader, characters: list[str], key: str) -> int:
    ranks = each(names.rank, characters, key)
    require(len(set(ranks)) == len(ranks), "names a character twice.", key)
    return mask_of(ranks)


def _read_selection(state: State, record: SavedSelection, names: FieldReader) -> None:
    def read_swap(swap: SavedSwap) -> Swap:
        seat, other = names.seat(swap.seat, "seat"), names.seat(swap.other, "other")
        return Swap(seat, other, names.rank(swap.given, "given"), names.rank(swap.taken, "taken"))

    state.first_picker = names.seat(record.first_picker, "first_picker")
    state.face_up = _read_ranks(names, record.face_up, "face_up")
    state.pool = _read_ranks(names, record.pool, "pool")
    state.drafted = each(names.rank, record.drafted, "drafted")
    state.swaps = each(read_swap, record.swaps, "swaps")


def _read_calls(state: State, record: SavedCalls, names: FieldReader) -> None:
    def read_actor(actor: SavedActor) -> None:
        rank = names.rank(actor.character, "character")
        require(state.actors[rank] == NOBODY, "is listed twice.", "character")
        state.actors[rank] = names.seat(actor.seat, "seat")

    def read_mark(mark: SavedMark) -> Mark:
        rank, source = names.rank(mark.character, "character"), names.rank(mark.source, "source")
        return Mark(rank, source, names.seat(mark.seat, "seat"), mark.real, mark.spent, mark.shown)

    state.called = names.rank(record.called, "called")
    state.revealed = _read_ranks(names, record.revealed, "revealed")
    state.killed = names.rank(record.killed, "killed")
    each(read_actor, record.actors, "actors")
    state.marks = tuple(sorted(each(read_mark, record.marks, "marks")))


def _read_turn(state: State, record: SavedTurn, names: FieldReader) -> None:
    state.turn_seat = names.seat(record.seat, "seat")
    state.turn_rank = names.rank(record.character, "character")
    state.gathered, state.builds, state.spent = record.gathered, record.builds, record.spent
    state.used = each(word, record.used, "used")
