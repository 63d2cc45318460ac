// What the rules say of one hand. They are tables, which sdvig has written.

/** @import { HandState, Variants } from "phone/data.js" */
import { data, language, spelt, UNSEEN } from "phone/data.js";

/**
 * @typedef {"player" | "banker"} Side
 *
 * @typedef {object} Hand One with no cards was missed.
 * @property {"hand"} kind
 * @property {string[]} player
 * @property {string[]} banker
 * @property {boolean} mine
 * @property {string} bet Empty if it is not known.
 * @property {boolean} [isRestored] It came from a file, which says what shuffles there were.
 * @property {string} [line] Its line in that file, if that holds more than the page can show.
 *
 * @typedef {Hand & {side: Side}} OpenHand The side is the one that the user has chosen.
 */

/** @returns {Hand} */
export function missedHand() {
  return { kind: "hand", player: [], banker: [], mine: false, bet: "" };
}

/** @returns {OpenHand} */
export function newHand() {
  return { ...missedHand(), side: "banker" };
}

/**
 * @param {Hand} hand
 * @returns {Hand}
 */
export function copyOf({ player, banker, mine, bet }) {
  return { kind: "hand", player: [...player], banker: [...banker], mine, bet: mine ? bet : "" };
}

/** @param {Hand} hand */
export function cardsOf(hand) {
  return [...hand.player, ...hand.banker];
}

/** @param {string[]} cards */
export function cardsText(cards) {
  return cards.map(spelt).join(" ");
}

/**
 * Undefined if a card was not seen, or came against the rules.
 * @param {string[]} cards
 * @param {Variants} rules
 */
export function stateOf(cards, rules) {
  const states = data.hands[rules.hands];
  /** @type {HandState | undefined} */
  let state = states[0];
  for (const card of cards) {
    state = state && states[state.next[data.ranks.indexOf(card)]];
  }
  return state;
}

/**
 * @param {string[]} cards
 * @param {Variants} rules
 */
export function worthOf(cards, rules) {
  return (cards.length && stateOf(cards, rules)?.worth[language]) || "";
}

/**
 * @param {string[]} cards
 * @param {Variants} rules
 */
function mayDraw(cards, rules) {
  const state = stateOf(cards, rules);
  return state ? state.next.length > 0 : cards.length < rules.mostCards;
}

/**
 * Whether the player's cards end the duel before the banker's turn.
 * @param {Hand} hand
 * @param {Variants} rules
 */
export function endsEarly(hand, rules) {
  return stateOf(hand.player, rules)?.endsDuel ?? false;
}

/**
 * Whether nobody has played: it has no card, or only the banker's open one.
 * @param {Hand} hand
 * @param {Variants} rules
 */
export function isBlank(hand, rules) {
  return !hand.player.length && hand.banker.length <= (rules.openCard ? 1 : 0);
}

/** @param {Hand} hand */
export function bankerHasPlayed(hand) {
  return hand.banker.length > 1;
}

/**
 * Where the next card goes. Null if the rules allow none.
 * @param {OpenHand} hand
 * @param {Variants} rules
 * @returns {Side | "open" | null}
 */
export function nextSide(hand, rules) {
  if (endsEarly(hand, rules)) {
    return null;
  }
  if (rules.openCard && !cardsOf(hand).length) {
    return "open";
  }
  if (hand.side === "player" && mayDraw(hand.player, rules)) {
    return "player";
  }
  return mayDraw(hand.banker, rules) ? "banker" : null;
}

/**
 * Whether the duel is over, or the banker has a total that he would stand on.
 * @param {OpenHand} hand
 * @param {Variants} rules
 */
export function looksFinished(hand, rules) {
  const side = nextSide(hand, rules);
  return side === null || (side === "banker" && Boolean(stateOf(hand.banker, rules)?.stands));
}

/**
 * Whether the banker stopped so low that a tap was probably missed.
 * @param {Hand} hand
 * @param {Variants} rules
 */
export function looksCutShort(hand, rules) {
  return bankerHasPlayed(hand) && Boolean(stateOf(hand.banker, rules)?.isLow);
}

/**
 * The banker's open card, if the duel ended before his turn. He keeps it for his next hand.
 * @param {Hand} hand
 * @param {Variants} rules
 */
export function keptCard(hand, rules) {
  return rules.openCard && hand.banker.length === 1 && hand.player.length ? hand.banker[0] : "";
}

/**
 * A rank that these hands hold more often than a deck does.
 * @param {Hand[]} hands
 * @param {Variants} rules
 */
export function fifthCard(hands, rules) {
  const out = hands.flatMap((hand) => (keptCard(hand, rules) ? hand.player : cardsOf(hand)));
  const seen = out.filter((card) => card !== UNSEEN);
  return seen.find((card) => seen.filter((other) => other === card).length > data.copies);
}
