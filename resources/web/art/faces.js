/** @file A round portrait for each opponent: townsfolk, with no props of office. */

/** @import { Child } from "../common/dom.js" */
/** @import { Head } from "./people.js" */
import { picture } from "../common/dom.js";
import {
  BLOND,
  BROWN,
  CREAM,
  disc,
  fill,
  GINGER,
  GOLD,
  GREY,
  head,
  INK,
  line,
  pair,
  place,
  portrait,
  WHITE,
  WINE,
} from "./people.js";

/** @typedef {[backdrop: string, shirt: string, looks: Head, worn?: () => Child]} Sitter */

const [TEAL, RUST, NAVY, MOSS, PLUM] = ["#1f7f82", "#b9482c", "#34467f", "#55752f", "#7a3a78"];
const BEADS = ["#e3b231", "#5b95d9", "#59ad6c", "#d9645a", "#a47bd6"];

/** @type {(color: string) => Child} */
const cap = (color) => fill(color, "M-15-6c-7-19 22-22 29-7l6 5q-18-4-35 2");
/** @type {(color: string) => Child} */
const kerchief = (color) => fill(color, "M-14 0c-5-26 30-26 28-5Q0-15-14 0l-3 9-5-5z");
/** @type {(color: string) => Child} */
const band = (color) => line(color, 3.2, "M-13.5-8q14-7 26-2");
const earring = () => line(GOLD, 1.3, "M-13.5 6a2.8 2.8 0 1 0 .1 0");
const spectacles = () => place(1.8, 0, 0, 1, pair(line(INK, 1, "M0-.5h1.2a4.4 4.4 0 1 1 0 .6")));

// biome-ignore format: one rival a line
/** @type {Record<string, Sitter>} */
const RIVALS = {
  rusher: ["#ffd977", TEAL, { skin: "pink", hair: BROWN, cut: "spiky", eyes: "wide", gaze: 1.2, mouth: "laugh" },
    () => [band(TEAL), line(TEAL, 2.4, "M-23-1l9-7-7 13")]],
  hoarder: ["#a9cf9a", BROWN, { skin: "pale", hair: "#77707c", cut: "sides", jaw: "round", nose: "long", eyes: "narrow", gaze: -1, brows: "cross", mouth: "frown", old: true },
    () => [line(GOLD, 2, "M-11 19q11 12 22 0"), line("#a5751a", 1.3, "M7.3 4.5a4.5 4.5 0 1 1 .1 0q7 4 5 15")]],
  raider: ["#f2a57c", INK, { skin: "tan", jaw: "square", beard: "short", nose: "broad", brows: "cross", mouth: "grin" },
    () => [kerchief(WINE), disc(INK, 7.3, 0, 4), line(INK, 1.2, "M-3-9L14 4"), earring()]],
  bluffer: ["#cdb2ee", PLUM, { skin: "pink", cut: "swept", jaw: "long", beard: "goatee", rightEye: "glad", brows: "cocked", mouth: "grin" }],
  collector: ["#9edbd6", NAVY, { skin: "dark", cut: "curls", gaze: 1, brows: "high" },
    () => BEADS.map((color, at) => place(0, 2, at * 26 - 52, 1, disc(color, 0, -19, 3.6)))],
  avenger: ["#d9645a", INK, { skin: "pale", cut: "long", eyes: "narrow", gaze: 0, brows: "cross", mouth: "frown" },
    () => [line(WINE, 1, "M10 3L7 9M7 5l3.5 2"), line(WHITE, 2.4, "M1-16q-4 6-12 9")]],
};

