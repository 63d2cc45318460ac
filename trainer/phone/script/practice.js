// Puts the puzzles, one after another.

/** @import { Frame, Level, Puzzle } from "phone/pack.js" */
import { language, signed, text } from "phone/data.js";
import { button, byId, element, openDialog } from "phone/dom.js";
import { pack, packed } from "phone/pack.js";
import { changeTheBook, inTurn, storage } from "phone/page.js";
import { answered, keyOf, nextLevel, ratingOf } from "phone/rating.js";
import { drawFrame, playFrames, stop } from "phone/stage.js";

const TO_READ_THE_TASK = 2000;

export function openPractice() {
  const { levels } = pack();
  const tallies = levels.filter(({ kind }) => kind === "tally");
  byId("practice").onclose = stop;
  drawRatings();
  drawFrame("", "7♠ Q♥ A♣");
  say(
    [element("p", "quiet", text("aboutPractice"))],
    [
      button(showTheGlide, text("seeTheGlide")),
      button(() => putNext(tallies), text("theTally")),
      button(() => putNext(levels), text("puzzles")),
    ],
  );
  openDialog("practice");
}

/**
 * @param {Node[]} lines
 * @param {Node[]} buttons
 * @param {boolean} [areNumbers]
 */
function say(lines, buttons, areNumbers = false) {
  byId("said").replaceChildren(...lines);
  byId("choices").replaceChildren(...buttons);
  byId("choices").classList.toggle("numbers", areNumbers);
}

/** @param {Record<string, number>} [before] By skill. */
function drawRatings(before = {}) {
  const ratings = Object.entries(pack().skills[language]).map(([skill, name]) => {
    const value = Math.round(ratingOf(storage.book.practice, skill).value);
    const change = value - (before[skill] ?? value);
    const moved = change ? ` (${change > 0 ? "+" : ""}${signed(change)})` : "";
    return element("span", "", `${name} ${value}${moved}`);
  });
  byId("ratings").replaceChildren(...ratings);
}

/** A glide that shows its signs plainly. */
async function showTheGlide() {
  const draws = pack().levels.find(({ kind }) => kind === "draw")?.puzzles ?? [];
  const glides = draws.filter(({ again }) => {
    return again.some(([, , , deck]) => deck?.held && deck.pose === "slide");
  });
  const glide = glides[Math.floor(Math.random() * glides.length)];
  say([element("p", "", text("aboutTheGlide"))], []);
  if (await playFrames(glide.again)) {
    const buttons = [button(showTheGlide, text("another")), button(openPractice, text("done"))];
    say([element("p", "", packed(glide.reasons[0]))], buttons);
  }
}

/**
 * @param {Level[]} levels
 * @param {Level} [last]
 */
async function putNext(levels, last) {
  const { practice } = storage.book;
  const chosen = nextLevel(practice, levels, last);
  const { level } = chosen;
  const puzzle = level.puzzles[(practice.seen[keyOf(level)] ?? 0) % level.puzzles.length];
  drawRatings();
  say(chosen.isBack ? [element("p", "quiet", text("onceMore"))] : [], []);
  /** @type {Frame[]} */
  const task = packed(level.task) ? [[TO_READ_THE_TASK, level.task, ""]] : [];
  if (!(await playFrames([...task, ...puzzle.frames]))) {
    return;
  }
  /** @param {number} place */
  const answer = (place) => {
    const isSolved = puzzle.right.includes(place);
    const before = { [level.skill]: Math.round(ratingOf(practice, level.skill).value) };
    changeTheBook((book) => {
      return { ...book, practice: answered(book.practice, chosen, isSolved, Date.now()) };
    });
    say([], []);
    inTurn(() => {
      drawRatings(before);
      explain(puzzle, isSolved, () => putNext(levels, level));
    });
  };
  const choices = labelsOf(puzzle).map((label, place) => button(() => answer(place), label));
  drawFrame(packed(puzzle.question));
  say([], choices, !Array.isArray(puzzle.choices[0]));
}

/** @param {Puzzle} puzzle */
function labelsOf({ choices }) {
  return choices.map((choice) => (Array.isArray(choice) ? packed(choice[0]) : signed(choice)));
}

/**
 * @param {Puzzle} puzzle
 * @param {boolean} isSolved
 * @param {() => void} goOn
 */
function explain(puzzle, isSolved, goOn) {
  const answer = puzzle.right.map((place) => labelsOf(puzzle)[place]).join(", ");
  const verdict = `${text(isSolved ? "right" : "wrong")} ${text("theAnswer", { answer })}`;
  const reasons = puzzle.reasons.map((reason) => element("p", "", packed(reason)));
  const again = button(async () => {
    say([], []);
    if (await playFrames(puzzle.again)) {
      explain(puzzle, isSolved, goOn);
    }
  }, text("seeItSlowly"));
  byId("stage").hidden = true;
  const buttons = [...(puzzle.again.length ? [again] : []), button(goOn, text("next"))];
  say([element("p", isSolved ? "strong good" : "strong bad", verdict), ...reasons], buttons);
}
