// A world's pixel art.

import { svg } from "./dom.js";

/** @typedef {{p: Record<string, string>, r: string[]}} Frame Colours by character, and rows. */

/**
 * @param {{palette: Record<string, string>, frames: Record<string, string>} | null} atlas
 * @returns {Record<string, Frame>}
 */
export function framesOf(atlas) {
  const frames = Object.create(null);
  for (const [name, drawing] of Object.entries(atlas?.frames ?? {})) {
    frames[name] = { p: atlas.palette, r: drawing.trim().split(/\s+/) };
  }
  return frames;
}

/** @param {Frame | undefined} frame @returns {SVGElement | null} */
export function spriteSVG(frame) {
  if (!frame) return null;
  const outlines = new Map();
  for (const [y, row] of frame.r.entries()) {
    for (const { 0: run, 1: ink, index: x } of row.matchAll(/([^.])\1*/g)) {
      outlines.set(ink, `${outlines.get(ink) ?? ""}M${x} ${y}h${run.length}v1H${x}z`);
    }
  }
  const paths = [...outlines].map(([ink, d]) => svg("path", { d, fill: frame.p[ink] }));
  return svg("svg", { class: "sprite", viewBox: "0 0 16 16", "aria-hidden": "true" }, paths);
}
