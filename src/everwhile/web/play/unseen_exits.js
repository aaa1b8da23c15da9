// Where a player sees only their own room, its exits are names, and what lies beyond is memory.

/**
 * A page of a room's exits, shaped as the `exits` relation would give it.
 * @param {import("./world.js").World} world
 * @param {import("./world.js").Entity} room
 * @param {{size: number, after?: string}} page
 * @param {(id: number) => import("./chart.js").Place | undefined} recall
 * @returns {{exits: import("./world.js").Entity[], next?: string}}
 */
export function unseenExits(world, room, { size, after }, recall) {
  const leads = world.field(room, "exits.exits") ?? {};
  const names = Object.keys(leads)
    .filter((it) => after === undefined || it > after)
    .sort();
  const exits = names.slice(0, size).map((via) => {
    const id = leads[via];
    const { name, frame, glyph } = recall(id)?.seen ? recall(id) : { name: "Unexplored" };
    const components = {
      [`${world.name}.room`]: { name },
      [`${world.name}.sprite`]: { frame, glyph },
    };
    const inSight = room.relations.exits?.find((it) => it.via === via);
    return inSight ?? { id, kind: "room", owner: null, parent: null, components, via };
  });
  return { exits, next: names.length > size ? names[size - 1] : undefined };
}
