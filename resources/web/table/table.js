/** @file The table on the screen, for a hosted game, a lesson, a puzzle or a replay alike. */

/** @import { Child } from "../common/dom.js" */
/** @import { GameInfo, Option, Scene, Who } from "../common/types.js" */
/** @import { Sheet } from "../common/overlays.js" */
/** @import { GameLog } from "./log.js" */
/** @import { Target, View } from "./targets.js" */
import { iconButton } from "../art/icons.js";
import { button, draw, h } from "../common/dom.js";
import { attempt } from "../common/overlays.js";
import { store, stored } from "../common/storage.js";
import { paragraph } from "../common/text.js";
import { activity, answers, hand, wording } from "./action_bar.js";
import { chime, showInTheTitle } from "./attention.js";
import { bar, withoutSecrets } from "./bar.js";
import { coin } from "./cards.js";
import { cities } from "./cities.js";
import { Clock } from "./clock.js";
import { detail } from "./detail.js";
import { guardAgainstDoubleTaps } from "./double_taps.js";
import { Playback } from "./playback.js";
import { openMenu } from "./sheets.js";
import { confirmedOption, isThere, keyOf, quickOption } from "./targets.js";
import { track } from "./track.js";

/**
 * What a screen supplies.
 * @typedef {object} TableOwner
 * @property {(option: Option, scene: Scene) => Promise<unknown>} [move]
 * @property {(scene: Scene) => Promise<unknown>} [undo]
 * @property {() => Promise<Who>} [who]
 * @property {(view: View) => (() => unknown) | null} [hint]
 * @property {(seat: number) => string} [noteOn]
 * @property {() => Child} [tip] What to say above a question.
 * @property {(scene: Scene) => Status} meanwhile For when there is none.
 * @property {() => Child} [menu]
 * @property {(scene: Scene) => void} settled It is called once for each update that ends a run.
 *
 * @typedef {{status: Child, buttons?: Child}} Status
 */

const MOST_UNCROWDED_SEATS = 5;

