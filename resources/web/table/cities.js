/** @file Every city. On a phone each is one button, and on a wider screen so is each district. */

/** @import { View } from "./targets.js" */
import { figure } from "../art/characters.js";
import { street } from "../art/districts.js";
import { icon } from "../art/icons.js";
import { avatar } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { plural, shortPoints, spokenAs, titleOf } from "../common/text.js";
import { coin, districtButton } from "./cards.js";
import { pointsOf } from "./score.js";
import { optionsAt, tappable } from "./targets.js";

/**
 * Draw the cities in the order of play, with your own last, beside your hand.
 * @param {View} view
 * @returns {HTMLElement[]}
 */
export function cities(view) {
  const count = view.position.players.length;
  const first = view.you === null ? 0 : view.you + 1;
  return Array.from({ length: count }, (_, at) => city(view, (first + at) % count));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {"plot" | "card" | "wide"} look
 * @returns {HTMLElement[]}
 */
export function districtButtons(view, seat, look) {
  return view.position.players[seat].city.map(({ card, cost }, place) =>
    districtButton(view, { kind: "district", seat, place }, card, { cost, look }),
  );
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {HTMLElement}
 */
function city(view, seat) {
  const { players, goal, turn_seat, outcome } = view.position;
  const player = players[seat];
  const empty = Array.from({ length: Math.max(goal - player.size, 0) }, () => h("span.empty-plot"));
  return h(
    "div.city",
    {
      "data-seat": seat,
      "data-own": seat === view.you,
      "data-active": !outcome && seat === (view.awaited ?? turn_seat),
      "data-near": player.size >= goal - 1,
    },
    owner(view, seat),
    h("div.plots", {}, districtButtons(view, seat, "plot"), empty),
  );
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {HTMLElement}
 */
function owner(view, seat) {
  const { players, goal, crown, killed } = view.position;
  const player = players[seat];
  const name = titleOf(view.words.names, seat, view.you);
  const roles = player.ranks.map((rank) => {
    const role = view.info.cast[rank - 1].name;
    return rank === killed ? `killed ${role}` : role;
  });
  const level = view.words.personas[seat]?.level;
  const note = level ? `${level} bot` : view.noteOn(seat);
  const notes = [seat === view.you && name !== "You" && "you", ...roles, note].filter(Boolean);
  // A face already says that it is a bot, so its level gives way to its characters.
  const shownNotes = level && roles.length ? roles : notes;
  const points = view.hidden && seat === view.you ? "?" : pointsOf(player);
  const hasTargets = player.city.some((_, place) =>
    optionsAt(view, { kind: "district", seat, place }).some((option) => option.place === place),
  );
  const label = [
    name,
    ...notes,
    ...(seat === crown ? ["has the crown"] : []),
    `${player.gold} gold`,
    plural(player.hand_size, "card"),
    points === "?" ? "points hidden" : plural(points, "point"),
    `${player.size} of ${goal} districts`,
  ];
  return h(
    "button.owner",
    {
      ...tappable(view, { kind: "player", seat }),
      "data-has-targets": hasTargets,
    },
    spokenAs(
      label.join(", "),
      h(
        "span.token",
        {},
        avatar(view.words, seat),
        seat === crown && h("span.crown", {}, icon("crown")),
      ),
      h(
        "span.identity",
        {},
        h("bdi.owner-name", {}, name),
        h("span.owner-notes", {}, shownNotes.join(" · ")),
      ),
      player.ranks.length > 0 &&
        h(
          "span.owner-roles",
          {},
          player.ranks.map((rank) => roleFigure(view, rank)),
        ),
      street(player, goal),
      h(
        "span.figures",
        {},
        h("span.gold", {}, coin(player.gold)),
        h("span.held", {}, icon("cards"), player.hand_size),
        h("span.points", {}, points === "?" ? "?" : shortPoints(points)),
        h("span.size", {}, `${player.size}/${goal}`),
      ),
    ),
  );
}

/**
 * @param {View} view
 * @param {number} rank
 * @returns {HTMLElement}
 */
function roleFigure({ info, position }, rank) {
  const isKilled = rank === position.killed;
  return h(
    "span.owner-role",
    { "data-killed": isKilled },
    figure(info.cast[rank - 1].name, rank),
    isKilled && icon("close"),
  );
}
