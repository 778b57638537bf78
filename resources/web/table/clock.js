/** @file The time that is left for the awaited move. */

import { draw, h } from "../common/dom.js";

const URGENT_SECONDS = 10;

export class Clock {
  root = h("span.clock", { role: "timer" });
  #timer = 0;

  /**
   * @param {number | null | undefined} seconds Without any, there is no clock.
   * @returns {void}
   */
  set(seconds) {
    const deadline = typeof seconds === "number" ? Date.now() + 1000 * seconds : null;
    const tick = () => {
      const left = deadline && Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
      draw(this.root, left !== null && asTime(left));
      this.root.toggleAttribute("data-urgent", left !== null && left <= URGENT_SECONDS);
      if (left) this.#timer = setTimeout(tick, 1000);
    };
    clearTimeout(this.#timer);
    tick();
  }
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function asTime(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
