"""A held-out opponent, which is used in no training or tuning. It is made for the classic game.

It prices each option in gold by heuristics, from the view alone, and takes the best one.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp

from citadels import Card, Color, Move, View, make_bot

ASSASSIN, THIEF, MAGICIAN, KING, BISHOP, MERCHANT, ARCHITECT, WARLORD = range(1, 9)
CAST = ("Assassin", "Thief", "Magician", "King", "Bishop", "Merchant", "Architect", "Warlord")
INCOME = {KING: Color.YELLOW, BISHOP: Color.BLUE, MERCHANT: Color.GREEN, WARLORD: Color.RED}
EXTRA_POINTS = {"Dragon Gate": 2, "University": 2}
# What a purple ability is worth in gold, with the whole game still to play.
POWERS = {
    "School of Magic": 4.0, "Library": 2.5, "Smithy": 2.0, "Laboratory": 2.0, "Museum": 3.0,
    "Poor House": 3.0, "Park": 4.0, "Lighthouse": 2.5, "Throne Room": 3.0, "Hospital": 1.5,
    "Observatory": 1.0, "Factory": 1.5, "Great Wall": 1.0, "Graveyard": 1.0, "Keep": 0.5,
    "Haunted City": 1.5, "Wishing Well": 1.5, "Map Room": 1.5, "Imperial Treasury": 1.5,
}  # fmt: skip

# What speaks for a character, in points: see `_reasons`.
PICK: dict[str, float] = {
    "Architect": 0.38, "Architect in danger": 0.10, "Architect killed": -0.14,
    "Architect near home": 0.13, "Architect robbed": -0.70, "Assassin": 0.21,
    "Assassin in danger": 0.09, "Assassin near home": -0.15, "Bishop": -0.11,
    "Bishop in danger": -0.12, "Bishop killed": 0.69, "Bishop near home": 0.34,
    "Bishop robbed": -0.27, "King": -0.21, "King in danger": -0.10, "King killed": 0.62,
    "King near home": -0.14, "King robbed": -0.25, "Magician": -0.10, "Magician in danger": -0.09,
    "Magician killed": 0.68, "Magician near home": -0.21, "Magician robbed": -0.10,
    "Merchant": -0.30, "Merchant in danger": 0.20, "Merchant killed": -0.30,
    "Merchant near home": -0.39, "Merchant robbed": -0.61, "Thief": 0.20, "Thief in danger": 0.05,
    "Thief killed": -0.50, "Thief near home": -0.28, "Warlord": -0.08, "Warlord in danger": -0.13,
    "Warlord killed": 0.95, "Warlord near home": 0.71, "Warlord robbed": -0.21, "build": 0.73,
    "finish": 1.92, "gold to build": -0.04, "income": 0.61, "income killed": -0.36,
    "more builds": 0.27, "purses": 0.25, "short of cards": 0.48, "swap": 0.06,
}  # fmt: skip
PICK_NOISE = 0.15  # A predictable pick is easy to kill or rob.
# What rivals are assumed to see in each character, before income.
APPEAL = {ASSASSIN: 1.5, KING: 1.0, BISHOP: 0.3, MERCHANT: 1.3, WARLORD: 0.4}
# Guessing who holds what.
GUESS_SHARPNESS = 0.5
LEAD_SHARPNESS = 0.09
SIZE_LEAD = 1.5
# Districts, in gold.
BUILD_NOW = 1.7
FINISH = 8.0
COST_WORTH = 0.52
NEW_COLOR = 1.07
SAME_COLOR = 0.94
POWER_WORTH = 0.4
FRAGILE = 0.77
WAIT_COST = 0.75
DRAW_BAR = 1.53
REDRAW_BAR = 2.6
DESTROY_GAIN = 1.1


def _rivals(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat]


def _owns(view: View, name: str) -> bool:
    return any(card.name == name for card in view.city.cards)


def _missing(view: View, seat: int) -> int:
    return view.goal - view.city_of(seat).size


def _price(view: View, card: Card) -> int:
    return card.cost - (card.color is Color.PURPLE and _owns(view, "Factory"))


def _playable(view: View) -> list[Card]:
    """The distinct cards in hand that the city lacks, cheapest first."""
    built = {card.name for card in view.city.cards}
    cards = {card.name: card for card in view.hand if card.buildable and card.name not in built}
    return sorted(cards.values(), key=lambda card: card.cost)


def _income(view: View, seat: int, rank: int) -> int:
    if rank not in INCOME:
        return 0
    cards = view.city_of(seat).cards
    return sum(card.color is INCOME[rank] or card.name == "School of Magic" for card in cards)


def _standing(view: View, seat: int) -> float:
    cards = min(view.hand_size(seat), 3)
    size = view.city_of(seat).size
    return view.score(seat).total + SIZE_LEAD * size + 0.7 * view.gold_of(seat) + 0.5 * cards


def _threats(view: View) -> dict[int, float]:
    """Each rival's share of the danger; the shares add up to 1."""
    weights = {seat: exp(LEAD_SHARPNESS * _standing(view, seat)) for seat in _rivals(view)}
    total = sum(weights.values())
    return {seat: weight / total for seat, weight in weights.items()}


