// `window.moondial`: all that a mod is promised. docs/mods.md describes it.

import { BASE } from "../shared/api.js";
import { present } from "../shared/curves.js";
import { byId, el } from "../shared/dom.js";
import { Emitter } from "../shared/emitter.js";
import { spriteSVG } from "../shared/sprites.js";
import { lookOf } from "./looks.js";

const MOST_SUBSCRIPTIONS = 5;
const BUILT_IN = ["map", "here", "you", "window"];
const LINE_STYLES = ["sys", "err", "tell", "clear"];

/** @param {import("./main.js").Game} game @returns {object} */
export function modHost({ world, session, sight, terminal }) {
  const mods = new Emitter();
  const observations = {};
  const subscribed = new Set();
  const observed = (id, answer) => {
    observations[id] = answer;
    mods.emit("observation", id, answer);
  };

  sight.on("room", (answer) => observed("room", answer));
  sight.on("me", (answer) => observed("me", answer));
  sight.on("held", (answer) => sight.holding === sight.holdings[0] && observed("window", answer));
  session.on("observation", (id, answer) => subscribed.has(id) && observed(id, answer));
  session.on("welcome", ({ actor }) => mods.emit("login", actor, true));
  session.on("event", (event) => mods.emit("event", event));
  session.on("ended", () => {
    for (const id of Object.keys(observations)) delete observations[id];
    mods.emit("logout");
  });
  terminal.on("result", (...values) => mods.emit("result", ...values));

  return Object.freeze({
    version: "mod/0",
    api: BASE,
    get actor() {
      return session.actor;
    },
    get live() {
      return session.live;
    },
    observations,
    get atlasName() {
      return world.page.atlas?.name ?? null;
    },
    get atlas() {
      return world.frames;
    },
    timed: present,
    spriteSVG: (frame) => spriteSVG(world.frames[frame]),
    look: (entity) => lookOf(world, entity),
    act: (action) => terminal.act(action),
    observe: (query) => session.observe(query),
    command: (verb, args) => terminal.run(verb, args),
    print: (text, style) =>
      terminal.transcript.print(String(text), LINE_STYLES.includes(style) ? style : "sys"),
    subscribe(id, query) {
      if (!subscribed.has(`mod:${id}`) && subscribed.size >= MOST_SUBSCRIPTIONS) {
        throw new RangeError(`Mods have at most ${MOST_SUBSCRIPTIONS} subscriptions.`);
      }
      subscribed.add(`mod:${id}`);
      session.subscribe(`mod:${id}`, query);
    },
    unsubscribe(id) {
      subscribed.delete(`mod:${id}`);
      session.unsubscribe(`mod:${id}`);
      delete observations[`mod:${id}`];
    },
    on(name, listener) {
      mods.on(name, listener);
      session.hearAll(mods.isHeard("event"));
    },
    off(name, listener) {
      mods.off(name, listener);
      session.hearAll(mods.isHeard("event"));
    },
    panel(title, { wide = true, at } = {}) {
      const panel = el("section.panel", { "aria-label": title }, el("h2.caption", {}, title));
      byId(wide ? "wide-panels" : "side")[at === "end" ? "append" : "prepend"](panel);
      return panel;
    },
    builtin(name, visible) {
      if (!BUILT_IN.includes(name)) throw new RangeError(`The panels are ${BUILT_IN.join(", ")}.`);
      byId(name).hidden = !visible;
    },
  });
}
