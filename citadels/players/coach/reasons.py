"""What is at stake in a move, in plain words, and why it beats the next."""

from collections.abc import Callable
from typing import Final

from citadels.common.text import fold, listed, plural
from citadels.engine.abilities import CharacterAbility
from citadels.engine.building import city_refusal, price_of
from citadels.engine.cards import BuiltDistrict, Card
from citadels.engine.cities import district_defence, income_of
from citadels.engine.knowledge.view import View
from citadels.engine.moves import END, GOLD, NOBODY, Move, card_of
from citadels.engine.setup import ATTACKER_RANK
from citadels.players.coach.advice import Appraisal, Coach, within_noise
from citadels.players.coach.differences import Imagined, Namer, advantages, danger
from citadels.players.heuristics.attacking import price_to_destroy
from citadels.players.heuristics.cards import useful_cards
from citadels.players.heuristics.opponents import menaces, strengths
from citadels.players.search.rollouts import Plan

VERBS: Final = {
    "set aside": "It keeps the {character} from your opponent.",
    "for": "Your city can best spare the {card}.",
    "redraw": "The {card} does little for your city.",
    "give": "You can spare the {card}.",
    "laboratory": "It turns the {card} into gold.",
    "museum": "It turns the {card} into a point.",
    "smithy": "Three more cards give you a choice of what to build.",
    "den": "Cards that you can spare pay for the Thieves' Den in place of gold.",
    "necropolis": "The Necropolis replaces your {card}, and costs no gold.",
    "beautify": "It turns 1 gold into a point, and makes the {card} dearer to attack.",
    "theater": "You may get a better character from {player}, and spoil their plan.",
    "spy": "Each {word} card in the hand of {player} wins you a card and a coin.",
    "look": "You get the best card in the hand of {player}.",
    "tithe": "It takes a coin from {player}, for nothing.",
    "crown": "It settles who picks first next round.",
    "bonus": "This gold is yours for nothing.",
    "collect": "The pot is yours for nothing.",
    "draw": "These cards are yours for nothing.",
    "study": "You get the best of seven cards, for nothing.",
    "foresee": "You keep the best of the cards taken, and hand back your worst.",
    "gain": "It brings you 4 {word}, for nothing.",
    "done": "The rest of your hand is worth keeping.",
    "none": "It harms no one.",
}
# By the question, and then the answer.
ANSWERS: Final = {
    ("recover", "yes"): "One gold is little for a card that you can build.",
    ("recover", "no"): "It keeps your {gold} gold for the cards that you have.",
    ("ring", "yes"): "A shorter game suits whoever is ahead.",
    ("ring", "no"): "A longer game gives your city time to grow.",
    ("bribe", "yes"): "It keeps half of your {gold} gold for certain.",
    ("bribe", "no"): "The threat may be the false one, and then you keep all {gold} gold.",
    ("expose", "yes"): "A real threat wins you all their gold.",
    ("expose", "no"): "It leaves the others guessing which threat is real.",
    ("confiscate", "yes"): "You get the district for nothing, and they lose their build.",
    ("confiscate", "no"): "It leaves the builder with the district, and without the gold.",
    ("build now", "no"): "It keeps the card, and your {gold} gold, for later.",
    ("swap characters", "no"): "You keep the character that you chose.",
}


def reason(coach: Coach, ours: Imagined, name: Namer, worse: Imagined | None, other: str) -> str:
    """Say what a move does here, and how its imagined games beat a `worse` move's."""
    said = stake(coach, ours.rated.plan, name)
    if ours.rated.proved:
        return f"{said} It wins this round, whatever the others do."
    if ours.rated.move.verb == "pick" and (risk := danger(coach.view, ours.facts)):
        said = f"{said} But {risk}."
    if worse is None:
        return said
    if gains := advantages(coach.view, ours.facts, worse.facts, name):
        return f"{said} Compared with {other}, {gains}."
    if within_noise(ours.rated.chance - worse.rated.chance, worse.rated.error):
        return f"{said} It does about as well as {other}."
    return f"{said} Its lead over {other} shows only in later rounds."


def with_threat(view: View, best: Appraisal, said: str, name: Namer) -> str:
    """Add to the best move's reason an opponent who is about to finish, unless it names one."""
    sizes = {seat: view.city_of(seat).size for seat in view.rules.opponents[view.seat]}
    near = [seat for seat in sizes if sizes[seat] + 1 >= view.goal]
    if best.proved or not near or any(_needs(view, seat, name) in said for seat in near):
        return said
    return f"{said} Meanwhile, {_needs(view, max(near, key=sizes.__getitem__), name)}."


def stake(coach: Coach, plan: Plan, name: Namer) -> str:
    """Give a sentence on what a plan's first move does for the seat. `name` names a seat."""
    view, move = coach.view, plan[0]
    if move is GOLD:
        return _gold(view, plan)
    if move.verb in ("kill", "rob", "bewitch", "warrant", "threaten", "real"):
        return _target(view, move, name, coach.imagination.odds())
    if move.verb in _EXPLAINERS:
        return _EXPLAINERS[move.verb](view, move, name)
    phrase = ANSWERS.get((view.question, move.verb)) or VERBS.get(move.verb)
    if phrase is None:
        tips = [card.declared(move.verb).tip for card in (view.character, *view.city.powers)]
        return max(tips) or _foreign(view, move)
    return phrase.format(
        player=_standing(view, move.seat, name) if move.seat != NOBODY else "",
        card=move.card.name if move.card else "",
        character=view.rules.cast[move.rank].name,
        word=move.word,
        gold=view.gold,
    )


