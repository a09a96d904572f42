/** @import { Child } from "./dom.js" */
import { button, h, iconButton } from "./dom.js";
import { t } from "./text.js";

/** @typedef {{element: HTMLElement, close(): void}} Overlay */

const MARGIN = 8;
const FIRST_CONTROL = "input, select, textarea, button";

/**
 * Float content beside `anchor` until Escape or a click outside it. It lives outside whatever opened it, so no
 * redraw can touch what is typed in it.
 * @param {HTMLElement} anchor
 * @param {string} title
 * @param {...Child} content
 * @returns {Overlay}
 */
export function popup(anchor, title, ...content) {
  const page = anchor.ownerDocument;
  const props = { class: "hc-root hc-popup", popover: "auto", role: "dialog", "aria-label": title };
  const element = h("div", props, h("p", "hc-popup-title", title), ...content);
  const close = () => {
    if (element.contains(page.activeElement)) anchor.focus({ preventScroll: true });
    anchor.removeEventListener("click", closeInstead, true);
    element.remove();
  };
  const closeInstead = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    close();
  };
  anchor.addEventListener("click", closeInstead, true);
  element.addEventListener("toggle", (event) => event.newState === "closed" && close());
  element.addEventListener("keydown", (event) => steer(event, element));
  (anchor.closest("dialog") ?? page.body).append(element);
  element.showPopover();
  place(element, anchor.getBoundingClientRect());
  focusFirst(element);
  return { element, close };
}

/**
 * A popup list. It closes after the choice has run, so a chosen entry may open another popup at `anchor`.
 * @param {HTMLElement} anchor
 * @param {string} title
 * @param {{label: string, choose(): unknown}[]} entries
 */
export function pickOne(anchor, title, entries) {
  const buttons = entries.map(({ label, choose }) =>
    button(label, () => {
      list.close();
      choose();
    }),
  );
  const list = popup(anchor, title, h("div", "hc-menu", buttons));
}

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {Overlay} Its element fires `close`.
 */
export function dialog(title, ...content) {
  /** @type {() => void} */
  const close = () => element.close();
  const body = h("div", "hc-dialog-body", ...content);
  const head = h("header", "hc-dialog-head", h("h2", "hc-dialog-title", title), iconButton("close", t("Close"), close));
  const element = h("dialog", { class: "hc-root hc-dialog", "aria-label": title }, head, body);
  element.addEventListener("close", () => element.remove());
  // A host's own shortcuts must not fire from inside.
  element.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(element);
  element.showModal();
  focusFirst(body);
  return { element, close };
}

/** @param {Element} parent */
export function focusFirst(parent) {
  const control = /** @type {HTMLElement | null} */ (parent.querySelector(FIRST_CONTROL));
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/**
 * Below the anchor, or above it where there is more room.
 * @param {HTMLElement} element
 * @param {DOMRect} anchor
 */
function place(element, anchor) {
  const { clientWidth, clientHeight } = element.ownerDocument.documentElement;
  const { offsetWidth: width, offsetHeight: height } = element;
  const fitsBelow = anchor.bottom + height + 2 * MARGIN <= clientHeight;
  const top = fitsBelow ? anchor.bottom + MARGIN / 2 : anchor.top - height - MARGIN / 2;
  element.style.left = `${Math.max(MARGIN, Math.min(anchor.left, clientWidth - width - MARGIN))}px`;
  element.style.top = `${Math.max(MARGIN, top)}px`;
}

/**
 * Arrow keys walk a menu.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} element
 */
function steer(event, element) {
  event.stopPropagation();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const entries = [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(".hc-menu button"))];
  if (!step || !entries.length) return;
  event.preventDefault();
  const at = entries.findIndex((entry) => entry === event.target);
  entries.at((at + step) % entries.length)?.focus();
}

/**
 * Put text on the clipboard. A page served over plain HTTP has none, so there it is shown, selected.
 * @param {HTMLElement} anchor A button, which says for a moment that it has copied.
 * @param {string} text
 */
export async function copyText(anchor, text) {
  try {
    await navigator.clipboard.writeText(text);
    anchor.dataset.hcDone = t("Copied");
    setTimeout(() => delete anchor.dataset.hcDone, 2000);
  } catch {
    const area = h("textarea", { class: "hc-input", readonly: true, rows: 5, "aria-label": t("CopyByHand") }, text);
    popup(anchor, t("CopyByHand"), area);
    area.select();
  }
}
