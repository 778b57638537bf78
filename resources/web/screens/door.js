/** @file Arriving by a table's link: retaking a seat, taking one, or looking on. */

/** @import { Greeting } from "../common/socket.js" */
/** @import { Door } from "../common/types.js" */
import { form, h } from "../common/dom.js";
import { forgetSeat, freshSecret, keepSeat, keptSeats, seatAt } from "../common/memory.js";
import { post, Refusal } from "../common/server.js";
import { listed, plural } from "../common/text.js";
import { nameField, showPage, showProblem } from "./frame.js";
import { Visit } from "./visit.js";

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
    return { game: "citadels", link: `${location.origin}/${code}`, qr: [], people: [] };
  });
  if (door.game !== "citadels") showCatan(door);
  else if (watching) visit(code, door, { type: "watch" });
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
  new Visit(code, door, greeting, ({ reason, message }) => {
    const isKept = keptSeats().some(({ secret }) => secret === greeting.secret);
    const isLost = ["secret", "removed", "denied", "full", "locked"].includes(reason);
    if (isKept && isLost) forgetSeat(greeting.secret ?? "");
    history.replaceState(null, "", location.pathname + location.search);
    if (reason === "moved") showProblem(message, "Play here instead");
    else if (!isLost || greeting.type === "watch") showProblem(message, "Try again");
    else if (reason === "removed" || !isKept) showProblem(message);
    else showDoor(code, door, message);
  });
}

/**
 * @param {string} code
 * @param {Door} door
 * @param {string} refusal Why the last try failed.
 * @returns {void}
 */
function showDoor(code, door, refusal) {
  const { people, free, locked } = door;
  let knocked = false;
  const sit = (/** @type {FormData} */ fields) => {
    if (knocked) return;
    knocked = true;
    // The secret is kept first, so that no reload can leave a seat that no one can retake.
    const secret = freshSecret();
    keepSeat({ code, secret, note: "Just joined", over: false });
    visit(code, door, { type: "join", name: String(fields.get("name")).trim(), secret });
  };
  const company =
    people.length > 0 && `${listed(people)} ${people.length > 1 ? "are" : "is"} here. `;
  const room = free
    ? `There ${free > 1 ? "are" : "is"} ${plural(free, "free seat")}.`
    : "Every seat is taken.";
  showPage(
    `Table ${code}`,
    form(
      ".panel",
      sit,
      h("p.muted", {}, door.setup),
      h("p", {}, company, locked ? "The host has locked this table." : room),
      refusal && h("p.problem", { role: "alert" }, refusal),
      free > 0 && !locked && [nameField(), h("button.primary.large", {}, "Sit down")],
      !locked && h("a.plain", { href: `/${code}?watch` }, "Just watch"),
      !free && h("p.muted", {}, "If one of them is yours, open that seat's own link here."),
    ),
  );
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
