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
 * @property {Record<string, Record<string, any>>} components
 * @property {Record<string, any>} [relations]
 * @property {Record<string, number | string>} [next]
 * @property {string} [via]
 *
 * @typedef {{field: string, op: string, value: any}} Condition
 * @typedef {{name: string, type: string, required: boolean, values?: string[]}} Param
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

/** Emits `learned()` when the schema and the verbs have been read again. */
export class World extends Emitter {
  /** @type {Map<string, Verb>} */ verbs = new Map();
  /** @type {any} */ schema;

  /** @returns {Promise<World>} */
  static async load() {
    const world = new World();
    const [declared] = await Promise.all([call("/v0/page"), world.learn()]);
    const { title, help, aliases, page } = declared;
    const frames = framesOf(page.atlas);
    return Object.assign(world, { name: declared.world, title, help, aliases, page, frames });
  }

  /**
   * A citizen may see more kinds than a stranger, and an admin has more verbs.
   * @param {string} [token]
   * @param {boolean} [admin]
   */
  async learn(token, admin = false) {
    const [schema, { commands }] = await Promise.all([
      call("/v0/schema", { token }),
      call(`/v0/commands?kind=${admin ? "admin" : "citizen"}`),
    ]);
    const verbs = commands.map((it) => ({ ...it, verb: it.name.split(".").pop() }));
    this.schema = schema;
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
