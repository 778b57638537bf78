"""Draw the README's picture of a phone and a desktop, from a real game at a real server.

It needs Chromium: PYTHONPATH=. python tools/browser_picture.py
"""

import json
from base64 import b64encode
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from citadels import Game, make_bot, save_game
from tests.helpers.browser_harness import ASKED, CHROMIUM, DESK, LARGE_PHONE, OFFLINE, Screen
from tests.helpers.processes import standing_server
from tests.helpers.sockets import opened_on
from tests.helpers.terminal import ROOT

PICTURE = ROOT / "docs" / "browser.png"

_ROUND = 9
_FRAME = """<style>img {{ height: 520px; border: 8px solid #333; border-radius: 14px }}</style>
<body style="margin: 0; display: flex; gap: 24px; padding: 12px">
<img src="data:image/png;base64,{}" style="border-radius: 26px"><img src="data:image/png;base64,{}">
"""


def _game_at(verb: str) -> Game:
    """Have bots play until the first seat may use a verb, late in a game and with a good hand."""
    for seed in count():
        game, bot = Game.new(players=4, seed=seed), make_bot("normal")
        while decision := game.advance():
            view, verbs = game.view(decision.seat), {option.verb for option in decision.options}
            if decision.seat == 0 and verb in verbs and view.round >= _ROUND and len(view.hand) > 3:
                return game
            game.apply(bot.choose(view, decision.options))
    raise AssertionError


def _save_at(folder: Path, verb: str) -> Any:
    save_game(_game_at(verb), folder / f"{verb}.json")
    save = json.loads((folder / f"{verb}.json").read_text(encoding="utf-8"))
    for seat, player in enumerate(save["players"]):
        player |= {"bot": "normal" if seat else None}
    return save


def _shot(browser: Browser, server: str, save: Any, size: tuple[int, int], scheme: str) -> str:
    screen = Screen(browser, size, color_scheme=scheme, device_scale_factor=2)
    screen.open(opened_on(server, save=save, name="Ann"), ASKED)
    return b64encode(screen.page.screenshot()).decode()


def main() -> None:
    """Write the picture."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        process, server = standing_server(folder)
        with process:
            phone = _shot(browser, server, _save_at(Path(folder), "pick"), LARGE_PHONE, "dark")
            desk = _shot(browser, server, _save_at(Path(folder), "build"), DESK, "light")
        page = browser.new_page(viewport={"width": 1246, "height": 560}, device_scale_factor=1.3)
        page.set_content(_FRAME.format(phone, desk))
        page.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
