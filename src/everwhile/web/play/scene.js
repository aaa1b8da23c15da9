// The room: its skyline, who and what stands in it, and the ways out.

import { button, byId, el, fill, reconcile, setText } from "../shared/dom.js";
import { paintHorizon } from "../shared/horizon.js";
import { lookOf } from "./looks.js";
import { actionButtons, badges, meter, portrait } from "./widgets.js";

/** @typedef {import("./main.js").Game} Game @typedef {import("./looks.js").Look} Look */

/** @param {Game} game @param {Look} look @returns {HTMLElement} Clicking it is its first action. */
function figure({ world, terminal }, look) {
  const [first, ...others] = look.actions;
  const parts = [
    portrait(world, look),
    first && el("span.deed", {}, `${first.label} `),
    el("bdi.figure-name", {}, look.name),
    look.faint && el("span.unseen", {}, " (only a trace)"),
    " ",
    ...look.meters.slice(0, 1).map(meter),
    ...badges(look),
  ];
  const body = first
    ? button(parts, () => terminal.act(first), { class: "being" })
    : el("div.being", {}, parts);
  const classes = `${look.faint ? "faint" : ""} ${look.kind === "citizen" ? "" : "thing"}`;
  return el("li", { class: classes }, body, actionButtons(terminal, others, look.name));
}

/** @param {Game} game @param {{via: string, look: Look}} exit @returns {HTMLElement} */
function way({ world, terminal }, { via, look }) {
  const parts = [portrait(world, look), el("b", {}, via), " ", el("bdi", {}, look.name)];
  return el(
    "li",
    {},
    button(parts, () => terminal.act({ command: `travel ${via}` })),
  );
}

/** @param {Game} game */
export function mountScene(game) {
  const { world, sight } = game;
  const { company, things, exits } = sight.pagers;
  let headed;
  fill(byId("scene-pagers"), company.element, things.element, exits.element);

  sight.on("room", ({ root }) => {
    const look = lookOf(world, root);
    if (headed !== JSON.stringify(look)) {
      headed = JSON.stringify(look);
      const tint = look.tint ?? getComputedStyle(document.body).getPropertyValue("--accent");
      byId("game").style.setProperty("--tint", tint);
      paintHorizon(byId("horizon"), { horizon: world.page.horizon, tint, seed: root.id });
      fill(
        byId("room-heading"),
        world.frames[look.frame] && portrait(world, look),
        el(
          "div",
          {},
          el("h2", { id: "room-name", dir: "auto" }, look.name),
          look.meters.map(meter),
        ),
      );
    }
    document.title = `${look.name} · ${world.title}`;
    setText(byId("room-description"), world.field(root, "room.description") ?? "");
    const around = sight.around.map((it) => lookOf(world, it));
    reconcile(
      byId("figures"),
      around,
      (it) => it.id,
      (it) => figure(game, it),
    );
    const ways = sight.exits.map((it) => ({ via: it.via, look: lookOf(world, it) }));
    reconcile(
      byId("exits"),
      ways,
      (it) => `${root.id} ${it.via}`,
      (it) => way(game, it),
    );
  });
}
