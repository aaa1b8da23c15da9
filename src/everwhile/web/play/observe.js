// The query builder. The controls and the JSON are two views of one query.

import { button, byId, el, fill, setText } from "../shared/dom.js";
import { isObject, queryControls } from "./query_form.js";
import { resultTree } from "./result_tree.js";

/**
 * @param {{error: string, detail?: Record<string, any>}} refusal
 * @param {(wrong: string, right: string) => void} mend
 * @returns {HTMLElement}
 */
function refusalCard({ error, detail }, mend) {
  const { reason, message, ...facts } = detail ?? {};
  const wrong = facts.field ?? facts.name ?? facts.root;
  const listed = Object.entries(facts).filter(([, value]) => value != null);
  return el(
    "div.card.stack.refusal",
    {},
    el("code.bad", {}, reason),
    el("p", {}, error),
    el(
      "dl",
      {},
      listed.flatMap(([key, value]) => [el("dt", {}, key), el("dd", {}, String(value))]),
    ),
    wrong && facts.nearest
      ? button(`Use ${facts.nearest}`, () => mend(wrong, facts.nearest))
      : null,
  );
}

/** @param {import("./main.js").Game} game */
export function mountObserve({ world, session }) {
  const [controls, json] = [byId("query-form"), byId("query-json")];
  let query = { root: "here", timed: "curve", relations: { contents: { page: { size: 20 } } } };

  const build = () => {
    const focused = controls.contains(document.activeElement) && document.activeElement.name;
    fill(controls, queryControls(form, query));
    if (focused) controls.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  };

  const changed = (reshaped) => {
    json.value = JSON.stringify(query, null, 2);
    json.ariaInvalid = null;
    controls.inert = false;
    if (reshaped) build();
  };
  const form = { world, unfolded: new Set(), changed };

  /** @returns {string | null} Why the JSON cannot be the query, if it cannot. */
  const read = () => {
    let fault = null;
    try {
      const written = JSON.parse(json.value);
      if (isObject(written)) query = written;
      else fault = "A query is a JSON object.";
    } catch (error) {
      fault = error.message;
    }
    json.ariaInvalid = fault && true;
    controls.inert = Boolean(fault); // a click there would overwrite the unfinished text
    if (!fault) build();
    return fault;
  };

  const mend = (wrong, right) => {
    const endsAName = new RegExp(`(?<=[".])${wrong.replace(/\W/g, "\\$&")}(?=[".])`, "g");
    json.value = json.value.replace(endsAName, () => right);
    byId("run-query").focus();
    run();
  };

  const run = async () => {
    const fault = read();
    const asked = structuredClone(query);
    const turnPage = (trail, after) => {
      query = asked;
      trail.reduce((plan, it) => plan.relations[it], query).page.after = after;
      changed(true);
      byId("run-query").focus();
      run();
    };
    const unread = { type: "error", error: fault, detail: { reason: "bad_json" } };
    const answer = fault ? unread : await session.observe(asked);
    const refused = answer.type === "error";
    const count = `${answer.entities} ${answer.entities === 1 ? "entity" : "entities"}`;
    setText(byId("query-status"), refused ? "" : `${count}, as of event ${answer.cursor}`);
    fill(byId("query-error"), refused && refusalCard(answer, mend));
    const whole = el(
      "pre",
      {},
      JSON.stringify({ ...answer, type: undefined, id: undefined }, null, 2),
    );
    const raw = el("details.quiet", {}, el("summary", {}, "The answer as JSON"), whole);
    fill(byId("query-result"), refused ? [] : [resultTree(world, answer.root, turnPage), raw]);
    // In one column, the answer would begin below the fold.
    const [asking, answering] = byId("observe").querySelector(".bench-halves").children;
    if (asking.offsetLeft === answering.offsetLeft) answering.scrollIntoView();
  };

  json.addEventListener("input", read);
  json.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
  byId("run-query").addEventListener("click", run);
  world.on("learned", build);
  session.on("ended", () => {
    for (const id of ["query-status", "query-error", "query-result"]) fill(byId(id));
  });
  changed(true);
}
