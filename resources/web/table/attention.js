/** @file Telling someone who has looked away that it is their turn. */

import { stored } from "../common/storage.js";

const NOTES_HZ = [587, 880];

/** @type {AudioContext | null} A browser lets it sound only once the page has been touched. */
let audio = null;

for (const kind of ["click", "keydown"]) {
  document.addEventListener(kind, wakeAudio, { capture: true });
}

/** @returns {void} */
export function wakeAudio() {
  if (stored("muted", false)) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/** @returns {void} */
export function chime() {
  const context = audio;
  // One that is asleep would sound late, at the next touch.
  if (context?.state !== "running" || stored("muted", false)) return;
  NOTES_HZ.forEach((frequency, at) => {
    const start = context.currentTime + 0.12 * at;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

/**
 * @param {boolean} asked
 * @returns {void}
 */
export function showInTheTitle(asked) {
  const title = document.querySelector("main")?.dataset.title ?? "";
  document.title = asked ? `Your turn · ${title}` : title;
}
