// The two ratings, and which puzzle comes next, as in trainer/puzzles/ and trainer/progress/glicko.py.

/** @import { Level } from "phone/pack.js" */
import { pack } from "phone/pack.js";

/**
 * @typedef {{value: number, deviation: number, volatility: number, at?: number}} Rating
 *
 * @typedef {object} Practice
 * @property {Record<string, Rating>} ratings By skill.
 * @property {Record<string, number>} seen By level: how many of its puzzles have been answered.
 * @property {string[]} missed The levels that are to come back.
 * @property {number} wait The puzzles still to come before one does.
 */

const SCALE = 400 / Math.LN10;
const DAY = 24 * 60 * 60 * 1000;
const TOLERANCE = 1e-6;

/** @param {Level} level */
export function keyOf({ kind, difficulty }) {
  return `${kind} ${difficulty}`;
}

/**
 * @param {Practice} practice
 * @param {string} skill
 */
export function ratingOf(practice, skill) {
  return practice.ratings[skill] ?? pack().start;
}

/**
 * By Glicko-2. Each puzzle is a period of its own, and so is each day without one.
 * @param {Rating} rating
 * @param {number} difficulty
 * @param {boolean} isSolved
 * @param {number} now
 * @returns {Rating}
 */
export function rated(rating, difficulty, isSolved, now) {
  const days = Math.floor(Math.max(now - (rating.at ?? now), 0) / DAY);
  const rested = (rating.deviation / SCALE) ** 2 + days * rating.volatility ** 2;
  const before = Math.min(rested, (pack().start.deviation / SCALE) ** 2);
  const weight = 1 / Math.sqrt(1 + 3 * (pack().puzzleDeviation / SCALE / Math.PI) ** 2);
  const expected = 1 / (1 + Math.exp((weight * (difficulty - rating.value)) / SCALE));
  const information = weight ** 2 * expected * (1 - expected);
  const surprise = weight * (Number(isSolved) - expected);
  const volatility = nextVolatility(rating, before + 1 / information, surprise / information);
  const variance = 1 / (1 / (before + volatility ** 2) + information);
  const value = rating.value + SCALE * variance * surprise;
  return { value, deviation: SCALE * Math.sqrt(variance), volatility, at: now };
}

/**
 * By bisection, on the logarithm of its square.
 * @param {Rating} rating
 * @param {number} variance
 * @param {number} improvement
 */
function nextVolatility({ volatility }, variance, improvement) {
  const start = Math.log(volatility ** 2);
  let [low, high] = [start - 1, start + 1];
  while (high - low > TOLERANCE) {
    const middle = (low + high) / 2;
    const total = variance + Math.exp(middle);
    const gain = (Math.exp(middle) * (improvement ** 2 - total)) / (2 * total ** 2);
    [low, high] = gain > (middle - start) / pack().tau ** 2 ? [middle, high] : [low, middle];
  }
  return Math.exp(low / 2);
}

/**
 * One that was missed, if it is due, and otherwise one that he should solve 3 times in 4.
 * @param {Practice} practice
 * @param {Level[]} levels Those on offer.
 * @param {Level | undefined} last
 * @returns {{level: Level, isBack: boolean}}
 */
export function nextLevel(practice, levels, last) {
  const due = levels.find((level) => keyOf(level) === practice.missed[0]);
  if (due && practice.wait <= 0) {
    return { level: due, isBack: true };
  }
  const others = levels.filter(({ skill }) => skill !== last?.skill);
  const scored = (others.length ? others : levels).map((level) => {
    const aim = ratingOf(practice, level.skill).value - pack().easierBy;
    const gumbel = -Math.log(-Math.log(Math.random()));
    return { level, score: gumbel - ((level.difficulty - aim) / pack().spread) ** 2 / 2 };
  });
  const { level } = scored.reduce((best, one) => (one.score > best.score ? one : best));
  return { level, isBack: false };
}

/**
 * @param {Practice} practice
 * @param {{level: Level, isBack: boolean}} chosen
 * @param {boolean} isSolved
 * @param {number} now
 * @returns {Practice}
 */
export function answered(practice, { level, isBack }, isSolved, now) {
  const key = keyOf(level);
  const rating = rated(ratingOf(practice, level.skill), level.difficulty, isSolved, now);
  const onOffer = new Set(pack().levels.map(keyOf));
  const missed = practice.missed.slice(isBack ? 1 : 0).filter((one) => onOffer.has(one));
  const waitsAnew = isBack || !missed.length;
  if (!(isSolved || isBack || missed.includes(key))) {
    missed.push(key);
  }
  return {
    ratings: { ...practice.ratings, [level.skill]: rating },
    seen: { ...practice.seen, [key]: (practice.seen[key] ?? 0) + 1 },
    missed,
    wait: waitsAnew ? pack().returnsAfter - 1 : practice.wait - 1,
  };
}
