// What the server says about its world: the schema, the verbs, and how it asks to be shown.

import { call } from "../shared/api.js";
import { present } from "../shared/curves.js";
import { Emitter } from "../shared/emitter.js";
import { framesOf } from "../shared/sprites.js";

/**
 * @typedef {object} Entity A node of an observation.
 * @property {number} id
 * @property {string} kind
 * @property {string | null} owner
 * @property {number | null} parent
 * @property {Record<string, Record<string, any>>} components
 * @property {Record<string, any>} [relations]
 * @property {Record<string, number | string>} [next]
 * @property {string} [via]
 *
 * @typedef {{field: string, op: string, value: any}} Condition
 * @typedef {{name: string, type: string, required: boolean, values?: string[],
 *   component?: string, carried?: boolean}} Param
 * @typedef {{verb: string, description: string, params: Param[]}} Verb
 */

const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
export const OPERATORS = Object.keys(COMPARISONS);
const LEARN_AGAIN_MS = 2000;

/**
 * A citizen may see more kinds than a stranger, and an admin has more verbs.
 * @param {string} [token]
 * @param {boolean} [admin]
 * @returns {Promise<any[]>}
 */
function described(token, admin = false) {
  return Promise.all([
    call("/v0/page"),
    call("/v0/schema", { token }),
    call(`/v0/commands?kind=${admin ? "admin" : "citizen"}`),
  ]);
}

/** Emits `learned()` when the schema, the verbs and the page have been read again. */
export class World extends Emitter {
  /** @type {Map<string, Verb>} */ verbs = new Map();
  /** @type {any} */ schema;
  /** @type {any} */ page;
  /** @type {number | undefined} The player's own entity. */ body;
  /** Counts the changes to `page`, so that what was drawn from an older one can be told. */
  edition = 0;
  /** @type {object | null} The reading that is under way. */ learning = null;

  /** @returns {Promise<World>} */
  static async load() {
    const world = new World();
    world.#take(await described());
    return world;
  }

  /**
   * Keep up with the rules, which may also have changed while the session was away.
   * @param {import("../shared/session.js").Session} session
   */
  follow(session) {
    let isAdmin = false;
    const learn = async () => {
      const reading = {};
      this.learning = reading;
      const answer = await described(session.token, isAdmin).catch((error) => error);
      if (this.learning !== reading) return; // a later one is on its way
      if (answer instanceof Error) {
        const wait = answer.detail?.retry_after_ms ?? LEARN_AGAIN_MS;
        setTimeout(() => this.learning === reading && session.live && learn(), wait);
        return;
      }
      this.learning = null;
      this.#take(answer);
    };
    session.on("redefined", learn);
    session.on("welcome", ({ admin }) => {
      isAdmin = admin;
      learn();
    });
  }

  /** @param {any[]} answers What `described` gave. */
  #take([{ world, title, help, aliases, perception, page }, schema, { commands }]) {
    if (JSON.stringify(page) !== JSON.stringify(this.page)) {
      Object.assign(this, { page, frames: framesOf(page.atlas), edition: this.edition + 1 });
    }
    Object.assign(this, { name: world, title, help, aliases, perception, schema });
    const verbs = commands.map((it) => ({ ...it, verb: it.name.split(".").pop() }));
    this.verbs = new Map(verbs.map((it) => [it.verb, it]));
    this.emit("learned");
  }

  /** @returns {string[]} Those that exist now, and those that the world says will. */
  get kinds() {
    return [...new Set([...this.schema.kinds, ...Object.keys(this.page.kinds)])].sort();
  }

  /** @param {string} name @returns {string} The name without the world's prefix. */
  short(name) {
    return name.startsWith(`${this.name}.`) ? name.slice(this.name.length + 1) : name;
  }

  /** @param {string} component @returns {boolean} */
  has(component) {
    return this.schema.components.some((it) => this.short(it.name) === component);
  }

  /** @param {Entity} entity @param {string} path `component.field` @returns {any} */
  field(entity, path) {
    const [component, name] = path.split(".");
    return entity.components[`${this.name}.${component}`]?.[name];
  }

  /** @param {Entity} entity @returns {[string, any][]} Each path and its value. */
  fields(entity) {
    return Object.entries(entity.components).flatMap(([component, fields]) =>
      Object.entries(fields).map(([name, value]) => [`${this.short(component)}.${name}`, value]),
    );
  }

  /** @param {Entity} entity @param {Condition} condition @returns {boolean} */
  meets(entity, { field, op, value }) {
    const found = present(this.field(entity, field));
    return found == null ? op === "!=" : COMPARISONS[op](found, value);
  }

  /** @param {Condition[]} conditions @returns {object | undefined} A `where` that any satisfies. */
  anyOf(conditions) {
    const any = conditions.map((it) => ({ ...it, field: `${this.name}.${it.field}` }));
    return any.length ? { any } : undefined;
  }
}
