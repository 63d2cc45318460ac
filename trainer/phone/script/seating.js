// The moves that follow the turns, and ask when they do not add up.

/** @import { Answer, Move, Question } from "phone/state.js" */
import { data, text } from "phone/data.js";
import { missedHand } from "phone/hand.js";
import { around, turnOf } from "phone/turns.js";

/**
 * Duels that were not written, and came before the open hand.
 * @param {number} hands
 * @returns {Move}
 */
export function miss(hands) {
  return ({ entries }) => void entries.push(...Array.from({ length: hands }, missedHand));
}

/**
 * @param {number} place
 * @returns {Move}
 */
function sitAt(place) {
  return (evening) => {
    evening.seat = { place, banks: turnOf(evening)?.banks ?? 0 };
  };
}

/** @type {Move} */
export function beginOwnHand(evening) {
  const turn = turnOf(evening);
  if (!turn) {
    Object.assign(evening.hand, { mine: true, side: "player" });
    return;
  }
  const { place, ownPlace, players } = turn;
  if (turn.isMine || !ownPlace) {
    return [sitAt(place)];
  }
  const hands = around(ownPlace - place, players);
  const answers = [
    { label: text("markAsMissed"), moves: [miss(hands)] },
    { label: text("sitHere"), moves: [sitAt(place)] },
  ];
  return { text: text("outOfTurn", { place, own: ownPlace, count: hands }), answers };
}

export function ownTurnAnswers() {
  return [
    { label: text("missedMyOwn"), moves: [miss(1)] },
    { label: text("sitElsewhere"), moves: [sitAt(0)] },
  ];
}

/** @type {Move} */
export function notMyTurn(evening) {
  if (turnOf(evening)) {
    return { text: text("isItYours"), answers: ownTurnAnswers() };
  }
  Object.assign(evening.hand, { mine: false, side: "banker" });
  return undefined;
}

/** @type {Move} */
export function endTheRound(evening) {
  const turn = turnOf(evening);
  if (!turn || turn.place === 1) {
    return undefined;
  }
  const hands = turn.players - turn.place + 1;
  const answers = [
    { label: text("markAsMissed"), moves: [miss(hands)] },
    { label: text("endedEarly"), moves: [] },
  ];
  return { text: text("roundNotOver", { count: hands }), answers };
}

/**
 * @param {string} name The question's.
 * @param {number} most
 * @param {(number: number) => Move} take
 * @param {Answer[]} [others]
 * @returns {Question}
 */
function numbered(name, most, take, others = []) {
  const numbers = Array.from({ length: most }, (_none, place) => place + 1);
  const answers = numbers.map((number) => ({ label: String(number), moves: [take(number)] }));
  return { text: text(name), answers: [...answers, ...others], isRow: true };
}

/** @type {Move} */
export function askForTheTable(evening) {
  const stop = { label: text("noTurns"), moves: turnOf(evening) ? [begin(0, 0, 1)] : [] };
  return numbered("howMany", data.mostPlayers, askForTheSeat, [stop]);
}

/**
 * @param {number} players
 * @returns {Move}
 */
function askForTheSeat(players) {
  const watching = { label: text("onlyWatch"), moves: [askForTheTurn(players, 0)] };
  return () => numbered("whereSit", players, (own) => askForTheTurn(players, own), [watching]);
}

/**
 * @param {number} players
 * @param {number} own
 * @returns {Move}
 */
function askForTheTurn(players, own) {
  return ({ entries }) => {
    const last = entries.filter(({ kind }) => kind === "hand" || kind === "banker").at(-1);
    if (last?.kind === "hand" && players > 1) {
      return numbered("whoIsNext", players, (place) => begin(players, own, place));
    }
    return [begin(players, own, 1)];
  };
}

/**
 * @param {number} count
 * @param {number} own
 * @param {number} place
 * @returns {Move}
 */
function begin(count, own, place) {
  return (evening) => {
    if (evening.entries.at(-1)?.kind === "players") {
      evening.entries.pop();
    }
    evening.entries.push({ kind: "players", count, before: place - 1 });
    evening.seat = { place: own, banks: 0 };
  };
}
