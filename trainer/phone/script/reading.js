// Reads a backup: the hand log that this page writes, or that sdvig exports. It guesses nothing.

/** @import { Entry } from "phone/evening.js" */
/** @import { Hand } from "phone/hand.js" */
import { data, text, UNSEEN } from "phone/data.js";
import { missedHand } from "phone/hand.js";

/** @typedef {{id: string, revision: number, entries: Entry[]}} Restored */

export class BackupError extends Error {}

const IN_ENGLISH = new Map(
  Object.values(data.spellings).flatMap((spelling) => {
    return Object.entries(spelling).map(([english, word]) => [word, english]);
  }),
);
const MARK = /^(me|dark|marker|hidden|seat=\d+|bet=\d+(\.\d\d?)?)$/;

/** @param {string} word */
function inEnglish(word) {
  const [name, ...value] = word.split("=");
  return IN_ENGLISH.get(word) ?? [IN_ENGLISH.get(name) ?? name, ...value].join("=");
}

/**
 * @param {string} content
 * @returns {Restored[]}
 */
export function readBackup(content) {
  /** @type {Map<string, Restored>} */
  const found = new Map();
  /** @type {Entry[] | undefined} */
  let entries;
  for (const [place, written] of content.split(/\r\n?|\n/).entries()) {
    const line = written.trim();
    const words = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/\s+/)
      .map(inEnglish);
    const evening = /^evening ([0-9a-f]{8,64}) (\d{1,15})$/.exec(words.join(" ").toLowerCase());
    if (evening) {
      const [id, revision] = [evening[1], Number(evening[2])];
      entries = [];
      if (revision >= (found.get(id)?.revision ?? 0)) {
        found.set(id, { id, revision, entries });
      }
    } else if (entries && line) {
      const entry = readEntry(line, words);
      if (!entry) {
        throw new BackupError(text("badLine", { number: place + 1, line: line.slice(0, 60) }));
      }
      entries.push(entry);
    } else if (words[0]) {
      break;
    }
  }
  if (!found.size) {
    throw new BackupError(text("noBackup"));
  }
  return [...found.values()];
}

/**
 * @param {string} line
 * @param {string[]} words In English, and without the comment.
 * @returns {Entry | undefined}
 */
function readEntry(line, words) {
  const [first] = words;
  const said = words.join(" ");
  if (first.split("=")[0] === "banker") {
    const [, sign, name] = /^[^ =]+([ =])([^|\t]+?)(\s+#(\s.*)?)?$/.exec(line) ?? [];
    return name ? { kind: "banker", name: sign === " " && name === UNSEEN ? "" : name } : undefined;
  }
  if (said.includes("|")) {
    return readHand(line, said);
  }
  if (said === "missed") {
    return missedHand();
  }
  if (said === "shuffle" && !line.includes("#")) {
    return { kind: "shuffle" };
  }
  if (Object.hasOwn(data.variants, said)) {
    return { kind: "rules", line: said };
  }
  if (/^date \d{4}-\d\d-\d\d$/.test(said)) {
    return { kind: "date", day: words[1] };
  }
  if (/^players ([1-9]\d?|\?)$/.test(said)) {
    return { kind: "players", count: Number(words[1]) || 0, before: 0 };
  }
  const isHidden = said === "" || said === "shuffle";
  const hasCards = ["cut", "up", "held"].includes(first) && readCards(words.slice(1).join(" "));
  if (isHidden || hasCards || said === "round") {
    return { kind: "other", line, isRound: said === "round", isHidden };
  }
  return undefined;
}

/**
 * The ranks. Undefined unless the text is all cards.
 * @param {string} side
 */
function readCards(side) {
  const cards = side
    .replace(/[{}♠♥♦♣]/g, "")
    .split(" ")
    .filter(Boolean)
    .map(inEnglish);
  return cards.every((card) => card === UNSEEN || data.ranks.includes(card)) ? cards : undefined;
}

/**
 * @param {string} line
 * @param {string} said
 * @returns {Hand | undefined}
 */
function readHand(line, said) {
  const marks = said.split(" ").filter((word) => MARK.test(word));
  const rest = said.split(" ").filter((word) => !MARK.test(word));
  const sides = rest.join(" ").split("|");
  const [player, banker] = sides.map(readCards);
  if (!player || !banker || sides.length > 2 || !(player.length || banker.length)) {
    return undefined;
  }
  const mine = marks.includes("me");
  const bet = marks.find((mark) => mark.startsWith("bet="))?.split("=")[1] ?? "";
  const shownMarks = mine ? ["me", `bet=${bet}`] : [];
  const holdsMore = /[{♠♥♦♣#]/.test(line) || marks.some((mark) => !shownMarks.includes(mark));
  return {
    kind: "hand",
    player,
    // Cards in no known order are no evidence of how he drew.
    banker: sides[1].includes("{") ? banker.map(() => UNSEEN) : banker,
    mine,
    bet,
    isRestored: true,
    ...(holdsMore ? { line } : {}),
  };
}
