// Which of Play, Compose and Observe is showing; on a small screen, also You.

import { byId } from "../shared/dom.js";

/** @param {string} view */
export function showView(view) {
  byId("game").dataset.view = view;
  byId("side").role = view === "self" ? "main" : "complementary"; // You hides the <main>
  for (const tab of byId("views").children) tab.ariaCurrent = tab.dataset.view === view;
}

/** @returns {void} */
export function mountViews() {
  for (const tab of byId("views").children) {
    tab.addEventListener("click", () => showView(tab.dataset.view));
  }
  showView("play");
  addEventListener("resize", () => {
    const current = byId("views").querySelector("[aria-current=true]");
    if (!current.offsetParent) showView("play"); // a wide screen has no You
  });
  addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input, textarea, select, dialog");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showView("play");
    byId("line").focus();
  });
}
