// The moves that change an earlier line.

/** @import { Entry, Evening } from "phone/evening.js" */
/** @import { Hand } from "phone/hand.js" */
/** @import { Answer, Move } from "phone/state.js" */
import { askForTheSpelling, askWhoBanks } from "phone/bankers.js";
import { data, text } from "phone/data.js";
import { rulesLine } from "phone/evening.js";
import { bankerHasPlayed, cardsText, copyOf, missedHand, newHand } from "phone/hand.js";
import { entryText } from "phone/lines.js";

const FEWEST_CARDS = 2;

/**
 * @param {number} place
 * @param {number} count
 * @param {Entry[]} lines
 * @returns {Move}
 */
function replace(place, count, ...lines) {
  return ({ entries }) => void entries.splice(place, count, ...lines);
}

/**
 * @param {string} name
 * @param {Move} move
 */
function answer(name, move) {
  return { label: text(name), moves: [move] };
}

/**
 * @param {number} place
 * @returns {Move}
 */
export function pickLine(place) {
  return (evening) => {
    const { entries, correction } = evening;
    const entry = entries[place];
    if (correction) {
      return { text: text("correctingNow"), answers: [] };
    }
    if (entry.kind === "rules") {
      return { text: text("aboutRules"), answers: [] };
    }
    if (entry.kind === "date") {
      /** @param {string} day */
      const moves = (day) => [replace(place, 1, { kind: "date", day })];
      const answers = [{ label: text("save"), moves }];
      return { text: text("whichDay"), field: { kind: "date", value: entry.day }, answers };
    }
    const answers = corrections(evening, place);
    // Every hand has a banker's line before it.
    if (entry.kind !== "banker" || entries.slice(0, place).some(({ kind }) => kind === "banker")) {
      answers.push(...insertions(place), answer("remove", replace(place, 1)));
    }
    return { text: entryText(entry, data.variants[rulesLine(entries.slice(0, place))]), answers };
  };
}

/**
 * @param {Evening} evening
 * @param {number} place
 * @returns {Answer[]}
 */
function corrections({ entries }, place) {
  const [entry, next] = entries.slice(place, place + 2);
  if (entry.kind === "banker") {
    const other = askWhoBanks((name) => replace(place, 1, { kind: "banker", name }));
    const spelling = entry.name ? [answer("respell", askForTheSpelling(entry.name))] : [];
    return [...spelling, answer("someoneElse", other)];
  }
  if (entry.kind !== "hand" || entry.line) {
    return [];
  }
  const answers = [answer("correct", correct(place, entry))];
  if (entry.banker.length > FEWEST_CARDS) {
    answers.push(answer("split", askWhereToSplit(place, entry)));
  }
  if (next?.kind === "hand" && next.banker.length && !next.player.length && entry.banker.length) {
    const joined = { ...copyOf(entry), banker: [...entry.banker, ...next.banker] };
    answers.push(answer("join", replace(place, 2, joined)));
  }
  return answers;
}

/** @param {number} place */
function insertions(place) {
  /** @type {Move} */
  const insertHand = (evening) => {
    evening.correction = { place, hand: newHand(), isNew: true };
  };
  const insertBanker = askWhoBanks((name) => replace(place, 0, { kind: "banker", name }));
  return [
    answer("insertHand", insertHand),
    answer("insertMissed", replace(place, 0, missedHand())),
    answer("insertShuffle", replace(place, 0, { kind: "shuffle" })),
    answer("insertBanker", insertBanker),
  ];
}

/**
 * @param {number} place
 * @param {Hand} hand
 * @returns {Move}
 */
function correct(place, hand) {
  return (evening) => {
    const side = hand.player.length && !bankerHasPlayed(hand) ? "player" : "banker";
    evening.correction = { place, hand: { ...copyOf(hand), side }, isNew: false };
  };
}

/**
 * @param {number} place
 * @param {Hand} hand
 * @returns {Move}
 */
function askWhereToSplit(place, hand) {
  const answers = hand.banker.slice(FEWEST_CARDS).map((_card, more) => {
    const first = { ...copyOf(hand), banker: hand.banker.slice(0, FEWEST_CARDS + more) };
    const second = { ...missedHand(), banker: hand.banker.slice(FEWEST_CARDS + more) };
    const label = `${cardsText(first.banker)}  ·  ${cardsText(second.banker)}`;
    return { label, moves: [replace(place, 1, first, second)] };
  });
  return () => ({ text: text("whereSplit"), answers });
}
