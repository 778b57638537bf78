/** @file A silhouette for each district, on a plot 40 wide and 48 high. `y` counts upwards. */

/** @import { CardView, Player } from "../common/types.js" */
import { picture, svg } from "../common/dom.js";
import { SYMBOLS } from "./icons.js";

/** @typedef {[walls: string[], roofs: string[], lights: string[]]} Drawing */

const PLOT = { width: 40, height: 48 };
const STEP = PLOT.width + 2;

/** @type {(...points: number[]) => string} */
const shape = (...points) => `M${points.map((n, at) => (at % 2 ? PLOT.height - n : n)).join(" ")}z`;
/** @type {(x: number, width: number, height: number, y?: number) => string} */
const block = (x, width, height, y = 0) =>
  shape(x, y, x + width, y, x + width, y + height, x, y + height);
/** @type {(x: number, width: number, rise: number, y: number) => string} */
const gable = (x, width, rise, y) => shape(x - 1, y, x + width + 1, y, x + width / 2, y + rise);
/** @type {(x: number, width: number, rise: number, y: number) => string} */
const hipped = (x, width, rise, y) =>
  shape(x - 2, y, x + width + 2, y, x + width - 3, y + rise, x + 3, y + rise);
/** @type {(x: number, width: number, rise: number, y: number) => string} */
const dome = (x, width, rise, y) =>
  `M${x + width} ${PLOT.height - y}a${width / 2} ${rise} 0 0 0 ${-width} 0z`;
/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) => `M${x} ${PLOT.height - y - radius}a${radius} ${radius} 0 1 0 .01 0z`;
/** @type {(x: number, width: number, height: number, y?: number) => string} */
const arch = (x, width, height, y = 0) =>
  block(x, width, height - width / 2, y) + dome(x, width, width / 2, y + height - width / 2 - 0.1);
/** @type {(count: number, x: number, step: number, each: (x: number) => string) => string} */
const row = (count, x, step, each) =>
  Array.from({ length: count }, (_, at) => each(x + at * step)).join("");
/** @type {(x: number, width: number, y: number) => string} */
const teeth = (x, width, y) => {
  const count = Math.max(2, Math.round(width / 5));
  const step = width / (count - 0.4);
  return block(x, width, 2, y - 1) + row(count, x, step, (at) => block(at, step * 0.6, 4, y));
};
/** @type {(x: number, y: number) => string} */
const flag = (x, y) => block(x - 0.5, 1, 8, y) + shape(x, y + 4, x + 7, y + 6, x, y + 8);
/** @type {(x: number, y: number) => string} */
const cross = (x, y) => block(x - 0.8, 1.6, 8, y) + block(x - 2.8, 5.6, 1.6, y + 4);
/** @type {(count: number, x: number, step: number, y: number) => string} */
const panes = (count, x, step, y) => row(count, x, step, (at) => block(at, 3, 4, y));
/** @type {(count: number, x: number, step: number, y: number) => string} */
const slits = (count, x, step, y) => row(count, x, step, (at) => arch(at, 2.4, 7, y));
/** @type {(count: number, x: number, step: number, height: number, y: number) => string} */
const columns = (count, x, step, height, y) => row(count, x, step, (at) => block(at, 3, height, y));

