/** @file Points, and where they come from. */

/** @import { Player, Position, Words } from "../common/types.js" */
import { street } from "../art/districts.js";
import { avatar } from "../common/avatar.js";
import { h, svg } from "../common/dom.js";
import { named, ordinal, shortPoints, titleOf } from "../common/text.js";

/**
 * @param {Player} player
 * @returns {number}
 */
export function pointsOf(player) {
  return player.score.reduce((sum, [, points]) => sum + points, 0);
}

/**
 * List the players by their points, with the sources.
 * @param {Position} position
 * @param {Words} words
 * @param {number | null} you
 * @param {number} [progress] From 0 to 1, while all the scores count up at one speed.
 * @returns {HTMLElement}
 */
export function ranking({ players, goal }, words, you, progress = 1) {
  const { names, places } = words;
  const most = Math.max(...players.map(pointsOf), 1);
  const reached = progress < 1 ? Math.floor(progress * most) : Number.POSITIVE_INFINITY;
  const order = [...players.keys()].sort((one, other) =>
    places.length ? places[one] - places[other] : pointsOf(players[other]) - pointsOf(players[one]),
  );
  const rows = order.map((seat) => {
    const sources = counted(players[seat], reached);
    const bars = sources.map(({ from, points }) =>
      svg("rect", { x: from, width: Math.max(points, 0), y: -1, height: 3 }),
    );
    const frame = { viewBox: `0 0 ${most} 1`, preserveAspectRatio: "none", "aria-hidden": true };
    return h(
      "li",
      { "data-seat": seat, "data-winner": places[seat] === 1 },
      h("span.place", {}, places.length > 0 && ordinal(places[seat])),
      avatar(words, seat),
      h("strong", {}, named(seat, titleOf(names, seat, you))),
      street(players[seat], goal),
      h("span.total", {}, shortPoints(Math.min(pointsOf(players[seat]), reached))),
      svg("svg.score-bar", frame, bars),
      h(
        "span.sources",
        {},
        sources.map(({ name, from, points }) =>
          h("span", { "data-uncounted": from >= reached }, `${name} `, h("b", {}, points)),
        ),
      ),
    );
  });
  return h("ol.ranking", {}, rows);
}

/**
 * Give each source of points as far as a count has reached, with the sum of those before it.
 * @param {Player} player
 * @param {number} reached
 * @returns {{name: string, from: number, points: number}[]}
 */
function counted({ score }, reached) {
  let sum = 0;
  return score.map(([name, points]) => {
    const from = sum;
    sum += points;
    return { name, from, points: Math.min(points, Math.max(reached - from, 0)) };
  });
}
