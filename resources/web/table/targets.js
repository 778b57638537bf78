/** @file Which options belong to which thing on the table. What is legal is the server's to say. */

/** @import { Box, Caption, Design, Face, Option, Position, Question, Who, Words } from "../common/types.js" */

/**
 * Something that can be tapped. A "verb" stands for all of its options, and an "option" for one.
 * @typedef {{kind: "rank", rank: number}
 *   | {kind: "player", seat: number}
 *   | {kind: "district", seat: number, place: number}
 *   | {kind: "hand" | "offer", card: Face}
 *   | {kind: "verb" | "option", id: string}} Thing
 *
 * All that the parts of the table are drawn from.
 * @typedef {object} View
 * @property {Box} box
 * @property {Position} position
 * @property {Words} words
 * @property {number | null} you
 * @property {number | null} awaited
 * @property {Question | null} question
 * @property {Thing | null} selected
 * @property {Who} who
 * @property {boolean} showsWho
 * @property {boolean} hidden
 * @property {(seat: number) => string} noteOn Such as "away".
 * @property {(thing: Thing) => void} tap
 * @property {(option: Option) => void} play
 */

/** @type {WeakMap<Option, string>} The key of each option's thing, as every thing asks for it. */
const aims = new WeakMap();

/**
 * @param {Thing | null} thing
 * @returns {string}
 */
export function keyOf(thing) {
  if (!thing) return "";
  if ("card" in thing) return `${thing.kind} ${thing.card.name}`;
  if ("place" in thing) return `district ${thing.seat} ${thing.place}`;
  return `${thing.kind} ${"id" in thing ? thing.id : "rank" in thing ? thing.rank : thing.seat}`;
}

/**
 * @param {View} view
 * @param {Option} option
 * @returns {Caption}
 */
export function captionOf(view, option) {
  return view.words.captions[option.id];
}

/**
 * @param {Box} box
 * @param {Face} card
 * @returns {Design | undefined}
 */
function designOf(box, card) {
  return box.deck.find((design) => design.card.name === card.name);
}

/**
 * @param {View} view
 * @param {Option} option
 * @returns {Thing}
 */
export function thingOf(view, option) {
  const { target } = captionOf(view, option);
  const seat = option.seat ?? view.you ?? 0;
  if (target === "rank") return { kind: "rank", rank: option.rank };
  if (target === "player") return { kind: "player", seat };
  if (target === "district") return { kind: "district", seat, place: option.place ?? 0 };
  if ((target === "hand" || target === "offer") && option.card) {
    return { kind: target, card: option.card };
  }
  return { kind: "option", id: option.id };
}

/**
 * @param {View} view
 * @param {Thing} thing
 * @returns {Face | undefined}
 */
export function cardOf(view, thing) {
  if (thing.kind === "district") return view.position.players[thing.seat].city[thing.place]?.card;
  return "card" in thing ? thing.card : undefined;
}

/**
 * List a thing's legal moves, or those that are withheld.
 * @param {View} view
 * @param {Thing} thing
 * @param {"options" | "refusals"} [which]
 * @returns {Option[]}
 */
export function optionsAt(view, thing, which = "options") {
  const key = keyOf(thing);
  const card = cardOf(view, thing);
  const isOwnDistrict = thing.kind === "district" && thing.seat === view.you;
  const ability = isOwnDistrict && card ? designOf(view.box, card)?.ability : "";
  return (view.question?.[which] ?? []).filter((option) => {
    if (thing.kind === "verb") return option.verb === thing.id;
    if (thing.kind === "option") return option.id === thing.id;
    if (ability && option.source === ability) return true;
    if ("card" in thing && option.builds?.name === thing.card.name) return true;
    if (!aims.has(option)) aims.set(option, keyOf(thingOf(view, option)));
    return aims.get(option) === key;
  });
}

/**
 * Tell whether an option is what a tap on its thing is taken to mean. In a turn, an ability that
 * is aimed at something is not: no one should lose a card to the Magician by looking at it.
 * @param {View} view
 * @param {Option} option
 * @returns {boolean}
 */
function isObvious(view, option) {
  return !view.question?.is_turn || option.verb === "build" || !captionOf(view, option).target;
}

/**
 * Give the text of the card that a thing is, or that its one option comes from.
 * @param {View} view
 * @param {Thing} thing
 * @returns {string}
 */
export function textOf(view, thing) {
  if (thing.kind === "rank") return view.box.cast[thing.rank - 1].text;
  const card = cardOf(view, thing);
  return (card && designOf(view.box, card)?.text) ?? "";
}

/**
 * Give the move that a first tap makes: one that can be undone, with nothing to read first.
 * @param {View} view
 * @param {Thing} thing
 * @returns {Option | undefined}
 */
export function quickOption(view, thing) {
  const option = confirmedOption(view, thing);
  const unread = thing.kind !== "offer" && textOf(view, thing);
  return option && !captionOf(view, option).final && !unread ? option : undefined;
}

/**
 * Give the move that a second tap on a thing makes. Any other second tap only closes it again.
 * @param {View} view
 * @param {Thing} thing
 * @returns {Option | undefined}
 */
export function confirmedOption(view, thing) {
  const [option, ...others] = optionsAt(view, thing);
  if (!option || others.length || thing.kind === "player") return undefined;
  const isOnlyRead = thing.kind === "district" && option.place === null;
  return thing.kind === "option" || (isObvious(view, option) && !isOnlyRead) ? option : undefined;
}

/**
 * Tell whether something that was selected is still on the table.
 * @param {View} view
 * @param {Thing} thing
 * @returns {boolean}
 */
export function isThere(view, thing) {
  if ("id" in thing) return optionsAt(view, thing).length > 0;
  if (thing.kind === "offer") return view.question !== null;
  return thing.kind !== "district" || cardOf(view, thing) !== undefined;
}

/**
 * Give what makes an element the button for a thing.
 * @param {View} view
 * @param {Thing} thing
 * @param {Option[]} [options]
 * @returns {import("../common/dom.js").Attributes}
 */
export function tappable(view, thing, options = optionsAt(view, thing)) {
  const obvious = options.some((option) => isObvious(view, option));
  return {
    type: "button",
    onclick: () => view.tap(thing),
    "data-thing": keyOf(thing),
    "data-legal": obvious ? "move" : options.length ? "ability" : null,
    "aria-expanded": keyOf(view.selected) === keyOf(thing),
  };
}