// biome-ignore format: one district to a line or two reads as the table that it is
/** @type {Record<string, Drawing>} */
const DRAWINGS = {
  Manor: [[block(5, 30, 19), block(28, 4, 31)], [hipped(5, 30, 9, 19)], [arch(17, 6, 9), panes(3, 9, 9.5, 12), panes(2, 9, 19, 4)]],
  Castle: [[block(3, 9, 27), block(28, 9, 27), block(12, 16, 19)], [gable(3, 9, 12, 27), gable(28, 9, 12, 27), teeth(12, 16, 19), flag(7.5, 38)], [arch(16, 8, 12), slits(2, 6.3, 25, 15)]],
  Palace: [[block(1, 38, 18), block(12, 16, 27)], [dome(12, 16, 12, 27), dome(1, 9, 7, 18), dome(30, 9, 7, 18), flag(20, 38)], [arch(17, 6, 11), slits(2, 4, 5, 5), slits(2, 28.6, 5, 5), slits(3, 14.3, 4.5, 16)]],
  Tavern: [[block(6, 21, 16), block(26, 11, 1.4, 13)], [gable(5, 23, 12, 16), disc(34, 9, 3.4)], [arch(9, 6, 10), block(18, 6, 5, 5), disc(16.5, 20, 2)]],
  Market: [[columns(3, 4, 14.5, 17, 0), block(4, 32, 6)], [hipped(4, 32, 8, 18), row(5, 5.6, 7.2, (x) => disc(x, 18, 3.6))], [row(2, 10.5, 5, (x) => disc(x, 8, 2.2)), row(2, 24.5, 5, (x) => disc(x, 8, 2.2))]],
  "Trading Post": [[block(3, 21, 21), block(27, 10, 7), block(29, 7, 6, 7.6)], [shape(1, 21, 27, 21, 1, 30), block(24, 13, 1.6, 21), block(33, 1, 5, 16)], [block(8, 11, 11), panes(2, 8, 8, 14)]],
  Docks: [[block(1, 38, 3, 5), columns(4, 3, 10.3, 5, 0), block(8, 4, 24, 8), block(24, 10, 8, 8)], [shape(4, 27, 33, 33, 33, 36, 4, 31), block(29, 1, 13, 21), disc(29.5, 20, 2)], [block(27, 4, 3, 10.5)]],
  Harbor: [[shape(8, 0, 32, 0, 39, 11, 30, 8, 9, 8, 1, 12), block(19, 2, 32, 8)], [shape(22, 11, 36, 13, 22, 38), shape(18, 11, 18, 33, 6, 14), flag(20, 39)], [row(3, 14, 6, (x) => disc(x, 4, 1.5))]],
  "Town Hall": [[block(2, 36, 18), block(14, 12, 34)], [hipped(3, 10, 6, 18), hipped(27, 10, 6, 18), gable(14, 12, 12, 34)], [disc(20, 27, 3.8), arch(17, 6, 11), panes(2, 4, 5, 8), panes(2, 28, 5, 8)]],
  Temple: [[block(6, 28, 3), columns(4, 9, 6.3, 14, 3)], [gable(7, 26, 9, 17)], [disc(20, 20.5, 1.8)]],
  Church: [[block(6, 11, 25), block(17, 18, 13)], [gable(6, 11, 12, 25), shape(17, 13, 37, 13, 33, 20, 17, 20), cross(11.5, 35)], [arch(9, 5, 9), slits(1, 10.3, 0, 15), slits(2, 21, 7, 3)]],
  Monastery: [[block(1, 38, 14), block(27, 9, 26)], [hipped(2, 23, 6, 14), dome(26, 11, 6, 26), cross(31.5, 31)], [row(4, 4, 8.7, (x) => arch(x, 5.4, 10)), slits(1, 30.3, 0, 17)]],
  Cathedral: [[block(3, 9, 32), block(28, 9, 32), block(12, 16, 24)], [gable(3, 9, 16, 32), gable(28, 9, 16, 32), gable(13, 14, 8, 24), cross(20, 31)], [disc(20, 18, 4), arch(16, 8, 11), slits(2, 6.3, 25, 21), slits(2, 6.3, 25, 8)]],
  Watchtower: [[shape(13, 0, 27, 0, 25, 27, 15, 27)], [teeth(12, 16, 27), flag(20, 30)], [arch(17.5, 5, 8), slits(1, 18.8, 0, 15)]],
  Prison: [[block(6, 28, 22)], [block(4, 32, 3, 22), row(7, 5, 4.6, (x) => gable(x + 1, 0.6, 4, 25))], [row(4, 12.5, 4.2, (x) => block(x, 2.4, 10, 7))]],
  Battlefield: [[shape(0, 0, 24, 0, 12, 21), shape(22, 0, 40, 0, 31, 15)], [flag(12, 20), flag(31, 14), block(22, 1, 28), shape(22.5, 34, 20.5, 27, 24.5, 27)], [shape(8, 0, 16, 0, 12, 10), shape(28.5, 0, 33.5, 0, 31, 6)]],
  Barracks: [[block(2, 36, 15)], [hipped(3, 34, 7, 15), flag(9, 22), flag(26, 22)], [row(4, 5.5, 8, (x) => arch(x, 5, 10))]],
  Fortress: [[shape(0, 0, 40, 0, 37, 20, 3, 20), block(12, 16, 33)], [teeth(2, 9, 20), teeth(29, 9, 20), teeth(10, 20, 33), flag(20, 36)], [arch(15, 10, 14), slits(2, 6, 25.6, 8), slits(2, 15.5, 6.6, 21)]],
  "Haunted City": [[shape(3, 0, 15, 0, 12, 23, 1, 21), shape(16, 0, 27, 0, 29, 29, 19, 30), shape(29, 0, 38, 0, 39, 15, 30, 16)], [shape(0, 21, 14, 23, 4, 34), shape(17, 30, 31, 29, 27, 43), shape(29, 16, 40, 15, 36, 23)], [panes(1, 6, 0, 12), disc(22, 22, 1.5), disc(26, 22, 1.5), arch(21, 4, 6, 11)]],
  "Haunted Quarter": [[shape(4, 0, 24, 0, 22, 22, 3, 20), arch(28, 10, 16, 14)], [shape(0, 20, 26, 22, 8, 37), row(3, 29.7, 3.3, (x) => disc(x, 14, 1.7))], [arch(11, 6, 10), panes(2, 7, 9, 13), disc(31, 24, 1.2), disc(35, 24, 1.2)]],
  Keep: [[block(9, 22, 27), block(6, 6, 9, 22), block(28, 6, 9, 22)], [teeth(12, 16, 27), gable(6, 6, 7, 31), gable(28, 6, 7, 31)], [arch(16.5, 7, 11), slits(2, 15, 7.6, 15)]],
  Lighthouse: [[shape(12, 0, 28, 0, 24, 31, 16, 31), block(16, 8, 8, 31)], [block(13, 14, 2, 30), dome(15, 10, 6, 39), shape(13.5, 11, 26.5, 11, 25.8, 17, 14.2, 17)], [block(17.5, 5, 5, 33), shape(26, 36, 39, 31, 39, 41), shape(14, 36, 1, 41, 1, 31)]],
  Armory: [[block(5, 30, 16)], [dome(3, 34, 12, 16), gable(20, 0.1, 12, 27)], [shape(14, 13, 26, 13, 26, 7, 20, 1, 14, 7), disc(20, 21, 2)]],
  Museum: [[block(1, 38, 4), columns(5, 3.5, 7.5, 17, 4), block(9, 22, 5, 24)], [block(1, 38, 4, 21), gable(9, 22, 7, 29)], [row(4, 8.7, 7.5, (x) => disc(x, 9, 1.5))]],
  "Imperial Treasury": [[block(4, 32, 22)], [block(2, 36, 3, 22), shape(10, 25, 30, 25, 32, 39, 25, 32, 20, 42, 15, 32, 8, 39)], [disc(20, 11, 6), panes(2, 7, 23, 9)]],
  Laboratory: [[disc(20, 14, 14), block(16, 8, 14, 24)], [block(14, 12, 3, 36), disc(24, 43, 2), disc(29, 46, 1.4)], [arch(17, 6, 10), disc(12, 16, 2.4), disc(27, 18, 3), disc(20, 22, 1.6)]],
  Smithy: [[block(3, 33, 16), block(27, 7, 31)], [shape(1, 16, 27, 16, 27, 25, 6, 22), disc(31, 35, 2.6), disc(35, 40, 3.2)], [shape(8, 11, 25, 11, 25, 8, 20, 6, 22, 1, 13, 1, 15, 6)]],
  Observatory: [[block(8, 24, 22), shape(22, 29, 25, 26, 38, 38, 34, 42)], [dome(7, 26, 13, 22)], [arch(17, 6, 10), panes(3, 11.5, 7, 14), disc(7, 41, 1.6)]],
  Graveyard: [[arch(3, 9, 14), arch(29, 8, 11), block(18, 4, 28), block(13, 14, 4, 18)], [dome(0, 40, 4, 0)], [block(5.5, 4, 1.2, 8), disc(33, 33, 4)]],
  "Map Room": [[block(7, 26, 15), block(18, 4, 5, 15)], [disc(20, 29, 10), block(5, 30, 2.5, 14)], [shape(20, 37, 22, 31, 28, 29, 22, 27, 20, 21, 18, 27, 12, 29, 18, 31), panes(3, 11, 7.5, 5)]],
  "Wishing Well": [[block(8, 24, 10), columns(2, 10, 17, 14, 10), block(19.5, 1, 7, 17)], [gable(6, 28, 10, 23), block(6, 28, 2.5, 9), block(17.5, 5, 4, 13.5)], [disc(14, 4.5, 1.5), disc(26, 4.5, 1.5)]],
  Quarry: [[shape(0, 0, 27, 0, 27, 9, 20, 9, 20, 18, 13, 18, 13, 28, 4, 31)], [block(30, 9, 7), block(32, 6, 5, 7.6), shape(12, 28, 35, 35, 35, 37, 11, 31), block(33, 1, 11, 24), block(30.5, 6, 5, 19)], [arch(6, 7, 10)]],
  "Poor House": [[shape(7, 0, 32, 0, 31, 13, 8, 15), shape(34, 0, 37, 0, 32, 11, 30, 10), block(12, 3, 26)], [shape(4, 15, 35, 12, 27, 21, 19, 19, 11, 23)], [block(12, 5, 9), panes(1, 23, 0, 5)]],
  "Bell Tower": [[block(12, 16, 22), columns(2, 12, 13, 13, 22)], [gable(11, 18, 12, 34), block(10, 20, 2, 21), dome(16.5, 7, 8, 25.5), disc(20, 25, 1.2)], [arch(17, 6, 10)]],
  "Dragon Gate": [[columns(2, 6, 25, 30, 0), columns(2, 8, 21, 30, 0), block(3, 34, 3, 20)], [shape(5, 28, 35, 28, 40, 36, 30, 33, 10, 33, 0, 36), shape(13, 33, 27, 33, 31, 43, 24, 39, 20, 45, 16, 39, 9, 43)], [disc(20, 25.5, 2.2), disc(17, 36, 1), disc(23, 36, 1)]],
  University: [[block(1, 38, 20), block(13, 14, 32)], [shape(5, 36, 20, 30, 35, 36, 20, 42), block(33, 1, 9, 27), block(0, 13, 2.5, 20), block(27, 13, 2.5, 20)], [arch(16.5, 7, 12), slits(2, 3.5, 5, 7), slits(2, 29, 5, 7), panes(2, 16, 5, 20)]],
  Library: [[block(4, 32, 24)], [shape(2, 24, 38, 24, 38, 33, 28, 34, 20, 30, 12, 34, 2, 33)], [columns(6, 7.5, 4.4, 7, 13), columns(2, 7.5, 4.4, 7, 3), columns(2, 25.1, 4.4, 7, 3), arch(17, 6, 10)]],
  "Great Wall": [[shape(0, 0, 40, 0, 40, 22, 25, 22, 25, 14, 0, 14), block(14, 12, 29)], [teeth(0, 14, 14), teeth(26, 14, 22), teeth(13, 14, 29)], [slits(1, 18.8, 0, 17), arch(17, 6, 9)]],
  "School of Magic": [[block(13, 13, 28), block(26, 9, 17), block(5, 6, 9, 14), block(8, 6, 2, 14)], [shape(10, 28, 29, 28, 23, 39, 27, 47, 17, 40), gable(26, 9, 9, 17), gable(5, 6, 8, 23)], [arch(16.5, 6, 10), disc(19.5, 20, 2.8), panes(1, 29, 0, 8), disc(34, 37, 1.4), disc(7, 39, 1)]],
  Factory: [[block(2, 36, 15), block(30, 6, 34)], [row(3, 2, 9.3, (x) => shape(x, 15, x + 9.3, 15, x + 9.3, 24)), disc(31, 38, 3), disc(25, 42, 3.8)], [panes(5, 5, 6.7, 6)]],
  Park: [[block(11, 3, 16), block(29, 2.5, 10), block(17, 9, 1.6, 3), columns(2, 17, 6, 3, 0)], [disc(12.5, 25, 10), disc(6, 18, 5), disc(19, 19, 5), shape(22, 8, 38, 8, 30, 32)], [disc(9, 26, 1.4), disc(16, 22, 1.4), disc(14, 30, 1.4)]],
  Hospital: [[block(2, 36, 16), block(11, 18, 29)], [gable(10, 20, 8, 29), block(0, 11, 2.5, 16), block(29, 11, 2.5, 16)], [block(18, 4, 12, 14), block(14, 12, 4, 18), arch(17, 6, 9), panes(2, 5, 27, 7)]],
  "Throne Room": [[block(3, 34, 3), block(7, 26, 3, 3), arch(12, 16, 32, 6), columns(2, 8, 21, 12, 6)], [disc(9.5, 19, 2.6), disc(30.5, 19, 2.6), shape(15, 37, 25, 37, 26, 45, 22.5, 42, 20, 47, 17.5, 42, 14, 45)], [arch(15.5, 9, 18, 15), block(13, 14, 3, 11)]],
  Basilica: [[block(2, 36, 15), block(10, 20, 24)], [dome(9, 22, 13, 24), cross(20, 36), shape(0, 15, 10, 15, 10, 21), shape(30, 15, 40, 15, 30, 21)], [row(3, 8, 9, (x) => arch(x, 6, 11)), panes(3, 13, 5.5, 17)]],
  Capitol: [[block(0, 40, 3), columns(6, 2, 6.6, 11, 3), block(13, 14, 11, 17)], [block(0, 40, 3.5, 14), dome(12, 16, 11, 28), block(18.7, 2.6, 7, 38)], [slits(3, 14.8, 4, 19)]],
  Framework: [[columns(3, 5, 13.5, 30, 0), block(2, 36, 2.5, 13), block(2, 36, 2.5, 26)], [shape(7, 0, 10, 0, 20, 13, 17, 13), shape(21, 15, 24, 15, 34, 26, 31, 26), shape(4, 29, 8, 29, 22, 40, 20, 42), flag(20.5, 39)], []],
  "Gold Mine": [[shape(0, 0, 40, 0, 32, 22, 26, 19, 17, 34, 8, 20)], [block(10, 20, 3, 14), columns(2, 11, 15, 14, 0)], [disc(17.5, 2.5, 2.5), disc(22.5, 2.5, 2.5), disc(20, 6.5, 2.5), disc(17, 24, 1.5)]],
  "Ivory Tower": [[shape(12, 0, 28, 0, 23.5, 10, 23.5, 31, 16.5, 31, 16.5, 10), disc(20, 33, 6)], [gable(15, 10, 12, 36)], [disc(20, 32, 2), slits(1, 18.8, 0, 16), arch(18, 4, 7)]],
  Monument: [[block(8, 24, 4), block(12, 16, 5, 4), shape(15, 9, 25, 9, 23, 39, 17, 39)], [gable(18, 4, 8, 39), disc(5, 3, 3), disc(35, 3, 3)], [disc(20, 29, 1.6), block(19.3, 1.4, 11, 14)]],
  Necropolis: [[block(0, 40, 8), block(5, 30, 8, 8), block(10, 20, 8, 16)], [gable(12, 16, 11, 24)], [shape(16, 0, 24, 0, 23, 12, 17, 12), disc(20, 20, 1.8)]],
  "Secret Vault": [[dome(1, 38, 24, 0)], [disc(20, 10, 9.5)], [disc(20, 13, 2.8), shape(18, 4.5, 22, 4.5, 20.8, 12, 19.2, 12)]],
  Stables: [[block(3, 34, 14)], [shape(1, 14, 39, 14, 34, 22, 20, 27, 6, 22), flag(20, 26)], [row(3, 6.5, 10, (x) => arch(x, 7, 6, 5)), disc(20, 20, 2)]],
  Statue: [[block(9, 22, 4), block(13, 14, 9, 4)], [shape(15, 13, 25, 13, 23, 27, 31, 36, 29, 38, 22, 32, 16, 31, 13, 22, 17, 24), disc(19, 36, 3.4)], [block(16, 8, 3, 7), disc(31, 40, 2.2)]],
  Theater: [[block(2, 36, 22)], [dome(4, 32, 10, 22), flag(4, 22), flag(32, 26)], [shape(7, 3, 33, 3, 33, 8, 26, 11, 20, 19, 14, 11, 7, 8), disc(20, 26, 2)]],
  "Thieves' Den": [[shape(5, 0, 35, 0, 32, 19, 8, 19)], [shape(1, 17, 39, 17, 30, 23, 24, 34, 12, 32, 10, 23)], [shape(11, 14, 18, 12, 12, 10), shape(29, 14, 28, 10, 22, 12), arch(17.5, 5, 7)]],
};

