// The player's own body: in the side panel, and again above the prompt on a small screen.

import { byId, el, reconcile } from "../shared/dom.js";
import { lookOf } from "./looks.js";
import { actionButtons, badges, meter, portrait } from "./widgets.js";

/** @param {import("./main.js").Game} game */
export function mountSelf({ world, sight, terminal }) {
  const builders = {
    name: (look) =>
      el(
        "div.self-name",
        {},
        portrait(world, look),
        el("h2", { dir: "auto" }, look.name),
        badges(look),
      ),
    meters: ({ meters }) => el("div.self-meters", {}, meters.map(meter)),
    actions: ({ actions }) => el("div.self-actions", {}, actionButtons(terminal, actions)),
  };
  const show = (id, parts) =>
    reconcile(
      byId(id),
      parts,
      (it) => it.part,
      (it) => builders[it.part](it),
    );

  sight.on("me", ({ root }) => {
    const declared = { ...world.page.you, actions: world.page.you.actions ?? [] };
    const { meters, actions, ...look } = lookOf(world, root, declared);
    const vitals = [
      { part: "meters", meters },
      { part: "actions", actions },
    ];
    show("you", [{ part: "name", ...look }, ...vitals]);
    show("vitals", vitals);
  });
}
