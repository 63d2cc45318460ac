// Remembers what each tap changed, so that it can be taken back, after a reload too.

/** @import { Entry, Evening, Seat } from "phone/evening.js" */
/** @import { OpenHand } from "phone/hand.js" */
/** @import { Move } from "phone/state.js" */

/**
 * @typedef {object} Renamed A banker's line in another evening.
 * @property {string} id
 * @property {number} place
 * @property {string} from
 * @property {string} to
 *
 * @typedef {object} Step From `start` on, `count` entries took the place of `entries`.
 * @property {number} start
 * @property {number} count
 * @property {Entry[]} entries
 * @property {{hand: OpenHand, bet: string, seat: Seat | null}} rest As it was.
 * @property {Renamed[]} renamed
 */

const MOST_STEPS = 100;

/** @param {Evening} evening */
function restOf({ hand, bet, seat }) {
  return { hand, bet, seat };
}

/**
 * Adds the step from `before`, if anything has changed since.
 * @param {Evening} evening
 * @param {Evening} before
 * @param {Renamed[]} [renamed]
 */
export function remember(evening, before, renamed = []) {
  const old = [...before.entries];
  const now = [...evening.entries];
  let start = 0;
  while (start < old.length && old[start] === now[start]) {
    start += 1;
  }
  while (old.length > start && now.length > start && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  const rest = structuredClone(restOf(before));
  const step = { start, count: now.length - start, entries: old.slice(start), rest, renamed };
  const isSame = JSON.stringify(rest) === JSON.stringify(restOf(evening));
  if (step.count || step.entries.length || !isSame) {
    evening.steps = [...evening.steps, step].slice(-MOST_STEPS);
  }
}

/** @type {Move} */
export function undo(evening, book) {
  const step = evening.steps.at(-1);
  if (!step) {
    return;
  }
  evening.steps = evening.steps.slice(0, -1);
  evening.entries.splice(step.start, step.count, ...step.entries);
  Object.assign(evening, structuredClone(step.rest));
  for (const { id, place, from, to } of step.renamed) {
    const entries = book.evenings.find((other) => other.id === id)?.entries ?? [];
    const entry = entries[place];
    if (entry?.kind === "banker" && entry.name === to) {
      entries[place] = { kind: "banker", name: from };
    }
  }
}
