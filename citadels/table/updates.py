"""Building the parts of an update from what a seat may see. Secrets are redacted here alone."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Final

from citadels.catalog.card_tables.reader import MAX_CARDS
from citadels.catalog.decks import all_districts, edition_deck, name_key
from citadels.catalog.editions import CLASSIC, DEFAULT_PRESET, PRESETS, find_edition
from citadels.catalog.new_game import all_characters
from citadels.common.wording import NOTHING, Text
from citadels.engine import machine
from citadels.engine.abilities import Ability, CharacterAbility
from citadels.engine.building import Payment, city_refusal, price_of
from citadels.engine.cards import PURPLE, BuiltDistrict, Card, City
from citadels.engine.events import ASIDE, Event
from citadels.engine.knowledge.deduction import known_holder
from citadels.engine.knowledge.sampling import known_cards, visible_marks
from citadels.engine.labels import Label
from citadels.engine.moves import NOBODY, NOWHERE, Actor, Menu, Move, Refusal
from citadels.engine.scoring import highest_revealed, result, visible_score
from citadels.engine.setup import LAST_ROUND, RANKS_IN, Rules
from citadels.engine.state import Mark, State
from citadels.plugin.loader import plugin_of
from citadels.presenting import updates
from citadels.presenting.updates import CardView, EventView, GameInfo, Option, PlayerView, Position

_NO_ABILITY: Final = Ability()
_SHARED_EVENTS: Final = 20_000  # Seats and tables share them, which keeps a server small.
_SHARED_PLAYERS: Final = 2048  # Most seats are as they were before the last move.


def info_of(rules: Rules) -> GameInfo:
    """Describe a game's set-up."""
    names = tuple(character.name for character in rules.characters)
    classic = rules.edition == CLASSIC
    return GameInfo(
        rules.edition.name,
        rules.goal,
        rules.characters_each,
        _character_views(rules.characters),
        _deck_entries(rules.deck),
        usual_cast=names == PRESETS[DEFAULT_PRESET].characters[:8] and rules.seats >= 4,
        usual_deck=classic and _uniques(rules.deck) == _uniques(edition_deck(CLASSIC).cards),
    )


def edition_info(edition_name: str) -> GameInfo:
    """Describe all that an edition has, and the plugins' cards. Its cast is not by rank."""
    edition = find_edition(edition_name)
    classic = PRESETS[DEFAULT_PRESET].characters[:8]
    cast = [c for c in all_characters() if edition != CLASSIC or c.name in classic or plugin_of(c)]
    return GameInfo(
        edition.name, edition.goal, 1, _character_views(cast), _deck_entries(all_districts(edition))
    )


def public_players(state: State) -> list[PlayerView]:
    """Describe each seat as an onlooker sees it."""
    return [_player(state, owner, None, shows_hand=False) for owner in range(state.rules.seats)]


def position_of(
    state: State,
    seat: int | None,
    open_hands: Container[int] | None,
    public: Sequence[PlayerView] = (),
) -> Position:
    """Describe the table to a seat. `open_hands` are those that `debug` shows, if it is on.

    `public` is `public_players`, if that has been worked out for another seat already.
    """
    cast = state.rules.cast
    outcome = None
    if not state.steps:
        _, winner, tied = result(state)
        outcome = updates.Outcome(winner, tied, highest_revealed(state, winner))
    players = [
        _player(state, owner, seat, shows_hand) if shows_hand or not public else public[owner]
        for owner in range(state.rules.seats)
        for shows_hand in [owner == seat or owner in (open_hands or ())]
    ]
    if seat is not None and state.sightings:
        players = [
            _with_seen(player, known_cards(state, seat, owner))
            for owner, player in enumerate(players)
        ]
    tokens = [_mark_view(mark, cast[mark.source]) for mark in visible_marks(state, seat)]
    return Position(
        players=tuple(players),
        round=state.round,
        crown=state.crown,
        goal=state.goal,
        deck_size=len(state.deck),
        pot=state.pot,
        face_up=RANKS_IN[state.face_up],
        called=state.called,
        killed=state.killed,
        tokens=tuple(tokens),
        turn_seat=_seat(state.turn_seat),
        turn_rank=state.turn_rank,
        gathered=state.gathered,
        builds_left=state.character.build_limit - state.builds,
        debug=open_hands is not None,
        outcome=outcome,
    )


