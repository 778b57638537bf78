/** @file The question, and its answers or those of the step that an aim has reached. */

/** @import { Child } from "../common/dom.js" */
/** @import { Option, Question } from "../common/types.js" */
/** @import { Target, View } from "./targets.js" */
import { SYMBOLS, symbol } from "../art/icons.js";
import { avatar } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { listed, spansOf, spokenAs } from "../common/text.js";
import { cardButtons, characterCard, districtEntry, sourceEntry } from "./cards.js";
import { districtButtons } from "./cities.js";
import {
  captionOf,
  keyOf,
  leadsTo,
  nextStep,
  showsTexts,
  stepsOf,
  tappable,
  textOf,
} from "./targets.js";
import { factsOf, guesses, shortMarks } from "./track.js";

/** A turn's last row holds these and no others, so that they are always in the same place. */
const STEADY_VERBS = ["gold", "cards", "end"];

/**
 * @param {View} view
 * @param {Question} question
 * @returns {Child}
 */
export function wording(view, question) {
  if (view.aim.length) {
    const options = withinAim(view, question);
    const [step] = options.flatMap((option) => nextStep(view, option, view.aim) ?? []);
    return step?.prompt ?? captionOf(view, options[0]).action;
  }
  // Above another's cards, the turn's own prompt would seem to be about those.
  const isLooking = ["player", "district", "seen", "known"].includes(view.selected?.kind ?? "");
  if (question.is_turn && isLooking) return "Your turn.";
  const asked = view.words.question?.[0].length ? spansOf(view.words.question) : null;
  if (!(question.is_turn && view.position.gathered)) return asked;
  return [asked && [asked, " "], whatIsLeft(question.options)];
}

/**
 * @param {Option[]} options Those of a turn, after gathering.
 * @returns {string}
 */
function whatIsLeft(options) {
  if (options.some(({ verb }) => verb === "build")) return "Tap a card to build it.";
  const isOver = options.every(({ verb }) => verb === "end");
  return isOver ? "Nothing more to do this turn." : "Anything else this turn?";
}

/**
 * Offer all that is not a card of your hand, so that nothing needs a reach across the table.
 * @param {View} view
 * @param {Question} question
 * @returns {Child}
 */
