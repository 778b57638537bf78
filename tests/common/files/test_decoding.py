"""Text that is not plain UTF-8."""

# ruff: noqa: RUF001 (the letters of other scripts are meant)

import codecs

import pytest

from citadels.common.files.reading import decode


def table(names):
    """Write a small table, as most of a real one is ASCII."""
    return "name,qty,color,cost\n" + "".join(f"{name},3,red,2\n" for name in names.split("/"))


@pytest.mark.parametrize(
    ("codec", "names"),
    [
        ("cp1251", "Рынок/Собор"),
        ("cp1251", "Фортеця/В'язниця/Ні"),
        ("koi8_r", "Рынок/Собор"),
        ("cp866", "Рынок/Собор"),
        ("mac_roman", "Marché/Hôtel"),
        ("mac_roman", "Mühle/Gefängnis"),
        ("cp850", "Mühle/Gefängnis/Straße"),
        ("cp1250", "Świątynia/Pałac"),
        ("cp1250", "Tržiště/Věž/Přístav"),
        ("iso8859_2", "Świątynia/Kościół/Strażnica"),
        ("cp1253", "Κάστρο/Ναός"),
        ("cp1254", "Tapınak/Çarşı/Köşk"),
        ("cp1255", "טירה/מקדש/שוק"),
        ("cp1256", "قلعة/معبد/سوق"),
        ("cp1257", "Bažnyčia/Rūmai/Kalėjimas"),
        ("cp874", "ปราสาท/วัด/ตลาด"),
        ("cp932", "神殿/市場/とりで"),
        ("cp949", "사원/시장/감옥"),
        ("gbk", "城堡/神殿/市场/监狱"),
        ("big5", "城堡/神殿/市場/監獄"),
    ],
)
def test_a_code_page_is_told_and_named(codec, names):
    """A few words are enough."""
    text, warning = decode(table(names).encode(codec))
    assert text == table(names)
    assert table(names).encode(codec).decode(warning.fields["encoding"]) == text
    assert warning.fields["sample"].strip("'") in names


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
        *("Great\xa0Wall", "5\xa0", "\xa0", "2×", "€", "–", "½ price", "Mill™"),
    ],
)
def test_western_text_is_named_too(names):
    """It reads as Windows-1252, and the warning says so."""
    text, warning = decode(table(names).encode("cp1252"))
    assert text == table(names)
    assert "read as cp1252" in str(warning)


@pytest.mark.parametrize("names", ["Więzienie", "Krčma", "Kikötő", "Vijećnica"])
def test_one_word_gets_a_warning(names):
    """It may not settle the encoding, but it does not pass in silence."""
    assert decode(table(names).encode("cp1250")).warning


def test_several_western_languages_stay_western():
    """These bytes could be Czech letters too."""
    text = table("Crème/Smørrebrød/Città")
    assert decode(text.encode("cp1252")).text == text


def test_a_few_foreign_names_among_english_ones():
    """The English does not decide the encoding."""
    text = table("Temple/Market/Town Hall/" * 30 + "Рынок/Собор")
    assert decode(text.encode("cp1251")).text == text


@pytest.mark.parametrize(
    ("codec", "name"), [("mac_roman", "Château"), ("cp1252", "Caffè"), ("cp932", "ポーション")]
)
@pytest.mark.parametrize("pipe", ["|", " | "])
def test_a_markdown_table_is_sampled_by_its_cells(codec, name, pipe):
    """In Shift JIS, the byte of a pipe is also the second half of a character."""
    text = table(name).replace(",", pipe)
    assert decode(text.encode(codec)).text == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_utf8_mixed_with_a_code_page_gets_a_warning(mark):
    """One of the two parts is misread."""
    assert decode(mark + "Marché\n".encode() + "Hôtel\n".encode("cp1252")).warning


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
    """The warning has their line."""
    text, warning = decode(data)
    assert f"as {named}, but line 2" in str(warning)
    assert "Hut\ufffd" in text
