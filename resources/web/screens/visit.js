/** @file A stay at a hosted table, from its lobby through any number of games. */

/** @import { Child } from "../common/dom.js" */
/** @import { Refusal } from "../common/server.js" */
/** @import { Greeting, Request } from "../common/socket.js" */
/** @import { Box, Door, Message, Result, Room, Scene } from "../common/types.js" */
import { button, draw, h } from "../common/dom.js";
import { keepSeat } from "../common/memory.js";
import { attempt, showTrouble, toast } from "../common/overlays.js";
import { Socket } from "../common/socket.js";
import { listed, plural } from "../common/text.js";
import { Story, talkLine } from "../table/story.js";
import { showPage } from "./frame.js";
import { HostedGame } from "./hosted_game.js";
import { isHost, seatButtons, seatList } from "./seats.js";
import { copyButton, invitation } from "./sharing.js";

export class Visit {
  /** @type {Room} It comes before anything that needs it. */
  room = /** @type {never} */ (null);
  /** @type {Result | null} */
  result = null;
  /** @type {Box | null} That of a game whose first update is still to come. */
  #comingBox = null;
  /** @type {HostedGame | null} */
  #game = null;
  #lobby = h("div.lobby");
  #offline = "";
  #lastSaid = 0;
  #secret;

  /**
   * @param {string} code
   * @param {Door} door
   * @param {Greeting} greeting
   * @param {(refusal: Refusal) => void} end
   */
  constructor(code, door, greeting, end) {
    this.code = code;
    this.door = door;
    this.#secret = greeting.secret ?? "";
    this.story = new Story(this.#secret ? (text) => this.ask({ type: "say", text }) : null);
    this.socket = new Socket(code, greeting, {
      hear: (message) => this.#hear(message),
      offline: (why) => {
        this.#offline = why && `You are offline. ${why} Trying again…`;
        this.#showTrouble();
      },
      end: (refusal) => {
        this.#game?.stop();
        end(refusal);
      },
    });
  }

  /**
   * Send a request, and tell the person if it is refused.
   * @param {Request} request
   * @returns {Promise<boolean>}
   */
  ask = (request) => attempt(this.socket.ask(request));

  /** @returns {Child} The seats, and what can be done about them. */
  seats() {
    const buttons = seatButtons(this.room, `${this.door.link}#${this.#secret}`, this.ask);
    return [seatList(this.room, this.ask), h("div.buttons", {}, buttons)];
  }

  /**
   * @param {Message} message
   * @returns {void}
   */
  #hear(message) {
    if (message.type === "room") this.#noteRoom(message);
    else if (message.type === "match") this.#comingBox = message.box;
    else if (message.type === "result") this.result = message;
    else if (message.type === "update") this.#noteScene(message);
    else if (message.type === "said" && message.number > this.#lastSaid) {
      this.#lastSaid = message.number;
      this.story.hear(message);
      const logIsSmall = this.#game && this.story.root.querySelector(".talk")?.clientHeight === 0;
      if (logIsSmall && message.seat !== this.room.you) toast(talkLine(message));
    }
  }

  /**
   * @param {Room} room
   * @returns {void}
   */
  #noteRoom(room) {
    const first = !this.room;
    this.room = room;
    this.#showTrouble();
    this.#game?.redraw();
    // The secret leaves the address, where it could be passed on by mistake.
    if (first) history.replaceState(null, "", `/${this.code}${location.search}`);
    if (room.stage !== "lobby") return;
    if (first) {
      const talk = h("div.panel.lobby-talk", {}, h("h2", {}, "Table talk"), this.story.root);
      showPage(`Table ${this.code}`, this.#lobby, talk);
    }
    draw(this.#lobby, this.#lobbyOf(room));
    this.#keep("In the lobby", false);
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  #noteScene(scene) {
    const { position, over, seat } = scene.update;
    const others = scene.words.names.filter((_, at) => at !== seat && !this.room.seats[at].bot);
    const company = others.length ? `with ${listed(others)}` : "against the bots";
    this.#keep(`Round ${position.round}, ${company}`, over);
    if (this.#comingBox) {
      this.#game?.stop();
      if (this.#game) this.story.clear();
      this.#game = new HostedGame(this, this.#comingBox, scene);
      this.#comingBox = null;
    } else this.#game?.show(scene);
  }

  /**
   * @param {string} note
   * @param {boolean} over
   * @returns {void}
   */
  #keep(note, over) {
    if (this.#secret) keepSeat({ code: this.code, secret: this.#secret, note, over });
  }

  /** @returns {void} */
  #showTrouble() {
    const trouble = this.room?.trouble;
    showTrouble(this.#offline || (trouble ? `The game waits. ${trouble}` : ""));
  }

  /**
   * @param {Room} room
   * @returns {Child}
   */
  #lobbyOf(room) {
    const free = room.seats.filter((chair) => chair.free).length;

    const awaited = room.starts_when_full
      ? `The game starts when ${plural(free, "more player")} ${free > 1 ? "have" : "has"} sat down.`
      : `${isHost(room) ? "Start" : "The host starts"} when everyone is here. Bots fill the other seats.`;
    return [
      h(
        "section.panel",
        {},
        h("h2", {}, "Bring your friends"),
        invitation(this.door),
        copyButton("Copy the link", this.door.link),
      ),
      h(
        "section.panel",
        {},
        h("h2", {}, "At the table"),
        h("p.muted", {}, this.door.setup),
        h("p", { role: "status" }, awaited),
        isHost(room) &&
          button(".primary.large", "Start the game", () => this.ask({ type: "start" })),
        this.seats(),
      ),
    ];
  }
}
