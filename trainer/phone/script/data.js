// What sdvig has written into the page, and the user's language.

/**
 * @typedef {Record<string, string>} InEachLanguage
 *
 * @typedef {object} Variants
 * @property {string} ace
 * @property {boolean} openCard
 * @property {number} mostCards
 * @property {string} hands The name of its table of hands.
 * @property {InEachLanguage} words
 *
 * @typedef {object} HandState
 * @property {number[]} next For each rank, the state after it. Empty if no card may follow.
 * @property {InEachLanguage} worth
 * @property {boolean} endsDuel Whether the banker does not play, if the player holds this.
 * @property {boolean} stands Whether a banker usually stops here.
 * @property {boolean} isLow Whether a banker hardly ever does.
 * @property {number} tally What the banker's draw to this state does to the tally.
 *
 * @typedef {object} SignalTables
 * @property {Record<string, Record<string, Record<string, number[]>>>} factors
 *   By the rule for the ace, the hand that draws and the card that comes.
 * @property {number[]} weights
 * @property {number} onlyTheWriter
 * @property {number} turnsLater
 * @property {number} medianTurn
 * @property {number} watchAt
 * @property {number} alarmAt
 * @property {number} shortRounds
 * @property {number} shortRoundsShare
 *
 * @typedef {object} PageData
 * @property {string} language
 * @property {Record<string, Record<string, string>>} texts By language and name.
 * @property {Record<string, Record<string, string>>} spellings A hand log's words, by language.
 * @property {string[]} ranks From the lowest points up.
 * @property {number} copies
 * @property {number} mostPlayers
 * @property {number} mostBytes
 * @property {string} rules The `rules` line of the user's table.
 * @property {Record<string, Variants>} variants By their `rules` line.
 * @property {Record<string, HandState[]>} hands
 * @property {{longest: number, twins: Record<string, Record<string, string>>,
 *   plain: Record<string, string>}} names
 * @property {SignalTables} signal
 */

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/** @type {PageData} */
export const data = embedded("data");
export const UNSEEN = "?";
export let language = data.language;

/** @param {(string | null)[]} wanted Codes such as `ru-RU`, the best first. */
export function useLanguage(wanted) {
  const codes = wanted.map((code) => code?.split("-")[0] ?? "");
  language = codes.find((code) => Object.hasOwn(data.texts, code)) ?? data.language;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [values] What to put for each {field}.
 */
export function text(name, values = {}) {
  const form = data.texts[language][name];
  return form.replace(/\{(\w+)\}/g, (_field, field) => String(values[field]));
}

/** @param {string} word A rank, or a word of a hand log, in English. */
export function spelt(word) {
  return data.spellings[language][word] ?? word;
}

/** @param {number} value */
export function signed(value) {
  return String(value).replace("-", "−");
}
