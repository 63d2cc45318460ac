// Each banker's signal. It only multiplies out the tables of engine/detect/running_signal.py.

/** @import { Variants } from "phone/data.js" */
/** @import { Entry, Evening } from "phone/evening.js" */
/** @import { Hand } from "phone/hand.js" */
import { data, UNSEEN } from "phone/data.js";
import { BASE_RULES } from "phone/evening.js";
import { bankerHasPlayed, cardsOf, stateOf } from "phone/hand.js";
import { nameKey } from "phone/names.js";

/**
 * @typedef {object} Evidence
 * @property {number} hands
 * @property {number[]} everyone For each hypothesis: its product, summed over when he began.
 * @property {number[]} writer The same, over the user's own hands.
 * @property {number} value
 * @property {boolean} hasAlarm Whether the value has ever reached the alarm.
 *
 * @typedef {object} Standing
 * @property {number} hands Those in which he drew.
 * @property {number} tally
 * @property {number} rounds
 * @property {number} shortRounds Those between two own hands that lack a line.
 * @property {Evidence} charged What was not seen counts as the worst that it could have been.
 * @property {Evidence} inTurn The same, from the hands for which the turns were kept.
 * @property {Evidence} written With no charge for missed hands.
 *
 * @typedef {Map<string, Standing>} Standings By `nameKey`.
 */

const tables = data.signal;
const LARGEST = 1e100;

/** @returns {Standing} */
export function newStanding() {
  const start = tables.weights.map(() => 1 - tables.turnsLater);
  const none = { hands: 0, everyone: start, writer: start, value: 1, hasAlarm: false };
  const counts = { hands: 0, tally: 0, rounds: 0, shortRounds: 0 };
  return { ...counts, charged: none, inTurn: none, written: none };
}

/**
 * @param {Standing} standing
 * @returns {"nothing" | "unclear" | "watch" | "lower"}
 */
export function signalOf({ charged, written }) {
  if (charged.hasAlarm) {
    return "lower";
  }
  if (charged.value >= tables.watchAt) {
    return "watch";
  }
  return written.value >= tables.alarmAt ? "unclear" : "nothing";
}

/**
 * Whether hands that were skipped could explain his signal.
 * @param {Standing} standing
 */
export function hasTwoReadings(standing) {
  const { inTurn } = standing;
  const signal = signalOf(standing);
  const holds = inTurn.hasAlarm || (signal === "watch" && inTurn.value >= tables.watchAt);
  return (signal === "lower" || signal === "watch") && !holds;
}

/** @type {WeakMap<Evening, {before: Standings, after: Standings}>} */
const known = new WeakMap();
/** @type {Standings} */
const NOBODY = new Map();

/** @param {Evening[]} evenings */
export function standingsIn(evenings) {
  let before = NOBODY;
  for (const evening of evenings) {
    const found = known.get(evening);
    const after = found?.before === before ? found.after : withEntries(before, evening.entries);
    known.set(evening, { before, after });
    before = after;
  }
  return before;
}

/**
 * @param {Standings} before
 * @param {Entry[]} entries
 */
function withEntries(before, entries) {
  const standings = new Map(before);
  let rules = data.variants[BASE_RULES];
  let banker = newStanding();
  let players = 0;
  /** The duels since the user's last own one, if there was one in this bank. */
  let sinceOwn = Number.NaN;
  for (const entry of entries) {
    if (entry.kind === "rules") {
      rules = data.variants[entry.line];
    } else if (entry.kind === "players") {
      players = entry.count;
      sinceOwn = Number.NaN;
    } else if (entry.kind === "banker") {
      banker = { ...(standings.get(nameKey(entry.name)) ?? newStanding()) };
      standings.set(nameKey(entry.name), banker);
      sinceOwn = Number.NaN;
    } else if (entry.kind === "hand") {
      sinceOwn += 1;
      if (entry.mine && players && sinceOwn) {
        banker.rounds += 1;
        banker.shortRounds += sinceOwn % players ? 1 : 0;
      }
      sinceOwn = entry.mine ? 0 : sinceOwn;
      const allowed = tables.shortRounds + tables.shortRoundsShare * banker.rounds;
      weigh(banker, entry, rules, players > 0 && banker.shortRounds <= allowed);
    }
  }
  standings.delete("");
  return standings;
}

/**
 * @param {Standing} banker
 * @param {Hand} hand
 * @param {Variants} rules
 * @param {boolean} keepsTurns
 */
function weigh(banker, hand, rules, keepsTurns) {
  const isMissed = !cardsOf(hand).length;
  if (!(isMissed || bankerHasPlayed(hand) || (hand.banker[0] === UNSEEN && !rules.openCard))) {
    return;
  }
  const factors = factorsOf(isMissed ? [UNSEEN] : hand.banker, rules);
  // Nothing says whose a missed hand was.
  const mayBeOwn = hand.mine || isMissed;
  banker.charged = after(banker.charged, factors, mayBeOwn);
  if (keepsTurns) {
    banker.inTurn = after(banker.inTurn, factors, mayBeOwn);
  }
  if (!isMissed) {
    banker.written = after(banker.written, factors, mayBeOwn);
    banker.hands += 1;
    for (let cards = 2; cards <= hand.banker.length; cards += 1) {
      banker.tally += stateOf(hand.banker.slice(0, cards), rules)?.tally ?? 0;
    }
  }
}

/**
 * @param {string[]} cards
 * @param {Variants} rules
 */
function factorsOf(cards, rules) {
  let products = tables.weights.map(() => 1);
  /** @type {string[]} */
  const held = [];
  for (const card of cards) {
    const factors = tables.factors[rules.ace][held.join(" ")]?.[card];
    products = products.map((product, place) => product * (factors?.[place] ?? 1));
    if (card === UNSEEN) {
      break;
    }
    held.push(card);
    held.sort((first, second) => data.ranks.indexOf(first) - data.ranks.indexOf(second));
  }
  return products;
}

/**
 * The prior weight of a cheat who has not begun after so many hands.
 * @param {number} hands
 */
function waiting(hands) {
  return (tables.turnsLater * tables.medianTurn) / (tables.medianTurn + hands);
}

/**
 * @param {Evidence} evidence
 * @param {number[]} factors
 * @param {boolean} mayBeOwn
 * @returns {Evidence}
 */
function after(evidence, factors, mayBeOwn) {
  const hands = evidence.hands + 1;
  const begins = waiting(evidence.hands) - waiting(hands);
  /**
   * @param {number[]} products
   * @param {boolean} counts
   */
  const next = (products, counts) => {
    return products.map((one, place) => {
      return Math.min((one + begins) * (counts ? factors[place] : 1), LARGEST);
    });
  };
  const [everyone, writer] = [next(evidence.everyone, true), next(evidence.writer, mayBeOwn)];
  const share = tables.onlyTheWriter;
  const value = tables.weights.reduce((sum, weight, place) => {
    return sum + weight * ((1 - share) * everyone[place] + share * writer[place]);
  }, waiting(hands));
  return { hands, everyone, writer, value, hasAlarm: evidence.hasAlarm || value >= tables.alarmAt };
}
