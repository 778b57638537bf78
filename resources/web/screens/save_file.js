/** @file Opening a save from a file. */

import { button, h } from "../common/dom.js";
import { openSheetFor } from "../common/overlays.js";
import { post } from "../common/server.js";
import { openTable } from "./opening.js";
import { stepThrough } from "./replay.js";

/**
 * Read a save, and ask what to do with it.
 * @param {File} file
 * @param {boolean} opensTables
 * @returns {Promise<void>}
 */
export function openFile(file, opensTables) {
  /** @type {Promise<{save: string, over: boolean, summary: string, people: number, warning: string}>} */
  const read = post(`/page/upload?${new URLSearchParams({ name: file.name })}`, file);
  return openSheetFor("Open a save", "Reading the file…", read, (upload) => {
    const { save, over, summary, people, warning } = upload;
    const playOn = people > 1 ? `Play on, at a table for ${people} people` : "Play on";
    return [
      h("p", {}, h("bdi", {}, file.name), ": ", summary),
      warning && h("p", {}, warning),
      !over && opensTables && button(".primary", playOn, () => openTable({ save })),
      button(".plain", "Step through it", () => stepThrough(save)),
    ];
  });
}
