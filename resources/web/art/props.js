/** @file The things that a dramatic moment shows beside its figures, on a grid of 100. */

import { picture, svg } from "../common/dom.js";

const GOLD = ["#f4c64a", "#d99b23"];
const BLOOD = "#d7263d";

/** @type {Record<"crown" | "dagger" | "cross" | "fire" | "arrow", string[][]>} Fills and paths. */
const PROPS = {
  crown: [
    [GOLD[0], "M14 80L5 32l26 21 19-37 19 37 26-21-9 48z"],
    [GOLD[1], "M50 16l19 37 26-21-9 48H50zM13 76h74v12H13z"],
    [GOLD[0], "M0 29a6 6 0 1 0 0-.1M44 14a6 6 0 1 0 0-.1M88 29a6 6 0 1 0 0-.1"],
    [BLOOD, "M50 52l8 10-8 10-8-10z"],
  ],
  dagger: [
    ["#eef2f6", "M4 96l11-27 41-35 10 10-35 41z"],
    ["#a9b6c6", "M4 96l57-57 5 5-35 41z"],
    ["#6b4226", "M62 30l20-20 8 8-20 20z"],
    [GOLD[0], "M44 24l6-6 32 32-6 6zM80 12a8 8 0 1 0 0-.1"],
  ],
  cross: [[BLOOD, "M6 14l10-8 34 36L86 6l8 10-36 34 36 36-10 8-34-36-36 36-8-10 36-34z"]],
  fire: [
    [
      "#e8542a",
      "M8 100C-6 80 10 66 8 50q12 8 14 20C20 48 42 40 40 16q24 18 22 48 10-8 10-26 16 14 14 34 6-2 8-12 12 24-2 40z",
    ],
    [GOLD[0], "M26 100q-8-14 2-24 2 8 8 10-2-20 12-32 0 18 10 30 8-2 12-14 12 18 4 30z"],
  ],
  arrow: [["#ffe9a8", "M8 42h50V24l36 26-36 26V58H8z"]],
};

/**
 * @param {keyof typeof PROPS} name
 * @returns {SVGElement}
 */
export function prop(name) {
  return picture(`prop ${name}`, () =>
    svg(
      `svg.prop.prop-${name}`,
      { viewBox: "0 0 100 100", "aria-hidden": true },
      PROPS[name].map(([fill, d]) => svg("path", { fill, d })),
    ),
  );
}
