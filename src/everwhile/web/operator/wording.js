// Figures and times, as an operator reads them.

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/** @param {number} count @returns {string} */
export function counted(count) {
  return count.toLocaleString("en");
}

/** @param {number} seconds @returns {string} In its largest unit. */
export function span(seconds) {
  const [unit, size] = UNITS.find(([, it]) => seconds >= it) ?? UNITS.at(-1);
  return `${Math.floor(seconds / size)} ${unit}`;
}

/** @param {number} at @param {number} now @returns {string} */
export function ago(at, now) {
  return now - at < 60_000 ? "just now" : `${span((now - at) / 1000)} ago`;
}
