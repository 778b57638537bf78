"""Play a game in a pseudo-terminal, and draw its screen as the README's picture.

PYTHONPATH=. python tools/picture.py
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from citadels import Game, make_bot, save_game
from tests.helpers.terminal import ROOT, Terminal

PICTURE = ROOT / "docs" / "game.svg"

_SEED = 18
_COLUMNS, _ROWS = 100, 27
_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 8.4, 18, 14
_TAB_HAS_ANSWERED = r"> action destroy\n \d.*\n(.*\n)+ Warlord \|.* end$"
_PAPER, _INK = "#16181d", "#d8dce3"


def _game_at_a_warlords_turn() -> Game:
    game, bot = Game.new(players=4, seed=_SEED), make_bot("easy")
    while decision := game.advance():
        view = game.view(decision.seat)
        if decision.seat == 0 and view.round > 3 and view.character.name == "Warlord":
            return game
        game.apply(bot.choose(view, decision.options))
    raise LookupError("The first player is never the Warlord in this game.")


def _rows(terminal: Terminal) -> Iterator[str]:
    for number, cells in enumerate(terminal.cells):
        top, column = _MARGIN + number * _CELL_HEIGHT, 0
        for (colour, bold, reverse), run in groupby(cells, lambda c: (c.fg, c.bold, c.reverse)):
            text = "".join(cell.data for cell in run)
            left, column = _MARGIN + column * _CELL_WIDTH, column + len(text)
            if reverse:
                size = f'width="{len(text) * _CELL_WIDTH:.1f}" height="{_CELL_HEIGHT}"'
                yield f'<rect x="{left:.1f}" y="{top}" {size} fill="{_INK}"/>'
            left += (len(text) - len(text.lstrip())) * _CELL_WIDTH
            if text := text.strip():
                ink = _PAPER if reverse else _INK if colour == "default" else f"#{colour}"
                weight = ' font-weight="bold"' * bold
                place = f'x="{left:.1f}" y="{top + 14}" textLength="{len(text) * _CELL_WIDTH:.1f}"'
                spaced = escape(text, quote=False).replace(" ", "&#160;")
                yield f'<text {place} fill="{ink}"{weight}>{spaced}</text>'


def draw() -> str:
    """Play to the moment that is pictured, and give the SVG of the screen."""
    with TemporaryDirectory() as folder:
        save_game(_game_at_a_warlords_turn(), Path(folder, "game.json"))
        window = {"columns": _COLUMNS, "rows": _ROWS, "env": {"CITADELS_HOME": folder}}
        with Terminal("-m", "citadels", "--load", "game.json", cwd=folder, **window) as terminal:
            terminal.wait_for("Gather: gold or cards")
            terminal.send("gold\raction destroy \t")
            terminal.wait_until(lambda: re.search(_TAB_HAS_ANSWERED, terminal.screen))
            rows = "\n".join(_rows(terminal))
            height = len(terminal.screen.splitlines()) * _CELL_HEIGHT + 2 * _MARGIN
    size = f'width="{_COLUMNS * _CELL_WIDTH + 2 * _MARGIN:.0f}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-size="14" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<rect {size} rx="8" fill="{_PAPER}"/>\n{rows}\n</svg>\n'
    )


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8")
    print(f"Wrote {PICTURE}", file=sys.stderr)