/** A home-made district is a house with its colour's kind of roof. */
const HOME_MADE_ROOFS = new Map([
  ["yellow", hipped(9, 22, 8, 20) + flag(20, 28)],
  ["blue", dome(8, 24, 10, 20) + cross(20, 29)],
  ["green", gable(7, 26, 12, 20)],
  ["red", teeth(7, 26, 20)],
  ["purple", gable(7, 26, 7, 20) + gable(16, 8, 20, 22)],
]);

/**
 * Draw a district at a place in a picture.
 * @param {CardView} card
 * @param {number} place
 * @returns {SVGElement}
 */
function district({ name, color }, place) {
  const [walls, roofs, lights] = Object.hasOwn(DRAWINGS, name)
    ? DRAWINGS[name]
    : [[block(9, 22, 20)], [HOME_MADE_ROOFS.get(color)], [arch(17, 6, 9), panes(2, 13, 11, 12)]];
  return svg(
    "g",
    { "data-color": color, transform: `translate(${place * STEP})` },
    svg(
      "g.building",
      {},
      svg("path.walls", { d: walls.join("") }),
      svg("path.roofs", { d: roofs.join("") }),
      svg("path.lights", { d: lights.join("") }),
    ),
  );
}

/**
 * Draw districts side by side.
 * @param {CardView[]} cards
 * @returns {SVGElement}
 */
