// The table of citizens. One is new until the operator marks all as seen.

import { button, byId, el, fill, reconcile, setText } from "../shared/dom.js";
import { slot } from "../shared/storage.js";
import { ago, counted } from "./wording.js";

const ROWS_SHOWN = 200;
const NEW_AT_FIRST_MS = 86_400_000;
const COLUMNS = [
  "Name",
  "First door",
  "First seen",
  "Last seen",
  "Arrivals",
  "Messages",
  "Written",
  "Failed",
];

export class Citizens {
  #rows = new Map();
  #now = 0;
  #seenUpTo;
  #moderate;
  #verbs;

  /**
   * @param {string} world
   * @param {string[]} verbs The admin's.
   * @param {(line: string) => unknown} moderate
   */
  constructor(world, verbs, moderate) {
    this.#seenUpTo = slot(`${world}:citizens-seen`, null);
    this.#verbs = verbs;
    this.#moderate = moderate;
    fill(
      byId("columns"),
      [...COLUMNS, "Moderate"].map((it) => el("th", { scope: "col" }, it)),
    );
    byId("search").addEventListener("input", () => this.#show());
    byId("seen").addEventListener("click", () => {
      this.#seenUpTo.write(this.#now);
      this.#show();
    });
  }

  /** @param {any[]} rows Those that have changed. @param {number} now */
  update(rows, now) {
    for (const row of rows) this.#rows.set(row.name, row);
    this.#now = now;
    this.#show();
  }

  /** @returns {void} */
  #show() {
    const since = this.#seenUpTo.read() ?? this.#now - NEW_AT_FIRST_MS;
    const sought = byId("search").value.normalize("NFKC").toLowerCase();
    const all = [...this.#rows.values()];
    const found = all.filter((it) => it.name.normalize("NFKC").toLowerCase().includes(sought));
    // By first sight, so that a row does not move from under the pointer when its citizen acts.
    const latest = found.sort((a, b) => b.first_seen - a.first_seen).slice(0, ROWS_SHOWN);
    const lines = latest.map((it) => ({
      name: it.name,
      isNew: it.first_seen > since,
      banned: it.banned,
      cells: [
        it.origin,
        ...[it.first_seen, it.last_seen].map((at) => ago(at, this.#now)),
        ...[it.arrivals, it.messages, it.written, it.messages - it.passed].map(counted),
      ],
    }));
    reconcile(
      byId("citizens"),
      lines,
      (it) => it.name,
      (it) => this.#row(it),
    );
    const fresh = all.filter((it) => it.first_seen > since).length;
    setText(
      byId("count"),
      `${counted(lines.length)} of ${counted(all.length)} shown, ${counted(fresh)} new`,
    );
  }

  /** @param {{name: string, isNew: boolean, banned: boolean, cells: string[]}} line @returns {HTMLElement} */
  #row({ name, isNew, banned, cells }) {
    const verbs = ["mute", "unmute", banned ? "unban" : "ban"].filter((it) =>
      this.#verbs.includes(it),
    );
    const act = (verb) =>
      button(verb, () => this.#moderate(`${verb} ${name}`), {
        "aria-label": `${verb} ${name}`,
        class: "plain",
      });
    const marks = [
      isNew && el("span.badge", {}, "new"),
      banned && el("span.badge.bad", {}, "banned"),
    ];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, el("bdi", {}, name), " ", marks),
      cells.map((it) => el("td", {}, it)),
      el("td", {}, verbs.map(act)),
    );
  }
}
