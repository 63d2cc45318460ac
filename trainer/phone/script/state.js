// The page's state, and the one way to change it. Nothing here, or in the moves of playing.js,
// seating.js, bankers.js, mending.js and evenings.js, touches the screen, the storage or the clock.

/** @import { Book, Evening } from "phone/evening.js" */
import { rulesOf } from "phone/evening.js";
import { wake } from "phone/evenings.js";
import { isBlank } from "phone/hand.js";
import { turnOf } from "phone/turns.js";
import { remember } from "phone/undo.js";

/**
 * @typedef {object} Moment
 * @property {number} now In milliseconds since 1970.
 * @property {string} day The local date.
 * @property {string} freshId For an evening that may begin.
 *
 * A move changes drafts of the evening and the book. It may hand over to other moves, or ask.
 * @typedef {(evening: Evening, book: Book, moment: Moment) => Outcome} Move
 * @typedef {Question | Move[] | void} Outcome
 *
 * @typedef {object} Answer
 * @property {string} label
 * @property {Move[] | ((typed: string) => Move[])} moves A function needs the field.
 * @property {boolean} [isBanker] The label is a banker's name.
 *
 * @typedef {object} Question Going back from it changes nothing.
 * @property {string} text
 * @property {Answer[]} answers
 * @property {{kind: "name" | "bet" | "date", value: string}} [field]
 * @property {boolean} [isRow] The answers are short enough to stand side by side.
 * @property {string} [evening] The id of the one that the answers are about.
 * @property {string[]} [sends] It is how to send the evenings that have these ids.
 */

/**
 * Makes the moves in turn, up to the first question. The rest then follow its answer.
 * @param {Book} before It is not changed, and what did not change is shared with the result.
 * @param {string | null} id The evening's. Null is tonight, which may begin now.
 * @param {Move[]} moves
 * @param {Moment} moment
 * @returns {{book: Book, question?: Question}}
 */
export function apply(before, id, moves, moment) {
  const book = { ...before, evenings: before.evenings.map(draftOf) };
  let question = id === null ? wake(book, moment) : undefined;
  const evening = book.evenings.find((one) => one.id === (id ?? book.tonight));
  const waiting = [...moves];
  while (evening && !question && waiting.length) {
    const outcome = waiting.shift()?.(evening, book, moment);
    followTheTurn(evening);
    if (Array.isArray(outcome)) {
      waiting.unshift(...outcome);
    } else {
      question = outcome ?? undefined;
    }
  }
  const originals = new Map(before.evenings.map((one) => [one.id, one]));
  book.evenings = book.evenings.map((one) => {
    return settled(one, originals.get(one.id), one === evening ? moment.now : one.lastTap);
  });
  return { book, question: question && { evening: evening?.id, ...followedBy(question, waiting) } };
}

/**
 * @param {Evening} evening
 * @returns {Evening}
 */
function draftOf(evening) {
  const { entries, hand, correction } = evening;
  return { ...evening, entries: [...entries], ...structuredClone({ hand, correction }) };
}

/**
 * Until someone has played in it, the open hand is that of whoever has the turn, and an own hand
 * has the usual bet. From then on it keeps both.
 * @param {Evening} evening
 */
function followTheTurn(evening) {
  const { hand } = evening;
  if (isBlank(hand, rulesOf(evening))) {
    const mine = turnOf(evening)?.isMine ?? hand.mine;
    if (mine !== hand.mine) {
      Object.assign(hand, { mine, side: mine ? "player" : "banker" });
    }
    hand.bet = mine ? evening.bet : "";
  }
}

/**
 * The draft with its revision and its step for Undo, or the original if it has not changed.
 * @param {Evening} draft
 * @param {Evening | undefined} original
 * @param {number} lastTap
 */
function settled(draft, original, lastTap) {
  if (!original) {
    return draft;
  }
  const { entries, steps, revision } = original;
  const hasSameLines =
    entries.length === draft.entries.length &&
    entries.every((entry, place) => entry === draft.entries[place]);
  /** @param {Evening} evening */
  const rest = (evening) => JSON.stringify({ ...evening, entries: null, steps: null });
  if (hasSameLines && draft.steps === steps && rest(draft) === rest(original)) {
    return original;
  }
  if (draft.steps === steps) {
    remember(draft, original);
  }
  if (!hasSameLines && draft.revision === revision) {
    draft.revision += 1;
  }
  // Sending an evening in the morning does not make it go on.
  const isPlayed = !hasSameLines || draft.steps !== steps;
  return isPlayed ? { ...draft, lastTap } : draft;
}

/**
 * @param {Question} question
 * @param {Move[]} waiting
 * @returns {Question}
 */
function followedBy(question, waiting) {
  const answers = question.answers.map(({ moves, ...answer }) => ({
    ...answer,
    moves: Array.isArray(moves)
      ? [...moves, ...waiting]
      : (/** @type {string} */ typed) => [...moves(typed), ...waiting],
  }));
  return { ...question, answers };
}
