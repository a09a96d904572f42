/** @import { Query, Reply, Update } from "../../../protocol/protocol.js" */
/** @import { Client, CommandOptions, Refusal } from "../client/client.js" */
/** @import { Change } from "../client/copy.js" */
/** @import { Child } from "./dom.js" */
import { morph } from "./dom.js";
import { Notices } from "./notices.js";
import { t } from "./text.js";

/**
 * What the page around the UI knows. Each hook is optional.
 * @typedef {object} Host
 * @property {() => string | undefined} [selected] The unit that a typed command means when it names none.
 * @property {(unit: string | undefined) => string | undefined} [target] Whom `unit` aims at. Without this hook, panels ask.
 * @property {(unit: string) => string[]} [near] The units to tick in a list of those close to `unit`.
 * @property {() => boolean} [blind] Whether a GM's commands are to be veiled just now.
 */

/** @typedef {{element: HTMLElement, destroy(): void}} Widget An element that follows the table until destroyed. */

/** What every widget needs: the client, the host's hooks, and the one place where refusals are shown. */
export class Session {
  /** @type {Map<string, string>} Targets chosen in panels, by the unit that aims. */
  targets = new Map();
  notices = new Notices(this);

  /**
   * @param {Client} client
   * @param {Host} [host]
   */
  constructor(client, host = {}) {
    this.client = client;
    this.copy = client.copy;
    this.host = host;
    client.on("welcome", () => this.notices.withdrawRefusal());
    client.on("settled", ({ label, landed }) => {
      if (label)
        this.notices.tell([t(landed ? "Notice.Landed" : "Notice.Lost", { label })], landed ? "good" : "warning");
    });
  }

  /**
   * Send a command, and leave it to the caller to show the answer.
   * @param {Parameters<Client["command"]>[0]} action
   * @param {CommandOptions} [options] With a `label`, its sender is told its fate if the connection breaks.
   */
  attempt(action, options) {
    const blind = this.copy.isGm && this.host.blind?.();
    this.notices.withdrawRefusal();
    return this.client.command(action, blind ? { blind, ...options } : options);
  }

  /**
   * Send a command, and show its refusal or its notes.
   * @param {Parameters<Client["command"]>[0]} action
   * @param {CommandOptions} [options]
   * @returns {Promise<Update | null>} Null if it was refused.
   */
  async send(action, options) {
    const update = this.accepted(await this.attempt(action, options));
    if (update?.notes?.length) this.notices.tell(update.notes);
    return update;
  }

  /**
   * Send a query, and show its refusal.
   * @param {Query["request"]} request
   * @returns {Promise<Reply | null>}
   */
  async ask(request) {
    return this.accepted(await this.client.query(request));
  }

  /**
   * The answer; or, once a refusal has been shown, null.
   * @template {Update | Reply} Answer
   * @param {Answer | Refusal} answer
   */
  accepted(answer) {
    if (answer.type !== "refused") return answer;
    this.notices.refuse(answer);
    return null;
  }

  /**
   * Keep `element` filled by `draw`, and marked stale while offline.
   * @param {HTMLElement} element
   * @param {(change: Change) => boolean} concerns Whether a change calls for a redraw. A `welcome` always does.
   * @param {() => Child} draw
   * @returns {Widget & {redraw(): void}}
   */
  live(element, concerns, draw) {
    const redraw = () => morph(element, this.copy.table && draw());
    const mark = () => element.classList.toggle("hc-stale", this.client.status !== "online");
    const stops = [
      this.client.on("change", (change) => (change.reset || concerns(change)) && redraw()),
      this.client.on("status", mark),
    ];
    element.classList.add("hc-root");
    redraw();
    mark();
    return { element, redraw, destroy: () => stops.forEach((stop) => stop()) };
  }
}
