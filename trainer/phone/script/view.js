// Draws the page. The user's text only ever goes into text nodes.

/** @import { Entry, Evening } from "./evening.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Standing } from "./signal.js" */
/** @import { EveningStore } from "./storage.js" */
import { spelt, text, UNSEEN } from "./data.js";
import {
  bankersIn,
  entriesToKeep,
  handsIn,
  nameKey,
  openHand,
  presentBanker,
  startTime,
  wouldBeginOwnHand,
} from "./evening.js";
import { cardsOf, isOver, looksCutShort, looksFinished, totalOf } from "./hand.js";
import { cardsOut, cardsText, fifthCard, handLine } from "./hand_log.js";
import { standingsIn } from "./signal.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no ${id}`);
  }
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/** @param {string} selector */
export function all(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * A button whose taps are told apart by these `data-` attributes.
 * @param {Record<string, string | number>} values
 * @param {...(string | Node)} children
 */
function button(values, ...children) {
  const made = element("button", "", ...children);
  Object.assign(made.dataset, values);
  return made;
}

export function drawLabels() {
  document.title = text("title");
  for (const label of all("[data-text]")) {
    label.textContent = text(label.dataset.text ?? "");
  }
  for (const key of all("[data-rank]")) {
    key.textContent = spelt(key.dataset.rank ?? "");
  }
  for (const section of all(".reference section")) {
    section.hidden = section.lang !== document.documentElement.lang;
  }
  find("new-name", HTMLInputElement).placeholder = text("newName");
  byId("new-name").setAttribute("aria-label", text("newName"));
  byId("amount").setAttribute("aria-label", text("bet"));
  byId("unseen").setAttribute("aria-label", text("unseen"));
}

/** @param {EveningStore} store */
export function drawPage(store) {
  const evening = store.current;
  const standings = standingsIn(store.evenings);
  drawTrouble(store);
  drawBanker(standings.get(nameKey(presentBanker(evening))));
  drawHand(evening);
  drawKeys(evening);
  drawLog(evening);
  byId("names").replaceChildren(...[...standings.values()].reverse().map(bankerButton));
  const played = store.evenings.filter((one) => handsIn(entriesToKeep(one)).length);
  byId("evening-list").replaceChildren(...played.reverse().map(eveningRow));
}

/** @param {Entry} entry */
export function entryText(entry) {
  if (entry.kind === "hand") {
    return entry.mine ? handLine(entry) : cardsText(entry.banker);
  }
  return entry.kind === "shuffle" ? spelt("shuffle") : `${spelt("banker")} ${entry.name}`;
}

/** @param {EveningStore} store */
function drawTrouble({ isRefused, hasDamage }) {
  for (const alert of all("[role=alert]")) {
    alert.hidden = !(isRefused || hasDamage);
    alert.textContent = text(isRefused ? "noStorage" : "damaged");
  }
}

/** @param {Standing} standing */
function signalOf({ signal, hands }) {
  const count = element("small", "", text("hisHands", { count: hands }));
  const shown = element("span", "", text(signal), count);
  shown.dataset.signal = signal;
  return shown;
}

/** @param {Standing | undefined} standing */
function drawBanker(standing) {
  byId("name").textContent = standing?.name ?? text("whoBanks");
  byId("signal").replaceChildren(...(standing ? [signalOf(standing)] : []));
  byId("signal").dataset.sums = standing?.sums.join(" ") ?? "";
}

/** @param {Standing} standing */
function bankerButton(standing) {
  const name = element("span", "name", standing.name);
  return button({ banker: standing.name }, name, signalOf(standing));
}

/** @param {Evening} evening */
function drawLog({ day, entries, correction, rules }) {
  const log = byId("log");
  const linesBefore = log.childElementCount;
  const scrolled = log.scrollTop;
  let hands = 0;
  const lines = entries.map((entry, place) => {
    hands += entry.kind === "hand" ? 1 : 0;
    const number = element("span", "number", entry.kind === "hand" ? `${hands}. ` : "");
    const line = button({ place }, number, entryText(entry));
    if (entry.kind === "hand" && looksCutShort(entry, rules)) {
      line.append(element("span", "warning", `  ${text("cutShort")}`));
    }
    line.classList.toggle("picked", place === correction?.place);
    return element("li", "", line);
  });
  log.replaceChildren(element("li", "quiet day", day), ...lines);
  const hasChangedLength = log.childElementCount !== linesBefore;
  log.scrollTop = hasChangedLength || !correction ? log.scrollHeight : scrolled;
  log.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
}

/** @param {Evening} evening */
function drawHand(evening) {
  const hand = openHand(evening);
  const wantsOpenCard = evening.rules.openCard && !cardsOf(hand).length;
  if (wantsOpenCard || !(hand.mine || hand.banker.length)) {
    const prompt = text(wantsOpenCard ? "openCardPrompt" : "prompt");
    byId("hand").replaceChildren(element("span", "quiet", prompt));
    return;
  }
  /** @param {Hand["side"]} side */
  const cards = (side) =>
    element("span", hand.side === side ? "active" : "", cardsText(hand[side]));
  const own = `${text("me")} ${hand.bet && `· ${hand.bet}`}`;
  const parts = hand.mine ? [element("span", "quiet", own), cards("player"), "|"] : [];
  parts.push(cards("banker"));
  const active = hand[hand.side];
  if (active.length && !active.includes(UNSEEN)) {
    parts.push(element("span", "quiet total", String(totalOf(active, evening.rules))));
  }
  const { rules, correction } = evening;
  if (!correction && looksFinished(hand, rules) && !isOver(hand, rules)) {
    parts.push(Object.assign(button({}, text("drawsOn")), { id: "draws-on" }));
  }
  const fifth = fifthInThisHand(evening);
  if (fifth) {
    parts.push(element("span", "warning", text("fifth", { card: spelt(fifth) })));
  }
  byId("hand").replaceChildren(...parts);
}

/**
 * A fifth card of a rank that the last hand has brought, in an evening whose shuffles are marked.
 * @param {Evening} evening
 */
function fifthInThisHand({ entries, hand, correction, rules }) {
  const lastMark = entries.map((entry) => entry.kind === "hand").lastIndexOf(false);
  const hands = handsIn(entries.slice(lastMark + 1));
  const marksShuffles = entries.some((entry) => entry.kind === "shuffle");
  const isCounted = marksShuffles && !correction && !fifthCard(cardsOut(hands, rules));
  return isCounted ? fifthCard(cardsOut([...hands, hand], rules)) : undefined;
}

/** @param {Evening} evening */
function drawKeys(evening) {
  const hand = openHand(evening);
  const isCorrecting = evening.correction !== null;
  const changeOfSide = hand.side === "player" ? "toTheBanker" : "toMe";
  byId("mine").textContent = text(wouldBeginOwnHand(evening) ? "myHand" : changeOfSide);
  byId("undo").textContent = text(isCorrecting ? "erase" : "undo");
  byId("bet").textContent = `${text("bet")} ${hand.mine ? hand.bet : evening.bet}`.trim();
  byId("done").textContent = text(isCorrecting ? "save" : "done");
  byId("done").classList.toggle("due", isCorrecting);
  byId("shuffle").hidden = isCorrecting;
  byId("cancel").hidden = !isCorrecting;
  find("banker", HTMLButtonElement).disabled = isCorrecting;
}

/** @param {Evening} evening */
function eveningRow(evening) {
  const entries = entriesToKeep(evening);
  const hands = text("hands", { count: handsIn(entries).length });
  const actions = [
    "copy",
    ...("share" in navigator ? ["share"] : []),
    "download",
    "open",
    "remove",
  ];
  return element(
    "div",
    "evening",
    element("p", "strong", `${evening.day} ${startTime(evening)} · ${hands}`),
    element("p", "quiet", [...new Set(bankersIn(entries))].join(", ")),
    element(
      "div",
      "row",
      ...actions.map((action) => button({ action, evening: evening.began }, text(action))),
    ),
  );
}
