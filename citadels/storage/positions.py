"""A state as a save holds it: seats from 1, everything by name, and no defaults."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

from citadels.common.text import did_you_mean, quoted
from citadels.engine.cards import Card, City, District
from citadels.engine.cities import completion_goal
from citadels.engine.rules import LAST_ROUND, RANKS_IN
from citadels.engine.state import Mark, Sighting, State, Swap
from citadels.engine.steps import STEP_KINDS, Step
from citadels.storage.faults import FaultError, each, field, require, within
from citadels.storage.names import Names, number, read_seed, word, write_seed
from citadels.storage.setups import Record, filled


def card_names(cards: Iterable[Card]) -> list[str]:
    """Write cards by name."""
    return [card.name for card in cards]


def write_position(state: State) -> Record:
    """Write a state."""
    names = [character.name for character in state.rules.cast]
    usual_dice = State.empty(state.rules, state.chance.seed).dice_seeds
    return {
        "seed": write_seed(state.chance.seed),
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
            if seat >= 0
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


def read_position(record: Record, names: Names) -> State:
    """Read a state whose shape has been checked. Each field is checked, but not the whole."""
    state = State.empty(names.rules, field(record, "seed", read_seed, 0))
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
    state.steps = list(reversed(each(record, "pending", partial(_read_step, names))))
    for key, read in (("selection", _read_selection), ("calls", _read_calls), ("turn", _read_turn)):
        with within(key):
            read(state, record.get(key, {}), names)
    state.goal = completion_goal(state)
    return state


def _read_player(state: State, seat: int, record: Record, names: Names) -> None:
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
    if state.holders[rank] >= 0:
        name, holder = state.rules.cast[rank].name, state.holders[rank] + 1
        raise FaultError(f"the {name} is held twice: player {holder} already has that character.")
    state.holders[rank] = seat


def _read_district(names: Names, record: Record) -> District:
    with within("name"):
        card = names.card(record["name"])
    built, coins, tucked = [field(record, key, number, 0) for key in ("round", "coins", "tucked")]
    return District(card, built, coins, tucked, record.get("active", False))


def _read_sighting(names: Names, record: Record) -> Sighting:
    observer, owner = [field(record, key, names.seat, -1) for key in ("observer", "owner")]
    with within("card"):
        return Sighting(observer, owner, names.card(record["card"]))


def _read_step(names: Names, record: Record) -> Step:
    name = record["step"]
    if name not in STEP_KINDS:
        cause = f"there is no step {quoted(name)}.{did_you_mean(name, STEP_KINDS)}"
        raise FaultError(cause, "step")
    return Step(
        STEP_KINDS[name],
        field(record, "seat", names.seat, -1),
        field(record, "other", names.seat, -1),
        field(record, "number", number, 0),
        each(record, "cards", names.card),
        record.get("flag", False),
    )


def _read_ranks(record: Record, key: str, names: Names) -> int:
    ranks = each(record, key, names.rank)
    require(len(set(ranks)) == len(ranks), "names a character twice.", key)
    return sum([1 << rank for rank in ranks])


def _read_selection(state: State, record: Record, names: Names) -> None:
    def read_swap(swap: Record) -> Swap:
        seat, other = [field(swap, key, names.seat, -1) for key in ("seat", "other")]
        given, taken = [field(swap, key, names.rank, 0) for key in ("given", "taken")]
        return Swap(seat, other, given, taken)

    state.first_picker = field(record, "first_picker", names.seat, -1)
    state.face_up = _read_ranks(record, "face_up", names)
    state.pool = _read_ranks(record, "pool", names)
    state.drafted = each(record, "drafted", names.rank)
    state.swaps = each(record, "swaps", read_swap)


def _read_calls(state: State, record: Record, names: Names) -> None:
    def read_actor(actor: Record) -> None:
        rank = field(actor, "character", names.rank, 0)
        require(state.actors[rank] < 0, "is listed twice.", "character")
        state.actors[rank] = field(actor, "seat", names.seat, -1)

    def read_mark(mark: Record) -> Mark:
        rank, source = [field(mark, key, names.rank, 0) for key in ("character", "source")]
        flags: list[Any] = [mark.get(key, False) for key in ("real", "spent", "shown")]
        return Mark(rank, source, field(mark, "seat", names.seat, -1), *flags)

    state.called = field(record, "called", names.rank, 0)
    state.revealed = _read_ranks(record, "revealed", names)
    state.killed = field(record, "killed", names.rank, 0)
    each(record, "actors", read_actor)
    state.marks = tuple(sorted(each(record, "marks", read_mark)))


def _read_turn(state: State, record: Record, names: Names) -> None:
    state.turn_seat = field(record, "seat", names.seat, -1)
    state.turn_rank = field(record, "character", names.rank, 0)
    state.gathered = record.get("gathered", False)
    state.builds = field(record, "builds", number, 0)
    state.spent = field(record, "spent", number, 0)
    state.used = each(record, "used", word)
