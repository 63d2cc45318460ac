// Keeps a page that has a host working offline, and up to date.

const HAS_HOST = location.protocol !== "file:";
const VERSION = document.querySelector("meta[name=version]")?.getAttribute("content");

export function workOffline() {
  if (HAS_HOST && "serviceWorker" in navigator) {
    // Without a worker the page still works while it is online, so a refusal is no fault.
    navigator.serviceWorker.register("worker.js").catch(() => {});
  }
}

/** Whether the host has another page than this one. False while it cannot be reached. */
export async function hasUpdate() {
  if (!HAS_HOST) {
    return false;
  }
  try {
    const page = await (await fetch(location.pathname, { cache: "no-cache" })).text();
    const version = /<meta name="version" content="(\w+)">/.exec(page)?.[1];
    return Boolean(version) && version !== VERSION && /<\/html>\s*$/.test(page);
  } catch {
    return false;
  }
}
