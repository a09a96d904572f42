/** Documents: a write goes to the server, and its hook fires in every tab before the promise resolves. */

import { on, send } from "./network.js";
import { Collection, diffObject, expandObject, getProperty, Hooks, randomID } from "./utils.js";

export const records = {};
export const classes = {};
export const root = { uuid: "", embedded: {} };
const awaited = new Map();

export const collection = (parent, kind) => (parent.embedded[kind] ??= new Collection());
const uuidOf = (parent, kind, id) => [parent?.uuid, kind, id].filter(Boolean).join(".");

export function fromUuidSync(uuid) {
  const path = uuid.split(".");
  let found = root;
  while (found && path.length) found = found.child(...path.splice(0, 2));
  return found ?? null;
}
root.child = (kind, id) => collection(root, kind).get(id);

function request(action, uuid, data, options) {
  const ack = randomID();
  send({ event: "modify", ack, action, uuid, data, options });
  return new Promise((resolve, reject) => awaited.set(ack, { resolve, reject }));
}

export class Document {
  embedded = {};

  constructor(id, parent) {
    this.id = id;
    this.parent = parent;
    this.uuid = uuidOf(parent, this.documentName, id);
  }

  /** Make this class the one for its kind of document, with a getter for each field. */
  static define(documentName, defaults) {
    classes[documentName] = this;
    Object.assign(this.prototype, { documentName });
    this.defaults = { flags: {}, ...defaults };
    for (const field of Object.keys(this.defaults)) {
      if (Object.hasOwn(this.prototype, field)) continue;
      Object.defineProperty(this.prototype, field, {
        get() { return this._source[field]; },
      });
    }
  }

  get record() { return records[this.uuid]; }
  get _source() { return this.deleted ?? { ...this.constructor.defaults, ...this.record }; }
  child(kind, id) { return collection(this, kind).get(id); }
  toObject() { return structuredClone(this._source); }

  getFlag(scope, key) {
    if (scope !== "core" && !game.modules.get(scope)?.active) throw new Error(`Flag scope ${scope} is not valid`);
    return getProperty(this.flags[scope], key);
  }

  static async create(data, { parent, ...options } = {}) {
    const _id = options.keepId ? data._id : randomID();
    if (!/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`${_id} is not a valid id`);
    const source = this.prepare({ ...expandObject(JSON.parse(JSON.stringify(data))), _id }, options);
    return request("create", uuidOf(parent, this.prototype.documentName, _id), source, options);
  }

  static prepare(source) { return source; }

  async update(data, options = {}) {
    const changes = diffObject(this._source, expandObject(JSON.parse(JSON.stringify(data))));
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options, game.user.id)) return undefined;
    return Object.keys(changes).length ? request("update", this.uuid, changes, options) : undefined;
  }

  delete(options = {}) { return request("delete", this.uuid, {}, options); }

  /** Runs in every tab, just before the hook. */
  changed() {}
}

export function load(uuid, record) {
  records[uuid] = record;
  if (fromUuidSync(uuid)) return;
  const path = uuid.split(".");
  const [kind, id] = path.splice(-2);
  const parent = path.length ? fromUuidSync(path.join(".")) : null;
  collection(parent ?? root, kind).set(id, new classes[kind](id, parent));
}

on("modify", ({ ack, action, uuid, data, options, user, record }) => {
  if (action !== "delete") load(uuid, record);
  const document = fromUuidSync(uuid);
  if (action === "delete") {
    document.deleted = document._source;
    collection(document.parent ?? root, document.documentName).delete(document.id);
  }
  document.changed(action, data, options, user);
  const changes = action === "update" ? [{ ...data, _id: document.id }] : [];
  Hooks.callAll(action + document.documentName, document, ...changes, options, user);
  awaited.get(ack)?.resolve(document);
});

on("error", ({ ack, message }) => awaited.get(ack).reject(new Error(message)));
