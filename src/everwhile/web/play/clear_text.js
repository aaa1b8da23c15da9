// Writing and reading CLEAR's text. Nothing here judges a message: only the server's checker does.

const MISREAD = [
  /\\(?=u\{)/, // would begin an escape
  /\[(?=src:)/, // would begin a source
  /(?<=(?:FROM|TO|INTENT|REF)\s*):/, // would make a header
  /^\s|\s$|(?<=\s)\s/, // would be trimmed or collapsed
  /["\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u,
];
const ESCAPED = new RegExp(MISREAD.map((it) => it.source).join("|"), "gu");

/** @param {string} text @returns {string} The text as one argument, carried exactly. */
export function quoted(text) {
  return `"${text.replace(ESCAPED, (it) => `\\u{${it.codePointAt(0).toString(16)}}`)}"`;
}

/** @param {string} text @returns {string} */
function unescaped(text) {
  return text.replace(/\\u\{([0-9a-f]{1,6})\}/gi, (written, hex) => {
    const point = Number.parseInt(hex, 16);
    return point <= 0x10ffff ? String.fromCodePoint(point) : written;
  });
}

/** @param {import("./world.js").Param} param @param {string} value @returns {string} */
export function argument({ type }, value) {
  if (type === "text") return quoted(value);
  const plain = type === "number" || type === "integer" || /^[a-z]+-\d+$/i.test(value.trim());
  return plain ? value.trim() : quoted(value.trim());
}

/** @param {string} report @returns {{type: string, text: string, source: string}[]} */
export function sentencesOf(report) {
  return [...report.matchAll(/^\[(\w+)\] (.*) \[src:([^\]]+)\]$/gm)].map(
    ([, type, text, source]) => ({
      type,
      text: unescaped(text),
      source,
    }),
  );
}
