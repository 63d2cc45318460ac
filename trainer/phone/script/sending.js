// The ways in which evenings leave the phone. Each is the browser's own, and sends no request.

/** @import { Evening } from "phone/evening.js" */
import { text } from "phone/data.js";
import { byId, closeDialog, find, openDialog } from "phone/dom.js";
import { dayOf } from "phone/evening.js";
import { handLog } from "phone/writing.js";

const LINK_LIFE = 60_000;

/**
 * Only a share tells whether it worked. After a copy or a download the user is asked.
 * @param {Evening[]} evenings
 * @param {string} today
 * @param {() => void} whenSent
 */
export function offerToSend(evenings, today, whenSent) {
  const log = evenings.map(handLog).join("\n");
  const [first] = evenings;
  const name = evenings.length > 1 ? `all-${today}` : `${dayOf(first)}-${first.id.slice(0, 4)}`;
  const file = new File([log], `ochko-${name}.txt`, { type: "text/plain" });
  const sent = () => {
    closeDialog("sending");
    whenSent();
  };
  byId("file-name").textContent = `sdvig bankers --add ${file.name}`;
  byId("share").hidden = !("share" in navigator);
  byId("share").onclick = () => share(file, log, sent);
  byId("copy").onclick = () => copy(log);
  byId("download").onclick = () => download(file);
  byId("arrived").onclick = sent;
  report("");
  openDialog("sending");
}

/**
 * @param {string} outcome
 * @param {string} [byHand] A text for the user to copy himself.
 */
function report(outcome, byHand = "") {
  const area = find("by-hand", HTMLTextAreaElement);
  byId("outcome").textContent = outcome;
  byId("arrived").hidden = !outcome;
  Object.assign(area, { value: byHand, hidden: !byHand });
  area.select();
}

/** @param {string} log */
async function copy(log) {
  try {
    await navigator.clipboard.writeText(log);
    report(text("copied"));
  } catch {
    report(text("copyByHand"), log);
  }
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE);
  report(text("downloaded"));
}

/**
 * @param {File} file
 * @param {string} log
 * @param {() => void} whenSent
 */
async function share(file, log, whenSent) {
  const files = [file];
  try {
    await navigator.share(navigator.canShare?.({ files }) ? { files } : { text: log });
    whenSent();
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    byId("outcome").textContent = wasCancelled ? "" : text("notShared");
  }
}
