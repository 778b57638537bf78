/**
 * @file A half-length figure of each character, on a square of 100. A figure is listed from the
 * back: its backdrop, then the body and head about the head's middle, then its props and arms.
 */

/** @import { Child } from "../common/dom.js" */
/** @import { Tones } from "./people.js" */
/** @typedef {keyof typeof SKINS} Skin */
import { picture } from "../common/dom.js";
import {
  BROWN,
  CREAM,
  disc,
  faint,
  fill,
  flip,
  GINGER,
  GOLD,
  GREY,
  head,
  INK,
  line,
  pair,
  place,
  portrait,
  SKINS,
  WHITE,
  WINE,
} from "./people.js";

/** The first five are the walls and roofs of the districts. @type {Tones[]} */
// biome-ignore format: in the order of their names
const [YELLOW, BLUE, GREEN, RED, PURPLE, BLACK, TEAL, LEATHER, STEEL, ROSE, NAVY] = [
  ["#e3b231", "#b9851d"], ["#5b95d9", "#2f5fa3"], ["#59ad6c", "#2c7843"], ["#d24f47", "#9c302c"],
  ["#a47bd6", "#7045ab"], ["#40354d", INK], ["#238c8f", "#15616b"], ["#b06a36", "#7f4625"],
  ["#dbe2ea", "#93a1b5"], ["#c23f77", "#8a2557"], ["#34467f", "#222d58"],
];
const ORANGE = "#ee8f2f";

/** @type {(count: number, each: (at: number) => Child) => Child} */
const times = (count, each) => Array.from({ length: count }, (_, at) => each(at));
/** @type {(turn: number, ...parts: Child[]) => Child} */
const tilt = (turn, ...parts) => place(0, 0, turn, 1, parts);
/** @type {(color: string) => Child} */
const ground = (color) => fill(color, "M-1-1h102v102H-1z");
/** @type {(color: string, x: number, y: number) => Child} */
const rays = (color, x, y) =>
  times(12, (at) => place(x, y, at * 30, 1, fill(color, "M0 0l-14-110h28z")));
/** @type {(color: string, x: number, y: number, scale: number) => Child} */
const spark = (color, x, y, scale) =>
  place(x, y, 0, scale, fill(color, "M0-4Q.6-.6 4 0 .6.6 0 4-.6.6-4 0-.6-.6 0-4"));
/** @type {(color: string) => Child} */
const skyline = (color) =>
  fill(color, "M0 100V58l6-8 6 8v6h5V46l4-10 4 10v38h48V56l7-8 7 8v4h3V42h3v3h3v-3h4v58z");
/** @type {(x: number, y: number, radius?: number) => Child} */
const coin = (x, y, radius = 3.5) => [
  disc(YELLOW[1], x, y, radius),
  disc(GOLD, x + 0.3, y - 0.3, radius - 0.6),
  line(YELLOW[1], 0.9, `M${x + 0.3} ${y - 1.3}v2`),
];
/** @type {(color: string, d: string) => Child} */
const sided = (color, d) => pair(fill(color, d));
/** Mirror the right half of a shape, and shade the left. @type {(tones: Tones, d: string) => Child} */
const solid = ([lit, shaded], d) => [flip(fill(shaded, d)), place(-0.2, 0, 0, 1, fill(lit, d))];

/** Its right side has an upper arm that reaches out. @type {(tones: Tones, half?: number) => Child} */
const torso = ([lit, shaded], half = 28) => [
  fill(
    lit,
    `M-6 16Q-10 21 ${10 - half} 24T${-half - 1} 42L${-half - 5} 80H${half + 18}L${half + 4} 38Q${half} 27 ${half - 10} 24T6 16z`,
  ),
  fill(
    shaded,
    `M${10 - half} 24Q${-half} 27 ${-half - 1} 42L${-half - 5} 80h18Q${15 - half} 44 ${10 - half} 24`,
  ),
];
/** @type {(color: string) => Child} */
const ruff = (color) =>
  times(7, (at) => disc(color, at * 4.6 - 13.5, 22 - (at - 3) ** 2 / 2, 4, 4.6));
/** @type {(color: string) => Child} */
const pearls = (color) =>
  times(9, (at) => disc(color, at * 2.8 - 11, 31 - (at - 4) ** 2 / 1.9, 1.5));
const spectacles = () => place(1.8, 0, 0, 1, pair(line(INK, 1, "M0-.5h.8a4.8 4.8 0 1 1 0 .6")));
const crown = () => [
  fill(GOLD, "M-14 0l-3-15 8 7 4-10 5 9 5-9 4 10 8-7-3 15Q0-3-14 0"),
  line(YELLOW[1], 2.6, "M-13-1q13-3 26 0"),
  disc(RED[0], 0, -5.5, 1.8),
];

/** A right hand, whose wrist is below it. @satisfies {Record<string, (tones: Tones) => Child>} */
const HANDS = {
  fist: ([lit, shaded]) => [
    line(lit, 7, "M-1.5-2h3v4h-3z"),
    line(shaded, 0.7, "M-4.6-1.8h4M-4.8.6h4.2M-4.4 3h3.8"),
    line(lit, 3, "M3-2l-2-3.5"),
  ],
  open: ([lit]) => [
    disc(lit, 0, 1, 4.6, 5.4),
    line(lit, 2.4, "M-3 0l-2.4-7M-1-1l-.8-8.5M1.3-1l.8-8M3.2 1l2.3-7M-2 4l-5.5-3.5"),
  ],
  cupped: ([lit, shaded]) => [
    fill(lit, "M-3.5 7q-7-2-9.5-8.5 1-2 3-.5l3.5 1.5h7q2-3.5 4.5-3 1 1-.5 3Q5 4 3.5 7z"),
    line(shaded, 0.7, "M-6 1.8q3 1.5 6 .5"),
  ],
  hushing: () => [
    line(CREAM, 6, "M-1 0h3v3h-3z"),
    line(CREAM, 2.6, "M-2.8 0v-10M-2 3l-3.6-3"),
    line("#cdb184", 0.7, "M0-.6h4.6M0 2h4.6"),
  ],
};

