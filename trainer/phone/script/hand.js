// One hand as it is tapped in.

/** @import { Rules } from "./data.js" */
import { data, UNSEEN } from "./data.js";

/**
 * @typedef {object} Hand
 * @property {"hand"} kind
 * @property {string[]} player
 * @property {string[]} banker
 * @property {boolean} mine Only the user's own hands have the player's cards.
 * @property {"player" | "banker"} side The side that the next card goes to.
 * @property {string} bet Empty if it is not known.
 * @property {boolean} drawsOn The banker takes another card, though he has a total to stand on.
 */

const TWENTY_ONE = 21;
const USUAL_STAND = 17;
const LOWEST_LIKELY_STAND = 14;
const MOST_CARDS = 5;
const LONGEST_HAND = 12;
const PICTURES = ["J", "Q", "K"];

/** @returns {Hand} */
export function newHand() {
  return {
    kind: "hand",
    player: [],
    banker: [],
    mine: false,
    side: "banker",
    bet: "",
    drawsOn: false,
  };
}

/** @param {Hand} hand */
export function cardsOf(hand) {
  return [...hand.player, ...hand.banker];
}

/**
 * The total of the cards that were seen.
 * @param {string[]} cards
 * @param {Rules} rules
 */
export function totalOf(cards, rules) {
  let total = cards.reduce((sum, card) => sum + (data.points[card] ?? 0), 0);
  for (const card of cards) {
    if (card === "A" && total > TWENTY_ONE && rules.ace === "one-or-eleven") {
      total -= data.points.A - 1;
    }
  }
  return total;
}

/** @param {string[]} cards */
function isSpecial(cards) {
  const isGolden = cards.length === 2 && cards.every((card) => card === "A");
  return isGolden || (cards.length === 5 && cards.every((card) => PICTURES.includes(card)));
}

/**
 * Whether these cards can take no other.
 * @param {string[]} cards
 * @param {Rules} rules
 */
export function isClosed(cards, rules) {
  // An unseen card may have turned an ace into 1, so only a sure bust counts then.
  const mayBeLower = cards.includes(UNSEEN) && rules.ace === "one-or-eleven";
  const limit = mayBeLower ? TWENTY_ONE + 1 : TWENTY_ONE;
  const isFull = cards.length >= (rules.fiveCards ? MOST_CARDS : LONGEST_HAND);
  return isFull || isSpecial(cards) || totalOf(cards, rules) >= limit;
}

/**
 * Whether the player's cards end the duel before the banker's turn.
 * @param {Hand} hand
 * @param {Rules} rules
 */
function endsEarly(hand, rules) {
  const total = totalOf(hand.player, rules);
  return isSpecial(hand.player) || total > TWENTY_ONE || (total === TWENTY_ONE && rules.winsAtOnce);
}

/**
 * Whether no card can follow in this duel.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function isOver(hand, rules) {
  const isPlayerDone = hand.side === "banker" || isClosed(hand.player, rules);
  if (isPlayerDone && endsEarly(hand, rules)) {
    return true;
  }
  return hand.side === "banker" && isClosed(hand.banker, rules);
}

/**
 * Whether the duel is over, or the banker has a total that he would stand on.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function looksFinished(hand, rules) {
  const stands = totalOf(hand.banker, rules) >= USUAL_STAND && !hand.drawsOn;
  return isOver(hand, rules) || (stands && hand.side === "banker");
}

/**
 * Whether the banker stopped so low that a tap was probably missed.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function looksCutShort(hand, rules) {
  const isExcused = endsEarly(hand, rules) || cardsOf(hand).includes(UNSEEN);
  const isLow = totalOf(hand.banker, rules) < LOWEST_LIKELY_STAND;
  return isLow && !isExcused && !isClosed(hand.banker, rules);
}

/**
 * The banker's open card, if the duel ended before his turn. He keeps it for his next hand.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function keptCard(hand, rules) {
  const isKept = rules.openCard && hand.banker.length === 1 && endsEarly(hand, rules);
  return isKept ? hand.banker[0] : undefined;
}

/**
 * The duel must not be over.
 * @param {Hand} hand
 * @param {string} card
 * @param {Rules} rules
 */
export function addCard(hand, card, rules) {
  if (hand.side === "player" && isClosed(hand.player, rules)) {
    hand.side = "banker";
  }
  const isTheOpenCard = rules.openCard && !cardsOf(hand).length;
  const cards = isTheOpenCard ? hand.banker : hand[hand.side];
  if (!isClosed(cards, rules)) {
    cards.push(card);
    hand.drawsOn = false;
  }
}

/**
 * The hand as it is kept. If the banker had to play and did not draw, his cards were missed.
 * @param {Hand} hand
 * @param {Rules} rules
 * @returns {Hand}
 */
export function finished(hand, rules) {
  const mine = hand.player.length > 0;
  const mayHaveEnded = endsEarly(hand, rules) || hand.player.includes(UNSEEN);
  const isMissed = mine && !mayHaveEnded && hand.banker.length < 2 && !hand.banker.includes(UNSEEN);
  const banker = isMissed ? [...hand.banker, UNSEEN] : [...hand.banker];
  return { ...hand, banker, mine, side: "banker", bet: mine ? hand.bet : "", drawsOn: false };
}
