/** @file The small pictures: the five colours' symbols, and those of the page's own controls. */

import { button, picture, svg } from "../common/dom.js";

export const SYMBOLS = new Map([
  ["yellow", "M2 21L1 5l6.5 6L12 2l4.5 9L23 5l-1 16z"],
  ["blue", "M8 1h8v7h7v8h-7v7H8v-7H1V8h7z"],
  ["green", "M12 0l11 12-11 12L1 12z"],
  ["red", "M2 2h20v9c0 7-5 10-10 13C7 21 2 18 2 11z"],
  ["purple", "M12 0l3.5 8 8.5 1-6.5 6 2 9-7.5-4.5L4.5 24l2-9L0 9l8.5-1z"],
]);

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  shut: "M2 9c5 8 15 8 20 0M6 14l-2 3M12 15v4M18 14l2 3",
  who: "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M2 21c0-8 14-8 14 0M17 6c0-4 6-3 5 0-1 2-2 1-2 4M20 14h.1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 21c0-8 14-8 14 0z",
  undo: "M8 4L3 9l5 5M3 9h11c8 0 8 11 0 11h-4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  cards: "M4 7h11v15H4zM9 7V3h11v15h-5",
  crown: "M4 19L3 7l5 5 4-8 4 8 5-5-1 12z",
  log: "M4 4h16v12h-9l-5 5v-5H4zM8 8h8M8 12h5",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  farBack: "M12 5l-7 7 7 7M20 5l-7 7 7 7",
  farOn: "M12 5l7 7-7 7M4 5l7 7-7 7",
};

/**
 * @param {string} color
 * @returns {SVGElement}
 */
export function symbol(color) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": true, "data-color": color };
  return picture(color, () =>
    svg("svg.symbol", attributes, svg("path", { d: SYMBOLS.get(color) })),
  );
}

/**
 * @param {keyof typeof ICONS} name
 * @returns {SVGElement}
 */
export function icon(name) {
  return outline(ICONS[name]);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} press
 * @param {boolean} [pressed] For one that switches something on and off.
 * @returns {HTMLElement}
 */
export function iconButton(name, label, press, pressed) {
  const labels = { "aria-label": label, title: label, "data-key": label };
  return button(".icon-button", icon(name), press, { ...labels, "aria-pressed": pressed });
}

/**
 * Draw a path on a grid of 24, as a stroke.
 * @param {string} path
 * @returns {SVGElement}
 */
function outline(path) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}
