// The chart, scrolled to the player. A room grows faint as the last visit recedes.

import { byId, el, fill, setText, svg } from "../shared/dom.js";
import { spriteSVG } from "../shared/sprites.js";
import { slot } from "../shared/storage.js";
import { visit } from "./chart.js";
import { lookOf } from "./looks.js";

const [STEP_X, STEP_Y] = [88, 70];
const FADES_BY_HALF_MS = 3_600_000;
const NAME_LENGTH = 15;

/** @param {string} name @returns {string} */
function shortened(name) {
  const letters = [...new Intl.Segmenter().segment(name.replace(/^the /i, ""))].map(
    (it) => it.segment,
  );
  return letters.length > NAME_LENGTH
    ? `${letters
        .slice(0, NAME_LENGTH - 1)
        .join("")
        .trim()}…`
    : letters.join("");
}

/**
 * @param {import("./main.js").Game} game
 * @param {import("./chart.js").Place} place
 * @param {import("./chart.js").Place} here
 * @param {string | undefined} via The exit that leads there, if one does.
 * @returns {SVGElement}
 */
function marker({ world, terminal }, place, here, via) {
  const art = place.seen && spriteSVG(world.frames[place.frame]);
  const picture = art
    ? svg("g", { transform: "translate(-16 -16) scale(2)", class: "art" }, [...art.children])
    : svg("text", { y: 5, class: "mark" }, place.seen ? place.glyph : "?");
  const vivid = place.seen ? 0.5 ** ((Date.now() - place.seen) / FADES_BY_HALF_MS) : 0.4;
  const states = [place === here && "current", !place.seen && "unvisited", via && "near"];
  return svg(
    "g",
    {
      class: states.filter(Boolean).join(" "),
      transform: `translate(${place.x * STEP_X} ${place.y * STEP_Y})`,
      onclick: () => via && terminal.act({ command: `travel ${via}` }),
    },
    svg("title", {}, place.name),
    svg("rect", { x: -20, y: -20, width: 40, height: 40, rx: 3 }),
    svg("g", { opacity: 0.35 + 0.65 * vivid }, picture),
    svg("text", { y: 33 }, shortened(place.name)),
  );
}

/**
 * @param {import("./main.js").Game} game
 * @param {import("./chart.js").Chart} chart
 * @param {import("./chart.js").Place} here
 * @returns {SVGElement}
 */
function drawing(game, chart, here) {
  const places = Object.entries(chart);
  const roads = places.flatMap(([, from]) =>
    Object.values(from.exits)
      .map((id) => chart[id])
      .filter(Boolean)
      .map((to) => {
        const d = `M${from.x * STEP_X} ${from.y * STEP_Y}L${to.x * STEP_X} ${to.y * STEP_Y}`;
        return svg("path", { d, class: to.seen ? "road" : "road unvisited" });
      }),
  );
  const ways = new Map(Object.entries(here.exits).map(([via, id]) => [String(id), via]));
  const markers = places.map(([id, place]) => marker(game, place, here, ways.get(id)));
  const extent = (axis, step) => {
    const squares = places.map(([, it]) => it[axis]);
    const [least, most] = [Math.min(...squares), Math.max(...squares)];
    return [(least - 0.55) * step, (most - least + 1.1) * step];
  };
  const [[left, width], [top, height]] = [extent("x", STEP_X), extent("y", STEP_Y)];
  const viewBox = `${left} ${top} ${width} ${height}`;
  return svg("svg", { viewBox, width, height, "aria-hidden": "true" }, roads, markers);
}

/** @returns {void} */
function centreOnPlayer() {
  const view = byId("chart");
  const [frame, mark] = [view, view.querySelector(".current rect")].map((it) =>
    it?.getBoundingClientRect(),
  );
  if (!mark) return;
  view.scrollBy(
    mark.x + mark.width / 2 - (frame.x + frame.width / 2),
    mark.y + mark.height / 2 - (frame.y + frame.height / 2),
  );
}

/** @param {import("./chart.js").Chart} chart @returns {HTMLElement[]} The same map, in words. */
function directions(chart) {
  const seen = Object.values(chart).filter((it) => it.seen);
  return seen.map(({ name, exits }) => {
    const ways = Object.entries(exits).filter(([, id]) => chart[id]);
    return el(
      "li",
      {},
      `${name}: ${ways.map(([via, id]) => `${via} to ${chart[id].name}`).join(", ")}`,
    );
  });
}

/** @param {import("./main.js").Game} game */
export function mountMap(game) {
  const { world, session, sight } = game;
  let kept;
  let chart;
  let drawn;
  sight.recall = (id) => chart?.[id];
  new ResizeObserver(centreOnPlayer).observe(byId("chart"));
  session.on("welcome", (_, resumed) => {
    if (resumed) return;
    kept = slot(`${world.name}:${session.actor}:chart`, {});
    chart = kept.read();
    drawn = undefined;
  });
  sight.on("room", ({ root }) => {
    if (world.has("exits") && !world.field(root, "exits.exits")) return; // on the way between rooms
    const room = lookOf(world, root);
    const exits = sight.exits.map((it) => ({ via: it.via, look: lookOf(world, it) }));
    const ways = exits.map((it) => [it.via, it.look.name]);
    const stamp = JSON.stringify([room.id, room.name, room.edition, ways]);
    if (stamp === drawn) return;
    drawn = stamp;
    if (chart[room.id] && sight.pagers.exits.isWhole) chart[room.id].exits = {}; // some may be gone
    const [square, squares] = ["square", "squares"].map((it) => world.field(root, `exits.${it}`));
    visit(chart, room, exits, Date.now(), { square, squares });
    kept.write(chart);
    const words = directions(chart);
    fill(byId("chart"), drawing(game, chart, chart[room.id]), el("ul.unseen", {}, words));
    centreOnPlayer();
    setText(byId("map-count"), `${words.length} ${words.length === 1 ? "room" : "rooms"} seen`);
  });
}