export function skyline(cards) {
  return picture(keyOf(cards), () => framed(cards.length, PLOT.height, cards.map(district)));
}

/**
 * Draw a city: each district above its colour's symbol, and then the empty plots.
 * @param {Player} player
 * @param {number} goal
 * @returns {SVGElement}
 */
export function street({ city, size }, goal) {
  const cards = city.map((building) => building.card);
  const empty = Math.max(goal - size, 0);
  return picture(`${keyOf(cards)} ${empty}`, () => {
    const count = cards.length + empty;
    const symbols = cards.map(({ color }, place) => {
      const transform = `translate(${place * STEP + 13.5} ${PLOT.height + 3}) scale(0.55)`;
      return svg("path.symbol", { "data-color": color, d: SYMBOLS.get(color), transform });
    });
    const plots = row(empty, cards.length * STEP + 4, STEP, (x) => block(x, PLOT.width - 8, 5));
    const ground = svg("path.ground", { d: plots + block(0, count * STEP - 2, 1.5, -1.5) });
    return framed(count, PLOT.height + 17, [...cards.map(district), ground, ...symbols]);
  });
}

/**
 * @param {number} plots
 * @param {number} height
 * @param {SVGElement[]} parts
 * @returns {SVGElement}
 */
function framed(plots, height, parts) {
  const viewBox = `0 0 ${plots * STEP - 2} ${height}`;
  const attributes = { viewBox, preserveAspectRatio: "xMidYMax meet", "aria-hidden": true };
  return svg("svg.skyline", attributes, parts);
}

/**
 * @param {CardView[]} cards
 * @returns {string}
 */
function keyOf(cards) {
  return JSON.stringify(cards.map(({ name, color }) => [name, color]));
}
