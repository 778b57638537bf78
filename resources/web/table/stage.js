/** @file What lies over the table for a moment: a called character's card, or a banner. */

/** @import { EventView, Line } from "../common/types.js" */
/** @import { Setting } from "./moments.js" */
import { avatar } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { characterCard } from "./cards.js";
import { banner, MOMENTS } from "./moments.js";
import { sound } from "./sounds.js";

/** It stays while the turn's first move is played out. */
const CARD_MS = 1150;

export class Stage {
  /** @type {HTMLElement | null} */
  #shown = null;
  #table;

  /** @param {Element} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * Show an event that has just been drawn, if it is one for the stage.
   * @param {EventView} event
   * @param {Line[]} headline
   * @param {Setting} setting
   * @param {number} slowness
   * @returns {void}
   */
  show(event, headline, setting, slowness) {
    const moment = MOMENTS[event.kind];
    if (moment) {
      this.#put(banner(moment, event, headline, setting), moment.lasts * slowness);
      sound(moment.name);
    } else if (event.kind === "reveal") this.#turnOver(event, setting, CARD_MS * slowness);
  }

  /** @returns {void} */
  clear() {
    this.#shown?.remove();
  }

  /**
   * @param {HTMLElement} element
   * @param {number} milliseconds
   * @returns {void}
   */
  #put(element, milliseconds) {
    this.clear();
    this.#shown = element;
    element.style.setProperty("--lasts", `${milliseconds}ms`);
    this.#table.append(element);
    setTimeout(() => element.remove(), milliseconds);
  }

  /**
   * Bring a card from its place on the track to its holder's city, turn it over, and leave it.
   * @param {EventView} event
   * @param {Setting} setting
   * @param {number} milliseconds
   * @returns {void}
   */
  #turnOver({ seat, rank }, { info, words }, milliseconds) {
    const [table, cities, city, tile, kept] = [
      this.#table,
      this.#table.querySelector(".cities"),
      this.#table.querySelector(`.city[data-seat="${seat}"]`),
      this.#table.querySelector(`.track [data-target="rank ${rank}"]`),
      this.#table.querySelector(`.city[data-seat="${seat}"] .owner-role:last-child`),
    ].map((part) => part?.getBoundingClientRect());
    if (seat === null || !table || !cities || !city || !tile || !kept) return;
    const front = characterCard(info.cast[rank - 1], avatar(words, seat));
    const sides = [front, h("span.card-back", {}, rank)];
    const card = h("div.called-card", { "data-seat": seat, "aria-hidden": true }, sides);
    const x = city.x + city.width / 2;
    const y = Math.min(Math.max(city.y + city.height / 2, cities.top), cities.bottom);
    const lengths = {
      x: x - table.x,
      y: y - table.y,
      "from-x": tile.x + tile.width / 2 - x,
      "from-y": tile.y + tile.height / 2 - y,
      "to-x": kept.x + kept.width / 2 - x,
      "to-y": kept.y + kept.height / 2 - y,
      room: city.height,
    };
    for (const [name, pixels] of Object.entries(lengths)) {
      card.style.setProperty(`--${name}`, `${pixels}px`);
    }
    this.#put(card, milliseconds);
  }
}
