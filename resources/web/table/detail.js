/** @file What a tap opens: the target's text, what can be done with it, and why anything cannot. */

/** @import { Child } from "../common/dom.js" */
/** @import { Option } from "../common/types.js" */
/** @import { Target, View } from "./targets.js" */
import { avatar } from "../common/avatar.js";
import { button, h } from "../common/dom.js";
import { listed, named, paragraphs, plural, titleOf } from "../common/text.js";
import { verbButtons } from "./action_bar.js";
import { cardButtons, districtEntry, roleEntry, sourceEntry, withPrice } from "./cards.js";
import { districtButtons } from "./cities.js";
import { pointsOf } from "./score.js";
import {
  captionOf,
  cardOf,
  confirmedOption,
  keyOf,
  optionsAt,
  targetOf,
  textOf,
} from "./targets.js";
import { factsOf } from "./track.js";

const MOST_NAMED_MOVES = 2;

/**
 * @param {View} view
 * @param {Target} target
 * @returns {Child[]}
 */
export function detail(view, target) {
  // A move on one of a player's districts is made at that district.
  const options = optionsAt(view, target).filter(
    ({ place }) => target.kind !== "player" || place === null,
  );
  const isAbility =
    target.kind === "hand" && options.length === 1 && !confirmedOption(view, target);
  return [
    h(
      "div.about",
      { id: "about" },
      about(view, target, options),
      reasons(view, target, options),
      isAbility && sourceEntry(view, options[0]),
    ),
    options.length > 1 && h("div.choices", {}, verbButtons(view, options, true)),
    options.length === 1 && confirmation(view, target, options[0]),
  ];
}

/**
 * @param {View} view
 * @param {Target} target
 * @param {Option[]} options
 * @returns {Child}
 */
function about(view, target, options) {
  if (target.kind === "player") return aboutPlayer(view, target.seat);
  if (target.kind === "seen") return seenHands(view);
  if (target.kind === "rank") {
    const facts = factsOf(view, target.rank).join(", ");
    const marks = view.position.tokens.filter(({ rank }) => rank === target.rank);
    return roleEntry(view.info.cast[target.rank - 1], [
      facts && h("p.fact", {}, `${facts}.`),
      paragraphs(
        marks.map(({ meaning }) => meaning),
        "p.why-not",
      ),
    ]);
  }
  const card = cardOf(view, target);
  if (card) {
    const building = "place" in target && view.position.players[target.seat].city[target.place];
    return districtEntry(
      card,
      h("p", {}, textOf(view, target)),
      building && building.coins > 0 && h("p.fact", {}, `It has ${building.coins} gold on it.`),
      building &&
        building.tucked > 0 &&
        h("p.fact", {}, `${plural(building.tucked, "card")} under it.`),
    );
  }
  return options.length > 0 && aboutMove(view, options[0], options.length === 1);
}

/**
 * Show the card that a move comes from, and the one that it is aimed at.
 * @param {View} view
 * @param {Option} option
 * @param {boolean} alone
 * @returns {Child}
 */
