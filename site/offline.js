// The service worker, which keeps one whole version of the site for when there is no network.
// `.ci/site` puts VERSION and FILES above this. All files but index.html are in a folder that is
// named after their contents, so two versions never mix.

/* global VERSION, FILES */

const PATIENCE_MS = 3000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `puz ${worker.registration.scope} `;
const cacheName = prefix + VERSION;

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // A host that is half way through publishing may still have the old index.html.
  const index = await (await cache.match("index.html"))?.text();
  if (!index?.includes(VERSION)) throw new Error("index.html is of another version");
  await worker.skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The host's page, which may be a newer one, or else the one that is kept. */
async function page() {
  const kept = await caches.match("index.html", { cacheName });
  const signal = kept ? AbortSignal.timeout(PATIENCE_MS) : null;
  const latest = await fetch("./", { cache: "no-cache", signal }).catch(() => undefined);
  return latest?.ok && !latest.redirected ? latest : (kept ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = ["", "index.html"].includes(
    request.url.slice(worker.registration.scope.length).replace(/[?#].*/, ""),
  );
  if (request.mode !== "navigate") {
    event.respondWith(caches.match(request, { cacheName }).then((kept) => kept ?? fetch(request)));
  } else if (isPage) event.respondWith(page());
});
