/** @file The table on the screen, for a hosted game, a lesson, a puzzle or a replay alike. */

/** @import { Child } from "../common/dom.js" */
/** @import { Box, Option, Scene, Who } from "../common/types.js" */
/** @import { Sheet } from "../common/overlays.js" */
/** @import { Story } from "./story.js" */
/** @import { Thing, View } from "./targets.js" */
import { iconButton } from "../art/icons.js";
import { button, draw, h } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { attempt } from "../common/overlays.js";
import { paragraph } from "../common/text.js";
import { openMenu } from "./aids.js";
import { chime, showInTheTitle } from "./attention.js";
import { bar, veiled } from "./bar.js";
import { coin } from "./cards.js";
import { cities } from "./cities.js";
import { Clock } from "./clock.js";
import { detail } from "./detail.js";
import { answers, goingsOn, hand, wording } from "./action_bar.js";
import { guardAgainstDoubleTaps } from "./double_taps.js";
import { Playback } from "./playback.js";
import { confirmedOption, isThere, keyOf, quickOption } from "./targets.js";
import { track } from "./track.js";

/**
 * What a screen supplies.
 * @typedef {object} Host
 * @property {(option: Option, scene: Scene) => Promise<unknown>} move
 * @property {(scene: Scene) => Promise<unknown>} undo
 * @property {(() => Promise<Who>) | null} who
 * @property {(view: View) => (() => unknown) | null} hint
 * @property {(seat: number) => string} noteOn
 * @property {() => Child} tip What to say above a question.
 * @property {(scene: Scene) => Status} meanwhile For when there is none.
 * @property {(sheet: Sheet) => Child} menu
 * @property {(scene: Scene) => void} settled It is called once for each update that ends a run.
 *
 * @typedef {{status: Child, buttons?: Child}} Status
 */

const MOST_ROOMY_SEATS = 5;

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
  /** @type {Thing | null} */
  #selected = null;
  /** @type {{scene: Scene | null, who: Who}} */
  #guess = { scene: null, who: [] };
  /** @type {Scene | null} */
  #settled = null;
  /** @type {Sheet | null} */
  #menu = null;
  #clock = new Clock();
  #showsWho = recall("who", false);
  #hidden = recall("hidden", false, "sessionStorage");
  #sending = false;
  #box;
  #host;
  #story;
  #playback;
  #tapHasActed;

  /**
   * @param {Box} box
   * @param {Scene} first
   * @param {Story} story
   * @param {Host} host
   */
  constructor(box, first, story, host) {
    const { bar, track, cities, detail, tip, prompt, purse, tools, answers, hand } = this.#parts;
    const promptRow = h("div.prompt-row", {}, purse, prompt, this.#clock.root, tools);
    const asking = h("div.asking", {}, tip, promptRow, answers);
    const dock = h("section.dock", { "aria-label": "Your move" }, asking, hand, detail);
    const kind = {
      "data-crowded": first.update.position.players.length > MOST_ROOMY_SEATS,
      "data-ranks": box.cast.length,
      "data-watching": first.update.seat === null,
    };
    /** Room beside the log, as for a QR code. */
    this.aside = h("div.aside");
    this.root = h("div.table", kind, bar, track, cities, dock, story.root, this.aside);
    this.#box = box;
    this.#host = host;
    this.#story = story;
    this.#playback = new Playback(first, story, this.root, () => this.redraw());
    this.#clock.wind(first.seconds_left);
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
    this.#clock.wind(scene.seconds_left);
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
    this.#host.settled(scene);
  }

  /**
   * Stop playing anything out, before another table takes this one's place.
   * @returns {void}
   */
  stop() {
    this.#playback.stop();
    this.#clock.wind(null);
  }

  /** @returns {View} */
  #view() {
    const { scene, position, playing } = this.#playback;
    const { seat, awaited, question, over } = scene.update;
    const hidden = this.#hidden && seat !== null && !over;
    return {
      box: this.#box,
      position: hidden ? veiled(position, seat) : position,
      words: scene.words,
      you: seat,
      awaited: playing ? null : awaited,
      question: playing || hidden ? null : question,
      selected: this.#selected,
      who: !hidden && !playing && this.#guess.scene === scene ? this.#guess.who : [],
      showsWho: this.#showsWho,
      hidden,
      noteOn: this.#host.noteOn,
      tap: (thing) => this.#tap(thing),
      play: (option) => this.#send(() => this.#host.move(option, this.#playback.scene)),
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
    const hint = question && this.#host.hint(view);
    const undo = () => this.#send(() => this.#host.undo(scene));
    const gold = you !== null && view.position.players[you].gold;
    draw(parts.tip, question && [scene.words.recap.map(paragraph), this.#host.tip()]);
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
      return { status: goingsOn(view), buttons: [skip, show] };
    }
    if (scene.update.question) return { status: "Your turn.", buttons: show };
    const { status, buttons } = this.#host.meanwhile(scene);
    return { status, buttons: [buttons, show] };
  }

  /**
   * @param {View} view
   * @returns {Child}
   */
  #bar(view) {
    const menu = () => {
      this.#menu = openMenu(() => this.#view(), this.#host.menu);
    };
    const who = () => {
      this.#showsWho = !this.#showsWho;
      remember("who", this.#showsWho);
      this.#draw();
    };
    const plays = view.you !== null && this.#host.who;
    return bar(view, menu, plays ? { who, hide: () => this.#toggleHidden() } : null);
  }

  /**
   * @param {Thing} thing
   * @returns {void}
   */
  #tap(thing) {
    const view = this.#view();
    const again = keyOf(thing) === keyOf(this.#selected);
    const chosen = again ? confirmedOption(view, thing) : quickOption(view, thing);
    if (chosen) view.play(chosen);
    else if (again) this.#deselect();
    else {
      const { detail } = this.#parts;
      this.#selected = thing;
      this.#story.toggle(false);
      this.#draw();
      /** @type {HTMLElement} */ (detail.querySelector(".primary") ?? detail).focus();
    }
  }

  /** @returns {void} */
  #deselect() {
    const opener = [...this.root.querySelectorAll('[data-thing][aria-expanded="true"]')].findLast(
      (each) => !this.#parts.detail.contains(each) && each.getClientRects().length,
    );
    this.#selected = null;
    this.#draw();
    if (opener instanceof HTMLElement) opener.focus();
    else this.#focusTheQuestion();
  }

  /**
   * @param {() => Promise<unknown>} request
   * @returns {Promise<void>}
   */
  async #send(request) {
    if (this.#sending) return;
    this.#sending = true;
    this.#selected = null;
    this.#tapHasActed();
    this.#draw();
    await attempt(request());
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
    const fromTheDock = this.#parts.answers.contains(document.activeElement);
    this.#hidden = !this.#hidden;
    this.#selected = null;
    remember("hidden", this.#hidden, "sessionStorage");
    this.#tapHasActed();
    this.#draw();
    if (fromTheDock) this.#focusTheQuestion();
  }

  /** @returns {Promise<void>} */
  async #guessWho() {
    const { scene } = this.#playback;
    if (this.#guess.scene === scene || scene.update.seat === null || !this.#host.who) return;
    const guess = { scene, who: /** @type {Who} */ ([]) };
    this.#guess = guess;
    guess.who = await this.#host.who().catch(() => []);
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
    this.#story.toggle(false);
    if (this.#selected) this.#deselect();
    else this.#playback.skip();
  }
}

/** @returns {boolean} Whether the person is typing, or reading a sheet. */
function isBusyElsewhere() {
  return document.activeElement instanceof HTMLInputElement || !!document.querySelector("dialog");
}
