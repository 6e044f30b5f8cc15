// Answers for the site's own files from a cache, and renews each behind the visit that used it. So the game opens at
// once on any network or none, and a new version, or an edit, shows on the next visit and never in mid-game.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = worker.registration.scope;
/** Caches belong to the whole host, which may have other sites and other copies of this one. */
const CACHE = `pocket2048 ${folder}`;
const PAGE = `${folder}index.html`;
const EXTRAS = ["site.js", "manifest.webmanifest", "icon-192.png", "icon-512.png", "icon-maskable.png", "apple-touch-icon.png"];
const FILES = [PAGE, ...EXTRAS.map((name) => folder + name)];

/** The program and the networks, each with the checksum of its text. */
const ENCODED_PARTS = /<template id="\w+" data-sha256="(\w+)"[^>]*>([^]*?)<\/template>/g;

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Half an upload, a host's notice sent as a success, or a page that the host has rewritten must not replace a working
 * game. Only the encoded parts are checked, since the owner may edit the rest.
 * @param {string} text
 */
async function isWholeGame(text) {
  const parts = [...text.matchAll(ENCODED_PARTS)];
  for (const [, checksum, encoded] of parts) {
    if ((await sha256(encoded.replace(/<!--[^]*?-->/g, ""))) !== checksum) return false;
  }
  return parts.length === 2 && text.includes('name="pocket2048-sources"') && text.includes("</html>");
}

/** @param {string} file */
async function renew(file) {
  const response = await fetch(file, { cache: "no-cache" });
  const body = await response.blob();
  const isRight = file === PAGE ? await isWholeGame(await body.text()) : !body.type.startsWith("text/html");
  if (!response.ok || !isRight) throw new Error(`the host did not send ${file}`);
  // A response of our own, because a page may not open from one that was redirected, as index.html often is.
  await (await caches.open(CACHE)).put(file, new Response(body, { headers: response.headers }));
}

async function dropRetiredFiles() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!FILES.includes(request.url)) await cache.delete(request);
  }
}

worker.addEventListener("install", (event) => {
  // A running game has all that it needs in memory, so there is no reason to wait for its tab to close.
  event.waitUntil(Promise.all(FILES.map(renew)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(dropRetiredFiles().then(() => worker.clients.claim())));

worker.addEventListener("fetch", (event) => {
  // Chat apps add queries of their own to links.
  const [address] = event.request.url.split(/[?#]/);
  const file = address === folder ? PAGE : address;
  if (event.request.method !== "GET" || !FILES.includes(file)) return;
  const kept = caches.match(file, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  // Offline this fails, and the kept copy stays.
  event.waitUntil(kept.then(() => renew(file)).catch(() => {}));
});
