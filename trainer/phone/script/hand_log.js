// An evening as a hand log.

/** @import { Rules } from "./data.js" */
/** @import { Evening } from "./evening.js" */
/** @import { Hand } from "./hand.js" */
import { spelt, text, UNSEEN } from "./data.js";
import { entriesToKeep } from "./evening.js";
import { cardsOf, keptCard } from "./hand.js";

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

/**
 * The hand without an open card that the banker kept, since that is tapped again in his next.
 * @param {Hand} hand
 * @param {Rules} rules
 */
function asPlayed(hand, rules) {
  return keptCard(hand, rules) ? { ...hand, banker: [] } : hand;
}

/**
 * @param {Hand[]} hands
 * @param {Rules} rules
 */
export function cardsOut(hands, rules) {
  return hands.flatMap((hand) => cardsOf(asPlayed(hand, rules)));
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
 * before the evening's first mark, and from a fifth card of a rank up to the next. Nothing depends
 * on later lines, so a later log of the same evening only goes on from an earlier one.
 * @param {Evening} evening
 */
export function handLog(evening) {
  const { rules } = evening;
  const lines = [rules.words.map(spelt).join(" "), `${spelt("date")} ${evening.day}`];
  /** @type {Hand[]} */
  let sinceTheMark = [];
  let marksShuffles = false;
  let isDeckKnown = true;
  for (const entry of entriesToKeep(evening)) {
    if (entry.kind === "hand") {
      sinceTheMark.push(entry);
      if (isDeckKnown && (!marksShuffles || fifthCard(cardsOut(sinceTheMark, rules)))) {
        isDeckKnown = false;
        lines.push(`# ${text("noShuffles")}`);
      }
      if (sinceTheMark.length === 1 || !isDeckKnown) {
        lines.push(spelt("shuffle"));
      }
      const kept = keptCard(entry, rules);
      if (kept && kept !== UNSEEN) {
        lines.push(`${spelt("up")} ${spelt(kept)}`);
      }
      lines.push(handLine(asPlayed(entry, rules)));
      continue;
    }
    sinceTheMark = [];
    isDeckKnown = true;
    if (entry.kind === "shuffle") {
      marksShuffles = true;
    } else {
      // With the sign, any text is read as a name.
      lines.push(`${spelt("banker")}=${entry.name}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
