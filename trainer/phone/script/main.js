// Turns taps into changes of the evening. Each change is stored before it is drawn.

/** @import { Evening } from "./evening.js" */
import { data, text, useLanguage } from "./data.js";
import {
  addMark,
  finishHand,
  openHand,
  presentBanker,
  setBet,
  tapCard,
  tapOwnHand,
  tidyName,
} from "./evening.js";
import { newHand } from "./hand.js";
import { clearOutcome, copyEvening, downloadEvening, shareEvening } from "./sharing.js";
import { EveningStore } from "./storage.js";
import { remembering, undoTap } from "./undo.js";
import { all, byId, drawLabels, drawPage, entryText, find } from "./view.js";

const store = new EveningStore();
/** The place of the line whose menu is open. */
let picked = 0;
/** @type {(evening: Evening, name: string) => void} What to do with the name that is picked. */
let takeName = passTheBank;

/** @param {(evening: Evening) => void} action */
function change(action) {
  saveAndDraw((evening) => remembering(evening, action));
}

/** @param {(evening: Evening) => void} action */
function saveAndDraw(action) {
  const evening = store.current;
  action(evening);
  store.save(evening);
  closeDialogs();
  drawPage(store);
}

/** @param {string} id */
function openDialog(id) {
  clearOutcome();
  find(id, HTMLDialogElement).showModal();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
}

/**
 * @param {Evening} evening
 * @param {string} name
 */
function passTheBank(evening, name) {
  addMark(evening, { kind: "banker", name });
}

/** @param {typeof takeName} then */
function askForName(then) {
  takeName = then;
  find("new-name", HTMLInputElement).value = "";
  openDialog("bankers");
}

/**
 * No hand is taken down until it is known who banks.
 * @param {(evening: Evening) => void} action
 */
function play(action) {
  if (presentBanker(store.current)) {
    change(action);
  } else {
    askForName(passTheBank);
  }
}

function showEvening() {
  closeDialogs();
  drawPage(store);
  if (!presentBanker(store.current)) {
    askForName(passTheBank);
  }
}

/** @param {number} place */
function pickLine(place) {
  const { entries, correction } = store.current;
  if (correction) {
    return;
  }
  picked = place;
  byId("line-text").textContent = entryText(entries[place]);
  for (const action of all("#line section button")) {
    // The first line names the first banker, and nothing can come before it.
    action.hidden = action.id === "correct" ? entries[place].kind === "shuffle" : place === 0;
  }
  openDialog("line");
}

function correctLine() {
  const entry = store.current.entries[picked];
  if (entry.kind === "hand") {
    change((evening) => {
      evening.correction = { place: picked, hand: structuredClone(entry), isNew: false };
    });
  } else {
    askForName((evening, name) => evening.entries.splice(picked, 1, { kind: "banker", name }));
  }
}

function askForBet() {
  const hand = openHand(store.current);
  const amount = find("amount", HTMLInputElement);
  amount.value = hand.mine ? hand.bet : store.current.bet;
  openDialog("betting");
  amount.select();
}

/** @type {Record<string, () => void>} By the id of a button. */
const BUTTONS = {
  banker: () => askForName(passTheBank),
  mine: () => play(tapOwnHand),
  "draws-on": () => change((evening) => Object.assign(evening.hand, { drawsOn: true })),
  bet: askForBet,
  shuffle: () => play((evening) => addMark(evening, { kind: "shuffle" })),
  undo: () => saveAndDraw(undoTap),
  done: () => play(finishHand),
  cancel: () => change((evening) => Object.assign(evening, { correction: null })),
  correct: correctLine,
  insertHand: () =>
    change((evening) => {
      evening.correction = { place: picked, hand: newHand(), isNew: true };
    }),
  insertShuffle: () => change((evening) => evening.entries.splice(picked, 0, { kind: "shuffle" })),
  insertBanker: () =>
    askForName((evening, name) => evening.entries.splice(picked, 0, { kind: "banker", name })),
  remove: () => change((evening) => evening.entries.splice(picked, 1)),
  "new-evening": () => {
    store.beginEvening();
    store.save(store.current);
    showEvening();
  },
};

/** @type {Record<string, (evening: Evening) => void>} By the action of a button in the list. */
const EVENING_ACTIONS = {
  copy: copyEvening,
  share: shareEvening,
  download: downloadEvening,
  open: (evening) => {
    store.save(evening);
    showEvening();
  },
  remove: (evening) => {
    if (confirm(text("removeEvening", { day: evening.day }))) {
      store.remove(evening);
      drawPage(store);
    }
  },
};

/** @param {HTMLButtonElement} button */
function tap(button) {
  const { rank, banker, place, opens, language, action } = button.dataset;
  const chosen = store.evenings.find(({ began }) => String(began) === button.dataset.evening);
  if (rank) {
    play((evening) => tapCard(evening, rank));
  } else if (banker) {
    change((evening) => takeName(evening, banker));
  } else if (place) {
    pickLine(Number(place));
  } else if (opens) {
    openDialog(opens);
  } else if (language) {
    store.language = language;
    useLanguage(language);
    drawLabels();
    drawPage(store);
  } else if (action && chosen) {
    clearOutcome();
    EVENING_ACTIONS[action](chosen);
  } else {
    BUTTONS[button.id]?.();
  }
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function listen() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) {
      tap(button);
    }
  });
  onSubmit("new-banker", () => {
    const name = tidyName(find("new-name", HTMLInputElement).value);
    if (name) {
      change((evening) => takeName(evening, name));
    }
  });
  onSubmit("new-bet", () => {
    const amount = find("amount", HTMLInputElement).value.trim().replace(",", ".");
    change((evening) => setBet(evening, amount));
  });
  const catchUp = () => {
    store.reload();
    // A line's menu may be about a line that another tab has since moved.
    find("line", HTMLDialogElement).close();
    drawPage(store);
  };
  window.addEventListener("storage", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}

function workOffline() {
  if (location.protocol === "file:" || !("serviceWorker" in navigator)) {
    return;
  }
  // Without a worker the page still works while it is online, so a refusal is no fault.
  navigator.serviceWorker.register("worker.js").catch(() => {});
  if (matchMedia("(display-mode: standalone)").matches) {
    navigator.storage?.persist?.();
  }
}

useLanguage(store.language);
if (JSON.stringify(store.current.rules) !== JSON.stringify(data.rules)) {
  store.beginEvening();
  store.save(store.current);
}
drawLabels();
listen();
showEvening();
workOffline();