/**
 * Draw a forearm that rises to a hand at a point. A hand on the left is mirrored.
 * @type {(x: number, y: number, turn: number, hand: keyof typeof HANDS, skin: Skin, sleeve: string, cuff?: string) => Child}
 */
const arm = (x, y, turn, hand, skin, sleeve, cuff = WHITE) => {
  const drawn = HANDS[hand](SKINS[skin]);
  const forearm = [
    fill(sleeve, "M-5 7H5q6 16 4 40H-9q-2-24 4-40"),
    line(cuff, 3.2, "M-4.2 7.5h8.4"),
  ];
  return place(x, y, turn, 1.1, x < 50 ? flip(drawn) : drawn, forearm);
};

// biome-ignore format: a figure stays short enough to read whole
/** @type {Record<string, () => Child>} */
const FIGURES = {
  Assassin: () => [
    ground("#8f2336"), disc("#f3b9a0", 56, 38, 34), skyline("#64182c"),
    place(42, 44, 6, 1.12, torso(BLACK),
      fill(INK, "M5-31C-14-26-27 0-20 17L0 30l20-13C25 2 18-18 5-31"),
      head({ skin: "tan", eyes: "narrow", gaze: 1, brows: "cross" },
        fill(RED[1], "M-14 3Q2 7 3 3l11 1q1 12-11 24Q-14 18-14 3"),
        fill(WINE, "M-14 4Q-4 14 11 12-2 18-12 12z"),
        fill(BLACK[0], "M5-31C-12-26-24-2-19 16l17 14Q-19 8-11-4 0-8 3-14q4 6 10 9 5 12-6 33l12-12C23 0 17-18 5-31")),
      fill(BROWN, "M18 24l6 3-36 36h-9z")),
    place(80, 72, 10, 1, solid([WHITE, STEEL[1]], "M0-50q6 16 4 42H0z"),
      line(GOLD, 3, "M-8-10q8 4 16 0M0-8v17")),
    arm(80, 73, -8, "fist", "tan", INK, RED[0]),
  ],
  Witch: () => [
    ground("#1c4547"), disc("#c9dd7a", 48, 44, 37),
    place(43, 50, -4, 1.02, torso(BLACK),
      fill(PURPLE[1], "M-8 17Q-26 22-31 38l8-2 1 8 7-3 3 8 6-3 8 9 6-10 6 2 2-8 7 2 1-8 7 1Q24 21 8 17z"),
      sided("#8d8899", "M10-10q10 8 15 18l-5-1 7 13-7-2 2 12Q8 22 10-10"),
      head({ skin: "pale", hair: "#8d8899", cut: "bun", jaw: "long", nose: "long", old: true,
        rightEye: "narrow", gaze: 1, brows: "cross", mouth: "grin" },
        disc(BROWN, 8, 15, 0.8),
        fill(INK, "M-14-12q7-12 8-27 10-11 27 2-11-3-13 3 1 12 6 22 13 0 21 6Q0-13-36 0q7-9 22-12"),
        line(PURPLE[0], 3.4, "M-11-15q11-3 22-1"))),
    fill("#7fe08a", "M82 77c-14-2-10-14-5-19 0 4 2 5 3 5-2-8 2-13 8-16-3 9 6 13 5 21q-2 9-11 9"),
    fill("#f1ffd0", "M82 76q-7-4 2-13 7 11-2 13"),
    spark("#7fe08a", 92, 36, 1), arm(84, 81, 8, "cupped", "pale", INK, PURPLE[0]),
  ],
  Magistrate: () => [
    ground("#5f7f9c"), times(4, (at) => fill("#86a3b8", `M${at * 25 + 3} 100V14a9.5 9.5 0 0 1 19 0v86z`)),
    place(50, 37, 0, 1.08, torso(BLACK, 30), sided(WINE, "M9 20l9 3 2 50h-9z"),
      pair(line("#d9d3d6", 11, "M0-16Q17-16 17 4v20")),
      times(5, (at) => pair(disc(WHITE, 16 + at * 0.6, at * 7 - 4, 5, 3.3))),
      head({ skin: "dark", nose: "broad", eyes: "narrow", gaze: 0, brows: "cocked", mouth: "lips",
        collar: sided(WHITE, "M0 19h6l1 18H1z") },
        fill(WHITE, "M-15-5c-3-22 33-22 30 0Q8-12 0-11-8-12-15-5"))),
    place(16, 70, -4, 1, line(INK, 3, "M0 8v-28"), fill("#4a2a1c", "M-10-30h20v12h-20z"),
      line(GOLD, 2, "M-6-29.5v11M6-29.5v11")),
    arm(16, 71, -8, "fist", "dark", INK),
    place(77, 79, 6, 1, fill(CREAM, "M-12-15h24v40h-24z"), line(WHITE, 5, "M-13-15h26"),
      line(BROWN, 1.2, "M-7-8H7M-7-4H7M-7 0h9"), fill(RED[1], "M-3 9l-3 11 6-3 6 3-3-11z"),
      disc(RED[0], 0, 9, 5)),
    arm(91, 84, -10, "fist", "dark", INK),
  ],
  Thief: () => [
    ground("#2d4a7c"), disc("#86abd4", 58, 40, 33), skyline("#1e3259"),
    fill("#d9b47c", "M34 62C30 28 0 30-2 58c-2 24 24 30 36 4"),
    fill("#b68c54", "M34 62Q10 74-2 52c-4 30 24 36 36 10"),
    line(BROWN, 1, "M9 47l7-3M11 44l1 4M14 43l1 4"),
    place(53, 42, 9, 1.08, torso(LEATHER, 24), fill(CREAM, "M-7 20L3 62 9 20z"),
      head({ skin: "pink", hair: GINGER, cut: "spiky", gaze: -1.1, brows: "high", mouth: "grin",
        collar: fill(INK, "M-10 15h20l1 8-9 9-13-8z"),
        mask: fill(INK, "M-15-4Q0-7 12-4.5q2 9-5 9L0 2q-13 7-15-6l-10 7 1-6-4-4z") })),
    line("#d9b47c", 6, "M27 58l9 14"), arm(36, 74, 25, "fist", "pink", LEATHER[1], INK),
    line(CREAM, 0.8, "M83 62v5M88 61v4"), coin(86, 52, 6.5), spark(WHITE, 92, 43, 1.1),
    arm(88, 75, 8, "cupped", "pink", LEATHER[1], INK),
  ],
  Spy: () => [
    ground("#33485a"), fill("#f2c877", "M25 56a32 32 0 1 1 50 0l22 45H3z"),
    place(50, 44, 0, 1.1, torso(TEAL, 23), tilt(-7,
      head({ skin: "brown", cut: "bob", eyes: "narrow", gaze: -1.2, brows: "cocked",
        mouth: "lips" },
        fill(TEAL[1], "M-14-11l2-15q12-5 24 0l2 15q12 0 18 5Q0-11-32-3q6-7 18-8"),
        line(INK, 3.5, "M-12-13.5q12-2 24 0"))),
      fill(TEAL[1], "M-24 7l15 10 9 15-16-4zM25 5L11 17 0 32l17-4z")),
    arm(58.5, 66, -6, "hushing", "brown", "#104b55", INK),
  ],
  Blackmailer: () => [
    ground("#dd7f8c"), sided(WINE, "M0 0h26Q22 40 0 56z"), fill(WINE, "M101 0H80q3 26 21 38z"),
    place(42, 44, 0, 1.08, torso(BLACK, 25),
      fill(SKINS.pale[1], "M-6 15q-2 6-10 8Q0 43 16 23q-8-2-10-8z"), pearls(WHITE), tilt(8,
      head({ skin: "pale", hair: "#8a2f22", cut: "curls", eyes: "narrow", gaze: 1, brows: "cocked",
        mouth: "lips" },
        disc(INK, 9, 8, 0.7), fill(WHITE, "M0-20C-6-38-26-38-30-20q12-8 22 4z"),
        place(2, -16, 10, 1, disc(INK, 0, 0, 25, 5.5), disc(INK, 0, -3, 13, 8)),
        disc(ROSE[0], -7, -20, 3.4)))),
    place(78, 62, 12, 1, fill(WHITE, "M-16-11h32v22h-32z"), fill("#ecd9b4", "M-16-11h32L0 3z"),
      disc(RED[1], 0, 2, 4.4), disc(RED[0], 0, 2, 2.6)),
    arm(79, 77, -6, "fist", "pale", INK, ROSE[0]),
  ],
  Magician: () => [
    ground("#7a4bb3"), rays("#9065c7", 50, 48),
    place(46, 45, -5, 1.04, fill(ROSE[0], "M0 30L-22 8q0 8 4 16-14 6-24 52h84Q32 30 18 24q4-8 4-16z"),
      torso(BLACK, 23), fill(WHITE, "M-8 19L0 56l8-37z"),
      head({ skin: "brown", cut: "short", jaw: "long", beard: "moustache", rightEye: "glad",
        brows: "high", mouth: "grin", collar: sided(GOLD, "M0 26l7-4v8z") },
        fill(INK, "M-12-14l-3-22q15-5 30 0l-3 22q13-3 10 2-3 3-22 3t-22-3q-3-5 10-2"),
        line(ROSE[0], 4, "M-10.5-16h21"))),
    [YELLOW, BLUE, GREEN, RED].map(([lit], at) => place(77, 80, at * 21 - 30, 1,
      fill(CREAM, "M-7-29H7v22H-7z"), fill(WHITE, "M-6-29H7v22H-6z"),
      fill(lit, "M-1-27l4 6-4 6-4-6z"))),
    arm(77, 78, -10, "fist", "brown", INK), line(WHITE, 2.2, "M18 82L10 50"),
    arm(17, 78, -12, "fist", "brown", INK), spark(GOLD, 9, 44, 1.8), spark(GOLD, 84, 26, 1.3),
    spark(WHITE, 16, 24, 0.8),
  ],
  Wizard: () => [
    ground("#283270"), disc("#384590", 80, 24, 38), disc("#5868bb", 80, 24, 19),
    spark(CREAM, 10, 34, 0.9), spark(CREAM, 58, 8, 0.6), spark(CREAM, 8, 58, 0.5),
    place(41, 47, 0, 1.05, torso(PURPLE, 29), spark(GOLD, -21, 42, 1), spark(GOLD, 19, 36, 0.8),
      head({ skin: "dark", hair: WHITE, cut: "sides", beard: "long", nose: "broad", old: true,
        gaze: 1, brows: "cocked" }, place(2, 7.5, 0, 1, sided("#d9d3d6", "M0 0q8-2 12 8Q4 7 0 2z")),
        fill(PURPLE[1], "M-15-9q4-14 3-23-7-2-13 5 2-19 18-14Q8-34 15-9z"),
        line(GOLD, 3.6, "M-14-9q14-4 28 0"), fill(GOLD, "M0-29a6 6 0 1 0 6 9q-8 1-6-9"))),
    line(LEATHER[0], 3.6, "M83 100L81 38c-13-4-13-20-5-25"), disc("#a5ecf2", 81, 25, 8),
    spark(WHITE, 81, 25, 3.4), arm(82, 68, 14, "fist", "dark", PURPLE[1], GOLD),
  ],
  Seer: () => [
    ground("#16505e"), fill("#23757f", "M-4 36Q50-28 104 36 50 96-4 36"),
    disc("#6cc4bb", 50, 34, 29),
    place(50, 35, 0, 1.05, fill(ROSE[1], "M0-23c24 0 18 30 34 60v40h-68V37c16-30 10-60 34-60"),
      torso(PURPLE, 18),
      head({ skin: "tan", cut: "long", eyes: "glowing", brows: "high", mouth: "lips" },
        fill(ROSE[0], "M-17 8c-8-40 42-40 34 0Q13-10 1-13-12-10-17 8"),
        line(GOLD, 1.2, "M-12-6q13-10 25 0"), disc(GOLD, 1.6, -8.5, 2),
        pair(line(GOLD, 1.2, "M14 9a3 3 0 1 0 .1 0")))),
    faint(0.3, disc(WHITE, 50, 80, 22)), fill(GOLD, "M41 92h18l5 9H36z"),
    disc("#a5ecf2", 50, 79, 16), fill("#6cc9dd", "M35 74a16 16 0 0 0 26 17Q40 92 35 74"),
    spark(WHITE, 53, 76, 2.2),
    arm(25, 78, 24, "open", "tan", ROSE[0], GOLD), arm(75, 78, -24, "open", "tan", ROSE[0], GOLD),
  ],
  King: () => [
    ground("#222d58"), fill("#3d5499", "M14 100V38a36 36 0 0 1 72 0v62z"),
    place(46, 42, -3, 1.12, torso(YELLOW, 35),
      fill(WHITE, "M-8 15q-22 3-25 15 14 9 28 5v33H5V35q14 4 28-5-3-12-25-15z"),
      pair(line(INK, 1.6, "M19 23v2M25 28v2M16 30v2M0 39v2M0 48v2")),
      head({ skin: "pink", hair: GINGER, cut: "sides", jaw: "round", beard: "full", nose: "broad",
        eyes: "glad", brows: "high", mouth: "laugh" }, place(0, -9.5, -5, 1.1, crown()))),
    line(GOLD, 3, "M82 98l5-54"), disc(GOLD, 87, 42, 5.5), spark(GOLD, 88, 33, 1.4),
    disc(BLUE[1], 87, 42, 2.2), arm(84, 78, -4, "fist", "pink", YELLOW[1]),
  ],
  Patrician: () => [
    ground("#3f7f95"), [4, 78].map((x) => [fill("#cfe2df", `M${x} 8h18v5h-2v87H${x + 2}V13h-2z`),
      line("#9fc2c5", 1.4, `M${x + 6} 17v83M${x + 12} 17v83`)]), fill("#cfe2df", "M0 0h100v6H0z"),
    place(47, 38, 0, 1.12, torso([WHITE, "#e2d5bd"]),
      fill(YELLOW[0], "M10 19q18 3 20 20l4 36h-66V58Q2 48 10 19"),
      line(YELLOW[1], 1.6, "M17 26Q10 52-18 60M24 32q-4 20-20 30"), disc(WINE, 15, 25, 3), tilt(-11,
      head({ skin: "tan", hair: "#e4e0e4", cut: "bun", jaw: "long", nose: "long", old: true,
        eyes: "narrow", gaze: 0.6, brows: "high", mouth: "smirk" },
        times(4, (at) => pair(place(14.5 - at * at * 0.9, -4 - at * 3.8, -at * 20, 1,
          fill(GOLD, "M0 2q-5-3-3-8 3 2 3 6 1-5 5-5 1 5-5 7"))))))),
    fill(GREEN[1], "M82 64q0-9 10-8-1 8-10 8"),
    [[74, 74], [80, 74], [86, 74], [77, 69], [83, 69],
      [80, 64.5]].map(([x, y]) => [disc(PURPLE[1], x, y, 3.4), disc(PURPLE[0], x + 1, y - 1, 1)]),
    fill(WINE, "M67 75h27q-3 6-13.5 6T67 75"), arm(84, 83, -4, "cupped", "tan", YELLOW[1]),
  ],
  Emperor: () => [
    ground("#8c2438"), rays("#a8363f", 42, 40), disc("#e58a55", 42, 40, 28),
    place(42, 45, 0, 1.06, fill(YELLOW[1], "M-22 4L0 24 22 4l-2 22h-40z"), torso(YELLOW, 31),
      sided(GOLD, "M6 19l28 3q2 8-6 12L0 44V24z"), line(WINE, 2.4, "M-25 29L0 39l25-10"),
      disc(TEAL[0], 0, 39, 3.4),
      head({ skin: "dark", cut: "crop", jaw: "square", beard: "goatee", nose: "broad", gaze: 1,
        brows: "cocked", mouth: "flat" },
        fill(NAVY[1], "M-13-10c-14-28 40-28 26 0z"),
        pair(line(GOLD, 2.6, "M13-11C23-28 6-33 0-30v19")), line(GOLD, 5, "M-13-10q13-3 26 0"),
        disc(GOLD, 0, -35, 3.2), disc(TEAL[0], 0, -11.5, 2))),
    place(81, 70, 0, 0.85, crown()), line(NAVY[1], 7, "M68 73h26"),
    arm(84, 79, 0, "cupped", "dark", YELLOW[1], WINE),
  ],
  Bishop: () => [
    ground("#7a5a8c"), fill("#fbeec2", "M14 100V46Q14 12 44-4q30 16 30 50v54z"),
    place(44, 49, 0, 1.04, torso(BLUE, 30), fill(WHITE, "M-8 18H8v60H-8z"),
      pair(line(GOLD, 5, "M11 22q-2 20 0 50")),
      head({ skin: "brown", hair: "#e4e0e4", cut: "sides", beard: "short", old: true, nose: "broad",
        eyes: "shut", collar: fill(BLUE[1], "M-9 16H9v9q-9 5-18 0z") },
        solid(BLUE, "M0-45q22 16 14 37Q7-10 0-10z"),
        line(GOLD, 3, "M-13-9q13-3 26 0M0-34v16M-5.5-28h11"))),
    line(GOLD, 3.2, "M84 100V40c0-8-7-10-7-19 0-13 19-13 19-1 0 9-12 9-12 2 0-4 5-4 5-1"),
    disc(BLUE[0], 84, 42, 3.4), arm(84, 73, 10, "fist", "brown", BLUE[1]),
    arm(18, 74, -10, "open", "brown", BLUE[1]),
  ],
  Abbot: () => [
    ground("#dcb784"), times(7, (at) => place(50, 44, at * 30 - 90, 1,
      fill("#c49863", "M-9-39h18l3-11h-24z"))), fill("#6f8f5a", "M13 100V44a37 37 0 0 1 74 0v56z"),
    place(48, 37, 0, 1.18, torso(BLUE, 34), disc(BLUE[1], 0, 18, 23, 12), tilt(8,
      head({ skin: "pink", hair: BROWN, cut: "sides", jaw: "round", nose: "broad", eyes: "narrow",
        gaze: -0.8, brows: "high",
        collar: [disc(BLUE[1], 0, 22, 12, 6), disc(SKINS.pink[1], 1, 15, 11, 7)] },
        fill(SKINS.pink[0], "M-12.5-11a12.5 9.5 0 0 1 25 0z"),
        fill(BROWN, "M-15-5l2-7q13-5 26 0l2 7-5-4-3 1-4-2-4 2-4-2-4 2z")))),
    coin(42, 77, 4.5), coin(58, 77, 4.5), coin(50, 74, 5),
    fill(LEATHER[1], "M31 79h38c-2 20-36 20-38 0"), line(LEATHER[0], 3, "M31 79.5h38"),
    arm(31, 88, 55, "fist", "pink", BLUE[1], CREAM),
    arm(69, 88, -55, "fist", "pink", BLUE[1], CREAM),
  ],
  Cardinal: () => [
    ground("#5c2c4d"), disc("#d9806f", 50, 42, 38),
    times(6, (at) => place(50, 42, at * 30, 1, line("#b45f60", 1.4, "M-37 0h74"))),
    place(45, 39, 0, 1.08, torso(BLUE, 24),
      fill(BLUE[1], "M-7 17q-20 5-22 27 29 10 58 0Q27 22 7 17z"), line(GOLD, 1, "M-8 21l8 14 8-14"),
      line(GOLD, 2.4, "M0 35v10M-3.5 38.5h7"), tilt(-5,
      pair(line(GOLD, 1, "M24-10v20")), sided(GOLD, "M24 5l4 11h-8z"),
      head({ skin: "pale", hair: "#57505e", cut: "sides", jaw: "long", nose: "long",
        beard: "goatee", old: true, eyes: "narrow", gaze: 1, brows: "cocked", mouth: "smirk",
        collar: fill(WHITE, "M-7 16H7v9H-7z") },
        disc(BLUE[1], 0, -13, 32, 5), fill(BLUE[0], "M-13-15a13 11 0 0 1 26 0q-13 3-26 0")))),
    place(83, 66, 0, 1, solid([GOLD, YELLOW[1]], "M0-12h9q1 12-7 15v13l6 4H0z"),
      disc(WINE, 0, -12, 9, 2)), arm(83, 77, -6, "fist", "pale", BLUE[0]),
  ],
  Merchant: () => [
    ground("#f8dc9c"), times(7, (at) => fill(at % 2 ? WHITE : "#d9744f", `M${at * 14.3} 0h14.4v10a7.2 7.2 0 0 1-14.4 0z`)),
    place(36, 46, -3, 1.08, torso(GREEN, 29), fill(WHITE, "M-12 21Q0 46 12 21L0 16z"), pearls(GOLD),
      tilt(6,
      head({ skin: "dark", cut: "long", nose: "broad", gaze: 1, brows: "calm", mouth: "grin" },
        fill(GREEN[0], "M-14-14c-8-16 32-18 29-2z"), line(GREEN[1], 7, "M-17-11q16-7 33-3"),
        fill(WHITE, "M-9-14q-18 0-21-15 17 0 21 15"), disc(GOLD, -9, -13.5, 2.8),
        line(GOLD, 1.4, "M-14 6a3 3 0 1 0 .1 0")))),
    place(76, 44, 0, 1, line(BROWN, 2.4, "M0-6v42M-14 3L14-3"), disc(GOLD, 0, -7, 2.8),
      line(BROWN, 0.8, "M-21 21l7-18 7 18M7 15l7-18 7 18"), coin(-14, 19, 4),
      disc(RED[0], 14, 13, 3), fill(YELLOW[1], "M-23 21a9 6 0 0 0 18 0zM5 15a9 6 0 0 0 18 0z")),
    arm(76, 81, -4, "fist", "dark", GREEN[1]),
  ],
  Alchemist: () => [
    ground("#4d3560"), disc("#744a60", 77, 54, 42), disc("#b87243", 77, 54, 24),
    place(37, 43, 5, 1.08, torso([CREAM, "#d6bd8a"], 26),
      fill(LEATHER[1], "M-14 22h4v12h20V22h4l3 56h-34z"),
      times(8, (at) => tilt(at * 33 - 118, disc("#d9d3d6", 0, -18, 8))),
      head({ skin: "tan", hair: GREY, cut: "bun", jaw: "round", old: true, eyes: "wide", gaze: 1.2,
        brows: "high", mouth: "laugh", mask: faint(0.25, disc(INK, -8, 8, 4, 2.4)) },
        line(BROWN, 3, "M-13-10q13-5 25-2"),
        [-4, 7].map((x) => [disc(YELLOW[1], x, -13.5, 5.2), disc("#a5ecf2", x, -13.5, 3.4)]))),
    fill("#d7f0ee", "M73 38h9v12a14 14 0 1 1-9 0z"), line(WHITE, 2.6, "M72 38h11"),
    fill(GOLD, "M65.7 61q6-3 12 0t11.6 0a12 12 0 1 1-23.6 0"), disc(WHITE, 73, 67, 1.6),
    coin(79, 29, 4), coin(87, 19, 5), disc(GOLD, 75, 17, 2), spark(WHITE, 92, 33, 1),
    arm(81, 79, -4, "cupped", "tan", "#d6bd8a", LEATHER[1]),
  ],
  Trader: () => [
    ground("#e07a4c"), disc("#f9c873", 82, 44, 20), fill("#b8553a", "M0 62q24-14 50 0t50-10v49H0z"),
    fill(LEATHER[1], "M5 100V52q0-8 8-8h29v56z"), line(CREAM, 2, "M6 60h22M6 74h16"),
    place(17, 42, -14, 1, line(WINE, 12, "M-11 0h26"), line(GOLD, 1.6, "M0-5.5v11M6-5.5v11"),
      disc(ROSE[0], -12, 0, 5.5), disc(WINE, -12, 0, 2)),
    place(49, 42, 4, 1.06, torso(GREEN, 27), line(BROWN, 4, "M-16 25q5 14 2 40"),
      head({ skin: "brown", cut: "crop", beard: "short", nose: "long", eyes: "glad", mouth: "grin",
        collar: fill(CREAM, "M-11 15h22l2 9q-7 8-14 6l-3 16-6-2 1-16z") },
        fill(CREAM, "M-13-13c0-17 26-17 26 0q11 0 17 7Q0-13-30-5q6-8 17-8"),
        line(GREEN[1], 3.4, "M-11.5-14.5q11.5-2 23 0"))),
    place(81, 68, 8, 1, pair(line(LEATHER[1], 2, "M4-15q9 0 6 10")),
      solid(["#3fb0b5", TEAL[1]], "M0-20h6l-2 7C16-7 12 8 5 13H0z"),
      line(CREAM, 1.6, "M-9-1l3-3 3 3 3-3 3 3 3-3 3 3")),
    arm(83, 84, 0, "cupped", "brown", GREEN[1], CREAM),
  ],
  Architect: () => [
    ground("#2f6c96"), times(8, (at) => line("#4b86ad", 0.6, `M${at * 13 + 4} 0v100M0 ${at * 13 + 4}h100`)),
    line("#9cc8e0", 0.9, "M58 60V32a19 19 0 0 1 38 0v28M77 13V5"),
    place(38, 41, 0, 1.08, torso([ORANGE, "#c2681f"], 26),
      fill(WHITE, "M-8 17l-4 8 8 5 4-5 4 5 8-5-4-8z"), tilt(6, line(GOLD, 2, "M-16-27L9-19"),
      head({ skin: "tan", hair: "#3c2420", cut: "bun", gaze: 1.1, brows: "cocked",
        mouth: "lips" }))),
    place(78, 74, 0, 1, fill(CREAM, "M-15 0v-20h8v-12H7v12h8V0z"),
      fill(RED[0], "M-9-32L0-46l9 14zM-17-20l6-9 6 9zM5-20l6-9 6 9z"),
      fill(BROWN, "M-3.5 0v-7a3.5 3.5 0 0 1 7 0v7zM-1.5-27h3v6h-3z"),
      line(WHITE, 2.4, "M-17 1h34")),
    arm(81, 79, -4, "cupped", "tan", "#c2681f"), fill(WHITE, "M12 47L2 77l12-22 5 28 2-3-4-33z"),
    line(GOLD, 1.2, "M14.5 48v-7M4 61q9 7 19 1"), disc(GOLD, 14.5, 48, 3.4),
    arm(19, 81, -8, "fist", "tan", "#c2681f"),
  ],
  Navigator: () => [
    ground("#b4e0e6"), disc(CREAM, 84, 66, 15),
    fill(TEAL[0], "M0 68q6 5 12.5 0 6 5 12.5 0h50q6 5 12.5 0 6 5 12.5 0v33H0z"),
    line(WHITE, 1.2, "M72 14q4-3 6 1 2-4 6-1M86 22q3-2 4 1 2-3 5-1"),
    place(37, 45, -5, 1.08, fill("#4a241c", "M-8-10C-26-6-20 6-35 8q7 6 13 3-2 7-9 9 18 5 27-8z"),
      torso(NAVY, 26), fill(WHITE, "M-8 18L0 58l8-40z"),
      pair(line(GOLD, 2, "M10 22L3 58M18 25l7 4")),
      head({ skin: "brown", hair: "#4a241c", cut: "short", eyes: "glad", mouth: "grin",
        collar: fill(RED[0], "M-7 17H8L2 26l5 9-8-2z") },
        fill(NAVY[1], "M-27-10l13-8q14-17 28 0l13-8Q20-8 3-8-14-4-27-10"),
        line(GOLD, 1.5, "M-26-10q14-12 29 0 6-14 23-15"),
        line(GOLD, 1.2, "M-13.5 6a2.6 2.6 0 1 0 .1 0"))),
    place(45, 44.5, -8, 1, fill(YELLOW[1], "M-2-3h16v6H-2z"), fill(GOLD, "M12-4h17v8H12z"),
      fill(BROWN, "M27-5.5h19v11H27z"), line(GOLD, 3, "M46-5.5v11")),
    line(NAVY[0], 13, "M60 77l21 5"), fill(NAVY[1], "M66 52l10-3q12 22 11 34-4 9-12 2z"),
    place(68.5, 43.5, -18, 1.1, HANDS.fist(SKINS.brown), line(GOLD, 3.2, "M-4.2 7.5h8.4")),
  ],
  Scholar: () => [
    ground("#54342a"), times(3, (row) => times(12, (at) => fill(["#8a4a36", "#9c7440", "#4f6660", "#70405a"][(at * at + row + at * 2 + (at >> 1)) % 4], `M${at * 8.4} ${row * 26 + 23}h7v-${15 + ((at * 5 + row) % 3) * 2.5}h-7z`))),
    disc("#f3cf8a", 50, 40, 30),
    place(50, 40, 0, 1.1, torso(TEAL, 26), tilt(-6,
      head({ skin: "pale", cut: "bob", jaw: "round", gaze: 0, brows: "high", mouth: "round",
        collar: sided(WHITE, "M0 22l7-5 5 6-7 6z") },
        spectacles(), fill(NAVY[1], "M-14-11v-8h28v8q-14-4-28 0"),
        fill(NAVY[0], "M-24-20L0-28l24 8L0-14z"), line(GOLD, 1.4, "M0-21l20 2v10"),
        disc(GOLD, 20, -7, 1.8, 3)))),
    place(50, 78, 0, 1, sided(WHITE, "M0 0q10-11 26-10v20H0z"),
      solid([RED[0], RED[1]], "M0 2l29-9v30H0z"), pair(line(GOLD, 1.2, "M8 7l14-4.5M8 12l14-4.5"))),
    arm(21, 86, 20, "fist", "pale", TEAL[1]), arm(79, 86, -20, "fist", "pale", TEAL[1]),
  ],
  Warlord: () => [
    ground("#5a2028"), fill("#d9622b", "M0 100V30q8 6 9 16 9-14 4-32 14 8 17 20Q46 20 44 2q20 12 20 32 10-8 10-22 14 14 12 32 10-4 14-16v72z"),
    skyline("#f4a93c"),
    place(43, 43, 3, 1.12, torso(RED, 34), line(INK, 4, "M-22 28l40 34"),
      sided(STEEL[1], "M15 19q22-3 23 20-17 1-23-20"), sided(STEEL[0], "M24 22l10-9-2 14z"),
      head({ skin: "pink", jaw: "square", beard: "full", nose: "broad", gaze: 0, brows: "cross",
        mouth: "roar" },
        pair(fill(CREAM, "M11-19q10-1 9-15 10 18-6 24z")),
        place(1, 0, 0, 1, solid(STEEL, "M0-24q15 3 15 18l1 15-5-3V-6L2-4.5V3H0z")),
        line(GOLD, 2, "M-13-9h28"))),
    place(86, 78, 3, 0.95, line(BROWN, 3.6, "M0 30v-82"),
      fill(STEEL[1], "M3-46h-6q-6 0-10-7-10 16 0 31 3-11 10-12h6l9-6z"),
      fill(WHITE, "M-13-53q-10 16 0 31-5-15 0-31")), arm(86, 78, 0, "fist", "pink", RED[1], INK),
  ],
  Marshal: () => [
    ground("#f1dcae"), fill("#cdb184", "M0 100V56h8v6h8v-6h8v6h52v-6h8v6h8v-6h8v44z"),
    fill(RED[0], "M16 7c24-9 44 8 80-2L84 19l13 12C62 42 40 22 16 32z"),
    line(GOLD, 2.4, "M18 12c22-8 40 6 66 1"), line(BROWN, 2.8, "M15 100V7"),
    spark(YELLOW[1], 15, 5, 1.4),
    place(56, 46, 0, 1.06, flip(torso(RED, 28), fill(STEEL[0], "M-7 16H7l9 11Q0 42-16 27z"),
      pair(line(GOLD, 5, "M18 25l10 4")), pair(line(GOLD, 1.4, "M22 28v7M25.5 29v7M29 30v7")),
      fill(WHITE, "M-19 28l4-3 38 34h-9z"), tilt(-5,
      head({ skin: "dark", hair: INK, cut: "braids", nose: "broad", gaze: 1, brows: "cross",
        mouth: "lips" },
        solid(STEEL, "M0-25q14 1 15 13l10-3Q19-3 0-8z"), line(GOLD, 2, "M0-24v14"))))),
    arm(15, 68, -18, "fist", "dark", RED[1], STEEL[0]),
  ],
  Diplomat: () => [
    ground("#2f6f6b"), disc("#9fd0bd", 50, 44, 37),
    fill("#6fb19f", "M22 22q12-2 12 8t-8 14q4 10-6 14-12-18 2-36M66 14q16 8 20 24-8 4-12-4-12-4-8-20"),
    place(48, 38, 0, 1.08, torso(RED, 27), fill(GOLD, "M-20 24l7-2 34 38h-10z"),
      spark(WHITE, 12, 35, 1.2), tilt(9,
      head({ skin: "tan", hair: "#57505e", cut: "swept", beard: "moustache", eyes: "shut",
        brows: "high", mouth: "smile", collar: ruff(WHITE) }))),
    arm(84, 78, -4, "fist", "tan", RED[1]), fill("#d9d3d6", "M84 62q-2-14 5-22 5 10 0 22z"),
    fill(WHITE, "M71 59c0-7 9-7 10 0q6-13 17-13-1 13-8 18l9 4-3 4-8-2c-10 5-17-2-17-11"),
    fill(ORANGE, "M71.5 57l-4 2 4 1.5z"), disc(INK, 74.5, 57.5, 0.9),
    line(GREEN[1], 0.9, "M68 59l-1-12"),
    times(2, (at) => place(67.8 - at * 0.5, 56 - at * 5, -5, 0.6,
      sided(GREEN[1], "M0 0q1-7 8-8 0 7-8 8"))),
    place(17, 72, -18, 1, line(CREAM, 8, "M0-17v30"), disc("#cdb184", 0, -18, 3, 2),
      line(RED[0], 2.4, "M-3.5-10h7l4 5")), arm(19, 79, -10, "fist", "tan", RED[1]),
  ],
  Queen: () => [
    ground("#1f5a66"), times(25, (at) => spark("#37808a", (at % 5) * 22 + 6, Math.floor(at / 5) * 20 + 8, 1.3)),
    place(48, 44, 0, 1.08, times(9, (at) => place(0, 20, at * 22 - 88, 1,
      fill(at % 2 ? WHITE : CREAM, "M0 0l-7-32q7-8 14 0z"))), torso(ROSE, 25),
    pair(disc(ROSE[1], 24, 35, 10, 11)),
    fill(SKINS.brown[1], "M-6 15q-2 6-10 8Q0 44 16 23q-8-2-10-8z"), pearls(WHITE), tilt(-4,
      head({ skin: "brown", cut: "curls", eyes: "narrow", gaze: 0.5, brows: "high", mouth: "lips" },
        place(0, -17, 0, 0.85, crown(), disc(WHITE, -17, -16, 2), disc(WHITE, 17, -16, 2),
          pair(disc(WHITE, 5, -19, 2))), disc(WHITE, -13.5, 8, 1.6, 2.2)))),
    times(7, (at) => place(77, 87, at * 17 - 45, 1,
      fill(at % 2 ? YELLOW[0] : GOLD, "M0 0l-3.7-22q3.7-4 7.4 0z"), disc(WINE, 0, -18, 1.1))),
    arm(77, 88, -14, "fist", "brown", ROSE[1]),
  ],
  Artist: () => [
    ground("#6d4f9e"), line("#f4b63f", 17, "M4 36Q40 2 96 14"),
    line("#ec8a7a", 13, "M2 58Q44 22 88 34"), line("#7fcfc4", 11, "M0 78q30-24 60-24"),
    place(49, 42, -5, 1.08, torso([CREAM, "#d6bd8a"], 25), disc(RED[0], 10, 42, 2),
      disc(BLUE[0], 15, 48, 1.3), tilt(-6,
      head({ skin: "pale", hair: GINGER, cut: "curls", eyes: "glad", rightEye: "open", gaze: 1,
        brows: "cocked", mouth: "grin", collar: sided(TEAL[0], "M0 24l10-4v10zM0 24l5 12H1z") },
        line(BLUE[0], 1.8, "M8 6l4-1"), fill(NAVY[1], "M-22-9c-10-14 30-26 39-9 0 8-14 3-39 9"),
        line(NAVY[1], 2, "M-1-23l-1-5")))),
    line(BROWN, 2.4, "M81 82l6-36"), fill(WHITE, "M87 47q-7-5 3-15-1 5 1 9t-4 6"),
    arm(83, 72, 4, "fist", "pale", "#d6bd8a"),
    place(25, 84, 14, 1, fill("#c98a4b", "M-22 0c0-17 44-18 44-2 0 6-10 2-10 7 0 12-34 11-34-5"),
      [RED[1], GOLD, BLUE[1], WHITE].map((paint, at) => disc(paint,
        at * 9 - 14, (at - 1.7) ** 2 * 1.4 - 7, 3.4)), disc(SKINS.pale[0], 3, 5, 3.6, 2.4)),
  ],
  "Tax Collector": () => [
    ground("#76794c"), times(8, (at) => line("#909362", 1.2, `M4 ${at * 9 + 7}h22M74 ${at * 9 + 7}h22`)),
    disc("#cfc88f", 50, 42, 31),
    place(50, 39, 6, 1.14, torso(BLACK, 22), line(GOLD, 1.4, "M-14 25Q0 46 14 25"),
      head({ skin: "pink", hair: "#77707c", cut: "sides", jaw: "long", nose: "long", old: true,
        eyes: "narrow", gaze: 0, brows: "cocked", mouth: "frown",
        collar: sided(WHITE, "M0 23l7-8 5 11-8 4z") },
        spectacles(), fill(INK, "M-14-5l-3-7q-6-12 17-12t18 10l-4 6Q0-12-14-5"),
        fill(WHITE, "M-11 0Q-28-10-26-28-14-20-11 0"), line(GREY, 0.8, "M-10 3l-13-25"))),
    coin(13, 72, 4.5), coin(31, 72, 4.5), coin(22, 69, 5), fill(LEATHER[1], "M4 74h37v27H4z"),
    line(GOLD, 2.4, "M5 75h35M11 75v26M34 75v26"), disc(GOLD, 22.5, 85, 4.2),
    line(INK, 1.6, "M22.5 84v3"),
    coin(81, 66, 4.5), arm(84, 75, 16, "cupped", "pink", INK),
  ],
};

