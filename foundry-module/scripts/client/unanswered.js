/**
 * Where unanswered commands outlast a reload. Give each tab and table its own.
 * @typedef {{load(): string | null, save(text: string): void}} Keeper
 */

/** The most that a `hello` may list. */
const MAX_LISTED = 200;

/**
 * @param {Storage} storage Usually `sessionStorage`.
 * @param {string} key
 * @returns {Keeper}
 */
export function keepIn(storage, key) {
  return { load: () => storage.getItem(key), save: (text) => storage.setItem(key, text) };
}

/** Commands that were sent and have had no answer: what to call each one, by id. */
export class Unanswered {
  #keeper;
  /** @type {Map<string, string>} */
  #labels;

  /** @param {Keeper} [keeper] */
  constructor(keeper) {
    this.#keeper = keeper;
    this.#labels = new Map(JSON.parse(keeper?.load() ?? "[]"));
  }

  get ids() {
    return [...this.#labels.keys()].slice(-MAX_LISTED);
  }

  /**
   * @param {string} id
   * @param {string} label
   */
  add(id, label) {
    this.#labels.set(id, label);
    this.#save();
  }

  /** @param {string} id */
  remove(id) {
    if (this.#labels.delete(id)) this.#save();
  }

  /**
   * Forget them all, and say what became of each.
   * @param {string[]} landed
   */
  settle(landed) {
    const fates = this.ids.map((id) => ({ id, label: this.#labels.get(id) ?? "", landed: landed.includes(id) }));
    this.#labels.clear();
    this.#save();
    return fates;
  }

  #save() {
    this.#keeper?.save(JSON.stringify([...this.#labels]));
  }
}
