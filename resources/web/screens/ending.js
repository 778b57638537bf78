/** @file The end of a game: the ranked score, the review, and the save. */

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "../common/overlays.js" */
/** @import { Save } from "../common/saves.js" */
/** @import { GameInfo, Scene } from "../common/types.js" */
import { button, h } from "../common/dom.js";
import { attempt, openSheet } from "../common/overlays.js";
import { download } from "../common/saves.js";
import { paragraph, plural } from "../common/text.js";
import { pointsOf, ranking } from "../table/score.js";
import { openReview } from "./review.js";
import { copyButton } from "./sharing.js";

/**
 * @param {Scene} scene
 * @returns {string}
 */
export function winnerText({ update: { position, seat }, words }) {
  const winner = position.outcome?.winner ?? 0;
  const points = plural(pointsOf(position.players[winner]), "point");
  return winner === seat
    ? `You win with ${points}!`
    : `${words.names[winner]} wins with ${points}!`;
}

/**
 * @param {Scene} scene
 * @param {() => Child} more
 * @returns {Sheet}
 */
export function openEnding(scene, more) {
  const { words, update } = scene;
  return openSheet(winnerText(scene), () => [
    ranking(update.position, words),
    words.remarks.map(paragraph),
    words.share && [h("p.copyable", {}, words.share), copyButton("Copy it, to share", words.share)],
    more(),
  ]);
}

/**
 * @param {GameInfo} info
 * @param {Scene} scene
 * @param {Save} save
 * @param {string} fileName
 * @returns {HTMLElement}
 */
export function saveButtons(info, scene, save, fileName) {
  return h(
    "div.buttons.even",
    {},
    button(".plain", "Review", () => openReview(info, scene, save)),
    button(".plain", "Download", () => attempt(download(save, fileName))),
    h("a.plain", { href: "/" }, "First page"),
  );
}
