"""Scenarios: positions written by hand."""

from collections import Counter
from typing import Any, Final

from citadels.catalog.card_tables.reader import MAX_NAME, MAX_TEXT
from citadels.catalog.decks import all_districts, name_key
from citadels.catalog.editions import EDITIONS, find_edition
from citadels.catalog.new_game import RulesBuilder, check_players
from citadels.common.files.documents import check_version
from citadels.common.files.schemas import FieldError, check_schema, in_file, require, within
from citadels.common.text import quoted
from citadels.common.wording import Text
from citadels.engine.building import city_refusal
from citadels.engine.cards import BuiltDistrict, Card, City
from citadels.engine.cities import completion_goal
from citadels.engine.rounds import NEXT_CALL, NEXT_PICK
from citadels.engine.setup import STARTING_GOLD, Rules
from citadels.engine.state import State
from citadels.game import Game
from citadels.plugin.loader import load_plugins
from citadels.storage import fields
from citadels.storage.fields import each, word
from citadels.storage.records import Record, SeatedGame, give_character
from citadels.storage.validation import check_buildable

VERSION: Final = 1

_BOT: Final = "normal"
_LONGEST_CAST: Final = 50


def read_scenario(scenario: dict[str, Any], source: str = "scenario") -> SeatedGame:
    """Set up the position that a scenario describes. `source` names it in a refusal."""
    load_plugins()
    with in_file(source):
        check_version(scenario, "scenario", VERSION)
        if isinstance(players := scenario.get("players"), list):
            with within("players"):
                check_players(len(players))
        check_schema(scenario, "scenario.schema.json")
        state = _position(scenario)
    players = scenario["players"]
    people = [player.get("human", False) for player in players]
    if not any("human" in player for player in players):
        people[0] = True
    return SeatedGame(Game(state), [None if human else _BOT for human in people])


def _position(scenario: Record) -> State:
    seed = fields.read_seed(scenario.get("seed", 0), "seed")
    usual = _usual_rules(scenario, seed)
    supply = _CardSupply(usual)
    top = each(supply.take, scenario.get("deck", ()), "deck")
    state = State.empty(usual, seed)
    names = fields.FieldReader(usual)
    state.crown = names.seat(scenario.get("crown", 1), "crown")
    for seat, player in enumerate(scenario["players"]):
        with within("players", seat):
            state.gold[seat] = player.get("gold", STARTING_GOLD)
            state.hands[seat] = each(supply.take, player.get("hand", ()), "hand")
            state.cities[seat] = _city(each(supply.take, player.get("city", ()), "city"), usual)
    deck = supply.deck(scenario.get("fill", True))
    state.rules = Rules(usual.edition, usual.seats, usual.characters, deck)
    beneath = list((Counter(deck) - supply.taken).elements())
    state.chance.shuffle(beneath)
    state.deck = [*top, *beneath]
    state.goal = completion_goal(state)
    _deal_characters(state, scenario["players"], names)
    return state


def _characters_of(player: Record) -> list[str]:
    given = player.get("character", [])
    return [given] if isinstance(given, str) else list(given)


def _usual_rules(scenario: Record, seed: int) -> Rules:
    """Make the rules that a new game with this edition and cast would have."""
    edition = None
    if "edition" in scenario:
        with within("edition"):
            edition = find_edition(word(str(scenario["edition"]))).name
    cast = scenario.get("cast", [])
    cast = cast.split(",", _LONGEST_CAST) if isinstance(cast, str) else cast
    with within("cast"):
        require(len(cast) <= _LONGEST_CAST, "must have at most {most} names.", most=_LONGEST_CAST)
        names = [word(name) for name in cast if name.strip()]
        return RulesBuilder(edition, names).rules(len(scenario["players"]), seed)


class _CardSupply:
    """All the districts of an edition, from which a scenario takes those that it names."""

    def __init__(self, rules: Rules) -> None:
        self._usual = set(rules.deck)
        self._all = Counter(all_districts(rules.edition))
        self._districts = fields.Districts(self._all, rules.edition.name)
        own = {name_key(card.name) for card in self._all}
        everywhere = {name_key(c.name): e.name for e in EDITIONS.values() for c in all_districts(e)}
        self._only_in = {key: edition for key, edition in everywhere.items() if key not in own}
        self.taken: Counter[Card] = Counter()

    def take(self, name: str) -> Card:
        if edition := self._only_in.get(name_key(name[:MAX_NAME])):
            raise FieldError(
                '{card} is a district of "edition": "{edition}" alone.',
                card=quoted(name),
                edition=edition,
            )
        card = self._districts.card(name)
        self.taken[card] += 1
        if self.taken[card] > self._all[card]:
            raise FieldError(
                "a card {card} too many: the deck has only {copies}.",
                card=quoted(card.name),
                copies=self._all[card],
            )
        return card

    def deck(self, fill: bool) -> list[Card]:
        """List the game's cards, in the order of the edition's table."""
        usual = Counter({card: self._all[card] for card in self._usual} if fill else {})
        return [card for card in self._all for _ in range(max(usual[card], self.taken[card]))]


def _city(cards: tuple[Card, ...], rules: Rules) -> City:
    """Make a city that could have been built in some order, and is not complete."""
    built = list(dict.fromkeys(cards))
    for place, card in enumerate(cards):
        with within("city", place):
            check_buildable(card)
            if cards.index(card) < place:
                so_far = City(tuple(map(BuiltDistrict, built)))
                allowed = any(not city_refusal(so_far, card, c) for c in rules.characters)
                cause = Text(
                    "{card} is a duplicate, which nothing in this city allows.",
                    card=quoted(card.name),
                )
                require(allowed, cause)
                built.append(card)
    city = City(tuple(map(BuiltDistrict, cards)))
    cause = Text("must not be complete, and {goal} districts complete a city.", goal=rules.goal)
    require(city.size < rules.goal, cause, "city")
    return city


def _deal_characters(state: State, players: list[Record], names: fields.FieldReader) -> None:
    if not any(map(_characters_of, players)):
        state.steps.append(NEXT_PICK)
        return
    due = state.rules.characters_each
    for seat, player in enumerate(players):
        held = _characters_of(player)
        with within("players", seat, "character"):
            require(held, "is missing. Give a character for everyone, or for no one.")
            if len(held) != due:
                cause = Text(
                    "each of {players} players holds {count} character, not {held}.",
                    "each of {players} players holds {count} characters, not {held}.",
                    players=len(players),
                    count=due,
                    held=len(held),
                )
                raise FieldError(cause)
            for name in held:
                rank = names.rank(word(name, most=MAX_TEXT), remedy=Text('Name it under "cast".'))
                give_character(state, seat, rank)
    state.steps.append(NEXT_CALL)
