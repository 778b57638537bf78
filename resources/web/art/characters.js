/** @file A half-length figure of each character. */

import { picture } from "../common/dom.js";
import { fill, head, place, portrait } from "./people.js";

/**
 * @param {string} name
 * @param {number} rank
 * @returns {SVGElement}
 */
export function figure(name, rank) {
  return picture(`figure ${rank} ${name}`, () =>
    portrait(
      "figure-art",
      fill("#34467f", "M0 0h100v100H0z"),
      fill("#d9645a", "M14 100q2-38 36-38t36 38"),
      place(50, 40, 0, 1.1, head({ skin: "tan", cut: "short" })),
    ),
  );
}
