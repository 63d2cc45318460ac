// Plays a puzzle's frames: cards, and the deck from the side.

/** @import { DeckView, Frame } from "phone/pack.js" */
import { spelt } from "phone/data.js";
import { byId, element } from "phone/dom.js";
import { packed } from "phone/pack.js";

let showing = 0;

/** @param {string} card Such as `10♥`. */
function cardElement(card) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const colour = "♥♦".includes(suit) ? "card red" : "card";
  // The selector keeps a phone from drawing the suit as an emoji.
  return element("span", colour, element("b", "", spelt(rank)), `${suit}\ufe0e`);
}

/**
 * @param {string} caption
 * @param {string} [cards]
 * @param {DeckView} [deck]
 */
export function drawFrame(caption, cards = "", deck = undefined) {
  byId("stage").hidden = false;
  byId("caption").textContent = caption;
  byId("cards").replaceChildren(...cards.split(" ").filter(Boolean).map(cardElement));
  byId("deck").hidden = !deck;
  byId("deck").dataset.pose = deck?.pose ?? "";
  byId("deck").classList.toggle("laid-open", Boolean(deck?.bottom));
  byId("deck").classList.toggle("held", Boolean(deck?.held));
  const seen = deck?.bottom ?? deck?.flash;
  byId("bottom-face").replaceChildren(...(seen ? [cardElement(seen)] : []));
}

export function stop() {
  showing += 1;
}

/**
 * Resolves to false if something else has taken the stage meanwhile.
 * @param {Frame[]} frames
 */
export async function playFrames(frames) {
  stop();
  const own = showing;
  for (const [milliseconds, caption, cards, deck] of frames) {
    byId("deck").style.setProperty("--move", `${Math.min(0.7 * milliseconds, 700)}ms`);
    drawFrame(packed(caption), cards, deck);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (own !== showing) {
      return false;
    }
  }
  return true;
}
