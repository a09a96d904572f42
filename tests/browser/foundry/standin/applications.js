/** Windows, notifications, scene controls and keybindings. */

import { Hooks, html, mergeObject } from "./utils.js";

const instances = new Map();
let opened = 0;

export class ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "app-{id}", classes: [], window: {}, position: { width: "auto", height: "auto" } };
  element = null;
  #renders = Promise.resolve();

  constructor(options = {}) {
    const layers = [options];
    for (let kind = this.constructor; kind.DEFAULT_OPTIONS; kind = Object.getPrototypeOf(kind)) {
      if (Object.hasOwn(kind, "DEFAULT_OPTIONS")) layers.unshift(kind.DEFAULT_OPTIONS);
    }
    this.options = { ...layers.reduce(mergeObject), classes: layers.flatMap((layer) => layer.classes ?? []) };
    this.id = this.options.id.replace("{id}", ++opened);
  }

  get title() { return game.i18n.localize(this.options.window.title ?? ""); }
  get rendered() { return Boolean(this.element); }

  /** Renders and closes take turns. */
  render(options = {}) { return (this.#renders = this.#renders.then(() => this.#render(options))); }
  close() { return (this.#renders = this.#renders.then(() => this.#close())); }

  async #render(options) {
    const first = !this.element;
    if (first && !options.force) return this;
    const result = await this._renderHTML({}, options);
    if (first) this.#frame();
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    if (first) {
      document.getElementById(this.id)?.remove();
      document.body.append(this.element);
      instances.set(this.id, this);
      this.#place();
    }
    this._onRender({}, options);
    return this;
  }

  #frame() {
    this.element = html(`<div class="application"><header class="window-header"><h1 class="window-title"></h1>
      <button type="button" data-action="close" aria-label="Close Window">×</button></header>
      <section class="window-content"></section></div>`);
    this.element.id = this.id;
    this.element.classList.add(...this.options.classes);
    this.element.querySelector(".window-title").innerText = this.title;
    this.element.querySelector("[data-action=close]").onclick = () => this.close();
  }

  /** A window is centred once, as it opens, and does not move when its content grows. */
  #place() {
    const { width, height, left, top } = this.options.position;
    const { style } = this.element;
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
    style.left = `${left ?? (innerWidth - this.element.offsetWidth) / 2}px`;
    style.top = `${top ?? (innerHeight - this.element.offsetHeight) / 2}px`;
  }

  #close() {
    if (!this.element) return this;
    this.element.remove();
    this.element = null;
    instances.delete(this.id);
    this._onClose({});
    return this;
  }

  minimize() { this.element.querySelector(".window-content").style.display = "none"; }
  maximize() { this.element.querySelector(".window-content").style.display = ""; }
  bringToFront() { this.element.style.zIndex = 100 + ++opened; }
  _onRender() {}
  _onClose() {}
}

export const applications = { api: { ApplicationV2 }, instances };

/** A message is HTML, as in Foundry. These stay until a test reads them. */
function notify(type, message) {
  document.querySelector("#notifications").append(html(`<li class="notification ${type}">${message}</li>`));
}

export const notifications = {
  warn: (message) => notify("warning", message),
  error: (message) => notify("error", message),
};

export function renderSceneControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    if (tool.visible === false) continue;
    const button = html(`<button type="button" class="tool ${tool.icon}" data-tool="${tool.name}"></button>`);
    button.ariaLabel = game.i18n.localize(tool.title);
    button.onclick = (event) => tool.onChange(event, true);
    document.querySelector("#scene-controls").append(button);
  }
}

const bindings = [];

export const keybindings = {
  open: true,
  register(_namespace, _action, binding) {
    if (!this.open) throw new Error("You cannot register a Keybinding after the init hook");
    bindings.push(binding);
  },
};

addEventListener("keydown", (event) => {
  if (document.activeElement.matches(":is(input, select, textarea, form button):not([data-keyboard-focus=false])")) return;
  // Core binds Tab to selecting the next token.
  if (event.code === "Tab") event.preventDefault();
  const held = ["Alt", "Control", "Shift"].filter((modifier) => event.getModifierState(modifier));
  const pressed = ({ key, modifiers = [] }) => key === event.code && String(modifiers.toSorted()) === String(held);
  for (const { editable = [], restricted, onDown, name } of bindings) {
    game.i18n.localize(name);
    if (editable.some(pressed) && (!restricted || game.user.isGM) && onDown({ event })) event.preventDefault();
  }
});