// biome-ignore format: one name a line
/** @type {Record<string, Sitter>} */
const TOWNSFOLK = {
  Ada: ["#f6c98b", TEAL, { skin: "brown", cut: "bun", brows: "high", mouth: "lips" }, spectacles],
  Bruno: ["#a8cdea", RUST, { skin: "pink", hair: BROWN, cut: "crop", jaw: "round", beard: "full", nose: "broad", eyes: "glad", mouth: "laugh" }],
  Cleo: ["#7fcfc4", RUST, { skin: "tan", cut: "bob", eyes: "narrow", mouth: "lips" }, () => band(GOLD)],
  Dario: ["#f5b49a", NAVY, { skin: "tan", cut: "curls", jaw: "square", brows: "cocked", mouth: "grin" }],
  Edda: ["#9c86c9", MOSS, { skin: "pale", hair: WHITE, cut: "bun", jaw: "round", eyes: "glad", old: true }],
  Farid: ["#f3da86", TEAL, { skin: "brown", cut: "crop", beard: "short", nose: "long", mouth: "grin" },
    () => fill(WHITE, "M-14-8c-2-18 29-18 27-1q-13-4-27 1")],
  Greta: ["#6fa6dc", RUST, { skin: "pink", hair: GOLD, cut: "braids", jaw: "round", mouth: "laugh" }],
  Hugo: ["#bfd98f", PLUM, { skin: "pink", hair: BROWN, cut: "sides", jaw: "round", beard: "moustache", nose: "broad", brows: "high" }],
  Ines: ["#fbe2a8", WINE, { skin: "tan", hair: "#45261f", cut: "long", mouth: "lips" },
    () => [disc("#e0483f", -12, -10, 5), disc(GOLD, -12, -10, 1.7)]],
  Jonas: ["#f0b8b8", MOSS, { skin: "dark", cut: "crop", jaw: "square", nose: "broad", mouth: "grin" }, () => cap(MOSS)],
  Kira: ["#b5c3f2", INK, { skin: "pale", hair: GINGER, cut: "bob", brows: "cocked", mouth: "smirk" }],
  Lucan: ["#62a5a0", WINE, { skin: "brown", hair: "#e4e0e4", cut: "swept", jaw: "long", nose: "long", eyes: "narrow", mouth: "smirk", old: true }],
  Mira: ["#c9e6c0", PLUM, { skin: "dark", cut: "long", brows: "high", mouth: "grin" }, () => [kerchief("#ee8f2f"), earring()]],
  Nils: ["#8fb4e0", MOSS, { skin: "pale", hair: BLOND, cut: "crop", jaw: "long", brows: "worried" },
    () => [fill(RUST, "M-14-8c-1-20 29-20 28 0z"), line(CREAM, 3.5, "M-13-9q13-4 26-1")]],
  Odile: ["#d98cab", NAVY, { skin: "pale", hair: GREY, cut: "curls", jaw: "long", eyes: "narrow", brows: "high", mouth: "lips" }, earring],
  Pavel: ["#e9a94f", NAVY, { skin: "pink", hair: "#6f6875", jaw: "square", beard: "moustache", nose: "long", mouth: "flat", old: true },
    () => line("#4a3429", 12, "M-10-14q10-5 20-1")],
};

const SITTERS = new Map(Object.entries({ ...RIVALS, ...TOWNSFOLK }));

/**
 * Give an unknown name the head of one of the townsfolk, and the colours of another.
 * @param {string} key
 * @returns {Sitter}
 */
function stranger(key) {
  const all = Object.values(TOWNSFOLK);
  const hash = [...key].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 65521, 7);
  const [backdrop, shirt] = all[Math.floor(hash / all.length) % all.length];
  return [backdrop, shirt, all[hash % all.length][2]];
}

/**
 * @param {string} key A rival's style, or a given name.
 * @returns {SVGElement}
 */
export function face(key) {
  return picture(`face ${key}`, () => {
    const [backdrop, shirt, looks, worn] = SITTERS.get(key) ?? stranger(key);
    return portrait(
      "face-art",
      disc(backdrop, 50, 50, 50),
      fill(shirt, "M15 85.7Q26 76 50 76t35 9.7a50 50 0 0 1-70 0"),
      place(50, 48, 0, 1.7, head(looks, worn?.())),
    );
  });
}
