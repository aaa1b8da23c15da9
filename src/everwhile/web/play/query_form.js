// Controls for a query, generated from the schema. They edit the query in place, and leave alone
// whatever they have no control for, so that JSON written by hand survives them.

import { button, choice, el, labelled } from "../shared/dom.js";
import { OPERATORS } from "./world.js";

/**
 * @typedef {object} Form
 * @property {import("./world.js").World} world
 * @property {Set<string>} unfolded The paths of the field lists that are open.
 * @property {(reshaped: boolean) => void} changed `reshaped` if the controls must be built again.
 */

const PAGE_SIZE = 20;

/** @param {any} value @returns {boolean} */
export function isObject(value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

/** @param {string} text @returns {any} A number or a truth value if it reads as one. */
function literal(text) {
  return /^(-?\d+(\.\d+)?|true|false)$/.test(text)
    ? JSON.parse(text.replace(/^(-?)0+(?=\d)/, "$1"))
    : text;
}

/**
 * Listen to a control, and name it so that it can be focused again after a rebuild.
 * @template {HTMLElement} T
 * @param {Form} form
 * @param {string} name
 * @param {T} control
 * @param {(control: any) => void} apply
 * @returns {T}
 */
function bound(form, name, control, apply) {
  control.name = name;
  const isTyped = control.matches("input:not([type=checkbox])");
  control.addEventListener(control.matches("button") ? "click" : "input", () => {
    apply(control);
    form.changed(!isTyped);
  });
  return control;
}

/**
 * @param {Form} form
 * @param {string} name
 * @param {string} caption
 * @param {boolean} checked
 * @param {(checked: boolean) => void} apply
 * @returns {HTMLElement}
 */
function tick(form, name, caption, checked, apply) {
  const box = bound(form, name, el("input", { type: "checkbox", checked }), (it) =>
    apply(it.checked),
  );
  return el("label.tick", {}, box, caption);
}

/** @param {string} legend @param {any[]} controls @returns {HTMLElement} */
function group(legend, controls) {
  return el("fieldset", {}, el("legend.caption", {}, legend), el("div.ticks", {}, controls));
}

/** @param {Form} form @param {any} query @returns {HTMLElement} */
function rootControls(form, query) {
  const { roots } = form.world.schema;
  const written = typeof query.root === "number" ? { entity: query.root } : query.root;
  const [name, given] = isObject(written) ? (Object.entries(written)[0] ?? []) : [written];
  const root = roots.find((it) => it.name === name);
  const names = [...(root ? [] : [["", "(unknown)"]]), ...roots.map((it) => it.name)];
  const pick = bound(form, "root", choice(names, name), ({ value }) => {
    const { arg, optional, values } = roots.find((it) => it.name === value);
    query.root = arg && !optional ? { [value]: values?.[0] ?? (arg === "id" ? 1 : "") } : value;
  });
  const setArgument = ({ value }) => {
    query.root =
      !value && root.optional ? name : { [name]: root.arg === "id" ? literal(value) : value };
  };
  const box = root?.values
    ? choice(root.values, given)
    : el("input", { value: given, dir: "auto" });
  const timed = bound(form, "timed", choice(["value", "curve"], query.timed), ({ value }) => {
    query.timed = value;
  });
  return el(
    "div.row.boxes",
    {},
    labelled("Root", pick),
    root?.arg && labelled(root.arg, bound(form, "argument", box, setArgument)),
    labelled("Timed", timed),
    el("p.quiet", {}, root?.description),
  );
}

/** @param {Form} form @param {any} plan @param {string} path @returns {HTMLElement} */
function fieldControls(form, plan, path) {
  const { world, unfolded } = form;
  const chosen = isObject(plan.select) ? plan.select : null;
  const groups = world.schema.components.map(({ name, fields }) => {
    const all = fields.map((it) => it.name);
    const wanted = chosen?.[name];
    const has =
      wanted === "*" ? all : all.filter((it) => Array.isArray(wanted) && wanted.includes(it));
    const toggle = (field, on) => {
      const next = all.filter((it) => (it === field ? on : has.includes(it)));
      const select = { ...chosen, [name]: next.length === all.length ? "*" : next };
      if (!next.length) delete select[name];
      plan.select = Object.keys(select).length ? select : undefined;
    };
    const ticks = fields.map(({ name: field, visibility }) => {
      const caption = visibility === "public" ? field : `${field} (${visibility})`;
      return tick(form, `${path} ${name}.${field}`, caption, has.includes(field), (on) =>
        toggle(field, on),
      );
    });
    return group(world.short(name), ticks);
  });
  const summary = chosen
    ? Object.keys(chosen)
        .map((it) => world.short(it))
        .join(", ")
    : "all that you may see";
  const ontoggle = ({ target }) => (target.open ? unfolded.add(path) : unfolded.delete(path));
  return el(
    "details.fields",
    { open: unfolded.has(path), ontoggle },
    el("summary", {}, `Fields: ${summary || "none"}`),
    groups,
  );
}

/** @param {Form} form @param {any} plan @param {string} path @returns {HTMLElement} */
function filterControls(form, plan, path) {
  const { world } = form;
  const { where } = plan;
  const joiner = where?.any ? "any" : "all";
  const terms = where == null ? [] : (where[joiner] ?? [where]);
  if (!Array.isArray(terms) || !terms.every((it) => typeof it?.field === "string")) {
    return el("p.quiet", {}, "This filter is edited in the JSON.");
  }
  const fields = world.schema.components.flatMap(({ name, fields }) =>
    fields.map((it) => [`${name}.${it.name}`, `${world.short(name)}.${it.name}`]),
  );
  const write = (next, join = joiner) => {
    plan.where = next.length > 1 ? { [join]: next } : next[0];
  };
  const rows = terms.map((term, index) => {
    const control = (key, element) => {
      element.ariaLabel = `Filter ${key}`;
      return bound(form, `${path} ${index} ${key}`, element, ({ value }) => {
        term[key] = key === "value" ? literal(value) : value;
      });
    };
    const drop = button("×", null, { class: "plain", "aria-label": "Remove this filter" });
    return el(
      "div.filter",
      {},
      control("field", choice(fields, term.field)),
      control("op", choice(OPERATORS, term.op)),
      control("value", el("input", { value: String(term.value ?? ""), dir: "auto" })),
      bound(form, `${path} filter`, drop, () => write(terms.filter((it) => it !== term))),
    );
  });
  const join = choice(
    [
      ["all", "All must hold"],
      ["any", "Any may hold"],
    ],
    joiner,
    { "aria-label": "Filters" },
  );
  const add = () => write([...terms, { field: fields[0][0], op: "==", value: "" }]);
  const tools = [
    bound(form, `${path} filter`, button("Add filter", null), add),
    terms.length > 1 && bound(form, `${path} join`, join, ({ value }) => write(terms, value)),
  ];
  return el("div.stack", {}, rows, el("div.row", {}, tools));
}

/** @param {Form} form @param {any} plan @param {string} path @returns {HTMLElement[]} */
function narrowingControls(form, plan, path) {
  const { kinds, schema } = form.world;
  const chosen = Array.isArray(plan.kinds) ? plan.kinds : [];
  const ticks = kinds.map((kind) =>
    tick(form, `${path} kind ${kind}`, kind, chosen.includes(kind), (on) => {
      const next = on ? [...chosen, kind] : chosen.filter((it) => it !== kind);
      plan.kinds = next.length ? next : undefined;
    }),
  );
  const box = el("input", {
    type: "number",
    min: 1,
    max: schema.limits.max_breadth,
    value: plan.page?.size,
  });
  const size = bound(form, `${path} page`, box, ({ value }) => {
    plan.page = value ? { size: Number(value) } : undefined;
  });
  return [group("Kinds", ticks), filterControls(form, plan, path), labelled("Page size", size)];
}

/** @param {Form} form @param {any} plan @param {string[]} trail @returns {any[]} */
function planControls(form, plan, trail) {
  const { relations, limits } = form.world.schema;
  const path = trail.join("/");
  const followed = isObject(plan.relations) ? plan.relations : {};
  const ticks = relations.map(({ name, how }) =>
    tick(form, `${path} follow ${name}`, name, name in followed, (on) => {
      if (on) followed[name] = how === "parent" ? {} : { page: { size: PAGE_SIZE } };
      else delete followed[name];
      plan.relations = Object.keys(followed).length ? followed : undefined;
    }),
  );
  const branches = relations
    .filter(({ name }) => isObject(followed[name]) && trail.length < limits.max_depth)
    .map(({ name, description }) => {
      const controls = planControls(form, followed[name], [...trail, name]);
      const legend = el("legend", {}, el("code", {}, name), " ", el("span.quiet", {}, description));
      return el("fieldset.branch", {}, legend, el("div.stack", {}, controls));
    });
  return [
    ...(trail.length ? narrowingControls(form, plan, path) : []),
    fieldControls(form, plan, path),
    trail.length < limits.max_depth && group("Follow", ticks),
    ...branches,
  ];
}

/** @param {Form} form @param {any} query @returns {any[]} */
export function queryControls(form, query) {
  return [rootControls(form, query), ...planControls(form, query, [])];
}
