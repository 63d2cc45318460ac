// The puzzles that sdvig has written into the page. They are parsed when practice is first opened.

import { data, embedded, language } from "phone/data.js";

/**
 * A text is its place in `texts`.
 * @typedef {{pose: string, flash?: string, bottom?: string, held?: boolean}} DeckView
 * @typedef {[milliseconds: number, caption: number, cards: string, deck?: DeckView]} Frame
 *
 * @typedef {object} Puzzle
 * @property {Frame[]} frames
 * @property {number} question
 * @property {(number | [text: number])[]} choices
 * @property {number[]} right
 * @property {number[]} reasons
 * @property {Frame[]} again A draw in slow motion, laid open.
 *
 * @typedef {object} Level
 * @property {string} skill
 * @property {string} kind
 * @property {number} difficulty
 * @property {number} task
 * @property {Puzzle[]} puzzles
 *
 * @typedef {object} Pack
 * @property {Level[]} levels
 * @property {string[][]} texts Each in every language, in the order of `data.texts`.
 * @property {Record<string, Record<string, string>>} skills Their names, by language.
 * @property {import("phone/rating.js").Rating} start
 * @property {number} tau
 * @property {number} puzzleDeviation
 * @property {number} easierBy
 * @property {number} spread
 * @property {number} returnsAfter
 */

/** @type {Pack | undefined} */
let parsed;

/** @returns {Pack} */
export function pack() {
  parsed ??= /** @type {Pack} */ (embedded("pack"));
  return parsed;
}

/** @param {number} place */
export function packed(place) {
  return pack().texts[place][Object.keys(data.texts).indexOf(language)];
}
