"""Guessing the code page of text that is not UTF-8, by how well its words are spelt in each.

A card table may have only two accented words, too few for detectors that count letters.
"""

# ruff: noqa: RUF001 (the letters of other scripts are meant)

import re
from itertools import islice
from typing import Final, NamedTuple


class _Page(NamedTuple):
    codec: str
    name: str
    alphabets: tuple[str, ...]  # For each language, its letters beyond ASCII.
    usual: str = ""  # For another script than Latin, a pattern for its commonest letters.


_WEST: Final = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúñüªº", "áàâãçéêíóôõúüªº", "àèéìíòóùú", "àçéèíïòóúü"),
    *("áéèëíïóöúü", "åæøéóòô", "åäöéü", "áæðéíóöúýþ", "äõöüšž"),
)
_CENTRAL: Final = (
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýž",
    "áäčďéíĺľňóôŕšťúýž",
    "áéíóöőúüű",
    "čćđšž",
    "ăâîşţ",
)
_CYRILLIC: Final = (
    ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґў", "абвгдежзиклмнопрстуфхцчшђјљњћџѓќѕ"),
    "[аеиоіяунтсрвлкмдпз]",
)
# A tie goes to the earlier.
_ONE_BYTE: Final = (
    _Page("cp1252", "Windows-1252 (Western)", _WEST),
    _Page("cp1250", "Windows-1250 (Central European)", _CENTRAL),
    _Page("mac_roman", "Mac Roman", _WEST),
    _Page("cp1254", "Windows-1254 (Turkish)", ("âçğıİîöşûü",)),
    _Page("cp1257", "Windows-1257 (Baltic)", ("ąčęėįšųūž", "āčēģīķļņšūž")),
    _Page("iso8859_2", "ISO 8859-2 (Central European)", _CENTRAL),
    _Page("cp850", "DOS 850 (Western)", _WEST),
    _Page("cp1251", "Windows-1251 (Cyrillic)", *_CYRILLIC),
    _Page("koi8_u", "KOI8 (Cyrillic)", *_CYRILLIC),
    _Page("cp866", "DOS 866 (Cyrillic)", *_CYRILLIC),
    _Page("cp1253", "Windows-1253 (Greek)", ("α-ωάέήίόύώϊϋ",), "[αάεέηήιίοόυκλμνπρσςτ]"),
    _Page("cp1255", "Windows-1255 (Hebrew)", ("א-ת",), "[אבדהוילמםנעקרשת]"),
    _Page("cp1256", "Windows-1256 (Arabic)", ("ء-ْپچژکگ",), "[ابتةدرسعقلمنهوي]"),
    _Page("cp874", "Windows-874 (Thai)", ("ก-๎",), "[กงดตทนบปมยรลวสอะัาิีเ่้]"),
)
# Here `usual` is a pattern for the first byte, as these list their common characters first.
_TWO_BYTE: Final = (
    _Page("cp932", "Shift JIS (Japanese)", ("、-ヿ一-鿿！-～",), "[\x81-\x83\x88-\x98]"),
    _Page("cp949", "Windows-949 (Korean)", ("가-힣",), "[\xb0-\xc8][\xa1-\xfe]"),
    _Page("gbk", "GBK (Chinese)", ("、-】一-鿿！-～",), "[\xa1\xa3\xb0-\xd7][\xa1-\xfe]"),
    _Page("cp950", "Big5 (Chinese)", ("、-】一-鿿！-～",), "[\xa1\xa4-\xc6]"),
)
_WESTERN: Final = _ONE_BYTE[0]
_SAMPLE: Final = 150
_FAULT: Final = 3  # What a word that no language could have costs. An unlikely one costs 1.
_HEAD_START: Final = 2.5  # Windows-1252 is by far the likeliest, so a hunch does not unseat it.

_STRAY: Final = re.compile("[\udc80-\udcff]")
_SOUND: Final = re.compile("[^\0-\x7f\udc80-\udcff]")
_WORD_PART: Final = re.compile("[^\0-@]{0,40}")
# Punctuation and signs, where a writer would put them.
_SIGNS: Final = re.compile(
    "[’‘´–—…·×\xa0\xad]|(?<![^\0-@])[„‚¿¡£¥€§©•±½¼¾°µ÷¢]+(?![^\0-@])|(?<![^\\W\\d])[„‚¿¡•]"
    "|(?<![^\\W\\d])[“”«»‹›]|[“”«»‹›™®©°²³†‡€](?![^\\W\\d])"
)
# Western letters and signs where Western words seldom have them, so that they may stand for others.
_UNLIKELY: Final = re.compile(
    r"è(?![b-z]{1,3}[eè]|s?\b|[nrst]\w?i)|ê(?![lmnpqstv]|ch|\b)|\w{4}ê\b|[aeiouó]æ|ì\w|[^ç]õ(?!e)"
    r"|â(?![bcglmnpt])|î(?![clmnt])|û(?![clmnrt]|\b)|ã(?![eo]|s?\b)|[^çhm]ã\b|ñ(?![aeiouáéíóú])"
    r"|[ýÿ]\b|\wþ|[^\W\dNn][ºª]|[ºª]\w|[dptvP]ø[ieí]|[a-z]–[a-z]|\w—\w\b|\wš\w"
    r"|œ(?![diu])|ù\w|[^oOiIsS]ù|^[‚—]\w"
    r"|[a-z]’(?![aeiouhyàâéèêîœ]|(s|t|d|m|n|ll|re|ve)\b)[a-z]"
)


