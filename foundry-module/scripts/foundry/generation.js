/** All that differs between Foundry v13 and v14. */

const isV14 = () => game.release.generation >= 14;

/** The name of the core setting and of the create option, and its value for all to see. */
const visibility = () => (isV14() ? ["messageMode", "public"] : ["rollMode", "publicroll"]);

/** Options that make a new message public, whatever its author has selected. */
export const publicly = () => Object.fromEntries([visibility()]);

export function isRollingInSecret() {
  const [name, open] = visibility();
  const mode = game.settings.get("core", /** @type {any} */ (name));
  // v14's "in character" is public too.
  return mode !== open && mode !== "ic";
}

/**
 * What was typed in the chat box, which v14 gives as HTML.
 * @param {string} typed
 */
export function typedText(typed) {
  const text = isV14() ? new DOMParser().parseFromString(typed, "text/html").body.textContent : typed;
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * An entry of a context menu.
 * @param {{label: string, icon: string, shows(li: HTMLElement): boolean, choose(li: HTMLElement): unknown}} entry
 */
export function menuEntry({ label, icon, shows, choose }) {
  const common = { icon: `<i class="${icon}"></i>` };
  if (!isV14()) return { ...common, name: label, condition: shows, callback: choose };
  return { ...common, label, visible: shows, onClick: (/** @type {Event} */ _, /** @type {HTMLElement} */ li) => choose(li) };
}
