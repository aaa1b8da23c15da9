// The room: its skyline, who and what stands in it, and the ways out.

import { button, byId, el, fill, reconcile, setText } from "../shared/dom.js";
import { paintHorizon } from "../shared/horizon.js";
import { lookOf } from "./looks.js";
import { actionButtons, badges, meter, portrait } from "./widgets.js";

/** @typedef {import("./main.js").Game} Game @typedef {import("./looks.js").Look} Look */

const MOST_BADGES = 2;

/** @param {Game} game @param {Look} look @returns {HTMLElement} A click is its action, or a menu. */
function figure({ world, terminal }, look) {
  const only = look.actions.length === 1 && look.actions[0];
  const menu = look.actions.length > 1 && actionMenu(terminal, look);
  const parts = [
    portrait(world, look),
    only && el("span.deed", {}, `${only.label} `),
    el("bdi.figure-name", {}, look.name),
    look.faint && el("span.unseen", {}, " (only a trace)"),
    " ",
    ...look.meters.slice(0, 1).map(meter),
    ...badges(look).slice(0, MOST_BADGES),
  ];
  const body = look.actions.length
    ? button(parts, () => only && terminal.act(only), { class: "being", popovertarget: menu?.id })
    : el("div.being", {}, parts);
  const classes = [look.faint && "faint", look.kind !== "citizen" && !look.still && "lively"];
  return el("li", { class: classes.filter(Boolean).join(" ") }, body, menu);
}

/** @param {Game["terminal"]} terminal @param {Look} look @returns {HTMLElement} */
function actionMenu(terminal, { id, name, actions }) {
  const buttons = actionButtons(terminal, actions, name);
  const menu = el("div.card.menu", { id: `menu-${id}`, popover: true }, buttons);
  for (const it of buttons) it.addEventListener("click", () => menu.togglePopover(false));
  menu.addEventListener("beforetoggle", () => {
    const { left, width, bottom } = menu.previousElementSibling.getBoundingClientRect();
    menu.style.setProperty("--x", `${left + width / 2}px`);
    menu.style.setProperty("--y", `${bottom}px`);
  });
  return menu;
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
          el("p.details", {}, badges(look)),
        ),
      );
    }
    document.title = `${look.name} · ${world.title}`;
    setText(byId("room-description"), world.field(root, "room.description") ?? "");
    const around = sight.around.map((it) => lookOf(world, it));
    const openMenu = byId("figures").querySelector(":popover-open")?.id;
    reconcile(
      byId("figures"),
      around,
      (it) => it.id,
      (it) => figure(game, it),
    );
    if (openMenu) byId(openMenu)?.togglePopover(true); // its figure may have been drawn afresh
    const ways = sight.exits.map((it) => ({ via: it.via, look: lookOf(world, it) }));
    reconcile(
      byId("exits"),
      ways,
      (it) => `${root.id} ${it.via}`,
      (it) => way(game, it),
    );
  });
}
