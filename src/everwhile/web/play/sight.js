// The page's three subscriptions. A session has eight, and the other five are for mods.

import { Emitter } from "../shared/emitter.js";
import { Pager } from "./pager.js";
import { unseenExits } from "./unseen_exits.js";

const PRESENT = { field: "presence.here", op: "!=", value: false };
const LIVELY = { timed: "curve", commands: false };

/** Emits `room`, `me` and `held`, each with its observation. */
export class Sight extends Emitter {
  /** @type {Record<string, any>} */ latest = {};
  /** @type {(id: number) => import("./chart.js").Place | undefined} Given by the map. */
  recall = () => undefined;
  #world;
  #session;
  #room;

  /** @param {import("./world.js").World} world @param {import("../shared/session.js").Session} session */
  constructor(world, session) {
    super();
    this.#world = world;
    this.#session = session;
    this.pagers = {
      company: new Pager("company", 24, () => this.#watchRoom()),
      things: new Pager("things", 24, () => this.#watchSelf()),
      exits: new Pager("exits", 16, () => this.#watchRoom()),
      held: new Pager("held", 25, () => this.#watchHeld()),
    };
    session.on("observation", (id, answer) => this.#take(id, answer));
    session.on("ended", () => {
      this.latest = {};
      this.#room = undefined;
    });
    world.on("learned", () => this.#watchAll());
    this.#watchAll();
  }

  /** @returns {import("./world.js").Entity[]} */
  get exits() {
    return this.latest.room?.root.relations.exits ?? [];
  }

  /** @returns {import("./world.js").Entity[]} What is in the room, apart from the player. */
  get around() {
    const contents = this.latest.room?.root.relations.contents ?? [];
    return contents.filter((it) => it.kind !== "citizen" || it.owner !== this.#session.actor);
  }

  /** @returns {import("./world.js").Entity[]} */
  get held() {
    return this.latest.held?.root.relations.contents ?? [];
  }

  /** @param {string} title That of one of `holdings`. */
  turnTo(title) {
    this.holding = this.holdings.find((it) => it.title === title) ?? this.holding;
    this.pagers.held.rewind();
    this.#watchHeld();
  }

  /** @param {object} contents @returns {object} A query for the holding that is shown. */
  heldQuery(contents) {
    const where = this.#world.anyOf(this.holding.shows);
    return { root: this.holding.root, ...LIVELY, relations: { contents: { where, ...contents } } };
  }

  /** The answers draw every panel again, by the rules as they are now. */
  #watchAll() {
    this.holdings = this.#world.page.holdings;
    const shown = this.holdings.find((it) => it.title === this.holding?.title);
    if (!shown) this.pagers.held.rewind();
    this.holding = shown ?? this.holdings[0];
    this.#watchRoom();
    this.#watchSelf();
    this.#watchHeld();
  }

  /** @returns {object | undefined} */
  #inScene() {
    const declared = this.#world.page.scene_shows;
    const assumed = this.#world.has("presence") ? [PRESENT] : [];
    return this.#world.anyOf(declared.length ? declared : assumed);
  }

  /** @returns {void} */
  #watchRoom() {
    const relations = { contents: { where: this.#inScene(), page: this.pagers.company.page } };
    if (this.#world.schema.relations.some((it) => it.name === "exits")) {
      // Not their own exits: a hub may have thousands.
      const parts = ["room", "sprite"].filter((it) => this.#world.has(it));
      const select = Object.fromEntries(parts.map((it) => [`${this.#world.name}.${it}`, "*"]));
      relations.exits = { select, page: this.pagers.exits.page };
    }
    this.#session.subscribe("room", { root: "here", ...LIVELY, relations });
  }

  /** Things are asked for here as well, so that a crowd cannot push a creature off the page. */
  #watchSelf() {
    const things = this.#world.kinds.filter((it) => it !== "citizen");
    const contents = { kinds: things, where: this.#inScene(), page: this.pagers.things.page };
    const relations = things.length ? { in: { select: {}, relations: { contents } } } : {};
    this.#session.subscribe("me", { root: "self", ...LIVELY, relations });
  }

  /** @returns {void} */
  #watchHeld() {
    this.#session.subscribe("held", this.heldQuery({ page: this.pagers.held.page }));
  }

  /** @param {string} id @param {any} answer */
  #take(id, answer) {
    if (id === "room") {
      if (answer.root.id !== this.#room?.root.id && this.#rewound()) return;
      this.#room = answer;
    } else if (id === "me" || id === "held") {
      if (id === "held") this.pagers.held.show(answer.root.next?.contents);
      else this.#world.body = answer.root.id;
      this.latest[id] = answer;
      this.emit(id, answer);
    }
    if (id === "room" || id === "me") this.#joinRoom();
  }

  /** @returns {boolean} Whether a pager was left over from the last room, so that more will come. */
  #rewound() {
    const { company, things, exits } = this.pagers;
    if (![company, things, exits].map((it) => it.rewind()).includes(true)) return false;
    this.#watchRoom();
    this.#watchSelf();
    return true;
  }

  /** @returns {void} */
  #joinRoom() {
    if (!this.#room) return;
    const { root } = this.#room;
    const place = this.latest.me?.root.relations?.in;
    this.pagers.company.show(root.next?.contents);
    const { exits, next } =
      this.#world.perception === "everywhere"
        ? { exits: root.relations.exits, next: root.next?.exits }
        : unseenExits(this.#world, root, this.pagers.exits.page, this.recall);
    this.pagers.exits.show(next);
    const crowded = !this.pagers.company.isWhole && place?.id === root.id;
    this.pagers.things.show(crowded ? place.next?.contents : undefined);
    const all = root.relations.contents;
    const things = crowded ? place.relations.contents : all.filter((it) => it.kind !== "citizen");
    const contents = [...things, ...all.filter((it) => it.kind === "citizen")];
    const relations = { contents, exits };
    this.latest.room = { ...this.#room, root: { ...root, relations } };
    this.emit("room", this.latest.room);
  }
}
