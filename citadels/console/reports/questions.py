"""Putting a question with its options, listing what `action` offers, and the status line."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from citadels.common.lines import Line, Span, line
from citadels.common.terminal.screen import Screen, cells, padded
from citadels.common.wording import Field, Phrase, SeatName, Text, sentences, series
from citadels.console.reports.scene import Scene
from citadels.presenting.captions import Caption, captions_of, label_of
from citadels.presenting.options import Offers
from citadels.presenting.reports import numbered_card, your_character_text
from citadels.presenting.updates import CardView, Option

_FEW: Final = 4
_LONG_LIST: Final = 12


def put_question(offers: Offers, screen: Screen) -> None:
    """Show the open question, if there is one, and what it can be answered with."""
    wording = offers.wording()

    def ask(*parts: Field) -> None:
        screen.say(sentences(*parts).line(screen.reader, "question"))

    detailed = [option for option in offers.options if not option.is_bare]
    bare = [option.verb for option in offers.options if option.is_bare]
    if offers.offered("gold"):
        ask(wording, "[gold/cards]:")
    elif offers.is_turn:
        return
    elif not detailed:
        ask(wording, f"[{'/'.join(bare)}]")
        card = next(iter(offers.question.cards), None)
        if refused := offers.refused("yes") or offers.refused("build", card):
            screen.say(refused.refusal)
    elif "no" in bare and detailed[0].card is not None:
        # Whether to build a card, which there may be several ways to pay for.
        ask(wording, "[yes/no]" if offers.offered("build") else "[no]")
        if verbs := dict.fromkeys(option.verb for option in detailed if option.verb != "build"):
            screen.say(Text("Or type: {commands}", commands=", ".join(map(offers.usage, verbs))))
    elif detailed[0].card is not None:
        keeping = detailed[0].verb == "keep"
        ask(Text("{question}: 'collect card <option>'.", question=wording) if keeping else wording)
        _list_cards(offers, screen, detailed[0])
        if others := [offers.command(o) for o in offers.options if o.verb != detailed[0].verb]:
            screen.say(Text("Or type: {commands}", commands=f"[{'/'.join(others)}]"))
    elif offers.question.in_selection:
        ask(wording, Text("Available characters:"))
        screen.say(", ".join(map(offers.arguments, offers.options)))
    else:
        if offers.question.name == "target":
            ranks = [option.rank for option in offers.known() if option.rank]
            first, last = min(ranks), max(ranks)
            ask(wording, Text("Choose a character from {first}-{last}:", first=first, last=last))
        else:
            ask(wording)
        labels = [offers.label(option).string(screen.reader) for option in detailed]
        screen.say(f"[{' / '.join([*labels, *bare])}]")


def confirm_end(offers: Offers, screen: Screen) -> None:
    """Ask whether to end a turn in which something is still free."""
    free = sorted((option for option in offers.options if option.free), key=lambda o: not o.gift)
    verbs = dict.fromkeys(option.verb for option in free)
    usages = map(offers.command, free) if len(free) <= _FEW else map(offers.usage, verbs)
    screen.say(Text("You still have this for free: {commands}", commands=series(usages, "or")))
    screen.say(Text("End your turn anyway? [yes/no]").line(screen.reader, "question"))


def turn_choices(offers: Offers, *, names_builds: bool = False) -> Text:
    """Say what can be typed in a turn: if it `names_builds`, each of them with its price."""
    usages: list[Field] = [*sorted(offers.usages(), key=lambda usage: usage == "end")]
    if names_builds and (builds := offers.offered("build")):
        at = usages.index(offers.usage("build"))
        usages[at : at + 1] = [
            Text("{command} ({price} gold)", command=_in_one_piece(offers, o), price=o.price)
            for o in builds
        ]
    return Text("You can type: {commands}", commands=series(usages, "or"))


def _in_one_piece(offers: Offers, option: Option) -> Span:
    """Write a card's command in its colour, which also keeps it from being wrapped."""
    return Span(offers.command(option), option.card.color if option.card else "")


def ability_rows(scene: Scene, offers: Offers, verbs: Iterable[str]) -> list[Line]:
    """Say what each of a turn's verbs does, beside what to type."""
    captions, rows = captions_of(offers, ()), []
    for verb in verbs:
        first, *others = offers.offered(verb)
        does = (
            Text("{action}", action=captions[first.id].action)
            if others
            else _effect(offers, first, captions)
        )
        rows.append((offers.usage(verb), does))
    return _in_two_columns(scene, rows)


def _effect(offers: Offers, option: Option, captions: Mapping[str, Caption]) -> Text:
    caption = captions[option.id]
    template = "{move} ({price})" if caption.price else "{move}"
    return Text(template, move=label_of(offers, option), price=caption.price)


