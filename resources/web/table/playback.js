/** @file Plays updates out event by event, at a pace that can be followed. */

/** @import { EventView, Line, Scene } from "../common/types.js" */
/** @import { GameLog } from "./log.js" */
import { stored } from "../common/storage.js";
import { named, spansOf } from "../common/text.js";
import { after } from "./apply_event.js";
import { leadIn, playOut, prefersReducedMotion } from "./effects.js";

/** Each pace's pauses, as multiples of the usual. */
export const PACES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

/** @type {Record<string, number>} Milliseconds, by the tone of an event's first line. */
const PAUSES = { quiet: 170, heading: 300, banner: 500, blow: 1300, alert: 1300 };
const USUAL_PAUSE = 560;
const PAUSE_AT_A_PICK = 260;
const MOST_EVENTS_BEHIND = 150;
const ONLOOKERS_LAG = 12;

/** @returns {keyof typeof PACES} */
export function chosenPace() {
  const pace = stored("pace", "");
  if (Object.hasOwn(PACES, pace)) return /** @type {keyof typeof PACES} */ (pace);
  return prefersReducedMotion() ? "instant" : "normal";
}

export class Playback {
  /** @type {Scene[]} The first is being played. */
  #queue = [];
  #skipping = false;
  #wake = () => {};
  #log;
  #table;
  #changed;

  /**
   * @param {Scene} first It is shown at once.
   * @param {GameLog} log
   * @param {Element} table
   * @param {() => void} changed
   */
  constructor(first, log, table, changed) {
    /** The latest update that has been played to its end. */
    this.scene = first;
    /** What the table shows. */
    this.position = first.update.position;
    /** Whether others have done something since this was last made false. */
    this.othersActed = true;
    this.#log = log;
    this.#table = table;
    this.#changed = changed;
    for (const at of first.update.events.keys()) this.#tell(first, at);
    this.#conclude(first);
  }

  /** @returns {boolean} */
  get playing() {
    return this.#queue.length > 0;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} [atOnce]
   * @returns {void}
   */
  add(scene, atOnce = false) {
    this.#queue.push(scene);
    if (atOnce) this.skip();
    if (this.#queue.length === 1) this.#run();
  }

  /** @returns {void} */
  skip() {
    this.#skipping = this.playing;
    this.#wake();
  }

  /**
   * Drop what is still to be played, and do nothing more.
   * @returns {void}
   */
  stop() {
    this.#queue = [];
  }

  /** @returns {Promise<void>} */
  async #run() {
    while (this.playing) {
      const [scene] = this.#queue;
      for (const [at, event] of scene.update.events.entries()) {
        const pause = pauseAfter(event, scene.words.events[at], scene.update.seat);
        const shown = this.#slowness() > 0;
        const moving = shown && !prefersReducedMotion();
        const leading = moving ? leadIn(this.#table, event, this.position) : 0;
        if (leading) await this.#wait(leading);
        if (!this.playing) return;
        this.#tell(scene, at);
        this.othersActed ||= event.seat !== scene.update.seat;
        if (!shown) continue;
        this.position = after(this.position, event, scene.update.position);
        this.#changed();
        if (moving) playOut(this.#table, event, this.position);
        if (pause) await this.#wait(pause * this.#slowness());
        if (!this.playing) return;
      }
      this.#queue.shift();
      this.#conclude(scene);
    }
    this.#skipping = false;
    this.#changed();
  }

  /** @returns {number} */
  #slowness() {
    const behind = this.#queue.reduce((sum, scene) => sum + scene.update.events.length, 0);
    if (this.#skipping || document.hidden || behind > MOST_EVENTS_BEHIND) return 0;
    // The game waits for a player to catch up, but not for an onlooker.
    const haste = this.scene.update.seat === null ? Math.max(behind / ONLOOKERS_LAG, 1) : 1;
    return PACES[chosenPace()] / haste;
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  /**
   * @param {Scene} scene
   * @param {number} at
   * @returns {void}
   */
  #tell({ update, words }, at) {
    this.#log.tell(update.since + at, words.events[at], update.events[at].private);
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  #conclude(scene) {
    const { update, words, overdue } = scene;
    for (const undo of update.undos) this.#log.withdraw(undo, words.names[undo.seat]);
    if (update.events.length) {
      for (const remark of words.remarks) this.#log.note(spansOf(remark), "alert");
    }
    if (typeof overdue === "number") {
      this.#log.note([
        "Time ran out, so a bot moved for ",
        named(overdue, words.names[overdue]),
        ".",
      ]);
    }
    if (update.seat !== null) this.#log.markFrom(words.heard);
    this.scene = scene;
    this.position = update.position;
  }
}

/**
 * No one need wait to see what they have just done themselves.
 * @param {EventView} event
 * @param {Line[]} lines
 * @param {number | null} you
 * @returns {number}
 */
function pauseAfter(event, lines, you) {
  const tone = lines[0]?.[1];
  if (tone === undefined || (you !== null && event.seat === you && !tone)) return 0;
  if (event.kind === "turn") return 0;
  if (event.kind === "silence") return USUAL_PAUSE; // A longer one would give its victim away.
  return PAUSES[tone] ?? (event.kind === "pick" ? PAUSE_AT_A_PICK : USUAL_PAUSE);
}
