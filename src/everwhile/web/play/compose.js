// A CLEAR message, built a statement at a time and checked by the server as it is typed.

import { call } from "../shared/api.js";
import { button, byId, choice, debounced, el, fill, labelled, setText } from "../shared/dom.js";
import { sentencesOf } from "./clear_text.js";
import { StatementRow } from "./statement_row.js";

const CHECK_AFTER_MS = 200;

/** @param {{rule: string, severity: string, message: string}} finding @returns {HTMLElement} */
function findingLine({ rule, severity, message }) {
  return el("li", { class: severity }, el("code", {}, rule), " ", message);
}

/** @param {any} answer The gate's. @returns {import("../shared/dom.js").Child[]} */
function reportOf({ reply, acted, dry_run, budget_remaining }) {
  const lines = sentencesOf(reply).map(({ type, text, source }) =>
    el(
      "li",
      { class: type.toLowerCase() },
      el("code.tag", {}, type),
      el("span", { dir: "auto" }, text),
      el("code.source", {}, el("span.unseen", {}, "Source: "), source),
    ),
  );
  const outcome = acted ? "The gate let it through." : "The gate did not act on it.";
  const whole = Math.floor(budget_remaining); // a failed message costs a fraction
  const left = budget_remaining == null ? "" : ` Messages left this hour: ${whole}.`;
  return [
    el("p.quiet", {}, dry_run ? "A dry run: nothing was changed." : outcome + left),
    el("ol.sentences", {}, lines),
    el("details.quiet", {}, el("summary", {}, "As it was sent"), el("pre", {}, reply)),
  ];
}

/** @param {import("./main.js").Game} game */
export function mountCompose(game) {
  const { world, session } = game;
  const intent = choice([["", "As it reads"], "REQUEST", "QUERY", "INFORM", "PROPOSE"]);
  const ref = el("input", { autocomplete: "off", autocapitalize: "none", placeholder: "walk-1" });
  /** @type {StatementRow[]} */
  let rows = [];
  let sending = false;

  const message = () => {
    const statements = rows.map((it) => it.text);
    const implied = statements.some((it) => it.startsWith("[DO]")) ? "REQUEST" : "QUERY";
    const header = [
      `FROM: ${session.actor}`,
      `TO: ${world.name}`,
      `INTENT: ${intent.value || implied}`,
    ];
    if (ref.value.trim()) header.push(`REF: ${ref.value.trim()}`);
    return [...header, "", ...statements].join("\n");
  };

  const showVerdict = (text, passed) => {
    setText(byId("verdict"), text);
    byId("verdict").className = `quiet ${passed ? "good" : "bad"}`;
  };

  const showFindings = (findings) => {
    const rowOf = (it) => rows[it.where.match(/^statement (\d+)/)?.[1] - 1];
    fill(byId("envelope-findings"), findings.filter((it) => !rowOf(it)).map(findingLine));
    for (const row of rows) {
      const own = findings.filter((it) => rowOf(it) === row);
      fill(row.findings, own.map(findingLine));
      row.element.classList.toggle(
        "faulty",
        own.some((it) => it.severity === "error"),
      );
    }
  };

  const check = debounced(async () => {
    const sent = message();
    const result = await call("/v0/check", { body: { message: sent } }).catch((error) => error);
    if (sent !== message()) return; // a later check is on its way
    if (result instanceof Error) {
      showVerdict(result.message, false);
      return;
    }
    showFindings(result.findings);
    const first = result.findings.length ? ` · ${result.findings[0].where}` : "";
    showVerdict(`${result.verdict}, score ${result.score}${first}`, result.verdict === "PASS");
  }, CHECK_AFTER_MS);

  const changed = () => {
    setText(byId("message"), message());
    check();
  };

  const remove = (row) => {
    rows = rows.filter((it) => it !== row);
    row.element.remove();
    byId("add-statement").firstElementChild.focus();
    changed();
  };

  const add = (type) => {
    const row = new StatementRow(game, type, remove);
    rows.push(row);
    byId("statements").append(row.element);
    changed();
    return row.element;
  };

  const send = async (dry_run) => {
    if (sending) return;
    sending = true;
    const body = { message: message(), dry_run };
    const shown = await call("/v0/gate", { body, token: session.token }).then(reportOf, (error) =>
      el("p.bad", {}, error.message),
    );
    fill(byId("report"), shown).scrollIntoView({ block: "nearest" });
    sending = false;
  };

  const adder = (type) =>
    button(`Add ${type}`, () => add(type).querySelector("select, input").focus());
  fill(byId("envelope"), labelled("Intent", intent), labelled("Ref (optional)", ref));
  fill(byId("add-statement"), ["DO", "ASK", "FACT", "QUOTE"].map(adder));
  byId("compose").addEventListener("input", changed);
  byId("send-message").addEventListener("click", () => send(false));
  byId("dry-run").addEventListener("click", () => send(true));
  world.on("learned", () => {
    for (const row of rows) row.refresh();
    if (rows.length) changed();
  });
  session.on("welcome", (_, resumed) => {
    if (resumed) return;
    rows = [];
    fill(byId("statements"));
    fill(
      byId("report"),
      el("p.quiet", {}, "The world's reply will be set out here, a sentence at a time."),
    );
    add("DO");
  });
}
