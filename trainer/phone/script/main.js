// Says what each button does, and starts the page.

/** @import { Move } from "phone/state.js" */
import { askWhoBanks, passTheBank, withABanker } from "phone/bankers.js";
import { data, language, spelt, text, useLanguage } from "phone/data.js";
import { all, byId, closeDialog, find, ignoreDoubleTaps, openDialog } from "phone/dom.js";
import { isEmpty } from "phone/evening.js";
import { askToSend, beginAnEvening, goOnWith, restore } from "phone/evenings.js";
import { pickLine } from "phone/mending.js";
import { draw, inTurn, make, start, storage, tell, view } from "phone/page.js";
import {
  askForBet,
  cancelCorrection,
  done,
  noDraw,
  ownerKey,
  pickSide,
  shuffle,
  takeBack,
  tapCard,
} from "phone/playing.js";
import { openPractice } from "phone/practice.js";
import { BackupError, readBackup } from "phone/reading.js";
import { askForTheTable, miss } from "phone/seating.js";
import { hasUpdate, workOffline } from "phone/updates.js";

const LANGUAGE_KEY = "sdvig.language";

/** @param {Move[]} moves */
function play(...moves) {
  make([withABanker(...moves)]);
}

function openEvenings() {
  openDialog("evenings");
  draw();
}

/** @type {Record<string, () => void>} By the id of a button. */
const BUTTONS = {
  banker: () => make([askWhoBanks(passTheBank)]),
  seats: () => play(askForTheTable),
  "player-side": () => play(pickSide("player")),
  "banker-side": () => play(pickSide("banker")),
  mine: () => play((evening) => ownerKey(evening).moves),
  bet: () => make([askForBet]),
  shuffle: () => play(shuffle),
  cancel: () => make([cancelCorrection]),
  "no-draw": () => play(noDraw),
  missed: () => play(miss(1)),
  undo: () => make([takeBack]),
  done: () => play(done),
  "to-tonight": () => view(null),
  "go-on": () => make([goOnWith]),
  "to-practice": openPractice,
  "to-card": () => openDialog("card"),
  "to-evenings": openEvenings,
  reminder: openEvenings,
  "to-help": () => openDialog("help"),
  "new-evening": () => {
    make([beginAnEvening], storage.book.tonight);
    view(null);
  },
  "back-up": () => {
    const played = storage.book.evenings.filter((evening) => !isEmpty(evening));
    make([askToSend(played.map(({ id }) => id))], storage.book.tonight);
  },
  "to-restoring": () => openDialog("restoring"),
  "pick-file": () => byId("file").click(),
  "restore-pasted": () => restoreFrom(new Blob([find("pasted", HTMLTextAreaElement).value])),
};

/** @param {HTMLButtonElement} button */
function tap(button) {
  const { rank, place, language: chosen } = button.dataset;
  if (rank) {
    play(tapCard(rank));
  } else if (place) {
    make([pickLine(Number(place))], undefined, storage.reads);
  } else if (chosen) {
    speak(chosen);
    draw();
  } else {
    BUTTONS[button.id]?.();
  }
}

/** @param {Blob} file */
async function restoreFrom(file) {
  try {
    if (file.size > data.mostBytes) {
      throw new BackupError(text("tooLarge", { megabytes: data.mostBytes / 2 ** 20 }));
    }
    make([restore(readBackup(await file.text()))], storage.book.tonight);
    find("pasted", HTMLTextAreaElement).value = "";
    closeDialog("restoring");
  } catch (error) {
    make([tell(error instanceof BackupError ? error.message : text("noBackup"))]);
  }
}

/** @param {string} [chosen] */
function speak(chosen) {
  let setting = chosen ?? null;
  try {
    if (chosen) {
      localStorage.setItem(LANGUAGE_KEY, chosen);
    }
    setting = localStorage.getItem(LANGUAGE_KEY);
  } catch {
    // The choice then holds until the page is closed.
  }
  useLanguage([setting, ...navigator.languages]);
  document.documentElement.lang = language;
  document.title = text("title");
  for (const label of all("[data-text]")) {
    label.textContent = text(label.dataset.text ?? "");
  }
  for (const key of all("[data-rank]")) {
    key.textContent = spelt(key.dataset.rank ?? "");
  }
  for (const section of all("section[lang]")) {
    section.hidden = section.lang !== language;
  }
  byId("unseen").setAttribute("aria-label", text("unseen"));
}

async function catchUp() {
  if (await hasUpdate()) {
    // What the browser has refused to store would go with the reload.
    inTurn(() => (storage.isRefused ? undefined : location.reload()));
  }
}

function listen() {
  ignoreDoubleTaps();
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) {
      tap(button);
    }
  });
  const input = find("file", HTMLInputElement);
  input.addEventListener("change", async () => {
    await Promise.all([...(input.files ?? [])].map(restoreFrom));
    input.value = "";
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      make([], null);
      catchUp();
    }
  });
  window.addEventListener("online", catchUp);
  window.addEventListener("resize", draw);
}

speak();
listen();
start();
workOffline();
catchUp();