export class Table {
  #parts = {
    bar: h("div.bar"),
    track: h("section.track", { "aria-label": "The characters" }),
    cities: h("section.cities", { "aria-label": "The cities" }),
    detail: h("section.detail", { "aria-label": "What you have selected", tabindex: -1 }),
    tip: h("div.tip", { id: "tip" }),
    prompt: h("div.prompt"),
    purse: h("span.purse"),
    tools: h("div.tools"),
    answers: h("div.choices.answers"),
    hand: h("div.cards.hand", { role: "group", "aria-label": "Your hand" }),
  };
  /** @type {Target | null} */
  #selected = null;
  /** @type {{scene: Scene | null, who: Who}} */
  #guess = { scene: null, who: [] };
  /** @type {Scene | null} */
  #settled = null;
  /** @type {Sheet | null} */
  #menu = null;
  #clock = new Clock();
  #showsWho = stored("who", false);
  #hidden = stored("hidden", false, "sessionStorage");
  #sending = false;
  #info;
  #owner;
  #log;
  #playback;
  #tapHasActed;

  /**
   * @param {GameInfo} info
   * @param {Scene} first
   * @param {GameLog} log
   * @param {TableOwner} owner
   */
  constructor(info, first, log, owner) {
    const { bar, track, cities, detail, tip, prompt, purse, tools, answers, hand } = this.#parts;
    const promptRow = h("div.prompt-row", {}, purse, prompt, this.#clock.root, tools);
    const asking = h("div.asking", {}, tip, promptRow, answers);
    const actionBar = h("section.action-bar", { "aria-label": "Your move" }, asking, hand, detail);
    const kind = {
      "data-crowded": first.update.position.players.length > MOST_UNCROWDED_SEATS,
      "data-ranks": info.cast.length,
      "data-watching": first.update.seat === null,
    };
    /** Room beside the log, as for a QR code. */
    this.aside = h("div.aside");
    this.root = h("div.table", kind, bar, track, cities, actionBar, log.root, this.aside);
    this.#info = info;
    this.#owner = owner;
    this.#log = log;
    this.#playback = new Playback(info, first, log, this.root, () => this.redraw());
    this.#clock.set(first.seconds_left);
    this.#tapHasActed = guardAgainstDoubleTaps(this.root);
    this.root.addEventListener("click", (event) => this.#onClick(event));
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} [atOnce]
   * @returns {void}
   */
  show(scene, atOnce = false) {
    this.#clock.set(scene.seconds_left);
    const isUrgent = document.hidden || typeof scene.seconds_left === "number";
    this.#playback.add(scene, atOnce || (isUrgent && scene.update.question !== null));
  }

  /** @returns {void} */
  redraw() {
    const { scene, playing, othersActed } = this.#playback;
    const before = this.#settled?.update;
    const fresh = !playing && scene !== this.#settled;
    const asked = !playing && scene.update.question !== null;
    const newlyAsked =
      fresh && asked && !(before?.question && before.version === scene.update.version);
    // Or a tap that was meant to close a card's text could answer the new question.
    if (newlyAsked) this.#selected = null;
    this.#draw();
    showInTheTitle(asked);
    if (!fresh) return;
    this.#settled = scene;
    this.#playback.othersActed = false;
    if (newlyAsked && (othersActed || !before?.question)) chime();
    if (newlyAsked && !isBusyElsewhere()) this.#focusTheQuestion();
    this.#owner.settled(scene);
  }

  /**
   * Stop playing anything out, before another table takes this one's place.
   * @returns {void}
   */
  stop() {
    this.#playback.stop();
    this.#clock.set(null);
  }

  /** @returns {View} */
  #view() {
    const { scene, position, playing } = this.#playback;
    const { seat, awaited, question, over } = scene.update;
    const hidden = this.#hidden && seat !== null && !over;
    return {
      info: this.#info,
      position: hidden ? withoutSecrets(position, seat) : position,
      words: scene.words,
      you: seat,
      awaited: playing ? null : awaited,
      question: playing || hidden ? null : question,
      selected: this.#selected,
      who: !hidden && !playing && this.#guess.scene === scene ? this.#guess.who : [],
      showsWho: this.#showsWho,
      hidden,
      noteOn: this.#owner.noteOn ?? (() => ""),
      tap: (target) => this.#tap(target),
      play: (option) => this.#send(() => this.#owner.move?.(option, this.#playback.scene)),
    };
  }

  /** @returns {void} */
  #draw() {
    if (this.#selected && !isThere(this.#view(), this.#selected)) this.#selected = null;
    const view = this.#view();
    const { selected } = view;
    const parts = this.#parts;
    this.root.toggleAttribute("data-asked", view.question !== null);
    this.root.toggleAttribute("data-hidden", view.hidden);
    this.root.toggleAttribute("data-sending", this.#sending);
    draw(parts.bar, this.#bar(view));
    draw(parts.track, track(view));
    draw(parts.cities, cities(view));
    draw(parts.hand, hand(view));
    draw(
      parts.detail,
      selected && [
        h("div.stack", { "data-key": keyOf(selected) }, detail(view, selected)),
        iconButton("close", "Close", () => this.#deselect()),
      ],
    );
    this.#drawTheQuestion(view);
    this.#menu?.redraw();
    const wantsWho = this.#showsWho || selected?.kind === "rank" || selected?.kind === "player";
    if (wantsWho && !this.#playback.playing) this.#guessWho();
  }

  /**
   * @param {View} view
   * @returns {void}
   */
  #drawTheQuestion(view) {
    const { scene } = this.#playback;
    const { question, you } = view;
    const parts = this.#parts;
    const { status, buttons } = this.#instead(view);
    const hint = question && this.#owner.hint?.(view);
    const undo = () => this.#send(() => this.#owner.undo?.(scene));
    const gold = you !== null && view.position.players[you].gold;
    draw(parts.tip, question && [scene.words.recap.map(paragraph), this.#owner.tip?.()]);
    draw(parts.purse, gold !== false && [coin(gold), h("span.unseen", {}, " gold")]);
    draw(parts.answers, question ? answers(view, question) : buttons);
    draw(
      parts.tools,
      question && scene.words.undoable && iconButton("undo", "Undo", undo),
      hint && iconButton("hint", "Hint", hint),
    );
    // Each question is a new element, as a screen reader reads one only when the focus arrives.
    const last = parts.prompt.firstChild;
    const follows = this.#sending || document.activeElement === last;
    const key = question ? scene.update.version : "none";
    const attributes = { tabindex: -1, "aria-describedby": "tip", "data-key": key };
    draw(parts.prompt, h("h2", attributes, question ? wording(view, question) : status));
    if (follows && parts.prompt.firstChild !== last) this.#focusTheQuestion();
  }

  /**
   * Say what stands in the question's place.
   * @param {View} view
   * @returns {Status}
   */
  #instead(view) {
    const { scene, playing } = this.#playback;
    const show = view.hidden && button(".choice", "Show my cards", () => this.#toggleHidden());
    if (playing) {
      const skip = view.you !== null && button(".plain", "Skip ahead", () => this.#skip());
      return { status: activity(view), buttons: [skip, show] };
    }
    if (scene.update.question) return { status: "Your turn.", buttons: show };
    const { status, buttons } = this.#owner.meanwhile(scene);
    return { status, buttons: [buttons, show] };
  }

  /**
   * @param {View} view
   * @returns {Child}
   */
  #bar(view) {
    const menu = () => {
      this.#menu = openMenu(() => this.#view(), this.#owner.menu);
    };
    const who = () => {
      this.#showsWho = !this.#showsWho;
      store("who", this.#showsWho);
      this.#draw();
    };
    const plays = view.you !== null && this.#owner.who;
    return bar(view, menu, plays ? { who, hide: () => this.#toggleHidden() } : null);
  }

  /**
   * @param {Target} target
   * @returns {void}
   */
  #tap(target) {
    const view = this.#view();
    const again = keyOf(target) === keyOf(this.#selected);
    const chosen = again ? confirmedOption(view, target) : quickOption(view, target);
    if (chosen) view.play(chosen);
    else if (again) this.#deselect();
    else {
      const { detail } = this.#parts;
      this.#selected = target;
      this.#log.toggle(false);
      this.#draw();
      /** @type {HTMLElement} */ (detail.querySelector(".primary") ?? detail).focus();
    }
  }

  /** @returns {void} */
  #deselect() {
    const opener = [...this.root.querySelectorAll('[data-target][aria-expanded="true"]')].findLast(
      (each) => !this.#parts.detail.contains(each) && each.getClientRects().length,
    );
    this.#selected = null;
    this.#draw();
    if (opener instanceof HTMLElement) opener.focus();
    else this.#focusTheQuestion();
  }

  /**
   * @param {() => Promise<unknown> | undefined} request
   * @returns {Promise<void>}
   */
  async #send(request) {
    if (this.#sending) return;
    this.#sending = true;
    this.#selected = null;
    this.#tapHasActed();
    this.#draw();
    await attempt(Promise.resolve(request()));
    this.#sending = false;
    this.#draw();
    if (document.activeElement === document.body) this.#focusTheQuestion();
  }

  /** @returns {void} */
  #skip() {
    if (this.#playback.playing) this.#tapHasActed();
    if (this.#parts.answers.contains(document.activeElement)) this.#focusTheQuestion();
    this.#playback.skip();
  }

  /** @returns {void} */
  #toggleHidden() {
    const fromActionBar = this.#parts.answers.contains(document.activeElement);
    this.#hidden = !this.#hidden;
    this.#selected = null;
    store("hidden", this.#hidden, "sessionStorage");
    this.#tapHasActed();
    this.#draw();
    if (fromActionBar) this.#focusTheQuestion();
  }

  /** @returns {Promise<void>} */
  async #guessWho() {
    const { scene } = this.#playback;
    if (this.#guess.scene === scene || scene.update.seat === null || !this.#owner.who) return;
    const guess = { scene, who: /** @type {Who} */ ([]) };
    this.#guess = guess;
    guess.who = await this.#owner.who().catch(() => []);
    this.#draw();
  }

  /** @returns {void} */
  #focusTheQuestion() {
    this.#parts.prompt.querySelector("h2")?.focus({ preventScroll: true });
  }

  /**
   * A tap on nothing in particular skips ahead, or closes what is open.
   * @param {MouseEvent} event
   * @returns {void}
   */
  #onClick(event) {
    const onSomething = event
      .composedPath()
      .some((each) => each instanceof Element && each.matches("button, a, input, .detail"));
    if (onSomething) return;
    if (this.#selected) this.#deselect();
    else this.#skip();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #onKey(event) {
    // A key that is held down must not count as the second tap.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "Escape") return;
    this.#log.toggle(false);
    if (this.#selected) this.#deselect();
    else this.#playback.skip();
  }
}

/** @returns {boolean} Whether the person is typing, or reading a sheet. */
function isBusyElsewhere() {
  return document.activeElement instanceof HTMLInputElement || !!document.querySelector("dialog");
}
