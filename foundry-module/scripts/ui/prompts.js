/** @import { Prompt } from "../../../protocol/protocol.js" */
/** @import { Control } from "./fields.js" */
/** @import { Session, Widget } from "./session.js" */
import { h, seal } from "./dom.js";
import { control, filledIn } from "./fields.js";
import { offerGroup } from "./offers.js";
import { focusFirst } from "./overlay.js";
import { t } from "./text.js";

/** @type {WeakMap<Element, Control[]>} The inputs in each prompt's box of fields. */
const inputs = new WeakMap();

/**
 * What is owed: every open question, this seat's own first. It is empty when there are none.
 * @param {Session} session
 * @param {{unit?: string}} [options] Only this unit's.
 * @returns {Widget}
 */
export function promptList(session, { unit } = {}) {
  const { copy } = session;
  const element = h("section", { class: "hc-prompts", "aria-label": t("Prompts.Title"), "aria-live": "polite" });
  const draw = () => {
    const open = copy.prompts.filter((prompt) => !unit || prompt.unit === unit);
    open.sort((one, other) => Number(isMine(session, other)) - Number(isMine(session, one)));
    if (!open.length) return null;
    return [
      h("h2", "hc-heading", t("Prompts.Heading", { count: open.length })),
      open.map((prompt) => promptView(session, prompt)),
    ];
  };
  const widget = session.live(
    element,
    (change) => change.prompts || copy.prompts.some((prompt) => change.units.has(prompt.unit)),
    draw,
  );
  const stopFocusing = focusFollowUps(session, element);
  const destroy = () => {
    widget.destroy();
    stopFocusing();
  };
  return { element, destroy };
}

/**
 * When this seat's own action asks it for a number, the next keys go there.
 * @param {Session} session
 * @param {HTMLElement} list
 */
function focusFollowUps(session, list) {
  const boxes = () => [...list.querySelectorAll(".hc-prompt-mine .hc-fields:has(.hc-field-number)")];
  let known = boxes();
  return session.client.on("change", ({ own }) => {
    const fresh = boxes().find((box) => !known.includes(box));
    known = boxes();
    if (own && fresh) focusFirst(fresh);
  });
}

/**
 * A question that asks nobody is the GM's.
 * @param {Session} session
 * @param {Prompt} prompt
 */
export function isMine({ copy }, { asks }) {
  return asks.length ? asks.includes(copy.seat) : copy.isGm;
}

/**
 * @param {Session} session
 * @param {Prompt} prompt
 */
function promptView(session, prompt) {
  const mine = isMine(session, prompt);
  const name = session.copy.units.get(prompt.unit)?.name;
  return h(
    "form",
    { key: prompt.id, class: mine ? "hc-prompt hc-prompt-mine" : "hc-prompt", novalidate: true, onsubmit: takeDefault },
    h(
      "p",
      "hc-prompt-who",
      h("b", "hc-prompt-unit", name),
      h("span", "hc-tag", mine ? t("Prompts.Yours") : t("Prompts.OwedBy", { who: prompt.owed_by })),
    ),
    h("p", "hc-prompt-text", prompt.text),
    (mine || session.copy.isGm) && answers(session, prompt),
  );
}

/**
 * @param {Session} session
 * @param {Prompt} prompt
 */
function answers(session, { unit, choices, fields = [] }) {
  const controls = fields.map((field) => control(session, field));
  const box = h(
    "div",
    "hc-fields",
    controls.map((each) => each.element),
    h("button", { type: "submit", hidden: true }),
  );
  inputs.set(box, controls);
  /**
   * The box on the page may be an earlier one, kept for what has been typed in it.
   * @param {Record<string, unknown>} action
   * @param {HTMLElement} anchor
   */
  const complete = (action, anchor) => {
    const shown = anchor.closest("form")?.querySelector(".hc-fields");
    if (!shown) return action;
    shown.querySelector("input")?.select();
    return filledIn(action, inputs.get(shown) ?? []);
  };
  return [
    fields.length > 0 && seal(box, JSON.stringify(fields)),
    offerGroup(session, choices, { unit, hints: "all", complete }),
  ];
}

/** @param {Event} event */
function takeDefault(event) {
  event.preventDefault();
  event.stopPropagation();
  const form = /** @type {HTMLElement} */ (event.currentTarget);
  /** @type {HTMLElement | null} */ (form.querySelector(".hc-offer"))?.click();
}
