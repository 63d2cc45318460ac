// Puts a question of the state to the user.

/** @import { Book } from "phone/evening.js" */
/** @import { Answer, Move, Question } from "phone/state.js" */
import { text } from "phone/data.js";
import { button, byId, closeDialog, element, find, openDialog } from "phone/dom.js";
import { nameKey } from "phone/names.js";
import { newStanding, standingsIn } from "phone/signal.js";
import { readingOf, signalElement } from "phone/table_view.js";

const FIELDS = {
  name: { type: "text", inputMode: "text", pattern: ".*", required: true },
  bet: {
    type: "text",
    inputMode: "decimal",
    pattern: " *([0-9]{1,12}([.,][0-9]{1,2})?)? *",
    required: false,
  },
  date: { type: "date", inputMode: "text", max: "9999-12-31", required: true },
};

/**
 * @param {Question} question
 * @param {Book} book
 * @param {(moves: Move[]) => void} take
 */
export function ask(question, book, take) {
  const input = find("typed", HTMLInputElement);
  /** @param {Answer} answer */
  const give = ({ moves }) => {
    if (Array.isArray(moves) || input.reportValidity()) {
      closeDialog("question");
      take(Array.isArray(moves) ? moves : moves(input.value));
    }
  };
  /** @param {Answer} answer */
  const buttonFor = (answer) => button(() => give(answer), ...labelOf(answer, book));
  const typing = question.answers.filter(({ moves }) => !Array.isArray(moves));
  const others = question.answers.filter(({ moves }) => Array.isArray(moves));
  byId("asked").textContent = question.text;
  byId("answers").replaceChildren(...others.map(buttonFor));
  byId("answers").classList.toggle("row", Boolean(question.isRow));
  byId("typed-answers").replaceChildren(...typing.map(buttonFor));
  byId("field").hidden = !question.field;
  byId("field").onsubmit = (event) => {
    event.preventDefault();
    give(typing[0]);
  };
  openDialog("question");
  byId("asked").focus();
  if (question.field) {
    const { kind, value } = question.field;
    Object.assign(input, FIELDS[kind], { placeholder: kind === "name" ? text("newName") : "" });
    input.value = value;
    if (!others.length) {
      input.focus();
      input.select();
    }
  }
}

/**
 * @param {Answer} answer
 * @param {Book} book
 */
function labelOf({ label, isBanker }, book) {
  if (!isBanker) {
    return [label];
  }
  const standing = standingsIn(book.evenings).get(nameKey(label)) ?? newStanding();
  const name = element("span", "name", label);
  return [name, signalElement(standing), element("span", "warning", readingOf(standing))];
}