def _standing(view: View, seat: int, name: Namer) -> str:
    points = view.score(seat).total
    leads = all(view.score(other).total < points for other in view.rules.opponents[seat])
    city = plural(len(view.city_of(seat)), "district")
    return f"{name(seat)} ({'the leader, with ' * leads}{city} and {view.gold_of(seat)} gold)"


def _needs(view: View, seat: int, name: Namer) -> str:
    """Say how near a seat is to winning."""
    to_go = view.goal - view.city_of(seat).size
    if to_go <= 0:
        return f"{name(seat)} has a complete city"
    if to_go <= len(_FEW):
        return f"{name(seat)} needs {_FEW[to_go - 1]}"
    points, own = view.score(seat).total, view.score(view.seat).total
    return f"{name(seat)} has {plural(points, 'point')} to your {own}"


_FEW: Final = ("one more district", "two more districts", "three more districts")


def _for_price(price: int) -> str:
    return f"for {price} gold" if price else "for nothing"


def _strike(view: View, move: Move, name: Namer) -> str:
    card = card_of(move).name
    if move.seat == view.seat:
        return f"It takes the {card} out of your own city."
    price = _for_price(price_to_destroy(view, move.seat, move.place))
    deed = {
        "destroy": f"destroy their {card} {price}",
        "armory": f"destroy their {card}, at the price of your Armory",
        "seize": f"make them sell you their {card}",
        "exchange": f"trade one of yours for their {card}",
    }
    return f"{_needs(view, move.seat, name)}, and you can {deed[move.verb]}."


def _pick(view: View, move: Move, name: Namer) -> str:
    character, others = view.rules.cast[move.rank], view.rules.opponents[view.seat]
    leader = max(others, key=strengths(view).__getitem__)
    color, facts = character.income_color, []
    if color is not None and (income := income_of(view.city, color)):
        facts.append(f"It pays for {plural(income, f'{color!s} district')} of yours")
    if power := _power(view, character, leader, name):
        facts.append(power)
    elif move.rank == 1 or (not facts and view.goal - view.city_of(leader).size <= 2):
        facts.append(_needs(view, leader, name))
    elif not facts:
        facts.append(f"You have {_means(view)}")
    if move.rank <= 2 and view.gold > 1 and view.rules.characters_each == 1:
        facts.append(f"Your {view.gold} gold would be safe")
    return " ".join([f"{fact}." for fact in facts])


_PERKS: Final = {
    "Merchant": "Its extra coin would bring you to {one_more} gold",
    "Alchemist": "It would refund what you build, and you have {means}",
}


def _power(view: View, character: CharacterAbility, leader: int, name: Namer) -> str:
    """Say what a character's ability could do here, if anything."""
    others, verb = view.rules.opponents[view.seat], character.verb
    richest, fullest = max(others, key=view.gold_of), max(others, key=view.hand_size)
    if verb in ("rob", "threaten") and view.gold_of(richest):
        return f"{name(richest)} holds {view.gold_of(richest)} gold"
    if verb == "swap" and view.hand and view.hand_size(fullest) <= len(view.hand):
        return f"No one else could swap hands for your {plural(len(view.hand), 'card')}"
    if verb in ("swap", "look", "spy", "foresee") and view.hand_size(fullest):
        return _hands(view, fullest, name)
    if verb == "destroy" and (place := _cheapest_target(view, leader)) is not None:
        card, price = view.city_of(leader).cards[place], price_to_destroy(view, leader, place)
        threat = f"you could destroy their {card.name} {_for_price(price)}"
        return f"{_needs(view, leader, name)}, and {threat}"
    if character.build_limit > 1:
        return f"It can build {character.build_limit} districts, and you have {_means(view)}"
    exposed = sum([not district_defence(card) for card in view.city.cards])
    if character.protects_city and exposed and ATTACKER_RANK not in (*view.face_up, *view.ranks):
        attacker = view.rules.cast[ATTACKER_RANK].name
        return f"It would guard {plural(exposed, 'district')} of yours from the {attacker}"
    if character.declared("crown").automatic:
        rival = "" if view.crown == view.seat else f", in place of {name(view.crown)}"
        return f"It would have you pick first next round{rival}"
    return _PERKS.get(character.name, "").format(one_more=view.gold + 1, means=_means(view))


def _means(view: View) -> str:
    cards = plural(len(useful_cards(view)), "card")
    return f"{view.gold} gold and {cards} that your city could take"


def _hands(view: View, seat: int, name: Namer) -> str:
    return f"{name(seat)} holds {plural(view.hand_size(seat), 'card')} to your {len(view.hand)}"


