/** @file Coins that travel, districts that rise and fall, and the track's tiles. */

/** @import { EventView, Position } from "../common/types.js" */
import { h } from "../common/dom.js";
import { goldGained } from "./apply_event.js";

const MOST_COINS = 6;
const FALL_MS = 350;

/** @returns {boolean} */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Start what must be seen before an event has changed the table.
 * @param {Element} table
 * @param {EventView} event
 * @param {Position} position
 * @returns {number} The milliseconds that it takes.
 */
export function leadIn(table, { kind, other, cards }, position) {
  if (other === null || !["destroy", "move_district"].includes(kind)) return 0;
  const place = position.players[other].city.findIndex(({ card }) => card.name === cards[0]?.name);
  const tumbled = { transform: "rotate(14deg) scaleY(0.1)", opacity: 0 };
  for (const building of buildingsAt(table, other, place)) {
    building.animate([{}, { transform: "rotate(-5deg)" }, tumbled], FALL_MS + 30);
  }
  return FALL_MS;
}

/**
 * Play out an event that has just been drawn.
 * @param {Element} table
 * @param {EventView} event
 * @param {Position} position
 * @returns {void}
 */
export function playOut(table, event, position) {
  const { kind, seat, other, rank } = event;
  const tile = table.querySelector(`.track [data-target="rank ${rank}"]`);
  if (kind === "removed_face_up") {
    tile?.animate({ transform: ["rotateY(90deg)", "none"] }, { duration: 350, easing: "ease-out" });
  }
  if (kind === "call") tile?.animate({ scale: [1, 1.12, 1] }, 260);
  if (kind === "target") tile?.animate({ rotate: ["0deg", "-5deg", "5deg", "0deg"] }, 350);
  if (seat === null) return;
  if (kind === "build" || kind === "move_district") {
    for (const building of buildingsAt(table, seat, position.players[seat].city.length - 1)) {
      const transform = ["scaleY(0)", "scaleY(1.15)", "none"];
      building.animate({ transform }, { duration: 450, easing: "ease-out" });
    }
  }
  const gold = goldGained(event);
  const own = table.querySelector(`.city[data-seat="${seat}"] .gold`);
  const theirs = gold > 0 ? table.querySelector(`.city[data-seat="${other}"] .gold`) : null;
  const bank = table.querySelector(".track");
  if (gold > 0) sendCoins(theirs ?? bank, own, gold);
  if (gold < 0) sendCoins(own, bank, -gold);
}

/**
 * A city is drawn twice, for a phone and for a wider screen.
 * @param {Element} table
 * @param {number} seat
 * @param {number} place
 * @returns {Element[]}
 */
function buildingsAt(table, seat, place) {
  return [".owner", ".plots"].flatMap(
    (part) => table.querySelectorAll(`.city[data-seat="${seat}"] ${part} .building`)[place] ?? [],
  );
}

/**
 * @param {Element | null} from
 * @param {Element | null} to
 * @param {number} count
 * @returns {void}
 */
function sendCoins(from, to, count) {
  if (!from || !to) return;
  const transform = [from, to].map((end) => {
    const { x, y, width, height } = end.getBoundingClientRect();
    return `translate(${x + width / 2}px, ${y + height / 2}px)`;
  });
  for (let at = 0; at < Math.min(count, MOST_COINS); at++) {
    const coin = h("span.coin.flying", { "aria-hidden": true });
    document.body.append(coin);
    const timing = { duration: 480, delay: 70 * at, easing: "ease-in-out" };
    coin.animate({ transform, opacity: [1, 1] }, timing).onfinish = () => coin.remove();
  }
}
