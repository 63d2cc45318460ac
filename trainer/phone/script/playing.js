// The moves of the keys. A hand ends only when the user says so.

/** @import { Evening } from "phone/evening.js" */
/** @import { Side } from "phone/hand.js" */
/** @import { Move } from "phone/state.js" */
import { spelt, text, UNSEEN } from "phone/data.js";
import { fifthInThisHand, openHand, rulesOf } from "phone/evening.js";
import {
  bankerHasPlayed,
  cardsOf,
  copyOf,
  endsEarly,
  isBlank,
  looksFinished,
  newHand,
  nextSide,
} from "phone/hand.js";
import { handText } from "phone/lines.js";
import { beginOwnHand, notMyTurn, ownTurnAnswers } from "phone/seating.js";
import { turnOf } from "phone/turns.js";
import { undo } from "phone/undo.js";

const THROWN_IN = [UNSEEN, UNSEEN, UNSEEN];

/**
 * @param {string} card
 * @returns {Move}
 */
export function tapCard(card) {
  /** @type {Move} */
  const take = (evening) => {
    const hand = openHand(evening);
    hand[nextSide(hand, rulesOf(evening)) === "player" ? "player" : "banker"].push(card);
  };
  return (evening) => {
    const hand = openHand(evening);
    const rules = rulesOf(evening);
    const isOver = nextSide(hand, rules) === null;
    if (evening.correction) {
      return isOver ? { text: text("eraseFirst"), answers: [] } : [take];
    }
    if (!looksFinished(hand, rules)) {
      return [take];
    }
    const answers = [{ label: text("beginsNext"), moves: [done, tapCard(card)] }];
    if (!isOver) {
      answers.unshift({ label: text("drewIt"), moves: [take] });
    }
    const values = { hand: handText(hand, rules), card: spelt(card) };
    return { text: text("whoseCard", values), answers };
  };
}

/** @type {Move} */
export function done(evening) {
  const hand = openHand(evening);
  const rules = rulesOf(evening);
  if (!cardsOf(hand).length) {
    return evening.correction ? [keep] : undefined;
  }
  if (bankerHasPlayed(hand) || endsEarly(hand, rules)) {
    return [keepInTurn];
  }
  const answers = [{ label: text("missedHisCards"), moves: [addUnseenDraw, keepInTurn] }];
  if (hand.player.includes(UNSEEN) || (!hand.mine && isBlank(hand, rules))) {
    answers.unshift({ label: text("didNotDraw"), moves: [throwIn, keepInTurn] });
  }
  return { text: text("hasNotPlayed", { hand: handText(hand, rules) }), answers };
}

/** @type {Move} */
function addUnseenDraw(evening) {
  const { banker } = openHand(evening);
  banker.push(...(banker.length ? [UNSEEN] : [UNSEEN, UNSEEN]));
}

/** @type {Move} */
function throwIn(evening) {
  const hand = openHand(evening);
  hand.player = hand.player.length ? hand.player : [...THROWN_IN];
}

/** @type {Move} */
function keepInTurn(evening) {
  if (evening.correction || evening.hand.mine || !turnOf(evening)?.isMine) {
    return [keep];
  }
  /** @type {Move} */
  const markAsMine = ({ hand, bet }) => void Object.assign(hand, { mine: true, bet });
  const answers = [{ label: text("yes"), moves: [markAsMine] }, ...ownTurnAnswers()];
  return {
    text: text("isItYours"),
    answers: answers.map(({ label, moves }) => ({ label, moves: [...moves, keep] })),
  };
}

/** @type {Move} */
function keep(evening) {
  const { correction, entries } = evening;
  const hand = copyOf(openHand(evening));
  if (!correction) {
    entries.push(hand);
    evening.hand = newHand();
    return;
  }
  // A hand whose cards were all erased still took its turn.
  const kept = cardsOf(hand).length ? hand : copyOf(newHand());
  entries.splice(correction.place, correction.isNew ? 0 : 1, kept);
  evening.correction = null;
}

