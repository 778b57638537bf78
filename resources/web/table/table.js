/** @file The table on the screen, for a hosted game, a lesson, a puzzle or a replay alike. */

/** @import { Child } from "../common/dom.js" */
/** @import { Box, Option, Position, Scene, Who } from "../common/types.js" */
/** @import { Sheet } from "../common/overlays.js" */
/** @import { Story } from "./story.js" */
/** @import { Thing, View } from "./things.js" */
import { icon } from "../art/icons.js";
import { button, draw, h } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { attempt } from "../common/overlays.js";
import { paragraph } from "../common/text.js";
import { openMenu } from "./aids.js";
import { chime, showInTheTitle } from "./attention.js";
import { coin } from "./cards.js";
import { cities } from "./cities.js";
import { detail } from "./detail.js";
import { answers, hand, wording } from "./dock.js";
import { Playback } from "./playback.js";
import { keyOf, optionsAt, quickOption } from "./things.js";
import { track } from "./track.js";

/**
 * What a screen supplies.
 * @typedef {object} Host
 * @property {(option: Option, scene: Scene) => Promise<unknown>} move
 * @property {(() => Promise<Who>) | null} who
 * @property {(scene: Scene) => (() => Promise<unknown>) | null} undo
 * @property {(view: View) => (() => unknown) | null} hint
 * @property {(seat: number) => string} noteOn
 * @property {(scene: Scene) => Child} tip What to say above a question.
 * @property {(scene: Scene) => {status: Child, buttons?: Child}} meanwhile For when there is none.
 * @property {(sheet: Sheet) => Child} menu
 * @property {(scene: Scene) => void} settled It is called once for each update that ends a run.
 */

const MOST_ROOMY_SEATS = 5;

export class Table {
  #parts = {
    bar: h("div.bar"),
    track: h("section.track", { "aria-label": "The characters" }),
    cities: h("section.cities", { "aria-label": "The cities" }),
    detail: h("section.detail", { "aria-label": "What you have selected", tabindex: -1 }),
    tip: h("div.tip", { id: "tip" }),
    prompt: h("h2.prompt", { tabindex: -1, "aria-describedby": "tip" }),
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
  #showsWho = recall("who", false);
  #hidden = recall("hidden", false, "sessionStorage");
  #sending = false;
  #deadline = 0;
  #box;
  #host;
  #story;
  #playback;

