// The list of hosted worlds.

import { call } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { paintHorizon } from "../shared/horizon.js";
import { framesOf, spriteSVG } from "../shared/sprites.js";

const SPRITES_SHOWN = 5;

/** @param {{title: string, path: string}} world @param {number} seed @returns {Promise<HTMLElement>} */
async function card({ title, path }, seed) {
  const { page } = await call("/v0/page", { base: path });
  const tint = page.accent ?? getComputedStyle(document.body).getPropertyValue("--accent");
  const sky = el("canvas.horizon");
  paintHorizon(sky, { horizon: page.horizon, tint, seed });
  const cast = Object.values(framesOf(page.atlas)).slice(0, SPRITES_SHOWN).map(spriteSVG);
  const link = (to, text) => el("a.quiet", { href: path + to }, text);
  const element = el(
    "li.card",
    {},
    el("div.view", { "aria-hidden": "true" }, sky, el("div.cast", {}, cast)),
    el(
      "div.stack",
      {},
      el("h2", { dir: "auto" }, title),
      el("p.prose", { dir: "auto" }, page.tagline),
      el(
        "div.row.links",
        {},
        el("a.button.primary", { href: `${path}/play/`, "aria-label": `Play ${title}` }, "Play"),
        link("/llms.txt", "For agents"),
        link("/v0/openapi.json", "OpenAPI"),
        link("/operator/", "Operator"),
      ),
    ),
  );
  element.style.setProperty("--accent", tint);
  return element;
}

try {
  const { worlds } = await call("/v0/worlds");
  fill(byId("worlds"), await Promise.all(worlds.map(card)));
} catch (error) {
  fill(byId("worlds"), el("li.bad", {}, error.message));
}