def _cheapest_target(view: View, seat: int) -> int | None:
    cards = view.city_of(seat).cards
    places = [place for place, card in enumerate(cards) if not district_defence(card)]
    affordable = [place for place in places if price_to_destroy(view, seat, place) <= view.gold + 2]
    return min(affordable, key=lambda place: cards[place].cost) if affordable else None


def _target(view: View, move: Move, name: Namer, odds: list[list[float]]) -> str:
    """Name the opponent who matters most, of those whom a character may turn out to be."""
    for_gold, menace = move.verb in ("rob", "threaten"), menaces(view)
    stakes = [0.1 + (view.gold_of(seat) if for_gold else each) for seat, each in enumerate(menace)]
    likeliest = max(
        view.rules.opponents[view.seat], key=lambda at: odds[at][move.rank] * stakes[at]
    )
    chance = odds[likeliest][move.rank]
    if not chance:
        return "No opponent can hold that character, so it harms no one."
    guess = f"about {min(max(5 * round(20 * chance), 5), 95)}%"
    named = f"the {view.rules.cast[move.rank].name}"
    holds = f"is surely {named}" if chance > 0.9999 else f"is {named} with a chance of {guess}"
    purse = f"{name(likeliest)} has {view.gold_of(likeliest)} gold"
    return f"{purse if for_gold else _needs(view, likeliest, name)}, and {holds}."


def _income(view: View, move: Move, _name: Namer) -> str:
    color = view.character.income_color
    assert color is not None
    return f"It collects for {plural(income_of(view.city, color), f'{color!s} district')} now."


def _foreign(view: View, move: Move) -> str:
    if view.question != "turn":
        return f"It answers {move.word or move.verb}."
    names = [
        card.name for card in (view.character, *view.city.powers) if fold(card.name) == move.verb
    ]
    return f"It uses the {names[0]}." if names else "It uses a card's own ability."


def _gold(view: View, plan: Plan) -> str:
    gathered = 2
    for power in view.city.powers:
        gathered = power.gather_gold(gathered)
    purse = view.gold + gathered
    cards = sorted(useful_cards(view), key=lambda card: price_of(view.city, card))
    built = [card_of(move).name for move in plan if move.verb == "build"]
    dearer = [card.name for card in cards if price_of(view.city, card) > purse]
    if built:
        return f"That makes {purse} gold, and you can go on to build the {listed(built)}."
    saving = dearer and (END in plan or len(dearer) == len(cards))
    return f"That makes {purse} gold" + (f", towards the {dearer[0]}." if saving else ".")


def _cards(view: View, _move: Move, _name: Namer) -> str:
    count = len(useful_cards(view))
    if not count:
        return "Your hand has no card that your city could take."
    held = f"only {plural(count, 'card')}" if count < 3 else plural(count, "card")
    return f"Your hand has {held} that your city could take, and you may draw a better one."


def _merits(view: View, card: Card) -> list[str]:
    merits = [f"scores {card.points}"]
    colors = view.city.colors
    if not colors[card.color]:
        last = colors.count(0) == 1
        merits.append("is your fifth colour (worth 3 more)" if last else "adds a new colour")
    elif any(character.income_color is card.color for character in view.rules.characters):
        merits.append(f"makes {colors[card.color] + 1} {card.color!s} districts for income")
    if card.ability is not None:
        merits.append("has an ability of its own")
    return merits


def _build(view: View, move: Move, _name: Namer) -> str:
    card = card_of(move)
    size = view.city.size + (card.ability.places if card.ability else 1)
    completes = size >= view.goal and view.seat not in view.completed
    progress = "completes your city" if completes else f"brings you to {size} of {view.goal}"
    rung = BuiltDistrict(card, active=True)
    if card.ability and card.ability.completion_goal(rung, view.goal) <= size < view.goal:
        progress = f"brings you to {size} districts, a complete city if you use its ability"
    return f"It {listed([*_merits(view, card), progress])}."


def _acquire(view: View, move: Move, _name: Namer) -> str:
    card = card_of(move)
    if card.ability is not None and card.ability.points_in_hand():
        return f"It scores {card.ability.points_in_hand()} just by staying in your hand."
    if city_refusal(view.city, card):
        return "You cannot build it, but it is a card to spend or trade."
    lacking = price_of(view.city, card) - view.gold
    price = f"needs {lacking} more gold" if lacking > 0 else "is within your means"
    return f"It {listed([*_merits(view, card), price])}."


def _end(view: View, _move: Move, _name: Namer) -> str:
    if view.completed:
        return "It changes nothing more, and this is the last round."
    return "It keeps what you have for a later turn."


def _swap(view: View, move: Move, name: Namer) -> str:
    return f"{_hands(view, move.seat, name)}."


_EXPLAINERS: Final[dict[str, Callable[[View, Move, Namer], str]]] = {
    "pick": _pick,
    **dict.fromkeys(("destroy", "armory", "seize", "exchange"), _strike),
    "income": _income,
    "cards": _cards,
    **dict.fromkeys(("build", "borrow", "framework"), _build),
    **dict.fromkeys(("keep", "take"), _acquire),
    "swap": _swap,
    "end": _end,
}
