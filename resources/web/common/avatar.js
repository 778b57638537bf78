/** @file A seat's picture: a round face for a bot, and a square with an initial or a figure for a person. */

/** @import { Words } from "./types.js" */
import { face } from "../art/faces.js";
import { icon } from "../art/icons.js";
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
  const figures = names.filter((each, at) => !personas[at] && each === unnamed(at));
  const isAlike = !persona && !initial && figures.length > 1;
  return h(
    "span.avatar",
    { "data-seat": seat, "data-bot": Boolean(persona), "data-alike": isAlike, "aria-hidden": true },
    persona ? face(persona.face) : h("span.initial", {}, initial || icon("person")),
    badge(seat),
  );
}
