/** @import { Field, Option } from "../../../protocol/protocol.js" */
/** @import { Session } from "./session.js" */
import { randomId } from "../client/ids.js";
import { button, h, iconButton } from "./dom.js";
import { focusFirst } from "./overlay.js";
import { t } from "./text.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{element: HTMLElement, read(): unknown, fileName?(): string}} Input `read` gives undefined when blank. */
/** @typedef {Input & {field: Field}} Control */

/**
 * A copy of `json` with `value` at `path`.
 * @param {Json} json
 * @param {string[]} path
 * @param {unknown} value
 * @returns {Json}
 */
export function withValue(json, [name, ...rest], value) {
  return { ...json, [name]: rest.length ? withValue(json[name] ?? {}, rest, value) : value };
}

/**
 * @param {Json | undefined} json
 * @param {string[]} path
 * @returns {unknown}
 */
export function valueAt(json, path) {
  return path.reduce((branch, name) => branch?.[name], json);
}

/**
 * `action`, filled in from the controls.
 * @param {Json} action
 * @param {Control[]} controls
 * @param {boolean} [onlyChanged]
 */
export function filledIn(action, controls, onlyChanged = false) {
  for (const { field, read, fileName } of controls) {
    const value = read();
    if (value === undefined || (onlyChanged && isUntouched(field, value))) continue;
    action = withValue(action, field.path, value);
    if (fileName && field.name_path?.length) action = withValue(action, field.name_path, fileName());
  }
  return action;
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function isUntouched({ input, value: start }, value) {
  if (input === "check") return Boolean(start) === value;
  const plain = (/** @type {any} */ each) => JSON.stringify(input === "many" ? (each ?? []).toSorted() : each);
  return plain(start) === plain(value);
}

/**
 * A labelled input.
 * @param {Session} session
 * @param {Field} field
 * @returns {Control}
 */
export function control(session, field) {
  const input = INPUTS[field.input](field, session);
  const isGroup = field.input === "many" || field.input === "rows";
  const element = h(
    isGroup ? "fieldset" : "label",
    { class: `hc-field hc-field-${field.input}`, "data-hc-path": field.path.join(".") },
    h(isGroup ? "legend" : "span", "hc-field-label", field.label),
    input.element,
    field.hint && h("small", "hc-field-hint", field.hint),
  );
  return { ...input, field, element };
}

/** @type {Record<Field["input"], (field: Field, session: Session) => Input>} */
const INPUTS = { text: typed, number: typed, check, select, many, rows, file };

/** @param {Field} field */
function typed({ input: type, value, required, label, options = [] }) {
  const list = options.length > 0 && `hc-${randomId()}`;
  const inputmode = type === "number" && "numeric";
  const input = h("input", {
    class: "hc-input",
    type,
    inputmode,
    list,
    required,
    autocomplete: "off",
    "aria-label": label,
  });
  input.defaultValue = String(value ?? "");
  const suggestions =
    list &&
    h(
      "datalist",
      { id: list },
      options.map((option) => h("option", {}, String(option.value))),
    );
  const read = () => {
    const text = input.value.trim();
    if (!text) return undefined;
    return type === "number" ? Number(text) : text;
  };
  return { element: h("span", {}, input, suggestions), read };
}

/** @param {Field} field */
function check({ value, label }) {
  const element = h("input", { class: "hc-check", type: "checkbox", checked: Boolean(value), "aria-label": label });
  return { element, read: () => element.checked };
}

/** @param {Field} field */
function select({ options = [], value, required, label }) {
  const isSet = options.some((option) => option.value === value);
  const entry = (/** @type {Option} */ option) =>
    h("option", { value: options.indexOf(option), selected: option.value === value }, option.label);
  const groups = [...Map.groupBy(options, (option) => option.group ?? "")];
  const element = h(
    "select",
    { class: "hc-input", required, "aria-label": label },
    !isSet &&
      !options.some((option) => option.value === "") &&
      h("option", { value: "" }, t(required ? "Form.Choose" : "Form.Blank")),
    groups.map(([group, members]) =>
      group ? h("optgroup", { label: group }, members.map(entry)) : members.map(entry),
    ),
  );
  const read = () => {
    const chosen = element.value ? options[Number(element.value)].value : "";
    return chosen === "" ? undefined : chosen;
  };
  return { element, read };
}

/**
 * @param {Field} field
 * @param {Session} session
 */
function many({ options = [], value, near }, session) {
  const ticked = Array.isArray(value) ? value : [];
  const nearby = (near && session.host.near?.(near)) || [];
  const boxes = options.map((option) => {
    const checked = ticked.includes(option.value) || nearby.includes(option.unit ?? "");
    return h("input", { class: "hc-check", type: "checkbox", checked });
  });
  const ticks = options.map((option, index) => h("label", "hc-tick", boxes[index], option.label));
  const element = h("div", "hc-ticks", ticks.length ? ticks : h("small", "hc-field-hint", t("Form.NoOptions")));
  return { element, read: () => options.filter((_, index) => boxes[index].checked).map((option) => option.value) };
}

/**
 * @param {Field} field
 * @param {Session} session
 */
function rows({ columns = [], value }, session) {
  /** @type {Set<() => Json | undefined>} */
  const readers = new Set();
  const list = h("div", "hc-grid");

  /** @param {Json} [start] */
  function addRow(start) {
    const cells = columns.map((column) =>
      control(session, { ...column, required: false, hint: "", value: valueAt(start, column.path) ?? column.value }),
    );
    const readCells = () => cells.reduce((row, { field, read }) => withValue(row, field.path, read()), start ?? {});
    // A row left alone goes back exactly as it came, and a new one left alone is dropped.
    const untouched = JSON.stringify(readCells());
    const read = () => (JSON.stringify(readCells()) === untouched ? start : readCells());
    const remove = iconButton("close", t("Form.RemoveRow"), () => {
      readers.delete(read);
      row.remove();
      add.focus();
    });
    const row = h(
      "div",
      "hc-grid-row",
      cells.map((cell) => cell.element),
      remove,
    );
    readers.add(read);
    list.append(row);
    return row;
  }

  const add = button(t("Form.AddRow"), () => focusFirst(addRow()));
  for (const start of Array.isArray(value) ? value : []) addRow(start);
  if (!readers.size) addRow();
  return {
    element: h("div", "hc-rows-input", list, add),
    read: () => [...readers].map((read) => read()).filter(Boolean),
  };
}

/** @param {Field} field */
function file({ required, label }) {
  /** @type {string | undefined} */
  let text;
  const picker = h("input", { class: "hc-input", type: "file", required, "aria-label": label });
  const element = h("span", {}, picker);
  // The form hears of the change only once there is text to read.
  picker.addEventListener("change", async (event) => {
    event.stopPropagation();
    text = await picker.files?.[0]?.text();
    element.dispatchEvent(new Event("change", { bubbles: true }));
  });
  return { element, read: () => text, fileName: () => picker.files?.[0]?.name ?? "" };
}
