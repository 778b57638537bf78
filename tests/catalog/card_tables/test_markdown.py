"""Card tables in Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citadels.catalog.card_tables.reader import parse_table
from citadels.common.errors import InputError
from citadels.common.text import safe

TOP = "| Name | Qty | Color | Cost | Text |\n|:--|--:|:-:|-|-|\n"
HUT = "| Hut | 4 | green | 1 | |\n"
FORT = "| Fort | 2 | red | 3 | a \\| b |\n"
CARDS = [("Hut", 4, "green", 1, ""), ("Fort", 2, "red", 3, "a | b")]


@pytest.mark.parametrize(
    "page",
    [
        TOP + HUT + FORT,
        "name|qty|color|cost|text\n---|---|---|---|---\nHut|4|green|1\nFort|2|red|3|a | b",
        "| # | **Name** | `qty` | _Color_ | Cost | Text |\n|-|-|-|-|-|-|\n"
        "| 1 | **Hut** | `4` | *green* | 1 |\n"
        "| 2 | [Fort](x.png) | 2 | red | __3__ | a<br>&#124; b |",
        "# Deck\n\n"
        + "Some prose, with a | in it.\n" * 150
        + f"\n{TOP}{HUT}{FORT}\nThis | that.\n",
        f"## Green\n{TOP}{HUT}\n| Who | Score |\n|-|-|\n| Ann | 3 |\n\n## Red\n"
        "| # | Cost | Text | Card | Colour | Copies |\n|-|-|-|-|-|-|\n|1|3|a \\| b|Fort|red|2|",
        f"{TOP}{HUT}<!-- {HUT}{HUT} -->\n\n{FORT}<!--\n{TOP}{HUT}-->",
        f"{TOP}{HUT}| ~~Hut~~ | 1 | green | 1 |\n~~{HUT[:-1]}~~\n| ~~Hut | 1 | green | 1~~ |\n"
        f"| # Hut | 1 | green | 1 |\n// {HUT}# {HUT}| Fort | ~~9~~ 2 | red | 3 | a \\| b |\n",
        f"```markdown\n{TOP}{HUT}|-|-|-|-|-|\n{FORT}| **Total** | 6 |\n```",
        "".join(f"> {line}" for line in (TOP + HUT + FORT).splitlines(keepends=True)),
        "| a | b |\n|-|-|\n\nname,qty,color,cost,text\nHut,4,green,1\nFort,2,red,3,a | b",
    ],
    ids=range(10),
)
def test_any_page_reads_alike(page):
    """Pipes, markup, prose, other tables, comments and struck rows change nothing."""
    rows, warnings = parse_table(page, "f")
    assert ([row[:5] for row in rows], warnings) == (CARDS, ())


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("map_room_two", "map_room_two"),
        ("__map_room__", "map_room"),
        (r"map\_room \*", "map_room *"),
        ("2 * 3 * 4", "2 * 3 * 4"),
        ("`**a**`", "**a**"),
        ("**a *b* c** and ***d***", "a b c and d"),
        ("![icon](x.png) <b>a</b> &amp; <King>", "a & <King>"),
    ],
)
def test_a_cell_is_what_it_shows(cell, shown):
    """Marks that are no markup stay."""
    assert parse_table(f"{TOP}| Hut | 1 | red | 1 | {cell} |", "f").rows[0].text == shown


def test_a_table_that_lacks_a_column_is_named():
    """Beside a sound one, it is left out with a warning."""
    page = f"{TOP}{HUT}\n{TOP.replace('Color', 'Colr')}{FORT}"
    (warning,) = parse_table(page, "f").warnings
    assert str(warning).startswith("A table is left out. In row 5: the header has no color column.")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (f"<!--\n\n-->\n{TOP}| Hut | x | red | 1 |", "row 6, column quantity"),
        (f"{TOP}{HUT}<!-- {FORT}", "row 4: a comment opens"),
        (f"<!--\n{TOP}{HUT}-->", "commented out"),
        ("name|qty|color|cost\n-|-|-|-\nA|1|red|1|2", r"row 3: .*Write \\\| for a pipe"),
        ("**name**|`qty`|cost\n-|-|-\nA|1|1", "row 1: the header has no color column"),
        (TOP + "|\n" * 20_000, "20,000 rows"),
        (TOP + "|" * 300_000, "300,000 pipes"),
        (TOP + "[" * 20_001, "20,000 links"),
    ],
    ids=range(8),
)
def test_what_is_refused(page, cause):
    """A row is named by its line in the file."""
    with pytest.raises(InputError, match=cause):
        parse_table(page, "f")


PIECES = [*"|\n*_`\\-#\x1b", "~~", "<!--", "-->", "&#27;", "&#xd800;", TOP, HUT, "|Fort|1|red|1|"]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_page_gives_cards_or_a_harmless_refusal(pieces):
    """Not even an entity can act on a terminal."""
    try:
        rows, warnings = parse_table(TOP + "".join(pieces), "f")
        said = "".join([*(row.name + row.text for row in rows), *map(str, warnings)])
    except InputError as error:
        said = str(error)
    assert safe(said) == said


def test_a_fenced_table_counts_only_alone():
    """Beside a real table it is an example, and by itself it was pasted with its fence."""
    fenced = f"```markdown\n{TOP}{FORT}```\n"
    assert [row.name for row in parse_table(f"{TOP}{HUT}\nOld:\n\n{fenced}", "f").rows] == ["Hut"]
    assert [row.name for row in parse_table(fenced, "f").rows] == ["Fort"]


def test_a_table_of_names_and_costs_is_not_dropped_in_silence():
    """It is plainly of cards, though it lacks two columns."""
    [warning] = parse_table(f"{TOP}{HUT}\n| Name | Cost |\n|-|-|\n| Keep | 3 |", "f").warnings
    assert "no quantity or color column" in str(warning)
