/** @file A stay at a hosted table, from its lobby through any number of games. */

/** @import { Child } from "../common/dom.js" */
/** @import { Sheet } from "../common/overlays.js" */
/** @import { Refusal } from "../common/server.js" */
/** @import { Greeting, Request } from "../common/socket.js" */
/** @import { Box, Door, Message, Result, Room, Scene } from "../common/types.js" */
/** @import { Host } from "../table/table.js" */
import { button, draw, h, showScreen } from "../common/dom.js";
import { keepSeat, person } from "../common/memory.js";
import { attempt, showTrouble, toast } from "../common/overlays.js";
import { post } from "../common/server.js";
import { Socket } from "../common/socket.js";
import { listed, named, plural } from "../common/text.js";
import { openHint } from "../table/aids.js";
import { Story, talkLine } from "../table/story.js";
import { Table } from "../table/table.js";
import { openEnding, saveButtons, verdictOn } from "./ending.js";
import { showPage } from "./frame.js";
import { copyButton, invitation, noteOn, seatButtons, seatList, termsOf } from "./seats.js";

export class Visit {
  /** @type {Room | null} */
  #room = null;
  /** @type {Box | null} That of a game whose first update is still to come. */
  #comingBox = null;
  /** @type {Box | null} */
  #box = null;
  /** @type {Table | null} */
  #table = null;
  /** @type {Result | null} */
  #result = null;
  /** @type {Sheet | null} */
  #ending = null;
  /** @type {string[]} */
  #recordLines = [];
  #lobby = h("div.lobby");
  #offline = "";
  #lastSaid = 0;
  #mayUndo = true;
  #code;
  #door;
  #secret;
  #story;
  #socket;

