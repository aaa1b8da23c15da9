// Starting and stopping mods: the bundled ones by id, and any other by its URL, with consent.

import { call } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { slot } from "../shared/storage.js";

const CONSENT_COOKIE = "everwhile_mod";
const CONSENT_SECONDS = 30;

/** @param {string} url @param {any} host @returns {Promise<(() => void) | undefined>} Its undo. */
async function start(url, host) {
  try {
    return await (await import(url)).default(host);
  } catch (error) {
    host.print(`The mod could not start: ${error.message}`, "err");
  }
}

/** @param {string} url @returns {Promise<boolean>} */
function askConsent(url) {
  const dialog = byId("consent-dialog");
  fill(byId("consent-url"), url);
  byId("admit-mod").addEventListener("click", () => dialog.close("run"));
  byId("refuse-mod").addEventListener("click", () => dialog.close());
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "run"));
  });
}

/**
 * The page's policy forbids scripts from elsewhere. After a yes it loads again, with a cookie for
 * which the server admits that one origin. A yes is good for that one load.
 * @param {string} asked
 * @param {any} host
 */
async function startForeign(asked, host) {
  const url = URL.canParse(asked) && new URL(asked);
  if (!/^https?:$/.test(url.protocol)) {
    host.print(`There is no mod called ${asked}.`, "err");
    return;
  }
  const consent = slot("mod-consent", null, "sessionStorage");
  const consented = consent.read() === url.href;
  const setCookie = (seconds) => {
    const value = `${CONSENT_COOKIE}=${encodeURIComponent(url.href)}`;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${value}; path=${location.pathname}; max-age=${seconds}; samesite=strict`;
  };
  consent.write(null);
  setCookie(0);
  if (consented) await start(url.href, host);
  else if (await askConsent(url.href)) {
    consent.write(url.href);
    setCookie(CONSENT_SECONDS);
    location.replace(`?${new URLSearchParams({ mod: url.href })}`);
  }
}

/**
 * @param {any} host `window.moondial`
 * @param {() => void} ready Called once the bundled mods have laid out the page.
 */
export async function loadMods(host, ready) {
  const bundled = await call("/play/mods/index.json");
  const asked = new URLSearchParams(location.search).get("mod");
  const kept = slot("mods", []);
  const starting = [];
  const switches = bundled.map(({ id, name, blurb }) => {
    const box = el("input", {
      type: "checkbox",
      checked: id === asked || kept.read().includes(id),
    });
    let running = Promise.resolve();
    // In turn, so that quick clicks cannot start a mod twice.
    const apply = (on) => {
      running = running.then(async (undo) => {
        undo?.();
        return on ? await start(`./mods/${id}.js`, host) : undefined;
      });
    };
    box.addEventListener("change", () => {
      kept.write([...kept.read().filter((it) => it !== id), ...(box.checked ? [id] : [])]);
      apply(box.checked);
    });
    apply(box.checked);
    starting.push(running);
    return el("div", {}, el("label.tick", {}, box, name), el("p.quiet", {}, blurb));
  });
  fill(byId("mods"), switches);
  await Promise.all(starting);
  ready();
  if (asked && !bundled.some((it) => it.id === asked)) await startForeign(asked, host);
}
