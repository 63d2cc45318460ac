// Each banker's signal. It only adds up the tables of engine/detect/running_signal.py.

/** @import { Evening } from "./evening.js" */
import { data, UNSEEN } from "./data.js";
import { entriesToKeep, nameKey } from "./evening.js";

/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {number} hands Those in which he drew.
 * @property {number[]} sums
 * @property {"nothing" | "watch" | "lower"} signal
 */

/**
 * By `nameKey`, from the banker who held the bank longest ago.
 * @param {Evening[]} evenings
 */
export function standingsIn(evenings) {
  /** @type {Map<string, Standing>} */
  const standings = new Map();
  for (const evening of evenings) {
    /** @type {Standing | undefined} */
    let banker;
    for (const entry of entriesToKeep(evening)) {
      if (entry.kind === "banker") {
        const key = nameKey(entry.name);
        const sums = data.lowerAt.map(() => 0);
        banker = standings.get(key) ?? { name: entry.name, hands: 0, sums, signal: "nothing" };
        standings.delete(key);
        standings.set(key, banker);
      } else if (entry.kind === "hand" && banker && entry.banker.length > 1) {
        addDraws(banker, entry.banker, data.logFactors[evening.rules.ace]);
      }
    }
  }
  return standings;
}

/**
 * @param {Standing} banker
 * @param {string[]} cards
 * @param {Record<string, Record<string, number[]>>} table
 */
function addDraws(banker, cards, table) {
  /** @type {string[]} */
  const held = [];
  for (const card of cards) {
    const logs = table[held.join(" ")]?.[card];
    banker.sums = banker.sums.map((sum, place) => sum + (logs?.[place] ?? 0));
    if (card === UNSEEN) {
      break;
    }
    held.push(card);
    held.sort((a, b) => data.ranks.indexOf(a) - data.ranks.indexOf(b));
  }
  /** @param {number[]} thresholds */
  const reaches = (thresholds) => banker.sums.some((sum, place) => sum >= thresholds[place]);
  banker.hands += 1;
  if (banker.signal === "lower" || reaches(data.lowerAt)) {
    banker.signal = "lower";
  } else {
    banker.signal = reaches(data.watchAt) ? "watch" : "nothing";
  }
}