function aboutMove(view, option, alone) {
  const aim = targetOf(view, option);
  const { label, action } = captionOf(view, option);
  const aimHasText = alone && textOf(view, aim);
  return [
    (option.verb === "end" && stillPossible(view)) ||
      sourceEntry(view, option) ||
      h("p", {}, h("strong", {}, alone ? label : action)),
    aimHasText && about(view, aim, []),
    option.tip && h("p.muted", {}, option.tip),
  ];
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {Child}
 */
function aboutPlayer(view, seat) {
  const player = view.position.players[seat];
  const ranks = view.who.find(([whose]) => whose === seat)?.[1] ?? [];
  const maybe = ranks.filter((rank) => !player.ranks.includes(rank));
  const roles = maybe.map((rank) => view.info.cast[rank - 1].name);
  const known = seat === view.you ? [] : (player.hand?.map(({ card }) => card) ?? player.seen);
  const score = view.hidden && seat === view.you ? [] : player.score;
  const isAimedAt = view.aim.length > 0;
  const figures = [`${player.gold} gold`, plural(player.hand_size, "card")];
  if (score.length && !isAimedAt) figures.push(plural(pointsOf(player), "point"));
  const name = h("strong", {}, named(seat, titleOf(view.words.names, seat, view.you)));
  const title = h("p.player", {}, avatar(view.words, seat), name, figures.join(", "));
  const seen = known.length > 0 && [
    h("p.fact", {}, "Seen in their hand:"),
    h("div.cards", {}, cardButtons(view, "known", known)),
  ];
  if (isAimedAt) return [title, seen];
  const sources = score.map(([source, points]) => h("li", {}, `${source} `, h("b", {}, points)));
  return [
    title,
    player.city.length > 0 && h("div.cards", {}, districtButtons(view, seat, "card")),
    sources.length > 1 && h("ul.chips", { "aria-label": "Points" }, sources),
    seen,
    roles.length > 0 && h("p.fact", {}, `May be the ${listed(roles, "disjunction")}.`),
    paragraphs([view.words.personas[seat]?.style], "p.muted"),
  ];
}

/**
 * Say what ending the turn would give up.
 * @param {View} view
 * @returns {Child}
 */
function stillPossible(view) {
  const left = view.question?.options.filter(({ verb }) => verb !== "end") ?? [];
  const moves = left.map((option) => {
    const isOneOfMany = left.filter(({ verb }) => verb === option.verb).length > MOST_NAMED_MOVES;
    return isOneOfMany ? captionOf(view, option).action : withPrice(view, option);
  });
  const items = [...new Set(moves)].map((move) => h("li", {}, move));
  const title = h("p", {}, h("strong", {}, "End your turn? You can still:"));
  return items.length > 0 && h("div", {}, title, h("ul.still-possible", {}, items));
}

/**
 * @param {View} view
 * @returns {Child}
 */
function seenHands(view) {
  return view.position.players.map(({ seen, hand_size }, seat) => {
    const who = named(seat, view.words.names[seat]);
    const holds = seen.length < hand_size ? " holds these, among others:" : " holds:";
    const cards = h("div.cards", {}, cardButtons(view, "known", seen));
    return seen.length > 0 && [h("p", {}, who, holds), cards];
  });
}

/**
 * Say why a target cannot be used, or not in every way.
 * @param {View} view
 * @param {Target} target
 * @param {Option[]} options
 * @returns {Child}
 */
function reasons(view, target, options) {
  const refusals = withheld(view, target)
    .filter((refused) => target.kind !== "player" || refused.place === null || view.aim.length)
    .filter((refused) => !options.some((option) => option.id === refused.id))
    .filter((refused) => !(target.kind === "hand" && refused.verb === "build"));
  const texts = [...new Set(refusals.map((refused) => refused.refusal))].map((why) => {
    const [first, ...others] = refusals.filter((refused) => refused.refusal === why);
    const more = others.length ? ` and ${others.length} more` : "";
    return `${captionOf(view, first).label}${more}: ${why}`;
  });
  const asked = view.question && (!view.question.is_turn || view.aim.length > 0);
  if (target.kind === "hand" && !options.some((option) => option.verb === "build")) {
    const hand = view.position.players[view.you ?? 0].hand ?? [];
    const why = view.words.unbuilt[hand.findIndex((held) => held.card.name === target.card.name)];
    if (why && !(asked && options.length)) texts.unshift(why);
  }
  const ranksOnOffer = asked && view.question?.options.some((option) => option.rank);
  if (target.kind === "rank" && ranksOnOffer && !options.length && !texts.length) {
    texts.push("It is not among those that you may choose.");
  }
  return texts.map((text) => h("p.why-not", {}, text));
}

/**
 * A character's refusals that are aimed at nothing are told at its rank.
 * @param {View} view
 * @param {Target} target
 * @returns {Option[]}
 */
function withheld(view, target) {
  const name = target.kind === "rank" ? view.info.cast[target.rank - 1].name : null;
  const ofTheRole = (view.question?.refusals ?? []).filter(
    (refused) => refused.source === name && refused.id === refused.verb && !refused.automatic,
  );
  const aimed = optionsAt(view, target, "refusals");
  const isBlanket = (/** @type {Option} */ refused) =>
    refused.id === refused.verb && view.question?.options.some((o) => o.verb === refused.verb);
  return [...aimed, ...ofTheRole].filter((refused) => !isBlanket(refused));
}

/**
 * @param {View} view
 * @param {Target} target
 * @param {Option} option
 * @returns {HTMLElement}
 */
function confirmation(view, target, option) {
  const obvious = Boolean(confirmedOption(view, target));
  const { caution: risk, final } = captionOf(view, option);
  return h(
    "div.confirmation",
    {},
    h(
      "p.muted",
      { id: "caution" },
      risk && h("span.why-not", {}, risk, " "),
      final && "This cannot be undone.",
    ),
    button(
      obvious ? ".primary.confirm" : ".choice.confirm",
      withPrice(view, option),
      () => view.play(option),
      {
        "aria-describedby": "about caution",
        "data-target": obvious ? keyOf(target) : null,
      },
    ),
  );
}
