// Keeps the evenings in the browser, each under its own key, so that one tap is one write.

/** @import { Evening } from "./evening.js" */
import { data } from "./data.js";
import { entriesToKeep, handsIn, newEvening } from "./evening.js";
import { cardsOf, looksFinished, newHand } from "./hand.js";

const EVENING_KEY = "sdvig.evening.";
const LANGUAGE_KEY = "sdvig.language";
const TRIAL_KEY = "sdvig.trial";
const LONGEST_PAUSE = 8 * 60 * 60 * 1000;

/**
 * The evening in this text, or null if it is damaged or comes from a later format.
 * @param {string | null} stored
 * @returns {Evening | null}
 */
function parseEvening(stored) {
  try {
    /** @type {Evening} */
    const evening = JSON.parse(stored ?? "");
    const hands = [evening.hand, ...handsIn(evening.entries)];
    const hasCards = hands.every((hand) => cardsOf(hand).every((card) => typeof card === "string"));
    const hasRules = evening.rules.ace in data.logFactors;
    return evening.format === 1 && hasCards && hasRules ? evening : null;
  } catch {
    return null;
  }
}

/** All the evenings. If the browser refuses to store one, it waits in memory for the next tap. */
export class EveningStore {
  /** @type {Evening[]} In the order they began. */
  evenings = [];
  isRefused = false;
  hasDamage = false;
  /** @type {Set<Evening>} */
  #unsaved = new Set();

  constructor() {
    this.#attempt(() => {
      localStorage.setItem(TRIAL_KEY, "1");
      localStorage.removeItem(TRIAL_KEY);
    });
    this.reload();
  }

  /** The evening that was last tapped in. */
  get current() {
    return this.evenings.reduce((last, evening) =>
      evening.lastTap >= last.lastTap ? evening : last,
    );
  }

  get language() {
    try {
      return localStorage.getItem(LANGUAGE_KEY);
    } catch {
      return null;
    }
  }

  set language(code) {
    this.#attempt(() => localStorage.setItem(LANGUAGE_KEY, code ?? ""));
  }

  /** Reads what another tab may have changed. After a long pause, a new evening begins. */
  reload() {
    if (!this.#unsaved.size) {
      this.#read();
    }
    const last = this.evenings.length ? this.current : null;
    if (!last || Date.now() - last.lastTap > LONGEST_PAUSE) {
      this.beginEvening();
    }
  }

  /** The new evening is stored at its first tap. */
  beginEvening() {
    const last = this.evenings.length ? this.current : null;
    if (last && !handsIn(last.entries).length && !cardsOf(last.hand).length) {
      this.#forget(last);
    } else if (last) {
      if (looksFinished(last.hand, last.rules)) {
        Object.assign(last, { entries: entriesToKeep(last), hand: newHand() });
      }
      last.steps = [];
      this.#write(last);
    }
    this.evenings.push(newEvening(this.#now()));
  }

  /**
   * Stores the evening, and makes it the current one.
   * @param {Evening} evening
   */
  save(evening) {
    evening.lastTap = this.#now();
    this.#write(evening);
  }

  /** @param {Evening} evening */
  remove(evening) {
    const wasCurrent = evening === this.current;
    this.#forget(evening);
    if (wasCurrent) {
      this.beginEvening();
    }
  }

  /** The time, but never before an earlier tap, should the clock have been put back. */
  #now() {
    return Math.max(Date.now(), ...this.evenings.map((evening) => evening.lastTap + 1));
  }

  #read() {
    /** @type {(Evening | null)[]} */
    let found;
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(EVENING_KEY));
      found = keys.map((key) => parseEvening(localStorage.getItem(key)));
    } catch {
      return;
    }
    this.hasDamage = found.includes(null);
    this.evenings = found.filter((evening) => evening !== null).sort((a, b) => a.began - b.began);
  }

  /** @param {Evening} evening */
  #write(evening) {
    this.#unsaved.add(evening);
    this.#attempt(() => {
      for (const waiting of this.#unsaved) {
        localStorage.setItem(EVENING_KEY + waiting.began, JSON.stringify(waiting));
        this.#unsaved.delete(waiting);
      }
    });
  }

  /** @param {Evening} evening */
  #forget(evening) {
    this.evenings = this.evenings.filter((other) => other !== evening);
    this.#unsaved.delete(evening);
    try {
      localStorage.removeItem(EVENING_KEY + evening.began);
    } catch {
      this.isRefused = true;
    }
  }

  /** @param {() => void} write */
  #attempt(write) {
    try {
      write();
      this.isRefused = this.#unsaved.size > 0;
    } catch {
      this.isRefused = true;
    }
  }
}
