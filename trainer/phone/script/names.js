// Bankers' names. The tables are those of engine/records/names.py.

import { data } from "phone/data.js";

const { longest, twins, plain } = data.names;

/** @param {string} name */
function normalised(name) {
  const letters = [...name.replaceAll("№", "#").normalize("NFKC")];
  return letters.map((letter) => plain[letter] ?? letter).join("");
}

/** @param {string} name */
function singleSpaced(name) {
  return name.replace(/\s+/g, " ").trim();
}

/**
 * @param {string} word
 * @param {string | undefined} alphabet
 */
function inAlphabet(word, alphabet) {
  return [...word].map((letter) => twins[alphabet ?? ""]?.[letter] ?? letter).join("");
}

/** @param {string} letter */
function alphabetOf(letter) {
  return Object.keys(twins).find((name) => new RegExp(`\\p{Script=${name}}`, "u").test(letter));
}

/** @param {string} word */
function inOneAlphabet(word) {
  const alphabets = [...word].map(alphabetOf);
  /** @param {string | undefined} alphabet */
  const letters = (alphabet) => alphabets.filter((other) => other === alphabet).length;
  const main = alphabets.reduce((best, one) => (letters(one) > letters(best) ? one : best));
  return inAlphabet(word.normalize("NFD"), main).normalize("NFC");
}

/** @param {string} word */
function capitalised(word) {
  const [first, ...rest] = word;
  const [capital, ...more] = first.toUpperCase();
  return capital + more.join("").toLowerCase() + rest.join("");
}

/** @type {Map<string, string>} */
const keys = new Map();

/**
 * The same for names that nobody could tell apart by looking.
 * @param {string} name
 */
export function nameKey(name) {
  let key = keys.get(name);
  if (key === undefined) {
    const visible = normalised(normalised(name).replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
    const mended = normalised(visible.replace(/\p{L}+/gu, inOneAlphabet));
    const folded = mended.toLowerCase().replaceAll("ё", "е");
    const titled = folded.replace(/\p{Cased}+/gu, capitalised);
    key = singleSpaced(inAlphabet(titled, "Latin"));
    keys.set(name, key);
  }
  return key;
}

/**
 * A name that fits on a line of a hand log, where a bar or a comment would cut it short.
 * @param {string} typed
 */
export function tidyName(typed) {
  const name = singleSpaced(normalised(typed).replace(/[|#\p{Cc}\p{Cs}]|\/{2,}/gu, " "));
  return nameKey(name) ? [...name].slice(0, longest).join("").trim() : "";
}
