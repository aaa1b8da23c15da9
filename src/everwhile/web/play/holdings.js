// What the player holds, one of the world's lists at a time, with its running total.

import { animate, present } from "../shared/curves.js";
import { button, byId, el, fill, reconcile, setText } from "../shared/dom.js";
import { spriteSVG } from "../shared/sprites.js";
import { lookOf } from "./looks.js";
import { actionButtons, badges, meter } from "./widgets.js";

const SWEEP_PAUSE_MS = 600; // leaves half of the query budget to the player

/**
 * Read the summed field of a list that is longer than a page.
 * @param {import("./main.js").Game} game
 * @param {() => boolean} isWanted
 * @returns {Promise<any[] | null>} Null if it was refused, or overtaken by a change.
 */
async function sweep({ world, session, sight }, isWanted) {
  const path = sight.holding.total.field;
  const [component, field] = path.split(".");
  const select = { [`${world.name}.${component}`]: [field] };
  const size = world.schema.limits.max_breadth;
  const values = [];
  for (let after, more = true; more; ) {
    await new Promise((resolve) => setTimeout(resolve, SWEEP_PAUSE_MS));
    if (!isWanted()) return null;
    const answer = await session.observe(sight.heldQuery({ select, page: { size, after } }));
    if (answer.detail?.retry_after_ms) continue;
    if (answer.type === "error") return null;
    values.push(...answer.root.relations.contents.map((it) => world.field(it, path)));
    after = answer.root.next?.contents;
    more = after !== undefined;
  }
  return isWanted() ? values : null;
}

/** @param {import("./main.js").Game} game */
export function mountHoldings(game) {
  const { world, sight, terminal } = game;
  const tabs = el("div.tabs");
  const tab = (it) => button(it.title, () => sight.turnTo(it.title), { class: "caption" });
  const [label, sum, empty] = [el("span.quiet"), el("span.figure"), el("p.prose")];
  const total = el("p.total", {}, label, " ", sum);
  const list = el("ul.held");
  let summed = { values: [], decimals: 0, isPartial: false };
  const heading = el("div.row.spread", {}, tabs, total);
  fill(byId("window"), heading, list, empty, sight.pagers.held.element);

  animate(sum, () => {
    const value = summed.values.reduce((so, it) => so + (present(it) ?? 0), 0);
    setText(sum, value.toFixed(summed.decimals) + (summed.isPartial ? "+" : ""));
  });

  const row = (look) =>
    el(
      "li",
      {},
      el(
        "span.held-name",
        {},
        spriteSVG(world.frames[look.frame]),
        el("bdi", {}, look.name),
        " ",
        look.word !== look.name && el("code", {}, look.word),
        badges(look),
      ),
      el("span.row", {}, actionButtons(terminal, look.actions, look.word)),
      look.meters.map(meter),
    );

  sight.on("held", async (answer) => {
    const { holding, held } = sight;
    reconcile(tabs, sight.holdings, (it) => it.title, tab);
    for (const it of tabs.children) it.ariaPressed = it.textContent === holding.title;
    reconcile(
      list,
      held.map((it) => lookOf(world, it)),
      (it) => it.id,
      row,
    );
    fill(empty, held.length ? null : holding.empty);
    total.hidden = !holding.total;
    if (!holding.total) return;
    const { field, decimals } = holding.total;
    const isPartial = !sight.pagers.held.isWhole;
    setText(label, holding.total.label);
    summed = { values: held.map((it) => world.field(it, field)), decimals, isPartial };
    const isWanted = () => sight.latest.held === answer && sight.holding === holding;
    const values = isPartial && (await sweep(game, isWanted));
    if (values) summed = { values, decimals, isPartial: false };
  });
}
