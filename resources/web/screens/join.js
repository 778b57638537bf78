/** @file Arriving by a table's link: retaking a seat, taking or asking for one, or looking on. */

/** @import { Child } from "../common/dom.js" */
/** @import { Greeting } from "../common/socket.js" */
/** @import { Door } from "../common/types.js" */
import { button, draw, form, h } from "../common/dom.js";
import { freshSecret, keepSeat, keptSeats, recall, seatAt } from "../common/memory.js";
import { releaseSeat } from "../common/results.js";
import { post, Refusal } from "../common/server.js";
import { listed, plural } from "../common/text.js";
import { nameField, showPage, showProblem } from "./frame.js";
import { Visit } from "./visit.js";

const RETRY_MS = 5000;

/**
 * @param {string} code
 * @param {string} linked The secret in a seat's own link, if this is one.
 * @param {boolean} watching
 * @returns {Promise<void>}
 */
export async function enter(code, linked, watching) {
  const secret = linked || seatAt(code)?.secret;
  /** @type {Door} */
  const door = await post("/page/door", { code }).catch((error) => {
    // A seat's secret gets in even where too many codes have been guessed.
    if (!secret || !(error instanceof Refusal) || error.reason !== "flood") throw error;
    return { game: "citadels", link: `${location.origin}/${code}`, qr: [], people: [], away: [] };
  });
  const ticket = recall(`ticket ${code}`, "", "sessionStorage");
  if (door.game !== "citadels") showCatan(door);
  else if (watching) visit(code, door, { type: "watch", ticket });
  else if (secret) visit(code, door, { type: "resume", secret });
  else showDoor(code, door, "");
}

/**
 * @param {string} code
 * @param {Door} door
 * @param {Greeting} greeting
 * @returns {void}
 */
function visit(code, door, greeting) {
  new Visit(code, door, greeting, async ({ reason, message }) => {
    const isKept = keptSeats().some(({ secret }) => secret === greeting.secret);
    const isLost = ["secret", "removed", "denied", "full", "locked"].includes(reason);
    if (isKept && isLost) await releaseSeat(code, greeting.secret ?? "");
    history.replaceState(null, "", location.pathname + location.search);
    if (reason === "moved") showProblem(message, "Play here instead");
    else if (!isLost || greeting.type === "watch") showProblem(message, "Try again");
    else if (reason === "removed") showProblem(message, null, `Table ${code}`);
    else if (!isKept) showProblem(message);
    else showDoor(code, await post("/page/door", { code }).catch(() => door), message);
  });
}

/**
 * Offer the ways in, and keep them true for as long as the person takes to choose.
 * @param {string} code
 * @param {Door} first
 * @param {string} refusal Why the last try failed.
 * @returns {Promise<void>}
 */
async function showDoor(code, first, refusal) {
  let [door, knocked] = [first, false];
  const knock = (/** @type {Greeting} */ greeting) => {
    if (knocked) return;
    knocked = true;
    // The secret is kept first, so that no reload can leave a seat that no one can retake.
    const secret = freshSecret();
    keepSeat({ code, secret, note: "Just joined", over: false });
    visit(code, door, { ...greeting, secret });
  };
  const sit = (/** @type {FormData} */ fields) => {
    const name = String(fields.get("name")).trim();
    knock({ type: door.playing && !door.free ? "claim" : "join", name });
  };
  const panel = form(".panel", sit);
  showPage(`Table ${code}`, panel);
  while (!knocked) {
    draw(panel, waysIn(code, door, refusal, knock));
    const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS, door));
    const next = await post("/page/door", { code, state: door.state }).catch(pause);
    if (next.state !== door.state) [door, refusal] = [next, ""];
  }
}

/**
 * Each part keeps its place, so that a name that is being typed outlasts a change.
 * @param {string} code
 * @param {Door} door
 * @param {string} refusal
 * @param {(greeting: Greeting) => void} knock
 * @returns {Child}
 */
function waysIn(code, door, refusal, knock) {
  const { people, away, free, bots, playing, locked } = door;
  const company =
    people.length > 0 && `${listed(people)} ${people.length > 1 ? "are" : "is"} at this table. `;
  const asks = playing && !free;
  const absent = away.map(([seat, name]) =>
    button(".plain", name ? ["I am ", h("bdi", {}, name)] : `I had seat ${seat + 1}`, () =>
      knock({ type: "claim", seat }),
    ),
  );
  return [
    h("p.muted", {}, door.setup),
    h("p", { role: "status" }, company, vacancy(door)),
    h("p.problem", { role: "alert", hidden: !refusal }, refusal),
    !locked && [
      h(
        "div.stack",
        { hidden: !(free || bots) },
        nameField(),
        h("button.primary.large", {}, asks ? "Ask for a seat" : "Sit down"),
      ),
      h("a.plain", { href: `/${code}?watch` }, "Just watch"),
    ],
    absent.length > 0 && [
      h("p.muted", {}, "If you have a seat here already, ask the table for it back."),
      h("div.buttons", {}, absent),
    ],
  ];
}

/**
 * @param {Door} door
 * @returns {string}
 */
function vacancy({ free, bots, playing, locked }) {
  if (locked) return "The host has locked this table.";
  if (free) return `There ${free > 1 ? "are" : "is"} ${plural(free, "free seat")}.`;
  if (!bots) return "Every seat is taken.";
  return playing
    ? "The game has begun, but the host can give you a bot's seat."
    : "You can take a bot's seat for the next game.";
}

/**
 * @param {Door} door
 * @returns {void}
 */
function showCatan({ link }) {
  showPage(
    "A table of Catan",
    h(
      "div.panel",
      {},
      h("p", {}, "Catan is played in a terminal for now. To sit at this table, run:"),
      h("p.copyable", {}, `citadels join ${link}`),
    ),
  );
}
