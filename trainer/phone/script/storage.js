// Keeps the book in IndexedDB. A change is read, made and written in one transaction, so that two
// tabs cannot write over each other, and it is on the disk when that completes.

/** @import { Book, Evening } from "phone/evening.js" */
import { emptyBook } from "phone/evening.js";

const STORES = ["evenings", "book"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function completionOf(transaction) {
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
}

/** If the browser refuses to store a change, it waits in memory and goes with the next one. */
export class Storage {
  book = emptyBook();
  isRefused = false;
  hasDamage = false;
  /** Rises whenever a change by another tab is read. */
  reads = 0;
  #stored = this.book;
  #writes = 0;
  /** @type {IDBDatabase | null} */
  #database = null;

  /**
   * Wait for one change to end before the next.
   * @template {{book: Book}} T
   * @param {(book: Book) => T} make
   * @returns {Promise<T>}
   */
  async change(make) {
    const begun = await this.#begin().catch(() => null);
    const made = make(this.book);
    this.book = made.book;
    this.isRefused = !(begun && (await this.#write(begun).catch(() => false)));
    if (this.isRefused) {
      // Safari drops the connection of a page that has lain in the background.
      this.#database?.close();
      this.#database = null;
    }
    return made;
  }

  async #open() {
    const request = indexedDB.open("sdvig", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("evenings", { keyPath: "id" });
      request.result.createObjectStore("book");
    };
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    database.onclose = () => {
      this.#database = null;
    };
    return database;
  }

  /** Opens a transaction, and reads what another tab has written. */
  async #begin() {
    this.#database ??= await this.#open();
    const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    const completion = completionOf(transaction);
    const found = await resultOf(transaction.objectStore("book").get("book"));
    if (found && found.writes !== this.#writes) {
      const { writes, ...rest } = found;
      /** @type {Evening[]} */
      const all = await resultOf(transaction.objectStore("evenings").getAll());
      const evenings = all.filter(({ format }) => format === 2);
      this.hasDamage = evenings.length < all.length;
      this.#takeIn({ ...rest, evenings });
      this.#writes = writes;
      this.reads += 1;
    }
    return { transaction, completion };
  }

  /** @param {Book} stored */
  #takeIn(stored) {
    const unsaved = this.#unsaved();
    const others = stored.evenings.filter(({ id }) => !unsaved.some((one) => one.id === id));
    const evenings = [...others, ...unsaved].sort((first, second) => first.number - second.number);
    this.book = { ...stored, evenings };
    this.#stored = stored;
  }

  #unsaved() {
    const stored = new Set(this.#stored.evenings);
    return this.book.evenings.filter((evening) => !stored.has(evening));
  }

  /** @param {{transaction: IDBTransaction, completion: Promise<boolean>}} begun */
  async #write({ transaction, completion }) {
    const { evenings, ...rest } = this.book;
    const unsaved = this.#unsaved();
    const ids = new Set(evenings.map(({ id }) => id));
    const removed = this.#stored.evenings.filter(({ id }) => !ids.has(id));
    /** @param {Book} book */
    const restOf = (book) => JSON.stringify([book.tonight, book.migrated, book.practice]);
    if (!(unsaved.length || removed.length || restOf(this.book) !== restOf(this.#stored))) {
      return true;
    }
    for (const evening of unsaved) {
      transaction.objectStore("evenings").put(evening);
    }
    for (const { id } of removed) {
      transaction.objectStore("evenings").delete(id);
    }
    transaction.objectStore("book").put({ ...rest, writes: this.#writes + 1 }, "book");
    const isWritten = await completion;
    if (isWritten) {
      this.#stored = this.book;
      this.#writes += 1;
    }
    return isWritten;
  }
}
