/** @file The first page, and the list of puzzles. */

/** @import { Child } from "../common/dom.js" */
/** @import { Collected } from "../common/results.js" */
/** @import { Menu } from "../common/types.js" */
import { emblem } from "../art/emblems.js";
import { iconButton } from "../art/icons.js";
import { button, draw, form, h } from "../common/dom.js";
import { askFirst, openSheet, toast } from "../common/overlays.js";
import { collectResults } from "../common/results.js";
import { openRules } from "../common/rules.js";
import { post } from "../common/server.js";
import { forgetSeat, keptSeats } from "../common/storage.js";
import { paragraphs } from "../common/text.js";
import { nameField, showPage } from "./frame.js";
import { openFile, openSetup, openTable } from "./opening.js";
import { fetchRecord } from "./record.js";

const QUICK_GAME = { setup: { players: 4, humans: 1, bots: ["normal"] } };

/** @returns {Promise<void>} */
export async function showHome() {
  /** @type {[Menu, Map<string, Collected>]} */
  const [menu, collected] = await Promise.all([post("/page/menu"), collectResults(keptSeats())]);
  showPage(
    "",
    endedMeanwhile(collected),
    unfinished(collected),
    h(
      "section.panel",
      { "aria-label": "Play" },
      nameField(),
      menu.opens_tables && [
        button(".primary.large", "Play the bots", () => openTable(QUICK_GAME)),
        button(".plain", "Open a table…", () => openSetup(menu)),
      ],
      joinForm(),
    ),
    h("section.tiles", { "aria-label": "Learn and look back" }, tiles(menu)),
  );
}

/** @returns {Promise<void>} */
export async function showPuzzles() {
  /** @type {[Menu, Awaited<ReturnType<typeof fetchRecord>>]} */
  const [{ puzzles }, { profile }] = await Promise.all([post("/page/menu"), fetchRecord()]);
  const solved = new Set(profile?.puzzles);
  const next = puzzles.find(([number]) => !solved.has(number))?.[0];
  const groups = [...new Set(puzzles.map(([, difficulty]) => difficulty))].map((difficulty) => {
    const links = puzzles
      .filter((puzzle) => puzzle[1] === difficulty)
      .map(([number, , label, labelIfSolved]) => {
        const title = solved.has(number) ? labelIfSolved : label;
        const attributes = { href: `/?puzzle=${number}`, "aria-label": title, title };
        return h("a.plain", attributes, number, solved.has(number) && " ✓");
      });
    return [h("h2", {}, difficulty), h("div.numbers", {}, links)];
  });
  showPage(
    "Puzzles",
    h(
      "section.panel",
      {},
      h(
        "p",
        {},
        `Each has a sure win in this round. You have solved ${solved.size} of ${puzzles.length}.`,
      ),
      next && h("a.primary", { href: `/?puzzle=${next}` }, `Play puzzle ${next}`),
      groups,
    ),
  );
}

/**
 * @param {Map<string, Collected>} collected
 * @returns {Child}
 */
function endedMeanwhile(collected) {
  const news = [...collected.values()].flatMap(({ entered, summaries, problem }) => [
    ...Object.entries(entered).flatMap(([match, lines]) => [summaries[Number(match)], ...lines]),
    ...(problem ? [`A game's result still waits for you. ${problem}`] : []),
  ]);
  return (
    news.length > 0 &&
    h(
      "section.panel",
      {},
      h("h2", {}, "While you were away"),
      paragraphs(news),
      h("a.plain", { href: "/?record" }, "See your games"),
    )
  );
}

/**
 * @param {Map<string, Collected>} collected
 * @returns {HTMLElement}
 */
function unfinished(collected) {
  const panel = h("section.panel.unfinished");
  const redraw = () => {
    // What this browser last saw counts only where the server knows nothing of a seat.
    const seats = keptSeats().filter(({ secret, over }) => {
      const { status, entered = {} } = collected.get(secret) ?? {};
      return status ? status.stage !== "over" : !over && !Object.keys(entered).length;
    });
    const rows = seats.map(({ code, secret, note, daily, over }) => {
      const text = collected.get(secret)?.status?.text;
      const rematch = over ? "A rematch. " : "";
      const warning = "This browser will no longer have your seat there.";
      const forget = () =>
        askFirst(`Forget table ${code}?`, warning, "Forget it", () => [
          forgetSeat(secret),
          redraw(),
        ]);
      return h(
        "div.row",
        {},
        h(
          "a.plain",
          { href: `/${code}#${secret}` },
          h("strong", {}, daily && !over ? `Daily ${daily}` : code),
          h("span", {}, text ? rematch + text : String(note ?? "")),
        ),
        iconButton("close", `Forget table ${code}`, forget),
      );
    });
    draw(panel, seats.length > 0 && [h("h2", {}, "Go back to a game"), rows]);
  };
  redraw();
  return panel;
}

/** @returns {HTMLElement} */
function joinForm() {
  const join = (/** @type {FormData} */ fields) => {
    // The last word counts, as a link may be pasted with what stood before it.
    const link = /(?:^|\s)(?:(https?:\/\/)?([^\s/]+)\/)?([a-z\d]{6})\/?(#\w+)?\.?\s*$/i;
    const found = link.exec(String(fields.get("link")));
    if (!found) return toast("A table's code has six letters and digits, such as BK7XQ2.");
    const [, scheme = "http://", server, code, secret = ""] = found;
    const address = `${server ? scheme + server : location.origin}/${code.toUpperCase()}${secret}`;
    try {
      return location.assign(new URL(address));
    } catch {
      return toast("That is not a table's link.");
    }
  };
  const input = h("input", {
    name: "link",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return form(
    ".row",
    join,
    h("label.field", {}, "A table's code or link", input),
    h("button.plain", {}, "Join"),
  );
}

/**
 * @param {Menu} menu
 * @returns {Child[]}
 */
function tiles(menu) {
  /** @type {(rank: number, name: string, title: string, note: string) => Child} */
  const tile = (rank, name, title, note) => [
    emblem({ rank, name, text: "" }),
    h("strong", {}, title),
    h("span.muted", {}, note),
  ];
  const lessons = () =>
    openSheet("Tutorial", () =>
      menu.lessons.map((title, at) =>
        h(at ? "a.plain" : "a.primary", { href: `/?lesson=${at + 1}` }, `${at + 1}. ${title}`),
      ),
    );
  const picker = document.createElement("input");
  Object.assign(picker, { type: "file", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) openFile(file, menu.opens_tables).then(() => Object.assign(picker, { value: "" }));
  };
  return [
    button(
      ".tile",
      tile(7, "Scholar", "Tutorial", `${menu.lessons.length} short lessons`),
      lessons,
    ),
    h("a.tile", { href: "/?puzzles" }, tile(2, "Spy", "Puzzles", "Find the sure win")),
    menu.opens_tables &&
      button(".tile", tile(3, "Wizard", "Daily game", "One deal for everyone"), playTheDaily),
    h("a.tile", { href: "/?record" }, tile(4, "King", "Your record", "Games and rating")),
    button(".tile", tile(5, "Abbot", "Rules", "How to play"), openRules),
    button(".tile", tile(9, "Tax Collector", "Open a save", "Play on, or look back"), () =>
      picker.click(),
    ),
    picker,
  ];
}

/**
 * Go on with the game of the day where this person is, or begin it.
 * @returns {void}
 */
function playTheDaily() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const daily = local.toISOString().slice(0, 10);
  const begun = keptSeats().find((seat) => seat.daily === daily && !seat.over);
  if (begun) location.assign(`/${begun.code}#${begun.secret}`);
  else openTable({ daily });
}
