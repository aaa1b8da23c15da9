// Timed values, evaluated here against the server's clock, so that nothing has to ask again.

/**
 * @typedef {object} Timed
 * @property {number} value
 * @property {{value: number, at: number}} waterline
 * @property {"Constant" | Record<string, Record<string, number>>} curve
 * @property {{floor: number | null, ceiling: number | null}} bounds
 * @property {boolean} paused
 */

const SHAPES = {
  Linear: (v, t, { rate_per_ms }) => v + rate_per_ms * t,
  Exponential: (v, t, { half_life }) => v * 0.5 ** (t / half_life),
  PowerLaw: (v, t, { scale, exponent }) => v / (1 + t / scale) ** exponent,
  Step: (v, t, { interval, delta }) => v + delta * Math.floor(t / interval),
};
const CALM_REDRAW_MS = 1000;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Map<Element, () => void>} */
const moving = new Map();
let skew = 0;
let running = false;

/** @param {number} asOf The server's time, from an answer that has just come. */
export function setClock(asOf) {
  skew = asOf - Date.now();
}

/** @param {any} value @returns {value is Timed} */
export function isTimed(value) {
  return Boolean(value?.waterline && value.curve);
}

/** @param {any} field @returns {any} A timed field's value now, or any other as it is. */
export function present(field) {
  if (!isTimed(field)) return field;
  const [[shape, terms]] = Object.entries(field.curve);
  if (field.paused || !Object.hasOwn(SHAPES, shape)) return field.value;
  const elapsed = Math.max(0, Date.now() + skew - field.waterline.at);
  const value = SHAPES[shape](field.waterline.value, elapsed, terms);
  const { floor, ceiling } = field.bounds;
  return Math.min(Math.max(value, floor ?? -Infinity), ceiling ?? Infinity);
}

/**
 * Call `draw` now, and on every frame for as long as the element is in the document.
 * @param {Element} element
 * @param {() => void} draw
 */
export function animate(element, draw) {
  draw();
  // A hidden tab gets no frames, so what it has discarded is dropped here.
  if (document.hidden) queueMicrotask(dropDiscarded);
  moving.set(element, draw);
  if (!running) requestAnimationFrame(frame);
  running = true;
}

/** @returns {void} */
function dropDiscarded() {
  for (const element of moving.keys()) if (!element.isConnected) moving.delete(element);
}

/** @returns {void} */
function frame() {
  dropDiscarded();
  for (const draw of moving.values()) draw();
  running = moving.size > 0;
  if (running && calm.matches) setTimeout(frame, CALM_REDRAW_MS);
  else if (running) requestAnimationFrame(frame);
}
