"""Draw a sheet of the characters' figures and the opponents' faces, on light and on dark.

It needs Chromium: PYTHONPATH=. python tools/figure_sheet.py sheet.png
"""

from argparse import ArgumentParser
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from citadels.catalog.new_game import all_characters
from citadels.presenting.rivals import RIVALS
from tests.helpers.browser_harness import CHROMIUM, OFFLINE, Screen
from tests.helpers.processes import standing_server

_NAMES = "Ada Bruno Cleo Dario Edda Farid Greta Hugo Ines Jonas Kira Lucan Mira Nils Odile Pavel"
_DRAW = """async ([characters, faces, sizes]) => {
    const main = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(path, main));
    const [{h}, {figure}, {face}] = await Promise.all(
        ["common/dom.js", "art/characters.js", "art/faces.js"].map(load));
    const styled = (element, cssText) => Object.assign(element.style, {cssText}) && element;
    const cell = (art, name, size) => h("div", {},
        styled(art, `display: block; width: ${size}px; height: ${size}px`), size > 90 && name);
    const row = (size, colors) => styled(
        h("div", {},
            characters.map(([name, rank]) => cell(figure(name, rank), name, size)),
            faces.map((key) => cell(face(key), key, size * 0.6))),
        `display: flex; flex-wrap: wrap; gap: 8px; padding: 8px; ${colors}`);
    const light = "background: #fdf8ec; color: #2a2019", dark = "background: #25212a; color: #fff";
    document.body.replaceChildren(h("div.figure-sheet", {},
        sizes.map((size) => [row(size, light), size < 200 && row(size, dark)])));
}"""


def main() -> None:
    """Write the sheet."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("png", help="the file to write")
    parser.add_argument("--sizes", type=int, nargs="+", default=[240, 96, 40], help="in pixels")
    parser.add_argument("--ranks", type=int, nargs="+", help="only the built-in figures of these")
    parser.add_argument("--width", type=int, default=2240, help="of the sheet, in pixels")
    args = parser.parse_args()
    cast = [
        (each.name, each.rank)
        for each in all_characters()
        if not args.ranks or each.rank in args.ranks
    ]
    cast += [("Home-made", rank) for rank in range(1, 10) if not args.ranks]
    faces = [] if args.ranks else [*RIVALS, *_NAMES.split()]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        process, server = standing_server(folder)
        with process:
            screen = Screen(browser, (args.width, 2400)).open(server)
            screen.page.evaluate(_DRAW, [cast, faces, args.sizes])
            screen.page.locator(".figure-sheet").screenshot(path=args.png)
    if screen.errors:
        raise SystemExit("\n".join(screen.errors))


if __name__ == "__main__":
    main()
