/**
 * @file The colours, shapes and heads that the characters and the opponents' faces share.
 * A head is drawn about its middle, 26 wide and 34 high, and is turned a little to the right.
 */

import { svg } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */
/** @typedef {[lit: string, shaded: string]} Tones */
/**
 * @typedef {object} Head
 * @property {keyof typeof SKINS} skin
 * @property {string} [hair] The colour of the hair, the brows and the beard.
 * @property {keyof typeof CUTS} [cut]
 * @property {keyof typeof BEARDS} [beard]
 * @property {keyof typeof JAWS} [jaw]
 * @property {keyof typeof NOSES} [nose]
 * @property {keyof typeof EYES} [eyes]
 * @property {keyof typeof EYES} [rightEye] Where it differs from the other.
 * @property {number} [gaze] From -1, to the left, to 1.
 * @property {keyof typeof BROWS} [brows]
 * @property {keyof typeof MOUTHS} [mouth]
 * @property {boolean} [old]
 * @property {Child} [collar] Drawn on the neck, under the chin.
 * @property {Child} [mask] Drawn on the skin, under the eyes.
 */

export const INK = "#261c2c";
export const WHITE = "#fffaf0";
export const CREAM = "#fbe9bd";
export const GOLD = "#f8cd4f";
export const WINE = "#8c2438";
export const BROWN = "#6b3f26";
export const GINGER = "#cf5f27";
export const BLOND = "#e6b655";
export const GREY = "#b9b5bd";

/** @satisfies {Record<string, Tones>} */
export const SKINS = {
  pale: ["#fbdcc4", "#e8b198"],
  pink: ["#f5bf9c", "#dc9674"],
  tan: ["#e0a570", "#bf7f4e"],
  brown: ["#b8774a", "#945733"],
  dark: ["#8a5536", "#683b25"],
};

/** @type {(color: string, d: string) => SVGElement} */
export const fill = (color, d) => svg("path", { d, fill: color });
/** @type {(color: string, width: number, d: string) => SVGElement} */
export const line = (color, width, d) =>
  svg("path", { d, fill: "none", stroke: color, "stroke-width": width });
/** @type {(color: string, cx: number, cy: number, rx: number, ry?: number) => SVGElement} */
export const disc = (color, cx, cy, rx, ry = rx) => svg("ellipse", { cx, cy, rx, ry, fill: color });
/** @type {(x: number, y: number, turn: number, scale: number, ...parts: Child[]) => SVGElement} */
export const place = (x, y, turn, scale, ...parts) =>
  svg("g", { transform: `translate(${x} ${y})rotate(${turn})scale(${scale})` }, parts);
/** @type {(...parts: Child[]) => SVGElement} */
export const flip = (...parts) => svg("g", { transform: "scale(-1 1)" }, parts);
/** @type {(part: SVGElement) => SVGElement[]} */
export const pair = (part) => [part, flip(part.cloneNode(true))];
/** @type {(opacity: number, ...parts: Child[]) => SVGElement} */
export const faint = (opacity, ...parts) => svg("g", { opacity }, parts);

const JAWS = {
  oval: "M-13-4c0-17 26-17 26 0 1 12-4 21-11 21S-13 9-13-4",
  round: "M-13-4c0-17 26-17 26 0 6 13 0 22-12 22S-18 9-13-4",
  square: "M-13-4c0-17 26-17 26 0l1 13q-1 9-9 9h-7q-10-1-11-9z",
  long: "M-12-4c-1-17 25-17 25 0 0 10-3 24-10 24S-12 8-12-4",
};

const NOSES = {
  small: "M.5 2l2.7 4q-2.2 1.8-4.7.3z",
  broad: "M0 1q2 2 3.8 4.3 0 2.5-3.3 2.5T-3 5.5z",
  long: "M0-2l5.5 8.5q-3 1.8-6.5.7z",
};

