// Joins the state to the storage and the screen. A change is drawn once it is stored.

/** @import { Book } from "phone/evening.js" */
/** @import { Moment, Move, Question } from "phone/state.js" */
import { text } from "phone/data.js";
import { all, byId, closeDialog, find } from "phone/dom.js";
import { isUnsent } from "phone/evening.js";
import { askToRemove, askToSend, markAsSent } from "phone/evenings.js";
import { drawEvenings } from "phone/evenings_view.js";
import { oldEvenings, withOldEvenings } from "phone/format_1.js";
import { ask } from "phone/question_view.js";
import { offerToSend } from "phone/sending.js";
import { apply } from "phone/state.js";
import { Storage } from "phone/storage.js";
import { drawTable } from "phone/table_view.js";

export const storage = new Storage();
const otherTabs = new BroadcastChannel("sdvig");
/** @type {string | null} The id of an evening that is in view in the place of tonight. */
let viewed = null;
let queue = Promise.resolve();
let waiting = 0;
/** Rises with each question. A tap that was made before one came up is dropped. */
let questions = 0;
let hasOldDamage = false;
let hasAskedToPersist = false;

function freshId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Moment} */
function moment() {
  const now = Date.now();
  const local = new Date(now - new Date(now).getTimezoneOffset() * 60_000);
  return { now, day: local.toISOString().slice(0, 10), freshId: freshId() };
}

/**
 * Runs the task after all those before it.
 * @param {() => Promise<void> | void} task
 */
export function inTurn(task) {
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(task)
    .catch(reportError)
    .then(() => {
      waiting -= 1;
      document.body.setAttribute("aria-busy", String(waiting > 0));
    });
}

/**
 * @param {Move[]} moves
 * @param {string | null} [id] The evening's, if not the one in view.
 * @param {number} [reads] As it was when the user saw the lines that these moves are about.
 */
export function make(moves, id = viewed, reads = undefined) {
  const asked = questions;
  inTurn(async () => {
    if (asked !== questions) {
      return;
    }
    const { question } = await storage.change((book) => {
      const isStale = reads !== undefined && reads !== storage.reads;
      return apply(book, id, isStale ? [tell(text("otherTab"))] : moves, moment());
    });
    changed();
    if (question) {
      put(question);
    }
  });
}

/**
 * @param {string} notice
 * @returns {Move}
 */
export function tell(notice) {
  return () => ({ text: notice, answers: [] });
}

/** @param {(book: Book) => Book} change */
export function changeTheBook(change) {
  inTurn(async () => {
    await storage.change((book) => ({ book: change(book) }));
    changed();
  });
}

function changed() {
  otherTabs.postMessage("");
  draw();
  if (!hasAskedToPersist && storage.book.evenings.some(isUnsent)) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.();
  }
}

/** @param {Question} question */
function put(question) {
  const { book, reads } = storage;
  const { sends, evening } = question;
  questions += 1;
  if (sends) {
    const sent = book.evenings.filter(({ id }) => sends.includes(id));
    offerToSend(sent, moment().day, () => make([markAsSent(sent)], book.tonight));
  } else {
    ask(question, book, (moves) => make(moves, evening, reads));
  }
}

/** @param {string | null} id */
export function view(id) {
  viewed = id;
  closeDialog("evenings");
  draw();
}

export function draw() {
  const { book, isRefused, hasDamage } = storage;
  if (viewed === book.tonight || !book.evenings.some(({ id }) => id === viewed)) {
    viewed = null;
  }
  for (const alert of all("[role=alert]")) {
    alert.hidden = !(isRefused || hasDamage || hasOldDamage);
    alert.textContent = text(isRefused ? "noStorage" : "damaged");
  }
  byId("saved").textContent = isRefused ? "" : text("saved");
  const evening = book.evenings.find(({ id }) => id === (viewed ?? book.tonight));
  if (evening) {
    drawTable(book, evening);
  }
  if (find("evenings", HTMLDialogElement).open) {
    drawEvenings(book, {
      send: (id) => make([askToSend([id])], id),
      open: view,
      remove: (id) => make([askToRemove], id),
    });
  }
}

export function start() {
  otherTabs.onmessage = () => {
    inTurn(() => storage.change((book) => ({ book })).then(draw));
  };
  const found = oldEvenings();
  const olds = found.flatMap(({ old }) => old ?? []);
  hasOldDamage = olds.length < found.length;
  inTurn(async () => {
    await storage.change((book) => ({ book: withOldEvenings(book, olds, freshId) }));
    for (const { key, old } of storage.isRefused ? [] : found) {
      if (old) {
        localStorage.removeItem(key);
      }
    }
  });
  make([]);
}
