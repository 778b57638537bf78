/** @file The table as it stood at a past decision, to look at. */

/** @import { Child } from "../common/dom.js" */
/** @import { GameInfo, Scene } from "../common/types.js" */
/** @import { View } from "../table/targets.js" */
import { h } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { districtButton } from "../table/cards.js";
import { cities } from "../table/cities.js";
import { detail } from "../table/detail.js";
import { hand } from "../table/hand.js";
import { track } from "../table/track.js";

/**
 * A tap on anything opens its text.
 * @param {GameInfo} info
 * @param {Scene} scene
 * @param {boolean} own Whether its seat is the reader's.
 * @param {Child} asked
 * @returns {HTMLElement}
 */
export function pastTable(info, { update, words }, own, asked) {
  const { position, question, seat } = update;
  /** @type {View} */
  const view = {
    info,
    position,
    words,
    you: own ? seat : null,
    awaited: seat,
    question: null,
    selected: null,
    aim: [],
    who: [],
    showsWho: false,
    hidden: false,
    noteOn: () => "",
    tap: (target) => openSheet("As it stood then", () => detail(view, target)),
    play: () => {},
  };
  const shown = (question?.cards ?? []).map((card) =>
    districtButton(view, { kind: "offer", card }, card),
  );
  const holds = seat !== null && position.players[seat].hand_size > 0;
  const whose = own ? "Your hand" : `${words.names[seat ?? 0]}'s hand`;
  return h(
    "div.table.past-table",
    { "data-crowded": true, "data-ranks": info.cast.length },
    h("div.track", {}, track({ ...view, question })),
    h("div.cities", {}, cities(view)),
    holds && [h("p.muted", {}, whose), h("div.cards", {}, hand({ ...view, you: seat }))],
    h("p.asked", {}, asked),
    shown.length > 0 && h("div.cards", {}, shown),
  );
}
