// The service worker, which caches one whole version of the site for use offline.
//
// `.ci/site` defines VERSION and FILES above this text. The scripts and styles are in a folder named VERSION,
// which is a checksum of their contents, so two versions never mix.

/* global VERSION, FILES */

/** How long to wait for the host's index.html before using the cached one. */
const NETWORK_TIMEOUT_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The start of this site's cache names. Other copies of the site on the same host have their own. */
const cachePrefix = `puz ${worker.registration.scope} `;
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

/** Returns the host's index.html, which may be of a newer version, or else the cached one. */
async function fetchIndex() {
  const cached = await caches.match("index.html", { cacheName });
  const signal = cached ? AbortSignal.timeout(NETWORK_TIMEOUT_MS) : null;
  const latest = await fetch("./", { cache: "no-cache", signal }).catch(() => undefined);
  return latest?.ok && !latest.redirected ? latest : (cached ?? Response.error());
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
  const path = request.url.slice(worker.registration.scope.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") event.respondWith(fetchIndex());
});
