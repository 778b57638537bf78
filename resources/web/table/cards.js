/** @file How a district and a character look as cards. */

/** @import { Child } from "../common/dom.js" */
/** @import { CardView, Option, CharacterView } from "../common/types.js" */
/** @import { Target, View } from "./targets.js" */
import { figure } from "../art/characters.js";
import { skyline } from "../art/districts.js";
import { symbol } from "../art/icons.js";
import { h } from "../common/dom.js";
import { plural, spokenAs } from "../common/text.js";
import { captionOf, optionsAt, tappable, textOf } from "./targets.js";

/**
 * @param {number | string} amount
 * @returns {HTMLElement}
 */
export function coin(amount) {
  return h("span.coin", {}, amount);
}

/**
 * @param {CardView} card
 * @param {number | null} [cost]
 * @returns {string}
 */
function kindOf(card, cost = card.cost) {
  const facts = [card.color, cost === null ? "cannot be built" : `cost ${cost}`, worth(card, cost)];
  return facts.filter(Boolean).join(", ");
}

/**
 * Say what a district scores, if that is not its cost.
 * @param {CardView} card
 * @param {number | null} cost With any coins on it, which score too.
 * @returns {string}
 */
function worth(card, cost) {
  if (typeof card.points !== "number") return "";
  return plural(card.points + (cost ?? 0) - (card.cost ?? 0), "point");
}

/**
 * Make the button for a district, in a hand, on offer or in a city.
 * @param {View} view
 * @param {Target} target
 * @param {CardView} card
 * @param {{cost?: number | null, copies?: number, look?: "card" | "plot" | "wide"}} [how]
 * @returns {HTMLElement}
 */
export function districtButton(view, target, card, how = {}) {
  const { cost = card.cost, copies = 1, look = "card" } = how;
  const options = optionsAt(view, target);
  const text = look === "wide" ? textOf(view, target) : "";
  const points = worth(card, cost);
  const tag = priceTag(view, target, options) || (look === "card" && points);
  const moves = options.map((option) => withPrice(view, option));
  const facts = [card.name, kindOf(card, cost), copies > 1 && `${copies} copies`, ...moves];
  return h(
    `button.${look}`,
    {
      ...tappable(view, target, options),
      "data-color": card.color,
    },
    spokenAs(
      `${facts.filter(Boolean).join(", ")}. ${text}`,
      coin(cost ?? "–"),
      symbol(card.color),
      skyline([card]),
      h(
        "span.card-words",
        {},
        h("span.card-name", {}, card.name, copies > 1 && ` ×${copies}`),
        look === "wide" && points && h("span.card-text", {}, points),
        text && h("span.card-text", {}, text),
      ),
      tag && h("span.price", {}, tag),
    ),
  );
}

/**
 * Make a button for each kind of card among some.
 * @param {View} view
 * @param {"hand" | "offer" | "known"} kind
 * @param {CardView[]} cards
 * @param {"card" | "wide"} [look]
 * @returns {HTMLElement[]}
 */
export function cardButtons(view, kind, cards, look = "card") {
  /** @type {Map<string, {card: CardView, copies: number}>} */
  const kinds = new Map();
  for (const card of cards) {
    kinds.set(card.name, { card, copies: (kinds.get(card.name)?.copies ?? 0) + 1 });
  }
  return [...kinds.values()].map(({ card, copies }) =>
    districtButton(view, { kind, card }, card, { copies, look }),
  );
}

/**
 * Show a district with its text, where it is only read.
 * @param {CardView} card
 * @param {Child[]} lines
 * @returns {HTMLElement}
 */
export function districtEntry(card, ...lines) {
  const facts = h("span.muted", {}, symbol(card.color), ` ${kindOf(card)}`);
  const title = h("p", {}, h("strong", {}, card.name), " ", facts);
  return h("div.entry", {}, skyline([card]), h("div", {}, title, lines));
}

/**
 * Draw a character as a card. It is 8em wide, so a font size scales it.
 * @param {CharacterView} role
 * @param {Child[]} notes They go below its power.
 * @returns {HTMLElement}
 */
export function characterCard(role, ...notes) {
  return h(
    "span.character",
    {},
    figure(role.name, role.rank),
    h("span.character-rank", {}, role.rank),
    h("span.character-name", {}, role.name),
    h("span.character-power", {}, role.summary || role.text),
    notes,
  );
}

/**
 * Show a character with its text.
 * @param {CharacterView} role
 * @param {Child[]} lines
 * @returns {HTMLElement}
 */
export function roleEntry(role, ...lines) {
  const facts = h("span.muted", {}, `rank ${role.rank}`);
  const title = h("p", {}, h("strong", {}, role.name), " ", facts);
  return h(
    "div.entry",
    {},
    figure(role.name, role.rank),
    h("div", {}, title, h("p", {}, role.text), lines),
  );
}

/**
 * Show the character or the district that a move comes from.
 * @param {View} view
 * @param {Option} option
 * @returns {Child}
 */
export function sourceEntry({ info }, { source }) {
  const role = info.cast.find((each) => each.name === source);
  const entry = info.deck.find((each) => source && each.ability === source);
  return role ? roleEntry(role) : entry && districtEntry(entry.card, h("p", {}, entry.text));
}

/**
 * @param {View} view
 * @param {Option} option
 * @returns {string}
 */
export function withPrice(view, option) {
  const { label, price } = captionOf(view, option);
  return price ? `${label} (${price})` : label;
}

/**
 * Give the price of a move on a target, unless that is a build at the cost on its coin.
 * @param {View} view
 * @param {Target} target
 * @param {Option[]} options
 * @returns {string}
 */
function priceTag(view, target, options) {
  const aimedHere = options.find((option) =>
    target.kind === "district" ? option.place !== null : option.verb === "build",
  );
  if (!aimedHere || (target.kind === "district" && !captionOf(view, aimedHere).price)) return "";
  if (target.kind !== "district" && aimedHere.price === aimedHere.card?.cost) return "";
  return aimedHere.price ? `pay ${aimedHere.price}` : "free";
}
