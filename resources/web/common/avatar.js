/** @file A seat's picture: a round face for a bot, and a square with an initial for a person. */

/** @import { Words } from "./types.js" */
import { face } from "../art/faces.js";
import { h } from "./dom.js";
import { badge, unnamed } from "./text.js";

/**
 * It is 2em wide, and bears the seat's number, by which a terminal knows the seat.
 * @param {Pick<Words, "names" | "personas">} words
 * @param {number} seat
 * @returns {HTMLElement} A screen reader passes over it, so put the name beside it.
 */
export function avatar({ names, personas }, seat) {
  const [name, persona] = [names[seat], personas[seat]];
  const initial = name !== unnamed(seat) && [...name][0]?.toUpperCase();
  return h(
    "span.avatar",
    { "data-seat": seat, "data-bot": Boolean(persona), "aria-hidden": true },
    persona ? face(persona.face) : h("span.initial", {}, initial || seat + 1),
    (persona || initial) && badge(seat),
  );
}
