// What could come next in a typed line, from the registry's verbs and what is in sight.

import { lookOf } from "./looks.js";

/** @typedef {Pick<import("./main.js").Game, "world" | "sight">} Known */

/** @param {string} text @returns {string} */
function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/** @param {import("./world.js").Verb} verb @returns {string} */
export function usage({ verb, params }) {
  const blanks = params.map((it) => (it.required ? it.name : `[${it.name}]`).toUpperCase());
  return [verb, ...blanks].join(" ");
}

/** @param {Known} known @param {import("./world.js").Param} param @returns {string[]} */
export function valuesFor({ world, sight }, param) {
  if (param.values) return param.values;
  if (param.type === "boolean") return ["on", "off"];
  if (param.name === "exit") return sight.exits.map((it) => it.via);
  if (param.name === "topic") return [...world.verbs.keys()];
  if (param.type !== "entity") return [];
  const inSight = [...sight.around, ...sight.held].filter(
    (it) => !param.carried || it.parent === world.body,
  );
  const namesAKind = world.kinds.includes(param.name);
  const fitting = inSight.filter((it) =>
    param.component ? param.component in it.components : !namesAKind || it.kind === param.name,
  );
  return [...new Set(fitting.map((it) => lookOf(world, it).word))];
}

/**
 * @param {Known} known
 * @param {string} line
 * @returns {{stem: string, words: string[], verb?: import("./world.js").Verb}} `stem` is the line
 *   up to the word being typed, and `words` are what that word could be.
 */
export function complete(known, line) {
  const { verbs, aliases } = known.world;
  const typed = line.trimStart().split(/\s+/);
  const begun = typed.pop();
  const stem = line.slice(0, line.length - begun.length);
  const matching = (words) => words.filter((it) => folded(it).startsWith(folded(begun)));
  if (!typed.length) {
    const words = matching([...verbs.keys()]);
    return { stem, words, verb: words.length === 1 ? verbs.get(words[0]) : undefined };
  }
  const first = folded(typed[0]);
  const isShort = !verbs.has(first) && Object.hasOwn(aliases, first);
  const [name, ...given] = [...(isShort ? aliases[first] : first).split(" "), ...typed.slice(1)];
  const verb = verbs.get(name);
  const param = verb?.params[given.length];
  return { stem, words: param ? matching(valuesFor(known, param)) : [], verb };
}
