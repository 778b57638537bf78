"""What a save holds, and its parts as records: the rules, positions, moves and events.

Seats count from 1, everything goes by name, and defaults are left out.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Final, get_args

from citadels.catalog.card_tables.reader import MAX_CARDS, MAX_COST
from citadels.catalog.decks import find_ability, make_card, name_key
from citadels.catalog.editions import find_edition
from citadels.catalog.new_game import check_cast
from citadels.common.files.schemas import FieldError, require, within
from citadels.common.text import did_you_mean, fold, listed, quoted, safe
from citadels.engine.abilities import CHARACTERS, Ability, CharacterAbility, all_abilities
from citadels.engine.cards import COLORS, BuiltDistrict, Card, City
from citadels.engine.cities import completion_goal
from citadels.engine.events import Event, EventKind
from citadels.engine.history import PlayedMove
from citadels.engine.moves import NOBODY, NOWHERE, foreign_move
from citadels.engine.setup import LAST_ROUND, RANKS_IN, Edition, Rules, mask_of
from citadels.engine.state import Mark, Memory, Sighting, State, Swap
from citadels.engine.steps import STEP_KINDS, Step
from citadels.game import Game
from citadels.plugin.loader import plugin_of
from citadels.storage import fields
from citadels.storage.fields import FieldReader, each, field, number, read_seed, word, write_seed


@dataclass
class SeatedGame:
    """A game at its table. The lists go by seat."""

    game: Game
    bots: list[str | None]  # Each seat's bot, by name; None is a person.
    names: Sequence[str] = ()  # Empty, or "" for a seat, means "Player N".
    debug: bool = False
    heard: Sequence[int] = ()  # How many events each seat has been told.
    auto: bool = False  # The console runs on to each decision by itself.


Record = dict[str, Any]


def filled(**fields: Any) -> Record:
    """Make a record without the fields that are 0, false or empty."""
    return {key: value for key, value in fields.items() if value}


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


def write_cards(rules: Rules) -> list[Record]:
    """Write the card table: a record for each district."""
    return [
        {
            "name": card.name,
            "quantity": quantity,
            "color": str(card.color),
            "cost": card.cost if card.buildable else None,
            **({} if card.points == card.cost else {"points": card.points}),
            **filled(
                ability=card.ability and card.ability.name,
                plugin=card.ability and plugin_of(card.ability),
                text=card.text,
            ),
        }
        for card, quantity in Counter(rules.deck).items()
    ]


def read_rules(document: Record) -> Rules:
    """Read the rules of a save whose shape has been checked."""
    with within("edition"):
        edition = find_edition(str(document["edition"]))
    seats = len(document["players"])
    cast = each(document, "cast", _character)
    with within("cast"):
        check_cast(cast, edition, seats)
    return Rules(edition, seats, cast, _deck(document, edition))


def _character(entry: str | Record) -> CharacterAbility:
    record = {"name": entry} if isinstance(entry, str) else entry
    name = word(record["name"])
    if fold(name) not in CHARACTERS and "plugin" in record:
        raise _missing_plugin(f"the character {quoted(name)}", record["plugin"])
    return fields.known_character(name)


def _missing_plugin(what: str, plugin: str) -> FieldError:
    remedy = "Name its file with --plugin." if plugin.endswith(".py") else "Install it first."
    return FieldError(f"{what} needs the plugin {quoted(plugin)}, which is not loaded. {remedy}")


def _deck(document: Record, edition: Edition) -> list[Card]:
    deck: list[Card] = []
    keys = set()

    def add(row: Record) -> None:
        card = _card(row, edition)
        require(name_key(card.name) not in keys, f"{quoted(card.name)} is listed twice.", "name")
        keys.add(name_key(card.name))
        quantity = field(row, "quantity", lambda value: number(value, least=1), 1)
        if len(deck) + quantity > MAX_CARDS:
            raise FieldError(f"the deck is over the limit of {MAX_CARDS:,} cards.", "quantity")
        deck.extend([card] * quantity)

    each(document, "cards", add)
    return deck


def _card(row: Record, edition: Edition) -> Card:
    color = next((color for color in COLORS if str(color) == row["color"]), None)
    if color is None:
        colors = listed(map(str, COLORS), "or")
        raise FieldError(f"must be {colors}, not {quoted(row['color'])}.", "color")
    return make_card(
        field(row, "name", word, ""),
        color,
        field(row, "cost", lambda cost: cost if cost is None else number(cost, MAX_COST), None),
        field(row, "text", safe, ""),
        field(row, "ability", lambda name: _ability(word(name), row.get("plugin"), edition), None),
        field(row, "points", partial(number, most=MAX_COST), None),
    )


def _ability(name: str, plugin: str | None, edition: Edition) -> Ability:
    ability = find_ability(name, edition)
    if ability is not None:
        return ability
    if plugin is not None:
        raise _missing_plugin(f"the ability {quoted(name)}", plugin)
    known = [each.name for each in all_abilities()]
    raise FieldError(f"there is no ability {quoted(name)}.{did_you_mean(name, known)}")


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


def write_move(rules: Rules, played: PlayedMove) -> Record:
    """Write one move."""
    chosen = played.move
    return filled(
        seat=played.seat + 1,
        move=chosen.verb,
        other=chosen.seat + 1,
        card=chosen.card and chosen.card.name,
        place=chosen.place + 1,
        character=rules.cast[chosen.rank].name,
        amount=chosen.amount,
        word=chosen.word,
        slot=chosen.slot + 1,
    )


def read_move(names: FieldReader, record: Record) -> PlayedMove:
    """Read one move. Whether it was legal is for a replay to say."""
    verb, other = field(record, "move", word, ""), field(record, "other", names.seat, NOBODY)
    card = field(record, "card", names.card, None)
    for key in ("place",) if card is None else ("character", "amount", "word"):
        require(key not in record, "does not go with the rest of this move.", key)
    if card is not None:
        chosen = card.foreign_move(verb, other, field(record, "place", _position, NOWHERE))
    else:
        rank, amount = field(record, "character", names.rank, 0), field(record, "amount", number, 0)
        chosen = foreign_move(verb, other, rank, amount, field(record, "word", word, ""))
    if "slot" in record:
        chosen = chosen.at(field(record, "slot", _position, NOWHERE))
    return PlayedMove(field(record, "seat", names.seat, NOBODY), chosen)


def _position(value: int) -> int:
    return number(value, least=1) - 1


def write_event(rules: Rules, event: Event) -> Record:
    """Write one event."""
    return filled(
        event=event.kind,
        seat=event.seat + 1,
        other=event.other + 1,
        number=event.number,
        character=rules.cast[event.rank].name,
        cards=card_names(event.cards),
        cause=event.cause,
        text=event.text,
        insiders=[seat + 1 for seat in event.insiders],
    )


def read_event(names: FieldReader, record: Record) -> Event:
    """Read one event, which must have all that it takes to tell it."""
    kind: Any = record["event"]
    if kind not in _NEEDS:
        raise FieldError(f"there is no event {quoted(kind)}.{did_you_mean(kind, _NEEDS)}", "event")
    for key in _NEEDS[kind]:
        if not record.get(key):
            raise FieldError(f"a {quoted(kind)} event needs the key {quoted(key)}.")
    return Event(
        kind,
        field(record, "seat", names.seat, NOBODY),
        field(record, "other", names.seat, NOBODY),
        field(record, "number", number, 0),
        field(record, "character", names.rank, 0),
        each(record, "cards", names.card),
        field(record, "cause", safe, ""),
        field(record, "text", safe, ""),
        each(record, "insiders", names.seat),
    )


def write_position(state: State) -> Record:
    """Write a state."""
    names = [character.name for character in state.rules.cast]
    usual_dice = _usual_dice(state.rules, state.chance.seed, state.chance.keyed)
    return {
        "seed": write_seed(state.chance.seed),
        **filled(keyed=state.chance.keyed),
        "draws": state.chance.counter,
        "round": state.round,
        "crown": state.crown + 1,
        "players": [
            _write_player(state, seat, names, dice) for seat, dice in enumerate(usual_dice)
        ],
        "deck": card_names(state.deck),
        **filled(
            pot=state.pot,
            completed=[seat + 1 for seat in state.completed],
            sightings=[
                {"observer": observer + 1, "owner": owner + 1, "card": card.name}
                for observer, owner, card in state.sightings
            ],
            memory=[
                {"card": card, "seat": seat + 1, "key": key, "number": number}
                for card, seat, key, number in state.memory
            ],
            selection=_write_selection(state, names),
            calls=_write_calls(state, names),
            turn=filled(
                seat=state.turn_seat + 1,
                character=names[state.turn_rank],
                gathered=state.gathered,
                builds=state.builds,
                spent=state.spent,
                used=list(state.used),
            ),
        ),
        "pending": [
            filled(
                step=step.kind.name,
                seat=step.seat + 1,
                other=step.other + 1,
                number=step.number,
                cards=card_names(step.cards),
                flag=step.flag,
            )
            for step in reversed(state.steps)
        ],
    }


@lru_cache(maxsize=256)
def _usual_dice(rules: Rules, seed: int, keyed: bool) -> tuple[int, ...]:
    return State.empty(rules, seed, keyed).dice_seeds


def _write_player(state: State, seat: int, names: list[str], usual_dice: int) -> Record:
    dice = state.dice_seeds[seat]
    return {
        "gold": state.gold[seat],
        **filled(
            characters=[names[rank] for rank in state.ranks_of(seat)],
            hand=card_names(state.hands[seat]),
            city=[
                filled(name=card.name, round=built, coins=coins, tucked=tucked, active=active)
                for card, built, coins, tucked, active in state.cities[seat].districts
            ],
            stash=card_names(state.stashes[seat]),
            moves=state.moves_made[seat],
            dice=dice != usual_dice and str(dice),
        ),
    }


def _write_selection(state: State, names: list[str]) -> Record:
    return filled(
        first_picker=state.first_picker + 1,
        face_up=[names[rank] for rank in RANKS_IN[state.face_up]],
        drafted=[names[rank] for rank in state.drafted],
        pool=[names[rank] for rank in RANKS_IN[state.pool]],
        swaps=[
            {"seat": seat + 1, "other": other + 1, "given": names[given], "taken": names[taken]}
            for seat, other, given, taken in state.swaps
        ],
    )


def _write_calls(state: State, names: list[str]) -> Record:
    return filled(
        called=names[state.called],
        revealed=[names[rank] for rank in RANKS_IN[state.revealed]],
        killed=names[state.killed],
        actors=[
            {"character": names[rank], "seat": seat + 1}
            for rank, seat in enumerate(state.actors)
            if seat != NOBODY
        ],
        marks=[
            filled(
                character=names[mark.rank],
                source=names[mark.source],
                seat=mark.seat + 1,
                real=mark.real,
                spent=mark.spent,
                shown=mark.shown,
            )
            for mark in state.marks
        ],
    )


def read_position(record: Record, names: FieldReader) -> State:
    """Read a state whose shape has been checked. Each field is checked, but not the whole."""
    state = State.empty(names.rules, field(record, "seed", read_seed, 0), "keyed" in record)
    state.chance.counter = field(record, "draws", number, 0)
    state.round = field(record, "round", partial(number, least=1, most=LAST_ROUND), 1)
    state.crown = field(record, "crown", names.seat, 0)
    state.pot = field(record, "pot", number, 0)
    seats, found = names.rules.seats, len(record["players"])
    require(found == seats, f"the game has {seats} players, but this list has {found}.", "players")
    for seat, player in enumerate(record["players"]):
        with within("players", seat):
            _read_player(state, seat, player, names)
    state.deck = list(each(record, "deck", names.card))
    state.completed = each(record, "completed", names.seat)
    state.sightings = each(record, "sightings", partial(_read_sighting, names))
    memory = each(record, "memory", partial(_read_memory, names))
    state.memory = tuple(sorted([entry for entry in memory if entry.number]))
    state.steps = list(reversed(each(record, "pending", partial(_read_step, names))))
    for key, read in (("selection", _read_selection), ("calls", _read_calls), ("turn", _read_turn)):
        with within(key):
            read(state, record.get(key, {}), names)
    state.goal = completion_goal(state)
    return state


def _read_player(state: State, seat: int, record: Record, names: FieldReader) -> None:
    state.gold[seat] = field(record, "gold", number, 0)
    state.hands[seat] = each(record, "hand", names.card)
    state.cities[seat] = City(each(record, "city", partial(_read_district, names)))
    state.stashes[seat] = each(record, "stash", names.card)
    state.moves_made[seat] = field(record, "moves", number, 0)
    dice = list(state.dice_seeds)
    dice[seat] = field(record, "dice", read_seed, dice[seat])
    state.dice_seeds = tuple(dice)
    each(record, "characters", lambda name: give_character(state, seat, names.rank(name)))


def give_character(state: State, seat: int, rank: int) -> None:
    """Let `seat` hold a character, which no one may hold yet."""
    if state.holders[rank] != NOBODY:
        name, holder = state.rules.cast[rank].name, state.holders[rank] + 1
        raise FieldError(f"the {name} is held twice: player {holder} already has that character.")
    state.holders[rank] = seat


def _read_district(names: FieldReader, record: Record) -> BuiltDistrict:
    with within("name"):
        card = names.card(record["name"])
    built, coins, tucked = [field(record, key, number, 0) for key in ("round", "coins", "tucked")]
    return BuiltDistrict(card, built, coins, tucked, record.get("active", False))


def _read_sighting(names: FieldReader, record: Record) -> Sighting:
    observer, owner = [field(record, key, names.seat, NOBODY) for key in ("observer", "owner")]
    with within("card"):
        return Sighting(observer, owner, names.card(record["card"]))


def _read_memory(names: FieldReader, record: Record) -> Memory:
    card, key = [field(record, name, word, "") for name in ("card", "key")]
    seat = field(record, "seat", names.seat, NOBODY)
    return Memory(card, seat, key, field(record, "number", number, 0))


def _read_step(names: FieldReader, record: Record) -> Step:
    name = record["step"]
    if name not in STEP_KINDS:
        cause = f"there is no step {quoted(name)}.{did_you_mean(name, STEP_KINDS)}"
        raise FieldError(cause, "step")
    return Step(
        STEP_KINDS[name],
        field(record, "seat", names.seat, NOBODY),
        field(record, "other", names.seat, NOBODY),
        each(record, "cards", names.card),
        field(record, "number", number, 0),
        record.get("flag", False),
    )


def _read_ranks(record: Record, key: str, names: FieldReader) -> int:
    ranks = each(record, key, names.rank)
    require(len(set(ranks)) == len(ranks), "names a character twice.", key)
    return mask_of(ranks)


def _read_selection(state: State, record: Record, names: FieldReader) -> None:
    def read_swap(swap: Record) -> Swap:
        seat, other = [field(swap, key, names.seat, NOBODY) for key in ("seat", "other")]
        given, taken = [field(swap, key, names.rank, 0) for key in ("given", "taken")]
        return Swap(seat, other, given, taken)

    state.first_picker = field(record, "first_picker", names.seat, NOBODY)
    state.face_up = _read_ranks(record, "face_up", names)
    state.pool = _read_ranks(record, "pool", names)
    state.drafted = each(record, "drafted", names.rank)
    state.swaps = each(record, "swaps", read_swap)


def _read_calls(state: State, record: Record, names: FieldReader) -> None:
    def read_actor(actor: Record) -> None:
        rank = field(actor, "character", names.rank, 0)
        require(state.actors[rank] == NOBODY, "is listed twice.", "character")
        state.actors[rank] = field(actor, "seat", names.seat, NOBODY)

    def read_mark(mark: Record) -> Mark:
        rank, source = [field(mark, key, names.rank, 0) for key in ("character", "source")]
        flags: list[Any] = [mark.get(key, False) for key in ("real", "spent", "shown")]
        return Mark(rank, source, field(mark, "seat", names.seat, NOBODY), *flags)

    state.called = field(record, "called", names.rank, 0)
    state.revealed = _read_ranks(record, "revealed", names)
    state.killed = field(record, "killed", names.rank, 0)
    each(record, "actors", read_actor)
    state.marks = tuple(sorted(each(record, "marks", read_mark)))


def _read_turn(state: State, record: Record, names: FieldReader) -> None:
    state.turn_seat = field(record, "seat", names.seat, NOBODY)
    state.turn_rank = field(record, "character", names.rank, 0)
    state.gathered = record.get("gathered", False)
    state.builds = field(record, "builds", number, 0)
    state.spent = field(record, "spent", number, 0)
    state.used = each(record, "used", word)
