"""Text that is not plain UTF-8."""

# ruff: noqa: RUF001 (the letters of other scripts are meant)

import codecs

import pytest

from citadels.common.files.reading import decode


def table(names):
    """Write a small table, as most of a real one is ASCII."""
    return "name,qty,color,cost\n" + "".join(f"{name},3,red,2\n" for name in names.split("/"))


@pytest.mark.parametrize(
    ("codec", "named", "names"),
    [
        ("cp1251", "Windows-1251", "Рынок/Собор"),
        ("cp1251", "Windows-1251", "Фортеця/В'язниця/Ні"),
        ("koi8_r", "KOI8", "Рынок/Собор"),
        ("cp866", "DOS 866", "Рынок/Собор"),
        ("mac_roman", "Mac Roman", "Marché/Hôtel"),
        ("mac_roman", "Mac Roman", "Mühle/Gefängnis"),
        ("cp850", "DOS 850", "Mühle/Gefängnis/Straße"),
        ("cp1250", "Windows-1250", "Świątynia/Pałac"),
        ("cp1250", "Windows-1250", "Tržiště/Věž/Přístav"),
        ("iso8859_2", "ISO 8859-2", "Świątynia/Kościół/Strażnica"),
        ("cp1253", "Windows-1253", "Κάστρο/Ναός"),
        ("cp1254", "Windows-1254", "Tapınak/Çarşı/Köşk"),
        ("cp1255", "Windows-1255", "טירה/מקדש/שוק"),
        ("cp1256", "Windows-1256", "قلعة/معبد/سوق"),
        ("cp1257", "Windows-1257", "Bažnyčia/Rūmai/Kalėjimas"),
        ("cp874", "Windows-874", "ปราสาท/วัด/ตลาด"),
        ("cp932", "Shift JIS", "神殿/市場/とりで"),
        ("cp949", "Windows-949", "사원/시장/감옥"),
        ("gbk", "GBK", "城堡/神殿/市场/监狱"),
        ("big5", "Big5", "城堡/神殿/市場/監獄"),
    ],
)
def test_a_code_page_is_told_and_named(codec, named, names):
    """A few words are enough."""
    text, doubt, sample = decode(table(names).encode(codec))
    assert text == table(names)
    assert named in doubt
    assert sample in names


@pytest.mark.parametrize(
    "names",
    [
        "Hôtel/École/Bibliothèque/Forêt/Cœur/Tour d’Ivoire",
        "Mühle/STRAßE/„Gefängnis“",
        "Prisión/Montaña/¡Olé!/1º",
        "Praça/Salão/Prisões",
        "Università/Caffè",
        "Kirkegård/Fængsel/Mølle",
        "Þorp/Garður",
        "Thieves’ Den/“Old” Mill/gold—or cards…/2×gold/½ price/£5/Café™/• one",
    ],
)
def test_western_text_is_no_guess(names):
    """It reads as Windows-1252, without a word."""
    assert decode(table(names).encode("cp1252"))[:2] == (table(names), "")


@pytest.mark.parametrize("names", ["Więzienie", "Krčma", "Kikötő", "Vijećnica"])
def test_what_could_be_western_is_doubted(names):
    """One word may not settle it, but it does not pass in silence."""
    assert decode(table(names).encode("cp1250")).doubt


def test_several_western_languages_stay_western():
    """These bytes could be Czech letters too."""
    text = table("Crème/Smørrebrød/Città")
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize(
    ("codec", "first", "second"), [("cp1252", "Marché", "Hôtel"), ("cp1251", "Рынок", "Собор")]
)
@pytest.mark.parametrize("between", "\n,")
def test_utf8_mixed_with_a_code_page(mark, codec, first, second, between):
    """Each part reads right, in a line of its own or not."""
    text, doubt, sample = decode(mark + f"{first}{between}".encode() + second.encode(codec))
    assert (text, sample) == (f"{first}{between}{second}", second)
    assert "partly UTF-8" in doubt


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("a\nHut".encode("utf-16") + b"\x00\xd8a\0", "UTF-16"),
        ("a\nHut".encode("utf-16") + b"a", "UTF-16"),
        ("a\nHut".encode("utf-32") + b"\xff" * 4, "UTF-32"),
        ("é\nHuté".encode()[:-1], "UTF-8"),
    ],
)
def test_broken_bytes_are_reported(data, named):
    """The doubt has their line."""
    _, doubt, sample = decode(data)
    assert (f"as {named}, though line 2" in doubt, sample) == (True, "Hut\ufffd")
