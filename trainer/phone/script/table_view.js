// Draws the evening that is in view, and its keys.

/** @import { Book, Evening } from "phone/evening.js" */
/** @import { Side } from "phone/hand.js" */
/** @import { Standing } from "phone/signal.js" */
import { data, signed, spelt, text } from "phone/data.js";
import { byId, element, find } from "phone/dom.js";
import {
  BASE_RULES,
  dayOf,
  fifthInThisHand,
  isUnfinished,
  isUnsent,
  openHand,
  presentBanker,
  rulesOf,
} from "phone/evening.js";
import { cardsText, looksCutShort, looksFinished, nextSide, worthOf } from "phone/hand.js";
import { entryText } from "phone/lines.js";
import { nameKey } from "phone/names.js";
import { ownerKey } from "phone/playing.js";
import { hasTwoReadings, signalOf, standingsIn } from "phone/signal.js";
import { turnOf } from "phone/turns.js";

/**
 * @param {Book} book
 * @param {Evening} evening
 */
export function drawTable(book, evening) {
  const log = byId("log");
  const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 2;
  const isOld = evening.id !== book.tonight;
  byId("table").classList.toggle("looking", isOld && !isUnfinished(evening));
  byId("old").hidden = !isOld;
  byId("old-day").textContent = text("looking", { day: dayOf(evening) });
  drawReminder(book, isOld);
  drawBanker(book, evening);
  drawTurn(evening);
  drawHand(evening);
  drawKeys(evening);
  drawLog(evening, wasAtEnd);
}

/**
 * @param {Book} book
 * @param {boolean} isOld
 */
function drawReminder({ evenings, tonight }, isOld) {
  const unsent = evenings.filter(isUnsent);
  const count = unsent.filter(({ id }) => id !== tonight).length;
  const isPlaying = evenings.some((one) => one.id === tonight && presentBanker(one));
  byId("reminder").hidden = !count || isPlaying || isOld;
  byId("reminder").textContent = text("reminder", { count });
  byId("to-evenings").classList.toggle("unsent", unsent.length > 0);
}

/** @param {Standing} standing */
export function signalElement(standing) {
  const values = { tally: signed(standing.tally), count: standing.hands };
  const signal = signalOf(standing);
  const shown = element("span", "", text(signal), element("small", "", text("tallyLine", values)));
  shown.dataset.signal = signal;
  return shown;
}

/** @param {Standing} standing */
export function readingOf(standing) {
  if (hasTwoReadings(standing)) {
    return text("twoReadings");
  }
  return signalOf(standing) === "unclear" ? text("hangsOnMissed") : "";
}

/**
 * @param {Book} book
 * @param {Evening} evening
 */
function drawBanker(book, evening) {
  const name = presentBanker(evening);
  const standing = standingsIn(book.evenings).get(nameKey(name));
  byId("name").textContent = name || text("whoBanks");
  byId("banker").classList.toggle("due", !name);
  byId("signal").replaceChildren(...(standing ? [signalElement(standing)] : []));
  byId("reading").textContent = standing ? readingOf(standing) : "";
  find("banker", HTMLButtonElement).disabled = evening.correction !== null;
}

/** @param {Evening} evening */
function drawTurn(evening) {
  const hand = openHand(evening);
  const turn = evening.correction ? null : turnOf(evening);
  const seats = Array.from({ length: turn?.players ?? 0 }, (_none, before) => {
    const place = before + 1;
    const label = place === turn?.ownPlace ? text("me") : String(place);
    return element("span", place === turn?.place ? "seat due" : "seat", label);
  });
  byId("seats").replaceChildren(...(turn ? seats : [text("followTurns")]));
  byId("seats").hidden = evening.correction !== null;

  const another = turn && !turn.isMine ? text("playerNumber", { place: turn.place }) : "";
  const whose = hand.mine ? text("yourHand") : another || text("anothersHand");
  const next = { open: "nextOpen", player: "nextPlayer", banker: "nextBanker", none: "nextNone" };
  byId("whose").textContent = evening.correction ? text("correcting") : whose;
  byId("next").textContent = text(next[nextSide(hand, rulesOf(evening)) ?? "none"]);
}

/** @param {Evening} evening */
function drawHand(evening) {
  const hand = openHand(evening);
  const rules = rulesOf(evening);
  const next = nextSide(hand, rules);
  for (const side of /** @type {Side[]} */ (["player", "banker"])) {
    const cards = element("span", "cards", cardsText(hand[side]));
    const owner = side === "banker" ? "theBanker" : hand.mine ? "me" : "thePlayer";
    const label = [text(owner), worthOf(hand[side], rules)].filter(Boolean).join(" · ");
    byId(`${side}-side`).replaceChildren(element("small", "", label), cards);
    byId(`${side}-side`).classList.toggle("active", side === (next === "open" ? "banker" : next));
  }
  byId("player-side").hidden = !(hand.mine || hand.player.length);
  const fifth = fifthInThisHand(evening);
  byId("fifth").textContent = fifth ? text("fifth", { card: spelt(fifth) }) : "";
}

/** @param {Evening} evening */
function drawKeys(evening) {
  const hand = openHand(evening);
  const isCorrecting = evening.correction !== null;
  byId("mine").textContent = ownerKey(evening).label;
  byId("undo").textContent = text(isCorrecting ? "erase" : "undo");
  byId("bet").textContent = `${text("bet")} ${hand.mine ? hand.bet : evening.bet}`.trim();
  byId("done").textContent = text(isCorrecting ? "save" : "done");
  byId("done").classList.toggle("due", isCorrecting || looksFinished(hand, rulesOf(evening)));
  byId("shuffle").hidden = isCorrecting;
  byId("cancel").hidden = !isCorrecting;
  find("missed", HTMLButtonElement).disabled = isCorrecting;
}

/** What the list last followed. */
let followed = "";

/**
 * The list goes to its end when the game goes on or the phone is turned, and
 * otherwise stays where it is.
 * @param {Evening} evening
 * @param {boolean} wasAtEnd
 */
function drawLog({ id, entries, correction, hand }, wasAtEnd) {
  const log = byId("log");
  const scrolled = log.scrollTop;
  let rules = data.variants[BASE_RULES];
  let hands = 0;
  const lines = entries.flatMap((entry, place) => {
    rules = entry.kind === "rules" ? data.variants[entry.line] : rules;
    hands += entry.kind === "hand" ? 1 : 0;
    const number = element("span", "number", entry.kind === "hand" ? `${hands}. ` : "");
    const line = element("button", entry.kind, number, entryText(entry, rules));
    line.dataset.place = String(place);
    if (entry.kind === "hand" && looksCutShort(entry, rules)) {
      line.append(element("span", "warning", `  ${text("cutShort")}`));
    }
    line.classList.toggle("due", place === correction?.place);
    return entry.kind === "other" && entry.isHidden ? [] : [element("li", "", line)];
  });
  log.replaceChildren(...lines);
  const present = JSON.stringify([id, hand.player, hand.banker, innerWidth]);
  log.scrollTop = wasAtEnd || present !== followed ? log.scrollHeight : scrolled;
  followed = present;
  log.querySelector(".due")?.scrollIntoView({ block: "nearest" });
}
