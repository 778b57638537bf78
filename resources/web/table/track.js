/** @file The track of ranks: who is removed, called, killed or marked, and who holds what. */

/** @import { CharacterView } from "../common/types.js" */
/** @import { View } from "./targets.js" */
import { figure } from "../art/characters.js";
import { prop } from "../art/props.js";
import { avatar } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { listed, spokenAs } from "../common/text.js";
import { optionsAt, tappable } from "./targets.js";

/** @typedef {{label: string, short?: string, real?: boolean}} Mark */

/**
 * @param {View} view
 * @returns {HTMLElement[]}
 */
export function track(view) {
  return view.info.cast.map((role) => tile(view, role));
}

/**
 * Say in full how a rank stands.
 * @param {View} view
 * @param {number} rank
 * @returns {string[]}
 */
export function factsOf(view, rank) {
  const { names } = view.words;
  const holder = holderOf(view, rank);
  const maybe = mayHold(view, rank).map((seat) => names[seat]);
  return [
    ...marksOn(view, rank).map(({ label, real }) => (real ? `really ${label}` : label)),
    ...(stateOf(view, rank) === "called" ? ["called"] : []),
    ...(isVacant(view, rank) ? ["held by no one"] : []),
    ...(holder < 0 ? [] : [holder === view.you ? "held by you" : `held by ${names[holder]}`]),
    ...(maybe.length ? [`may be held by ${listed(maybe, "disjunction")}`] : []),
  ];
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {string} Such as "killed, warrant".
 */
export function shortMarks(view, rank) {
  return marksOn(view, rank).map(inShort).join(", ");
}

/**
 * Show the faces of those who may hold a rank, if that was asked for.
 * @param {View} view
 * @param {number} rank
 * @returns {HTMLElement | false}
 */
export function guesses(view, rank) {
  const seats = view.showsWho ? mayHold(view, rank) : [];
  const faces = seats.map((seat) => avatar(view.words, seat));
  return faces.length > 0 && h("span.maybe", {}, faces);
}

/**
 * @param {View} view
 * @param {CharacterView} role
 * @returns {HTMLElement}
 */
function tile(view, role) {
  const { rank, name } = role;
  const { position } = view;
  const holder = holderOf(view, rank);
  const marks = marksOn(view, rank);
  const vacant = isVacant(view, rank);
  const note = vacant ? "no one" : shortMarks(view, rank);
  const offered = optionsAt(view, { kind: "rank", rank }).length ? ["on offer"] : [];
  return h(
    "button.rank",
    {
      ...tappable(view, { kind: "rank", rank }),
      "data-state": stateOf(view, rank),
      "data-struck": marks.length > 0 && !vacant && !position.face_up.includes(rank),
    },
    spokenAs(
      [`${rank} ${name}`, ...factsOf(view, rank), ...offered].join(", "),
      h("span.rank-figure", {}, figure(name, rank), position.killed === rank && prop("cross")),
      h("span.rank-number", {}, rank),
      holder >= 0 && avatar(view.words, holder),
      h("span.rank-name", {}, name),
      note ? h("span.rank-note", {}, note) : guesses(view, rank),
    ),
  );
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {string}
 */
function stateOf(view, rank) {
  const { face_up, called, unanswered, outcome } = view.position;
  if (face_up.includes(rank)) return "removed";
  if (rank === called && !unanswered && !outcome) return "called";
  return rank <= called && holderOf(view, rank) < 0 ? "empty" : "";
}

/**
 * A killed character's holder may have kept silent.
 * @param {View} view
 * @param {number} rank
 * @returns {boolean} Whether its call showed that no one holds a rank.
 */
function isVacant(view, rank) {
  return stateOf(view, rank) === "empty" && view.position.killed !== rank;
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {Mark[]}
 */
function marksOn({ position }, rank) {
  return [
    ...(position.face_up.includes(rank) ? [{ label: "removed" }] : []),
    ...(position.killed === rank ? [{ label: "killed" }] : []),
    ...position.tokens.filter((token) => token.rank === rank),
  ];
}

/**
 * @param {Mark} mark Such as a real "under warrant".
 * @returns {string} Such as "warrant ✓".
 */
function inShort({ label, short, real }) {
  return `${short || label}${real ? "\u00a0✓" : ""}`;
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {number} A seat, or -1.
 */
function holderOf(view, rank) {
  return view.position.players.findIndex((player) => player.ranks.includes(rank));
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {number[]}
 */
function mayHold(view, rank) {
  if (holderOf(view, rank) >= 0) return [];
  return view.who.filter(([, ranks]) => ranks.includes(rank)).map(([seat]) => seat);
}
