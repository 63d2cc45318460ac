// Remembers what each tap changed, so that it can be taken back, after a reload too.

/** @import { Entry, Evening } from "./evening.js" */
/** @import { Hand } from "./hand.js" */

/**
 * @typedef {object} Step From `start` on, `count` entries took the place of `entries`.
 * @property {number} start
 * @property {number} count
 * @property {Entry[]} entries
 * @property {Hand} hand The last hand as it was.
 */

const MOST_STEPS = 100;

/**
 * Runs the action, which may replace entries and must not change one in place.
 * @param {Evening} evening
 * @param {(evening: Evening) => void} action
 */
export function remembering(evening, action) {
  const before = [...evening.entries];
  const hand = structuredClone(evening.hand);
  action(evening);
  const after = [...evening.entries];
  let start = 0;
  while (start < before.length && before[start] === after[start]) {
    start += 1;
  }
  while (before.length > start && after.length > start && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  const step = { start, count: after.length - start, entries: before.slice(start), hand };
  if (step.count || step.entries.length || JSON.stringify(hand) !== JSON.stringify(evening.hand)) {
    evening.steps = [...evening.steps, step].slice(-MOST_STEPS);
  }
}

/**
 * In a hand that is being corrected, it erases a card.
 * @param {Evening} evening
 */
export function undoTap(evening) {
  if (evening.correction) {
    const { hand } = evening.correction;
    hand[hand.side].pop();
    return;
  }
  const step = evening.steps.pop();
  if (step) {
    evening.entries.splice(step.start, step.count, ...step.entries);
    evening.hand = step.hand;
  }
}
