// The room from above. It uses nothing but `window.moondial`, so it can be copied to start a mod.
// A clear button lies over each door and creature, which gives the keyboard what the mouse has.

const TILE = 16;
const [COLUMNS, ROWS] = [matchMedia("(max-width: 40rem)").matches ? 15 : 25, 9];
const SCALE = 4; // canvas pixels to a sprite's, so that lettering is sharp
const LABEL = { size: 5.5, width: 2 * TILE - 3 }; // neighbours stand two tiles apart
const NIGHT = "#0e0d16";
const CENTRE = (COLUMNS - 1) / 2;
const MIDDLE = [CENTRE, 4];
const DOORS = new Map([
  ["north", [CENTRE, 0]],
  ["south", [CENTRE, ROWS - 1]],
  ["west", [0, 4]],
  ["east", [COLUMNS - 1, 4]],
  ["northwest", [0, 1]],
  ["northeast", [COLUMNS - 1, 1]],
  ["southwest", [0, ROWS - 2]],
  ["southeast", [COLUMNS - 1, ROWS - 2]],
  ["up", [CENTRE + 3, 0]],
  ["down", [CENTRE - 3, ROWS - 1]],
]);
const SIDES = [3, -3, 5, -5, 7, -7, 9, -9].filter((it) => Math.abs(it) < CENTRE - 1);
const SPARE_DOORS = SIDES.slice(1).flatMap((side) => [
  [CENTRE + side, 0],
  [CENTRE - side, ROWS - 1],
]);
const STANDS = [4, 2, 6].flatMap((row) => SIDES.map((side) => [CENTRE + side, row]));
const ARROWS = { ArrowUp: "north", ArrowDown: "south", ArrowLeft: "west", ArrowRight: "east" };

/**
 * @typedef {object} Piece
 * @property {number[]} at Its column and row.
 * @property {any} look
 * @property {string} [via] For a door.
 * @property {{label: string, command: string}} [action]
 */