def _last_round(view: View) -> bool:
    """Whether a city is complete, or a rival who has yet to play will probably complete one."""
    played = {view.holder(rank) for rank in range(1, view.called + 1)}
    return bool(view.completed) or any(
        _missing(view, seat) == 1 and view.hand_size(seat) and seat not in played
        for seat in _rivals(view)
    )


def _points(view: View, card: Card) -> float:
    """The points that building the card would add at once."""
    city = view.city.cards
    colors = {other.color for other in city if other.name != "Haunted City"}
    needed = len(Color) - _owns(view, "Haunted City")
    points = card.cost + EXTRA_POINTS.get(card.name, 0)
    points += 3 * (card.color not in colors and len(colors) + 1 == needed)
    if card.name == "Wishing Well":
        points += sum(other.color is Color.PURPLE for other in city)
    if card.name == "Map Room":
        points += max(0, len(view.hand) - 1)
    if card.name == "Imperial Treasury":
        points += max(0, view.gold - card.cost)
    return points


def _worth(view: View, card: Card) -> float:
    """How much this seat wants the card in its city."""
    if not card.buildable or _owns(view, card.name):
        return -1.0
    future = max(0, min(_missing(view, seat) for seat in range(view.players)) - 1) / view.goal
    same = sum(other.color is card.color for other in view.city.cards)
    worth = _points(view, card) - (1 - COST_WORTH) * card.cost + NEW_COLOR * (not same)
    if card.color is Color.PURPLE:
        return worth + POWER_WORTH * future * POWERS.get(card.name, 0.0)
    # The Warlord destroys a district of cost 1 for nothing.
    return worth + SAME_COLOR * future * (2 + same) - FRAGILE * (card.cost == 1)


def _appeal(view: View, seat: int, rank: int) -> float:
    """What a character is worth to a seat, as far as the whole table can tell."""
    gold, cards = view.gold_of(seat), view.hand_size(seat)
    others = [other for other in range(view.players) if other != seat]
    if rank == THIEF:
        gold_by_seat = [view.gold_of(other) for other in others]
        return 0.7 + 0.5 * (max(gold_by_seat) + sum(gold_by_seat) / len(gold_by_seat)) / 2
    if rank == MAGICIAN:
        return 0.8 * min(5, max(0, max(map(view.hand_size, others)) - cards))
    if rank == ARCHITECT:
        return 2 + 0.3 * (min(gold, 7) - min(cards, 3))
    return APPEAL.get(rank, 0) + _income(view, seat, rank)


def _guess(view: View) -> dict[int, dict[int, float]]:
    """The chance that each rival holds each uncalled rank, given that rivals pick what pays."""
    odds = view.odds()
    ranks = range(view.called + 1, WARLORD + 1)
    guess = {}
    for seat in _rivals(view):
        preference = {
            r: odds[seat][r] * exp(GUESS_SHARPNESS * _appeal(view, seat, r)) for r in ranks
        }
        scale = sum(odds[seat][r] for r in ranks) / (sum(preference.values()) or 1)
        guess[seat] = {rank: like * scale for rank, like in preference.items()}
    return guess


def _exposure(view: View, rank: int, offered: Sequence[int]) -> float:
    """The rough chance that a rival ends up with the rank, if this seat passes it over."""
    earlier = (view.seat - view.crown) % view.players
    later = view.players - 1 - earlier
    if rank in view.face_up or rank in view.ranks:
        return 0.0
    return later / (later + 1) if rank in offered else earlier / (earlier + 1)


