// Whose turn it is, counted as trainer/evenings/turns.py does.

/** @import { Evening } from "phone/evening.js" */

/**
 * @typedef {object} Turn Places count from 1, from the banker's left.
 * @property {number} players
 * @property {number} place
 * @property {number} ownPlace 0 if the user only watches.
 * @property {boolean} isMine
 * @property {number} banks How often the bank has passed.
 */

/**
 * @param {number} value
 * @param {number} players
 */
export function around(value, players) {
  return ((value % players) + players) % players;
}

/**
 * For the hand at the end of the evening. Null if the turns are not kept.
 * @param {Evening} evening
 * @returns {Turn | null}
 */
export function turnOf({ entries, seat }) {
  const since = entries.map((entry) => entry.kind).lastIndexOf("players");
  const told = entries[since];
  if (told?.kind !== "players" || !told.count) {
    return null;
  }
  const players = told.count;
  let hands = told.before;
  let banks = 0;
  let hasDealt = false;
  let lastOwn = { place: 0, banks };
  for (const entry of entries.slice(since)) {
    if (entry.kind === "hand") {
      lastOwn = entry.mine ? { place: (hands % players) + 1, banks } : lastOwn;
      hands += 1;
      hasDealt = true;
    } else if (entry.kind === "banker") {
      banks += hasDealt ? 1 : 0;
      hands = 0;
      hasDealt = false;
    } else if (entry.kind === "other" && entry.isRound) {
      hands = 0;
    }
  }
  const own = seat ?? lastOwn;
  const place = (hands % players) + 1;
  // The bank passes to the left, which brings everyone one place nearer to the banker.
  const ownPlace = own.place && around(own.place - 1 - (banks - own.banks), players) + 1;
  return { players, place, ownPlace, isMine: place === ownPlace, banks };
}
