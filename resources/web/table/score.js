/** @file Points, and where they come from. */

/** @import { Player, Position, Words } from "../common/types.js" */
import { street } from "../art/districts.js";
import { h } from "../common/dom.js";
import { badge, named, ordinal } from "../common/text.js";

/**
 * @param {Player} player
 * @returns {number}
 */
export function pointsOf(player) {
  return player.score.reduce((sum, [, points]) => sum + points, 0);
}

/**
 * @param {Player} player
 * @returns {string}
 */
export function sourcesOf(player) {
  return player.score.map(([source, points]) => `${source}\u00a0${points}`).join(" · ");
}

/**
 * List the players by their points, with the sources.
 * @param {Position} position
 * @param {Words} words
 * @returns {HTMLElement}
 */
export function ranking({ players, goal }, { names, places }) {
  const order = [...players.keys()].sort((one, other) =>
    places.length ? places[one] - places[other] : pointsOf(players[other]) - pointsOf(players[one]),
  );
  const rows = order.map((seat) =>
    h(
      "li",
      { "data-winner": places[seat] === 1 },
      places.length ? h("span.place", {}, ordinal(places[seat])) : badge(seat),
      h("strong", {}, named(seat, names[seat])),
      street(players[seat], goal),
      h("span.total", {}, pointsOf(players[seat]), h("small", {}, " pts")),
      h("span.muted", {}, sourcesOf(players[seat])),
    ),
  );
  return h("ol.ranking", {}, rows);
}