// biome-ignore format: one cut a line
/** @satisfies {Record<string, [behind: string, over: string]>} */
const CUTS = {
  none: ["", ""],
  short: ["", "M-12 2c-7-12-2-22 8-22 8-4 21 2 17 17l-3-7q-9 3-18-1 0 7-4 13"],
  swept: ["", "M-12 2c-6-8-4-19 4-20 6-7 17-1 24-5q3 9-4 12-10 3-20 0 0 7-4 13"],
  spiky: ["", "M-12 2l-5-9-6-2 6-3-7-6 9 1-4-8 11 4 1-5 8 5q15 1 12 17l-4-7-3 3-4-3-5 3-5-1z"],
  sides: ["M-10-10c-10 0-9 15-2 16h24c6-2 7-15-2-16", ""],
  bob: ["M-18 14c-4-46 40-46 36 0q-18 5-36 0", "M-14 6c-5-33 32-32 28-8l-2-6H-9q0 8-5 14"],
  long: ["M-15-8c2-17 28-17 31 0 1 12 7 18 1 29q-17 6-35 0c-5-11 2-17 3-29", "M-13 7c-8-33 31-33 27-5Q7-5 4-12-1-5-10-3z"],
  bun: ["M-2-13a7 5.5 0 1 1 1 0", "M-13 2c-7-28 31-28 27-3Q6-5 3-12q-5 8-16 14"],
  curls: ["M-13 9a7 7 0 0 1-6-11 7 7 0 0 1 3-12 8 8 0 0 1 10-8 8 8 0 0 1 12 0 8 8 0 0 1 10 8 7 7 0 0 1 3 12 7 7 0 0 1-6 11", "M-13-1l-2-12L0-20l15 7-2 10q-4-1-4-6-4 2-7-2-4 4-8 1-1 7-7 9"],
  crop: ["", "M-12 0c-8-26 28-27 25-4l-3-7H-8z"],
  braids: ["M-12 2q-8 4-5 9-4 4-1 8-3 5 1 9 7-3 4-9 4-4 1-8zM12 2q8 4 5 9 4 4 1 8 3 5-1 9-7-3-4-9-4-4-1-8z", "M-14 5c-7-33 35-33 28-2Q5-4 2-12-3-3-14 5"],
};

// biome-ignore format: one beard a line
const BEARDS = {
  none: "",
  moustache: "M0 6.5c4-2 7 3 11-2 0 6-8 6-11 3.8-3 2.2-11 2.2-11-3.8 4 5 7 0 11 2",
  goatee: "M0 7.5q5-1 9 2.5-6 0-9-1-3 1-9 1 4-3.5 9-2.5M-3.5 14.8q4 1 8 0Q4 20 1 22.5q-4-3-4.5-7.7",
  short: "M-15 1q3 7 8 7 7-3 14 0 4-1 5-7 3 20-12 21Q-16 20-15 1",
  full: "M-15 1q3 7 8 7 7-3 14 0 4-1 5-7 7 13 1 21-4 8-13 9-11-1-15-9-4-8 0-21",
  long: "M-15 1q3 7 8 7 7-3 14 0 4-1 5-7 5 16-3 27-4 7 0 15C-8 40-19 22-15 1",
};

/** @type {(gaze: number, height: number, pupil: number) => Child} */
const openEye = (gaze, height, pupil) => [
  disc(WHITE, 0, 0, 3, height),
  disc(INK, gaze, 0, pupil),
  disc(WHITE, gaze + 0.6, -0.7, 0.5),
  line(INK, 0.8, `M-3.2 0Q0 ${-height * 1.9} 3.2 0`),
];

/** @satisfies {Record<string, (gaze: number) => Child>} */
const EYES = {
  open: (gaze) => openEye(gaze, 2.2, 1.9),
  wide: (gaze) => [disc(WHITE, 0, 0, 3.2), disc(INK, gaze, 0, 1.6)],
  narrow: (gaze) => [
    fill(WHITE, "M-3.3-.8a3.3 2.9 0 0 0 6.6 0"),
    fill(INK, `M${gaze * 1.3 - 1.7} -.8a1.7 2.3 0 0 0 3.4 0`),
    line(INK, 1.1, "M-3.4-.8h6.8"),
  ],
  glad: () => line(INK, 1.3, "M-2.8 1Q0-2.6 2.8 1"),
  shut: () => line(INK, 1.2, "M-3 0q3 3 6 0"),
  glowing: () => fill(WHITE, "M-3.8 0Q0-4.5 3.8 0 0 4-3.8 0"),
};

