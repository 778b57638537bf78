/** @file Your record: rating, streaks and games. */

/** @import { Child } from "../common/dom.js" */
import { h } from "../common/dom.js";
import { person } from "../common/memory.js";
import { post } from "../common/server.js";
import { ordinal } from "../common/text.js";
import { chart } from "./chart.js";
import { showPage } from "./frame.js";

/**
 * @typedef {object} Profile docs/record.md has the rest.
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number | null} rating
 * @property {boolean} provisional
 * @property {number} best_streak
 * @property {number[]} puzzles
 * @property {{character: string, picks: number, killed: number, wins: number}[]} characters
 * @property {{date: string, players: number, opponents: string, place: number, points: number,
 *   rating: number | null}[]} history
 */

const CHARTED = 30;
const LISTED = 10;

/** @returns {Promise<{profile: Profile | null, bots: Record<string, number>}>} */
export function standing() {
  return post("/page/record", person());
}

/** @returns {Promise<void>} */
export async function showRecord() {
  const { profile, bots } = await standing();
  const levels = Object.entries(bots).map(([level, rating]) => `${level} ${rating}`);
  const empty = "Nothing is here yet. The games that you finish under this name will be.";
  showPage(
    "Your record",
    h(
      "section.panel",
      {},
      profile ? figures(profile) : h("p", {}, empty),
      h("p.muted", {}, `The bots' ratings: ${levels.join(", ")}.`),
    ),
  );
}

/**
 * @param {Profile} profile
 * @returns {Child}
 */
function figures({ name, games, wins, rating, provisional, best_streak, puzzles, ...lists }) {
  const totals = {
    Rating: rating === null ? "–" : `${rating}${provisional ? "?" : ""}`,
    Games: games,
    Wins: wins,
    "Best streak": best_streak,
    Puzzles: puzzles.length,
  };
  /** @type {[string, number][]} */
  const trend = lists.history.flatMap((game, at) =>
    game.rating ? [[`${at + 1}`, game.rating]] : [],
  );
  const shown = trend.slice(-CHARTED);
  const ratings = shown.map(([, value]) => value);
  const latest = lists.history.slice(-LISTED).reverse();
  return [
    h("h2", {}, h("bdi", {}, name)),
    h(
      "dl.totals",
      {},
      Object.entries(totals).map(([what, total]) =>
        h("div", {}, h("dt", {}, what), h("dd", {}, total)),
      ),
    ),
    shown.length > 1 &&
      chart(shown, [Math.min(...ratings), Math.max(...ratings)], (value) => value.toFixed(0)),
    grid(
      ["Latest games", "Against", "Place", "Points"],
      latest.map((game) => [
        game.date,
        game.opponents,
        `${ordinal(game.place)} of ${game.players}`,
        game.points,
      ]),
    ),
    grid(
      ["Character", "Picks", "Killed", "Games won"],
      lists.characters.map((each) => [each.character, each.picks, each.killed, each.wins]),
    ),
  ];
}

/**
 * @param {string[]} heads
 * @param {(string | number)[][]} rows
 * @returns {Child}
 */
function grid(heads, rows) {
  const top = h(
    "tr",
    {},
    heads.map((head) => h("th", { scope: "col" }, head)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return rows.length > 0 && h("table", {}, h("thead", {}, top), h("tbody", {}, body));
}
