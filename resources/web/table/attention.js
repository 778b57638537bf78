/** @file Telling someone who has looked away that it is their turn. */

import { sound } from "./sounds.js";

/** @returns {void} */
export function chime() {
  sound("turn");
}

/**
 * @param {boolean} asked
 * @returns {void}
 */
export function showInTheTitle(asked) {
  const title = document.querySelector("main")?.dataset.title ?? "";
  document.title = asked ? `Your turn · ${title}` : title;
}
