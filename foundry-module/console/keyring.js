import { BASE } from "./address.js";

/**
 * A way in to a table. One that is fresh from a link has no `seat` yet.
 * @typedef {{table: string, token: string, seat?: string, label?: string}} Key
 */

/** A tab keeps its own key under this name, and the browser keeps them all, the latest first. */
const STORED_AS = `heatcheck.keys:${BASE.pathname}`;

/** @returns {Key[]} */
export function allKeys() {
  return JSON.parse(localStorage.getItem(STORED_AS) ?? "[]");
}

/**
 * The key in the address, which is then wiped from it; else this tab's; else the one used last.
 * @returns {Key | undefined}
 */
export function startingKey() {
  const [, table, token] = location.hash.match(/^#([^.]+)\.([^.]+)$/) ?? [];
  history.replaceState(null, "", location.pathname);
  if (token) hold({ table, token });
  return JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null") ?? allKeys()[0];
}

/** @param {Key} key */
export function remember(key) {
  hold(key);
  localStorage.setItem(STORED_AS, JSON.stringify([key, ...allBut(key)]));
}

/** @param {Key} key */
export function forget(key) {
  localStorage.setItem(STORED_AS, JSON.stringify(allBut(key)));
}

/** @param {Key} key */
export function signOut(key) {
  forget(key);
  // An empty key, so that the tab does not walk in with another seat's.
  switchTo({ table: "", token: "" });
}

/** @param {Key} key */
export function switchTo(key) {
  hold(key);
  location.reload();
}

/**
 * @param {Key} one
 * @param {Key | undefined} other
 */
export function isSameSeat(one, other) {
  return one.table === other?.table && one.seat === other.seat;
}

/** @param {Key} key */
function allBut(key) {
  return allKeys().filter((each) => !isSameSeat(each, key));
}

/** @param {Key} key */
function hold(key) {
  sessionStorage.setItem(STORED_AS, JSON.stringify(key));
}
