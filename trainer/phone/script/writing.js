// An evening as a hand log.

/** @import { Entry, Evening } from "phone/evening.js" */
/** @import { Hand } from "phone/hand.js" */
import { data, spelt, text, UNSEEN } from "phone/data.js";
import { BASE_RULES } from "phone/evening.js";
import { cardsOf, cardsText, fifthCard, keptCard } from "phone/hand.js";

/** @param {Entry} entry */
export function lineOf(entry) {
  switch (entry.kind) {
    case "hand":
      return entry.line ?? handLine(entry);
    case "shuffle":
      return spelt("shuffle");
    case "banker":
      // With the sign, any text is read as a name.
      return spelt("banker") + (entry.name ? `=${entry.name}` : ` ${UNSEEN}`);
    case "players":
      return `${spelt("players")} ${entry.count || UNSEEN}`;
    case "date":
      return `${spelt("date")} ${entry.day}`;
    case "rules":
      return entry.line.split(" ").map(spelt).join(" ");
    case "other":
      return entry.line;
  }
}

/** @param {Hand} hand */
function handLine(hand) {
  if (!cardsOf(hand).length) {
    return spelt("missed");
  }
  const cards = `${cardsText(hand.player)} | ${cardsText(hand.banker)}`.trim();
  const bet = hand.bet ? `${spelt("bet")}=${hand.bet} ` : "";
  return hand.mine ? `${cards}  ${bet}${spelt("me")}` : cards;
}

/**
 * Where the shuffles are not known, each hand gets one before it, with a comment that says so. That
 * is so before the evening's first mark, and from a fifth card of a rank up to the next.
 * @param {Evening} evening
 */
export function handLog({ id, revision, entries }) {
  const lines = [`${spelt("evening")} ${id} ${revision}`];
  let rules = data.variants[BASE_RULES];
  /** @type {Hand[]} */
  let sinceTheMark = [];
  let marksShuffles = false;
  for (const entry of entries) {
    if (entry.kind === "rules") {
      rules = data.variants[entry.line];
    } else if (entry.kind === "shuffle" || entry.kind === "banker") {
      marksShuffles ||= entry.kind === "shuffle";
      sinceTheMark = [];
    }
    if (entry.kind !== "hand" || !cardsOf(entry).length) {
      lines.push(lineOf(entry));
      continue;
    }
    sinceTheMark.push(entry);
    if (!entry.isRestored && (!marksShuffles || fifthCard(sinceTheMark, rules))) {
      lines.push(`${spelt("shuffle")}  # ${text("notNoted")}`);
    }
    const kept = entry.isRestored ? "" : keptCard(entry, rules);
    if (kept && kept !== UNSEEN) {
      lines.push(`${spelt("up")} ${spelt(kept)}`);
    }
    lines.push(lineOf(kept ? { ...entry, banker: [] } : entry));
  }
  return `${lines.join("\n")}\n`;
}
