// The moves that name a banker.

/** @import { Book } from "phone/evening.js" */
/** @import { Move } from "phone/state.js" */
/** @import { Renamed } from "phone/undo.js" */
import { text } from "phone/data.js";
import { ofKind, presentBanker, rulesOf } from "phone/evening.js";
import { isBlank } from "phone/hand.js";
import { nameKey, tidyName } from "phone/names.js";
import { done } from "phone/playing.js";
import { askForTheTable, endTheRound } from "phone/seating.js";
import { remember } from "phone/undo.js";

/**
 * By `nameKey`, each as he was first spelt, from the one who held the bank last.
 * @param {Book} book
 */
function knownBankers(book) {
  /** @type {Map<string, string>} */
  const known = new Map();
  for (const { name } of book.evenings.flatMap(({ entries }) => ofKind(entries, "banker"))) {
    const first = known.get(nameKey(name)) ?? name;
    known.delete(nameKey(name));
    known.set(nameKey(name), first);
  }
  known.delete("");
  return new Map([...known].reverse());
}

/**
 * @param {(name: string) => Move} take
 * @returns {Move}
 */
export function askWhoBanks(take) {
  return (_evening, book) => {
    const known = knownBankers(book);
    /** @param {string} typed */
    const named = (typed) => {
      const name = tidyName(typed);
      return [name ? take(known.get(nameKey(name)) ?? name) : askWhoBanks(take)];
    };
    const answers = [...known.values()].map((name) => {
      return { label: name, moves: [take(name)], isBanker: true };
    });
    return {
      text: text("whoBanks"),
      field: { kind: "name", value: "" },
      answers: [...answers, { label: text("add"), moves: named }],
    };
  };
}

/**
 * The open hand stays the old banker's.
 * @param {string} name
 * @returns {Move}
 */
export function passTheBank(name) {
  /** @type {Move} */
  const write = ({ entries }) => {
    const kinds = entries.map((entry) => entry.kind);
    const last = kinds.lastIndexOf("banker");
    // A banker with no hands was picked by mistake.
    const hasNoHands = last > kinds.lastIndexOf("hand");
    entries.splice(hasNoHands ? last : entries.length, 1, { kind: "banker", name });
    return last < 0 && !kinds.includes("players") ? [askForTheTable] : [];
  };
  return (evening) => {
    if (nameKey(name) === nameKey(presentBanker(evening))) {
      return [];
    }
    return isBlank(evening.hand, rulesOf(evening))
      ? [endTheRound, write]
      : [done, endTheRound, write];
  };
}

/**
 * No hand is taken down until it is known who banks.
 * @param {Move[]} moves
 * @returns {Move}
 */
export function withABanker(...moves) {
  return (evening) => {
    return presentBanker(evening) || evening.correction ? moves : [askWhoBanks(passTheBank)];
  };
}

/**
 * @param {string} old
 * @returns {Move}
 */
export function askForTheSpelling(old) {
  /** @param {string} typed */
  const moves = (typed) => (tidyName(typed) ? [respell(old, tidyName(typed))] : []);
  return () => ({
    text: text("howSpelt"),
    field: { kind: "name", value: old },
    answers: [{ label: text("save"), moves }],
  });
}

/**
 * @param {string} old
 * @param {string} name
 * @returns {Move}
 */
function respell(old, name) {
  return (_evening, book) => {
    const other = knownBankers(book).get(nameKey(name));
    if (!other || nameKey(name) === nameKey(old)) {
      return [rename(old, name)];
    }
    const answers = [{ label: text("yes"), moves: [rename(old, other)] }];
    return { text: text("onePerson", { first: old, second: other }), answers };
  };
}

/**
 * In every evening.
 * @param {string} old
 * @param {string} name
 * @returns {Move}
 */
function rename(old, name) {
  return (evening, book) => {
    const before = { ...evening, entries: [...evening.entries] };
    /** @type {Renamed[]} */
    const renamed = [];
    for (const one of book.evenings) {
      one.entries.forEach((entry, place) => {
        if (entry.kind !== "banker" || nameKey(entry.name) !== nameKey(old)) {
          return;
        }
        one.entries[place] = { kind: "banker", name };
        if (one !== evening) {
          renamed.push({ id: one.id, place, from: entry.name, to: name });
          // Its own steps would bring the old spelling back.
          one.steps = [];
        }
      });
    }
    remember(evening, before, renamed);
  };
}