const BROWS = {
  calm: "M-8.5-4.5q3-1.8 5.5-.7M8.5-4.5q-3-1.8-5.5-.7",
  high: "M-8.5-5.5q3-3 5.5-1.5M8.5-5.5q-3-3-5.5-1.5",
  cross: "M-9-5.5l6.5 2.7M9-5.5L2.5-2.8",
  worried: "M-9-3.8q4-.5 6-3M9-3.8q-4-.5-6-3",
  cocked: "M-8.5-4l6 1M3-5.5q3-3.5 6-.8",
};

/** @satisfies {Record<string, () => Child>} */
const MOUTHS = {
  smile: () => line(WINE, 1.2, "M-3.5 10.5q3.8 3.5 7.5 0"),
  smirk: () => line(WINE, 1.2, "M-2.5 11.7q5 1 7.5-2.4"),
  flat: () => line(WINE, 1.2, "M-2.5 11.5h6"),
  frown: () => line(WINE, 1.2, "M-3 12.5q3.5-2.8 7 0"),
  lips: () => fill(WINE, "M-3.5 10.6l2.8-.6 1.2.4 1.2-.5L5 9.7q-3.8 6-8.5.9"),
  grin: () => [
    fill(WINE, "M-4.8 9.8q6 .8 10.6-1.2Q5 14.4 .6 14.4T-4.8 9.8"),
    fill(WHITE, "M-3.8 10.3q5 .6 8.7-.8Q4.5 12.6 .6 12.6t-4.4-2.3"),
  ],
  laugh: () => [fill(WINE, "M-4.5 9.3h10a5 6 0 0 1-10 0"), fill(WHITE, "M-3.7 9.3h8.4l-.7 2h-7z")],
  round: () => disc(WINE, 0.7, 12, 2, 2.4),
  roar: () => [
    fill(WINE, "M-5.5 18q-1-8 6-8t6 8q-6-2-12 0"),
    fill(WHITE, "M-4.3 12.6q4.8-4.4 9.6 0zM-4 17.5l.5-2h8l.5 2q-4.5-1.3-9 0"),
  ],
};

/**
 * @param {Head} looks
 * @param {Child[]} worn Drawn over it, such as a hat.
 * @returns {Child}
 */
export function head(looks, ...worn) {
  const { hair = INK, eyes = "open", gaze = 0.4 } = looks;
  const [lit, shaded] = SKINS[looks.skin];
  const [behind, over] = CUTS[looks.cut ?? "none"];
  const jaw = JAWS[looks.jaw ?? "oval"];
  const features = [
    faint(0.22, pair(disc("#e8453c", 7.5, 6, 3, 2.3))),
    looks.old && pair(line(shaded, 0.8, "M3.5 3.3q2.5 1.2 5-.3M5.5 8q2 2 1.8 5M0-10h5")),
    looks.mask,
    place(-5.5, 0, 0, 1, EYES[eyes](gaze)),
    place(5.5, 0, 0, 1, EYES[looks.rightEye ?? eyes](gaze)),
    line(hair, 1.6, BROWS[looks.brows ?? "calm"]),
    looks.beard && fill(hair, BEARDS[looks.beard]),
    MOUTHS[looks.mouth ?? "smile"](),
    fill(shaded, NOSES[looks.nose ?? "small"]),
  ];
  return [
    behind && fill(hair, behind),
    fill(shaded, "M-6.3 8H6.3v13q-6.3 8-12.6 0z"),
    looks.collar,
    disc(shaded, -13, 2.5, 2.8, 3.6),
    fill(shaded, jaw),
    svg("path", { d: jaw, fill: lit, transform: "matrix(.91 0 0 .98 1.2 -.3)" }),
    place(1.8, 0, 0, 1, features),
    over && fill(hair, over),
    worn,
  ];
}

/**
 * Make a square picture, which screen readers skip.
 * @param {string} className
 * @param {Child[]} parts
 * @returns {SVGElement}
 */
export function portrait(className, ...parts) {
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "xMidYMid slice" };
  const strokes = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg(`svg.${className}`, { ...frame, ...strokes, "aria-hidden": true }, parts);
}
