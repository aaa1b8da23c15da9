// Load, arrivals and gate traffic.

import { byId, el, fill } from "../shared/dom.js";
import { ago, counted, span } from "./wording.js";

/** @param {Record<string, number>} counts @returns {HTMLElement[]} A bar each, longest first. */
function shares(counts) {
  const sorted = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  if (!sorted.length) return [el("li.quiet", {}, "None yet.")];
  return sorted.map(([name, count]) => {
    const level = el("span");
    level.style.transform = `scaleX(${count / sorted[0][1]})`;
    return el(
      "li",
      {},
      el("span", {}, name),
      el("span.bar", {}, level),
      el("span", {}, counted(count)),
    );
  });
}

/** @param {any} overview @param {any} [before] The one before it, which rates are measured from. */
export function showOverview(overview, before) {
  const { now, load, gate } = overview;
  const seconds = before ? (now - before.now) / 1000 : 0;
  const rate = (name, scale, unit) => {
    const gained = seconds > 0 ? load[name] - before.load[name] : -1;
    return gained < 0 ? "…" : ((scale * gained) / seconds).toFixed(1) + unit;
  };
  const tiles = [
    ["Present", counted(overview.present), `of ${counted(overview.citizens)} citizens`],
    ["Events a second", rate("events", 1, ""), `${counted(load.events)} in the log`],
    ["Processor", rate("cpu_seconds", 100, "%"), "of one core"],
    ["Reply", `${load.reply_ms} ms`, load.failing ? "the last write failed" : `log: ${load.log}`],
    ["Entities", counted(load.entities), `up for ${span(load.uptime_seconds)}`],
  ];
  const tile = ([name, figure, note]) =>
    el(
      "div.card",
      {},
      el("dt.caption", {}, name),
      el("dd.figure", {}, figure),
      el("dd.quiet", {}, note),
    );
  fill(byId("load"), tiles.map(tile));
  fill(byId("arrivals"), shares(overview.arrivals));
  fill(byId("via"), shares(gate.via));
  const failed = counted(gate.messages - gate.passed);
  fill(
    byId("gate"),
    `${counted(gate.messages)} messages: ${counted(gate.written)} written in CLEAR, ${failed} failed.`,
  );
  const line = ({ sender, via, verdict, at }) =>
    el(
      "li",
      {},
      el("code", { class: verdict === "PASS" ? "good" : "bad" }, verdict),
      el("bdi", {}, sender),
      el("span.quiet", {}, `${via}, ${ago(at, now)}`),
    );
  fill(byId("latest"), gate.latest.map(line));
}
