// Draws the list of evenings.

/** @import { Book, Evening } from "phone/evening.js" */
import { text } from "phone/data.js";
import { button, byId, element } from "phone/dom.js";
import { dayOf, isEmpty, isUnsent, ofKind } from "phone/evening.js";

/**
 * @param {Book} book
 * @param {Record<string, (id: string) => void>} actions By the name of their labels.
 */
export function drawEvenings(book, actions) {
  const played = book.evenings.filter((evening) => !isEmpty(evening));
  byId("back-up").hidden = !played.length;
  byId("evening-list").replaceChildren(...played.reverse().map((one) => rowOf(one, actions)));
}

/**
 * @param {Evening} evening
 * @param {Record<string, (id: string) => void>} actions
 */
function rowOf(evening, actions) {
  const hands = text("hands", { count: ofKind(evening.entries, "hand").length });
  const names = new Set(ofKind(evening.entries, "banker").map(({ name }) => name));
  const unsent = evening.sent ? "changedSince" : "notSent";
  const buttons = Object.entries(actions).map(([name, action]) => {
    return button(() => action(evening.id), text(name));
  });
  return element(
    "div",
    "evening",
    element("p", "strong", `${dayOf(evening)} · ${hands}`),
    element("p", "quiet", [...names].filter(Boolean).join(", ")),
    isUnsent(evening) ? element("p", "warning", text(unsent)) : element("p", "quiet", text("sent")),
    element("div", "row", ...buttons),
  );
}