/** @param {any} host @returns {Piece[]} */
function piecesOf(host) {
  const { room, me } = host.observations;
  const { exits = [], contents } = room.root.relations;
  const spare = [...SPARE_DOORS];
  const doors = exits.map((exit) => {
    const [look, { via }] = [host.look(exit), exit];
    const action = { label: `Go ${via} to`, command: `travel ${via}` };
    return { at: DOORS.get(via) ?? spare.shift(), look, via, action };
  });
  const others = contents.filter((it) => it.id !== me.root.id).slice(0, STANDS.length);
  const beings = others.map((entity, index) => {
    const look = host.look(entity);
    return { at: STANDS[index], look, action: look.actions[0] };
  });
  return [...doors.filter((it) => it.at), ...beings, { at: MIDDLE, look: host.look(me.root) }];
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} alpha @param {number[]} box */
function block(pen, colour, alpha, box) {
  Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fillRect(...box);
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {number} size */
function letter(pen, text, x, y, size) {
  Object.assign(pen, {
    font: `${size}px system-ui, sans-serif`,
    textAlign: "center",
    globalAlpha: 1,
  });
  Object.assign(pen, {
    fillStyle: "#ece5d3",
    strokeStyle: NIGHT,
    lineWidth: 1.5,
    lineJoin: "round",
  });
  const half = Math.min(pen.measureText(text).width, LABEL.width) / 2 + 1;
  const inside = Math.min(Math.max(x, half), COLUMNS * TILE - half);
  pen.strokeText(text, inside, y, LABEL.width);
  pen.fillText(text, inside, y, LABEL.width);
}

/** @param {CanvasRenderingContext2D} pen @param {string} name @returns {string[]} One line or two. */
function wrapped(pen, name) {
  pen.font = `${LABEL.size}px system-ui, sans-serif`;
  const fits = (text) => pen.measureText(text).width <= LABEL.width * 1.2; // `letter` narrows it
  const shortened = (text) => {
    if (fits(text)) return text;
    const letters = [...text];
    while (!fits(`${letters.join("")}…`)) letters.pop();
    return `${letters.join("")}…`;
  };
  const words = name.split(" ");
  let first = words.shift();
  while (words.length && fits(`${first} ${words[0]}`)) first += ` ${words.shift()}`;
  return [first, words.join(" ")].filter(Boolean).map(shortened);
}

/** @param {CanvasRenderingContext2D} pen @param {string} name @param {number} x @param {number} y */
function caption(pen, name, x, y) {
  for (const [row, line] of wrapped(pen, name).entries()) {
    letter(pen, line, x, y + row * LABEL.size, LABEL.size);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {{id: number, tint?: string}} room */
function drawFloor(pen, { id, tint = "#9cc7b2" }) {
  block(pen, NIGHT, 1, [0, 0, COLUMNS * TILE, ROWS * TILE]);
  for (let column = 0; column < COLUMNS; column++) {
    for (let row = 0; row < ROWS; row++) {
      const [x, y] = [column * TILE, row * TILE];
      const wear = (Math.abs(Math.sin(id + column * 12.9 + row * 78.2)) * 437) % 1;
      if (column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0) {
        block(pen, tint, 0.34 + wear * 0.14, [x, y, 15, 7]);
        block(pen, tint, 0.42 - wear * 0.14, [x, y + 8, 7, 7]);
        block(pen, tint, 0.3 + wear * 0.1, [x + 8, y + 8, 8, 7]);
      } else {
        const lamplight = 0.14 / (1 + Math.hypot(column - MIDDLE[0], row - MIDDLE[1]) / 3);
        block(pen, tint, 0.03 + lamplight + wear * 0.04, [x, y, 15, 15]);
        if (wear > 0.8) block(pen, NIGHT, 0.5, [x + Math.floor(wear * 50) - 38, y + 6, 3, 1]);
      }
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {any} host @param {Piece} piece */
function drawPiece(pen, host, { at, look, via }) {
  const [x, y] = at.map((it) => it * TILE);
  if (via) {
    block(pen, NIGHT, 1, [x - 1, y - 1, TILE + 1, TILE + 1]);
    block(pen, "#6b4f3a", 1, [x + 1, y + 2, 13, 13]);
    block(pen, "#6b4f3a", 1, [x + 3, y, 9, 2]);
    block(pen, look.tint ?? "#f6d57a", 1, [x + 3, y + 3, 9, 12]);
    block(pen, NIGHT, 0.45, [x + 7, y + 3, 1, 12]);
    block(pen, NIGHT, 0.8, [x + 9, y + 9, 1, 2]);
    // Above the bottom wall are the names of those who stand there.
    caption(pen, via, x + 8, at[1] === ROWS - 1 ? y + 9 : y + 21);
    return;
  }
  const frame = host.atlas[look.frame];
  block(pen, NIGHT, 0.5, [x + 3, y + 15, 10, 2]);
  if (!frame) letter(pen, look.glyph, x + 8, y + 13, 13);
  for (const [down, inks] of frame?.r.entries() ?? []) {
    for (const [across, ink] of [...inks].entries()) {
      if (ink !== ".")
        block(pen, frame.p[ink], look.faint ? 0.35 : 1, [x + across, y + down, 1, 1]);
    }
  }
  caption(pen, look.name, x + 8, y + 21);
  const [meter] = look.meters;
  if (meter?.max) {
    block(pen, NIGHT, 1, [x, y - 4, TILE, 2]);
    block(pen, "#f0938f", 1, [
      x,
      y - 4,
      (TILE * host.timed(meter.value)) / host.timed(meter.max),
      2,
    ]);
  }
}

/** @param {any} host @param {Piece} piece @returns {HTMLButtonElement} */
function hotspot(host, { at: [column, row], look, action }) {
  const button = document.createElement("button");
  const label = `${action.label} ${look.name}`;
  Object.assign(button, { type: "button", className: "plain", title: label, ariaLabel: label });
  Object.assign(button.style, {
    position: "absolute",
    left: `${(100 * (column - 0.5)) / COLUMNS}%`,
    top: `${(100 * (row - 0.5)) / ROWS}%`,
    width: `${200 / COLUMNS}%`,
    height: `${200 / ROWS}%`,
    minHeight: 0,
    padding: 0,
  });
  button.addEventListener("click", () => host.act(action));
  return button;
}

/** @param {any} host `window.moondial` @returns {() => void} Its undo. */
export default function tiles(host) {
  const panel = host.panel("Tiles");
  const [board, canvas, hotspots] = ["div", "canvas", "div"].map((it) =>
    document.createElement(it),
  );
  Object.assign(canvas, { width: COLUMNS * TILE * SCALE, height: ROWS * TILE * SCALE });
  Object.assign(canvas.style, { display: "block", width: "100%" });
  Object.assign(board.style, { position: "relative", width: "min(100%, 105dvh)", margin: "auto" });
  Object.assign(board, {
    tabIndex: 0,
    role: "group",
    ariaLabel: "The room. Arrow keys take its exits.",
  });
  board.append(canvas, hotspots);
  // The built-in scene can page through any crowd, so it is what shows the rest.
  const swap = Object.assign(document.createElement("button"), { type: "button" });
  const [bar, heading] = [document.createElement("div"), panel.querySelector("h2")];
  bar.className = "row spread";
  bar.append(heading, swap);
  panel.append(bar, board);
  const pen = canvas.getContext("2d");
  pen.scale(SCALE, SCALE);
  let pieces = [];
  let offered;
  let partial = false;

  const labelSwap = () => {
    const toScene = partial ? "More here than fits" : "Show the scene";
    swap.textContent = board.hidden ? "Show the tiles" : toScene;
  };

  const draw = () => {
    if (!host.observations.room || !host.observations.me) return;
    const room = host.look(host.observations.room.root);
    const { root } = host.observations.room;
    pieces = piecesOf(host);
    const { contents, exits = [] } = root.relations;
    partial = Boolean(root.next) || pieces.length < contents.length + exits.length;
    heading.textContent = room.name;
    labelSwap();
    drawFloor(pen, room);
    for (const piece of pieces) drawPiece(pen, host, piece);
    const clickable = pieces.filter((it) => it.action);
    const offer = JSON.stringify(clickable.map((it) => [it.at, it.action, it.look.name]));
    if (offer === offered) return;
    offered = offer;
    if (hotspots.contains(document.activeElement)) board.focus();
    hotspots.replaceChildren(...clickable.map((it) => hotspot(host, it)));
  };

  board.addEventListener("keydown", (event) => {
    const door = pieces.find((it) => it.via && it.via === ARROWS[event.key]);
    if (!door) return;
    event.preventDefault();
    if (!event.repeat) host.act(door.action);
  });
  swap.addEventListener("click", () => {
    board.hidden = !board.hidden;
    host.builtin("here", board.hidden);
    labelSwap();
  });
  labelSwap();
  host.on("observation", draw);
  host.builtin("here", false);
  draw();

  return () => {
    host.off("observation", draw);
    host.builtin("here", true);
    panel.remove();
  };
}