def event_view(event: Event, seat: int | None) -> EventView | None:
    """Give an event as a seat is told it, if it is."""
    seen = event.seen_by(seat)
    return seen and _event_view(seen, seat in seen.insiders)


@lru_cache(maxsize=_SHARED_EVENTS)
def _event_view(seen: Event, private: bool) -> EventView:
    return EventView(
        seen.kind,
        _seat(seen.seat),
        _seat(seen.other),
        LAST_ROUND if (seen.kind, seen.text) == ("game_over", "round_limit") else seen.number,
        seen.rank,
        tuple(map(_card_view, seen.cards)),
        seen.cause,
        seen.text,
        private=private,
        aside=seen.cause == ASIDE,
    )


def question_view(state: State) -> updates.QuestionView:
    """Describe the open question to the seat that is asked."""
    menu = machine.open_menu(state, explaining=True)
    assert menu is not None
    step, question = menu.step, menu.step.kind.question
    assert question is not None
    cards = (*state.cities[step.seat].cards, *step.cards)
    powers = {card.ability.verb: card.ability for card in reversed(cards) if card.ability}
    option = partial(_option, state, menu, powers)
    return updates.QuestionView(
        question.name,
        question.text(state, step),
        _seat(step.other),
        tuple(map(_card_view, question.subject(state, step))),
        private=question.secret,
        is_turn=question.lasting,
        in_selection=question.placement == "draft",
        follow_up=question.follow_up,
        options=tuple(option(move, actor) for move, actor in menu.offers.items()),
        refusals=tuple(option(move, why.source, why) for move, why in menu.refusals.items()),
        prompt=question.prompt(state, step),
    )


def snapshot_of(state: State, move: str) -> updates.Snapshot:
    """Describe the open question, and the option that answered it."""
    return updates.Snapshot(
        position_of(state, state.steps[-1].seat, None), question_view(state), move
    )


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _mark_view(mark: Mark, source: CharacterAbility) -> updates.MarkView:
    assert source.mark is not None
    label, heading, short, meaning = [Text(each, character=source.name) for each in source.mark]
    real = source.hides_real_mark and mark.real
    return updates.MarkView(mark.rank, label, real, heading, short, meaning)


@lru_cache(maxsize=2 * MAX_CARDS)
def _card_view(card: Card) -> CardView:
    points = None if card.points == card.cost else card.points
    return CardView(card.name, str(card.color), card.cost if card.buildable else None, points)


def _district_view(built: BuiltDistrict) -> updates.DistrictView:
    return updates.DistrictView(_card_view(built.card), built.cost, built.coins, built.tucked)


def _character_views(cast: Iterable[CharacterAbility]) -> tuple[updates.CharacterView, ...]:
    return tuple(
        updates.CharacterView(each.rank, each.name, each.text, each.summary) for each in cast
    )


def _deck_entries(deck: Iterable[Card]) -> tuple[updates.DeckEntry, ...]:
    return tuple(
        updates.DeckEntry(
            _card_view(card), copies, card.text, ability.name, ability.pays_for == "itself"
        )
        for card, copies in Counter(deck).items()
        for ability in [card.ability or _NO_ABILITY]
    )


def _uniques(deck: Iterable[Card]) -> set[str]:
    return {name_key(card.name) for card in set(deck) if card.color is PURPLE}


def _player(state: State, owner: int, seat: int | None, shows_hand: bool) -> PlayerView:
    hand = state.hands[owner]
    return _shared_player(
        state.gold[owner],
        len(hand),
        hand if shows_hand else None,
        state.cities[owner],
        state.rules.cast[state.turn_rank if state.turn_seat == owner else 0],
        owner in state.completed,
        tuple([rank for rank in state.ranks_of(owner) if known_holder(state, rank, seat) == owner]),
        visible_score(state, owner, seat).sources,
    )


def _with_seen(player: PlayerView, known: tuple[Card, ...]) -> PlayerView:
    if player.hand is not None or not known:
        return player
    return replace(player, seen=tuple(sorted(map(_card_view, known), key=str)))


