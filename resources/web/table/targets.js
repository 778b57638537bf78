/** @file Which options belong to which target on the table. What is legal is the server's to say. */

/** @import { GameInfo, Caption, DeckEntry, CardView, Option, Position, Question, Who, Words } from "../common/types.js" */

/**
 * Something that can be tapped. A "verb" stands for all of its options, and an "option" for one.
 * @typedef {{kind: "rank", rank: number}
 *   | {kind: "player", seat: number}
 *   | {kind: "district", seat: number, place: number}
 *   | {kind: "hand" | "offer", card: CardView}
 *   | {kind: "verb" | "option", id: string}} Target
 *
 * All that the parts of the table are drawn from.
 * @typedef {object} View
 * @property {GameInfo} info
 * @property {Position} position
 * @property {Words} words
 * @property {number | null} you
 * @property {number | null} awaited
 * @property {Question | null} question
 * @property {Target | null} selected
 * @property {Who} who
 * @property {boolean} showsWho
 * @property {boolean} hidden
 * @property {(seat: number) => string} noteOn Such as "away".
 * @property {(target: Target) => void} tap
 * @property {(option: Option) => void} play
 */

/** @type {WeakMap<Option, string>} The key of each option's target, as every target asks for it. */
const aims = new WeakMap();

/**
 * @param {Target | null} target
 * @returns {string}
 */
export function keyOf(target) {
  if (!target) return "";
  if ("card" in target) return `${target.kind} ${target.card.name}`;
  if ("place" in target) return `district ${target.seat} ${target.place}`;
  return `${target.kind} ${"id" in target ? target.id : "rank" in target ? target.rank : target.seat}`;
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
 * @param {GameInfo} info
 * @param {CardView} card
 * @returns {DeckEntry | undefined}
 */
function deckEntryOf(info, card) {
  return info.deck.find((entry) => entry.card.name === card.name);
}

/**
 * @param {View} view
 * @param {Option} option
 * @returns {Target}
 */
export function targetOf(view, option) {
  const kind = captionOf(view, option).target;
  const seat = option.seat ?? view.you ?? 0;
  if (kind === "rank") return { kind: "rank", rank: option.rank };
  if (kind === "player") return { kind: "player", seat };
  if (kind === "district") return { kind: "district", seat, place: option.place ?? 0 };
  if ((kind === "hand" || kind === "offer") && option.card) {
    return { kind, card: option.card };
  }
  return { kind: "option", id: option.id };
}

/**
 * @param {View} view
 * @param {Target} target
 * @returns {CardView | undefined}
 */
export function cardOf(view, target) {
  if (target.kind === "district")
    return view.position.players[target.seat].city[target.place]?.card;
  return "card" in target ? target.card : undefined;
}

/**
 * List a target's legal moves, or those that are withheld.
 * @param {View} view
 * @param {Target} target
 * @param {"options" | "refusals"} [which]
 * @returns {Option[]}
 */
export function optionsAt(view, target, which = "options") {
  const key = keyOf(target);
  const card = cardOf(view, target);
  const isOwnDistrict = target.kind === "district" && target.seat === view.you;
  const ability = isOwnDistrict && card ? deckEntryOf(view.info, card)?.ability : "";
  return (view.question?.[which] ?? []).filter((option) => {
    if (target.kind === "verb") return option.verb === target.id;
    if (target.kind === "option") return option.id === target.id;
    if (ability && option.source === ability) return true;
    if ("card" in target && option.builds?.name === target.card.name) return true;
    if (!aims.has(option)) aims.set(option, keyOf(targetOf(view, option)));
    return aims.get(option) === key;
  });
}

/**
 * Tell whether an option is what a tap on its target is taken to mean. In a turn, an ability that
 * is aimed at something is not: no one should lose a card to the Magician by looking at it.
 * @param {View} view
 * @param {Option} option
 * @returns {boolean}
 */
function isObvious(view, option) {
  return !view.question?.is_turn || option.verb === "build" || !captionOf(view, option).target;
}

/**
 * Give the text of the card that a target is, or that its one option comes from.
 * @param {View} view
 * @param {Target} target
 * @returns {string}
 */
export function textOf(view, target) {
  if (target.kind === "rank") return view.info.cast[target.rank - 1].text;
  const card = cardOf(view, target);
  return (card && deckEntryOf(view.info, card)?.text) ?? "";
}

/**
 * Give the move that a first tap makes: one that can be undone, with nothing to read first.
 * @param {View} view
 * @param {Target} target
 * @returns {Option | undefined}
 */
export function quickOption(view, target) {
  const option = confirmedOption(view, target);
  const unread = target.kind !== "offer" && textOf(view, target);
  return option && !captionOf(view, option).final && !unread ? option : undefined;
}

/**
 * Give the move that a second tap on a target makes. Any other second tap only closes it again.
 * @param {View} view
 * @param {Target} target
 * @returns {Option | undefined}
 */
export function confirmedOption(view, target) {
  const [option, ...others] = optionsAt(view, target);
  if (!option || others.length || target.kind === "player") return undefined;
  const isOnlyRead = target.kind === "district" && option.place === null;
  return target.kind === "option" || (isObvious(view, option) && !isOnlyRead) ? option : undefined;
}

/**
 * Tell whether something that was selected is still on the table.
 * @param {View} view
 * @param {Target} target
 * @returns {boolean}
 */
export function isThere(view, target) {
  if ("id" in target) return optionsAt(view, target).length > 0;
  if (target.kind === "offer") return view.question !== null;
  return target.kind !== "district" || cardOf(view, target) !== undefined;
}

/**
 * Give what makes an element the button for a target.
 * @param {View} view
 * @param {Target} target
 * @param {Option[]} [options]
 * @returns {import("../common/dom.js").Attributes}
 */
export function tappable(view, target, options = optionsAt(view, target)) {
  const obvious = options.some((option) => isObvious(view, option));
  return {
    type: "button",
    onclick: () => view.tap(target),
    "data-target": keyOf(target),
    "data-legal": obvious ? "move" : options.length ? "ability" : null,
    "aria-expanded": keyOf(view.selected) === keyOf(target),
  };
}