  /**
   * @param {Box} box
   * @param {Scene} first
   * @param {Story} story
   * @param {Host} host
   */
  constructor(box, first, story, host) {
    const { bar, track, cities, detail, tip, prompt, purse, tools, answers, hand } = this.#parts;
    const asking = h("div.asking", {}, tip, h("div.prompt-row", {}, purse, prompt, tools), answers);
    const dock = h("section.dock", { "aria-label": "Your move" }, asking, hand, detail);
    /** Room beside the log, as for a QR code. */
    this.aside = h("div.aside");
    const sizes = {
      "data-crowded": first.update.position.players.length > MOST_ROOMY_SEATS,
      "data-ranks": box.cast.length,
    };
    this.root = h("div.table", sizes, bar, track, cities, dock, story.root, this.aside);
    this.root.toggleAttribute("data-watching", first.update.seat === null);
    this.#box = box;
    this.#host = host;
    this.#story = story;
    this.#playback = new Playback(first, story, this.root, () => this.redraw());
    this.#windTheClock(first);
    this.root.addEventListener("click", (event) => this.#onClick(event));
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} [atOnce]
   * @returns {void}
   */
  show(scene, atOnce = false) {
    this.#windTheClock(scene);
    if (scene.update.question && document.hidden) this.#playback.skip();
    this.#playback.add(scene, atOnce);
  }

  /** @returns {void} */
  redraw() {
    const { scene, playing } = this.#playback;
    const fresh = !playing && scene !== this.#settled;
    const wasAsked = Boolean(this.#settled?.update.question);
    const moved = scene.update.version !== this.#settled?.update.version;
    if ((playing || (fresh && moved)) && (wasAsked || scene.update.question)) this.#selected = null;
    this.#draw();
    if (!fresh) return;
    this.#settled = scene;
    const asked = Boolean(scene.update.question);
    showInTheTitle(asked);
    if (asked && (!wasAsked || this.#playback.othersActed)) chime();
    this.#playback.othersActed = false;
    if (asked && (moved || !wasAsked) && !isBusyElsewhere()) this.#focusTheQuestion();
    this.#host.settled(scene);
  }

  /** @returns {View} */
  #view() {
    const { scene, position, playing } = this.#playback;
    const { seat, awaited, question } = scene.update;
    const hidden = this.#hidden && seat !== null;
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
      play: (option) => this.#play(option),
    };
  }

  /** @returns {void} */
  #draw() {
    const view = this.#view();
    const parts = this.#parts;
    this.root.toggleAttribute("data-asked", view.question !== null);
    this.root.toggleAttribute("data-hidden", view.hidden);
    this.root.setAttribute("aria-busy", String(this.#sending));
    draw(parts.bar, this.#bar(view));
    draw(parts.track, track(view));
    draw(parts.cities, cities(view));
    draw(parts.hand, hand(view));
    parts.hand.toggleAttribute("data-many", parts.hand.childElementCount > 10);
    const closer = button(".icon-button", icon("close"), () => this.#deselect(), {
      "aria-label": "Close",
    });
    const opened = view.selected && { "data-key": keyOf(view.selected) };
    draw(
      parts.detail,
      view.selected && [h("div.stack", opened ?? {}, detail(view, view.selected)), closer],
    );
    this.#drawTheQuestion(view);
    this.#menu?.redraw();
    const wantsWho = this.#showsWho || ["rank", "player"].includes(view.selected?.kind ?? "");
    if (wantsWho && !this.#playback.playing) this.#guessWho();
  }

  /**
   * @param {View} view
   * @returns {void}
   */
  #drawTheQuestion(view) {
    const { scene, playing } = this.#playback;
    const { question, you } = view;
    const parts = this.#parts;
    const { status, buttons } = this.#instead(view);
    const hint = question && this.#host.hint(view);
    const undo = !playing && !view.hidden && this.#host.undo(scene);
    const gold = you !== null && view.position.players[you].gold;
    draw(parts.tip, question && [scene.words.recap.map(paragraph), this.#host.tip(scene)]);
    draw(parts.purse, gold !== false && [coin(gold), h("span.unseen", {}, " gold")]);
    draw(parts.prompt, question ? wording(view, question) : status);
    draw(parts.answers, question ? answers(view, question) : buttons);
    draw(
      parts.tools,
      undo && button(".icon-button", icon("undo"), () => this.#send(undo), titled("Undo")),
      hint && button(".icon-button", icon("hint"), hint, titled("Hint")),
    );
  }

  /**
   * Say what stands in the question's place.
   * @param {View} view
   * @returns {{status: Child, buttons?: Child}}
   */
  #instead(view) {
    const { scene, playing, position } = this.#playback;
    if (view.hidden && !scene.update.over) {
      const status = scene.update.question && !playing ? "Your turn." : "Your cards are hidden.";
      return { status, buttons: button(".choice", "Show my cards", () => this.#hide(false)) };
    }
    if (!playing) return this.#host.meanwhile(scene);
    const name = scene.words.names[position.turn_seat ?? -1];
    const doing = position.called ? "is playing" : "is choosing";
    return {
      status: name && position.turn_seat !== view.you ? [h("bdi", {}, name), ` ${doing}…`] : "…",
      buttons: button(".plain.skip", "Skip ahead", () => this.#playback.skip()),
    };
  }

  /**
   * @param {View} view
   * @returns {Child[]}
   */
  #bar({ position, you, hidden }) {
    const { round, deck_size, pot, players, outcome } = position;
    const last = !outcome && players.some((player) => player.complete);
    const seconds = Math.max(Math.ceil((this.#deadline - Date.now()) / 1000), 0);
    const menu = () => {
      this.#menu = openMenu(() => this.#view(), this.#host.menu);
    };
    const toggleWho = () => {
      this.#showsWho = !this.#showsWho;
      remember("who", this.#showsWho);
      this.#draw();
    };
    return [
      button(".icon-button", icon("menu"), menu, titled("Menu")),
      h("h1", { "data-last": last }, last ? "Last round" : `Round ${round}`),
      h("span.bank", {}, `Deck ${deck_size}`, pot > 0 && ` · Pot ${pot}`),
      h("span.clock", { role: "timer" }, this.#deadline > 0 && asTime(seconds)),
      you !== null &&
        this.#host.who && [
          button(".icon-button", icon("who"), toggleWho, {
            ...titled("Show who may hold what"),
            "aria-pressed": this.#showsWho,
          }),
          button(".icon-button", icon(hidden ? "shut" : "eye"), () => this.#hide(!hidden), {
            ...titled("Hide my role and hand"),
            "aria-pressed": hidden,
          }),
        ],
    ];
  }

  /**
   * @param {Thing} thing
   * @returns {void}
   */
  #tap(thing) {
    const view = this.#view();
    const options = optionsAt(view, thing);
    const again = keyOf(thing) === keyOf(this.#selected);
    const chosen = again && options.length === 1 ? options[0] : quickOption(view, thing);
    if (chosen) this.#play(chosen);
    else if (again) this.#deselect();
    else {
      const { detail } = this.#parts;
      this.#selected = thing;
      this.#story.toggle(false);
      this.#draw();
      /** @type {HTMLElement} */ (detail.querySelector(".confirm") ?? detail).focus();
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
   * @param {Option} option
   * @returns {void}
   */
  #play(option) {
    this.#send(() => this.#host.move(option, this.#playback.scene));
  }

  /**
   * @param {() => Promise<unknown>} request
   * @returns {Promise<void>}
   */
  async #send(request) {
    if (this.#sending) return;
    this.#sending = true;
    this.#selected = null;
    this.#draw();
    this.#focusTheQuestion();
    await attempt(request());
    this.#sending = false;
    this.#draw();
  }

  /**
   * @param {boolean} hidden
   * @returns {void}
   */
  #hide(hidden) {
    this.#hidden = hidden;
    this.#selected = null;
    remember("hidden", hidden, "sessionStorage");
    this.#draw();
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

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  #windTheClock({ seconds_left }) {
    const deadline = typeof seconds_left === "number" ? Date.now() + 1000 * seconds_left : 0;
    this.#deadline = deadline;
    const tick = () => {
      if (this.#deadline !== deadline || !this.root.isConnected) return;
      draw(this.#parts.bar, this.#bar(this.#view()));
      setTimeout(tick, 1000);
    };
    if (deadline) setTimeout(tick, 1000);
  }

  /** @returns {void} */
  #focusTheQuestion() {
    this.#parts.prompt.focus({ preventScroll: true });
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
    this.#playback.skip();
    if (this.#selected) this.#deselect();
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

/**
 * Take out of a position what a neighbour must not see.
 * @param {Position} position
 * @param {number} you
 * @returns {Position}
 */
function veiled(position, you) {
  const { called, killed, turn_seat } = position;
  const isShown = (/** @type {number} */ rank) =>
    rank !== killed && (rank < called || (rank === called && turn_seat === you));
  const players = position.players.map((player, seat) => ({
    ...player,
    hand: null,
    ranks: player.ranks.filter((rank) => isShown(rank) || (seat !== you && rank <= called)),
  }));
  const tokens = position.tokens.map((token) => ({ ...token, real: false }));
  return { ...position, players, tokens };
}

/** @returns {boolean} Whether the person is typing, or reading a sheet. */
function isBusyElsewhere() {
  return document.activeElement instanceof HTMLInputElement || !!document.querySelector("dialog");
}

/**
 * @param {string} label
 * @returns {Record<string, string>}
 */
function titled(label) {
  return { "aria-label": label, title: label, "data-key": label };
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function asTime(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