@lru_cache(maxsize=_SHARED_PLAYERS)
def _shared_player(
    gold: int,
    hand_size: int,
    hand: tuple[Card, ...] | None,
    city: City,
    character: CharacterAbility,
    complete: bool,
    ranks: tuple[int, ...],
    score: tuple[tuple[str, int], ...],
) -> PlayerView:
    held = (
        updates.HeldCard(
            _card_view(card), price_of(city, card), city_refusal(city, card, character) or NOTHING
        )
        for card in hand or ()
    )
    return PlayerView(
        gold=gold,
        hand_size=hand_size,
        hand=None if hand is None else tuple(held),
        city=tuple(map(_district_view, city.districts)),
        size=city.size,
        complete=complete,
        ranks=ranks,
        score=score,
    )


def _option(
    state: State,
    menu: Menu,
    powers: Mapping[str, Ability],
    move: Move,
    actor: Actor | None,
    refusal: Refusal | None = None,
) -> Option:
    seat, price = menu.step.seat, menu.prices.get(move, 0)
    source = _source(powers, move, actor)
    free = not price and (move.verb == "build" or source.is_free_gain(state, seat, move))
    builds = actor.order.card if isinstance(actor, Payment) else None
    earns, why = source.earnings(state, seat, move), refusal and (refusal.reason, refusal.first)
    label = _label(state, menu, move, actor, source)
    bought = move.card if move.verb == "build" else source.declared(move.verb).buys and builds
    if bought and refusal is None:
        label = label._replace(caution=_build_caution(state, seat, bought))
    automatic = state.rules.edition.automatic_income
    return _shared_option(move, source, label, price, free, builds, earns, why, automatic)


def _build_caution(state: State, seat: int, card: Card) -> str:
    """Give the warning, if there is one, of a mark on the character that is being played."""
    marks = [mark for mark in visible_marks(state, seat) if mark.rank == state.turn_rank]
    cautions = (state.rules.cast[m.source].build_caution(state, m, seat, card) for m in marks)
    return next(filter(None, cautions), "")


def _label(state: State, menu: Menu, move: Move, actor: Actor | None, source: Ability) -> Label:
    """Ask the question for a move's wording, and then the card behind it or the called one."""
    step, question = menu.step, menu.step.kind.question
    if isinstance(actor, Payment):
        return source.payment_label(state, step.seat, actor.order, move)
    if actor is None and question is not None and (own := question.label(state, step, move)):
        return own
    card = source if source.name else state.rules.cast[state.called]
    return card.label(state, step.seat, move)


@lru_cache(maxsize=MAX_CARDS)
def _shared_option(
    move: Move,
    source: Ability,
    label: Label,
    price: int,
    free: bool,
    builds: Card | None,
    earns: tuple[int, int] | None,
    refusal: tuple[Text, tuple[str, ...]] | None,
    automatic_income: bool,
) -> Option:
    verb, (reason, first) = source.declared(move.verb), refusal or (NOTHING, ())
    return Option(
        id=str(move),
        verb=move.verb,
        seat=_seat(move.seat),
        card=_card_view(move.card) if move.card else None,
        place=None if move.place == NOWHERE else move.place,
        rank=move.rank,
        amount=move.amount,
        word=move.word,
        price=price,
        source=source.name,
        by_character=isinstance(source, CharacterAbility),
        builds=_card_view(builds) if builds else None,
        earns=earns,
        gift=verb.kind == "gift",
        free=free and refusal is None,
        tip=verb.tip,
        goes_on=verb.goes_on,
        sacrifice=verb.sacrifice,
        automatic=verb.automatic and automatic_income,
        refusal=reason,
        first=first,
        label=updates.LabelView(*label),
    )


def _source(powers: Mapping[str, Ability], move: Move, actor: Actor | None) -> Ability:
    """Find the card behind a move. A district's own question has no actor, but has its verb."""
    if isinstance(actor, Payment):
        return actor.payer
    if isinstance(actor, Ability):
        return actor
    return powers.get(move.verb, _NO_ABILITY)
