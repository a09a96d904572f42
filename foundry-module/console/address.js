/** Where the console is served, which behind a proxy may be under a path. It ends with a slash. */
export const BASE = new URL("../../", import.meta.url);

/** @param {string} table */
export function socketUrl(table) {
  return new URL(`tables/${encodeURIComponent(table)}`, BASE).href.replace(/^http/, "ws");
}
