"""Scenarios: positions written by hand."""

from collections import Counter
from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from citadels.catalog.card_tables.reader import MAX_TEXT
from citadels.catalog.decks import all_districts, name_key
from citadels.catalog.editions import EDITIONS, find_edition
from citadels.catalog.new_game import MAX_PLAYERS, RulesBuilder, check_players
from citadels.common.errors import InputError
from citadels.common.files.documents import check_version
from citadels.common.files.field_errors import each, in_file, require, within
from citadels.common.files.structs import read_struct
from citadels.common.text import quoted, safe, suggestion
from citadels.common.wording import Text, sentences
from citadels.engine.building import city_refusal
from citadels.engine.cards import BuiltDistrict, Card, City
from citadels.engine.cities import completion_goal
from citadels.engine.rounds import NEXT_CALL, NEXT_PICK
from citadels.engine.setup import STARTING_GOLD, Rules
from citadels.engine.state import State
from citadels.game import Game
from citadels.plugin.loader import load_plugins
from citadels.storage.fields import FieldReader, read_seed, word
from citadels.storage.records import SeatedGame, give_character
from citadels.storage.validation import check_buildable

_BOT: Final = "normal"
_LONGEST_CAST: Final = 50

Districts = Annotated[list[str], Meta(max_length=1_000)]
Characters = Annotated[list[str], Meta(max_length=_LONGEST_CAST)]


class ScenarioPlayer(Struct, forbid_unknown_fields=True):
    """What one seat starts with."""

    character: Characters | str = []
    gold: Annotated[int, Meta(ge=0, le=1_000_000)] = STARTING_GOLD
    hand: Districts = []
    city: Districts = []
    human: bool | UnsetType = UNSET


class Scenario(Struct, forbid_unknown_fields=True, kw_only=True):
    """A Citadels position written by hand. Seats count from 1, and the game ignores `note`."""

    scenario: Literal[1]
    note: str = ""
    seed: int | str = 0
    crown: Annotated[int, Meta(ge=1)] = 1
    edition: str | int | UnsetType = UNSET
    cast: Characters | str = []
    deck: Districts = []
    fill: bool = True
    players: Annotated[list[ScenarioPlayer], Meta(max_length=MAX_PLAYERS)]


def read_scenario(document: dict[str, Any], source: str = "scenario") -> SeatedGame:
    """Set up the position that a scenario describes. `source` names it in a refusal."""
    load_plugins()
    with in_file(source):
        check_version(document, "scenario", 1)
        if isinstance(players := document.get("players"), list):
            with within("players"):
                check_players(len(players))
        scenario = read_struct(document, Scenario)
        state = _position(scenario)
    people = [player.human for player in scenario.players]
    if all(human is UNSET for human in people):
        people[0] = True
    return SeatedGame(Game(state), [None if human is True else _BOT for human in people])


def _position(scenario: Scenario) -> State:
    seed = read_seed(scenario.seed, "seed")
    usual = _usual_rules(scenario, seed)
    supply, names, state = _CardSupply(usual), FieldReader(usual), State.empty(usual, seed)
    top = each(supply.take, scenario.deck, "deck")
    with within("crown"):
        state.crown = names.seat(scenario.crown) - 1
    for seat, player in enumerate(scenario.players):
        with within("players", seat):
            state.gold[seat] = player.gold
            state.hands[seat] = tuple(each(supply.take, player.hand, "hand"))
            state.cities[seat] = _city(each(supply.take, player.city, "city"), usual)
    deck = supply.deck(scenario.fill)
    state.rules = Rules(usual.edition, usual.seats, usual.characters, deck)
    beneath = list((Counter(deck) - supply.taken).elements())
    state.chance.shuffle(beneath)
    state.deck = [*top, *beneath]
    state.goal = completion_goal(state)
    _deal_characters(state, scenario.players, names)
    return state


def _usual_rules(scenario: Scenario, seed: int) -> Rules:
    """Make the rules that a new game with this edition and cast would have."""
    edition, cast = None, scenario.cast
    if scenario.edition is not UNSET:
        with within("edition"):
            edition = find_edition(word(str(scenario.edition))).name
    cast = cast.split(",", _LONGEST_CAST) if isinstance(cast, str) else cast
    with within("cast"):
        require(len(cast) <= _LONGEST_CAST, "must have at most {most} names.", most=_LONGEST_CAST)
        names = [word(name) for name in cast if name.strip()]
        return RulesBuilder(edition, names).rules(len(scenario.players), seed)


class _CardSupply:
    """All the districts of an edition, from which a scenario takes those that it names."""

    def __init__(self, rules: Rules) -> None:
        self._edition, self._usual = rules.edition.name, set(rules.deck)
        self._all = Counter(all_districts(rules.edition))
        self._by_key = {name_key(card.name): card for card in self._all}
        self.taken: Counter[Card] = Counter()

    def take(self, name: str) -> Card:
        key = name_key(safe(name[:MAX_TEXT]))
        if key not in self._by_key:
            raise InputError(self._unknown(name, key))
        card = self._by_key[key]
        self.taken[card] += 1
        if self.taken[card] > self._all[card]:
            raise InputError(
                "a card {card} too many: the deck has only {copies}.",
                card=quoted(card.name),
                copies=self._all[card],
            )
        return card

    def _unknown(self, name: str, key: str) -> Text:
        shown = quoted(name)
        for other, edition in EDITIONS.items():
            if any(name_key(card.name) == key for card in all_districts(edition)):
                return Text(
                    '{card} is a district of "edition": "{name}" alone.', card=shown, name=other
                )
        cause = Text("the {name} edition has no district {card}.", name=self._edition, card=shown)
        return sentences(cause, suggestion(name, [card.name for card in self._all]))

    def deck(self, fill: bool) -> list[Card]:
        """List the game's cards, in the order of the edition's table."""
        usual = Counter({card: self._all[card] for card in self._usual} if fill else {})
        return [card for card in self._all for _ in range(max(usual[card], self.taken[card]))]


def _city(cards: list[Card], rules: Rules) -> City:
    """Make a city that could have been built in some order, and is not complete."""
    built = list(dict.fromkeys(cards))
    for place, card in enumerate(cards):
        with within("city", place):
            check_buildable(card)
            if cards.index(card) < place:
                so_far = City(tuple(map(BuiltDistrict, built)))
                allowed = any(not city_refusal(so_far, card, c) for c in rules.characters)
                name = quoted(card.name)
                require(
                    allowed, "{card} is a duplicate, which this city does not allow.", card=name
                )
                built.append(card)
    city = City(tuple(map(BuiltDistrict, cards)))
    cause = Text("must not be complete, and {goal} districts complete a city.", goal=rules.goal)
    require(city.size < rules.goal, cause, "city")
    return city


def _deal_characters(state: State, players: list[ScenarioPlayer], names: FieldReader) -> None:
    dealt = [[p.character] if isinstance(p.character, str) else p.character for p in players]
    state.steps.append(NEXT_CALL if any(dealt) else NEXT_PICK)
    if not any(dealt):
        return
    for seat, held in enumerate(dealt):
        with within("players", seat, "character"):
            require(held, "is missing. Give a character for everyone, or for no one.")
            if len(held) != state.rules.characters_each:
                raise InputError(
                    "each of {players} players holds {count} character, not {held}.",
                    "each of {players} players holds {count} characters, not {held}.",
                    players=len(players),
                    count=state.rules.characters_each,
                    held=len(held),
                )
            for typed in held:
                name = names.character(word(typed, most=MAX_TEXT), Text('Name it under "cast".'))
                give_character(state, seat, names.ranks[name])
