// What is stored, and what can be read off it.

/** @import { Hand, OpenHand } from "phone/hand.js" */
/** @import { Practice } from "phone/rating.js" */
/** @import { Step } from "phone/undo.js" */
import { data } from "phone/data.js";
import { cardsOf, fifthCard, newHand } from "phone/hand.js";

/**
 * One line of a hand log. `before` counts the hands of the round that were played before the turns
 * were kept. An `other` line came from a file, and is only passed on.
 * @typedef {Hand | {kind: "shuffle"} | {kind: "banker", name: string} | {kind: "date", day: string}
 *   | {kind: "rules", line: string} | {kind: "players", count: number, before: number}
 *   | {kind: "other", line: string, isRound: boolean, isHidden: boolean}} Entry
 *
 * @typedef {object} Correction
 * @property {number} place
 * @property {OpenHand} hand
 * @property {boolean} isNew Whether it goes before the entry at that place, and not over it.
 *
 * @typedef {object} Seat Where the user has said that he sits.
 * @property {number} place From 1, at the banker's left; 0 if he only watches.
 * @property {number} banks How often the bank had passed then.
 *
 * @typedef {object} Evening
 * @property {2} format
 * @property {string} id
 * @property {number} revision Rises with every change of the entries.
 * @property {number} sent The revision that last left the phone, or 0.
 * @property {number} number Its place among the evenings.
 * @property {number} lastTap In milliseconds since 1970.
 * @property {Entry[]} entries None is ever changed in place.
 * @property {OpenHand} hand The one that is being tapped in at the end.
 * @property {Correction | null} correction
 * @property {string} bet The user's usual one.
 * @property {Seat | null} seat
 * @property {Step[]} steps What Undo can take back, the latest last.
 *
 * @typedef {object} Book All that the page stores.
 * @property {Evening[]} evenings
 * @property {string} tonight The id of the evening that is being taken down.
 * @property {string[]} migrated The evenings of format 1 that have been taken over.
 * @property {Practice} practice
 */

export const BASE_RULES = "rules base";

/** @returns {Book} */
export function emptyBook() {
  const practice = { ratings: {}, seen: {}, missed: [], wait: 0 };
  return { evenings: [], tonight: "", migrated: [], practice };
}

/**
 * @param {Book} book
 * @param {string} id
 * @param {Entry[]} entries
 */
export function addEvening(book, id, entries) {
  /** @type {Evening} */
  const evening = {
    format: 2,
    id,
    revision: 1,
    sent: 0,
    number: (book.evenings.at(-1)?.number ?? 0) + 1,
    lastTap: 0,
    entries,
    hand: newHand(),
    correction: null,
    bet: "",
    seat: null,
    steps: [],
  };
  book.evenings.push(evening);
  return evening;
}

/**
 * @template {Entry["kind"]} K
 * @param {Entry[]} entries
 * @param {K} kind
 */
export function ofKind(entries, kind) {
  return /** @type {Extract<Entry, {kind: K}>[]} */ (entries.filter((one) => one.kind === kind));
}

/** @param {Evening} evening */
export function dayOf(evening) {
  return ofKind(evening.entries, "date")[0]?.day ?? "";
}

/**
 * Empty until one has been named.
 * @param {Evening} evening
 */
export function presentBanker(evening) {
  return ofKind(evening.entries, "banker").at(-1)?.name ?? "";
}

/** @param {Entry[]} entries */
export function rulesLine(entries) {
  return ofKind(entries, "rules").at(-1)?.line ?? BASE_RULES;
}

/**
 * Those of the hand that the keys go to.
 * @param {Evening} evening
 */
export function rulesOf({ entries, correction }) {
  return data.variants[rulesLine(entries.slice(0, correction?.place))];
}

/**
 * The hand that the keys go to.
 * @param {Evening} evening
 */
export function openHand(evening) {
  return evening.correction?.hand ?? evening.hand;
}

/** @param {Evening} evening */
export function isUnfinished(evening) {
  return evening.correction !== null || cardsOf(evening.hand).length > 0;
}

/** @param {Evening} evening */
export function isEmpty(evening) {
  return !isUnfinished(evening) && !ofKind(evening.entries, "hand").length;
}

/** @param {Evening} evening */
export function isUnsent(evening) {
  return !isEmpty(evening) && (evening.sent !== evening.revision || isUnfinished(evening));
}

/**
 * A fifth card of a rank that the open hand has brought, in an evening whose shuffles are marked.
 * @param {Evening} evening
 */
export function fifthInThisHand(evening) {
  const { entries, hand, correction } = evening;
  const kinds = entries.map((entry) => entry.kind);
  const lastShuffle = Math.max(kinds.lastIndexOf("shuffle"), kinds.lastIndexOf("banker"));
  const hands = ofKind(entries.slice(lastShuffle + 1), "hand");
  const rules = rulesOf(evening);
  const isCounted = kinds.includes("shuffle") && !correction && !fifthCard(hands, rules);
  return isCounted ? fifthCard([...hands, hand], rules) : undefined;
}