def _reasons(view: View, rank: int, offered: Sequence[int]) -> dict[str, float]:
    """How strongly each reason in `PICK` applies to taking this character."""
    hand, missing, rivals = _playable(view), _missing(view, view.seat), _rivals(view)
    income = _income(view, view.seat, rank) + (rank == MERCHANT)
    costs = accumulate(card.cost for card in hand[: 3 if rank == ARCHITECT else 1])
    builds = sum(cost <= view.gold + 2 + income for cost in costs)
    killer = _exposure(view, ASSASSIN, offered) * (rank > ASSASSIN)
    robber = _exposure(view, THIEF, offered) * (rank > THIEF)
    danger = sum(t * max(0, 3 - _missing(view, seat)) for seat, t in _threats(view).items())
    name = CAST[min(rank, WARLORD) - 1]
    reasons: dict[str, float] = {
        name: 1, f"{name} in danger": danger, f"{name} near home": missing <= 2,
        f"{name} killed": killer, f"{name} robbed": robber * view.gold,
        "income": income, "income killed": income * killer, "build": builds > 0,
        "more builds": max(0, builds - 1), "finish": builds >= missing,
    }  # fmt: skip
    if rank == THIEF:
        reasons["purses"] = sum(map(view.gold_of, rivals)) / len(rivals)
    if rank == MAGICIAN:
        reasons["swap"] = min(5, max(0, max(map(view.hand_size, rivals)) - len(hand)))
    if rank in (MAGICIAN, ARCHITECT):
        reasons["short of cards"] = max(0, 2 - len(hand))
    if rank == ARCHITECT:
        reasons["gold to build"] = min(view.gold, 7)
    return reasons


def _pick_value(view: View, rank: int, offered: Sequence[int]) -> float:
    value = sum(PICK.get(why, 0) * size for why, size in _reasons(view, rank, offered).items())
    return value + PICK_NOISE * view.dice.fraction()


def _target(view: View, options: Sequence[Move]) -> Move:
    """Names the character whose loss hurts the leaders most, or who has most gold."""
    guess, threats = _guess(view), _threats(view)

    def gain(move: Move) -> float:
        total = 0.0
        for seat, threat in threats.items():
            if move.verb == "rob":
                prize = (view.gold_of(seat) + 0.1) * (1 + threat)
            else:
                prize = threat * (3 + _appeal(view, seat, move.rank))
                prize *= 2 if _missing(view, seat) == 1 else 1
            total += guess[seat].get(move.rank, 0.0) * prize
        return total * (1 + 0.2 * view.dice.fraction())

    return max(options, key=gain)


def _keep_value(view: View, card: Card) -> float:
    if _owns(view, card.name) or card in view.hand:
        return -10 + 0.1 * card.cost
    shortfall = max(0, _price(view, card) - view.gold)
    hand = _playable(view)
    if _last_round(view) or _missing(view, view.seat) == 1:
        return _points(view, card) - (6 + shortfall if shortfall else 0)
    repeats = sum(other.color is card.color for other in hand)
    return _worth(view, card) - WAIT_COST * shortfall - 0.2 * repeats


def _gather(view: View) -> str:
    hand = _playable(view)
    if view.character.rank == ARCHITECT:
        return "cards" if view.gold >= 9 and len(hand) < 2 else "gold"
    if not hand:
        return "gold" if view.completed and not view.gold else "cards"
    now = max((_worth(view, c) for c in hand if _price(view, c) <= view.gold), default=-1.0)
    later = max((_worth(view, c) for c in hand if _price(view, c) <= view.gold + 2), default=-1.0)
    if later > now:
        return "gold"
    if _last_round(view) or _missing(view, view.seat) == 1:
        return "cards" if now > -1 else "gold"
    # Gold beyond what the hand can absorb only draws the Thief.
    need = sum(card.cost for card in hand) + 2 * _owns(view, "Smithy") - 2 * _owns(view, "Library")
    return "cards" if view.gold >= DRAW_BAR * need + 1 else "gold"


def _build(view: View, moves: Sequence[Move]) -> Move | None:
    cards = {move: move.card for move in moves if move.card}
    if not cards:
        return None
    hand, missing = _playable(view), _missing(view, view.seat)
    final = _last_round(view) or missing <= 1

    def value(move: Move) -> float:
        # An Architect fills the remaining builds with the cheapest cards.
        card = cards[move]
        plan, gold = [card], view.gold - _price(view, card)
        for other in hand:
            if other != card and len(plan) < view.builds_left and _price(view, other) <= gold:
                plan.append(other)
                gold -= _price(view, other)
        total = sum(_points(view, c) if final else _worth(view, c) + BUILD_NOW for c in plan)
        return total + FINISH * (len(plan) >= missing) + 0.01 * card.cost

    return max(cards, key=value)