  /**
   * @param {string} code
   * @param {Door} door
   * @param {Greeting} greeting
   * @param {(refusal: Refusal) => void} end
   */
  constructor(code, door, greeting, end) {
    this.#code = code;
    this.#door = door;
    this.#secret = greeting.secret ?? "";
    this.#story = new Story(this.#secret ? (text) => this.#ask({ type: "say", text }) : null);
    this.#socket = new Socket(code, greeting, {
      hear: (message) => this.#hear(message),
      offline: (why) => {
        this.#offline = why && `You are offline. ${why} Trying again…`;
        this.#showTrouble();
      },
      end,
    });
  }

  /**
   * @param {Request} request
   * @returns {Promise<boolean>}
   */
  #ask = (request) => attempt(this.#socket.ask(request));

  /**
   * @param {Message} message
   * @returns {void}
   */
  #hear(message) {
    if (message.type === "room") this.#noteRoom(message);
    else if (message.type === "match") this.#comingBox = message.box;
    else if (message.type === "result") this.#result = message;
    else if (message.type === "update") this.#noteScene(message);
    else if (message.type === "said" && message.number > this.#lastSaid) {
      this.#lastSaid = message.number;
      this.#story.hear(message);
      const logIsSmall = this.#table && this.#story.root.querySelector(".talk")?.clientHeight === 0;
      if (logIsSmall && message.seat !== this.#room?.you) toast(talkLine(message));
    }
  }

  /**
   * @param {Room} room
   * @returns {void}
   */
  #noteRoom(room) {
    const first = this.#room === null;
    this.#room = room;
    this.#showTrouble();
    if (first) history.replaceState(null, "", `/${this.#code}${location.search}`);
    if (room.stage === "lobby") {
      const talk = h("div.panel.lobby-talk", {}, h("h2", {}, "Table talk"), this.#story.root);
      if (first) showPage(`Table ${this.#code}`, this.#lobby, talk);
      draw(this.#lobby, this.#lobbyOf(room));
      this.#keep("In the lobby", false);
    }
    this.#table?.redraw();
    this.#ending?.redraw();
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  #noteScene(scene) {
    const { position, over, seat } = scene.update;
    const others = scene.words.names.filter((_, at) => at !== seat && !this.#room?.seats[at].bot);
    const company = others.length ? `with ${listed(others)}` : "against the bots";
    this.#keep(`Round ${position.round}, ${company}`, over);
    if (!this.#comingBox) {
      this.#table?.show(scene);
      return;
    }
    if (this.#table) this.#story.clear();
    [this.#box, this.#comingBox, this.#ending] = [this.#comingBox, null, null];
    for (const term of this.#room ? termsOf(this.#room) : []) this.#story.note(term);
    const table = new Table(this.#box, scene, this.#story, this.#host(this.#box));
    this.#table = table;
    if (seat === null) draw(table.aside, invitation(this.#door));
    showScreen(`Table ${this.#code}`, table.root);
    table.redraw();
  }

  /**
   * @param {string} note
   * @param {boolean} over
   * @returns {void}
   */
  #keep(note, over) {
    if (this.#secret) keepSeat({ code: this.#code, secret: this.#secret, note, over });
  }

  /** @returns {void} */
  #showTrouble() {
    const trouble = this.#room?.trouble;
    showTrouble(this.#offline || (trouble ? `The game waits. ${trouble}` : ""));
  }

  /**
   * @param {Room} room
   * @returns {Child}
   */
  #lobbyOf(room) {
    const free = room.seats.filter((chair) => chair.free).length;
    const isHost = room.you !== null && room.you === room.host;
    const awaited = room.starts_when_full
      ? `The game starts when ${plural(free, "more player")} ${free > 1 ? "have" : "has"} sat down.`
      : `${isHost ? "Start" : "The host starts"} when everyone is here. Bots fill the other seats.`;
    return [
      h(
        "section.panel",
        {},
        h("h2", {}, "Bring your friends"),
        invitation(this.#door),
        copyButton("Copy the link", this.#door.link),
      ),
      h(
        "section.panel",
        {},
        h("h2", {}, "At the table"),
        h("p", { role: "status" }, awaited),
        isHost && button(".primary.large", "Start the game", () => this.#ask({ type: "start" })),
        seatList(room, this.#ask),
        h("div.buttons", {}, seatButtons(room, this.#ownLink(), this.#ask)),
      ),
    ];
  }

  /** @returns {string} */
  #ownLink() {
    return `${this.#door.link}#${this.#secret}`;
  }

  /**
   * @param {Box} box
   * @returns {Host}
   */
  #host(box) {
    const socket = this.#socket;
    return {
      move: async ({ id }, { update, words }) => {
        this.#mayUndo = !words.captions[id].final;
        await socket.ask({ type: "move", version: update.version, choices: [{ option: id }] });
      },
      undo: ({ update: { question, movers, seat, version } }) => {
        const may = this.#mayUndo && question && movers[0] === seat;
        return may ? () => socket.ask({ type: "undo", version }) : null;
      },
      who: () => socket.ask({ type: "who" }),
      hint: (view) =>
        this.#room?.hints ? () => openHint(view, socket.ask({ type: "hint" })) : null,
      noteOn: (seat) => (this.#room?.seats[seat] ? noteOn(this.#room.seats[seat]) : ""),
      tip: () => null,
      meanwhile: (scene) => this.#meanwhile(box, scene),
      menu: () =>
        this.#room && [
          h("h3", {}, "At the table"),
          seatList(this.#room, this.#ask),
          h("div.buttons", {}, seatButtons(this.#room, this.#ownLink(), this.#ask)),
          invitation(this.#door),
        ],
      settled: (scene) => scene.update.over && !this.#ending && this.#conclude(box, scene),
    };
  }

  /**
   * @param {Box} box
   * @param {Scene} scene
   * @returns {{status: Child, buttons?: Child}}
   */
  #meanwhile(box, scene) {
    const { over, awaited, seat } = scene.update;
    const seats = this.#room?.seats ?? [];
    if (over) {
      const score = button(".choice", "Final score", () => this.#openEnding(box, scene));
      return { status: verdictOn(scene), buttons: [score, this.#rematchButton(".choice")] };
    }
    if (seat !== null && seats[seat]?.stand_in) {
      const back = button(".choice", "Take my seat back", () => this.#ask({ type: "back" }));
      return { status: "A bot is playing for you.", buttons: back };
    }
    if (awaited === null || !seats[awaited]) return { status: "…" };
    const stuck = seats[awaited].away && !seats[awaited].stand_in;
    const standIn = () => this.#ask({ type: "bot", seat: awaited });
    const isHost = seat !== null && seat === this.#room?.host;
    return {
      status: [
        "Waiting for ",
        named(awaited, scene.words.names[awaited]),
        stuck && ", who is away",
        "…",
      ],
      buttons: stuck && isHost && button(".plain", "Have a bot play for them", standIn),
    };
  }

  /**
   * @param {string} classes
   * @returns {Child}
   */
  #rematchButton(classes) {
    const room = this.#room;
    if (!room || room.you === null) return null;
    const wishes = room.seats.filter((chair) => chair.again).length;
    const label = room.seats[room.you].again ? "Waiting for the others…" : "Rematch";
    const count = wishes > 0 && h("small", {}, ` ${wishes} asked`);
    return button(classes, [label, count], () => this.#ask({ type: "again" }));
  }

  /**
   * @param {Box} box
   * @param {Scene} scene
   * @returns {Promise<void>}
   */
  async #conclude(box, scene) {
    const { seat } = scene.update;
    this.#recordLines = [];
    this.#openEnding(box, scene);
    if (seat === null) return;
    const own = { ...person(), name: this.#room?.seats[seat].name };
    /** @type {Promise<string[]>} */
    const entered = post("/page/played", { person: own, account: this.#result?.account, seat });
    this.#recordLines = await entered.catch((error) => [
      `It is not in your record. ${error.message}`,
    ]);
    this.#ending?.redraw();
  }

  /**
   * @param {Box} box
   * @param {Scene} scene
   * @returns {void}
   */
  #openEnding(box, scene) {
    const save = this.#result?.save ?? "";
    this.#ending = openEnding(scene, () => [
      this.#recordLines.map((line) => h("p", { role: "status" }, line)),
      this.#rematchButton(".primary"),
      saveButtons(box, scene, save, `citadels-${this.#code}.json`),
    ]);
  }
}
