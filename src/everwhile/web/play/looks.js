// How an entity is shown: as its world declares, or else as its fields and the verbs suggest.

import { isTimed, present } from "../shared/curves.js";

/**
 * @typedef {import("./world.js").World} World
 * @typedef {import("./world.js").Entity} Entity
 * @typedef {{label: string, value: any, max: any, decimals: number}} Reading
 * @typedef {{label: string, command: string, echo?: string, unfinished?: boolean}} Action
 *
 * @typedef {object} Look
 * @property {number} id
 * @property {string} kind
 * @property {string} name
 * @property {string} word What to type to mean it.
 * @property {string | undefined} frame
 * @property {string} glyph
 * @property {string | undefined} tint
 * @property {Reading[]} meters
 * @property {Action[]} actions
 * @property {string[]} badges
 * @property {string[]} details
 * @property {boolean} faint
 * @property {boolean} still
 * @property {number} edition Of the world's page, whose pictures may change under the same names.
 */

const graphemes = new Intl.Segmenter();

/** @param {string} word @returns {string} */
function caption(word) {
  return word[0].toUpperCase() + word.slice(1).replaceAll("_", " ");
}

/**
 * @param {World} world
 * @param {Entity} entity
 * @param {string} template
 * @param {string} [name]
 * @returns {string | null} Null if a blank has no value.
 */
function filled(world, entity, template, name) {
  let complete = true;
  const text = template.replace(/\{([^{}]*)\}/g, (_, blank) => {
    const value = { id: entity.id, name }[blank] ?? present(world.field(entity, blank));
    complete &&= value != null;
    return value;
  });
  return complete ? text : null;
}

/** @param {World} world @param {Entity} entity @returns {object[]} A meter for each timed field. */
function likelyMeters(world, entity) {
  return world
    .fields(entity)
    .filter(([field, value]) => isTimed(value) && field !== "presence.trace")
    .map(([field, { bounds, waterline }]) => {
      const size = Math.abs(bounds?.ceiling ?? waterline.value);
      const decimals = [100, 10].filter((it) => size < it).length;
      return { label: caption(field.split(".")[1]), field, decimals };
    });
}

/** @param {World} world @param {Entity} entity @returns {Action[]} Verbs that need only it. */
function likelyActions(world, entity) {
  if (entity.kind === "citizen") {
    const tell = { label: "Tell", command: "tell {name}", unfinished: true };
    return world.verbs.has("tell") ? [tell] : [];
  }
  const its = [entity.kind, ...Object.keys(entity.components).map((it) => world.short(it))];
  const takesIt = ({ type, required, component, name }) =>
    type === "entity" &&
    required &&
    (component ? component in entity.components : its.includes(name));
  return [...world.verbs.values()]
    .filter(
      ({ params: [first, ...rest] }) => first && takesIt(first) && !rest.some((it) => it.required),
    )
    .map(({ verb, params: [{ carried }] }) => ({
      label: caption(verb),
      command: `${verb} {id}`,
      carried,
    }));
}

/** @param {World} world @param {Entity} entity @param {any} declared @returns {Action[]} */
function possibleActions(world, entity, { actions, inferred }) {
  if (actions && !inferred) return actions;
  const verbOf = (it) => it.command.split(" ")[0];
  const listed = (actions ?? []).map(verbOf);
  const others = likelyActions(world, entity).filter((it) => !listed.includes(verbOf(it)));
  return [...others, ...(actions ?? [])];
}

/** @param {World} world @param {Entity} entity @returns {string[]} What is true, or has a value. */
function details(world, entity) {
  return world.page.details.flatMap((path) => {
    const [value, label] = [
      present(world.field(entity, path)),
      path.split(".")[1].replaceAll("_", " "),
    ];
    if (value == null || value === false || value === "") return [];
    if (value === true) return [label];
    return [`${label}: ${typeof value === "number" ? Number(value.toFixed(2)) : value}`];
  });
}

/**
 * @param {World} world
 * @param {Entity} entity
 * @param {string} name
 * @returns {string | undefined} The frame called after its key, a word of its name, or what it is.
 */
function likelyFrame(world, entity, name) {
  const keys = world.fields(entity).filter(([path]) => path.endsWith(".key"));
  const words = [...keys.map(([, key]) => key), ...name.toLowerCase().split(" ").reverse()];
  const parts = Object.keys(entity.components).map((it) => world.short(it));
  const own =
    entity.kind === "citizen" ? [] : [...words, ...parts.filter((it) => it !== entity.kind)];
  return [...own, entity.kind].find((it) => it in world.frames);
}

/**
 * @param {World} world
 * @param {Entity} entity
 * @param {any} [declared] The world's word on it, if not that for its kind.
 * @returns {Look}
 */
export function lookOf(world, entity, declared = world.page.kinds[entity.kind] ?? {}) {
  const { id, kind } = entity;
  const field = (path) => world.field(entity, path);
  const isCarried = entity.parent === world.body;
  const applies = ({ when, carried }) =>
    (carried ?? isCarried) === isCarried && (!when || world.meets(entity, when));
  const names = (declared.names ?? []).map((it) => filled(world, entity, it)).filter(Boolean);
  const own = world.fields(entity).find(([path, value]) => path.endsWith(".name") && value)?.[1];
  const given = kind === "citizen" ? entity.owner : own;
  const name = String(names[0] ?? given ?? kind);
  const meters = (declared.meters ?? likelyMeters(world, entity))
    .map(({ label, field: path, max, decimals }) => {
      const value = field(path);
      const most = typeof max === "string" ? field(max) : (max ?? value?.bounds?.ceiling);
      return { label, value, max: most, decimals };
    })
    .filter((it) => it.value != null);
  // The id is sent, since two things may share a name, but the name is what a player would type.
  const inWords = (command) => (given ? command.replace(/ \{id\}(?!\S)/g, " {name}") : command);
  const actions = possibleActions(world, entity, declared)
    .filter(applies)
    .map((it) => ({
      ...it,
      command: filled(world, entity, it.command, name),
      echo: filled(world, entity, inWords(it.command), String(given ?? name)),
    }))
    .filter((it) => it.command);
  return {
    id,
    kind,
    name,
    word: String(given ?? `${kind}-${id}`),
    frame:
      field("sprite.frame") ??
      (field("sprite.glyph") ? undefined : likelyFrame(world, entity, name)),
    glyph: field("sprite.glyph") ?? graphemes.segment(name).containing(0).segment,
    tint: field("sprite.tint"),
    meters,
    actions,
    badges: (declared.badges ?? []).filter(applies).map((it) => it.label),
    details: details(world, entity),
    faint: Boolean(declared.faint && world.meets(entity, declared.faint)),
    still: Boolean(declared.still),
    edition: world.edition,
  };
}
