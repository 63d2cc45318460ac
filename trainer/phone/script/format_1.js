// Takes over the evenings of format 1, which lie in localStorage.

/** @import { Book, Entry } from "phone/evening.js" */
/** @import { OpenHand } from "phone/hand.js" */
import { data } from "phone/data.js";
import { addEvening } from "phone/evening.js";
import { cardsOf, copyOf, looksFinished, newHand } from "phone/hand.js";

const KEY = "sdvig.evening.";

/**
 * @typedef {object} OldEvening
 * @property {number} format
 * @property {number} began
 * @property {number} lastTap
 * @property {string} day
 * @property {{words: string[]}} rules
 * @property {Entry[]} entries
 * @property {OpenHand & {drawsOn: boolean}} hand
 * @property {{place: number, hand: OpenHand, isNew: boolean} | null} correction
 * @property {string} bet
 */

/**
 * @param {string} stored
 * @returns {OldEvening | null}
 */
function parse(stored) {
  try {
    /** @type {OldEvening} */
    const old = JSON.parse(stored);
    const hands = [old.hand, ...old.entries.filter((entry) => entry.kind === "hand")];
    const hasCards = hands.every((hand) => cardsOf(hand).every((card) => typeof card === "string"));
    const hasRules = Object.hasOwn(data.variants, old.rules.words.join(" "));
    return old.format === 1 && hasCards && hasRules ? old : null;
  } catch {
    return null;
  }
}

/** By key, in the order in which they began. Null is one that cannot be read. */
export function oldEvenings() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY));
    const found = keys.map((key) => ({ key, old: parse(localStorage[key]) }));
    return found.sort((first, second) => (first.old?.began ?? 0) - (second.old?.began ?? 0));
  } catch {
    return [];
  }
}

/**
 * @param {Book} before
 * @param {OldEvening[]} olds
 * @param {() => string} freshId
 * @returns {Book}
 */
export function withOldEvenings(before, olds, freshId) {
  const book = { ...before, evenings: [...before.evenings], migrated: [...before.migrated] };
  let latest = book.evenings.find(({ id }) => id === book.tonight)?.lastTap ?? 0;
  for (const old of olds) {
    // A browser that is killed may forget that a key was removed.
    const mark = `${old.began} ${old.lastTap}`;
    if (!book.migrated.includes(mark)) {
      book.migrated.push(mark);
      const { id } = migrate(book, old, freshId());
      book.tonight = old.lastTap >= latest ? id : book.tonight;
      latest = Math.max(latest, old.lastTap);
    }
  }
  return book;
}

/**
 * @param {Book} book
 * @param {OldEvening} old
 * @param {string} id
 */
function migrate(book, old, id) {
  const line = old.rules.words.join(" ");
  /** @type {Entry[]} */
  const head = [
    { kind: "rules", line },
    { kind: "date", day: old.day },
  ];
  const entries = old.entries.map((entry) => (entry.kind === "hand" ? copyOf(entry) : entry));
  const evening = addEvening(book, id, [...head, ...entries]);
  Object.assign(evening, { lastTap: old.lastTap, bet: old.bet, hand: reopened(old.hand) });
  // Format 1 counted such a hand without a tap of Done.
  if (looksFinished(old.hand, data.variants[line]) && !old.hand.drawsOn) {
    evening.entries.push(copyOf(old.hand));
    evening.hand = newHand();
  }
  if (old.correction) {
    const { place, hand, isNew } = old.correction;
    evening.correction = { place: place + head.length, hand: reopened(hand), isNew };
  }
  return evening;
}

/** @param {OpenHand} hand */
function reopened(hand) {
  return { ...copyOf(hand), side: hand.side };
}
