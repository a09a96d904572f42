/** @import { Transport } from "../client/line.js" */
/** @import { Message } from "./messages.js" */
import { randomId } from "../client/ids.js";
import { activeGms, tell } from "./messages.js";

/** How long either way may take to open, while there is another to try. */
const OPENING_MS = 2500;

/**
 * One attempt to reach the server: directly if that works, or else through the writer's tab.
 * @implements {Transport}
 */
export class Route {
  /** @type {Transport["onopen"]} */
  onopen = null;
  /** @type {Transport["onmessage"]} */
  onmessage = null;
  /** @type {Transport["onclose"]} */
  onclose = null;
  /** The GM whose tab relays, once one has answered. */
  relay = "";

  #pipe = "";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string} address
   * @param {{direct: boolean, relayed: boolean}} ways
   */
  constructor(address, { direct, relayed }) {
    const canRelay = () => relayed && activeGms().length > 0;
    const giveUp = () => (canRelay() ? this.#askForRelay() : this.fail());
    if (!direct) {
      this.#timer = setTimeout(giveUp);
      return;
    }
    const socket = (this.#socket = new WebSocket(address));
    if (canRelay()) this.#timer = setTimeout(giveUp, OPENING_MS);
    socket.onclose = giveUp;
    socket.onmessage = (event) => this.onmessage?.(event);
    socket.onopen = () => {
      socket.onclose = () => this.fail();
      this.#opened();
    };
  }

  /** @param {string} text */
  send(text) {
    if (this.#socket) this.#socket.send(text);
    else tell({ kind: "up", pipe: this.#pipe, text }, [this.relay]);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#pipe) tell({ kind: "close", pipe: this.#pipe }, activeGms());
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#pipe = this.relay = "";
  }

  /** End as a broken connection does. */
  fail() {
    this.close();
    this.onclose?.();
  }

  /**
   * @param {Required<Message>} message One that a GM sent.
   * @param {string} gm
   */
  take({ kind, pipe, text }, gm) {
    if (pipe !== this.#pipe) return;
    if (kind === "closed") this.fail();
    else if (kind === "down") this.onmessage?.({ data: text });
    else if (!this.relay) {
      this.relay = gm;
      this.#opened();
    }
  }

  #opened() {
    clearTimeout(this.#timer);
    this.onopen?.();
  }

  #askForRelay() {
    this.close();
    this.#pipe = randomId();
    this.#timer = setTimeout(() => this.fail(), OPENING_MS);
    tell({ kind: "open", pipe: this.#pipe }, activeGms());
  }
}