/**
 * The player bust or made 21, and his cards were not seen.
 * @type {Move}
 */
export function noDraw(evening) {
  if (!isBlank(openHand(evening), rulesOf(evening))) {
    return evening.correction ? { text: text("eraseFirst"), answers: [] } : [done, noDraw];
  }
  openHand(evening).player = [...THROWN_IN];
  if (!evening.correction && turnOf(evening)) {
    // At the user's own turn, he is asked whether it was his.
    evening.hand.mine = false;
  }
  return [keepInTurn];
}

/**
 * The key that says whose cards come next.
 * @param {Evening} evening
 * @returns {{label: string, moves: Move[]}}
 */
export function ownerKey(evening) {
  const hand = openHand(evening);
  const rules = rulesOf(evening);
  if (hand.mine && hand.player.length && nextSide(hand, rules) === "player") {
    return { label: text("hisCards"), moves: [pickSide("banker")] };
  }
  if (evening.correction) {
    return { label: text(hand.mine ? "notMine" : "myHand"), moves: [switchOwner] };
  }
  if (!isBlank(hand, rules)) {
    return { label: text("myHand"), moves: [done, beginOwnHand] };
  }
  return hand.mine
    ? { label: text("notMine"), moves: [notMyTurn] }
    : { label: text("myHand"), moves: [beginOwnHand] };
}

/** @type {Move} */
function switchOwner(evening) {
  const hand = openHand(evening);
  const mine = !hand.mine;
  Object.assign(hand, { mine, side: mine ? "player" : "banker", bet: mine ? evening.bet : "" });
}

/**
 * @param {Side} side
 * @returns {Move}
 */
export function pickSide(side) {
  return (evening) => {
    openHand(evening).side = side;
  };
}

/** @type {Move} */
export function shuffle(evening) {
  /** @type {Move} */
  const mark = ({ entries }) => {
    if (entries.at(-1)?.kind !== "shuffle") {
      entries.push({ kind: "shuffle" });
    }
  };
  const rules = rulesOf(evening);
  if (isBlank(evening.hand, rules) || fifthInThisHand(evening)) {
    return [mark];
  }
  const answers = [
    { label: text("beforeThisHand"), moves: [mark] },
    { label: text("afterThisHand"), moves: [done, mark] },
  ];
  return { text: text("whenShuffled", { hand: handText(evening.hand, rules) }), answers };
}

/**
 * A player bets once he has seen his first card. Later the user is asked which hand he means.
 * @type {Move}
 */
export function askForBet(evening) {
  const hand = openHand(evening);
  /**
   * @param {boolean} thisHand
   * @param {boolean} laterHands
   * @returns {(typed: string) => Move[]}
   */
  const setting = (thisHand, laterHands) => (typed) => [
    (draft) => {
      const bet = typed.trim().replace(",", ".");
      draft.bet = laterHands ? bet : draft.bet;
      openHand(draft).bet = thisHand && hand.mine ? bet : hand.bet;
    },
  ];
  const isUnderWay = hand.mine && (hand.player.length > 1 || bankerHasPlayed(hand));
  let answers = [{ label: text("save"), moves: setting(true, !evening.correction) }];
  if (isUnderWay && !evening.correction) {
    answers = [
      { label: text("forNextHand"), moves: setting(false, true) },
      { label: text("forThisHand"), moves: setting(true, true) },
    ];
  }
  const value = hand.mine ? hand.bet : evening.bet;
  return { text: text("betRule"), field: { kind: "bet", value }, answers };
}

/**
 * In a hand that is being corrected, it erases a card.
 * @type {Move}
 */
export function takeBack(evening) {
  const hand = evening.correction?.hand;
  if (!hand) {
    return [undo];
  }
  if (hand.side === "banker" && !hand.banker.length && hand.player.length) {
    hand.side = "player";
  }
  (hand[hand.side].length ? hand[hand.side] : hand.banker).pop();
  return undefined;
}

/** @type {Move} */
export function cancelCorrection(evening) {
  evening.correction = null;
}
