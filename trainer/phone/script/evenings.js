// The moves that begin, send, restore and remove evenings.

/** @import { Book, Evening } from "phone/evening.js" */
/** @import { Restored } from "phone/reading.js" */
/** @import { Moment, Move, Question } from "phone/state.js" */
import { data, language, text } from "phone/data.js";
import {
  addEvening,
  dayOf,
  isEmpty,
  isUnfinished,
  openHand,
  rulesLine,
  rulesOf,
} from "phone/evening.js";
import { handText } from "phone/lines.js";
import { done } from "phone/playing.js";
import { handLog } from "phone/writing.js";

const LONGEST_PAUSE = 8 * 60 * 60 * 1000;

/**
 * Sees to it that there is a tonight, under the rules of the page.
 * @param {Book} book
 * @param {Moment} moment
 * @returns {Question | undefined}
 */
export function wake(book, moment) {
  const tonight = book.evenings.find(({ id }) => id === book.tonight);
  // The clock may have been put back, so a tap in the future is a pause too.
  if (!tonight || Math.abs(moment.now - tonight.lastTap) > LONGEST_PAUSE) {
    begin(book, moment);
    return undefined;
  }
  if (rulesLine(tonight.entries) === data.rules) {
    return undefined;
  }
  tonight.entries.push({ kind: "rules", line: data.rules });
  tonight.steps = [];
  const rules = data.variants[data.rules].words[language];
  return { text: text("newRules", { rules }), answers: [{ label: text("ok"), moves: [] }] };
}

/**
 * @param {Book} book
 * @param {Evening} evening
 * @param {number} now
 */
function makeTonight(book, evening, now) {
  book.evenings = book.evenings.filter((one) => {
    return one === evening || one.id !== book.tonight || !isEmpty(one);
  });
  book.tonight = evening.id;
  evening.lastTap = now;
}

/**
 * @param {Book} book
 * @param {Moment} moment
 */
function begin(book, { now, day, freshId }) {
  const evening = addEvening(book, freshId, [
    { kind: "rules", line: data.rules },
    { kind: "date", day },
  ]);
  makeTonight(book, evening, now);
}

/** @type {Move} */
export function beginAnEvening(_evening, book, moment) {
  begin(book, moment);
}

/** @type {Move} */
export function goOnWith(evening, book, moment) {
  makeTonight(book, evening, moment.now);
  return wake(book, moment);
}

/** @type {Move} */
export function askToRemove(evening) {
  /** @type {Move} */
  const remove = ({ id }, book, moment) => {
    book.evenings = book.evenings.filter((one) => one.id !== id);
    wake(book, moment);
  };
  const answers = [{ label: text("remove"), moves: [remove] }];
  return { text: text("removeEvening", { day: dayOf(evening) }), answers };
}

/**
 * @param {string[]} ids
 * @param {string[]} [asked] Those whose unfinished hand is to be left out.
 * @returns {Move}
 */
export function askToSend(ids, asked = []) {
  return (_evening, book) => {
    const open = book.evenings.find((one) => {
      return ids.includes(one.id) && !asked.includes(one.id) && isUnfinished(one);
    });
    if (!open) {
      return { text: "", answers: [], sends: ids };
    }
    const values = { day: dayOf(open), hand: handText(openHand(open), rulesOf(open)) };
    const answers = [
      { label: text("saveItFirst"), moves: [done, askToSend(ids, asked)] },
      { label: text("sendWithout"), moves: [askToSend(ids, [...asked, open.id])] },
    ];
    const name = open.correction ? "unsavedCorrection" : "unfinished";
    return { text: text(name, values), answers, evening: open.id };
  };
}

/**
 * @param {Evening[]} sent As they were when they left.
 * @returns {Move}
 */
export function markAsSent(sent) {
  return (_evening, book) => {
    for (const evening of book.evenings) {
      evening.sent = sent.find(({ id }) => id === evening.id)?.revision ?? evening.sent;
    }
  };
}

/**
 * Adds the evenings that the phone lacks. It replaces none unasked.
 * @param {Restored[]} found
 * @returns {Move}
 */
export function restore(found) {
  return (_evening, book) => {
    /** @type {Restored[]} */
    const others = [];
    const counts = { added: 0, had: 0 };
    for (const one of found) {
      const own = book.evenings.find(({ id }) => id === one.id);
      if (!own) {
        takeOver(addEvening(book, one.id, []), one);
        counts.added += 1;
      } else if (one.revision <= own.sent || handLog({ ...own, ...one }) === handLog(own)) {
        counts.had += 1;
      } else {
        others.push(one);
      }
    }
    putTonightLast(book);
    const outcome = text("restored", counts);
    if (!others.length) {
      return { text: outcome, answers: [] };
    }
    const own = book.evenings.filter(({ id }) => others.some((one) => one.id === id));
    const question = text("otherVersions", { days: own.map(dayOf).join(", ") });
    const isChanged = own.some((one) => one.sent !== one.revision || isUnfinished(one));
    const answers = [{ label: text("takeTheFiles"), moves: [replaceWith(others)] }];
    return {
      text: [outcome, question, ...(isChanged ? [text("changedHere")] : [])].join("\n"),
      answers: [...answers, { label: text("keepThePhones"), moves: [] }],
    };
  };
}

/**
 * The signal weighs the evenings in their order.
 * @param {Book} book
 */
function putTonightLast({ evenings, tonight }) {
  const place = evenings.findIndex(({ id }) => id === tonight);
  const last = evenings[evenings.length - 1];
  if (place >= 0 && last.id !== tonight) {
    evenings[place].number = last.number + 1;
    evenings.push(...evenings.splice(place, 1));
  }
}

/**
 * @param {Restored[]} found
 * @returns {Move}
 */
function replaceWith(found) {
  return (_evening, book) => {
    for (const evening of book.evenings) {
      const other = found.find(({ id }) => id === evening.id);
      if (other) {
        takeOver(evening, other);
      }
    }
  };
}

/**
 * @param {Evening} evening
 * @param {Restored} restored
 */
function takeOver(evening, { revision, entries }) {
  Object.assign(evening, { entries, revision, sent: revision, correction: null, steps: [] });
}
