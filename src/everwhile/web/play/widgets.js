// The pieces that every panel is made of.

import { animate, isTimed, present } from "../shared/curves.js";
import { button, el, setText } from "../shared/dom.js";
import { spriteSVG } from "../shared/sprites.js";

/** @typedef {import("./looks.js").Look} Look */

/** @param {import("./world.js").World} world @param {Look} look @returns {Element} */
export function portrait(world, look) {
  const glyph = () => el("span.sprite.glyph", { "aria-hidden": "true" }, look.glyph);
  return spriteSVG(world.frames[look.frame]) ?? glyph();
}

/** @param {import("./looks.js").Reading} reading @returns {HTMLElement} A bar and its figure. */
export function meter({ label, value, max, decimals }) {
  const level = el("span");
  const figure = el("span.meter-value");
  const element = el(
    "span.meter",
    {},
    el("span.meter-label", {}, label),
    " ",
    figure,
    el("span.bar", {}, level),
  );
  const draw = () => {
    const now = Number(present(value));
    const full = present(max) ?? Math.max(value.waterline?.value ?? 0, now);
    const share = full > 0 ? Math.min(Math.max(now / full, 0), 1) : 0;
    const outOf = max == null ? "" : ` / ${Number(full.toFixed(decimals))}`;
    setText(figure, now.toFixed(decimals) + outOf);
    level.style.transform = `scaleX(${share.toFixed(4)})`;
    element.classList.toggle("low", share < 0.3);
  };
  if (isTimed(value) || isTimed(max)) animate(element, draw);
  else draw();
  return element;
}

/** @param {Look} look @returns {HTMLElement[]} */
export function badges(look) {
  return [
    ...look.badges.map((label) => el("span.badge", {}, label)),
    ...look.details.map((text) => el("bdi.detail", { title: text }, text)),
  ];
}

/**
 * @param {import("./terminal.js").Terminal} terminal
 * @param {import("./looks.js").Action[]} actions
 * @param {string} [object] What they act on, for those who cannot see what they stand beside.
 * @returns {HTMLElement[]}
 */
export function actionButtons(terminal, actions, object) {
  return actions.map((it) => {
    const named = { "aria-label": object && `${it.label} ${object}` };
    return button(it.label, () => terminal.act(it), named);
  });
}
