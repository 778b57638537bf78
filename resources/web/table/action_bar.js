/** @file The bar at the bottom: the question, its answers, and your hand. */

/** @import { Child } from "../common/dom.js" */
/** @import { CardView, Option, Question } from "../common/types.js" */
/** @import { Target, View } from "./targets.js" */
import { emblem } from "../art/emblems.js";
import { h } from "../common/dom.js";
import { spansOf } from "../common/text.js";
import { districtButton, districtEntry } from "./cards.js";
import { captionOf, keyOf, tappable, targetOf, textOf } from "./targets.js";

const MOST_WIDE_CARDS = 8;

/**
 * @param {View} view
 * @param {Question} question
 * @returns {Child}
 */
export function wording(view, question) {
  const asked = view.words.question;
  if (asked?.[0].length) return spansOf(asked);
  const canBuild = question.options.some((option) => option.verb === "build");
  return canBuild ? "Tap a card to build it." : "Anything else this turn?";
}

/**
 * Offer every option that is not a card of your hand, so that none needs a reach across the table.
 * @param {View} view
 * @param {Question} question
 * @returns {Child[]}
 */
export function answers(view, question) {
  if (question.is_turn) return turnButtons(view, question.options);
  const targets = question.options.map((option) => targetOf(view, option));
  const offered = targets.flatMap((target) => (target.kind === "offer" ? [target.card] : []));
  const cards = counted([...question.cards, ...offered.filter(notAmong(question.cards))]);
  // One card is what the question is about. Several are what it is answered with.
  const isAChoice = cards.length > 1;
  const look = cards.length <= MOST_WIDE_CARDS ? "wide" : "card";
  const whyNot = question.options.length === 1 && question.options[0].verb === "no";
  return [
    cards.map(({ card, copies }) => {
      if (isAChoice) return districtButton(view, { kind: "offer", card }, card, { copies, look });
      const text = textOf(view, { kind: "offer", card });
      return text && districtEntry(card, h("p", {}, text));
    }),
    whyNot && question.refusals[0] && h("p.why-not", {}, question.refusals[0].refusal),
    targets.some(({ kind }) => kind === "hand") && h("p.muted", {}, "Tap a card in your hand."),
    question.options.map((option, at) => {
      const target = targets[at];
      if (target.kind === "rank") return roleButton(view, target);
      const isOnACard = target.kind === "hand" || (target.kind === "offer" && isAChoice);
      return !isOnACard && optionButton(view, option);
    }),
  ];
}

/**
 * Say what is being played out.
 * @param {View} view
 * @returns {Child}
 */
export function activity({ position: { called, turn_seat }, words, you }) {
  if (turn_seat === null || turn_seat === you) {
    return called ? "The ranks are called…" : "The characters are chosen…";
  }
  return [h("bdi", {}, words.names[turn_seat]), called ? " is playing…" : " is choosing…"];
}

/**
 * @param {View} view
 * @returns {Child}
 */
export function hand(view) {
  const held = view.you === null ? null : view.position.players[view.you].hand;
  if (!held) return null;
  if (!held.length) return h("p.muted", {}, "You hold no cards.");
  return counted(held.map((each) => each.card)).map(({ card, copies }) =>
    districtButton(view, { kind: "hand", card }, card, { copies }),
  );
}

/**
 * @param {View} view
 * @param {Option} option
 * @returns {HTMLElement}
 */
export function optionButton(view, option) {
  const { label, price } = captionOf(view, option);
  /** @type {Target} */
  const target = { kind: "option", id: option.id };
  return h("button.choice", tappable(view, target), label, price && h("small", {}, ` ${price}`));
}

/**
 * One button for each verb. Building has none, as that is done in the hand.
 * @param {View} view
 * @param {Option[]} options
 * @returns {HTMLElement[]}
 */
function turnButtons(view, options) {
  const verbs = new Set(options.map((option) => option.verb));
  verbs.delete("build");
  if (verbs.delete("end")) verbs.add("end");
  return [...verbs].map((verb) => {
    const [first, ...others] = options.filter((option) => option.verb === verb);
    const { action, target } = captionOf(view, first);
    if (!others.length && !target) return optionButton(view, first);
    return h("button.choice", tappable(view, { kind: "verb", id: verb }), `${action}…`);
  });
}

/**
 * @param {View} view
 * @param {{kind: "rank", rank: number}} target
 * @returns {HTMLElement}
 */
function roleButton(view, target) {
  const role = view.info.cast[target.rank - 1];
  const removed = view.position.face_up.includes(role.rank);
  return h(
    "button.choice.role",
    { ...tappable(view, target), "data-removed": removed, title: textOf(view, target) },
    emblem(role),
    h("span", {}, role.name, removed && h("small", {}, " removed")),
  );
}

/**
 * @param {CardView[]} cards
 * @returns {(card: CardView) => boolean}
 */
function notAmong(cards) {
  return (card) => !cards.some((other) => other.name === card.name);
}

/**
 * @param {CardView[]} cards
 * @returns {{card: CardView, copies: number}[]}
 */
function counted(cards) {
  /** @type {Map<string, {card: CardView, copies: number}>} */
  const kinds = new Map();
  for (const card of cards) {
    const key = keyOf({ kind: "hand", card });
    kinds.set(key, { card, copies: (kinds.get(key)?.copies ?? 0) + 1 });
  }
  return [...kinds.values()];
}
