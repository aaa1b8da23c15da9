// The operator's page. It holds nothing itself: every figure is asked for with the admin token.

import { call } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { signIn, slot } from "../shared/storage.js";
import { Citizens } from "./citizens.js";
import { showOverview } from "./overview.js";

const REFRESH_MS = 3000;

const [{ world, title, page }, { commands }] = await Promise.all([
  call("/v0/page"),
  call("/v0/commands?kind=admin"),
]);
const kept = slot("admin-token", null, "sessionStorage");
const verbs = commands.map((it) => it.name.split(".").pop());
const citizens = new Citizens(world, verbs, moderate);
let admin = kept.read();
let before;
let timer;

/** @param {string | null} token Null locks the page. */
function setToken(token) {
  const unlocking = byId("unlock").contains(document.activeElement);
  admin = token;
  kept.write(token);
  byId("unlock").hidden = Boolean(token);
  byId("desk").hidden = byId("lock").hidden = !token;
  if (!token) byId("unlock").token.focus();
  else if (unlocking) byId("desk").focus({ preventScroll: true });
}

/** @param {boolean} [everyone] Whether to read even the citizens who have not been active. */
async function refresh(everyone = false) {
  const wait = before ? REFRESH_MS : REFRESH_MS / 3; // a rate needs a second reading
  try {
    const overview = await call("/v0/overview", { admin });
    const since = everyone || !before ? 0 : before.now;
    const answer = await call(`/v0/citizens?since=${since}`, { admin });
    setToken(admin);
    showOverview(overview, before);
    citizens.update(answer.citizens, overview.now);
    before = overview;
    setText(byId("trouble"), "");
  } catch (error) {
    const refused = error.detail?.reason === "admin_only";
    if (refused || !before) setToken(null);
    setText(byId("trouble"), refused ? "That is not the admin token." : error.message);
  }
  clearTimeout(timer);
  if (admin) timer = setTimeout(refresh, wait);
}

/** @param {string} command An admin's verb is a citizen's deed, so it needs a name as well. */
async function moderate(command) {
  const token = signIn(world).read()?.token;
  if (!token) {
    setText(byId("outcome"), "Moderation is done under a name. Sign in on the play page first.");
    return;
  }
  const body = await call("/v0/command", { body: { command }, token, admin }).catch((error) => ({
    error: error.message,
  }));
  setText(byId("outcome"), body.summary ?? body.error);
  await refresh(true);
}

document.title = `Operator · ${title}`;
setText(byId("title"), title);
if (page.accent) document.documentElement.style.setProperty("--accent", page.accent);
byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  admin = event.target.token.value;
  event.target.reset();
  refresh(true);
});
byId("lock").addEventListener("click", () => {
  setToken(null);
  location.reload(); // so that nothing read with the token stays in the page
});
if (admin) await refresh();
else setToken(null);
