// The service worker: it keeps the page's files, and serves them without the network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = ["index.html", "manifest.json", "icon-192.png", "icon-512.png"];
const CACHE_FAMILY = `sdvig ${worker.registration.scope} `;
const CACHE = `${CACHE_FAMILY}VERSION_OF_THE_FILES`;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  for (const name of FILES) {
    const response = await fetch(name, { cache: "reload" });
    if (!response.ok) {
      throw new Error(`${name}: ${response.status}`);
    }
    // Some hosts redirect index.html, and a browser will not open a page from a kept redirect.
    await cache.put(name, new Response(await response.blob(), { headers: typeOf(response) }));
  }
  await worker.skipWaiting();
}

/** @param {Response} response */
function typeOf(response) {
  return { "Content-Type": response.headers.get("Content-Type") ?? "text/html" };
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter(
    (key) => key.startsWith(CACHE_FAMILY) && key !== CACHE,
  );
  await Promise.all(older.map((key) => caches.delete(key)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const isTheFolder = request.url.replace(/[?#].*/, "") === worker.registration.scope;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(isTheFolder ? "index.html" : request, { ignoreSearch: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
