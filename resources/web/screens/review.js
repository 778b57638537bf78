/** @file Going over a finished game: the chances, the costliest decisions, and everyone's picks. */

/** @import { Child } from "../common/dom.js" */
/** @import { Save } from "../common/saves.js" */
/** @import { GameInfo, Position, Scene } from "../common/types.js" */
import { street } from "../art/districts.js";
import { emblem } from "../art/emblems.js";
import { button, h } from "../common/dom.js";
import { openSheetFor } from "../common/overlays.js";
import { requested } from "../common/saves.js";
import { postWithProgress } from "../common/server.js";
import { badge, named, paragraphs, percent } from "../common/text.js";
import { chart } from "./chart.js";

/**
 * @typedef {[Position, occasion: string, played: string, better: string, reason: string, caveat: string]} CostlyMove
 * @typedef {{round: number, seat: number, rank: number, killed: boolean}} Pick
 * @typedef {{words: string[], chances: [number, number][], costly: CostlyMove[], picks: Pick[]}} Report
 */

/**
 * @param {GameInfo} info
 * @param {Scene} scene The game's last.
 * @param {Save} save
 * @param {number} [seat]
 * @returns {Promise<void>}
 */
export function openReview(info, scene, save, seat = scene.update.seat ?? 0) {
  const { names } = scene.words;
  const own = seat === scene.update.seat;
  const bar = h("progress", { max: 100, value: 0, "aria-label": "How much is done" });
  const tell = (/** @type {number} */ done) => bar.setAttribute("value", String(done));
  /** @type {(closed: AbortSignal) => Promise<Report>} */
  const coming = (closed) =>
    postWithProgress("/page/review", { save: requested(save), seat, own }, tell, closed);
  const title = own ? "Your review" : `${names[seat]}'s review`;
  const meanwhile = ["The coach is going over each decision…", bar];
  return openSheetFor(title, meanwhile, coming, ({ words, chances, costly, picks }, sheet) => {
    const [chancesHeading, decisionsHeading, noMore] = words;
    const won = scene.update.position.outcome?.winner === seat;
    /** @type {[string, number][]} */
    const points = chances.map(([round, chance]) => [String(round), chance]);
    const others = [...names.keys()].filter((other) => other !== seat);
    const turnTo = (/** @type {number} */ other) => {
      sheet.close();
      openReview(info, scene, save, other);
    };
    return [
      h("h3", {}, chancesHeading),
      chart([...points, ["end", Number(won)]], [0, 1], percent),
      h("h3", {}, decisionsHeading),
      costly.map((move) => costlyMove(move, names, seat)),
      paragraphs([noMore]),
      h("h3", {}, "Everyone's picks"),
      picksOf(picks, info, names),
      h("h3", {}, "Another player's review"),
      h(
        "div.buttons",
        {},
        others.map((at) => button(".plain", h("bdi", {}, names[at]), () => turnTo(at))),
      ),
    ];
  });
}

/**
 * @param {CostlyMove} move
 * @param {string[]} names
 * @param {number} seat
 * @returns {HTMLElement}
 */
function costlyMove([position, occasion, played, better, reason, caveat], names, seat) {
  const hand = position.players[seat].hand?.map((held) => held.card.name).join(", ");
  const cities = position.players.map((player, at) =>
    h("p.then", {}, named(at, names[at]), street(player, position.goal), `${player.gold} gold`),
  );
  return h(
    "div.costly-move",
    {},
    h("strong", {}, occasion),
    paragraphs([played, [h("strong", {}, better), " ", reason]]),
    paragraphs([caveat], "p.muted"),
    h(
      "details",
      {},
      h("summary", {}, "The table then"),
      cities,
      hand && h("p", {}, `In hand: ${hand}.`),
    ),
  );
}

/**
 * @param {Pick[]} picks
 * @param {GameInfo} info
 * @param {string[]} names
 * @returns {Child}
 */
function picksOf(picks, info, names) {
  const key = names.map((name, seat) => h("span.pick", {}, badge(seat), named(seat, name)));
  const rounds = [...new Set(picks.map((pick) => pick.round))].map((round) => {
    const made = picks.filter((pick) => pick.round === round).sort((a, b) => a.seat - b.seat);
    const chips = made.map(({ seat, rank, killed }) => {
      const role = info.cast[rank - 1];
      const whose = h("span.unseen", {}, `${names[seat]}: `);
      return h("span.pick", {}, badge(seat), whose, emblem(role), role.name, killed && " (killed)");
    });
    return h("div.picks", {}, h("strong", {}, `Round ${round}`), chips);
  });
  return [h("div.picks", {}, key), rounds];
}
