/** @file A killing, a theft, a destruction, the crown's passing and a completed city, shown large. */

/** @import { Child } from "../common/dom.js" */
/** @import { EventView, GameInfo, Line, Position, Words } from "../common/types.js" */
/** @import { Sound } from "./sounds.js" */
import { figure } from "../art/characters.js";
import { skyline, street } from "../art/districts.js";
import { prop } from "../art/props.js";
import { avatar } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { spansOf } from "../common/text.js";

/**
 * @typedef {{info: GameInfo, words: Words, position: Position, you: number | null}} Setting
 *
 * @typedef {object} Moment
 * @property {Sound} name
 * @property {number} lasts Milliseconds, which are the same for everyone.
 * @property {(event: EventView, setting: Setting) => Child} picture
 * @property {"seat" | "other"} [victim] The event's field that names who is openly harmed.
 */

const MOST_COINS = 5;

/** @type {Record<string, Moment | undefined>} By the kind of event. */
export const MOMENTS = {
  turn_lost: {
    name: "killing",
    lasts: 1400,
    victim: "seat",
    picture: ({ rank, seat }, setting) => [slain(rank, setting), person(seat, setting)],
  },
  // Its `seat` is the victim's secret, so nothing that a neighbour sees or hears depends on it.
  silence: { name: "killing", lasts: 1400, picture: ({ rank }, setting) => slain(rank, setting) },
  steal: {
    name: "theft",
    lasts: 1300,
    victim: "other",
    picture: (event, setting) => [
      person(event.other, setting),
      h("span.loot", {}, prop("arrow"), coins(event.number)),
      attacker(event, setting),
    ],
  },
  destroy: {
    name: "destruction",
    lasts: 1400,
    victim: "other",
    picture: (event, setting) => [
      attacker(event, setting),
      h("span.ruin", {}, skyline(event.cards), prop("fire")),
      event.other !== event.seat && person(event.other, setting),
    ],
  },
  crown: {
    name: "crown",
    lasts: 900,
    picture: ({ seat, other }, setting) => [
      h("span.former", {}, person(other, setting), prop("arrow")),
      h("span.crowned", {}, person(seat, setting), prop("crown")),
    ],
  },
  complete: {
    name: "completion",
    lasts: 1600,
    picture: ({ seat }, setting) => [
      person(seat, setting),
      seat !== null && street(setting.position.players[seat], 0),
    ],
  },
};

/**
 * A screen reader has the log in its place.
 * @param {Moment} moment
 * @param {EventView} event
 * @param {Line[]} lines
 * @param {Setting} setting
 * @returns {HTMLElement}
 */
export function banner({ name, picture, victim }, event, [headline, below], setting) {
  const harmed = !!victim && event[victim] === setting.you && event.seat !== event.other;
  return h(
    "div.moment",
    { "data-moment": name, "data-harmed": harmed, "aria-hidden": true },
    h(
      "div.moment-band",
      {},
      h("div.moment-picture", {}, picture(event, setting)),
      h("p.headline", {}, spansOf(headline)),
      below && h("p.subheading", { "data-secret": event.kind === "silence" }, spansOf(below)),
    ),
  );
}

/**
 * @param {number | null} seat
 * @param {Setting} setting
 * @returns {Child}
 */
function person(seat, { words }) {
  return seat !== null && avatar(words, seat);
}

/**
 * @param {number} rank
 * @param {Setting} setting
 * @returns {HTMLElement}
 */
function slain(rank, { info }) {
  const { name } = info.cast[rank - 1];
  return h("span.actor.slain", {}, figure(name, rank), prop("cross"), prop("dagger"));
}

/**
 * Show who did something, as their character if that was its cause.
 * @param {EventView} event
 * @param {Setting} setting
 * @returns {Child}
 */
function attacker({ seat, cause }, setting) {
  const role = setting.info.cast.find(({ name }) => name === cause);
  const who = person(seat, setting);
  return role ? h("span.actor", {}, figure(role.name, role.rank), who) : who;
}

/**
 * @param {number} gold
 * @returns {HTMLElement[]}
 */
function coins(gold) {
  const count = Math.min(gold, MOST_COINS);
  return Array.from({ length: count }, (_, at) => h("span.coin", {}, at === count - 1 && gold));
}
