/** @file Plays updates out event by event, at a pace that can be followed. */

/** @import { EventView, GameInfo, Scene } from "../common/types.js" */
/** @import { GameLog } from "./log.js" */
import { stored } from "../common/storage.js";
import { named, spansOf } from "../common/text.js";
import { after } from "./apply_event.js";
import { leadIn, playOut, prefersReducedMotion } from "./effects.js";
import { MOMENTS } from "./moments.js";
import { Stage } from "./stage.js";

/** Each pace's pauses, as multiples of the usual. */
export const PACES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

/** @type {Record<string, number>} Milliseconds, by the kind of event. */
const PAUSES = {
  round: 400,
  removed_face_down: 0,
  removed_face_up: 250,
  removal_redone: 100,
  pick: 180,
  set_aside: 100,
  turns: 100,
  call: 180,
  nobody: 180,
  reveal: 620,
  target: 620,
  turn: 0,
  gather_cards: 120,
  keep: 240,
  put_back: 0,
  build: 520,
  new_character: 0,
  receive: 0,
  end_turn: 0,
  end_round: 100,
  goal: 1300,
  game_over: 600,
};
const USUAL_PAUSE = 360;
const PAUSE_AT_A_BLOW = 1000;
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
  #info;
  #table;
  #stage;
  #changed;

  /**
   * @param {GameInfo} info
   * @param {Scene} first It is shown at once.
   * @param {GameLog} log
   * @param {Element} table
   * @param {() => void} changed
   */
  constructor(info, first, log, table, changed) {
    /** The latest update that has been played to its end. */
    this.scene = first;
    /** What the table shows. */
    this.position = first.update.position;
    /** Whether others have done something since this was last made false. */
    this.othersActed = true;
    this.#log = log;
    this.#info = info;
    this.#table = table;
    this.#stage = new Stage(table);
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
    this.#stage.clear();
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
        const pause = pauseAfter(event, scene.update.seat);
        const moving = this.#slowness(event) > 0 && !prefersReducedMotion();
        const leading = moving ? leadIn(this.#table, event, this.position) : 0;
        if (leading) await this.#wait(leading);
        if (!this.playing) return;
        this.#tell(scene, at);
        this.othersActed ||= event.seat !== scene.update.seat;
        const slowness = this.#slowness(event);
        if (!slowness) continue;
        this.position = after(this.position, event, scene.update.position);
        this.#changed();
        if (moving && !MOMENTS[event.kind]) playOut(this.#table, event, this.position);
        const { words, update } = scene;
        const setting = { info: this.#info, words, position: this.position, you: update.seat };
        this.#stage.show(event, words.headlines[at], setting, slowness);
        if (pause) await this.#wait(pause * slowness);
        if (!this.playing) return;
      }
      this.#queue.shift();
      this.#conclude(scene);
    }
    this.#skipping = false;
    this.#changed();
  }

  /**
   * @param {EventView} event
   * @returns {number}
   */
  #slowness({ kind }) {
    const behind = this.#queue.reduce((sum, scene) => sum + scene.update.events.length, 0);
    if (this.#skipping || document.hidden || behind > MOST_EVENTS_BEHIND) return 0;
    // The game waits for a player to catch up, but not for an onlooker, who hurries between acts.
    const hurries = this.scene.update.seat === null && !MOMENTS[kind] && kind !== "reveal";
    const haste = hurries ? Math.max(behind / ONLOOKERS_LAG, 1) : 1;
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
 * No one need wait to see what they have just done themselves, unless it is a moment for all.
 * @param {EventView} event
 * @param {number | null} you
 * @returns {number}
 */
function pauseAfter({ kind, seat, other, rank }, you) {
  const moment = MOMENTS[kind];
  if (moment) return moment.lasts;
  const usual = PAUSES[kind] ?? USUAL_PAUSE;
  if (you === null || !usual) return usual;
  // A note has a rank when its seat is revealed under another's mark.
  const caught = kind === "note" && rank > 0;
  if (caught ? seat === you : other === you && seat !== you) return PAUSE_AT_A_BLOW;
  return seat === you && kind !== "round" && kind !== "reveal" ? 0 : usual;
}