export function answers(view, question) {
  const { is_turn, options, refusals } = question;
  if (view.aim.length) return stepAnswers(view, question);
  if (is_turn) {
    const unended = view.position.gathered && refusals.find(({ id }) => id === "end");
    const steady = options.filter(({ verb }) => STEADY_VERBS.includes(verb));
    const others = options.filter((option) => !steady.includes(option));
    return [
      unended && h("p.why-not", {}, unended.refusal),
      verbButtons(view, others),
      steady.length > 0 && h("div.choices.even.steady", {}, verbButtons(view, steady)),
    ];
  }
  const whyNot = options.length === 1 && options[0].verb === "no" && refusals[0];
  return [whyNot && h("p.why-not", {}, whyNot.refusal), stepAnswers(view, question)];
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
 * Make one button for each verb. A turn's building has none, as that is done in the hand.
 * @param {View} view
 * @param {Option[]} options
 * @param {boolean} [arePointedAt] Whether these are the options at one target.
 * @returns {HTMLElement[]}
 */
export function verbButtons(view, options, arePointedAt = false) {
  const verbs = new Set(options.map((option) => option.verb));
  if (!arePointedAt) verbs.delete("build");
  return [...verbs].map((verb) => {
    const [first, ...others] = options.filter((option) => option.verb === verb);
    const { action, target } = captionOf(view, first);
    const isAimed = arePointedAt || !target || (first.free && target === "player");
    if (!others.length && isAimed) return optionButton(view, first);
    return h("button.choice", tappable(view, { kind: "verb", id: verb }), `${action}…`);
  });
}

/**
 * @param {View} view
 * @param {Question} question
 * @returns {Option[]}
 */
function withinAim(view, question) {
  return question.options.filter((option) => leadsTo(view, option, view.aim));
}

/**
 * Offer each thing that can be pointed at next, once.
 * @param {View} view
 * @param {Question} question
 * @returns {Child[]}
 */
function stepAnswers(view, question) {
  const isAiming = view.aim.length > 0;
  const options = withinAim(view, question);
  /** @type {Map<string, Target>} */
  const next = new Map();
  const whole = options.filter((option) => {
    const step = nextStep(view, option, view.aim);
    const isOnlyAPlayer = step?.target.kind === "player" && stepsOf(view, option).length === 1;
    if (!step || step.target.kind === "option" || (isOnlyAPlayer && !isAiming)) return true;
    next.set(step.key, step.target);
    return false;
  });
  const targets = [...next.values()];
  const ranks = targets.flatMap((each) => (each.kind === "rank" ? each.rank : []));
  const seats = new Set(targets.flatMap((each) => (each.kind === "district" ? each.seat : [])));
  const offered = targets.flatMap((each) => (each.kind === "offer" ? each.card : []));
  const inHand = targets.some(({ kind }) => kind === "hand");
  const buttons = whole.map((option) => optionButton(view, option, view.aim.length > 1));
  return [
    !isAiming && subject(view, question),
    inHand &&
      (isAiming ? sourceEntry(view, options[0]) : h("p.muted", {}, "Tap a card in your hand.")),
    offered.length > 0 && offers(view, question, offered),
    [...seats].map((seat) => h("div.cards", {}, districtButtons(view, seat, "card"))),
    targets.map((each) => each.kind === "player" && playerButton(view, each)),
    ranks.length ? characters(view, ranks, buttons) : buttons,
  ];
}

/**
 * Show the one card that a question is about.
 * @param {View} view
 * @param {Question} question
 * @returns {Child}
 */
function subject(view, { cards: [card, ...others] }) {
  const text = card && !others.length && textOf(view, { kind: "offer", card });
  return text && districtEntry(card, h("p", {}, text));
}

/**
 * @param {View} view
 * @param {Question} question
 * @param {Question["cards"]} offered
 * @returns {Child}
 */
function offers(view, question, offered) {
  const shown = new Set(question.cards.map(({ name }) => name));
  const cards = [...question.cards, ...offered.filter(({ name }) => !shown.has(name))];
  if (showsTexts(question)) return cardButtons(view, "offer", cards, "wide");
  return h("div.cards", {}, cardButtons(view, "offer", cards));
}

/**
 * Lay characters out as a hand of cards.
 * @param {View} view
 * @param {number[]} ranks
 * @param {HTMLElement[]} others The answers that name no character.
 * @returns {Child}
 */
function characters(view, ranks, others) {
  const { cast } = view.info;
  const { face_up } = view.position;
  const cards = ranks.map((rank) => {
    const role = cast[rank - 1];
    const isRemoved = face_up.includes(rank);
    const note = shortMarks(view, rank);
    return h(
      "button.role",
      { ...tappable(view, { kind: "rank", rank }), "data-removed": isRemoved },
      spokenAs(
        `${rank} ${role.name}. ${role.summary || role.text} ${factsOf(view, rank).join(", ")}`,
        characterCard(role, note && h("span.character-note", {}, note), guesses(view, rank)),
      ),
    );
  });
  const out = face_up.filter((rank) => !ranks.includes(rank)).map((rank) => cast[rank - 1].name);
  const elsewhere = cast.flatMap(({ rank, name }) => {
    const faces = !ranks.includes(rank) && guesses(view, rank);
    const spoken = `${name}: ${factsOf(view, rank).join(", ")}.`;
    return faces ? h("span.guess", {}, spokenAs(spoken, h("span", {}, `${name}?`), faces)) : [];
  });
  return [
    elsewhere.length > 0 && h("p.muted.out", {}, elsewhere),
    out.length > 0 && h("p.muted.out", {}, `Removed this round: ${listed(out)}.`),
    h("div.roles", {}, cards, others),
  ];
}

/**
 * @param {View} view
 * @param {{kind: "player", seat: number}} target
 * @returns {HTMLElement}
 */
function playerButton(view, target) {
  const name = target.seat === view.you ? "You" : view.words.names[target.seat];
  const attributes = { ...tappable(view, target), "data-key": keyOf(target) };
  return h(
    "button.choice.seat-choice",
    attributes,
    avatar(view.words, target.seat),
    h("bdi", {}, name),
  );
}

/**
 * @param {View} view
 * @param {Option} option
 * @param {boolean} [inShort] Whether the steps before have said the rest.
 * @returns {HTMLElement}
 */
function optionButton(view, option, inShort = false) {
  const { label, answer, price, note } = captionOf(view, option);
  const color = SYMBOLS.has(option.word) ? option.word : null;
  return h(
    "button.choice",
    { ...tappable(view, { kind: "option", id: option.id }), "data-color": color },
    color && symbol(color),
    (inShort && answer) || label,
    price && h("small", {}, ` ${price}`),
    note && h("small.choice-note", {}, ` ${note}`),
  );
}
