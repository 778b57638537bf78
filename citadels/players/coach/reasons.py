"""What speaks for a move, in plain words, from what the seat can see."""

from collections.abc import Callable
from typing import Final

from citadels.common.text import listed, plural
from citadels.engine.building import city_refusal, price_of
from citadels.engine.cards import Card
from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View
from citadels.engine.moves import NOBODY, Move, card_of
from citadels.players.judgement.cards import useful_cards
from citadels.players.judgement.rivals import likings

# Each follows "It".
CHARACTERS: Final = {
    "Assassin": "takes a rival's turn away, and can be neither killed nor robbed",
    "Witch": "takes over a rival's powers, and cannot be robbed",
    "Magistrate": "may win a rival's district for nothing, and cannot be robbed",
    "Thief": "may take a rival's purse (the largest has {richest} gold), and keeps yours safe",
    "Spy": "draws cards and gold from a rival's hand (the fullest has {fullest})",
    "Blackmailer": "may win half or all of two purses (the largest has {richest} gold)",
    "Magician": "can redraw, or swap your {hand} for a rival's {fullest}",
    "Wizard": "takes the best card of a rival's hand, and may build it as well",
    "Seer": "sifts a card from every hand, and may build twice",
    "King": "lets you pick first next round",
    "Emperor": "wins a coin or a card, and decides who picks first next round",
    "Patrician": "lets you pick first next round",
    "Bishop": "keeps your city safe from rank 8",
    "Abbot": "takes a coin from a richer rival",
    "Cardinal": "can turn some of your {hand} into gold for a build",
    "Merchant": "gains 1 extra gold",
    "Alchemist": "gives you back the gold that you build with",
    "Trader": "builds any number of green districts",
    "Architect": "draws 2 more cards, and may build three times (you have {gold} gold)",
    "Navigator": "gains 4 gold or 4 cards, at the price of building nothing",
    "Scholar": "finds the best of 7 cards, and may build twice",
    "Warlord": "can destroy a rival's district, and keeps that power from the others",
    "Diplomat": "can trade a poor district of yours for a rival's good one",
    "Marshal": "can buy a rival's cheap district, on top of your own build",
    "Queen": "gains 3 gold if rank 4 sits beside you",
    "Artist": "turns up to 2 gold into points",
    "Tax Collector": "takes the pot of {pot} gold, and builds free of tax",
}
VERBS: Final = {
    "end": "It keeps your {gold} gold and your cards for a later turn.",
    "set aside": "It keeps the {character} from your opponent.",
    "destroy": "It sets back {player}.",
    "armory": "It sets back {player}, at the price of your Armory.",
    "seize": "Your city grows by the {card}, at the expense of {player}.",
    "exchange": "It wins you the {card} from {player}.",
    "for": "Your city can best spare the {card}.",
    "redraw": "New cards may suit your city better.",
    "give": "You can spare the {card}.",
    "laboratory": "It turns a card that you can spare into gold.",
    "museum": "It turns a card that you can spare into a point.",
    "smithy": "Three more cards give you a choice of what to build.",
    "den": "Cards that you can spare pay for the Thieves' Den in place of gold.",
    "necropolis": "The Necropolis replaces your {card}, and costs no gold.",
    "beautify": "It turns 1 gold into a point, and makes the {card} dearer to attack.",
    "theater": "You may get a better character from {player}, and spoil their plan.",
    "spy": "Each {word} card in the hand of {player} wins you a card and a coin.",
    "look": "You get the best card in the hand of {player}.",
    "tithe": "It takes a coin from {player}, for nothing.",
    "crown": "It settles who picks first next round.",
    "income": "Your districts pay this for nothing.",
    "bonus": "This gold is yours for nothing.",
    "collect": "The pot is yours for nothing.",
    "draw": "These cards are yours for nothing.",
    "study": "You get the best of seven cards, for nothing.",
    "foresee": "You keep the best of the cards taken, and hand back your worst.",
    "gain": "It brings you 4 {word}, for nothing.",
    "done": "The rest of your hand is worth keeping.",
    "none": "It leaves things as they are.",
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


Namer = Callable[[int], str]


def reason(view: View, move: Move, name: Namer) -> str:
    """Give a sentence on what a move does for the seat. `name` names a seat."""
    if move.verb in _EXPLAINERS:
        return _EXPLAINERS[move.verb](view, move, name)
    phrase = ANSWERS.get((view.question, move.verb)) or VERBS.get(move.verb)
    if phrase is None:
        tips = [card.declared(move.verb).tip for card in (view.character, *view.city.powers)]
        return max(tips) or "It did well in the games that the coach imagined."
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


def _pick(view: View, move: Move, _name: Namer) -> str:
    character = view.rules.cast[move.rank]
    if character.name not in CHARACTERS:
        return character.text
    others = view.rules.opponents[view.seat]
    facts = CHARACTERS[character.name].format(
        gold=view.gold,
        hand=plural(len(view.hand), "card"),
        fullest=max(map(view.hand_size, others)),
        richest=max(map(view.gold_of, others)),
        pot=view.pot,
    )
    color = character.income_color
    if color is not None and (income := income_of(view.city, color)):
        return f"It {facts}, and pays for {plural(income, f'{color!s} district')} of yours."
    return f"It {facts}."


def _target(view: View, move: Move, name: Namer) -> str:
    odds, others = view.odds(likings(view)), view.rules.opponents[view.seat]
    likeliest = max(others, key=lambda seat: odds[seat][move.rank])
    chance = odds[likeliest][move.rank]
    if not chance:
        return "No opponent can hold that character, so it harms no one."
    alike = [seat for seat in others if odds[seat][move.rank] > chance - 0.005]
    if len(alike) > 1:
        return f"{listed(map(name, alike), 'or')} may hold it, each at about {chance:.0%}."
    guess = (
        "surely holds it" if chance > 0.995 else f"is likeliest to hold it, at about {chance:.0%}"
    )
    return f"{_standing(view, likeliest, name)} {guess}."


def _gold(view: View, _move: Move, _name: Namer) -> str:
    gathered = 2
    for power in view.city.powers:
        gathered = power.gather_gold(gathered)
    purse = view.gold + gathered
    cards = sorted(useful_cards(view), key=lambda card: price_of(view.city, card))
    affordable = [card for card in cards if price_of(view.city, card) <= purse]
    if affordable:
        return f"That makes {purse} gold, enough for the {affordable[-1].name}."
    return f"That makes {purse} gold" + (f", towards the {cards[0].name}." if cards else ".")


def _cards(view: View, _move: Move, _name: Namer) -> str:
    count = len(useful_cards(view))
    held = f"only {plural(count, 'card')}" if 0 < count < 3 else plural(count, "card")
    return f"Your hand has {held} that your city could take, and you may draw a better one."


def _merits(view: View, card: Card) -> list[str]:
    merits = [f"scores {card.cost}"]
    colors = view.city.colors
    if not colors[card.color]:
        last = colors.count(0) == 1
        merits.append("is your fifth colour, worth 3 more" if last else "adds a new colour")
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


def _swap(view: View, move: Move, name: Namer) -> str:
    theirs = view.hand_size(move.seat)
    return f"You give {plural(len(view.hand), 'card')} for the {theirs} of {name(move.seat)}."


_EXPLAINERS: Final[dict[str, Callable[[View, Move, Namer], str]]] = {
    "pick": _pick,
    **dict.fromkeys(("kill", "rob", "bewitch", "warrant", "threaten", "real"), _target),
    "gold": _gold,
    "cards": _cards,
    **dict.fromkeys(("build", "borrow", "framework"), _build),
    **dict.fromkeys(("keep", "take"), _acquire),
    "swap": _swap,
}