def _attack(view: View, moves: Sequence[Move]) -> Move | None:
    """The best use of the Warlord or the Armory, if any pays."""
    threats = _threats(view)
    spare = bool(view.completed) and not _owns(view, "Imperial Treasury")

    def gain(move: Move) -> float:
        if move.card is None or move.seat == view.seat:
            return -1.0
        card, city = move.card, view.city_of(move.seat).cards
        harm = card.cost + EXTRA_POINTS.get(card.name, 0) + 1.0
        if sum(other.color is card.color for other in city) == 1:
            harm += 3 if len({other.color for other in city}) == len(Color) else 0.5
        harm += 3 * (_missing(view, move.seat) == 1 and not view.completed)
        if move.verb == "armory":
            return threats[move.seat] * harm - 5 - 5 * (_missing(view, view.seat) <= 2)
        price = card.cost - 1 + any(other.name == "Great Wall" for other in city)
        return DESTROY_GAIN * threats[move.seat] * harm - (0 if spare else price)

    best = max(moves, key=gain, default=None)
    return best if best and gain(best) > 0 else None


def _junk(view: View, moves: Sequence[Move], bar: float) -> Move | None:
    """The move that gives up the least wanted card, if that is a spare or worth under `bar`."""
    worths = {
        move: -1.0 if view.hand.count(move.card) > 1 else _worth(view, move.card)
        for move in moves
        if move.card
    }
    return min((m for m in worths if worths[m] < bar), key=worths.__getitem__, default=None)


def _magic(view: View, swaps: Sequence[Move], redraws: Sequence[Move]) -> Move | None:
    threats = _threats(view)
    best = max(swaps, key=lambda m: view.hand_size(m.seat) + 2 * threats[m.seat], default=None)
    if best and view.hand_size(best.seat) > len(_playable(view)):
        return best
    return _junk(view, redraws, REDRAW_BAR)


def _turn(view: View, options: Sequence[Move]) -> Move:
    def offers(*verbs: str) -> list[Move]:
        return [move for move in options if move.verb in verbs]

    hand = _playable(view)
    # The Magician first builds a good card of its own, so as to give less away.
    ready = any(_price(view, c) <= view.gold + 2 * (not view.gathered) for c in hand)
    magic = _magic(view, offers("swap"), offers("redraw")) if offers("swap", "redraw") else None
    if magic and not (ready and magic.verb == "swap"):
        return magic
    if free := offers("bonus", "draw", "income"):
        return free[0]
    if sale := _junk(view, offers("laboratory"), REDRAW_BAR if len(hand) > 2 else 0):
        return sale
    if gathers := offers("gold", "cards"):
        return (offers(_gather(view)) or gathers)[0]
    if offers("smithy") and not hand and view.builds_left:
        return offers("smithy")[0]
    if move := _build(view, offers("build")) or magic or _attack(view, offers("destroy", "armory")):
        return move
    if offers("smithy") and (_owns(view, "Map Room") or (len(hand) < 2 and not view.completed)):
        return offers("smithy")[0]
    bar = 99 if view.completed else REDRAW_BAR if len(hand) < 3 else 2 * REDRAW_BAR
    return _junk(view, offers("museum"), bar) or (offers("end") or options)[0]


class HeldOutBot:
    """Plays by heuristics, and leaves to `easy` what the classic game lacks."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Returns one of the options."""
        question, verbs = view.question, {move.verb: move for move in options}
        names = {character.rank: character.name for character in view.rules.characters}
        classic = names.get(view.character.rank) in CAST
        if question == "pick":
            offered = [move.rank for move in options]
            return max(options, key=lambda move: _pick_value(view, move.rank, offered))
        if question == "set aside":
            rival = _rivals(view)[0]
            return max(options, key=lambda move: _appeal(view, rival, move.rank))
        if question == "target":
            return _target(view, options)
        if question in ("keep", "search"):
            return max(options, key=lambda m: _keep_value(view, m.card) if m.card else -99)
        if question == "turn" and classic:
            return _turn(view, options)
        if question == "redraw" and "done" in verbs:
            return _junk(view, options, REDRAW_BAR) or verbs["done"]
        if question == "ring":
            ahead = all(_standing(view, view.seat) > _standing(view, s) for s in _rivals(view))
            return verbs["yes" if ahead else "no"]
        if question == "recover":
            wanted = any(_worth(view, card) > REDRAW_BAR for card in view.step.cards)
            return verbs["yes" if wanted and len(view.hand) < 3 else "no"]
        return make_bot("easy").choose(view, tuple(options))
