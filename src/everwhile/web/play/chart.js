// The rooms that a player has seen, each given a square of a grid when it is first heard of.

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {string} name
 * @property {string} [frame]
 * @property {string} glyph
 * @property {Record<string, number>} exits
 * @property {number} heard When it was last stood in or beside.
 * @property {number} [seen] When it was last stood in.
 *
 * @typedef {Record<number, Place>} Chart
 */

const MOST_PLACES = 400;
const HEADINGS = new Map([
  ["north", [0, -1]],
  ["south", [0, 1]],
  ["east", [1, 0]],
  ["west", [-1, 0]],
  ["up", [1, -1]],
  ["down", [-1, 1]],
  ["northeast", [1, -1]],
  ["northwest", [-1, -1]],
  ["southeast", [1, 1]],
  ["southwest", [-1, 1]],
]);

/** @param {Chart} chart @param {number} x @param {number} y @returns {{x: number, y: number}} */
function freeSquareNear(chart, x, y) {
  const taken = new Set(Object.values(chart).map((it) => `${it.x} ${it.y}`));
  for (let reach = 0; ; reach++) {
    for (let dx = -reach; dx <= reach; dx++) {
      for (const dy of [reach - Math.abs(dx), Math.abs(dx) - reach]) {
        if (!taken.has(`${x + dx} ${y + dy}`)) return { x: x + dx, y: y + dy };
      }
    }
  }
}

/**
 * @param {Chart} chart
 * @param {import("./looks.js").Look} room
 * @param {{via: string, look: import("./looks.js").Look}[]} exits
 * @param {number} now
 * @param {{square?: number[], squares?: Record<string, number[]>}} given By the world, if it says.
 */
export function visit(chart, room, exits, now, { square, squares }) {
  const note = ({ id, name, frame, glyph }, x, y) => {
    chart[id] ??= { ...freeSquareNear(chart, x, y), exits: {} };
    return Object.assign(chart[id], { name, frame, glyph, heard: now });
  };
  // A room reached by no known way starts an island of its own, clear of the rest.
  const island = [Math.max(-3, ...Object.values(chart).map((it) => it.x)) + 3, 0];
  const here = note(room, ...(square ?? island));
  here.seen = now;
  const compassFirst = exits.toSorted((a, b) => HEADINGS.has(b.via) - HEADINGS.has(a.via));
  for (const { via, look } of compassFirst) {
    const [dx, dy] = HEADINGS.get(via) ?? [1, 1];
    note(look, ...(squares?.[via] ?? [here.x + dx, here.y + dy]));
    here.exits[via] = look.id;
  }
  const latestFirst = Object.keys(chart).sort((a, b) => chart[b].heard - chart[a].heard);
  for (const id of latestFirst.slice(MOST_PLACES)) delete chart[id];
}
