// What the page does only on a site: it keeps itself for offline use, and colours the system's bars.
"use strict";

function matchSystemBars() {
  const paper = getComputedStyle(document.documentElement).getPropertyValue("--paper").trim();
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}

function settleIn() {
  matchSystemBars();
  new MutationObserver(matchSystemBars).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", matchSystemBars);
  // Browsers allow this only over https and on localhost. Elsewhere the game plays online.
  navigator.serviceWorker?.register("service-worker.js").catch((error) => console.warn("2048 will not open offline:", error));
}

if (document.readyState === "complete") settleIn();
else addEventListener("load", settleIn);
