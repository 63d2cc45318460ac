// What sdvig has written into the page, and the user's language.

/**
 * @typedef {object} Rules
 * @property {"eleven" | "one-or-eleven"} ace
 * @property {boolean} fiveCards
 * @property {boolean} openCard
 * @property {boolean} winsAtOnce Whether a player's 21 ends the duel.
 * @property {string[]} words The `rules` line of a hand log, in English.
 *
 * @typedef {object} PageData
 * @property {string} language
 * @property {Record<string, Record<string, string>>} texts By language and name.
 * @property {Record<string, Record<string, string>>} spellings A hand log's words, by language.
 * @property {string[]} ranks From the lowest points up.
 * @property {Record<string, number>} points
 * @property {number} longestName
 * @property {Rules} rules
 * @property {Record<string, Record<string, Record<string, number[]>>>} logFactors
 *   By the rule for the ace, the hand that draws and the card that comes: what to add to each sum.
 * @property {number[]} watchAt
 * @property {number[]} lowerAt
 */

/** @type {PageData} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const UNSEEN = "?";

/** @param {string | null} code */
export function useLanguage(code) {
  document.documentElement.lang = code && code in data.texts ? code : data.language;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [values] What to put for each {field}.
 */
export function text(name, values = {}) {
  const form = data.texts[document.documentElement.lang][name];
  return form.replace(/\{(\w+)\}/g, (_field, field) => String(values[field]));
}

/** @param {string} word A rank, or a word of a hand log, in English. */
export function spelt(word) {
  return data.spellings[document.documentElement.lang][word] ?? word;
}
