"""Putting a question with its options, listing what `action` offers, and the status line."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from citadels.common.lines import Line, Part, Span, line
from citadels.common.terminal.screen import Screen
from citadels.common.text import listed
from citadels.console.parser.writing import TypedOptions
from citadels.console.reports.scene import Scene
from citadels.presenting.reports import printed_cost, role_line
from citadels.presenting.updates import CardView, Option

_OVER: Final = "Game over: review, again or quit"
_FEW: Final = 4
_LONG_LIST: Final = 12


def put_question(offers: TypedOptions, screen: Screen) -> None:
    """Show the open question, if there is one, and what it can be answered with."""

    def ask(ending: str, *after: Part) -> None:
        screen.say(line(offers.wording(), ending, tone="question"), *after)

    detailed = [option for option in offers.options if not option.is_bare]
    bare = [option.verb for option in offers.options if option.is_bare]
    if offers.offered("gold"):
        ask(" [gold/cards]:")
    elif offers.is_turn:
        return
    elif not detailed:
        card = next(iter(offers.question.cards), None)
        refused = offers.refused("yes") or offers.refused("build", card)
        ask(f" [{'/'.join(bare)}]", *[refused.refusal] if refused else ())
    elif "no" in bare and detailed[0].card is not None:
        # Whether to build a card, which there may be several ways to pay for.
        ask(" [yes/no]" if offers.offered("build") else " [no]")
        if verbs := dict.fromkeys(option.verb for option in detailed if option.verb != "build"):
            screen.say(f"Or type: {', '.join(map(offers.usage, verbs))}")
    elif detailed[0].card is not None:
        ask(": 'collect card <option>'." if detailed[0].verb == "keep" else "")
        _list_cards(offers, screen, detailed[0])
        if others := [offers.command(o) for o in offers.options if o.verb != detailed[0].verb]:
            screen.say(f"Or type: [{'/'.join(others)}]")
    elif offers.question.in_selection:
        ask(" Available characters:", ", ".join(map(offers.arguments, offers.options)))
    else:
        ranks = [option.rank for option in offers.known() if option.rank]
        aiming = offers.question.name == "target"
        labels = " / ".join([*map(offers.label, detailed), *bare])
        ask(f" Choose a character from {min(ranks)}-{max(ranks)}:" if aiming else "", f"[{labels}]")


def put_forfeit(offers: TypedOptions, screen: Screen) -> None:
    """Ask whether to end a turn in which something is still free."""
    free = sorted((option for option in offers.options if option.free), key=lambda o: not o.gift)
    verbs = dict.fromkeys(option.verb for option in free)
    usages = map(offers.command, free) if len(free) <= _FEW else map(offers.usage, verbs)
    screen.say(f"You still have this for free: {listed(usages, 'or')}")
    screen.say(line("End your turn anyway? [yes/no]", tone="question"))


def turn_choices(offers: TypedOptions) -> str:
    """Say what can be typed in a turn."""
    usages = sorted(offers.usages(), key=lambda usage: usage == "end")
    return f"You can type: {listed(usages, 'or')}"


def show_actions(scene: Scene) -> None:
    """Explain your character, and list each ability on offer as a command to type."""
    screen, offers = scene.screen, scene.offers
    roles = [line("You play the ", role_line(scene.info.cast[r - 1])) for r in scene.your_roles()]
    screen.say(*roles or [line("You have no character yet. Type info to read about them all.")])
    if offers is None:
        screen.say("Nothing is on offer until your turn.")
        return
    options = [option for option in offers.options if option.source or not offers.is_turn]
    options.sort(key=lambda option: option.seat == scene.you)
    screen.say("On offer now:" if options else "No ability is on offer now.")
    tagged = [(offers.command(option), offers.price_tag(option)) for option in options]
    screen.say_list([line(f"  {command}", tag and f" ({tag})") for command, tag in tagged])
    screen.say(*scene.texts_of(o.card for o in options if o.card not in offers.hand))
    tips = (o.tip + " One line may hold it all." * o.goes_on for o in options if o.tip)
    screen.say(*dict.fromkeys(tips) if offers.is_turn else ())
    if withheld := offers.out_of_reach():
        screen.say("Out of reach:", *[line("  ", reason) for reason in withheld])


def status_line(scene: Scene, *, several_people: bool, instead: str) -> str:
    """Sum up your character, your gold and what is being asked or goes `instead`."""
    asked = instead or _asked(scene)
    if scene.you is None:
        return f" Round {scene.position.round} | {asked} "
    parts = [scene.names[scene.you]] * several_people
    parts += [", ".join(map(scene.info.role, scene.your_roles())) or "No character"]
    return f" {' | '.join([*parts, f'{scene.players[scene.you].gold} gold', asked])} "


def _asked(scene: Scene) -> str:
    offers = scene.offers
    if offers is None:
        return _OVER if scene.update.over else "Enter: a step, n: run on"
    if offers.offered("gold"):
        return "Gather: gold or cards"
    if offers.is_turn:
        words = dict.fromkeys(offers.command(option).split()[0] for option in offers.options)
        return f"Your turn: {', '.join(sorted(words))}"
    if all(option.is_bare for option in offers.options):
        return f"Answer {listed([option.verb for option in offers.options], 'or')}"
    return str(offers.wording()).removesuffix(".")


def _list_cards(offers: TypedOptions, screen: Screen, sample: Option) -> None:
    if sample.place is None:
        screen.say_list(_numbered(offers.loose_cards(sample.verb), in_short=screen.width > 0))
        return
    for option in offers.offered(sample.verb):
        assert option.card is not None
        price = f", for {option.price} gold" if option.price else ""
        screen.say(line(f"{(option.place or 0) + 1}. ", option.card.span, price))


def _numbered(cards: Sequence[CardView], in_short: bool) -> list[Line]:
    """List cards by position. In short, a long list has each card once, with its copies."""
    copies = Counter(cards if in_short and len(cards) > _LONG_LIST else ())
    lines: dict[object, Line] = {}
    for number, card in enumerate(cards, 1):
        name = Span(f"{card.name} [{card.color}]", card.color)
        rest = f", cost: {printed_cost(card)}" + f" x{copies[card]}" * (copies[card] > 1)
        lines.setdefault(card if copies else number, line(f"{number}. ", name, rest))
    return list(lines.values())