const BUILT_IN = new Map(Object.entries(FIGURES));
const CLOAKS = [BLACK, LEATHER, PURPLE, YELLOW, BLUE, GREEN, TEAL, RED, ROSE];

/**
 * Draw a masked jester in the colour of a rank, who juggles as many balls.
 * @param {number} rank
 * @returns {Child}
 */
// biome-ignore format: as the other figures are
function homeMade(rank) {
  const cloak = CLOAKS[rank - 1] ?? NAVY;
  const skins = /** @type {Skin[]} */ (Object.keys(SKINS));
  const skin = skins[rank % skins.length];
  const mask = fill(STEEL[0], "M-15-8Q0-2 14-8q0 13-8 13L0 2q-14 8-15-10");
  return [
    ground(cloak[1]), faint(0.2, ground(WHITE)), disc(CREAM, 50, 54, 37),
    times(rank, (at) => place(50, 54, (at - (rank - 1) / 2) * 19, 1, disc(WHITE, 0, -44, 3.8))),
    place(49, 52, 0, 1.05, torso(cloak, 25), tilt(rank % 2 ? 7 : -7,
      head({ skin: skin, cut: rank % 2 ? "bob" : "crop", brows: "high", mouth: "smirk", mask,
        collar: ruff(GOLD) },
        solid(cloak, "M0-19c8-16 28-12 28 8-6-8-13-6-14 3Q7-12 0-11z"),
        pair(disc(YELLOW[1], 28, -9, 3))))),
    arm(16, 80, -14, "open", skin, cloak[0]), arm(84, 80, 14, "open", skin, cloak[0]),
  ];
}

/**
 * @param {string} name
 * @param {number} rank It decides the figure of a home-made character.
 * @returns {SVGElement}
 */
export function figure(name, rank) {
  const builtIn = BUILT_IN.get(name);
  const key = `figure ${builtIn ? name : rank}`;
  return picture(key, () => portrait("figure-art", builtIn ? builtIn() : homeMade(rank)));
}
