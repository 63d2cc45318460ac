// An evening as a hand log.

/** @import { Entry, Evening } from "./evening.js" */
/** @import { Hand } from "./hand.js" */
import { spelt, text, UNSEEN } from "./data.js";
import { entriesToKeep } from "./evening.js";
import { cardsOf } from "./hand.js";

const COPIES = 4;

/** @param {string[]} cards */
export function cardsText(cards) {
  return cards.map(spelt).join(" ");
}

/** @param {Hand} hand */
export function handLine(hand) {
  const cards = `${cardsText(hand.player)} | ${cardsText(hand.banker)}`.trim();
  const bet = hand.bet ? `${spelt("bet")}=${hand.bet} ` : "";
  return hand.mine ? `${cards}  ${bet}${spelt("me")}` : cards;
}

/** @param {Entry[]} entries */
export function marksShuffles(entries) {
  return entries.some((entry) => entry.kind === "shuffle");
}

/**
 * A rank that these cards hold more often than a deck does.
 * @param {string[]} cards
 */
export function fifthCard(cards) {
  const seen = cards.filter((card) => card !== UNSEEN);
  return seen.find((card) => seen.filter((other) => other === card).length > COPIES);
}

/**
 * Where the shuffles are not known, each hand gets one before it, and a comment says so. That is so
 * in an evening that marks none, and from a fifth card of a rank up to the next mark.
 * @param {Evening} evening
 */
export function handLog(evening) {
  const entries = entriesToKeep(evening);
  const shuffle = spelt("shuffle");
  const lines = [evening.rules.words.map(spelt).join(" "), `${spelt("date")} ${evening.day}`];
  /** @type {string[]} */
  let out = [];
  let isDeckKnown = true;
  for (const entry of entries) {
    if (entry.kind === "hand") {
      out.push(...cardsOf(entry));
      if (isDeckKnown && (!marksShuffles(entries) || fifthCard(out))) {
        isDeckKnown = false;
        lines.push(`# ${text("noShuffles")}`);
      }
      const isFirstOfTheDeck = out.length === cardsOf(entry).length;
      if (isFirstOfTheDeck || !isDeckKnown) {
        lines.push(shuffle);
      }
      lines.push(handLine(entry));
      continue;
    }
    out = [];
    isDeckKnown = true;
    if (entry.kind === "banker") {
      // With the sign, any text is read as a name.
      lines.push(`${spelt("banker")}=${entry.name}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
