// One evening's lines, and what each tap does to them.

/** @import { Rules } from "./data.js" */
/** @import { Step } from "./undo.js" */
/** @import { Hand } from "./hand.js" */
import { data } from "./data.js";
import { addCard, cardsOf, finished, isOver, looksFinished, newHand } from "./hand.js";

/**
 * @typedef {Hand | {kind: "shuffle"} | {kind: "banker", name: string}} Entry
 *
 * @typedef {object} Correction
 * @property {number} place
 * @property {Hand} hand
 * @property {boolean} isNew Whether it goes before the entry at that place, and not over it.
 *
 * @typedef {object} Evening
 * @property {1} format
 * @property {number} began In milliseconds since 1970. It also identifies the evening.
 * @property {number} lastTap
 * @property {string} day
 * @property {Rules} rules
 * @property {Entry[]} entries
 * @property {Hand} hand The one that is being tapped in at the end.
 * @property {Correction | null} correction
 * @property {string} bet The user's usual one.
 * @property {Step[]} steps What Undo can take back, the latest last.
 */

/**
 * @param {number} now
 * @returns {Evening}
 */
export function newEvening(now) {
  const local = new Date(now - new Date(now).getTimezoneOffset() * 60_000);
  return {
    format: 1,
    began: now,
    lastTap: now,
    day: local.toISOString().slice(0, 10),
    rules: data.rules,
    entries: [],
    hand: newHand(),
    correction: null,
    bet: "",
    steps: [],
  };
}

/**
 * As HH:MM.
 * @param {Evening} evening
 */
export function startTime(evening) {
  return new Date(evening.began).toTimeString().slice(0, 5);
}

/**
 * The same for names that differ only in case or ё, as in sdvig.
 * @param {string} name
 */
export function nameKey(name) {
  return name.toLowerCase().replaceAll("ё", "е");
}

/**
 * A name that fits on a line of a hand log, where a bar or a comment would cut it short.
 * @param {string} typed
 */
export function tidyName(typed) {
  const plain = typed.normalize("NFKC").replace(/[|#\p{C}]|\/{2,}/gu, " ");
  return [...plain.replace(/\s+/g, " ").trim()].slice(0, data.longestName).join("").trim();
}

/** @param {Entry[]} entries */
export function bankersIn(entries) {
  return entries.flatMap((entry) => (entry.kind === "banker" ? [entry.name] : []));
}

/** @param {Entry[]} entries */
export function handsIn(entries) {
  return entries.filter((entry) => entry.kind === "hand");
}

/**
 * Empty until one has been picked.
 * @param {Evening} evening
 */
export function presentBanker(evening) {
  return bankersIn(evening.entries).pop() ?? "";
}

/**
 * The hand that the keys go to.
 * @param {Evening} evening
 */
export function openHand(evening) {
  return evening.correction?.hand ?? evening.hand;
}

/**
 * The entries, with the last hand too if it looks finished.
 * @param {Evening} evening
 */
export function entriesToKeep({ entries, hand, rules }) {
  return looksFinished(hand, rules) ? [...entries, finished(hand, rules)] : entries;
}

/**
 * A card after a hand that looks finished begins the next.
 * @param {Evening} evening
 * @param {string} card
 */
export function tapCard(evening, card) {
  if (!evening.correction && looksFinished(evening.hand, evening.rules)) {
    finishHand(evening);
  }
  if (!isOver(openHand(evening), evening.rules)) {
    addCard(openHand(evening), card, evening.rules);
  }
}

/**
 * Whether the key for the user's own hand would begin one, and not change the side in it.
 * @param {Evening} evening
 */
export function wouldBeginOwnHand({ correction, hand, rules }) {
  return correction ? !correction.hand.mine : !hand.mine || looksFinished(hand, rules);
}

/** @param {Evening} evening */
export function tapOwnHand(evening) {
  if (wouldBeginOwnHand(evening)) {
    finishPlayedHand(evening);
    Object.assign(openHand(evening), { mine: true, side: "player", bet: evening.bet });
  } else {
    const hand = openHand(evening);
    hand.side = hand.side === "player" ? "banker" : "player";
  }
}

/**
 * A hand in which the banker has not yet drawn goes on, under a new banker or after a shuffle too.
 * @param {Evening} evening
 */
function finishPlayedHand(evening) {
  const { hand, rules, correction } = evening;
  if (!correction && (hand.banker.length > 1 || looksFinished(hand, rules))) {
    finishHand(evening);
  }
}

/** @param {Evening} evening */
export function finishHand(evening) {
  const { correction, entries } = evening;
  const hand = openHand(evening);
  const kept = cardsOf(hand).length ? [finished(hand, evening.rules)] : [];
  if (correction) {
    entries.splice(correction.place, correction.isNew ? 0 : 1, ...kept);
    evening.correction = null;
  } else if (kept.length) {
    entries.push(...kept);
    evening.hand = newHand();
  }
}

/**
 * A shuffle or a new banker.
 * @param {Evening} evening
 * @param {Entry} entry
 */
export function addMark(evening, entry) {
  finishPlayedHand(evening);
  const last = evening.entries.at(-1);
  if (entry.kind === "banker" && nameKey(entry.name) === nameKey(presentBanker(evening))) {
    return;
  }
  if (last?.kind === entry.kind) {
    // One shuffle is enough, and a banker with no hands was picked by mistake.
    evening.entries.pop();
  }
  evening.entries.push(entry);
}

/**
 * @param {Evening} evening
 * @param {string} bet
 */
export function setBet(evening, bet) {
  const hand = openHand(evening);
  if (hand.mine) {
    hand.bet = bet;
  }
  if (!evening.correction) {
    evening.bet = bet;
  }
}
