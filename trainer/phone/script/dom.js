// Finding and making elements. The user's text only ever goes into text nodes.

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
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {() => void} action
 * @param {...(string | Node)} children
 */
export function button(action, ...children) {
  const made = element("button", "", ...children);
  made.setAttribute("type", "button");
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = find(id, HTMLDialogElement);
  if (!dialog.open) {
    dialog.showModal();
  }
}

/** @param {string} id */
export function closeDialog(id) {
  find(id, HTMLDialogElement).close();
}

const DOUBLE_TAP = { milliseconds: 400, pixels: 40 };

/**
 * A second tap on a dialog's button would press whatever has come to lie in its place, and so would
 * a second tap on a key that opens a dialog.
 */
export function ignoreDoubleTaps() {
  let last = { timeStamp: Number.NEGATIVE_INFINITY, clientX: 0, clientY: 0, wasInDialog: false };
  /** @param {MouseEvent} event */
  const check = (event) => {
    const { timeStamp, clientX, clientY, target, detail } = event;
    const isInDialog = target instanceof Element && target.closest("dialog") !== null;
    const isSoon = timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds;
    const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP.pixels;
    // A click that a key or the script has made has a `detail` of 0.
    if (detail && isSoon && isNear && (isInDialog || last.wasInDialog)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (detail) {
      last = { timeStamp, clientX, clientY, wasInDialog: isInDialog };
    }
  };
  document.addEventListener("click", check, { capture: true });
}