def guess(data: bytes, marked_utf8: bool) -> tuple[str, str, str]:
    """Decode. Give the text, the doubt if there is one, and a word that shows the guess."""
    escaped = data.decode("utf-8", "surrogateescape")
    strays = _words(escaped, _STRAY)
    sound = [word for word in _words(escaped, _SOUND) if not _STRAY.search(_escaped(word))]
    page, sure = _likeliest(strays, _ONE_BYTE + _TWO_BYTE)
    # A short word in a code page may be sound UTF-8 by chance, but then it reads well in both.
    garbled = sum(_is_faulty(word.decode(page.codec, "replace"), page) for word in sound)
    if marked_utf8 or len(sound) > len(strays) or 2 * garbled > len(sound):
        if page in _TWO_BYTE:
            page, _ = _likeliest(strays, _ONE_BYTE)
        upper = bytes(range(0x80, 0x100)).decode(page.codec, "replace")
        table = dict(enumerate(upper, 0xDC80))
        doubt = f"is only partly UTF-8, and the rest was read as {page.name}"
        return escaped.translate(table), doubt, _escaped(strays[0]).translate(table)
    read = [word.decode(page.codec, "replace") for word in strays]
    sample = max(read, key=lambda word: (_is_faulty(word, page), bool(_UNLIKELY.search(word))))
    doubt = "" if sure and not garbled else f"is not UTF-8, so it was read as {page.name}"
    return data.decode(page.codec, "replace"), doubt, sample


def _escaped(word: bytes) -> str:
    return word.decode("utf-8", "surrogateescape")


def _words(escaped: str, letter: re.Pattern[str]) -> list[bytes]:
    """Take a sample of the different words that have such a letter."""
    words: dict[bytes, None] = {}
    end = 0
    for match in islice(letter.finditer(escaped), 200 * _SAMPLE):
        if (at := match.start()) >= end and len(words) < _SAMPLE:
            start = at - len(_WORD_PART.findall(escaped[max(end, at - 40) : at][::-1])[0])
            end = at + len(_WORD_PART.findall(escaped[at : at + 40])[0])
            words[escaped[start:end].encode("utf-8", "surrogateescape")] = None
    return list(words)


def _likeliest(words: list[bytes], pages: tuple[_Page, ...]) -> tuple[_Page, bool]:
    """Pick the page that spells the words best, and tell whether they are plainly Western."""
    western = _cost(words, _WESTERN)
    if not western:
        return _WESTERN, True
    costs = {page: _cost(words, page) for page in pages[1:]}
    rival = min(costs, key=costs.__getitem__)
    if costs[rival] + _HEAD_START < western and 3 * costs[rival] < 2 * western:
        return rival, False
    faulty = any(_is_faulty(word.decode("cp1252", "replace"), _WESTERN) for word in words)
    return _WESTERN, not faulty and western <= costs[rival]


def _cost(words: list[bytes], page: _Page) -> float:
    read = [word.decode(page.codec, "replace") for word in words]
    cost = _FAULT * sum(_is_faulty(word, page) for word in read)
    cost += min(sum(not _spelt_with(each, word) for word in read) for each in page.alphabets)
    if not page.usual:
        return cost + sum(page.alphabets is _WEST and bool(_UNLIKELY.search(w)) for w in read)
    found = [letter for letter in "".join(read).lower() if not letter.isascii()]
    if page in _TWO_BYTE:
        found = [letter.encode(page.codec, "replace").decode("latin-1") for letter in found]
    rare = sum(not re.match(page.usual, letter) for letter in found)
    shouted = sum(map(str.isupper, read))
    return cost + shouted + 2 * len(read) * rare / (len(found) or 1)


def _spelt_with(alphabet: str, word: str) -> bool:
    return bool(re.fullmatch(f"[\0-\x7f{alphabet}{alphabet.upper()}]*", _SIGNS.sub("", word)))


def _is_faulty(word: str, page: _Page) -> bool:
    """Tell a word that none of the page's languages could have."""
    if not any(_spelt_with(alphabet, word) for alphabet in page.alphabets):
        return True
    for part in re.findall(r"[^\W\d_ªº]+", word):
        foreign = sum(not letter.isascii() for letter in part)
        # A capital in the middle of a word.
        for before, letter, after in zip(part, part[1:], part[2:] + " ", strict=False):
            odd = before.islower() or (after.islower() and after != "ß")
            if odd and letter.isupper() and not letter.isascii():
                return True
        # Two scripts in one word, or a Latin word of nothing but accents.
        if 0 < foreign < len(part) if page.usual else foreign == len(part) > 2:
            return True
    return False
