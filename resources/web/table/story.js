/** @file The log and the table talk. It only grows, so a screen reader hears each line once. */

/** @import { Child } from "../common/dom.js" */
/** @import { Line, Said, Undo } from "../common/types.js" */
import { icon } from "../art/icons.js";
import { button, form, h } from "../common/dom.js";
import { named, paragraph } from "../common/text.js";

const MOST_TALK = 300;
const NEAR_THE_END = 60;

export class Story {
  #log = h("div.log", { role: "log", tabindex: 0, "aria-label": "What has happened" });
  /** @type {Map<number, HTMLElement[]>} By the number of their event. */
  #lines = new Map();
  /** @type {Set<string>} */
  #undos = new Set();
  #firstNew = Number.POSITIVE_INFINITY;
  #follows = true;
  #opener = button(".icon-button.opener", icon("log"), () => this.toggle(), {
    "aria-label": "The whole log and table talk",
    "aria-expanded": false,
  });

  /** @param {((text: string) => Promise<boolean>) | null} say Tells whether it was said. */
  constructor(say) {
    const log = this.#log;
    this.root = h(
      "section.story",
      { "aria-label": "Log" },
      log,
      this.#opener,
      say && talkForm(say),
    );
    log.addEventListener("scroll", () => {
      this.#follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    });
    const keepUp = () => this.#follows && log.scrollTo(0, log.scrollHeight);
    new ResizeObserver(keepUp).observe(log);
    new MutationObserver(keepUp).observe(log, { childList: true });
  }

  /**
   * @param {number} number
   * @param {Line[]} lines
   * @param {boolean} secret
   * @returns {void}
   */
  tell(number, lines, secret) {
    const told = lines.map(paragraph);
    for (const line of told) {
      line.toggleAttribute("data-secret", secret);
      line.toggleAttribute("data-new", number >= this.#firstNew);
    }
    this.#lines.set(number, told);
    this.#log.append(...told);
  }

  /**
   * Mark what has happened since the reader's last move.
   * @param {number} first The number of the first such event.
   * @returns {void}
   */
  markFrom(first) {
    if (first === this.#firstNew) return;
    this.#firstNew = first;
    for (const [number, lines] of this.#lines) {
      for (const line of lines) line.toggleAttribute("data-new", number >= first);
    }
  }

  /**
   * @param {Undo} undo The same one may come twice.
   * @param {string} name
   * @returns {void}
   */
  withdraw({ seat, withdrawn }, name) {
    if (this.#undos.has(String(withdrawn))) return;
    this.#undos.add(String(withdrawn));
    for (const line of withdrawn.flatMap((number) => this.#lines.get(number) ?? [])) {
      line.replaceChildren(h("del", {}, [...line.childNodes]));
    }
    this.note([named(seat, name), " took back a move."]);
  }

  /**
   * @param {Child} text
   * @param {string} [tone]
   * @returns {void}
   */
  note(text, tone = "hint") {
    this.#log.append(h("p", { "data-tone": tone }, text));
  }

  /**
   * @param {Said} said
   * @returns {void}
   */
  hear(said) {
    this.note(talkLine(said), "talk");
  }

  /** @returns {void} */
  clear() {
    this.#log.replaceChildren();
    this.#lines.clear();
    this.#undos.clear();
  }

  /**
   * On a small screen, open the whole log over the table, or put it away.
   * @param {boolean} [open]
   * @returns {void}
   */
  toggle(open) {
    const isOpen = this.root.toggleAttribute(
      "data-open",
      open ?? !this.root.hasAttribute("data-open"),
    );
    this.#opener.setAttribute("aria-expanded", String(isOpen));
    this.#opener.replaceChildren(icon(isOpen ? "close" : "log"));
    this.#follows = true;
  }
}

/**
 * @param {Said} said
 * @returns {Child}
 */
export function talkLine({ seat, name, text }) {
  return [named(seat, name), ": ", h("bdi", {}, text)];
}

/**
 * @param {(text: string) => Promise<boolean>} say
 * @returns {HTMLElement}
 */
function talkForm(say) {
  const label = "Say something";
  return form(
    ".talk",
    async (fields, element) => {
      const text = String(fields.get("text")).trim();
      if (text && (await say(text))) element.reset();
    },
    h("input", {
      name: "text",
      maxlength: MOST_TALK,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: label,
      "aria-label": label,
    }),
    h("button.plain", {}, "Say"),
  );
}
