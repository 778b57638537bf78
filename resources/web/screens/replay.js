/** @file Stepping through a save. The server cuts it into steps, a round at a time. */

/** @import { Box, Scene } from "../common/types.js" */
/** @import { Host } from "../table/table.js" */
import { icon } from "../art/icons.js";
import { button, showScreen } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { attempt } from "../common/overlays.js";
import { post, Refusal } from "../common/server.js";
import { Story } from "../table/story.js";
import { Table } from "../table/table.js";
import { openEnding, saveButtons, verdictOn } from "./ending.js";

/** @typedef {(label: string) => unknown} Step It is given the label of its button. */
/** @typedef {{box: Box, steps: Scene[], first: number, last: number, doubt: string}} Round */

/**
 * @param {string} save
 * @returns {Promise<boolean>}
 */
export function stepThrough(save) {
  remember("replay", save, "sessionStorage");
  history.pushState(null, "", "/?replay");
  window.addEventListener("popstate", () => location.reload());
  return attempt(replay());
}

/** @returns {Promise<void>} */
export async function replay() {
  const save = recall("replay", "", "sessionStorage");
  if (!save) throw new Refusal("code", "There is no save in this tab. Open one on the first page.");
  await openRound(save, 0, 0);
}

/**
 * @param {string} save
 * @param {number} number
 * @param {number} step Below 0, it counts from the round's end.
 * @param {string} [pressed] The label of the button that led here.
 * @returns {Promise<void>}
 */
async function openRound(save, number, step, pressed = "") {
  /** @type {Round} */
  const round = await post("/page/round", { save, round: number });
  for (const { update } of round.steps) update.question = null;
  lay(save, round, step < 0 ? round.steps.length + step : step, pressed);
}

/**
 * Lay the table as it stood after a step.
 * @param {string} save
 * @param {Round} round
 * @param {number} step
 * @param {string} pressed
 * @returns {void}
 */
function lay(save, round, step, pressed) {
  const { box, steps, first, last, doubt } = round;
  const number = steps[0].update.position.round;
  let at = step;
  const forward = () => {
    table.show(steps[++at]);
    focusOn("Next step", table);
  };
  /** @type {(to: number, step: number) => Step} */
  const toRound = (to, step) => (label) => attempt(openRound(save, to, step, label));
  /** @type {(label: string, picture: Parameters<typeof icon>[0], go: Step | false) => HTMLElement} */
  const control = (label, picture, go) =>
    button(".plain", icon(picture), () => (go ? go(label) : null), {
      "aria-label": label,
      title: label,
      "aria-disabled": !go,
    });
  const controls = () => {
    const atTheEnd = at === steps.length - 1;
    const back = (/** @type {string} */ label) => lay(save, round, at - 1, label);
    return [
      control("Previous round", "farBack", number > first && toRound(number - 1, 0)),
      control("Previous step", "back", at > 0 ? back : number > first && toRound(number - 1, -1)),
      control("Next step", "on", atTheEnd ? number < last && toRound(number + 1, 0) : forward),
      control(
        "Next round",
        "farOn",
        number < last ? toRound(number + 1, 0) : !atTheEnd && toRound(last, -1),
      ),
    ];
  };
  /** @type {Host} */
  const host = {
    move: async () => {},
    undo: () => null,
    who: null,
    hint: () => null,
    noteOn: () => "",
    tip: () => null,
    menu: () => null,
    settled: () => at > step && focusOn("Next step", table),
    meanwhile: (scene) => {
      const ending = () => openEnding(scene, () => saveButtons(box, scene, save, "citadels.json"));
      const isLast = number === last && at === steps.length - 1;
      const place = isLast
        ? `The game was saved here. ${doubt}`
        : `Step ${at + 1} of ${steps.length}`;
      return {
        status: scene.update.over ? verdictOn(scene) : place,
        buttons: [controls(), scene.update.over && button(".choice", "Final score", ending)],
      };
    },
  };
  const table = new Table(box, steps[0], new Story(null), host);
  showScreen("Replay", table.root);
  for (const scene of steps.slice(1, at + 1)) table.show(scene, true);
  table.redraw();
  focusOn(pressed, table);
}

/**
 * @param {string} label
 * @param {Table} table
 * @returns {void}
 */
function focusOn(label, table) {
  /** @type {HTMLElement | null} */ (table.root.querySelector(`[aria-label="${label}"]`))?.focus();
}
