// An evening's entries in words, for the screen.

/** @import { Variants } from "phone/data.js" */
/** @import { Entry } from "phone/evening.js" */
/** @import { Hand } from "phone/hand.js" */
import { data, language, spelt, text, UNSEEN } from "phone/data.js";
import { bankerHasPlayed, cardsOf, cardsText, worthOf } from "phone/hand.js";
import { lineOf } from "phone/writing.js";

/**
 * @param {Hand} hand
 * @param {Variants} rules
 */
export function handText(hand, rules) {
  if (!cardsOf(hand).length) {
    return spelt("missed");
  }
  if (!hand.mine && !hand.banker.length && hand.player.every((card) => card === UNSEEN)) {
    return text("noDraw").toLowerCase();
  }
  const sides = hand.player.length ? [hand.player, hand.banker] : [hand.banker];
  const worth = worthOf(bankerHasPlayed(hand) ? hand.banker : hand.player, rules);
  const own = hand.mine ? `${text("me")} ${hand.bet}` : "";
  const parts = [sides.map(cardsText).join(" | "), worth && `(${worth})`, own];
  return parts.join(" ").replace(/ +/g, " ").trim();
}

/**
 * @param {Entry} entry
 * @param {Variants} rules
 */
export function entryText(entry, rules) {
  switch (entry.kind) {
    case "hand":
      return entry.line ?? handText(entry, rules);
    case "banker":
      return `${spelt("banker")} ${entry.name || UNSEEN}`;
    case "date":
      return entry.day;
    case "rules":
      return `${spelt("rules")}: ${data.variants[entry.line].words[language]}`;
    default:
      return lineOf(entry);
  }
}
