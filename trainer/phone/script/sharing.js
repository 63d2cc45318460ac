// The ways in which an evening leaves the phone. Each is the browser's own, and sends no request.

/** @import { Evening } from "./evening.js" */
import { text } from "./data.js";
import { entriesToKeep, startTime } from "./evening.js";
import { cardsOf } from "./hand.js";
import { handLog } from "./hand_log.js";
import { byId, find } from "./view.js";

const LINK_LIFE = 60_000;

/** @param {Evening} evening */
function logFile(evening) {
  const name = `ochko-${evening.day}-${startTime(evening).replace(":", "")}.txt`;
  return new File([handLog(evening)], name, { type: "text/plain" });
}

/**
 * @param {Evening} evening
 * @param {string} outcome
 */
function report(evening, outcome) {
  const isLeftOut = cardsOf(evening.hand).length && entriesToKeep(evening) === evening.entries;
  byId("outcome").textContent = `${outcome} ${isLeftOut ? text("unfinished") : ""}`.trim();
}

export function clearOutcome() {
  byId("outcome").textContent = "";
  byId("by-hand").hidden = true;
}

/** @param {Evening} evening */
export async function copyEvening(evening) {
  try {
    await navigator.clipboard.writeText(handLog(evening));
    report(evening, text("copied"));
  } catch {
    const area = find("by-hand", HTMLTextAreaElement);
    area.value = handLog(evening);
    area.hidden = false;
    area.select();
    report(evening, text("copyByHand"));
  }
}

/** @param {Evening} evening */
export function downloadEvening(evening) {
  const file = logFile(evening);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE);
  report(evening, "");
}

/** @param {Evening} evening */
export async function shareEvening(evening) {
  const files = [logFile(evening)];
  try {
    await navigator.share(navigator.canShare?.({ files }) ? { files } : { text: handLog(evening) });
    report(evening, "");
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) {
      downloadEvening(evening);
    }
  }
}
