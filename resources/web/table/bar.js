/** @file The bar above the table, and what its eye hides. */

/** @import { Child } from "../common/dom.js" */
/** @import { Position } from "../common/types.js" */
/** @import { View } from "./targets.js" */
import { iconButton } from "../art/icons.js";
import { h } from "../common/dom.js";

/**
 * @param {View} view
 * @param {() => void} openMenu
 * @param {{who: () => void, hide: () => void} | null} toggles Only a player has these.
 * @returns {Child[]}
 */
export function bar({ position, hidden, showsWho }, openMenu, toggles) {
  const { round, deck_size, pot, players, outcome } = position;
  const last = !outcome && players.some((player) => player.complete);
  return [
    iconButton("menu", "Menu", openMenu),
    h("h1", { "data-last": last }, last ? "Last round" : `Round ${round}`),
    h("span.bank", {}, `Deck ${deck_size}`, pot > 0 && ` · Pot ${pot}`),
    toggles && [
      iconButton("who", "Show who may hold what", toggles.who, showsWho),
      iconButton(hidden ? "shut" : "eye", "Hide my role and hand", toggles.hide, hidden),
    ],
  ];
}

/**
 * Take out of a position what a neighbour must not see.
 * @param {Position} position
 * @param {number} you
 * @returns {Position}
 */
export function withoutSecrets(position, you) {
  const { called, killed, turn_seat } = position;
  const isShown = (/** @type {number} */ rank) =>
    rank !== killed && (rank < called || (rank === called && turn_seat === you));
  const players = position.players.map((player, seat) => ({
    ...player,
    hand: null,
    seen: [],
    ranks: player.ranks.filter((rank) => isShown(rank) || (seat !== you && rank <= called)),
  }));
  const tokens = position.tokens.map((token) => ({ ...token, real: false }));
  return { ...position, players, tokens };
}
