/** @file Which options belong to which target on the table. What is legal is the server's to say. */

/** @import { GameInfo, Caption, DeckEntry, CardView, Option, Position, Question, Who, Words } from "../common/types.js" */

/**
 * Something that can be tapped. A "verb" stands for all of its options, and an "option" for one.
 * "seen" is all that you know of others' hands, and "known" is one card of that.
 * @typedef {{kind: "rank", rank: number}
 *   | {kind: "player", seat: number}
 *   | {kind: "district", seat: number, place: number}
 *   | {kind: "hand" | "offer" | "known", card: CardView}
 *   | {kind: "seen"}
 *   | {kind: "verb" | "option", id: string}} Target
 *
 * One thing to point at on the way to an option.
 * @typedef {{target: Target, key: string, prompt: string}} Step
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
 * @property {Target[]} aim What has been pointed at so far, for a move that takes several steps.
 * @property {Who} who
 * @property {boolean} showsWho
 * @property {boolean} hidden
 * @property {(seat: number) => string} noteOn Such as "away".
 * @property {(target: Target) => void} tap
 * @property {(option: Option) => void} play
 */

const MOST_CARDS_WITH_TEXT = 4;

/** @type {WeakMap<Option, Step[]>} Every target asks for each option's steps. */
const knownSteps = new WeakMap();

/**
 * @param {Target | null} target
 * @returns {string}
 */
export function keyOf(target) {
  if (!target) return "";
  if (target.kind === "seen") return target.kind;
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
 * Give the thing on the table that an option is about, or that one of its steps points at.
 * @param {View} view
 * @param {Option} option
 * @param {string} [kind]
 * @returns {Target}
 */
export function targetOf(view, option, kind = captionOf(view, option).target) {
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
 * @param {Option} option
 * @returns {Step[]}
 */
export function stepsOf(view, option) {
  const steps =
    knownSteps.get(option) ??
    captionOf(view, option).steps.flatMap(({ target: kind, prompt }) => {
      const target = targetOf(view, option, kind);
      // A question's only card is what it is about, and is not chosen.
      const isGiven = kind === "offer" && view.question?.cards.length === 1;
      return isGiven ? [] : [{ target, key: keyOf(target), prompt }];
    });
  knownSteps.set(option, steps);
  return steps;
}

/**
 * Tell whether pointing at some targets leads towards an option.
 * @param {View} view
 * @param {Option} option
 * @param {Target[]} aim
 * @returns {boolean}
 */
export function leadsTo(view, option, aim) {
  return aim.every((target) => {
    if (target.kind === "verb") return option.verb === target.id;
    if (target.kind === "option") return option.id === target.id;
    return stepsOf(view, option).some(({ key }) => key === keyOf(target));
  });
}

/**
 * Give the aim after pointing at a target. Another player or district replaces the earlier one.
 * @param {View} view
 * @param {Target} target
 * @returns {Target[]}
 */
export function aimWith({ aim }, target) {
  if (target.kind === "option") return [target];
  const replaced = aim.findIndex(
    (each) =>
      each.kind === target.kind ||
      (each.kind === "player" && target.kind === "district" && each.seat !== target.seat),
  );
  return [...(replaced < 0 ? aim : aim.slice(0, replaced)), target];
}

/**
 * Give an option's step after those that an aim has taken.
 * @param {View} view
 * @param {Option} option
 * @param {Target[]} aim
 * @returns {Step | undefined}
 */
export function nextStep(view, option, aim) {
  const [steps, keys] = [stepsOf(view, option), aim.map(keyOf)];
  return steps[steps.findLastIndex(({ key }) => keys.includes(key)) + 1];
}

/**
 * Tell whether a question has few enough cards for each to show its text.
 * @param {Question} question
 * @returns {boolean}
 */
export function showsTexts({ cards, options }) {
  const names = [...cards, ...options.flatMap(({ card }) => card ?? [])].map(({ name }) => name);
  return new Set(names).size <= MOST_CARDS_WITH_TEXT;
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
  const aim = aimWith(view, target);
  const card = view.aim.length ? undefined : cardOf(view, target);
  const isOwnDistrict = target.kind === "district" && target.seat === view.you;
  const ability = isOwnDistrict && card ? deckEntryOf(view.info, card)?.ability : "";
  return (view.question?.[which] ?? []).filter(
    (option) =>
      (ability && option.source === ability) ||
      (card && "card" in target && target.kind !== "known" && option.builds?.name === card.name) ||
      leadsTo(view, option, aim),
  );
}

/**
 * Tell whether an option is what a tap on its target is taken to mean. In a turn, an ability is
 * not until it is being aimed: no one should lose a card to the Magician by looking at it.
 * @param {View} view
 * @param {Option} option
 * @returns {boolean}
 */
function isObvious(view, option) {
  if (view.aim.length) return true;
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
 * Give the move that a first tap makes: one that can be undone, with nothing to read first, or
 * the end of a turn in which nothing else can be done.
 * @param {View} view
 * @param {Target} target
 * @returns {Option | undefined}
 */
export function quickOption(view, target) {
  const option = confirmedOption(view, target);
  const { question } = view;
  if (!option || !question) return undefined;
  if (option.verb === "end" && question.options.length === 1) return option;
  const isRead = target.kind === "offer" ? showsTexts(question) : !textOf(view, target);
  const isPointedAt = view.aim.length > 0 && target.kind !== "option";
  const { final, caution } = captionOf(view, option);
  return isRead && !isPointedAt && !final && !caution ? option : undefined;
}

/**
 * Give the move that a second tap on a target makes. Any other second tap only closes it again.
 * @param {View} view
 * @param {Target} target
 * @returns {Option | undefined}
 */
export function confirmedOption(view, target) {
  const [option, ...others] = optionsAt(view, target);
  if (!option || others.length) return undefined;
  if (target.kind === "player" && (!view.aim.length || option.place !== null)) return undefined;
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
  if (target.kind === "seen") return view.position.players.some(({ seen }) => seen.length > 0);
  if (target.kind === "known") return !view.hidden;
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
    "aria-expanded": [view.selected, ...view.aim].some((each) => keyOf(each) === keyOf(target)),
  };
}
