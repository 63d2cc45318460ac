// The service worker. It answers from what it has kept, so that the page opens at once and offline,
// and fetches each file anew meanwhile. It names no version, so no order of uploads can hold one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = "index.html";
const FILES = [PAGE, "manifest.json", "icon-192.png", "icon-512.png"];
const CACHE = `sdvig ${worker.registration.scope} `;

/** @param {string} name */
async function fetchAndKeep(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const body = await response.blob();
  const page = name === PAGE ? await body.text() : null;
  // A page may be half uploaded, or be the host's own notice.
  const isWhole = page === null || (page.includes("sdvig-phone") && /<\/html>\s*$/.test(page));
  if (!response.ok || !isWhole) {
    throw new Error(`${name}: ${response.status}`);
  }
  // Some hosts redirect index.html, and a browser will not open a page from a kept redirect.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "text/html" };
  await (await caches.open(CACHE)).put(name, new Response(body, { headers }));
  return new Response(body, { headers });
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((key) => key.startsWith(CACHE) && key !== CACHE);
  await Promise.all(older.map((key) => caches.delete(key)));
  await worker.clients.claim();
}

/**
 * @param {FetchEvent} event
 * @param {string} name
 */
async function serve(event, name) {
  const fresh = fetchAndKeep(name).catch(() => undefined);
  event.waitUntil(fresh);
  const kept = await (await caches.open(CACHE)).match(name);
  // The page asks for itself to learn whether it is still the latest.
  const asksForNews = name === PAGE && event.request.mode !== "navigate";
  const found = asksForNews ? ((await fresh) ?? kept) : (kept ?? (await fresh));
  return found ?? fetch(event.request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(FILES.map(fetchAndKeep)).then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const name = address.replace(worker.registration.scope, "") || PAGE;
  if (FILES.includes(name)) {
    event.respondWith(serve(event, name));
  }
});