def _in_two_columns(scene: Scene, rows: Sequence[tuple[str, Text]]) -> list[Line]:
    commands = padded([command for command, _ in rows])
    return [
        line(f"  {command}  ", scene.line(text), hang=cells(command) + 4)
        for command, (_, text) in zip(commands, rows, strict=True)
    ]


def _list_options(scene: Scene, offers: Offers, options: Sequence[Option]) -> None:
    """List moves as commands. A terminal says what each does, or each verb if they are many."""
    screen = scene.screen
    heading = Text("On offer now:") if options else Text("No ability is on offer now.")
    if screen.width and len(options) <= _LONG_LIST:
        captions = captions_of(offers, ())
        rows = [(offers.command(o), _effect(offers, o, captions)) for o in options]
        screen.say(heading, *_in_two_columns(scene, rows))
        return
    screen.say(heading)
    if screen.width and offers.is_turn:
        screen.say(*ability_rows(scene, offers, dict.fromkeys(o.verb for o in options)))
    tagged = [(offers.command(o), scene.string(offers.price_tag(o))) for o in options]
    screen.say_list([line(f"  {command}", f" ({tag})" if tag else "") for command, tag in tagged])


def show_actions(scene: Scene) -> None:
    """Explain your character, and list each ability on offer as a command to type."""
    screen, offers = scene.screen, scene.offers
    roles = list(map(your_character_text, scene.your_characters()))
    screen.say(*roles or [Text("You have no character yet. Type info to read about them all.")])
    if offers is None:
        screen.say(Text("Nothing is on offer until your turn."))
        return
    options = [option for option in offers.options if option.source or not offers.is_turn]
    options.sort(key=lambda option: option.seat == scene.you)
    _list_options(scene, offers, options)
    screen.say(*scene.texts_of(o.card for o in options if o.card not in offers.hand))
    if offers.is_turn:
        one_line = Text("One line may hold it all.")
        tips = [sentences(Text(o.tip), one_line if o.goes_on else "") for o in options if o.tip]
        screen.say(*dict.fromkeys(tips))
    if withheld := offers.out_of_reach():
        screen.say(Text("Out of reach:"), *[line("  ", scene.line(reason)) for reason in withheld])


def status_line(scene: Scene, *, several_people: bool, instead: str) -> str:
    """Sum up your character, your gold and what is being asked or goes `instead`."""
    if scene.you is None:
        parts: list[Phrase] = [Text("Round {number}", number=scene.position.round)]
    else:
        parts = [SeatName(scene.you)] if several_people else []
        parts.append(series([c.name for c in scene.your_characters()], ",") or Text("No character"))
        parts.append(Text("{gold} gold", gold=scene.players[scene.you].gold))
    return f" {' | '.join([*map(scene.string, parts), instead or scene.string(_asked(scene))])} "


def _asked(scene: Scene) -> Text:
    offers = scene.offers
    if scene.update.over:
        return Text("Game over: review, again or quit")
    if offers is None:
        return Text("Enter: a step, n: run on")
    if offers.offered("gold"):
        return Text("Gather: gold or cards")
    if offers.offered("pick"):
        return Text("Choose your character")
    if offers.offered("set aside"):
        return Text("Choose a character to put face down")
    if offers.is_turn:
        words = dict.fromkeys(offers.command(option).split()[0] for option in offers.options)
        return Text("Your turn: {commands}", commands=series(sorted(words), ","))
    if all(option.is_bare for option in offers.options):
        return Text("Answer {words}", words=series([o.verb for o in offers.options], "or"))
    return offers.wording()


def _list_cards(offers: Offers, screen: Screen, sample: Option) -> None:
    if sample.place is None:
        screen.say_list(_numbered(offers.loose_cards(sample.verb), screen))
        return
    for option in offers.offered(sample.verb):
        assert option.card is not None
        row = "{number}. {card}, for {price} gold" if option.price else "{number}. {card}"
        screen.say(Text(row, number=(option.place or 0) + 1, card=option.card, price=option.price))


def _numbered(cards: Sequence[CardView], screen: Screen) -> list[Line]:
    """List cards by position. In a terminal, a long list has each card once, with its copies."""
    copies = Counter(cards if screen.width and len(cards) > _LONG_LIST else ())
    lines: dict[object, Line] = {}
    for number, card in enumerate(cards, 1):
        name = Span(f"{card.name} [{card.color}]", card.color)
        row = numbered_card(number, name, card).line(screen.reader)
        times = f" x{copies[card]}" if copies[card] > 1 else ""
        lines.setdefault(card if copies else number, line(row, times))
    return list(lines.values())
