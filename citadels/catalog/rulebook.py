"""The rules in `resources/rules/`, looked up by topic, ruling number or word."""

import re
from functools import cache
from typing import Final, NamedTuple

from citadels.catalog.decks import all_districts, name_key
from citadels.catalog.editions import EDITIONS, find_edition
from citadels.catalog.new_game import all_characters
from citadels.common.errors import InputError
from citadels.common.files.reading import resource_path
from citadels.common.text import fold, match_name, matching_names, quoted, suggestion
from citadels.common.wording import Text, sentences, series
from citadels.presenting.reports import character_text, district_text
from citadels.presenting.updates import CharacterView

_GUIDES: Final = ("how-to-play.md", "editions.md")
_ALL_RULINGS: Final = "rulings"
_HOUSE_RULINGS: Final = "house rulings"
_SYNONYMS: Final = {"draft": "selection", "points": "score", "scoring": "score", "turns": "turn"}
_NUMBER: Final = re.compile(r"([re])0*([0-9]+)")
_BLOCK_START: Final = re.compile(r"\n\n+|\n(?=- |[0-9]+\. )")


class Ruling(NamedTuple):
    """One numbered ruling, as plain text."""

    number: str
    edition: str
    text: str

    def paragraph(self) -> Text:
        """Give the text after its number."""
        return Text("{number}. {text}", number=self.number, text=self.text)


def topics() -> list[str]:
    """List the topics, in reading order."""
    return [*filter(None, guide()), _ALL_RULINGS, _HOUSE_RULINGS]


def look_up(topic: str = "", edition: str | None = None) -> list[Text]:
    """Give plain paragraphs on a topic, a ruling's number, a card or any word of the rulings.

    A card's own text comes first.
    With an edition's name, the other edition's rulings are only cited, unless it alone has any.
    """
    edition = None if edition is None else find_edition(edition).name
    key = fold(topic)
    if not key:
        return [
            *map(Text, guide()[""]),
            Text("Topics: {topics}.", topics=series(topics(), ",")),
            Text("Type 'rules' and a topic, a card's name, or a ruling's number such as R24."),
        ]
    if number := _NUMBER.fullmatch(key):
        return [_numbered(number[1].upper(), number[2]).paragraph()]
    found = matching_names(_SYNONYMS.get(key, topic), topics())
    if len(found) == 1:
        return _topic(found[0], edition)
    cards = _card_names()
    card = cards.get(name_key(topic))
    mentions = _mentioning(card or topic)
    if not (card or mentions):
        known = [*topics(), *cards.values()]
        if not matching_names(topic, known):
            unknown = Text("The rules have nothing on {typed}.", typed=quoted(topic))
            advice = suggestion(topic, known) or Text("Type 'rules' for the topics.")
            raise InputError(sentences(unknown, advice))
        card = match_name(topic, known)  # Refuses a start that several topics share.
        mentions = _mentioning(card)
    paragraphs = _for_edition(mentions, edition)
    if not card:
        return paragraphs
    none = Text("No ruling mentions the {card}.", card=card)
    return [_card_text(card, edition), *(paragraphs or [none])]


@cache
def rulings() -> tuple[Ruling, ...]:
    """List every ruling, the classic edition's first."""
    return tuple(
        Ruling(number, edition, text)
        for edition in EDITIONS
        for block in _blocks(f"rulings-{edition}.md")
        if block.startswith("- ")
        for number, text in [block[2:].split(" ", 1)]
    )


def _topic(name: str, edition: str | None) -> list[Text]:
    if name in guide():
        return list(map(Text, guide()[name]))
    chosen = _mentioning("house ruling") if name == _HOUSE_RULINGS else rulings()
    return [ruling.paragraph() for ruling in chosen if edition in (None, ruling.edition)]


def _numbered(letter: str, digits: str) -> Ruling:
    of_edition = [ruling for ruling in rulings() if ruling.number.startswith(letter)]
    for ruling in of_edition:
        if ruling.number == letter + digits:
            return ruling
    raise InputError(
        "There is no ruling {typed}: they run from {first} to {last}.",
        typed=quoted(letter + digits),
        first=of_edition[0].number,
        last=of_edition[-1].number,
    )


def _mentioning(phrase: str) -> list[Ruling]:
    """Find the rulings that have a phrase as whole words, or with an ending such as -s or -ed."""
    words = " ".join(phrase.split())[:100]
    # A capitalised name is matched as written, so that the Keep is not found in "keep 1".
    flags = 0 if words in _card_names().values() else re.IGNORECASE
    pattern = re.compile(rf"\b{re.escape(words)}(s|es|d|ed|ing)?\b", flags)
    return [ruling for ruling in rulings() if pattern.search(ruling.text)]


def _for_edition(found: list[Ruling], edition: str | None) -> list[Text]:
    own = [ruling for ruling in found if ruling.edition == edition] or found
    others = [ruling for ruling in found if ruling not in own]
    paragraphs = [ruling.paragraph() for ruling in own]
    if others:
        see = "For the {edition} edition, see {rulings}."
        numbers = series([ruling.number for ruling in others])
        paragraphs.append(Text(see, edition=others[0].edition, rulings=numbers))
    return paragraphs


def _card_text(name: str, edition: str | None) -> Text:
    """Describe a card, in the edition's own version if it has one."""
    for character in all_characters():
        if character.name == name:
            return character_text(CharacterView(character.rank, name, character.text))
    editions = sorted(EDITIONS.values(), key=lambda each: each.name != edition)
    card = next(c for each in editions for c in all_districts(each) if c.name == name)
    return district_text(str(card), card.text)


def _card_names() -> dict[str, str]:
    names = [character.name for character in all_characters()]
    names += [card.name for edition in EDITIONS.values() for card in all_districts(edition)]
    return {name_key(name): name for name in names}


@cache
def guide() -> dict[str, list[str]]:
    """Gather the guides' paragraphs under their headings. The overview's heading is empty."""
    sections: dict[str, list[str]] = {"": []}
    heading = ""
    for block in [block for name in _GUIDES for block in _blocks(name)]:
        if block.startswith("## "):
            heading = block[3:].lower()
        elif not block.startswith("# "):
            sections.setdefault(heading, []).append(block)
    return sections


def _blocks(name: str) -> list[str]:
    """Read a page's headings, paragraphs and list items, each as one line without emphasis."""
    text = resource_path(f"rules/{name}").read_text(encoding="utf-8")
    plain = text.replace("*", "").replace("`", "'")
    return [" ".join(block.split()) for block in _BLOCK_START.split(plain.strip())]
