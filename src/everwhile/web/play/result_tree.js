// An observation as a tree that unfolds. Its curves go on moving.

import { animate, isTimed, present } from "../shared/curves.js";
import { button, el, setText } from "../shared/dom.js";
import { lookOf } from "./looks.js";

const UNFOLDED_UP_TO = 3; // siblings

/** @param {any} value @returns {HTMLElement} */
function valueCell(value) {
  if (!isTimed(value)) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return el("dd", { class: typeof value, dir: "auto" }, text);
  }
  const figure = el("span");
  animate(figure, () => setText(figure, present(value).toFixed(4)));
  const shape = typeof value.curve === "string" ? value.curve : Object.keys(value.curve)[0];
  return el("dd.number", {}, figure, " ", el("span.badge", {}, value.paused ? "paused" : shape));
}

/**
 * @param {import("./world.js").World} world
 * @param {import("./world.js").Entity} entity
 * @param {(trail: string[], after: number | string) => void} turnPage
 * @param {string[]} [trail] The relations that led here.
 * @param {boolean} [open]
 * @returns {HTMLElement}
 */
export function resultTree(world, entity, turnPage, trail = [], open = true) {
  const { name } = lookOf(world, entity);
  const summary = el(
    "summary",
    {},
    entity.via && `${entity.via} → `,
    name !== entity.kind && el("bdi", {}, `${name} `),
    el("code", {}, `${entity.kind}-${entity.id}`),
  );
  const owner = entity.owner ? [["owner", entity.owner]] : [];
  const fields = [...owner, ...world.fields(entity)].flatMap(([path, value]) => [
    el("dt", {}, path),
    valueCell(value),
  ]);
  const relations = Object.entries(entity.relations ?? {}).map(([relation, found]) => {
    const nodes = [found ?? []].flat();
    const deeper = [...trail, relation];
    const next = entity.next?.[relation];
    return el(
      "div.relation",
      {},
      el("p.caption", {}, `${relation} · ${nodes.length}`),
      nodes.map((it) => resultTree(world, it, turnPage, deeper, nodes.length <= UNFOLDED_UP_TO)),
      next !== undefined && button(`Next page of ${relation}`, () => turnPage(deeper, next)),
    );
  });
  return el("details.node", { open }, summary, el("dl", {}, fields), relations);
}
