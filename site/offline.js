// The service worker, which caches one whole version of the site for use offline.
//
// `.ci/site` defines VERSION and FILES above this text. The scripts and styles are in a folder named VERSION,
// which is a checksum of their contents, so two versions never mix.

/* global VERSION, FILES */

/** How long to wait for the host's index.html before using the cached one. */
const NETWORK_TIMEOUT_MS = 3000;
/** The cache that holds a moved site's old path under its new address, where database.js looks for it. */
const MOVES_CACHE_NAME = "puz moves";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The start of this site's cache names. Other copies of the site on the same host have their own. */
const cachePrefix = `puz ${scope} `;
const cacheName = cachePrefix + VERSION;

/** Caches every file of this version, and takes over from any older service worker. */
async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));

  // A host that is half way through publishing may still have the old index.html.
  const indexText = await (await cache.match("index.html"))?.text();
  if (!indexText?.includes(VERSION)) throw new Error("index.html is of another version");
  await worker.skipWaiting();
}

/** Deletes the caches of other versions, and takes control of the open tabs. */
async function activate() {
  const oldNames = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(oldNames.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Returns the cached index.html, or undefined if the browser has cleared the cache. */
async function cachedIndex() {
  const cached = await caches.match("index.html", { cacheName });
  // Some hosts redirect index.html to "./", and a browser refuses to navigate to a response that was reached
  // by a redirect. A new response with the same content has no such past.
  return cached && new Response(cached.body, cached);
}

/**
 * Records where the site has gone, if that is on this origin, so that the player's progress can follow it.
 * @param {AbortSignal | null} signal
 */
async function recordMove(signal) {
  const arrival = await fetch(scope, { cache: "no-cache", mode: "same-origin", signal });
  const newScope = new URL(".", arrival.url).href;
  if (!arrival.ok || newScope === scope) return;

  const moves = await caches.open(MOVES_CACHE_NAME);
  await moves.put(newScope, new Response(new URL(scope).pathname));
}

/**
 * Fetches the host's page, or its redirect, which the browser will then follow.
 * @param {string} url
 * @param {AbortSignal | null} signal
 */
async function fetchFromHost(url, signal) {
  const response = await fetch(url, { cache: "no-cache", redirect: "manual", signal });
  if (response.type !== "opaqueredirect") {
    // The body is read here, so that a page that stalls half way counts as a failure.
    return new Response(await response.blob(), response);
  }

  // The redirect is followed even if it cannot be recorded, as when it leads to another origin.
  await recordMove(signal).catch(() => {});
  return response;
}

/**
 * Answers a navigation to the site. The host is asked first, as it may have a newer version or have moved.
 *
 * `?offline` asks for the cached page. It lets a player export the progress that a move has left behind.
 * @param {string} url
 */
async function fetchIndex(url) {
  const cached = await cachedIndex();
  if (!cached) return fetchFromHost(url, null);
  if (new URL(url).searchParams.has("offline")) return cached;

  const latest = await fetchFromHost(url, AbortSignal.timeout(NETWORK_TIMEOUT_MS)).catch(() => undefined);
  return latest?.ok || latest?.type === "opaqueredirect" ? latest : cached;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") {
    event.respondWith(caches.match(request, { cacheName }).then((cached) => cached ?? fetch(request)));
    return;
  }

  // Navigation to any other page is left to the browser.
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") event.respondWith(fetchIndex(request.url));
});
