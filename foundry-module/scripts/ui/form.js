/** @import { Field, Form, Update } from "../../../protocol/protocol.js" */
/** @import { Control, Json } from "./fields.js" */
/** @import { Session } from "./session.js" */
import { arrange, h, morph } from "./dom.js";
import { control, filledIn, valueAt } from "./fields.js";
import { refusalView } from "./notices.js";
import { dialog, focusFirst, popup } from "./overlay.js";

/**
 * @typedef {object} FormOptions
 * @property {boolean} [force]
 * @property {(update?: Update) => void} [done] Called once the action, or an offer made instead, has gone through.
 * @property {(draft: Json) => Promise<Form | null | undefined>} [refresh] Fetches the form again.
 */

/**
 * Fetch a form and show it in a dialog.
 * @param {Session} session
 * @param {string} name
 * @param {{unit?: string, draft?: Json}} [about]
 * @returns {Promise<Update | null>} Its update; null if it was closed without one.
 */
export async function openForm(session, name, { unit, draft = {} } = {}) {
  const refresh = async (/** @type {Json} */ soFar) =>
    (await session.ask({ type: "form", form: name, unit, draft: soFar }))?.form;
  const form = await refresh(draft);
  if (!form) return null;
  return new Promise((resolve) => {
    const done = (/** @type {Update | undefined} */ update) => {
      resolve(update ?? null);
      shown.close();
    };
    const shown = dialog(form.title, formView(session, form, { refresh, done }));
    shown.element.addEventListener("close", () => resolve(null));
  });
}

/**
 * Show a small form beside `anchor`.
 * @param {Session} session
 * @param {HTMLElement} anchor
 * @param {Form} form
 * @param {FormOptions} [options]
 */
export function askFields(session, anchor, form, options = {}) {
  const done = () => {
    shown.close();
    options.done?.();
  };
  const shown = popup(anchor, form.title, formView(session, form, { ...options, done }));
}

/**
 * A form that sends its action. A refusal is shown in it, and what was typed stays.
 * @param {Session} session
 * @param {Form} form
 * @param {FormOptions} [options]
 */
export function formView(session, form, { force, done, refresh } = {}) {
  /** @type {Control[]} */
  let controls = [];
  let refreshes = 0;
  let sending = false;
  const fields = h("div", "hc-fields");
  const notes = h("div", "hc-form-notes");
  const problem = h("div", "hc-problem hc-tone-warning");
  const submit = h("button", { type: "submit", class: "hc-button hc-main" });
  const element = h(
    "form",
    { class: "hc-root hc-form", onsubmit, onchange },
    fields,
    notes,
    h("div", "hc-form-foot", problem, submit),
  );

  /** @param {Json} [draft] What this version of the form was asked for with. */
  function draw(draft = {}) {
    const focused = element.ownerDocument.activeElement;
    const focusedPath = controls.find((each) => each.element.contains(focused))?.field.path.join();
    const before = new Map(controls.map((each) => [each.field.path.join(), each]));
    controls = form.fields.map((field) => {
      const old = before.get(field.path.join());
      return old && stillServes(old.field, field, draft) ? old : control(session, field);
    });
    arrange(fields, controls.flatMap(withHeading));
    morph(
      notes,
      form.notes?.map((note) => h("p", "hc-note", note)),
    );
    arrange(problem, form.unavailable ? [h("p", "hc-message", form.unavailable)] : []);
    submit.textContent = form.submit;
    submit.disabled = Boolean(form.unavailable);
    const successor = controls.find((each) => each.field.path.join() === focusedPath);
    if (successor && !successor.element.contains(element.ownerDocument.activeElement)) focusFirst(successor.element);
  }

  /** @param {Event} event */
  async function onchange(event) {
    const changed = controls.find((each) => each.element.contains(/** @type {Node} */ (event.target)));
    if (!refresh || !changed?.field.refresh) return;
    const asked = ++refreshes;
    const draft = filledIn(form.action, controls, form.only_changed);
    const fresh = await refresh(draft);
    if (!fresh || asked !== refreshes) return;
    form = fresh;
    draw(draft);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    event.stopPropagation();
    if (sending) return;
    sending = true;
    const answer = await session.attempt(filledIn(form.action, controls, form.only_changed), {
      label: form.title,
      force,
    });
    sending = false;
    if (answer.type === "refused") return arrange(problem, [refusalView(session, answer, () => done?.())]);
    arrange(problem, []);
    done?.(answer);
    if (answer.notes?.length) session.notices.tell(answer.notes);
  }

  draw();
  return element;
}

/**
 * An input is kept, with whatever has been typed since, unless the server has news for it. A chosen file
 * could not be put back.
 * @param {Field} old
 * @param {Field} fresh
 * @param {Json} draft
 */
function stillServes(old, fresh, draft) {
  const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
    JSON.stringify(one) === JSON.stringify(other);
  const isEcho = same(fresh.value, old.value) || same(fresh.value, valueAt(draft, fresh.path));
  return fresh.input === "file" || (isEcho && same({ ...old, value: undefined }, { ...fresh, value: undefined }));
}

/**
 * @param {Control} control
 * @param {number} index
 * @param {Control[]} controls
 */
function withHeading({ field: { group = "" }, element }, index, controls) {
  const startsGroup = group !== (controls[index - 1]?.field.group ?? "");
  if (!startsGroup) return [element];
  return [group ? h("h3", "hc-heading", group) : h("hr", "hc-rule"), element];
}
